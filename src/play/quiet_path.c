/* Breadth first over cells, not states: with one state for each cell, it cannot time its way past
 * anything. */
#include "loopwright/quiet_path.h"

#include "base/memory.h"
#include "model/model.h"
#include "model/runner.h"
#include "play/explain/routine.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct place {
    uint32_t distance;     /* to the target with only walls in the way, from 1; 0 if walled off */
    uint32_t routine_item; /* an event of the routine that reaches it, from 1; or 0 */
    bool reached;
    uint8_t command, direction; /* of the step that reached it */
} place;

typedef struct stand {
    lw_cell cell;
    lw_tally tally;
} stand;

/* All that is a given number of steps from the hero. */
typedef struct frontier {
    stand *stands;
    uint8_t *states;
    size_t count, stand_capacity, state_capacity;
} frontier;

typedef struct search {
    const lw_level *level;
    const lw_level_info *info;
    lw_job *job;
    lw_cell target;
    lw_runner runner;
    lw_routine routine;
    lw_events routine_events, events;
    place *places;
    frontier now, next;
    uint32_t steps;        /* to the stands of `now` */
    uint32_t blamed_steps; /* of the path that the piece blamed so far is on */
    lw_quiet_path *path;
} search;

static place *place_at(const search *self, lw_cell cell) {
    return lw_level_contains(self->level, cell) ? &self->places[cell.y * self->info->width + cell.x]
                                                : NULL;
}

static bool is_wall(const search *self, lw_cell cell) {
    const lw_kind *kind = lw_state_tile(self->level, self->runner.state, cell).kind;
    return kind ? kind->flags & LW_SOLID : !lw_draft_stack(lw_level_draft(self->level), cell).count;
}

static bool measure_distances(search *self, size_t area) {
    lw_cell *queue = lw_job_alloc(self->job, area, sizeof *queue);
    size_t count = 0;
    if (queue && place_at(self, self->target) && !is_wall(self, self->target)) {
        place_at(self, self->target)->distance = 1;
        queue[count++] = self->target;
    }
    for (size_t i = 0; i < count; i++) {
        for (int direction = LW_UP; direction <= LW_LEFT; direction++) {
            lw_cell cell = lw_neighbour(queue[i], direction);
            place *at = place_at(self, cell);
            if (at && !at->distance && !is_wall(self, cell)) {
                at->distance = place_at(self, queue[i])->distance + 1;
                queue[count++] = cell;
            }
        }
    }
    bool measured = queue;
    lw_job_free(self->job, queue);
    return measured;
}

static void mark_cell(search *self, lw_cell cell, size_t item) {
    if (place_at(self, cell)) {
        place_at(self, cell)->routine_item = (uint32_t)item + 1;
    }
}

static void mark_routine(search *self) {
    for (size_t i = 0; i < self->routine_events.count; i++) {
        const lw_event *event = &self->routine_events.items[i];
        lw_cell cell = event->from;
        while (event->type == LW_EVENT_ATTACK && event->direction != LW_NO_DIRECTION &&
               place_at(self, cell) && !lw_same_cell(cell, event->to)) {
            mark_cell(self, cell, i);
            cell = lw_neighbour(cell, event->direction);
        }
        mark_cell(self, event->from, i);
        mark_cell(self, event->type == LW_EVENT_BLOCKED ? LW_NOWHERE : event->to, i);
    }
}

static bool is_hero(const lw_kind *kind) {
    return kind && kind->category == LW_ACTOR && kind->role == LW_PLAYER;
}

static bool is_step(const lw_event *event, lw_cell from, lw_cell to) {
    return event->type == LW_EVENT_MOVE && event->phase == LW_PHASE_PLAYER &&
           is_hero(event->kind) && lw_same_cell(event->from, from) && lw_same_cell(event->to, to);
}

static bool is_quiet(const search *self, const lw_event *event) {
    switch (event->type) {
    case LW_EVENT_COMMAND:
    case LW_EVENT_CHARGE:
    case LW_EVENT_STUCK:
    case LW_EVENT_WIN: /* the outcome tells of these two */
    case LW_EVENT_LOSS:
        return true;
    case LW_EVENT_ACTOR_LOOK:
        return !event->matters || is_hero(event->kind);
    case LW_EVENT_TURN: /* in some games the hero faces the way that it walks */
        return (!event->cause && is_hero(event->kind)) || lw_routine_has(&self->routine, event);
    default:
        return lw_routine_has(&self->routine, event);
    }
}

static const lw_kind *doer_of(const lw_event *event) {
    return event->cause && event->cause->category != LW_COMMAND ? event->cause : event->kind;
}

/* Whether a refusal on the way to `cell` is on a shorter path than any before it. */
static bool is_most_to_blame(search *self, lw_cell cell) {
    uint32_t steps = self->steps + place_at(self, cell)->distance;
    if (steps >= self->blamed_steps) {
        return false;
    }
    self->blamed_steps = steps;
    self->path->obstacle = cell;
    return true;
}

static void say_in_the_way(search *self, const lw_kind *kind) {
    snprintf(self->path->reason, sizeof self->path->reason, "In the way: the %s.",
             kind ? kind->name : "ground");
}

static void blame_tick(search *self, lw_cell from, lw_cell to, const void *before,
                       lw_outcome outcome, const lw_event *noise) {
    lw_quiet_path *path = self->path;
    lw_seen_piece top = {0};
    if (!is_most_to_blame(self, to)) {
        return;
    }
    if (outcome != LW_UNFINISHED && outcome != LW_WON) {
        bool limit = outcome == LW_BUDGET_EXHAUSTED || outcome == LW_TIMED_OUT;
        snprintf(path->reason, sizeof path->reason, "%s",
                 limit ? "That is too far: the run would end first." : "That is not safe now.");
    } else if (!noise || !doer_of(noise)) {
        lw_state_cell(self->level, before, to, &top, 1);
        say_in_the_way(self, top.look.kind);
    } else if (lw_same_cell(noise->from, to) || lw_same_cell(noise->from, from)) {
        path->obstacle = noise->type == LW_EVENT_BLOCKED ? to : noise->from;
        say_in_the_way(self, doer_of(noise));
    } else {
        path->obstacle = noise->from;
        snprintf(path->reason, sizeof path->reason,
                 "That would make the %s act. Go a step at a time.", doer_of(noise)->name);
    }
}

/* Room at the end of `next` for one more, with a copy of a state. NULL when out of memory. */
static void *propose(search *self, const void *state) {
    frontier *next = &self->next;
    size_t size = self->info->state_size;
    if (!LW_JOB_RESERVE(self->job, next->stands, next->stand_capacity, next->count + 1) ||
        !LW_JOB_RESERVE(self->job, next->states, next->state_capacity,
                        (next->count + 1) * size + 1)) {
        return NULL;
    }
    return memcpy(next->states + next->count * size, state, size);
}

/* LW_OK if it reaches the target. */
static lw_status try_step(search *self, stand from, const void *before, int command,
                          lw_error *error) {
    int direction = lw_state_aim(self->level, before, command);
    lw_cell to = lw_neighbour(from.cell, direction);
    place *at = place_at(self, to);
    bool last = lw_same_cell(to, self->target);
    if (!at || at->reached || !at->distance) {
        return LW_NO;
    }
    if (at->routine_item && !last) {
        if (is_most_to_blame(self, to)) {
            say_in_the_way(self, doer_of(&self->routine_events.items[at->routine_item - 1]));
        }
        return LW_NO;
    }
    void *state = propose(self, before);
    self->events.count = 0;
    lw_outcome outcome =
        state ? lw_runner_step(&self->runner, state, &from.tally, command, &self->events)
              : LW_CUT_SHORT;
    if (outcome == LW_CUT_SHORT) {
        return lw_model_fail(self->job, error);
    }
    const lw_event *noise = NULL;
    bool stepped = false;
    for (size_t i = 0; i < self->events.count; i++) {
        const lw_event *event = &self->events.items[i];
        bool step = is_step(event, from.cell, to);
        stepped |= step;
        noise = noise || step || is_quiet(self, event) ? noise : event;
    }
    bool allowed = outcome == LW_UNFINISHED ? last || !noise : last && outcome == LW_WON;
    if (!stepped || !allowed) {
        blame_tick(self, from.cell, to, before, outcome, noise);
        return LW_NO;
    }
    at->reached = true;
    at->command = (uint8_t)command;
    at->direction = (uint8_t)direction;
    self->next.stands[self->next.count++] = (stand){to, from.tally};
    return last ? LW_OK : LW_NO;
}

static bool is_walking(const lw_kind *command) {
    for (int direction = LW_UP; direction <= LW_LEFT; direction++) {
        if (strcmp(command->name, lw_direction_name(direction)) == 0) {
            return true;
        }
    }
    return false;
}

static lw_status advance(search *self, lw_error *error) {
    frontier spent = self->now;
    self->now = self->next;
    self->next = spent;
    self->next.count = 0;
    lw_status status = LW_NO;
    for (size_t i = 0; i < self->now.count && status == LW_NO; i++) {
        const void *state = self->now.states + i * self->info->state_size;
        if (lw_job_should_stop(self->job)) {
            return lw_job_fail(self->job, error);
        }
        for (int command = 0; command < self->info->palette_size && status == LW_NO; command++) {
            if (is_walking(self->info->palette[command].kind)) {
                status = try_step(self, self->now.stands[i], state, command, error);
            }
        }
    }
    self->steps++;
    return status;
}

static lw_status trace_back(const search *self, lw_error *error) {
    lw_commands *commands = &self->path->commands;
    commands->items = malloc(self->steps + 1);
    if (!commands->items) {
        return lw_fail_memory(error);
    }
    commands->count = self->steps;
    lw_cell cell = self->target;
    for (size_t step = commands->count; step-- > 0;) {
        const place *at = place_at(self, cell);
        commands->items[step] = at->command;
        cell = lw_neighbour(cell, (at->direction + 2) % 4);
    }
    self->path->reason[0] = 0;
    self->path->obstacle = LW_NOWHERE;
    return LW_OK;
}

static lw_status find(search *self, lw_origin origin, lw_error *error) {
    const lw_model *model = lw_level_model(self->level);
    LW_TRY(lw_runner_open(&self->runner, model, false, self->job, error));
    self->runner.shows = true;
    memcpy(self->runner.state, origin.state, model->state_size);
    lw_cell start = model->cell ? model->cell(self->runner.context, origin.state) : LW_NOWHERE;
    size_t area = (size_t)self->info->width * (size_t)self->info->height;
    self->places = lw_job_alloc(self->job, area, sizeof *self->places);
    if (!self->places || !measure_distances(self, area) || !propose(self, origin.state)) {
        return lw_job_fail(self->job, error);
    }
    if (!place_at(self, start) || !place_at(self, start)->distance) {
        return LW_NO;
    }
    LW_TRY(lw_routine_learn(&self->routine, self->level, origin.state, self->job,
                            &self->routine_events, error));
    mark_routine(self);
    place_at(self, start)->reached = true;
    self->next.stands[self->next.count++] = (stand){start, origin.tally};
    lw_status status = lw_same_cell(start, self->target) ? LW_OK : LW_NO;
    while (status == LW_NO && self->next.count) {
        status = advance(self, error);
    }
    return status == LW_OK ? trace_back(self, error) : status;
}

lw_status lw_quiet_path_find(const lw_level *level, const lw_origin *origin, lw_cell to,
                             lw_job *job, lw_quiet_path *path, lw_error *error) {
    *path = (lw_quiet_path){.reason = "There is no walking there.", .obstacle = LW_NOWHERE};
    search self = {.level = level,
                   .info = lw_level_about(level),
                   .job = job,
                   .target = to,
                   .routine.known.job = job,
                   .blamed_steps = UINT32_MAX,
                   .path = path};
    lw_origin from = origin ? *origin : (lw_origin){0};
    from.state = from.state ? from.state : lw_level_start(level);
    lw_status status = find(&self, from, error);
    lw_runner_close(&self.runner);
    lw_routine_release(&self.routine);
    lw_events_release(&self.routine_events);
    lw_events_release(&self.events);
    void *const blocks[] = {self.places, self.now.stands, self.now.states, self.next.stands,
                            self.next.states};
    for (size_t i = 0; i < LW_COUNT_OF(blocks); i++) {
        lw_job_free(job, blocks[i]);
    }
    return status;
}

void lw_quiet_path_release(lw_quiet_path *path) {
    lw_commands_release(&path->commands);
}
