#include "reports/walk_report.h"

#include "reports/path_text.h"

#include "base/job.h"
#include "base/memory.h"

enum { STORIES_SHOWN = 8, MISTAKES_SHOWN = 5, SENTENCE = 320 };

/* Unasked, stories are counted only where that adds little to the wait: not after a long search or
 * in a large maze of switches, and only as far as a little memory goes. */
enum { EASY_STATES = 100000, EASY_CELLS = 64 * 64, EASY_CHANNELS = 8 };
enum { MEMORY_FOR_UNASKED_STORIES = 32 << 20 };

typedef struct findings {
    lw_path path;
    lw_stories stories;
    lw_dooms dooms;
    bool has_stories, has_dooms;
} findings;

static void count_stories_if_cheap(cli_app *app, const lw_level *level, findings *found) {
    if (found->path.expanded <= EASY_STATES) {
        lw_job part;
        lw_job_begin_part(&part, app->job, 1, MEMORY_FOR_UNASKED_STORIES);
        found->has_stories = lw_path_stories(lw_level_model(level), NULL, LW_DEFAULT_STORY_CAP,
                                             &part, &found->stories, NULL) == LW_OK;
    }
}

static lw_status explore_level(cli_app *app, const lw_model *model, findings *found,
                               lw_error *error) {
    lw_job_report(app->job, "stories", -1);
    lw_status status =
        lw_path_stories(model, NULL, LW_DEFAULT_STORY_CAP, app->job, &found->stories, error);
    found->has_stories = status <= LW_NO;
    if (found->has_stories) {
        lw_job_report(app->job, "doomed states", -1);
        status = lw_path_dooms(model, NULL, MISTAKES_SHOWN, app->job, &found->dooms, error);
        found->has_dooms = status <= LW_NO;
    }
    return status;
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
    for (size_t i = 0; status <= LW_NO && i < events.count; i++) {
        const lw_event *event = &events.items[i];
        char text[SENTENCE];
        if (event->tick >= first && (event->matters || event->type == LW_EVENT_COLLAPSE) &&
            lw_event_describe(level, event, text, sizeof text)) {
            cli_print(app, CLI_NOTE, "    %s\n", text);
        }
    }
    lw_run_release(&run);
    lw_events_release(&events);
    lw_context_destroy(context);
    return status == LW_NO ? LW_OK : status;
}

static lw_status print_solution(cli_app *app, const lw_level *level, const lw_path *path,
                                lw_error *error) {
    cli_print_commands(app, lw_level_model(level), path);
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
        cli_print_commands(app, lw_level_model(level), mistake);
        LW_TRY(print_happenings(app, level, mistake, (int64_t)mistake->steps - 1, error));
    }
    return LW_OK;
}

static lw_status print_findings(cli_app *app, const lw_level *level, const findings *found,
                                bool explore, lw_error *error) {
    const lw_level_info *info = lw_level_about(level);
    const lw_stories *stories = &found->stories;
    if (!found->path.commands) {
        bool limited = info->budget != LW_UNLIMITED || info->ticks != LW_UNLIMITED;
        cli_print(app, CLI_BAD, "No solution");
        cli_print(app, CLI_PLAIN, ": no sequence of commands wins%s.\n",
                  limited ? " within the level's limits" : "");
        return LW_OK;
    }
    cli_print(app, CLI_GOOD, "Solved in %zu step%s", found->path.steps,
              cli_plural(found->path.steps));
    if (found->has_stories) {
        cli_print(app, CLI_PLAIN, "; the shortest solutions tell %s%zu %s",
                  stories->capped ? "more than " : "", stories->count,
                  stories->count == 1 ? "story" : "stories");
    }
    cli_print(app, CLI_PLAIN, ".\n");
    if (explore && stories->count > 1) {
        LW_TRY(print_stories(app, level, stories, error));
    } else {
        LW_TRY(print_solution(app, level, &found->path, error));
    }
    return found->has_dooms ? print_dooms(app, level, &found->dooms, error) : LW_OK;
}

lw_status cli_solve_walk(cli_app *app, const char *path, const lw_level *level, bool explore) {
    const lw_model *model = lw_level_model(level);
    findings found = {0};
    lw_error error;
    lw_job_report(app->job, "shortest solution", -1);
    lw_status status = lw_path_find(model, NULL, app->job, &found.path, &error);
    bool answered = status <= LW_NO;
    found.has_stories = status == LW_NO;
    if (answered && explore) {
        status = explore_level(app, model, &found, &error);
    } else if (status == LW_OK) {
        count_stories_if_cheap(app, level, &found);
    }
    cli_clear_progress(app);
    if (answered && app->json) {
        char *report = lw_walk_json(model, &found.path, found.has_stories ? &found.stories : NULL,
                                    found.has_dooms ? &found.dooms : NULL);
        status = report ? cli_print_json(app, report, status) : lw_fail_memory(&error);
    } else if (answered) {
        lw_status printed = print_findings(app, level, &found, explore, &error);
        status = printed == LW_OK ? status : printed;
    }
    lw_path_release(&found.path);
    lw_stories_release(&found.stories);
    lw_dooms_release(&found.dooms);
    return cli_report(app, path, status, &error);
}
