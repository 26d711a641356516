#include "answer.h"
#include "commands.h"
#include "files/level_files.h"
#include "reports/board.h"

#include <inttypes.h>
#include <stdlib.h>

enum { SENTENCE = 320 };

typedef struct tick_line {
    cli_app *app;
    int sentences;
} tick_line;

static void print_sentence(void *user, const lw_event *event, const char *sentence) {
    tick_line *line = user;
    cli_print(line->app, CLI_PLAIN, "%s", line->sentences++ ? "; " : "");
    cli_print(line->app, event->matters ? CLI_NOTE : CLI_PLAIN, "%s", sentence);
}

static bool print_tick(cli_app *app, const lw_game_view *view) {
    const lw_level_info *info = lw_level_about(view->level);
    int64_t tick = view->tally.ticks - 1;
    int command = view->commands[(uint64_t)tick % view->command_count];
    cli_print(app, CLI_DIM, "%4" PRId64 "  ", tick);
    cli_print(app, CLI_BOLD, "%-7s", info->palette[command].name);
    if (info->budget != LW_UNLIMITED) {
        cli_print(app, CLI_DIM, "%4" PRId64 " left  ", info->budget - view->tally.spent);
    }
    tick_line line = {.app = app};
    bool is_told = lw_events_retell(view->level, view->events, view->event_count, false,
                                    print_sentence, &line);
    cli_print(app, CLI_DIM, "%s\n", line.sentences ? "" : "nothing happens");
    return is_told;
}

static void print_ending(cli_app *app, const lw_game_view *view, lw_tally tally) {
    char why[SENTENCE];
    lw_outcome outcome = view->outcome;
    lw_outcome_describe(view->level, outcome, view->events, view->event_count, why, sizeof why);
    const char *verdict = outcome == LW_WON          ? "Won"
                          : outcome == LW_STUCK      ? "Stuck"
                          : outcome == LW_UNFINISHED ? "Unfinished"
                                                     : "Lost";
    cli_print(app, outcome == LW_WON ? CLI_GOOD : CLI_BAD, "\n%s", verdict);
    cli_print(app, CLI_PLAIN, " after %" PRId64 " tick%s, at a cost of %" PRId64 ": %s.\n",
              tally.ticks, tally.ticks == 1 ? "" : "s", tally.spent, why);
}

static lw_status trace(cli_app *app, lw_game *game, lw_commands commands, bool every_board,
                       lw_error *error) {
    lw_game_view view = lw_game_now(game);
    bool walks = lw_level_about(view.level)->mode == LW_MODE_WALK;
    lw_status status = lw_game_restart(game, commands.items, commands.count, error);
    for (size_t i = 0; status == LW_OK && (!walks || i < commands.count); i++) {
        status = walks ? lw_game_play(game, commands.items[i], error) : lw_game_step(game, error);
        view = lw_game_now(game);
        if (status == LW_OK && !print_tick(app, &view)) {
            status = lw_fail_memory(error);
        }
        if (status == LW_OK && every_board) {
            cli_print_board(app, view.level, view.state, NULL, 0);
        }
    }
    return status == LW_NO ? LW_OK : status;
}

/* Plays it again, for the board between ticks. */
static lw_status tell(cli_app *app, const lw_report *report, void *user) {
    bool every_board = *(int *)user;
    const lw_run *run = &report->run.run;
    cli_print_board(app, app->level, lw_level_start(app->level), run->route, run->route_length);
    cli_print(app, CLI_PLAIN, "\n");
    lw_error error;
    lw_game *game = lw_game_create(app->level, app->job);
    lw_status status =
        game ? trace(app, game, report->run.commands, every_board, &error) : lw_fail_memory(&error);
    if (status == LW_OK) {
        lw_game_view view = lw_game_now(game);
        if (!every_board) {
            cli_print(app, CLI_PLAIN, "\n");
            cli_print_board(app, view.level, view.state, NULL, 0);
        }
        print_ending(app, &view, run->tally);
    }
    lw_game_destroy(game);
    return cli_report(app, app->args[0], status, &error);
}

static lw_status run(cli_app *app) {
    int every_board = 0;
    struct poptOption options[] = {
        {"boards", 0, POPT_ARG_NONE, &every_board, 0, "show the board after every tick", NULL},
        POPT_TABLEEND};
    LW_TRY(cli_start(app, options, 1, CLI_ANY_NUMBER));
    LW_TRY(cli_refuse(app, every_board && app->json, "--boards", "with --json"));
    LW_TRY(cli_load_subject(app));
    char *commands = cli_command_words(app);
    lw_status status =
        commands ? cli_set_option(app, "commands", commands) : cli_out_of_memory(app);
    free(commands);
    LW_TRY(status);
    LW_TRY(app->json ? LW_OK : cli_set_option(app, "no-events", ""));
    return cli_answer(app, tell, &every_board);
}

const cli_command cli_run_command = {
    .name = "run",
    .arguments = "LEVEL COMMAND...",
    .summary = "Play one loop or walk, and tell what happens on each tick",
    .details = "A loop repeats until it wins, loses or is proved stuck; a walk is played once.\n"
               "The exit status is 0 for a win and 1 for any other end.\n\n"
               "Examples:\n"
               "  loopwright run stairway.level right down\n"
               "  loopwright run stairway.level up,up,cw --boards\n"
               "  loopwright run - right down --json < stairway.level\n",
    .run = run,
    .takes_level = true,
    .is_request = true,
};
