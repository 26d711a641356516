#include "design/suggest/shortest_walks.h"

#include "base/memory.h"
#include "model/model.h"
#include "model/state_table.h"

#include <string.h>

enum { MOST_STATES = 4000 };

typedef struct counter {
    const lw_model *model;
    lw_job *job;
    void *context, *state;
    lw_table states; /* breadth first */
    uint64_t *walks; /* shortest ones to each state */
    uint64_t wins;
} counter;

static void add_walks(uint64_t *sum, uint64_t more) {
    *sum = LW_MIN(*sum + more, UINT64_MAX / 2);
}

static bool expand(counter *self, uint32_t from, uint32_t next_layer) {
    for (int command = 0; command < self->model->palette_size; command++) {
        memcpy(self->state, lw_table_key(&self->states, from), self->model->state_size);
        lw_step step = self->model->step(self->context, self->state, command);
        uint32_t to = step == LW_STEP_GOES_ON ? lw_table_intern(&self->states, self->state) : 0;
        if (step == LW_STEP_STOPPED || to == LW_NO_ID) {
            return false;
        }
        if (step == LW_STEP_WON || to >= next_layer) {
            add_walks(step == LW_STEP_WON ? &self->wins : &self->walks[to], self->walks[from]);
        }
    }
    return true;
}

lw_status lw_count_shortest_walks(const lw_model *model, size_t steps, lw_job *job, uint64_t *walks,
                                  lw_error *error) {
    counter self = {.model = model,
                    .job = job,
                    .state = lw_job_alloc(job, 1, model->state_size),
                    .states = lw_table_of(job, model->state_size),
                    .walks = lw_job_alloc(job, MOST_STATES + LW_MAX_PALETTE, sizeof *self.walks)};
    bool going = self.state && self.walks && lw_model_open(model, job, &self.context) &&
                 lw_table_intern(&self.states, model->start) != LW_NO_ID;
    if (going) {
        self.walks[0] = 1;
    }
    for (uint32_t from = 0; steps > 0; steps--) {
        for (uint32_t next_layer = self.states.count;
             going && from < next_layer && self.states.count < MOST_STATES; from++) {
            going = expand(&self, from, next_layer) && !lw_job_should_stop(job);
        }
    }
    *walks = self.states.count < MOST_STATES ? self.wins : 0;
    lw_model_close(model, self.context);
    lw_table_release(&self.states);
    lw_job_free(job, self.state);
    lw_job_free(job, self.walks);
    return going ? LW_OK : lw_model_fail(job, error);
}
