/* Shortest paths that foresee their own effects. The searches run over whole states, so a path may
 * cross a cell any number of times, and every search ends: with LW_OK and a path, LW_NO when it is
 * proved that there is none, or LW_STOPPED. Release a result whatever the answer. */
#ifndef LOOPWRIGHT_PATH_H
#define LOOPWRIGHT_PATH_H

#include "tick.h"

/* ---- Over any model: a level (lw_level_model), or a game's own rules ---- */

/* A moment of a run that has not ended. A NULL origin, or a NULL state, means the model's start. */
typedef struct lw_origin {
    const void *state;
    lw_tally tally; /* what the run has used of the budget and the tick limit */
} lw_origin;

/* The search that gave an answer. docs/pathfinding.md explains each. */
typedef enum lw_path_method {
    LW_PATH_NO_SEARCH,     /* the question was refused, or the map alone answered it */
    LW_PATH_ASTAR,         /* over whole states */
    LW_PATH_SWITCH_GRAPH,  /* over the model's `graph` */
    LW_PATH_FLOOD,         /* on a plain grid */
    LW_PATH_SEGMENT_TREES, /* likewise */
    LW_PATH_LONG_MOVES,    /* over the model's abridgement */
    LW_PATH_BOTH_ENDS,     /* likewise, forward and backward */
    LW_PATH_QUICK,         /* for any win */
} lw_path_method;

/* "none", "astar", "switch_graph", "flood", "segment_trees", "long_moves", "both_ends" or "quick".
 */
LW_API const char *lw_path_method_name(lw_path_method method);

typedef struct lw_path {
    size_t steps;      /* ticks */
    uint8_t *commands; /* one for each step: indices into the palette */
    /* steps + 1 cells: at the origin and after each tick. NULL if the model declares no `cell`. */
    lw_cell *cells;
    uint64_t expanded;     /* states that the search looked at; also set with LW_NO */
    lw_path_method method; /* likewise */
} lw_path;

/* A win in the fewest ticks within the budget and the tick limit. A tick that only passes time is
 * spelled with the idle command wherever the budget allows. The same question always gets the same
 * path, on any number of threads. */
LW_API lw_status lw_path_find(const lw_model *model, const lw_origin *origin, lw_job *job,
                              lw_path *path, lw_error *error);
LW_API void lw_path_release(lw_path *path);

/* What is known so far of the shortest win. */
typedef struct lw_best_path {
    lw_path path;         /* the best win found; its `commands` are NULL if there is none */
    size_t at_least;      /* no win takes fewer steps */
    bool is_shortest;     /* it is proved so */
    lw_dead_end dead_end; /* with LW_NO, if no search was needed to see why */
} lw_best_path;

typedef struct lw_path_options {
    bool any; /* ends at the first win, however long, and finds that as quickly as it can */
    /* Asks for a quick win first. Is told of it, and of any better one, until the shortest is
     * proved, on the thread that called the search. May be NULL. */
    void (*on_win)(void *user, const lw_best_path *best);
    void *user;
    LW_ROOM_TO_GROW;
} lw_path_options;

/* As lw_path_find, but with an answer first and the proof after. With LW_STOPPED, `best` still has
 * the bound, and a win if one was found. `options` may be NULL; a model that is `thread_safe` is
 * then searched for a quick win only once the proof is slow to come. Release `best->path`. */
LW_API lw_status lw_path_search(const lw_model *model, const lw_origin *origin,
                                const lw_path_options *options, lw_job *job, lw_best_path *best,
                                lw_error *error);

#define LW_DEFAULT_STORY_CAP 1000

/* A story is the sequence of things that matter in a run, as the model's `narrate` tells it; with
 * no `narrate`, all runs have the same story. */
typedef struct lw_stories {
    size_t steps; /* of every shortest solution */
    size_t count;
    bool capped;      /* there are more stories than `count`, which is then the cap */
    lw_path *items;   /* one solution for each story, those with fewer happenings first */
    lw_path shortest; /* found first, so it may be there even after LW_STOPPED */
} lw_stories;

/* The distinct stories of the shortest solutions, up to `cap` (1 or more). A low cap saves time. */
LW_API lw_status lw_path_stories(const lw_model *model, const lw_origin *origin, size_t cap,
                                 lw_job *job, lw_stories *stories, lw_error *error);
LW_API void lw_stories_release(lw_stories *stories);

/* A state is doomed when the run goes on but can no longer be won. Under a budget or tick limit,
 * that is when even the best run to the state leaves too little. */
typedef struct lw_dooms {
    uint64_t states, doomed; /* reachable within the limits, and how many of them are doomed */
    /* The earliest mistakes: shortest runs whose last command leads from a state that can be won
     * to a doomed one, each to a different state. */
    size_t count;
    lw_path *items;
} lw_dooms;

/* Visits every reachable state, and lists up to `cap` mistakes. Answers LW_NO, with the counts
 * filled in, when the origin itself is doomed. */
LW_API lw_status lw_path_dooms(const lw_model *model, const lw_origin *origin, size_t cap,
                               lw_job *job, lw_dooms *dooms, lw_error *error);
LW_API void lw_dooms_release(lw_dooms *dooms);

/* ---- On a level: from one cell to another ---- */

/* Such a path's commands are LW_UP to LW_LEFT, and this. */
enum { LW_TRIP_WAIT = 4 };

/* The whole level is simulated. For the hero, any death ends a path, and goals, budget and tick
 * limit are ignored. A villager travels in its forecast, where only its own death counts. */
typedef struct lw_trip {
    lw_origin origin;
    int actor;    /* the hero or a villager */
    lw_cell from; /* puts the actor there first; LW_NOWHERE leaves it where it is */
    lw_cell to;   /* for a villager, LW_NOWHERE means out by any exit */
    /* For click-to-walk: the hero keeps to the level's palette, budget and tick limit, and does
     * not end the game before arriving. The commands are then indices into the palette. */
    bool in_play;
    LW_ROOM_TO_GROW;
} lw_trip;

/* The hero's path from where it starts. Change the fields for any other. */
LW_API lw_trip lw_trip_to(const lw_level *level, lw_cell to);

/* The fewest ticks after which the actor stands on `to`: 0 if it does already. An end that is off
 * the map, void or in a wall is LW_INVALID. */
LW_API lw_status lw_trip_find(const lw_level *level, const lw_trip *trip, lw_job *job,
                              lw_path *path, lw_error *error);

/* Writes the state that it sets off in: the origin's, with the actor put on `from`. */
LW_API lw_status lw_trip_start(const lw_level *level, const lw_trip *trip, lw_job *job, void *state,
                               lw_error *error);

/* Why lw_trip_find answered LW_NO. */
typedef struct lw_obstacle {
    /* Such as "the plate at 3,1 raises the platform at 5,1 on the way that looks open". */
    char reason[400];
    lw_cell at;    /* where the path fails, or LW_NOWHERE */
    lw_cell cause; /* the piece that makes it fail, if it is elsewhere; or LW_NOWHERE */
    lw_path tried; /* the path that looks open, as far as it really goes */
} lw_obstacle;

LW_API lw_status lw_trip_explain(const lw_level *level, const lw_trip *trip, lw_job *job,
                                 lw_obstacle *obstacle, lw_error *error);
LW_API void lw_obstacle_release(lw_obstacle *obstacle);

/* A model with a trip's five commands, and nothing else filled in. */
LW_API lw_model lw_trip_commands(void);

/* The obstacle between two cells that nothing connects. */
LW_API lw_obstacle lw_obstacle_of_walls(lw_cell from, lw_cell to);

/* ---- On a plain grid: many questions about one map, moving up, right, down and left ---- */

/* It learns the map as it is asked about it, never spending much more on that than its searches
 * would cost, so one question is quick and many are far quicker. For one thread at a time. */
typedef struct lw_grid lw_grid;

/* `open` has a byte for each cell, row by row, nonzero where one can walk; it is copied. Each side
 * is from 1 to LW_MAX_SIDE. The job must outlive the grid, whose memory counts against it. */
LW_API lw_status lw_grid_create(int width, int height, const uint8_t *open, lw_job *job,
                                lw_grid **grid, lw_error *error);
LW_API void lw_grid_destroy(lw_grid *grid);

/* False off the map. */
LW_API bool lw_grid_is_open(const lw_grid *grid, lw_cell cell);

/* Opens or closes a cell. A change makes the grid forget what it has learnt. */
LW_API lw_status lw_grid_set(lw_grid *grid, lw_cell cell, bool open, lw_error *error);

/* A shortest path, whose commands are LW_UP to LW_LEFT. An end that is off the map or closed is
 * LW_INVALID. Which of several shortest paths it is may depend on the questions before it. */
LW_API lw_status lw_grid_find(lw_grid *grid, lw_cell from, lw_cell to, lw_path *path,
                              lw_error *error);

typedef struct lw_grid_query {
    lw_cell from, to;
} lw_grid_query;

enum { LW_NOT_MEASURED = -2 };

/* The length of each query's shortest path, or -1 where there is none; after LW_STOPPED some are
 * LW_NOT_MEASURED. Uses the job's threads. */
LW_API lw_status lw_grid_measure(lw_grid *grid, const lw_grid_query *queries, size_t count,
                                 int32_t *steps, lw_error *error);

/* {"steps": [...]}, with null for -1; or if some were not measured, {"finished": false, "measured":
 * [{"index", "steps"}]}. For lw_free; NULL when out of memory. */
LW_API char *lw_lengths_json(const int32_t *steps, size_t count);

/* ---- Moving AI benchmark files. The text need not end in a NUL. ---- */

typedef struct lw_map {
    int width, height;
    uint8_t *open; /* as lw_grid_create takes it */
} lw_map;

/* Reads a .map: '.', 'G' and 'S' are open; '@', 'O', 'T' and 'W' are not. */
LW_API lw_status lw_map_read(const char *text, size_t size, lw_map *map, lw_error *error);
LW_API void lw_map_release(lw_map *map);

/* The map as floor and walls in walk mode, with the hero on its first open cell and an exit on
 * the last cell that the hero can reach. */
LW_API lw_status lw_map_draft(const lw_registry *registry, const lw_map *map, lw_draft **draft,
                              lw_error *error);

/* The same, with the hero and the exit on these cells of the map. */
LW_API lw_status lw_map_draft_between(const lw_registry *registry, const lw_map *map,
                                      lw_grid_query ends, lw_draft **draft, lw_error *error);

typedef struct lw_scenario {
    size_t count;
    lw_grid_query *queries;
    int32_t *stated;     /* each row's own length, for eight directions, rounded down */
    char other_name[80]; /* a file that it names which is not `map_name`; or empty */
} lw_scenario;

/* Reads a .scen for this map. A row made for a map of another size, or with an end that is not
 * open, is LW_INVALID. `map_name` may be NULL. */
LW_API lw_status lw_scenario_read(const char *text, size_t size, const lw_map *map,
                                  const char *map_name, lw_scenario *scenario, lw_error *error);
/* Tells a renamed map from another of its size, given what lw_grid_measure found: LW_INVALID if the
 * scenario names another file and states a length that this map cannot have. */
LW_API lw_status lw_scenario_confirm(const lw_scenario *scenario, const int32_t *steps,
                                     lw_error *error);
LW_API void lw_scenario_release(lw_scenario *scenario);

#endif
