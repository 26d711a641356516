#include "base/json.h"
#include "commands.h"
#include "files/pack_files.h"

#include <string.h>

static lw_status bundle(cli_app *app, const lw_pack *pack, const char *path, bool overwrite) {
    char *text = lw_pack_write(pack, true);
    if (!text) {
        return cli_out_of_memory(app);
    }
    lw_error error;
    lw_status status = strlen(text) > LW_MAX_PACK_TEXT
                           ? lw_fail(&error, LW_E_TOO_LARGE, "a bundled pack has at most %u MiB",
                                     LW_MAX_PACK_TEXT >> 20)
                           : cli_write_file(path, text, strlen(text), overwrite, &error);
    lw_free(text);
    return cli_report(app, path, status, &error);
}

static lw_status print_coverage(cli_app *app, const lw_pack *pack) {
    lw_error error;
    lw_coverage *coverage;
    lw_status status = lw_coverage_create(pack, app->registry, app->job, &coverage, &error);
    if (!coverage) {
        return cli_report(app, NULL, status, &error);
    }
    cli_clear_progress(app);
    char *report = app->json ? lw_coverage_json(coverage) : lw_coverage_tables(coverage);
    lw_coverage_destroy(coverage);
    if (app->json || !report) {
        LW_TRY(cli_print_json(app, report, LW_OK));
    } else {
        cli_print(app, CLI_PLAIN, "%s", report);
        lw_free(report);
    }
    return cli_report(app, NULL, status, &error);
}

static lw_status print_contents(cli_app *app, const lw_pack *pack) {
    if (app->json) {
        lw_json json = {0};
        lw_json_pack(&json, NULL, pack);
        return cli_print_json(app, lw_buffer_take(&json.out), LW_OK);
    }
    lw_pack_info info = lw_pack_about(pack);
    cli_print(app, CLI_BOLD, "%s\n", info.title);
    for (int i = 0; i < info.chapter_count; i++) {
        lw_chapter chapter = lw_pack_chapter(pack, i);
        cli_print(app, CLI_NOTE, "\n%s%s", chapter.title, *chapter.title ? "\n" : "");
        for (int level = chapter.first; level < chapter.first + chapter.count; level++) {
            lw_pack_entry entry = lw_pack_level(pack, level);
            char needs[100];
            lw_pack_describe_needs(pack, level, needs, sizeof needs);
            cli_print(app, CLI_PLAIN, "%5d  %s", level + 1, entry.file);
            cli_print(app, CLI_DIM, "%s%s%s\n", *needs ? "  " : "",
                      entry.optional ? "Optional. " : "", needs);
        }
    }
    return LW_OK;
}

static lw_status pack(cli_app *app) {
    const char *out = NULL;
    int coverage = 0;
    int force = 0;
    struct poptOption options[] = {
        {"coverage", 0, POPT_ARG_NONE, &coverage, 0, "show which level uses which mechanic", NULL},
        {"out", 'o', POPT_ARG_STRING, &out, 0, "bundle into FILE.pack, or unpack into a folder",
         "PATH"},
        {"force", 'f', POPT_ARG_NONE, &force, 0, "replace files that are there", NULL},
        POPT_TABLEEND};
    LW_TRY(cli_start(app, options, 0, 1));
    bool to_output = out && strcmp(out, "-") == 0;
    LW_TRY(cli_refuse(app, force && !out, "--force", "without --out"));
    LW_TRY(cli_refuse(app, coverage && to_output, "--coverage", "with '--out -'"));
    lw_pack *loaded;
    LW_TRY(cli_load_pack(app, app->arg_count ? app->args[0] : NULL, &loaded));
    lw_status status = LW_OK;
    if (out) {
        status = to_output || cli_has_extension(out, ".pack")
                     ? bundle(app, loaded, out, force)
                     : cli_save_pack(app, loaded, out, "levels.pack", force);
    }
    if (status == LW_OK && !to_output) {
        status = coverage ? print_coverage(app, loaded) : print_contents(app, loaded);
    }
    lw_pack_destroy(loaded);
    return status;
}

const cli_command cli_pack_command = {
    .name = "pack",
    .arguments = "[PACK|FOLDER]",
    .summary = "List a pack, bundle it into one file, or unpack it",
    .details = "With no argument it takes the built-in campaign.\n\n"
               "Examples:\n"
               "  loopwright pack cellars --coverage\n"
               "  loopwright pack cellars --out cellars.pack\n"
               "  loopwright pack --out my-campaign\n",
    .run = pack,
};
