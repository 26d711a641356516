#include "own_rules/machine/audit.h"

#include "base/random.h"

#include <string.h>

enum { RUN_TICKS = 16, LONGEST_LOOP_RUN = 10000 };

typedef struct auditor {
    gd_machine *machine;
    const gd_audit *asked;
    uint64_t last_play;
    gd_column confirmed; /* by edge */
    lw_random random;
} auditor;

static lw_status follow(gd_machine *machine, uint32_t state, int command, gd_edge *edge,
                        lw_error *error) {
    LW_TRY(gd_machine_learn(machine, state, 1U << command, error));
    *edge = gd_machine_edge(machine, state, command);
    return gd_machine_link(machine, state, command) ? LW_OK : lw_fail_memory(error);
}

static lw_status replay_commands(auditor *self, gd_value names, lw_error *error) {
    gd_machine *machine = self->machine;
    int64_t count = gd_size(names), ticks = self->asked->repeats ? LONGEST_LOOP_RUN : count;
    uint32_t state = self->asked->origin;
    gd_edge edge = 0;
    for (int64_t tick = 0; count && tick < ticks; tick++, state = gd_edge_next(edge)) {
        int command = gd_palette_find(&machine->palette, gd_at(names, tick % count));
        if (command < 0 || (tick && gd_edge_outcome(edge) != LW_STEP_GOES_ON)) {
            break;
        }
        size_t place = gd_machine_place(machine, state, command);
        LW_TRY(follow(machine, state, command, &edge, error));
        if (!gd_column_get(&self->confirmed, place)) {
            LW_TRY(gd_machine_confirm(machine, state, command, error));
            gd_column_set(&self->confirmed, place, true);
        }
    }
    return LW_OK;
}

static bool is_among(const char *word, const char *const *words) {
    while (*words && strcmp(word, *words) != 0) {
        words++;
    }
    return *words != NULL;
}

/* A suggestion's commands are for another level. */
static lw_status replay_report(auditor *self, const char *key, gd_value value, lw_error *error) {
    bool has_keys = gd_type_of(value) == GD_TYPE(DICTIONARY);
    if ((!has_keys && gd_type_of(value) != GD_TYPE(ARRAY)) ||
        self->machine->plays > self->last_play ||
        is_among(key, (const char *[]){"suggestions", "cells", "heat", NULL})) {
        return LW_OK;
    }
    if (!has_keys && is_among(key, (const char *[]){"solution", "loop", "commands", NULL})) {
        return replay_commands(self, value, error);
    }
    gd_value keys = gd_ask(value, "keys"), items = has_keys ? gd_ask(value, "values") : value;
    lw_status status = LW_OK;
    for (int64_t i = 0, count = gd_size(items); status == LW_OK && i < count; i++) {
        size_t mark = gd_pool_mark();
        status = replay_report(self, has_keys ? gd_to_chars(gd_at(keys, i)) : "", gd_at(items, i),
                               error);
        gd_pool_drain(mark);
    }
    return status;
}

/* Plays known edges again in a new order, which also brings out anything that a key leaves out. */
static lw_status check_determinism(auditor *self, lw_error *error) {
    gd_machine *machine = self->machine;
    uint32_t state = self->asked->origin;
    for (int64_t tick = 0; tick < self->asked->ticks && machine->plays <= self->last_play; tick++) {
        int count = machine->palette.count, command = lw_random_below(&self->random, count);
        for (int i = 0; i < count && !gd_machine_edge(machine, state, command); i++) {
            command = (command + 1) % count;
        }
        gd_edge edge = gd_machine_edge(machine, state, command);
        if (edge) {
            LW_TRY(follow(machine, state, command, &edge, error));
            LW_TRY(gd_machine_confirm(machine, state, command, error));
        }
        state = gd_edge_next(edge);
        /* Now and then from anywhere, since a random run stays near the start. */
        if (gd_edge_outcome(edge) != LW_STEP_GOES_ON || tick % RUN_TICKS == RUN_TICKS - 1) {
            state = (uint32_t)lw_random_below(&self->random, (int)machine->states.count);
            bool has_way = state < machine->first.count && machine->first.items[state].depth;
            state = has_way || !machine->is_live ? state : machine->start;
        }
    }
    return LW_OK;
}

static lw_status find_cell(gd_machine *machine, uint32_t state, uint32_t *cell, lw_error *error) {
    const gd_fact *cells = &machine->facts[GD_CELL];
    if (gd_to_bool(cells->method) && !gd_column_get(&cells->known, state)) {
        LW_TRY(gd_machine_ask(machine, GD_CELL, state, error));
    }
    *cell = gd_column_get(&cells->known, state);
    return LW_OK;
}

/* Plays one random run twice: as it is, and with its turns folded into its moves. */
static lw_status check_turns(auditor *self, lw_buffer *run, lw_error *error) {
    gd_machine *machine = self->machine;
    uint32_t real = machine->start, folded = real, real_cell = 0, folded_cell = 0;
    for (int tick = 0, frame = 0; tick < RUN_TICKS; tick++) {
        int command = lw_random_below(&self->random, machine->palette.size);
        const lw_model_command *declared = &machine->palette.commands[command];
        lw_buffer_format(run, "%s%s", tick ? " " : "", declared->name);
        gd_edge is = 0, promised = 0;
        LW_TRY(follow(machine, real, command, &is, error));
        LW_TRY(follow(machine, folded, declared->in_frame[frame], &promised, error));
        real = gd_edge_next(is);
        folded = gd_edge_next(promised);
        frame = (frame + declared->turn) % 4;
        LW_TRY(find_cell(machine, real, &real_cell, error));
        LW_TRY(find_cell(machine, folded, &folded_cell, error));
        if (gd_edge_outcome(is) != gd_edge_outcome(promised) || real_cell != folded_cell) {
            return lw_fail(error, LW_E_RULES,
                           "the rules do not turn as _turns() says, when playing '%s'; if time "
                           "passes in a turn, also list a command that only waits, with 0",
                           run->failed ? "" : run->text);
        }
        if (gd_edge_outcome(is) != LW_STEP_GOES_ON) {
            break;
        }
    }
    return LW_OK;
}

lw_status gd_machine_audit(gd_machine *machine, const gd_audit *audit, lw_error *error) {
    auditor self = {machine, audit, .last_play = machine->plays + audit->most_plays};
    lw_status status = replay_report(&self, "", audit->answer, error);
    gd_column_release(&self.confirmed);
    LW_TRY(status);
    status = check_determinism(&self, error);
    for (int64_t ticks = audit->ticks; status == LW_OK && machine->palette.has_turns && ticks > 0 &&
                                       machine->plays <= self.last_play;
         ticks -= RUN_TICKS) {
        lw_buffer run = {0};
        status = check_turns(&self, &run, error);
        lw_buffer_release(&run);
    }
    return status;
}
