/* The one service behind the command line, the page and Godot: a named request with options goes
 * in, and a report comes out. The names, options and JSON are those of the program's commands.
 *
 *     const char *options[] = {"count", "max-loop=8", NULL};
 *     lw_request request = {.name = "solve", .options = options, .level = level};
 *     lw_report report;
 *     lw_status status = lw_serve(&request, job, &report, &error);
 *     char *json = lw_report_json(&report);
 *     lw_report_release(&report);
 */
#ifndef LOOPWRIGHT_SERVICE_H
#define LOOPWRIGHT_SERVICE_H

#include "design.h"
#include "generate.h"
#include "json.h"
#include "path.h"
#include "rule_table.h"
#include "solve.h"
#include "suggest.h"

/* ---- What can be asked ---- */

typedef struct lw_request_option {
    const char *name;
    const char *value; /* what it takes, such as "N"; NULL for a flag */
    const char *help;  /* NULL for one that only a program has use for */
    /* With a `most`, the value is a whole number in this range. */
    int64_t least, most;
    /* When it applies; it is refused otherwise. Each is NULL for always. */
    const char *mode;     /* "loop" or "walk" */
    const char *needs;    /* another option */
    const char *excludes; /* other options, between spaces */
} lw_request_option;

/* The requests are solve, run, path, check, analyze, rules, suggest, generate and kinds. This gives
 * the options of one, ending with a NULL name; or NULL if there is no such request. */
LW_API const lw_request_option *lw_request_options(const char *name);

/* ---- Asking ---- */

typedef struct lw_report lw_report;

/* All that it points to must outlive its report. */
typedef struct lw_request {
    const char *name;
    /* Each is "flag" or "option=value", and the last is NULL. Empty ones are passed over. */
    const char *const *options;

    /* What it is about: a level, except that generate and kinds take a registry. */
    const lw_level *level;
    const lw_registry *registry;
    /* For rules, with the registry: all of a game's levels, with their texts. */
    const lw_pack *pack;
    /* For solve and path, in place of the level. */
    const lw_model *model;
    /* For path, in place of the level: a plain map; or a game, to go on from its present moment
     * within its palette and limits. */
    const lw_map *map;
    const lw_game *game;
    /* For generate, to join shards: see lw_generate_options. */
    const char *const *made;

    /* For `solve all`, is given a report of each win in turn; for suggest, one of the best so far
     * whenever they change; for analyze, one of all but the clutter, before that is looked for; for
     * `rules`, the table so far. Answering false ends the search. */
    bool (*on_report)(void *user, const lw_report *report);
    void *user;

    LW_ROOM_TO_GROW;
} lw_request;

/* LW_INVALID, with LW_E_ARGUMENT, for an option that is unknown, out of range, or does not apply.
 * lw_serve begins with this. Before the level is known, it checks all that it can without. */
LW_API lw_status lw_request_validate(const lw_request *request, lw_error *error);

/* An option's value, "" for a flag, or NULL if it is not given. */
LW_API const char *lw_request_text(const lw_request *request, const char *option);
LW_API int64_t lw_request_number(const lw_request *request, const char *option, int64_t fallback);

/* The I/N of `shard`; 0 and 0 if it is not given. */
LW_API lw_status lw_request_shard(const lw_request *request, int *shard, int *shards,
                                  lw_error *error);

/* ---- Answers ---- */

typedef struct lw_solve_report {
    bool is_walk;
    const char *method;
    lw_solution loops;
    const lw_win *win; /* only in what `on_report` is given */
    lw_best_path walk;
    lw_error stop; /* why the search for the shortest walk did not finish, or LW_E_NONE */
    char *lurd;    /* the walk in that notation, if it was asked for */
    lw_stories stories;
    lw_dooms dead_ends;
    bool has_stories, has_dead_ends;
} lw_solve_report;

typedef struct lw_run_report {
    lw_commands commands;
    lw_run run;
    lw_events events;
    void *state; /* in which it ended */
} lw_run_report;

typedef struct lw_path_report {
    lw_path path;
    const lw_model_command *commands; /* that the path's are indices into */
    lw_cell from, to;                 /* as asked for, or LW_NOWHERE */
    void *start;                      /* the level's state as the path begins, or NULL */
    lw_obstacle obstacle;
    bool has_obstacle;
} lw_path_report;

struct lw_report {
    lw_request request;
    lw_status status;      /* what lw_serve answered */
    bool has_findings;     /* always after LW_OK and LW_NO; after LW_STOPPED, if any came in time */
    const lw_model *model; /* of solve, run and path */
    union {                /* by the request's name */
        lw_solve_report solve;
        lw_run_report run;
        lw_path_report path;
        lw_check_report check;
        lw_analysis analyze;
        lw_rule_table rules;
        lw_suggestions suggest;
        lw_generated generate;
    };
};

/* Answers as the program's exit status does. Release the report whatever the answer. */
LW_API lw_status lw_serve(const lw_request *request, lw_job *job, lw_report *report,
                          lw_error *error);
LW_API void lw_report_release(lw_report *report);

/* After LW_INVALID a report is an empty object. */
LW_API void lw_json_report(lw_json *json, const char *key, const lw_report *report);
/* The same as text, for lw_free; NULL when out of memory. */
LW_API char *lw_report_json(const lw_report *report);

/* ---- Checking many levels side by side ---- */

/* "passed", "failed", "invalid" or "stopped" */
LW_API const char *lw_check_result(lw_status status);

typedef struct lw_checked_level {
    const char *file;
    bool was_reached; /* false if the job stopped before its turn */
    lw_level *level;  /* kept only while the report has faults */
    lw_report report; /* its status is the level's, even if it could not be read */
    lw_error error;   /* for LW_INVALID and LW_STOPPED */
    double seconds;
} lw_checked_level;

typedef struct lw_checked_levels {
    lw_checked_level *items;
    size_t count;
    size_t by_status[4];
} lw_checked_levels;

typedef struct lw_level_list {
    char *const *files;
    size_t count;
    /* Called on any of the job's threads, several at once. Its levels must be `thread_safe`. */
    lw_status (*read)(void *user, const char *file, lw_level **level, lw_error *error);
    void *user;
} lw_level_list;

/* Serves a check request, which names no level, for each of the list. Answers LW_INVALID if any
 * level did, else LW_NO, else LW_STOPPED, else LW_OK. `error` is written only if `checked` is left
 * with no items. Release it whatever the answer. */
LW_API lw_status lw_check_levels(const lw_request *request, const lw_level_list *list, lw_job *job,
                                 lw_checked_levels *checked, lw_error *error);
LW_API void lw_checked_levels_release(lw_checked_levels *checked);
/* For lw_free; NULL when out of memory. */
LW_API char *lw_checked_levels_json(const lw_checked_levels *checked);

#endif
