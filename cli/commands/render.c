#include "base/json.h"
#include "base/memory.h"
#include "commands.h"
#include "files/collection_files.h"
#include "files/pack_files.h"
#include "files/theme_files.h"
#include "loopwright/design.h"
#include "loopwright/image.h"
#include "loopwright/path.h"
#include "loopwright/solve.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

typedef struct request {
    cli_app *app;
    const char *path;
    char *out, *theme_pack;
    lw_theme *theme;
    int route, intended, heat, paper, bare, force;
    int cell, columns;
} request;

static lw_status as_svg(const lw_picture *picture, lw_job *job, lw_bytes *file, lw_error *error) {
    char *text = lw_picture_svg(picture);
    if (!text) {
        return lw_fail(error, LW_E_MEMORY,
                       "the picture needs more memory than there is, or than --memory allows");
    }
    *file = (lw_bytes){text, strlen(text)};
    return LW_OK;
}

typedef lw_status encoder(const lw_picture *picture, lw_job *job, lw_bytes *file, lw_error *error);

static encoder *encoder_for(const char *path) {
    if (cli_has_extension(path, ".svg") || strcmp(path, "-") == 0) {
        return as_svg;
    }
    if (cli_has_extension(path, ".png")) {
        return lw_picture_png;
    }
    return cli_has_extension(path, ".pdf") ? lw_picture_pdf : NULL;
}

static bool wants_gif(const request *asked) {
    return cli_has_extension(asked->out, ".gif");
}

static bool wants_run(const request *asked) {
    return wants_gif(asked) || asked->route || asked->intended || asked->app->arg_count > 1;
}

static bool wants_contact_sheet(const request *asked) {
    return cli_is_folder(asked->path) || cli_has_extension(asked->path, ".pack") ||
           cli_count_collection_levels(asked->app->registry, asked->path) > 1;
}

static lw_status check_request(const request *asked) {
    cli_app *app = asked->app;
    if (!asked->out || !(wants_gif(asked) || encoder_for(asked->out))) {
        return cli_misuse(app, "give --out a file ending in .svg, .png, .pdf or .gif");
    }
    bool adorned = wants_run(asked) || asked->heat || asked->bare || asked->cell;
    if (wants_contact_sheet(asked) && (adorned || asked->paper || asked->theme_pack)) {
        return cli_misuse(app, "a pack or folder makes a contact sheet, as .svg, .png or .pdf, and "
                               "only --columns changes it; name one level for the rest");
    }
    if (!wants_contact_sheet(asked) && asked->columns) {
        return cli_misuse(app, "--columns is for a pack or a folder");
    }
    if (asked->paper && adorned) {
        return cli_misuse(app, "--paper makes a .pdf, .svg or .png with no other drawing option");
    }
    if (asked->heat && wants_gif(asked)) {
        return cli_misuse(app, "a heat map is a still picture: use .svg, .png or .pdf");
    }
    LW_TRY(cli_refuse(app, asked->route && (asked->intended || app->arg_count > 1), "--route",
                      "with commands or --intended, since it draws the best solution"));
    if (asked->intended && app->arg_count > 1) {
        return cli_misuse(app, "give either commands or --intended");
    }
    if (app->json && strcmp(asked->out, "-") == 0) {
        return cli_misuse(app, "--json and '--out -' cannot share standard output");
    }
    return LW_OK;
}

/* `gif` is NULL for a still picture. */
static lw_status announce(const request *asked, int width, int height, const lw_gif_report *gif) {
    cli_app *app = asked->app;
    cli_clear_progress(app);
    if (app->json) {
        lw_json json = {0};
        lw_json_object(&json, NULL);
        lw_json_string(&json, "file", asked->out);
        lw_json_int(&json, "width", width);
        lw_json_int(&json, "height", height);
        if (gif) {
            lw_json_string(&json, "outcome", lw_outcome_name(gif->outcome));
            lw_json_int(&json, "ticks", gif->ticks);
            lw_json_int(&json, "ticks_shown", gif->ticks_shown);
            lw_json_int(&json, "frames", gif->frames);
        }
        lw_json_end_object(&json);
        return cli_print_json(app, lw_buffer_take(&json.out), LW_OK);
    }
    if (strcmp(asked->out, "-") != 0) {
        cli_print(app, CLI_PLAIN, "Wrote %s (%d x %d)\n", asked->out, width, height);
    }
    if (gif && gif->ticks_shown < gif->ticks) {
        cli_print(app, CLI_NOTE, "It shows the first %" PRId64 " of %" PRId64 " ticks.\n",
                  gif->ticks_shown, gif->ticks);
    }
    return LW_OK;
}

/* Reports how drawing went, and writes and destroys the picture. */
static lw_status deliver(const request *asked, lw_status drawn, lw_picture *picture,
                         lw_error *error) {
    LW_TRY(cli_report(asked->app, asked->path, drawn, error));
    lw_bytes file = {0};
    lw_status status = encoder_for(asked->out)(picture, asked->app->job, &file, error);
    if (status == LW_OK) {
        status = cli_write_file(asked->out, file.data, file.size, asked->force, error);
    }
    lw_free(file.data);
    int width = lw_picture_width(picture);
    int height = lw_picture_height(picture);
    lw_picture_destroy(picture);
    LW_TRY(cli_report(asked->app, asked->out, status, error));
    return announce(asked, width, height, NULL);
}

/* Reports a search for solutions, which may have proved that there are none to draw. */
static lw_status report_search(const request *asked, lw_status status, const lw_error *error) {
    cli_app *app = asked->app;
    if (status != LW_NO) {
        return cli_report(app, asked->path, status, error);
    }
    cli_clear_progress(app);
    if (app->json) {
        return cli_print_json(app, strdup("{\"file\": null}"), LW_NO);
    }
    fputs("The level cannot be won, so nothing was written. Give commands to draw a run anyway.\n",
          stderr);
    return LW_NO;
}

static lw_status copy_commands(const uint8_t *items, size_t count, lw_commands *commands,
                               lw_error *error) {
    *commands = (lw_commands){lw_duplicate(items, count), count};
    return commands->items ? LW_OK : lw_fail_memory(error);
}

static lw_status find_best(const lw_level *level, lw_job *job, lw_commands *commands,
                           lw_error *error) {
    const lw_level_info *info = lw_level_about(level);
    if (info->mode == LW_MODE_LOOP) {
        lw_win win;
        LW_TRY(lw_first_win(lw_level_model(level), &(lw_win_filter){.max_loop = info->max_loop},
                            job, &win, error));
        return copy_commands(win.loop.commands, (size_t)win.loop.length, commands, error);
    }
    lw_path path;
    lw_status status = lw_path_find(lw_level_model(level), NULL, job, &path, error);
    if (status == LW_OK) {
        status = copy_commands(path.commands, path.steps, commands, error);
    }
    lw_path_release(&path);
    return status;
}

static lw_status choose_commands(const request *asked, const lw_level *level,
                                 lw_commands *commands) {
    cli_app *app = asked->app;
    lw_error error;
    if (app->arg_count > 1) {
        return cli_report(app, NULL, cli_read_commands(app, level, commands, &error), &error);
    }
    const lw_level_info *info = lw_level_about(level);
    if (asked->intended && !info->solution_count) {
        return cli_misuse(app, "--intended needs a 'solution:' line that the level can play");
    }
    lw_status status = asked->intended ? copy_commands(info->solutions->items,
                                                       info->solutions->count, commands, &error)
                                       : find_best(level, app->job, commands, &error);
    return report_search(asked, status, &error);
}

static lw_status render_gif(const request *asked, const lw_level *level,
                            const lw_commands *commands) {
    lw_error error;
    lw_bytes file = {0};
    lw_gif_report gif = {0};
    lw_status status = lw_draw_gif(
        level, commands,
        &(lw_draw_options){.cell = asked->cell, .bare = asked->bare, .theme = asked->theme},
        asked->app->job, &file, &gif, &error);
    if (cli_report(asked->app, asked->path, status, &error) == LW_OK) {
        status = cli_write_file(asked->out, file.data, file.size, asked->force, &error);
        cli_report(asked->app, asked->out, status, &error);
    }
    lw_free(file.data);
    return status == LW_OK ? announce(asked, gif.width, gif.height, &gif) : status;
}

static lw_status render_still(const request *asked, const lw_level *level,
                              const lw_commands *route) {
    lw_error error;
    lw_analysis analysis = {0};
    lw_draw_options options = {
        .cell = asked->cell, .bare = asked->bare, .theme = asked->theme, .route = route};
    char caption[64];
    lw_status status = LW_OK;
    if (asked->heat) {
        status = report_search(
            asked, lw_analyze(level, NULL, 0, asked->app->job, &analysis, &error), &error);
        snprintf(caption, sizeof caption, "of %s%zu way%s to win",
                 analysis.ways.capped ? "the first " : "", analysis.ways.count,
                 analysis.ways.count == 1 ? "" : "s");
        options.heat = analysis.heat;
        options.heat_caption = caption;
    }
    if (status == LW_OK) {
        lw_picture *picture = NULL;
        status = asked->paper ? lw_draw_paper_themed(level, asked->theme, &picture, &error)
                              : lw_draw_level(level, &options, asked->app->job, &picture, &error);
        status = deliver(asked, status, picture, &error);
    }
    lw_analysis_release(&analysis);
    return status;
}

static lw_status choose_theme(request *asked) {
    if (!asked->theme_pack) {
        return cli_find_theme(asked->app, asked->path, &asked->theme);
    }
    return strcmp(asked->theme_pack, "none") == 0
               ? LW_OK
               : cli_read_theme(asked->app, asked->theme_pack, &asked->theme);
}

static lw_status render_level(request *asked) {
    lw_level *level = NULL;
    LW_TRY(cli_load_level(asked->app, asked->path, &level));
    lw_commands commands = {0};
    lw_status status = choose_theme(asked);
    if (status == LW_OK && wants_run(asked)) {
        status = choose_commands(asked, level, &commands);
    }
    if (status == LW_OK) {
        status = wants_gif(asked) ? render_gif(asked, level, &commands)
                                  : render_still(asked, level, wants_run(asked) ? &commands : NULL);
    }
    lw_commands_release(&commands);
    lw_theme_destroy(asked->theme);
    lw_level_destroy(level);
    return status;
}

static lw_status render_pack(const request *asked) {
    lw_pack *pack = NULL;
    LW_TRY(cli_load_pack(asked->app, asked->path, &pack));
    lw_error error;
    lw_picture *picture = NULL;
    lw_status status = lw_draw_pack(pack, asked->app->registry, asked->columns, &picture, &error);
    lw_pack_destroy(pack);
    return deliver(asked, status, picture, &error);
}

static lw_status render(cli_app *app) {
    request asked = {.app = app};
    struct poptOption options[] = {
        {"out", 'o', POPT_ARG_STRING, &asked.out, 0, "a .svg, .png, .pdf or .gif file", "FILE"},
        {"route", 0, POPT_ARG_NONE, &asked.route, 0, "draw the best solution's route", NULL},
        {"intended", 0, POPT_ARG_NONE, &asked.intended, 0, "draw the level's first 'solution'",
         NULL},
        {"heat", 0, POPT_ARG_NONE, &asked.heat, 0, "show how many routes cross each cell", NULL},
        {"paper", 0, POPT_ARG_NONE, &asked.paper, 0, "make a kit to print and cut out", NULL},
        {"cell", 0, POPT_ARG_INT, &asked.cell, 0, "the size of a cell", "PIXELS"},
        {"bare", 0, POPT_ARG_NONE, &asked.bare, 0, "the board alone, with no captions", NULL},
        {"columns", 0, POPT_ARG_INT, &asked.columns, 0, "levels in a row of a contact sheet", "N"},
        {"theme", 0, POPT_ARG_STRING, &asked.theme_pack, 0,
         "draw a level in this pack's theme, or in 'none'", "FILE.pack"},
        {"force", 'f', POPT_ARG_NONE, &asked.force, 0, "replace the file if it exists", NULL},
        POPT_TABLEEND,
    };
    LW_TRY(cli_start(app, options, 1, CLI_ANY_NUMBER));
    asked.path = app->args[0];
    LW_TRY(check_request(&asked));
    return wants_contact_sheet(&asked) ? render_pack(&asked) : render_level(&asked);
}

const cli_command cli_render_command = {
    .name = "render",
    .arguments = "PATH [COMMAND...] --out FILE",
    .summary = "Draw a level, a route, a heat map, a run or a pack",
    .details =
        "The file's extension picks the format. A .gif animates the commands given, or else\n"
        "the best solution. A pack or a folder makes a contact sheet. A level is drawn in the\n"
        "theme of a pack that lists it.\n\n"
        "Examples:\n"
        "  loopwright render stairway.level --out stairway.png\n"
        "  loopwright render stairway.level --out best.gif\n"
        "  loopwright render stairway.level right down --out route.svg\n"
        "  loopwright render stairway.level --heat --out heat.png\n"
        "  loopwright render stairway.level --paper --out kit.pdf\n"
        "  loopwright render levels/campaign --out campaign.png\n",
    .run = render,
    .takes_level = true,
};
