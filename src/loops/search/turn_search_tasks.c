/* Cuts a turn search into tasks for threads: some first halves each, with all second halves. */
#include "loops/search/turn_search.h"

#include "base/memory.h"
#include "base/parallel.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    /* About a millisecond of work; less does not pay for waiting on the other threads. */
    TABLE_WORDS_FOR_THREADS = 50000,
    SWEPT_WORDS_FOR_THREADS = 250000,
    WORDS_PER_SINGLE_TASK = 1 << 22, /* on one thread, tasks only mark progress */
    TASKS_PER_THREAD = 24,
    BLOCKS_PER_SHARD = 8,
    TIGHT_SHAPE = 16, /* one that allows more than one loop in so many leaves nearly every half */
};

typedef struct task_list {
    const lw_turn_search *turn_search;
    lw_word_search search;
    lw_sweep_kernel *sweep_kernel; /* NULL to split instead */
    lw_batches sides[2];
    lw_word_search rough; /* if it `is_rough`, the batches hold leaders, which it plays first */
    lw_alike_halves alike[2];
    lw_batch *tasks;
    size_t task_count, task_capacity;
    size_t halves;
    atomic_size_t halves_done;
} task_list;

int lw_threads_for(const lw_solver *solver, int length) {
    bool is_table = solver->automaton->is_table;
    double words = lw_solver_words(solver, length) * solver->effort;
    bool worth_it = words >= (is_table ? TABLE_WORDS_FOR_THREADS : LW_WORDS_FOR_THREADS);
    return worth_it && (is_table || solver->model->thread_safe) ? solver->threads : 1;
}

/* A shard takes blocks of first halves in turn: neighbours act alike, but differ in cost to search.
 */
static void keep_own_share(task_list *list, lw_batch *first) {
    const lw_solver *solver = list->turn_search->solver;
    uint32_t shards = (uint32_t)solver->shards, *halves = lw_batch_list(&list->sides[0], first),
             kept = 0;
    uint32_t block = list->search.sides[0]->count / shards / BLOCKS_PER_SHARD + 1;
    for (uint32_t i = 0; i < first->count; i++) {
        halves[kept] = halves[i];
        kept += lw_half_index(list->search.sides[0], halves[i]) / block % shards ==
                (uint32_t)solver->shard - 1;
    }
    first->count = kept;
}

/* Adds tasks of about equal size, none above `most`, for the next `count` halves of `rest`. */
static bool add_tasks(task_list *list, lw_batch *rest, uint32_t count, uint32_t most) {
    for (uint32_t tasks = (count + most - 1) / most; tasks > 0; tasks--) {
        if (!LW_JOB_RESERVE(list->turn_search->solver->job, list->tasks, list->task_capacity,
                            list->task_count + 1)) {
            return false;
        }
        lw_batch *task = &list->tasks[list->task_count++];
        *task = *rest;
        task->count = count / tasks;
        count -= task->count;
        rest->halves += task->count;
        list->halves += task->count;
    }
    return true;
}

/* Halves that part at the first step lose nothing by being in different tasks. Those that do not
 * are cut only if they would hold up the other threads. */
static bool cut_by_first_step(task_list *list, lw_batch first, uint32_t size) {
    lw_solver *solver = list->turn_search->solver;
    lw_splitter *splitter =
        list->rough.is_rough ? lw_solver_rough_splitter(solver, 0) : lw_solver_splitter(solver, 0);
    const lw_automaton *automaton = splitter->automaton;
    if (automaton->count + (uint64_t)first.count * list->search.length > automaton->most_states) {
        return add_tasks(list, &first, first.count, size);
    }
    if (!lw_splitter_reserve(splitter, first.count, first.count)) {
        return false;
    }
    uint32_t *sorted = lw_batch_list(&list->sides[0], &first), waiting = 0;
    memcpy(splitter->lists, sorted, first.count * sizeof *sorted);
    splitter->search = list->rough.is_rough ? &list->rough : &list->search;
    splitter->most_steps = list->search.most_steps;
    lw_bundle start = {.state = automaton->start, .counts = {first.count}, .top = first.count};
    bool done = lw_splitter_step(splitter, &start, 1, first.count);
    const lw_half_lap *lap = &splitter->lap;
    for (uint32_t index = 0; done && index < lap->part_count; index++) {
        const lw_bundle_part *part = &lap->parts[index];
        memcpy(sorted, lap->lists + lw_part_at(lap, part), part->count * sizeof *sorted);
        sorted += part->count;
        waiting += part->count;
        if (waiting >= size / 2 || index + 1 == lap->part_count) {
            done = add_tasks(list, &first, waiting, TASKS_PER_THREAD / 2 * size);
            waiting = 0;
        }
    }
    return done;
}

/* Into tasks of whole tiles, as many to a task as still leaves one for each thread. */
static bool cut_for_sweep(task_list *list, lw_batch first, int threads) {
    uint32_t tiles = list->search.sides[0]->count / LW_PAGE / (uint32_t)threads;
    uint32_t size = LW_MIN(LW_MAX(tiles, 1) * LW_PAGE, LW_SWEPT_HALVES);
    bool done = true;
    for (uint32_t left = first.count; done && left; left -= LW_MIN(left, size)) {
        done = add_tasks(list, &first, LW_MIN(left, size), size);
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

static bool cut_tasks(task_list *list, int threads) {
    const lw_solver *solver = list->turn_search->solver;
    double words = lw_solver_words(solver, list->turn_search->moves);
    uint32_t wanted = threads > 1 || words > WORDS_PER_SINGLE_TASK ? threads * TASKS_PER_THREAD : 1;
    uint32_t halves = 0;
    for (size_t index = 0; index < list->sides[0].count; index++) {
        halves += list->sides[0].items[index].count;
    }
    uint32_t size = halves / wanted + 1;
    for (size_t index = 0; index < list->sides[0].count; index++) {
        lw_batch first = list->sides[0].items[index];
        if (list->sweep_kernel   ? !cut_for_sweep(list, first, threads)
            : first.count > size ? !cut_by_first_step(list, first, size)
                                 : !add_tasks(list, &first, first.count, size)) {
            return false;
        }
    }
    if (threads > 1 && list->task_count) {
        qsort(list->tasks, list->task_count, sizeof *list->tasks, larger_first);
    }
    return true;
}

static void report_progress(const task_list *list, const char *name, size_t halves_done) {
    const lw_solver *solver = list->turn_search->solver;
    double words = lw_solver_words(solver, list->turn_search->moves);
    double done = solver->work_done + (halves_done ? words * halves_done / list->halves : 0);
    lw_job_report(solver->job, name, LW_MIN(done / solver->work, 1));
}

static bool split_followers(void *user, const lw_wins *leaders) {
    task_list *list = user;
    return lw_split_followers(&list->turn_search->solver->splitters[leaders->thread], leaders,
                              list->alike);
}

static bool split_batches(task_list *list, lw_splitter *splitter, const lw_batch *first,
                          const lw_batch *second) {
    if (!list->rough.is_rough) {
        return lw_split(splitter, &list->search, first, second);
    }
    lw_splitter *rough = lw_solver_rough_splitter(list->turn_search->solver, splitter->thread);
    return !lw_split_begin(splitter, &list->search, first, second) ||
           lw_split_end(splitter, lw_split(rough, &list->rough, first, second));
}

static bool split_task(task_list *list, const lw_batch *first, int thread) {
    lw_splitter *splitter = lw_solver_splitter(list->turn_search->solver, thread);
    bool going = splitter != NULL;
    for (size_t second = 0; going && second < list->sides[1].count; second++) {
        going = !atomic_load(&list->search.ended) &&
                split_batches(list, splitter, first, &list->sides[1].items[second]);
    }
    return going;
}

static void run_task(void *user, size_t index, int thread) {
    task_list *list = user;
    const lw_batch *first = &list->tasks[index];
    lw_sweep sweep = {&list->turn_search->solver->byte_automaton, &list->search, &list->sides[1],
                      list->turn_search->solver->job};
    if (list->sweep_kernel ? list->sweep_kernel(&sweep, first, thread)
                           : split_task(list, first, thread)) {
        report_progress(list, NULL,
                        atomic_fetch_add(&list->halves_done, first->count) + first->count);
    }
}

static bool prepare(task_list *list) {
    const lw_turn_search *turn_search = list->turn_search;
    lw_solver *solver = turn_search->solver;
    lw_halves *first = lw_solver_halves(solver, 0, (turn_search->moves + 1) / 2);
    lw_halves *second = lw_solver_halves(solver, 1, turn_search->moves / 2);
    if (!first || !second) {
        return false;
    }
    list->search.sides[0] = first;
    list->search.sides[1] = second;
    list->search.length = turn_search->moves;
    if (lw_suits_sweep(turn_search, &list->search)) {
        list->sweep_kernel = solver->sweep_kernel;
        solver->method = LW_LOOP_SWEEP;
    }
    const lw_multi_step_table *multi_step =
        list->sweep_kernel
            ? NULL
            : lw_solver_multi_step(solver, lw_solver_words(solver, turn_search->moves));
    if (multi_step && !(lw_halves_encode(first, multi_step, solver->job) &&
                        lw_halves_encode(second, multi_step, solver->job))) {
        return false;
    }
    if (multi_step && solver->method < LW_LOOP_MULTI_STEP) {
        solver->method = LW_LOOP_MULTI_STEP;
    }
    lw_word_search_prepare(&list->search, solver->automaton, multi_step);
    bool by_class = list->sweep_kernel != NULL;
    return lw_batches_of(first, LW_FIRST_HALF, by_class, solver->job, &list->sides[0]) &&
           lw_batches_of(second, lw_turn_of_words(&list->search), by_class, solver->job,
                         &list->sides[1]);
}

static bool prepare_rough(task_list *list) {
    lw_solver *solver = list->turn_search->solver;
    const lw_word_search *search = &list->search;
    if (!solver->rough.count || list->sweep_kernel) {
        return true;
    }
    list->rough = (lw_word_search){.alphabet = search->alphabet,
                                   .sides = {search->sides[0], search->sides[1]},
                                   .net = search->net,
                                   .most_steps = search->most_steps,
                                   .budget = search->budget,
                                   .sure_steps = LW_NO_LIMIT,
                                   .listener = {.on_wins = split_followers, .user = list}};
    lw_word_search_prepare(&list->rough, &solver->rough,
                           search->multi_step ? &solver->rough_multi_step : NULL);
    if (!list->rough.memories) {
        return true; /* runs this short cost little more in the real table */
    }
    list->rough.is_rough = true;
    /* Where the tick limit falls within a lap, it matters which letters come before it. */
    int cut = solver->limits.ticks != LW_NO_LIMIT ? (int)(search->most_steps % search->length) : 0;
    return lw_keep_leaders(&solver->rough_pairs, search->sides[0], cut, &list->sides[0],
                           solver->job, &list->alike[0]) &&
           lw_keep_leaders(&solver->rough_pairs, search->sides[1], cut - search->sides[0]->length,
                           &list->sides[1], solver->job, &list->alike[1]);
}

static bool keep_halves_in_shape(task_list *list) {
    lw_solver *solver = list->turn_search->solver;
    int length = list->turn_search->length;
    if (solver->stages.length != length) {
        lw_stages_release(&solver->stages, solver->job);
        if (!lw_stages_make(&solver->stages, solver->shape, length, &solver->alphabet,
                            solver->job)) {
            return false;
        }
    }
    if (!lw_stage_layers_make(&solver->layers, &solver->stages, &list->search, solver->job)) {
        return false;
    }
    if (!solver->layers.widest) {
        list->sides[0].count = 0;
        return true;
    }
    uint64_t loops = lw_loops_of_length(solver->model->palette_size, length);
    bool is_tight = !loops || lw_shape_loops(solver->model, length) < loops / TIGHT_SHAPE;
    if (is_tight && lw_shape_counter_begin(solver->shape_counters, &solver->layers, &list->search,
                                           solver->job)) {
        lw_shape_counter_sift(solver->shape_counters, list->sides);
    }
    return lw_job_stop_code(solver->job) == LW_E_NONE;
}

bool lw_turn_search_run(const lw_turn_search *turn_search, int threads, lw_listener listener) {
    lw_solver *solver = turn_search->solver;
    int64_t ticks = solver->limits.ticks;
    int64_t most_steps = ticks / turn_search->length * turn_search->moves +
                         LW_MIN(ticks % turn_search->length, turn_search->moves);
    if (!lw_automaton_may_win(solver->automaton, solver->automaton->start, most_steps)) {
        return lw_job_stop_code(solver->job) == LW_E_NONE;
    }
    task_list list = {
        .turn_search = turn_search,
        .search = {.alphabet = &solver->alphabet,
                   .net = turn_search->net,
                   .most_steps = most_steps,
                   .budget = solver->limits.budget,
                   .sure_steps = lw_only_counts(&listener) ? turn_search->sure_steps : 0,
                   .listener = listener,
                   .spellings_of = lw_kernel_for(solver->job->options.vector)->spellings_of}};
    if (solver->job->options.on_progress) {
        char name[32];
        snprintf(name, sizeof name, "length %d", turn_search->length);
        report_progress(&list, name, 0);
    }
    bool done = prepare(&list) && (!lw_needs_shape_counter(solver) || keep_halves_in_shape(&list));
    uint64_t work = lw_splitting_work(solver);
    if (list.sweep_kernel &&
        lw_solver_words(solver, turn_search->moves) < SWEPT_WORDS_FOR_THREADS) {
        threads = 1;
    }
    for (size_t index = 0; done && solver->shards > 1 && index < list.sides[0].count; index++) {
        keep_own_share(&list, &list.sides[0].items[index]);
    }
    done = done && prepare_rough(&list) && cut_tasks(&list, threads) &&
           lw_parallel_for(solver->job, threads, list.task_count, run_task, &list);
    if (!list.sweep_kernel && lw_only_counts(&listener) && list.task_count) {
        solver->last_split[turn_search->net] =
            (lw_split_cost){lw_solver_words(solver, turn_search->moves),
                            (double)(lw_splitting_work(solver) - work)};
    }
    solver->work_done += lw_solver_words(solver, turn_search->moves);
    for (int thread = 0; solver->shape && thread < solver->threads; thread++) {
        lw_shape_counter_end(&solver->shape_counters[thread]);
    }
    lw_stage_layers_release(&solver->layers, solver->job);
    lw_batches_release(&list.sides[0], solver->job);
    lw_batches_release(&list.sides[1], solver->job);
    lw_alike_halves_release(&list.alike[0], solver->job);
    lw_alike_halves_release(&list.alike[1], solver->job);
    lw_job_free(solver->job, list.tasks);
    return done && !atomic_load(&list.search.ended);
}
