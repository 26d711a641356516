/* Putting pieces on a board, and the random changes that the search is made of. */
#include "design/generate/board.h"

#include "base/memory.h"
#include "design/change.h"

#include <string.h>

enum { MOST_OF_A_KIND = 8, MOST_THAT_MOVE = 3, PLACES_TRIED = 12 };

/* A board being changed. `old` is NULL while it is first furnished. */
typedef struct change {
    lw_attempt *attempt;
    const lw_recipe *recipe;
    lw_random *random;
    const lw_board *old;
    lw_draft *draft;
} change;

const lw_piece *lw_top_piece(const lw_draft *draft, lw_cell cell) {
    const lw_piece *actor = lw_draft_actor(draft, cell);
    const lw_piece *tile = lw_draft_tile(draft, cell);
    if (actor) {
        return actor;
    }
    return tile && !lw_is_floor(tile) ? tile : NULL;
}

static lw_status put(lw_attempt *attempt, lw_draft *draft, lw_cell cell, const lw_kind *kind,
                     const char *text) {
    bool actor = kind->category == LW_ACTOR;
    return lw_draft_put(draft, cell, actor ? NULL : text, actor ? text : NULL, attempt->error);
}

static lw_status put_floor(lw_attempt *attempt, lw_draft *draft, lw_cell cell) {
    return lw_draft_put(draft, cell, LW_FLOOR_TEXT, NULL, attempt->error);
}

/* The piece's channel or pair, or "". */
static const char *link_of(const lw_piece *piece) {
    int option = LW_MAX(lw_option_of_type(piece->kind, LW_OPTION_CHANNEL),
                        lw_option_of_type(piece->kind, LW_OPTION_PAIR));
    return option < 0 ? "" : piece->option[option];
}

lw_status lw_clear_cell(lw_attempt *attempt, lw_draft *draft, lw_cell cell) {
    lw_change removal = lw_removal(draft, cell, lw_top_piece(draft, cell));
    return lw_change_apply(draft, &removal, attempt->error);
}

int lw_count_pieces(const lw_draft *draft, const lw_kind *kind, const char *link) {
    int width = lw_draft_width(draft);
    int count = 0;
    for (int i = width * lw_draft_height(draft) - 1; i >= 0; i--) {
        lw_cell cell = lw_cell_at(i % width, i / width);
        const lw_piece *piece =
            kind->category == LW_ACTOR ? lw_draft_actor(draft, cell) : lw_draft_tile(draft, cell);
        count += piece && piece->kind == kind && (!link || strcmp(link_of(piece), link) == 0);
    }
    return count;
}

/* ---- Choosing cells ---- */

static lw_cell any_of(const change *c, const lw_cell_list *cells) {
    return cells->items[lw_random_below(c->random, cells->count)];
}

static bool is_vacant(const change *c, lw_cell cell) {
    return lw_draft_tile(c->draft, cell) && c->attempt->in_room[lw_cell_number(cell)] &&
           !lw_top_piece(c->draft, cell);
}

/* Most pieces matter only on the solution's trail, or in the way of its rivals. */
static lw_cell promising_cell(const change *c, const lw_kind *kind) {
    const lw_cell_list *trail = c->old ? &c->old->trace.trail : NULL;
    if (!trail || !trail->count || lw_random_chance(c->random, 20)) {
        return any_of(c, &c->attempt->room);
    }
    bool solid = kind == c->recipe->wall;
    if (c->old->rivals.count && lw_random_chance(c->random, solid ? 90 : 25)) {
        return any_of(c, &c->old->rivals);
    }
    if (!solid && lw_random_chance(c->random, 20)) {
        return trail->items[trail->count - 1];
    }
    lw_cell cell = any_of(c, trail);
    bool beside = lw_random_chance(c->random, solid ? 40 : 20);
    return beside ? lw_neighbour(cell, lw_random_below(c->random, 4)) : cell;
}

static lw_cell vacant_cell(const change *c, const lw_kind *kind) {
    for (int tries = 0; tries < PLACES_TRIED; tries++) {
        lw_cell cell = promising_cell(c, kind);
        if (is_vacant(c, cell)) {
            return cell;
        }
    }
    return LW_NOWHERE;
}

/* A cell of the room with a piece on it; more often one that the solution has no use for. */
static lw_cell occupied_cell(const change *c) {
    lw_cell chosen = LW_NOWHERE;
    for (int i = 0, total = 0; i < c->attempt->room.count; i++) {
        lw_cell cell = c->attempt->room.items[i];
        const lw_piece *piece = lw_top_piece(c->draft, cell);
        if (piece) {
            bool idle =
                piece->kind != c->recipe->wall && !c->old->trace.touched[lw_cell_number(cell)];
            int weight = idle ? 4 : 1;
            total += weight;
            chosen = lw_random_below(c->random, total) < weight ? cell : chosen;
        }
    }
    return chosen;
}

/* ---- Adding ---- */

static lw_status add_one(const change *c, const lw_kind *kind, const char *link) {
    lw_cell cell = vacant_cell(c, kind);
    if (cell.x < 0) {
        return LW_NO;
    }
    char text[LW_PIECE_TEXT];
    lw_invent_piece(c->recipe, c->random, kind, link, text);
    return put(c->attempt, c->draft, cell, kind, text);
}

/* Each actor that moves multiplies the states that a walk's search may have to visit. */
static int most_of(const lw_recipe *recipe, const lw_kind *kind) {
    if (kind->flags & LW_WAY_OUT) {
        return 1;
    }
    bool moves = kind->act || (kind->category == LW_ACTOR && kind->role != LW_ENEMY);
    return moves ? MOST_THAT_MOVE - (recipe->options.mode == LW_MODE_WALK) : MOST_OF_A_KIND;
}

/* Adds a piece with its twin, and its companion if that is lacking or by chance. */
static lw_status add_set(const change *c, const lw_kind *kind) {
    int present = lw_count_pieces(c->draft, kind, NULL);
    int most = most_of(c->recipe, kind);
    if (kind != c->recipe->wall && present >= most) {
        return LW_NO;
    }
    char link[2] = {present && lw_random_chance(c->random, 40) ? 'b' : 'a', 0};
    if (lw_option_of_type(kind, LW_OPTION_PAIR) >= 0) {
        for (link[0] = '1'; link[0] < '9' && lw_count_pieces(c->draft, kind, link);) {
            link[0]++;
        }
        LW_TRY(add_one(c, kind, link));
    }
    LW_TRY(add_one(c, kind, link));
    const lw_kind *companion = lw_recipe_companion(c->recipe, kind);
    if (!companion || companion->category == LW_COMMAND) {
        return LW_OK;
    }
    bool linked = lw_option_of_type(companion, LW_OPTION_CHANNEL) >= 0;
    bool lacking =
        lw_count_pieces(c->draft, companion, linked ? link : NULL) == (companion == kind);
    bool another = !(companion->flags & LW_WAY_OUT) && c->old && lw_random_chance(c->random, 30);
    return lacking || another ? add_one(c, companion, link) : LW_OK;
}

static const lw_kind *any_wanted_piece(const change *c) {
    int count = c->recipe->wanted_count;
    const lw_kind *kind = count ? c->recipe->wanted[lw_random_below(c->random, count)].kind : NULL;
    return kind && kind->category != LW_COMMAND ? kind : NULL;
}

/* Walls a room in two, with a doorway for a wanted piece. Single walls would seldom add up to this,
 * because none of them helps until the last. */
static lw_status add_partition(const change *c) {
    lw_cell doorway = vacant_cell(c, NULL);
    if (doorway.x < 0) {
        return LW_NO;
    }
    for (int way = lw_random_below(c->random, 2); way <= LW_LEFT; way += 2) {
        for (lw_cell cell = lw_neighbour(doorway, way); is_vacant(c, cell);
             cell = lw_neighbour(cell, way)) {
            LW_TRY(lw_draft_put(c->draft, cell, LW_WALL_TEXT, NULL, c->attempt->error));
        }
    }
    const lw_kind *kind = any_wanted_piece(c);
    for (int i = 0; kind && !kind->leads_to && i < c->attempt->room.count; i++) {
        lw_cell cell = c->attempt->room.items[i];
        const lw_piece *piece = lw_top_piece(c->draft, cell);
        if (piece && piece->kind == kind) {
            LW_TRY(put(c->attempt, c->draft, doorway, kind, piece->text));
            return put_floor(c->attempt, c->draft, cell);
        }
    }
    bool sealed = kind && kind->leads_to;
    return sealed ? lw_draft_put(c->draft, doorway, LW_WALL_TEXT, NULL, c->attempt->error) : LW_OK;
}

static lw_status add_piece(const change *c) {
    const lw_recipe *recipe = c->recipe;
    int choice = lw_random_below(c->random, 100);
    const lw_kind *wanted = any_wanted_piece(c);
    if (choice < 35 && wanted) {
        return add_set(c, wanted);
    }
    if (choice < (recipe->options.mode == LW_MODE_WALK ? 60 : 40) && !c->old->rivals.count) {
        return add_partition(c);
    }
    return add_set(c, choice >= 75 && c->attempt->hunts ? recipe->enemy : recipe->wall);
}

/* ---- Changing what is there ---- */

static lw_status move_piece(const change *c, lw_cell from) {
    const lw_piece *piece = lw_top_piece(c->draft, from);
    lw_cell to = lw_random_chance(c->random, 30) ? lw_neighbour(from, lw_random_below(c->random, 4))
                                                 : vacant_cell(c, piece->kind);
    if (!is_vacant(c, to)) {
        return LW_NO;
    }
    LW_TRY(put(c->attempt, c->draft, to, piece->kind, piece->text));
    return put_floor(c->attempt, c->draft, from);
}

static lw_status change_piece(const change *c) {
    lw_cell cell = occupied_cell(c);
    if (cell.x < 0) {
        return LW_NO;
    }
    const lw_piece *piece = lw_top_piece(c->draft, cell);
    int choice = piece->kind == c->recipe->player ? 100 : lw_random_below(c->random, 100);
    if (choice < 20) {
        return lw_clear_cell(c->attempt, c->draft, cell);
    }
    if (choice < 45 && piece->kind->options[0].name) {
        char text[LW_PIECE_TEXT];
        lw_invent_piece(c->recipe, c->random, piece->kind, link_of(piece), text);
        return put(c->attempt, c->draft, cell, piece->kind, text);
    }
    return move_piece(c, cell);
}

lw_status lw_change_board(lw_attempt *attempt, const lw_board *old, lw_board *board) {
    change c = {attempt, attempt->recipe, &attempt->random, old, board->draft};
    bool tightening = old->rivals.count;
    bool free_loop = c.recipe->options.mode == LW_MODE_LOOP && !c.recipe->kept.count;
    if (free_loop && !tightening && lw_random_chance(c.random, 18)) {
        lw_change_loop(attempt, &board->plan);
        return LW_OK;
    }
    return lw_random_chance(c.random, tightening ? 70 : 35) ? add_piece(&c) : change_piece(&c);
}

/* ---- The first board ---- */

typedef struct cast {
    bool has_goal, has_villager, has_threat, has_obstacle;
} cast;

static void meet(const lw_recipe *recipe, const lw_piece *piece, cast *met) {
    if (piece) {
        bool actor = piece->kind->category == LW_ACTOR;
        bool enemy = actor && piece->kind->role == LW_ENEMY;
        met->has_goal |= enemy || lw_recipe_goal_of(recipe, piece->kind);
        met->has_villager |= actor && piece->kind->role == LW_VILLAGER;
        met->has_obstacle |= piece->kind->blocks || piece->kind->push;
        met->has_threat |= enemy && piece->kind->act;
    }
}

/* Decides whether the level is won by a way out, by defeating enemies, or by what it has already.
 */
static lw_status choose_goal(const change *c) {
    const lw_recipe *recipe = c->recipe;
    cast met = {0};
    for (int i = 0; i < recipe->options.width * recipe->options.height; i++) {
        lw_cell cell = lw_cell_at(i % recipe->options.width, i / recipe->options.width);
        meet(recipe, lw_draft_actor(c->draft, cell), &met);
        meet(recipe, lw_draft_tile(c->draft, cell), &met);
    }
    bool walks = recipe->options.mode == LW_MODE_WALK;
    bool hunted = lw_recipe_wanted(recipe, recipe->enemy);
    c->attempt->hunts = hunted;
    /* While a villager walks out the player is idle, unless it has a task too. In a walk, clearing
     * the way may be enough. */
    bool needs_task = met.has_villager && !(walks && met.has_obstacle);
    if (recipe->goal_is_set && needs_task && !recipe->options.sketch) {
        c->attempt->hunts = true;
        const lw_kind *goal = lw_recipe_goal_of(recipe, recipe->enemy);
        LW_TRY(lw_add_word(c->draft, "goal", goal->name, c->attempt->error));
        return add_set(c, recipe->enemy);
    }
    if (recipe->goal_is_set) {
        return met.has_goal ? LW_OK : LW_NO;
    }
    bool has_way_out = lw_count_pieces(c->draft, recipe->way_out, NULL);
    bool flees = met.has_threat && !met.has_villager && !hunted && lw_random_chance(c->random, 40);
    int odds = met.has_goal ? 20 : 35;
    bool escapes = flees || lw_random_chance(c->random, walks ? odds + 50 : odds);
    if (escapes && !has_way_out) {
        LW_TRY(add_set(c, recipe->way_out));
    }
    if (flees) {
        const lw_kind *goal = lw_recipe_goal_of(recipe, recipe->way_out);
        return lw_draft_set(c->draft, "goal", goal->name, c->attempt->error);
    }
    bool aimless = needs_task || (!escapes && !met.has_goal);
    c->attempt->hunts |= aimless || lw_random_chance(c->random, walks ? 15 : 60);
    return aimless ? add_set(c, recipe->enemy) : LW_OK;
}

static lw_status add_if_lacking(const change *c, const lw_kind *kind) {
    bool lacking = kind && kind->category != LW_COMMAND && !lw_count_pieces(c->draft, kind, NULL);
    return lacking ? add_set(c, kind) : LW_OK;
}

lw_status lw_furnish(lw_attempt *attempt, lw_board *board) {
    const lw_recipe *recipe = attempt->recipe;
    change c = {attempt, recipe, &attempt->random, NULL, board->draft};
    LW_TRY(add_if_lacking(&c, recipe->player));
    for (int i = 0; i < recipe->wanted_count; i++) {
        LW_TRY(add_if_lacking(&c, recipe->wanted[i].kind));
    }
    board->plan = recipe->kept;
    if (recipe->options.mode == LW_MODE_LOOP && !recipe->kept.count) {
        lw_invent_loop(attempt, &board->plan);
    }
    return choose_goal(&c);
}
