#include "rules/context.h"

#include "rules/navigation/forecast.h"

#include <stdlib.h>

lw_context *lw_context_create(const lw_level *level, lw_job *job) {
    lw_context *context = malloc(sizeof *context);
    if (context) {
        *context = (lw_context){.level = level, .job = job, .story_events.without_looks = true};
    }
    return context;
}

void lw_context_destroy(lw_context *context) {
    if (context) {
        lw_forget_plans(context);
        lw_job_free(context->job, context->shown_variants);
        lw_job_free(context->job, context->chase);
        lw_job_free(context->job, context->beats);
        lw_job_free(context->job, context->ground);
        lw_job_free(context->job, context->to_exit[0]);
        lw_job_free(context->job, context->to_exit[1]);
        lw_events_release(&context->story_events);
        free(context);
    }
}
