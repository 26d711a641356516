/* Runs one command of a script, in either style. */
#include "own_rules/machine/machine.h"

#include "own_rules/script/relay.h"

/* Start from {0}. */
typedef struct tick {
    lw_step outcome;
    uint32_t notes;
    gd_written after; /* unless it was lost */
    gd_edge edge;     /* once that has its number */
} tick;

static gd_edge edge_to(uint32_t next, lw_step outcome) {
    return next << 2 | (outcome + 1);
}

static const char *shown(gd_machine *machine, uint32_t state) {
    return gd_to_chars(gd_machine_state(machine, state));
}

static bool push(gd_links *links, gd_link link) {
    if (!LW_RESERVE(links->items, links->capacity, links->count + 1)) {
        return false;
    }
    links->items[links->count++] = link;
    return true;
}

void gd_machine_watch(gd_machine *machine) {
    machine->is_watching = !gd_on_worker() && gd_to_int(machine->rules->frames) == GD_FRAMES_AUTO;
    if (machine->is_watching) {
        machine->motion = gd_motion_now();
    }
}

/* Lets what a command has set going come to its end, or fails if it cannot. */
static lw_status settle(gd_machine *machine, lw_error *error) {
    if (machine->is_watching) {
        gd_motion now = gd_motion_now();
        machine->is_physical |= now.physics != machine->motion.physics;
        if (machine->is_physical || now.running > machine->motion.running) {
            machine->running = machine->motion.running;
            return lw_fail(error, GD_E_NEEDS_FRAMES, "a command %s",
                           machine->is_physical ? "moves a body, an area or a ray"
                                                : "starts a tween, a Timer or an animation");
        }
    }
    if (!gd_on_worker()) {
        return LW_OK;
    }
    if (machine->is_paced || machine->leaves_objects) {
        LW_TRY(gd_frames_outlast_objects(&machine->lasting_objects, error));
    }
    return machine->is_paced
               ? gd_frames_settle(machine->object, machine->methods.key, &machine->running, error)
               : gd_frames_pass_one(error);
}

static lw_status ask_key(gd_machine *machine, gd_value *key, lw_error *error) {
    return gd_without_frames(
        gd_script_call(machine->object, machine->methods.key, NULL, 0, key, error), error);
}

static void begin_tick(gd_machine *machine) {
    gd_rules *rules = machine->rules;
    rules->has_won = rules->has_lost = false;
    rules->notes = 0;
    machine->plays++;
}

static void end_tick(const gd_machine *machine, tick *played) {
    const gd_rules *rules = machine->rules;
    played->outcome = rules->has_lost  ? LW_STEP_LOST
                      : rules->has_won ? LW_STEP_WON
                                       : LW_STEP_GOES_ON;
    played->notes = (uint32_t)rules->notes;
}

/* Live rules must be in `state` already, and are left after the command. */
static lw_status execute(gd_machine *machine, uint32_t state, int command, tick *played,
                         lw_error *error) {
    gd_value key;
    begin_tick(machine);
    if (!push(&machine->done, (gd_link){GD_NO_STATE, state, .command = (uint8_t)command})) {
        return lw_fail_memory(error);
    }
    LW_TRY(gd_script_call(machine->object, machine->methods.execute,
                          &machine->palette.names[command], 1, &key, error));
    LW_TRY(settle(machine, error));
    end_tick(machine, played);
    if (played->outcome == LW_STEP_LOST) {
        return LW_OK;
    }
    LW_TRY(ask_key(machine, &key, error));
    return gd_machine_write(machine, &key, &played->after, error);
}

/* The step function may change the state that it is `given`. */
static inline lw_status step(gd_machine *machine, const gd_value *given, int command,
                             bool on_worker, tick *played, lw_error *error) {
    const gd_value *name = &machine->palette.names[command];
    gd_value after = GD_NIL;
    begin_tick(machine);
    lw_status status =
        on_worker ? gd_script_call(machine->object, machine->methods.step, GD_LIST(*given, *name),
                                   &after, error)
                  : gd_script_call_here(&machine->object, &machine->methods.step,
                                        (const gd_value *[]){given, name}, 2, &after, error);
    if (status == LW_OK && (on_worker || machine->is_watching)) {
        status = settle(machine, error);
    }
    end_tick(machine, played);
    if (status == LW_OK && played->outcome != LW_STEP_LOST) {
        status = gd_machine_write(machine, &after, &played->after, error);
    }
    if (!on_worker) {
        godot.variant_destroy(&after);
    }
    return status;
}

static lw_status conclude(gd_machine *machine, uint32_t state, tick *played, lw_error *error) {
    uint32_t next = state;
    LW_TRY(played->after.size ? gd_machine_add(machine, played->after, &next, error) : LW_OK);
    played->edge = edge_to(next, played->outcome);
    return LW_OK;
}

static lw_status play_alone(gd_machine *machine, uint32_t state, int command, tick *played,
                            lw_error *error) {
    gd_value given = machine->is_live ? GD_NIL : gd_machine_state(machine, state);
    machine->written.size = 0;
    LW_TRY(machine->is_live ? execute(machine, state, command, played, error)
                            : step(machine, &given, command, gd_on_worker(), played, error));
    LW_TRY(conclude(machine, state, played, error));
    if (machine->is_live && played->outcome == LW_STEP_GOES_ON) {
        machine->done.items[machine->done.count - 1].state = gd_edge_next(played->edge);
    }
    return LW_OK;
}

static lw_status expect(gd_machine *machine, uint32_t state, gd_value undone, lw_error *error) {
    gd_value key, wanted = gd_machine_state(machine, state);
    LW_TRY(ask_key(machine, &key, error));
    if (godot.variant_hash_compare(&key, &wanted)) {
        return LW_OK;
    }
    return lw_fail(error, GD_E_DIFFERS,
                   "_undo(\"%s\") did not restore the state %.80s, but left %.80s",
                   gd_to_chars(undone), gd_to_chars(wanted), gd_to_chars(key));
}

static lw_status undo(gd_machine *machine, lw_error *error) {
    gd_link link = machine->done.items[--machine->done.count];
    gd_value name = machine->palette.names[link.command], ignored;
    LW_TRY(gd_script_call(machine->object, machine->methods.undo, &name, 1, &ignored, error));
    LW_TRY(settle(machine, error));
    return expect(machine, link.previous, name, error);
}

static bool owe_undos(void *user) {
    gd_machine *machine = user;
    gd_rules *rules = machine->rules;
    if (rules->is_awaiting && machine->done.count) {
        gd_keep(&rules->owed_undos, gd_construct(GD_TYPE(ARRAY), NULL, 0));
        while (machine->done.count) {
            GD_CALL(rules->owed_undos, "append",
                    machine->palette.names[machine->done.items[--machine->done.count].command]);
        }
    }
    return true;
}

void gd_machine_rewind(gd_machine *machine) {
    lw_error error;
    machine->is_watching = false;
    if (gd_on_worker()) {
        gd_script_finish_await(machine->rules, &error);
    }
    lw_status status = LW_OK;
    while (machine->done.count) {
        /* Nothing can be undone in the middle of a command, so that is left to the await's end. */
        gd_relay_send(owe_undos, machine);
        status = machine->done.count ? undo(machine, &error) : status;
        if (status != LW_OK && error.code == LW_E_RULES) {
            machine->done.count = 0;
        }
    }
}

lw_status gd_machine_restart_paced(gd_machine *machine, lw_error *error) {
    machine->is_paced = true;
    LW_TRY(gd_script_finish_await(machine->rules, error));
    LW_TRY(machine->leaves_objects ? gd_frames_outlast_all(error) : LW_OK);
    LW_TRY(settle(machine, error));
    gd_machine_rewind(machine);
    gd_column_release(&machine->edges);
    gd_column_release(&machine->notes);
    machine->first.count = 0;
    gd_value key;
    if (machine->is_live && !machine->plays) {
        LW_TRY(ask_key(machine, &key, error));
        return gd_machine_number(machine, key, &machine->start, error);
    }
    return machine->is_live ? expect(machine, machine->start, gd_text("..."), error) : LW_OK;
}

static lw_status replay(gd_machine *machine, uint32_t state, int command, lw_error *error) {
    gd_edge known = gd_machine_edge(machine, state, command);
    tick again = {0};
    LW_TRY(play_alone(machine, state, command, &again, error));
    if (again.edge == known &&
        again.notes == gd_column_get(&machine->notes, gd_machine_place(machine, state, command))) {
        return LW_OK;
    }
    static const char *const outcomes[] = {"", "a win in ", "a loss in ", ""};
    return lw_fail(
        error, GD_E_DIFFERS,
        "the rules are not deterministic: '%s' in the state %.50s gave %s%.50s, and then "
        "%s%.50s; all that they depend on must be in the state%s",
        machine->palette.commands[command].name, shown(machine, state),
        outcomes[gd_edge_outcome(known)], shown(machine, gd_edge_next(known)),
        outcomes[gd_edge_outcome(again.edge)], shown(machine, gd_edge_next(again.edge)),
        machine->is_live ? ", and _execute() must await a move that takes time" : "");
}

static gd_link first_way(const gd_machine *machine, uint32_t state) {
    return state < machine->first.count ? machine->first.items[state] : (gd_link){0};
}

bool gd_machine_link(gd_machine *machine, uint32_t state, int command) {
    gd_edge edge = gd_machine_edge(machine, state, command);
    uint32_t next = gd_edge_next(edge);
    bool has_ended = gd_edge_outcome(edge) != LW_STEP_GOES_ON;
    gd_link known = first_way(machine, next);
    /* No run goes on after a win, so such a way serves only until there is another. */
    if (!machine->is_live || next == machine->start || next == state ||
        (known.depth && (has_ended || !known.has_ended))) {
        return true;
    }
    while (machine->first.count <= next) {
        if (!push(&machine->first, (gd_link){0})) {
            return false;
        }
    }
    machine->first.items[next] =
        (gd_link){next, state, first_way(machine, state).depth + 1, (uint8_t)command, has_ended};
    return true;
}

/* Undoes to where the state's first way parts from ours, and follows that. */
lw_status gd_machine_travel(gd_machine *machine, uint32_t state, lw_error *error) {
    gd_links *done = &machine->done, *way = &machine->way;
    if (machine->is_paced && machine->running == INT64_MAX) {
        LW_TRY(settle(machine, error));
    }
    if (!machine->is_live || (done->count && done->items[done->count - 1].state == state)) {
        return LW_OK;
    }
    size_t depth = first_way(machine, state).depth;
    for (way->count = 0; depth && (depth > done->count || done->items[depth - 1].state != state);
         depth--) {
        if (!push(way, first_way(machine, state))) {
            return lw_fail_memory(error);
        }
        state = first_way(machine, state).previous;
    }
    while (done->count > depth) {
        LW_TRY(undo(machine, error));
    }
    for (size_t i = way->count; i-- > 0;) {
        LW_TRY(replay(machine, way->items[i].previous, way->items[i].command, error));
    }
    return LW_OK;
}

static bool changes_nothing(const gd_machine *machine, int command) {
    return !*machine->palette.commands[command].name;
}

static lw_status execute_and_undo(gd_machine *machine, uint32_t state, uint32_t commands,
                                  tick *played, lw_error *error) {
    for (; commands; commands &= commands - 1) {
        int command = __builtin_ctz(commands);
        LW_TRY(play_alone(machine, state, command, &played[command], error));
        LW_TRY(undo(machine, error));
    }
    return LW_OK;
}

/* Objects that appear only the first time are a cache of the rules'. */
static lw_status try_live(gd_machine *machine, uint32_t state, uint32_t commands, tick *played,
                          lw_error *error) {
    LW_TRY(commands ? gd_machine_travel(machine, state, error) : LW_OK);
    if (machine->leaves_objects || gd_on_worker() ||
        gd_to_int(machine->rules->frames) != GD_FRAMES_AUTO) {
        return execute_and_undo(machine, state, commands, played, error);
    }
    int64_t before = gd_count_objects();
    LW_TRY(execute_and_undo(machine, state, commands, played, error));
    int64_t after = gd_count_objects();
    if (after > before) {
        LW_TRY(execute_and_undo(machine, state, commands, (tick[GD_MOST_COMMANDS]){0}, error));
        machine->leaves_objects = gd_count_objects() > after;
    }
    return LW_OK;
}

lw_status gd_machine_open_trial(gd_machine *machine, int command, lw_error *error) {
    LW_TRY(gd_machine_travel(machine, machine->start, error));
    gd_machine_watch(machine);
    lw_status status = play_alone(machine, machine->start, command, &(tick){0}, error);
    machine->is_watching = false;
    return status;
}

lw_status gd_machine_close_trial(gd_machine *machine, lw_error *error) {
    uint32_t state = machine->done.items[machine->done.count - 1].state;
    lw_status status = state == GD_NO_STATE ? LW_OK : expect(machine, state, GD_NIL, error);
    return status == LW_OK ? undo(machine, error)
           : error->code == GD_E_DIFFERS
               ? lw_fail(error, GD_E_NEEDS_FRAMES, "a command ends in a later frame")
               : status;
}

static lw_status keep(gd_machine *machine, uint32_t state, int command, tick *played,
                      lw_error *error) {
    size_t place = gd_machine_place(machine, state, command);
    LW_TRY(played->edge ? LW_OK : conclude(machine, state, played, error));
    bool is_kept = (!played->notes || gd_column_set(&machine->notes, place, played->notes)) &&
                   gd_column_set(&machine->edges, place, played->edge);
    return is_kept ? LW_OK : lw_fail_memory(error);
}

/* Copying a state costs more than seeing that a step has left it alone, as most do. */
static lw_status try_steps(gd_machine *machine, uint32_t state, uint32_t commands, tick *played,
                           lw_error *error) {
    gd_value given = gd_machine_state(machine, state);
    gd_type type = godot.variant_get_type(&given);
    bool on_worker = gd_on_worker();
    while (commands) {
        int command = __builtin_ctz(commands);
        commands &= commands - 1;
        bool must_last = commands && type >= GD_TYPE(DICTIONARY);
        if (must_last && (machine->changes_given || type == GD_TYPE(DICTIONARY))) {
            gd_value copy = gd_deep_copy(given);
            LW_TRY(step(machine, &copy, command, on_worker, &played[command], error));
            continue;
        }
        LW_TRY(step(machine, &given, command, on_worker, &played[command], error));
        if (must_last && !gd_machine_is_state(machine, &given, state)) {
            machine->changes_given = true;
            given = gd_machine_state(machine, state);
        }
    }
    return LW_OK;
}

/* A step function's results are numbered after all its calls, which hide the wait for memory. */
lw_status gd_machine_learn(gd_machine *machine, uint32_t state, uint32_t commands,
                           lw_error *error) {
    tick played[GD_MOST_COMMANDS];
    uint32_t to_play = 0;
    LW_TRY(machine->is_paced ? gd_machine_travel(machine, state, error) : LW_OK);
    machine->written.size = 0;
    for (int command = 0; commands >> command; command++) {
        played[command] = (tick){.outcome = LW_STEP_GOES_ON};
        commands &= ~((uint32_t)(gd_machine_edge(machine, state, command) != 0) << command);
        to_play |= changes_nothing(machine, command) ? 0 : commands & 1U << command;
    }
    LW_TRY((machine->is_live ? try_live : try_steps)(machine, state, to_play, played, error));
    for (int command = 0; commands >> command; command++) {
        LW_TRY(commands >> command & 1 ? keep(machine, state, command, &played[command], error)
                                       : LW_OK);
    }
    return LW_OK;
}

lw_status gd_machine_confirm(gd_machine *machine, uint32_t state, int command, lw_error *error) {
    if (changes_nothing(machine, command)) {
        return LW_OK;
    }
    LW_TRY(gd_machine_travel(machine, state, error));
    return replay(machine, state, command, error);
}
