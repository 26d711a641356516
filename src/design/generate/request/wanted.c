/* Which kinds a request's levels are built from. */
#include "design/generate/recipe.h"

#include "base/text.h"
#include "design/census.h"
#include "level/registry.h"

#include <stdio.h>
#include <string.h>

enum { BARE_WALK_DIFFICULTY = 2 };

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

const lw_kind *lw_paint_for_rooms(const lw_recipe *recipe) {
    for (int i = 0; recipe->options.two_rooms && i < lw_registry_count(recipe->registry); i++) {
        const lw_kind *kind = lw_registry_kind(recipe->registry, i);
        if (lw_kind_option_of_type(kind, LW_OPTION_COLOUR) >= 0 &&
            !lw_recipe_rules_out(recipe, kind)) {
            return kind;
        }
    }
    return NULL;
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
    const lw_wanted *known = lw_recipe_wanted(recipe, kind);
    if (known && known->demand == LW_WELCOME && demand != LW_WELCOME) {
        recipe->wanted[known - recipe->wanted].demand = demand;
    }
    if (!kind || known || kind == materials->ground || lw_counts_as_hero(materials, kind) ||
        (demand == LW_WELCOME &&
         (obstacle || is_full || kind == materials->wall || lw_is_decoration(kind)))) {
        return LW_OK;
    }
    if (obstacle == kind) {
        return lw_fail(error, LW_E_BAD_VALUE, "'%s' is both asked for and ruled out", kind->name);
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

/* What comes into being, or is only one of a choice, need not be on the map. A command that is
 * forbidden is there to be resisted, and need not be added. */
static lw_status want_named(lw_recipe *recipe, const lw_requirement *requirement, lw_verb verb,
                            const lw_kind_list *kinds, lw_error *error) {
    bool may_appear = verb == LW_VERB_APPEAR || verb == LW_VERB_VANISH || verb == LW_VERB_CHANGE;
    for (int i = 0; i < kinds->count; i++) {
        const lw_kind *kind = kinds->any_of[i];
        bool is_new = !lw_recipe_wanted(recipe, kind);
        if (requirement->never && (!lw_is_piece_kind(kind) || obstacle_to(recipe, kind))) {
            continue;
        }
        /* The outer walls will do, and are always there. */
        bool is_optional = kinds->count > 1 || may_appear || kind == recipe->materials.wall;
        LW_TRY(want(recipe, kind, words_of(NULL), is_optional ? LW_WELCOME : LW_NEEDED, error));
        if (requirement->never && is_new && lw_recipe_wanted(recipe, kind)) {
            recipe->wanted[recipe->wanted_count - 1].is_avoided = true;
        }
    }
    return LW_OK;
}

static lw_status want_idea(lw_recipe *recipe, bool never, lw_error *error) {
    for (int i = 0; i < recipe->idea_count; i++) {
        const lw_requirement *entry = &recipe->required.items[i];
        for (int step = 0; entry->never == never && step < entry->count; step++) {
            const lw_happening *happening = &entry->happenings[step];
            LW_TRY(want_named(recipe, entry, happening->verb, &happening->actor, error));
            LW_TRY(want_named(recipe, entry, happening->verb, &happening->other, error));
            LW_TRY(want_named(recipe, entry, happening->verb, &happening->means, error));
        }
    }
    return LW_OK;
}

lw_status lw_welcome(lw_recipe *recipe, const lw_kind *kind, lw_error *error) {
    int count = recipe->wanted_count;
    LW_TRY(lw_is_piece_kind(kind) ? want(recipe, kind, words_of(NULL), LW_WELCOME, error) : LW_NO);
    return recipe->wanted_count > count ? want_companions(recipe, error) : LW_NO;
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

/* No length makes a bare walk hard. It gets a tile that works with another piece, as a door does
 * with a key, for each point over that. */
static lw_status want_for_difficulty(lw_recipe *recipe, lw_error *error) {
    const lw_generate_options *options = &recipe->options;
    bool is_bare = !lw_makes_loops(recipe) && !recipe->wanted_count && !options->sample;
    double left = is_bare ? options->difficulty - BARE_WALK_DIFFICULTY : 0;
    int count = lw_registry_count(recipe->registry);
    int first = (int)(options->seed % (uint64_t)count);
    for (int i = 0; i < count && left > 0; i++) {
        const lw_kind *kind = lw_registry_kind(recipe->registry, (first + i) % count);
        const lw_kind *companion = lw_companion_of(recipe->registry, kind);
        if (kind->category == LW_TILE && companion && companion != kind &&
            !lw_recipe_wanted(recipe, companion) && !obstacle_to(recipe, kind)) {
            LW_TRY(want(recipe, kind, words_of(NULL), LW_NEEDED, error));
            left--;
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
    LW_TRY(want(recipe, lw_paint_for_rooms(recipe), words_of(NULL), LW_ASKED, error));
    LW_TRY(want_idea(recipe, false, error));
    LW_TRY(want_idea(recipe, true, error));
    LW_TRY(want_for_difficulty(recipe, error));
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
