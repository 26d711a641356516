/* Carries one request about a level, a game or a script's rules to the library. */
#ifndef GD_WORK_TASK_H
#define GD_WORK_TASK_H

#include "classes/level.h"
#include "own_rules/host.h"

enum { GD_MOST_OPTIONS = 4 };

typedef struct gd_task {
    const char *name; /* of a request to the service, or "hint" */
    char options[GD_MOST_OPTIONS][32];
    int option_count;
    /* Optional: adds the options that depend on the level's mode, once that is known. */
    lw_status (*add_limits)(struct gd_task *task, bool walks, lw_error *error);
    int max_loop, max_routes; /* for that */
    gd_value from;            /* where a path begins: a cell, a script's state, or nil */
    gd_host host;

    /* The subject: rules alone, or a level; and for a game, what has been played on that. */
    gd_value rules;
    gd_loaded *loaded;
    bool has_game;
    lw_commands played;
    int64_t ticks;

    lw_status status;
    lw_error error;
    gd_value answer;
} gd_task;

/* Fill in the name and the settings first. Close the task whatever the answer. */
lw_status gd_task_open(gd_task *task, gd_value subject, lw_job_options options);
void gd_task_add_option(gd_task *task, const char *format, ...) LW_PRINTF(2, 3);

/* The only one of these that a worker thread may call. */
void gd_task_run(gd_task *task);

void gd_task_cancel(const gd_task *task);

/* The answer as a Dictionary. */
gd_value gd_task_close(gd_task *task);

#endif
