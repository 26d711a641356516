#include "reports/path_text.h"

#include "reports/board.h"

#include <string.h>

enum { LINE_WIDTH = 78 };

void cli_print_commands(cli_app *app, const lw_model_command *palette, const lw_path *path) {
    size_t column = 0;
    for (size_t step = 0; step < path->steps; step++) {
        const char *name = palette[path->commands[step]].name;
        if (column + 1 + strlen(name) > LINE_WIDTH) {
            cli_print(app, CLI_PLAIN, "\n");
            column = 0;
        }
        cli_print(app, CLI_BOLD, "%s%s", column ? " " : "  ", name);
        column += strlen(name) + (column ? 1 : 2);
    }
    cli_print(app, CLI_PLAIN, "%s", column ? "\n" : "");
}

void cli_print_route(cli_app *app, const lw_level *level, const void *state, const lw_path *path) {
    cli_print(app, CLI_PLAIN, "\n");
    cli_print_board(app, level, state, path->cells, path->cells ? path->steps + 1 : 0);
}

void cli_print_path(cli_app *app, const lw_path_report *found) {
    const lw_path *path = &found->path;
    const lw_obstacle *obstacle = found->has_obstacle ? &found->obstacle : NULL;
    if (!path->commands) {
        cli_print(app, CLI_BAD, "No way");
        cli_print(app, CLI_PLAIN, "%s%s.\n", obstacle ? ": " : "",
                  obstacle ? obstacle->reason : "");
        return;
    }
    lw_cell from = path->cells[0];
    lw_cell to = path->cells[path->steps];
    cli_print(app, CLI_GOOD, "%zu step%s", path->steps, cli_plural(path->steps));
    cli_print(app, CLI_PLAIN, " from %d,%d to %d,%d.\n", from.x, from.y, to.x, to.y);
    cli_print_commands(app, found->commands, path);
}

const char *cli_plural(uint64_t count) {
    return count == 1 ? "" : "s";
}
