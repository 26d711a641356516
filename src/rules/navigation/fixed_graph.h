/* A level as a fixed graph: the player alone, among tiles that act only when entered. The switches
 * are its channels. */
#ifndef LW_RULES_NAVIGATION_FIXED_GRAPH_H
#define LW_RULES_NAVIGATION_FIXED_GRAPH_H

#include "rules/scratch.h"

/* The graph of the map alone, for the commands up, right, down and left in that order. */
bool lw_map_graph(lw_scratch *scratch, const uint32_t *state, lw_graph *graph);

/* The callbacks of lw_model and lw_graph, each given an lw_context. */
bool lw_layout_graph(void *scratch, const void *state, lw_graph *graph);
uint64_t lw_graph_touches(void *scratch, lw_cell cell);
void lw_graph_arrange(void *scratch, void *state, lw_cell cell, uint64_t switches);

/* Finds the palette's four plain moves. Its other commands must only wait, or turn in vain. */
bool lw_find_plain_moves(const lw_layout *layout, int moves[4]);

/* A bit for each channel that its options name, in a level with at most 64. */
uint64_t lw_channels_of(const lw_part *tile);

/* The LW_GROUND of a kind of tile. */
uint8_t lw_ground_of(const lw_kind *kind);

#endif
