/* An abridgement is a model's game from one state on, told in long moves: from push to push, say,
 * with the walking between them left out. It has states of its own, and may also go backward. It
 * must be able to tell some shortest win, and no win that the model lacks. */
#ifndef LOOPWRIGHT_ABRIDGEMENT_H
#define LOOPWRIGHT_ABRIDGEMENT_H

#include "base.h"

#define LW_MAX_ABRIDGED_COMMANDS 16
#define LW_MAX_STAGES 1024

/* The long moves from one state. */
typedef struct lw_moves lw_moves;

/* Adds a move of 1 or more ticks, and returns room for the state that it leads to, which lasts
 * until the next call. NULL when the job has stopped. */
LW_API void *lw_moves_add(lw_moves *moves, uint32_t ticks);
LW_API void lw_moves_add_win(lw_moves *moves, uint32_t ticks);

/* At most the ticks from a state to a win, and from the start to it; or LW_NEVER. */
typedef struct lw_bounds {
    uint32_t ahead, behind;
} lw_bounds;

/* States are compared with memcmp and aligned to 4. If the model is `thread_safe`, the callbacks
 * with a `thread`, which is below lw_job_threads, are called from several at once. To fail, one
 * stops the job. */
typedef struct lw_abridgement {
    void *rules; /* the first argument of every callback */
    size_t state_size;
    const void *start;

    /* The commands of the palette that its moves are made of. */
    uint8_t commands[LW_MAX_ABRIDGED_COMMANDS];
    int command_count;

    void (*moves)(void *rules, int thread, const void *state, lw_moves *moves);

    /* Spells a win, as indices into `commands`. `states` lists `count` states from the start, each
     * a move from the last; then comes the winning move, unless the last is an end. It returns how
     * many ticks that takes, and writes them unless `spelt` is NULL. */
    size_t (*spell)(void *rules, const void *states, size_t count, uint8_t *spelt);

    /* Everything below is optional. */

    /* With `moves_back`, no move may change either bound by more than its ticks. */
    lw_bounds (*bounds)(void *rules, int thread, const void *state);

    /* Lists the states that have a move to this one; for NULL, the ends, in which the game is won,
     * with any ticks. `moves` then lists ends as it does other states, and never adds a win. */
    void (*moves_back)(void *rules, int thread, const void *state, lw_moves *moves);

    /* Told how many states a search has expanded, it may find it worth working out closer bounds,
     * and then returns true. */
    bool (*sharpen)(void *rules, uint64_t expanded);

    /* Sorts states by how far the game has got, with a number below LW_MAX_STAGES. A search for any
     * win takes the stages in turn. */
    uint32_t (*stage)(void *rules, const void *state, bool backward);

    /* Writes its own state for one of the model's that a run from the start can reach. It promises
     * to tell every shortest win from there, and so lets stories be counted without a search tick
     * by tick. */
    void (*translate)(void *rules, const void *model_state, void *state);

    void (*release)(void *rules);
    LW_ROOM_TO_GROW;
} lw_abridgement;

#endif
