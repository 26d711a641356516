#include "commands.h"
#include "files/pack_files.h"

#include "base/text.h"

typedef struct request {
    lw_curate_options options;
    const char *title, *folder;
    bool overwrite, is_partial;
} request;

static lw_status read_count(cli_app *app, const char *option, const char *text, int *count) {
    int64_t number = 0;
    if (text && !lw_span_number(lw_span_of(text), 1, LW_MAX_PACK_LEVELS, &number)) {
        return cli_misuse(app, "%s takes a whole number from 1 to %d", option, LW_MAX_PACK_LEVELS);
    }
    *count = (int)number;
    return LW_OK;
}

static lw_status save(cli_app *app, const request *r, const lw_pack *pack, const char *tables) {
    if (!r->overwrite) {
        LW_TRY(cli_expect_no_file(app, r->folder, "coverage.md"));
    }
    LW_TRY(cli_save_pack(app, pack, r->folder, "levels.pack", r->overwrite));
    return cli_save_file(app, r->folder, "coverage.md", tables, r->overwrite);
}

static lw_status publish(cli_app *app, const request *r, lw_pack *pack,
                         const lw_coverage *coverage) {
    lw_error error;
    if (r->title) {
        LW_TRY(cli_report(app, NULL, lw_pack_set(pack, "title", r->title, &error), &error));
        lw_pack_set(pack, "id", NULL, NULL); /* it is a new game, not the pool renamed */
    }
    char *tables = lw_coverage_tables(coverage);
    lw_status status = !tables     ? cli_out_of_memory(app)
                       : r->folder ? save(app, r, pack, tables)
                                   : LW_OK;
    cli_clear_progress(app);
    if (status == LW_OK && app->json) {
        status = cli_print_json(app, lw_coverage_json(coverage), LW_OK);
    } else if (status == LW_OK) {
        cli_print(app, CLI_PLAIN, "%s\n", tables);
        if (r->folder) {
            cli_print(app, CLI_GOOD, "Wrote %s/levels.pack, its levels and coverage.md.\n",
                      r->folder);
        } else if (!r->is_partial) {
            cli_print(app, CLI_DIM, "Add --out FOLDER to write this pack.\n");
        }
    }
    lw_free(tables);
    return status;
}

static lw_status curate_pool(cli_app *app, request *r, const lw_pack *pool) {
    lw_error error;
    lw_pack *pack;
    lw_coverage *coverage = NULL;
    r->options.coverage = &coverage;
    lw_status status = lw_curate(pool, app->registry, &r->options, app->job, &pack, &error);
    if (status == LW_NO) {
        lw_fail(&error, LW_E_MISSING,
                "too few of its %d levels pass 'check' and differ from each other; lower --count "
                "or add levels",
                lw_pack_about(pool).level_count);
        cli_report(app, app->args[0], LW_INVALID, &error);
        return LW_NO;
    }
    /* What part of the pool gives is shown, but must not replace a pack made from all of it. */
    r->is_partial = status != LW_OK;
    r->folder = r->is_partial ? NULL : r->folder;
    lw_status shown = pack ? publish(app, r, pack, coverage) : LW_OK;
    lw_coverage_destroy(coverage);
    lw_pack_destroy(pack);
    LW_TRY(shown);
    return cli_report(app, app->args[0], status, &error);
}

static lw_status curate(cli_app *app) {
    request r = {0};
    const char *count = NULL;
    const char *chapter_size = NULL;
    int force = 0;
    struct poptOption options[] = {
        {"count", 0, POPT_ARG_STRING, &count, 0, "levels to pick; default: all that are fit", "N"},
        {"chapter-size", 0, POPT_ARG_STRING, &chapter_size, 0, "default: about 8", "N"},
        {"title", 0, POPT_ARG_STRING, &r.title, 0, "default: the pool's", "TEXT"},
        {"out", 'o', POPT_ARG_STRING, &r.folder, 0, "where to write the pack", "FOLDER"},
        {"force", 'f', POPT_ARG_NONE, &force, 0, "replace files that are there", NULL},
        POPT_TABLEEND};
    LW_TRY(cli_start(app, options, 1, 1));
    LW_TRY(cli_refuse(app, force && !r.folder, "--force", "without --out"));
    LW_TRY(read_count(app, "--count", count, &r.options.count));
    LW_TRY(read_count(app, "--chapter-size", chapter_size, &r.options.chapter_size));
    r.overwrite = force;
    lw_pack *pool;
    LW_TRY(cli_load_pack(app, app->args[0], &pool));
    lw_status status = curate_pool(app, &r, pool);
    lw_pack_destroy(pool);
    return status;
}

const cli_command cli_curate_command = {
    .name = "curate",
    .arguments = "POOL",
    .summary = "Pick varied levels from a folder or pack, and put them in teaching order",
    .details = "Walks and loops are kept apart. Within each, difficulty rises and each\n"
               "mechanic is met alone before it is combined. Levels\n"
               "that fail 'check' or repeat another are left out; the exit status is 1 when too\n"
               "few remain.\n\n"
               "Examples:\n"
               "  loopwright curate pool --count 24\n"
               "  loopwright curate pool --count 24 --title 'The Cellars' --out cellars\n",
    .run = curate,
};
