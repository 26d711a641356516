#include "commands/generate.h"

#include "answer.h"
#include "commands.h"
#include "files/pack_files.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct file_name {
    char text[48];
} file_name;

static file_name name_file(const cli_app *app, int number) {
    file_name name;
    snprintf(name.text, sizeof name.text, "seed%" PRId64 "-%03d.level",
             lw_request_number(&app->request, "seed", 1), number + 1);
    return name;
}

/* Says so before the work is done, and not after, if a file is in the way. */
static lw_status check_folder(cli_app *app, const char *folder) {
    int shard;
    int shards;
    lw_error error;
    LW_TRY(cli_report_served(app, NULL, lw_request_shard(&app->request, &shard, &shards, &error),
                             &error));
    int64_t count = lw_request_number(&app->request, "count", 1);
    for (int i = shards ? shard - 1 : 0; i < count; i += shards ? shards : 1) {
        LW_TRY(cli_expect_no_file(app, folder, name_file(app, i).text));
    }
    return LW_OK;
}

static lw_status tell(cli_app *app, const lw_report *report, void *user) {
    const char *folder = ((const cli_destination *)user)->folder;
    const lw_generated *generated = &report->generate;
    if (lw_request_text(&report->request, "shard")) {
        return cli_print_json(app, lw_report_json(report), LW_OK);
    }
    for (size_t i = 0; i < generated->count; i++) {
        const lw_generated_level *made = &generated->items[i];
        if (!folder) {
            cli_print(app, CLI_PLAIN, "%s%s", i ? "\n" : "", made->text);
            continue;
        }
        cli_print(app, CLI_BOLD, "%s", name_file(app, made->number).text);
        cli_print(app, CLI_DIM, "  difficulty %.1f  ", made->difficulty);
        cli_print(app, CLI_PLAIN, "%s\n", lw_draft_get(lw_level_draft(made->level), "solution", 0));
    }
    if (folder) {
        cli_print(app, CLI_GOOD, "Wrote %zu level%s to %s.\n", generated->count,
                  generated->count == 1 ? "" : "s", folder);
    }
    return LW_OK;
}

lw_status cli_generate(cli_app *app, cli_destination *destination, const char *sketch_path) {
    const char *folder = destination->folder;
    LW_TRY(folder && !destination->force ? check_folder(app, folder) : LW_OK);
    lw_report report;
    lw_error error = {0};
    lw_status status = lw_serve(&app->request, app->job, &report, &error);
    lw_status shown = LW_OK;
    for (size_t i = 0; folder && shown == LW_OK && i < report.generate.count; i++) {
        const lw_generated_level *made = &report.generate.items[i];
        shown = cli_save_file(app, folder, name_file(app, made->number).text, made->text,
                              destination->force);
    }
    shown = shown == LW_OK ? cli_show_report(app, &report, tell, destination) : shown;
    lw_report_release(&report);
    LW_TRY(shown);
    return cli_report_served(app, error.line ? sketch_path : NULL, status, &error);
}

/* A sketch or a sample may be in any format; a request holds it as .level text. */
static lw_status read_level(cli_app *app, const char *option, const char *path) {
    lw_error error;
    lw_draft *draft;
    LW_TRY(cli_report(app, path, cli_read_draft(app, path, &draft, &error), &error));
    char *text = lw_draft_write_plain(draft);
    lw_draft_destroy(draft);
    lw_status status = text ? cli_set_option(app, option, text) : cli_out_of_memory(app);
    lw_free(text);
    return status;
}

static lw_status generate(cli_app *app) {
    cli_destination destination = {0};
    struct poptOption options[] = {
        {"out", 'o', POPT_ARG_STRING, &destination.folder, 0,
         "where to write; default: print the levels", "FOLDER"},
        {"force", 'f', POPT_ARG_NONE, &destination.force, 0, "replace files that are there", NULL},
        POPT_TABLEEND};
    LW_TRY(cli_start(app, options, 0, 0));
    LW_TRY(cli_refuse(app, destination.force && !destination.folder, "--force", "without --out"));
    const char *option = lw_request_text(&app->request, "sketch") ? "sketch" : "like";
    const char *given = lw_request_text(&app->request, option);
    if (!given) {
        return cli_generate(app, &destination, NULL);
    }
    char *path = strdup(given);
    lw_status status = path ? read_level(app, option, path) : cli_out_of_memory(app);
    status = status == LW_OK ? cli_generate(app, &destination, path) : status;
    free(path);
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
    .is_request = true,
};
