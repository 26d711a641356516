/* The keys that every level of a request has. */
#include "design/generate/recipe.h"

#include "base/buffer.h"
#include "design/census.h"
#include "loopwright/shape.h"

#include <stdio.h>
#include <string.h>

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
    LW_TRY(offer_key(recipe, "slots", options->slots, error));
    LW_TRY(offer_loop(recipe, options->loop, error));
    LW_TRY(offer_key(recipe, "stock", options->stock, error));
    LW_TRY(offer_key(recipe, "commands", options->commands, error));
    if (options->sample) {
        LW_TRY(offer_key(recipe, "commands", lw_draft_get(options->sample, "commands", 0), error));
        LW_TRY(offer_key(recipe, "goal", lw_draft_get(options->sample, "goal", 0), error));
    }
    /* Each finished level gets its own. */
    return lw_draft_set(recipe->base, "routes", NULL, error);
}

lw_status lw_set_keys(lw_recipe *recipe, lw_error *error) {
    lw_draft *shared = NULL;
    LW_TRY(offer_key(recipe, "name", "", error)); /* so that it comes first */
    lw_status status = read_shared_keys(recipe, &shared, error);
    status = status == LW_OK ? set_keys(recipe, shared, error) : status;
    lw_draft_destroy(shared);
    return status;
}

/* Paint does nothing unless a command needs it, so it brings a turn that does. */
static bool needs_condition(const lw_recipe *recipe, const lw_wanted *wanted,
                            const lw_offer *offers, int count, lw_offer *turn) {
    *turn =
        (lw_offer){.kind = lw_registry_find(recipe->registry, "cw"), .cost = 1, .colour = "red"};
    const char *pinned = strchr(wanted->pinned, '=');
    if (pinned) {
        snprintf(turn->colour, sizeof turn->colour, "%s", pinned + 1);
    }
    return wanted->demand != LW_WELCOME && turn->kind && !lw_nth_colour(offers, count, 0) &&
           lw_kind_option_of_type(wanted->kind, LW_OPTION_COLOUR) >= 0;
}

/* Between two rooms the paint does the turning, and no other turn is offered unless it is named. */
static bool is_left_out(const lw_recipe *recipe, const lw_offer *offer) {
    return lw_recipe_rules_out(recipe, offer->kind) ||
           (lw_paint_for_rooms(recipe) && offer->kind->turn &&
            !lw_draft_get(recipe->base, "commands", 0) && !lw_recipe_wanted(recipe, offer->kind));
}

lw_status lw_fit_palette(lw_recipe *recipe, const lw_level_info *info, lw_error *error) {
    lw_offer offers[LW_MAX_PALETTE + LW_MAX_WANTED + 1];
    int count = 0;
    for (int i = 0; i < info->palette_size; i++) {
        offers[count] = info->palette[i];
        count += !is_left_out(recipe, &offers[count]);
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

/* A lap that ends on the paint turns the rest of the run into the second room. */
static void end_with_turn(lw_recipe *recipe) {
    lw_loop_shape *shape = &recipe->shape;
    for (int i = 0; i < recipe->palette_size && !shape->slot_count; i++) {
        if (recipe->palette[i].kind->turn && *recipe->palette[i].colour) {
            shape->slot_count = recipe->length;
            memset(shape->slots, LW_FREE_SLOT, sizeof shape->slots);
            shape->slots[recipe->length - 1] = (int8_t)i;
        }
    }
}

lw_status lw_adopt_keys(lw_recipe *recipe, const lw_level *level, lw_error *error) {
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
        return lw_fail(error, LW_E_BAD_VALUE, "the stock allows no loop of %d commands",
                       recipe->length);
    }
    if (lw_paint_for_rooms(recipe) && !recipe->kept.count) {
        end_with_turn(recipe);
    }
    LW_TRY(offer_loop(recipe, info->mode == LW_MODE_LOOP ? info->max_loop : 0, error));
    return lw_draft_set(recipe->base, "solution", NULL, error);
}
