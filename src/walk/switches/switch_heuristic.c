#include "walk/switches/switch_heuristic.h"

#include "walk/bucket_queue.h"

enum { PLACES_BETWEEN_POLLS = 1 << 8 };

typedef struct frontier {
    lw_buckets queue;
    uint32_t *places; /* for each of its items */
    size_t capacity;
} frontier;

static inline bool improve(lw_sketch *sketch, frontier *open, uint32_t place, uint32_t distance) {
    lw_job *job = sketch->circuit->space->job;
    if (!lw_buckets_add(&open->queue, job, distance) ||
        (open->queue.count >= open->capacity &&
         !LW_JOB_RESERVE(job, open->places, open->capacity, (size_t)open->queue.count + 1))) {
        return false;
    }
    open->places[open->queue.count] = place;
    sketch->distances[place] = distance;
    return true;
}

/* Dijkstra's search, backward from the win. */
static bool spread(lw_sketch *sketch, frontier *open) {
    uint32_t settings = 1U << sketch->kept;
    bool fine = true;
    for (uint32_t setting = 0; fine && setting < settings; setting++) {
        fine = improve(sketch, open, LW_WIN_NODE << sketch->kept | setting, 0);
    }
    for (uint32_t item, taken = 1; fine && (item = lw_buckets_take(&open->queue)); taken++) {
        uint32_t place = open->places[item];
        uint32_t distance = open->queue.rank;
        uint32_t node = place >> sketch->kept;
        uint32_t end = sketch->distances[place] == distance ? sketch->first_into[node + 1] : 0;
        for (uint32_t i = sketch->first_into[node]; fine && i < end; i++) {
            const lw_stroke *stroke = &sketch->strokes[sketch->into[i]];
            uint32_t before = (place & (settings - 1)) ^ stroke->flips;
            uint32_t source = stroke->source << sketch->kept | before;
            if (((before & stroke->reads) == stroke->needs) &
                (distance + stroke->length < sketch->distances[source])) {
                fine = improve(sketch, open, source, distance + stroke->length);
            }
        }
        if (taken % PLACES_BETWEEN_POLLS == 0 && lw_job_should_stop(sketch->circuit->space->job)) {
            return false;
        }
    }
    return fine;
}

static bool measure(lw_sketch *sketch) {
    lw_job *job = sketch->circuit->space->job;
    size_t places = (size_t)sketch->circuit->nodes.count << sketch->kept;
    lw_job_free(job, sketch->distances);
    sketch->distances = lw_job_alloc(job, places, sizeof *sketch->distances);
    if (!sketch->distances) {
        return false;
    }
    memset(sketch->distances, 0xff, places * sizeof *sketch->distances);
    frontier open = {0};
    bool fine = spread(sketch, &open);
    lw_buckets_release(&open.queue, job);
    lw_job_free(job, open.places);
    return fine;
}

bool lw_sketch_begin(lw_sketch *sketch, const lw_circuit *circuit) {
    lw_job *job = circuit->space->job;
    *sketch = (lw_sketch){
        .circuit = circuit,
        .strokes = lw_job_alloc(job, circuit->link_count, sizeof *sketch->strokes),
        .first_into =
            lw_job_alloc(job, (size_t)circuit->nodes.count + 1, sizeof *sketch->first_into),
        .into = lw_job_alloc(job, circuit->link_count, sizeof *sketch->into),
    };
    if (!sketch->strokes || !sketch->first_into || !sketch->into) {
        return false;
    }
    for (size_t i = 0; i < circuit->link_count; i++) {
        const lw_link *link = &circuit->links[i];
        sketch->strokes[i] = (lw_stroke){.source = link->source, .length = link->length};
        sketch->first_into[link->effect.node]++;
    }
    for (uint32_t node = 0; node < circuit->nodes.count; node++) {
        sketch->first_into[node + 1] += sketch->first_into[node];
    }
    for (uint32_t i = 0; i < circuit->link_count; i++) {
        sketch->into[--sketch->first_into[circuit->links[i].effect.node]] = i;
    }
    return measure(sketch);
}

bool lw_sketch_keep(lw_sketch *sketch, uint64_t added) {
    const lw_circuit *circuit = sketch->circuit;
    uint32_t bit = 1U << sketch->kept++;
    sketch->origin |= circuit->graph.switches & added ? bit : 0;
    for (size_t i = 0; i < circuit->link_count; i++) {
        const lw_effect *effect = &circuit->links[i].effect;
        sketch->strokes[i].reads |= effect->reads & added ? bit : 0;
        sketch->strokes[i].needs |= effect->needs & added ? bit : 0;
        sketch->strokes[i].flips |= effect->flips & added ? bit : 0;
    }
    return measure(sketch);
}

void lw_sketch_release(lw_sketch *sketch) {
    lw_job *job = sketch->circuit->space->job;
    lw_job_free(job, sketch->strokes);
    lw_job_free(job, sketch->first_into);
    lw_job_free(job, sketch->into);
    lw_job_free(job, sketch->distances);
}

static bool is_shortest(const lw_sketch *sketch, uint32_t link, uint32_t setting) {
    const lw_stroke *stroke = &sketch->strokes[link];
    uint32_t rest = lw_sketch_distance(sketch, sketch->circuit->links[link].effect.node,
                                       setting ^ stroke->flips);
    return (setting & stroke->reads) == stroke->needs &&
           (uint64_t)rest + stroke->length == lw_sketch_distance(sketch, stroke->source, setting);
}

uint64_t lw_sketch_flaw(const lw_sketch *sketch) {
    const lw_circuit *circuit = sketch->circuit;
    uint64_t switches = circuit->graph.switches;
    uint32_t setting = sketch->origin;
    uint64_t flaw = 0;
    for (uint32_t node = LW_ORIGIN_NODE; node != LW_WIN_NODE;) {
        uint32_t chosen = LW_NO_ID;
        uint64_t wrong = 0;
        for (uint32_t link = circuit->first_link[node];
             link < circuit->first_link[node + 1] && (chosen == LW_NO_ID || wrong); link++) {
            if (is_shortest(sketch, link, setting)) {
                chosen = link;
                wrong = (switches & circuit->links[link].effect.reads) ^
                        circuit->links[link].effect.needs;
            }
        }
        flaw = wrong ? wrong & -wrong : flaw;
        switches ^= circuit->links[chosen].effect.flips;
        setting ^= sketch->strokes[chosen].flips;
        node = circuit->links[chosen].effect.node;
    }
    return flaw;
}
