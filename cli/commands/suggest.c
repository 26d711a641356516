#include "answer.h"
#include "commands.h"
#include "files/level_files.h"
#include "reports/design_text.h"

#include "base/buffer.h"

#include <limits.h>
#include <string.h>
#include <unistd.h>

enum { NOT_GIVEN = INT_MIN };

typedef struct handling {
    int boards, apply, force;
    char *out;
} handling;

static void print_figures(cli_app *app, const lw_level *level, const lw_figures *figures) {
    char text[64];
    cli_print(app, figures->routes == 1 ? CLI_GOOD : CLI_NOTE, "%s",
              cli_routes_text(level, figures->routes, text));
    if (lw_level_about(level)->mode == LW_MODE_LOOP) {
        cli_print(app, CLI_PLAIN, ", %s", cli_counted(figures->wins, "winning loop", text));
    } else {
        cli_print(app, CLI_PLAIN, ", %s", cli_counted(figures->shortest, "step", text));
    }
    if (figures->shortcut) {
        cli_print(app, CLI_NOTE, " (a shortcut that saves %zu)", figures->shortcut);
    }
    if (figures->difficulty >= 0) {
        cli_print(app, CLI_PLAIN, ", difficulty %.1f (%.1f to work out, %.1f to guess)",
                  figures->difficulty, figures->reasoning, figures->guesswork);
    }
}

static bool is_changed(const void *user, lw_cell cell) {
    const lw_suggestion *suggestion = user;
    for (int i = 0; i < suggestion->change_count; i++) {
        const lw_change *change = &suggestion->changes[i];
        if (lw_same_cell(cell, change->from) || lw_same_cell(cell, change->to)) {
            return true;
        }
    }
    return false;
}

static void print_suggestion(cli_app *app, const lw_suggestion *suggestion, size_t number,
                             bool with_board) {
    cli_print(app, CLI_BOLD, "%3zu. ", number);
    for (int i = 0; i < suggestion->change_count; i++) {
        cli_print(app, CLI_BOLD, "%s%s", i ? "; " : "", suggestion->changes[i].summary);
    }
    cli_print(app, CLI_PLAIN, "\n     ");
    print_figures(app, suggestion->level, &suggestion->figures);
    if (suggestion->best.commands.count) {
        cli_print(app, CLI_DIM, "; won by ");
        cli_print_spelled(app, CLI_DIM, suggestion->level, suggestion->best.commands);
    }
    cli_print(app, CLI_PLAIN, "\n");
    if (with_board && !suggestion->changes_limits) {
        const lw_change *first = &suggestion->changes[0];
        cli_chart chart = {.focus = first->type == LW_CHANGE_REMOVE ? first->from : first->to,
                           .marked = is_changed,
                           .user = suggestion};
        cli_print_chart(app, suggestion->level, &chart);
    }
}

/* Best first, which is the order of their numbers. */
static void print_list(cli_app *app, const lw_suggestions *found, bool boards) {
    cli_print(app, CLI_PLAIN, "%s", found->count ? "\n" : "");
    bool has_board = false;
    for (size_t i = 0; i < found->count; i++) {
        print_suggestion(app, &found->items[i], i + 1, boards || !has_board);
        has_board |= !found->items[i].changes_limits;
    }
}

static void print_verdict(cli_app *app, const lw_suggestions *found) {
    static const char *const verdicts[] = {
        [LW_SUGGEST_ALREADY_TIGHT] = "There is nothing left to tighten.",
        [LW_SUGGEST_UNWINNABLE] = "--easier looks for a repair.",
        [LW_SUGGEST_SOLUTION_FAILS] =
            "A stated solution does not win; 'check' shows which, and --easier looks for a repair.",
        [LW_SUGGEST_NO_SINGLE] = "No single change helps; --depth 3 tries several together.",
        [LW_SUGGEST_NOT_FOUND] = "Not found. There may still be a way: try --beam or --with.",
        [LW_SUGGEST_CUT_SHORT] = NULL,
    };
    char text[64];
    if (found->tried) {
        cli_print(app, CLI_DIM, "\nTried %s: %s single change%s.\n",
                  cli_counted(found->tried, "edit", text),
                  found->every_single ? "every" : "not every",
                  found->depth > 2   ? ", and some of two and three together"
                  : found->depth > 1 ? ", and some of two together"
                                     : "");
    }
    if (verdicts[found->verdict]) {
        cli_print(app, CLI_PLAIN, "%s\n", verdicts[found->verdict]);
    }
}

static lw_status print_suggestions(cli_app *app, const lw_report *report, void *user) {
    const lw_suggestions *found = &report->suggest;
    bool boards = ((const handling *)user)->boards;
    const char *name = lw_level_about(found->level)->name;
    if (found->before.shortest) {
        cli_print(app, CLI_BOLD, "%s: ", *name ? name : app->args[0]);
        print_figures(app, found->level, &found->before);
        cli_print(app, CLI_PLAIN, ".\n");
    }
    const char *reason = found->dead_end.reason;
    if (*reason || found->verdict == LW_SUGGEST_UNWINNABLE) {
        cli_print(app, CLI_BAD, "This level cannot be won%s%s.\n", *reason ? ": " : "", reason);
    }
    print_list(app, found, boards);
    print_verdict(app, found);
    if (found->verdict == LW_SUGGEST_FOUND) {
        cli_print(app, CLI_DIM, "Add --apply N to write one into the level.\n");
    }
    return LW_OK;
}

static lw_status apply(cli_app *app, const handling *asked, const lw_report *report) {
    const lw_suggestions *found = &report->suggest;
    if ((size_t)asked->apply > found->count) {
        char text[64];
        return cli_misuse(app, "--apply %d: the level has %s, so nothing was written", asked->apply,
                          cli_counted(found->count, "suggestion", text));
    }
    const lw_suggestion *chosen = &found->items[asked->apply - 1];
    const char *path = asked->out ? asked->out : app->args[0];
    lw_error error;
    lw_status status = cli_write_draft(app, path, lw_level_draft(chosen->level),
                                       !asked->out || asked->force, &error);
    LW_TRY(cli_report(app, path, status, &error));
    if (strcmp(path, "-") == 0) {
        return LW_OK;
    }
    if (app->json) {
        return cli_print_json(app, lw_report_json(report), LW_OK);
    }
    print_suggestion(app, chosen, (size_t)asked->apply, true);
    cli_print(app, CLI_GOOD, "Wrote %s.\n", path);
    return LW_OK;
}

static bool note_best(void *user, const lw_report *report) {
    cli_app *app = user;
    const lw_suggestion *best = &report->suggest.items[0];
    char routes[64];
    lw_buffer news = {0};
    for (int i = 0; i < best->change_count; i++) {
        lw_buffer_format(&news, "%s%s", i ? "; " : "Best so far: ", best->changes[i].summary);
    }
    lw_buffer_format(&news, " (%s)", cli_routes_text(best->level, best->figures.routes, routes));
    cli_show_news(app, news.failed ? "" : news.text);
    lw_buffer_release(&news);
    return true;
}

static lw_status answer(cli_app *app, handling *asked) {
    app->request.on_report = isatty(STDERR_FILENO) ? note_best : NULL;
    app->request.user = app;
    lw_report report;
    lw_error error;
    lw_status status = lw_serve(&app->request, app->job, &report, &error);
    /* A search that was cut short numbers its suggestions differently, so none is applied. */
    lw_status shown = status == LW_OK && asked->apply != NOT_GIVEN
                          ? apply(app, asked, &report)
                          : cli_show_report(app, &report, print_suggestions, asked);
    bool explained = report.suggest.verdict == LW_SUGGEST_NOT_FOUND;
    lw_report_release(&report);
    LW_TRY(shown);
    return explained ? status : cli_report_served(app, app->args[0], status, &error);
}

static lw_status run(cli_app *app) {
    handling asked = {.apply = NOT_GIVEN};
    struct poptOption options[] = {
        {"apply", 0, POPT_ARG_INT, &asked.apply, 0, "write suggestion N into the level", "N"},
        {"out", 'o', POPT_ARG_STRING, &asked.out, 0, "write it here instead", "FILE"},
        {"force", 'f', POPT_ARG_NONE, &asked.force, 0, "let --out replace a file", NULL},
        {"boards", 0, POPT_ARG_NONE, &asked.boards, 0, "draw every change to the map", NULL},
        POPT_TABLEEND};
    LW_TRY(cli_start(app, options, 1, 1));
    if (asked.apply == NOT_GIVEN ? asked.out != NULL : asked.apply < 1) {
        return cli_misuse(app, "say which suggestion to write with --apply N, counting from 1");
    }
    LW_TRY(cli_refuse(app, asked.force && !asked.out, "--force", "without --out"));
    LW_TRY(cli_refuse(app, asked.boards && app->json, "--boards", "with --json"));
    LW_TRY(cli_refuse(app, asked.boards && asked.apply != NOT_GIVEN, "--boards", "with --apply"));
    LW_TRY(cli_load_subject(app));
    return answer(app, &asked);
}

const cli_command cli_suggest_command = {
    .name = "suggest",
    .arguments = "LEVEL",
    .summary = "Find edits that leave a level fewer routes, or make it harder or easier",
    .details =
        "Tries every single change, then the likeliest pairs and triples. Stated solutions keep\n"
        "winning, and tightening never shortens the shortest solution or lets a new loop win.\n"
        "The same options always number the suggestions the same way, so repeat them with "
        "--apply.\n"
        "The exit status is 0 with suggestions or nothing to tighten, 1 when there are none, and\n"
        "3 when none were found by a search that is not exhaustive.\n\n"
        "Examples:\n"
        "  loopwright suggest stairway.level\n"
        "  loopwright suggest stairway.level --apply 1\n"
        "  loopwright suggest stairway.level --harder --with spikes,guard --apply 2 -o "
        "hard.level\n",
    .run = run,
    .takes_level = true,
    .is_request = true,
};
