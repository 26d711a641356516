/* What a game can tell a player about the pieces of a level, before anything is run. */
#ifndef LOOPWRIGHT_EXPLAIN_H
#define LOOPWRIGHT_EXPLAIN_H

#include "tick.h"

/* What the piece does, given its options, for lw_free; NULL when out of memory. */
LW_API char *lw_piece_describe(const lw_piece *piece);

/* The same with "{OPTION}" not filled in, so pieces that work alike have the same. */
LW_API const char *lw_piece_topic(const lw_piece *piece);

/* Its pattern, a '0' or '1' for each tick from the first and then round again. NULL if it has none,
 * or one that never changes. */
LW_API const char *lw_piece_beats(const lw_piece *piece);

/* The beats of the tile at this cell, if they are few enough to draw on it: at most 12. Or NULL. */
LW_API const char *lw_tile_beats(const lw_draft *draft, lw_cell cell);

/* The cells of the pieces that the one drafted at `cell` works with, for lw_free: its twin, and
 * those of other kinds on its channel. */
LW_API lw_status lw_piece_links(const lw_draft *draft, const lw_piece *piece, lw_cell cell,
                                lw_cell **cells, size_t *count, lw_error *error);

typedef struct lw_seen_piece {
    lw_look look;
    int actor;             /* or LW_NOBODY */
    const lw_piece *piece; /* as drafted; NULL for one that has no number and has moved */
    lw_cell drafted_at;
} lw_seen_piece;

/* What is in a cell now, topmost first. Writes at most `most`, and returns how many it wrote. */
LW_API int lw_state_cell(const lw_level *level, const void *state, lw_cell cell,
                         lw_seen_piece *pieces, int most);

/* The level's routine: all that goes on from this state if the hero takes no part, such as a
 * patrol's whole round and a sentry's shots. Appends each different event once, in the order first
 * seen, looking up to LW_ROUTINE_TICKS ahead. Rules with no `looks.pass` have none. */
#define LW_ROUTINE_TICKS 512
LW_API lw_status lw_routine_find(const lw_level *level, const void *state, lw_job *job,
                                 lw_events *routine, lw_error *error);

#endif
