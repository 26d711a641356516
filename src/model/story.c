#include "model/story.h"

#include "base/hash.h"
#include "loopwright/kind.h"

#include <string.h>

static bool arrives_or_goes(const lw_event *event, lw_cell cell) {
    bool travels = event->type == LW_EVENT_MOVE || event->type == LW_EVENT_TELEPORT ||
                   event->type == LW_EVENT_DEATH || event->type == LW_EVENT_LEAVES;
    return travels && (lw_same_cell(event->from, cell) || lw_same_cell(event->to, cell));
}

void lw_credit_switches(lw_event *events, size_t count) {
    for (size_t i = 0; i < count; i++) {
        lw_event *change = &events[i];
        for (size_t back = i; change->type == LW_EVENT_CHANNEL && !change->kind && back-- > 0;) {
            if (arrives_or_goes(&events[back], change->from)) {
                change->actor = events[back].actor;
                change->kind = events[back].kind;
            }
        }
    }
}

const lw_kind *lw_event_agent(const lw_event *event) {
    if (event->other_kind) {
        return event->other_kind;
    }
    const lw_kind *cause = event->cause;
    return cause && cause != event->kind && cause->category != LW_COMMAND ? cause : NULL;
}

static uint64_t hash_name(const char *name) {
    return name ? lw_hash(name, strlen(name)) : 0;
}

static uint64_t identity_of(const lw_kind *kind, int number) {
    if (!kind) {
        return 0;
    }
    return hash_name(kind->name) + (kind->flags & LW_INTERCHANGEABLE ? 0 : (uint64_t)number + 1);
}

static uint64_t place_of(lw_cell cell) {
    return (uint64_t)(uint32_t)cell.x << 32 | (uint32_t)cell.y;
}

static uint64_t beat_of(const lw_event *event) {
    bool is_placeless = event->type == LW_EVENT_DEATH || event->type == LW_EVENT_WOUND ||
                        event->type == LW_EVENT_CHANNEL || event->type == LW_EVENT_LEAVES;
    const uint64_t facts[] = {
        event->type,
        identity_of(event->kind, event->actor),
        identity_of(lw_event_agent(event), event->other),
        is_placeless ? 0 : place_of(event->from),
        is_placeless ? 0 : place_of(event->to),
        (uint64_t)event->direction,
        (uint64_t)event->value,
        hash_name(event->name),
    };
    return lw_hash(facts, sizeof facts);
}

size_t lw_story_beats(lw_event *events, size_t count, uint64_t *beats) {
    lw_credit_switches(events, count);
    size_t told = 0;
    for (size_t i = 0; i < count; i++) {
        if (events[i].matters) {
            beats[told++] = beat_of(&events[i]);
        }
    }
    return told;
}
