/* The defaults and limits of the numbers in a request. */
#include "design/generate/recipe.h"

#include "base/memory.h"

enum {
    DEFAULT_LOOP = 4,
    DEFAULT_STEPS = 12,
    DEFAULT_WIDTH = 9,
    DEFAULT_HEIGHT = 8,
    DEFAULT_EFFORT = 2,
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
    LW_TRY(settle_number("the width", &options->width, DEFAULT_WIDTH + extra, least,
                         LW_MAX_GENERATED_SIDE, error));
    return settle_number("the height", &options->height, DEFAULT_HEIGHT + extra, least,
                         LW_MAX_GENERATED_SIDE, error);
}

lw_status lw_settle_numbers(lw_generate_options *options, lw_error *error) {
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
