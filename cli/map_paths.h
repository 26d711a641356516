/* `path` on a Moving AI map. */
#ifndef CLI_MAP_PATHS_H
#define CLI_MAP_PATHS_H

#include "app.h"

/* The length of each row of a scenario. */
lw_status cli_run_scenario(cli_app *app, const char *map_path, const char *scenario_path);

/* One path. */
lw_status cli_find_on_map(cli_app *app, const char *map_path, lw_cell from, lw_cell to);

#endif
