/* A level is about a kind if many of its pieces decide how it is won. Touching them is not enough:
 * a walk over crumble that it never wants to cross again is a plain maze. */
#include "design/generate/candidate.h"

enum {
    FOR_NEEDED_PIECE = 80,
    AGAINST_IDLE_PIECE = 25,  /* in a walk, where it is unlikely to be needed against other wins */
    FOR_NEEDED_IN_WALK = 130, /* each takes walls and an errand to bring about */
    FEWEST_REWARDED = 4,
    FEWEST_REWARDED_IN_WALK = 6,
    CELLS_FOR_ANOTHER = 70,
    MOST_JUDGED = 16,
};

typedef struct placed_piece {
    lw_cell cell;
    const lw_piece *piece;
} placed_piece;

/* What a goal counts is always needed, and proves nothing. */
static bool is_judged(const lw_recipe *recipe, const lw_kind *kind) {
    const lw_wanted *wanted = lw_recipe_wanted(recipe, kind);
    return wanted && wanted->demand != LW_WELCOME && !lw_is_wall(&recipe->materials, kind) &&
           !lw_goal_of(recipe->registry, kind);
}

bool lw_rewards_needed_pieces(const lw_recipe *recipe) {
    bool rewards = false;
    for (int i = 0; i < recipe->wanted_count; i++) {
        rewards |=
            lw_is_piece_kind(recipe->wanted[i].kind) && is_judged(recipe, recipe->wanted[i].kind);
    }
    return rewards;
}

/* A piece that the solution only goes round is no better than a wall, unless it is a threat. */
static int list_pieces(const lw_recipe *recipe, const lw_candidate *candidate,
                       placed_piece pieces[MOST_JUDGED]) {
    int count = 0;
    for (int i = 0; i < lw_map_area(candidate->draft); i++) {
        lw_cell cell = lw_nth_cell(candidate->draft, i);
        lw_stack stack = lw_draft_stack(candidate->draft, cell);
        for (int layer = 0; layer < stack.count && count < MOST_JUDGED; layer++) {
            const lw_kind *kind = stack.pieces[layer]->kind;
            if (is_judged(recipe, kind) && (candidate->trace.touched[lw_cell_number(cell)] ||
                                            lw_recipe_wanted(recipe, kind)->is_avoided)) {
                pieces[count++] = (placed_piece){cell, stack.pieces[layer]};
            }
        }
    }
    return count;
}

/* LW_OK if the solution would fail without it, or a shorter walk would win. */
static lw_status decides(lw_attempt *attempt, const lw_candidate *candidate, placed_piece placed,
                         lw_candidate *bare) {
    int64_t ticks = 0;
    uint64_t key;
    LW_TRY(lw_candidate_without(attempt, candidate, placed.cell, placed.piece, bare));
    lw_status status = lw_play_solution(attempt, bare, &ticks, &key);
    if (status > LW_NO || ticks != candidate->trace.tally.ticks) {
        return status == LW_NO ? LW_OK : status;
    }
    return lw_makes_loops(attempt->recipe)
               ? LW_NO
               : lw_find_walk(attempt, bare->level, (int)ticks - 1, &bare->solution);
}

lw_status lw_mark_shortcuts(lw_attempt *attempt, const lw_candidate *candidate,
                            bool cells[LW_MAX_CELLS]) {
    placed_piece pieces[MOST_JUDGED];
    int left =
        lw_makes_loops(attempt->recipe) ? 0 : list_pieces(attempt->recipe, candidate, pieces);
    lw_candidate bare = {0};
    lw_status status = LW_OK;
    while (status <= LW_NO && left) {
        status = decides(attempt, candidate, pieces[--left], &bare);
        status = status == LW_OK ? lw_trace_candidate(attempt, &bare) : status;
        for (int i = 0; status == LW_OK && i < LW_MAX_CELLS; i++) {
            cells[i] |= bare.trace.touched[i];
        }
    }
    lw_candidate_release(&bare);
    return status == LW_NO ? LW_OK : status;
}

lw_status lw_reward_needed_pieces(lw_attempt *attempt, lw_candidate *candidate, int score_to_beat) {
    placed_piece pieces[MOST_JUDGED];
    int left = candidate->trace.won ? list_pieces(attempt->recipe, candidate, pieces) : 0;
    bool loops = lw_makes_loops(attempt->recipe);
    int reward = loops ? FOR_NEEDED_PIECE : FOR_NEEDED_IN_WALK;
    int most = (loops ? FEWEST_REWARDED : FEWEST_REWARDED_IN_WALK) +
               attempt->recipe->options.width * attempt->recipe->options.height / CELLS_FOR_ANOTHER;
    int against_idle = loops ? 0 : AGAINST_IDLE_PIECE;
    lw_candidate bare = {0};
    lw_status status = LW_OK;
    candidate->needed_pieces = 0;
    while (status <= LW_NO && left && candidate->needed_pieces < most &&
           candidate->score + reward * LW_MIN(left, most - candidate->needed_pieces) >=
               score_to_beat) {
        status = decides(attempt, candidate, pieces[--left], &bare);
        candidate->needed_pieces += status == LW_OK;
        candidate->score += status == LW_OK ? reward : -against_idle;
    }
    candidate->score -= against_idle * left;
    lw_candidate_release(&bare);
    return status == LW_NO ? LW_OK : status;
}
