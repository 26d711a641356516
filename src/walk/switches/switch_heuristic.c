#include "walk/switches/switch_heuristic.h"

#include "walk/bucket_queue.h"

enum { PLACES_BETWEEN_POLLS = 1 << 8 };

typedef struct frontier {
    lw_buckets queue;
    uint32_t *places; /* for each of its items */
    size_t capacity;
} frontier;

static inline bool improve(lw_switch_heuristic *heuristic, frontier *open, uint32_t place,
                           uint32_t distance) {
    lw_job *job = heuristic->graph->states->job;
    if (!lw_buckets_add(&open->queue, job, distance) ||
        (open->queue.count >= open->capacity &&
         !LW_JOB_RESERVE(job, open->places, open->capacity, (size_t)open->queue.count + 1))) {
        return false;
    }
    open->places[open->queue.count] = place;
    heuristic->distances[place] = distance;
    return true;
}

/* Dijkstra's search, backward from the win. */
static bool spread(lw_switch_heuristic *heuristic, frontier *open) {
    uint32_t settings = 1U << heuristic->kept;
    bool fine = true;
    for (uint32_t setting = 0; fine && setting < settings; setting++) {
        fine = improve(heuristic, open, LW_WIN_NODE << heuristic->kept | setting, 0);
    }
    for (uint32_t item, taken = 1; fine && (item = lw_buckets_take(&open->queue)); taken++) {
        uint32_t place = open->places[item];
        uint32_t distance = open->queue.rank;
        uint32_t node = place >> heuristic->kept;
        uint32_t end =
            heuristic->distances[place] == distance ? heuristic->first_into[node + 1] : 0;
        for (uint32_t i = heuristic->first_into[node]; fine && i < end; i++) {
            const lw_abstract_link *abstract = &heuristic->abstract_links[heuristic->into[i]];
            uint32_t before = (place & (settings - 1)) ^ abstract->flips;
            uint32_t source = abstract->source << heuristic->kept | before;
            if (((before & abstract->reads) == abstract->needs) &
                (distance + abstract->length < heuristic->distances[source])) {
                fine = improve(heuristic, open, source, distance + abstract->length);
            }
        }
        if (taken % PLACES_BETWEEN_POLLS == 0 &&
            lw_job_should_stop(heuristic->graph->states->job)) {
            return false;
        }
    }
    return fine;
}

static bool measure(lw_switch_heuristic *heuristic) {
    lw_job *job = heuristic->graph->states->job;
    size_t places = (size_t)heuristic->graph->nodes.count << heuristic->kept;
    lw_job_free(job, heuristic->distances);
    heuristic->distances = lw_job_alloc(job, places, sizeof *heuristic->distances);
    if (!heuristic->distances) {
        return false;
    }
    memset(heuristic->distances, 0xff, places * sizeof *heuristic->distances);
    frontier open = {0};
    bool fine = spread(heuristic, &open);
    lw_buckets_release(&open.queue, job);
    lw_job_free(job, open.places);
    return fine;
}

bool lw_switch_heuristic_begin(lw_switch_heuristic *heuristic, const lw_switch_graph *graph) {
    lw_job *job = graph->states->job;
    *heuristic = (lw_switch_heuristic){
        .graph = graph,
        .abstract_links = lw_job_alloc(job, graph->link_count, sizeof *heuristic->abstract_links),
        .first_into =
            lw_job_alloc(job, (size_t)graph->nodes.count + 1, sizeof *heuristic->first_into),
        .into = lw_job_alloc(job, graph->link_count, sizeof *heuristic->into),
    };
    if (!heuristic->abstract_links || !heuristic->first_into || !heuristic->into) {
        return false;
    }
    for (size_t i = 0; i < graph->link_count; i++) {
        const lw_link *link = &graph->links[i];
        heuristic->abstract_links[i] =
            (lw_abstract_link){.source = link->source, .length = link->length};
        heuristic->first_into[link->effect.node]++;
    }
    for (uint32_t node = 0; node < graph->nodes.count; node++) {
        heuristic->first_into[node + 1] += heuristic->first_into[node];
    }
    for (uint32_t i = 0; i < graph->link_count; i++) {
        heuristic->into[--heuristic->first_into[graph->links[i].effect.node]] = i;
    }
    return measure(heuristic);
}

bool lw_switch_heuristic_keep(lw_switch_heuristic *heuristic, uint64_t added) {
    const lw_switch_graph *graph = heuristic->graph;
    uint32_t bit = 1U << heuristic->kept++;
    heuristic->origin |= graph->declared.switches & added ? bit : 0;
    for (size_t i = 0; i < graph->link_count; i++) {
        const lw_switch_effect *effect = &graph->links[i].effect;
        heuristic->abstract_links[i].reads |= effect->reads & added ? bit : 0;
        heuristic->abstract_links[i].needs |= effect->needs & added ? bit : 0;
        heuristic->abstract_links[i].flips |= effect->flips & added ? bit : 0;
    }
    return measure(heuristic);
}

void lw_switch_heuristic_release(lw_switch_heuristic *heuristic) {
    lw_job *job = heuristic->graph->states->job;
    lw_job_free(job, heuristic->abstract_links);
    lw_job_free(job, heuristic->first_into);
    lw_job_free(job, heuristic->into);
    lw_job_free(job, heuristic->distances);
}

static bool is_shortest(const lw_switch_heuristic *heuristic, uint32_t link, uint32_t setting) {
    const lw_abstract_link *abstract = &heuristic->abstract_links[link];
    uint32_t rest = lw_switch_heuristic_distance(
        heuristic, heuristic->graph->links[link].effect.node, setting ^ abstract->flips);
    return (setting & abstract->reads) == abstract->needs &&
           (uint64_t)rest + abstract->length ==
               lw_switch_heuristic_distance(heuristic, abstract->source, setting);
}

uint64_t lw_switch_heuristic_flaw(const lw_switch_heuristic *heuristic) {
    const lw_switch_graph *graph = heuristic->graph;
    uint64_t switches = graph->declared.switches;
    uint32_t setting = heuristic->origin;
    uint64_t flaw = 0;
    for (uint32_t node = LW_ORIGIN_NODE; node != LW_WIN_NODE;) {
        uint32_t chosen = LW_NO_ID;
        uint64_t wrong = 0;
        for (uint32_t link = graph->first_link[node];
             link < graph->first_link[node + 1] && (chosen == LW_NO_ID || wrong); link++) {
            if (is_shortest(heuristic, link, setting)) {
                chosen = link;
                wrong =
                    (switches & graph->links[link].effect.reads) ^ graph->links[link].effect.needs;
            }
        }
        flaw = wrong ? wrong & -wrong : flaw;
        switches ^= graph->links[chosen].effect.flips;
        setting ^= heuristic->abstract_links[chosen].flips;
        node = graph->links[chosen].effect.node;
    }
    return flaw;
}
