/* Loops to build a level around. */
#include "design/generate/candidate.h"
#include "loopwright/shape.h"

/* Whether a shorter loop is likely to do the same: two turns can be joined into one, and a loop
 * that repeats itself can be halved. */
static bool is_padded(const lw_recipe *recipe, const lw_sequence *loop) {
    if (recipe->shape.slot_count) {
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
