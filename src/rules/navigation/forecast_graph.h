/* The forecast states that villagers have met, and what has been learnt of their distances from the
 * way out. It lasts from tick to tick. */
#ifndef LW_RULES_NAVIGATION_FORECAST_GRAPH_H
#define LW_RULES_NAVIGATION_FORECAST_GRAPH_H

#include "model/state_table.h"
#include "rules/scratch.h"
#include "walk/heap.h"
#include "walk/rank_queue.h"

/* A villager's choices are the four directions and then a wait, which is the order of ties. */
enum { LW_CHOOSES_WAIT = 4, LW_CHOICES };

/* What a choice can lead to besides a node. */
#define LW_IS_OUT (UINT32_MAX - 1)
#define LW_IS_DEAD (UINT32_MAX - 2)

typedef struct lw_next_step {
    uint32_t steps; /* until it is out, or LW_NEVER */
    int direction;  /* of the first; LW_NO_DIRECTION to wait, or with no plan */
} lw_next_step;

typedef struct lw_forecast_node {
    uint32_t next[LW_CHOICES];
    uint32_t distance; /* at most its steps to go, and exactly that once settled; or LW_NEVER */
    uint32_t marks[2]; /* of the search under way; otherwise 0 */
    uint32_t spot;     /* see lw_spot_of */
    uint8_t choice;    /* once settled */
    bool expanded, settled;
} lw_forecast_node;

typedef struct lw_forecast_graph {
    lw_table states;
    lw_forecast_node *nodes;
    size_t node_capacity;
} lw_forecast_graph;

typedef struct lw_plans {
    uint32_t *state;  /* to work on */
    uint32_t *listed; /* nodes, for the search under way */
    size_t listed_count, listed_capacity, bytes;
    lw_heap open;

    struct lw_crowd_map *crowd_map; /* see crowd.h */
    lw_rank_queue ways_round;

    lw_forecast_graph graphs[]; /* one for each villager */
} lw_plans;

/* One villager's use of one graph. */
typedef struct lw_planner {
    lw_scratch *scratch;
    lw_plans *plans;
    lw_forecast_graph *graph;
    int villager;
} lw_planner;

/* NULL when the job has stopped. */
lw_plans *lw_plans_of(lw_scratch *scratch);
void lw_forget_plans(lw_scratch *scratch);

/* One step of a forecast: the villager's move, then the next tick's tiles and enemies. */
void lw_forecast_step(lw_world *world, int villager, int direction);

/* The node for the plans' state, less what cannot affect a forecast. LW_NO_ID on failure. */
uint32_t lw_forecast_intern(const lw_planner *in);

bool lw_forecast_expand(const lw_planner *in, uint32_t id);

/* Makes a node's `next` known. False on failure. */
static inline bool lw_forecast_visit(const lw_planner *in, uint32_t id) {
    enum { NODES_BETWEEN_POLLS = 1 << 10 };
    if (++in->scratch->unpolled_work % NODES_BETWEEN_POLLS == 0 &&
        lw_job_should_stop(in->scratch->job)) {
        return false;
    }
    return in->graph->nodes[id].expanded || lw_forecast_expand(in, id);
}

static inline bool lw_forecast_list(const lw_planner *in, uint32_t id) {
    lw_plans *plans = in->plans;
    if (plans->listed_count == plans->listed_capacity &&
        !LW_JOB_RESERVE(in->scratch->job, plans->listed, plans->listed_capacity,
                        plans->listed_count + 1)) {
        return false;
    }
    plans->listed[plans->listed_count++] = id;
    return true;
}

/* At most the steps left after taking an edge. */
static inline uint32_t lw_distance_after(const lw_forecast_graph *graph, uint32_t next) {
    return next == LW_IS_OUT ? 0 : next == LW_IS_DEAD ? LW_NEVER : graph->nodes[next].distance;
}

static inline int lw_direction_chosen(int choice) {
    return choice == LW_CHOOSES_WAIT ? LW_NO_DIRECTION : choice;
}

/* A place's index in a map with a border, so that every cell has four neighbours. */
static inline uint32_t lw_spot_of(const lw_layout *layout, uint32_t place) {
    return ((place >> 16) + 1) * ((uint32_t)layout->width + 1) + (place & UINT16_MAX);
}

#endif
