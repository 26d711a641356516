#include "model/view.h"

#include "base/job.h"
#include "loopwright/shape.h"
#include "model/model.h"
#include "model/story.h"

#include <stdlib.h>
#include <string.h>

typedef struct viewer {
    const lw_view *view;
    lw_job *job;
    void *inner;
    lw_events events;
    uint64_t *beats;
    size_t beat_capacity;
    lw_graph graph; /* the inner model's */
} viewer;

static void close_viewer(void *context) {
    viewer *self = context;
    lw_model_close(self->view->inner, self->inner);
    lw_events_release(&self->events);
    lw_job_free(self->job, self->beats);
    free(self);
}

static void *open_viewer(void *rules, lw_job *job) {
    const lw_view *view = rules;
    viewer *self = malloc(sizeof *self);
    if (!self) {
        return NULL;
    }
    *self = (viewer){.view = view, .job = job, .events.without_looks = true};
    if (!lw_model_open(view->inner, job, &self->inner)) {
        free(self);
        return NULL;
    }
    return self;
}

static lw_step step(void *context, void *state, int command) {
    const viewer *self = context;
    return self->view->inner->step(self->inner, state, self->view->inner_command[command]);
}

static lw_cell cell(void *context, const void *state) {
    const viewer *self = context;
    return self->view->inner->cell(self->inner, state);
}

static uint32_t distance(void *context, const void *state, lw_cell target) {
    const viewer *self = context;
    return self->view->inner->distance(self->inner, state, target);
}

static uint32_t estimate(void *context, const void *state) {
    const viewer *self = context;
    return self->view->inner->estimate(self->inner, state);
}

static uint32_t bound(void *context, const void *state) {
    const viewer *self = context;
    return self->view->inner->bound(self->inner, state);
}

static uint32_t guess(void *context, const void *state) {
    const viewer *self = context;
    return self->view->inner->guess(self->inner, state);
}

static void explain(void *context, const void *state, lw_dead_end *dead_end) {
    const viewer *self = context;
    self->view->inner->explain(self->inner, state, dead_end);
}

/* Long moves need every command that they are made of. */
static bool abridge(void *context, const void *state, bool for_any_win, lw_abridgement *found) {
    const viewer *self = context;
    const lw_view *view = self->view;
    if (!view->inner->abridge(self->inner, state, for_any_win, found)) {
        return false;
    }
    for (int i = 0; i < found->command_count; i++) {
        const uint8_t *kept =
            memchr(view->inner_command, found->commands[i], (size_t)view->model.palette_size);
        if (!kept) {
            if (found->release) {
                found->release(found->rules);
            }
            return false;
        }
        found->commands[i] = (uint8_t)(kept - view->inner_command);
    }
    return true;
}

static lw_step narrate(void *context, void *state, int command, const uint64_t **beats,
                       size_t *beat_count) {
    const viewer *self = context;
    return self->view->inner->narrate(self->inner, state, self->view->inner_command[command], beats,
                                      beat_count);
}

static uint64_t touches(void *context, lw_cell at) {
    const viewer *self = context;
    return self->graph.touches(self->inner, at);
}

static void arrange(void *context, void *state, lw_cell at, uint64_t switches) {
    const viewer *self = context;
    self->graph.arrange(self->inner, state, at, switches);
}

static bool graph(void *context, const void *state, lw_graph *found) {
    viewer *self = context;
    const lw_view *view = self->view;
    if (!view->inner->graph(self->inner, state, &self->graph)) {
        return false;
    }
    if (view->watcher.allows_graph &&
        !view->watcher.allows_graph(view->watcher.user, &self->graph)) {
        return false;
    }
    *found = self->graph;
    found->touches = touches;
    found->arrange = arrange;
    int kept = 0;
    for (int direction = LW_UP; direction <= LW_LEFT; direction++) {
        const uint8_t *move =
            memchr(view->inner_command, found->moves[direction], (size_t)view->model.palette_size);
        found->moves[direction] = move ? (int)(move - view->inner_command) : -1;
        kept += move != NULL;
    }
    /* With a move gone, any other command but waiting, such as a turn, might make up for it. */
    int active = 0;
    for (int command = 0; command < view->model.palette_size; command++) {
        active += !view->commands[command].idle;
    }
    return kept == 4 || (kept > 0 && kept == active);
}

static lw_step play(void *context, void *state, int command, lw_events *events) {
    const viewer *self = context;
    const lw_view *view = self->view;
    command = view->inner_command[command];
    return view->play ? view->play(view->user, self->inner, state, command, events)
                      : view->inner->play(self->inner, state, command, events);
}

static void simplify(void *context, void *state) {
    const viewer *self = context;
    self->view->inner->simplify(self->inner, state);
}

static lw_outcome loss(const void *rules, const void *state) {
    const lw_model *inner = ((const lw_view *)rules)->inner;
    return inner->looks.loss(inner->rules, state);
}

static lw_status plan(void *context, const void *state, int actor, lw_cell **cells, size_t *count,
                      lw_error *error) {
    const viewer *self = context;
    return self->view->inner->looks.plan(self->inner, state, actor, cells, count, error);
}

/* Plays into the viewer's own list. */
static lw_step play_afresh(viewer *self, void *state, int command) {
    self->events.count = 0;
    return lw_model_play(&self->view->model, self->job, self, state, command, &self->events);
}

static lw_step narrate_events(void *context, void *state, int command, const uint64_t **beats,
                              size_t *beat_count) {
    viewer *self = context;
    lw_step result = play_afresh(self, state, command);
    if (result == LW_STEP_STOPPED ||
        !LW_JOB_RESERVE(self->job, self->beats, self->beat_capacity, self->events.count)) {
        return LW_STEP_STOPPED;
    }
    *beat_count = lw_story_beats(self->events.items, self->events.count, self->beats);
    *beats = self->beats;
    if (result == LW_STEP_GOES_ON && self->view->inner->simplify) {
        simplify(context, state);
    }
    return result;
}

static size_t memory_offset(const lw_view *view) {
    return (view->inner->state_size + 3) / 4 * 4;
}

static lw_step watched_step(void *context, void *state, int command) {
    viewer *self = context;
    const lw_view *view = self->view;
    const lw_watcher *watcher = &view->watcher;
    lw_events *events = watcher->wants_events ? &self->events : NULL;
    lw_step result = events ? play_afresh(self, state, command) : step(context, state, command);
    if (result == LW_STEP_LOST || result == LW_STEP_STOPPED) {
        return result;
    }
    lw_credit_switches(self->events.items, self->events.count);
    lw_watched_tick tick = {result == LW_STEP_WON,
                            view->inner->cell ? cell(context, state) : LW_NOWHERE, events};
    void *memory = watcher->memory_size ? (uint8_t *)state + memory_offset(view) : NULL;
    if (!watcher->allows_tick(watcher->user, memory, &tick)) {
        return LW_STEP_LOST;
    }
    if (events && !tick.wins && view->inner->simplify) {
        simplify(context, state);
    }
    return result;
}

/* The commands left out of the palette follow it, since frames may still lead to them. */
static void arrange_commands(lw_view *view, const uint8_t *palette, int palette_size) {
    const lw_model *inner = view->inner;
    int count = palette_size;
    memcpy(view->inner_command, palette, (size_t)palette_size);
    for (int command = 0; command < inner->command_count; command++) {
        if (!memchr(palette, command, (size_t)palette_size)) {
            view->inner_command[count++] = (uint8_t)command;
        }
    }
    int place[LW_MAX_MODEL_COMMANDS];
    for (int i = 0; i < count; i++) {
        place[view->inner_command[i]] = i;
        view->commands[i] = inner->commands[view->inner_command[i]];
    }
    for (int i = 0; inner->has_frames && i < palette_size; i++) {
        for (int frame = 0; frame < 4; frame++) {
            view->commands[i].in_frame[frame] = place[view->commands[i].in_frame[frame]];
        }
    }
}

/* The same shape over another palette, whose commands are these of the shape's own. If a fixed
 * command is not among them, it allows no loop. */
static lw_loop_shape shape_over(const lw_loop_shape *shape, const uint8_t *palette,
                                int palette_size) {
    lw_loop_shape over = *shape;
    for (int command = 0; command < palette_size; command++) {
        over.stock[command] = palette[command] < LW_MAX_PALETTE
                                  ? (uint8_t)lw_stock_of(shape, palette[command])
                                  : LW_MAX_LOOP;
    }
    for (int place = 0; place < shape->slot_count; place++) {
        if (shape->slots[place] != LW_FREE_SLOT) {
            const uint8_t *kept = memchr(palette, shape->slots[place], (size_t)palette_size);
            if (!kept) {
                return (lw_loop_shape){.has_stock = true};
            }
            over.slots[place] = (int8_t)(kept - palette);
        }
    }
    return over;
}

lw_model lw_model_outline(const lw_model *model) {
    return (lw_model){
        .state_size = model->state_size,
        .start = model->start,
        .commands = model->commands,
        .palette_size = model->palette_size,
        .command_count = model->command_count,
        .has_budget = model->has_budget,
        .has_tick_limit = model->has_tick_limit,
        .budget = model->budget,
        .ticks = model->ticks,
        .thread_safe = model->thread_safe,
        .has_frames = model->has_frames,
        .starts_won = model->starts_won,
        .no_verdict = model->no_verdict,
        .commute = model->commute,
        .shape = model->shape,
    };
}

void lw_view_begin(lw_view *view, const lw_model *inner, const uint8_t *palette, int palette_size) {
    *view = (lw_view){.model = lw_model_outline(inner), .inner = inner};
    arrange_commands(view, palette, palette_size);
    lw_model *model = &view->model;
    model->rules = view;
    model->commands = view->commands;
    model->palette_size = palette_size;
    model->shape = shape_over(&inner->shape, palette, palette_size);
    model->step = step;
    model->open = open_viewer;
    model->close = close_viewer;
    model->is_numbered = inner->is_numbered;
    model->cell = inner->cell ? cell : NULL;
    model->distance = inner->distance ? distance : NULL;
    model->estimate = inner->estimate ? estimate : NULL;
    model->bound = inner->bound ? bound : NULL;
    model->guess = inner->guess ? guess : NULL;
    model->explain = inner->explain ? explain : NULL;
    model->abridge = inner->abridge ? abridge : NULL;
    model->graph = inner->graph ? graph : NULL;
    model->narrate = inner->narrate ? narrate : NULL;
    model->play = inner->play ? play : NULL;
    model->simplify = inner->simplify ? simplify : NULL;
    model->looks.loss = inner->looks.loss ? loss : NULL;
    model->looks.plan = inner->looks.plan ? plan : NULL;
}

bool lw_view_watch(lw_view *view, const lw_watcher *watcher, lw_job *job) {
    lw_model *model = &view->model;
    view->watcher = *watcher;
    model->step = watched_step;
    model->narrate = NULL;
    model->abridge = NULL; /* long moves would pass the watcher by */
    if (watcher->memory_size || !watcher->allows_graph) {
        model->graph = NULL;
    }
    if (watcher->memory_size) {
        model->is_numbered = false;
        model->state_size = lw_padded_state(memory_offset(view) + watcher->memory_size);
    }
    view->start = lw_job_alloc(job, 1, model->state_size);
    if (view->start) {
        model->start = memcpy(view->start, view->inner->start, view->inner->state_size);
    }
    return view->start != NULL;
}

void lw_view_add_play(lw_view *view,
                      lw_step (*added)(const void *user, void *inner_context, void *state,
                                       int inner_command, lw_events *events),
                      const void *user) {
    view->play = added;
    view->user = user;
    view->model.play = play;
}

void lw_view_add_narrate(lw_view *view) {
    view->model.narrate = narrate_events;
    view->model.commute = lw_beats_commute;
}
