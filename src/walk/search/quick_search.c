/* Each stage of the game has two queues, and all take turns. One is A* with its bound trebled.
 * Where the game has stages, the other is plain A*, which gets through what the first takes for
 * progress. Otherwise it favours states that make a rare fact true: the value of one byte, under
 * one bound. */
#include "walk/search/quick_search.h"

#include "base/memory.h"

enum { GREEDY, WARY, QUEUES_A_STAGE };
enum { FACT_BITS = 18, BOUND_WEIGHT = 3 };

/* How often the rarest fact that a move brings about has been seen. */
static uint8_t note_facts(lw_quick_search *self, const uint8_t *before, const uint8_t *after,
                          uint32_t bound) {
    uint8_t rarest = UINT8_MAX;
    for (size_t i = 0; i < self->game.moves.state_size; i++) {
        if (before[i] != after[i]) {
            uint64_t fact = (uint64_t)bound << 32 | i << 8 | after[i];
            uint8_t *seen = &self->sightings[fact * 0x9e3779b97f4a7c15U >> (64 - FACT_BITS)];
            rarest = LW_MIN(rarest, *seen);
            *seen += *seen < UINT8_MAX;
        }
    }
    return rarest;
}

static bool enqueue(lw_quick_search *self, bool backward, uint32_t queue, uint64_t rank,
                    uint32_t id) {
    lw_turns *turns = &self->turns[backward];
    turns->queue_count = LW_MAX(turns->queue_count, queue + 1);
    return lw_heap_push(&turns->queues[queue], self->moves.job, rank, id);
}

static bool file_move(lw_quick_search *self, const lw_move *move, bool backward) {
    const lw_abridgement *game = &self->game.moves;
    lw_node_store *store = &self->stores[backward];
    if (lw_node_store_find(store, move->state, move->hash) != LW_NO_ID) {
        return true;
    }
    lw_bounds bounds = lw_bounds_of(&self->game, 0, move->state);
    uint32_t bound = backward ? bounds.behind : bounds.ahead;
    uint64_t ticks = move->arrival.ticks;
    if (bound == LW_NEVER || ticks + bound > self->game.states->max_ticks) {
        self->met_tick_limit |= bound != LW_NEVER;
        return true;
    }
    uint32_t id = lw_node_store_intern(store, move->state, move->hash);
    if (id == LW_NO_ID) {
        return false;
    }
    lw_node_at(store, id)->arrival = move->arrival;
    if (game->moves_back) {
        const lw_node_store *other = &self->stores[!backward];
        uint32_t met = lw_node_store_find(other, move->state, move->hash);
        if (met != LW_NO_ID) {
            self->moves.win = lw_meeting(move, backward, other, met);
        }
    }
    uint32_t stage = game->stage ? game->stage(game->rules, move->state, backward) : 0;
    uint32_t queues = stage % LW_MAX_STAGES * QUEUES_A_STAGE;
    if (!enqueue(self, backward, queues + GREEDY, ticks + (uint64_t)BOUND_WEIGHT * bound, id)) {
        return false;
    }
    if (game->stage) {
        return enqueue(self, backward, queues + WARY, ticks + bound, id);
    }
    uint32_t parent = move->arrival.parent == LW_NO_ID ? id : move->arrival.parent;
    uint64_t seen = note_facts(self, lw_node_at(store, parent)->state, move->state, bound);
    return seen == UINT8_MAX ||
           enqueue(self, backward, WARY,
                   seen << 56 | (uint64_t)LW_MIN(bound, 0xffffffU) << 32 | ticks, id);
}

static bool expand(lw_quick_search *self, uint32_t id, bool backward) {
    lw_moves *moves = &self->moves;
    moves->count = 0;
    lw_moves_list(moves, &self->game.moves, 0, &self->stores[backward], id, backward);
    bool fine = lw_job_stop_code(moves->job) == LW_E_NONE;
    for (size_t i = 0; fine && i < moves->count && moves->win.ticks == LW_NEVER; i++) {
        fine = file_move(self, lw_move_at(moves, i), backward);
    }
    return fine && !lw_state_graph_should_stop(self->game.states);
}

/* The best node of the next queue that has one, or LW_NO_ID. */
static uint32_t take_turn(lw_quick_search *self, bool backward) {
    lw_turns *turns = &self->turns[backward];
    for (uint32_t tried = 0; tried < turns->queue_count; tried++) {
        turns->next = turns->next + 1 < turns->queue_count ? turns->next + 1 : 0;
        for (lw_heap *queue = &turns->queues[turns->next]; queue->count;) {
            uint32_t id = lw_heap_pop(queue).item;
            lw_arrival *arrival = &lw_node_at(&self->stores[backward], id)->arrival;
            if (!arrival->is_expanded) {
                arrival->is_expanded = true;
                return id;
            }
        }
    }
    return LW_NO_ID;
}

bool lw_quick_search_begin(lw_quick_search *self, lw_state_graph *states) {
    *self = (lw_quick_search){0};
    bool fine = lw_searched_game_open(&self->game, states, true);
    const lw_abridgement *game = &self->game.moves;
    int ends = game->moves_back ? 2 : 1;
    self->moves = lw_moves_of(states->job, game->state_size);
    if (fine && !game->stage) {
        self->sightings = lw_job_alloc(states->job, 1U << FACT_BITS, 1);
        fine = self->sightings != NULL;
    }
    for (int end = 0; fine && end < ends; end++) {
        self->turns[end].queues =
            lw_job_alloc(states->job, (size_t)LW_MAX_STAGES * QUEUES_A_STAGE, sizeof(lw_heap));
        fine = self->turns[end].queues &&
               lw_node_store_begin(&self->stores[end], states->job, game->state_size);
    }
    for (int end = 0; fine && end < ends; end++) {
        fine = expand(self, LW_NO_ID, end);
    }
    return fine;
}

lw_status lw_quick_search_run(lw_quick_search *self, uint64_t allowance, lw_path *path) {
    const lw_abridgement *game = &self->game.moves;
    lw_state_graph *states = self->game.states;
    states->method = LW_PATH_QUICK;
    while (self->moves.win.ticks == LW_NEVER) {
        if (self->expanded >= allowance) {
            return LW_STOPPED;
        }
        bool backward = game->moves_back && self->expanded % 2;
        uint32_t id = take_turn(self, backward);
        if (id == LW_NO_ID) {
            return LW_NO;
        }
        self->expanded++;
        states->expanded++;
        if (game->sharpen) {
            game->sharpen(game->rules, self->expanded);
        }
        if (!expand(self, id, backward)) {
            return LW_STOPPED;
        }
    }
    return lw_searched_game_trace(&self->game, self->stores, self->moves.win, path) ? LW_OK
                                                                                    : LW_STOPPED;
}

void lw_quick_search_release(lw_quick_search *self) {
    if (!self->game.states) {
        return;
    }
    lw_job *job = self->game.states->job;
    for (int end = LW_FORWARD; end <= LW_BACKWARD; end++) {
        for (uint32_t queue = 0; queue < self->turns[end].queue_count; queue++) {
            lw_job_free(job, self->turns[end].queues[queue].entries);
        }
        lw_job_free(job, self->turns[end].queues);
        lw_node_store_release(&self->stores[end]);
    }
    lw_job_free(job, self->moves.items);
    lw_job_free(job, self->sightings);
    lw_searched_game_close(&self->game);
    *self = (lw_quick_search){0};
}
