/* Every command, in the order that --help lists them. NAME is defined in commands/NAME.c as
 * `const cli_command cli_NAME_command`. */
#ifndef CLI_COMMANDS_H
#define CLI_COMMANDS_H

#include "app.h"

/* clang-format off */
#define CLI_COMMANDS(X) \
    X(play) \
    X(studio) \
    X(solve) \
    X(run) \
    X(check) \
    X(analyze) \
    X(suggest) \
    X(path) \
    X(generate) \
    X(curate) \
    X(pack) \
    X(render) \
    X(merge) \
    X(convert) \
    X(export) \
    X(playtest) \
    X(kinds) \
    X(manual)

/* clang-format on */

#define CLI_DECLARE(name) extern const cli_command cli_##name##_command;
CLI_COMMANDS(CLI_DECLARE)

/* Ends with NULL. */
extern const cli_command *const cli_commands[];

#endif
