#include "loopwright/export.h"
#include "base/json.h"
#include "commands.h"
#include "files/built_in_pages.h"
#include "files/pack_files.h"

#include <stdlib.h>
#include <string.h>
#include <zlib.h>

static lw_status announce(cli_app *app, const char *path, const lw_pack *pack, size_t size) {
    int levels = lw_pack_about(pack).level_count;
    if (strcmp(path, "-") == 0) {
        return LW_OK;
    }
    if (!app->json) {
        cli_print(app, CLI_PLAIN, "Wrote %s: %d level%s, %zu KB. It plays offline in a browser.\n",
                  path, levels, levels == 1 ? "" : "s", (size + 999) / 1000);
        return LW_OK;
    }
    lw_json json = {0};
    lw_json_object(&json, NULL);
    lw_json_string(&json, "file", path);
    lw_json_int(&json, "levels", levels);
    lw_json_uint(&json, "bytes", size);
    lw_json_end_object(&json);
    return cli_print_json(app, lw_buffer_take(&json.out), LW_OK);
}

/* Names every level that cannot be won, or that may not be. */
static lw_status check_levels(cli_app *app, const lw_pack *pack) {
    lw_status verdict = LW_OK;
    for (int i = 0; i < lw_pack_about(pack).level_count; i++) {
        const char *file = lw_pack_level(pack, i).file;
        lw_error error;
        lw_status status = lw_export_check(pack, i, app->registry, app->job, &error);
        if (status == LW_INVALID && error.code == LW_E_UNSUPPORTED) {
            lw_error cause = error;
            lw_fail(&error, cause.code, "%.200s; add --unchecked to write it all the same",
                    cause.message);
        }
        if (status == LW_INVALID || (status == LW_STOPPED && lw_job_stop_code(app->job))) {
            return cli_report(app, file, status, &error);
        }
        if (status == LW_NO) {
            lw_fail(&error, LW_E_BAD_VALUE,
                    "it cannot be won, so nothing was written; mend it, or add --unchecked");
            cli_report(app, file, LW_INVALID, &error);
            verdict = LW_NO;
        } else if (status == LW_STOPPED) {
            lw_fail(&error, error.code,
                    "no win was found in the time given to a level, so nothing was written; give "
                    "it a 'solution:' line, or add --unchecked");
            cli_report(app, file, LW_STOPPED, &error);
            verdict = verdict == LW_NO ? LW_NO : LW_STOPPED;
        }
    }
    return verdict;
}

/* Leaves the pack without its theme, which goes into the page apart, ready to use. */
static lw_status make_page(lw_pack *pack, const lw_registry *registry, char **html,
                           lw_error *error) {
    lw_span page;
    LW_TRY(cli_game_page(&page, error));
    lw_theme *theme;
    LW_TRY(lw_theme_load(pack, registry, &theme, error));
    lw_pack_clear_theme(pack);
    char *text = lw_pack_write(pack, true);
    uLongf size = text ? compressBound(strlen(text)) : 0;
    Bytef *packed = text ? malloc(size) : NULL;
    lw_status status =
        packed && compress(packed, &size, (const Bytef *)text, strlen(text)) == Z_OK
            ? lw_export_themed_page(page.at, pack, theme, registry, packed, size, html, error)
            : lw_fail_memory(error);
    free(packed);
    lw_theme_destroy(theme);
    lw_free(text);
    return status;
}

static lw_status export_pack(cli_app *app, lw_pack *pack, const char *path, bool overwrite) {
    lw_error error;
    char *html = NULL;
    LW_TRY(cli_report(app, NULL, make_page(pack, app->registry, &html, &error), &error));
    size_t size = html ? strlen(html) : 0;
    lw_status status = cli_write_file(path, html, size, overwrite, &error);
    lw_free(html);
    LW_TRY(cli_report(app, path, status, &error));
    cli_clear_progress(app);
    return announce(app, path, pack, size);
}

static lw_status run(cli_app *app) {
    const char *out = NULL;
    int force = 0, unchecked = 0;
    struct poptOption options[] = {
        {"out", 'o', POPT_ARG_STRING, &out, 0, "the .html file to write", "FILE"},
        {"force", 'f', POPT_ARG_NONE, &force, 0, "replace the file if it exists", NULL},
        {"unchecked", 0, POPT_ARG_NONE, &unchecked, 0, "write it even if a level cannot be won",
         NULL},
        POPT_TABLEEND};
    LW_TRY(cli_start(app, options, 0, 1));
    if (!out || !(cli_has_extension(out, ".html") || cli_has_extension(out, ".htm") ||
                  strcmp(out, "-") == 0)) {
        return cli_misuse(app, "name the page to write, such as --out game.html");
    }
    lw_pack *pack;
    LW_TRY(cli_load_pack(app, app->arg_count ? app->args[0] : NULL, &pack));
    lw_status status = unchecked ? LW_OK : check_levels(app, pack);
    if (status == LW_OK) {
        status = export_pack(app, pack, out, force);
    }
    lw_pack_destroy(pack);
    return status;
}

const cli_command cli_export_command = {
    .name = "export",
    .arguments = "[PATH]",
    .summary = "Write a game as one HTML file that plays offline",
    .details =
        "PATH is a pack, a folder of levels or one level; without it, the campaign. A single\n"
        "level opens straight into play. For itch.io, name the file index.html. Nothing is\n"
        "written unless every level is shown to be winnable.\n\n"
        "Examples:\n"
        "  loopwright export my-game --out index.html\n"
        "  loopwright export stairway.level --out stairway.html\n",
    .run = run,
};
