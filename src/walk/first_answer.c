#include "walk/first_answer.h"

#include "base/job.h"
#include "model/model.h"

#include <stdio.h>
#include <string.h>

lw_status lw_find_short_walk(const lw_model *model, const lw_origin *origin, size_t memory,
                             lw_job *job, lw_best_path *best, lw_error *error) {
    LW_TRY(lw_path_search(model, origin, &(lw_path_options){.any = true}, job, best, error));
    lw_job part;
    lw_job_begin_part(&part, job, 0, memory);
    lw_path shortest;
    if (!best->is_shortest && lw_path_find(model, origin, &part, &shortest, NULL) == LW_OK) {
        lw_path_release(&best->path);
        best->path = shortest;
        best->at_least = shortest.steps;
        best->is_shortest = true;
    }
    return LW_OK;
}

static void report_win(void *user, const lw_best_path *best) {
    lw_job *job = user;
    char stage[sizeof job->stage];
    snprintf(stage, sizeof stage, "can be won in %u steps, looking for shorter",
             (unsigned)best->path.steps);
    lw_job_report(job, stage, -1);
}

lw_path_options lw_reporting_wins_to(lw_job *job) {
    return (lw_path_options){.on_win = report_win, .user = job};
}

lw_dead_end lw_dead_end_at_start(const lw_model *model, lw_job *job) {
    lw_dead_end dead_end = {.at = LW_NOWHERE};
    void *state = model->explain ? lw_job_alloc(job, 1, model->state_size) : NULL;
    void *context;
    if (state && lw_model_open(model, job, &context)) {
        memcpy(state, model->start, model->state_size);
        if (lw_model_bound(model, context, state) == LW_NEVER) {
            model->explain(context, state, &dead_end);
        }
        lw_model_close(model, context);
    }
    lw_job_free(job, state);
    return dead_end;
}
