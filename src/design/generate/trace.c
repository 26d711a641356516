/* Playing a candidate's solution. This takes microseconds, so most of the search happens here and
 * not in the solver. */
#include "design/generate/candidate.h"

#include "base/memory.h"
#include "design/census.h"
#include "design/difficulty/sight.h"
#include "design/difficulty/strain.h"
#include "design/intent/monitor.h"
#include "model/runner.h"
#include "model/story.h"

#include <string.h>

enum { MOST_LAP_SHIFTS = 8, MOST_CLOSING_WAITS = 3 };

typedef struct tracer {
    const lw_recipe *recipe;
    const lw_draft *draft;
    const lw_offer *palette;
    const lw_model *model;
    lw_trace *trace;
    lw_cell here, behind, lap_start; /* of the hero whose cell the model tells */
    lw_cell lap_shifts[MOST_LAP_SHIFTS];
    bool on_trail[LW_MAX_CELLS];
    lw_monitor monitors[LW_MAX_REQUIREMENTS];
    lw_sight sight;
    uint32_t gap;
    lw_foresight foresight;
    bool in_second_room;
    bool moved, acted, used; /* in this tick: a hero, anything by its command, a wanted piece */
} tracer;

static bool is_on_map(const tracer *t, lw_cell cell) {
    return !lw_is_off_map(&t->recipe->materials, t->draft, cell);
}

/* Returns whether the kind is wanted. */
static bool show(tracer *t, const lw_kind *kind) {
    const lw_wanted *wanted = lw_recipe_wanted(t->recipe, kind);
    t->trace->shown |= wanted ? 1U << (wanted - t->recipe->wanted) : 0;
    return wanted;
}

static void extend_trail(tracer *t, lw_cell cell) {
    if (is_on_map(t, cell) && !t->on_trail[lw_cell_number(cell)]) {
        t->on_trail[lw_cell_number(cell)] = true;
        t->trace->trail.items[t->trace->trail.count++] = cell;
        lw_area_add(&t->trace->span, cell);
    } else if (is_on_map(t, cell) && t->trace->returns.count < LW_MAX_CELLS) {
        t->trace->returns.items[t->trace->returns.count++] = cell;
    }
}

/* What lies on a cell has a part in whatever comes to it. An actor may have left it by then. */
static void enter(tracer *t, lw_cell cell, const lw_kind *comer) {
    if (!is_on_map(t, cell)) {
        return;
    }
    t->trace->touched[lw_cell_number(cell)] |= !lw_draft_actor(t->draft, cell);
    const lw_wanted *visitor = lw_recipe_wanted(t->recipe, comer);
    t->trace->visitors[lw_cell_number(cell)] |= visitor ? 1U << (visitor - t->recipe->wanted) : 0;
    lw_stack stack = lw_draft_stack(t->draft, cell);
    for (int i = 0; i < stack.count; i++) {
        const lw_kind *kind = stack.pieces[i]->kind;
        const lw_wanted *wanted = lw_recipe_wanted(t->recipe, kind);
        bool lies_still = kind->category != LW_ACTOR || (wanted && !wanted->moves);
        t->used |= lies_still && kind != comer && show(t, kind);
    }
    if (lw_counts_as_hero(&t->recipe->materials, comer) || !t->model->cell) {
        extend_trail(t, cell);
    }
}

static void follow_hero(tracer *t, lw_cell cell) {
    t->trace->reversals += lw_same_cell(cell, t->behind);
    t->behind = t->here;
    t->here = cell;
    if (is_on_map(t, cell)) {
        lw_area_add(&t->trace->rooms[t->in_second_room], cell);
    }
}

/* Returns whether the event's actor is of a wanted kind. */
static bool involve(tracer *t, const lw_event *event) {
    const lw_looks *looks = &t->model->looks;
    bool is_numbered = event->actor >= 0 && event->actor < looks->actor_count;
    lw_cell start = is_numbered ? looks->actor(t->model->rules, t->model->start, event->actor).cell
                                : event->from;
    if (is_on_map(t, start)) {
        t->trace->touched[lw_cell_number(start)] = true;
    }
    return show(t, event->kind);
}

static void read_event(tracer *t, const lw_event *event) {
    bool is_hero = lw_counts_as_hero(&t->recipe->materials, event->kind);
    bool by_command = event->phase == LW_PHASE_PLAYER;
    t->trace->beats += event->matters;
    t->trace->event_types |= 1U << event->type;
    t->in_second_room |=
        is_hero && (event->type == LW_EVENT_TURN || event->type == LW_EVENT_TELEPORT);
    switch (event->type) {
    case LW_EVENT_MOVE:
    case LW_EVENT_TELEPORT:
        enter(t, event->to, event->kind);
        if (is_hero && lw_same_cell(event->from, t->here)) {
            follow_hero(t, event->to);
        }
        t->used |= by_command && involve(t, event);
        t->moved |= by_command && (is_hero || !t->model->cell);
        t->acted |= by_command;
        break;
    case LW_EVENT_APPEAR:
        enter(t, event->from, event->kind);
        t->moved |= by_command && (is_hero || !t->model->cell);
        /* fall through */
    case LW_EVENT_VANISH:
    case LW_EVENT_DEATH:
    case LW_EVENT_WOUND:
    case LW_EVENT_PUSH:
    case LW_EVENT_LEAVES:
        t->used |= involve(t, event);
        t->acted |= by_command;
        break;
    case LW_EVENT_ATTACK:
        involve(t, event);
        break;
    case LW_EVENT_BLOCKED: {
        const lw_piece *tile = lw_draft_tile(t->draft, event->to);
        const lw_kind *obstacle = event->other_kind || !tile ? event->other_kind : tile->kind;
        t->used |= is_hero && lw_recipe_wanted(t->recipe, obstacle);
        break;
    }
    default:
        if (event->matters && event->type > LW_EVENT_LEAVES) { /* a look, or a game's own event */
            t->used |= involve(t, event);
            t->used |= show(t, event->cause);
        }
        t->acted |= by_command && (event->type == LW_EVENT_TURN || event->matters);
    }
}

static void end_lap(tracer *t) {
    lw_cell shift = lw_cell_at(t->here.x - t->lap_start.x, t->here.y - t->lap_start.y);
    t->lap_start = t->here;
    bool known = t->trace->lap_shifts == MOST_LAP_SHIFTS;
    for (int i = 0; i < t->trace->lap_shifts; i++) {
        known |= lw_same_cell(t->lap_shifts[i], shift);
    }
    if (!known) {
        t->lap_shifts[t->trace->lap_shifts++] = shift;
    }
}

static bool is_awaited(const tracer *t, const lw_requirement *requirement,
                       const lw_events *events) {
    for (int step = 0; !requirement->never && step < requirement->count; step++) {
        for (size_t i = 0; i < events->count; i++) {
            if (lw_happens_in(&requirement->happenings[step], t->draft, &events->items[i])) {
                return true;
            }
        }
    }
    return false;
}

static void follow_requirements(tracer *t, lw_events *events) {
    const lw_requirements *required = &t->recipe->required;
    bool shows_idea = false;
    lw_credit_switches(events->items, required->count ? events->count : 0);
    for (size_t i = 0; i < required->count; i++) {
        lw_monitor_tick(&t->monitors[i], &required->items[i], t->draft, events);
        shows_idea |= (int)i < t->recipe->idea_count && is_awaited(t, &required->items[i], events);
    }
    t->trace->idea_ticks += shows_idea;
}

/* A requirement that is half met counts for something, so that the search can climb to it. */
static void judge_requirement(lw_trace *trace, const lw_requirement *requirement,
                              const lw_monitor *monitor) {
    if (lw_monitor_accepts(monitor, requirement)) {
        trace->progress += 100;
        return;
    }
    const lw_happening *awaited = NULL;
    int seen = 0;
    int asked = 1;
    for (int i = requirement->count; i-- > 0;) {
        seen += monitor->seen[i];
        asked += requirement->happenings[i].times;
        awaited = monitor->seen[i] < requirement->happenings[i].times ? &requirement->happenings[i]
                                                                      : awaited;
    }
    trace->progress += 100 * seen / asked;
    if (!trace->unkept) {
        trace->unkept = requirement;
        trace->awaited = requirement->never ? NULL : awaited;
    }
}

/* Returns whether the command did anything, or was meant to do nothing. */
static bool read_tick(tracer *t, const lw_runner *runner, lw_events *events, int command) {
    lw_trace *trace = t->trace;
    t->moved = t->acted = t->used = false;
    follow_requirements(t, events);
    for (size_t i = 0; i < events->count; i++) {
        read_event(t, &events->items[i]);
    }
    if (is_on_map(t, runner->run.player) && !lw_same_cell(runner->run.player, t->here)) {
        follow_hero(t, runner->run.player); /* no event has told of this move */
        enter(t, t->here, t->recipe->materials.hero);
        t->moved = true;
    }
    trace->moves += t->moved;
    trace->uses += t->used;
    /* Events that come from looks cannot tell what the command did from what time did. */
    bool is_idle = t->model->commands[command].idle;
    trace->closing_waits = !is_idle && (t->moved || t->acted) ? 0 : trace->closing_waits + 1;
    if (t->moved || t->acted || is_idle) {
        show(t, t->palette[command].kind);
        return true;
    }
    trace->false_starts += trace->bumps + 1 == runner->run.tally.ticks;
    trace->bumps++;
    return false;
}

/* How the tick looks to the player that difficulty is computed with. */
static void watch_tick(tracer *t, const lw_runner *runner, const lw_events *events,
                       bool is_first_lap) {
    lw_foresee(&t->foresight, lw_strain_of(events, false));
    if (runner->run.outcome == LW_UNFINISHED) {
        uint32_t gap = lw_sight_gap(&t->sight, runner->context, runner->state);
        t->trace->feints += gap > t->gap;
        t->trace->blind_steps += is_first_lap && gap >= t->gap;
        t->gap = gap;
    }
}

static lw_status play(lw_attempt *attempt, tracer *t, lw_runner *runner, lw_sequence *solution) {
    lw_runner_start(runner, lw_sequence_commands(solution));
    t->here = t->behind = t->lap_start = runner->run.player;
    if (is_on_map(t, t->here)) {
        t->on_trail[lw_cell_number(t->here)] = t->trace->touched[lw_cell_number(t->here)] = true;
        lw_area_add(&t->trace->rooms[0], t->here);
        lw_area_add(&t->trace->span, t->here);
    }
    t->gap = runner->repeats ? lw_sight_gap(&t->sight, runner->context, runner->state) : 0;
    bool turns_on_paint = lw_paint_for_rooms(t->recipe);
    bool useful[LW_MAX_SEQUENCE] = {0};
    for (int tick = 0; !runner->repeats || tick < attempt->horizon; tick++) {
        attempt->events.count = 0;
        lw_status status = lw_runner_tick(runner, &attempt->events, attempt->error);
        if (status == LW_NO) {
            break;
        }
        LW_TRY(status);
        int place = tick % solution->count;
        useful[place] |= read_tick(t, runner, &attempt->events, solution->items[place]);
        if (runner->repeats) {
            watch_tick(t, runner, &attempt->events, tick == place);
        }
        if (place == solution->count - 1) {
            end_lap(t);
            t->in_second_room |= !turns_on_paint && 2 * tick + solution->count >= attempt->horizon;
        }
    }
    for (int place = 0; runner->repeats && place < solution->count; place++) {
        t->trace->idle_commands += !useful[place];
    }
    for (size_t i = 0; i < t->recipe->required.count; i++) {
        judge_requirement(t->trace, &t->recipe->required.items[i], &t->monitors[i]);
    }
    lw_outcome outcome = runner->run.outcome;
    t->trace->luck = (int)(100 * lw_unforeseen_share(&t->foresight));
    t->trace->tally = runner->run.tally;
    t->trace->won = outcome == LW_WON;
    t->trace->died = outcome == LW_PLAYER_DIED || outcome == LW_VILLAGER_DIED || outcome == LW_LOST;
    return LW_OK;
}

lw_status lw_trace_candidate(lw_attempt *attempt, lw_candidate *candidate) {
    const lw_recipe *recipe = attempt->recipe;
    tracer t = {.recipe = recipe,
                .draft = candidate->draft,
                .palette = lw_level_about(candidate->level)->palette,
                .model = lw_level_model(candidate->level),
                .trace = memset(&candidate->trace, 0, sizeof candidate->trace)};
    /* Walls and threats can matter only by what they would do to other runs. */
    for (int i = 0; i < recipe->wanted_count; i++) {
        const lw_wanted *wanted = &recipe->wanted[i];
        if ((wanted->is_avoided || lw_is_wall(&recipe->materials, wanted->kind)) &&
            lw_count_pieces(t.draft, wanted->kind, NULL)) {
            show(&t, wanted->kind);
        }
    }
    if (lw_makes_loops(recipe)) {
        lw_sight_begin(&t.sight, candidate->level, LW_NOWHERE);
    }
    lw_runner runner;
    lw_status status =
        lw_runner_open(&runner, t.model, lw_makes_loops(recipe), attempt->job, attempt->error);
    runner.shows = runner.without_route = true;
    if (status == LW_OK) {
        status = play(attempt, &t, &runner, &candidate->solution);
    }
    lw_runner_close(&runner);
    return status;
}

const lw_kind *lw_trace_lacks(const lw_recipe *recipe, const lw_trace *trace) {
    for (int i = 0; i < recipe->wanted_count; i++) {
        if (recipe->wanted[i].demand != LW_WELCOME && !(trace->shown >> i & 1)) {
            return recipe->wanted[i].kind;
        }
    }
    return NULL;
}

bool lw_trace_wins_well(const lw_attempt *attempt, const lw_trace *trace) {
    int64_t ticks = trace->tally.ticks;
    if (lw_makes_loops(attempt->recipe) || attempt->recipe->kept.count) {
        return trace->won && ticks >= attempt->earliest_win;
    }
    /* Watching the level play itself out is no part of a walk's length. */
    return trace->won && ticks - trace->closing_waits >= attempt->earliest_win &&
           trace->closing_waits <= LW_MIN(MOST_CLOSING_WAITS, ticks / 4) &&
           (int64_t)trace->moves * 2 > ticks;
}
