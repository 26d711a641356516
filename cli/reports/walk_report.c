#include "reports/walk_report.h"

#include "reports/path_text.h"

#include "base/memory.h"

enum { STORIES_SHOWN = 8, LINES_OF_A_STORY = 30 };

typedef struct story {
    cli_app *app;
    size_t lines;
} story;

static void print_line(void *user, const lw_event *event, const char *sentence) {
    story *told = user;
    if (told->lines++ < LINES_OF_A_STORY) {
        cli_print(told->app, CLI_NOTE, "    %s\n", sentence);
    }
}

/* Tells what matters in a run, from its `first` tick on. */
static lw_status print_happenings(cli_app *app, const lw_level *level, const lw_path *path,
                                  int64_t first, lw_error *error) {
    lw_context *context = lw_context_create(level, app->job);
    lw_events events = {.without_looks = true};
    lw_run run = {0};
    lw_status status =
        context ? lw_run_commands(context, path->commands, path->steps, &events, &run, error)
                : lw_fail_memory(error);
    size_t past = 0;
    while (past < events.count && events.items[past].tick < first) {
        past++;
    }
    story told = {.app = app};
    if (status <= LW_NO && past < events.count &&
        !lw_events_retell(level, events.items + past, events.count - past, true, print_line,
                          &told)) {
        status = lw_fail_memory(error);
    }
    if (told.lines > LINES_OF_A_STORY) {
        cli_print(app, CLI_DIM, "    and %zu more, which 'run' tells\n",
                  told.lines - LINES_OF_A_STORY);
    }
    lw_run_release(&run);
    lw_events_release(&events);
    lw_context_destroy(context);
    return status == LW_NO ? LW_OK : status;
}

static lw_status print_solution(cli_app *app, const lw_level *level, const lw_path *path,
                                lw_error *error) {
    cli_print_commands(app, lw_level_model(level)->commands, path);
    bool can_replay = lw_job_stop_code(app->job) == LW_E_NONE;
    lw_status status = can_replay ? print_happenings(app, level, path, 0, error) : LW_OK;
    cli_print_route(app, level, lw_level_start(level), path);
    return status;
}

static lw_status print_stories(cli_app *app, const lw_level *level, const lw_stories *stories,
                               lw_error *error) {
    for (size_t i = 0; i < LW_MIN(stories->count, (size_t)STORIES_SHOWN); i++) {
        cli_print(app, CLI_PLAIN, "\nStory %zu:\n", i + 1);
        LW_TRY(print_solution(app, level, &stories->items[i], error));
    }
    if (stories->count > STORIES_SHOWN) {
        cli_print(app, CLI_DIM, "\nThe other stories are listed by --json.\n");
    }
    return LW_OK;
}

static lw_status print_dooms(cli_app *app, const lw_level *level, const lw_dooms *dooms,
                             lw_error *error) {
    char states[32];
    char doomed[32];
    if (!dooms->doomed) {
        cli_print(app, CLI_PLAIN, "\nThe level can still be won from every reachable state (%s).\n",
                  cli_grouped(dooms->states, states));
        return LW_OK;
    }
    cli_print(app, CLI_PLAIN,
              "\nThe level can no longer be won from %s of its %s state%s (%.0f%%).\n",
              cli_grouped(dooms->doomed, doomed), cli_grouped(dooms->states, states),
              cli_plural(dooms->states), 100 * (double)dooms->doomed / (double)dooms->states);
    cli_print(app, CLI_PLAIN, "%s", dooms->count ? "The earliest moves that doom it:\n" : "");
    for (size_t i = 0; i < dooms->count; i++) {
        const lw_path *mistake = &dooms->items[i];
        cli_print_commands(app, lw_level_model(level)->commands, mistake);
        LW_TRY(print_happenings(app, level, mistake, (int64_t)mistake->steps - 1, error));
    }
    return LW_OK;
}

static lw_status print_findings(cli_app *app, const lw_level *level, const lw_solve_report *found,
                                bool explore, lw_error *error) {
    const lw_level_info *info = lw_level_about(level);
    const lw_stories *stories = &found->stories;
    if (!found->walk.path.commands && found->stop.code != LW_E_NONE) {
        cli_print(app, CLI_PLAIN, "No solution yet; any takes at least %zu step%s.\n",
                  found->walk.at_least, cli_plural(found->walk.at_least));
        return LW_OK;
    }
    if (*found->walk.dead_end.reason) {
        cli_print(app, CLI_BAD, "No solution");
        cli_print(app, CLI_PLAIN, ": %s.\n", found->walk.dead_end.reason);
        return LW_OK;
    }
    if (!found->walk.path.commands) {
        bool limited = info->budget != LW_UNLIMITED || info->ticks != LW_UNLIMITED;
        cli_print(app, CLI_BAD, "No solution");
        cli_print(app, CLI_PLAIN, ": no sequence of commands wins%s.\n",
                  limited ? " within the level's limits" : "");
        return LW_OK;
    }
    cli_print(app, CLI_GOOD, "Solved in %zu step%s", found->walk.path.steps,
              cli_plural(found->walk.path.steps));
    if (!found->walk.is_shortest) {
        cli_print(app, CLI_PLAIN, "; there may be a shorter solution, of at least %zu",
                  found->walk.at_least);
    }
    if (found->has_stories) {
        cli_print(app, CLI_PLAIN, "; the shortest solutions tell %s%zu %s",
                  stories->capped ? "more than " : "", stories->count,
                  stories->count == 1 ? "story" : "stories");
    }
    cli_print(app, CLI_PLAIN, ".\n");
    if (found->lurd) {
        cli_print(app, CLI_PLAIN, "%s\n", found->lurd);
    } else if (explore && stories->count > 1) {
        LW_TRY(print_stories(app, level, stories, error));
    } else {
        LW_TRY(print_solution(app, level, &found->walk.path, error));
    }
    return found->has_dead_ends ? print_dooms(app, level, &found->dead_ends, error) : LW_OK;
}

lw_status cli_print_walk(cli_app *app, const lw_report *report) {
    lw_error error;
    lw_status status = print_findings(app, report->request.level, &report->solve,
                                      lw_request_text(&report->request, "explore"), &error);
    return cli_report(app, app->args[0], status, &error);
}
