/* What a turn did: which rules fired where, and what became of the objects. */
#include "level/look_events.h"
#include "puzzlescript/run/machine.h"

/* A rule that loops can fire without end, and past this many only its first firing is news. */
enum { MOST_FIRINGS = 2000 };

static lw_event event_at(const lw_ps_machine *machine, lw_event_type type, size_t bit) {
    lw_event event = lw_event_of(type);
    event.phase = LW_PHASE_PLAYER;
    event.from = machine->program->cells[bit];
    return event;
}

static void send(lw_ps_machine *machine, const lw_event *event) {
    machine->failed |= !lw_events_add(machine->events, event);
}

static int fixity(const lw_kind *kind) {
    return (kind->category == LW_TILE) + ((kind->flags & LW_SOLID) != 0);
}

/* An object that stays put, such as a mirror, may show its part only by being named in a rule. Of
 * several, this is the one least able to show it by changing or by being entered. */
static const lw_kind *fixture_of(const lw_ps_machine *machine,
                                 const lw_ps_instruction *instruction) {
    const lw_ps_game *game = machine->program->game;
    const lw_kind *found = NULL;
    for (int i = 0; i < instruction->matcher_count; i++) {
        const lw_ps_segment *segment = instruction->matchers[i].segment;
        for (const lw_ps_cell *cell = segment->cells; cell < segment->cells + segment->length;
             cell++) {
            for (int j = 0; j < cell->clause_count; j++) {
                const lw_ps_name *name = cell->clauses[j].before;
                int object = name && name->count == 1 ? *name->objects : game->background;
                if (object != game->background && !game->objects[object].moves &&
                    (!found || fixity(&machine->kinds[object]) > fixity(found))) {
                    found = &machine->kinds[object];
                }
            }
        }
    }
    return found;
}

void lw_ps_note_rule(lw_ps_machine *machine, const lw_ps_instruction *instruction, size_t bit) {
    if (instruction->source < 0) {
        return;
    }
    const lw_named_rule *rule = &machine->rules[instruction->source];
    uint32_t *fired_in = &machine->fired_in[instruction->source];
    if (++machine->firings > MOST_FIRINGS && *fired_in == machine->tick_number) {
        return;
    }
    *fired_in = machine->tick_number;
    lw_event event = event_at(machine, LW_EVENT_RULE, bit);
    event.name = rule->name;
    event.value = instruction->source;
    event.cause = rule->matters ? fixture_of(machine, instruction) : NULL;
    send(machine, &event);
}

/* Of a turn that was cancelled, only the rules that cancelled it had any effect. */
static void keep_only_cancels(lw_ps_machine *machine) {
    lw_events *events = machine->events;
    size_t kept = machine->first_event;
    for (size_t i = kept; i < events->count; i++) {
        events->items[kept] = events->items[i];
        kept += machine->program->game->sources[events->items[i].value].commands & LW_PS_CANCEL;
    }
    events->count = kept;
}

/* A change is only for show where the `other` boards have a lookalike. */
static void note_cells(lw_ps_machine *machine, lw_event_type type, int object, size_t word,
                       uint64_t bits, const uint64_t *other) {
    const lw_ps_program *program = machine->program;
    const lw_ps_object *objects = program->game->objects;
    uint64_t for_show = 0;
    for (int alike = objects[object].lookalike; bits && alike != object;
         alike = objects[alike].lookalike) {
        int board = program->board_of[alike];
        for_show |= board == LW_PS_NO_BOARD ? 0 : other[(size_t)board * program->words + word];
    }
    for (; bits; bits &= bits - 1) {
        int bit = __builtin_ctzll(bits);
        lw_event event = event_at(machine, type, word * 64 + (size_t)bit);
        event.kind = &machine->kinds[object];
        event.matters = !(for_show >> bit & 1);
        send(machine, &event);
    }
}

/* Tells of one piece, which moves if need be and then only looks different. */
static void join(lw_ps_machine *machine, size_t gone, size_t come) {
    lw_events *events = machine->events;
    lw_event vanish = events->items[gone];
    lw_event appear = events->items[come];
    vanish.matters = appear.matters = false;
    if (lw_same_cell(vanish.from, appear.from)) {
        events->items[gone] = vanish;
        events->items[come] = appear;
        return;
    }
    lw_event *move = &events->items[LW_MIN(gone, come)];
    *move = vanish;
    lw_make_move(move, appear.from);
    vanish.from = appear.from;
    events->items[LW_MAX(gone, come)] = vanish;
    send(machine, &appear);
}

/* Such as a crate that lights up as it is pushed onto a target. */
static void follow_lookalikes(lw_ps_machine *machine, size_t first) {
    const lw_ps_object *objects = machine->program->game->objects;
    for (size_t gone = first; gone < machine->events->count; gone++) {
        int object = (int)(machine->events->items[gone].kind - machine->kinds);
        size_t come = gone;
        for (int alike = objects[object].lookalike; come == gone && alike != object;
             alike = objects[alike].lookalike) {
            come = lw_arrival_of(machine->events, first, gone, &machine->kinds[alike]);
        }
        if (come != gone) {
            join(machine, gone, come);
        }
    }
}

/* A hero that turns to face its way becomes another object as it moves. */
static void follow_hero(lw_ps_machine *machine, size_t first) {
    lw_events *events = machine->events;
    size_t gone = 0;
    size_t come = 0;
    int gone_count = 0;
    int come_count = 0;
    for (size_t i = first; i < events->count; i++) {
        const lw_event *event = &events->items[i];
        if (event->kind->role == LW_PLAYER && event->type == LW_EVENT_VANISH) {
            gone = i;
            gone_count++;
        } else if (event->kind->role == LW_PLAYER && event->type == LW_EVENT_APPEAR) {
            come = i;
            come_count++;
        }
    }
    if (gone_count == 1 && come_count == 1) {
        join(machine, gone, come);
    }
}

void lw_ps_note_changes(lw_ps_machine *machine, const uint64_t *before) {
    const lw_ps_program *program = machine->program;
    lw_events *events = machine->events;
    if (machine->commands & LW_PS_CANCEL) {
        keep_only_cancels(machine);
        return;
    }
    size_t first = events->count;
    for (int board = 0; board < program->object_boards; board++) {
        int object = program->object_of[board];
        bool is_wanted = !events->without_looks || program->game->objects[object].matters;
        for (size_t word = 0; is_wanted && word < program->words; word++) {
            uint64_t was = before[(size_t)board * program->words + word];
            uint64_t is = machine->boards[(size_t)board * program->words + word];
            note_cells(machine, LW_EVENT_VANISH, object, word, was & ~is, machine->boards);
            note_cells(machine, LW_EVENT_APPEAR, object, word, is & ~was, before);
        }
    }
    lw_pair_moves(events, first);
    follow_hero(machine, first);
    follow_lookalikes(machine, first);
    for (size_t i = first; i < events->count; i++) {
        events->items[i].matters &=
            program->game->objects[events->items[i].kind - machine->kinds].matters;
    }
}
