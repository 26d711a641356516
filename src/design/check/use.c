/* What it means for a run to use a kind, and the search for a solution that does not. */
#include "design/judge.h"
#include "design/ways/route_filter.h"
#include "model/view.h"
#include "rules/navigation/fixed_graph.h"

typedef struct ban {
    const lw_level *level;
    const lw_requirement *kinds;
} ban;

static bool is_banned(const ban *self, const lw_kind *kind) {
    for (int i = 0; i < self->kinds->count; i++) {
        if (self->kinds->any_of[i] == kind) {
            return true;
        }
    }
    return false;
}

static bool is_banned_ground(const ban *self, lw_cell cell, unsigned flags) {
    lw_stack stack = lw_draft_stack(lw_level_draft(self->level), cell);
    for (int i = 0; i < stack.count; i++) {
        const lw_kind *kind = stack.pieces[i]->kind;
        if (kind->category != LW_ACTOR && (kind->flags & flags) == flags && is_banned(self, kind)) {
            return true;
        }
    }
    return false;
}

/* Enemies go about their business whatever the player does, so it counts only when it has
 * consequences: a death, a wound or a change of channel. */
static bool is_routine(const ban *self, const lw_event *event) {
    bool has_consequences = event->type == LW_EVENT_DEATH || event->type == LW_EVENT_WOUND ||
                            event->type == LW_EVENT_CHANNEL;
    return !has_consequences && event->kind && event->kind->category == LW_ACTOR &&
           event->kind->role == LW_ENEMY;
}

static bool uses_tile(const ban *self, const lw_event *event) {
    if (event->type == LW_EVENT_BLOCKED) {
        return is_banned_ground(self, event->to, LW_SOLID);
    }
    bool by_tile =
        event->cause && (event->cause->category == LW_TILE || event->cause->category == LW_ITEM);
    return (by_tile && is_banned(self, event->cause)) ||
           (event->type == LW_EVENT_MOVE && is_banned_ground(self, event->to, 0));
}

static bool uses_actor(const ban *self, const lw_event *event) {
    bool is_meeting =
        (event->type == LW_EVENT_BLOCKED || event->type == LW_EVENT_MOVE) && event->other_kind;
    bool counts = event->matters || event->type == LW_EVENT_WOUND || is_meeting;
    return counts && (is_banned(self, event->kind) || is_banned(self, event->other_kind));
}

static bool forbids_event(const void *judge, const lw_event *event) {
    return !is_routine(judge, event) && (uses_tile(judge, event) || uses_actor(judge, event));
}

static bool bans_pieces(const lw_requirement *kinds) {
    for (int i = 0; i < kinds->count; i++) {
        lw_category category = kinds->any_of[i]->category;
        if (category != LW_COMMAND && category != LW_GOAL) {
            return true;
        }
    }
    return false;
}

static bool bans_bare_ground(const lw_requirement *kinds) {
    for (int i = 0; i < kinds->count; i++) {
        const lw_kind *kind = kinds->any_of[i];
        bool is_ground = kind->category == LW_TILE || kind->category == LW_ITEM;
        if (is_ground && lw_ground_of(kind) != LW_GROUND_EVENTFUL) {
            return true;
        }
    }
    return false;
}

/* Returns false when every win uses one of the kinds for a reason that needs no search. */
static bool view_without(const lw_subject *subject, const ban *self, lw_view *view) {
    const lw_level_info *info = subject->info;
    for (int i = 0; i < info->goal_count; i++) {
        if (is_banned(self, info->goals[i])) {
            return false;
        }
    }
    uint8_t palette[LW_MAX_PALETTE];
    int size = 0;
    for (int command = 0; command < info->palette_size; command++) {
        if (!is_banned(self, info->palette[command].kind)) {
            palette[size++] = (uint8_t)command;
        }
    }
    lw_view_begin(view, subject->model, palette, size);
    if (bans_pieces(self->kinds)) {
        lw_view_forbid_events(view, forbids_event, self);
    }
    if (bans_bare_ground(self->kinds)) {
        view->model.graph = NULL;
    }
    return size > 0;
}

static lw_status find_win(const lw_subject *subject, const lw_ways *ways, const lw_model *model,
                          lw_job *job, lw_commands *win, lw_error *error) {
    lw_rails rails;
    lw_status status = lw_rails_lay(&rails, subject, model, ways, job, error);
    if (status == LW_OK) {
        status = lw_find_win(&rails.model, subject->info, job, win, error);
    }
    lw_rails_release(&rails);
    return status;
}

lw_status lw_find_bypass(const lw_subject *subject, const lw_ways *ways,
                         const lw_requirement *kinds, lw_job *job, lw_way *example,
                         lw_error *error) {
    if (example) {
        *example = (lw_way){0};
    }
    ban self = {subject->level, kinds};
    lw_view view;
    if (!view_without(subject, &self, &view)) {
        return LW_NO;
    }
    lw_commands win = {0};
    LW_TRY(find_win(subject, ways, &view.model, job, &win, error));
    for (size_t i = 0; i < win.count; i++) {
        win.items[i] = view.inner_command[win.items[i]];
    }
    lw_status status = example ? lw_way_play(subject, win, job, example, error) : LW_OK;
    lw_commands_release(&win);
    return status == LW_NO ? LW_OK : status;
}
