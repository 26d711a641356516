/* Many small searches side by side, each on one thread with a part of the job. */
#ifndef LW_DESIGN_TASKS_H
#define LW_DESIGN_TASKS_H

#include "base/job.h"
#include "loopwright/level.h"

typedef struct lw_tasks {
    size_t count;
    lw_status (*run)(void *user, size_t index, lw_job *part, lw_error *error);
    void *user;
    int threads;
    size_t memory_each; /* 0: as much as the job has */
    bool may_give_up;   /* a task that outgrows its memory ends alone */
    /* Progress goes from `from` to `to` as the tasks finish. */
    const char *stage;
    double from, to;
    /* With these, the job's peers each run some of the tasks, and are sent the outcomes of the
     * rest. An outcome holds no pointers. */
    size_t outcome_size;
    void (*save_outcome)(void *user, size_t index, void *outcome);
    void (*load_outcome)(void *user, size_t index, const void *outcome);
} lw_tasks;

/* How many of the job's threads may work on variants of the level at once. */
static inline int lw_task_threads(const lw_level *level, const lw_job *job) {
    return lw_level_about(level)->thread_safe ? job->options.threads : 1;
}

/* A task that answers LW_INVALID or LW_STOPPED ends them all, with its error. */
lw_status lw_run_tasks(const lw_tasks *tasks, lw_job *job, lw_error *error);

#endif
