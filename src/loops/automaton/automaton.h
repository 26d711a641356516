/* A model's states, numbered, so that a tick is a look-up. An automaton is either lazy, calling the
 * model the first time each step is taken, or a finished table that threads may share. */
#ifndef LW_LOOPS_AUTOMATON_AUTOMATON_H
#define LW_LOOPS_AUTOMATON_AUTOMATON_H

#include "loopwright/model.h"
#include "model/state_table.h"

/* Ends of a run are states too. LW_ID_WON + n is "won n ticks ago", so that a whole word can be
 * looked up at once and still tell when it won. */
enum { LW_ID_LOST, LW_ID_WON, LW_ID_FIRST = LW_ID_WON + LW_MAX_LOOP };

#define LW_UNSTEPPED UINT32_MAX
#define LW_STAYS 0x80008000U /* an arrival: the hero's cell did not change */
#define LW_NO_LIMIT (INT64_MAX / 4)

typedef struct lw_automaton {
    lw_job *job;
    int width; /* columns: one for each command that is stepped */
    uint8_t column_of[LW_MAX_MODEL_COMMANDS];
    uint32_t count, start;
    uint32_t *next;     /* [id * width + column] */
    uint32_t *arrivals; /* likewise, each a packed cell or LW_STAYS; only with `has_cells` */
    uint32_t *distance; /* the ticks that a win still takes; in a lazy automaton, 1 or LW_NEVER */
    bool has_cells;
    lw_cell start_cell;

    /* A table's states are in order of distance. */
    bool is_table;
    uint32_t *within; /* [d]: the first state further than d from a win */
    uint32_t farthest;
    uint32_t rhythm; /* repeats take a multiple of this many ticks */

    /* The lazy automaton's own. */
    const lw_model *model;
    void *context, *scratch;
    uint8_t command_of[LW_MAX_MODEL_COMMANDS];
    lw_table states;
    uint32_t *cells;
    size_t capacity;
    size_t most_states; /* past this, its owner should make it forget */
    unsigned steps;
} lw_automaton;

static inline uint32_t lw_cell_pack(lw_cell cell) {
    return (uint32_t)(uint16_t)cell.x << 16 | (uint16_t)cell.y;
}

static inline lw_cell lw_cell_unpack(uint32_t packed) {
    return lw_cell_at((int16_t)(packed >> 16), (int16_t)packed);
}

/* Whether the search can leave the hero's rotation out of the state. */
bool lw_model_turns_frames(const lw_model *model);

/* Makes a lazy automaton. Release it whether or not this succeeds. */
bool lw_automaton_open(lw_automaton *automaton, const lw_model *model, bool has_cells, lw_job *job);
void lw_automaton_release(lw_automaton *automaton);

/* How many states of a lazy automaton fit in this much memory, with room for it to grow. */
size_t lw_automaton_states_in(const lw_automaton *automaton, size_t bytes);

/* Fills in the rows of the ends of a run. */
void lw_automaton_write_ends(lw_automaton *automaton);

/* Takes a step in `state`. It changes nothing else, so threads may ask at once. */
lw_step lw_automaton_ask(const lw_automaton *automaton, void *context, uint32_t id, int column,
                         void *state);

/* Keeps the answer, and returns where the step leads. */
uint32_t lw_automaton_record(lw_automaton *automaton, uint32_t id, int column, lw_step result,
                             const void *state);

/* Asks and records. */
uint32_t lw_automaton_discover(lw_automaton *automaton, uint32_t id, int column);

/* Once the job has stopped, every step not yet known loses: check the job before trusting a run. */
static inline uint32_t lw_automaton_step(lw_automaton *automaton, uint32_t id, int column) {
    uint32_t next = automaton->next[(size_t)id * (size_t)automaton->width + (size_t)column];
    return next != LW_UNSTEPPED ? next : lw_automaton_discover(automaton, id, column);
}

/* Whether a run that is in this state has won, or may yet in `ticks` more. */
static inline bool lw_automaton_may_win(const lw_automaton *automaton, uint32_t id, int64_t ticks) {
    return id != LW_ID_LOST && (id < LW_ID_FIRST || automaton->distance[id] <= ticks);
}

/* In a table, the same holds of exactly the states below this one, but for LW_ID_LOST. */
static inline uint32_t lw_automaton_bound(const lw_automaton *table, int64_t ticks) {
    return table->within[ticks <= 0 ? 0 : ticks < table->farthest ? ticks : table->farthest];
}

/* Empties a lazy automaton. Carry over each state that is still needed, for its new number, and
 * then release `former`. */
void lw_automaton_forget(lw_automaton *automaton, lw_table *former);
uint32_t lw_automaton_carry(lw_automaton *automaton, const lw_table *former, uint32_t id);

#endif
