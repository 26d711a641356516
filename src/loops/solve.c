#include "loops/passes.h"

#include "base/memory.h"
#include "loops/among_peers.h"
#include "model/model.h"

#include <stdlib.h>

/* Loops this short are searched lazily first, by a search that may end at its second route and on a
 * model that did not tabulate at once. */
enum { FEW_ROUTES = 16, QUICK_LENGTH = 3 };

/* A model that proves large gets these lengths done before more time goes on tabulating it. */
enum { USUAL_LENGTH = 7 };

/* Tabulating this many states shows whether the model is slow, as it is with many villagers or with
 * scripted rules. A preview then gets this many times as long as the tabulating. */
enum { FIRST_STATES = 256, PREVIEW_SHARE = 4 };
#define SLOW_SECONDS_A_STATE 20e-6

/* Short lengths of a slow model, searched between bouts of tabulating it, so that a solve that is
 * stopped has something to show. The clock decides how far it gets, so it is kept apart from the
 * answer. Little is lost by it, since both fill the same lazy automaton. */
typedef struct preview {
    lw_solution solution;
    int length;
    double seconds, tabulating_seconds;
} preview;

uint64_t lw_loops_of_length(int palette_size, int length) {
    uint64_t loops = 1;
    for (; length > 0 && loops; length--) {
        bool fits = palette_size > 0 && loops <= ((uint64_t)1 << 63) / (uint64_t)palette_size;
        loops = fits ? loops * (uint64_t)palette_size : 0;
    }
    return loops;
}

const char *lw_loop_method_name(lw_loop_method method) {
    static const char *const names[] = {[LW_LOOP_LAZY] = "lazy",
                                        [LW_LOOP_TABLE] = "table",
                                        [LW_LOOP_MULTI_STEP] = "multi_step",
                                        [LW_LOOP_SWEEP] = "sweep"};
    return names[(size_t)method < LW_COUNT_OF(names) ? method : LW_LOOP_LAZY];
}

lw_status lw_check_search(const lw_model *model, int max_loop, const lw_job *job, lw_error *error) {
    LW_TRY(lw_model_validate(model, error));
    if (!job) {
        return lw_fail(error, LW_E_ARGUMENT, "a search needs a job");
    }
    if (max_loop < 1 || max_loop > LW_MAX_LOOP) {
        return lw_fail(error, LW_E_ARGUMENT, "max_loop must be from 1 to %d", LW_MAX_LOOP);
    }
    int longest = max_loop;
    bool may_be_many = !lw_loops_of_length(model->palette_size, max_loop);
    for (int length = max_loop; may_be_many && length > 0; length--) {
        longest = lw_shape_loops(model, length) == UINT64_MAX ? length - 1 : longest;
    }
    if (longest < max_loop && model->shape.slot_count) {
        return lw_fail(error, LW_E_TOO_LARGE,
                       "these slots allow more than 2^63 loops; fix more of them");
    }
    if (longest < max_loop) {
        return lw_fail(error, LW_E_TOO_LARGE,
                       "%d commands make more than 2^63 loops of length %d; the longest that can "
                       "be solved is %d",
                       model->palette_size, max_loop, longest);
    }
    return LW_OK;
}

static lw_status check_options(const lw_model *model, const lw_solve_options *options,
                               lw_error *error) {
    if (!options->count && !options->best && !options->max_routes) {
        return lw_fail(error, LW_E_ARGUMENT, "ask for at least one of count, best and max_routes");
    }
    if (options->max_routes && !model->cell) {
        return lw_fail(error, LW_E_ARGUMENT, "routes need a model with `cell`");
    }
    if ((options->shard || options->shards) &&
        (options->shard < 1 || options->shard > options->shards ||
         options->shards > LW_MAX_SHARDS || options->best)) {
        return lw_fail(
            error, LW_E_ARGUMENT,
            "a shard has no best wins, and is numbered from 1 to `shards`, of at most %d",
            LW_MAX_SHARDS);
    }
    return LW_OK;
}

static bool is_settled(const lw_solution *solution) {
    const lw_solve_options *asked = &solution->asked;
    return solution->lengths == asked->max_loop || (solution->more_routes && !asked->count);
}

/* Routes and counts up to this length, or all the way if the model has been tabulated. */
static bool search_up_to(lw_solver *solver, int length, lw_solution *solution) {
    const lw_solve_options *asked = &solution->asked;
    int last = solver->automaton->is_table ? asked->max_loop : length;
    if (asked->max_routes && !solution->more_routes && !lw_list_routes(solver, last, solution)) {
        return false;
    }
    return !asked->count || solution->lengths >= last || lw_count_wins(solver, last, solution);
}

static bool extend_preview(lw_solver *solver, int below, preview *early) {
    uint64_t work = solver->splitters->work;
    bool going = true;
    while (going && early->length + 1 < below && !is_settled(&early->solution) &&
           early->seconds < PREVIEW_SHARE * early->tabulating_seconds) {
        double began = lw_now();
        going = search_up_to(solver, ++early->length, &early->solution);
        early->seconds += lw_now() - began;
    }
    solver->splitters->work = work; /* which steers the real search */
    return going;
}

/* As lw_solver_tabulate with no cap, but a slow model's shorter lengths are previewed meanwhile.
 * A shard is of no use unfinished, and has no preview. */
static bool tabulate(lw_solver *solver, int length, preview *early) {
    for (size_t states = LW_MAX(2 * solver->states_tried, FIRST_STATES); !solver->shards;
         states *= 2) {
        double began = lw_now();
        if (!lw_solver_tabulate(solver, length, states)) {
            return false;
        }
        early->tabulating_seconds += lw_now() - began;
        if (solver->automaton->is_table || solver->states_tried < states ||
            early->tabulating_seconds < SLOW_SECONDS_A_STATE * (double)states) {
            break;
        }
        if (!extend_preview(solver, length, early)) {
            return false;
        }
    }
    return lw_solver_tabulate(solver, length, SIZE_MAX);
}

static bool search_all(lw_solver *solver, lw_solution *solution, preview *early) {
    const lw_solve_options *asked = &solution->asked;
    int usual = LW_MIN(USUAL_LENGTH, asked->max_loop);
    bool may_quit = asked->max_routes && asked->max_routes <= FEW_ROUTES && !asked->count;
    if (!may_quit && !tabulate(solver, usual, early)) {
        return false;
    }
    const int tries[] = {LW_MIN(QUICK_LENGTH, usual), usual, asked->max_loop};
    for (size_t i = 0; i < LW_COUNT_OF(tries) && !is_settled(solution); i++) {
        if (!tabulate(solver, tries[i], early) || !search_up_to(solver, tries[i], solution)) {
            return false;
        }
        lw_solver_learn_effort(solver, tries[i]);
        early->length = LW_MAX(early->length, tries[i]);
    }
    return !asked->best ||
           (tabulate(solver, asked->max_loop, early) && lw_find_best(solver, solution));
}

/* Leaves in the solution whichever of it and the preview got further. */
static void keep_finished_lengths(lw_solution *solution, lw_solution *early) {
    if (early->lengths > solution->lengths) {
        lw_solution behind = *solution;
        *solution = *early;
        *early = behind;
    }
    solution->cheapest = solution->fastest = (lw_win){0};
}

lw_status lw_solve_sweeping(const lw_model *model, const lw_solve_options *options,
                            lw_sweep_kernel *kernel, lw_job *job, lw_solution *solution,
                            lw_error *error) {
    if (!options || !solution) {
        return lw_fail(error, LW_E_ARGUMENT, "lw_solve needs options and a solution to fill in");
    }
    *solution = (lw_solution){.asked = *options};
    LW_TRY(lw_check_search(model, options->max_loop, job, error));
    LW_TRY(check_options(model, options, error));
    for (int length = 1; length <= options->max_loop; length++) {
        solution->loops[length - 1] = lw_shape_loops(model, length);
    }
    lw_solver solver;
    bool opened = lw_solver_open(&solver, model, options->max_loop, options->max_routes > 0, job);
    solver.shard = options->shard;
    solver.shards = options->shards;
    if (kernel) {
        solver.sweep_kernel = kernel;
        solver.always_sweeps = true;
    }
    preview early = {.solution = *solution};
    solution->finished = opened && search_all(&solver, solution, &early);
    lw_job_report_counts(job, NULL, 0);
    if (!solution->finished) {
        keep_finished_lengths(solution, &early.solution);
    }
    solution->method = solver.method;
    solution->vector = lw_kernel_for(job->options.vector)->instructions;
    lw_solution_release(&early.solution);
    lw_solver_close(&solver);
    if (!solution->finished) {
        return lw_job_fail(job, error);
    }
    return solution->wins || solution->shortest.loop.length ? LW_OK : LW_NO;
}

lw_status lw_solve(const lw_model *model, const lw_solve_options *options, lw_job *job,
                   lw_solution *solution, lw_error *error) {
    return lw_suits_peers(model, options, job)
               ? lw_solve_among_peers(model, options, job, solution, error)
               : lw_solve_sweeping(model, options, NULL, job, solution, error);
}

void lw_solution_release(lw_solution *solution) {
    if (solution) {
        free(solution->routes);
        solution->routes = NULL;
        solution->route_count = 0;
    }
}
