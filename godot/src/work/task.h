/* Carries one request about a level, a game or a script's rules to the service. */
#ifndef GD_WORK_TASK_H
#define GD_WORK_TASK_H

#include "classes/level.h"
#include "loopwright/service.h"
#include "own_rules/host.h"

enum { GD_MOST_OPTIONS = 4 };

typedef struct gd_task {
    const char *name; /* of the request */
    char options[GD_MOST_OPTIONS][32];
    int option_count;
    const lw_game *game; /* or NULL */
    gd_host host;        /* has the job, also for the built-in rules */
    gd_loaded *loaded;   /* NULL for ready-made rules */
    lw_status status;
    lw_error error;
    gd_value answer;
} gd_task;

/* Fill in the name and the host's settings first. Close the task whatever the answer. */
lw_status gd_task_open(gd_task *task, gd_value subject, lw_job_options options);
void gd_task_add_option(gd_task *task, const char *format, ...) LW_PRINTF(2, 3);

/* The only one of these that a worker thread may call. */
void gd_task_run(gd_task *task);

/* The answer as a Dictionary. */
gd_value gd_task_close(gd_task *task);

#endif
