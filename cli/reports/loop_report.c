#include "reports/loop_report.h"

#include "reports/board.h"
#include "reports/path_text.h"

#include "base/memory.h"

#include <inttypes.h>
#include <string.h>

enum { MOST_LISTED = 20 };

const char *cli_loop_text(const lw_model *model, const lw_loop *loop, char text[CLI_LOOP_TEXT]) {
    char *end = text;
    for (int place = 0; place < loop->length; place++) {
        const char *name = model->commands[loop->commands[place]].name;
        size_t size = strnlen(name, CLI_LOOP_TEXT / LW_MAX_LOOP - 1);
        memcpy(end, name, size);
        end += size;
        *end++ = ' ';
    }
    end[loop->length ? -1 : 0] = 0;
    return text;
}

static uint64_t count_loops(const lw_solution *solution) {
    uint64_t loops = 0;
    for (int length = 1; length <= solution->lengths; length++) {
        loops += solution->loops[length - 1];
    }
    return loops;
}

static void print_table(cli_app *app, const lw_solution *solution) {
    char wins[32], loops[32];
    uint64_t most = 0;
    for (int length = 0; length < solution->lengths; length++) {
        most = LW_MAX(most, solution->loops[length]);
    }
    int wins_width = LW_MAX((int)strlen(cli_grouped(solution->wins, wins)), 4);
    int loops_width = LW_MAX((int)strlen(cli_grouped(most, loops)), 5);
    cli_print(app, CLI_DIM, "  length  %*s  %*s\n", wins_width, "wins", loops_width, "loops");
    for (int length = 1; length <= solution->lengths; length++) {
        uint64_t count = solution->by_length[length - 1];
        if (!solution->loops[length - 1]) {
            continue;
        }
        cli_print(app, count ? CLI_PLAIN : CLI_DIM, "  %6d  %*s  %*s\n", length, wins_width,
                  cli_grouped(count, wins), loops_width,
                  cli_grouped(solution->loops[length - 1], loops));
    }
}

static void print_total(cli_app *app, const lw_solution *solution) {
    char wins[32], loops[32];
    int longest = solution->lengths;
    if (!solution->finished) {
        cli_print(app, CLI_NOTE, "Stopped with lengths 1 to %d of %d counted.\n", longest,
                  solution->asked.max_loop);
        return;
    }
    bool is_one_length = longest > 1 && count_loops(solution) == solution->loops[longest - 1];
    cli_print(app, solution->wins ? CLI_PLAIN : CLI_BAD,
              "%s of the %s loops of %s%d command%s win%s.\n",
              solution->wins ? cli_grouped(solution->wins, wins) : "None",
              cli_grouped(count_loops(solution), loops), is_one_length ? "" : "up to ", longest,
              cli_plural((uint64_t)longest), solution->wins > 1 ? "" : "s");
}

void cli_print_counts(cli_app *app, const lw_solution *solution) {
    if (solution->lengths) {
        print_total(app, solution);
        cli_print(app, CLI_PLAIN, "\n");
        print_table(app, solution);
    }
}

static void print_win(cli_app *app, const lw_model *model, const lw_win *win) {
    char text[CLI_LOOP_TEXT];
    cli_print(app, CLI_BOLD, "%s", cli_loop_text(model, &win->loop, text));
    cli_print(app, CLI_DIM, "  %" PRId64 " tick%s, cost %" PRId64, win->ticks,
              cli_plural((uint64_t)win->ticks), win->cost);
}

static void print_route(cli_app *app, const lw_level *level, const lw_solution *solution,
                        size_t index, bool drawn) {
    const lw_route *route = &solution->routes[index];
    char loops[32];
    cli_print(app, CLI_PLAIN, "Route %zu: ", index + 1);
    print_win(app, lw_level_model(level), &route->simplest);
    if (solution->finished && !solution->more_routes) {
        cli_print(app, CLI_DIM, "; %s loop%s", cli_grouped(route->loops, loops),
                  cli_plural(route->loops));
    }
    cli_print(app, CLI_PLAIN, "\n");
    if (drawn) {
        cli_print_board(app, level, lw_level_start(level), route->cells, route->cell_count);
        cli_print(app, CLI_PLAIN, "\n");
    }
}

static void print_best(cli_app *app, const lw_model *model, const lw_solution *solution) {
    const lw_win *wins[] = {&solution->shortest, &solution->fastest, &solution->cheapest};
    const char *names[] = {"Shortest", "Fastest", "Cheapest"};
    for (size_t i = 0; i < LW_COUNT_OF(wins) && wins[i]->loop.length; i++) {
        cli_print(app, CLI_PLAIN, "%-9s ", names[i]);
        print_win(app, model, wins[i]);
        cli_print(app, CLI_PLAIN, "\n");
    }
}

static void print_headline(cli_app *app, const lw_level_info *info, const lw_solution *solution) {
    char routes[32];
    if (*info->name) {
        cli_print(app, CLI_BOLD, "%s: ", info->name);
    }
    if (solution->wins) {
        cli_print(app, CLI_GOOD, "%s%s route%s.\n",
                  solution->more_routes ? "Over "
                  : solution->finished  ? ""
                                        : "At least ",
                  cli_grouped(solution->route_count, routes),
                  cli_plural(solution->route_count + solution->more_routes));
    } else {
        cli_print(app, CLI_BAD, "No route.\n");
    }
    print_total(app, solution);
    cli_print(app, CLI_PLAIN, "\n");
}

void cli_print_routes(cli_app *app, const lw_level *level, const lw_solution *solution,
                      size_t shown) {
    const lw_level_info *info = lw_level_about(level);
    print_headline(app, info, solution);
    if (!solution->wins) {
        cli_print_board(app, level, lw_level_start(level), NULL, 0);
        if (solution->lengths < LW_MAX_LOOP && !lw_level_model(level)->shape.slot_count) {
            cli_print(app, CLI_DIM, "\nTo try longer loops, add --max-loop %d.\n",
                      LW_MIN(solution->lengths + 2, LW_MAX_LOOP));
        }
        return;
    }
    size_t listed = LW_MIN(solution->route_count, LW_MAX(shown, MOST_LISTED));
    for (size_t index = 0; index < listed; index++) {
        print_route(app, level, solution, index, index < shown);
    }
    if (listed < solution->route_count) {
        cli_print(app, CLI_DIM, "... and more: --show %zu draws them, and --json lists them.\n",
                  solution->route_count);
    }
    cli_print(app, CLI_PLAIN, "%s", listed > shown ? "\n" : "");
    print_best(app, lw_level_model(level), solution);
    cli_print(app, CLI_PLAIN, "\n");
    print_table(app, solution);
}
