/* A stage is where the writing of a loop stands: the next place, the frame, and the stock that is
 * left. The loops of one length that a shape allows are the paths through its stages. */
#ifndef LW_LOOPS_SHAPES_STAGES_H
#define LW_LOOPS_SHAPES_STAGES_H

#include "loops/words/alphabet.h"

typedef struct lw_stage {
    uint8_t place, frame;
    uint8_t left[LW_MAX_PALETTE]; /* for the free slots, and no more than there are of those */
} lw_stage;

/* A bit for each number of letters, pauses aside, that a loop through a stage may have. */
typedef struct lw_stage_letters {
    uint32_t before, after[4]; /* the second is by the loop's net turn */
} lw_stage_letters;

/* They are in order of place, from the empty loop. */
typedef struct lw_stages {
    int length;
    lw_table table;                     /* of lw_stage */
    uint32_t first_at[LW_MAX_LOOP + 2]; /* [place], up to one past the length */
    uint16_t pauses[4];                 /* a bit for each command that is one, in each frame */
    uint32_t *next; /* [stage * palette size + command]; LW_NO_ID if no loop goes on so */
    lw_stage_letters *letters; /* [stage] */
} lw_stages;

static inline const lw_stage *lw_stage_at(const lw_stages *stages, uint32_t stage) {
    return (const lw_stage *)stages->table.keys + stage;
}

/* The shape must allow some loop of this length. False if the job has stopped. Release them either
 * way. */
bool lw_stages_make(lw_stages *stages, const lw_loop_shape *shape, int length,
                    const lw_alphabet *alphabet, lw_job *job);
void lw_stages_release(lw_stages *stages, lw_job *job);

#endif
