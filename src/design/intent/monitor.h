/* A small automaton that follows a run's events, and tells whether it keeps a requirement. */
#ifndef LW_DESIGN_INTENT_MONITOR_H
#define LW_DESIGN_INTENT_MONITOR_H

#include "level/intent/requirement.h"

/* Start from {0}. Runs whose monitors have the same bytes have the same futures. */
typedef struct lw_monitor {
    uint8_t seen[LW_MAX_HAPPENINGS]; /* how often each has happened, up to its `times` */
    bool is_kept, is_broken;         /* whatever happens next */
} lw_monitor;

/* Takes in one tick's events, whose switches are credited. */
void lw_monitor_tick(lw_monitor *monitor, const lw_requirement *requirement, const lw_draft *draft,
                     const lw_events *events);

/* Whether a run that ends here has kept the requirement. */
bool lw_monitor_accepts(const lw_monitor *monitor, const lw_requirement *requirement);

/* Whether the monitor is ever anything but {0} or kept. */
bool lw_monitor_remembers(const lw_requirement *requirement);

#endif
