#include "search/sketch.h"

#include "search/buckets.h"

enum { PLACES_BETWEEN_POLLS = 1 << 8 };

typedef struct frontier {
    lw_buckets queue;
    uint32_t *places; /* for each of its items */
    size_t capacity;
} frontier;

static inline bool improve(lw_sketch *self, frontier *open, uint32_t place, uint32_t distance) {
    lw_job *job = self->circuit->space->job;
    if (!lw_buckets_add(&open->queue, job, distance) ||
        (open->queue.count >= open->capacity &&
         !LW_JOB_RESERVE(job, open->places, open->capacity, (size_t)open->queue.count + 1))) {
        return false;
    }
    open->places[open->queue.count] = place;
    self->distances[place] = distance;
    return true;
}

/* Dijkstra's search, backward from the win. */
static bool spread(lw_sketch *self, frontier *open) {
    uint32_t settings = 1U << self->kept;
    bool fine = true;
    for (uint32_t setting = 0; fine && setting < settings; setting++) {
        fine = improve(self, open, LW_WIN_NODE << self->kept | setting, 0);
    }
    for (uint32_t item, taken = 1; fine && (item = lw_buckets_take(&open->queue)); taken++) {
        uint32_t place = open->places[item];
        uint32_t distance = open->queue.rank;
        uint32_t node = place >> self->kept;
        uint32_t end = self->distances[place] == distance ? self->first_into[node + 1] : 0;
        for (uint32_t i = self->first_into[node]; fine && i < end; i++) {
            const lw_stroke *stroke = &self->strokes[self->into[i]];
            uint32_t before = (place & (settings - 1)) ^ stroke->flips;
            uint32_t source = stroke->source << self->kept | before;
            if (((before & stroke->reads) == stroke->needs) &
                (distance + stroke->length < self->distances[source])) {
                fine = improve(self, open, source, distance + stroke->length);
            }
        }
        if (taken % PLACES_BETWEEN_POLLS == 0 && lw_job_should_stop(self->circuit->space->job)) {
            return false;
        }
    }
    return fine;
}

static bool measure(lw_sketch *self) {
    lw_job *job = self->circuit->space->job;
    size_t places = (size_t)self->circuit->nodes.count << self->kept;
    lw_job_free(job, self->distances);
    self->distances = lw_job_alloc(job, places, sizeof *self->distances);
    if (!self->distances) {
        return false;
    }
    memset(self->distances, 0xff, places * sizeof *self->distances);
    frontier open = {0};
    bool fine = spread(self, &open);
    lw_buckets_release(&open.queue, job);
    lw_job_free(job, open.places);
    return fine;
}

bool lw_sketch_begin(lw_sketch *self, const lw_circuit *circuit) {
    lw_job *job = circuit->space->job;
    *self = (lw_sketch){
        .circuit = circuit,
        .strokes = lw_job_alloc(job, circuit->link_count, sizeof *self->strokes),
        .first_into = lw_job_alloc(job, (size_t)circuit->nodes.count + 1, sizeof *self->first_into),
        .into = lw_job_alloc(job, circuit->link_count, sizeof *self->into),
    };
    if (!self->strokes || !self->first_into || !self->into) {
        return false;
    }
    for (size_t i = 0; i < circuit->link_count; i++) {
        const lw_link *link = &circuit->links[i];
        self->strokes[i] = (lw_stroke){.source = link->source, .length = link->length};
        self->first_into[link->effect.node]++;
    }
    for (uint32_t node = 0; node < circuit->nodes.count; node++) {
        self->first_into[node + 1] += self->first_into[node];
    }
    for (uint32_t i = 0; i < circuit->link_count; i++) {
        self->into[--self->first_into[circuit->links[i].effect.node]] = i;
    }
    return measure(self);
}

bool lw_sketch_keep(lw_sketch *self, uint64_t added) {
    const lw_circuit *circuit = self->circuit;
    uint32_t bit = 1U << self->kept++;
    self->origin |= circuit->graph.switches & added ? bit : 0;
    for (size_t i = 0; i < circuit->link_count; i++) {
        const lw_effect *effect = &circuit->links[i].effect;
        self->strokes[i].reads |= effect->reads & added ? bit : 0;
        self->strokes[i].needs |= effect->needs & added ? bit : 0;
        self->strokes[i].flips |= effect->flips & added ? bit : 0;
    }
    return measure(self);
}

void lw_sketch_release(lw_sketch *self) {
    lw_job *job = self->circuit->space->job;
    lw_job_free(job, self->strokes);
    lw_job_free(job, self->first_into);
    lw_job_free(job, self->into);
    lw_job_free(job, self->distances);
}

static bool is_shortest(const lw_sketch *self, uint32_t link, uint32_t setting) {
    const lw_stroke *stroke = &self->strokes[link];
    uint32_t rest =
        lw_sketch_distance(self, self->circuit->links[link].effect.node, setting ^ stroke->flips);
    return (setting & stroke->reads) == stroke->needs &&
           (uint64_t)rest + stroke->length == lw_sketch_distance(self, stroke->source, setting);
}

uint64_t lw_sketch_flaw(const lw_sketch *self) {
    const lw_circuit *circuit = self->circuit;
    uint64_t switches = circuit->graph.switches;
    uint32_t setting = self->origin;
    uint64_t flaw = 0;
    for (uint32_t node = LW_ORIGIN_NODE; node != LW_WIN_NODE;) {
        uint32_t chosen = LW_NO_ID;
        uint64_t wrong = 0;
        for (uint32_t link = circuit->first_link[node];
             link < circuit->first_link[node + 1] && (chosen == LW_NO_ID || wrong); link++) {
            if (is_shortest(self, link, setting)) {
                chosen = link;
                wrong = (switches & circuit->links[link].effect.reads) ^
                        circuit->links[link].effect.needs;
            }
        }
        flaw = wrong ? wrong & -wrong : flaw;
        switches ^= circuit->links[chosen].effect.flips;
        setting ^= self->strokes[chosen].flips;
        node = circuit->links[chosen].effect.node;
    }
    return flaw;
}
