/* Finding the edits that make a level tighter, harder or easier. It works in both modes, and gives
 * the same answers on any number of threads. docs/suggest.md defines the terms.
 *
 * The report is valid whatever the answer, and must then be released. After LW_STOPPED it holds
 * what was found in time. It refers to its level, which must outlive it. */
#ifndef LOOPWRIGHT_SUGGEST_H
#define LOOPWRIGHT_SUGGEST_H

#include "ways.h"

#define LW_MAX_CHANGES 3

typedef enum lw_aim { LW_TIGHTER, LW_HARDER, LW_EASIER } lw_aim;

typedef struct lw_suggestions lw_suggestions;

/* Zero is the default in every field. */
typedef struct lw_suggest_options {
    lw_aim aim;
    int max_changes; /* 1 to LW_MAX_CHANGES; by default 3 to tighten, else 1 and its mirror image */
    int count;       /* suggestions of each group, the map and the limits; 5 */
    int beam;        /* levels that each further change is tried on; 6 */
    int max_trials;  /* changes tried on any one level, nearest its routes first; 20,000 */
    /* Kinds that may be added beside walls and what the map has, between commas, or "all". */
    const char *with;
    const char *locked; /* as in the level's `locked` key, and as well as it */
    /* Is shown the best so far whenever they change, on the calling thread. They last for the call,
     * and lack `best` and perhaps the difficulty. Answering false cancels the search. */
    bool (*on_found)(void *user, const lw_suggestions *so_far);
    void *user;
    LW_ROOM_TO_GROW;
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
    size_t shortcut;   /* walk mode: steps that the shortest walk saves on the stated solutions */
    double reasoning, guesswork; /* as in lw_difficulty, once it is rated */
} lw_figures;

typedef struct lw_suggestion {
    bool changes_limits; /* all of its changes are to keys; otherwise all are to the map */
    int change_count;
    lw_change changes[LW_MAX_CHANGES];
    lw_level *level; /* edited; lw_level_draft gives what to save */
    lw_figures figures;
    lw_way best; /* in its own palette: the first stated solution, or else the shortest if there was
                    time */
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

struct lw_suggestions {
    const lw_level *level;
    lw_aim aim;
    lw_verdict verdict;
    lw_dead_end dead_end; /* if the level cannot be won, and it is plain why */
    lw_figures before;
    lw_suggestion *items; /* best first, the two groups together */
    size_t count;
    uint64_t tried;    /* edited levels */
    bool every_single; /* every single change was tried and judged */
    int depth;         /* the most changes that were tried together */
};

/* Every suggestion keeps the stated solutions on their routes, breaks no `requires` that held, and
 * leaves what is locked. One that tightens never shortens the shortest solution or lets a new loop
 * win. `options` may be NULL. */
LW_API lw_status lw_suggest(const lw_level *level, const lw_rules_source *rules,
                            const lw_suggest_options *options, lw_job *job,
                            lw_suggestions *suggestions, lw_error *error);
LW_API void lw_suggestions_release(lw_suggestions *suggestions);

#endif
