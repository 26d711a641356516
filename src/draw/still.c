/* One level, perhaps under a route or a heat map. */
#include "draw/clues.h"
#include "draw/overlay.h"

enum { USUAL_SIDE = 2048, USUAL_CELL = 64 };

static lw_status add_run(lw_picture *picture, const lw_board *board, const lw_draw_options *options,
                         lw_job *job, lw_error *error) {
    lw_runner runner;
    lw_run end;
    lw_status status = lw_rehearse(&runner, board->level, *options->route, job, &end, error);
    if (status == LW_OK) {
        status = lw_add_route(picture, board, &runner, end.outcome, error);
    }
    if (status == LW_OK && !options->bare) {
        lw_add_commands(picture, board->level, options->route, -1,
                        lw_frame_extend(picture, lw_commands_height(picture, options->route)));
        lw_add_verdict(picture, &end, runner.run.tally.ticks,
                       lw_frame_extend(picture, LW_CAPTION_HEIGHT));
    }
    lw_runner_close(&runner);
    return status;
}

static lw_status compose(lw_picture *picture, lw_board board, const lw_draw_options *options,
                         lw_job *job, lw_error *error) {
    lw_frame_begin(picture, &board, options->bare);
    lw_add_ground(picture, &board);
    if (options->heat) {
        lw_add_heat(picture, &board, options->heat);
    }
    if (!options->bare && !options->heat) {
        lw_add_rhythms(picture, &board);
    }
    if (!options->bare && !options->route) {
        lw_add_loop_shape(picture, board.level);
    }
    if (options->route) {
        LW_TRY(add_run(picture, &board, options, job, error));
    } else {
        lw_add_figures(picture, &board, LW_AT_REST);
    }
    if (options->heat) {
        lw_add_heat_numbers(picture, &board, options->heat);
    }
    if (options->heat && !options->bare) {
        lw_add_heat_legend(picture, &board, options->heat, options->heat_caption,
                           lw_frame_extend(picture, LW_CAPTION_HEIGHT));
    }
    return LW_OK;
}

lw_status lw_draw_level(const lw_level *level, const lw_draw_options *options, lw_job *job,
                        lw_picture **picture, lw_error *error) {
    lw_draw_options chosen = options ? *options : (lw_draw_options){0};
    if (chosen.route && !job) {
        return lw_fail(error, LW_E_ARGUMENT, "drawing a route needs a job");
    }
    lw_picture *still = NULL;
    LW_TRY(lw_picture_create(lw_level_registry(level), chosen.theme, lw_level_about(level)->name,
                             chosen.bare ? LW_CLEAR
                                         : lw_theme_colour(chosen.theme, LW_COLOUR_BACKGROUND),
                             job, &still, error));
    lw_board board;
    lw_status status =
        lw_frame_board(&board, still, level, chosen.cell, USUAL_SIDE, USUAL_CELL, error);
    if (status == LW_OK) {
        status = compose(still, board, &chosen, job, error);
    }
    lw_scene_destroy(board.scene);
    return lw_picture_finish(still, status, picture, error);
}
