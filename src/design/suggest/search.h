/* The beam search behind lw_suggest. */
#ifndef LW_DESIGN_SUGGEST_SEARCH_H
#define LW_DESIGN_SUGGEST_SEARCH_H

#include "design/suggest/alternatives.h"
#include "design/suggest/known_wins.h"
#include "design/suggest/overlap.h"
#include "design/suggest/score.h"

#define LW_LONGEST_SHORTLIST 64

/* The best revisions of one round: best first, and one from each family. */
typedef struct lw_shortlist {
    int count;
    lw_revision items[LW_LONGEST_SHORTLIST];
} lw_shortlist;

/* The last are changes to the map that begin with an intrusive one. */
enum { LW_GROUP_LIMITS, LW_GROUP_MAP, LW_GROUP_LAST_RESORT, LW_GROUPS };

/* What a `solution` line does on the original. */
typedef struct lw_stated_run {
    lw_way run;    /* empty if it does not win */
    uint64_t kept; /* a bit for each requirement that it keeps */
} lw_stated_run;

typedef struct lw_revision_search {
    const lw_level *original;
    lw_suggest_options options; /* with the defaults filled in */
    lw_alternatives alternatives;
    lw_score before;
    lw_known_wins known; /* the original's, if loops are to be tightened */
    lw_stated_run *stated;
    int rounds;                        /* of proposals, at most */
    size_t level_memory, trial_memory; /* of a loaded copy, and of its searches */

    lw_shortlist found[LW_GROUPS][LW_MAX_CHANGES];
    uint64_t tried;
    int depth;
    bool every_single;

    /* Is called, unless NULL, when a shortlist has gained something worthwhile. */
    lw_status (*on_news)(void *user, lw_job *job, lw_error *error);
    void *user;
} lw_revision_search;

/* The best worthwhile revision that is not intrusive, or NULL. */
const lw_revision *lw_best_unintrusive(const lw_revision_search *search);

/* Fills in the shortlists, as far as it gets. */
lw_status lw_search_revisions(lw_revision_search *search, lw_job *job, lw_error *error);

/* What a revision has to do better than. */
typedef struct lw_hurdles {
    const lw_revision *parent;    /* itself, without its last change */
    const lw_revision *incumbent; /* what it would push off the shortlist, or NULL */
    const lw_known_wins *known;   /* the parent's, when no new loop may win; or NULL */
    const lw_suspects *suspects;  /* which go with those */
    lw_commands shortcut;         /* the parent's, when one is to be shut */
    size_t most_ways;             /* past LW_MAX_WAYS is no limit */
} lw_hurdles;

/* LW_OK, with its score filled in, if the revision keeps to the intent and clears the hurdles;
 * otherwise LW_NO. If that is for a loop that did not win before, `new_win` may get it. */
lw_status lw_try_revision(const lw_revision_search *search, const lw_hurdles *hurdles,
                          lw_revision *revision, lw_loop *new_win, lw_job *job, lw_error *error);

#endif
