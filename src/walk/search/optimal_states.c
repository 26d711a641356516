/* Once the search has gone through its ties, every shortest win runs through nodes that it has
 * expanded, and then through nodes that the other end has met. So the ticks left from any state on
 * such a win can be read off its moves, and the model need be stepped only from those states. */
#include "walk/search/optimal_states.h"

#include "base/memory.h"
#include "walk/search/state_hash.h"

/* A node forward counts only while it is marked as expanded. */
static uint64_t ticks_left_after(const lw_shortest_search *search, const lw_move *move) {
    const lw_node_store *stores = search->stores;
    uint32_t hash = lw_hash_state(move->state, stores->state_size);
    uint32_t id = lw_node_store_find(&stores[LW_FORWARD], move->state, hash);
    if (id != LW_NO_ID && lw_node_at(&stores[LW_FORWARD], id)->arrival.is_expanded) {
        return search->best.ticks - lw_node_at(&stores[LW_FORWARD], id)->arrival.ticks;
    }
    id = search->is_two_ended ? lw_node_store_find(&stores[LW_BACKWARD], move->state, hash)
                              : LW_NO_ID;
    return id == LW_NO_ID ? LW_NEVER : lw_node_at(&stores[LW_BACKWARD], id)->arrival.ticks;
}

/* Whether a state of the searched game, reached at this tick, is on a shortest win. */
static bool is_optimal(const lw_shortest_search *search, int thread, const void *state,
                       uint32_t ticks) {
    const lw_abridgement *game = &search->game.moves;
    lw_moves *moves = &search->moves[thread];
    moves->count = 0;
    moves->win.ticks = LW_NEVER;
    moves->from = (lw_arrival){.ticks = ticks};
    game->moves(game->rules, thread, state, moves);
    bool is = moves->win.ticks == search->best.ticks;
    for (size_t i = 0; !is && i < moves->count; i++) {
        const lw_move *move = lw_move_at(moves, i);
        is = move->arrival.ticks + ticks_left_after(search, move) == search->best.ticks;
    }
    return is;
}

/* Leaves the nodes that are not on a shortest win, and puts LW_NO_ID for the others. */
static void judge_share(void *user, size_t share, int thread) {
    lw_shortest_search *search = user;
    size_t end = LW_MIN((share + 1) * LW_SHARE, search->node_count);
    for (uint32_t *id = search->nodes + share * LW_SHARE; id < search->nodes + end; id++) {
        const lw_node *node = lw_node_at(&search->stores[LW_FORWARD], *id);
        *id = is_optimal(search, thread, node->state, node->arrival.ticks) ? LW_NO_ID : *id;
    }
}

/* Takes the mark off the nodes that no shortest win passes through, the latest first. */
static bool unmark_the_rest(lw_shortest_search *search) {
    const lw_node_store *store = &search->stores[LW_FORWARD];
    lw_rank_queue *queue = &search->queues[LW_FORWARD];
    lw_rank_queue_release(queue, store->job);
    bool fine = true;
    for (uint32_t id = 0; fine && id < store->count; id++) {
        lw_arrival *arrival = &lw_node_at(store, id)->arrival;
        arrival->is_expanded &= arrival->ticks < search->best.ticks;
        fine = !arrival->is_expanded ||
               lw_rank_queue_add(queue, store->job, search->best.ticks - arrival->ticks, id);
    }
    while (fine && queue->count) {
        uint32_t rank = lw_rank_queue_least(queue);
        search->node_count = 0;
        while (search->node_count < (size_t)LW_SHARE * LW_SHARES &&
               lw_rank_queue_take(queue, rank, &search->nodes[search->node_count])) {
            search->node_count++;
        }
        fine = lw_shortest_search_share_out(search, judge_share);
        for (size_t i = 0; fine && i < search->node_count; i++) {
            if (search->nodes[i] != LW_NO_ID) {
                lw_node_at(store, search->nodes[i])->arrival.is_expanded = false;
            }
        }
    }
    return fine;
}

/* Appends to the queue what the commands lead to from one state, if that is on a shortest win. */
static bool follow_commands(const lw_shortest_search *search, uint32_t from, lw_ids *ticks,
                            lw_rank_queue *queue, void *translated) {
    lw_state_graph *states = search->game.states;
    const lw_abridgement *game = &search->game.moves;
    uint32_t tick = ticks->items[from] + 1;
    for (int command = 0; command < states->model->palette_size; command++) {
        void *state = lw_state_graph_copy(states, from);
        if (lw_state_graph_step(states, state, command) != LW_STEP_GOES_ON) {
            continue;
        }
        uint32_t id = lw_table_find(&states->table, state);
        if (id != LW_NO_ID && ticks->items[id] != LW_NO_ID) {
            continue;
        }
        if (search->game.is_abridged) {
            game->translate(game->rules, state, translated);
        }
        if (!is_optimal(search, 0, search->game.is_abridged ? translated : state, tick)) {
            continue;
        }
        id = lw_state_graph_intern(states, state);
        if (id == LW_NO_ID || !lw_state_graph_cover(states, ticks) ||
            !lw_rank_queue_add(queue, states->job, tick, id)) {
            return false;
        }
        ticks->items[id] = tick;
    }
    return !lw_state_graph_should_stop(states);
}

static bool number_states(lw_shortest_search *search) {
    lw_state_graph *states = search->game.states;
    lw_rank_queue *queue = &search->queues[LW_FORWARD];
    lw_ids ticks = {0};
    void *translated = lw_job_alloc(states->job, 1, search->game.moves.state_size);
    bool fine = translated && lw_state_graph_cover(states, &ticks) &&
                lw_rank_queue_add(queue, states->job, 0, LW_ORIGIN_STATE);
    if (fine) {
        ticks.items[LW_ORIGIN_STATE] = 0;
    }
    for (uint32_t from; fine && lw_rank_queue_pop(queue, &from);) {
        fine = follow_commands(search, from, &ticks, queue, translated);
    }
    lw_job_free(states->job, ticks.items);
    lw_job_free(states->job, translated);
    return fine;
}

bool lw_restrict_to_optimal_states(lw_shortest_search *search) {
    lw_state_graph *states = search->game.states;
    states->is_restricted = lw_shortest_search_finish_ties(search) && unmark_the_rest(search) &&
                            number_states(search) && lw_job_stop_code(states->job) == LW_E_NONE;
    return states->is_restricted;
}
