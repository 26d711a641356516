/* What is known of a script's rules: its states by number, and where each command has led. The
 * searches read this at C speed; the functions here call the script to extend it. */
#ifndef GD_OWN_RULES_MACHINE_H
#define GD_OWN_RULES_MACHINE_H

#include "own_rules/palette.h"
#include "own_rules/script.h"

typedef struct gd_edge {
    uint64_t notes;  /* 0 when the tick had none */
    uint32_t next;   /* after a loss, the state that it began in */
    uint8_t outcome; /* an lw_step */
    bool is_known;
} gd_edge;

/* A state, and a command that led to it from `previous`. */
typedef struct gd_link {
    uint32_t state, previous;
    int command;
} gd_link;

typedef struct gd_state {
    gd_value value; /* borrowed from the machine's `numbers` */
    lw_cell cell;
    uint32_t depth; /* 0 for the start, and until a run goes on from here */
    gd_link first;  /* the way by which one first did */
} gd_state;

/* State 0 is the start. */
typedef struct gd_machine {
    lw_job *job;
    gd_value object;
    gd_rules *rules;
    gd_palette palette;
    bool has_cells;
    bool is_live; /* the script changes one state in place, with _execute and _undo */
    struct {
        gd_value step, execute, undo, key, cell;
    } methods;

    gd_value numbers; /* a Dictionary from a state to its number */
    gd_state *states;
    gd_edge *edges; /* a row of palette.count for each state */
    size_t count, most_states, state_capacity, edge_capacity;

    /* Live rules: the commands that have been executed and not undone, and room for a way back. */
    gd_link *done, *way;
    size_t done_count, done_capacity, way_capacity;
} gd_machine;

/* Close it whatever the answer. Closing puts live rules back in their first state. */
lw_status gd_machine_open(gd_machine *machine, gd_value rules, size_t most_states, lw_job *job,
                          lw_error *error);
void gd_machine_close(gd_machine *machine);

/* Valid until the machine next learns. */
static inline gd_edge *gd_machine_edge(const gd_machine *machine, uint32_t state, int command) {
    return &machine->edges[(size_t)state * (size_t)machine->palette.count + (size_t)command];
}

/* Makes an edge known, if it is not. */
lw_status gd_machine_learn(gd_machine *machine, uint32_t state, int command, lw_error *error);

/* Asks for a known edge again, and fails if the answer differs. Live rules then stay there. */
lw_status gd_machine_confirm(gd_machine *machine, uint32_t state, int command, lw_error *error);

/* Holds the rules to their promises for about this many ticks of random play: that they are
 * deterministic, and that their turns are as declared. */
lw_status gd_machine_audit(gd_machine *machine, int64_t ticks, lw_error *error);

/* ---- Between the machine's own files ---- */

/* The number of a value that the script gave, which joins the states if it is new. */
lw_status gd_machine_number(gd_machine *machine, gd_value value, uint32_t *number, lw_error *error);

/* Undoes all that live rules have executed, as far as they let it. */
void gd_machine_rewind(gd_machine *machine);

#endif
