/* One level, perhaps under a route or a heat map. */
#include "draw/frame.h"
#include "draw/overlay.h"

enum { USUAL_SIDE = 2048, USUAL_CELL = 64 };

static lw_status add_run(lw_picture *picture, const lw_board *board, const lw_draw_options *options,
                         lw_job *job, lw_error *error) {
    lw_replay replay;
    lw_status status = lw_replay_begin(&replay, board->level, options->route, job, error);
    if (status == LW_OK) {
        status = lw_add_route(picture, board, &replay, error);
    }
    if (status == LW_OK && !options->bare) {
        lw_add_commands(picture, board->level, options->route, -1,
                        lw_frame_extend(picture, lw_commands_height(picture, options->route)));
        lw_add_verdict(picture, &replay, replay.tally.ticks,
                       lw_frame_extend(picture, LW_CAPTION_HEIGHT));
    }
    lw_replay_release(&replay);
    return status;
}

static lw_status compose(lw_picture *picture, const lw_level *level, const lw_draw_options *options,
                         lw_job *job, lw_error *error) {
    lw_board board;
    LW_TRY(lw_frame_board(level, options->cell, USUAL_SIDE, USUAL_CELL, &board, error));
    lw_frame_begin(picture, &board, options->bare);
    lw_add_tiles(picture, &board);
    if (options->heat) {
        lw_add_heat(picture, &board, options->heat);
    }
    if (options->route) {
        LW_TRY(add_run(picture, &board, options, job, error));
    } else {
        lw_add_actors(picture, &board);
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
    lw_picture *still =
        lw_picture_create(lw_level_about(level)->name, chosen.bare ? LW_CLEAR : LW_BACKDROP);
    if (!still) {
        return lw_fail_memory(error);
    }
    lw_status status = compose(still, level, &chosen, job, error);
    return lw_picture_finish(still, status, picture, error);
}
