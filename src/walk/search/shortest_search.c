/* The search goes in rounds. Each takes some nodes of the least rank, expands them on all threads
 * while the stores are only read, and then files what is new in a fixed order. Nothing depends on
 * which thread did what, so neither does the answer. */
#include "walk/search/shortest_search.h"

#include "base/memory.h"
#include "base/parallel.h"

enum {
    EXPANDED_BEFORE_THREADS = 512,
    LARGEST_BOUND = 1 << 22, /* a queue has a stack for each rank */
    MOVES_PREFETCHED = 8,
    USUAL_MOVES = 4,
    WAITS_SPENT_ALONE = 8,
};
#define LONG_WAIT_SECONDS 0.001
#define SECONDS_BEFORE_THREADS 0.002 /* so that the smallest solves do not start them */

/* From one end a rank is A*'s. From both it is that of BAE*, which adds how far the other end's
 * bound falls short of the ticks really taken. LW_NEVER if no better win lies this way. */
static uint32_t rank_of(const lw_shortest_search *self, int thread, const uint8_t *state,
                        uint32_t ticks) {
    lw_bounds bounds = lw_bounds_of(&self->game, thread, state);
    uint32_t to_go = self->backward ? bounds.behind : bounds.ahead;
    uint32_t gone = self->backward ? bounds.ahead : bounds.behind;
    if ((uint64_t)ticks + to_go >=
        (uint64_t)self->best.ticks + (self->keeps_ties && self->has_win)) {
        return LW_NEVER;
    }
    uint32_t rank = ticks + LW_MIN(to_go, (uint32_t)LARGEST_BOUND);
    return self->is_two_ended ? rank + ticks - LW_MIN(gone, ticks) : rank;
}

/* Of two runs that are as quick, the one that ends by waiting wins, so that none paces up and down.
 */
static bool improves_on(const lw_shortest_search *self, lw_arrival fresh, lw_arrival known) {
    return fresh.ticks < known.ticks ||
           (fresh.ticks == known.ticks && !self->game.is_abridged &&
            fresh.command == self->game.states->idle && known.command != fresh.command);
}

/* Keeps, of a thread's moves from `first` on, those that are worth filing. */
static void sift(const lw_shortest_search *self, int thread, size_t first) {
    lw_moves *moves = &self->moves[thread];
    const lw_node_store *store = &self->stores[self->backward];
    const lw_node_store *other = &self->stores[!self->backward];
    size_t kept = first;
    for (size_t i = first; i < moves->count; i++) {
        lw_move *move = lw_move_at(moves, i);
        uint32_t id = lw_node_store_find(store, move->state, move->hash);
        if (id != LW_NO_ID && !improves_on(self, move->arrival, lw_node_at(store, id)->arrival)) {
            continue;
        }
        if (self->is_two_ended) {
            lw_node_store_prefetch(other, move->hash);
        }
        move->rank = rank_of(self, thread, move->state, move->arrival.ticks);
        if (move->rank != LW_NEVER && kept++ != i) {
            lw_move *place = lw_move_at(moves, kept - 1);
            *place = *move;
            lw_copy_state(place->state, move->state, store->state_size);
        }
    }
    moves->count = kept;
    for (size_t i = first; self->is_two_ended && i < kept; i++) {
        const lw_move *move = lw_move_at(moves, i);
        uint32_t met = lw_node_store_find(other, move->state, move->hash);
        if (met != LW_NO_ID) {
            lw_found_win win = lw_meeting(move, self->backward, other, met);
            moves->win = win.ticks < moves->win.ticks ? win : moves->win;
        }
    }
}

static void expand_share(void *user, size_t share, int thread) {
    lw_shortest_search *self = user;
    lw_moves *moves = &self->moves[thread];
    size_t first = moves->count;
    size_t end = LW_MIN((share + 1) * LW_SHARE, self->node_count);
    if (share >= atomic_load(&self->needed_shares)) {
        return;
    }
    moves->win.ticks = LW_NEVER;
    for (size_t i = share * LW_SHARE; i < end && lw_job_stop_code(moves->job) == LW_E_NONE; i++) {
        lw_moves_list(moves, &self->game.moves, thread, &self->stores[self->backward],
                      self->nodes[i], self->backward);
    }
    sift(self, thread, first);
    self->results[share] = (lw_share_result){thread, first, moves->count, moves->win};
    /* The first win that cannot be beaten ends the search. */
    size_t needed = moves->win.ticks <= self->at_least && !self->keeps_ties ? SIZE_MAX : 0;
    while (share < needed &&
           !atomic_compare_exchange_weak(&self->needed_shares, &needed, share + 1)) {
    }
}

static bool file_share(lw_shortest_search *self, const lw_share_result *result) {
    lw_node_store *store = &self->stores[self->backward];
    const lw_moves *moves = &self->moves[result->thread];
    if (result->win.ticks < self->best.ticks) {
        self->best = result->win;
        self->has_win = true;
    }
    for (size_t i = result->first; i < result->end; i++) {
        const lw_move *move = lw_move_at(moves, i);
        if (i + MOVES_PREFETCHED < moves->count) {
            lw_node_store_prefetch(store, lw_move_at(moves, i + MOVES_PREFETCHED)->hash);
        }
        uint32_t fresh = store->count;
        uint32_t id = lw_node_store_intern(store, move->state, move->hash);
        if (id == LW_NO_ID) {
            return false;
        }
        lw_arrival *known = &lw_node_at(store, id)->arrival;
        if (id == fresh || move->arrival.ticks < known->ticks) {
            *known = move->arrival;
            if (!lw_rank_queue_add(&self->queues[self->backward], store->job, move->rank, id)) {
                return false;
            }
        } else if (improves_on(self, move->arrival, *known)) {
            known->parent = move->arrival.parent;
            known->command = move->arrival.command;
        }
    }
    return true;
}

static void work_on_share(void *user, size_t share, int thread) {
    lw_shortest_search *self = user;
    self->work(self, share, thread);
    if (self->is_shared && !thread) {
        self->own_work_ended = lw_now();
    }
}

static size_t count_shares(const lw_shortest_search *self) {
    return (self->node_count + LW_SHARE - 1) / LW_SHARE;
}

/* On a busy machine a round can wait far longer for a thread than its work takes. The next rounds
 * then do without. The first wait says nothing of that, since the threads are only starting. */
bool lw_shortest_search_share_out(lw_shortest_search *self, lw_share_work *work) {
    size_t shares = count_shares(self);
    self->work = work;
    bool is_large =
        self->expanded >= EXPANDED_BEFORE_THREADS && shares > 1 && self->game.threads > 1;
    double began = self->own_work_ended = is_large ? lw_now() : 0;
    self->is_shared = is_large && began >= self->alone_until;
    int threads = self->is_shared ? self->game.threads : 1;
    for (int thread = 0; thread < threads; thread++) {
        self->moves[thread].count = 0;
    }
    bool fine = lw_parallel_for(self->game.states->job, threads, shares, work_on_share, self);
    double waited = self->is_shared && self->has_shared ? lw_now() - self->own_work_ended : 0;
    self->has_shared |= self->is_shared;
    if (waited > LONG_WAIT_SECONDS && waited > self->own_work_ended - began) {
        self->alone_until = lw_now() + WAITS_SPENT_ALONE * waited;
    }
    return fine;
}

static bool play_round(lw_shortest_search *self) {
    atomic_store(&self->needed_shares, count_shares(self));
    bool fine = lw_shortest_search_share_out(self, expand_share);
    for (size_t share = 0; fine && share < atomic_load(&self->needed_shares); share++) {
        fine = file_share(self, &self->results[share]);
    }
    return fine;
}

/* A good bound leads A* straight to a win, if it may go depth first among equals. So its rounds
 * widen only as work is done to no avail. */
static size_t width_of_round(const lw_shortest_search *self) {
    size_t most = self->game.states->model->thread_safe ? LW_SHARE * LW_SHARES : 1;
    if (!self->game.moves.bounds || self->is_two_ended) {
        return most;
    }
    uint64_t width = 1 + self->expanded_below / 64 + self->expanded / (4 * (self->deepest + 1ULL));
    return (size_t)LW_MIN(width, most);
}

static void choose_nodes(lw_shortest_search *self) {
    lw_rank_queue *queue = &self->queues[self->backward];
    const lw_node_store *store = &self->stores[self->backward];
    uint32_t rank = lw_rank_queue_least(queue);
    size_t width = width_of_round(self);
    size_t taken = 0;
    while (taken < width && lw_rank_queue_take(queue, rank, &self->nodes[taken])) {
        __builtin_prefetch(lw_node_at(store, self->nodes[taken++]));
    }
    self->node_count = 0;
    for (size_t i = 0; i < taken; i++) {
        lw_arrival *arrival = &lw_node_at(store, self->nodes[i])->arrival;
        if (!arrival->is_expanded) {
            arrival->is_expanded = true;
            self->deepest = LW_MAX(self->deepest, (uint32_t)arrival->ticks);
            self->nodes[self->node_count++] = self->nodes[i];
        }
    }
    self->expanded += self->node_count;
    self->game.states->expanded += self->node_count;
}

static bool rank_afresh(lw_shortest_search *self) {
    for (int end = 0; end <= self->is_two_ended; end++) {
        const lw_node_store *store = &self->stores[end];
        self->backward = end;
        lw_rank_queue_release(&self->queues[end], store->job);
        for (uint32_t id = 0; id < store->count; id++) {
            const lw_node *node = lw_node_at(store, id);
            uint32_t rank = node->arrival.is_expanded
                                ? LW_NEVER
                                : rank_of(self, 0, node->state, node->arrival.ticks);
            if ((rank != LW_NEVER &&
                 !lw_rank_queue_add(&self->queues[end], store->job, rank, id)) ||
                lw_state_graph_should_stop(self->game.states)) {
                return false;
            }
        }
    }
    return true;
}

/* At most the ticks of any win that has not been found. */
static uint32_t bound_on_the_rest(lw_shortest_search *self) {
    lw_rank_queue *queues = self->queues;
    if (!queues[LW_FORWARD].count || (self->is_two_ended && !queues[LW_BACKWARD].count)) {
        return LW_NEVER;
    }
    uint32_t rank = lw_rank_queue_least(&queues[LW_FORWARD]);
    return self->is_two_ended ? (rank + lw_rank_queue_least(&queues[LW_BACKWARD]) + 1) / 2 : rank;
}

bool lw_shortest_search_begin(lw_shortest_search *self, lw_state_graph *states) {
    lw_job *job = states->job;
    *self = (lw_shortest_search){.best.ticks = states->max_ticks + 1,
                                 .alone_until = job->began + SECONDS_BEFORE_THREADS};
    if (!lw_searched_game_open(&self->game, states, false)) {
        return false;
    }
    size_t state_size = self->game.moves.state_size;
    self->is_two_ended = self->game.moves.moves_back != NULL;
    self->keeps_ties =
        states->wants_all_shortest && (!self->game.is_abridged || self->game.moves.translate);
    self->moves = lw_job_alloc(job, (size_t)self->game.threads, sizeof *self->moves);
    self->nodes = lw_job_alloc(job, (size_t)LW_SHARE * LW_SHARES, sizeof *self->nodes);
    self->results = lw_job_alloc(job, LW_SHARES, sizeof *self->results);
    bool fine = self->moves && self->nodes && self->results;
    for (int thread = 0; fine && thread < self->game.threads; thread++) {
        self->moves[thread] = lw_moves_of(job, state_size);
    }
    for (int end = 0; fine && end <= self->is_two_ended; end++) {
        fine = lw_node_store_begin(&self->stores[end], job, state_size);
    }
    for (int end = 0; fine && end <= self->is_two_ended; end++) {
        self->backward = end;
        self->nodes[0] = LW_NO_ID;
        self->node_count = 1;
        fine = play_round(self);
    }
    return fine;
}

static bool advance(lw_shortest_search *self) {
    const lw_abridgement *moves = &self->game.moves;
    /* The start goes first: moves back need not lead to it. */
    self->backward = self->is_two_ended && self->expanded &&
                     self->queues[LW_BACKWARD].count < self->queues[LW_FORWARD].count;
    choose_nodes(self);
    return play_round(self) &&
           (!moves->sharpen || !moves->sharpen(moves->rules, self->expanded) || rank_afresh(self));
}

/* In nodes. One with very many moves counts as several. */
static uint64_t work_done(const lw_shortest_search *self) {
    uint64_t stored = (uint64_t)self->stores[LW_FORWARD].count + self->stores[LW_BACKWARD].count;
    return LW_MAX(self->expanded, stored / USUAL_MOVES);
}

lw_status lw_shortest_search_run(lw_shortest_search *self, uint64_t allowance, lw_path *path) {
    lw_state_graph *states = self->game.states;
    states->method = self->is_two_ended       ? LW_PATH_BOTH_ENDS
                     : self->game.is_abridged ? LW_PATH_LONG_MOVES
                                              : LW_PATH_ASTAR;
    for (uint32_t rest; (rest = bound_on_the_rest(self)) < self->best.ticks;) {
        if (rest > self->at_least) {
            self->at_least = rest;
            self->expanded_below = self->expanded;
        }
        if (work_done(self) >= allowance || !advance(self)) {
            return LW_STOPPED;
        }
    }
    if (!self->has_win) {
        return LW_NO;
    }
    self->at_least = self->best.ticks;
    return lw_searched_game_trace(&self->game, self->stores, self->best, path) ? LW_OK : LW_STOPPED;
}

bool lw_shortest_search_finish_ties(lw_shortest_search *self) {
    bool fine = true;
    while (fine && bound_on_the_rest(self) <= self->best.ticks) {
        fine = advance(self);
    }
    return fine;
}

void lw_shortest_search_release(lw_shortest_search *self) {
    if (!self->game.states) {
        return;
    }
    lw_job *job = self->game.states->job;
    for (int thread = 0; self->moves && thread < self->game.threads; thread++) {
        lw_job_free(job, self->moves[thread].items);
    }
    for (int end = LW_FORWARD; end <= LW_BACKWARD; end++) {
        lw_node_store_release(&self->stores[end]);
        lw_rank_queue_release(&self->queues[end], job);
    }
    lw_job_free(job, self->moves);
    lw_job_free(job, self->nodes);
    lw_job_free(job, self->results);
    lw_searched_game_close(&self->game);
    *self = (lw_shortest_search){0};
}
