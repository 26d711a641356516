/* Playtests. A log holds what one tester tried, and the levels that they tried it on; it holds no
 * results, which come from replaying it. See docs/sharing.md. */
#ifndef LOOPWRIGHT_PLAYTEST_H
#define LOOPWRIGHT_PLAYTEST_H

#include "pack.h"

#define LW_LOG_VERSION 1

typedef struct lw_log lw_log;

typedef enum lw_deed_type { LW_DEED_TRY, LW_DEED_HINT, LW_DEED_LEAVE } lw_deed_type;

typedef struct lw_deed {
    lw_deed_type type;
    int64_t seconds;      /* spent on the level since the deed before */
    const char *commands; /* of a try; otherwise "" */
} lw_deed;

/* All that was done on one version of one level. */
typedef struct lw_visit {
    const char *file, *level; /* its name in the pack, and its text */
    lw_deed *deeds;
    size_t deed_count;
} lw_visit;

/* With a `size` of 0 it starts an empty log. */
LW_API lw_status lw_log_read(const char *text, size_t size, lw_log **log, lw_error *error);
LW_API void lw_log_destroy(lw_log *log);

/* For lw_free; NULL when out of memory. */
LW_API char *lw_log_write(const lw_log *log);

/* Adds a deed to the visit with this file and text, which becomes the last. Text is copied. */
LW_API lw_status lw_log_add(lw_log *log, const char *file, const char *level, lw_deed deed,
                            lw_error *error);

/* The level that was played last is last. They last until the log is next changed. */
LW_API const lw_visit *lw_log_visits(const lw_log *log, size_t *count);

typedef struct lw_log_info {
    const char *tester; /* random, and the same in every copy saved from one log; or "" */
    const char *game;   /* its title, or "" */
    size_t deed_count;
} lw_log_info;

LW_API lw_log_info lw_log_about(const lw_log *log);

/* Names the game, and the tester unless the log has one. */
LW_API lw_status lw_log_sign(lw_log *log, const char *tester, const char *game, lw_error *error);

/* Whether another of the logs is a later copy of the one at `index`, or an equal one before it. */
LW_API bool lw_log_is_superseded(lw_log *const *logs, size_t count, size_t index);

/* Whether most of the log's levels are in the pack, word for word: it is the same game, whatever
 * it is called now. */
LW_API bool lw_log_is_of(const lw_log *log, const lw_pack *pack);

/* ---- What a designer learns from many logs ---- */

typedef struct lw_playtest lw_playtest;

/* A winning route, or in walk mode a story. */
typedef struct lw_found_way {
    char *commands; /* of the first tester to find it */
    lw_cell *cells;
    size_t cell_count;
    uint64_t key;
    bool intended; /* one of the level's `solution` lines takes it */
    int testers;
} lw_found_way;

typedef struct lw_level_trial {
    const char *file;
    const lw_level *level;
    int testers, solved;
    int quit;               /* did not solve it, and played nothing after it */
    int64_t tries, hints;   /* up to each tester's first win */
    int64_t median_seconds; /* to the first win; -1 when nobody won */
    lw_cell *last_stands;   /* where the hero ended on the last try of each who gave up */
    size_t last_stand_count;
    lw_found_way *ways;
    size_t way_count;
    int version, versions; /* among the levels with this file name, from 1 in the order met */
    const char *change;    /* from the version before, such as "budget: 5, 2 cells"; or "" */
} lw_level_trial;

/* Logs are replayed on the levels that they hold, and each version of a level is reported apart.
 * With `current`, a level that is in that pack is taken from there instead. Both arguments must
 * outlive the playtest. Returns NULL when out of memory. */
LW_API lw_playtest *lw_playtest_create(const lw_registry *registry, const lw_pack *current);
LW_API void lw_playtest_destroy(lw_playtest *playtest);

/* Replays one tester's log: skip those that are superseded. After a failure the playtest holds part
 * of it. */
LW_API lw_status lw_playtest_add(lw_playtest *playtest, const lw_log *log, lw_job *job,
                                 lw_error *error);

/* Levels are in the order first met. NULL past the last. It lasts until a log is added. */
LW_API const lw_level_trial *lw_playtest_level(const lw_playtest *playtest, size_t index);

/* The report of `playtest --json`, for lw_free; NULL when out of memory. */
LW_API char *lw_playtest_json(const lw_playtest *playtest);

#endif
