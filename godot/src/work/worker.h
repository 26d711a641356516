/* Runs a task on a thread of its own, and tends it from the main thread each frame. */
#ifndef GD_WORK_WORKER_H
#define GD_WORK_WORKER_H

#include "work/task.h"

/* The start of a LoopwrightSolver, whose `progress` and `finished` signals it emits. */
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

/* For lw_job_options.on_progress, with the worker as `user`. */
bool gd_worker_hear(void *user, const lw_progress *progress);

/* On the main thread, with the task open. False if no thread could be had. */
bool gd_worker_start(gd_worker *worker);

/* Cancels and waits for any task in the background, and drops its answer. */
void gd_worker_abandon(gd_worker *worker);

/* For the main loop's callbacks. */
void gd_workers_tend(void);
void gd_workers_abandon(void);

#endif
