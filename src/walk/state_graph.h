/* A model's states from one origin, numbered as they are found, and each stepped at most once. */
#ifndef LW_WALK_STATE_GRAPH_H
#define LW_WALK_STATE_GRAPH_H

#include "model/state_table.h"
#include "walk/paths.h"

/* What a command can lead to besides a state. */
#define LW_TO_WIN (UINT32_MAX - 1)
#define LW_TO_LOSS (UINT32_MAX - 2)

static inline bool lw_is_state(uint32_t next) {
    return next < LW_TO_LOSS;
}

enum { LW_ORIGIN_STATE = 0, LW_NO_COMMAND = -1 };

typedef struct lw_space {
    const lw_model *model;
    lw_job *job;
    void *context;
    void *scratch; /* room for two states */
    int idle;      /* a command, or LW_NO_COMMAND */

    /* A run may take `max_ticks`, and the prices of all its ticks but a winning one may add up to
     * `funds`. Where all commands cost the same, the budget is part of `max_ticks` and the prices
     * are 0, so that searches need not weigh time against money. */
    uint32_t max_ticks;
    int64_t funds;
    int price[LW_MAX_PALETTE], least_price;

    /* Asks a search to fence the space if it can: to number enough states to tell every story of a
     * shortest win, after which any other is estimated to be hopeless. */
    bool wants_fence, fenced;

    lw_table states;
    uint32_t *rows; /* for each state: its estimate, then where each command leads */
    size_t row_capacity;
    uint64_t expanded, work;
} lw_space;

/* Close the space whatever the answer. */
lw_status lw_space_open(lw_space *space, const lw_model *model, const lw_origin *origin,
                        lw_job *job, lw_error *error);
void lw_space_close(lw_space *space);

/* Passes a search's answer on, or the reason why it has none. */
lw_status lw_space_answer(const lw_space *space, lw_status status, lw_error *error);

/* The state's number, or LW_NO_ID when the job has stopped. */
uint32_t lw_space_intern(lw_space *space, const void *state);

/* Where each command leads, until the next call. NULL when the job has stopped. */
const uint32_t *lw_space_next(lw_space *space, uint32_t state);

/* At most the ticks that a win still takes, and at least 1; or LW_NEVER. */
uint32_t lw_space_estimate(lw_space *space, uint32_t state);

/* Whether a run that has used this much, and needs `more` ticks at least, can keep to the limits.
 */
static inline bool lw_space_allows(const lw_space *space, uint32_t ticks, int64_t spent,
                                   uint32_t more) {
    return more != LW_NEVER && (uint64_t)ticks + more <= space->max_ticks &&
           (int64_t)(more - 1) * space->least_price <= space->funds - spent;
}

/* A number for each state, LW_NO_ID at first. Start from {0}; lw_job_free the items. */
typedef struct lw_ids {
    uint32_t *items;
    size_t count, capacity;
} lw_ids;

/* Extends the numbers to all the states found so far. */
bool lw_space_cover(lw_space *space, lw_ids *ids);

/* Counts a small piece of work, and now and then asks the job whether to give up. */
static inline bool lw_space_should_stop(lw_space *space) {
    return ++space->work % 16 == 0 && lw_job_should_stop(space->job);
}

/* A copy of a state to step, until the space is next used. */
void *lw_space_copy(lw_space *space, uint32_t state);

/* The model's `step` and `narrate`, which stop the job if the rules fail. */
lw_step lw_space_step(lw_space *space, void *state, int command);
lw_step lw_space_narrate(lw_space *space, void *state, int command, const uint64_t **beats,
                         size_t *count);

/* The last command of a run, linked to the run before it. The first trail is the empty run. */
typedef struct lw_trail {
    uint32_t before;
    uint8_t command;
} lw_trail;

/* What a path leaves of the funds; below 0 if it is too dear. */
int64_t lw_space_spare(const lw_space *space, const lw_path *path, bool wins);

/* Plays a path's commands from the origin, to fill in its cells and to spell idle ticks as such. */
bool lw_space_finish_path(lw_space *space, lw_path *path, bool wins);

/* The finished path of a trail and one more command. Trails lie `stride` bytes apart. */
bool lw_space_trace(lw_space *space, const lw_trail *trails, size_t stride, lw_trail last,
                    bool wins, lw_path *path);

#endif
