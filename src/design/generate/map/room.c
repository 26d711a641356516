/* The room that an attempt begins in: a sketch, the sample, or a rectangle with pieces cut out in a
 * symmetric way. */
#include "design/generate/candidate.h"

#include "base/memory.h"
#include "level/draft/locks.h"

#include <string.h>

typedef struct outline {
    int width, height; /* of the floor */
    bool cut[LW_MAX_GENERATED_SIDE][LW_MAX_GENERATED_SIDE];
} outline;

/* Sets of corners: bit 0 is the top left, 1 the top right, 2 and 3 those below them. */
static const unsigned corner_sets[] = {0xf, 0xf, 0xf, 0x9, 0x6, 0x9, 0x6, 0x3,
                                       0xc, 0x5, 0xa, 0x1, 0x2, 0x4, 0x8, 0x0};

static int between(lw_random *random, int least, int most) {
    return least + lw_random_below(random, LW_MAX(most - least, 0) + 1);
}

static void cut_corners(lw_random *random, outline *room) {
    unsigned corners = corner_sets[lw_random_below(random, LW_COUNT_OF(corner_sets))];
    bool share_a_row = (corners & 0x3) == 0x3 || (corners & 0xc) == 0xc;
    bool share_a_column = (corners & 0x5) == 0x5 || (corners & 0xa) == 0xa;
    int across = between(random, 1, share_a_row ? (room->width - 2) / 2 : room->width / 2);
    int down = between(random, 1, share_a_column ? (room->height - 2) / 2 : (room->height - 1) / 2);
    bool sloped = lw_random_chance(random, 45);
    for (int corner = 0; corner < 4; corner++) {
        for (int y = 0; y < down && (corners >> corner & 1); y++) {
            for (int x = 0; x < across && (!sloped || x + y < LW_MAX(across, down)); x++) {
                room->cut[corner & 2 ? room->height - 1 - y : y]
                         [corner & 1 ? room->width - 1 - x : x] = true;
            }
        }
    }
}

static void cut_block(outline *room, int left, int top, int width, int height) {
    for (int y = top; y < top + height; y++) {
        memset(&room->cut[y][left], true, (size_t)width);
    }
}

/* A notch in the middle of one side or two, or a courtyard. Each is at least three cells across, so
 * that there is void behind its walls. */
static bool cut_middle(lw_random *random, outline *room) {
    int width = 4 - room->width % 2;
    int height = 4 - room->height % 2;
    int left = (room->width - width) / 2;
    int top = (room->height - height) / 2;
    int sides = between(random, 1, 3);
    int choice = lw_random_below(random, 3);
    if (choice == 0 && left >= 2 && top >= 2) {
        cut_block(room, left, top, width, height);
    } else if (choice != 1 && left >= 2 && room->height >= 5) {
        int depth = between(random, 1, (room->height - 2) / (sides == 3 ? 3 : 2));
        cut_block(room, left, 0, width, sides & 1 ? depth : 0);
        cut_block(room, left, room->height - depth, width, sides & 2 ? depth : 0);
    } else if (top >= 2 && room->width >= 5) {
        int depth = between(random, 1, (room->width - 2) / (sides == 3 ? 3 : 2));
        cut_block(room, 0, top, sides & 1 ? depth : 0, height);
        cut_block(room, room->width - depth, top, sides & 2 ? depth : 0, height);
    } else {
        return false;
    }
    return true;
}

/* In the map's coordinates, where the floor starts at (1, 1). */
static bool is_floor(const outline *room, int x, int y) {
    return x >= 1 && y >= 1 && x <= room->width && y <= room->height && !room->cut[y - 1][x - 1];
}

static bool borders_floor(const outline *room, int x, int y) {
    for (int i = 0; i < 9; i++) {
        if (is_floor(room, x + i % 3 - 1, y + i / 3 - 1)) {
            return true;
        }
    }
    return false;
}

/* Rules that do not know their own walls, or have their own text, may not know void, so there the
 * map is solid. */
lw_status lw_close_cell(const lw_recipe *recipe, lw_draft *draft, lw_cell cell, bool borders_floor,
                        lw_error *error) {
    const lw_kind *wall = recipe->materials.wall;
    bool knows_void = recipe->materials.ground && wall->flags & LW_SOLID &&
                      !lw_registry_ruleset(recipe->registry)->write;
    return lw_draft_put_stack(draft, cell, knows_void && !borders_floor ? NULL : wall->name, error);
}

static lw_status draw_room(lw_attempt *attempt, lw_draft *draft) {
    const lw_recipe *recipe = attempt->recipe;
    const lw_materials *materials = &recipe->materials;
    outline room = {.width = recipe->options.width - 2 - attempt->shrinkage,
                    .height = recipe->options.height - 2 - attempt->shrinkage};
    /* A loop that has to cross the map needs its corners. */
    bool is_cut = materials->wall && !recipe->options.two_rooms &&
                  !(recipe->keeps_size && lw_makes_loops(recipe));
    bool notched =
        is_cut && lw_random_chance(&attempt->random, 22) && cut_middle(&attempt->random, &room);
    if (is_cut && !notched && room.width >= 4 && room.height >= 4) {
        cut_corners(&attempt->random, &room);
    }
    LW_TRY(lw_draft_resize(draft, room.width + 2, room.height + 2, 0, 0, attempt->error));
    for (int i = 0; i < lw_map_area(draft); i++) {
        lw_cell cell = lw_nth_cell(draft, i);
        if (materials->wall && !is_floor(&room, cell.x, cell.y)) {
            LW_TRY(lw_close_cell(recipe, draft, cell, borders_floor(&room, cell.x, cell.y),
                                 attempt->error));
        } else if (materials->ground) {
            LW_TRY(lw_draft_put_stack(draft, cell, materials->ground->name, attempt->error));
        }
    }
    return LW_OK;
}

static bool is_open(const lw_recipe *recipe, const lw_draft *draft, lw_cell cell) {
    return !lw_is_off_map(&recipe->materials, draft, cell) &&
           !lw_has_wall(&recipe->materials, draft, cell);
}

void lw_flood_floor(const lw_recipe *recipe, const lw_draft *draft, int most_steps,
                    bool reached[LW_MAX_CELLS]) {
    lw_cell_list queue = {.count = 0};
    for (int i = 0; i < lw_map_area(draft); i++) {
        if (reached[lw_cell_number(lw_nth_cell(draft, i))]) {
            queue.items[queue.count++] = lw_nth_cell(draft, i);
        }
    }
    for (int step = 0, i = 0; step < most_steps; step++) {
        for (int end = 4 * queue.count; i < end; i++) {
            lw_cell cell = lw_neighbour(queue.items[i / 4], i % 4);
            if (is_open(recipe, draft, cell) && !reached[lw_cell_number(cell)]) {
                reached[lw_cell_number(cell)] = true;
                queue.items[queue.count++] = cell;
            }
        }
    }
}

/* ---- Beginning as the sample ---- */

bool lw_may_begin_as_sample(const lw_recipe *recipe) {
    const lw_generate_options *options = &recipe->options;
    if (!options->sample || options->sketch) {
        return false;
    }
    int width = lw_draft_width(options->sample);
    int height = lw_draft_height(options->sample);
    return recipe->keeps_size ? width == options->width && height == options->height
                              : LW_MAX(width, height) <= LW_MAX_GENERATED_SIDE;
}

/* Less its decoration, and whatever is ruled out. */
static lw_status copy_sample(const lw_recipe *recipe, lw_draft *draft, lw_error *error) {
    const lw_draft *sample = recipe->options.sample;
    LW_TRY(lw_draft_resize(draft, lw_draft_width(sample), lw_draft_height(sample), 0, 0, error));
    for (int i = 0; i < lw_map_area(draft); i++) {
        lw_cell cell = lw_nth_cell(draft, i);
        lw_stack stack = lw_draft_stack(sample, cell);
        LW_TRY(lw_draft_set_stack(draft, cell, stack, error));
        for (int layer = 0; layer < stack.count; layer++) {
            const lw_kind *kind = stack.pieces[layer]->kind;
            bool goes = lw_is_decoration(kind) ||
                        (lw_recipe_rules_out(recipe, kind) &&
                         lw_is_removable(&recipe->materials, sample, cell, stack.pieces[layer]));
            LW_TRY(goes ? lw_draft_remove(draft, cell, stack.pieces[layer]->layer, error) : LW_OK);
        }
    }
    return LW_OK;
}

/* The floor that its pieces are on, and the walls that have only that floor and walls about them.
 */
static void list_sample_room(const lw_recipe *recipe, const lw_draft *draft, lw_room *room) {
    bool inside[LW_MAX_CELLS] = {0};
    for (int i = 0; i < lw_map_area(draft); i++) {
        lw_cell cell = lw_nth_cell(draft, i);
        inside[lw_cell_number(cell)] =
            is_open(recipe, draft, cell) && lw_top_piece(recipe, draft, cell);
    }
    lw_flood_floor(recipe, draft, LW_MAX_CELLS, inside);
    for (int i = 0; i < lw_map_area(draft); i++) {
        lw_cell cell = lw_nth_cell(draft, i);
        bool is_enclosed = true;
        bool borders_inside = false;
        for (int around = 0; around < 9; around++) {
            lw_cell other = lw_cell_at(cell.x + around % 3 - 1, cell.y + around / 3 - 1);
            bool is_inside = is_open(recipe, draft, other) && inside[lw_cell_number(other)];
            is_enclosed &= is_inside || lw_has_wall(&recipe->materials, draft, other);
            borders_inside |= is_inside;
        }
        if (inside[lw_cell_number(cell)] || (is_enclosed && borders_inside)) {
            lw_room_add(room, cell);
        }
    }
}

static void list_empty_floor(const lw_recipe *recipe, const lw_draft *draft, lw_room *room) {
    for (int i = 0; i < lw_map_area(draft); i++) {
        lw_cell cell = lw_nth_cell(draft, i);
        if (!lw_is_off_map(&recipe->materials, draft, cell) && !lw_top_piece(recipe, draft, cell) &&
            !lw_is_locked(draft, recipe->options.locked, cell, NULL)) {
            lw_room_add(room, cell);
        }
    }
}

lw_status lw_lay_out_room(lw_attempt *attempt, lw_candidate *candidate) {
    const lw_recipe *recipe = attempt->recipe;
    lw_draft *draft = candidate->draft = lw_draft_copy(recipe->base);
    if (!draft) {
        return lw_fail_memory(attempt->error);
    }
    /* A half-built level may lack the kinds that these name. */
    LW_TRY(lw_draft_set(draft, "requires", NULL, attempt->error));
    attempt->room = (lw_room){0};
    if (attempt->from_sample) {
        LW_TRY(copy_sample(recipe, draft, attempt->error));
        list_sample_room(recipe, draft, &attempt->room);
        return attempt->room.cells.count ? LW_OK : LW_NO;
    }
    LW_TRY(recipe->options.sketch ? LW_OK : draw_room(attempt, draft));
    list_empty_floor(recipe, draft, &attempt->room);
    if (!attempt->room.cells.count) {
        return lw_fail(attempt->error, LW_E_MISSING,
                       "the sketch has no empty floor that is not locked, so nothing can be added");
    }
    return LW_OK;
}
