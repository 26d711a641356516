#include "design/ways/route_filter.h"

#include "model/model.h"
#include "model/view.h"

#include <stdlib.h>
#include <string.h>

typedef struct turnout {
    uint32_t beginning;
    lw_cell next;
} turnout;

typedef struct rider {
    const lw_rails *rails;
    void *inner;
} rider;

static void *open_rider(void *rules, lw_job *job) {
    rider *self = malloc(sizeof *self);
    if (self) {
        self->rails = rules;
    }
    if (self && !lw_model_open(self->rails->inner, job, &self->inner)) {
        free(self);
        return NULL;
    }
    return self;
}

static void close_rider(void *context) {
    rider *self = context;
    lw_model_close(self->rails->inner, self->inner);
    free(self);
}

static lw_cell cell(void *context, const void *state) {
    const rider *self = context;
    return self->rails->inner->cell(self->inner, state);
}

static lw_step step(void *context, void *state, int command) {
    const rider *self = context;
    const lw_rails *rails = self->rails;
    lw_step result = rails->inner->step(self->inner, state, command);
    if (result != LW_STEP_GOES_ON) {
        return result;
    }
    uint8_t *progress = (uint8_t *)state + rails->inner->state_size;
    turnout taken = {.next = cell(context, state)};
    memcpy(&taken.beginning, progress, sizeof taken.beginning);
    const turnout *last = lw_table_key(&rails->turnouts, taken.beginning);
    uint32_t reached = lw_same_cell(last->next, taken.next)
                           ? taken.beginning
                           : lw_table_find(&rails->turnouts, &taken);
    memcpy(progress, &reached, sizeof reached);
    return reached == LW_NO_ID ? LW_STEP_LOST : LW_STEP_GOES_ON;
}

static bool would_help(const lw_subject *subject, const lw_ways *ways) {
    return subject->info->mode == LW_MODE_LOOP && ways && ways->count && !ways->capped &&
           ways->count <= LW_MOST_RAILS;
}

static bool add_route(lw_rails *rails, const lw_way *way) {
    uint32_t beginning = LW_NO_ID;
    for (size_t i = 0; i < way->cell_count; i++) {
        beginning = lw_table_intern(&rails->turnouts, &(turnout){beginning, way->cells[i]});
        if (beginning == LW_NO_ID) {
            return false;
        }
    }
    return !lw_job_should_stop(rails->turnouts.job);
}

lw_status lw_rails_lay(lw_rails *rails, const lw_subject *subject, const lw_model *inner,
                       const lw_ways *ways, lw_job *job, lw_error *error) {
    if (!would_help(subject, ways)) {
        *rails = (lw_rails){.model = *inner};
        return LW_OK;
    }
    size_t size = lw_padded_state(inner->state_size + sizeof(uint32_t));
    *rails = (lw_rails){.model = lw_model_outline(inner),
                        .inner = inner,
                        .turnouts = lw_table_of(job, sizeof(turnout)),
                        .start = lw_job_alloc(job, 1, size)};
    bool fine = rails->start != NULL;
    for (size_t i = 0; fine && i < ways->count; i++) {
        fine = add_route(rails, &ways->items[i]);
    }
    if (!fine) {
        return lw_job_fail(job, error);
    }
    lw_model *model = &rails->model;
    model->rules = rails;
    model->state_size = size;
    model->start = memcpy(rails->start, inner->start, inner->state_size);
    model->step = step;
    model->cell = cell;
    model->open = open_rider;
    model->close = close_rider;
    return LW_OK;
}

void lw_rails_release(lw_rails *rails) {
    if (rails->inner) {
        lw_job_free(rails->turnouts.job, rails->start);
        lw_table_release(&rails->turnouts);
    }
}
