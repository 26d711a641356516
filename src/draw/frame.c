#include "draw/frame.h"

#include "draw/words.h"

#include <inttypes.h>

enum { MIN_INNER_WIDTH = 360, MAX_CHIP_ROWS = 4 };

lw_status lw_frame_board(lw_board *board, const lw_picture *picture, const lw_level *level,
                         int cell, int side, int largest, lw_error *error) {
    LW_TRY(lw_board_open(board, picture, level, side, largest, error));
    if (cell < 0 || cell > LW_MAX_CELL_PIXELS) {
        return lw_fail(error, LW_E_BAD_VALUE, "a cell is from 1 to %d pixels wide",
                       LW_MAX_CELL_PIXELS);
    }
    if (cell) {
        board->cell = cell;
    }
    return LW_OK;
}

lw_status lw_rehearse(lw_runner *runner, const lw_level *level, lw_commands commands, lw_job *job,
                      lw_run *end, lw_error *error) {
    const lw_level_info *info = lw_level_about(level);
    LW_TRY(lw_runner_open(runner, lw_level_model(level), info->mode == LW_MODE_LOOP, job, error));
    for (size_t i = 0; i < commands.count; i++) {
        if (commands.items[i] >= info->palette_size) {
            return lw_fail(error, LW_E_ARGUMENT, "command %zu is not in the palette", i + 1);
        }
    }
    if (runner->repeats && !commands.count) {
        return lw_fail(error, LW_E_ARGUMENT, "a loop needs a command");
    }
    runner->shows = runner->without_route = true;
    lw_status status = lw_runner_play(runner, commands, NULL, error);
    *end = runner->run;
    lw_runner_start(runner, commands);
    return status == LW_NO ? LW_OK : status;
}

static int round_up(double pixels) {
    return (int)pixels + (pixels > (int)pixels);
}

void lw_frame_begin(lw_picture *picture, lw_board *board, bool bare) {
    lw_box bounds = lw_board_bounds(board);
    picture->width = round_up(bounds.width);
    picture->height = round_up(bounds.height);
    if (bare) {
        return;
    }
    int inner = LW_MAX(picture->width, MIN_INNER_WIDTH);
    const char *name = lw_level_about(board->level)->name;
    lw_add_words(
        picture, (lw_point){LW_FRAME_MARGIN, 36},
        (lw_font){.size = 21, .colour = lw_colour_for(picture, LW_COLOUR_TEXT), .bold = true},
        inner, 1, name);
    int top = *name ? 72 : 46;
    lw_add_words(picture, (lw_point){LW_FRAME_MARGIN, top - 15},
                 (lw_font){.size = 13, .colour = lw_colour_for(picture, LW_COLOUR_MUTED)}, inner, 1,
                 lw_level_facts(board->level).text);
    int left = LW_FRAME_MARGIN + (inner - picture->width) / 2;
    board->origin = (lw_point){left, top};
    picture->width = inner + 2 * LW_FRAME_MARGIN;
    picture->height += top + LW_FRAME_MARGIN;
}

static int inner_width(const lw_picture *picture) {
    return picture->width - 2 * LW_FRAME_MARGIN;
}

lw_box lw_frame_extend(lw_picture *picture, int height) {
    lw_box room = {LW_FRAME_MARGIN, picture->height - 6, inner_width(picture), height};
    picture->height += height;
    return room;
}

int lw_commands_height(const lw_picture *picture, const lw_commands *commands) {
    size_t across = (size_t)(inner_width(picture) / LW_CHIP_PITCH);
    size_t rows = (commands->count + across - 1) / across;
    return (int)LW_MIN(rows, MAX_CHIP_ROWS) * LW_CHIP_PITCH;
}

void lw_add_chip(lw_picture *picture, const lw_offer *offer, lw_box chip, bool lit) {
    lw_add_panel(picture, chip, LW_CHIP_RADIUS,
                 lw_colour_for(picture, lit ? LW_COLOUR_ACCENT_DARK : LW_COLOUR_CHIP));
    if (lit) {
        lw_add_outline(picture, chip, LW_CHIP_RADIUS,
                       (lw_pen){.colour = lw_colour_for(picture, LW_COLOUR_ACCENT), .width = 2});
    }
    lw_add_command(picture, offer, lw_square_around(lw_centre(chip), 28));
}

void lw_add_commands(lw_picture *picture, const lw_level *level, const lw_commands *commands,
                     int64_t current, lw_box box) {
    int64_t count = (int64_t)commands->count;
    int64_t across = (int64_t)box.width / LW_CHIP_PITCH;
    int64_t slots = across * ((int64_t)box.height / LW_CHIP_PITCH);
    /* The last two slots say how many more there are. */
    int64_t page = count > slots ? slots - 2 : slots;
    int64_t first = current > 0 ? current - current % page : 0;
    for (int64_t slot = 0; slot < slots && first + slot < count; slot++) {
        int64_t row = slot / across;
        lw_box chip = lw_square(box.x + (double)(slot % across * LW_CHIP_PITCH),
                                box.y + (double)(row * LW_CHIP_PITCH), LW_CHIP_SIDE);
        if (slot == page) {
            lw_add_text(picture, (lw_point){chip.x + 2, chip.y + 23},
                        (lw_font){.size = 14, .colour = lw_colour_for(picture, LW_COLOUR_MUTED)},
                        "+%" PRId64, count - first - slot);
            break;
        }
        lw_add_chip(picture, &lw_level_about(level)->palette[commands->items[first + slot]], chip,
                    first + slot == current);
    }
}

void lw_add_verdict(lw_picture *picture, const lw_run *end, int64_t ticks_shown, lw_box box) {
    static const char *const phrases[] = {
        [LW_UNFINISHED] = "Unfinished after",
        [LW_WON] = "Won in",
        [LW_PLAYER_DIED] = "The hero dies after",
        [LW_VILLAGER_DIED] = "A villager dies after",
        [LW_BUDGET_EXHAUSTED] = "Out of budget after",
        [LW_TIMED_OUT] = "Out of time after",
        [LW_STUCK] = "Stuck after",
        [LW_CUT_SHORT] = "Stopped after",
        [LW_LOST] = "Lost after",
    };
    lw_point at = lw_caption_baseline(box);
    lw_font font = {
        15, lw_colour_for(picture, end->outcome == LW_WON ? LW_COLOUR_SAFE : LW_COLOUR_DANGER),
        true, LW_ALIGN_START};
    lw_add_text(picture, at, font, "%s %" PRId64 " tick%s",
                lw_picture_reword(picture, NULL, phrases[end->outcome]), end->tally.ticks,
                lw_plural(end->tally.ticks));
    if (ticks_shown < end->tally.ticks) {
        lw_add_text(picture, (lw_point){box.x + box.width, at.y},
                    (lw_font){13, lw_colour_for(picture, LW_COLOUR_MUTED), false, LW_ALIGN_END},
                    "%" PRId64 " shown", ticks_shown);
    }
}
