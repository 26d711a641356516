/* The stages that the words of one word search pass through, in a layer for each number of letters
 * written. A pause stays in its layer. Only stages that some whole loop passes are kept, and they
 * are numbered afresh in each layer. */
#ifndef LW_LOOPS_SHAPES_LAYERS_H
#define LW_LOOPS_SHAPES_LAYERS_H

#include "loops/shapes/stages.h"
#include "loops/words/word_search.h"

/* One command, at a place in the loop. */
typedef struct lw_stage_step {
    uint32_t ends[2]; /* from and to */
    int place;
} lw_stage_step;

typedef struct lw_stage_layer {
    uint32_t size;
    /* Where the steps of each letter begin. Those of the pauses follow, in order of place. */
    size_t first_step[LW_MAX_LETTERS + 2];
} lw_stage_layer;

typedef struct lw_stage_layers {
    lw_stage_layer at[LW_MAX_LOOP + 1];
    uint32_t widest; /* 0 if the shape allows no such word */
    int length;      /* of the loops */
    lw_stage_step *steps;
    size_t step_count, step_capacity;
} lw_stage_layers;

/* False if the job has stopped. Release them either way. */
bool lw_stage_layers_make(lw_stage_layers *layers, const lw_stages *stages,
                          const lw_word_search *search, lw_job *job);
void lw_stage_layers_release(lw_stage_layers *layers, lw_job *job);

#endif
