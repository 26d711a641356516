/* A* over a switch graph's nodes and switches. While it is slow to finish, its estimate is
 * sharpened with the switch that the estimate's own best path gets wrong. */
#include "base/memory.h"
#include "walk/bucket_queue.h"
#include "walk/switches/optimal_subgraph.h"
#include "walk/switches/switch_heuristic.h"

enum {
    PLACES_WORTH_NO_SEARCH = 1 << 12, /* a smaller heuristic is quicker to sharpen than to use */
    MOST_PLACES = 1 << 22,
    MEMORY_A_PLACE = 64,
    EXPANSIONS_A_PLACE = 3,
};

/* The arrival at a node by one more link. Most are never taken up, so they are kept small. */
typedef struct offer {
    uint32_t before, link;
} offer;

/* An offer that was the first to its node and switches. */
typedef struct visit {
    offer via;
    uint32_t setting; /* of the heuristic's switches */
} visit;

typedef struct situation {
    uint64_t switches, node;
} situation;

typedef struct search {
    lw_switch_graph *graph;
    const lw_switch_heuristic *heuristic;
    lw_job *job;
    uint32_t least; /* the origin's estimate, which has rank 0 */
    lw_buckets open;
    offer *offers; /* for each of its items */
    lw_table seen; /* situations, numbered as the visits are */
    visit *visits;
    size_t offer_capacity, visit_capacity;
    uint32_t first_at_rank; /* the first visit with the rank in hand */
    lw_optimal_subgraph subgraph;
} search;

static bool make_offers(search *self, uint32_t index, situation here) {
    const lw_switch_graph *graph = self->graph;
    const lw_switch_heuristic *heuristic = self->heuristic;
    uint32_t setting = self->visits[index].setting;
    uint64_t ticks = (uint64_t)self->least + self->open.rank -
                     lw_switch_heuristic_distance(heuristic, (uint32_t)here.node, setting);
    uint32_t first = graph->first_link[here.node];
    uint32_t end = graph->first_link[here.node + 1];
    size_t needed = (size_t)self->open.count + 1 + (end - first);
    if (needed > self->offer_capacity &&
        !LW_JOB_RESERVE(self->job, self->offers, self->offer_capacity, needed)) {
        return false;
    }
    for (uint32_t i = first; i < end; i++) {
        const lw_link *link = &graph->links[i];
        uint64_t bound = ticks + link->length +
                         lw_switch_heuristic_distance(heuristic, link->effect.node,
                                                      setting ^ heuristic->abstract_links[i].flips);
        if (((here.switches & link->effect.reads) == link->effect.needs) &
            (bound <= graph->states->max_ticks)) {
            if (!lw_buckets_add(&self->open, self->job, (uint32_t)bound - self->least)) {
                return false;
            }
            self->offers[self->open.count] = (offer){index, i};
        }
    }
    return true;
}

static bool note_optimal_edge(search *self, offer via, uint32_t to, uint32_t still_to_go) {
    const situation *before = lw_table_key(&self->seen, via.before);
    lw_optimal_edge edge = {before->switches, via.before, to, via.link,
                            self->least + self->open.rank - still_to_go};
    return lw_optimal_subgraph_add(&self->subgraph, self->job, edge);
}

/* Makes the visit, unless the situation was reached before. */
static bool take_up(search *self, situation here, visit made) {
    uint32_t fresh = self->seen.count;
    uint32_t index = lw_table_intern(&self->seen, &here);
    bool is_quickest = fresh && index != LW_NO_ID && index >= self->first_at_rank;
    if (self->graph->states->wants_all_shortest && is_quickest &&
        !note_optimal_edge(
            self, made.via, index,
            lw_switch_heuristic_distance(self->heuristic, (uint32_t)here.node, made.setting))) {
        return false;
    }
    if (index != fresh) {
        return index != LW_NO_ID;
    }
    if (index >= self->visit_capacity &&
        !LW_JOB_RESERVE(self->job, self->visits, self->visit_capacity, (size_t)index + 1)) {
        return false;
    }
    self->visits[index] = made;
    self->graph->states->expanded++;
    return make_offers(self, index, here) && !lw_state_graph_should_stop(self->graph->states);
}

static bool spell(search *self, offer last, size_t steps, lw_path *path) {
    if (!lw_path_begin(path, steps, self->job)) {
        return false;
    }
    for (offer via = last; steps; via = self->visits[via.before].via) {
        const lw_link *link = &self->graph->links[via.link];
        steps -= link->length;
        lw_switch_graph_spell(self->graph, link, path->commands + steps);
        if (lw_job_should_stop(self->job)) {
            return false;
        }
    }
    return true;
}

static bool follow(search *self, offer via) {
    const lw_switch_effect *effect = &self->graph->links[via.link].effect;
    const situation *before = lw_table_key(&self->seen, via.before);
    uint32_t setting =
        self->visits[via.before].setting ^ self->heuristic->abstract_links[via.link].flips;
    return take_up(self, (situation){before->switches ^ effect->flips, effect->node},
                   (visit){via, setting});
}

/* Finds the last offer of a shortest win. For all the shortest wins, goes on until there is no
 * other as short. */
static lw_status run(search *self, size_t allowance, offer *win, size_t *steps) {
    const lw_switch_graph *graph = self->graph;
    situation origin = {graph->declared.switches, LW_ORIGIN_NODE};
    bool fine = take_up(self, origin, (visit){.setting = self->heuristic->origin});
    while (fine && self->seen.count <= allowance) {
        uint32_t rank = self->open.rank;
        uint32_t item = lw_buckets_take(&self->open);
        if (!item || (*steps && self->open.rank > rank)) {
            return *steps ? LW_OK : LW_NO;
        }
        if (self->open.rank > rank) {
            self->first_at_rank = self->seen.count;
        }
        offer via = self->offers[item];
        if (graph->links[via.link].effect.node != LW_WIN_NODE) {
            fine = follow(self, via);
            continue;
        }
        *win = via;
        *steps = (size_t)self->least + self->open.rank;
        if (!graph->states->wants_all_shortest) {
            return LW_OK;
        }
        fine = note_optimal_edge(self, via, LW_TO_WIN, 0);
    }
    return LW_STOPPED;
}

/* LW_STOPPED also when it would take more than `allowance` visits. */
static lw_status search_with(lw_switch_graph *graph, const lw_switch_heuristic *heuristic,
                             size_t allowance, lw_path *path) {
    lw_job *job = graph->states->job;
    search self = {.graph = graph,
                   .heuristic = heuristic,
                   .job = job,
                   .least =
                       lw_switch_heuristic_distance(heuristic, LW_ORIGIN_NODE, heuristic->origin),
                   .seen = lw_table_of(job, sizeof(situation))};
    offer win = {0};
    size_t steps = 0;
    lw_status status = run(&self, allowance, &win, &steps);
    if (status == LW_OK) {
        bool fine = spell(&self, win, steps, path) &&
                    (!graph->states->wants_all_shortest ||
                     lw_optimal_subgraph_restrict(&self.subgraph, graph, self.seen.count));
        status = fine ? LW_OK : LW_STOPPED;
    }
    lw_job_free(job, self.subgraph.edges);
    lw_buckets_release(&self.open, job);
    lw_table_release(&self.seen);
    lw_job_free(job, self.offers);
    lw_job_free(job, self.visits);
    return status;
}

lw_status lw_switch_graph_search(lw_switch_graph *graph, lw_path *path) {
    lw_job *job = graph->states->job;
    size_t most_places = LW_MIN((size_t)MOST_PLACES, lw_job_memory_left(job) / MEMORY_A_PLACE);
    lw_status status = LW_STOPPED;
    lw_switch_heuristic heuristic;
    for (bool fine = lw_switch_heuristic_begin(&heuristic, graph); fine;) {
        if (lw_switch_heuristic_distance(&heuristic, LW_ORIGIN_NODE, heuristic.origin) >
            graph->states->max_ticks) {
            status = LW_NO;
            break;
        }
        size_t places = (size_t)graph->nodes.count << heuristic.kept;
        uint64_t flaw = 2 * places <= most_places ? lw_switch_heuristic_flaw(&heuristic) : 0;
        if (!flaw || places >= PLACES_WORTH_NO_SEARCH) {
            status =
                search_with(graph, &heuristic, flaw ? places * EXPANSIONS_A_PLACE : SIZE_MAX, path);
        }
        fine = status == LW_STOPPED && lw_job_stop_code(job) == LW_E_NONE &&
               lw_switch_heuristic_keep(&heuristic, flaw);
    }
    lw_switch_heuristic_release(&heuristic);
    return status;
}
