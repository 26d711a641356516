#include "loops/passes.h"

#include "loops/routes/route_set.h"
#include "loops/routes/route_tracer.h"

/* What one thread has found at the length in hand. */
typedef struct notebook {
    lw_route_book found;
    size_t new_routes;
    lw_tracer tracer;
    char apart[64]; /* from the next thread's, in the cache */
} notebook;

typedef struct listing {
    lw_solver *solver;
    size_t max_routes;
    lw_route_book known; /* from the shorter lengths */
    lw_counter counter;
    uint64_t sure_loops; /* for each spelling of a word that is sure to be in time */
    notebook *notebooks;
} listing;

static uint64_t loops_of_any_length(const lw_stage *stage, int64_t steps) {
    uint64_t loops = 0;
    for (int length = stage->length; length <= stage->solver->max_loop; length++) {
        loops += lw_stage_loops(stage, steps, length);
    }
    return loops;
}

static bool note_route(void *user, const lw_wins *wins, const lw_cell *cells, size_t count) {
    listing *list = user;
    const lw_stage *stage = list->counter.stage;
    notebook *notes = &list->notebooks[wins->thread];
    uint64_t spellings = lw_wins_spellings(wins);
    if (!spellings) {
        return true;
    }
    lw_route *route = lw_route_book_find(&notes->found, cells, count);
    bool is_new =
        route ? route->simplest.loop.length > 0 : !lw_route_book_find(&list->known, cells, count);
    if (!route) {
        if (is_new && list->known.count + notes->new_routes++ == list->max_routes) {
            return false;
        }
        route = lw_route_book_enter(&notes->found, cells, count);
    }
    if (!route || !lw_counter_add(&list->counter, wins->thread, wins->steps, spellings)) {
        return false;
    }
    route->loops +=
        spellings * (wins->steps <= stage->sure_steps ? list->sure_loops
                                                      : loops_of_any_length(stage, wins->steps));
    return !is_new || lw_stage_simplest(stage, wins, list->solver->limits.ticks, &route->simplest);
}

static bool note_wins(void *user, const lw_wins *wins) {
    listing *list = user;
    return lw_trace_routes(&list->notebooks[wins->thread].tracer, wins, note_route, list);
}

/* Leaves what it finds in the first notebook. False if that is too many, or the job has stopped. */
static bool search_length(listing *list, int length, int threads) {
    for (int thread = 0; thread < threads; thread++) {
        lw_route_book_release(&list->notebooks[thread].found);
        list->notebooks[thread].new_routes = 0;
    }
    lw_stage stages[4];
    int stage_count = lw_stages_of(list->solver, length, stages);
    for (int index = 0; index < stage_count; index++) {
        const lw_stage *stage = list->counter.stage = &stages[index];
        list->sure_loops = loops_of_any_length(stage, stage->sure_steps);
        if (!lw_stage_run(stage, threads, (lw_listener){.on_wins = note_wins, .user = list})) {
            return false;
        }
        lw_counter_end_stage(&list->counter);
    }
    lw_route_book *found = &list->notebooks[0].found;
    for (int thread = 1; thread < threads; thread++) {
        if (!lw_route_book_merge(found, &list->notebooks[thread].found)) {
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
        !lw_route_book_merge(&list->known, &list->notebooks[0].found)) {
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
                    .known = lw_route_book_of(job),
                    .notebooks = lw_job_alloc(job, (size_t)solver->threads, sizeof(notebook))};
    if (!list.notebooks) {
        return false;
    }
    for (int thread = 0; thread < solver->threads; thread++) {
        list.notebooks[thread].found = lw_route_book_of(job);
        list.notebooks[thread].tracer.job = job;
    }
    bool done = lw_counter_open(&list.counter, solver);
    last = lw_solver_plan(solver, solver->rules, (lw_alphabet_options){.drop_pauses = true}, last);
    for (int length = 1; done && !solution->more_routes && length <= last; length++) {
        done = list_length(&list, length, solution);
    }
    /* A pass that was stopped may not have got as far as the one before it. */
    if (list.known.count >= solution->route_count) {
        done &= lw_route_book_publish(&list.known, solution);
    }
    for (int thread = 0; thread < solver->threads; thread++) {
        lw_route_book_release(&list.notebooks[thread].found);
        lw_tracer_release(&list.notebooks[thread].tracer);
    }
    lw_job_free(job, list.notebooks);
    lw_route_book_release(&list.known);
    lw_counter_close(&list.counter);
    return done;
}
