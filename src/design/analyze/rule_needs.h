/* Which of a game's written rules fire in every win of a level. */
#ifndef LW_DESIGN_ANALYZE_RULE_NEEDS_H
#define LW_DESIGN_ANALYZE_RULE_NEEDS_H

#include "design/analyze/question.h"

/* Lists the rules that matter, unjudged. Rules that share a name count as one, which is the first.
 */
lw_status lw_list_rules(const lw_ruleset *ruleset, lw_rule_need **needs, size_t *count,
                        lw_error *error);

/* `win` is the intended one. */
lw_status lw_judge_rule(const lw_questions *questions, lw_commands win, lw_rule_need *need,
                        lw_job *job, lw_error *error);

void lw_rule_needs_release(lw_rule_need *needs, size_t count);

#endif
