/* Putting pieces on a map, and the random changes that the search is made of. */
#include "design/generate/candidate.h"

#include "base/memory.h"
#include "design/census.h"
#include "design/change.h"

enum { MOST_OF_A_KIND = 8, MOST_THAT_MOVE = 3, MOST_HEROES = 4, PLACES_TRIED = 12, FEW_KINDS = 6 };

/* A draft being changed. `old` is NULL while it is first furnished. */
typedef struct mutation {
    lw_attempt *attempt;
    const lw_recipe *recipe;
    const lw_materials *materials;
    lw_random *random;
    const lw_candidate *old;
    lw_draft *draft;
    lw_error *error;
} mutation;

static mutation begin(lw_attempt *attempt, const lw_candidate *old, lw_candidate *candidate) {
    const lw_recipe *recipe = attempt->recipe;
    return (mutation){attempt, recipe,           &recipe->materials, &attempt->random,
                      old,     candidate->draft, attempt->error};
}

static bool chance(const mutation *m, int percent) {
    return lw_random_chance(m->random, percent);
}

const lw_piece *lw_top_piece(const lw_recipe *recipe, const lw_draft *draft, lw_cell cell) {
    lw_stack stack = lw_pieces_at(&recipe->materials, draft, cell);
    return stack.count ? stack.pieces[stack.count - 1] : NULL;
}

/* ---- Choosing cells ---- */

static lw_cell any_of(const mutation *m, const lw_cell_list *cells) {
    return cells->items[lw_random_below(m->random, cells->count)];
}

static bool stands_alone(const mutation *m, const lw_kind *kind) {
    return !kind || lw_is_wall(m->materials, kind) || lw_counts_as_hero(m->materials, kind) ||
           lw_is_exit(m->materials, kind);
}

/* Whether the cell is empty or, if the kind is given, has one piece that it may be stacked with. */
static bool has_room(const mutation *m, lw_cell cell, const lw_kind *kind) {
    if (lw_is_off_map(m->materials, m->draft, cell) || !m->attempt->in_room[lw_cell_number(cell)]) {
        return false;
    }
    lw_stack stack = lw_pieces_at(m->materials, m->draft, cell);
    return !stack.count ||
           (stack.count == 1 && !stands_alone(m, kind) && !stands_alone(m, stack.pieces[0]->kind) &&
            stack.pieces[0]->layer != lw_registry_layer_of(m->recipe->registry, kind));
}

/* Most pieces matter only on the solution's trail, or in the way of other wins. */
static lw_cell promising_cell(const mutation *m, const lw_kind *kind) {
    const lw_cell_list *trail = m->old ? &m->old->trace.trail : NULL;
    if (!trail || !trail->count || chance(m, 20)) {
        return any_of(m, &m->attempt->room);
    }
    bool solid = lw_is_wall(m->materials, kind);
    if (m->old->unwanted_cells.count && chance(m, solid ? 90 : 25)) {
        return any_of(m, &m->old->unwanted_cells);
    }
    if (!solid && chance(m, 20)) {
        return trail->items[trail->count - 1];
    }
    lw_cell cell = any_of(m, trail);
    return chance(m, solid ? 40 : 20) ? lw_neighbour(cell, lw_random_below(m->random, 4)) : cell;
}

static lw_cell cell_for(const mutation *m, const lw_kind *kind) {
    bool stacks = m->old && chance(m, 15);
    for (int tries = 0; tries < PLACES_TRIED; tries++) {
        lw_cell cell = promising_cell(m, kind);
        if (has_room(m, cell, stacks ? kind : NULL)) {
            return cell;
        }
    }
    return LW_NOWHERE;
}

/* A cell of the room with a piece on it; more often one that the solution has no use for. */
static lw_cell occupied_cell(const mutation *m) {
    lw_cell chosen = LW_NOWHERE;
    for (int i = 0, total = 0; i < m->attempt->room.count; i++) {
        lw_cell cell = m->attempt->room.items[i];
        const lw_piece *piece = lw_top_piece(m->recipe, m->draft, cell);
        if (piece) {
            bool idle = !lw_is_wall(m->materials, piece->kind) &&
                        !m->old->trace.touched[lw_cell_number(cell)];
            int weight = idle ? 4 : 1;
            total += weight;
            chosen = lw_random_below(m->random, total) < weight ? cell : chosen;
        }
    }
    return chosen;
}

/* ---- Adding ---- */

static lw_status put_new(const mutation *m, lw_cell cell, const lw_kind *kind, const char *link) {
    char text[LW_PIECE_TEXT];
    lw_invent_piece(m->recipe, m->random, kind, link, text);
    return lw_draft_put_piece(m->draft, cell, text, m->error);
}

static lw_status add_one(const mutation *m, const lw_kind *kind, const char *link) {
    lw_cell cell = cell_for(m, kind);
    return cell.x < 0 ? LW_NO : put_new(m, cell, kind, link);
}

/* Each piece that moves multiplies the states that a walk's search may have to visit. */
static int most_of(const mutation *m, const lw_kind *kind) {
    const lw_wanted *wanted = lw_recipe_wanted(m->recipe, kind);
    if (wanted && wanted->moves) {
        bool is_stowed = lw_recipe_stows(m->recipe) && kind->role == LW_OBJECT;
        return MOST_THAT_MOVE - (m->recipe->options.mode == LW_MODE_WALK && !is_stowed);
    }
    if (lw_is_wall(m->materials, kind)) {
        return LW_MAX_CELLS;
    }
    return lw_is_exit(m->materials, kind) ? 1 : MOST_OF_A_KIND;
}

/* Adds a piece with its twin, and its companion if that is lacking or by chance. */
static lw_status add_set(const mutation *m, const lw_kind *kind) {
    int present = lw_count_pieces(m->draft, kind, NULL);
    if (present >= most_of(m, kind)) {
        return m->old ? LW_NO : LW_OK;
    }
    char link[2] = {present && chance(m, 40) ? 'b' : 'a', 0};
    if (lw_kind_option_of_type(kind, LW_OPTION_PAIR) >= 0) {
        for (link[0] = '1'; link[0] < '9' && lw_count_pieces(m->draft, kind, link);) {
            link[0]++;
        }
        LW_TRY(add_one(m, kind, link));
    }
    LW_TRY(add_one(m, kind, link));
    const lw_kind *companion = lw_companion_of(m->recipe->registry, kind);
    if (!companion || !lw_is_piece_kind(companion)) {
        return LW_OK;
    }
    bool linked = lw_kind_option_of_type(companion, LW_OPTION_CHANNEL) >= 0;
    bool lacking =
        lw_count_pieces(m->draft, companion, linked ? link : NULL) == (companion == kind);
    bool another = kind->flags & LW_TARGET
                       ? lw_count_pieces(m->draft, companion, NULL) < most_of(m, companion)
                       : !lw_is_exit(m->materials, companion) && m->old && chance(m, 30);
    return lacking || another ? add_one(m, companion, link) : LW_OK;
}

static const lw_kind *any_wanted_piece(const mutation *m) {
    int count = m->recipe->wanted_count;
    const lw_kind *kind = count ? m->recipe->wanted[lw_random_below(m->random, count)].kind : NULL;
    return kind && lw_is_piece_kind(kind) ? kind : NULL;
}

static lw_status move_piece(const mutation *m, const lw_piece *piece, lw_cell from, lw_cell to) {
    lw_change move = {.type = LW_CHANGE_MOVE, .from = from, .to = to, .text = piece->text};
    return lw_change_apply(m->draft, &move, m->error);
}

/* Walls a room in two, with a doorway for a wanted piece. Single walls would seldom add up to this,
 * because none of them helps until the last. */
static lw_status add_partition(const mutation *m) {
    lw_cell doorway = cell_for(m, NULL);
    if (doorway.x < 0) {
        return LW_NO;
    }
    for (int direction = lw_random_below(m->random, 2); direction <= LW_LEFT; direction += 2) {
        for (lw_cell cell = lw_neighbour(doorway, direction); has_room(m, cell, NULL);
             cell = lw_neighbour(cell, direction)) {
            LW_TRY(put_new(m, cell, m->materials->wall, "a"));
        }
    }
    const lw_kind *kind = any_wanted_piece(m);
    if (kind && lw_works_in_twos(m->recipe, kind)) {
        return put_new(m, doorway, m->materials->wall, "a"); /* they may be the way through */
    }
    for (int i = 0; kind && i < m->attempt->room.count; i++) {
        lw_cell cell = m->attempt->room.items[i];
        const lw_piece *piece = lw_top_piece(m->recipe, m->draft, cell);
        if (piece && piece->kind == kind) {
            return move_piece(m, piece, cell, doorway);
        }
    }
    return LW_OK;
}

static lw_status add_piece(const mutation *m) {
    const lw_kind *wall = m->materials->wall;
    bool has_walls = wall && !lw_recipe_rules_out(m->recipe, wall);
    int choice = lw_random_below(m->random, 100);
    if (choice >= 75 && m->attempt->prize && !lw_draft_get(m->draft, "goal", 0)) {
        return add_set(m, m->attempt->prize);
    }
    const lw_kind *kind = any_wanted_piece(m);
    if (kind && (choice < 35 || !has_walls)) {
        LW_TRY(add_set(m, kind));
        /* Rules may keep two kinds in step, as crates and targets, without saying so. */
        const lw_kind *other = any_wanted_piece(m);
        bool may_match = other && other != kind && !kind->companion &&
                         lw_recipe_wanted(m->recipe, other)->demand == LW_WELCOME;
        return may_match && chance(m, 60) ? add_set(m, other) : LW_OK;
    }
    if (!has_walls) {
        return LW_NO;
    }
    bool divides = choice < (m->recipe->options.mode == LW_MODE_WALK ? 60 : 40);
    return divides && !m->old->unwanted_cells.count ? add_partition(m) : add_set(m, wall);
}

/* ---- Changing what is there ---- */

static lw_status change_piece(const mutation *m) {
    lw_cell cell = occupied_cell(m);
    lw_stack stack = lw_pieces_at(m->materials, m->draft, cell);
    if (!stack.count) {
        return LW_NO;
    }
    const lw_piece *piece = stack.pieces[lw_random_below(m->random, stack.count)];
    int choice =
        lw_counts_as_hero(m->materials, piece->kind) ? 100 : lw_random_below(m->random, 100);
    if (lw_is_decoration(piece->kind)) {
        return LW_NO;
    }
    if (choice < 20) {
        lw_change removal = lw_removal(m->draft, cell, piece);
        return lw_change_apply(m->draft, &removal, m->error);
    }
    if (choice < 45 && piece->kind->options[0].name) {
        return put_new(m, cell, piece->kind, lw_link_of(piece));
    }
    if (chance(m, 30)) {
        lw_cell beside = lw_neighbour(cell, lw_random_below(m->random, 4));
        return has_room(m, beside, NULL) ? move_piece(m, piece, cell, beside) : LW_NO;
    }
    lw_cell to = cell_for(m, piece->kind);
    return to.x < 0 ? LW_NO : move_piece(m, piece, cell, to);
}

lw_status lw_mutate(lw_attempt *attempt, const lw_candidate *old, lw_candidate *candidate) {
    mutation m = begin(attempt, old, candidate);
    bool tightening = old->unwanted_cells.count;
    bool free_loop = m.recipe->options.mode == LW_MODE_LOOP && !m.recipe->kept.count;
    if (free_loop && !tightening && chance(&m, 18)) {
        lw_change_loop(attempt, &candidate->solution);
        return LW_OK;
    }
    return chance(&m, tightening ? 70 : 35) ? add_piece(&m) : change_piece(&m);
}

/* ---- The first map ---- */

/* Whether every wanted piece could be needed with nothing to do but get past it. */
static bool may_only_escape(const lw_recipe *recipe) {
    bool has_threat = false;
    for (int i = 0; i < recipe->wanted_count; i++) {
        const lw_kind *kind = recipe->wanted[i].kind;
        has_threat |= recipe->wanted[i].kills;
        if (kind != recipe->materials.exit && lw_goal_of(recipe->registry, kind)) {
            return false;
        }
    }
    return has_threat;
}

/* Where the exit is for others, the hero may have nothing to do unless it must leave too. */
static lw_status add_goal(const mutation *m, const lw_level_info *info, const lw_kind *goal) {
    for (int i = 0; i < info->goal_count; i++) {
        if (info->goals[i] == goal) {
            return LW_OK;
        }
    }
    for (int i = 0; i < info->goal_count; i++) {
        LW_TRY(lw_add_word(m->draft, "goal", info->goals[i]->name, m->error));
    }
    return lw_add_word(m->draft, "goal", goal->name, m->error);
}

/* Decides whether the level is won by what it has already, by an exit, or by both. */
static lw_status choose_goal(const mutation *m, lw_candidate *candidate) {
    const lw_kind *exit = m->materials->exit;
    const lw_kind *escape = lw_goal_of(m->recipe->registry, exit);
    bool is_stated = lw_draft_get(m->draft, "goal", 0);
    if (!exit || (is_stated && m->recipe->options.sample)) {
        return LW_OK;
    }
    lw_status as_it_is = lw_candidate_load(m->attempt, candidate);
    if (as_it_is > LW_NO) {
        return as_it_is;
    }
    if (lw_count_pieces(m->draft, exit, NULL)) {
        bool adds = as_it_is == LW_OK && escape && chance(m, 60);
        return adds ? add_goal(m, lw_level_about(candidate->level), escape) : LW_OK;
    }
    if (is_stated) {
        return LW_OK;
    }
    /* Rules that name no goals may accept a map that has no way to be won. */
    bool has_goal = as_it_is == LW_OK && lw_level_about(candidate->level)->goal_count;
    if (!has_goal && m->attempt->prize) {
        return add_set(m, m->attempt->prize);
    }
    if (has_goal && escape && may_only_escape(m->recipe) && chance(m, 40)) {
        LW_TRY(lw_draft_set(m->draft, "goal", escape->name, m->error));
    } else if (has_goal && (lw_recipe_stows(m->recipe) ||
                            !chance(m, m->recipe->options.mode == LW_MODE_WALK ? 70 : 20))) {
        return LW_OK;
    }
    return add_set(m, exit);
}

/* Tops the kind up to `count`, or to as many as the sample has if that is fewer. */
static lw_status add_up_to(const mutation *m, const lw_kind *kind, int count) {
    const lw_draft *sample = m->recipe->options.sample;
    int sampled = sample ? lw_count_pieces(sample, kind, NULL) : 0;
    count = LW_MIN(sampled ? LW_MIN(sampled, count) : count, most_of(m, kind));
    while (lw_count_pieces(m->draft, kind, NULL) < count) {
        LW_TRY(add_set(m, kind));
    }
    return LW_OK;
}

/* Those of the sample, who may be of several kinds; or else one. */
static lw_status add_heroes(const mutation *m) {
    const lw_draft *sample = m->recipe->options.sample;
    bool is_sampled = false;
    for (int i = 0; sample && i < lw_registry_count(m->recipe->registry); i++) {
        const lw_kind *kind = lw_registry_kind(m->recipe->registry, i);
        if (lw_counts_as_hero(m->materials, kind) && lw_count_pieces(sample, kind, NULL)) {
            LW_TRY(add_up_to(m, kind, MOST_HEROES));
            is_sampled = true;
        }
    }
    return is_sampled || !m->materials->hero ? LW_OK : add_up_to(m, m->materials->hero, 1);
}

lw_status lw_furnish(lw_attempt *attempt, lw_candidate *candidate) {
    mutation m = begin(attempt, NULL, candidate);
    const lw_recipe *recipe = m.recipe;
    LW_TRY(add_heroes(&m));
    int copies = 1 + lw_random_below(m.random, 2);
    for (int i = 0; i < recipe->wanted_count; i++) {
        const lw_wanted *wanted = &recipe->wanted[i];
        bool is_left_out =
            wanted->demand == LW_WELCOME && recipe->wanted_count > FEW_KINDS && chance(&m, 30);
        bool is_open_ended = wanted->demand == LW_WELCOME || !m.materials->exit;
        if (lw_is_piece_kind(wanted->kind) && !is_left_out) {
            LW_TRY(add_up_to(&m, wanted->kind, is_open_ended && chance(&m, 85) ? copies : 1));
        }
    }
    return choose_goal(&m, candidate);
}
