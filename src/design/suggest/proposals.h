/* The changes that can be made to a level. */
#ifndef LW_DESIGN_SUGGEST_PROPOSALS_H
#define LW_DESIGN_SUGGEST_PROPOSALS_H

#include "design/suggest/alternatives.h"

/* How much a change disturbs a design. Of two that do as well, the lighter is suggested first. */
enum { LW_WEIGHT_WALL, LW_WEIGHT_TWEAK, LW_WEIGHT_MOVE, LW_WEIGHT_NEW };

/* One change, or one and its mirror image. Their texts belong to the alternatives. */
typedef struct lw_proposal {
    lw_change changes[2];
    int change_count;
    int weight;
    /* Proposals that are one idea, such as moving a certain piece, share a family. */
    uint64_t family;
    uint64_t identity; /* a hash that is the same in every round */
    bool changes_actor;
} lw_proposal;

/* An intrusive change is one to a hero or an exit, or one that breaks the map's symmetry. */
typedef enum lw_scope { LW_UNINTRUSIVE, LW_ONLY_INTRUSIVE, LW_ANY_CHANGE } lw_scope;

/* Start with the first three fields, and give `items` to lw_job_free. */
typedef struct lw_proposals {
    lw_job *job;
    size_t most;
    lw_scope scope;
    lw_proposal *items;
    size_t count, capacity;
    bool partial; /* there were more than `most` */
    bool failed;  /* out of memory */
} lw_proposals;

/* `idea` and `where` tell the family from others with the same type of change. A NULL text counts
 * as a failed allocation. */
void lw_propose(lw_proposals *proposals, lw_proposal proposal, const char *idea, lw_cell where);

/* `ways` are the level's own, and are empty if it cannot be won. Nothing locked is proposed. */
lw_status lw_propose_map_changes(lw_alternatives *alternatives, const lw_level *level,
                                 const lw_ways *ways, lw_proposals *proposals, lw_error *error);
lw_status lw_propose_limit_changes(lw_alternatives *alternatives, const lw_level *level,
                                   const lw_ways *ways, lw_aim aim, lw_proposals *proposals,
                                   lw_error *error);

#endif
