/* Runs one command of a script, in either style. */
#include "own_rules/machine.h"

static const char *shown(const gd_machine *machine, uint32_t state) {
    return gd_to_chars(machine->states[state].value);
}

/* Fills in the edge from what the script said during the tick, and the state that it then has. */
static lw_status conclude(gd_machine *machine, gd_value after, gd_edge *edge, lw_error *error) {
    const gd_rules *rules = machine->rules;
    edge->notes = rules->notes;
    edge->outcome = rules->has_lost ? LW_STEP_LOST : rules->has_won ? LW_STEP_WON : LW_STEP_GOES_ON;
    if (edge->outcome == LW_STEP_LOST) {
        return LW_OK;
    }
    if (machine->is_live) {
        LW_TRY(gd_script_call(machine->object, machine->methods.key, NULL, 0, &after, error));
    }
    return gd_machine_number(machine, after, &edge->next, error);
}

/* Live rules must be in `state` already, and are left after the command. */
static lw_status play(gd_machine *machine, uint32_t state, int command, gd_edge *edge,
                      lw_error *error) {
    gd_value name = machine->palette.names[command], after;
    *edge = (gd_edge){.next = state, .outcome = LW_STEP_GOES_ON, .is_known = true};
    machine->rules->has_won = machine->rules->has_lost = false;
    machine->rules->notes = 0;
    if (!machine->is_live) {
        LW_TRY(gd_script_call(machine->object, machine->methods.step,
                              GD_LIST(gd_deep_copy(machine->states[state].value), name), &after,
                              error));
        return conclude(machine, after, edge, error);
    }
    if (!LW_JOB_RESERVE(machine->job, machine->done, machine->done_capacity,
                        machine->done_count + 1)) {
        return lw_job_fail(machine->job, error);
    }
    LW_TRY(gd_script_call(machine->object, machine->methods.execute, &name, 1, &after, error));
    gd_link *link = &machine->done[machine->done_count++];
    *link = (gd_link){.previous = state, .command = command};
    lw_status status = conclude(machine, after, edge, error);
    link->state = edge->next;
    return status;
}

static lw_status undo(gd_machine *machine, lw_error *error) {
    gd_link link = machine->done[--machine->done_count];
    gd_value name = machine->palette.names[link.command], key;
    LW_TRY(gd_script_call(machine->object, machine->methods.undo, &name, 1, &key, error));
    LW_TRY(gd_script_call(machine->object, machine->methods.key, NULL, 0, &key, error));
    if (godot.variant_hash_compare(&key, &machine->states[link.previous].value)) {
        return LW_OK;
    }
    return lw_fail(error, LW_E_RULES,
                   "_undo(\"%s\") did not restore the state %.80s, but left %.80s",
                   gd_to_chars(name), shown(machine, link.previous), gd_to_chars(key));
}

void gd_machine_rewind(gd_machine *machine) {
    lw_error ignored;
    while (machine->done_count && undo(machine, &ignored) == LW_OK) {
    }
}

static lw_status replay(gd_machine *machine, uint32_t state, int command, lw_error *error) {
    gd_edge known = *gd_machine_edge(machine, state, command), again;
    LW_TRY(play(machine, state, command, &again, error));
    if (again.outcome == known.outcome && again.next == known.next && again.notes == known.notes) {
        return again.outcome != LW_STEP_GOES_ON && machine->is_live ? undo(machine, error) : LW_OK;
    }
    static const char *const outcomes[] = {"", "a win in ", "a loss in "};
    return lw_fail(
        error, LW_E_RULES,
        "the rules are not deterministic: '%s' in the state %.50s gave %s%.50s, and then "
        "%s%.50s; all that they depend on must be in the state",
        machine->palette.commands[command].name, shown(machine, state), outcomes[known.outcome],
        shown(machine, known.next), outcomes[again.outcome], shown(machine, again.next));
}

/* Brings live rules to a state: undoes to where its first way parts from ours, and follows that. */
static lw_status travel(gd_machine *machine, uint32_t state, lw_error *error) {
    if (!machine->is_live ||
        (machine->done_count && machine->done[machine->done_count - 1].state == state)) {
        return LW_OK;
    }
    size_t depth = machine->states[state].depth, steps = 0;
    if (!LW_JOB_RESERVE(machine->job, machine->way, machine->way_capacity, depth + 1)) {
        return lw_job_fail(machine->job, error);
    }
    for (; depth && (depth > machine->done_count || machine->done[depth - 1].state != state);
         depth--) {
        machine->way[steps++] = machine->states[state].first;
        state = machine->states[state].first.previous;
    }
    while (machine->done_count > depth) {
        LW_TRY(undo(machine, error));
    }
    while (steps--) {
        LW_TRY(replay(machine, machine->way[steps].previous, machine->way[steps].command, error));
    }
    return LW_OK;
}

static bool changes_nothing(const gd_machine *machine, int command) {
    return gd_type_of(machine->palette.names[command]) == GD_TYPE(NIL);
}

lw_status gd_machine_learn(gd_machine *machine, uint32_t state, int command, lw_error *error) {
    if (gd_machine_edge(machine, state, command)->is_known) {
        return LW_OK;
    }
    gd_edge edge = {.next = state, .outcome = LW_STEP_GOES_ON, .is_known = true};
    if (!changes_nothing(machine, command)) {
        LW_TRY(travel(machine, state, error));
        LW_TRY(play(machine, state, command, &edge, error));
        LW_TRY(machine->is_live ? undo(machine, error) : LW_OK);
    }
    *gd_machine_edge(machine, state, command) = edge;
    gd_state *next = &machine->states[edge.next];
    if (edge.outcome == LW_STEP_GOES_ON && edge.next && !next->depth) {
        next->depth = machine->states[state].depth + 1;
        next->first = (gd_link){edge.next, state, command};
    }
    return LW_OK;
}

lw_status gd_machine_confirm(gd_machine *machine, uint32_t state, int command, lw_error *error) {
    if (changes_nothing(machine, command)) {
        return LW_OK;
    }
    LW_TRY(travel(machine, state, error));
    return replay(machine, state, command, error);
}
