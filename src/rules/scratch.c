#include "rules/scratch.h"

#include <stdlib.h>

lw_scratch *lw_scratch_create(const lw_layout *layout, lw_job *job) {
    lw_scratch *scratch = malloc(sizeof *scratch + 2 * layout->state_size);
    if (scratch) {
        *scratch = (lw_scratch){.layout = layout,
                                .job = job,
                                .story_events.without_looks = true,
                                .opening = LW_CUT_SHORT};
    }
    return scratch;
}

void lw_scratch_destroy(lw_scratch *scratch) {
    if (scratch) {
        if (scratch->plans) {
            scratch->forget_plans(scratch);
        }
        lw_job_free(scratch->job, scratch->shown_variants);
        lw_job_free(scratch->job, scratch->chase);
        lw_job_free(scratch->job, scratch->beats);
        lw_job_free(scratch->job, scratch->ground);
        lw_job_free(scratch->job, scratch->to_exit[0]);
        lw_job_free(scratch->job, scratch->to_exit[1]);
        lw_job_free(scratch->job, scratch->errands);
        lw_job_free(scratch->job, scratch->stowing);
        lw_job_free(scratch->job, scratch->weights);
        lw_job_free(scratch->job, scratch->detours);
        lw_events_release(&scratch->story_events);
        free(scratch);
    }
}
