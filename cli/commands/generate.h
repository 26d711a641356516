#ifndef CLI_COMMANDS_GENERATE_H
#define CLI_COMMANDS_GENERATE_H

#include "app.h"

/* Where generated levels go. With no folder they are printed. */
typedef struct cli_destination {
    const char *folder;
    int force;
} cli_destination;

/* Serves the app's generate request, writes the levels and reports. `sketch_path` is for messages,
 * and may be NULL. */
lw_status cli_generate(cli_app *app, cli_destination *destination, const char *sketch_path);

#endif
