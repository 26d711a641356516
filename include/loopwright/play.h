/* Whole runs, and a game in progress, for every front end to share. */
#ifndef LOOPWRIGHT_PLAY_H
#define LOOPWRIGHT_PLAY_H

#include "tick.h"

/* Plays a loop until it ends or is proved stuck, or a walk once through. Answers LW_OK for a win
 * and LW_NO for any other end; then release the run. Events are appended unless NULL. */
LW_API lw_status lw_run_commands(lw_context *context, const uint8_t *commands, size_t count,
                                 lw_events *events, lw_run *run, lw_error *error);
LW_API void lw_run_release(lw_run *run);

/* The state in which the context's last run ended. It lasts until the next. */
LW_API const void *lw_context_state(const lw_context *context);

/* A timeline of ticks with a position on it. The level and the job must outlive it. */
typedef struct lw_game lw_game;

/* Returns NULL when out of memory. */
LW_API lw_game *lw_game_create(const lw_level *level, lw_job *job);
LW_API void lw_game_destroy(lw_game *game);

/* Clears the timeline and, in loop mode, sets the loop that lw_game_step plays. It may be empty. */
LW_API lw_status lw_game_restart(lw_game *game, const uint8_t *loop, size_t length,
                                 lw_error *error);

/* Goes forward one tick: the loop's next command or, in walk mode, the next undone one. LW_NO when
 * there is none or the run has ended. */
LW_API lw_status lw_game_step(lw_game *game, lw_error *error);

/* Walk mode: plays a command here, dropping any undone ticks. LW_NO when the run has ended. */
LW_API lw_status lw_game_play(lw_game *game, int command, lw_error *error);

/* How often a front end should call lw_game_pass_time, in milliseconds; 0 for never. */
LW_API int lw_level_clock(const lw_level *level);

/* Plays the idle command for the clock. LW_NO, with the timeline as it was, when there is no clock,
 * the run has ended, or nothing would change. */
LW_API lw_status lw_game_pass_time(lw_game *game, lw_error *error);

/* Goes back a tick or, under a clock, to just before the player's last move. */
LW_API lw_status lw_game_undo(lw_game *game, lw_error *error);

/* Redo and scrubbing: goes to the moment after `tick` ticks, or as near as the timeline
 * reaches. A loop is played on as far as it takes. */
LW_API lw_status lw_game_seek(lw_game *game, int64_t tick, lw_error *error);

/* All of this lasts until the game next changes. */
typedef struct lw_game_view {
    const lw_level *level;
    const void *state;
    lw_tally tally;     /* tally.ticks is the position */
    int64_t length;     /* ticks on the timeline, undone ones included */
    lw_outcome outcome; /* at the position */
    lw_cell hero;       /* as lw_run.player */
    /* The loop has gone round in a circle by now. The timeline ends there, with the outcome that it
     * is bound to have, if that is over LW_MAX_CIRCLING ticks away. */
    bool circles;
    const lw_event *events; /* of the tick just before the position */
    size_t event_count;
    const uint8_t *commands; /* the loop, or every command on a walk's timeline */
    size_t command_count;
    lw_context *context; /* for lw_villager_plan */
} lw_game_view;

LW_API lw_game_view lw_game_now(const lw_game *game);

/* What a rule that fired in the last tick tells the player, or NULL. */
LW_API const char *lw_game_message(const lw_game *game);

/* An event as a short English sentence, such as "the hero kills the guard at 3,2". Writes at most
 * `size` bytes. Returns false, writing "", for an event that is only for drawing. */
LW_API bool lw_event_describe(const lw_level *level, const lw_event *event, char *text,
                              size_t size);

/* Events, in order, as few sentences as tell them: a slide is one, and so are like pieces that do
 * the same in one tick. With `only_story` it tells those that matter. False when out of memory. */
LW_API bool lw_events_retell(const lw_level *level, const lw_event *events, size_t count,
                             bool only_story,
                             void (*say)(void *user, const lw_event *first, const char *sentence),
                             void *user);

/* Why a run ended as it did, for players: "the hero was killed by the spikes at 4,1". `events` are
 * those of its last tick. */
LW_API void lw_outcome_describe(const lw_level *level, lw_outcome outcome, const lw_event *events,
                                size_t event_count, char *text, size_t size);

#endif
