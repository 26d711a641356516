/* Work that is cut into parts for several machines. Each part prints one JSON object, whose "shard"
 * member says what it is part of. */
#ifndef CLI_FILES_SHARD_FILES_H
#define CLI_FILES_SHARD_FILES_H

#include "app.h"

#include <jansson.h>

/* Every part of one piece of work, in order. */
typedef struct cli_shards {
    const char *command;
    size_t count;
    json_t **parts;
    const char **paths; /* that they came from */
} cli_shards;

/* Reads the app's arguments, each a file with one or more parts, and refuses parts that are
 * missing, repeated or of different work. Release them whatever the answer. */
lw_status cli_load_shards(cli_app *app, cli_shards *shards);
void cli_shards_release(cli_shards *shards);

#endif
