/* What the design tools share: the rules that they work under, and how a level is won. */
#ifndef LOOPWRIGHT_WAYS_H
#define LOOPWRIGHT_WAYS_H

#include "level.h"

/* ---- The ways a level is won: routes in loop mode, stories of the shortest walks in walk mode */

#define LW_MAX_WAYS 1000

typedef struct lw_way {
    lw_commands commands; /* a shortest loop that takes it, or a walk */
    lw_run run;           /* of those commands */
    uint64_t key;         /* equal for the same route, or in walk mode the same story */
    int beats;            /* events that matter to its story */
    bool intended;        /* one of the level's `solution` lines takes it */
} lw_way;

typedef struct lw_ways {
    lw_way *items; /* shortest commands first */
    size_t count;
    bool capped;     /* there are more than these */
    size_t shortest; /* commands in the shortest solution; 0 when there is none */
    size_t stated;   /* walk mode: the fewest steps in which a `solution` line wins, or 0 */
    /* For when the job stopped before the rest: the best win found, or none, and the commands that
     * any win takes. It is a shortest if it takes no more. */
    lw_commands first;
    size_t at_least;
    bool uncounted; /* walk mode: memory ran out, so there is one item, and `capped` is a guess */
    /* Loop mode. by_length[0] is for one command. */
    uint64_t wins, by_length[LW_MAX_LOOP];
} lw_ways;

/* The `key` of the way that these commands take. LW_NO if they do not win. */
LW_API lw_status lw_way_key(const lw_level *level, lw_commands commands, lw_job *job, uint64_t *key,
                            lw_error *error);

/* The count, or -1 when capped. */
LW_API int64_t lw_ways_total(const lw_ways *ways);

/* How many steps the shortest walk saves on the shortest `solution` line that wins. While that is
 * above 0, every listed walk is a shortcut, and none is intended. */
LW_API size_t lw_ways_shortcut(const lw_ways *ways);

#endif
