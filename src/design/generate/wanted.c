/* Which kinds a request's levels are built from. */
#include "design/generate/recipe.h"

#include "base/text.h"
#include "design/census.h"
#include "level/registry.h"

#include <stdio.h>
#include <string.h>

static lw_span words_of(const char *text) {
    return lw_span_of(text ? text : "");
}

const lw_wanted *lw_recipe_wanted(const lw_recipe *recipe, const lw_kind *kind) {
    for (int i = 0; i < recipe->wanted_count; i++) {
        if (recipe->wanted[i].kind == kind) {
            return &recipe->wanted[i];
        }
    }
    return NULL;
}

bool lw_recipe_rules_out(const lw_recipe *recipe, const lw_kind *kind) {
    bool named = false;
    for (lw_span rest = words_of(recipe->options.without), word; lw_next_word(&rest, &word);) {
        named |= kind && lw_span_is(word, kind->name);
    }
    return named;
}

bool lw_recipe_stows(const lw_recipe *recipe) {
    bool stows = false;
    for (int i = 0; i < recipe->wanted_count; i++) {
        stows |= recipe->wanted[i].kind->flags & LW_TARGET;
    }
    return stows;
}

/* It, or a kind that it does nothing without. Companions come in short chains and in pairs. */
static const lw_kind *obstacle_to(const lw_recipe *recipe, const lw_kind *kind) {
    for (int i = 0; kind && i < 4; i++, kind = lw_companion_of(recipe->registry, kind)) {
        if (lw_recipe_rules_out(recipe, kind)) {
            return kind;
        }
    }
    return NULL;
}

static lw_status want(lw_recipe *recipe, const lw_kind *kind, lw_span pinned, lw_demand demand,
                      lw_error *error) {
    const lw_materials *materials = &recipe->materials;
    const lw_kind *obstacle = obstacle_to(recipe, kind);
    bool is_full = recipe->wanted_count == LW_MAX_WANTED;
    if (!kind || kind == materials->ground || lw_counts_as_hero(materials, kind) ||
        lw_recipe_wanted(recipe, kind) ||
        (demand == LW_WELCOME &&
         (obstacle || is_full || kind == materials->wall || lw_is_decoration(kind)))) {
        return LW_OK;
    }
    if (obstacle) {
        return lw_fail(error, LW_E_BAD_VALUE, "'%s' cannot be had without '%s'", kind->name,
                       obstacle->name);
    }
    if (lw_is_decoration(kind)) {
        return lw_fail(error, LW_E_BAD_VALUE, "no win depends on '%s', so no level can need it",
                       kind->name);
    }
    if (kind->category == LW_GOAL) {
        return lw_add_word(recipe->base, "goal", kind->name, error);
    }
    if (is_full) {
        return lw_fail(error, LW_E_TOO_LARGE, "at most %d kinds can be asked for", LW_MAX_WANTED);
    }
    lw_wanted *wanted = &recipe->wanted[recipe->wanted_count++];
    *wanted = (lw_wanted){.kind = kind, .demand = kind == materials->wall ? LW_NEEDED : demand};
    if (pinned.size >= sizeof wanted->pinned) {
        return lw_fail(error, LW_E_TOO_LARGE, "the options of '%s' are too long", kind->name);
    }
    snprintf(wanted->pinned, sizeof wanted->pinned, "%.*s", (int)pinned.size, pinned.at);
    return LW_OK;
}

static lw_status find_kind(const lw_recipe *recipe, lw_span name, const lw_kind **kind,
                           lw_error *error) {
    return lw_registry_lookup(recipe->registry, name,
                              LW_COMMAND_KINDS | LW_PIECE_KINDS | LW_GOAL_KINDS, "kind", kind,
                              error);
}

/* Takes the `option=value` words off the front of `rest`. */
static lw_span take_options(lw_span *rest) {
    lw_span options = {rest->at, 0};
    lw_span ahead = *rest;
    for (lw_span word; lw_next_word(&ahead, &word) && memchr(word.at, '=', word.size);) {
        options.at = options.size ? options.at : word.at;
        options.size = (size_t)(ahead.at - options.at);
        *rest = ahead;
    }
    return options;
}

static lw_status read_without(lw_recipe *recipe, lw_error *error) {
    lw_materials *materials = &recipe->materials;
    const lw_kind *kind = NULL;
    for (lw_span rest = words_of(recipe->options.without), name; lw_next_word(&rest, &name);) {
        LW_TRY(find_kind(recipe, name, &kind, error));
        if (kind == materials->ground || lw_counts_as_hero(materials, kind)) {
            return lw_fail(error, LW_E_BAD_VALUE, "no level can be without '%s'", kind->name);
        }
    }
    if (obstacle_to(recipe, materials->exit) ||
        lw_recipe_rules_out(recipe, lw_goal_of(recipe->registry, materials->exit))) {
        materials->exit = NULL;
    }
    return LW_OK;
}

static lw_status want_companions(lw_recipe *recipe, lw_error *error) {
    const lw_span none = words_of(NULL);
    const lw_kind *goal = NULL;
    lw_span goals = words_of(recipe->options.sketch ? NULL : lw_draft_get(recipe->base, "goal", 0));
    for (lw_span name; lw_next_word(&goals, &name);) {
        LW_TRY(find_kind(recipe, name, &goal, error));
        LW_TRY(want(recipe, lw_companion_of(recipe->registry, goal), none, LW_NEEDED, error));
    }
    /* The list grows as it is read, so companions bring their own. */
    for (int i = 0; i < recipe->wanted_count; i++) {
        const lw_wanted *wanted = &recipe->wanted[i];
        LW_TRY(want(recipe, lw_companion_of(recipe->registry, wanted->kind), none,
                    wanted->demand == LW_WELCOME ? LW_WELCOME : LW_NEEDED, error));
    }
    return LW_OK;
}

/* Those of the sample or, for NULL, all. */
static lw_status welcome_pieces(lw_recipe *recipe, const lw_draft *sample, lw_error *error) {
    for (int i = 0; i < lw_registry_count(recipe->registry); i++) {
        const lw_kind *kind = lw_registry_kind(recipe->registry, i);
        if (lw_is_piece_kind(kind) && (!sample || lw_count_pieces(sample, kind, NULL))) {
            LW_TRY(want(recipe, kind, words_of(NULL), LW_WELCOME, error));
        }
    }
    return LW_OK;
}

lw_status lw_gather_wanted(lw_recipe *recipe, lw_error *error) {
    const lw_generate_options *options = &recipe->options;
    bool has_exits = recipe->materials.exit;
    LW_TRY(read_without(recipe, error));
    const lw_kind *kind = NULL;
    for (lw_span rest = words_of(options->with), name; lw_next_word(&rest, &name);) {
        LW_TRY(find_kind(recipe, name, &kind, error));
        lw_span pinned = take_options(&rest);
        if (pinned.size && !kind->options[0].name) {
            return lw_fail(error, LW_E_BAD_VALUE, "'%s' has no options", kind->name);
        }
        LW_TRY(want(recipe, kind, pinned, LW_ASKED, error));
    }
    LW_TRY(want_companions(recipe, error));
    /* Nothing says how a game with no exits is won, so the search is given all that it might be. */
    if (!has_exits || options->sample != options->sketch) {
        LW_TRY(welcome_pieces(recipe, options->sample, error));
    }
    return want_companions(recipe, error);
}

lw_status lw_widen_wanted(lw_recipe *recipe, lw_error *error) {
    bool lost_its_exit = !recipe->materials.exit && lw_materials_of(recipe->base).exit;
    for (int i = 0; lost_its_exit && i < lw_registry_count(recipe->registry); i++) {
        const lw_kind *goal = lw_registry_kind(recipe->registry, i);
        if (goal->category == LW_GOAL && goal->companion && !obstacle_to(recipe, goal)) {
            LW_TRY(want(recipe, lw_companion_of(recipe->registry, goal), words_of(NULL), LW_NEEDED,
                        error));
            return want_companions(recipe, error);
        }
    }
    return lost_its_exit ? LW_OK : welcome_pieces(recipe, NULL, error);
}
