#include "design/suggest/proposals.h"

#include "base/hash.h"

#include <string.h>

void lw_propose(lw_proposals *proposals, lw_change change, int weight, const char *idea,
                lw_cell where) {
    if (proposals->count == proposals->most) {
        proposals->partial = true;
        return;
    }
    if (!change.text || !LW_RESERVE(proposals->items, proposals->capacity, proposals->count + 1)) {
        proposals->failed = true;
        return;
    }
    uint64_t family[] = {lw_hash(idea, strlen(idea)), (uint64_t)change.type, (uint64_t)where.x,
                         (uint64_t)where.y};
    proposals->items[proposals->count++] =
        (lw_proposal){change, weight, lw_hash(family, sizeof family)};
}
