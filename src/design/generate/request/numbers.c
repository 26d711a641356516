/* The numbers of a request: their defaults, their ranges, and those that plainly cannot be met. */
#include "design/generate/recipe.h"

#include "base/text.h"
#include "loopwright/shape.h"

enum {
    DEFAULT_LOOP = 4,
    DEFAULT_SHAPED_LOOP = 6,
    DEFAULT_STEPS = 12,
    DEFAULT_WIDTH = 9,
    DEFAULT_HEIGHT = 8,
    FOR_SECOND_ROOM = 4,
    DEFAULT_EFFORT = 4,
    UNKNOWN_SLOTS_OF_LONG_LOOP = 7,
    FEWEST_LOOPS = 50, /* of which one win is 2% */
};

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
    extra += FOR_SECOND_ROOM * options->two_rooms;
    LW_TRY(settle_number("the width", &options->width,
                         LW_MIN(DEFAULT_WIDTH + extra, LW_MAX_GENERATED_SIDE), least,
                         LW_MAX_GENERATED_SIDE, error));
    return settle_number("the height", &options->height,
                         LW_MIN(DEFAULT_HEIGHT + extra, LW_MAX_GENERATED_SIDE), least,
                         LW_MAX_GENERATED_SIDE, error);
}

static bool asks_for_shape(const lw_generate_options *options) {
    return options->slots || options->stock || options->gaps || options->ordered ||
           options->two_rooms;
}

static lw_mode mode_of(const lw_recipe *recipe) {
    const lw_generate_options *options = &recipe->options;
    bool is_asked = options->mode == LW_MODE_WALK || options->loop || asks_for_shape(options);
    const lw_draft *model = options->sketch || is_asked ? options->sketch : options->sample;
    const char *stated = model ? lw_draft_get(model, "mode", 0) : NULL;
    if (stated) {
        return lw_span_is(lw_span_of(stated), "walk") ? LW_MODE_WALK : LW_MODE_LOOP;
    }
    return is_asked ? options->mode : lw_registry_ruleset(recipe->registry)->mode;
}

static int count_words(const char *text) {
    int count = 0;
    for (lw_span rest = lw_span_of(text ? text : ""), word; lw_next_word(&rest, &word);) {
        count++;
    }
    return count;
}

static int default_loop(const lw_generate_options *options) {
    if (options->gaps) {
        return LW_MIN(2 * options->gaps, LW_MAX_LOOP);
    }
    if (options->ordered || options->two_rooms) {
        return DEFAULT_SHAPED_LOOP;
    }
    return options->difficulty ? LW_MAX(2, (int)(options->difficulty + 0.5)) : DEFAULT_LOOP;
}

static lw_status settle_loop(lw_generate_options *options, lw_error *error) {
    if (options->mode == LW_MODE_WALK) {
        return options->loop || asks_for_shape(options)
                   ? lw_fail(error, LW_E_BAD_VALUE, "walk mode has no loop; give the steps instead")
                   : LW_OK;
    }
    if (options->gaps < 0 || options->gaps > LW_MAX_LOOP) {
        return lw_fail(error, LW_E_BAD_VALUE, "the gaps must be from 1 to %d", LW_MAX_LOOP);
    }
    int slots = count_words(options->slots);
    if (options->slots && (!slots || (options->loop && options->loop != slots))) {
        return lw_fail(error, LW_E_BAD_VALUE,
                       "there must be a slot for each command of the loop, as in '? right ? cw'");
    }
    options->loop = slots ? slots : options->loop;
    bool is_sketched =
        options->sketch && (!asks_for_shape(options) || lw_draft_get(options->sketch, "loop", 0) ||
                            lw_draft_get(options->sketch, "slots", 0));
    return options->loop || !is_sketched
               ? settle_number("the loop", &options->loop, default_loop(options), 1, LW_MAX_LOOP,
                               error)
               : LW_OK;
}

lw_status lw_settle_numbers(lw_recipe *recipe, lw_error *error) {
    lw_generate_options *options = &recipe->options;
    options->mode = mode_of(recipe);
    recipe->keeps_size = options->width || options->height;
    if (!(options->difficulty >= 0 && options->difficulty <= 10)) {
        return lw_fail(error, LW_E_BAD_VALUE, "the difficulty must be from 0 to 10");
    }
    LW_TRY(settle_number("the count", &options->count, 1, 1, LW_MAX_GENERATED, error));
    LW_TRY(settle_number("the effort", &options->effort, DEFAULT_EFFORT, 1, LW_MAX_EFFORT, error));
    LW_TRY(settle_number("the number of shards", &options->shards, 1, 1, LW_MAX_GENERATED, error));
    LW_TRY(settle_number("the shard", &options->shard, 1, 1, options->shards, error));
    int steps = options->difficulty ? 2 + (int)(options->difficulty * 4) : DEFAULT_STEPS;
    LW_TRY(settle_number("the steps", &options->steps, steps, 2, LW_MAX_GENERATED_STEPS, error));
    LW_TRY(settle_loop(options, error));
    return settle_size(options, error);
}

int lw_unknown_slots(const lw_recipe *recipe) {
    int gaps = recipe->options.gaps;
    return gaps ? gaps : lw_free_slots(&recipe->shape, 0, recipe->length);
}

bool lw_has_long_loops(const lw_recipe *recipe) {
    return lw_makes_loops(recipe) && !recipe->options.ordered &&
           lw_unknown_slots(recipe) >= UNKNOWN_SLOTS_OF_LONG_LOOP;
}

/* Up to FEWEST_LOOPS, how many a player would have to choose from. */
static int count_choices(const lw_recipe *recipe) {
    const lw_generate_options *options = &recipe->options;
    int unknown = lw_unknown_slots(recipe);
    bool has_slots = options->gaps || options->ordered || recipe->shape.slot_count;
    int longest = 1;
    int all = 0;
    for (int i = 1; i <= unknown && all < FEWEST_LOOPS; i++) {
        longest *= options->ordered ? i : recipe->palette_size;
        all = longest + (has_slots ? 0 : all);
    }
    return LW_MAX(all, 1);
}

lw_status lw_refuse_impossible_loops(const lw_recipe *recipe, lw_error *error) {
    int commands = 0;
    for (int i = 0; i < recipe->wanted_count; i++) {
        commands += recipe->wanted[i].kind->category == LW_COMMAND &&
                    recipe->wanted[i].demand != LW_WELCOME;
    }
    if (commands > recipe->length) {
        return lw_fail(error, LW_E_BAD_VALUE, "a loop of %d cannot hold the %d commands asked for",
                       recipe->length, commands);
    }
    if (recipe->length == 1) {
        return lw_fail(error, LW_E_BAD_VALUE,
                       "a level that one command wins is trivial; use a loop of 2 or more");
    }
    int free_slots = lw_free_slots(&recipe->shape, 0, recipe->length);
    if (recipe->options.gaps > free_slots) {
        return lw_fail(error, LW_E_BAD_VALUE, "a loop with %d free slots cannot have %d gaps",
                       free_slots, recipe->options.gaps);
    }
    if (recipe->options.ordered && recipe->shape.has_stock) {
        return lw_fail(error, LW_E_BAD_VALUE,
                       "a loop to put in order gets a stock of its own, so none can be given");
    }
    int all = count_choices(recipe);
    if (all < FEWEST_LOOPS) {
        return lw_fail(error, LW_E_BAD_VALUE,
                       "there are only %d loops, so one win is over 2%% of them, which is "
                       "trivial; use a longer loop, more gaps or more commands",
                       all);
    }
    return LW_OK;
}
