/* The states that a modelled player has come to, and what it sees of each. They are numbered from
 * the start, which is 0, and the rules are asked nothing twice. */
#ifndef LW_DESIGN_DIFFICULTY_POSITIONS_H
#define LW_DESIGN_DIFFICULTY_POSITIONS_H

#include "design/difficulty/sight.h"
#include "model/state_table.h"

/* What a command can lead to besides a position. Once the job has stopped, it is always a loss. */
#define LW_POSITION_WON (UINT32_MAX - 1)
#define LW_POSITION_LOST (UINT32_MAX - 2)

typedef struct lw_position_move {
    uint32_t next_plus_one; /* 0 until it is known */
    uint8_t strain;         /* likewise */
    bool matters;           /* known with the strain: it adds to the run's story */
} lw_position_move;

typedef struct lw_positions {
    const lw_model *model;
    lw_job *job;
    void *context, *scratch;
    lw_sight sight;
    lw_table states;
    uint32_t *gaps;          /* as lw_sight_gap */
    lw_position_move *moves; /* for each position, one for each command of the palette */
    size_t gap_capacity, move_capacity;
    lw_events events; /* of the last move whose strain was worked out */
    bool failed;      /* the job stopped, or the rules failed */
} lw_positions;

/* Close them whatever the answer. `finish` is as for lw_sight_begin. */
lw_status lw_positions_open(lw_positions *positions, const lw_level *level, lw_cell finish,
                            lw_job *job, lw_error *error);
void lw_positions_close(lw_positions *positions);

/* Whether there are `most` of them, or fewer whose states are so large that they cost as much. */
bool lw_positions_reach(const lw_positions *positions, uint32_t most);

uint32_t lw_positions_step(lw_positions *positions, uint32_t from, int command);
void lw_positions_watch(lw_positions *positions, uint32_t from, int command);

static inline lw_position_move *lw_move_from(const lw_positions *positions, uint32_t from,
                                             int command) {
    return &positions
                ->moves[(size_t)from * (size_t)positions->model->palette_size + (size_t)command];
}

static inline uint32_t lw_position_after(lw_positions *positions, uint32_t from, int command) {
    uint32_t known = lw_move_from(positions, from, command)->next_plus_one;
    return known ? known - 1 : lw_positions_step(positions, from, command);
}

/* The gap of whatever a command has led to. */
static inline uint32_t lw_gap_at(const lw_positions *positions, uint32_t position) {
    if (position < LW_POSITION_LOST) {
        return positions->gaps[position];
    }
    return position == LW_POSITION_WON ? 0 : LW_NEVER;
}

/* A move with its strain: the effort of foreseeing it, which is 1 for a plain step. */
static inline lw_position_move lw_watched_move(lw_positions *positions, uint32_t from,
                                               int command) {
    if (!lw_move_from(positions, from, command)->strain) {
        lw_positions_watch(positions, from, command);
    }
    return *lw_move_from(positions, from, command);
}

#endif
