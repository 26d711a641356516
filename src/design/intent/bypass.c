/* The search for a win that breaks a requirement. It is an ordinary search, of a model whose state
 * is the level's and a monitor's, and which is lost wherever the requirement is kept. */
#include "design/census.h"
#include "design/intent/monitor.h"
#include "design/judge.h"
#include "design/ways/route_filter.h"
#include "model/model.h"

typedef struct bypass_search {
    const lw_requirement *requirement;
    const lw_draft *draft;
    lw_route_filter routes;
    lw_brevity brevity;
} bypass_search;

typedef struct progress {
    lw_monitor monitor;
    uint32_t along_routes;
} progress;

static bool allows_tick(const void *user, void *memory, const lw_watched_tick *tick) {
    const bypass_search *self = user;
    progress blank = {0};
    progress *so_far = memory ? memory : &blank;
    if (tick->events) {
        lw_monitor_tick(&so_far->monitor, self->requirement, self->draft, tick->events);
    }
    if (tick->wins) {
        return !lw_monitor_accepts(&so_far->monitor, self->requirement);
    }
    return !so_far->monitor.is_kept &&
           lw_route_filter_allows(&self->routes, &so_far->along_routes, tick->cell);
}

static bool names(const lw_kind_list *kinds, bool commands) {
    for (int i = 0; i < kinds->count; i++) {
        if ((kinds->any_of[i]->category == LW_COMMAND) == commands) {
            return true;
        }
    }
    return false;
}

/* A graph skips the moves onto plain and closed ground, so none of those may be the happening. */
static bool allows_graph(const void *user, const lw_graph *graph) {
    const bypass_search *self = user;
    const lw_happening *only = self->requirement->happenings;
    if (only->verb != LW_VERB_USE && only->verb != LW_VERB_ENTER) {
        return only->verb != LW_VERB_MOVE && only->verb != LW_VERB_TURN &&
               only->verb != LW_VERB_STOP && only->verb != LW_VERB_HAPPEN;
    }
    if (!only->other.count || (names(&only->other, true) && !lw_is_plain_use(self->requirement))) {
        return false;
    }
    for (int at = 0; at < graph->width * graph->height; at++) {
        lw_cell cell = lw_cell_at(at % graph->width, at / graph->width);
        if (graph->ground[at] != LW_GROUND_EVENTFUL &&
            lw_lies_on(&only->other, self->draft, cell, 0)) {
            return false;
        }
    }
    return true;
}

/* A search by frames plays no turns, and other commands than the player's. */
static bool minds_commands(const lw_requirement *requirement) {
    bool minds = false;
    for (int i = 0; i < requirement->count; i++) {
        const lw_happening *happening = &requirement->happenings[i];
        minds |= happening->verb == LW_VERB_TURN || happening->name ||
                 names(&happening->other, true) || names(&happening->means, true);
    }
    return minds;
}

/* A plain use of a command needs no watching: the command is left out. Returns the count. */
static int leave_out_commands(const lw_level_info *info, lw_requirement *requirement,
                              uint8_t palette[LW_MAX_PALETTE]) {
    lw_kind_list *used = &requirement->happenings[0].other;
    /* A command that needs paint is used only if it runs, so it has to be watched. */
    bool is_plain =
        lw_is_plain_use(requirement) && !lw_nth_colour(info->palette, info->palette_size, 0);
    int size = 0;
    for (int command = 0; command < info->palette_size; command++) {
        if (!is_plain || !lw_list_has(used, info->palette[command].kind)) {
            palette[size++] = (uint8_t)command;
        }
    }
    for (int i = used->count; is_plain && i-- > 0;) {
        if (used->any_of[i]->category == LW_COMMAND) {
            used->any_of[i] = used->any_of[--used->count];
        }
    }
    return size;
}

static lw_status search(const lw_level *level, bypass_search *self, lw_view *view, lw_job *job,
                        lw_commands *win, lw_error *error) {
    const lw_requirement *requirement = self->requirement;
    bool remembers = lw_monitor_remembers(requirement) || self->routes.steps.count;
    lw_watcher watcher = {
        .user = self,
        .memory_size = remembers ? sizeof(progress) : 0,
        .wants_events = !lw_is_plain_use(requirement) || requirement->happenings[0].other.count,
        .allows_tick = allows_tick,
        .allows_graph = allows_graph,
    };
    if (!lw_view_watch(view, &watcher, job)) {
        return lw_job_fail(job, error);
    }
    view->model.has_frames &= !minds_commands(requirement);
    lw_status status =
        lw_find_win(&view->model, lw_level_about(level), self->brevity, job, win, error);
    lw_job_free(job, view->start);
    for (size_t i = 0; i < win->count; i++) {
        win->items[i] = view->inner_command[win->items[i]];
    }
    return status;
}

static bool only_asks_for_entry(const lw_requirement *requirement) {
    const lw_happening *only = requirement->happenings;
    return requirement->count == 1 && !requirement->never && only->times == 1 && !only->name &&
           !only->means.count && only->other.count && only->actor.count <= 1 &&
           (only->verb == LW_VERB_ENTER || only->verb == LW_VERB_USE);
}

/* A search would have to visit every state to prove, say, that each win enters the exit. */
static bool is_plainly_kept(const lw_level *level, const lw_requirement *requirement, lw_job *job) {
    const lw_model *model = lw_level_model(level);
    const lw_level_info *info = lw_level_about(level);
    const lw_happening *only = requirement->happenings;
    if (!model->must_enter || info->mode != LW_MODE_WALK || !only_asks_for_entry(requirement)) {
        return false;
    }
    uint8_t *cells = lw_job_alloc(job, (size_t)info->width, (size_t)info->height);
    for (int at = 0; cells && at < info->width * info->height; at++) {
        lw_cell cell = lw_cell_at(at % info->width, at / info->width);
        cells[at] = lw_lies_on(&only->other, lw_level_draft(level), cell, 0);
    }
    void *context;
    bool is_kept = false;
    if (cells && lw_model_open(model, job, &context)) {
        is_kept =
            model->must_enter(context, only->actor.count ? only->actor.any_of[0] : NULL, cells);
        lw_model_close(model, context);
    }
    lw_job_free(job, cells);
    return is_kept;
}

lw_status lw_find_bypass(const lw_level *level, const lw_ways *ways,
                         const lw_requirement *requirement, lw_job *job, lw_way *example,
                         lw_error *error) {
    if (example) {
        *example = (lw_way){0};
    }
    lw_requirement watched = *requirement;
    uint8_t palette[LW_MAX_PALETTE];
    int size = leave_out_commands(lw_level_about(level), &watched, palette);
    if (!size || is_plainly_kept(level, requirement, job)) {
        return LW_NO;
    }
    lw_view view;
    lw_view_begin(&view, lw_level_model(level), palette, size);
    bypass_search self = {.requirement = &watched,
                          .draft = lw_level_draft(level),
                          .brevity = example ? LW_SHORT_WIN : LW_ANY_WIN};
    lw_commands win = {0};
    lw_status status = lw_route_filter_make(&self.routes, level, ways, job)
                           ? search(level, &self, &view, job, &win, error)
                           : lw_job_fail(job, error);
    lw_route_filter_release(&self.routes);
    if (status == LW_OK && example) {
        status = lw_way_play(level, win, job, example, error);
        status = status == LW_NO ? LW_OK : status;
    }
    lw_commands_release(&win);
    return status;
}
