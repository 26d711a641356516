#include "own_rules/model.h"

#include "own_rules/host.h"

/* A search that has asked for a fact so often wants it of every state, and to ask with each step
 * saves passing between threads. */
enum { ASKS_BEFORE_EAGER = 256, WATCH_RARITY = 16 };

typedef struct question {
    gd_machine *machine;
    uint32_t state;
    int about; /* a command or a fact */
    const gd_host *host;
    lw_cell target;
    uint32_t distance;
} question;

/* A search that wants one of a state's commands nearly always wants the others, and taking them
 * together saves passing between threads, and live rules a journey. Turns wait until asked for,
 * since counting never needs them. */
static lw_status learn_row(void *user, lw_error *error) {
    const question *asked = user;
    const gd_host *host = asked->host;
    gd_machine *machine = asked->machine;
    /* Watching is slow in a large scene, so it grows rarer. */
    if (machine->plays >= machine->next_watch &&
        (machine->is_live || (host && host->spot_checks))) {
        machine->next_watch = machine->plays + machine->plays / WATCH_RARITY;
        gd_machine_watch(machine);
    }
    uint32_t commands = 1U << asked->about;
    for (int command = 0; host && command < machine->palette.count; command++) {
        commands |= (uint32_t)!machine->palette.commands[command].turn << command;
    }
    lw_status status = gd_machine_learn(machine, asked->state, commands, error);
    machine->is_watching = false;
    return status;
}

static bool put(gd_work *work, question *asked) {
    asked->host = gd_host_now();
    return !(asked->host && lw_job_should_stop(asked->host->job)) &&
           gd_host_call(work, asked) == LW_OK;
}

static gd_edge learn(gd_machine *machine, uint32_t state, int command) {
    put(learn_row, &(question){machine, state, .about = command});
    return gd_machine_edge(machine, state, command);
}

static lw_step step(void *context, void *state, int command) {
    gd_machine *machine = ((gd_model_rules *)context)->machine;
    uint32_t *number = state;
    gd_edge edge = gd_machine_edge(machine, *number, command);
    edge = edge ? edge : learn(machine, *number, command);
    if (!edge || (machine->is_live && !gd_machine_link(machine, *number, command))) {
        return LW_STEP_STOPPED;
    }
    *number = gd_edge_next(edge);
    return gd_edge_outcome(edge);
}

static lw_step narrate(void *context, void *state, int command, const uint64_t **beats,
                       size_t *beat_count) {
    gd_model_rules *self = context;
    size_t place = gd_machine_place(self->machine, *(uint32_t *)state, command);
    lw_step outcome = step(context, state, command);
    self->beat = gd_column_get(&self->machine->notes, place);
    *beats = &self->beat;
    *beat_count = self->beat != 0;
    return outcome;
}

static lw_status ask_fact(void *user, lw_error *error) {
    const question *asked = user;
    return gd_machine_ask(asked->machine, asked->about, asked->state, error);
}

/* 0 if the script has failed, which has stopped the search. */
static uint32_t fact_of(void *context, const void *state, int which) {
    gd_machine *machine = ((gd_model_rules *)context)->machine;
    gd_fact *fact = &machine->facts[which];
    uint32_t number = *(const uint32_t *)state;
    if (!gd_column_get(&fact->known, number)) {
        fact->is_eager |= ++fact->times_asked > ASKS_BEFORE_EAGER;
        const gd_host *host = gd_host_now();
        if ((host && host->status != LW_OK) ||
            gd_host_call(ask_fact, &(question){machine, number, .about = which}) != LW_OK) {
            return 0;
        }
    }
    return fact->known.items[number] ^ GD_FACT_FLIP;
}

static lw_cell cell(void *context, const void *state) {
    uint32_t packed = fact_of(context, state, GD_CELL);
    return lw_cell_at((int)(packed & UINT16_MAX), (int)(packed >> 16));
}

static uint32_t estimate(void *context, const void *state) {
    return fact_of(context, state, GD_ESTIMATE);
}

static lw_status ask_distance(void *user, lw_error *error) {
    question *asked = user;
    gd_value answer, state = gd_machine_state(asked->machine, asked->state);
    LW_TRY(gd_without_frames(gd_script_call(asked->machine->object, gd_name("_distance"),
                                            GD_LIST(state, gd_cell(asked->target)), &answer, error),
                             error));
    return gd_read_estimate(answer, &asked->distance, error);
}

static uint32_t distance(void *context, const void *state, lw_cell target) {
    question asked = {((gd_model_rules *)context)->machine, *(const uint32_t *)state,
                      .target = target};
    return put(ask_distance, &asked) ? asked.distance : 0;
}

lw_model gd_model_of(gd_model_rules *rules) {
    gd_machine *machine = rules->machine;
    int64_t budget = gd_to_int(machine->rules->budget);
    int64_t ticks = gd_to_int(machine->rules->tick_limit);
    /* With turns, an estimate would have to hold in every frame. */
    bool has_estimate =
        gd_to_bool(machine->facts[GD_ESTIMATE].method) && !machine->palette.has_turns;
    return (lw_model){.rules = rules,
                      .state_size = sizeof machine->start,
                      .start = &machine->start,
                      .commands = machine->palette.commands,
                      .palette_size = machine->palette.size,
                      .command_count = machine->palette.count,
                      .has_budget = budget != LW_UNLIMITED,
                      .has_tick_limit = ticks != LW_UNLIMITED,
                      .budget = budget,
                      .ticks = ticks,
                      .step = step,
                      .has_frames = machine->palette.has_turns,
                      .is_numbered = true,
                      .cell = gd_to_bool(machine->facts[GD_CELL].method) ? cell : NULL,
                      .distance = gd_script_has(machine->object, "_distance") ? distance : NULL,
                      .estimate = has_estimate ? estimate : NULL,
                      .narrate = narrate};
}
