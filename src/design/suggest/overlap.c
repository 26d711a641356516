#include "design/suggest/overlap.h"

#include "base/memory.h"
#include "design/ways/route_filter.h"
#include "loopwright/solve.h"
#include "model/model.h"
#include "model/runner.h"
#include "model/view.h"

#include <stdlib.h>
#include <string.h>

/* ---- Two models in step, as one that is won once both are and lost once either is ---- */

/* A state is the first model's, then the second's, then a byte for each that says it has won. */
typedef struct pair {
    const lw_model *models[2];
    size_t offsets[2], flags_offset;
} pair;

typedef struct pair_context {
    const pair *both;
    void *inner[2];
} pair_context;

static void close_pair(void *context) {
    pair_context *self = context;
    for (int side = 0; side < 2; side++) {
        lw_model_close(self->both->models[side], self->inner[side]);
    }
    free(self);
}

static void *open_pair(void *rules, lw_job *job) {
    pair_context *self = calloc(1, sizeof *self);
    if (!self) {
        return NULL;
    }
    self->both = rules;
    if (!lw_model_open(self->both->models[0], job, &self->inner[0]) ||
        !lw_model_open(self->both->models[1], job, &self->inner[1])) {
        close_pair(self);
        return NULL;
    }
    return self;
}

static lw_step step_pair(void *context, void *state, int command) {
    const pair_context *self = context;
    uint8_t *has_won = (uint8_t *)state + self->both->flags_offset;
    for (int side = 0; side < 2; side++) {
        const lw_model *model = self->both->models[side];
        uint8_t *own = (uint8_t *)state + self->both->offsets[side];
        lw_step step =
            has_won[side] ? LW_STEP_GOES_ON : model->step(self->inner[side], own, command);
        if (step == LW_STEP_WON) {
            has_won[side] = true;
            memset(own, 0, model->state_size); /* how it won no longer matters */
        } else if (step != LW_STEP_GOES_ON) {
            return step;
        }
    }
    return has_won[0] && has_won[1] ? LW_STEP_WON : LW_STEP_GOES_ON;
}

static bool have_same_frames(const lw_model *first, const lw_model *second) {
    bool same = first->has_frames && second->has_frames;
    for (int i = 0; same && i < first->palette_size; i++) {
        const lw_model_command *a = &first->commands[i];
        const lw_model_command *b = &second->commands[i];
        same = a->turn == b->turn && memcmp(a->in_frame, b->in_frame, sizeof a->in_frame) == 0;
    }
    return same;
}

static lw_status count_shared_wins(const lw_model *first, const lw_model *second, int max_loop,
                                   lw_job *job, uint64_t *wins, lw_error *error) {
    pair both = {.models = {first, second}, .offsets = {0, lw_padded_state(first->state_size)}};
    both.flags_offset = both.offsets[1] + second->state_size;
    size_t size = lw_padded_state(both.flags_offset + 2);
    uint8_t *start = lw_job_alloc(job, 1, size);
    if (!start) {
        return lw_job_fail(job, error);
    }
    memcpy(start, first->start, first->state_size);
    memcpy(start + both.offsets[1], second->start, second->state_size);
    lw_model model = lw_model_outline(first);
    model.rules = &both;
    model.state_size = size;
    model.start = start;
    model.step = step_pair;
    model.open = open_pair;
    model.close = close_pair;
    model.thread_safe &= second->thread_safe;
    model.has_frames = have_same_frames(first, second);

    lw_solution solution = {0};
    lw_solve_options options = {.max_loop = max_loop, .count = true};
    lw_status status = lw_solve(&model, &options, job, &solution, error);
    *wins = solution.wins;
    lw_solution_release(&solution);
    lw_job_free(job, start);
    return status == LW_NO ? LW_OK : status;
}

/* ---- One loop at a time ---- */

enum { MOST_SHORT_LOOPS = 2500, MOST_LISTED_LOOPS = 1000000 }; /* of one length */

typedef struct replay {
    lw_runner runner;
    lw_loop last;
    lw_status status; /* of that */
    lw_error *error;
} replay;

static lw_status play(replay *self, const lw_loop *loop) {
    self->last = *loop;
    lw_commands commands = {self->last.commands, (size_t)loop->length};
    return self->status = lw_runner_play(&self->runner, commands, NULL, self->error);
}

static bool wins_again(void *user, const lw_win *win) {
    return play(user, &win->loop) == LW_OK;
}

/* LW_OK if each loop up to `max_loop` that wins the model, if any does, wins in the runner. */
static lw_status replay_wins(const lw_model *model, int max_loop, replay *self) {
    lw_status status = lw_each_win(model, &(lw_win_filter){.max_loop = max_loop}, self->runner.job,
                                   wins_again, self, self->error);
    return status <= LW_NO ? self->status : status;
}

static lw_status compare_all(const lw_level *revised, const lw_ways *ways, replay *self) {
    lw_job *job = self->runner.job;
    int max_loop = lw_level_about(revised)->max_loop;
    for (size_t i = 0; i < ways->count; i++) {
        LW_TRY(lw_runner_play(&self->runner, ways->items[i].commands, NULL, self->error));
    }
    if (ways->wins > LW_MOST_WINS_REPLAYED) {
        uint64_t shared = 0;
        LW_TRY(count_shared_wins(lw_level_model(revised), self->runner.model, max_loop, job,
                                 &shared, self->error));
        return shared == ways->wins ? LW_OK : LW_NO;
    }
    uint8_t palette[LW_MAX_PALETTE];
    for (int i = 0; i < lw_level_model(revised)->palette_size; i++) {
        palette[i] = (uint8_t)i;
    }
    lw_view view;
    lw_view_begin(&view, lw_level_model(revised), palette, lw_level_model(revised)->palette_size);
    lw_route_filter routes;
    lw_watcher watcher = lw_route_watcher(&routes);
    lw_status status =
        lw_route_filter_make(&routes, revised, ways, job) && lw_view_watch(&view, &watcher, job)
            ? replay_wins(&view.model, max_loop, self)
            : lw_job_fail(job, self->error);
    lw_job_free(job, view.start);
    lw_route_filter_release(&routes);
    return status;
}

lw_status lw_wins_are_shared(const lw_level *revised, const lw_ways *ways, const lw_level *original,
                             lw_job *job, lw_error *error) {
    replay self = {.status = LW_OK, .error = error};
    lw_status status = lw_runner_open(&self.runner, lw_level_model(original), true, job, error);
    status = status == LW_OK ? compare_all(revised, ways, &self) : status;
    lw_runner_close(&self.runner);
    return status;
}

/* ---- The likeliest first ---- */

static lw_status try_suspects(const lw_suspects *suspects, uint64_t change,
                              const lw_level *original, replay *self) {
    const lw_loop *loop;
    for (int i = 0; (loop = lw_nth_suspect(suspects, change, i)) != NULL; i++) {
        if (play(self, loop) != LW_NO) {
            LW_TRY(self->status);
            LW_TRY(
                lw_way_play(original, self->runner.commands, self->runner.job, NULL, self->error));
        }
    }
    return LW_OK;
}

/* Of the lengths short of the level's own, the longest that has at most so many loops; or 0. */
static int length_within(const lw_level *level, uint64_t most_loops) {
    const lw_level_info *info = lw_level_about(level);
    int length = 0;
    while (!lw_level_model(level)->shape.slot_count && length + 1 < info->max_loop &&
           lw_loops_of_length(info->palette_size, length + 1) <= most_loops) {
        length++;
    }
    return length;
}

/* It ends at the first new win, which is far sooner than a count could tell of it. */
static lw_status compare_up_to(const lw_level *revised, const lw_level *original, int length,
                               lw_job *job, lw_loop *new_win, lw_error *error) {
    replay self = {.error = error};
    lw_status status = lw_runner_open(&self.runner, lw_level_model(original), true, job, error);
    status = status == LW_OK ? replay_wins(lw_level_model(revised), length, &self) : status;
    lw_runner_close(&self.runner);
    *new_win = status == LW_NO ? self.last : *new_win;
    return status;
}

lw_status lw_likely_wins_are_shared(const lw_level *revised, const lw_level *original,
                                    const lw_suspects *suspects, uint64_t change, lw_job *job,
                                    lw_loop *new_win, lw_error *error) {
    replay self = {.error = error};
    lw_status status = lw_runner_open(&self.runner, lw_level_model(revised), true, job, error);
    status = status == LW_OK ? try_suspects(suspects, change, original, &self) : status;
    lw_runner_close(&self.runner);
    *new_win = status == LW_NO ? self.last : *new_win;
    int length = length_within(revised, MOST_SHORT_LOOPS);
    return status == LW_OK && length ? compare_up_to(revised, original, length, job, new_win, error)
                                     : status;
}

lw_status lw_wins_are_only(const lw_level *revised, const lw_ways *shared, const lw_level *original,
                           lw_job *job, lw_loop *new_win, lw_error *error) {
    int length = length_within(revised, MOST_LISTED_LOOPS);
    if (length > length_within(revised, MOST_SHORT_LOOPS)) {
        LW_TRY(compare_up_to(revised, original, length, job, new_win, error));
    }
    lw_ways all;
    LW_TRY(lw_ways_count(revised, job, &all, error));
    return all.wins == shared->wins ? LW_OK : LW_NO;
}
