#include "design/ways/ways.h"

#include "base/memory.h"
#include "loopwright/path.h"
#include "loopwright/solve.h"
#include "model/runner.h"
#include "walk/first_answer.h"

#include <stdlib.h>
#include <string.h>

#define MEMORY_FOR_SHORTENING ((size_t)64 << 20)

static lw_status copy_commands(const uint8_t *items, size_t count, lw_commands *copy,
                               lw_error *error) {
    copy->items = lw_duplicate(items, count);
    copy->count = copy->items ? count : 0;
    return copy->items ? LW_OK : lw_fail_memory(error);
}

lw_status lw_way_copy(const lw_way *way, lw_way *copy, lw_error *error) {
    *copy = *way;
    copy->run.route = lw_duplicate(way->run.route, way->run.route_length * sizeof *way->run.route);
    lw_status status =
        copy_commands(way->commands.items, way->commands.count, &copy->commands, error);
    if (status != LW_OK || !copy->run.route) {
        lw_way_release(copy);
        return lw_fail_memory(error);
    }
    return LW_OK;
}

lw_status lw_way_of(const lw_runner *runner, lw_way *way, lw_error *error) {
    lw_way played = {.commands = runner->commands,
                     .run = runner->run,
                     .key = lw_runner_key(runner),
                     .beats = runner->beats};
    return lw_way_copy(&played, way, error);
}

void lw_way_release(lw_way *way) {
    free(way->commands.items);
    free(way->run.route);
    *way = (lw_way){0};
}

lw_status lw_way_play(const lw_level *level, lw_commands commands, lw_job *job, lw_way *way,
                      lw_error *error) {
    if (way) {
        *way = (lw_way){0};
    }
    lw_runner runner;
    lw_status status = lw_runner_open(&runner, lw_level_model(level),
                                      lw_level_about(level)->mode == LW_MODE_LOOP, job, error);
    if (status == LW_OK) {
        runner.narrates = way != NULL;
        status = lw_runner_play(&runner, commands, NULL, error);
    }
    if (way && status <= LW_NO && lw_way_of(&runner, way, error) != LW_OK) {
        status = LW_STOPPED;
    }
    lw_runner_close(&runner);
    return status;
}

size_t lw_active_steps(const lw_level *level, lw_commands walk) {
    size_t steps = walk.count;
    while (steps && lw_level_model(level)->commands[walk.items[steps - 1]].idle) {
        steps--;
    }
    return steps;
}

lw_status lw_solutions_win(const lw_level *level, lw_job *job, lw_error *error) {
    for (int i = 0; i < lw_level_about(level)->solution_count; i++) {
        LW_TRY(lw_way_play(level, lw_level_about(level)->solutions[i], job, NULL, error));
    }
    return lw_level_about(level)->unfit_solution ? LW_NO : LW_OK;
}

lw_status lw_find_win(const lw_model *model, const lw_level_info *info, lw_brevity brevity,
                      lw_job *job, lw_commands *commands, lw_error *error) {
    *commands = (lw_commands){0};
    if (info->mode == LW_MODE_LOOP) {
        lw_win win;
        LW_TRY(lw_first_win(model, &(lw_win_filter){.max_loop = info->max_loop}, job, &win, error));
        return copy_commands(win.loop.commands, (size_t)win.loop.length, commands, error);
    }
    lw_best_path best;
    lw_status status =
        brevity == LW_SHORTEST_WIN ? lw_path_find(model, NULL, job, &best.path, error)
        : brevity == LW_SHORT_WIN
            ? lw_find_short_walk(model, NULL, MEMORY_FOR_SHORTENING, job, &best, error)
            : lw_path_search(model, NULL, &(lw_path_options){.any = true}, job, &best, error);
    if (status == LW_OK) {
        status = copy_commands(best.path.commands, best.path.steps, commands, error);
    }
    lw_path_release(&best.path);
    return status;
}

lw_status lw_way_key(const lw_level *level, lw_commands commands, lw_job *job, uint64_t *key,
                     lw_error *error) {
    lw_way way;
    lw_status status = lw_way_play(level, commands, job, &way, error);
    *key = way.key;
    lw_way_release(&way);
    return status;
}

/* ---- Turning what a search found into ways ---- */

typedef struct lister {
    const lw_level *level;
    size_t cap;
    lw_ways *ways;
    size_t capacity, bytes;
    lw_runner runner;
    lw_table keys;    /* of the loops so far, when they are told apart here */
    lw_status status; /* of the last of them */
    lw_error *error;
} lister;

static lw_status replay(lister *self, const uint8_t *commands, size_t count) {
    lw_status status =
        lw_runner_play(&self->runner, (lw_commands){(uint8_t *)commands, count}, NULL, self->error);
    return status != LW_NO ? status
                           : lw_fail(self->error, LW_E_RULES,
                                     "a solution did not win when it was played again: the rules "
                                     "are not deterministic, or declare turns wrongly");
}

static lw_status keep_last_run(lister *self) {
    lw_ways *ways = self->ways;
    const lw_runner *runner = &self->runner;
    /* The list outlives the job, but may not outgrow it. */
    self->bytes +=
        sizeof(lw_way) + runner->commands.count + runner->run.route_length * sizeof(lw_cell);
    if (self->bytes > lw_job_memory_left(runner->job) ||
        !LW_RESERVE(ways->items, self->capacity, ways->count + 1)) {
        lw_job_stop(runner->job, LW_E_MEMORY);
        return lw_job_fail(runner->job, self->error);
    }
    LW_TRY(lw_way_of(runner, &ways->items[ways->count], self->error));
    ways->count++;
    ways->shortest = ways->items[0].commands.count;
    return LW_OK;
}

static lw_status mark_intended(lister *self) {
    const lw_level_info *info = lw_level_about(self->level);
    lw_ways *ways = self->ways;
    for (int i = 0; i < info->solution_count; i++) {
        lw_status status = lw_runner_play(&self->runner, info->solutions[i], NULL, self->error);
        if (status == LW_NO) {
            continue;
        }
        LW_TRY(status);
        uint64_t key = lw_runner_key(&self->runner);
        for (size_t way = 0; way < ways->count; way++) {
            ways->items[way].intended |= ways->items[way].key == key;
        }
        size_t steps = (size_t)self->runner.run.tally.ticks;
        if (info->mode == LW_MODE_WALK) {
            ways->stated = ways->stated ? LW_MIN(ways->stated, steps) : steps;
        }
    }
    for (size_t way = 0; lw_ways_shortcut(ways) && way < ways->count; way++) {
        ways->items[way].intended = false;
    }
    return LW_OK;
}

/* Lists no routes if `cap` is 0. */
static lw_status solve_loops(lister *self, bool count, size_t cap, lw_job *job) {
    lw_ways *ways = self->ways;
    lw_solve_options options = {
        .max_loop = lw_level_about(self->level)->max_loop, .count = count, .max_routes = cap};
    lw_solution solution = {0};
    lw_status status = lw_solve(lw_level_model(self->level), &options, job, &solution, self->error);
    if (status == LW_OK && (count || !solution.more_routes)) {
        ways->wins = solution.wins;
        memcpy(ways->by_length, solution.by_length, sizeof ways->by_length);
        for (size_t length = (size_t)solution.lengths; length > 0; length--) {
            ways->shortest = ways->by_length[length - 1] ? length : ways->shortest;
        }
    }
    ways->capped = solution.more_routes;
    for (size_t i = 0; status == LW_OK && i < solution.route_count; i++) {
        const lw_loop *loop = &solution.routes[i].simplest.loop;
        status = replay(self, loop->commands, (size_t)loop->length);
        status = status == LW_OK ? keep_last_run(self) : status;
    }
    lw_solution_release(&solution);
    return status;
}

static lw_status keep_if_new(lister *self) {
    uint64_t key = lw_runner_key(&self->runner);
    if (lw_table_intern(&self->keys, &key) == LW_NO_ID) {
        return lw_job_fail(self->runner.job, self->error);
    }
    self->ways->capped = self->keys.count > self->cap;
    return self->ways->capped || self->keys.count == self->ways->count ? LW_OK
                                                                       : keep_last_run(self);
}

static bool visit_loop(void *user, const lw_win *win) {
    lister *self = user;
    self->status = replay(self, win->loop.commands, (size_t)win->loop.length);
    self->status = self->status == LW_OK ? keep_if_new(self) : self->status;
    return self->status == LW_OK && !self->ways->capped;
}

/* With no hero there are no routes, so loops are told apart by their stories. */
static lw_status list_loop_stories(lister *self, lw_job *job) {
    LW_TRY(solve_loops(self, true, 0, job));
    lw_win_filter filter = {.max_loop = lw_level_about(self->level)->max_loop};
    LW_TRY(lw_each_win(lw_level_model(self->level), &filter, job, visit_loop, self, self->error));
    return self->status;
}

static lw_status list_walk_stories(lister *self, lw_job *job) {
    if (self->ways->uncounted) {
        self->ways->capped = true;
        LW_TRY(replay(self, self->ways->first.items, self->ways->first.count));
        return keep_last_run(self);
    }
    lw_stories stories = {0};
    lw_status status =
        lw_path_stories(lw_level_model(self->level), NULL, self->cap, job, &stories, self->error);
    self->ways->capped = stories.capped;
    for (size_t i = 0; status == LW_OK && i < stories.count; i++) {
        status = replay(self, stories.items[i].commands, stories.items[i].steps);
        status = status == LW_OK ? keep_last_run(self) : status;
    }
    if (status == LW_STOPPED && stories.shortest.steps && !self->ways->first.count) {
        copy_commands(stories.shortest.commands, stories.shortest.steps, &self->ways->first, NULL);
        self->ways->at_least = stories.shortest.steps;
    }
    lw_stories_release(&stories);
    return status;
}

lw_status lw_ways_count(const lw_level *level, lw_job *job, lw_ways *ways, lw_error *error) {
    *ways = (lw_ways){0};
    if (lw_level_about(level)->mode == LW_MODE_LOOP) {
        return solve_loops(&(lister){.level = level, .ways = ways, .error = error}, true, 0, job);
    }
    lw_commands walk;
    LW_TRY(lw_find_win(lw_level_model(level), lw_level_about(level), LW_SHORTEST_WIN, job, &walk,
                       error));
    ways->shortest = walk.count;
    lw_commands_release(&walk);
    return LW_OK;
}

static void drop_items(lw_ways *ways) {
    for (size_t i = 0; i < ways->count; i++) {
        lw_way_release(&ways->items[i]);
    }
    free(ways->items);
    ways->items = NULL;
    ways->count = 0;
    ways->capped = false;
}

static lw_status list(const lw_level *level, bool count, size_t cap, lw_job *job, lw_ways *ways,
                      lw_error *error) {
    drop_items(ways);
    bool repeats = lw_level_about(level)->mode == LW_MODE_LOOP;
    lister self = {.level = level,
                   .cap = cap,
                   .ways = ways,
                   .keys = lw_table_of(job, sizeof(uint64_t)),
                   .error = error};
    lw_status status = lw_runner_open(&self.runner, lw_level_model(level), repeats, job, error);
    self.runner.narrates = true;
    if (status == LW_OK) {
        status = !repeats                      ? list_walk_stories(&self, job)
                 : lw_level_model(level)->cell ? solve_loops(&self, count, cap, job)
                                               : list_loop_stories(&self, job);
    }
    status = status == LW_OK ? mark_intended(&self) : status;
    lw_runner_close(&self.runner);
    lw_table_release(&self.keys);
    if (status != LW_OK) {
        drop_items(ways);
    }
    return status;
}

lw_status lw_ways_list(const lw_level *level, size_t cap, lw_job *job, lw_ways *ways,
                       lw_error *error) {
    return list(level, false, cap, job, ways, error);
}

lw_status lw_ways_list_what_fits(const lw_level *level, size_t cap, lw_job *job, lw_ways *ways,
                                 lw_error *error) {
    lw_job part;
    lw_job_begin_part(&part, job, 0, 0);
    bool walks = lw_level_about(level)->mode == LW_MODE_WALK;
    lw_status status = lw_ways_list(level, cap, walks ? &part : job, ways, error);
    if (status == LW_STOPPED && ways->first.count && lw_job_was_outgrown(&part)) {
        ways->uncounted = true;
        ways->uncounted = lw_ways_list(level, cap, job, ways, NULL) == LW_OK;
    }
    return status;
}

static lw_status list_among(lister *self, const lw_loop *loops, size_t count) {
    lw_ways *ways = self->ways;
    for (size_t i = 0; i < count && !ways->capped; i++) {
        const lw_loop *loop = &loops[i];
        lw_commands commands = {(uint8_t *)loop->commands, (size_t)loop->length};
        lw_status status = lw_runner_play(&self->runner, commands, NULL, self->error);
        if (status != LW_NO) {
            LW_TRY(status == LW_OK ? keep_if_new(self) : status);
            ways->wins++;
            ways->by_length[loop->length - 1]++;
        }
    }
    return ways->count ? mark_intended(self) : LW_NO;
}

lw_status lw_ways_among(const lw_level *level, const lw_loop *loops, size_t count, size_t cap,
                        lw_job *job, lw_ways *ways, lw_error *error) {
    *ways = (lw_ways){0};
    lister self = {.level = level,
                   .cap = cap,
                   .ways = ways,
                   .keys = lw_table_of(job, sizeof(uint64_t)),
                   .error = error};
    lw_status status = lw_runner_open(&self.runner, lw_level_model(level), true, job, error);
    self.runner.narrates = true;
    status = status == LW_OK ? list_among(&self, loops, count) : status;
    lw_runner_close(&self.runner);
    lw_table_release(&self.keys);
    return status;
}

lw_status lw_ways_find_first(const lw_level *level, lw_job *job, lw_ways *ways, lw_error *error) {
    const lw_model *model = lw_level_model(level);
    *ways = (lw_ways){0};
    if (lw_level_about(level)->mode == LW_MODE_LOOP) {
        LW_TRY(
            lw_find_win(model, lw_level_about(level), LW_SHORTEST_WIN, job, &ways->first, error));
        ways->at_least = ways->first.count;
        return LW_OK;
    }
    lw_best_path best;
    lw_path_options options = lw_reporting_wins_to(job);
    lw_status status = lw_path_search(model, NULL, &options, job, &best, error);
    ways->at_least = status == LW_NO ? 0 : best.at_least;
    if (best.path.commands &&
        copy_commands(best.path.commands, best.path.steps, &ways->first, error) != LW_OK) {
        status = LW_STOPPED;
    }
    lw_path_release(&best.path);
    return status;
}

lw_status lw_ways_find(const lw_level *level, size_t cap, lw_job *job, lw_ways *ways,
                       lw_error *error) {
    *ways = (lw_ways){0};
    return list(level, true, cap, job, ways, error);
}

void lw_ways_release(lw_ways *ways) {
    drop_items(ways);
    lw_commands_release(&ways->first);
    *ways = (lw_ways){0};
}

int64_t lw_ways_total(const lw_ways *ways) {
    return ways->capped ? -1 : (int64_t)ways->count;
}

size_t lw_ways_shortcut(const lw_ways *ways) {
    return ways->stated > ways->shortest ? ways->stated - ways->shortest : 0;
}
