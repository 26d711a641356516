/* The single changes that can be made to a level. */
#ifndef LW_DESIGN_SUGGEST_PROPOSALS_H
#define LW_DESIGN_SUGGEST_PROPOSALS_H

#include "design/suggest/vocabulary.h"

/* How much a change disturbs a design. Of two that do as well, the lighter is suggested first. */
enum { LW_WEIGHT_WALL, LW_WEIGHT_TWEAK, LW_WEIGHT_MOVE, LW_WEIGHT_NEW };

typedef struct lw_proposal {
    lw_change change; /* its text belongs to the vocabulary */
    int weight;
    /* Proposals that are one idea, such as moving a certain piece, share a family. */
    uint64_t family;
} lw_proposal;

/* Start with `most`, and free `items`. */
typedef struct lw_proposals {
    size_t most;
    lw_proposal *items;
    size_t count, capacity;
    bool partial; /* there were more than `most` */
    bool failed;  /* out of memory */
} lw_proposals;

/* `idea` tells the family from others with the same type of change. A NULL text counts as a failed
 * allocation. */
void lw_propose(lw_proposals *proposals, lw_change change, int weight, const char *idea,
                lw_cell where);

/* `ways` are the subject's own, and are empty if it cannot be won. */
lw_status lw_propose_map_changes(lw_vocabulary *vocabulary, const lw_subject *subject,
                                 const lw_ways *ways, lw_proposals *proposals, lw_error *error);
lw_status lw_propose_limit_changes(lw_vocabulary *vocabulary, const lw_subject *subject,
                                   const lw_ways *ways, lw_aim aim, lw_proposals *proposals,
                                   lw_error *error);

#endif
