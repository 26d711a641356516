/* The first map of an attempt. */
#include "design/generate/map/placing.h"

enum { MOST_HEROES = 4, FEW_KINDS = 6, MOST_LEFT_OF_A_KIND = 4 };

static bool may_be_prize(const lw_recipe *recipe, const lw_kind *kind) {
    if (kind->category != LW_ITEM && !(kind->flags & LW_TARGET)) {
        return false;
    }
    const lw_kind *goal = lw_goal_of(recipe->registry, kind);
    const lw_kind *companion = lw_companion_of(recipe->registry, kind);
    return goal && !lw_recipe_rules_out(recipe, kind) && !lw_recipe_rules_out(recipe, goal) &&
           (!companion || lw_recipe_wanted(recipe, companion));
}

const lw_kind *lw_choose_prize(lw_attempt *attempt) {
    const lw_recipe *recipe = attempt->recipe;
    const lw_kind *chosen = NULL;
    for (int i = 0, seen = 0; i < lw_registry_count(recipe->registry); i++) {
        const lw_kind *kind = lw_registry_kind(recipe->registry, i);
        if (may_be_prize(recipe, kind) && !lw_random_below(&attempt->random, ++seen)) {
            chosen = kind;
        }
    }
    return lw_draft_get(recipe->base, "goal", 0) ? NULL : chosen;
}

/* Whether every wanted piece could be needed with nothing to do but get past it. */
static bool may_only_escape(const lw_recipe *recipe) {
    bool has_threat = false;
    for (int i = 0; i < recipe->wanted_count; i++) {
        const lw_kind *kind = recipe->wanted[i].kind;
        has_threat |= recipe->wanted[i].is_avoided;
        if (kind != recipe->materials.exit && lw_goal_of(recipe->registry, kind)) {
            return false;
        }
    }
    return has_threat;
}

/* Where the exit is for others, the hero may have nothing to do unless it must leave too. */
static lw_status add_goal(const lw_placer *p, const lw_level_info *info, const lw_kind *goal) {
    for (int i = 0; i < info->goal_count; i++) {
        if (info->goals[i] == goal) {
            return LW_OK;
        }
    }
    for (int i = 0; i < info->goal_count; i++) {
        LW_TRY(lw_add_word(p->draft, "goal", info->goals[i]->name, p->error));
    }
    return lw_add_word(p->draft, "goal", goal->name, p->error);
}

/* Decides whether the level is won by what it has already, by an exit, or by both. */
static lw_status choose_goal(const lw_placer *p, lw_candidate *candidate) {
    const lw_kind *exit = p->materials->exit;
    const lw_kind *escape = lw_goal_of(p->recipe->registry, exit);
    bool is_stated = lw_draft_get(p->draft, "goal", 0);
    if (!exit || (is_stated && p->recipe->options.sample)) {
        return LW_OK;
    }
    lw_status as_it_is = lw_candidate_load(p->attempt, candidate);
    if (as_it_is > LW_NO) {
        return as_it_is;
    }
    if (lw_count_pieces(p->draft, exit, NULL)) {
        bool adds = as_it_is == LW_OK && escape && lw_chance(p, 60);
        return adds ? add_goal(p, lw_level_about(candidate->level), escape) : LW_OK;
    }
    if (is_stated) {
        return LW_OK;
    }
    /* Rules that name no goals may accept a map that has no way to be won. */
    bool has_goal = as_it_is == LW_OK && lw_level_about(candidate->level)->goal_count;
    if (has_goal && escape && !p->attempt->prize && may_only_escape(p->recipe) &&
        lw_chance(p, 40)) {
        LW_TRY(lw_draft_set(p->draft, "goal", escape->name, p->error));
    } else if (has_goal &&
               (lw_stows(p->attempt) || !lw_chance(p, lw_makes_loops(p->recipe) ? 25 : 70))) {
        return LW_OK;
    }
    return lw_add_set(p, exit);
}

/* Tops the kind up to `count`, or to as many as the sample has if that is fewer. */
static lw_status add_up_to(const lw_placer *p, const lw_kind *kind, int count) {
    const lw_draft *sample = p->recipe->options.sample;
    int sampled = sample ? lw_count_pieces(sample, kind, NULL) : 0;
    count = LW_MIN(sampled ? LW_MIN(sampled, count) : count, lw_most_of(p, kind));
    while (lw_count_pieces(p->draft, kind, NULL) < count) {
        LW_TRY(lw_add_set(p, kind));
    }
    return LW_OK;
}

/* Those of the sample, who may be of several kinds; or else one. */
static lw_status add_heroes(const lw_placer *p) {
    const lw_draft *sample = p->recipe->options.sample;
    bool is_sampled = false;
    for (int i = 0; sample && i < lw_registry_count(p->recipe->registry); i++) {
        const lw_kind *kind = lw_registry_kind(p->recipe->registry, i);
        if (lw_counts_as_hero(p->materials, kind) && lw_count_pieces(sample, kind, NULL)) {
            LW_TRY(add_up_to(p, kind, p->attempt->from_sample ? 1 : MOST_HEROES));
            is_sampled = true;
        }
    }
    return is_sampled || !p->materials->hero ? LW_OK : add_up_to(p, p->materials->hero, 1);
}

lw_status lw_furnish(lw_attempt *attempt, lw_candidate *candidate) {
    lw_placer p = lw_placer_for(attempt, NULL, candidate);
    const lw_recipe *recipe = p.recipe;
    LW_TRY(add_heroes(&p));
    int copies = attempt->from_sample ? 1 : 1 + lw_random_below(p.random, 2);
    for (int i = 0; i < recipe->wanted_count; i++) {
        const lw_wanted *wanted = &recipe->wanted[i];
        bool is_left_out =
            wanted->demand == LW_WELCOME &&
            (attempt->from_sample || (recipe->wanted_count > FEW_KINDS && lw_chance(&p, 30)));
        bool is_open_ended = wanted->demand == LW_WELCOME || !p.materials->exit;
        if (lw_is_piece_kind(wanted->kind) && !is_left_out) {
            LW_TRY(add_up_to(&p, wanted->kind, is_open_ended && lw_chance(&p, 85) ? copies : 1));
        }
    }
    LW_TRY(attempt->prize ? add_up_to(&p, attempt->prize, 1) : LW_OK);
    return choose_goal(&p, candidate);
}

/* Kinds that the sample has as many of stay in step, as crates and targets must. */
lw_status lw_thin_out(lw_attempt *attempt, lw_candidate *candidate) {
    lw_placer p = lw_placer_for(attempt, NULL, candidate);
    int most = 1 + lw_random_below(p.random, MOST_LEFT_OF_A_KIND);
    int terrain = lw_chance(&p, 50) ? attempt->room.cells.count / 5 : LW_MAX_CELLS;
    for (int i = 0; i < p.recipe->wanted_count; i++) {
        const lw_kind *kind = p.recipe->wanted[i].kind;
        int count = lw_count_pieces(p.draft, kind, NULL);
        const lw_piece *piece;
        lw_cell cell;
        for (int left = count;
             count < terrain && left > most && (piece = lw_pick_piece(&p, kind, &cell)); left--) {
            LW_TRY(lw_draft_remove(p.draft, cell, piece->layer, p.error));
        }
    }
    return LW_OK;
}
