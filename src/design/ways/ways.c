#include "design/ways/ways.h"

#include "base/memory.h"
#include "loopwright/path.h"
#include "loopwright/solve.h"
#include "model/runner.h"

#include <stdlib.h>
#include <string.h>

static lw_status copy_commands(const uint8_t *items, size_t count, lw_commands *copy,
                               lw_error *error) {
    copy->items = lw_duplicate(items, count);
    copy->count = copy->items ? count : 0;
    return copy->items ? LW_OK : lw_fail_memory(error);
}

lw_status lw_way_copy(const lw_way *way, lw_way *copy, lw_error *error) {
    *copy = *way;
    copy->cells = lw_duplicate(way->cells, way->cell_count * sizeof *way->cells);
    lw_status status =
        copy_commands(way->commands.items, way->commands.count, &copy->commands, error);
    if (status != LW_OK || !copy->cells) {
        lw_way_release(copy);
        return lw_fail_memory(error);
    }
    return LW_OK;
}

lw_status lw_way_of(const lw_runner *runner, lw_way *way, lw_error *error) {
    const lw_run *run = &runner->run;
    lw_way played = {.commands = runner->commands,
                     .cells = run->route,
                     .cell_count = run->route_length,
                     .ticks = run->tally.ticks,
                     .spent = run->tally.spent,
                     .key = lw_runner_key(runner),
                     .beats = runner->beats};
    return lw_way_copy(&played, way, error);
}

void lw_way_release(lw_way *way) {
    free(way->commands.items);
    free(way->cells);
    *way = (lw_way){0};
}

lw_status lw_way_play(const lw_subject *subject, lw_commands commands, lw_job *job, lw_way *way,
                      lw_error *error) {
    if (way) {
        *way = (lw_way){0};
    }
    lw_runner runner;
    lw_status status =
        lw_runner_open(&runner, subject->model, subject->info->mode == LW_MODE_LOOP, job, error);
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

size_t lw_active_steps(const lw_subject *subject, lw_commands walk) {
    size_t steps = walk.count;
    while (steps && subject->model->commands[walk.items[steps - 1]].idle) {
        steps--;
    }
    return steps;
}

lw_status lw_solutions_win(const lw_subject *subject, lw_job *job, lw_error *error) {
    for (int i = 0; i < subject->info->solution_count; i++) {
        LW_TRY(lw_way_play(subject, subject->info->solutions[i], job, NULL, error));
    }
    return subject->info->unfit_solution ? LW_NO : LW_OK;
}

lw_status lw_find_win(const lw_model *model, const lw_level_info *info, lw_job *job,
                      lw_commands *commands, lw_error *error) {
    *commands = (lw_commands){0};
    if (info->mode == LW_MODE_LOOP) {
        lw_win win;
        LW_TRY(lw_first_win(model, &(lw_win_filter){.max_loop = info->max_loop}, job, &win, error));
        return copy_commands(win.loop.commands, (size_t)win.loop.length, commands, error);
    }
    lw_path path = {0};
    lw_status status = lw_path_find(model, NULL, job, &path, error);
    if (status == LW_OK) {
        status = copy_commands(path.commands, path.steps, commands, error);
    }
    lw_path_release(&path);
    return status;
}

/* ---- Turning what a search found into ways ---- */

typedef struct found {
    const void *items;
    size_t count;
    lw_commands (*commands_of)(const void *items, size_t index);
} found;

static lw_commands commands_of_route(const void *items, size_t index) {
    const lw_loop *loop = &((const lw_route *)items)[index].simplest.loop;
    return (lw_commands){(uint8_t *)loop->commands, (size_t)loop->length};
}

static lw_commands commands_of_story(const void *items, size_t index) {
    const lw_path *path = &((const lw_path *)items)[index];
    return (lw_commands){path->commands, path->steps};
}

static lw_status mark_intended(lw_runner *runner, const lw_level_info *info, lw_ways *ways,
                               lw_error *error) {
    for (int i = 0; i < info->solution_count; i++) {
        lw_status status = lw_runner_play(runner, info->solutions[i], NULL, error);
        if (status > LW_NO) {
            return status;
        }
        for (size_t way = 0; status == LW_OK && way < ways->count; way++) {
            ways->items[way].intended |= ways->items[way].key == lw_runner_key(runner);
        }
        size_t steps = (size_t)runner->run.tally.ticks;
        if (status == LW_OK && info->mode == LW_MODE_WALK) {
            ways->stated = ways->stated ? LW_MIN(ways->stated, steps) : steps;
        }
    }
    for (size_t way = 0; lw_ways_shortcut(ways) && way < ways->count; way++) {
        ways->items[way].intended = false;
    }
    return LW_OK;
}

static lw_status replay(lw_runner *runner, found wins, lw_ways *ways, lw_error *error) {
    ways->items = calloc(wins.count, sizeof *ways->items);
    if (!ways->items) {
        return lw_fail_memory(error);
    }
    for (; ways->count < wins.count; ways->count++) {
        lw_status status =
            lw_runner_play(runner, wins.commands_of(wins.items, ways->count), NULL, error);
        if (status == LW_NO) {
            return lw_fail(error, LW_E_RULES,
                           "a solution did not win when it was played again: the rules are not "
                           "deterministic, or declare turns wrongly");
        }
        LW_TRY(status);
        LW_TRY(lw_way_of(runner, &ways->items[ways->count], error));
    }
    ways->shortest = ways->items[0].commands.count;
    return LW_OK;
}

static lw_status take_ways(const lw_subject *subject, found wins, lw_job *job, lw_ways *ways,
                           lw_error *error) {
    lw_runner runner;
    lw_status status =
        lw_runner_open(&runner, subject->model, subject->info->mode == LW_MODE_LOOP, job, error);
    if (status == LW_OK) {
        runner.narrates = true;
        status = replay(&runner, wins, ways, error);
    }
    if (status == LW_OK) {
        status = mark_intended(&runner, subject->info, ways, error);
    }
    lw_runner_close(&runner);
    return status;
}

static void take_counts(const lw_solution *solution, lw_ways *ways) {
    ways->wins = solution->wins;
    memcpy(ways->by_length, solution->by_length, sizeof ways->by_length);
    for (size_t length = (size_t)solution->lengths; length > 0; length--) {
        if (ways->by_length[length - 1]) {
            ways->shortest = length;
        }
    }
}

static lw_status solve_loops(const lw_subject *subject, bool count, size_t cap, lw_job *job,
                             lw_ways *ways, lw_error *error) {
    lw_solve_options options = {
        .max_loop = subject->info->max_loop, .count = count, .max_routes = cap};
    lw_solution solution = {0};
    lw_status status = lw_solve(subject->model, &options, job, &solution, error);
    if (status == LW_OK && (count || !solution.more_routes)) {
        take_counts(&solution, ways);
    }
    if (status == LW_OK && cap) {
        ways->capped = solution.more_routes;
        found routes = {solution.routes, solution.route_count, commands_of_route};
        status = take_ways(subject, routes, job, ways, error);
    }
    lw_solution_release(&solution);
    return status;
}

static lw_status list_stories(const lw_subject *subject, size_t cap, lw_job *job, lw_ways *ways,
                              lw_error *error) {
    lw_stories stories = {0};
    lw_status status = lw_path_stories(subject->model, NULL, cap, job, &stories, error);
    if (status == LW_OK) {
        ways->capped = stories.capped;
        found walks = {stories.items, stories.count, commands_of_story};
        status = take_ways(subject, walks, job, ways, error);
    }
    lw_stories_release(&stories);
    return status;
}

lw_status lw_ways_count(const lw_subject *subject, lw_job *job, lw_ways *ways, lw_error *error) {
    *ways = (lw_ways){0};
    if (subject->info->mode == LW_MODE_LOOP) {
        return solve_loops(subject, true, 0, job, ways, error);
    }
    lw_commands walk;
    LW_TRY(lw_find_win(subject->model, subject->info, job, &walk, error));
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

static lw_status list(const lw_subject *subject, bool count, size_t cap, lw_job *job, lw_ways *ways,
                      lw_error *error) {
    drop_items(ways);
    lw_status status = subject->info->mode == LW_MODE_LOOP
                           ? solve_loops(subject, count, cap, job, ways, error)
                           : list_stories(subject, cap, job, ways, error);
    if (status != LW_OK) {
        drop_items(ways);
    }
    return status;
}

lw_status lw_ways_list(const lw_subject *subject, size_t cap, lw_job *job, lw_ways *ways,
                       lw_error *error) {
    return list(subject, false, cap, job, ways, error);
}

lw_status lw_ways_find(const lw_subject *subject, size_t cap, lw_job *job, lw_ways *ways,
                       lw_error *error) {
    *ways = (lw_ways){0};
    return list(subject, true, cap, job, ways, error);
}

void lw_ways_release(lw_ways *ways) {
    drop_items(ways);
    *ways = (lw_ways){0};
}

int64_t lw_ways_total(const lw_ways *ways) {
    return ways->capped ? -1 : (int64_t)ways->count;
}

size_t lw_ways_shortcut(const lw_ways *ways) {
    return ways->stated > ways->shortest ? ways->stated - ways->shortest : 0;
}
