#ifndef LW_RULES_SCRATCH_H
#define LW_RULES_SCRATCH_H

#include "base/job.h"
#include "rules/world_data.h"

/* One thread's memory for one layout: the context of its model. Arrays are made when first needed,
 * in the job's memory unless noted. */
struct lw_scratch {
    const lw_layout *layout;
    lw_job *job;

    /* What the events so far have shown, so that only changes are sent. */
    bool shown_channels[LW_MAX_CHANNELS];
    const char **shown_variants; /* of the tiles, and then of the actors */

    struct lw_plans *plans; /* see forecast.h */
    void (*forget_plans)(struct lw_scratch *scratch);
    struct lw_chase *chase;     /* see chase.c */
    uint8_t *ground;            /* see fixed_graph.h */
    uint32_t *to_exit[2];       /* for villagers, and for the player: see distance_bound.h */
    struct lw_detours *detours; /* see detour.h */
    struct lw_errands *errands; /* see errands.h */
    struct lw_stowing *stowing; /* see stowing.h */
    struct lw_weights *weights; /* see weights.h */
    size_t doorsteps;           /* one more than there are, or 0: see queueing.c */
    bool doorstep_halts_all;
    uint32_t
        unpolled_work; /* runs on across ticks, so that many short searches also poll the job */

    lw_events story_events; /* on the heap */
    uint64_t *beats;
    size_t beat_capacity;

    /* How a search's last tick opened, or LW_CUT_SHORT; and the states before and after that. */
    lw_outcome opening;
    uint8_t opening_states[];
};

/* Returns NULL when out of memory. */
lw_scratch *lw_scratch_create(const lw_layout *layout, lw_job *job);
void lw_scratch_destroy(lw_scratch *scratch);

#endif
