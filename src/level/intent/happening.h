/* A happening is a pattern of events: who does what, to whom or by what. */
#ifndef LW_LEVEL_INTENT_HAPPENING_H
#define LW_LEVEL_INTENT_HAPPENING_H

#include "base/buffer.h"
#include "base/memory.h"
#include "loopwright/level.h"

typedef enum lw_verb {
    LW_VERB_KILL,
    LW_VERB_WOUND,
    LW_VERB_TELEPORT,
    LW_VERB_PUSH,
    LW_VERB_MOVE,
    LW_VERB_TURN,
    LW_VERB_STOP,
    LW_VERB_ATTACK,
    LW_VERB_PICK_UP,
    LW_VERB_OPEN,
    LW_VERB_BREAK,
    LW_VERB_SWITCH_ON,
    LW_VERB_SWITCH_OFF,
    LW_VERB_LEAVE,
    LW_VERB_APPEAR,
    LW_VERB_VANISH,
    LW_VERB_CHANGE,
    LW_VERB_SWITCH, /* those before it each tell one event in full */
    LW_VERB_ENTER,
    LW_VERB_USE,
    LW_VERB_HAPPEN, /* any event at all, told apart by its name */
} lw_verb;

/* A list with no kinds, or a NULL name, fits anything. */
typedef struct lw_happening {
    lw_verb verb;
    lw_kind_list actor; /* the event's: who is killed or pushed; who enters or picks up */
    lw_kind_list other; /* the killer or pusher; what is entered, picked up or used */
    lw_kind_list means; /* the event's cause */
    const char *name;   /* the event's, such as a channel's */
    int times;
} lw_happening;

bool lw_list_has(const lw_kind_list *list, const lw_kind *kind);
lw_kind_list lw_list_of(const lw_kind *kind); /* empty for NULL */
bool lw_is_hero(const lw_kind *kind);

/* Whether the cell was drawn with one of the kinds, as a piece that stays put and has `flags`. */
bool lw_lies_on(const lw_kind_list *list, const lw_draft *draft, lw_cell cell, unsigned flags);

/* Whether events of this type and value are what the verb tells. */
bool lw_verb_tells(lw_verb verb, const lw_event *event);

/* `draft` says what lies on the cells that are entered. */
bool lw_happens_in(const lw_happening *happening, const lw_draft *draft, const lw_event *event);

/* As a `requires` line. For a verb up to LW_VERB_ENTER, some actor, and at most one other. */
void lw_happening_write(const lw_happening *happening, lw_buffer *out);

#endif
