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

/* The palette with its idle command first, so that it spells a tick which only passes time. */
static inline int lw_idle_first(int idle, int place) {
    return place > idle ? place : place ? place - 1 : idle;
}

typedef struct lw_state_graph {
    const lw_model *model;
    lw_job *job;
    void *context;
    const void *origin;
    void *scratch; /* room for two states */
    int idle;      /* a command, or LW_NO_COMMAND */

    /* A run may take `max_ticks`, and the prices of all its ticks but a winning one may add up to
     * `budget`. Where all commands cost the same, the budget is part of `max_ticks` and the prices
     * are 0, so that searches need not weigh time against money. */
    uint32_t max_ticks;
    int64_t budget;
    int price[LW_MAX_PALETTE], least_price;
    bool has_prices;

    /* Asks a search to restrict the graph if it can: to number enough states to tell every story of
     * a shortest win, after which any other is estimated to be hopeless. */
    bool wants_all_shortest, is_restricted;

    lw_table table;
    uint32_t *rows; /* for each state: its estimate, then where each command leads */
    size_t row_capacity;
    uint64_t expanded, work;
    lw_path_method method; /* of the last search */
} lw_state_graph;

/* Close the state graph whatever the answer. */
lw_status lw_state_graph_open(lw_state_graph *states, const lw_model *model,
                              const lw_origin *origin, lw_job *job, lw_error *error);
void lw_state_graph_close(lw_state_graph *states);

/* Passes a search's answer on, or the reason why it has none. */
lw_status lw_state_graph_answer(const lw_state_graph *states, lw_status status, lw_error *error);

/* Whether a search has paused, or passed the question on. */
static inline bool lw_is_undecided(const lw_state_graph *states, lw_status status) {
    return status == LW_STOPPED && lw_job_stop_code(states->job) == LW_E_NONE;
}

/* The state's number, or LW_NO_ID when the job has stopped. */
uint32_t lw_state_graph_intern(lw_state_graph *states, const void *state);

/* Where each command leads, until the next call. NULL when the job has stopped. */
const uint32_t *lw_state_graph_next(lw_state_graph *states, uint32_t state);

/* At most the ticks that a win still takes, and at least 1; or LW_NEVER. */
uint32_t lw_state_graph_estimate(lw_state_graph *states, uint32_t state);

/* Whether a run that has used this much, and needs `more` ticks at least, can keep to the limits.
 */
static inline bool lw_state_graph_allows(const lw_state_graph *states, uint32_t ticks,
                                         int64_t spent, uint32_t more) {
    return more != LW_NEVER && (uint64_t)ticks + more <= states->max_ticks &&
           (int64_t)(more - 1) * states->least_price <= states->budget - spent;
}

/* A number for each state, LW_NO_ID at first. Start from {0}; lw_job_free the items. */
typedef struct lw_ids {
    uint32_t *items;
    size_t count, capacity;
} lw_ids;

/* Extends the numbers to all the states found so far. */
bool lw_state_graph_cover(lw_state_graph *states, lw_ids *ids);

/* Counts a small piece of work, and now and then asks the job whether to give up. */
static inline bool lw_state_graph_should_stop(lw_state_graph *states) {
    return ++states->work % 16 == 0 && lw_job_should_stop(states->job);
}

/* A copy of a state to step, until the state graph is next used. */
void *lw_state_graph_copy(lw_state_graph *states, uint32_t state);

/* The model's `step` and `narrate`, which stop the job if the rules fail. */
lw_step lw_state_graph_step(lw_state_graph *states, void *state, int command);
lw_step lw_state_graph_narrate(lw_state_graph *states, void *state, int command,
                               const uint64_t **beats, size_t *count);

/* The last command of a run, linked to the run before it. The first backlink is the empty run. */
typedef struct lw_backlink {
    uint32_t before;
    uint8_t command;
} lw_backlink;

/* What a path leaves of the budget; below 0 if it is too dear. */
int64_t lw_state_graph_spare(const lw_state_graph *states, const lw_path *path, bool wins);

/* Plays a path's commands from the origin, to fill in its cells and to spell idle ticks as such. */
bool lw_state_graph_finish_path(lw_state_graph *states, lw_path *path, bool wins);

/* The finished path of a backlink and one more command. Backlinks lie `stride` bytes apart. */
bool lw_state_graph_trace(lw_state_graph *states, const lw_backlink *backlinks, size_t stride,
                          lw_backlink last, bool wins, lw_path *path);

#endif
