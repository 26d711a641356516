/* A machine's numbering of states. */
#include "own_rules/machine.h"

#include <string.h>

enum { DEEPEST_STATE = 16 };

/* Objects are compared by identity, so a state that held one would hide its changes. */
static bool is_plain(gd_value value, int depth) {
    gd_type type = gd_type_of(value);
    if (type == GD_TYPE(DICTIONARY)) {
        return is_plain(gd_ask(value, "keys"), depth) && is_plain(gd_ask(value, "values"), depth);
    }
    if (type != GD_TYPE(ARRAY)) {
        return type != GD_TYPE(OBJECT) && type != GD_TYPE(CALLABLE) && type != GD_TYPE(SIGNAL);
    }
    bool plain = depth < DEEPEST_STATE;
    for (int64_t i = gd_size(value); plain && i > 0; i--) {
        plain = is_plain(gd_at(value, i - 1), depth + 1);
    }
    return plain;
}

static lw_status find_cell(gd_machine *machine, gd_state *state, lw_error *error) {
    gd_value cell;
    LW_TRY(gd_script_call(machine->object, machine->methods.cell,
                          GD_LIST(gd_deep_copy(state->value)), &cell, error));
    gd_point point = gd_to_point(cell);
    state->cell = gd_to_cell(cell);
    if (gd_type_of(cell) != GD_TYPE(VECTOR2I) || point.x < 0 || point.y < 0 ||
        point.x != state->cell.x || point.y != state->cell.y) {
        return lw_fail(error, LW_E_RULES,
                       "_cell() must return a Vector2i with x and y from 0 to %d, not %.60s",
                       INT16_MAX, gd_to_chars(cell));
    }
    return LW_OK;
}

static lw_status add_state(gd_machine *machine, gd_value value, lw_error *error) {
    size_t count = machine->count, width = (size_t)machine->palette.count;
    if (gd_type_of(value) == GD_TYPE(NIL) || !is_plain(value, 0)) {
        return lw_fail(error, LW_E_RULES,
                       "a state must be plain data, such as an int, a packed array or an Array of "
                       "such, with no object in it; the rules gave %.60s",
                       gd_to_chars(value));
    }
    if (count >= machine->most_states) {
        return lw_fail(error, LW_E_GAVE_UP,
                       "the rules have more than %zu states; keep counters that only grow out of "
                       "the state, or raise max_states",
                       machine->most_states);
    }
    if (!LW_JOB_RESERVE(machine->job, machine->states, machine->state_capacity, count + 1) ||
        !LW_JOB_RESERVE(machine->job, machine->edges, machine->edge_capacity,
                        (count + 1) * width)) {
        return lw_job_fail(machine->job, error);
    }
    /* The script may go on changing its own. */
    gd_value copy = gd_deep_copy(value);
    gd_keep(gd_entry(machine->numbers, copy), gd_int((int64_t)count));
    machine->states[count] = (gd_state){.value = copy, .cell = LW_NOWHERE};
    memset(&machine->edges[count * width], 0, width * sizeof *machine->edges);
    machine->count++;
    return machine->has_cells ? find_cell(machine, &machine->states[count], error) : LW_OK;
}

lw_status gd_machine_number(gd_machine *machine, gd_value value, uint32_t *number,
                            lw_error *error) {
    gd_value known = gd_get(machine->numbers, value);
    if (gd_type_of(known) == GD_TYPE(INT)) {
        *number = (uint32_t)gd_to_int(known);
        return LW_OK;
    }
    *number = (uint32_t)machine->count;
    return add_state(machine, value, error);
}

static lw_status choose_style(gd_machine *machine, lw_error *error) {
    gd_value object = machine->object;
    if (gd_script_has(object, "_step") && gd_script_has(object, "_start")) {
        return LW_OK;
    }
    if (!gd_script_has(object, "_execute") || !gd_script_has(object, "_undo") ||
        !gd_script_has(object, "_key")) {
        return lw_fail(error, LW_E_RULES,
                       "the rules need _start() and _step(), or _key(), _execute() and _undo()");
    }
    if (machine->rules->in_use) {
        return lw_fail(error, LW_E_RULES,
                       "another search is executing these rules; give each an instance of its own");
    }
    machine->is_live = machine->rules->in_use = true;
    return LW_OK;
}

lw_status gd_machine_open(gd_machine *machine, gd_value rules, size_t most_states, lw_job *job,
                          lw_error *error) {
    *machine = (gd_machine){.job = job,
                            .rules = gd_instance_of(rules, &gd_rules_class),
                            .has_cells = gd_script_has(rules, "_cell"),
                            .most_states = most_states};
    gd_keep(&machine->object, rules);
    gd_keep(&machine->numbers, gd_construct(GD_TYPE(DICTIONARY), NULL, 0));
    gd_keep(&machine->methods.step, gd_name("_step"));
    gd_keep(&machine->methods.execute, gd_name("_execute"));
    gd_keep(&machine->methods.undo, gd_name("_undo"));
    gd_keep(&machine->methods.key, gd_name("_key"));
    gd_keep(&machine->methods.cell, gd_name("_cell"));
    LW_TRY(gd_palette_read(&machine->palette, rules, error));
    LW_TRY(choose_style(machine, error));
    gd_value start;
    LW_TRY(gd_script_ask(rules, machine->is_live ? "_key" : "_start", &start, error));
    return add_state(machine, start, error);
}

void gd_machine_close(gd_machine *machine) {
    gd_machine_rewind(machine);
    if (machine->is_live) {
        machine->rules->in_use = false;
    }
    gd_value *held[] = {&machine->numbers,      &machine->methods.step, &machine->methods.execute,
                        &machine->methods.undo, &machine->methods.key,  &machine->methods.cell,
                        &machine->object};
    for (size_t i = 0; i < LW_COUNT_OF(held); i++) {
        gd_keep(held[i], GD_NIL);
    }
    gd_palette_release(&machine->palette);
    lw_job_free(machine->job, machine->states);
    lw_job_free(machine->job, machine->edges);
    lw_job_free(machine->job, machine->done);
    lw_job_free(machine->job, machine->way);
}
