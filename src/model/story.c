#include "model/story.h"

#include "base/hash.h"
#include "loopwright/draft.h"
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

/* The beat of a push, or of what it does to the pushed piece, has the top bit set. Below that are
 * the push's cell and direction, and then as much of the hash as fits. */
enum { SIDE_BITS = 11, HASH_BITS = 63 - 2 * SIDE_BITS - 2 };
_Static_assert(LW_MAX_SIDE <= 1 << SIDE_BITS, "a beat has room for any cell");

/* Where rules tell of no pushes, the one move that matters is that of a piece other than a hero. */
static bool is_push(const lw_event *event) {
    return (event->type == LW_EVENT_PUSH || event->type == LW_EVENT_MOVE) &&
           event->direction >= LW_UP && event->direction <= LW_LEFT && event->from.x >= 0;
}

static uint64_t as_part_of(const lw_event *push, uint64_t beat) {
    uint64_t tag = (1 << SIDE_BITS | (uint64_t)push->from.x) << SIDE_BITS | (uint64_t)push->from.y;
    return (tag << 2 | (uint64_t)push->direction) << HASH_BITS | beat >> (64 - HASH_BITS);
}

static void find_cells_of_push(uint64_t beat, lw_cell cells[2]) {
    uint64_t tag = beat >> HASH_BITS;
    uint64_t mask = (1 << SIDE_BITS) - 1;
    cells[0] = lw_cell_at((int)(tag >> (SIDE_BITS + 2) & mask), (int)(tag >> 2 & mask));
    cells[1] = lw_neighbour(cells[0], (int)(tag & 3));
}

bool lw_beats_commute(uint64_t a, uint64_t b) {
    lw_cell first[2];
    lw_cell second[2];
    find_cells_of_push(a, first);
    find_cells_of_push(b, second);
    bool commute = (a & b) >> 63;
    for (int i = 0; commute && i < 4; i++) {
        commute = !lw_same_cell(first[i / 2], second[i % 2]);
    }
    return commute;
}

size_t lw_story_beats(lw_event *events, size_t count, uint64_t *beats) {
    lw_credit_switches(events, count);
    size_t told = 0;
    const lw_event *push = NULL;
    for (size_t i = 0; i < count; i++) {
        const lw_event *event = &events[i];
        if (!event->matters) {
            continue;
        }
        bool follows = push && event->actor != LW_NOBODY && event->actor == push->actor;
        push = is_push(event) ? event : follows ? push : NULL;
        beats[told++] = push ? as_part_of(push, beat_of(event)) : beat_of(event) >> 1;
    }
    return told;
}
