#include "draw/animation/animation.h"

#include "base/job.h"
#include "draw/animation/actor_poses.h"
#include "draw/frame.h"

#include <inttypes.h>
#include <stdlib.h>

enum {
    USUAL_SIDE = 768,
    USUAL_CELL = 48,
    OPENING_HUNDREDTHS = 80,
    CLOSING_HUNDREDTHS = 200,
    MAX_FRAMES = 2000,
    LAPSE_FRAMES = 500,
    MAX_PENDING_SHAPES = 100000,
    MAX_PIXELS = 1000000000, /* in all frames together */
};

/* Longer runs go faster, in fewer frames. */
static const struct pace {
    int64_t most_ticks;
    int frames, hundredths; /* in a beat (0: time-lapse); of each frame */
} paces[] = {{40, 7, 4}, {150, 4, 4}, {400, 2, 5}, {INT64_MAX, 0, 5}};

typedef struct film {
    lw_screen screen;
    lw_board board;
    lw_replay replay;
    lw_cues cues;
    lw_cast cast;
    lw_picture *ground, *figures;
    bool bare;
    lw_box commands_box, caption_box;
    const struct pace *pace;
    int frames, most_frames;
    int64_t budget, ticks_shown;
    int64_t stride; /* ticks to a frame of time-lapse */
} film;

static lw_status show(film *reel, int hundredths, lw_error *error) {
    LW_TRY(lw_picture_check(reel->ground, error));
    LW_TRY(lw_picture_check(reel->figures, error));
    if (lw_job_should_stop(reel->replay.job)) {
        return lw_job_fail(reel->replay.job, error);
    }
    lw_frame frame = {reel->ground, reel->figures, hundredths};
    LW_TRY(reel->screen.show(reel->screen.user, &frame, error));
    lw_picture_clear(reel->ground);
    lw_picture_clear(reel->figures);
    return LW_OK;
}

static void add_captions(film *reel, bool ended) {
    if (reel->bare) {
        return;
    }
    const lw_replay *replay = &reel->replay;
    int64_t tick = replay->tally.ticks;
    lw_add_commands(reel->figures, reel->board.level, replay->commands,
                    tick ? (tick - 1) % (int64_t)replay->commands->count : -1, reel->commands_box);
    if (ended) {
        lw_add_verdict(reel->figures, replay, reel->ticks_shown, reel->caption_box);
        return;
    }
    lw_point at = lw_caption_baseline(reel->caption_box);
    lw_font font = {.size = 15, .colour = LW_STEEL};
    lw_add_text(reel->figures, at, font, "Tick %" PRId64, tick);
    if (lw_level_about(reel->board.level)->budget != LW_UNLIMITED) {
        at.x += reel->caption_box.width;
        font.align = LW_ALIGN_END;
        lw_add_text(reel->figures, at, font, "Budget %" PRId64, reel->budget);
    }
}

/* Leaves the place of a fatal mistake on the screen. */
static void add_graves(film *reel) {
    for (int i = 0; i < reel->cast.count; i++) {
        lw_role role = lw_level_actor(reel->board.level, i)->kind->role;
        if (reel->cast.dead[i] && (role == LW_PLAYER || role == LW_VILLAGER)) {
            lw_add_icon(reel->figures, "goal", "defeat",
                        lw_square_around(lw_cell_centre(&reel->board, reel->cast.looks[i].cell),
                                         lw_piece_side(&reel->board) * 0.6));
        }
    }
}

static lw_status hold(film *reel, int hundredths, bool ended, lw_error *error) {
    lw_add_cast(reel->figures, &reel->board, &reel->cast, NULL, 0, 0);
    if (ended) {
        add_graves(reel);
    }
    add_captions(reel, ended);
    reel->frames++;
    return show(reel, hundredths, error);
}

static void apply(film *reel, const lw_event *event) {
    lw_cast_apply(&reel->cast, event);
    if (event->type == LW_EVENT_TILE_LOOK) {
        lw_look tile = lw_start_tile(&reel->board, event->from);
        tile.variant = event->name;
        lw_add_tile(reel->ground, &reel->board, tile);
    } else if (event->type == LW_EVENT_CHARGE) {
        reel->budget = event->value;
    }
}

/* The last frame of a beat is the moment after it, when its events have happened. */
static lw_status play_beat(film *reel, const lw_cue *cues, size_t count, lw_error *error) {
    int frames = reel->pace->frames;
    for (int frame = 1; frame < frames; frame++) {
        reel->frames++;
        if (!reel->screen.glimpses || frame == frames * 2 / 3) {
            lw_add_cast(reel->figures, &reel->board, &reel->cast, cues, count,
                        (double)frame / frames);
            add_captions(reel, false);
            LW_TRY(show(reel, reel->pace->hundredths, error));
        }
    }
    for (size_t i = 0; i < count; i++) {
        apply(reel, cues[i].event);
    }
    return hold(reel, reel->pace->hundredths, false, error);
}

static lw_status animate_tick(film *reel, lw_error *error) {
    const lw_cue *next = reel->cues.items;
    const lw_cue *end = next + reel->cues.count;
    for (; next < end && next->beat < 0; next++) {
        apply(reel, next->event);
    }
    for (int beat = 0; beat < reel->cues.beats; beat++) {
        const lw_cue *first = next;
        while (next < end && next->beat == beat) {
            next++;
        }
        LW_TRY(play_beat(reel, first, (size_t)(next - first), error));
    }
    return LW_OK;
}

/* Time-lapse: one frame for every few ticks. */
static lw_status skim_tick(film *reel, lw_error *error) {
    for (size_t i = 0; i < reel->replay.events.count; i++) {
        apply(reel, &reel->replay.events.items[i]);
    }
    bool due = reel->ticks_shown % reel->stride == 0 || reel->ground->count > MAX_PENDING_SHAPES;
    return due ? hold(reel, reel->pace->hundredths, false, error) : LW_OK;
}

/* LW_NO when there are no more ticks, or no more room for them. */
static lw_status play_tick(film *reel, lw_error *error) {
    if (reel->ticks_shown == LW_MAX_DRAWN_TICKS || reel->frames + 1 >= reel->most_frames) {
        return LW_NO;
    }
    LW_TRY(lw_replay_next(&reel->replay, error));
    reel->ticks_shown++;
    if (!lw_cues_schedule(&reel->cues, &reel->replay.events)) {
        return lw_fail_memory(error);
    }
    /* Smoothness gives way first, so that the end of the run is always reached. */
    int64_t spare = reel->most_frames - reel->frames - 1 - (reel->replay.ticks - reel->ticks_shown);
    bool smooth = reel->pace->frames && reel->cues.beats * reel->pace->frames <= spare;
    return smooth ? animate_tick(reel, error) : skim_tick(reel, error);
}

static void set_stage(film *reel) {
    lw_frame_begin(reel->ground, &reel->board, reel->bare);
    if (!reel->bare) {
        reel->commands_box = lw_frame_extend(reel->ground, LW_CHIP_PITCH);
        reel->caption_box = lw_frame_extend(reel->ground, LW_CAPTION_HEIGHT);
    }
    lw_add_tiles(reel->ground, &reel->board);
    lw_cast_begin(&reel->cast, &reel->board);
    reel->budget = lw_level_about(reel->board.level)->budget;
    int64_t pixels = (int64_t)reel->ground->width * reel->ground->height;
    reel->most_frames = (int)LW_MIN(MAX_PIXELS / pixels, MAX_FRAMES);
    reel->stride = 1 + LW_MIN(reel->replay.ticks, LW_MAX_DRAWN_TICKS) /
                           LW_MAX(LW_MIN(reel->most_frames - 2, LAPSE_FRAMES), 1);
    reel->pace = paces;
    while (reel->replay.ticks > reel->pace->most_ticks) {
        reel->pace++;
    }
}

static lw_status play(film *reel, lw_error *error) {
    set_stage(reel);
    lw_status status = hold(reel, OPENING_HUNDREDTHS, false, error);
    while (status == LW_OK) {
        lw_job_report(reel->replay.job, reel->screen.glimpses ? "colours" : "frames",
                      (double)reel->ticks_shown / (double)LW_MAX(reel->replay.ticks, 1));
        status = play_tick(reel, error);
    }
    return status == LW_NO ? hold(reel, CLOSING_HUNDREDTHS, true, error) : status;
}

lw_status lw_film_play(const lw_level *level, const lw_commands *commands, lw_film_options options,
                       lw_job *job, lw_screen screen, lw_film_report *report, lw_error *error) {
    film reel = {.screen = screen, .bare = options.bare};
    LW_TRY(lw_frame_board(level, options.cell, USUAL_SIDE, USUAL_CELL, &reel.board, error));
    reel.ground = lw_picture_create("", LW_BACKDROP);
    reel.figures = lw_picture_create("", LW_CLEAR);
    lw_status status = reel.ground && reel.figures
                           ? lw_replay_begin(&reel.replay, level, commands, job, error)
                           : lw_fail_memory(error);
    if (status == LW_OK) {
        status = play(&reel, error);
        *report = (lw_film_report){reel.replay.outcome, reel.replay.ticks,  reel.ticks_shown,
                                   reel.frames,         reel.ground->width, reel.ground->height};
    }
    free(reel.cues.items);
    lw_replay_release(&reel.replay);
    lw_picture_destroy(reel.ground);
    lw_picture_destroy(reel.figures);
    return status;
}
