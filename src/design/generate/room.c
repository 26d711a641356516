/* The outlines of rooms. Each is a rectangle with pieces cut out in a symmetric way, which is most
 * of what makes a map look built. */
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
static lw_status draw_room(lw_attempt *attempt, lw_draft *draft) {
    const lw_recipe *recipe = attempt->recipe;
    const lw_kind *wall = recipe->materials.wall;
    outline room = {.width = recipe->options.width - 2, .height = recipe->options.height - 2};
    bool notched =
        wall && lw_random_chance(&attempt->random, 22) && cut_middle(&attempt->random, &room);
    if (wall && !notched && room.width >= 4 && room.height >= 4) {
        cut_corners(&attempt->random, &room);
    }
    bool knows_void = recipe->materials.ground && wall && wall->flags & LW_SOLID &&
                      !lw_registry_ruleset(recipe->registry)->write;
    LW_TRY(lw_draft_resize(draft, room.width + 2, room.height + 2, 0, 0, attempt->error));
    for (int i = 0; i < (room.width + 2) * (room.height + 2); i++) {
        lw_cell cell = lw_cell_at(i % (room.width + 2), i / (room.width + 2));
        bool is_open = !wall || is_floor(&room, cell.x, cell.y);
        const lw_kind *kind = is_open ? recipe->materials.ground : wall;
        bool is_void = !is_open && knows_void && !borders_floor(&room, cell.x, cell.y);
        if (kind && !is_void) {
            LW_TRY(lw_draft_put_stack(draft, cell, kind->name, attempt->error));
        }
    }
    return LW_OK;
}

lw_status lw_lay_out_room(lw_attempt *attempt, lw_candidate *candidate) {
    const lw_recipe *recipe = attempt->recipe;
    const lw_generate_options *options = &recipe->options;
    lw_draft *draft = candidate->draft = lw_draft_copy(recipe->base);
    if (!draft) {
        return lw_fail_memory(attempt->error);
    }
    LW_TRY(options->sketch ? LW_OK : draw_room(attempt, draft));
    attempt->room.count = 0;
    memset(attempt->in_room, 0, sizeof attempt->in_room);
    for (int i = 0; i < options->width * options->height; i++) {
        lw_cell cell = lw_cell_at(i % options->width, i / options->width);
        if (!lw_is_off_map(&recipe->materials, draft, cell) && !lw_top_piece(recipe, draft, cell) &&
            !lw_is_locked(draft, options->locked, cell, NULL)) {
            attempt->room.items[attempt->room.count++] = cell;
            attempt->in_room[lw_cell_number(cell)] = true;
        }
    }
    if (!attempt->room.count) {
        return lw_fail(attempt->error, LW_E_MISSING,
                       "the sketch has no empty floor that is not locked, so nothing can be added");
    }
    return LW_OK;
}
