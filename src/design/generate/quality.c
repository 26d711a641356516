/* What makes a candidate worth playing and looking at. The weights are a judgement, made by looking
 * at the levels that they give. */
#include "design/generate/candidate.h"

#include "base/memory.h"

#include <stdlib.h>

enum {
    /* The run, in either mode. */
    FOR_WANTED = 150,
    FOR_WIN = 120,
    FOR_PROGRESS = 2,   /* each hundredth of a requirement */
    FOR_IDEA_TICK = 30, /* once may be luck */
    MOST_IDEA_TICKS = 3,
    FOR_RESCUE = 100, /* a villager that is stuck until the player helps */
    FOR_USE = 22,     /* a mechanic should be what the level is about, and not an incident */
    MOST_USES = 7,
    FOR_EVENT_TYPE = 10,
    FOR_BEAT = 6,
    MOST_BEATS = 6,
    FOR_SPREAD = 8, /* each row and column that the trail spans */
    FOR_SECTOR = 80,
    AGAINST_SHORTFALL = 200, /* more than any piece is worth, or the run would huddle round them */
    AGAINST_DEATH = 60,
    /* A loop. */
    FOR_CELL = 8,
    FOR_LAP_SHIFT = 20, /* the same commands doing something else is the game's best surprise */
    MOST_LAP_SHIFTS = 3,
    FOR_BUMP = 6,
    AGAINST_IDLE_COMMAND = 60,
    AGAINST_FALSE_START = 35, /* players reason from the first step, and never begin with a bump */
    AGAINST_FEINT = 25,
    AGAINST_BLIND_STEP = 60,
    AGAINST_LUCK = 4,
    FOR_ROOM_CELL = 10,
    LARGEST_ROOM = 16,
    SMALLEST_ROOM = 6,
    AGAINST_DOORWAY_CELL = 40,
    WIDEST_DOORWAY = 2,
    /* A walk. */
    FOR_STEP = 16,
    FOR_STOWING = 70, /* each crate that is pushed: the puzzle is in their being in the way */
    AGAINST_EXTRA_TICK = 4,
    AGAINST_CLOSING_WAIT = 20,
    AGAINST_ERRAND = 70, /* scattering enemies is the dullest way to make a walk long */
    AGAINST_PRIZE = 22,
    /* The map. */
    AGAINST_PIECE = 15,
    AGAINST_CROWDING = 35, /* each piece that has rules of its own, after two of its kind */
    AGAINST_LONE_TILE = 26,
    AGAINST_PIECE_IN_PATCH = 6, /* ice reads as a pond, and conveyors as a belt */
    AGAINST_WALL_IN_LINE = 3,
    AGAINST_UNUSED_PIECE = 25,
    AGAINST_FIRST_STEP_TARGET = 30,
    AGAINST_FAR_FLOOR = 5,   /* a cell that the run never comes next to */
    CELLS_FOR_A_CROWD = 100, /* a larger room has space for one more of each kind */
    FOR_NOVELTY = 25,        /* each cell that differs from the sample that it began as */
    LEAST_NOVELTY = 5,
    MOST_NOVELTY = 12,
    FOR_SYMMETRY = 4, /* each piece that has its like across the room */
};

lw_tastes lw_choose_tastes(lw_random *random) {
    lw_tastes tastes;
    tastes.best_bumps = 1 + lw_random_below(random, 6);
    tastes.against_wall = 3 + lw_random_below(random, 10);
    tastes.against_reversal = 4 + lw_random_below(random, 14);
    return tastes;
}

static int spread(const lw_cell_list *cells) {
    uint32_t columns = 0;
    uint32_t rows = 0;
    for (int i = 0; i < cells->count; i++) {
        columns |= 1U << cells->items[i].x;
        rows |= 1U << cells->items[i].y;
    }
    return lw_count_bits(columns) + lw_count_bits(rows);
}

/* Of the ninths of a map that cannot be cropped, those that the cells lie in. */
static int sectors(const lw_recipe *recipe, const lw_cell_list *cells) {
    uint32_t seen = 0;
    for (int i = 0; recipe->keeps_size && i < cells->count; i++) {
        lw_cell cell = cells->items[i];
        seen |=
            1U << (3 * cell.x / recipe->options.width + 3 * (3 * cell.y / recipe->options.height));
    }
    return lw_count_bits(seen);
}

int lw_shortfall(const lw_attempt *attempt, const lw_trace *trace) {
    lw_area span = trace->span;
    const lw_recipe *recipe = attempt->recipe;
    int columns = recipe->options.width - 2 - (span.right - span.left);
    int rows = recipe->options.height - 2 - (span.bottom - span.top);
    return recipe->keeps_size && !recipe->options.sketch
               ? LW_MAX(columns - attempt->slack, 0) + LW_MAX(rows - attempt->slack, 0)
               : 0;
}

/* A single row or column is a corridor, and counts for nothing. */
static int room_cells(lw_area room) {
    int width = room.right - room.left;
    int height = room.bottom - room.top;
    return LW_MIN(width, height) < 2 ? 0 : LW_MIN(width * height, LARGEST_ROOM);
}

/* The cells of the second room that are in the first, or beside it. */
static int doorway_cells(const lw_area rooms[2]) {
    lw_area first = lw_area_widened(rooms[0]);
    int width = LW_MIN(first.right, rooms[1].right) - LW_MAX(first.left, rooms[1].left);
    int height = LW_MIN(first.bottom, rooms[1].bottom) - LW_MAX(first.top, rooms[1].top);
    return LW_MAX(width, 0) * LW_MAX(height, 0);
}

static int two_rooms_quality(const lw_area rooms[2]) {
    return FOR_ROOM_CELL * (room_cells(rooms[0]) + room_cells(rooms[1])) -
           AGAINST_DOORWAY_CELL * doorway_cells(rooms);
}

static bool has_two_rooms(const lw_area rooms[2]) {
    return LW_MIN(room_cells(rooms[0]), room_cells(rooms[1])) >= SMALLEST_ROOM &&
           doorway_cells(rooms) <= WIDEST_DOORWAY;
}

static int run_quality(const lw_attempt *attempt, const lw_trace *trace) {
    int score = FOR_WANTED * lw_count_bits(trace->shown) +
                FOR_WIN * lw_trace_wins_well(attempt, trace) +
                FOR_RESCUE * (int)(trace->event_types >> LW_EVENT_STUCK & 1) +
                FOR_USE * LW_MIN(trace->uses, LW_MAX(MOST_USES, attempt->horizon / 3)) +
                FOR_PROGRESS * trace->progress +
                FOR_IDEA_TICK * LW_MIN(trace->idea_ticks, MOST_IDEA_TICKS) +
                FOR_EVENT_TYPE * lw_count_bits(trace->event_types) +
                FOR_BEAT * LW_MIN(trace->beats, MOST_BEATS) + FOR_SPREAD * spread(&trace->trail) +
                FOR_SECTOR * sectors(attempt->recipe, &trace->trail) -
                AGAINST_SHORTFALL * lw_shortfall(attempt, trace) - AGAINST_DEATH * trace->died;
    if (!lw_makes_loops(attempt->recipe)) {
        int ticks = (int)trace->tally.ticks;
        return score + FOR_STEP * LW_MIN(trace->moves, attempt->horizon) -
               AGAINST_CLOSING_WAIT * trace->closing_waits -
               AGAINST_EXTRA_TICK * (LW_MAX(ticks - attempt->horizon, 0) + ticks - trace->moves);
    }
    score -= AGAINST_FEINT * trace->feints + AGAINST_BLIND_STEP * trace->blind_steps +
             AGAINST_LUCK * trace->luck;
    return score + FOR_CELL * LW_MIN(trace->trail.count, attempt->horizon) +
           FOR_LAP_SHIFT * LW_MIN(trace->lap_shifts, MOST_LAP_SHIFTS) -
           FOR_BUMP * abs(trace->bumps - attempt->tastes.best_bumps) -
           attempt->tastes.against_reversal * trace->reversals -
           AGAINST_FALSE_START * trace->false_starts - AGAINST_IDLE_COMMAND * trace->idle_commands;
}

static int piece_cost(const lw_attempt *attempt, const lw_candidate *candidate, lw_cell cell,
                      const lw_piece *piece) {
    const lw_recipe *recipe = attempt->recipe;
    const lw_kind *kind = piece->kind;
    unsigned alike = 0;
    bool by_start = false;
    for (int direction = LW_UP; direction <= LW_LEFT; direction++) {
        const lw_piece *beside =
            lw_top_piece(recipe, candidate->draft, lw_neighbour(cell, direction));
        alike |= (unsigned)(beside == piece) << direction;
        by_start |= beside && lw_counts_as_hero(&recipe->materials, beside->kind);
    }
    bool stows = !lw_makes_loops(recipe) && lw_stows(attempt);
    if (lw_is_wall(&recipe->materials, kind)) {
        bool in_line = alike & alike >> 2;
        return in_line ? AGAINST_WALL_IN_LINE : attempt->tastes.against_wall;
    }
    if (stows && kind->role == LW_OBJECT && candidate->trace.touched[lw_cell_number(cell)]) {
        return -FOR_STOWING;
    }
    const lw_wanted *wanted = lw_recipe_wanted(recipe, kind);
    bool is_foe = wanted && kind->category == LW_ACTOR && (wanted->is_avoided || !wanted->moves);
    bool terrain = lw_is_terrain(recipe, kind);
    int cost = !terrain ? AGAINST_PIECE : alike ? AGAINST_PIECE_IN_PATCH : AGAINST_LONE_TILE;
    cost = is_foe && !lw_makes_loops(recipe) ? AGAINST_ERRAND : cost;
    cost = kind == attempt->prize && !lw_makes_loops(recipe) && !stows ? AGAINST_PRIZE : cost;
    return cost + AGAINST_UNUSED_PIECE * !candidate->trace.touched[lw_cell_number(cell)] +
           AGAINST_FIRST_STEP_TARGET * (by_start && !terrain);
}

static bool is_near_the_run(const lw_recipe *recipe, const lw_candidate *candidate, lw_cell cell) {
    bool near = candidate->trace.touched[lw_cell_number(cell)];
    for (int direction = LW_UP; direction <= LW_LEFT && !near; direction++) {
        lw_cell beside = lw_neighbour(cell, direction);
        near = !lw_is_off_map(&recipe->materials, candidate->draft, beside) &&
               candidate->trace.touched[lw_cell_number(beside)];
    }
    return near;
}

static int map_quality(const lw_attempt *attempt, const lw_candidate *candidate) {
    const lw_recipe *recipe = attempt->recipe;
    const lw_draft *draft = candidate->draft;
    int crowd = 2 + recipe->options.width * recipe->options.height / CELLS_FOR_A_CROWD;
    int score = 0;
    int seen[LW_MAX_WANTED] = {0};
    int matches[3] = {0}; /* left to right, top to bottom, and both */
    for (int i = 0; i < lw_map_area(draft); i++) {
        lw_cell cell = lw_nth_cell(draft, i);
        bool in_room = attempt->room.has[lw_cell_number(cell)];
        if (!in_room &&
            (!recipe->options.sketch || lw_has_wall(&recipe->materials, candidate->draft, cell))) {
            continue;
        }
        lw_stack stack = lw_pieces_at(&recipe->materials, candidate->draft, cell);
        score -= AGAINST_FAR_FLOOR *
                 (in_room && !stack.count && !is_near_the_run(recipe, candidate, cell));
        for (int layer = 0; layer < stack.count; layer++) {
            const lw_kind *kind = stack.pieces[layer]->kind;
            score -= piece_cost(attempt, candidate, cell, stack.pieces[layer]);
            const lw_wanted *wanted = lw_recipe_wanted(recipe, kind);
            if (wanted && kind != attempt->prize && !lw_is_terrain(recipe, kind) &&
                ++seen[wanted - recipe->wanted] > crowd) {
                score -= AGAINST_CROWDING;
            }
        }
        for (int flips = 1; stack.count && flips <= 3; flips++) {
            lw_cell across = lw_cell_at(flips & 1 ? lw_draft_width(draft) - 1 - cell.x : cell.x,
                                        flips & 2 ? lw_draft_height(draft) - 1 - cell.y : cell.y);
            const lw_piece *image = lw_top_piece(recipe, candidate->draft, across);
            matches[flips - 1] += image && image->kind == stack.pieces[stack.count - 1]->kind;
        }
    }
    /* Walls cost so little that symmetric ones would pay for themselves without end. */
    int matched = LW_MAX(matches[0], LW_MAX(matches[1], matches[2]));
    return score + FOR_SYMMETRY * LW_MIN(matched, 8);
}

int lw_quality(const lw_attempt *attempt, const lw_candidate *candidate) {
    const lw_trace *trace = &candidate->trace;
    return run_quality(attempt, trace) + map_quality(attempt, candidate) +
           FOR_NOVELTY * LW_MIN(candidate->novelty, MOST_NOVELTY) +
           (attempt->recipe->options.two_rooms ? two_rooms_quality(trace->rooms) : 0);
}

bool lw_is_ready(const lw_attempt *attempt, const lw_candidate *candidate) {
    const lw_trace *trace = &candidate->trace;
    return lw_trace_wins_well(attempt, trace) && !trace->unkept &&
           !lw_trace_lacks(attempt->recipe, trace) && !lw_shortfall(attempt, trace) &&
           (!attempt->from_sample || candidate->novelty >= LEAST_NOVELTY) &&
           (!attempt->recipe->options.two_rooms || has_two_rooms(trace->rooms));
}
