/* A modelled player of loops, who thinks, runs the most promising loop, and mends it. */
#ifndef LW_DESIGN_DIFFICULTY_LOOP_PLAYER_H
#define LW_DESIGN_DIFFICULTY_LOOP_PLAYER_H

#include "design/difficulty/positions.h"
#include "loopwright/ways.h"

/* What a win took, as a mean over several such players. */
typedef struct lw_loop_effort {
    double try_bits;   /* log2 of the loops that were run, the win included */
    double idea_bits;  /* log2 of the different loops that were thought through */
    double foreseen;   /* the strain of the winning run, as far as it can be foreseen */
    double unforeseen; /* the share of its strain that lies in surprises after that */
    bool gave_up;      /* nobody won, so it takes more than this */
} lw_loop_effort;

/* The players do not see `win`. It says how long a run is worth watching, and stands in for theirs
 * if they give up. */
lw_loop_effort lw_play_loops(lw_positions *positions, int max_loop, const lw_way *win);

#endif
