#include "loops/automaton/batch_stepper.h"

#include "base/memory.h"
#include "base/parallel.h"
#include "model/model.h"

enum { STATES_PER_TASK = 32, FEWEST_STATES = 512, BATCH_BYTES = 1 << 20 };

static void ask(void *user, size_t task, int thread) {
    lw_batch_stepper *stepper = user;
    const lw_automaton *automaton = stepper->automaton;
    const lw_model *model = automaton->model;
    if (thread && !stepper->contexts[thread] &&
        !lw_model_open(model, automaton->job, &stepper->contexts[thread])) {
        return;
    }
    void *context = thread ? stepper->contexts[thread] : automaton->context;
    size_t width = (size_t)automaton->width,
           end = LW_MIN((task + 1) * STATES_PER_TASK, stepper->count);
    for (size_t index = task * STATES_PER_TASK; index < end && !lw_job_should_stop(automaton->job);
         index++) {
        uint32_t id = stepper->ids[index];
        for (size_t column = 0, at = index * width; column < width; column++, at++) {
            if (automaton->next[id * width + column] == LW_UNSTEPPED) {
                stepper->results[at] = (uint8_t)lw_automaton_ask(
                    automaton, context, id, (int)column, stepper->states + at * model->state_size);
            }
        }
    }
}

static void record(lw_batch_stepper *stepper) {
    lw_automaton *automaton = stepper->automaton;
    size_t width = (size_t)automaton->width, size = automaton->model->state_size;
    for (size_t index = 0, at = 0; index < stepper->count; index++) {
        uint32_t id = stepper->ids[index];
        for (size_t column = 0; column < width; column++, at++) {
            if (automaton->next[id * width + column] == LW_UNSTEPPED) {
                lw_automaton_record(automaton, id, (int)column, stepper->results[at],
                                    stepper->states + at * size);
            }
        }
    }
}

static bool has_room(lw_batch_stepper *stepper) {
    lw_job *job = stepper->automaton->job;
    size_t width = (size_t)stepper->automaton->width,
           row = width * stepper->automaton->model->state_size;
    if (!stepper->capacity && row <= BATCH_BYTES / STATES_PER_TASK / 2 &&
        lw_job_memory_left(job) / 16 > BATCH_BYTES) {
        stepper->capacity = BATCH_BYTES / row;
        stepper->states = lw_job_alloc(job, stepper->capacity, row);
        stepper->results = lw_job_alloc(job, stepper->capacity, width);
        stepper->contexts =
            lw_job_alloc(job, (size_t)job->options.threads, sizeof *stepper->contexts);
    }
    return stepper->states && stepper->results && stepper->contexts;
}

size_t lw_step_batch(lw_batch_stepper *stepper, const uint32_t *ids, size_t count) {
    const lw_model *model = stepper->automaton->model;
    lw_job *job = stepper->automaton->job;
    if (count < FEWEST_STATES || job->options.threads == 1 || !model || !model->thread_safe ||
        !has_room(stepper)) {
        return 0;
    }
    stepper->ids = ids;
    stepper->count = LW_MIN(count, stepper->capacity);
    size_t tasks = (stepper->count + STATES_PER_TASK - 1) / STATES_PER_TASK;
    if (!lw_parallel_for(job, job->options.threads, tasks, ask, stepper)) {
        return 0;
    }
    record(stepper);
    return stepper->count;
}

void lw_batch_stepper_release(lw_batch_stepper *stepper) {
    lw_job *job = stepper->automaton->job;
    for (int thread = 1; stepper->contexts && thread < job->options.threads; thread++) {
        lw_model_close(stepper->automaton->model, stepper->contexts[thread]);
    }
    lw_job_free(job, stepper->states);
    lw_job_free(job, stepper->results);
    lw_job_free(job, stepper->contexts);
}
