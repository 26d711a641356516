#include "design/suggest/known_wins.h"
#include "loopwright/shape.h"

#include "base/memory.h"
#include "loopwright/solve.h"
#include "model/runner.h"
#include "model/state_table.h"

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

typedef struct collector {
    lw_known_wins *known;
    size_t routes;
    bool failed;
} collector;

static bool add_if_new(void *user, const lw_win *win) {
    collector *self = user;
    for (size_t i = 0; i < self->routes; i++) {
        const lw_loop *known = &self->known->loops[i];
        if (known->length == win->loop.length &&
            memcmp(known->commands, win->loop.commands, (size_t)known->length) == 0) {
            return true;
        }
    }
    self->failed = !add_loop(self->known, &win->loop);
    return !self->failed;
}

lw_status lw_known_wins_make(lw_known_wins *known, const lw_level *level, const lw_ways *ways,
                             lw_job *job, lw_error *error) {
    const lw_level_info *info = lw_level_about(level);
    uint64_t affordable = lw_shape_loops(lw_level_model(level), info->max_loop) / LOOPS_A_REPLAY;
    affordable = LW_MAX(FEW_WINS, LW_MIN(affordable, MOST_WINS));
    *known = (lw_known_wins){.level = level, .complete = !ways->capped && ways->wins <= affordable};
    for (size_t i = 0; i < ways->count; i++) {
        lw_commands commands = ways->items[i].commands;
        lw_loop loop = {.length = (int)commands.count};
        memcpy(loop.commands, commands.items, commands.count);
        if (!add_loop(known, &loop)) {
            return lw_fail_memory(error);
        }
    }
    if (!known->complete || ways->wins == ways->count) {
        return LW_OK;
    }
    collector rest = {known, ways->count, false};
    LW_TRY(lw_each_win(lw_level_model(level), &(lw_win_filter){.max_loop = info->max_loop}, job,
                       add_if_new, &rest, error));
    return rest.failed ? lw_fail_memory(error) : LW_OK;
}

static lw_status play_loops(const lw_known_wins *self, lw_runner *runner, lw_table *routes,
                            size_t most_routes, uint64_t *wins, lw_error *error) {
    bool can_tell = self->complete || self->count > most_routes;
    for (size_t i = 0; can_tell && i < self->count && routes->count <= most_routes; i++) {
        lw_loop loop = self->loops[i];
        lw_status status =
            lw_runner_play(runner, (lw_commands){loop.commands, (size_t)loop.length}, NULL, error);
        if (status > LW_NO) {
            return status;
        }
        *wins += status == LW_OK;
        uint64_t key = lw_runner_key(runner);
        if ((status == LW_OK && lw_table_intern(routes, &key) == LW_NO_ID) ||
            lw_job_should_stop(runner->job)) {
            return lw_job_fail(runner->job, error);
        }
    }
    return routes->count <= most_routes ? LW_OK : LW_NO;
}

lw_status lw_known_wins_measure(const lw_known_wins *known, const lw_level *revised,
                                size_t most_routes, lw_job *job, lw_figures *figures,
                                lw_error *error) {
    *figures = (lw_figures){0};
    lw_table routes = lw_table_of(job, sizeof(uint64_t));
    lw_runner runner;
    lw_status status = lw_runner_open(&runner, lw_level_model(revised),
                                      lw_level_about(revised)->mode == LW_MODE_LOOP, job, error);
    if (status == LW_OK) {
        status = play_loops(known, &runner, &routes, most_routes, &figures->wins, error);
    }
    figures->routes = routes.count;
    lw_runner_close(&runner);
    lw_table_release(&routes);
    return status;
}
