#include "loops/routes/route_set.h"

#include "base/hash.h"
#include "loops/words/spelling.h"

#include <stdlib.h>
#include <string.h>

/* Routes that share a hash are told apart by the order in which they came. */
typedef struct route_key {
    uint64_t hash, rank;
} route_key;

lw_route_set lw_route_set_of(lw_job *job) {
    return (lw_route_set){.index = lw_table_of(job, sizeof(route_key))};
}

void lw_route_set_release(lw_route_set *set) {
    lw_job *job = set->index.job;
    for (size_t i = 0; i < set->count; i++) {
        lw_job_free(job, (void *)set->routes[i].cells);
    }
    lw_job_free(job, set->routes);
    lw_table_release(&set->index);
    *set = lw_route_set_of(job);
}

/* Leaves in `key` the one that the route has, or would have. */
static lw_route *find(const lw_route_set *set, const lw_cell *cells, size_t count, route_key *key) {
    for (*key = (route_key){lw_hash(cells, count * sizeof *cells), 0};; key->rank++) {
        uint32_t index = lw_table_find(&set->index, key);
        if (index == LW_NO_ID) {
            return NULL;
        }
        lw_route *route = &set->routes[index];
        if (route->cell_count == count && memcmp(route->cells, cells, count * sizeof *cells) == 0) {
            return route;
        }
    }
}

lw_route *lw_route_set_find(const lw_route_set *set, const lw_cell *cells, size_t count) {
    route_key key;
    return find(set, cells, count, &key);
}

lw_route *lw_route_set_enter(lw_route_set *set, const lw_cell *cells, size_t count) {
    route_key key;
    lw_route *route = find(set, cells, count, &key);
    if (route) {
        return route;
    }
    lw_job *job = set->index.job;
    lw_cell *copy = lw_job_alloc(job, count, sizeof *cells);
    if (!copy || !LW_JOB_RESERVE(job, set->routes, set->capacity, set->count + 1) ||
        lw_table_intern(&set->index, &key) == LW_NO_ID) {
        lw_job_free(job, copy);
        return NULL;
    }
    route = &set->routes[set->count++];
    *route = (lw_route){.cells = memcpy(copy, cells, count * sizeof *cells), .cell_count = count};
    return route;
}

bool lw_route_set_merge(lw_route_set *set, const lw_route_set *other) {
    for (size_t i = 0; i < other->count; i++) {
        const lw_route *theirs = &other->routes[i];
        lw_route *route = lw_route_set_enter(set, theirs->cells, theirs->cell_count);
        if (!route) {
            return false;
        }
        route->loops += theirs->loops;
        if (theirs->simplest.loop.length &&
            (!route->simplest.loop.length ||
             lw_compare_loops(&theirs->simplest.loop, &route->simplest.loop) < 0)) {
            route->simplest = theirs->simplest;
        }
    }
    return true;
}

static int simpler_first(const void *a, const void *b) {
    return lw_compare_loops(&((const lw_route *)a)->simplest.loop,
                            &((const lw_route *)b)->simplest.loop);
}

bool lw_route_set_publish(const lw_route_set *set, lw_solution *solution) {
    if (!set->count) {
        return true;
    }
    size_t size = set->count * sizeof(lw_route);
    for (size_t i = 0; i < set->count; i++) {
        size += set->routes[i].cell_count * sizeof(lw_cell);
    }
    lw_route *routes = malloc(size);
    if (!routes) {
        lw_job_stop(set->index.job, LW_E_MEMORY);
        return false;
    }
    lw_cell *cells = (lw_cell *)(routes + set->count);
    for (size_t i = 0; i < set->count; i++) {
        routes[i] = set->routes[i];
        routes[i].cells = memcpy(cells, routes[i].cells, routes[i].cell_count * sizeof *cells);
        cells += routes[i].cell_count;
    }
    qsort(routes, set->count, sizeof *routes, simpler_first);
    free(solution->routes);
    solution->routes = routes;
    solution->route_count = set->count;
    solution->shortest = routes[0].simplest;
    return true;
}
