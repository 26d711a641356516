/* What makes a candidate worth playing and looking at. The weights are a judgement, made by looking
 * at the levels that they give. */
#include "design/generate/candidate.h"

#include "base/memory.h"

#include <stdlib.h>

enum {
    /* The run, in either mode. */
    FOR_WANTED = 150,
    FOR_WIN = 120,
    FOR_RESCUE = 100, /* a villager that is stuck until the player helps */
    FOR_USE = 22,     /* a mechanic should be what the level is about, and not an incident */
    MOST_USES = 7,
    FOR_EVENT_TYPE = 10,
    FOR_BEAT = 6,
    MOST_BEATS = 6,
    FOR_SPREAD = 8, /* each row and column that the trail spans */
    AGAINST_DEATH = 60,
    /* A loop. */
    FOR_CELL = 8,
    FOR_LAP_SHIFT = 20, /* the same commands doing something else is the game's best surprise */
    MOST_LAP_SHIFTS = 3,
    FOR_BUMP = 6,
    AGAINST_IDLE_COMMAND = 60,
    AGAINST_FALSE_START = 35, /* players reason from the first step, and never begin with a bump */
    /* A walk. */
    FOR_STEP = 16,
    FOR_STOWING = 70, /* each crate that is pushed: the puzzle is in their being in the way */
    AGAINST_EXTRA_TICK = 6,
    AGAINST_CLOSING_WAIT = 20,
    AGAINST_ERRAND = 70, /* scattering enemies is the dullest way to make a walk long */
    /* The map. */
    AGAINST_PIECE = 15,
    AGAINST_CROWDING = 35, /* each piece that has rules of its own, after two of its kind */
    AGAINST_LONE_TILE = 26,
    AGAINST_PIECE_IN_PATCH = 6, /* ice reads as a pond, and conveyors as a belt */
    AGAINST_WALL_IN_LINE = 3,
    AGAINST_UNUSED_PIECE = 25,
    AGAINST_FIRST_STEP_TARGET = 30,
    AGAINST_FAR_FLOOR = 5, /* a cell that the run never comes next to */
    FOR_SYMMETRY = 4,      /* each piece that has its like across the room */
};

lw_material_odds lw_choose_weights(lw_random *random) {
    lw_material_odds weights;
    weights.best_bumps = 1 + lw_random_below(random, 6);
    weights.against_wall = 3 + lw_random_below(random, 10);
    weights.against_reversal = 4 + lw_random_below(random, 14);
    return weights;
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

static int run_quality(const lw_attempt *attempt, const lw_trace *trace) {
    int score = FOR_WANTED * lw_count_bits(trace->shown) +
                FOR_WIN * lw_trace_wins_well(attempt, trace) +
                FOR_RESCUE * (int)(trace->event_types >> LW_EVENT_STUCK & 1) +
                FOR_USE * LW_MIN(trace->uses, MOST_USES) +
                FOR_EVENT_TYPE * lw_count_bits(trace->event_types) +
                FOR_BEAT * LW_MIN(trace->beats, MOST_BEATS) + FOR_SPREAD * spread(&trace->trail) -
                AGAINST_DEATH * trace->died;
    if (attempt->recipe->options.mode == LW_MODE_WALK) {
        int ticks = (int)trace->tally.ticks;
        return score + FOR_STEP * LW_MIN(trace->moves, attempt->horizon) -
               AGAINST_CLOSING_WAIT * trace->closing_waits -
               AGAINST_EXTRA_TICK * (LW_MAX(ticks - attempt->horizon, 0) + ticks - trace->moves);
    }
    return score + FOR_CELL * LW_MIN(trace->trail.count, attempt->horizon) +
           FOR_LAP_SHIFT * LW_MIN(trace->lap_shifts, MOST_LAP_SHIFTS) -
           FOR_BUMP * abs(trace->bumps - attempt->weights.best_bumps) -
           attempt->weights.against_reversal * trace->reversals -
           AGAINST_FALSE_START * trace->false_starts - AGAINST_IDLE_COMMAND * trace->idle_commands;
}

/* A tile that works alone, and so can be laid in any number. */
static bool is_terrain(const lw_recipe *recipe, const lw_kind *kind) {
    return kind->category == LW_TILE && !kind->companion && !lw_works_in_twos(recipe, kind);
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
    bool stows = recipe->options.mode == LW_MODE_WALK && lw_recipe_stows(recipe);
    if (lw_is_wall(&recipe->materials, kind)) {
        bool in_line = alike & alike >> 2;
        return in_line ? AGAINST_WALL_IN_LINE : attempt->weights.against_wall;
    }
    if (stows && kind->role == LW_OBJECT && candidate->trace.touched[lw_cell_number(cell)]) {
        return -FOR_STOWING;
    }
    const lw_wanted *wanted = lw_recipe_wanted(recipe, kind);
    bool is_foe = wanted && kind->category == LW_ACTOR && (wanted->kills || !wanted->moves);
    bool terrain = is_terrain(recipe, kind);
    int cost = !terrain ? AGAINST_PIECE : alike ? AGAINST_PIECE_IN_PATCH : AGAINST_LONE_TILE;
    cost = is_foe && recipe->options.mode == LW_MODE_WALK ? AGAINST_ERRAND : cost;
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
    const lw_generate_options *options = &recipe->options;
    int score = 0;
    int seen[LW_MAX_WANTED] = {0};
    int matches[3] = {0}; /* left to right, top to bottom, and both */
    for (int i = 0; i < options->width * options->height; i++) {
        lw_cell cell = lw_cell_at(i % options->width, i / options->width);
        bool in_room = attempt->in_room[lw_cell_number(cell)];
        if (!in_room &&
            (!options->sketch || lw_has_wall(&recipe->materials, candidate->draft, cell))) {
            continue;
        }
        lw_stack stack = lw_pieces_at(&recipe->materials, candidate->draft, cell);
        score -= AGAINST_FAR_FLOOR *
                 (in_room && !stack.count && !is_near_the_run(recipe, candidate, cell));
        for (int layer = 0; layer < stack.count; layer++) {
            const lw_kind *kind = stack.pieces[layer]->kind;
            score -= piece_cost(attempt, candidate, cell, stack.pieces[layer]);
            const lw_wanted *wanted = lw_recipe_wanted(recipe, kind);
            if (wanted && !is_terrain(recipe, kind) && ++seen[wanted - recipe->wanted] > 2) {
                score -= AGAINST_CROWDING;
            }
        }
        for (int flips = 1; stack.count && flips <= 3; flips++) {
            lw_cell across = lw_cell_at(flips & 1 ? options->width - 1 - cell.x : cell.x,
                                        flips & 2 ? options->height - 1 - cell.y : cell.y);
            const lw_piece *image = lw_top_piece(recipe, candidate->draft, across);
            matches[flips - 1] += image && image->kind == stack.pieces[stack.count - 1]->kind;
        }
    }
    /* Walls cost so little that symmetric ones would pay for themselves without end. */
    int matched = LW_MAX(matches[0], LW_MAX(matches[1], matches[2]));
    return score + FOR_SYMMETRY * LW_MIN(matched, 8);
}

int lw_quality(const lw_attempt *attempt, const lw_candidate *candidate) {
    return run_quality(attempt, &candidate->trace) + map_quality(attempt, candidate);
}
