#include "commands.h"
#include "generating.h"
#include "shards/count_shards.h"

#include <string.h>

static lw_status join(cli_app *app, const cli_shards *shards, const char *folder, bool overwrite) {
    if (strcmp(shards->command, "generate") == 0) {
        return cli_merge_levels(app, shards, folder, overwrite);
    }
    if (folder) {
        return cli_misuse(app, "--out is for the shards of 'generate'");
    }
    if (strcmp(shards->command, "solve") == 0) {
        return cli_merge_counts(app, shards);
    }
    lw_error error;
    lw_status status =
        lw_fail(&error, LW_E_UNSUPPORTED, "shards of '%.40s' cannot be merged", shards->command);
    return cli_report(app, shards->paths[0], status, &error);
}

static lw_status merge(cli_app *app) {
    const char *folder = NULL;
    int force = 0;
    struct poptOption options[] = {
        {"out", 'o', POPT_ARG_STRING, &folder, 0, "where to write generated levels", "FOLDER"},
        {"force", 'f', POPT_ARG_NONE, &force, 0, "replace files that are there", NULL},
        POPT_TABLEEND};
    LW_TRY(cli_start(app, options, 1, CLI_ANY_NUMBER));
    cli_shards shards;
    lw_status status = cli_load_shards(app, &shards);
    if (status == LW_OK) {
        status = join(app, &shards, folder, force);
    }
    cli_shards_release(&shards);
    return status;
}

const cli_command cli_merge_command = {
    .name = "merge",
    .arguments = "FILE...",
    .summary = "Join the shards of work that was shared among machines",
    .details = "Each file holds the output of one or more runs with --shard I/N, in any order.\n"
               "Shards that are missing, repeated or of different work are refused.\n\n"
               "Examples:\n"
               "  loopwright merge part-*.json\n"
               "  loopwright merge levels-*.json --out pool\n"
               "  parallel loopwright solve big.level --count --shard {}/8 ::: {1..8} |\n"
               "    loopwright merge - --json\n",
    .run = merge,
};
