/* Many queries at once. A few of them show what the rest will cost, and so what is worth learning
 * about the map first. */
#include "base/parallel.h"
#include "walk/grid/grid.h"

enum {
    QUERIES_A_TASK = 16,
    SAMPLES = 7,
    WORK_FOR_SAMPLES = 1 << 14,
    WORK_BETWEEN_POLLS = 1 << 16,
    WORK_WORTH_THREADS = 1 << 18, /* a few milliseconds */
};

typedef struct batch {
    lw_grid *grid;
    const lw_grid_query *queries;
    int32_t *steps;
    size_t count, tasks;
    atomic_uint_least64_t work;
} batch;

/* The work of a typical query, judged from the middle of the list outward. */
static uint64_t sample(batch *self) {
    static const size_t eighths[SAMPLES] = {4, 2, 6, 3, 5, 1, 7};
    uint64_t work = 0;
    size_t taken = 0;
    for (; taken < SAMPLES && taken * QUERIES_A_TASK < self->count && work < WORK_FOR_SAMPLES;
         taken++) {
        lw_grid_ask(self->grid, 0, self->queries[self->count * eighths[taken] / 8], &work);
    }
    return taken ? work / taken : 0;
}

/* A task takes queries from all along the list, so that tasks are about equally long. */
static void run_task(void *user, size_t task, int thread) {
    batch *self = user;
    uint64_t work = 0;
    uint64_t polled = 0;
    for (size_t i = task; i < self->count; i += self->tasks) {
        self->steps[i] = lw_grid_ask(self->grid, thread, self->queries[i], &work);
        if (work - polled > WORK_BETWEEN_POLLS) {
            polled = work;
            if (lw_job_should_stop(self->grid->job)) {
                break;
            }
        }
    }
    self->work += work;
}

static bool run_tasks(batch *self) {
    lw_job *job = self->grid->job;
    int threads = sample(self) * self->count >= WORK_WORTH_THREADS ? job->options.threads : 1;
    return lw_parallel_for(job, threads, self->tasks, run_task, self);
}

lw_status lw_grid_measure(lw_grid *grid, const lw_grid_query *queries, size_t count, int32_t *steps,
                          lw_error *error) {
    for (size_t i = 0; i < count; i++) {
        LW_TRY(lw_grid_check(grid, queries[i], error));
        steps[i] = LW_NOT_MEASURED;
    }
    batch self = {.grid = grid,
                  .queries = queries,
                  .steps = steps,
                  .count = count,
                  .tasks = (count + QUERIES_A_TASK - 1) / QUERIES_A_TASK};
    bool fine = lw_grid_learn(grid, sample(&self) * count) && run_tasks(&self);
    grid->work += self.work;
    return fine ? LW_OK : lw_job_fail(grid->job, error);
}
