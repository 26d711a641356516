/* Tools that tell a designer why a level is loose, and how to mend it: check, analyze and suggest.
 * They work in both modes, and give the same answers on any number of threads.
 * docs/design-tools.md defines the terms.
 *
 * Each tool fills in a report that is valid whatever the answer, and must then be released. After
 * LW_STOPPED it holds what was found in time. A report refers to its level, which must outlive it.
 * For their JSON, ask through service.h. */
#ifndef LOOPWRIGHT_DESIGN_H
#define LOOPWRIGHT_DESIGN_H

#include "suggest.h"
#include "ways.h"

/* ---- check ---- */

typedef enum lw_fault_type {
    LW_FAULT_UNWINNABLE,
    LW_FAULT_SOLUTION_FAILS,  /* the example is the `solution` line */
    LW_FAULT_TOO_MANY_ROUTES, /* the example is a way that no `solution` line takes, if any */
    LW_FAULT_BYPASSED,        /* the example wins, and breaks an entry of `requires` */
    LW_FAULT_SHORTCUT,        /* the example is a walk shorter than every `solution` line */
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
    /* After LW_STOPPED, what was being checked: "the count of routes", or an entry of `requires`.
     */
    char unfinished[160];
} lw_check_report;

/* LW_OK when the level can be won and does all that its intent says; LW_NO when it has faults.
 * A search that is stopped gives LW_STOPPED, and the faults that were found first. */
LW_API lw_status lw_check(const lw_level *level, const lw_rules_source *rules, lw_job *job,
                          lw_check_report *report, lw_error *error);
LW_API void lw_check_release(lw_check_report *report);

/* ---- analyze ---- */

/* The ways and the heat map are always found. These parts cost more. */
enum {
    LW_ANALYZE_PIECES = 1 << 0, /* one search for each piece */
    LW_ANALYZE_MECHANICS = 1 << 1,
    LW_ANALYZE_LIMITS = 1 << 2,
    LW_ANALYZE_DIFFICULTY = 1 << 3, /* with triviality and near misses */
    LW_ANALYZE_HAPPENINGS = 1 << 4,
    LW_ANALYZE_RULES = 1 << 5, /* where they are written out one by one */
    LW_ANALYZE_ALL = (1 << 6) - 1,
};

#define LW_MAX_JUDGED_WALLS 200

/* What taking a piece away does. */
typedef enum lw_need {
    LW_NEED_UNKNOWN,
    LW_NEED_NONE,     /* nothing: it is clutter */
    LW_NEED_SOLUTION, /* it breaks a solution, or the level */
    LW_NEED_LENGTH,   /* it admits a shorter solution */
    LW_NEED_ROUTES,   /* it admits a new route */
    LW_NEED_REQUIRES, /* it admits a win that breaks a requirement */
} lw_need;

typedef struct lw_piece_need {
    lw_cell cell;
    const lw_piece *piece;
    lw_need need;
} lw_piece_need;

/* Whether some win does without a thing. */
typedef struct lw_answer {
    bool judged; /* false if the job stopped first, or the search was too large to wait for */
    bool bypassed;
    lw_way example; /* wins without it, if it is bypassed */
} lw_answer;

typedef struct lw_mechanic {
    /* A kind on the map, a command of the intended wins, or all turning commands together. */
    lw_kind_list kinds;
    bool intended; /* a stated solution uses it or, with none, the shortest win does */
    lw_answer answer;
} lw_mechanic;

#define LW_MAX_LISTED_HAPPENINGS 48

/* Something that happens in the first stated solution that wins, or with none in the shortest. */
typedef struct lw_happening_need {
    char *line;    /* for `requires`: "a crate is teleported by a rune" */
    int64_t times; /* in that solution */
    bool required; /* the level has the line already */
    lw_answer answer;
} lw_happening_need;

typedef enum lw_rule_use {
    LW_RULE_UNSETTLED, /* the job stopped first, or the search was too large to wait for */
    LW_RULE_UNUSED,   /* it does not fire in the first stated solution, or with none the shortest */
    LW_RULE_BYPASSED, /* it does, but not in some other win */
    LW_RULE_NEEDED,   /* it fires in every win */
} lw_rule_use;

/* "unsettled", "unused", "bypassed" or "needed" */
LW_API const char *lw_rule_use_name(lw_rule_use use);

typedef struct lw_rule_need {
    const lw_named_rule *rule;
    lw_rule_use use;
    lw_way example; /* for LW_RULE_BYPASSED */
} lw_rule_need;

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

/* What a level asks of a player: to take it in, to work it out, and to guess. */
typedef enum lw_aspect { LW_READING, LW_REASONING, LW_GUESSWORK } lw_aspect;

/* "reading", "reasoning" or "guesswork" */
LW_API const char *lw_aspect_name(lw_aspect aspect);

typedef struct lw_ingredient {
    const char *name, *meaning;
    double value;
    double points, most_points;
    lw_aspect aspect;
} lw_ingredient;

/* Computed with a modelled player, not observed in real ones: see docs/difficulty.md. */
typedef struct lw_difficulty {
    double score; /* 0 to 10: the sum of the points */
    int ingredient_count;
    lw_ingredient ingredients[LW_MAX_INGREDIENTS];
    double reasoning, guesswork; /* 0 to 10: how much there is to work out, and to guess */
    double tries;                /* that the player typically takes, the win included */
    /* The player found no win within its limits. `tries` and `guesswork` are then too low. */
    bool gave_up;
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
    lw_happening_need *happenings; /* in the order that they first happen */
    size_t happening_count;
    lw_rule_need *rules; /* those that can bear on winning */
    size_t rule_count;
    lw_tight_limit limits[3];
    int limit_count;
    unsigned trivial;
    lw_near_misses near_misses;
    lw_difficulty difficulty;
    lw_dead_end dead_end; /* with LW_NO, if it is plain why */
} lw_analysis;

/* LW_NO, with no parts, when the level cannot be won. */
LW_API lw_status lw_analyze(const lw_level *level, const lw_rules_source *rules, unsigned parts,
                            lw_job *job, lw_analysis *analysis, lw_error *error);
LW_API void lw_analysis_release(lw_analysis *analysis);

#endif
