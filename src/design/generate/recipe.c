#include "design/generate/recipe.h"

#include "base/buffer.h"
#include "base/memory.h"
#include "base/text.h"
#include "design/change.h"

#include <stdio.h>
#include <string.h>

enum {
    FEWEST_LOOPS = 50, /* of which one win is 2% */
};

const lw_wanted *lw_recipe_wanted(const lw_recipe *recipe, const lw_kind *kind) {
    for (int i = 0; i < recipe->wanted_count; i++) {
        if (recipe->wanted[i].kind == kind) {
            return &recipe->wanted[i];
        }
    }
    return NULL;
}

const lw_kind *lw_recipe_companion(const lw_recipe *recipe, const lw_kind *kind) {
    return kind->companion ? lw_registry_find(recipe->registry, kind->companion) : NULL;
}

const lw_kind *lw_recipe_goal_of(const lw_recipe *recipe, const lw_kind *kind) {
    for (int i = 0; i < lw_registry_count(recipe->registry); i++) {
        const lw_kind *goal = lw_registry_kind(recipe->registry, i);
        if (goal->category == LW_GOAL && lw_recipe_companion(recipe, goal) == kind) {
            return goal;
        }
    }
    return NULL;
}

bool lw_is_plain_enemy(const lw_kind *kind) {
    return kind->category == LW_ACTOR && kind->role == LW_ENEMY && !kind->act && !kind->hit;
}

/* Takes the first kind of each sort, which is a built-in one. */
static void find_materials(lw_recipe *recipe) {
    recipe->floor = lw_registry_find(recipe->registry, LW_FLOOR_TEXT);
    recipe->wall = lw_registry_find(recipe->registry, LW_WALL_TEXT);
    for (int i = lw_registry_count(recipe->registry) - 1; i >= 0; i--) {
        const lw_kind *kind = lw_registry_kind(recipe->registry, i);
        if (kind->flags & LW_WAY_OUT) {
            recipe->way_out = kind;
        } else if (kind->category == LW_ACTOR && kind->role == LW_PLAYER) {
            recipe->player = kind;
        } else if (lw_is_plain_enemy(kind)) {
            recipe->enemy = kind;
        }
    }
}

/* ---- What is wanted ---- */

lw_status lw_add_word(lw_draft *draft, const char *key, const char *word, lw_error *error) {
    const char *old = lw_draft_get(draft, key, 0);
    lw_span rest = lw_span_of(old ? old : "");
    for (lw_span other; lw_next_word(&rest, &other);) {
        if (lw_span_is(other, word)) {
            return LW_OK;
        }
    }
    lw_buffer value = {0};
    lw_buffer_format(&value, "%s%s%s", old ? old : "", old ? " " : "", word);
    lw_status status =
        value.failed ? lw_fail_memory(error) : lw_draft_set(draft, key, value.text, error);
    lw_buffer_release(&value);
    return status;
}

static lw_status want(lw_recipe *recipe, const lw_kind *kind, lw_span pinned, bool asked,
                      lw_error *error) {
    if (kind == recipe->floor || kind == recipe->player) {
        return LW_OK;
    }
    if (kind->category == LW_GOAL) {
        return lw_add_word(recipe->base, "goal", kind->name, error);
    }
    if (lw_recipe_wanted(recipe, kind)) {
        return LW_OK;
    }
    if (recipe->wanted_count == LW_MAX_WANTED) {
        return lw_fail(error, LW_E_TOO_LARGE, "at most %d kinds can be asked for", LW_MAX_WANTED);
    }
    lw_wanted *wanted = &recipe->wanted[recipe->wanted_count++];
    *wanted = (lw_wanted){.kind = kind, .asked = asked && kind != recipe->wall};
    if (pinned.size >= sizeof wanted->pinned) {
        return lw_fail(error, LW_E_TOO_LARGE, "the options of '%s' are too long", kind->name);
    }
    snprintf(wanted->pinned, sizeof wanted->pinned, "%.*s", (int)pinned.size, pinned.at);
    return LW_OK;
}

static lw_status find_kind(const lw_registry *registry, lw_span name, const lw_kind **kind,
                           lw_error *error) {
    lw_guess guess = lw_guess_for(name);
    for (int i = 0; i < lw_registry_count(registry); i++) {
        *kind = lw_registry_kind(registry, i);
        if (lw_span_is(name, (*kind)->name)) {
            return LW_OK;
        }
        lw_guess_offer(&guess, (*kind)->name);
    }
    return lw_fail(error, LW_E_UNKNOWN_NAME, "unknown kind '%.*s'%s", LW_SHOWN(name), guess.advice);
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

static lw_status read_wanted(lw_recipe *recipe, lw_error *error) {
    lw_span rest = lw_span_of(recipe->options.with ? recipe->options.with : "");
    const lw_kind *kind = NULL;
    for (lw_span name; lw_next_word(&rest, &name);) {
        LW_TRY(find_kind(recipe->registry, name, &kind, error));
        lw_span pinned = take_options(&rest);
        if (pinned.size && !kind->options[0].name) {
            return lw_fail(error, LW_E_BAD_VALUE, "'%s' has no options", kind->name);
        }
        LW_TRY(want(recipe, kind, pinned, true, error));
    }
    const char *goals = lw_draft_get(recipe->base, "goal", 0);
    recipe->goal_is_set = goals;
    rest = lw_span_of(goals ? goals : "");
    for (lw_span name; lw_next_word(&rest, &name);) {
        LW_TRY(find_kind(recipe->registry, name, &kind, error));
        kind = lw_recipe_companion(recipe, kind);
        if (kind && !recipe->options.sketch) {
            LW_TRY(want(recipe, kind, lw_span_of(""), false, error));
        }
    }
    /* The list grows as it is read, so companions bring their own. */
    for (int i = 0; i < recipe->wanted_count; i++) {
        kind = lw_recipe_companion(recipe, recipe->wanted[i].kind);
        if (kind) {
            LW_TRY(want(recipe, kind, lw_span_of(""), false, error));
        }
    }
    return LW_OK;
}

/* ---- The keys ---- */

static lw_status set_number(lw_draft *draft, const char *key, int number, lw_error *error) {
    char text[16];
    snprintf(text, sizeof text, "%d", number);
    return lw_draft_set(draft, key, text, error);
}

/* A sketch's own keys stay. */
static lw_status set_keys(lw_recipe *recipe, lw_error *error) {
    const lw_generate_options *options = &recipe->options;
    if (options->mode == LW_MODE_WALK && !lw_draft_get(recipe->base, "mode", 0)) {
        LW_TRY(lw_draft_set(recipe->base, "mode", "walk", error));
    }
    if (options->loop && !lw_draft_get(recipe->base, "loop", 0)) {
        LW_TRY(set_number(recipe->base, "loop", options->loop, error));
    }
    if (options->commands && !lw_draft_get(recipe->base, "commands", 0)) {
        LW_TRY(lw_draft_set(recipe->base, "commands", options->commands, error));
    }
    return LW_OK;
}

/* Loads the keys with the least of maps, so that the level reader says what they mean. */
static lw_status load_keys(const lw_recipe *recipe, bool with_solution, lw_level **level,
                           lw_error *error) {
    lw_draft *probe = lw_draft_copy(recipe->base);
    if (!probe) {
        return lw_fail_memory(error);
    }
    const char *dropped[] = {"goal", "requires", "solution"};
    lw_status status = lw_draft_resize(probe, 2, 1, 0, 0, error);
    for (size_t i = 0; i < LW_COUNT_OF(dropped) - with_solution && status == LW_OK; i++) {
        status = lw_draft_set(probe, dropped[i], NULL, error);
    }
    for (int x = 0; x < 2 && status == LW_OK; x++) {
        const lw_kind *actor = x ? recipe->enemy : recipe->player;
        status = lw_draft_put(probe, lw_cell_at(x, 0), NULL, actor->name, error);
    }
    if (status == LW_OK) {
        status = lw_level_create(probe, level, error);
    }
    lw_draft_destroy(probe);
    return status;
}

/* Adds the wanted commands that the palette lacks. */
static lw_status extend_palette(lw_recipe *recipe, const lw_level_info *info, lw_error *error) {
    for (int i = 0; i < recipe->wanted_count; i++) {
        const lw_kind *kind = recipe->wanted[i].kind;
        bool lacking = kind->category == LW_COMMAND;
        for (int j = 0; j < info->palette_size; j++) {
            lacking = lacking && info->palette[j].kind != kind;
        }
        bool spelled_out = lw_draft_get(recipe->base, "commands", 0);
        for (int j = 0; lacking && !spelled_out && j < info->palette_size; j++) {
            LW_TRY(lw_add_word(recipe->base, "commands", info->palette[j].kind->name, error));
        }
        if (lacking) {
            LW_TRY(lw_add_word(recipe->base, "commands", kind->name, error));
        }
    }
    return LW_OK;
}

static lw_status adopt_keys(lw_recipe *recipe, const lw_level_info *info, lw_error *error) {
    lw_generate_options *options = &recipe->options;
    options->mode = info->mode;
    recipe->palette_size = info->palette_size;
    memcpy(recipe->palette, info->palette, sizeof recipe->palette);
    recipe->length = info->mode == LW_MODE_LOOP ? info->max_loop : options->steps;
    if (info->unfit_solution) {
        return lw_fail(error, LW_E_BAD_VALUE, "the sketch's solution does not fit: %s",
                       info->unfit_solution);
    }
    if (info->solution_count) {
        lw_commands solution = info->solutions[0];
        if (solution.count > LW_MAX_GENERATED_STEPS) {
            return lw_fail(error, LW_E_TOO_LARGE, "a sketch's solution has at most %d steps",
                           LW_MAX_GENERATED_STEPS);
        }
        recipe->length = recipe->kept.count = (int)solution.count;
        memcpy(recipe->kept.items, solution.items, solution.count);
    }
    if (info->mode == LW_MODE_WALK) {
        return LW_OK;
    }
    return set_number(recipe->base, "loop", info->max_loop, error);
}

static lw_status settle_keys(lw_recipe *recipe, lw_error *error) {
    lw_level *level = NULL;
    LW_TRY(load_keys(recipe, false, &level, error));
    lw_status status = extend_palette(recipe, lw_level_about(level), error);
    lw_level_destroy(level);
    LW_TRY(status);
    LW_TRY(load_keys(recipe, true, &level, error));
    status = adopt_keys(recipe, lw_level_about(level), error);
    lw_level_destroy(level);
    LW_TRY(status);
    /* Half-built boards cannot meet these, and each finished one gets its own. */
    LW_TRY(lw_draft_set(recipe->base, "solution", NULL, error));
    LW_TRY(lw_draft_set(recipe->base, "routes", NULL, error));
    return lw_draft_set(recipe->base, "requires", NULL, error);
}

/* ---- Checks ---- */

static lw_status refuse_the_impossible(const lw_recipe *recipe, lw_error *error) {
    bool loops = recipe->options.mode == LW_MODE_LOOP;
    int commands = 0;
    for (int i = 0; i < recipe->wanted_count; i++) {
        commands += recipe->wanted[i].kind->category == LW_COMMAND;
    }
    if (loops && commands > recipe->length) {
        return lw_fail(error, LW_E_BAD_VALUE, "a loop of %d cannot hold the %d commands asked for",
                       recipe->length, commands);
    }
    if (loops && recipe->length == 1) {
        return lw_fail(error, LW_E_BAD_VALUE,
                       "a level that one command wins is trivial; use a loop of 2 or more");
    }
    if (loops) {
        int all = 0;
        for (int i = 0, power = 1; i < recipe->length && all < FEWEST_LOOPS; i++) {
            all += power *= recipe->palette_size;
        }
        if (all < FEWEST_LOOPS) {
            return lw_fail(error, LW_E_BAD_VALUE,
                           "there are only %d loops, so one win is over 2%% of them, which is "
                           "trivial; use a longer loop or more commands",
                           all);
        }
    }
    return LW_OK;
}

lw_status lw_recipe_prepare(const lw_registry *registry, const lw_generate_options *options,
                            lw_recipe *recipe, lw_error *error) {
    *recipe = (lw_recipe){.registry = registry, .options = *options};
    find_materials(recipe);
    LW_TRY(lw_settle_numbers(&recipe->options, error));
    recipe->base = options->sketch ? lw_draft_copy(options->sketch) : lw_draft_create(registry);
    if (!recipe->base) {
        return lw_fail_memory(error);
    }
    LW_TRY(set_keys(recipe, error));
    LW_TRY(read_wanted(recipe, error));
    LW_TRY(settle_keys(recipe, error));
    return refuse_the_impossible(recipe, error);
}

void lw_recipe_release(lw_recipe *recipe) {
    lw_draft_destroy(recipe->base);
    recipe->base = NULL;
}
