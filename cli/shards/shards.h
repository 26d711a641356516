/* Work that is cut into parts for several machines. Each part prints one JSON object, whose "shard"
 * member says what it is part of. */
#ifndef CLI_SHARDS_SHARDS_H
#define CLI_SHARDS_SHARDS_H

#include "app.h"

#include "base/json.h"

#include <jansson.h>

/* Reads the I/N of --shard; NULL gives 0 and 0. */
lw_status cli_read_shard(cli_app *app, const char *text, int *shard, int *shards);

/* Opens the "shard" object. Add whatever the parts must agree on, and then end it. */
void cli_begin_shard(lw_json *json, const char *command, int shard, int shards);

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
