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

#define LW_MAX_OUTDATED 4

/* What is known of one level. It lasts until the save is next changed. */
typedef struct lw_record {
    lw_best shortest, cheapest; /* a level is solved when it has a shortest */
    unsigned medals;
    const char *draft; /* the loop or walk last worked on, or NULL */
    /* Wins from before the level changed, newest first and then NULL. They count again if it
     * changes back. */
    const char *outdated[LW_MAX_OUTDATED];
    /* The marks that the medals go by, and a hash of the level that has them. While that is 0 the
     * marks are not known: give lw_save_win those of lw_par_find. */
    lw_par par;
    uint64_t par_level;
} lw_record;

/* Reads the progress in the game with this lw_pack_identity; another game's is LW_INVALID. With a
 * `size` of 0 it starts afresh. */
LW_API lw_status lw_save_read(const char *game, const char *text, size_t size, lw_save **save,
                              lw_error *error);
LW_API void lw_save_destroy(lw_save *save);

/* For lw_free; NULL when out of memory. */
LW_API char *lw_save_write(const lw_save *save);

/* `file` names a level as its pack does. One that was never played has an empty record. */
LW_API lw_record lw_save_record(const lw_save *save, const char *file);

/* Plays the commands, and keeps them if they beat what is kept or that no longer wins. `par` may
 * be {-1, -1} while it is not known. LW_NO, changing nothing, if they do not win. */
LW_API lw_status lw_save_win(lw_save *save, const char *file, const lw_level *level,
                             const char *commands, lw_par par, lw_job *job, lw_error *error);

/* "" leaves the level with no draft. */
LW_API lw_status lw_save_draft(lw_save *save, const char *file, const char *commands,
                               lw_error *error);

/* Makes the save true of the pack as it is now, so call it before showing one. Records follow
 * levels that were renamed, and every win is replayed: scores and medals are what it earns today,
 * and one that no longer wins is outdated. */
LW_API lw_status lw_save_review(lw_save *save, const lw_pack *pack, const lw_registry *registry,
                                lw_job *job, lw_error *error);

/* Keeps the better of the two for every level, and the other's draft where `save` has none. Wins on
 * the levels of `pack`, which may be NULL, are replayed as in a review. */
LW_API lw_status lw_save_merge(lw_save *save, const lw_save *other, const lw_pack *pack,
                               const lw_registry *registry, lw_job *job, lw_error *error);

/* Says of each of the pack's levels whether it may be played, as docs/packs.md defines it. One that
 * was ever solved or begun always may, so that an update locks nobody out. */
LW_API void lw_save_open_levels(const lw_save *save, const lw_pack *pack, bool *open);

/* The first open, unsolved level after `level` (-1 for the start) that is not optional, going round
 * to the start if need be. An optional one only if no other is open and the ending still waits, and
 * then for choice one that a shut main level needs. -1 when the ending is reached. */
LW_API int lw_save_next(const lw_save *save, const lw_pack *pack, int level);

/* Where to go after a win on `level`: along its path, main or side, or else as lw_save_next. Once
 * the ending is reached, only a player who is `replaying` a solved level goes on along the main
 * path. */
LW_API int lw_save_onward(const lw_save *save, const lw_pack *pack, int level, bool replaying);

/* How many levels were solved that the pack no longer has. Their records are kept. */
LW_API int lw_save_gone(const lw_save *save, const lw_pack *pack);

#endif
