#include "design/generate/recipe.h"

#include "base/buffer.h"
#include "base/memory.h"
#include "design/census.h"
#include "level/draft/locks.h"
#include "level/registry.h"
#include "loopwright/shape.h"

#include <stdio.h>
#include <string.h>

enum {
    DEFAULT_LOOP = 4,
    DEFAULT_STEPS = 12,
    DEFAULT_WIDTH = 9,
    DEFAULT_HEIGHT = 8,
    DEFAULT_EFFORT = 2,
    FEWEST_LOOPS = 50, /* of which one win is 2% */
};

/* ---- Numbers ---- */

static lw_status settle_number(const char *name, int *value, int fallback, int least, int most,
                               lw_error *error) {
    *value = *value ? *value : fallback;
    if (*value < least || *value > most) {
        return lw_fail(error, LW_E_BAD_VALUE, "%s must be from %d to %d, not %d", name, least, most,
                       *value);
    }
    return LW_OK;
}

/* By default a long solution gets more room. */
static lw_status settle_size(lw_generate_options *options, lw_error *error) {
    if (options->sketch) {
        options->width = lw_draft_width(options->sketch);
        options->height = lw_draft_height(options->sketch);
        if (!options->width || !options->height) {
            return lw_fail(error, LW_E_MISSING, "the sketch has no map");
        }
    }
    int least = options->sketch ? 1 : LW_MIN_GENERATED_SIDE;
    int extra =
        LW_MAX(options->mode == LW_MODE_LOOP ? options->loop - 7 : options->steps / 10 - 2, 0);
    LW_TRY(settle_number("the width", &options->width, DEFAULT_WIDTH + extra, least,
                         LW_MAX_GENERATED_SIDE, error));
    return settle_number("the height", &options->height, DEFAULT_HEIGHT + extra, least,
                         LW_MAX_GENERATED_SIDE, error);
}

static lw_mode mode_of(const lw_recipe *recipe) {
    const lw_generate_options *options = &recipe->options;
    bool is_asked = options->mode == LW_MODE_WALK || options->loop;
    const lw_draft *model = options->sketch || is_asked ? options->sketch : options->sample;
    const char *stated = model ? lw_draft_get(model, "mode", 0) : NULL;
    if (stated) {
        return lw_span_is(lw_span_of(stated), "walk") ? LW_MODE_WALK : LW_MODE_LOOP;
    }
    return is_asked ? options->mode : lw_registry_ruleset(recipe->registry)->mode;
}

static lw_status settle_numbers(lw_generate_options *options, lw_error *error) {
    if (!(options->difficulty >= 0 && options->difficulty <= 10)) {
        return lw_fail(error, LW_E_BAD_VALUE, "the difficulty must be from 0 to 10");
    }
    LW_TRY(settle_number("the count", &options->count, 1, 1, LW_MAX_GENERATED, error));
    LW_TRY(settle_number("the effort", &options->effort, DEFAULT_EFFORT, 1, LW_MAX_EFFORT, error));
    LW_TRY(settle_number("the number of shards", &options->shards, 1, 1, LW_MAX_GENERATED, error));
    LW_TRY(settle_number("the shard", &options->shard, 1, 1, options->shards, error));
    int steps = options->difficulty ? 2 + (int)(options->difficulty * 4) : DEFAULT_STEPS;
    LW_TRY(settle_number("the steps", &options->steps, steps, 2, LW_MAX_GENERATED_STEPS, error));
    if (options->mode == LW_MODE_WALK && options->loop) {
        return lw_fail(error, LW_E_BAD_VALUE, "walk mode has no loop; give the steps instead");
    }
    int loop = options->difficulty ? LW_MAX(2, (int)(options->difficulty + 0.5)) : DEFAULT_LOOP;
    if (options->mode == LW_MODE_LOOP && (options->loop || !options->sketch)) {
        LW_TRY(settle_number("the loop", &options->loop, loop, 1, LW_MAX_LOOP, error));
    }
    return settle_size(options, error);
}

/* ---- Keys ---- */

lw_status lw_add_word(lw_draft *draft, const char *key, const char *word, lw_error *error) {
    const char *old = lw_draft_get(draft, key, 0);
    for (lw_span rest = lw_span_of(old ? old : ""), other; lw_next_word(&rest, &other);) {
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

/* A sketch's own keys stay. */
static lw_status offer_key(lw_recipe *recipe, const char *key, const char *value, lw_error *error) {
    return lw_draft_get(recipe->base, key, 0) ? LW_OK
                                              : lw_draft_set(recipe->base, key, value, error);
}

static lw_status offer_loop(lw_recipe *recipe, int loop, lw_error *error) {
    char text[16];
    snprintf(text, sizeof text, "%d", loop);
    return offer_key(recipe, "loop", loop && !lw_draft_get(recipe->base, "slots", 0) ? text : NULL,
                     error);
}

/* A game's text may state keys for all of its levels, and they will hold for the new ones too. They
 * are what a level with no keys has, once it is written and read again. */
static lw_status read_shared_keys(const lw_recipe *recipe, lw_draft **shared, lw_error *error) {
    lw_draft *blank = lw_draft_create(recipe->registry);
    lw_status status = blank ? lw_draft_resize(blank, 1, 1, 0, 0, error) : lw_fail_memory(error);
    if (status != LW_OK || !lw_registry_ruleset(recipe->registry)->write) {
        *shared = blank;
        return status;
    }
    char *text = lw_draft_write(blank);
    status = text ? lw_draft_read(recipe->registry, text, strlen(text), shared, error)
                  : lw_fail_memory(error);
    lw_free(text);
    lw_draft_destroy(blank);
    return status;
}

static lw_status set_keys(lw_recipe *recipe, const lw_draft *shared, lw_error *error) {
    const lw_generate_options *options = &recipe->options;
    LW_TRY(offer_key(recipe, "budget", lw_draft_get(shared, "budget", 0), error));
    LW_TRY(offer_key(recipe, "ticks", lw_draft_get(shared, "ticks", 0), error));
    if (options->mode != lw_registry_ruleset(recipe->registry)->mode ||
        lw_draft_get(shared, "mode", 0)) {
        LW_TRY(offer_key(recipe, "mode", options->mode == LW_MODE_WALK ? "walk" : "loop", error));
    }
    LW_TRY(offer_loop(recipe, options->loop, error));
    LW_TRY(offer_key(recipe, "commands", options->commands, error));
    if (options->sample) {
        LW_TRY(offer_key(recipe, "commands", lw_draft_get(options->sample, "commands", 0), error));
        LW_TRY(offer_key(recipe, "goal", lw_draft_get(options->sample, "goal", 0), error));
    }
    /* Half-built levels cannot meet these, and each finished one gets its own. */
    LW_TRY(lw_draft_set(recipe->base, "routes", NULL, error));
    return lw_draft_set(recipe->base, "requires", NULL, error);
}

/* Paint that is asked for does nothing unless a command needs it, so it brings a turn that does. */
static bool needs_condition(const lw_recipe *recipe, const lw_wanted *wanted,
                            const lw_offer *offers, int count, lw_offer *turn) {
    *turn =
        (lw_offer){.kind = lw_registry_find(recipe->registry, "cw"), .cost = 1, .colour = "red"};
    const char *pinned = strchr(wanted->pinned, '=');
    if (pinned) {
        snprintf(turn->colour, sizeof turn->colour, "%s", pinned + 1);
    }
    return wanted->demand == LW_ASKED && turn->kind && !lw_nth_colour(offers, count, 0) &&
           lw_kind_option_of_type(wanted->kind, LW_OPTION_COLOUR) >= 0;
}

/* Adds the wanted commands to the palette, and takes out those that are ruled out. */
static lw_status fit_palette(lw_recipe *recipe, const lw_level_info *info, lw_error *error) {
    lw_offer offers[LW_MAX_PALETTE + LW_MAX_WANTED + 1];
    int count = 0;
    for (int i = 0; i < info->palette_size; i++) {
        offers[count] = info->palette[i];
        count += !lw_recipe_rules_out(recipe, offers[count].kind);
    }
    bool changed = count < info->palette_size;
    for (int i = 0; i < recipe->wanted_count; i++) {
        const lw_kind *kind = recipe->wanted[i].kind;
        if (kind->category == LW_COMMAND && !lw_palette_has(info, kind)) {
            offers[count++] = (lw_offer){.kind = kind, .cost = 1};
            changed = true;
        }
        if (needs_condition(recipe, &recipe->wanted[i], offers, count, &offers[count])) {
            count++;
            changed = true;
        }
    }
    if (!changed) {
        return LW_NO;
    }
    char *text = lw_palette_text(offers, count);
    lw_status status =
        text ? lw_draft_set(recipe->base, "commands", text, error) : lw_fail_memory(error);
    lw_free(text);
    return status;
}

static lw_status adopt_keys(lw_recipe *recipe, const lw_level *level, lw_error *error) {
    const lw_level_info *info = lw_level_about(level);
    recipe->shape = lw_level_model(level)->shape;
    recipe->thread_safe = info->thread_safe;
    recipe->palette_size = info->palette_size;
    memcpy(recipe->palette, info->palette, sizeof recipe->palette);
    recipe->length = info->mode == LW_MODE_LOOP ? info->max_loop : recipe->options.steps;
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
    if (info->mode == LW_MODE_LOOP && !lw_shape_loops(lw_level_model(level), recipe->length)) {
        return lw_fail(error, LW_E_BAD_VALUE, "the sketch's stock allows no loop of %d commands",
                       recipe->length);
    }
    LW_TRY(offer_loop(recipe, info->mode == LW_MODE_LOOP ? info->max_loop : 0, error));
    return lw_draft_set(recipe->base, "solution", NULL, error);
}

/* Only a level can say what the keys mean, and only the rules know what makes a level. */
static lw_status settle_keys(lw_recipe *recipe, lw_job *job, lw_level **level, lw_error *error) {
    lw_status status = lw_probe(recipe, job, level, error);
    if (status == LW_NO) {
        LW_TRY(lw_widen_wanted(recipe, error));
        status = lw_probe(recipe, job, level, error);
    }
    LW_TRY(status == LW_NO ? LW_INVALID : status);
    status = fit_palette(recipe, lw_level_about(*level), error);
    if (status == LW_OK) {
        status = lw_probe(recipe, job, level, error);
        LW_TRY(status == LW_NO ? LW_INVALID : status);
    }
    return status > LW_NO ? status : adopt_keys(recipe, *level, error);
}

/* ---- The whole ---- */

static lw_status refuse_impossible_loops(const lw_recipe *recipe, lw_error *error) {
    int commands = 0;
    for (int i = 0; i < recipe->wanted_count; i++) {
        commands += recipe->wanted[i].kind->category == LW_COMMAND;
    }
    if (commands > recipe->length) {
        return lw_fail(error, LW_E_BAD_VALUE, "a loop of %d cannot hold the %d commands asked for",
                       recipe->length, commands);
    }
    if (recipe->length == 1) {
        return lw_fail(error, LW_E_BAD_VALUE,
                       "a level that one command wins is trivial; use a loop of 2 or more");
    }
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
    return LW_OK;
}

static lw_status find_materials(lw_recipe *recipe, lw_job *job, lw_error *error) {
    const lw_generate_options *options = &recipe->options;
    recipe->materials = lw_materials_of(options->sample ? options->sample : recipe->base);
    if (!options->sample) {
        return LW_OK;
    }
    lw_level *level = NULL;
    lw_status status = lw_level_create(options->sample, &level, error);
    if (status == LW_OK && lw_level_model(level)->no_verdict) {
        status = lw_model_validate(lw_level_model(level), error);
        lw_level_destroy(level);
        return status;
    }
    if (status == LW_OK) {
        status = lw_learn_materials(level, job, &recipe->materials, error);
    }
    lw_level_destroy(level);
    return status == LW_INVALID && options->sample == options->sketch ? LW_OK : status;
}

lw_status lw_recipe_prepare(const lw_registry *registry, const lw_generate_options *options,
                            lw_job *job, lw_recipe *recipe, lw_error *error) {
    *recipe = (lw_recipe){.registry = registry, .options = *options};
    recipe->options.sample = options->sample ? options->sample : options->sketch;
    recipe->options.mode = mode_of(recipe);
    LW_TRY(settle_numbers(&recipe->options, error));
    recipe->base = options->sketch ? lw_draft_copy(options->sketch) : lw_draft_create(registry);
    if (!recipe->base) {
        return lw_fail_memory(error);
    }
    if (options->locked && !options->sketch) {
        return lw_fail(error, LW_E_BAD_VALUE, "only the cells of a sketch can be locked");
    }
    LW_TRY(lw_check_locks(recipe->base, options->locked, error));
    LW_TRY(offer_key(recipe, "name", "", error)); /* so that it comes first */
    LW_TRY(find_materials(recipe, job, error));
    lw_draft *shared = NULL;
    lw_status status = read_shared_keys(recipe, &shared, error);
    status = status == LW_OK ? set_keys(recipe, shared, error) : status;
    lw_draft_destroy(shared);
    LW_TRY(status);
    LW_TRY(lw_gather_wanted(recipe, error));
    lw_level *level = NULL;
    status = settle_keys(recipe, job, &level, error);
    lw_level_destroy(level);
    LW_TRY(status);
    return recipe->options.mode == LW_MODE_LOOP ? refuse_impossible_loops(recipe, error) : LW_OK;
}

void lw_recipe_release(lw_recipe *recipe) {
    lw_draft_destroy(recipe->base);
    recipe->base = NULL;
}
