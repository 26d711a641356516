/* One question about a level or a script's rules, and its answer. */
#ifndef GD_WORK_TASK_H
#define GD_WORK_TASK_H

#include "classes/level.h"
#include "own_rules/host.h"

/* As LoopwrightSolver.Task, and then the pathfinder's. */
typedef enum gd_question {
    GD_SOLVE,
    GD_COUNT,
    GD_WALK,
    GD_CHECK,
    GD_ROUTES,
    GD_ANALYZE,
    GD_TIGHTEN,
    GD_HARDEN,
    GD_EASE,
    GD_REACH,
} gd_question;

typedef struct gd_task {
    gd_question question;
    int max_loop; /* 0: the level's */
    size_t max_routes;
    gd_host host;      /* has the job, also for the built-in rules */
    gd_loaded *loaded; /* NULL for ready-made rules */

    lw_status status;
    lw_error error;
    char *report; /* while it runs */
    gd_value answer;
} gd_task;

/* Fill in the question and the host's settings first. Close the task whatever the answer. */
lw_status gd_task_open(gd_task *task, gd_value subject, const lw_job_options *options);

/* The only one of these that a worker thread may call. */
void gd_task_run(gd_task *task);

/* The answer as a Dictionary. */
gd_value gd_task_close(gd_task *task);

#endif
