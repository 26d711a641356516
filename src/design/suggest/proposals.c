#include "design/suggest/proposals.h"

#include "base/hash.h"

#include <string.h>

void lw_propose(lw_proposals *proposals, lw_proposal proposal, const char *idea, lw_cell where) {
    if (proposals->count == proposals->most) {
        proposals->partial = true;
        return;
    }
    if (!proposal.changes[0].text || !LW_JOB_RESERVE(proposals->job, proposals->items,
                                                     proposals->capacity, proposals->count + 1)) {
        proposals->failed = true;
        return;
    }
    uint64_t family[] = {lw_hash(idea, strlen(idea)), (uint64_t)proposal.changes[0].type,
                         (uint64_t)where.x, (uint64_t)where.y};
    proposal.family = lw_hash(family, sizeof family);
    const lw_change *change = &proposal.changes[0];
    uint64_t identity[] = {proposal.family, lw_hash(change->text, strlen(change->text)),
                           (uint64_t)change->to.x, (uint64_t)change->to.y};
    proposal.identity = lw_hash(identity, sizeof identity);
    proposals->items[proposals->count++] = proposal;
}
