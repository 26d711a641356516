#ifndef LW_DESIGN_ANALYZE_HAPPENINGS_H
#define LW_DESIGN_ANALYZE_HAPPENINGS_H

#include "design/analyze/question.h"

/* Lists what happens in a win, in an analysis that has its ways, and looks for a win without each.
 */
lw_status lw_judge_happenings(const lw_questions *questions, lw_commands win, lw_job *job,
                              lw_analysis *analysis, lw_error *error);

#endif
