/* What the searches in this folder walk through: a model's abridgement, or else its single ticks
 * dressed as one. They know nothing of prices. */
#ifndef LW_WALK_SEARCH_GAME_H
#define LW_WALK_SEARCH_GAME_H

#include "walk/search/moves.h"
#include "walk/state_graph.h"

enum { LW_FORWARD, LW_BACKWARD };

/* It points into itself, so it must stay where it was opened. */
typedef struct lw_searched_game {
    lw_state_graph *states; /* for the model, the origin and the limits */
    lw_abridgement moves;
    bool is_abridged;
    int threads;
    void **contexts; /* of the model, for each thread that has stepped it */
} lw_searched_game;

/* False when the job has stopped. Close the game either way. */
bool lw_searched_game_open(lw_searched_game *game, lw_state_graph *states, bool for_any_win);
void lw_searched_game_close(lw_searched_game *game);

static inline lw_bounds lw_bounds_of(const lw_searched_game *game, int thread, const void *state) {
    return game->moves.bounds ? game->moves.bounds(game->moves.rules, thread, state)
                              : (lw_bounds){!game->moves.moves_back, 0};
}

/* The win in which a move meets a node of the search from the other end. */
static inline lw_found_win lw_meeting(const lw_move *move, bool backward,
                                      const lw_node_store *other, uint32_t met) {
    uint32_t ticks = (uint32_t)move->arrival.ticks + lw_node_at(other, met)->arrival.ticks;
    return backward
               ? (lw_found_win){.ticks = ticks, .last.parent = met, .rest = move->arrival.parent}
               : (lw_found_win){.ticks = ticks, .last = move->arrival, .rest = met};
}

/* The finished path of a win, given the nodes of each end. False when the job has stopped. */
bool lw_searched_game_trace(lw_searched_game *game, const lw_node_store stores[2], lw_found_win win,
                            lw_path *path);

#endif
