#include "base/memory.h"
#include "loopwright/event.h"

#include <stdlib.h>

lw_event lw_event_of(lw_event_type type) {
    return (lw_event){.type = type,
                      .actor = LW_NOBODY,
                      .other = LW_NOBODY,
                      .from = LW_NOWHERE,
                      .to = LW_NOWHERE,
                      .direction = LW_NO_DIRECTION};
}

bool lw_events_add(lw_events *events, const lw_event *event) {
    if (!LW_RESERVE(events->items, events->capacity, events->count + 1)) {
        return false;
    }
    events->items[events->count++] = *event;
    return true;
}

void lw_events_release(lw_events *events) {
    free(events->items);
    *events = (lw_events){.without_looks = events->without_looks};
}
