#include "level_files.h"
#include "pack_files.h"

#include "rules/load.h"

#include <stdlib.h>
#include <string.h>

lw_status cli_read_draft(const cli_app *app, const char *path, lw_draft **draft, lw_error *error) {
    lw_buffer text = {0};
    *draft = NULL;
    lw_status status = cli_read_bundled(path, &text, error);
    if (status == LW_NO) {
        status = cli_read_file(path, LW_MAX_TEXT, &text, error);
    }
    if (status == LW_OK) {
        status = lw_draft_read(app->registry, text.text, text.size, draft, error);
    }
    lw_buffer_release(&text);
    return status;
}

lw_status cli_read_level(const cli_app *app, const char *path, lw_level **level, lw_error *error) {
    lw_draft *draft;
    *level = NULL;
    LW_TRY(cli_read_draft(app, path, &draft, error));
    return lw_level_adopt(draft, level, error);
}

lw_status cli_write_draft(const cli_app *app, const char *path, const lw_draft *draft,
                          bool overwrite, lw_error *error) {
    char *text = lw_draft_write(draft);
    lw_status status =
        text ? cli_write_file(path, text, strlen(text), overwrite, error) : lw_fail_memory(error);
    free(text);
    return status;
}

lw_status cli_load_level(cli_app *app, const char *path, lw_level **level) {
    lw_error error;
    return cli_report(app, path, cli_read_level(app, path, level, &error), &error);
}

bool cli_is_level_file(const char *path) {
    return cli_has_extension(path, ".level");
}

lw_status cli_find_levels(cli_app *app, const char *path, cli_paths *paths) {
    if (cli_has_extension(path, ".pack")) {
        return cli_find_pack_levels(app, path, paths);
    }
    if (!cli_is_folder(path)) {
        return cli_paths_add(paths, path) ? LW_OK : cli_out_of_memory(app);
    }
    lw_error error;
    size_t before = paths->count;
    lw_status status = cli_walk_folder(path, cli_is_level_file, paths, &error);
    if (status == LW_OK && paths->count == before) {
        status = lw_fail(&error, LW_E_MISSING, "there are no levels in this folder");
    }
    return cli_report(app, path, status, &error);
}

lw_status cli_read_commands(const cli_app *app, const lw_level *level, lw_commands *commands,
                            lw_error *error) {
    lw_buffer joined = {0};
    for (int i = 1; i < app->arg_count; i++) {
        lw_buffer_format(&joined, "%s ", app->args[i]);
    }
    char *text = lw_buffer_take(&joined);
    lw_status status =
        text ? lw_commands_read(level, text, commands, error) : lw_fail_memory(error);
    free(text);
    return status;
}
