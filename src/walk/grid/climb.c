/* Queries on a hierarchy. A corner's edges all lead to its ancestors, so a search needs no queue:
 * it takes the ancestors in order. */
#include "base/memory.h"
#include "walk/grid/hierarchy.h"

/* Above any distance, and safe to add to one. UNLISTED also marks what is not on a side's list. */
#define UNREACHED (UINT32_MAX / 4)
#define UNLISTED (UNREACHED + 1)

typedef struct side {
    uint32_t *distances;
    uint32_t *ranks; /* filled from the end, so that each comes before its ancestors */
    uint32_t first;
} side;

struct lw_climber {
    const lw_hierarchy *hierarchy;
    side sides[2];
    lw_edge in_sight[LW_MOST_IN_SIGHT];
    uint32_t arrays[];
};

lw_climber *lw_climber_create(const lw_hierarchy *hierarchy) {
    size_t corners = hierarchy->rows.mark_count;
    lw_climber *climber =
        lw_job_alloc(hierarchy->job, 1, sizeof *climber + 4 * corners * sizeof(uint32_t));
    if (climber) {
        climber->hierarchy = hierarchy;
        for (size_t end = 0; end < 2; end++) {
            climber->sides[end] = (side){climber->arrays + end * corners,
                                         climber->arrays + (2 + end) * corners, (uint32_t)corners};
        }
        for (size_t i = 0; i < 2 * corners; i++) {
            climber->arrays[i] = UNLISTED;
        }
    }
    return climber;
}

static void start_from(const lw_hierarchy *hierarchy, side *end, lw_edge edge) {
    uint32_t start = hierarchy->ranks[edge.corner];
    uint32_t count = 0;
    for (uint32_t rank = start; end->distances[rank] == UNLISTED;
         rank = hierarchy->rungs[rank].parent) {
        end->distances[rank] = UNREACHED;
        end->ranks[count++] = rank;
    }
    while (count) {
        end->ranks[--end->first] = end->ranks[--count];
    }
    end->distances[start] = edge.length;
}

/* Returns the shortest way that meets what the other side has found. */
static uint32_t climb(const lw_hierarchy *hierarchy, const side *end, const side *other) {
    uint32_t *distances = end->distances;
    uint32_t best = UNREACHED;
    for (uint32_t i = end->first; i < hierarchy->rows.mark_count; i++) {
        uint32_t rank = end->ranks[i];
        uint32_t distance = distances[rank];
        best = LW_MIN(best, distance + other->distances[rank]);
        const lw_edge *edge = hierarchy->edges + hierarchy->rungs[rank].first;
        for (uint32_t left = distance < best ? hierarchy->rungs[rank].count : 0; left;
             left--, edge++) {
            distances[edge->corner] = LW_MIN(distances[edge->corner], distance + edge->length);
        }
    }
    return best;
}

int32_t lw_climber_measure(lw_climber *climber, lw_cell from, lw_cell to) {
    const lw_hierarchy *hierarchy = climber->hierarchy;
    uint32_t best = UNREACHED;
    bool in_sight = false;
    for (int end = 0; end < 2 && !in_sight; end++) {
        size_t count = lw_corners_around(&hierarchy->rows, end ? to : from, end ? from : to,
                                         climber->in_sight, &in_sight);
        for (size_t i = 0; i < count; i++) {
            start_from(hierarchy, &climber->sides[end], climber->in_sight[i]);
        }
        best = in_sight ? (uint32_t)lw_manhattan(from, to)
                        : climb(hierarchy, &climber->sides[end], &climber->sides[!end]);
    }
    for (side *end = climber->sides; end < climber->sides + 2; end++) {
        while (end->first < hierarchy->rows.mark_count) {
            end->distances[end->ranks[end->first++]] = UNLISTED;
        }
    }
    return best < UNREACHED ? (int32_t)best : LW_NO_WAY;
}
