#include "play/export.h"
#include "base/json.h"
#include "commands.h"
#include "files/pack_files.h"
#include "page.h"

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

/* NULL when out of memory. */
static char *page_with(const char *page, const char *title, const lw_pack *pack) {
    char *text = lw_pack_write(pack, true), *html = NULL;
    uLongf size = text ? compressBound(strlen(text)) : 0;
    char *packed = text ? malloc(size) : NULL;
    if (packed && compress((Bytef *)packed, &size, (const Bytef *)text, strlen(text)) == Z_OK) {
        html = lw_export_page(page, title, (lw_span){packed, size});
    }
    free(packed);
    lw_free(text);
    return html;
}

static lw_status export_pack(cli_app *app, const lw_pack *pack, const char *path, bool overwrite) {
    lw_error error;
    lw_span page;
    LW_TRY(cli_report(app, NULL, cli_game_page(&page, &error), &error));
    lw_level *only = NULL;
    if (lw_pack_about(pack).level_count == 1) {
        LW_TRY(cli_report(app, NULL, lw_pack_load(pack, 0, app->registry, &only, &error), &error));
    }
    const char *name = only ? lw_level_about(only)->name : "";
    char *html = page_with(page.at, *name ? name : lw_pack_about(pack).title, pack);
    lw_level_destroy(only);
    size_t size = html ? strlen(html) : 0;
    lw_status status =
        html ? cli_write_file(path, html, size, overwrite, &error) : lw_fail_memory(&error);
    lw_free(html);
    LW_TRY(cli_report(app, path, status, &error));
    return announce(app, path, pack, size);
}

static lw_status run(cli_app *app) {
    const char *out = NULL;
    int force = 0;
    struct poptOption options[] = {
        {"out", 'o', POPT_ARG_STRING, &out, 0, "the .html file to write", "FILE"},
        {"force", 'f', POPT_ARG_NONE, &force, 0, "replace the file if it exists", NULL},
        POPT_TABLEEND};
    LW_TRY(cli_start(app, options, 0, 1));
    if (!out || !(cli_has_extension(out, ".html") || cli_has_extension(out, ".htm") ||
                  strcmp(out, "-") == 0)) {
        return cli_misuse(app, "name the page to write, such as --out game.html");
    }
    lw_pack *pack;
    LW_TRY(cli_load_pack(app, app->arg_count ? app->args[0] : NULL, &pack));
    lw_status status = export_pack(app, pack, out, force);
    lw_pack_destroy(pack);
    return status;
}

const cli_command cli_export_command = {
    .name = "export",
    .arguments = "[PATH]",
    .summary = "Write a game as one HTML file that plays offline",
    .details =
        "PATH is a pack, a folder of levels or one level; without it, the campaign. A single\n"
        "level opens straight into play. For itch.io, name the file index.html.\n\n"
        "Examples:\n"
        "  loopwright export my-game --out index.html\n"
        "  loopwright export stairway.level --out stairway.html\n",
    .run = run,
};
