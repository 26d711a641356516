#include "model/runner.h"

#include "base/hash.h"
#include "base/memory.h"
#include "model/model.h"

#include <string.h>

enum { TICKS_BETWEEN_POLLS = 64 };
/* A run with a limit ends anyway, so looking for its circle is not worth more memory than this. */
enum { MOST_LAPS_UNDER_A_LIMIT = 1 << 16 };
/* Unrelated rhythms can put off a repeat for longer than anyone will wait. */
enum { TICKS_BEFORE_ASKING_FOR_HOPE = 1 << 14 };

lw_status lw_runner_open(lw_runner *runner, const lw_model *model, bool repeats, lw_job *job,
                         lw_error *error) {
    *runner = (lw_runner){.model = model,
                          .job = job,
                          .repeats = repeats,
                          .state = lw_job_alloc(job, 1, model->state_size),
                          .stories = lw_story_table_of(model, job),
                          .laps = lw_table_of(job, model->state_size)};
    return runner->state && lw_model_open(model, job, &runner->context) ? LW_OK
                                                                        : lw_job_fail(job, error);
}

void lw_runner_close(lw_runner *runner) {
    lw_model_close(runner->model, runner->context);
    lw_job_free(runner->job, runner->state);
    lw_job_free(runner->job, runner->run.route);
    lw_table_release(&runner->laps);
    lw_story_table_release(&runner->stories);
}

static bool goes_by_story(const lw_runner *runner) {
    return runner->narrates && (!runner->repeats || !runner->model->cell);
}

static lw_step narrate(lw_runner *runner, void *state, int command) {
    const uint64_t *beats = NULL;
    size_t count = 0;
    lw_step step = runner->model->narrate(runner->context, state, command, &beats, &count);
    if (step == LW_STEP_STOPPED ||
        (goes_by_story(runner) &&
         !lw_story_extend(&runner->stories, &runner->story, beats, count))) {
        return LW_STEP_STOPPED;
    }
    runner->beats = (int)LW_MIN((size_t)runner->beats + count, (size_t)INT32_MAX);
    return step;
}

static lw_outcome apply_rules(lw_runner *runner, void *state, int command, lw_events *events) {
    const lw_model *model = runner->model;
    lw_step step;
    if (runner->shows && model->play) {
        step = lw_model_play(model, runner->job, runner->context, state, command, events);
    } else if (runner->narrates && model->narrate) {
        step = narrate(runner, state, command);
    } else {
        step = model->step(runner->context, state, command);
    }
    switch (step) {
    case LW_STEP_GOES_ON:
        return LW_UNFINISHED;
    case LW_STEP_WON:
        return LW_WON;
    case LW_STEP_LOST:
        return runner->shows && model->looks.loss ? model->looks.loss(model->rules, state)
                                                  : LW_LOST;
    default:
        return LW_CUT_SHORT;
    }
}

static bool announce(lw_events *events, lw_event_type type, const char *name, int64_t value) {
    lw_event event = lw_event_of(type);
    event.phase = LW_PHASE_BUDGET;
    event.name = name;
    event.value = value;
    return lw_events_add(events, &event);
}

/* Adds the runner's own events to those of a tick, which begin at `first`, and dates them all. */
static bool close_events(const lw_runner *runner, lw_events *events, size_t first, lw_tally tally,
                         bool charged, lw_outcome outcome) {
    const lw_model *model = runner->model;
    if (charged && model->has_budget &&
        !announce(events, LW_EVENT_CHARGE, NULL, model->budget - tally.spent)) {
        return false;
    }
    if (outcome != LW_UNFINISHED) {
        const char *reason =
            outcome == LW_TIMED_OUT ? lw_outcome_name(outcome) : lw_outcome_reason(outcome);
        if (!announce(events, outcome == LW_WON ? LW_EVENT_WIN : LW_EVENT_LOSS, reason, 0)) {
            return false;
        }
        if (!charged && events->count - first > 1) {
            events->items[events->count - 1].phase = events->items[events->count - 2].phase;
        }
    }
    for (size_t i = first; i < events->count; i++) {
        events->items[i].tick = tally.ticks - 1;
    }
    /* The list is the caller's to free, but a run that never ends must not outgrow the job. */
    return events->count * sizeof *events->items <= lw_job_memory_left(runner->job) / 2;
}

lw_outcome lw_runner_step(lw_runner *runner, void *state, lw_tally *tally, int command,
                          lw_events *events) {
    size_t first = events ? events->count : 0;
    lw_outcome outcome = apply_rules(runner, state, command, events);
    bool charged = outcome == LW_UNFINISHED;
    tally->ticks++;
    if (charged) {
        tally->spent += runner->model->commands[command].cost;
        outcome = lw_limit_outcome(runner->model, *tally);
    }
    if (events && outcome != LW_CUT_SHORT &&
        !close_events(runner, events, first, *tally, charged, outcome)) {
        lw_job_stop(runner->job, LW_E_MEMORY);
        return LW_CUT_SHORT;
    }
    return outcome;
}

static bool note_cell(lw_runner *runner) {
    lw_run *run = &runner->run;
    if (!runner->model->cell) {
        return true;
    }
    run->player = runner->model->cell(runner->context, runner->state);
    if (runner->trail) {
        runner->trail[run->tally.ticks] = run->player;
    }
    if (runner->without_route || lw_same_cell(run->player, LW_NOWHERE) ||
        (run->route_length && lw_same_cell(run->player, run->route[run->route_length - 1]))) {
        return true;
    }
    if (run->route_length == runner->route_capacity &&
        !LW_JOB_RESERVE(runner->job, run->route, runner->route_capacity, run->route_length + 1)) {
        return false;
    }
    run->route[run->route_length++] = run->player;
    return true;
}

static int64_t lap_cost(const lw_runner *runner) {
    int64_t cost = 0;
    for (size_t i = 0; i < runner->commands.count; i++) {
        cost += runner->model->commands[runner->commands.items[i]].cost;
    }
    return cost;
}

/* How many more whole laps stay within the limits; INT64_MAX if none will ever end the run. */
static int64_t laps_left(const lw_runner *runner) {
    const lw_model *model = runner->model;
    lw_tally tally = runner->run.tally;
    int64_t cost = model->has_budget ? lap_cost(runner) : 0;
    int64_t left = cost ? (model->budget - 1 - tally.spent) / cost : INT64_MAX;
    if (model->has_tick_limit) {
        left = LW_MIN(left, (model->ticks - 1 - tally.ticks) / (int64_t)runner->commands.count);
    }
    return left;
}

/* What ends a loop that can neither win nor be killed, and has this many whole laps left. */
static lw_outcome outcome_at_limit(const lw_runner *runner, int64_t laps) {
    lw_tally tally = runner->run.tally;
    tally.ticks += laps * (int64_t)runner->commands.count;
    tally.spent += laps * lap_cost(runner);
    lw_outcome outcome = LW_UNFINISHED;
    for (size_t i = 0; outcome == LW_UNFINISHED; i++) {
        tally.ticks++;
        tally.spent += runner->model->commands[runner->commands.items[i]].cost;
        outcome = lw_limit_outcome(runner->model, tally);
    }
    return outcome;
}

static bool is_hopeless(const lw_runner *runner) {
    const lw_model *model = runner->model;
    return runner->run.tally.ticks >= TICKS_BEFORE_ASKING_FOR_HOPE && model->estimate &&
           model->estimate(runner->context, runner->state) == LW_NEVER;
}

/* At the start of each lap. A lap's state is numbered as the lap is, unless it has been seen. */
static lw_outcome watch_laps(lw_runner *runner) {
    int64_t length = (int64_t)runner->commands.count;
    int64_t lap = runner->run.tally.ticks / length;
    int64_t left = runner->shows ? laps_left(runner) : INT64_MAX;
    bool must_end = left != INT64_MAX;
    bool remembers = !must_end || runner->laps.count < MOST_LAPS_UNDER_A_LIMIT;
    uint32_t first_seen = remembers ? lw_table_intern(&runner->laps, runner->state)
                                    : lw_table_find(&runner->laps, runner->state);
    if (first_seen == LW_NO_ID || first_seen == lap) {
        if (remembers && first_seen == LW_NO_ID) {
            return LW_CUT_SHORT;
        }
        return !must_end && is_hopeless(runner) ? LW_STUCK : LW_UNFINISHED;
    }
    if (!runner->circles_from) {
        runner->circles_from = runner->run.tally.ticks;
        runner->circle_ticks = (lap - first_seen) * length;
    }
    if (!must_end) {
        return LW_STUCK;
    }
    return left > LW_MAX_CIRCLING / length ? outcome_at_limit(runner, left) : LW_UNFINISHED;
}

void lw_runner_rewind(lw_runner *runner, const void *state, lw_tally tally) {
    lw_run *run = &runner->run;
    memcpy(runner->state, state, runner->model->state_size);
    *run = (lw_run){.tally = tally,
                    .player = LW_NOWHERE,
                    .route = run->route,
                    .route_length = run->route_length};
}

void lw_runner_start(lw_runner *runner, lw_commands commands) {
    runner->commands = commands;
    runner->circles_from = 0;
    lw_table_clear(&runner->stories.keys);
    runner->story = LW_EMPTY_STORY;
    runner->beats = 0;
    runner->run.route_length = 0;
    lw_runner_rewind(runner, runner->model->start, (lw_tally){0});
    runner->run.outcome = runner->model->starts_won ? LW_WON : LW_UNFINISHED;
    lw_table_clear(&runner->laps);
    if (!note_cell(runner) ||
        (runner->repeats && lw_table_intern(&runner->laps, runner->state) == LW_NO_ID)) {
        runner->run.outcome = LW_CUT_SHORT;
    }
}

static bool is_end_foreseen(const lw_runner *runner) {
    const lw_run *run = &runner->run;
    return (run->outcome == LW_BUDGET_EXHAUSTED || run->outcome == LW_TIMED_OUT) &&
           lw_limit_outcome(runner->model, run->tally) == LW_UNFINISHED;
}

static bool has_next(const lw_runner *runner) {
    uint64_t played = runner->repeats ? 0 : (uint64_t)runner->run.tally.ticks;
    return runner->run.outcome == LW_UNFINISHED && played < runner->commands.count;
}

/* Marks the loss of a loop that circles, and announces it if it has been foreseen. */
static bool announce_circling(const lw_runner *runner, lw_events *events) {
    const lw_run *run = &runner->run;
    if (run->outcome != LW_BUDGET_EXHAUSTED && run->outcome != LW_TIMED_OUT) {
        return true;
    }
    if (is_end_foreseen(runner) &&
        !close_events(runner, events, events->count, run->tally, false, run->outcome)) {
        return false;
    }
    events->items[events->count - 1].value = 1;
    return true;
}

static void advance(lw_runner *runner, lw_events *events) {
    lw_run *run = &runner->run;
    size_t place = (size_t)((uint64_t)run->tally.ticks % runner->commands.count);
    run->outcome =
        lw_runner_step(runner, runner->state, &run->tally, runner->commands.items[place], events);
    /* Only a model that is shown must be able to tell where the hero was when it lost. */
    bool has_cell = run->outcome != LW_CUT_SHORT && (runner->shows || run->outcome != LW_LOST);
    if ((has_cell && !note_cell(runner)) ||
        (run->tally.ticks % TICKS_BETWEEN_POLLS == 0 && lw_job_should_stop(runner->job))) {
        run->outcome = LW_CUT_SHORT;
    }
    if (run->outcome == LW_UNFINISHED && runner->repeats && place + 1 == runner->commands.count) {
        run->outcome = watch_laps(runner);
    }
    run->circles = runner->circles_from && run->tally.ticks >= runner->circles_from;
    if (events && run->circles && !announce_circling(runner, events)) {
        lw_job_stop(runner->job, LW_E_MEMORY);
        run->outcome = LW_CUT_SHORT;
    }
}

lw_status lw_runner_tick(lw_runner *runner, lw_events *events, lw_error *error) {
    bool plays = has_next(runner);
    if (plays) {
        advance(runner, events);
    }
    if (runner->run.outcome == LW_CUT_SHORT) {
        return lw_model_fail(runner->job, error);
    }
    return plays ? LW_OK : LW_NO;
}

/* Counts all the whole circles that the limits allow, so that the rest can be played. */
static void skip_circles(lw_runner *runner) {
    lw_run *run = &runner->run;
    int64_t length = (int64_t)runner->commands.count;
    int64_t laps = laps_left(runner);
    laps -= laps % (runner->circle_ticks / length);
    run->skipped_ticks = laps * length;
    run->tally.ticks += run->skipped_ticks;
    run->tally.spent += laps * lap_cost(runner);
    run->outcome = LW_UNFINISHED;
}

lw_status lw_runner_play(lw_runner *runner, lw_commands commands, lw_events *events,
                         lw_error *error) {
    lw_run *run = &runner->run;
    lw_runner_start(runner, commands);
    while (has_next(runner)) {
        advance(runner, events);
    }
    if (is_end_foreseen(runner)) {
        if (events) {
            events->count--; /* the loss is announced again when it comes */
        }
        skip_circles(runner);
        runner->repeats = false; /* there is no more to learn from its laps */
        while (run->outcome == LW_UNFINISHED) {
            advance(runner, events);
        }
        runner->repeats = true;
    }
    if (run->outcome == LW_CUT_SHORT) {
        return lw_model_fail(runner->job, error);
    }
    return run->outcome == LW_WON ? LW_OK : LW_NO;
}

uint64_t lw_runner_key(const lw_runner *runner) {
    const lw_run *run = &runner->run;
    return goes_by_story(runner) ? lw_story_key(&runner->stories, runner->story)
                                 : lw_hash(run->route, run->route_length * sizeof *run->route);
}
