#include "loops/passes.h"

#include "loops/routes/route_set.h"
#include "loops/routes/route_tracer.h"

/* What one thread has found at the length in hand. */
typedef struct thread_routes {
    lw_route_set found;
    size_t new_routes;
    lw_tracer tracer;
    char apart[64]; /* from the next thread's, in the cache */
} thread_routes;

typedef struct listing {
    lw_solver *solver;
    size_t max_routes;
    lw_route_set known; /* from the shorter lengths */
    lw_counter counter;
    uint64_t sure_loops; /* for each spelling of a word that is sure to be in time */
    thread_routes *threads;
} listing;

static uint64_t loops_of_any_length(const lw_turn_search *turn_search, int64_t steps) {
    uint64_t loops = 0;
    for (int length = turn_search->length; length <= turn_search->solver->max_loop; length++) {
        loops += lw_turn_search_loops(turn_search, steps, length);
    }
    return loops;
}

static bool note_route(void *user, const lw_wins *wins, const lw_cell *cells, size_t count) {
    listing *list = user;
    const lw_turn_search *turn_search = list->counter.turn_search;
    thread_routes *notes = &list->threads[wins->thread];
    uint64_t spellings = lw_turn_search_spellings(turn_search, wins);
    if (!spellings) {
        return true;
    }
    lw_route *route = lw_route_set_find(&notes->found, cells, count);
    bool is_new =
        route ? route->simplest.loop.length > 0 : !lw_route_set_find(&list->known, cells, count);
    if (!route) {
        if (is_new && list->known.count + notes->new_routes++ == list->max_routes) {
            return false;
        }
        route = lw_route_set_enter(&notes->found, cells, count);
    }
    if (!route || !lw_counter_add(&list->counter, wins->thread, wins->steps, spellings)) {
        return false;
    }
    route->loops += spellings * (wins->steps <= turn_search->sure_steps
                                     ? list->sure_loops
                                     : loops_of_any_length(turn_search, wins->steps));
    return !is_new ||
           lw_turn_search_simplest(turn_search, wins, list->solver->limits.ticks, &route->simplest);
}

static bool note_wins(void *user, const lw_wins *wins) {
    listing *list = user;
    if (list->solver->shape && !lw_turn_search_spellings(list->counter.turn_search, wins)) {
        return true;
    }
    return lw_trace_routes(&list->threads[wins->thread].tracer, wins, note_route, list);
}

/* Leaves what it finds in the first thread's routes. False if that is too many, or the job has
 * stopped. */
static bool search_length(listing *list, int length, int threads) {
    for (int thread = 0; thread < threads; thread++) {
        lw_route_set_release(&list->threads[thread].found);
        list->threads[thread].new_routes = 0;
    }
    lw_turn_search turn_searches[LW_MAX_TURN_SEARCHES];
    int turn_count = lw_turn_searches_of(list->solver, length, turn_searches);
    for (int index = 0; index < turn_count; index++) {
        const lw_turn_search *turn_search = list->counter.turn_search = &turn_searches[index];
        list->sure_loops = loops_of_any_length(turn_search, turn_search->sure_steps);
        if (!lw_turn_search_run(turn_search, threads,
                                (lw_listener){.on_wins = note_wins, .user = list})) {
            return false;
        }
        lw_counter_end_turn(&list->counter);
    }
    lw_route_set *found = &list->threads[0].found;
    for (int thread = 1; thread < threads; thread++) {
        if (!lw_route_set_merge(found, &list->threads[thread].found)) {
            return false;
        }
    }
    size_t routes = list->known.count;
    for (size_t index = 0; index < found->count; index++) {
        routes += found->routes[index].simplest.loop.length > 0;
    }
    return routes <= list->max_routes;
}

static bool list_length(listing *list, int length, lw_solution *solution) {
    lw_job *job = list->solver->job;
    int threads = lw_threads_for(list->solver, length);
    bool fits = search_length(list, length, threads);
    if (!fits && threads > 1 && lw_job_stop_code(job) == LW_E_NONE) {
        /* Which routes fit under the cap must not depend on how the threads ran. */
        search_length(list, length, 1);
    }
    if (lw_job_stop_code(job) != LW_E_NONE ||
        !lw_route_set_merge(&list->known, &list->threads[0].found)) {
        return false;
    }
    solution->more_routes = !fits;
    if (fits) {
        lw_counter_publish(&list->counter, length, solution);
    }
    return true;
}

bool lw_list_routes(lw_solver *solver, int last, lw_solution *solution) {
    lw_job *job = solver->job;
    listing list = {.solver = solver,
                    .max_routes = solution->asked.max_routes,
                    .known = lw_route_set_of(job),
                    .threads = lw_job_alloc(job, (size_t)solver->threads, sizeof(thread_routes))};
    if (!list.threads) {
        return false;
    }
    for (int thread = 0; thread < solver->threads; thread++) {
        list.threads[thread].found = lw_route_set_of(job);
        list.threads[thread].tracer.job = job;
    }
    bool done = lw_counter_open(&list.counter, solver);
    last = lw_solver_plan(solver, solver->rules, (lw_alphabet_options){.drop_pauses = true}, last);
    for (int length = 1; done && !solution->more_routes && length <= last; length++) {
        done = list_length(&list, length, solution);
    }
    /* A pass that was stopped may not have got as far as the one before it. */
    if (list.known.count >= solution->route_count) {
        done &= lw_route_set_publish(&list.known, solution);
    }
    for (int thread = 0; thread < solver->threads; thread++) {
        lw_route_set_release(&list.threads[thread].found);
        lw_tracer_release(&list.threads[thread].tracer);
    }
    lw_job_free(job, list.threads);
    lw_route_set_release(&list.known);
    lw_counter_close(&list.counter);
    return done;
}
