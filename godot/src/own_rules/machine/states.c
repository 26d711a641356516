/* A machine's life, and its numbering of states. */
#include "own_rules/machine/machine.h"
#include "own_rules/machine/state_bytes.h"

#include <stdlib.h>

gd_value gd_machine_state(gd_machine *machine, uint32_t number) {
    return gd_state_read(gd_state_store_bytes(&machine->states, number).at);
}

static lw_status read_cell(gd_value cell, uint32_t *fact, lw_error *error) {
    gd_point point = gd_to_point(cell);
    if (gd_type_of(cell) != GD_TYPE(VECTOR2I) || (uint32_t)point.x > INT16_MAX ||
        (uint32_t)point.y > INT16_MAX) {
        return lw_fail(error, LW_E_RULES,
                       "_cell() must return a Vector2i with x and y from 0 to %d, not %.60s",
                       INT16_MAX, gd_to_chars(cell));
    }
    *fact = (uint32_t)(point.x | point.y << 16);
    return LW_OK;
}

lw_status gd_read_estimate(gd_value ticks, uint32_t *estimate, lw_error *error) {
    int64_t number = gd_to_int(ticks);
    *estimate = number < 0 ? LW_NEVER : (uint32_t)LW_MIN(number, INT32_MAX / 2);
    return gd_type_of(ticks) == GD_TYPE(INT)
               ? LW_OK
               : lw_fail(error, LW_E_RULES, "_estimate() and _distance() return an int, not %.60s",
                         gd_to_chars(ticks));
}

static lw_status ask_about(gd_machine *machine, int which, uint32_t number, gd_value state,
                           lw_error *error) {
    gd_fact *fact = &machine->facts[which];
    gd_value answer;
    uint32_t value = 0;
    LW_TRY(gd_without_frames(
        gd_script_call(machine->object, fact->method, &state, 1, &answer, error), error));
    LW_TRY((which == GD_CELL ? read_cell : gd_read_estimate)(answer, &value, error));
    return gd_column_set(&fact->known, number, value ^ GD_FACT_FLIP) ? LW_OK
                                                                     : lw_fail_memory(error);
}

lw_status gd_machine_ask(gd_machine *machine, int fact, uint32_t state, lw_error *error) {
    return ask_about(machine, fact, state, gd_machine_state(machine, state), error);
}

/* With a counter in the state, no command ever leads back to an older state. */
static bool ever_returns(const gd_machine *machine) {
    for (size_t place = 0; place < machine->edges.size; place++) {
        gd_edge edge = machine->edges.items[place];
        if (gd_edge_outcome(edge) == LW_STEP_GOES_ON &&
            gd_edge_next(edge) < place / (size_t)machine->palette.count) {
            return true;
        }
    }
    return false;
}

static lw_status refuse_more_states(const gd_machine *machine, lw_error *error) {
    return lw_fail(error, LW_E_GAVE_UP, "the search met more than %zu states; %s",
                   machine->most_states,
                   ever_returns(machine)
                       ? "raise max_states, or leave it fewer with _estimate() or by calling "
                         "lose() at a dead end"
                       : "none leads back to an earlier one, so if the state holds a counter, "
                         "such as of moves, take that out; or raise max_states");
}

lw_status gd_machine_write(gd_machine *machine, gd_value *value, gd_written *state,
                           lw_error *error) {
    lw_buffer *bytes = &machine->written;
    size_t start = bytes->size;
    if (!gd_state_write(value, bytes)) {
        return lw_fail(error, LW_E_RULES,
                       "a state must be plain data, such as an int, a packed array or an Array of "
                       "such, with no object in it; the rules gave %.60s",
                       gd_to_chars(*value));
    }
    if (bytes->failed) {
        return lw_fail_memory(error);
    }
    lw_span span = {bytes->text + start, bytes->size - start};
    *state = (gd_written){start, span.size, gd_state_store_expect(&machine->states, span)};
    return LW_OK;
}

bool gd_machine_is_state(gd_machine *machine, gd_value *value, uint32_t number) {
    lw_buffer *bytes = &machine->written;
    size_t start = bytes->size;
    bool is = gd_state_write(value, bytes) && !bytes->failed &&
              gd_state_store_has(&machine->states, number,
                                 (lw_span){bytes->text + start, bytes->size - start});
    bytes->size = start;
    return is;
}

lw_status gd_machine_add(gd_machine *machine, gd_written state, uint32_t *number, lw_error *error) {
    uint32_t count = machine->states.count;
    lw_span bytes = {machine->written.text + state.start, state.size};
    *number = gd_state_store_add(&machine->states, bytes, state.hash);
    if (*number == GD_NO_STATE) {
        return lw_fail_memory(error);
    }
    if (*number < count) {
        return LW_OK;
    }
    for (int fact = 0; fact < GD_FACTS; fact++) {
        if (machine->facts[fact].is_eager) {
            LW_TRY(ask_about(machine, fact, *number, gd_state_read(bytes.at), error));
        }
    }
    return count < machine->most_states ? LW_OK : refuse_more_states(machine, error);
}

lw_status gd_machine_number(gd_machine *machine, gd_value value, uint32_t *number,
                            lw_error *error) {
    gd_written state = {0};
    machine->written.size = 0;
    LW_TRY(gd_machine_write(machine, &value, &state, error));
    return gd_machine_add(machine, state, number, error);
}

static void keep_method(const gd_machine *machine, gd_value *slot, const char *name) {
    gd_keep(slot, gd_script_has(machine->object, name) ? gd_name(name) : GD_NIL);
}

static lw_status read_style(gd_machine *machine, lw_error *error) {
    gd_value object = machine->object;
    machine->is_live = !gd_script_has(object, "_step") || !gd_script_has(object, "_start");
    if (machine->is_live && (!gd_script_has(object, "_execute") ||
                             !gd_script_has(object, "_undo") || !gd_script_has(object, "_key"))) {
        return lw_fail(error, LW_E_RULES,
                       "the rules need _start() and _step(), or _key(), _execute() and _undo()");
    }
    keep_method(machine, &machine->methods.step, "_step");
    keep_method(machine, &machine->methods.execute, "_execute");
    keep_method(machine, &machine->methods.undo, "_undo");
    keep_method(machine, &machine->facts[GD_CELL].method, "_cell");
    keep_method(machine, &machine->facts[GD_ESTIMATE].method, "_estimate");
    if (machine->is_live) {
        keep_method(machine, &machine->methods.key, "_key");
    }
    /* Live rules may read their objects, which are in a state only as it is met. */
    for (gd_fact *fact = machine->facts; fact < machine->facts + GD_FACTS; fact++) {
        fact->is_eager = machine->is_live && gd_to_bool(fact->method);
    }
    return LW_OK;
}

lw_status gd_machine_create(gd_value rules, gd_machine **machine, lw_error *error) {
    gd_machine *self = *machine = malloc(sizeof *self);
    if (!self) {
        return lw_fail_memory(error);
    }
    *self = (gd_machine){.rules = gd_instance_of(rules, &gd_rules_class),
                         .most_states = GD_DEFAULT_MOST_STATES};
    gd_keep(&self->object, rules);
    lw_status status = gd_palette_read(&self->palette, rules, error);
    status = status == LW_OK ? read_style(self, error) : status;
    if (status != LW_OK) {
        gd_machine_destroy(self);
        *machine = NULL;
    }
    return status;
}

lw_status gd_machine_recall(gd_value rules, gd_machine **machine, lw_error *error) {
    gd_rules *owner = gd_instance_of(rules, &gd_rules_class);
    if (!owner->remembered || !gd_to_bool(owner->remembers_steps)) {
        return gd_machine_create(rules, machine, error);
    }
    *machine = owner->remembered;
    owner->remembered = NULL;
    gd_keep(&(*machine)->object, rules);
    return LW_OK;
}

void gd_machine_leave_with_rules(gd_machine *machine) {
    gd_machine_destroy(machine->rules->remembered);
    machine->rules->remembered = machine;
    gd_keep(&machine->object, GD_NIL);
}

static void forget(gd_machine *machine) {
    gd_state_store_release(&machine->states);
    gd_column_release(&machine->edges);
    gd_column_release(&machine->notes);
    for (int fact = 0; fact < GD_FACTS; fact++) {
        gd_column_release(&machine->facts[fact].known);
    }
}

lw_status gd_machine_begin(gd_machine *machine, lw_error *error) {
    gd_rules *rules = machine->rules;
    if (machine->is_live && (rules->in_use || rules->is_awaiting)) {
        return lw_fail(error, LW_E_RULES,
                       "another search is executing these rules; give each an instance of its own");
    }
    machine->has_begun = true;
    rules->in_use |= machine->is_live;
    if (machine->times_forgotten != rules->times_forgotten) {
        machine->times_forgotten = rules->times_forgotten;
        forget(machine);
    }
    machine->first.count = 0;
    machine->running = INT64_MAX;
    gd_value start;
    LW_TRY(gd_script_ask(machine->object, machine->is_live ? "_key" : "_start", &start, error));
    return gd_machine_number(machine, start, &machine->start, error);
}

lw_status gd_machine_start_from(gd_machine *machine, gd_value state, lw_error *error) {
    if (machine->is_live) {
        return lw_fail(error, LW_E_ARGUMENT,
                       "rules with _execute begin where their objects are; leave out `from`");
    }
    gd_value usual = gd_machine_state(machine, machine->start);
    return gd_type_of(state) == gd_type_of(usual)
               ? gd_machine_number(machine, state, &machine->start, error)
               : lw_fail(error, LW_E_ARGUMENT,
                         "under a script's rules `from` is a state, such as %.60s, and not %.60s",
                         gd_to_chars(usual), gd_to_chars(state));
}

void gd_machine_end(gd_machine *machine) {
    if (machine->has_begun) {
        gd_machine_rewind(machine);
        machine->rules->in_use &= !machine->is_live;
        machine->has_begun = false;
    }
}

void gd_machine_destroy(gd_machine *machine) {
    if (!machine) {
        return;
    }
    gd_machine_end(machine);
    forget(machine);
    gd_value *held[] = {&machine->methods.step,
                        &machine->methods.execute,
                        &machine->methods.undo,
                        &machine->methods.key,
                        &machine->facts[GD_CELL].method,
                        &machine->facts[GD_ESTIMATE].method,
                        &machine->object};
    for (size_t i = 0; i < LW_COUNT_OF(held); i++) {
        gd_keep(held[i], GD_NIL);
    }
    gd_palette_release(&machine->palette);
    lw_buffer_release(&machine->written);
    free(machine->first.items);
    free(machine->done.items);
    free(machine->way.items);
    free(machine);
}
