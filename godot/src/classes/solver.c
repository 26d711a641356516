#include "base/memory.h"
#include "classes/classes.h"
#include "work/worker.h"

typedef struct gd_solver {
    gd_worker worker;
    gd_value max_loop, max_routes, timeout_seconds, threads, max_states, spot_checks;
} gd_solver;

/* In the order of LoopwrightSolver.Task. */
enum { TASK_SOLVE, TASK_COUNT };
static const struct {
    const char *request, *options[2];
} tasks[] = {
    {"solve", {0}},   {"solve", {"count"}},         {"solve", {"walk", "count"}},
    {"check", {0}},   {"analyze", {"routes-only"}}, {"analyze", {0}},
    {"suggest", {0}}, {"suggest", {"harder"}},      {"suggest", {"easier"}},
    {"hint", {0}},    {"solve", {"walk", "any"}},   {"analyze", {"difficulty-only"}},
};

/* The solver's properties outlast a task, so each is passed on only where it applies. */
static lw_status add_limits(gd_task *task, bool walks, lw_error *error) {
    bool only_counts = task->option_count > 0;
    if (walks && only_counts) {
        return lw_fail(error, LW_E_ARGUMENT, "a level in walk mode has no loops to count");
    }
    if (!walks && task->max_loop) {
        gd_task_add_option(task, "max-loop=%d", task->max_loop);
    }
    if (!only_counts && task->max_routes) {
        gd_task_add_option(task, "%s=%d", walks ? "max-stories" : "max-routes", task->max_routes);
    } else if (!only_counts) {
        gd_task_add_option(task, "%s", walks ? "count" : "no-routes");
    }
    return LW_OK;
}

static lw_status open_task(void *instance, const gd_value *arguments, gd_task *task,
                           lw_job_options options) {
    const gd_solver *self = instance;
    int64_t chosen = gd_to_int(arguments[1]);
    *task = (gd_task){.add_limits = chosen <= TASK_COUNT ? add_limits : NULL,
                      .max_loop = (int)gd_to_int(self->max_loop),
                      .max_routes = (int)gd_to_int(self->max_routes),
                      .host = {.most_states = (size_t)gd_to_int(self->max_states),
                               .spot_checks = gd_to_int(self->spot_checks)}};
    if (chosen < 0 || chosen >= (int64_t)LW_COUNT_OF(tasks)) {
        task->status = lw_fail(&task->error, LW_E_ARGUMENT, "use one of the TASK_ constants");
        return task->status;
    }
    task->name = tasks[chosen].request;
    for (size_t i = 0; i < LW_COUNT_OF(tasks->options) && tasks[chosen].options[i]; i++) {
        gd_task_add_option(task, "%s", tasks[chosen].options[i]);
    }
    options.threads = (int)gd_to_int(self->threads);
    options.timeout_seconds = gd_to_float(self->timeout_seconds);
    return gd_task_open(task, arguments[0], options);
}

static gd_value run(void *instance, const gd_value *arguments) {
    return gd_worker_run(instance, open_task, arguments);
}

static gd_value start(void *instance, const gd_value *arguments) {
    return gd_worker_start(instance, open_task, arguments);
}

static const gd_member members[] = {
    {"const TASK_SOLVE: Task = 0",
     .help = "As [code]loopwright solve[/code]. Loops: wins, by_length, shortest, cheapest, "
             "fastest, routes and route_list. A level in walk mode: steps, solution, cells, routes "
             "and stories."},
    {"const TASK_COUNT: Task = 1", .help = "Only wins and by_length, which is the quickest."},
    {"const TASK_WALK: Task = 2",
     .help = "The fewest freely chosen commands that win: steps, solution and cells."},
    {"const TASK_CHECK: Task = 3",
     .help = "Whether a level can be won and does what its intent says: faults, each with a "
             "message and an example."},
    {"const TASK_ROUTES: Task = 4",
     .help =
         "A level's routes in either mode: routes, shortest, heat and ways, each with commands, "
         "cells and whether it is intended."},
    {"const TASK_ANALYZE: Task = 5",
     .help = "The same, with the pieces and mechanics that are needed, the tightest limits and a "
             "computed difficulty."},
    {"const TASK_TIGHTEN: Task = 6",
     .help = "Edits that leave fewer routes: suggestions, best first, each with changes, routes "
             "and the edited level's text."},
    {"const TASK_HARDEN: Task = 7", .help = "Edits that make a level harder."},
    {"const TASK_EASE: Task = 8", .help = "Edits that make a level easier."},
    {"const TASK_HINT: Task = 9",
     .help =
         "For a [LoopwrightGame], one step toward a win: a text for the player, and a type. "
         "[code]put[/code] means to play the command (in a loop, to put it at the place); "
         "[code]cut[/code], to go back to the place; [code]none[/code], that it wins as it is."},
    {"const TASK_ANY_WALK: Task = 10",
     .help = "As [constant TASK_WALK], but the first win that is found, however long."},
    {"const TASK_DIFFICULTY: Task = 11",
     .help =
         "As [constant TASK_ROUTES], with the computed difficulty: its score, how much there is to "
         "work out (reasoning) and to guess (guesswork), each out of 10, tries and gave_up."},
    {"const STATUS_YES: Status = 0", .help = "Solvable, passed or found."},
    {"const STATUS_NO: Status = 1", .help = "Proved not to be."},
    {"const STATUS_INVALID: Status = 2",
     .help = "Bad input or a failing script. The message says why, and is also printed."},
    {"const STATUS_STOPPED: Status = 3",
     .help = "Cancelled or past a limit, so the answer is not known."},
    {"signal progress(stage: String, fraction: float)",
     .help = "At most once a frame after [method start]. The fraction is negative while unknown."},
    {"signal finished(result: Dictionary)",
     .help = "Once for each successful [method start], in a later frame, also after [method "
             "cancel]."},
    {"var max_loop: int = 0",
     "The longest loop to solve or count. 0 is the level's own, or 4 for rules with no level.",
     .field = offsetof(gd_solver, max_loop), .most = LW_MAX_LOOP},
    {"var max_routes: int = 1000",
     "[constant TASK_SOLVE] gives null for routes past this many. 0 lists none.",
     .field = offsetof(gd_solver, max_routes), .most = 1e6},
    {"var timeout_seconds: float = 0.0", "Stops a task after so long. 0 is no limit.",
     .field = offsetof(gd_solver, timeout_seconds), .most = 1e9},
    {"var threads: int = 0", "The most threads to search on. 0 is one for each core.",
     .field = offsetof(gd_solver, threads), .most = LW_MAX_THREADS},
    {"var slice_seconds: float = 0.008",
     "How much of each frame a [LoopwrightRules] script may take after [method start].",
     .field = offsetof(gd_worker, slice_seconds), .most = 60},
    {"var max_states: int = 2000000", "Stops when a script's rules have more states than this.",
     .field = offsetof(gd_solver, max_states), .least = 1, .most = 1e9},
    {"var spot_checks: int = 128",
     "After a task, a script's rules play this many ticks again, to show that they are "
     "deterministic and turn as they say.",
     .field = offsetof(gd_solver, spot_checks), .most = 1e6},
    {"func run(subject: RefCounted, task: LoopwrightSolver.Task = 0) -> Dictionary",
     "Does a task at once, on a [LoopwrightLevel] or a [LoopwrightRules]. The result always has a "
     "[code]status[/code] (see [enum Status]) and a [code]message[/code].",
     .method = run},
    {"func start(subject: RefCounted, task: LoopwrightSolver.Task = 0) -> Error",
     "Does the same in the background, and emits [signal finished]. A script's rules are still "
     "called on the main thread. Keep a reference to the solver: freeing it ends the task.",
     .method = start},
    {"func cancel()", "Ends the task soon, with [constant STATUS_STOPPED].",
     .method = gd_worker_cancel},
    {"func is_running() -> bool", "Whether a task has begun and not yet finished.",
     .method = gd_worker_is_running},
    {0},
};

const gd_class gd_solver_class = {
    .name = "LoopwrightSolver",
    .parent = "RefCounted",
    .brief = "Finds every way to win, checks a level's intent and suggests edits.",
    .help = "Results have the fields of the command line's JSON, with exact integers, and cells as "
            "[Vector2i]. Use a solver from one thread at a time.\n"
            "[codeblock]\n"
            "var solver := LoopwrightSolver.new()\n"
            "if solver.start(load(\"res://stairway.level\")) == OK:\n"
            "    var result: Dictionary = await solver.finished\n"
            "    print(result.wins, \" loops win, by \", result.routes, \" routes\")\n"
            "[/codeblock]",
    .size = sizeof(gd_solver),
    .release = gd_worker_abandon,
    .members = members,
};
