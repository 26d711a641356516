/* Playing a board's plan. This takes microseconds, so most of the search happens here and not in
 * the solver. */
#include "design/generate/board.h"

#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_GAITS = 8 };

typedef struct tracer {
    const lw_recipe *recipe;
    const lw_level *level;
    lw_trace *trace;
    int player;
    lw_cell here, behind, lap_start; /* the player's */
    lw_cell gaits[MOST_GAITS];
    bool on_trail[LW_MAX_CELLS];
} tracer;

/* Returns whether the kind is wanted. */
static bool show(const tracer *t, const lw_kind *kind) {
    const lw_wanted *wanted = lw_recipe_wanted(t->recipe, kind);
    t->trace->shown |= wanted ? 1U << (wanted - t->recipe->wanted) : 0;
    return wanted;
}

/* This and the next return whether a wanted piece had a part in it. */
static bool enter(tracer *t, int actor, lw_cell cell) {
    int number = lw_cell_number(cell);
    if (!lw_draft_actor(lw_level_draft(t->level), cell)) {
        t->trace->touched[number] = true;
    }
    if (actor == t->player) {
        t->trace->reversals += lw_same_cell(cell, t->behind);
        t->behind = t->here;
        t->here = cell;
        if (!t->on_trail[number]) {
            t->on_trail[number] = true;
            t->trace->trail.items[t->trace->trail.count++] = cell;
        }
    }
    return show(t, lw_level_tile(t->level, cell)->kind);
}

static bool involve(const tracer *t, int actor) {
    const lw_part *part = lw_level_actor(t->level, actor);
    t->trace->touched[lw_cell_number(part->cell)] = true;
    return show(t, part->kind);
}

static bool is_stopped_by_wanted(const tracer *t, const lw_event *event) {
    const lw_part *obstacle = event->other == LW_NOBODY ? lw_level_tile(t->level, event->to)
                                                        : lw_level_actor(t->level, event->other);
    return event->actor == t->player && obstacle && lw_recipe_wanted(t->recipe, obstacle->kind);
}

/* Returns whether the player's command did anything. */
static bool read_tick(tracer *t, const lw_events *events) {
    bool moved = false;
    bool acted = false;
    bool used = false;
    for (size_t i = 0; i < events->count; i++) {
        const lw_event *event = &events->items[i];
        bool own = event->phase == LW_PHASE_PLAYER;
        t->trace->beats += event->matters;
        t->trace->event_types |= 1U << event->type;
        switch (event->type) {
        case LW_EVENT_MOVE:
        case LW_EVENT_TELEPORT:
            used |= enter(t, event->actor, event->to);
            moved |= own;
            break;
        case LW_EVENT_DEATH:
        case LW_EVENT_WOUND:
        case LW_EVENT_PUSH:
        case LW_EVENT_LEAVES:
            used |= involve(t, event->actor);
            acted |= own;
            break;
        case LW_EVENT_ATTACK:
            involve(t, event->actor);
            break;
        case LW_EVENT_BLOCKED:
            used |= is_stopped_by_wanted(t, event);
            break;
        default:
            acted |= own && event->type == LW_EVENT_TURN;
        }
    }
    t->trace->moves += moved;
    t->trace->uses += used;
    return moved || acted;
}

static void end_lap(tracer *t) {
    lw_cell gait = lw_cell_at(t->here.x - t->lap_start.x, t->here.y - t->lap_start.y);
    t->lap_start = t->here;
    bool known = t->trace->gaits == MOST_GAITS;
    for (int i = 0; i < t->trace->gaits; i++) {
        known |= lw_same_cell(t->gaits[i], gait);
    }
    if (!known) {
        t->gaits[t->trace->gaits++] = gait;
    }
}

static lw_status play(lw_attempt *attempt, tracer *t, const lw_plan *plan, lw_context *context,
                      void *state) {
    lw_trace *trace = t->trace;
    bool loops = t->recipe->options.mode == LW_MODE_LOOP;
    bool useful[LW_MAX_PLAN] = {0};
    lw_outcome outcome = LW_UNFINISHED;
    for (int tick = 0; outcome == LW_UNFINISHED && tick < (loops ? attempt->horizon : plan->count);
         tick++) {
        int place = tick % plan->count;
        const lw_kind *command = t->recipe->palette[plan->items[place]].kind;
        attempt->events.count = 0;
        outcome = lw_tick(context, state, &trace->tally, plan->items[place], &attempt->events);
        if (read_tick(t, &attempt->events) || !command->run) {
            useful[place] = true;
            show(t, command);
        } else {
            trace->false_starts += trace->bumps == tick;
            trace->bumps++;
        }
        if (place == plan->count - 1) {
            end_lap(t);
        }
    }
    for (int place = 0; loops && place < plan->count; place++) {
        trace->idle_commands += !useful[place];
    }
    trace->won = outcome == LW_WON;
    trace->died = outcome == LW_PLAYER_DIED || outcome == LW_VILLAGER_DIED;
    return outcome == LW_CUT_SHORT ? lw_job_fail(attempt->job, attempt->error) : LW_OK;
}

/* Walls and threats can matter only by what they would do to other runs. */
static void show_bystanders(const tracer *t) {
    const lw_recipe *recipe = t->recipe;
    for (int i = 0; i < recipe->wanted_count; i++) {
        const lw_kind *kind = recipe->wanted[i].kind;
        if ((kind == recipe->wall || lw_is_threat(kind)) &&
            lw_count_pieces(lw_level_draft(t->level), kind, NULL)) {
            show(t, kind);
        }
    }
}

lw_status lw_trace_board(lw_attempt *attempt, lw_board *board) {
    const lw_level_info *info = lw_level_about(board->level);
    tracer t = {.recipe = attempt->recipe,
                .level = board->level,
                .trace = &board->trace,
                .player = info->actor_count - 1};
    memset(t.trace, 0, sizeof *t.trace);
    t.here = t.behind = t.lap_start = lw_level_actor(t.level, t.player)->cell;
    t.on_trail[lw_cell_number(t.here)] = true;
    involve(&t, t.player);
    show_bystanders(&t);

    lw_context *context = lw_context_create(t.level, attempt->job);
    void *state = lw_duplicate(lw_level_start(t.level), info->state_size);
    lw_status status = context && state ? play(attempt, &t, &board->plan, context, state)
                                        : lw_fail_memory(attempt->error);
    free(state);
    lw_context_destroy(context);
    return status;
}

bool lw_trace_is_ready(const lw_attempt *attempt, const lw_trace *trace) {
    /* A walk that is mostly waiting is no walk. */
    bool lively = attempt->recipe->options.mode == LW_MODE_LOOP || attempt->recipe->kept.count ||
                  trace->moves * 2 > attempt->earliest_win;
    return trace->won && trace->tally.ticks >= attempt->earliest_win && lively &&
           lw_count_bits(trace->shown) == attempt->recipe->wanted_count;
}
