/* When two stories are the same (docs/rules.md), from events alone, so that it serves any rules. */
#ifndef LW_MODEL_STORY_H
#define LW_MODEL_STORY_H

#include "loopwright/event.h"

/* Puts each change of channel in one tick's events, if it names no actor, down to whoever last
 * came to its cell or went from it. */
void lw_credit_switches(lw_event *events, size_t count);

/* Who or what else had a hand in the event: the other actor, or else the kind whose rule it was.
 * NULL when the actor did it alone. */
const lw_kind *lw_event_agent(const lw_event *event);

/* Writes a number for each of one tick's events that matters, equal for those that a story does not
 * tell apart, and returns how many. `beats` has room for `count`. Credits the switches. */
size_t lw_story_beats(lw_event *events, size_t count, uint64_t *beats);

/* The `commute` of a model with such beats: true for those of two pushes that share no cell. */
bool lw_beats_commute(uint64_t a, uint64_t b);

#endif
