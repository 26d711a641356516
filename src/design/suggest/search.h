/* The beam search behind lw_suggest. */
#ifndef LW_DESIGN_SUGGEST_SEARCH_H
#define LW_DESIGN_SUGGEST_SEARCH_H

#include "design/suggest/known_wins.h"
#include "design/suggest/score.h"
#include "design/suggest/vocabulary.h"

#define LW_LONGEST_SHORTLIST 64

/* The best revisions with one number of changes: best first, and one from each family. */
typedef struct lw_shortlist {
    int count;
    lw_revision items[LW_LONGEST_SHORTLIST];
} lw_shortlist;

enum { LW_GROUP_LIMITS, LW_GROUP_MAP, LW_GROUPS };

typedef struct lw_revision_search {
    lw_subject original;
    lw_suggest_options options; /* with the defaults filled in */
    lw_vocabulary vocabulary;
    lw_standing before;
    size_t trial_memory;

    lw_shortlist found[LW_GROUPS][LW_MAX_CHANGES];
    uint64_t tried;
    int depth;
    bool every_single;
} lw_revision_search;

/* Fills in the shortlists, as far as it gets. */
lw_status lw_search_revisions(lw_revision_search *search, lw_job *job, lw_error *error);

/* What a revision has to do better than. */
typedef struct lw_hurdles {
    const lw_revision *parent;     /* itself, without its last change */
    const lw_revision *rival;      /* what it would push off the shortlist, or NULL */
    const lw_yardstick *yardstick; /* the parent's, when no new loop may win; or NULL */
    size_t most_ways;              /* past LW_MAX_WAYS is no limit */
} lw_hurdles;

/* LW_OK, with its standing filled in, if the revision keeps to the intent and clears the hurdles;
 * otherwise LW_NO. */
lw_status lw_try_revision(const lw_revision_search *search, const lw_hurdles *hurdles,
                          lw_revision *revision, lw_job *job, lw_error *error);

#endif
