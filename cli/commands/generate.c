#include "commands/generate.h"

#include "answer.h"
#include "commands.h"
#include "files/collection_files.h"
#include "files/pack_files.h"

#include "base/memory.h"
#include "base/text.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct file_name {
    char text[48];
} file_name;

static bool is_for_a_game(const cli_app *app) {
    const char *sketch = lw_request_text(&app->request, "sketch");
    const char *text = sketch ? sketch : lw_request_text(&app->request, "like");
    return text && lw_collection_of(NULL, NULL, text, strlen(text)).format == LW_PUZZLESCRIPT;
}

static file_name name_file(const cli_app *app, int number) {
    file_name name;
    snprintf(name.text, sizeof name.text, "seed%" PRId64 "-%03d.%s",
             lw_request_number(&app->request, "seed", 1), number + 1,
             is_for_a_game(app) ? "txt" : "level");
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

static void tell_of_level(cli_app *app, const lw_generated_level *made) {
    cli_print(app, CLI_DIM, "  difficulty %.1f (%.1f to work out, %.1f to guess)  ",
              made->difficulty, made->reasoning, made->guesswork);
    cli_print(app, CLI_PLAIN, "%s\n", lw_draft_get(lw_level_draft(made->level), "solution", 0));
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
        tell_of_level(app, made);
    }
    if (folder) {
        cli_print(app, CLI_GOOD, "Wrote %zu level%s to %s.\n", generated->count,
                  generated->count == 1 ? "" : "s", folder);
    }
    return LW_OK;
}

static lw_status tell_added(cli_app *app, const lw_report *report, void *path) {
    const lw_generated *generated = &report->generate;
    int first = LW_MAX(cli_count_collection_levels(app->registry, path) - (int)generated->count, 0);
    for (size_t i = 0; i < generated->count; i++) {
        const lw_generated_level *made = &generated->items[i];
        cli_print(app, CLI_BOLD, "level %d", first + (int)i + 1);
        tell_of_level(app, made);
    }
    cli_print(app, CLI_GOOD, "Added %zu level%s to %s.\n", generated->count,
              generated->count == 1 ? "" : "s", (const char *)path);
    return LW_OK;
}

/* The file is read only now, as it may have been edited during a long search. */
static lw_status add_to_collection(cli_app *app, const char *path, const lw_generated *generated) {
    cli_collection file = {0};
    lw_error error;
    lw_status status = cli_collection_begin(&file, app->registry, path, &error);
    for (size_t i = 0; status == LW_OK && i < generated->count; i++) {
        status = cli_collection_add(&file, lw_level_draft(generated->items[i].level), &error);
    }
    if (status == LW_OK && generated->count) {
        status = cli_write_file(path, file.bytes.text, file.bytes.size, true, &error);
    }
    lw_buffer_release(&file.bytes);
    return cli_report(app, path, status, &error);
}

static lw_status generate_into(cli_app *app, const char *path, const char *sketch_path) {
    LW_TRY(add_to_collection(app, path, &(lw_generated){0}));
    lw_report report;
    lw_error error = {0};
    lw_status status = lw_serve(&app->request, app->job, &report, &error);
    cli_clear_progress(app);
    lw_status shown = add_to_collection(app, path, &report.generate);
    if (shown == LW_OK && strcmp(path, "-") != 0) {
        shown = cli_show_report(app, &report, tell_added, (void *)path);
    }
    lw_report_release(&report);
    LW_TRY(shown);
    return cli_report_served(app, error.line ? sketch_path : NULL, status, &error);
}

lw_status cli_generate(cli_app *app, cli_destination *destination, const char *sketch_path) {
    const char *folder = destination->folder;
    bool is_shard = lw_request_text(&app->request, "shard");
    if (folder && cli_names_collection(folder) && !cli_is_folder(folder)) {
        LW_TRY(cli_refuse(app, is_shard, "--shard", "to a file of levels; give that to 'merge'"));
        return generate_into(app, folder, sketch_path);
    }
    if (!folder && !is_shard && !app->json && is_for_a_game(app)) {
        return generate_into(app, "-", sketch_path);
    }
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
    char *level = NULL;
    struct poptOption options[] = {
        {"out", 'o', POPT_ARG_STRING, &destination.folder, 0,
         "a folder, or a game or collection to add to; default: print the levels", "PATH"},
        {"level", 0, POPT_ARG_STRING, &level, 0, "which level of --like or --sketch, from 1", "N"},
        {"force", 'f', POPT_ARG_NONE, &destination.force, 0, "replace files that are there", NULL},
        POPT_TABLEEND};
    LW_TRY(cli_start(app, options, 0, 0));
    LW_TRY(cli_refuse(app, destination.force && !destination.folder, "--force", "without --out"));
    const char *option = lw_request_text(&app->request, "sketch") ? "sketch" : "like";
    const char *given = lw_request_text(&app->request, option);
    LW_TRY(cli_refuse(app, level && !given, "--level", "without --like or --sketch"));
    int64_t number = 0;
    if (level && !lw_span_number(lw_span_of(level), 1, LW_MAX_PACK_LEVELS, &number)) {
        return cli_misuse(app, "--level takes a whole number from 1 to %d", LW_MAX_PACK_LEVELS);
    }
    if (!given) {
        return cli_generate(app, &destination, NULL);
    }
    lw_buffer named = {0};
    lw_buffer_text(&named, given);
    if (level) {
        lw_buffer_format(&named, "#%d", (int)number);
    }
    char *path = lw_buffer_take(&named);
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
               "  loopwright generate --requires 'a crate goes through a rune' --loop 8 --gaps 4\n"
               "  loopwright generate --mode walk --steps 20 --with 'crate,plate action=hold'\n"
               "  loopwright generate --sketch room.level --lock 1,1-3,1 --with spikes\n"
               "  loopwright generate --like game.txt --level 2 --count 3 --out game.txt\n",
    .run = generate,
    .is_request = true,
};
