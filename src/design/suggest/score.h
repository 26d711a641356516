/* How a level stands against its designer's aim, and which of two revisions is better. */
#ifndef LW_DESIGN_SUGGEST_SCORE_H
#define LW_DESIGN_SUGGEST_SCORE_H

#include "design/ways/ways.h"

typedef struct lw_score {
    lw_figures figures; /* `difficulty` is negative until rated */
    unsigned trivial;   /* set along with the difficulty */
    uint64_t bypassed;  /* a bit for each entry of `requires` that some solution avoids */
    uint64_t absent;    /* likewise, for each that has no kind on the map or in the palette */
    size_t unintended;  /* ways that no `solution` line takes; with none stated, all but one */
    uint64_t wins;      /* winning loops or, where the aim needs them, shortest walks; else 0 */
    size_t length; /* what the player does: a shortest loop's cells, or a walk's active steps */
} lw_score;

/* A level with some changes. */
typedef struct lw_revision {
    int rounds; /* proposals that it took */
    int change_count;
    lw_change changes[LW_MAX_CHANGES];
    int weight;
    uint64_t family;
    uint64_t latest; /* the identity of its last proposal */
    uint64_t serial; /* the order in which it was tried, which settles ties */
    lw_score score;
    bool renumbers;  /* it changes an actor */
    bool won_before; /* its shortest solution wins the original */
    bool familiar;   /* its shortest solution takes the same way through the original */
    bool worthwhile; /* each change did some good; otherwise it is only a step to something else */
} lw_revision;

static inline bool lw_changes_limits(const lw_revision *revision) {
    return revision->changes[0].type == LW_CHANGE_KEY;
}

/* From listed ways. */
lw_status lw_score_make(lw_score *score, const lw_level *level, const lw_ways *ways, lw_aim aim,
                        lw_job *job, lw_error *error);

lw_status lw_figures_rate(lw_figures *figures, const lw_level *level, const lw_ways *ways,
                          lw_job *job, lw_error *error);

/* Each fills in more of the score. */
lw_status lw_score_rate(lw_score *score, const lw_level *level, const lw_ways *ways, lw_job *job,
                        lw_error *error);
lw_status lw_score_audit(lw_score *score, const lw_level *level, const lw_ways *ways, lw_job *job,
                         lw_error *error);

/* Nothing is left to tighten. */
bool lw_is_tight(const lw_score *score);

/* Negative when `a` is better by the aim alone, and 0 when they are level. */
int lw_compare_scores(lw_aim aim, const lw_score *a, const lw_score *b);

/* A strict order, with the best first. */
bool lw_revision_precedes(lw_aim aim, const lw_revision *a, const lw_revision *b);

#endif
