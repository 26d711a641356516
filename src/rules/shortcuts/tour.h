/* Held and Karp's bound on a path through some stops in any order. A path is a spanning tree with
 * the start joined to one stop and the end to one; the least such tree is a bound. A toll on each
 * stop adds the same to every path, so tolls are raised where the tree branches to tighten it. */
#ifndef LW_RULES_SHORTCUTS_TOUR_H
#define LW_RULES_SHORTCUTS_TOUR_H

#include <stdint.h>

enum { LW_MOST_STOPS = 64, LW_LONGEST_LEG = 1 << 15 };

/* Distances are at most LW_LONGEST_LEG. */
typedef struct lw_tour {
    uint16_t between[LW_MOST_STOPS][LW_MOST_STOPS]; /* the same both ways */
    uint16_t to_end[LW_MOST_STOPS];
    int32_t tolls[LW_MOST_STOPS]; /* that each bound starts from */
} lw_tour;

/* Finds tolls that suit these stops, one or more, and most of their subsets. */
void lw_tour_prepare(lw_tour *tour, uint64_t stops, const uint16_t *from_start);

uint32_t lw_tour_bound(const lw_tour *tour, uint64_t stops, const uint16_t *from_start);

#endif
