/* Whether every win keeps a requirement, asked among many such questions: one that is too large is
 * left open, so that it does not cost the answers to the rest. */
#ifndef LW_DESIGN_ANALYZE_QUESTION_H
#define LW_DESIGN_ANALYZE_QUESTION_H

#include "design/judge.h"

typedef struct lw_questions {
    const lw_level *level;
    const lw_ways *ways;   /* as for lw_find_bypass */
    size_t memory_each;    /* 0: all that the job has */
    bool without_examples; /* any win that does without is then enough, however long */
} lw_questions;

/* For a level whose wins the job has just found. */
lw_questions lw_questions_about(const lw_level *level, const lw_ways *ways, const lw_job *job);

/* LW_OK, whether or not it leaves the answer `judged`. */
lw_status lw_ask(const lw_questions *questions, const lw_requirement *requirement, lw_job *job,
                 lw_answer *answer, lw_error *error);

#endif
