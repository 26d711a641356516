/* A modelled player of walks, who follows the most promising lead and undoes what leads nowhere. */
#ifndef LW_DESIGN_DIFFICULTY_WALK_PLAYER_H
#define LW_DESIGN_DIFFICULTY_WALK_PLAYER_H

#include "design/difficulty/positions.h"

/* What a win took, as a mean over several such players. */
typedef struct lw_walk_effort {
    double try_bits;  /* log2 of the tries: one, and more for the false leads that were played */
    double lead_bits; /* log2 of 1 and the strain of false leads, as far as each can be foreseen */
    bool gave_up;     /* nobody won, so it takes more than this */
} lw_walk_effort;

lw_walk_effort lw_play_walks(lw_positions *positions);

/* What there is to notice along a win. */
typedef struct lw_walk_survey {
    double choice_bits; /* of passing up, at each step, the other moves that would change things */
    int happenings;     /* different sorts of event that matter, and rules that fire */
    double strain;      /* of all its moves */
    bool is_partial;    /* the walk was too long to go through */
} lw_walk_survey;

lw_walk_survey lw_survey_walk(lw_positions *positions, lw_commands walk);

#endif
