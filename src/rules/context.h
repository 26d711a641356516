#ifndef LW_RULES_CONTEXT_H
#define LW_RULES_CONTEXT_H

#include "base/job.h"
#include "rules/world_data.h"

/* Arrays are made when first needed, in the job's memory unless noted. */
struct lw_context {
    const lw_level *level;
    lw_job *job;

    /* What the events so far have shown, so that only changes are sent. */
    bool shown_channels[LW_MAX_CHANNELS];
    const char **shown_variants; /* of the tiles, and then of the actors */

    struct lw_plans *plans; /* see forecast.h */
    struct lw_chase *chase; /* see chase.c */
    uint8_t *ground;        /* see level_graph.h */
    uint32_t *to_exit[2];   /* for villagers, and for the player: see reach.h */
    uint32_t
        unpolled_work; /* runs on across ticks, so that many short searches also poll the job */

    lw_events story_events; /* on the heap */
    uint64_t *beats;
    size_t beat_capacity;
};

#endif
