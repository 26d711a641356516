#include "level/look_events.h"

#include "level/level_data.h"

#include <stdlib.h>
#include <string.h>

typedef struct change {
    const lw_level *level;
    const void *before, *after;
    lw_events *events;
} change;

static bool is_hero(const lw_kind *kind) {
    return kind->category == LW_ACTOR && kind->role == LW_PLAYER;
}

static lw_event event_about(lw_event_type type, lw_look look, int actor) {
    lw_event event = lw_event_of(type);
    event.phase = LW_PHASE_PLAYER;
    event.actor = actor;
    event.kind = look.kind;
    event.from = look.cell;
    event.name = look.variant;
    event.direction = look.direction;
    event.matters = true;
    return event;
}

static void send(change *self, lw_event event) {
    lw_events_add(self->events, &event);
}

static int direction_between(lw_cell from, lw_cell to) {
    if (from.x == to.x) {
        return to.y < from.y ? LW_UP : LW_DOWN;
    }
    if (from.y == to.y) {
        return to.x < from.x ? LW_LEFT : LW_RIGHT;
    }
    return LW_NO_DIRECTION;
}

void lw_make_move(lw_event *event, lw_cell to) {
    event->direction = direction_between(event->from, to);
    event->type = event->direction == LW_NO_DIRECTION ? LW_EVENT_TELEPORT : LW_EVENT_MOVE;
    event->to = to;
    event->name = NULL;
    event->matters = event->type == LW_EVENT_TELEPORT || !is_hero(event->kind);
}

static bool same_variant(lw_look a, lw_look b) {
    return a.variant == b.variant || (a.variant && b.variant && strcmp(a.variant, b.variant) == 0);
}

static void compare(change *self, lw_look before, lw_look after, int actor) {
    if (before.kind != after.kind) {
        if (before.kind) {
            send(self, event_about(LW_EVENT_VANISH, before, actor));
        }
        if (after.kind) {
            send(self, event_about(LW_EVENT_APPEAR, after, actor));
        }
        return;
    }
    if (!after.kind) {
        return;
    }
    if (!lw_same_cell(before.cell, after.cell)) {
        lw_event move = event_about(LW_EVENT_MOVE, before, actor);
        lw_make_move(&move, after.cell);
        send(self, move);
    }
    if (before.direction != after.direction) {
        lw_event turn = event_about(LW_EVENT_TURN, after, actor);
        turn.name = NULL;
        turn.value = (after.direction - before.direction) & 3;
        turn.matters = false;
        send(self, turn);
    }
    if (!same_variant(before, after)) {
        lw_event look = event_about(actor == LW_NOBODY ? LW_EVENT_TILE_LOOK : LW_EVENT_ACTOR_LOOK,
                                    after, actor);
        look.cause = after.kind;
        look.direction = LW_NO_DIRECTION;
        send(self, look);
    }
}

size_t lw_arrival_of(const lw_events *events, size_t first, size_t gone, const lw_kind *kind) {
    const lw_event *left = &events->items[gone];
    bool may_move =
        left->type == LW_EVENT_VANISH && left->matters && left->kind->category == LW_ACTOR;
    size_t nearest = gone;
    int least = INT32_MAX;
    for (size_t i = first; may_move && i < events->count; i++) {
        const lw_event *come = &events->items[i];
        int distance = abs(come->from.x - left->from.x) + abs(come->from.y - left->from.y);
        if (come->type == LW_EVENT_APPEAR && come->kind == kind && come->matters &&
            distance < least) {
            nearest = i;
            least = distance;
        }
    }
    return nearest;
}

void lw_pair_moves(lw_events *events, size_t first) {
    for (size_t i = first; i < events->count; i++) {
        lw_event *gone = &events->items[i];
        size_t come = lw_arrival_of(events, first, i, gone->kind);
        if (come != i) {
            lw_make_move(gone, events->items[come].from);
            memmove(&events->items[come], &events->items[come + 1],
                    (--events->count - come) * sizeof *gone);
            i -= come < i;
        }
    }
}

static void compare_boards(change *self) {
    const lw_level *level = self->level;
    size_t first = self->events->count;
    for (int y = 0; y < level->info.height; y++) {
        for (int x = 0; x < level->info.width; x++) {
            for (int layer = 0; layer < level->info.layer_count; layer++) {
                lw_cell cell = lw_cell_at(x, y);
                if (!lw_level_is_fixed(level, cell, layer)) {
                    compare(self, lw_state_piece(level, self->before, cell, layer),
                            lw_state_piece(level, self->after, cell, layer), LW_NOBODY);
                }
            }
        }
    }
    lw_pair_moves(self->events, first);
    for (int actor = 0; actor < level->info.actor_count; actor++) {
        compare(self, lw_state_actor(level, self->before, actor),
                lw_state_actor(level, self->after, actor), actor);
    }
}

/* With no looks, all that shows is the hero's move, and whom it finds drafted where it ends. */
static void compare_cells(change *self, void *context, lw_step step) {
    const lw_level *level = self->level;
    if (!level->hero || step == LW_STEP_LOST) {
        return;
    }
    lw_look before = lw_look_of(level->hero->kind, level->built.cell(context, self->before));
    lw_cell after = level->built.cell(context, self->after);
    if (!lw_same_cell(before.cell, after)) {
        const lw_piece *found = lw_draft_actor(level->draft, after);
        lw_event move = event_about(LW_EVENT_MOVE, before, LW_NOBODY);
        lw_make_move(&move, after);
        move.type = LW_EVENT_MOVE;
        move.matters = false;
        move.other_kind = found && found != level->hero ? found->kind : NULL;
        send(self, move);
    }
}

lw_step lw_play_by_looks(const void *user, void *context, void *state, int command,
                         lw_events *events) {
    const lw_level *level = user;
    const lw_model *model = &level->built;
    if (!events) {
        return model->step(context, state, command);
    }
    void *before = lw_duplicate(state, model->state_size);
    change self = {level, before, state, events};
    events->out_of_memory |= !before;
    lw_event given = lw_event_of(LW_EVENT_COMMAND);
    given.phase = LW_PHASE_PLAYER;
    given.cause = lw_registry_find(lw_draft_registry(level->draft), model->commands[command].name);
    given.name = model->commands[command].name;
    given.from = model->cell ? model->cell(context, state) : LW_NOWHERE;
    given.direction = given.cause ? lw_aim_of(level, state, given.cause) : LW_NO_DIRECTION;
    send(&self, given);
    lw_step step = events->out_of_memory ? LW_STEP_STOPPED : model->step(context, state, command);
    if (step != LW_STEP_STOPPED && model->looks.piece) {
        compare_boards(&self);
    } else if (step != LW_STEP_STOPPED) {
        compare_cells(&self, context, step);
    }
    free(before);
    return events->out_of_memory ? LW_STEP_STOPPED : step;
}
