/* A subject is a level together with the rules that it is judged by. */
#ifndef LW_DESIGN_WAYS_SUBJECT_H
#define LW_DESIGN_WAYS_SUBJECT_H

#include "base/job.h"
#include "loopwright/design.h"

typedef struct lw_subject {
    const lw_level *level;
    const lw_level_info *info;
    const lw_model *model;
    lw_level *owned; /* `level`, when the subject loaded it */
} lw_subject;

/* Under its own rules. This needs no closing. */
lw_subject lw_subject_of(const lw_level *level);

/* After a failure of either there is nothing to close. */
lw_status lw_subject_open(const lw_level *level, const lw_rules_source *rules, lw_subject *subject,
                          lw_error *error);
/* Loads an edited draft. LW_NO when it is not a level that can be played. */
lw_status lw_subject_load(const lw_draft *draft, lw_subject *subject, lw_error *error);
void lw_subject_close(lw_subject *subject);

/* How many of the job's threads may work on variants of the subject at once. */
int lw_subject_threads(const lw_subject *subject, const lw_job *job);

#endif
