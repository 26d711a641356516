/* Takes the steps out of many states of a lazy automaton on all of a job's threads. The answers are
 * recorded in order, so states get the numbers that one thread would give them. */
#ifndef LW_LOOPS_AUTOMATON_BATCH_STEPPER_H
#define LW_LOOPS_AUTOMATON_BATCH_STEPPER_H

#include "loops/automaton/automaton.h"

/* Start from {automaton}. */
typedef struct lw_batch_stepper {
    lw_automaton *automaton;
    const uint32_t *ids;
    size_t count, capacity;
    uint8_t *states, *results; /* [index * width + column] */
    void **contexts;           /* of each thread but the first */
} lw_batch_stepper;

/* Steps the first of these states, and returns how many. That is none where threads would not pay,
 * and the steps are then left to lw_automaton_step. */
size_t lw_step_batch(lw_batch_stepper *stepper, const uint32_t *ids, size_t count);
void lw_batch_stepper_release(lw_batch_stepper *stepper);

#endif
