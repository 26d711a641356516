#include "design/suggest/known_wins.h"

#include "base/memory.h"
#include "loopwright/shape.h"
#include "loopwright/solve.h"

#include <stdlib.h>
#include <string.h>

enum {
    LOOPS_A_REPLAY = 1000, /* what playing one loop costs, in loops searched by the solver */
    FEW_WINS = 256,
    MOST_WINS = 4096,
};

static bool add_loop(lw_known_wins *self, const lw_loop *loop) {
    if (!LW_RESERVE(self->loops, self->capacity, self->count + 1)) {
        return false;
    }
    self->loops[self->count++] = *loop;
    return true;
}

static bool add_win(void *user, const lw_win *win) {
    return add_loop(user, &win->loop);
}

lw_status lw_known_wins_make(lw_known_wins *known, const lw_level *level, const lw_ways *ways,
                             lw_job *job, lw_error *error) {
    const lw_level_info *info = lw_level_about(level);
    uint64_t affordable = lw_shape_loops(lw_level_model(level), info->max_loop) / LOOPS_A_REPLAY;
    affordable = LW_MAX(FEW_WINS, LW_MIN(affordable, MOST_WINS));
    *known = (lw_known_wins){.level = level, .complete = !ways->capped && ways->wins <= affordable};
    if (known->complete && ways->wins > ways->count) {
        LW_TRY(lw_each_win(lw_level_model(level), &(lw_win_filter){.max_loop = info->max_loop}, job,
                           add_win, known, error));
        return known->count == ways->wins ? LW_OK : lw_fail_memory(error);
    }
    for (size_t i = 0; i < ways->count; i++) {
        lw_commands commands = ways->items[i].commands;
        lw_loop loop = {.length = (int)commands.count};
        memcpy(loop.commands, commands.items, commands.count);
        if (!add_loop(known, &loop)) {
            return lw_fail_memory(error);
        }
    }
    return LW_OK;
}

/* The loops that can be written in another level, in its palette. */
static lw_status carry_over(const lw_known_wins *known, const lw_level *level,
                            lw_known_wins *carried, lw_error *error) {
    const lw_level_info *from = lw_level_about(known->level);
    const lw_level_info *to = lw_level_about(level);
    uint8_t places[LW_MAX_PALETTE] = {0}; /* past the palette for a command that has gone */
    for (int i = 0; i < from->palette_size; i++) {
        while (places[i] < to->palette_size &&
               strcmp(to->palette[places[i]].name, from->palette[i].name) != 0) {
            places[i]++;
        }
    }
    *carried = (lw_known_wins){.level = level, .complete = known->complete};
    for (size_t i = 0; i < known->count && known->loops[i].length <= to->max_loop; i++) {
        lw_loop loop = known->loops[i];
        for (int place = 0; place < loop.length; place++) {
            loop.commands[place] = places[loop.commands[place]];
        }
        if (lw_shape_allows(lw_level_model(level), loop.commands, (size_t)loop.length) &&
            !add_loop(carried, &loop)) {
            return lw_fail_memory(error);
        }
    }
    return LW_OK;
}

lw_status lw_known_wins_narrow(lw_known_wins *known, const lw_level *level,
                               const lw_known_wins *wider, lw_job *job, lw_error *error) {
    LW_TRY(carry_over(wider, level, known, error));
    lw_runner runner;
    lw_status status = lw_runner_open(&runner, lw_level_model(level), true, job, error);
    size_t kept = 0;
    for (size_t i = 0; status <= LW_NO && i < known->count; i++) {
        lw_loop loop = known->loops[kept] = known->loops[i];
        status =
            lw_runner_play(&runner, (lw_commands){loop.commands, (size_t)loop.length}, NULL, error);
        kept += status == LW_OK;
    }
    known->count = kept;
    lw_runner_close(&runner);
    return status == LW_NO ? LW_OK : status;
}

lw_status lw_known_wins_list(const lw_known_wins *known, const lw_level *revised, size_t cap,
                             lw_job *job, lw_ways *ways, lw_error *error) {
    *ways = (lw_ways){0};
    lw_known_wins carried;
    lw_status status = carry_over(known, revised, &carried, error);
    if (status == LW_OK) {
        status = lw_ways_among(revised, carried.loops, carried.count, cap, job, ways, error);
    }
    free(carried.loops);
    return status;
}
