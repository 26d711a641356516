/* What a game tells a player about a level: one step toward a win, and the marks to beat. */
#ifndef LOOPWRIGHT_HINT_H
#define LOOPWRIGHT_HINT_H

#include "level.h"

typedef enum lw_hint_type {
    LW_HINT_NONE, /* the player's commands win as they are */
    LW_HINT_PUT,  /* make `command` the one at `place`, which may be just past the end */
    LW_HINT_CUT,  /* drop the commands from `place` on: shorten the loop, or undo */
} lw_hint_type;

typedef struct lw_hint {
    lw_hint_type type;
    /* From 0. The commands before it can begin a win. No more of them can, unless that took too
     * much to settle. */
    size_t place;
    int command; /* of the palette, or -1 */
    char text[320];
} lw_hint;

/* One step from the player's loop, or walk so far, which may be empty. Following hint after hint
 * always ends in a win. LW_NO when the level cannot be won, and the text then says so. */
LW_API lw_status lw_hint_find(const lw_level *level, lw_commands commands, lw_job *job,
                              lw_hint *hint, lw_error *error);

/* The same, but quick on a hard walk too, as it settles for a win that is not the shortest. So that
 * hints do not go round in circles, `plan` keeps the walk that they lead along. Start it as {0},
 * pass it with each question about this level, and lw_commands_release it. */
LW_API lw_status lw_hint_along(const lw_level *level, lw_commands commands, lw_commands *plan,
                               lw_job *job, lw_hint *hint, lw_error *error);

/* The fewest commands that win, and the least that a winning loop is charged. A mark that does not
 * apply, as cost does not to a walk, is -1. */
typedef struct lw_par {
    int64_t length, cost;
} lw_par;

/* LW_NO when the level cannot be won. Both marks are -1 unless it answers LW_OK. */
LW_API lw_status lw_par_find(const lw_level *level, lw_job *job, lw_par *par, lw_error *error);

enum { LW_MEDAL_SHORTEST = 1 << 0, LW_MEDAL_CHEAPEST = 1 << 1 };

/* The medals that a win with this many commands, at this cost, earns. */
LW_API unsigned lw_medals_for(lw_par par, int64_t length, int64_t cost);

/* The medals that a level offers. */
LW_API unsigned lw_medals_of(const lw_level *level);

#endif
