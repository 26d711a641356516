/* A model's fixed graph with its plain floor contracted. Its nodes are the cells where the hero
 * stands after an eventful move; a link is a walk over plain floor and then one such move. */
#ifndef LW_WALK_SWITCHES_SWITCH_GRAPH_H
#define LW_WALK_SWITCHES_SWITCH_GRAPH_H

#include "walk/state_graph.h"

enum { LW_WIN_NODE, LW_ORIGIN_NODE };

/* What an eventful move does when the switches in `reads` equal `needs`. */
typedef struct lw_switch_effect {
    uint64_t reads, needs, flips;
    uint32_t node;
} lw_switch_effect;

typedef struct lw_link {
    lw_switch_effect effect;
    uint32_t source, length;
    uint32_t last_move; /* 4 times the cell that it is made from, plus its direction */
} lw_link;

typedef struct lw_switch_graph {
    lw_state_graph *states;
    lw_graph declared;
    unsigned directions; /* a bit for each that has a move */

    lw_table nodes;       /* their cells */
    uint32_t *first_link; /* of each node, and then the count */
    lw_link *links;
    size_t first_link_capacity, link_count, link_capacity;
    uint32_t linked; /* the nodes whose links are made */

    /* Cells here are indices into a copy of the ground with a closed border. */
    uint32_t stride;
    uint8_t *ground;
    uint32_t *queue;
    uint64_t work; /* cells walked */

    lw_table tried;         /* the eventful moves, as in `last_move` */
    uint32_t *first_effect; /* of each, and then the count */
    lw_switch_effect *effects;
    size_t first_effect_capacity, effect_count, effect_capacity;
} lw_switch_graph;

/* False when the model declares no graph here, or the job has stopped. Release it either way. */
bool lw_switch_graph_begin(lw_switch_graph *graph, lw_state_graph *states);
void lw_switch_graph_release(lw_switch_graph *graph);

typedef enum lw_build_progress {
    LW_GRAPH_BUILT,
    LW_GRAPH_PARTLY_BUILT,
    LW_GRAPH_UNBUILDABLE
} lw_build_progress;

/* Makes links until all are made or more than `allowance` cells have been walked. A graph that is
 * too big or too tangled is not buildable, and nor is any once the job has stopped. */
lw_build_progress lw_switch_graph_build(lw_switch_graph *graph, uint64_t allowance);

lw_cell lw_switch_graph_cell(const lw_switch_graph *graph, uint32_t node);

/* Writes a link's commands. */
void lw_switch_graph_spell(lw_switch_graph *graph, const lw_link *link, uint8_t *commands);

/* The commands of a shortest win in time, whatever its cost. LW_STOPPED when the job has stopped.
 */
lw_status lw_switch_graph_search(lw_switch_graph *graph, lw_path *path);

#endif
