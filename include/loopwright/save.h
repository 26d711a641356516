/* A player's progress through a pack: solutions, medals, and what is open. See docs/sharing.md. */
#ifndef LOOPWRIGHT_SAVE_H
#define LOOPWRIGHT_SAVE_H

#include "hint.h"
#include "pack.h"

#define LW_SAVE_VERSION 1

/* So many unsolved levels are open at once, so that a hard one can be left for later. */
#define LW_OPEN_LEVELS 3

typedef struct lw_save lw_save;

/* Commands are kept as text, so they outlast a change to a level's palette. */
typedef struct lw_best {
    const char *commands; /* NULL when there is none */
    int64_t score;        /* its length, or its cost */
} lw_best;

/* What is known of one level. It lasts until the save is next changed. */
typedef struct lw_record {
    lw_best shortest, cheapest; /* a level is solved when it has a shortest */
    unsigned medals;
    const char *draft; /* the loop last worked on, or NULL */
} lw_record;

/* Reads the progress in the game with this title; another game's is LW_INVALID. With a `size` of 0
 * it starts afresh. */
LW_API lw_status lw_save_read(const char *game, const char *text, size_t size, lw_save **save,
                              lw_error *error);
LW_API void lw_save_destroy(lw_save *save);

/* For lw_free; NULL when out of memory. */
LW_API char *lw_save_write(const lw_save *save);

/* `file` names a level as its pack does. One that was never played has an empty record. */
LW_API lw_record lw_save_record(const lw_save *save, const char *file);

/* Plays the commands, and keeps them if they beat what is kept or that no longer wins. Medals are
 * never taken away. LW_NO, changing nothing, if they do not win. */
LW_API lw_status lw_save_win(lw_save *save, const char *file, const lw_level *level,
                             const char *commands, lw_par par, lw_job *job, lw_error *error);

LW_API lw_status lw_save_draft(lw_save *save, const char *file, const char *commands,
                               lw_error *error);

/* Keeps the better of the two for every level, so that importing loses nothing. Where both have
 * solved a level of `pack`, the other's solutions are replayed first, since the level may have
 * changed. `pack` may be NULL. */
LW_API lw_status lw_save_merge(lw_save *save, const lw_save *other, const lw_pack *pack,
                               const lw_registry *registry, lw_job *job, lw_error *error);

/* How many of the pack's levels, from the first, may be played. Solved ones always may. */
LW_API int lw_save_reach(const lw_save *save, const lw_pack *pack);

/* The first open, unsolved level after `level` (-1 for the start), going round to the start if
 * need be. -1 when the whole pack is solved. */
LW_API int lw_save_next(const lw_save *save, const lw_pack *pack, int level);

#endif
