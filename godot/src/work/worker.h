/* Runs a task on a thread of its own, and tends it from the main thread each frame. */
#ifndef GD_WORK_WORKER_H
#define GD_WORK_WORKER_H

#include "own_rules/script/relay.h"
#include "work/task.h"

/* The start of a LoopwrightSolver or LoopwrightPathfinder, whose `progress` and `finished` signals
 * it emits. */
typedef struct gd_worker {
    gd_instance base;
    gd_value slice_seconds;
    gd_task task;
    bool is_busy;    /* the task is open, on any thread */
    bool has_thread; /* and runs in the background */
    pthread_t thread;
    gd_relay relay;
    /* Guarded by the relay's lock. */
    bool has_news;
    char stage[64];
    double fraction;
} gd_worker;

/* Fills in and opens a task, with these options for its job and any of its own. */
typedef lw_status gd_task_opener(void *instance, const gd_value *arguments, gd_task *task,
                                 lw_job_options options);

/* Methods of either class. */
gd_value gd_worker_run(gd_worker *worker, gd_task_opener *open, const gd_value *arguments);
gd_value gd_worker_start(gd_worker *worker, gd_task_opener *open, const gd_value *arguments);
gd_method gd_worker_cancel, gd_worker_is_running;

/* Cancels and waits for any task in the background, and drops its answer. */
void gd_worker_abandon(void *instance);

/* For the main loop's callbacks. */
void gd_workers_tend(void);
void gd_workers_abandon(void);

#endif
