/* Loops to build a level around, and the shapes that are cut from them. */
#include "design/generate/candidate.h"

#include "base/buffer.h"
#include "design/census.h"
#include "loopwright/shape.h"

/* Whether a shorter loop is likely to do the same: two turns can be joined into one, and a loop
 * that repeats itself can be halved. */
static bool is_padded(const lw_recipe *recipe, const lw_sequence *loop) {
    if (recipe->shape.slot_count && !recipe->options.two_rooms) {
        return false;
    }
    int spare_turns = 0;
    int wanted_turns = 0;
    for (int i = 0; i < loop->count; i++) {
        spare_turns += recipe->palette[loop->items[i]].kind->turn != 0;
    }
    for (int i = 0; i < recipe->wanted_count; i++) {
        wanted_turns += recipe->wanted[i].kind->turn != 0;
    }
    if (spare_turns > (wanted_turns ? wanted_turns : 1)) {
        return true;
    }
    for (int period = 1; period <= loop->count / 2; period++) {
        int same = period;
        while (same < loop->count && loop->items[same] == loop->items[same - period]) {
            same++;
        }
        if (same == loop->count && loop->count % period == 0) {
            return true;
        }
    }
    return false;
}

static uint8_t random_command(lw_attempt *attempt) {
    return (uint8_t)lw_random_below(&attempt->random, attempt->recipe->palette_size);
}

/* A command that the shape allows after the first `place` of the loop. */
static uint8_t next_command(lw_attempt *attempt, const lw_sequence *loop, int place) {
    const lw_loop_shape *shape = &attempt->recipe->shape;
    if (lw_fixed_at(shape, place) != LW_FREE_SLOT) {
        return (uint8_t)lw_fixed_at(shape, place);
    }
    uint8_t command;
    do {
        command = random_command(attempt);
    } while (shape->has_stock && lw_stock_left(shape, loop->items, place, command) < 1);
    return command;
}

static bool has_shape(const lw_recipe *recipe, const lw_sequence *loop) {
    lw_model model = {.palette_size = recipe->palette_size, .shape = recipe->shape};
    return lw_shape_allows(&model, loop->items, (size_t)loop->count);
}

/* Some palettes have only padded loops, so there is an end to trying. */
enum { MOST_TRIES = 200 };

void lw_change_loop(lw_attempt *attempt, lw_sequence *loop) {
    lw_sequence old = *loop;
    for (int tries = 0; tries < MOST_TRIES; tries++) {
        *loop = old;
        int first = lw_random_below(&attempt->random, loop->count);
        int second = lw_random_below(&attempt->random, loop->count);
        if (lw_random_chance(&attempt->random, 35)) {
            loop->items[first] = old.items[second];
            loop->items[second] = old.items[first];
        } else {
            loop->items[first] = random_command(attempt);
        }
        if (loop->items[first] != old.items[first] && !is_padded(attempt->recipe, loop) &&
            has_shape(attempt->recipe, loop)) {
            return;
        }
    }
    if (!has_shape(attempt->recipe, loop)) {
        *loop = old;
    }
}

void lw_invent_loop(lw_attempt *attempt, lw_sequence *loop) {
    loop->count = attempt->recipe->length;
    int tries = 0;
    do {
        for (int i = 0; i < loop->count; i++) {
            loop->items[i] = next_command(attempt, loop, i);
        }
    } while (is_padded(attempt->recipe, loop) && ++tries < MOST_TRIES);
}

/* ---- Shapes ---- */

/* Takes the buffer. */
static lw_status set_key(lw_attempt *attempt, lw_draft *draft, const char *key, lw_buffer *value) {
    lw_status status = value->failed ? lw_fail_memory(attempt->error)
                                     : lw_draft_set(draft, key, value->text, attempt->error);
    lw_buffer_release(value);
    return status;
}

/* Fixes the solution's commands in all of the free slots but the gaps. */
static lw_status set_slots(lw_attempt *attempt, lw_candidate *candidate) {
    const lw_recipe *recipe = attempt->recipe;
    const lw_sequence *loop = &candidate->solution;
    const lw_offer *palette = lw_level_about(candidate->level)->palette;
    int free_slots = lw_free_slots(&recipe->shape, 0, loop->count);
    int gaps = recipe->options.gaps ? recipe->options.gaps : free_slots;
    lw_buffer slots = {0};
    for (int i = 0; i < loop->count; i++) {
        bool is_gap = lw_fixed_at(&recipe->shape, i) == LW_FREE_SLOT &&
                      lw_random_below(&attempt->random, free_slots--) < gaps;
        gaps -= is_gap;
        lw_buffer_format(&slots, "%s%s", i ? " " : "", is_gap ? "?" : palette[loop->items[i]].name);
    }
    return set_key(attempt, candidate->draft, "slots", &slots);
}

/* The stock is just the solution's commands. Those that it lacks leave the palette, unless that
 * was stated. */
static lw_status set_stock(lw_attempt *attempt, lw_candidate *candidate) {
    const lw_generate_options *options = &attempt->recipe->options;
    const lw_level_info *info = lw_level_about(candidate->level);
    bool is_stated =
        options->commands || (options->sketch && lw_draft_get(options->sketch, "commands", 0));
    const lw_sequence old = candidate->solution;
    lw_offer kept[LW_MAX_PALETTE];
    int kept_count = 0;
    lw_buffer stock = {0};
    for (int command = 0; command < info->palette_size; command++) {
        int count = 0;
        for (int i = 0; i < old.count; i++) {
            if (old.items[i] == command) {
                candidate->solution.items[i] = (uint8_t)kept_count;
                count++;
            }
        }
        if (count || is_stated) {
            lw_buffer_format(&stock, "%s%s=%d", kept_count ? " " : "", info->palette[command].name,
                             count);
            kept[kept_count++] = info->palette[command];
        }
    }
    LW_TRY(set_key(attempt, candidate->draft, "stock", &stock));
    char *commands = lw_palette_text(kept, kept_count);
    lw_status status = commands
                           ? lw_draft_set(candidate->draft, "commands", commands, attempt->error)
                           : lw_fail_memory(attempt->error);
    lw_free(commands);
    return status;
}

lw_status lw_shape_loop(lw_attempt *attempt, lw_candidate *candidate) {
    const lw_recipe *recipe = attempt->recipe;
    if (!recipe->options.gaps && !recipe->options.ordered && !recipe->shape.slot_count) {
        return LW_OK;
    }
    LW_TRY(set_slots(attempt, candidate));
    LW_TRY(recipe->options.ordered ? set_stock(attempt, candidate) : LW_OK);
    return lw_evaluate(attempt, candidate);
}
