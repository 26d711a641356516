#include "answer.h"
#include "commands.h"
#include "files/collection_files.h"
#include "files/pack_files.h"
#include "reports/board.h"
#include "reports/design_text.h"
#include "reports/path_text.h"
#include "reports/rule_report.h"

#include "base/memory.h"

#include <inttypes.h>
#include <limits.h>
#include <string.h>

enum { USUAL_WAYS = 8, NOT_GIVEN = INT_MIN, MOST_PLACES = 14 };

static void print_heading(cli_app *app, const char *heading, const char *note) {
    cli_print(app, CLI_BOLD, "\n%s", heading);
    cli_print(app, CLI_DIM, "%s%s\n", *note ? "  " : "", note);
}

static void print_summary(cli_app *app, const lw_analysis *analysis) {
    static const char *const reasons[] = {"repeating one command wins", "an idle player wins",
                                          "over 2% of all loops win"};
    const lw_level_info *info = lw_level_about(analysis->level);
    const lw_ways *ways = &analysis->ways;
    char text[3][64];
    cli_print(app, CLI_BOLD, "%s: ", *info->name ? info->name : app->args[0]);
    cli_print(app, ways->count == 1 ? CLI_GOOD : CLI_NOTE, "%s",
              ways->uncounted ? "stories not counted"
                              : cli_routes_text(analysis->level, lw_ways_total(ways), text[0]));
    if (info->mode == LW_MODE_LOOP) {
        cli_print(app, CLI_PLAIN, " from %s; the shortest has %s.\n",
                  cli_counted(ways->wins, "winning loop", text[1]),
                  cli_counted(ways->shortest, "command", text[2]));
    } else {
        cli_print(app, CLI_PLAIN, " in the shortest walks, of %s.\n",
                  cli_counted(ways->shortest, "step", text[1]));
    }
    if (lw_ways_shortcut(ways)) {
        cli_print(app, CLI_BAD, "That is a shortcut: the stated solution takes %s.\n",
                  cli_counted(ways->stated, "step", text[0]));
    }
    for (size_t i = 0; i < LW_COUNT_OF(reasons); i++) {
        if (analysis->trivial & 1U << i) {
            cli_print(app, CLI_BAD, "Trivial: %s.\n", reasons[i]);
        }
    }
}

static void print_way(cli_app *app, const lw_level *level, const lw_way *way, bool with_board) {
    char ticks[64];
    cli_print(app, CLI_DIM, "  %10s  ", cli_counted((uint64_t)way->run.tally.ticks, "tick", ticks));
    cli_print_spelled(app, CLI_PLAIN, level, way->commands);
    if (lw_level_about(level)->solution_count) {
        cli_print(app, way->intended ? CLI_GOOD : CLI_BAD, "  %sintended",
                  way->intended ? "" : "un");
    }
    cli_print(app, CLI_PLAIN, "\n");
    if (with_board) {
        cli_print_board(app, level, lw_level_start(level), way->run.route, way->run.route_length);
    }
}

static void print_ways(cli_app *app, const lw_analysis *analysis, size_t most, bool boards) {
    const lw_ways *ways = &analysis->ways;
    const lw_level_info *info = lw_level_about(analysis->level);
    print_heading(app, info->mode == LW_MODE_LOOP ? "Routes" : "Stories",
                  info->solution_count   ? "unintended first"
                  : info->unfit_solution ? "the stated solution cannot be played"
                                         : "no solution is stated");
    size_t left_out = 0;
    bool any_intended = false;
    for (size_t i = 0; i < ways->count; i++) {
        any_intended |= ways->items[i].intended;
        if (i < most || ways->items[i].intended) {
            print_way(app, analysis->level, &ways->items[i], boards);
        } else {
            left_out++;
        }
    }
    if (left_out) {
        cli_print(app, CLI_DIM, "  and %zu more (see --list)\n", left_out);
    }
    if (info->solution_count && !any_intended && !ways->capped && !ways->stated) {
        cli_print(app, CLI_BAD, "  No stated solution is among these: it fails.\n");
    }
}

static char heat_digit(const void *user, lw_cell cell) {
    const lw_analysis *analysis = user;
    size_t crossing = analysis->heat[cell.y * lw_level_about(analysis->level)->width + cell.x];
    size_t all = analysis->ways.count;
    size_t digit = all <= 9 ? crossing : crossing == all ? 9 : 1 + crossing * 8 / all;
    return crossing ? (char)('0' + digit) : 0;
}

static void print_heat(cli_app *app, const lw_analysis *analysis) {
    if (!analysis->ways.items[0].run.route_length) {
        return;
    }
    print_heading(app, "Heat",
                  analysis->ways.count <= 9 ? "how many of them cross each cell"
                                            : "from 1 (few cross the cell) to 9 (all do)");
    cli_chart chart = {
        .focus = analysis->ways.items[0].run.route[0], .digit = heat_digit, .user = analysis};
    cli_print_chart(app, analysis->level, &chart);
}

static bool is_clutter_like(const lw_piece_need *entry, const lw_piece *piece) {
    return entry->need == LW_NEED_NONE && strcmp(entry->piece->text, piece->text) == 0;
}

/* One line for the clutter like the piece at `first`, unless an earlier piece has had that line. */
static void print_clutter_like(cli_app *app, const lw_analysis *analysis, size_t first) {
    const lw_piece *piece = analysis->pieces[first].piece;
    for (size_t i = first; i-- > 0;) {
        if (is_clutter_like(&analysis->pieces[i], piece)) {
            return;
        }
    }
    cli_print(app, CLI_NOTE, "  %s", piece->text);
    size_t count = 0;
    for (size_t i = first; i < analysis->piece_count; i++) {
        const lw_piece_need *entry = &analysis->pieces[i];
        if (is_clutter_like(entry, piece) && count++ < MOST_PLACES) {
            cli_print(app, CLI_PLAIN, "%s %d,%d", count == 1 ? " at" : " ", entry->cell.x,
                      entry->cell.y);
        }
    }
    if (count > MOST_PLACES) {
        cli_print(app, CLI_DIM, "  and %zu more (see --json)", count - MOST_PLACES);
    }
    cli_print(app, CLI_PLAIN, "\n");
}

static void print_pieces(cli_app *app, const lw_analysis *analysis) {
    print_heading(app, "Clutter", "no solution would miss any one of these");
    size_t unknown = 0;
    size_t clutter = 0;
    for (size_t i = 0; i < analysis->piece_count; i++) {
        unknown += analysis->pieces[i].need == LW_NEED_UNKNOWN;
        if (analysis->pieces[i].need == LW_NEED_NONE) {
            print_clutter_like(app, analysis, i);
            clutter++;
        }
    }
    char text[64];
    if (!clutter && !unknown) {
        cli_print(app, CLI_GOOD, "  None: every piece is needed.\n");
    }
    if (unknown) {
        cli_print(app, CLI_DIM, "  %s %s.\n", cli_counted(unknown, "piece", text),
                  !(analysis->parts & LW_ANALYZE_PIECES) ? "had not been judged when it stopped"
                  : analysis->ways.capped                ? "cannot be judged among so many routes"
                                                         : "took too much memory to judge");
    }
    if (analysis->walls_left_out) {
        cli_print(app, CLI_DIM, "  The %s are too many to judge.\n",
                  cli_counted(analysis->walls_left_out, "inner wall", text));
    }
}

static bool is_direction(const lw_kind *command) {
    bool found = command->run && command->direction >= LW_UP && command->direction <= LW_LEFT;
    for (int direction = LW_UP; direction <= LW_LEFT; direction++) {
        found |= strcmp(command->name, lw_direction_name(direction)) == 0;
    }
    return found;
}

/* Nobody needs telling that a level can be won without `left`, or without `ccw` if `cw` is there.
 */
static bool is_worth_telling(const lw_analysis *analysis, const lw_mechanic *mechanic) {
    const lw_kind *kind = mechanic->kinds.any_of[0];
    if (kind->category != LW_COMMAND || mechanic->kinds.count > 1 || !mechanic->answer.bypassed) {
        return true;
    }
    bool turns_are_grouped = analysis->mechanics[analysis->mechanic_count - 1].kinds.count > 1;
    bool is_step = is_direction(kind);
    return !is_step && !(kind->turn && turns_are_grouped);
}

static void print_mechanics(cli_app *app, const lw_analysis *analysis) {
    print_heading(app, "Mechanics", "");
    int needed = 0;
    for (size_t i = 0; i < analysis->mechanic_count; i++) {
        const lw_mechanic *mechanic = &analysis->mechanics[i];
        if (mechanic->answer.judged && !mechanic->answer.bypassed) {
            cli_print(app, CLI_PLAIN, "%s", needed++ ? ", " : "  Every solution uses ");
            cli_print(app, CLI_GOOD, "%s", mechanic->kinds.text);
        }
    }
    cli_print(app, CLI_PLAIN, "%s", needed ? ".\n" : "");
    bool is_stated = lw_level_about(analysis->level)->solution_count;
    int untouched = 0;
    for (size_t i = 0; is_stated && i < analysis->mechanic_count; i++) {
        const lw_mechanic *mechanic = &analysis->mechanics[i];
        if (mechanic->answer.bypassed && !mechanic->intended) {
            cli_print(app, CLI_PLAIN, "%s%s",
                      untouched++ ? ", " : "  The stated solution never touches ",
                      mechanic->kinds.text);
        }
    }
    cli_print(app, CLI_PLAIN, "%s", untouched ? ".\n" : "");
    int open = 0;
    for (size_t i = 0; i < analysis->mechanic_count; i++) {
        if (!analysis->mechanics[i].answer.judged) {
            cli_print(app, CLI_DIM, "%s%s",
                      open++ ? ", " : "  Not judged: ", analysis->mechanics[i].kinds.text);
        }
    }
    cli_print(app, CLI_DIM, "%s", open ? ".\n" : "");
    for (size_t i = 0; i < analysis->mechanic_count; i++) {
        const lw_mechanic *mechanic = &analysis->mechanics[i];
        if (mechanic->answer.bypassed && (mechanic->intended || !is_stated) &&
            is_worth_telling(analysis, mechanic)) {
            cli_print(app, CLI_NOTE, "  %s", mechanic->kinds.text);
            cli_print(app, CLI_PLAIN, " can be bypassed: ");
            cli_print_spelled(app, CLI_PLAIN, analysis->level, mechanic->answer.example.commands);
            cli_print(app, CLI_PLAIN, "\n");
        }
    }
}

static void print_happenings(cli_app *app, const lw_analysis *analysis) {
    bool is_stated = lw_level_about(analysis->level)->solution_count;
    print_heading(app, "Happenings",
                  is_stated ? "in the stated solution; copy a line into the level to require it"
                            : "in the shortest win; copy a line into the level to require it");
    for (size_t i = 0; i < analysis->happening_count; i++) {
        const lw_happening_need *need = &analysis->happenings[i];
        cli_print(app, CLI_PLAIN, "  requires: %-42s  ", need->line);
        cli_print(app,
                  !need->answer.judged    ? CLI_DIM
                  : need->answer.bypassed ? CLI_NOTE
                                          : CLI_GOOD,
                  "%s",
                  !need->answer.judged    ? "not judged"
                  : need->answer.bypassed ? "a win does without it"
                                          : "in every win");
        cli_print(app, CLI_DIM, "%s\n", need->required ? " (required)" : "");
        if (need->answer.bypassed) {
            cli_print(app, CLI_PLAIN, "      ");
            cli_print_spelled(app, CLI_DIM, analysis->level, need->answer.example.commands);
            cli_print(app, CLI_PLAIN, "\n");
        }
    }
}

static void print_limits(cli_app *app, const lw_analysis *analysis) {
    print_heading(app, "Tightest limits",
                  lw_level_about(analysis->level)->solution_count
                      ? "each alone, keeping the stated solutions"
                      : "each alone, keeping the shortest solution");
    for (int i = 0; i < analysis->limit_count; i++) {
        const lw_tight_limit *limit = &analysis->limits[i];
        char text[2][64];
        cli_print(app, CLI_PLAIN, "  %-7s%4" PRId64, limit->key, limit->tightest);
        if (limit->tightest == limit->current) {
            cli_print(app, CLI_DIM, "  as it is now\n");
        } else {
            cli_print(app, CLI_DIM, "  (now %s)",
                      limit->current < 0 ? "none" : cli_grouped((uint64_t)limit->current, text[0]));
            cli_print(app, CLI_PLAIN, " leaves %s\n",
                      cli_routes_text(analysis->level, limit->routes, text[1]));
        }
    }
}

static void print_aspect(cli_app *app, const lw_difficulty *difficulty, lw_aspect aspect) {
    for (int i = 0; i < difficulty->ingredient_count; i++) {
        const lw_ingredient *part = &difficulty->ingredients[i];
        if (part->aspect == aspect) {
            cli_print(app, CLI_PLAIN, "    %.2f", part->points);
            cli_print(app, CLI_DIM, " of %.2f", part->most_points);
            cli_print(app, CLI_PLAIN, "  %-13s", part->name);
            cli_print(app, CLI_DIM, "%s: ", part->meaning);
            cli_print(app, CLI_PLAIN, "%g\n", part->value);
        }
    }
}

static void print_difficulty(cli_app *app, const lw_analysis *analysis) {
    const lw_difficulty *difficulty = &analysis->difficulty;
    cli_print(app, CLI_BOLD, "\nDifficulty %.1f of 10", difficulty->score);
    cli_print(app, CLI_DIM, "  computed with a modelled player, not observed in people\n");
    cli_print(app, CLI_PLAIN, "  To take in\n");
    print_aspect(app, difficulty, LW_READING);
    cli_print(app, CLI_PLAIN, "  To work out: %.1f of 10\n", difficulty->reasoning);
    print_aspect(app, difficulty, LW_REASONING);
    cli_print(app, CLI_PLAIN,
              difficulty->gave_up
                  ? "  To guess: at least %.1f of 10; the player gave up after %g tr%s\n"
                  : "  To guess: %.1f of 10; the player wins in %g tr%s\n",
              difficulty->guesswork, difficulty->tries, difficulty->tries == 1 ? "y" : "ies");
    print_aspect(app, difficulty, LW_GUESSWORK);
    if (analysis->near_misses.count) {
        cli_print(app, CLI_PLAIN, "  The closest miss: ");
        cli_print_spelled(app, CLI_PLAIN, analysis->level, analysis->near_misses.closest.commands);
        cli_print(app, CLI_PLAIN, "\n");
    }
}

static void print_first_win(cli_app *app, const lw_analysis *analysis) {
    const lw_ways *ways = &analysis->ways;
    if (!ways->first.count) {
        cli_print(app, CLI_PLAIN, "No win yet; any takes at least %zu step%s.\n", ways->at_least,
                  cli_plural(ways->at_least));
        return;
    }
    if (ways->first.count > ways->at_least) {
        cli_print(app, CLI_PLAIN, "It can be won in %zu steps, and in no fewer than %zu:\n  ",
                  ways->first.count, ways->at_least);
    } else {
        cli_print(app, CLI_PLAIN, "It can be won, though not every win was found. A shortest:\n  ");
    }
    cli_print_spelled(app, CLI_PLAIN, analysis->level, ways->first);
    cli_print(app, CLI_PLAIN, "\n");
}

typedef struct display {
    int listed, boards;
} display;

static lw_status print_analysis(cli_app *app, const lw_report *report, void *user) {
    const lw_analysis *analysis = &report->analyze;
    const display *shown = user;
    if (analysis->status == LW_NO) {
        const char *reason = analysis->dead_end.reason;
        cli_print(app, CLI_BAD, "This level cannot be won%s%s.", *reason ? ": " : "", reason);
        cli_print(app, CLI_PLAIN, " 'loopwright suggest --easier' looks for a repair.\n");
        return LW_OK;
    }
    if (!analysis->heat) {
        print_first_win(app, analysis);
        return LW_OK;
    }
    print_summary(app, analysis);
    print_ways(app, analysis, (size_t)shown->listed, shown->boards);
    print_heat(app, analysis);
    /* A list is shown as far as it was judged. */
    if (analysis->piece_count || analysis->parts & LW_ANALYZE_PIECES) {
        print_pieces(app, analysis);
    }
    if (analysis->rule_count) {
        print_heading(app, "Rules",
                      "a line such as 'requires: rule 1' makes 'check' insist on one");
        cli_print_rule_needs(app, analysis);
    }
    if (analysis->mechanic_count) {
        print_mechanics(app, analysis);
    }
    if (analysis->happening_count) {
        print_happenings(app, analysis);
    }
    if (analysis->parts & LW_ANALYZE_LIMITS) {
        print_limits(app, analysis);
    }
    if (analysis->parts & LW_ANALYZE_DIFFICULTY) {
        print_difficulty(app, analysis);
    }
    return LW_OK;
}

static lw_status print_rule_table(cli_app *app, const lw_report *report, void *user) {
    cli_print_rule_table(app, lw_pack_about(report->request.pack).title, &report->rules);
    return LW_OK;
}

static lw_status tabulate_rules(cli_app *app) {
    LW_TRY(cli_refuse(app, lw_request_text(&app->request, "quick"), "--quick", "to a whole game"));
    lw_pack *pack;
    LW_TRY(cli_load_pack(app, app->args[0], &pack));
    app->request.name = "rules";
    app->request.pack = pack;
    lw_status status = cli_answer(app, print_rule_table, NULL);
    lw_pack_destroy(pack);
    return status;
}

static lw_status run(cli_app *app) {
    display shown = {.listed = NOT_GIVEN};
    struct poptOption options[] = {
        {"list", 0, POPT_ARG_INT, &shown.listed, 0, "list this many routes (default: 8)", "N"},
        {"boards", 0, POPT_ARG_NONE, &shown.boards, 0, "draw each route that is listed", NULL},
        POPT_TABLEEND};
    LW_TRY(cli_start(app, options, 1, 1));
    LW_TRY(cli_refuse(app, app->json && shown.listed != NOT_GIVEN, "--list", "with --json"));
    LW_TRY(cli_refuse(app, app->json && shown.boards, "--boards", "with --json"));
    if (cli_count_collection_levels(app->registry, app->args[0]) > 1) {
        LW_TRY(cli_refuse(app, shown.listed != NOT_GIVEN, "--list", "to a whole game"));
        LW_TRY(cli_refuse(app, shown.boards, "--boards", "to a whole game"));
        return tabulate_rules(app);
    }
    shown.listed = shown.listed == NOT_GIVEN ? USUAL_WAYS : shown.listed;
    if (shown.listed < 0) {
        return cli_misuse(app, "--list takes a whole number, 0 or more");
    }
    LW_TRY(cli_load_subject(app));
    return cli_answer(app, print_analysis, &shown);
}

const cli_command cli_analyze_command = {
    .name = "analyze",
    .arguments = "LEVEL|GAME",
    .summary = "Explain a level: its routes, clutter, happenings, limits and difficulty",
    .details = "The exit status is 0 if the level can be won and 1 if it cannot. A search that is\n"
               "stopped prints the parts that were finished, and exits with 3.\n"
               "For a whole PuzzleScript game, a table shows which levels need each rule.\n\n"
               "Examples:\n"
               "  loopwright analyze stairway.level\n"
               "  loopwright analyze stairway.level --list 3 --boards\n"
               "  loopwright analyze game.txt\n",
    .run = run,
    .takes_level = true,
    .is_request = true,
};
