#include "design/intent/monitor.h"

typedef struct tick {
    lw_monitor *monitor;
    const lw_requirement *requirement;
    const lw_draft *draft;
    bool counted[LW_MAX_HAPPENINGS];
} tick;

static bool is_done(const tick *now, int index) {
    return now->monitor->seen[index] == now->requirement->happenings[index].times;
}

/* Returns whether the event is the last that a happening waited for. */
static bool completes(tick *now, int index, const lw_event *event) {
    const lw_happening *happening = &now->requirement->happenings[index];
    /* One use is often several events, such as a move onto a portal and the teleport. */
    bool is_same_use = happening->verb == LW_VERB_USE && now->counted[index];
    if (is_done(now, index) || is_same_use || !lw_happens_in(happening, now->draft, event)) {
        return false;
    }
    now->counted[index] = true;
    now->monitor->seen[index]++;
    return is_done(now, index);
}

static void settle(tick *now, bool kept) {
    *now->monitor = (lw_monitor){.is_kept = kept, .is_broken = !kept};
}

static void follow_in_turn(tick *now, const lw_event *event) {
    int next = 0;
    while (is_done(now, next)) {
        next++;
    }
    if (completes(now, next, event) && next == now->requirement->count - 1) {
        settle(now, !now->requirement->never);
    }
}

/* Last first, so that one event does not come before itself. */
static void follow_not_sooner(tick *now, const lw_event *event) {
    int decisive = now->requirement->count - 1 - now->requirement->never;
    for (int index = now->requirement->count - 1; index >= 0; index--) {
        if (completes(now, index, event)) {
            bool is_too_soon = index > 0 && !is_done(now, index - 1);
            if (is_too_soon || index == decisive) {
                settle(now, !is_too_soon);
                return;
            }
        }
    }
}

void lw_monitor_tick(lw_monitor *monitor, const lw_requirement *requirement, const lw_draft *draft,
                     const lw_events *events) {
    tick now = {.monitor = monitor, .requirement = requirement, .draft = draft};
    for (size_t i = 0; i < events->count && !monitor->is_kept && !monitor->is_broken; i++) {
        (requirement->ordering == LW_IN_TURN ? follow_in_turn
                                             : follow_not_sooner)(&now, &events->items[i]);
    }
}

bool lw_monitor_accepts(const lw_monitor *monitor, const lw_requirement *requirement) {
    return monitor->is_kept || (requirement->never && !monitor->is_broken);
}

bool lw_monitor_remembers(const lw_requirement *requirement) {
    return requirement->never || requirement->count > 1 || requirement->happenings[0].times > 1;
}
