/* Tools that tell a designer why a level is loose, and how to mend it: check, analyze and suggest.
 * They work in both modes, and give the same answers on any number of threads.
 * docs/design-tools.md defines the terms.
 *
 * Each tool fills in a report that is valid whatever the answer, and must then be released. After
 * LW_STOPPED it holds what was found in time. A report refers to its level, which must outlive it.
 * Each _json function returns text for lw_free, or NULL when out of memory. */
#ifndef LOOPWRIGHT_DESIGN_H
#define LOOPWRIGHT_DESIGN_H

#include "level.h"

/* A studio's own rules. Every tool takes one, or NULL for the built-in rules.
 *
 * The level still supplies the map, the mode, the limits and the intent, so register the studio's
 * pieces, commands and goal as kinds; they need no hooks. The tools pick the level's `commands` out
 * of the model's palette by name, and lay the level's costs, and any `budget` or `ticks` that it
 * states, over the model's. So `build` need only read the map. */
typedef struct lw_rules_source {
    void *user;
    /* Makes the rules of one map. The model must declare `cell`, and `narrate` for walk mode to
     * tell stories apart. The draft outlives the model. Answer LW_NO for a map that the game does
     * not allow, which an edit may produce; LW_INVALID or LW_STOPPED ends the tool. */
    lw_status (*build)(void *user, const lw_draft *draft, const lw_model **model, lw_error *error);
    void (*release)(void *user, const lw_model *model);
    /* Several threads may build and use different models at once. Otherwise all is called on the
     * caller's thread, though more than one model may be alive. */
    bool thread_safe;
} lw_rules_source;

/* ---- The ways a level is won: routes in loop mode, stories of the shortest walks in walk mode */

#define LW_MAX_WAYS 1000

typedef struct lw_way {
    lw_commands commands; /* a shortest loop that takes it, or a walk */
    lw_cell *cells;       /* the route */
    size_t cell_count;
    int64_t ticks, spent; /* of those commands; the winning tick is not charged */
    uint64_t key;         /* equal for the same route, or in walk mode the same story */
    int beats;            /* events that matter to its story */
    bool intended;        /* one of the level's `solution` lines takes it */
} lw_way;

typedef struct lw_ways {
    lw_way *items; /* shortest commands first */
    size_t count;
    bool capped;     /* there are more than these */
    size_t shortest; /* commands in the shortest solution; 0 when there is none */
    /* Loop mode. by_length[0] is for one command. */
    uint64_t wins, by_length[LW_MAX_LOOP];
} lw_ways;

/* ---- check ---- */

typedef enum lw_fault_type {
    LW_FAULT_UNWINNABLE,
    LW_FAULT_SOLUTION_FAILS,  /* the example is the `solution` line */
    LW_FAULT_TOO_MANY_ROUTES, /* the example is a way that no `solution` line takes, if any */
    LW_FAULT_BYPASSED,        /* the example wins without an entry of `requires` */
} lw_fault_type;

typedef struct lw_fault {
    lw_fault_type type;
    char message[320];
    lw_way example; /* with no commands when there is none */
} lw_fault;

typedef struct lw_check_report {
    const lw_level *level;
    lw_status status; /* what lw_check answered */
    lw_fault *faults;
    size_t fault_count;
} lw_check_report;

/* LW_OK when the level can be won and does all that its intent says; LW_NO when it has faults.
 * A search that is stopped gives LW_STOPPED, even if some fault was found first. */
LW_API lw_status lw_check(const lw_level *level, const lw_rules_source *rules, lw_job *job,
                          lw_check_report *report, lw_error *error);
LW_API char *lw_check_json(const lw_check_report *report);
LW_API void lw_check_release(lw_check_report *report);

/* ---- analyze ---- */

/* The ways and the heat map are always found. These parts cost more. */
enum {
    LW_ANALYZE_PIECES = 1 << 0, /* one search for each piece */
    LW_ANALYZE_MECHANICS = 1 << 1,
    LW_ANALYZE_LIMITS = 1 << 2,
    LW_ANALYZE_DIFFICULTY = 1 << 3, /* with triviality and near misses */
    LW_ANALYZE_ALL = (1 << 4) - 1,
};

#define LW_MAX_JUDGED_WALLS 200

/* What taking a piece away does. */
typedef enum lw_need {
    LW_NEED_UNKNOWN,
    LW_NEED_NONE,     /* nothing: it is clutter */
    LW_NEED_SOLUTION, /* it breaks a solution, or the level */
    LW_NEED_LENGTH,   /* it admits a shorter solution */
    LW_NEED_ROUTES,   /* it admits a new route */
} lw_need;

typedef struct lw_piece_need {
    lw_cell cell;
    const lw_piece *piece;
    lw_need need;
} lw_piece_need;

typedef struct lw_mechanic {
    /* A kind on the map, a command of the palette, or all of its turning commands together. */
    lw_requirement kinds;
    bool bypassed;
    lw_way example; /* wins without it, if it is bypassed */
} lw_mechanic;

/* The least value of a key that keeps the intended solutions, or with none stated the best one. */
typedef struct lw_tight_limit {
    const char *key; /* "loop", "budget" or "ticks" */
    int64_t current; /* or LW_UNLIMITED */
    int64_t tightest;
    int64_t routes; /* that are left at the tightest; -1 past LW_MAX_WAYS */
} lw_tight_limit;

enum {
    LW_TRIVIAL_ONE_COMMAND = 1 << 0, /* repeating one command wins */
    LW_TRIVIAL_IDLE = 1 << 1,        /* doing nothing wins */
    LW_TRIVIAL_COMMON = 1 << 2,      /* over 2% of all loops win */
};

#define LW_MAX_INGREDIENTS 8

typedef struct lw_ingredient {
    const char *name, *meaning;
    double value;
    double points, most_points;
} lw_ingredient;

/* Computed from the level, not observed in players. */
typedef struct lw_difficulty {
    double score; /* 0 to 10: the sum of the points */
    int ingredient_count;
    lw_ingredient ingredients[LW_MAX_INGREDIENTS];
} lw_difficulty;

typedef struct lw_near_misses {
    int count;
    lw_way closest; /* a run that does not win; it has no commands when the count is 0 */
} lw_near_misses;

typedef struct lw_analysis {
    const lw_level *level;
    lw_status status; /* what lw_analyze answered */
    unsigned parts;   /* those that were finished */
    lw_ways ways;     /* here the unintended ones come first */
    /* For each cell, row by row, how many of the ways cross it. NULL if they were not found. */
    uint32_t *heat;
    lw_piece_need *pieces; /* in reading order; the player, floor and outer walls are left out */
    size_t piece_count;
    size_t walls_left_out; /* the inner walls, if there are more than LW_MAX_JUDGED_WALLS */
    lw_mechanic *mechanics;
    size_t mechanic_count;
    lw_tight_limit limits[3];
    int limit_count;
    unsigned trivial;
    lw_near_misses near_misses;
    lw_difficulty difficulty;
} lw_analysis;

/* LW_NO, with no parts, when the level cannot be won. */
LW_API lw_status lw_analyze(const lw_level *level, const lw_rules_source *rules, unsigned parts,
                            lw_job *job, lw_analysis *analysis, lw_error *error);
LW_API char *lw_analysis_json(const lw_analysis *analysis);
LW_API void lw_analysis_release(lw_analysis *analysis);

/* ---- suggest ---- */

#define LW_MAX_CHANGES 3

typedef enum lw_aim { LW_TIGHTER, LW_HARDER, LW_EASIER } lw_aim;

/* Zero is the default in every field. */
typedef struct lw_suggest_options {
    lw_aim aim;
    int max_changes; /* 1 to LW_MAX_CHANGES; by default all three to tighten, and otherwise 1 */
    int count;       /* suggestions of each group, the map and the limits; 5 */
    int beam;        /* levels that each further change is tried on; 6 */
    int max_trials;  /* changes tried on any one level, nearest its routes first; 20,000 */
    /* Kinds that may be added beside walls and what the map has, between commas, or "all". */
    const char *with;
} lw_suggest_options;

typedef enum lw_change_type {
    LW_CHANGE_ADD,    /* `text` is put on `to` */
    LW_CHANGE_REMOVE, /* `text` is taken from `from`, with its twin if it has one */
    LW_CHANGE_MOVE,   /* `text` goes from `from` to `to` */
    LW_CHANGE_OPTION, /* the piece on `to` becomes `text` */
    LW_CHANGE_KEY,    /* `key` becomes `text` */
} lw_change_type;

typedef struct lw_change {
    lw_change_type type;
    lw_cell from, to; /* or LW_NOWHERE */
    const char *key;  /* or NULL */
    const char *text;
    const char *summary; /* "add wall at 4,2" */
} lw_change;

/* The figures that levels are compared by. */
typedef struct lw_figures {
    int64_t routes; /* -1 past LW_MAX_WAYS */
    uint64_t wins;  /* loop mode */
    size_t shortest;
    double difficulty; /* negative if the job stopped before it was rated */
} lw_figures;

typedef struct lw_suggestion {
    bool changes_limits; /* all of its changes are to keys; otherwise all are to the map */
    int change_count;
    lw_change changes[LW_MAX_CHANGES];
    lw_level *level; /* edited; lw_level_draft gives what to save */
    lw_figures figures;
    lw_way best; /* its shortest solution, in its own palette; empty if the job stopped first */
} lw_suggestion;

typedef enum lw_verdict {
    LW_SUGGEST_FOUND,          /* LW_OK */
    LW_SUGGEST_ALREADY_TIGHT,  /* LW_OK: one route, or only the intended ones */
    LW_SUGGEST_UNWINNABLE,     /* LW_NO: only LW_EASIER can mend that */
    LW_SUGGEST_SOLUTION_FAILS, /* LW_NO: likewise */
    LW_SUGGEST_NO_SINGLE,      /* LW_NO: one change was allowed, and every one was tried */
    LW_SUGGEST_NOT_FOUND,      /* LW_STOPPED: a bounded search found nothing */
    LW_SUGGEST_CUT_SHORT,      /* the job stopped, or the input was bad */
} lw_verdict;

typedef struct lw_suggestions {
    const lw_level *level;
    lw_aim aim;
    lw_verdict verdict;
    lw_figures before;
    lw_suggestion *items; /* best first, the two groups together */
    size_t count;
    uint64_t tried;    /* edited levels */
    bool every_single; /* every single change was tried and judged */
    int depth;         /* the most changes that were tried together */
} lw_suggestions;

/* Every suggestion keeps the stated solutions winning and breaks no `requires` that held. One that
 * tightens never shortens the shortest solution or lets a new loop win. `options` may be NULL. */
LW_API lw_status lw_suggest(const lw_level *level, const lw_rules_source *rules,
                            const lw_suggest_options *options, lw_job *job,
                            lw_suggestions *suggestions, lw_error *error);
LW_API char *lw_suggestions_json(const lw_suggestions *suggestions);
LW_API void lw_suggestions_release(lw_suggestions *suggestions);

#endif
