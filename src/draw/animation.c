#include "draw/animation.h"

#include "base/job.h"
#include "draw/frame.h"

#include <inttypes.h>

enum {
    USUAL_SIDE = 768,
    USUAL_CELL = 48,
    OPENING_HUNDREDTHS = 80,
    CLOSING_HUNDREDTHS = 200,
    MAX_FRAMES = 2000,
    LAPSE_FRAMES = 500,
    MAX_PIXELS = 1000000000, /* in all frames together */
};

/* Longer runs go faster, in fewer frames. */
static const struct pace {
    int64_t most_ticks;
    int frames, hundredths; /* in a beat (0: time-lapse); of each frame */
} paces[] = {{40, 7, 4}, {150, 4, 4}, {400, 2, 5}, {INT64_MAX, 0, 5}};

typedef struct animation {
    lw_screen screen;
    lw_board board;
    lw_runner runner;
    lw_run end;
    lw_events events; /* of the latest tick */
    lw_picture *ground, *figures;
    bool bare;
    lw_box commands_box, caption_box;
    const struct pace *pace;
    int frames, most_frames;
    int64_t length; /* at least the ticks that the runner will play */
    int64_t stride; /* ticks to a frame of time-lapse */
    int64_t budget;
} animation;

static void add_captions(animation *self, bool ended) {
    const lw_commands *commands = &self->runner.commands;
    int64_t tick = self->runner.run.tally.ticks;
    lw_add_commands(self->figures, self->board.level, commands,
                    tick ? (tick - 1) % (int64_t)commands->count : -1, self->commands_box);
    if (ended) {
        lw_add_verdict(self->figures, &self->end, tick, self->caption_box);
        return;
    }
    lw_point at = lw_caption_baseline(self->caption_box);
    lw_font font = {.size = 15, .colour = lw_colour_for(self->ground, LW_COLOUR_MUTED)};
    lw_add_text(self->figures, at, font, "Tick %" PRId64, tick);
    if (self->budget != LW_UNLIMITED) {
        at.x += self->caption_box.width;
        font.align = LW_ALIGN_END;
        lw_add_text(self->figures, at, font, "Budget %" PRId64,
                    self->budget - self->runner.run.tally.spent);
    }
}

/* Leaves the place of a fatal mistake on the screen. */
static void add_graves(animation *self) {
    for (size_t i = 0; i < self->events.count; i++) {
        const lw_event *event = &self->events.items[i];
        if (event->type == LW_EVENT_DEATH && event->kind &&
            (event->kind->role == LW_PLAYER || event->kind->role == LW_VILLAGER)) {
            lw_add_icon(self->figures, "goal", "defeat",
                        lw_square_around(lw_cell_centre(&self->board, event->from),
                                         lw_piece_side(&self->board) * 0.6));
        }
    }
}

static void add_effects(animation *self, double beat) {
    const lw_board *board = &self->board;
    lw_effect effect;
    for (size_t cursor = 0; lw_scene_next_effect(board->scene, beat, &cursor, &effect);) {
        lw_point ends[] = {{board->origin.x + effect.pose.x * board->cell,
                            board->origin.y + effect.pose.y * board->cell},
                           {board->origin.x + effect.end_x * board->cell,
                            board->origin.y + effect.end_y * board->cell}};
        if (effect.sprite == LW_NO_SPRITE) {
            lw_add_line(
                self->figures, ends, 2,
                (lw_pen){lw_colour_for(self->ground, LW_COLOUR_DANGER), board->cell * 0.18, 0});
            lw_add_line(
                self->figures, ends, 2,
                (lw_pen){lw_colour_for(self->ground, LW_COLOUR_TEXT), board->cell * 0.07, 0});
        } else {
            lw_add_sprite(self->figures, effect.sprite,
                          lw_square_around(ends[0], effect.pose.size * lw_piece_side(board)), 0);
        }
    }
}

static lw_status show(animation *self, double beat, int hundredths, bool ended, lw_error *error) {
    const lw_board *board = &self->board;
    lw_colour background = self->ground->sheet->background;
    lw_cell cell;
    for (size_t cursor = 0;
         lw_scene_next_change(board->scene, LW_SINCE_LAST_STATE, &cursor, &cell);) {
        lw_add_panel(self->ground, lw_cell_box(board, cell), 0,
                     background == LW_CLEAR ? self->ground->backdrop : background);
        lw_add_cell(self->ground, board, cell, beat);
    }
    lw_add_figures(self->figures, board, beat);
    add_effects(self, beat);
    if (ended) {
        add_graves(self);
    }
    if (!self->bare) {
        add_captions(self, ended);
    }
    LW_TRY(lw_picture_check(self->ground, error));
    LW_TRY(lw_picture_check(self->figures, error));
    if (lw_job_should_stop(self->runner.job)) {
        return lw_job_fail(self->runner.job, error);
    }
    lw_frame frame = {self->ground, self->figures, hundredths};
    LW_TRY(self->screen.show(self->screen.user, &frame, error));
    lw_picture_clear(self->ground);
    lw_picture_clear(self->figures);
    return LW_OK;
}

static lw_status hold(animation *self, int hundredths, bool ended, lw_error *error) {
    self->frames++;
    return show(self, LW_AT_REST, hundredths, ended, error);
}

static lw_status catch_up(animation *self, size_t event_count, lw_error *error) {
    return lw_scene_advance(self->board.scene, self->runner.state, self->events.items, event_count)
               ? LW_OK
               : lw_fail_memory(error);
}

/* LW_NO when there are no more ticks, or no more room for them. */
static lw_status play_tick(animation *self, lw_error *error) {
    int64_t tick = self->runner.run.tally.ticks + 1;
    if (tick > LW_MIN(self->length, LW_MAX_DRAWN_TICKS) || self->frames + 1 >= self->most_frames) {
        return LW_NO;
    }
    self->events.count = 0;
    LW_TRY(lw_runner_tick(&self->runner, &self->events, error));
    if (tick % self->stride) {
        return LW_OK;
    }
    LW_TRY(catch_up(self, self->stride == 1 ? self->events.count : 0, error));
    double beats = lw_scene_beats(self->board.scene);
    int frames = (int)(beats * self->pace->frames + 0.5);
    /* Smoothness gives way first, so that the end of the run is always reached. */
    bool is_smooth = frames <= self->most_frames - self->frames - 1 - (self->length - tick);
    for (int frame = 1; is_smooth && frame < frames; frame++) {
        self->frames++;
        if (!self->screen.samples || frame % self->pace->frames == self->pace->frames * 2 / 3) {
            LW_TRY(show(self, beats * frame / frames, self->pace->hundredths, false, error));
        }
    }
    return hold(self, self->pace->hundredths, false, error);
}

static void lay_out(animation *self) {
    lw_frame_begin(self->ground, &self->board, self->bare);
    if (!self->bare) {
        self->commands_box = lw_frame_extend(self->ground, LW_CHIP_PITCH);
        self->caption_box = lw_frame_extend(self->ground, LW_CAPTION_HEIGHT);
    }
    lw_add_ground(self->ground, &self->board);
    self->budget = lw_level_about(self->board.level)->budget;
    int64_t pixels = (int64_t)self->ground->width * self->ground->height;
    self->most_frames = (int)LW_MIN(MAX_PIXELS / pixels, MAX_FRAMES);
    self->pace = paces;
    while (self->length > self->pace->most_ticks) {
        self->pace++;
    }
    self->stride = 1 + LW_MIN(self->length, LW_MAX_DRAWN_TICKS) /
                           LW_MAX(LW_MIN(self->most_frames - 2, LAPSE_FRAMES), 1);
}

static lw_status play(animation *self, const lw_level *level, lw_commands commands,
                      lw_draw_options options, lw_job *job, lw_error *error) {
    LW_TRY(lw_rehearse(&self->runner, level, commands, job, &self->end, error));
    self->length = self->end.tally.ticks - self->end.skipped_ticks;
    const lw_registry *registry = lw_level_registry(level);
    LW_TRY(lw_picture_create(registry, options.theme, "",
                             lw_theme_colour(options.theme, LW_COLOUR_BACKGROUND), job,
                             &self->ground, error));
    LW_TRY(lw_picture_create(registry, options.theme, "", LW_CLEAR, job, &self->figures, error));
    LW_TRY(lw_frame_board(&self->board, self->ground, level, options.cell, USUAL_SIDE, USUAL_CELL,
                          error));
    lay_out(self);
    lw_status status = hold(self, OPENING_HUNDREDTHS, false, error);
    while (status == LW_OK) {
        lw_job_report(job, self->screen.samples ? "colours" : "frames",
                      (double)self->runner.run.tally.ticks / (double)LW_MAX(self->length, 1));
        status = play_tick(self, error);
    }
    LW_TRY(status == LW_NO ? catch_up(self, 0, error) : status);
    return hold(self, CLOSING_HUNDREDTHS, true, error);
}

lw_status lw_animate(const lw_level *level, const lw_commands *commands, lw_draw_options options,
                     lw_job *job, lw_screen screen, lw_gif_report *report, lw_error *error) {
    animation self = {.screen = screen, .bare = options.bare};
    lw_status status = play(&self, level, *commands, options, job, error);
    if (status == LW_OK && report) {
        *report =
            (lw_gif_report){self.end.outcome, self.end.tally.ticks, self.runner.run.tally.ticks,
                            self.frames,      self.ground->width,   self.ground->height};
    }
    lw_events_release(&self.events);
    lw_runner_close(&self.runner);
    lw_scene_destroy(self.board.scene);
    lw_picture_destroy(self.ground);
    lw_picture_destroy(self.figures);
    return status;
}
