#include "commands.h"
#include "files/level_files.h"
#include "reports/board.h"

#include "play/report.h"

#include <inttypes.h>
#include <stdlib.h>

enum { SENTENCE = 320 };

static void print_tick(cli_app *app, const lw_game_view *view) {
    const lw_level_info *info = lw_level_about(view->level);
    int64_t tick = view->tally.ticks - 1;
    int command = view->commands[(uint64_t)tick % view->command_count];
    cli_print(app, CLI_DIM, "%4" PRId64 "  ", tick);
    cli_print(app, CLI_BOLD, "%-7s", info->palette[command].kind->name);
    if (info->budget != LW_UNLIMITED) {
        cli_print(app, CLI_DIM, "%4" PRId64 " left  ", info->budget - view->tally.spent);
    }
    int told = 0;
    for (size_t i = 0; i < view->event_count; i++) {
        char text[SENTENCE];
        if (lw_event_describe(view->level, &view->events[i], text, sizeof text)) {
            cli_print(app, CLI_PLAIN, "%s", told++ ? "; " : "");
            cli_print(app, view->events[i].matters ? CLI_NOTE : CLI_PLAIN, "%s", text);
        }
    }
    cli_print(app, CLI_DIM, "%s\n", told ? "" : "nothing happens");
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
        if (status == LW_OK) {
            print_tick(app, &view);
        }
        if (status == LW_OK && every_board) {
            cli_print_board(app, view.level, view.state, NULL, 0);
        }
    }
    return status == LW_NO ? LW_OK : status;
}

static lw_status play(cli_app *app, lw_game *game, lw_commands commands, bool every_board,
                      lw_error *error) {
    lw_game_view view = lw_game_now(game);
    lw_events events = {0};
    lw_run run;
    lw_status status = lw_run_commands(view.context, commands.items, commands.count,
                                       app->json ? &events : NULL, &run, error);
    if (status <= LW_NO && app->json) {
        lw_json json = {0};
        lw_json_run(&json, NULL, view.level, &run, &events);
        char *report = lw_buffer_take(&json.out);
        status = report ? cli_print_json(app, report, status) : lw_fail_memory(error);
    } else if (status <= LW_NO) {
        cli_print_board(app, view.level, view.state, run.route, run.route_length);
        cli_print(app, CLI_PLAIN, "\n");
        lw_status traced = trace(app, game, commands, every_board, error);
        view = lw_game_now(game);
        if (traced == LW_OK && !every_board) {
            cli_print(app, CLI_PLAIN, "\n");
            cli_print_board(app, view.level, view.state, NULL, 0);
        }
        if (traced == LW_OK) {
            print_ending(app, &view, run.tally);
        }
        status = traced == LW_OK ? status : traced;
    }
    lw_run_release(&run);
    lw_events_release(&events);
    return status;
}

static lw_status run(cli_app *app) {
    int every_board = 0;
    struct poptOption options[] = {
        {"boards", 0, POPT_ARG_NONE, &every_board, 0, "show the board after every tick", NULL},
        POPT_TABLEEND};
    lw_level *level;
    LW_TRY(cli_start(app, options, 1, CLI_ANY_NUMBER));
    LW_TRY(cli_load_level(app, app->args[0], &level));
    lw_error error;
    lw_commands commands = {0};
    lw_game *game = lw_game_create(level, app->job);
    lw_status status =
        game ? cli_read_commands(app, level, &commands, &error) : lw_fail_memory(&error);
    if (status == LW_OK) {
        status = play(app, game, commands, every_board, &error);
    }
    lw_commands_release(&commands);
    lw_game_destroy(game);
    lw_level_destroy(level);
    return cli_report(app, app->args[0], status, &error);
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
};
