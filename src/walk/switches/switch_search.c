/* A* over a circuit's nodes and switches. While it is slow to finish, its estimate is sharpened
 * with the switch that the estimate's own best path gets wrong. */
#include "base/memory.h"
#include "walk/bucket_queue.h"
#include "walk/switches/optimal_subgraph.h"
#include "walk/switches/switch_heuristic.h"

enum {
    PLACES_WORTH_NO_SEARCH = 1 << 12, /* a smaller sketch is quicker to sharpen than to use */
    MOST_PLACES = 1 << 22,
    MEMORY_A_PLACE = 64,
    EXPANSIONS_A_PLACE = 3,
};

/* The way to a node by one more link. Most are never taken up, so they are kept small. */
typedef struct offer {
    uint32_t before, link;
} offer;

/* An offer that was the first to its node and switches. */
typedef struct visit {
    offer way;
    uint32_t setting; /* of the sketch's switches */
} visit;

typedef struct situation {
    uint64_t switches, node;
} situation;

typedef struct search {
    lw_circuit *circuit;
    const lw_sketch *sketch;
    lw_job *job;
    uint32_t least; /* the origin's estimate, which has rank 0 */
    lw_buckets open;
    offer *offers; /* for each of its items */
    lw_table seen; /* situations, numbered as the visits are */
    visit *visits;
    size_t offer_capacity, visit_capacity;
    uint32_t first_at_rank; /* the first visit with the rank in hand */
    lw_corridor corridor;
} search;

static bool make_offers(search *self, uint32_t index, situation here) {
    const lw_circuit *circuit = self->circuit;
    const lw_sketch *sketch = self->sketch;
    uint32_t setting = self->visits[index].setting;
    uint64_t ticks = (uint64_t)self->least + self->open.rank -
                     lw_sketch_distance(sketch, (uint32_t)here.node, setting);
    uint32_t first = circuit->first_link[here.node];
    uint32_t end = circuit->first_link[here.node + 1];
    size_t needed = (size_t)self->open.count + 1 + (end - first);
    if (needed > self->offer_capacity &&
        !LW_JOB_RESERVE(self->job, self->offers, self->offer_capacity, needed)) {
        return false;
    }
    for (uint32_t i = first; i < end; i++) {
        const lw_link *link = &circuit->links[i];
        uint64_t bound =
            ticks + link->length +
            lw_sketch_distance(sketch, link->effect.node, setting ^ sketch->strokes[i].flips);
        if (((here.switches & link->effect.reads) == link->effect.needs) &
            (bound <= circuit->space->max_ticks)) {
            if (!lw_buckets_add(&self->open, self->job, (uint32_t)bound - self->least)) {
                return false;
            }
            self->offers[self->open.count] = (offer){index, i};
        }
    }
    return true;
}

static bool note_passage(search *self, offer way, uint32_t to, uint32_t still_to_go) {
    const situation *before = lw_table_key(&self->seen, way.before);
    lw_passage passage = {before->switches, way.before, to, way.link,
                          self->least + self->open.rank - still_to_go};
    return lw_corridor_add(&self->corridor, self->job, passage);
}

/* Makes the visit, unless the situation was reached before. */
static bool take_up(search *self, situation here, visit made) {
    uint32_t fresh = self->seen.count;
    uint32_t index = lw_table_intern(&self->seen, &here);
    bool is_quickest = fresh && index != LW_NO_ID && index >= self->first_at_rank;
    if (self->circuit->space->wants_fence && is_quickest &&
        !note_passage(self, made.way, index,
                      lw_sketch_distance(self->sketch, (uint32_t)here.node, made.setting))) {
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
    self->circuit->space->expanded++;
    return make_offers(self, index, here) && !lw_space_should_stop(self->circuit->space);
}

static bool spell(search *self, offer last, size_t steps, lw_path *path) {
    if (!lw_path_begin(path, steps, self->job)) {
        return false;
    }
    for (offer way = last; steps; way = self->visits[way.before].way) {
        const lw_link *link = &self->circuit->links[way.link];
        steps -= link->length;
        lw_circuit_spell(self->circuit, link, path->commands + steps);
        if (lw_job_should_stop(self->job)) {
            return false;
        }
    }
    return true;
}

static bool follow(search *self, offer way) {
    const lw_effect *effect = &self->circuit->links[way.link].effect;
    const situation *before = lw_table_key(&self->seen, way.before);
    uint32_t setting = self->visits[way.before].setting ^ self->sketch->strokes[way.link].flips;
    return take_up(self, (situation){before->switches ^ effect->flips, effect->node},
                   (visit){way, setting});
}

/* Finds the last offer of a shortest win. For a fence, goes on until there is no other as short. */
static lw_status run(search *self, size_t allowance, offer *win, size_t *steps) {
    const lw_circuit *circuit = self->circuit;
    situation origin = {circuit->graph.switches, LW_ORIGIN_NODE};
    bool fine = take_up(self, origin, (visit){.setting = self->sketch->origin});
    while (fine && self->seen.count <= allowance) {
        uint32_t rank = self->open.rank;
        uint32_t item = lw_buckets_take(&self->open);
        if (!item || (*steps && self->open.rank > rank)) {
            return *steps ? LW_OK : LW_NO;
        }
        if (self->open.rank > rank) {
            self->first_at_rank = self->seen.count;
        }
        offer way = self->offers[item];
        if (circuit->links[way.link].effect.node != LW_WIN_NODE) {
            fine = follow(self, way);
            continue;
        }
        *win = way;
        *steps = (size_t)self->least + self->open.rank;
        if (!circuit->space->wants_fence) {
            return LW_OK;
        }
        fine = note_passage(self, way, LW_TO_WIN, 0);
    }
    return LW_STOPPED;
}

/* LW_STOPPED also when it would take more than `allowance` visits. */
static lw_status search_with(lw_circuit *circuit, const lw_sketch *sketch, size_t allowance,
                             lw_path *path) {
    lw_job *job = circuit->space->job;
    search self = {.circuit = circuit,
                   .sketch = sketch,
                   .job = job,
                   .least = lw_sketch_distance(sketch, LW_ORIGIN_NODE, sketch->origin),
                   .seen = lw_table_of(job, sizeof(situation))};
    offer win = {0};
    size_t steps = 0;
    lw_status status = run(&self, allowance, &win, &steps);
    if (status == LW_OK) {
        bool fine = spell(&self, win, steps, path) &&
                    (!circuit->space->wants_fence ||
                     lw_corridor_fence(&self.corridor, circuit, self.seen.count));
        status = fine ? LW_OK : LW_STOPPED;
    }
    lw_job_free(job, self.corridor.passages);
    lw_buckets_release(&self.open, job);
    lw_table_release(&self.seen);
    lw_job_free(job, self.offers);
    lw_job_free(job, self.visits);
    return status;
}

lw_status lw_circuit_search(lw_circuit *circuit, lw_path *path) {
    lw_job *job = circuit->space->job;
    size_t most_places = LW_MIN((size_t)MOST_PLACES, lw_job_memory_left(job) / MEMORY_A_PLACE);
    lw_status status = LW_STOPPED;
    lw_sketch sketch;
    for (bool fine = lw_sketch_begin(&sketch, circuit); fine;) {
        if (lw_sketch_distance(&sketch, LW_ORIGIN_NODE, sketch.origin) >
            circuit->space->max_ticks) {
            status = LW_NO;
            break;
        }
        size_t places = (size_t)circuit->nodes.count << sketch.kept;
        uint64_t flaw = 2 * places <= most_places ? lw_sketch_flaw(&sketch) : 0;
        if (!flaw || places >= PLACES_WORTH_NO_SEARCH) {
            status =
                search_with(circuit, &sketch, flaw ? places * EXPANSIONS_A_PLACE : SIZE_MAX, path);
        }
        fine = status == LW_STOPPED && lw_job_stop_code(job) == LW_E_NONE &&
               lw_sketch_keep(&sketch, flaw);
    }
    lw_sketch_release(&sketch);
    return status;
}
