/* A model is all that the searches know of a game. A level is one model (lw_level_model); a
 * studio's own rules are another. Fill one in with designated initialisers: whatever is left
 * undeclared makes a search slower, never wrong. */
#ifndef LOOPWRIGHT_MODEL_H
#define LOOPWRIGHT_MODEL_H

#include "abridgement.h"
#include "look.h"

#define LW_MAX_LOOP 20    /* commands in a loop */
#define LW_MAX_PALETTE 16 /* commands that a player can choose from */
#define LW_MAX_MODEL_COMMANDS (5 * LW_MAX_PALETTE)

typedef enum lw_step {
    LW_STEP_GOES_ON,
    LW_STEP_WON,
    LW_STEP_LOST,
    LW_STEP_STOPPED, /* no answer: the job stopped, or the rules failed. Ends the search. */
} lw_step;

typedef struct lw_model_command {
    const char *name;
    int cost;  /* 0 or more */
    bool idle; /* it is the plain way to let a tick pass, which solutions prefer for waiting */
    /* Read only when the model has frames. */
    int turn;        /* quarter turns clockwise, 0 to 3, that it adds to the frame */
    int in_frame[4]; /* the command that does its work, without its turn, in each frame */
} lw_model_command;

/* Indices into a palette. */
typedef struct lw_loop {
    int length;
    uint8_t commands[LW_MAX_LOOP];
} lw_loop;

#define LW_FREE_SLOT (-1)

/* Which loops a player may write. {0} allows all. */
typedef struct lw_loop_shape {
    int slot_count;            /* unless 0, every loop is exactly this long */
    int8_t slots[LW_MAX_LOOP]; /* the palette's command that is fixed in each, or LW_FREE_SLOT */
    bool has_stock;
    /* How often a loop may hold each command, fixed slots included. LW_MAX_LOOP is no limit. */
    uint8_t stock[LW_MAX_PALETTE];
} lw_loop_shape;

/* Indices into a palette: a loop, or a walk of any length. */
typedef struct lw_commands {
    uint8_t *items;
    size_t count;
} lw_commands;

/* What a run has used, kept out of the state so that searches can merge states. Starts at {0}. */
typedef struct lw_tally {
    int64_t ticks; /* begun */
    int64_t spent;
} lw_tally;

/* Commands that have been played. */
typedef struct lw_run {
    lw_outcome outcome;
    lw_tally tally;
    lw_cell player; /* the hero's last cell; LW_NOWHERE if it is dead, or the game has none */
    /* The cells that the hero stood on, at the start and after each tick, repeats dropped. */
    lw_cell *route;
    size_t route_length;
    /* A loop that starts a lap as it did an earlier one is going round in circles. If the budget or
     * the tick limit is then over LW_MAX_CIRCLING ticks away, laps are counted and not played, and
     * are missing from the route and the events. */
    bool circles;
    int64_t skipped_ticks;
} lw_run;

#define LW_MAX_CIRCLING 2000

enum { LW_GROUND_CLOSED, LW_GROUND_PLAIN, LW_GROUND_EVENTFUL };

/* A game in which time does nothing: from some state on, all that changes is the player's cell and
 * up to 64 switches. A move onto a plain cell only puts the player there, with nothing to tell,
 * and one onto a closed cell or off the map does nothing. A search finds out what a move onto an
 * eventful cell does by trying it with `step`, and does without the graph if that changes anything
 * else. */
typedef struct lw_graph {
    int width, height;
    const uint8_t
        *ground; /* an LW_GROUND for each cell, row by row; lasts as long as the context */
    /* The commands for LW_UP to LW_LEFT, or -1 for none. No other is in any shortest win. */
    int moves[4];
    uint64_t switches; /* in that state */
    /* The only switches that a move onto this eventful cell reads or changes. */
    uint64_t (*touches)(void *context, lw_cell cell);
    /* Changes the player's cell and the switches in a state. */
    void (*arrange)(void *context, void *state, lw_cell cell, uint64_t switches);
} lw_graph;

/* Why a game plainly cannot be won. */
typedef struct lw_dead_end {
    char reason[200]; /* such as "the crate at 1,1 can never reach a target"; or empty */
    lw_cell at;       /* or LW_NOWHERE */
} lw_dead_end;

typedef struct lw_model {
    void *rules; /* the first argument of every callback, unless `open` replaces it */

    /* A state is flat and compared with memcmp, so zero its padding. Leave the budget and the tick
     * count out of it. Callbacks get states aligned as in an array from malloc. */
    size_t state_size;
    const void *start;

    /* The first `palette_size` commands are the player's; any more serve `in_frame` alone. */
    const lw_model_command *commands;
    int palette_size, command_count;

    /* A tick that neither wins nor loses is charged, and a run is lost once the charges reach the
     * budget. A run that has not won after `ticks` ticks is lost. Each counts only if flagged. */
    bool has_budget, has_tick_limit;
    int64_t budget, ticks;

    /* Runs one tick, changing `state` in place, the same way every time. After LW_STEP_WON the
     * state is still passed to `cell`. */
    lw_step (*step)(void *context, void *state, int command);

    /* Everything below is optional. */

    /* Makes the scratch memory that one thread passes to the callbacks as `context`. NULL means
     * out of memory. */
    void *(*open)(void *rules, lw_job *job);
    void (*close)(void *context);

    /* Several threads may be in the callbacks at once, each with its own context. Otherwise they
     * are all called on the thread that called the search. */
    bool thread_safe;

    /* Turning only changes what later commands mean: for any commands c, playing them as they are
     * gives the same outcome and the same cells as starting with f = 0 and, for each c, playing
     * commands[c].in_frame[f] and then setting f = (f + commands[c].turn) % 4. */
    bool has_frames;

    /* A state is a uint32_t, and the states are numbered from 0 with few gaps. Walks and paths then
     * need no hashing. */
    bool is_numbered;

    /* Where the player stands. Routes, and the cells of a path, need it. */
    lw_cell (*cell)(void *context, const void *state);
    /* At most the ticks that the hero needs to stand on a cell, or LW_NEVER. */
    uint32_t (*distance)(void *context, const void *state, lw_cell target);

    /* At most the ticks that a win still takes, or LW_NEVER when none is possible. A loop search
     * heeds LW_NEVER alone; with `has_frames`, say it only if that holds in every frame. */
    uint32_t (*estimate)(void *context, const void *state);

    /* The same, but closer and dearer. Searches for walks use it in place of `estimate`. */
    uint32_t (*bound)(void *context, const void *state);

    /* A guess at the same, which may be too high. Only a search for any win follows it. */
    uint32_t (*guess)(void *context, const void *state);

    /* Says why a state's bound or estimate is LW_NEVER. */
    void (*explain)(void *context, const void *state, lw_dead_end *dead_end);

    /* Whether it is plain that in every win a piece of this kind (for NULL, any but an enemy) moves
     * onto one of these cells, of which there is a byte each, row by row. False when unsure. */
    bool (*must_enter)(void *context, const lw_kind *who, const uint8_t *cells);

    /* Describes the game from this state on in long moves, or returns false. The context outlives
     * the abridgement. `for_any_win` allows one that tells a win where there is one but no
     * shortest, and whose ticks and bounds are only a guide, but for LW_NEVER. */
    bool (*abridge)(void *context, const void *state, bool for_any_win,
                    lw_abridgement *abridgement);

    /* Describes the game from this state on as a fixed graph, or returns false. It needs `cell`. */
    bool (*graph)(void *context, const void *state, lw_graph *graph);

    /* As `step`, and also lists, in order, what happened in the tick that matters to a story. Equal
     * numbers mean the same happening. The list lasts until the context is next used. */
    lw_step (*narrate)(void *context, void *state, int command, const uint64_t **beats,
                       size_t *beat_count);

    /* Whether a story stays the same when these two beats, side by side in it, change places. */
    bool (*commute)(uint64_t a, uint64_t b);

    /* As `step`, and also appends what happened to `events` (lw_events_add), unless that is NULL.
     * It may keep in the state what is only shown, such as which of two like crates is which. A
     * level whose rules have none gets its events from the difference between two states' looks. */
    lw_step (*play)(void *context, void *state, int command, lw_events *events);

    /* Makes a state that `play` left into the one that `step` would have, so that a search through
     * events meets no more states than any other. */
    void (*simplify)(void *context, void *state);

    lw_looks looks;

    /* The level wins itself before any command is given. `step` then wins whatever it is given. */
    bool starts_won;

    /* Why the game can be played but not searched, as when chance decides; or NULL. Every search
     * answers LW_INVALID with it. */
    const lw_error *no_verdict;

    /* Loop searches count and list only the loops that have it. Walks ignore it. */
    lw_loop_shape shape;

    LW_ROOM_TO_GROW;
} lw_model;

#define LW_NEVER UINT32_MAX

/* LW_INVALID, naming the field, when the model breaks what can be seen of the contract above
 * without running it. Every search calls this first. */
LW_API lw_status lw_model_validate(const lw_model *model, lw_error *error);

#endif
