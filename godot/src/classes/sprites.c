#include "classes/sprites.h"

#include "draw/animation/actor_poses.h"

#include <stdlib.h>

enum { COLUMNS = 5, BOLT = -1, MOST_CELLS = 128 * 128 };

/* A script's own kinds borrow a sprite. */
static lw_look disguised(lw_look look) {
    if (look.kind && look.kind->user) {
        look.kind = look.kind->user;
    }
    return look;
}

static void add_tiles(lw_picture *picture, const lw_board *board, const void *state) {
    for (int i = 0; i < board->columns * board->rows; i++) {
        lw_look tile = lw_state_tile(board->level, state, lw_nth_cell(board, i));
        if (tile.kind) {
            lw_add_tile(picture, board, disguised(tile));
        }
    }
}

static void add_scene(lw_picture *picture, const lw_board *board, const gd_scene *scene,
                      const lw_cues *cues, lw_cast *cast) {
    double time = scene->time * cues->beats;
    int beat = (int)time;
    add_tiles(picture, board, time > cues->beats - 0.3 ? scene->after : scene->before);
    cast->count = lw_level_about(scene->level)->actor_count;
    for (int i = 0; i < cast->count; i++) {
        cast->looks[i] = disguised(lw_state_actor(scene->level, scene->before, i));
    }
    size_t first = 0, count = 0;
    for (; first < cues->count && cues->items[first].beat < beat; first++) {
        lw_cast_apply(cast, cues->items[first].event);
    }
    while (first + count < cues->count && cues->items[first + count].beat == beat) {
        count++;
    }
    lw_add_cast(picture, board, cast, cues->items + first, count, time - beat);
}

static void write_row(const lw_shape *shape, double cell, float *row) {
    lw_point at = lw_centre(shape->box), rest = {shape->box.width, shape->sprite.degrees * cell};
    if (shape->type == LW_SHAPE_LINE) {
        at = shape->line.points[0];
        rest = shape->line.points[1];
    }
    row[0] = shape->type == LW_SHAPE_SPRITE ? (float)shape->sprite.number : BOLT;
    row[1] = (float)(at.x / cell);
    row[2] = (float)(at.y / cell);
    row[3] = (float)(rest.x / cell);
    row[4] = (float)(rest.y / cell);
}

static gd_value rows_of(const lw_picture *picture, double cell) {
    gd_value rows = gd_construct(GD_TYPE(PACKED_FLOAT32_ARRAY), NULL, 0);
    gd_value resized = GD_CALL(rows, "resize", gd_int((int64_t)picture->count * COLUMNS));
    if (gd_to_int(resized) != GD_OK || !picture->count) {
        return GD_NIL;
    }
    float *numbers = godot.packed_float32_array_operator_index(gd_inside(&rows), 0);
    for (size_t i = 0; i < picture->count; i++) {
        write_row(&picture->shapes[i], cell, numbers + i * COLUMNS);
    }
    return rows;
}

gd_value gd_sprites_of(const gd_scene *scene) {
    const lw_level_info *info = lw_level_about(scene->level);
    if (info->width * info->height > MOST_CELLS) {
        return GD_NIL;
    }
    lw_board board = {scene->level, info->width, info->height, .cell = LW_SPRITE_SIDE};
    lw_picture *picture = lw_picture_create("", LW_CLEAR);
    lw_cast *cast = calloc(1, sizeof *cast);
    lw_cues cues = {0};
    gd_value rows = GD_NIL;
    if (picture && cast && lw_cues_schedule(&cues, &scene->events)) {
        add_scene(picture, &board, scene, &cues, cast);
        rows = lw_picture_check(picture, NULL) == LW_OK ? rows_of(picture, board.cell) : GD_NIL;
    }
    free(cues.items);
    free(cast);
    lw_picture_destroy(picture);
    return rows;
}

int gd_beats_of(const lw_events *events) {
    lw_cues cues = {.beats = 1};
    lw_cues_schedule(&cues, events);
    free(cues.items);
    return cues.beats;
}

static gd_value get_sheet(void *instance, const gd_value *arguments) {
    return gd_text(lw_sprite_sheet());
}

static gd_value find(void *instance, const gd_value *arguments) {
    lw_picture *picture = lw_picture_create("", LW_CLEAR);
    int number = picture ? lw_sheet_find(&picture->sheet, gd_to_chars(arguments[0]), NULL) : 0;
    lw_picture_destroy(picture);
    return gd_int(number);
}

static const gd_member members[] = {
    {"static func get_sheet() -> String",
     "The sprites as one SVG, 12 to a row in squares of 64 pixels, numbered from 0.",
     .method = get_sheet},
    {"static func find(id: String) -> int",
     "The number of a sprite, such as [code]command-up[/code]; or of a question mark.",
     .method = find},
    {0},
};

const gd_class gd_sprites_class = {
    .name = "LoopwrightSprites",
    .parent = "RefCounted",
    .brief = "Loopwright's own art.",
    .help =
        "[method LoopwrightLevel.get_sprites] and [method LoopwrightGame.get_sprites] give five "
        "numbers for each sprite, back to front: its number, the x and y of its centre and its "
        "side, in cells, and its rotation in degrees. The number -1 is a bolt, followed by the "
        "x and y of both ends. A map of more than 16,384 cells gives none. The control "
        "LoopwrightBoard draws them.",
    .size = sizeof(gd_instance),
    .members = members,
};
