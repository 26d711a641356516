#ifndef LW_DESIGN_ANALYZE_ANALYZE_H
#define LW_DESIGN_ANALYZE_ANALYZE_H

#include "loopwright/design.h"

/* Is called when only the pieces are left to judge, which may take far longer than all the rest.
 * Answering false cancels the job. */
typedef struct lw_analysis_pause {
    bool (*before_pieces)(void *user);
    void *user;
} lw_analysis_pause;

/* As lw_analyze. */
lw_status lw_analyze_pausing(const lw_level *level, const lw_rules_source *rules, unsigned parts,
                             lw_analysis_pause pause, lw_job *job, lw_analysis *analysis,
                             lw_error *error);

#endif
