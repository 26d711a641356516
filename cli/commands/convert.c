#include "commands.h"
#include "files/collection_files.h"
#include "files/level_files.h"
#include "files/level_source.h"
#include "files/mapping_draft.h"

#include "base/json.h"

#include <string.h>
#include <unistd.h>

static lw_status draft_mapping(cli_app *app, const char *from, const char *to, bool force) {
    cli_paths paths = {0};
    lw_error error;
    char *text = NULL;
    lw_status status = cli_draft_mapping(app, from, &paths, &text, &error);
    cli_report(app, paths.count == 1 ? paths.items[0] : from, status, &error);
    cli_paths_release(&paths);
    LW_TRY(status);
    status = cli_write_file(to, text, strlen(text), force, &error);
    lw_free(text);
    return cli_report(app, to, status, &error);
}

static lw_status read_playable(cli_app *app, const char *path, bool unfinished, lw_draft **draft) {
    lw_error error;
    lw_level *level = NULL;
    lw_status status = cli_read_draft(app, path, draft, &error);
    if (status == LW_OK && !unfinished) {
        status = lw_level_create(*draft, &level, &error);
    }
    lw_level_destroy(level);
    return cli_report(app, path, status, &error);
}

/* All of IN's levels go after OUT's last, or none does. */
static lw_status convert_to_collection(cli_app *app, bool force, bool unfinished) {
    const char *to = app->args[1];
    if (!force && access(to, F_OK) == 0) {
        return cli_misuse(app, "'%s' exists; add --force to put the levels after its last", to);
    }
    cli_paths paths = {0};
    cli_collection file = {0};
    lw_error error;
    lw_status status = cli_find_levels(app, app->args[0], &paths);
    if (status == LW_OK) {
        status =
            cli_report(app, to, cli_collection_begin(&file, app->registry, to, &error), &error);
    }
    for (size_t i = 0; status == LW_OK && i < paths.count; i++) {
        lw_draft *draft;
        status = read_playable(app, paths.items[i], unfinished, &draft);
        if (status == LW_OK) {
            status =
                cli_report(app, paths.items[i], cli_collection_add(&file, draft, &error), &error);
        }
        lw_draft_destroy(draft);
    }
    if (status == LW_OK) {
        status = cli_write_file(to, file.bytes.text, file.bytes.size, force, &error);
        cli_report(app, to, status, &error);
    }
    lw_buffer_release(&file.bytes);
    cli_paths_release(&paths);
    return status;
}

static lw_status convert_level(cli_app *app, bool force, bool unfinished, cli_paths *made) {
    const char *from = app->args[0];
    const char *to = app->args[1];
    if (cli_format_of(to) == LW_FORMAT_UNKNOWN && strcmp(to, "-") != 0 &&
        !cli_level_number_in(to)) {
        return cli_misuse(
            app, "OUT must end in .level, .tres, .tmx, .tmj, .xsb, .sok, .txt or .mapping");
    }
    lw_error error;
    lw_draft *draft;
    lw_status status = read_playable(app, from, unfinished, &draft);
    if (status == LW_OK && cli_is_of_a_game(draft) && cli_format_of(to) > LW_FORMAT_LEVEL) {
        status =
            cli_misuse(app, "a PuzzleScript level needs its game's rules, so OUT must end in .txt");
    }
    if (status == LW_OK) {
        status = cli_report(app, to, cli_save_draft(app, to, draft, force, made, &error), &error);
    }
    lw_draft_destroy(draft);
    return status;
}

static lw_status tell(cli_app *app, const cli_paths *made) {
    const char *to = app->args[1];
    if (app->json) {
        lw_json json = {0};
        lw_json_object(&json, NULL);
        lw_json_string(&json, "written", to);
        lw_json_array(&json, "companions");
        for (size_t i = 0; i < made->count; i++) {
            lw_json_string(&json, NULL, made->items[i]);
        }
        lw_json_end_array(&json);
        lw_json_end_object(&json);
        return cli_print_json(app, lw_buffer_take(&json.out), LW_OK);
    }
    cli_print(app, CLI_PLAIN, "Wrote %s\n", to);
    for (size_t i = 0; i < made->count; i++) {
        cli_print(app, CLI_DIM, "Wrote %s, which it needs\n", made->items[i]);
    }
    if (cli_has_extension(to, ".mapping")) {
        cli_print(app, CLI_NOTE, "It is a draft: check each line, and fill in each '?'.\n");
    }
    return LW_OK;
}

static lw_status convert(cli_app *app) {
    int force = 0;
    int unfinished = 0;
    struct poptOption options[] = {
        {"force", 'f', POPT_ARG_NONE, &force, 0, "save over OUT if it exists", NULL},
        {"unfinished", 0, POPT_ARG_NONE, &unfinished, 0, "allow a level that cannot be played yet",
         NULL},
        POPT_TABLEEND};
    LW_TRY(cli_start(app, options, 2, 2));
    LW_TRY(cli_refuse(app, unfinished && cli_has_extension(app->args[1], ".mapping"),
                      "--unfinished", "to drafting a mapping"));
    cli_paths made = {0};
    lw_status status = cli_has_extension(app->args[1], ".mapping")
                           ? draft_mapping(app, app->args[0], app->args[1], force)
                       : cli_names_collection(app->args[1])
                           ? convert_to_collection(app, force, unfinished)
                           : convert_level(app, force, unfinished, &made);
    if (status == LW_OK && strcmp(app->args[1], "-") != 0) {
        status = tell(app, &made);
    }
    cli_paths_release(&made);
    return status;
}

const cli_command cli_convert_command = {
    .name = "convert",
    .arguments = "IN OUT",
    .summary = "Turn a level into a Godot resource, a Tiled map or text, or draft a mapping",
    .details =
        "Formats go by extension: .level, .tres, .tmx and .tmj; .tscn, .json and .csv through a\n"
        "mapping; and for IN also .ldtk, .ldtkl and a Moving AI .map.\n"
        "An OUT that ends in .xsb, .sok or .txt gets all of IN's levels after its own; OUT#3\n"
        "replaces its third.\n"
        "Saving over a resource or a map changes the level in it and keeps all else.\n"
        "An OUT that ends in .mapping is drafted from a studio's own file, or from\n"
        "a folder of them.\n\n"
        "Examples:\n"
        "  loopwright convert stairway.level game/levels/stairway.tres\n"
        "  loopwright convert 'world.ldtk#Cave' cave.tmx\n"
        "  loopwright convert levels/01.tres levels/loopwright.mapping\n",
    .run = convert,
    .takes_level = true,
};
