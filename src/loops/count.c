#include "loops/passes.h"

#include "loops/words/pricing.h"

#include <string.h>

/* Spellings that won, by how soon. Only a late win's time affects how many loops it stands for. */
struct lw_thread_count {
    uint64_t sure, *late; /* late[n] took n + 1 steps more than is sure to be in time */
    size_t late_count, late_capacity;
    lw_pricer pricer;
    char apart[64]; /* from the next thread's, in the cache */
};

bool lw_counter_open(lw_counter *counter, lw_solver *solver) {
    *counter = (lw_counter){
        .solver = solver,
        .threads = lw_job_alloc(solver->job, (size_t)solver->threads, sizeof *counter->threads)};
    for (int thread = 0; counter->threads && thread < solver->threads; thread++) {
        counter->threads[thread].pricer = (lw_pricer){.job = solver->job, .model = solver->model};
    }
    return counter->threads != NULL;
}

void lw_counter_close(lw_counter *counter) {
    for (int thread = 0; counter->threads && thread < counter->solver->threads; thread++) {
        lw_job_free(counter->solver->job, counter->threads[thread].late);
        lw_pricer_release(&counter->threads[thread].pricer);
    }
    lw_job_free(counter->solver->job, counter->threads);
}

bool lw_counter_add(lw_counter *counter, int thread, int64_t steps, uint64_t spellings) {
    struct lw_thread_count *count = &counter->threads[thread];
    if (steps <= counter->turn_search->sure_steps) {
        count->sure += spellings;
        return true;
    }
    size_t late = (size_t)(steps - counter->turn_search->sure_steps);
    if (late > count->late_count) {
        if (!LW_JOB_RESERVE(counter->solver->job, count->late, count->late_capacity, late)) {
            return false;
        }
        memset(count->late + count->late_count, 0, (late - count->late_count) * sizeof(uint64_t));
        count->late_count = late;
    }
    count->late[late - 1] += spellings;
    return true;
}

static void credit(lw_counter *counter, int64_t steps, uint64_t spellings) {
    const lw_turn_search *turn_search = counter->turn_search;
    for (int length = turn_search->length; spellings && length <= counter->solver->max_loop;
         length++) {
        counter->by_length[length - 1] +=
            spellings * lw_turn_search_loops(turn_search, steps, length);
    }
}

void lw_counter_end_turn(lw_counter *counter) {
    int64_t sure_steps = counter->turn_search->sure_steps;
    for (int thread = 0; thread < counter->solver->threads; thread++) {
        struct lw_thread_count *count = &counter->threads[thread];
        credit(counter, sure_steps, count->sure);
        for (size_t late = 0; late < count->late_count; late++) {
            credit(counter, sure_steps + 1 + (int64_t)late, count->late[late]);
        }
        count->sure = count->late_count = 0;
    }
}

void lw_counter_publish(const lw_counter *counter, int length, lw_solution *solution) {
    if (length >= counter->solver->limits.ticks && !counter->solver->shape) {
        length = counter->solver->max_loop;
    }
    for (; solution->lengths < length; solution->lengths++) {
        solution->by_length[solution->lengths] = counter->by_length[solution->lengths];
        solution->wins += counter->by_length[solution->lengths];
    }
    lw_job_report_counts(counter->solver->job, solution->by_length, solution->lengths);
}

static bool count_spellings(void *counter, int thread, int64_t steps, uint64_t spellings) {
    return lw_counter_add(counter, thread, steps, spellings);
}

static bool count_wins(void *user, const lw_wins *wins) {
    lw_counter *counter = user;
    return lw_counter_add(counter, wins->thread, wins->steps,
                          lw_turn_search_spellings(counter->turn_search, wins));
}

static bool count_affordable(void *user, const lw_wins *wins) {
    lw_counter *counter = user;
    uint64_t spellings = lw_affordable_spellings(&counter->threads[wins->thread].pricer, wins,
                                                 counter->solver->limits.budget);
    return lw_counter_add(counter, wins->thread, wins->steps, spellings) &&
           lw_job_stop_code(counter->solver->job) == LW_E_NONE;
}

static bool count_length(lw_counter *counter, int length) {
    lw_listener listener = {.on_wins = count_wins, .user = counter};
    const lw_solver *solver = counter->solver;
    if (solver->limits.budget == LW_NO_LIMIT) {
        listener.takes_pairs = lw_needs_shape_counter(solver);
        listener.on_count = listener.takes_pairs ? NULL : count_spellings;
    }
    if (solver->alphabet.pricing == LW_LOWEST_PRICE) {
        listener.on_wins = count_affordable;
    }
    lw_turn_search turn_searches[LW_MAX_TURN_SEARCHES];
    int turn_count = lw_turn_searches_of(counter->solver, length, turn_searches);
    for (int index = 0; index < turn_count; index++) {
        counter->turn_search = &turn_searches[index];
        if (!lw_turn_search_run(counter->turn_search,
                                lw_threads_for(counter->solver, turn_searches[index].moves),
                                listener)) {
            return false;
        }
        lw_counter_end_turn(counter);
    }
    return true;
}

bool lw_count_wins(lw_solver *solver, int last, lw_solution *solution) {
    lw_counter counter;
    bool done = lw_counter_open(&counter, solver);
    bool prices_later = solver->rules.budget != LW_NO_LIMIT && !solver->shape;
    lw_alphabet_options options = {.pricing = prices_later ? LW_LOWEST_PRICE : LW_UNPRICED,
                                   .drop_pauses = true};
    last = lw_solver_plan(solver, solver->rules, options, last);
    for (int length = 1; done && length <= last; length++) {
        done = count_length(&counter, length);
        if (done) {
            lw_counter_publish(&counter, length, solution);
        }
    }
    lw_counter_close(&counter);
    return done;
}
