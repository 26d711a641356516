/* Playing a board's plan, and judging the run by itself. This takes microseconds, so most of the
 * search happens here and not in the solver. */
#include "design/generate/board.h"

#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

/* The weights of the score. A cell of the trail is worth 10. */
enum {
    FOR_CELL = 10,
    FOR_SPREAD = 8, /* each row and column that the trail spans */
    FOR_WANTED = 150,
    FOR_WIN = 120,
    FOR_EVENT_TYPE = 12,
    FOR_BEAT = 8,
    MOST_BEATS = 6,
    FOR_BUMP = 8, /* a wall that swallows a command is a discovery; many of them are a muddle */
    MOST_BUMPS = 2,
    FOR_WALK_STEP = 16,
    FOR_RESCUE = 100, /* a villager that is stuck until the player helps */
    AGAINST_DEATH = 60,
    AGAINST_IDLE_COMMAND = 60,
    AGAINST_EXTRA_TICK = 6,
    AGAINST_UNUSED_PIECE = 25,
    AGAINST_WALL = 14,
    AGAINST_WALL_IN_LINE = 4,
    AGAINST_PIECE = 13,
    AGAINST_ERRAND = 70,
};

typedef struct tracer {
    const lw_recipe *recipe;
    const lw_level *level;
    lw_trace *trace;
    int player;
    bool on_trail[LW_MAX_CELLS];
} tracer;

static void show(const tracer *t, const lw_kind *kind) {
    const lw_wanted *wanted = lw_recipe_wanted(t->recipe, kind);
    t->trace->shown |= wanted ? 1U << (wanted - t->recipe->wanted) : 0;
}

static void enter(tracer *t, int actor, lw_cell cell) {
    int number = lw_cell_number(cell);
    if (!lw_draft_actor(lw_level_draft(t->level), cell)) {
        t->trace->touched[number] = true;
    }
    if (actor == t->player && !t->on_trail[number]) {
        t->on_trail[number] = true;
        t->trace->trail.items[t->trace->trail.count++] = cell;
    }
}

static void involve(const tracer *t, int actor) {
    t->trace->touched[lw_cell_number(lw_level_actor(t->level, actor)->cell)] = true;
}

/* Returns whether the player's command did anything. */
static bool read_tick(tracer *t, const lw_events *events) {
    bool moved = false;
    bool acted = false;
    for (size_t i = 0; i < events->count; i++) {
        const lw_event *event = &events->items[i];
        bool own = event->phase == LW_PHASE_PLAYER;
        t->trace->beats += event->matters;
        switch (event->type) {
        case LW_EVENT_MOVE:
        case LW_EVENT_TELEPORT:
            enter(t, event->actor, event->to);
            moved |= own;
            break;
        case LW_EVENT_DEATH:
        case LW_EVENT_WOUND:
        case LW_EVENT_PUSH:
        case LW_EVENT_LEAVES:
            involve(t, event->actor);
            acted |= own;
            break;
        case LW_EVENT_BLOCKED:
            continue;
        default:
            acted |= own && event->type == LW_EVENT_TURN;
        }
        t->trace->event_types |= 1U << event->type;
    }
    t->trace->moves += moved;
    return moved || acted;
}

static bool is_wall(const tracer *t, lw_cell cell, int direction) {
    const lw_part *tile = lw_level_tile(t->level, lw_neighbour(cell, direction));
    return tile && tile->kind == t->recipe->wall;
}

static void weigh_piece(const tracer *t, const lw_piece *piece, lw_cell cell) {
    if (piece->kind == t->recipe->wall) {
        bool in_line = (is_wall(t, cell, LW_UP) && is_wall(t, cell, LW_DOWN)) ||
                       (is_wall(t, cell, LW_LEFT) && is_wall(t, cell, LW_RIGHT));
        t->trace->piece_cost += in_line ? AGAINST_WALL_IN_LINE : AGAINST_WALL;
        show(t, piece->kind);
        return;
    }
    bool touched = t->trace->touched[lw_cell_number(cell)];
    /* An actor that takes turns can matter from afar, by what it would do to other runs. */
    if (touched || piece->kind->act) {
        show(t, piece->kind);
    }
    /* Scattering enemies is the dullest way to make a walk long. */
    bool errand = t->recipe->options.mode == LW_MODE_WALK && piece->kind->category == LW_ACTOR &&
                  piece->kind->role == LW_ENEMY;
    t->trace->piece_cost += errand ? AGAINST_ERRAND : AGAINST_PIECE;
    t->trace->unused_pieces += !touched;
}

static void weigh_pieces(const lw_attempt *attempt, const tracer *t) {
    const lw_draft *draft = lw_level_draft(t->level);
    for (int y = 0; y < t->recipe->options.height; y++) {
        for (int x = 0; x < t->recipe->options.width; x++) {
            lw_cell cell = lw_cell_at(x, y);
            bool built = attempt->in_room[lw_cell_number(cell)];
            const lw_piece *piece =
                built || t->recipe->options.sketch ? lw_top_piece(draft, cell) : NULL;
            if (piece && (built || piece->kind != t->recipe->wall)) {
                weigh_piece(t, piece, cell);
            }
        }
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
            trace->bumps++;
        }
    }
    for (int place = 0; loops && place < plan->count; place++) {
        trace->idle_commands += !useful[place];
    }
    trace->won = outcome == LW_WON;
    trace->died = outcome == LW_PLAYER_DIED || outcome == LW_VILLAGER_DIED;
    return outcome == LW_CUT_SHORT ? lw_job_fail(attempt->job, attempt->error) : LW_OK;
}

lw_status lw_trace_board(lw_attempt *attempt, lw_board *board) {
    const lw_level_info *info = lw_level_about(board->level);
    tracer t = {attempt->recipe, board->level, &board->trace, info->actor_count - 1, {0}};
    memset(t.trace, 0, sizeof *t.trace);
    involve(&t, t.player);
    t.on_trail[lw_cell_number(lw_level_actor(t.level, t.player)->cell)] = true;

    lw_context *context = lw_context_create(t.level, attempt->job);
    void *state = lw_duplicate(lw_level_start(t.level), info->state_size);
    lw_status status = context && state ? play(attempt, &t, &board->plan, context, state)
                                        : lw_fail_memory(attempt->error);
    free(state);
    lw_context_destroy(context);
    weigh_pieces(attempt, &t);
    return status;
}

static int count_bits(uint32_t bits) {
    int count = 0;
    for (; bits; bits &= bits - 1) {
        count++;
    }
    return count;
}

static bool wins_in_time(const lw_attempt *attempt, const lw_trace *trace) {
    return trace->won && trace->tally.ticks >= attempt->earliest_win;
}

bool lw_trace_is_ready(const lw_attempt *attempt, const lw_trace *trace) {
    /* A walk that is mostly waiting is no walk. */
    bool lively = attempt->recipe->options.mode == LW_MODE_LOOP || attempt->recipe->kept.count ||
                  trace->moves * 2 > attempt->earliest_win;
    return wins_in_time(attempt, trace) && lively &&
           count_bits(trace->shown) == attempt->recipe->wanted_count;
}

static int spread(const lw_cell_list *cells) {
    uint32_t columns = 0;
    uint32_t rows = 0;
    for (int i = 0; i < cells->count; i++) {
        columns |= 1U << cells->items[i].x;
        rows |= 1U << cells->items[i].y;
    }
    return count_bits(columns) + count_bits(rows);
}

int lw_trace_appeal(const lw_attempt *attempt, const lw_trace *trace) {
    int score = FOR_WANTED * count_bits(trace->shown) + FOR_WIN * wins_in_time(attempt, trace) +
                FOR_EVENT_TYPE * count_bits(trace->event_types) +
                FOR_BEAT * LW_MIN(trace->beats, MOST_BEATS) + FOR_SPREAD * spread(&trace->trail) -
                AGAINST_DEATH * trace->died - AGAINST_UNUSED_PIECE * trace->unused_pieces -
                trace->piece_cost;
    score += trace->event_types >> LW_EVENT_STUCK & 1 ? FOR_RESCUE : 0;
    if (attempt->recipe->options.mode == LW_MODE_WALK) {
        int extra = LW_MAX((int)trace->tally.ticks - attempt->horizon, 0);
        return score + FOR_WALK_STEP * LW_MIN(trace->moves, attempt->horizon) -
               AGAINST_EXTRA_TICK * (extra + (int)trace->tally.ticks - trace->moves);
    }
    return score + FOR_CELL * LW_MIN(trace->trail.count, attempt->horizon) +
           FOR_BUMP * (MOST_BUMPS - abs(trace->bumps - MOST_BUMPS)) -
           AGAINST_IDLE_COMMAND * trace->idle_commands;
}
