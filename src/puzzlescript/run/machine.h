/* One thread's boards, on which a program plays turns. */
#ifndef LW_PUZZLESCRIPT_RUN_MACHINE_H
#define LW_PUZZLESCRIPT_RUN_MACHINE_H

#include "base/job.h"
#include "base/random.h"
#include "puzzlescript/run/program.h"

enum { LW_PS_NO_INPUT = LW_PS_INPUTS };

/* Where each of a bracket's segments lies. */
typedef struct lw_ps_match {
    uint16_t at[3];
} lw_ps_match;

typedef struct lw_ps_machine {
    const lw_ps_program *program;
    lw_job *job;
    uint64_t *boards;
    uint64_t filled;  /* the flags of boards that may not be empty */
    uint64_t touched; /* and of those that may have changed since they were unpacked */
    unsigned commands;
    lw_random random;
    uint64_t work; /* in this tick */
    bool failed;   /* the job has stopped */

    lw_events *events;             /* or NULL */
    size_t first_event;            /* of this turn */
    uint32_t tick_number, firings; /* in this tick */
    uint32_t *fired_in;            /* for each source, the last tick in which it fired */
    const lw_kind *kinds;          /* of the objects */
    const lw_named_rule *rules;    /* for each source */

    /* Searches try every command on one state, so the last that was unpacked is kept. */
    uint64_t *unpacked_state, *unpacked;
    uint64_t unpacked_filled;
    bool has_unpacked;

    uint64_t *before, *landmark; /* the object boards when this turn began, and an earlier one */
    uint64_t *found;             /* a board for each segment of the rule in hand */
    uint64_t *marked;            /* one more, for a turn's own use */
    uint8_t *bound; /* for each cell and layer, the rigid groups that its movement binds */
    uint16_t *starts;
    lw_ps_match *matches;
    size_t match_count, match_capacity;
} lw_ps_machine;

/* NULL when out of memory. It has the level's start on its boards. */
lw_ps_machine *lw_ps_machine_create(const lw_ps_program *program, lw_job *job);
void lw_ps_machine_destroy(lw_ps_machine *machine);

static inline size_t lw_ps_object_bytes(const lw_ps_program *program) {
    return (size_t)program->object_boards * program->words * sizeof(uint64_t);
}

/* ---- States ---- */

void lw_ps_unpack(lw_ps_machine *machine, const uint64_t *state);

/* Brings the state that was unpacked up to date. */
void lw_ps_pack(const lw_ps_machine *machine, uint64_t *state);

/* The object on the layer with this index, in a cell; or -1. */
int lw_ps_object_at(const lw_ps_program *program, const uint64_t *state, int index, size_t bit);

/* One word of an object's board. */
uint64_t lw_ps_cells_of(const lw_ps_program *program, const uint64_t *state, int object,
                        size_t word);

/* ---- Rules ---- */

/* Runs a group until it changes nothing more. Returns whether it changed anything. */
bool lw_ps_run_block(lw_ps_machine *machine, const lw_ps_block *block);

/* Runs each instruction once. */
void lw_ps_run_once(lw_ps_machine *machine, const lw_ps_block *block);

/* Moves what can move, and stops the rest. Returns a bit for each rigid group that has failed. */
uint32_t lw_ps_move(lw_ps_machine *machine);

/* ---- Ticks ---- */

/* A turn with this input, and all of its `again` turns. */
lw_step lw_ps_tick(lw_ps_machine *machine, int input);

/* The same for a level's start, whose first turn can neither win nor restart. */
lw_step lw_ps_begin(lw_ps_machine *machine);

/* ---- Events, when the machine has a list for them ---- */

void lw_ps_note_rule(lw_ps_machine *machine, const lw_ps_instruction *instruction, size_t bit);

/* Notes what the objects did since these boards. */
void lw_ps_note_changes(lw_ps_machine *machine, const uint64_t *before);

#endif
