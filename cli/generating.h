/* What `generate` and `merge` share: a request for levels as it was typed, and acting on it. */
#ifndef CLI_GENERATING_H
#define CLI_GENERATING_H

#include "shards/shards.h"

/* Everything that decides which levels are made. A shard's report repeats it. */
typedef enum cli_wish {
    CLI_SEED,
    CLI_COUNT,
    CLI_WITH,
    CLI_MODE,
    CLI_LOOP,
    CLI_STEPS,
    CLI_SIZE,
    CLI_PALETTE,
    CLI_BUDGET,
    CLI_DIFFICULTY,
    CLI_EFFORT,
    CLI_LOCK,
    CLI_SKETCH, /* the level's text */
    CLI_WISHES,
} cli_wish;

extern const char *const cli_wish_names[CLI_WISHES];

typedef struct cli_request {
    const char *wishes[CLI_WISHES]; /* NULL for the default */
    const char *sketch_path;        /* for messages; may be NULL */
    int shard, shards;              /* 0 for all the levels */
    const char *const *made;        /* as in lw_generate_options */
    const char *folder;             /* NULL prints the levels */
    bool overwrite;
} cli_request;

/* Makes the levels, writes them and reports. */
lw_status cli_generate(cli_app *app, const cli_request *request);

/* Does what one run with no shards would have done. */
lw_status cli_merge_levels(cli_app *app, const cli_shards *shards, const char *folder,
                           bool overwrite);

#endif
