#include "own_rules/host.h"

#include "classes/level.h"
#include "own_rules/machine.h"

#include <stdlib.h>

/* A model whose state is a number in its machine. */
typedef struct hosted {
    lw_model model;
    gd_host *host;
    gd_machine machine;
    int64_t spot_checks;
    uint32_t start;
    /* The request that is on its way to the script. */
    const lw_draft *draft;
    uint32_t state;
    int command;
    lw_status status;
} hosted;

static lw_status record(gd_host *host, lw_status status, const lw_error *error) {
    if (status > LW_NO && host->status == LW_OK) {
        host->status = status;
        host->failure = *error;
        lw_job_stop(host->job, LW_E_RULES);
    }
    return status;
}

/* A search that wants one of a state's commands nearly always wants the others, and taking them
 * together saves passing between threads, and live rules a journey. Turns wait until asked for,
 * since counting never needs them. */
static void learn_row(void *user) {
    hosted *self = user;
    const gd_palette *palette = &self->machine.palette;
    lw_error error;
    lw_status status = LW_OK;
    for (int command = 0; command < palette->count && status == LW_OK; command++) {
        bool is_wanted = command == self->command || !palette->commands[command].turn;
        if (is_wanted && !lw_job_stop_code(self->host->job)) {
            status = gd_machine_learn(&self->machine, self->state, command, &error);
        }
    }
    record(self->host, status, &error);
}

static lw_cell cell(void *context, const void *state) {
    return ((const hosted *)context)->machine.states[*(const uint32_t *)state].cell;
}

static lw_step narrate(void *context, void *state, int command, const uint64_t **beats,
                       size_t *beat_count) {
    hosted *self = context;
    const gd_host *host = self->host;
    uint32_t *number = state;
    if (!gd_machine_edge(&self->machine, *number, command)->is_known &&
        !lw_job_should_stop(host->job)) {
        self->state = *number;
        self->command = command;
        gd_relay_send(host->relay, learn_row, self);
    }
    const gd_edge *edge = gd_machine_edge(&self->machine, *number, command);
    *beats = &edge->notes;
    *beat_count = edge->notes != 0;
    if (!edge->is_known) {
        return LW_STEP_STOPPED;
    }
    *number = edge->next;
    return edge->outcome;
}

static lw_step step(void *context, void *state, int command) {
    const uint64_t *beats;
    size_t beat_count;
    return narrate(context, state, command, &beats, &beat_count);
}

/* LW_NO when the script does not allow the map. */
static lw_status build_rules(const hosted *self, gd_value *rules, lw_error *error) {
    gd_vocabulary *vocabulary = self->host->vocabulary;
    gd_value level, allowed;
    LW_TRY(gd_script_instantiate(vocabulary->script, rules, error));
    if (!gd_script_has(*rules, "_build")) {
        return lw_fail(error, LW_E_RULES, "a level's rules need _build(level) to read its map");
    }
    LW_TRY(gd_level_of_draft(vocabulary, self->draft, &level, error));
    LW_TRY(gd_script_call(*rules, gd_name("_build"), &level, 1, &allowed, error));
    return gd_to_bool(allowed) ? LW_OK : LW_NO;
}

static lw_status open_model(hosted *self, lw_error *error) {
    const gd_host *host = self->host;
    gd_machine *machine = &self->machine;
    gd_value rules = host->rules;
    if (lw_job_should_stop(host->job)) {
        return lw_job_fail(host->job, error);
    }
    if (host->vocabulary) {
        LW_TRY(build_rules(self, &rules, error));
    }
    LW_TRY(gd_machine_open(machine, rules, host->most_states, host->job, error));
    int64_t budget = gd_to_int(machine->rules->budget);
    int64_t ticks = gd_to_int(machine->rules->tick_limit);
    self->model = (lw_model){.rules = self,
                             .state_size = sizeof self->start,
                             .start = &self->start,
                             .commands = machine->palette.commands,
                             .palette_size = machine->palette.size,
                             .command_count = machine->palette.count,
                             .has_budget = budget != LW_UNLIMITED,
                             .has_tick_limit = ticks != LW_UNLIMITED,
                             .budget = budget,
                             .ticks = ticks,
                             .step = step,
                             .has_frames = machine->palette.has_turns,
                             .cell = machine->has_cells ? cell : NULL,
                             .narrate = narrate};
    return LW_OK;
}

static void begin(void *user) {
    hosted *self = user;
    lw_error error;
    self->status = record(self->host, open_model(self, &error), &error);
}

static void end(void *user) {
    hosted *self = user;
    lw_error error;
    if (self->status == LW_OK && !lw_job_stop_code(self->host->job)) {
        record(self->host, gd_machine_audit(&self->machine, self->spot_checks, &error), &error);
    }
    if (self->machine.job) {
        gd_machine_close(&self->machine);
    }
}

static void release(void *user, const lw_model *model) {
    const gd_host *host = user;
    hosted *self = model->rules;
    gd_relay_send(host->relay, end, self);
    free(self);
}

static lw_status build(void *user, const lw_draft *draft, const lw_model **model, lw_error *error) {
    gd_host *host = user;
    hosted *self = calloc(1, sizeof *self);
    if (!self) {
        return lw_fail_memory(error);
    }
    *self = (hosted){
        .model.rules = self, .host = host, .draft = draft, .spot_checks = host->spot_checks};
    host->spot_checks = 0;
    gd_relay_send(host->relay, begin, self);
    lw_status status = self->status;
    *model = status == LW_OK ? &self->model : NULL;
    if (status != LW_OK) {
        release(host, &self->model);
    }
    if (status > LW_NO && error) {
        *error = host->failure;
    }
    return status;
}

lw_rules_source gd_host_source(gd_host *host) {
    return (lw_rules_source){.user = host, .build = build, .release = release};
}
