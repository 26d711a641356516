#include "loops/search/solver.h"

#include "base/memory.h"
#include "loops/automaton/tabulate.h"
#include "loops/words/pricing.h"

#include <math.h>

/* Break-even points, measured. */
enum {
    WORDS_FOR_TABLE = 1500,
    WORDS_FOR_MULTI_STEP = 1000,
    WORDS_PER_MINIMISED_STATE = 2000,
    WORDS_FOR_SWEEP = 200000,
    WORDS_PER_SWEPT_STATE = 100,
    USUAL_WORK_PER_WORD = 30,     /* as the splitter counts it */
    STATES_IN_A_MOMENT = 1 << 18, /* tabulated for the sake of lengths that are still to come */
};
enum { MOST_TABULATED_STATES = 1 << 22, FEWEST_LAZY_STATES = 256 };
#define MOST_LAZY_BYTES ((size_t)768 << 20)

static int cheapest_command(const lw_model *model) {
    int cost = model->commands[0].cost;
    for (int command = 1; command < model->palette_size; command++) {
        cost = LW_MIN(cost, model->commands[command].cost);
    }
    return cost;
}

bool lw_costs_differ(const lw_model *model) {
    for (int command = 1; command < model->palette_size; command++) {
        if (model->commands[command].cost != model->commands[0].cost) {
            return true;
        }
    }
    return false;
}

lw_limits lw_limits_of(const lw_model *model, int64_t ticks, int64_t budget) {
    int cheapest = cheapest_command(model);
    if (budget == 0) {
        return (lw_limits){1, LW_NO_LIMIT};
    }
    if (budget != LW_NO_LIMIT && cheapest > 0) {
        ticks = LW_MIN(ticks, (budget - 1) / cheapest + 1);
    }
    return (lw_limits){ticks, lw_costs_differ(model) ? budget : LW_NO_LIMIT};
}

static bool open_lazy(lw_solver *solver, int thread, bool has_cells) {
    lw_automaton *lazy = &solver->lazy[thread];
    if (!lw_automaton_open(lazy, solver->model, has_cells, solver->job)) {
        return false;
    }
    size_t threads = solver->model->thread_safe ? (size_t)solver->threads : 1;
    size_t bytes = LW_MIN(lw_job_memory_left(solver->job) / 3 * 2 / threads, MOST_LAZY_BYTES);
    lazy->most_states = LW_MAX(lw_automaton_states_in(lazy, bytes), FEWEST_LAZY_STATES);
    return true;
}

bool lw_solver_open(lw_solver *solver, const lw_model *model, int max_loop, bool has_cells,
                    lw_job *job) {
    int threads = job->options.threads;
    *solver = (lw_solver){
        .model = model,
        .job = job,
        .max_loop = max_loop,
        .rules = lw_limits_of(
            model, model->has_tick_limit ? LW_MIN(model->ticks, LW_NO_LIMIT) : LW_NO_LIMIT,
            model->has_budget ? LW_MIN(model->budget, LW_NO_LIMIT) : LW_NO_LIMIT),
        .lazy = lw_job_alloc(job, (size_t)threads, sizeof *solver->lazy),
        .splitters = lw_job_alloc(job, (size_t)threads, 2 * sizeof *solver->splitters),
        .threads = threads,
        .effort = 1,
        .sweep_kernel = lw_sweep_kernel_for(job->options.vector),
        .keeps_cells = has_cells};
    solver->automaton = solver->lazy;
    solver->most_words = INFINITY;
    if (model->shape.slot_count) {
        solver->most_words =
            pow(model->palette_size, lw_free_slots(&model->shape, 0, model->shape.slot_count));
    }
    if (lw_is_shaped(&model->shape)) {
        solver->shape = &model->shape;
        solver->shape_counters = lw_job_alloc(job, (size_t)threads, sizeof(lw_shape_counter));
    }
    return !lw_job_should_stop(job) && open_lazy(solver, 0, has_cells);
}

static void forget_plan(lw_solver *solver) {
    while (solver->half_lengths) {
        lw_halves_release(&solver->halves[--solver->half_lengths], solver->job);
    }
    lw_halves_release(&solver->slot_halves[0], solver->job);
    lw_halves_release(&solver->slot_halves[1], solver->job);
    lw_stages_release(&solver->stages, solver->job);
    lw_multi_step_release(&solver->multi_step, solver->job);
    lw_multi_step_release(&solver->rough_multi_step, solver->job);
    solver->rough_pairs.letters = 0;
    solver->is_planned = solver->tried_multi_step = false;
}

static void release_lazy(lw_solver *solver) {
    for (int thread = 0; solver->lazy && thread < solver->threads; thread++) {
        if (solver->lazy[thread].job) {
            lw_automaton_release(&solver->lazy[thread]);
        }
    }
}

void lw_solver_close(lw_solver *solver) {
    forget_plan(solver);
    release_lazy(solver);
    lw_automaton_release(&solver->table);
    lw_automaton_release(&solver->rough);
    lw_byte_automaton_release(&solver->byte_automaton, solver->job);
    for (int thread = 0; solver->splitters && thread < 2 * solver->threads; thread++) {
        if (solver->splitters[thread].job) {
            lw_splitter_release(&solver->splitters[thread]);
        }
    }
    for (int thread = 0; solver->shape_counters && thread < solver->threads; thread++) {
        lw_shape_counter_release(&solver->shape_counters[thread]);
    }
    lw_job_free(solver->job, solver->lazy);
    lw_job_free(solver->job, solver->splitters);
    lw_job_free(solver->job, solver->shape_counters);
}

double lw_solver_words(const lw_solver *solver, int length) {
    double words = 1;
    while (length-- > 0) {
        words *= solver->alphabet.count;
    }
    return LW_MIN(words, solver->most_words);
}

static double work_up_to(const lw_solver *solver, int last) {
    const lw_alphabet *alphabet = &solver->alphabet;
    double work = 0;
    for (int length = solver->model->shape.slot_count ? last : 1; length <= last; length++) {
        double turning = lw_solver_words(solver, length - alphabet->has_pauses);
        work += lw_solver_words(solver, length) + (alphabet->turns ? 3 * turning : 0);
    }
    return work;
}

/* Words without pauses do not line up with slots, so fixed ones then rule few of them out. */
static bool slots_rule_out_more(const lw_solver *solver) {
    int slots = solver->model->shape.slot_count;
    return slots && solver->alphabet.has_pauses &&
           solver->most_words <= lw_solver_words(solver, slots);
}

int lw_solver_plan(lw_solver *solver, lw_limits limits, lw_alphabet_options options, int last) {
    if (limits.budget != LW_NO_LIMIT && options.pricing == LW_UNPRICED) {
        options.pricing = LW_EXACT_PRICE;
    }
    if (!solver->is_planned || options.pricing != solver->alphabet_options.pricing ||
        options.drop_pauses != solver->alphabet_options.drop_pauses) {
        forget_plan(solver);
        lw_alphabet_of(solver->model, solver->automaton, options, &solver->alphabet);
        solver->alphabet_options = options;
        if (slots_rule_out_more(solver)) {
            options.drop_pauses = false;
            lw_alphabet_of(solver->model, solver->automaton, options, &solver->alphabet);
        }
        solver->is_planned = true;
    }
    last = solver->shape ? last : (int)LW_MIN(last, limits.ticks);
    solver->limits = limits;
    solver->work = work_up_to(solver, last);
    solver->work_done = 0;
    return last;
}

/* Shards must cut the work the same way on every machine, so theirs goes by the model alone. */
void lw_solver_learn_effort(lw_solver *solver, int length) {
    if (!solver->shards && !solver->automaton->is_table && solver->is_planned &&
        solver->effort == 1 && lw_solver_words(solver, length) < LW_WORDS_FOR_THREADS) {
        double usual = USUAL_WORK_PER_WORD * (work_up_to(solver, length) + 1);
        solver->effort = LW_MAX((double)solver->splitters->work / usual, 1);
    }
}

double lw_work_growth(double words) {
    return sqrt(words * sqrt(words));
}

static double states_as_costly_as(const lw_solver *solver, double words) {
    return 1.4 * solver->effort * lw_work_growth(words);
}

/* For this many words now, and the rest of the planned work later. */
static size_t states_worth_tabulating(const lw_solver *solver, double words) {
    double soon = states_as_costly_as(solver, words),
           later = states_as_costly_as(solver, solver->work);
    size_t states =
        (size_t)LW_MIN(LW_MAX(soon, LW_MIN(later, STATES_IN_A_MOMENT)), MOST_TABULATED_STATES);
    size_t bytes = solver->shards ? LW_DEFAULT_MEMORY : lw_job_memory_left(solver->job);
    return LW_MIN(states, lw_automaton_states_in(solver->lazy, bytes / 2));
}

/* A winning run starts no two laps in the same state and frame, which bounds what it can cost. */
static void drop_unreachable_budget(lw_solver *solver) {
    int64_t longest_win = (int64_t)solver->table.count * 4 * LW_MAX_LOOP;
    if (lw_surely_affordable(solver->model, longest_win, solver->rules.budget)) {
        solver->rules.budget = LW_NO_LIMIT;
    }
}

bool lw_solver_tabulate(lw_solver *solver, int length, size_t most_states) {
    if (solver->automaton->is_table) {
        return true;
    }
    lw_alphabet_options options = {.drop_pauses = true};
    int last = lw_solver_plan(solver, solver->rules, options, solver->max_loop);
    double words = work_up_to(solver, LW_MIN(length, last));
    size_t states = LW_MIN(states_worth_tabulating(solver, words), most_states);
    if (words * solver->effort < WORDS_FOR_TABLE || states <= solver->states_tried) {
        return true;
    }
    lw_job_report(solver->job, "states", -1);
    solver->states_tried = states;
    if (!lw_tabulate(solver->lazy, solver->rules.ticks, solver->states_tried, solver->keeps_cells,
                     &solver->table)) {
        return lw_job_stop_code(solver->job) == LW_E_NONE;
    }
    double worth_a_sweep = WORDS_FOR_SWEEP + (double)solver->lazy->count * WORDS_PER_SWEPT_STATE;
    if (solver->sweep_kernel && (solver->always_sweeps || solver->work >= worth_a_sweep)) {
        lw_byte_automaton_of(solver->lazy, solver->rules.ticks, solver->table.rhythm,
                             &solver->byte_automaton);
    }
    release_lazy(solver);
    forget_plan(solver);
    solver->automaton = &solver->table;
    solver->method = LW_LOOP_TABLE;
    /* A sweep gains nothing by minimising. But that can merge letters, which shards must agree on.
     */
    bool is_only_swept =
        !solver->keeps_cells && !solver->shards && solver->byte_automaton.span == LW_PAGE;
    if (!is_only_swept && solver->work >= (double)solver->table.count * WORDS_PER_MINIMISED_STATE &&
        !lw_minimise(&solver->table)) {
        return false;
    }
    drop_unreachable_budget(solver);
    return lw_make_rough_table(solver->model, &solver->table, solver->rules.ticks, &solver->rough);
}

static lw_halves *halves_for_slots(lw_solver *solver, int side, int length) {
    lw_halves *halves = &solver->slot_halves[side];
    int first = side ? solver->shape->slot_count - length : 0;
    if (!halves->count || halves->length != length) {
        lw_halves_release(halves, solver->job);
        lw_halves_for_slots(halves, solver->shape, first, first + length, &solver->alphabet,
                            solver->job);
    }
    return lw_job_stop_code(solver->job) == LW_E_NONE ? halves : NULL;
}

lw_halves *lw_solver_halves(lw_solver *solver, int side, int length) {
    if (solver->model->shape.slot_count && !solver->alphabet.has_pauses) {
        return halves_for_slots(solver, side, length);
    }
    while (solver->half_lengths <= length && lw_job_stop_code(solver->job) == LW_E_NONE) {
        lw_halves *next = &solver->halves[solver->half_lengths++];
        lw_halves_extend(next, next == solver->halves ? NULL : next - 1, &solver->alphabet,
                         solver->job);
    }
    return lw_job_stop_code(solver->job) == LW_E_NONE ? &solver->halves[length] : NULL;
}

static bool prepare_rough(lw_solver *solver) {
    return lw_multi_step_build(&solver->rough_multi_step, &solver->rough, &solver->alphabet,
                               solver->work) &&
           lw_find_alike_pairs(&solver->rough, &solver->alphabet, &solver->rough_pairs);
}

const lw_multi_step_table *lw_solver_multi_step(lw_solver *solver, double words) {
    if (!solver->automaton->is_table || words < WORDS_FOR_MULTI_STEP) {
        return NULL;
    }
    if (!solver->tried_multi_step) {
        solver->tried_multi_step = true;
        if (!lw_multi_step_build(&solver->multi_step, &solver->table, &solver->alphabet,
                                 solver->work) ||
            (solver->rough.count && !prepare_rough(solver))) {
            lw_multi_step_release(&solver->multi_step, solver->job);
        }
    }
    return solver->multi_step.longest ? &solver->multi_step : NULL;
}

lw_splitter *lw_solver_splitter(lw_solver *solver, int thread) {
    lw_splitter *splitter = &solver->splitters[thread];
    splitter->job = solver->job;
    splitter->thread = thread;
    splitter->kernel = lw_kernel_for(solver->job->options.vector);
    splitter->automaton = solver->automaton->is_table ? &solver->table : &solver->lazy[thread];
    if (!splitter->automaton->job && !open_lazy(solver, thread, solver->keeps_cells)) {
        return NULL;
    }
    return splitter;
}

lw_splitter *lw_solver_rough_splitter(lw_solver *solver, int thread) {
    lw_splitter *splitter = &solver->splitters[solver->threads + thread];
    splitter->job = solver->job;
    splitter->thread = thread;
    splitter->kernel = lw_kernel_for(solver->job->options.vector);
    splitter->automaton = &solver->rough;
    return splitter;
}
