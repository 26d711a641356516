#include "walk/search/moves.h"

#include "walk/search/state_hash.h"

void *lw_moves_add(lw_moves *moves, uint32_t ticks) {
    return lw_moves_append(moves, ticks);
}

void lw_moves_add_win(lw_moves *moves, uint32_t ticks) {
    uint64_t total = (uint64_t)moves->from.ticks + ticks;
    if (total < moves->win.ticks) {
        moves->win = (lw_found_win){(uint32_t)total, moves->from, LW_NO_ID, moves->cell};
    }
}

void lw_moves_list(lw_moves *moves, const lw_abridgement *game, int thread,
                   const lw_node_store *store, uint32_t id, bool backward) {
    const lw_node *node = id == LW_NO_ID ? NULL : lw_node_at(store, id);
    size_t first = moves->count;
    moves->from = (lw_arrival){.parent = id, .ticks = node ? node->arrival.ticks : 0};
    if (backward) {
        game->moves_back(game->rules, thread, node ? node->state : NULL, moves);
    } else if (node) {
        game->moves(game->rules, thread, node->state, moves);
    } else if (lw_moves_append(moves, 0)) {
        memcpy(lw_move_at(moves, first)->state, game->start, game->state_size);
    }
    for (size_t i = first; i < moves->count; i++) {
        lw_move *move = lw_move_at(moves, i);
        if (!node) {
            move->arrival.ticks = 0;
        }
        move->hash = lw_hash_state(move->state, game->state_size);
        lw_node_store_prefetch(store, move->hash);
    }
}
