/* What is known of a script's rules: its states by number, and where each command has led. The
 * searches read this at C speed; the functions here call the script to extend it. Called on a
 * worker, they let real frames pass after each command. */
#ifndef GD_OWN_RULES_MACHINE_MACHINE_H
#define GD_OWN_RULES_MACHINE_MACHINE_H

#include "own_rules/machine/palette.h"
#include "own_rules/machine/state_store.h"
#include "own_rules/script/frames.h"
#include "own_rules/script/script.h"

enum { GD_DEFAULT_MOST_STATES = 2000000 };

/* The next state times 4, plus 1, plus an lw_step; or 0 if not known. A loss leads nowhere new. */
typedef uint32_t gd_edge;

static inline uint32_t gd_edge_next(gd_edge edge) {
    return edge >> 2;
}

static inline lw_step gd_edge_outcome(gd_edge edge) {
    return (lw_step)((edge - 1) & 3);
}

/* Something that the script tells of each state. */
typedef struct gd_fact {
    gd_value method; /* nil if the script has none */
    gd_column known; /* with a bit flipped, so that 0 is not known */
    bool is_eager;   /* it is asked as soon as a state is met */
    int times_asked;
} gd_fact;

enum { GD_CELL, GD_ESTIMATE, GD_FACTS };

/* A state of live rules, and a command that led to it from `previous`. */
typedef struct gd_link {
    uint32_t state, previous;
    uint32_t depth; /* 0 for the start, and for a state that no run has come to */
    uint8_t command;
    bool has_ended; /* with a win or a loss */
} gd_link;

typedef struct gd_links {
    gd_link *items;
    size_t count, capacity;
} gd_links;

typedef struct gd_machine {
    gd_value object; /* nil while the rules keep the machine */
    gd_rules *rules;
    gd_palette palette;
    bool is_live;       /* the script changes one state in place, with _execute and _undo */
    bool changes_given; /* _step has been seen to change the state that it is given */
    struct {
        gd_value step, execute, undo, key;
    } methods;

    gd_state_store states;
    uint32_t start;
    size_t most_states;
    gd_column edges, notes; /* each has a row of palette.count for every state */
    gd_fact facts[GD_FACTS];
    uint32_t times_forgotten; /* as the rules had it when this last forgot */
    lw_buffer written;

    /* Live rules: the first way to each state; what has been executed and not undone; and room for
     * a way back. */
    gd_links first, done, way;
    bool has_begun;

    bool is_paced;    /* physics settles after each command, and not just one frame passes */
    bool is_physical; /* the rules have been seen to add or move nodes that physics knows of */
    bool is_watching; /* a command that changes the tree's motion from `motion` fails */
    gd_motion motion;
    int64_t running;         /* when a paced machine is at rest; INT64_MAX until it has been */
    bool leaves_objects;     /* some command and its undo do, each time; they may be timers */
    int64_t lasting_objects; /* the most that a command has been seen to make for good */
    uint64_t plays, next_watch;
} gd_machine;

lw_status gd_machine_create(gd_value rules, gd_machine **machine, lw_error *error);
void gd_machine_destroy(gd_machine *machine);

/* The machine that the rules have been left, or else a new one. */
lw_status gd_machine_recall(gd_value rules, gd_machine **machine, lw_error *error);
void gd_machine_leave_with_rules(gd_machine *machine);

/* Around each use. Beginning reads the start, and forgets all if the rules have said to. Ending
 * puts live rules back as they were. */
lw_status gd_machine_begin(gd_machine *machine, lw_error *error);
void gd_machine_end(gd_machine *machine);

/* Puts another state in place of the start, until the next beginning. */
lw_status gd_machine_start_from(gd_machine *machine, gd_value state, lw_error *error);

/* On a worker: comes back to the start, and forgets every step, to take them again paced. */
lw_status gd_machine_restart_paced(gd_machine *machine, lw_error *error);

/* The number of a value that the script gave, which joins the states if it is new. */
lw_status gd_machine_number(gd_machine *machine, gd_value value, uint32_t *number, lw_error *error);
/* The same in two halves, between which the store's memory is fetched. The first appends to the
 * machine's `written`. */
typedef struct gd_written {
    size_t start, size;
    uint64_t hash;
} gd_written;
lw_status gd_machine_write(gd_machine *machine, gd_value *value, gd_written *state,
                           lw_error *error);
lw_status gd_machine_add(gd_machine *machine, gd_written state, uint32_t *number, lw_error *error);

bool gd_machine_is_state(gd_machine *machine, gd_value *value, uint32_t number);

/* A new copy of a state. */
gd_value gd_machine_state(gd_machine *machine, uint32_t number);

static inline size_t gd_machine_place(const gd_machine *machine, uint32_t state, int command) {
    return (size_t)state * (size_t)machine->palette.count + (size_t)command;
}

static inline gd_edge gd_machine_edge(const gd_machine *machine, uint32_t state, int command) {
    return gd_column_get(&machine->edges, gd_machine_place(machine, state, command));
}

#define GD_FACT_FLIP 0x80000000U

/* Makes a fact known. A cell is x + 65536 y, and an estimate is as a model's. */
lw_status gd_machine_ask(gd_machine *machine, int fact, uint32_t state, lw_error *error);

/* What `_estimate` or `_distance` has returned. */
lw_status gd_read_estimate(gd_value ticks, uint32_t *estimate, lw_error *error);

/* Makes edges known, if they are not: a bit of `commands` for each. */
lw_status gd_machine_learn(gd_machine *machine, uint32_t state, uint32_t commands, lw_error *error);

/* Call it for each known edge that a run takes, so that live rules can be brought to its end. */
bool gd_machine_link(gd_machine *machine, uint32_t state, int command);

/* Brings live rules to a state. */
lw_status gd_machine_travel(gd_machine *machine, uint32_t state, lw_error *error);

/* Asks for a known edge again, and fails if the answer differs. Live rules then stay there. */
lw_status gd_machine_confirm(gd_machine *machine, uint32_t state, int command, lw_error *error);

/* For live rules. The first plays a command from the start. The second, a frame later, undoes it,
 * or fails with GD_E_NEEDS_FRAMES if the key has changed meanwhile. */
lw_status gd_machine_open_trial(gd_machine *machine, int command, lw_error *error);
lw_status gd_machine_close_trial(gd_machine *machine, lw_error *error);

/* Undoes all that live rules have executed, as far as they let it. */
void gd_machine_rewind(gd_machine *machine);

/* Until `is_watching` is cleared, a command that moves anything physical or sets anything running
 * fails with GD_E_NEEDS_FRAMES. It does nothing on a worker, or if the rules have set `frames`. */
void gd_machine_watch(gd_machine *machine);

#endif
