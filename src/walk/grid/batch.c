/* Many queries at once. A few of them show what the rest will cost, and so what is worth learning
 * about the map first. */
#include "base/parallel.h"
#include "walk/grid/hierarchy.h"

enum {
    QUERIES_A_TASK = 16,
    SAMPLES = 7,
    WORK_FOR_SAMPLES = 1 << 14,
    WORK_BETWEEN_POLLS = 1 << 16,
    WORK_WORTH_THREADS = 1 << 18, /* a few milliseconds */
    WORK_A_BLOCK_WORTH_A_HIERARCHY = 64,
};

typedef struct batch {
    lw_grid *grid;
    const lw_grid_query *queries;
    int32_t *steps;
    size_t count, tasks;
    atomic_uint_least64_t work;
    lw_climber *climbers[LW_MAX_THREADS]; /* NULL without a hierarchy */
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
    lw_climber *climber = self->climbers[thread];
    uint64_t work = 0;
    uint64_t polled = 0;
    for (size_t i = task; i < self->count; i += self->tasks) {
        lw_grid_query query = self->queries[i];
        self->steps[i] = climber ? lw_climber_measure(climber, query.from, query.to)
                                 : lw_grid_ask(self->grid, thread, query, &work);
        if (work - polled > WORK_BETWEEN_POLLS) {
            polled = work;
            if (lw_job_should_stop(self->grid->job)) {
                break;
            }
        }
    }
    self->work += work;
}

static int threads_for(const batch *self, uint64_t typical_work) {
    return typical_work * self->count >= WORK_WORTH_THREADS ? self->grid->job->options.threads : 1;
}

/* The hierarchy has a job of its own, because the floods can do without it. */
static bool run_tasks(batch *self, uint64_t typical_work) {
    lw_grid *grid = self->grid;
    lw_job building;
    lw_job_begin_part(&building, grid->job, 1, lw_job_memory_left(grid->job) / 2 + 1);
    lw_hierarchy hierarchy = {.job = &building};
    bool built = typical_work * self->count >= grid->block_count * WORK_A_BLOCK_WORTH_A_HIERARCHY &&
                 lw_hierarchy_build(&hierarchy, grid, typical_work, self->count, &building);
    int threads = threads_for(self, built ? hierarchy.typical_work : typical_work);
    for (int thread = 0; built && thread < threads; thread++) {
        self->climbers[thread] = lw_climber_create(&hierarchy);
    }
    bool fine = lw_parallel_for(grid->job, threads, self->tasks, run_task, self);
    for (int thread = 0; thread < threads; thread++) {
        lw_job_free(&building, self->climbers[thread]);
    }
    lw_hierarchy_release(&hierarchy);
    return fine;
}

lw_status lw_grid_measure(lw_grid *grid, const lw_grid_query *queries, size_t count, int32_t *steps,
                          lw_error *error) {
    for (size_t i = 0; i < count; i++) {
        LW_TRY(lw_grid_check(grid, queries[i], error));
    }
    batch self = {.grid = grid,
                  .queries = queries,
                  .steps = steps,
                  .count = count,
                  .tasks = (count + QUERIES_A_TASK - 1) / QUERIES_A_TASK};
    bool fine = lw_grid_learn(grid, sample(&self) * count) && run_tasks(&self, sample(&self));
    grid->work += self.work;
    return fine ? LW_OK : lw_job_fail(grid->job, error);
}
