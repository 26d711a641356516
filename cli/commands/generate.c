#include "commands.h"
#include "files/level_files.h"
#include "generating.h"

/* A sketch may be in any format; a request holds it as .level text. */
static lw_status read_sketch(cli_app *app, const char *path, char **text) {
    lw_error error;
    lw_draft *draft;
    LW_TRY(cli_report(app, path, cli_read_draft(app, path, &draft, &error), &error));
    *text = lw_draft_write(draft);
    lw_draft_destroy(draft);
    return *text ? LW_OK : cli_out_of_memory(app);
}

static lw_status generate(cli_app *app) {
    static const char *const help[CLI_WISHES][2] = {
        [CLI_SEED] = {"the same seed gives the same levels; default: 1", "N"},
        [CLI_COUNT] = {"how many levels; default: 1", "N"},
        [CLI_WITH] = {"kinds that each level must need", "KIND,KIND"},
        [CLI_MODE] = {"loop (the default) or walk", "MODE"},
        [CLI_LOOP] = {"commands in the shortest winning loop; default: 4", "N"},
        [CLI_STEPS] = {"walk mode: the least steps in a solution; default: 12", "N"},
        [CLI_SIZE] = {"of the map with its outer walls; default: 9x8, more if long", "WxH"},
        [CLI_PALETTE] = {"the palette, as in a level", "LIST"},
        [CLI_BUDGET] = {"'tight': only as much as the solution needs", "tight"},
        [CLI_DIFFICULTY] = {"the computed difficulty, up to 10, give or take 1", "D"},
        [CLI_EFFORT] = {"levels compared for each one kept; default: 2", "N"},
        [CLI_LOCK] = {"floor of the sketch to leave empty", "'X,Y X,Y-X,Y'"},
        [CLI_SKETCH] = {"complete this level, building only on its empty floor", "LEVEL"},
    };
    cli_request request = {0};
    const char *shard = NULL;
    int force = 0;
    struct poptOption options[CLI_WISHES + 4] = {
        [CLI_WISHES] = {"out", 'o', POPT_ARG_STRING, &request.folder, 0,
                        "where to write; default: print the levels", "FOLDER"},
        {"force", 'f', POPT_ARG_NONE, &force, 0, "replace files that are there", NULL},
        {"shard", 0, POPT_ARG_STRING, &shard, 0, "make part I of N, and print it for merge", "I/N"},
        POPT_TABLEEND};
    for (int i = 0; i < CLI_WISHES; i++) {
        options[i] = (struct poptOption){
            cli_wish_names[i], 0, POPT_ARG_STRING, &request.wishes[i], 0, help[i][0], help[i][1]};
    }
    LW_TRY(cli_start(app, options, 0, 0));
    LW_TRY(cli_read_shard(app, shard, &request.shard, &request.shards));
    request.overwrite = force;
    request.sketch_path = request.wishes[CLI_SKETCH];
    char *sketch = NULL;
    if (request.sketch_path) {
        LW_TRY(read_sketch(app, request.sketch_path, &sketch));
    }
    request.wishes[CLI_SKETCH] = sketch;
    lw_status status = cli_generate(app, &request);
    lw_free(sketch);
    return status;
}

const cli_command cli_generate_command = {
    .name = "generate",
    .arguments = "",
    .summary = "Make new levels that have exactly one route",
    .details = "Every kind asked for is needed, no piece is clutter, and no two levels are alike.\n"
               "Each carries its solution and passes 'check'. 'loopwright kinds' lists the kinds.\n"
               "The exit status is 3 when the search gives up; finished levels are kept.\n\n"
               "Examples:\n"
               "  loopwright generate --seed 7 --count 20 --loop 5 --with portal,guard --out pool\n"
               "  loopwright generate --mode walk --steps 20 --with 'crate,plate action=hold'\n"
               "  loopwright generate --sketch room.level --lock 1,1-3,1 --with spikes\n",
    .run = generate,
};
