/* Cuts a stage into tasks for the threads: each is some first halves, with all second halves. */
#include "loops/words/turn_search.h"

#include "base/memory.h"
#include "base/parallel.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    /* About a millisecond of work; less does not pay for waiting on the other threads. */
    TABLE_WORDS_FOR_THREADS = 200000,
    SWEPT_WORDS_FOR_THREADS = 1000000,
    WORDS_PER_SINGLE_TASK = 1 << 22, /* on one thread, tasks only mark progress */
    TASKS_PER_THREAD = 12,
    BLOCKS_PER_SHARD = 8,
};

typedef struct errand {
    const lw_stage *stage;
    lw_hunt hunt;
    lw_sweep_tour *sweeper; /* NULL to split instead */
    lw_batches sides[2];
    lw_batch *tasks;
    size_t task_count, task_capacity;
    size_t halves;
    atomic_size_t halves_done;
} errand;

int lw_threads_for(const lw_solver *solver, int length) {
    bool is_table = solver->automaton->is_table;
    double words = lw_solver_words(solver, length) * solver->effort;
    bool worth_it = words >= (is_table ? TABLE_WORDS_FOR_THREADS : LW_WORDS_FOR_THREADS);
    return worth_it && (is_table || solver->model->thread_safe) ? solver->threads : 1;
}

static uint32_t *halves_of(errand *run, const lw_batch *first) {
    return run->sides[0].halves + (first->halves - run->sides[0].halves);
}

/* A shard takes blocks of first halves in turn: neighbours act alike, but differ in cost to search.
 */
static void keep_own_share(errand *run, lw_batch *first) {
    const lw_solver *solver = run->stage->solver;
    uint32_t shards = (uint32_t)solver->shards, *halves = halves_of(run, first), kept = 0;
    uint32_t block = run->hunt.sides[0]->count / shards / BLOCKS_PER_SHARD + 1;
    for (uint32_t i = 0; i < first->count; i++) {
        halves[kept] = halves[i];
        kept += lw_half_index(run->hunt.sides[0], halves[i]) / block % shards ==
                (uint32_t)solver->shard - 1;
    }
    first->count = kept;
}

/* Adds tasks of about equal size, none above `most`, for the next `count` halves of `rest`. */
static bool add_tasks(errand *run, lw_batch *rest, uint32_t count, uint32_t most) {
    for (uint32_t tasks = (count + most - 1) / most; tasks > 0; tasks--) {
        if (!LW_JOB_RESERVE(run->stage->solver->job, run->tasks, run->task_capacity,
                            run->task_count + 1)) {
            return false;
        }
        lw_batch *task = &run->tasks[run->task_count++];
        *task = *rest;
        task->count = count / tasks;
        count -= task->count;
        rest->halves += task->count;
        run->halves += task->count;
    }
    return true;
}

/* Halves that part at the first step lose nothing by being in different tasks. */
static bool cut_by_first_step(errand *run, lw_batch first, uint32_t size) {
    lw_splitter *splitter = lw_solver_splitter(run->stage->solver, 0);
    const lw_automaton *automaton = splitter->automaton;
    if (automaton->count + (uint64_t)first.count * run->hunt.length > automaton->most_states) {
        return add_tasks(run, &first, first.count, size);
    }
    if (!lw_splitter_reserve(splitter, first.count)) {
        return false;
    }
    uint32_t *sorted = lw_job_alloc(splitter->job, first.count + LW_SLACK, sizeof *sorted);
    if (!sorted) {
        return false;
    }
    splitter->hunt = &run->hunt;
    splitter->most_steps = run->hunt.most_steps;
    lw_bundle start = {.state = automaton->start, .counts = {first.count}};
    uint32_t groups = lw_splitter_step(splitter, &start, first.halves, sorted), waiting = 0;
    memcpy(halves_of(run, &first), sorted, first.count * sizeof *sorted);
    lw_job_free(splitter->job, sorted);
    for (uint32_t group = 0; group < groups; group++) {
        waiting += splitter->groups[group].count;
        if (waiting >= size / 2 || group + 1 == groups) {
            if (!add_tasks(run, &first, waiting, 2 * size)) {
                return false;
            }
            waiting = 0;
        }
    }
    return true;
}

/* Into tasks of whole tiles, as many to a task as still leaves one for each thread. */
static bool cut_for_sweep(errand *run, lw_batch first, int threads) {
    uint32_t tiles = run->hunt.sides[0]->count / LW_PAGE / (uint32_t)threads;
    uint32_t size = LW_MIN(LW_MAX(tiles, 1) * LW_PAGE, LW_SWEPT_HALVES);
    bool done = true;
    for (uint32_t left = first.count; done && left; left -= LW_MIN(left, size)) {
        done = add_tasks(run, &first, LW_MIN(left, size), size);
    }
    return done;
}

static int larger_first(const void *left, const void *right) {
    const lw_batch *a = left, *b = right;
    if (a->count != b->count) {
        return a->count > b->count ? -1 : 1;
    }
    return (a->halves > b->halves) - (a->halves < b->halves);
}

static bool cut_tasks(errand *run, int threads) {
    const lw_solver *solver = run->stage->solver;
    double words = lw_solver_words(solver, run->stage->moves);
    uint32_t wanted = threads > 1 || words > WORDS_PER_SINGLE_TASK ? threads * TASKS_PER_THREAD : 1;
    uint32_t size = run->hunt.sides[0]->count / wanted / (uint32_t)LW_MAX(solver->shards, 1) + 1;
    for (size_t index = 0; index < run->sides[0].count; index++) {
        lw_batch first = run->sides[0].items[index];
        if (solver->shards > 1) {
            keep_own_share(run, &first);
        }
        if (run->sweeper         ? !cut_for_sweep(run, first, threads)
            : first.count > size ? !cut_by_first_step(run, first, size)
                                 : !add_tasks(run, &first, first.count, size)) {
            return false;
        }
    }
    if (threads > 1 && run->task_count) {
        qsort(run->tasks, run->task_count, sizeof *run->tasks, larger_first);
    }
    return true;
}

static void report_progress(const errand *run, const char *name, size_t halves_done) {
    const lw_solver *solver = run->stage->solver;
    double words = lw_solver_words(solver, run->stage->moves);
    double done = solver->work_done + (halves_done ? words * halves_done / run->halves : 0);
    lw_job_report(solver->job, name, LW_MIN(done / solver->work, 1));
}

static bool split_task(errand *run, const lw_batch *first, int thread) {
    lw_splitter *splitter = lw_solver_splitter(run->stage->solver, thread);
    bool going = splitter != NULL;
    for (size_t second = 0; going && second < run->sides[1].count; second++) {
        going = !atomic_load(&run->hunt.ended) &&
                lw_split(splitter, &run->hunt, first, &run->sides[1].items[second]);
    }
    return going;
}

static void run_task(void *user, size_t index, int thread) {
    errand *run = user;
    const lw_batch *first = &run->tasks[index];
    lw_sweep sweep = {&run->stage->solver->tour, &run->hunt, &run->sides[1],
                      run->stage->solver->job};
    if (run->sweeper ? run->sweeper(&sweep, first, thread) : split_task(run, first, thread)) {
        report_progress(run, NULL,
                        atomic_fetch_add(&run->halves_done, first->count) + first->count);
    }
}

static bool prepare(errand *run) {
    const lw_stage *stage = run->stage;
    lw_solver *solver = stage->solver;
    lw_halves *first = lw_solver_halves(solver, (stage->moves + 1) / 2);
    lw_halves *second = lw_solver_halves(solver, stage->moves / 2);
    if (!first || !second) {
        return false;
    }
    run->hunt.sides[0] = first;
    run->hunt.sides[1] = second;
    run->hunt.length = stage->moves;
    if (lw_suits_sweep(stage, &run->hunt)) {
        run->sweeper = lw_tour_sweeper(solver->job->options.vector);
    }
    const lw_strides *strides =
        run->sweeper ? NULL : lw_solver_strides(solver, lw_solver_words(solver, stage->moves));
    if (strides && !(lw_halves_encode(first, strides, solver->job) &&
                     lw_halves_encode(second, strides, solver->job))) {
        return false;
    }
    lw_hunt_prepare(&run->hunt, solver->automaton, strides);
    bool by_kind = run->sweeper != NULL;
    return lw_batches_of(first, LW_FIRST_HALF, by_kind, solver->job, &run->sides[0]) &&
           lw_batches_of(second, lw_turn_of_words(&run->hunt), by_kind, solver->job,
                         &run->sides[1]);
}

bool lw_stage_run(const lw_stage *stage, int threads, lw_listener listener) {
    lw_solver *solver = stage->solver;
    int64_t ticks = solver->limits.ticks;
    int64_t most_steps =
        ticks / stage->length * stage->moves + LW_MIN(ticks % stage->length, stage->moves);
    if (!lw_automaton_may_win(solver->automaton, solver->automaton->start, most_steps)) {
        return lw_job_stop_code(solver->job) == LW_E_NONE;
    }
    errand run = {.stage = stage,
                  .hunt = {.alphabet = &solver->alphabet,
                           .net = stage->net,
                           .most_steps = most_steps,
                           .budget = solver->limits.budget,
                           .sure_steps = listener.on_count ? stage->sure_steps : 0,
                           .listener = listener}};
    if (solver->job->options.on_progress) {
        char name[32];
        snprintf(name, sizeof name, "length %d", stage->length);
        report_progress(&run, name, 0);
    }
    bool done = prepare(&run);
    uint64_t work = lw_splitting_work(solver);
    if (run.sweeper && lw_solver_words(solver, stage->moves) < SWEPT_WORDS_FOR_THREADS) {
        threads = 1;
    }
    done = done && cut_tasks(&run, threads) &&
           lw_parallel_for(solver->job, threads, run.task_count, run_task, &run);
    if (!run.sweeper && listener.on_count) {
        solver->last_split[stage->net] = (lw_split_cost){
            lw_solver_words(solver, stage->moves), (double)(lw_splitting_work(solver) - work)};
    }
    solver->work_done += lw_solver_words(solver, stage->moves);
    lw_batches_release(&run.sides[0], solver->job);
    lw_batches_release(&run.sides[1], solver->job);
    lw_job_free(solver->job, run.tasks);
    return done && !atomic_load(&run.hunt.ended);
}
