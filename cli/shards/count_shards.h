/* A count of winning loops, in shards. */
#ifndef CLI_SHARDS_COUNT_SHARDS_H
#define CLI_SHARDS_COUNT_SHARDS_H

#include "shards/shards.h"

lw_status cli_print_count_shard(cli_app *app, const lw_level *level, const lw_solution *part);

/* Prints what `solve --count` would have. */
lw_status cli_merge_counts(cli_app *app, const cli_shards *shards);

#endif
