#include "design/difficulty/strain.h"

#include "base/memory.h"
#include "level/intent/happening.h"

/* What a tick's strain is made of, beyond the 1 of a plain step. */
enum {
    FOR_A_TURNED_COMMAND = 1,
    FOR_ANOTHER_MOVING = 1,
    FOR_A_CHANGE = 6, /* to the board */
    FOR_ANOTHER_TURNING = 10,
    FOR_BEING_CARRIED = 10, /* or teleported */
    MOST_STRAIN = 16,
};

/* A tick of more strain than this holds a surprise. */
enum { EASY_STRAIN = 4 };

static int strain_of(const lw_event *event) {
    bool is_hero = event->kind && lw_is_hero(event->kind);
    switch (event->type) {
    case LW_EVENT_MOVE:
        if (is_hero) {
            return event->phase == LW_PHASE_PLAYER ? 0 : FOR_BEING_CARRIED;
        }
        return FOR_ANOTHER_MOVING;
    case LW_EVENT_TURN:
        return is_hero ? 0 : FOR_ANOTHER_TURNING;
    case LW_EVENT_TELEPORT:
        return FOR_BEING_CARRIED;
    case LW_EVENT_PUSH:
    case LW_EVENT_CHANNEL:
    case LW_EVENT_COLLAPSE:
    case LW_EVENT_APPEAR:
    case LW_EVENT_VANISH:
        return FOR_A_CHANGE;
    default:
        return 0;
    }
}

int lw_strain_of(const lw_events *tick, bool is_turned) {
    int strain = 1 + (is_turned ? FOR_A_TURNED_COMMAND : 0);
    for (size_t i = 0; i < tick->count; i++) {
        strain = LW_MIN(strain + strain_of(&tick->items[i]), MOST_STRAIN);
    }
    return strain;
}

void lw_foresee(lw_foresight *run, int strain) {
    run->strain += strain;
    if (run->strain <= LW_LOOP_FORESIGHT) {
        run->foreseen = run->strain;
    } else if (strain > EASY_STRAIN) {
        run->surprises += strain;
    }
}

double lw_unforeseen_share(const lw_foresight *run) {
    return (double)run->surprises / LW_MAX(run->strain, 1);
}
