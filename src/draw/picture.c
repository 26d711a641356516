#include "draw/picture.h"

#include "base/job.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_SHAPES = 1500000 };

static const char *keep_text(lw_picture *picture, const char *text) {
    size_t size = strlen(text) + 1;
    char *copy = lw_picture_alloc(picture, size, 1);
    if (!copy) {
        return "";
    }
    memcpy(copy, text, size);
    lw_make_printable(copy);
    return copy;
}

lw_status lw_picture_create(const lw_registry *registry, const lw_theme *theme, const char *title,
                            lw_colour backdrop, const lw_job *job, lw_picture **picture,
                            lw_error *error) {
    lw_picture *made = calloc(1, sizeof *made);
    if (!made) {
        return lw_fail_memory(error);
    }
    made->arena.limit = job ? LW_MAX(lw_job_memory_left(job), 1) : 0;
    made->title = keep_text(made, title);
    made->theme = theme;
    made->backdrop = backdrop;
    return lw_picture_finish(made, lw_sheet_create_themed(registry, theme, &made->sheet, error),
                             picture, error);
}

void lw_picture_clear(lw_picture *picture) {
    size_t limit = picture->arena.limit;
    lw_arena_release(&picture->arena);
    picture->arena = (lw_arena){.limit = limit};
    picture->title = "";
    picture->count = 0;
}

void lw_picture_destroy(lw_picture *picture) {
    if (picture) {
        lw_picture_clear(picture);
        free(picture->shapes);
        free(picture->pending.items);
        lw_sheet_destroy(picture->sheet);
        free(picture);
    }
}

int lw_picture_width(const lw_picture *picture) {
    return picture->width;
}

int lw_picture_height(const lw_picture *picture) {
    return picture->height;
}

lw_status lw_picture_check(const lw_picture *picture, lw_error *error) {
    if (picture->failure == LW_E_TOO_LARGE) {
        return lw_fail(error, LW_E_TOO_LARGE, "the picture needs more than %d shapes; draw less",
                       MAX_SHAPES);
    }
    if (picture->arena.is_full) {
        return lw_fail(error, LW_E_MEMORY, "the picture needs more memory than the limit allows");
    }
    return picture->failure || picture->pending.failed ? lw_fail_memory(error) : LW_OK;
}

lw_status lw_picture_finish(lw_picture *picture, lw_status status, lw_picture **result,
                            lw_error *error) {
    status = status == LW_OK ? lw_picture_check(picture, error) : status;
    if (status == LW_OK) {
        *result = picture;
    } else {
        lw_picture_destroy(picture);
    }
    return status;
}

void *lw_picture_alloc(lw_picture *picture, size_t count, size_t item_size) {
    if (picture->failure) {
        return NULL;
    }
    void *memory = lw_arena_alloc(&picture->arena, count, item_size);
    picture->failure = memory ? LW_E_NONE : LW_E_MEMORY;
    return memory;
}

const char *lw_picture_reword(lw_picture *picture, const lw_level *level, const char *text) {
    char *reworded = lw_theme_reword(picture->theme, level, text);
    picture->failure = reworded ? picture->failure : LW_E_MEMORY;
    const char *kept = keep_text(picture, reworded ? reworded : "");
    free(reworded);
    return kept;
}

static void add(lw_picture *picture, lw_shape shape) {
    if (picture->failure) {
        return;
    }
    if (picture->count == MAX_SHAPES) {
        picture->failure = LW_E_TOO_LARGE;
    } else if (lw_arena_charge(&picture->arena, sizeof shape) &&
               LW_RESERVE(picture->shapes, picture->capacity, picture->count + 1)) {
        picture->shapes[picture->count++] = shape;
    } else {
        picture->failure = LW_E_MEMORY;
    }
}

void lw_add_sprite(lw_picture *picture, int sprite, lw_box box, double degrees) {
    if (box.width >= 1) {
        add(picture, (lw_shape){.type = LW_SHAPE_SPRITE, .box = box, .sprite = {sprite, degrees}});
    }
}

/* Pictures keep sprites square and solid, so one that fades shrinks. */
void lw_add_pending(lw_picture *picture, lw_box box) {
    for (size_t i = 0; i < picture->pending.count; i++) {
        lw_pose pose = picture->pending.items[i].pose;
        lw_point centre = {box.x + pose.x * box.width, box.y + pose.y * box.width};
        lw_add_sprite(picture, picture->pending.items[i].number,
                      lw_square_around(centre, pose.size * pose.opacity * box.width), pose.degrees);
    }
    picture->pending.count = 0;
}

void lw_add_look_as(lw_picture *picture, int sprite, lw_look look, lw_box box) {
    lw_sprites_add_as(&picture->pending, picture->sheet, sprite, look,
                      lw_pose_at(lw_cell_at(0, 0)));
    lw_add_pending(picture, box);
}

void lw_add_look(lw_picture *picture, lw_look look, lw_box box) {
    lw_add_look_as(picture, lw_look_sprite(picture->sheet, look), look, box);
}

void lw_add_icon(lw_picture *picture, const char *name, const char *variant, lw_box box) {
    lw_add_sprite(picture, lw_sheet_find(picture->sheet, name, variant), box, 0);
}

void lw_add_command(lw_picture *picture, const lw_offer *offer, lw_box box) {
    lw_look look = lw_look_of(offer->kind, LW_NOWHERE);
    look.mark = offer->mark;
    lw_add_look_as(picture, lw_sheet_find(picture->sheet, "command", offer->kind->name), look, box);
}

void lw_add_panel(lw_picture *picture, lw_box box, double radius, lw_colour fill) {
    add(picture,
        (lw_shape){.type = LW_SHAPE_PANEL, .box = box, .panel = {.fill = fill, .radius = radius}});
}

void lw_add_outline(lw_picture *picture, lw_box box, double radius, lw_pen pen) {
    add(picture, (lw_shape){.type = LW_SHAPE_PANEL, .box = box, .panel = {LW_CLEAR, radius, pen}});
}

void lw_add_line(lw_picture *picture, const lw_point *points, size_t count, lw_pen pen) {
    lw_point *copy = count < 2 ? NULL : lw_picture_alloc(picture, count, sizeof *copy);
    if (copy) {
        memcpy(copy, points, count * sizeof *copy);
        add(picture, (lw_shape){.type = LW_SHAPE_LINE,
                                .box = lw_square(points->x, points->y, 0),
                                .line = {copy, count, pen}});
    }
}

void lw_add_text(lw_picture *picture, lw_point at, lw_font font, const char *format, ...) {
    char text[1024];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    add(picture, (lw_shape){.type = LW_SHAPE_TEXT,
                            .box = lw_square(at.x, at.y, 0),
                            .text = {keep_text(picture, text), font}});
}

lw_mosaic *lw_add_mosaic(lw_picture *picture, lw_box box, int columns, int rows) {
    lw_mosaic *mosaic = lw_picture_alloc(picture, 1, sizeof *mosaic);
    uint8_t *cells = lw_picture_alloc(picture, (size_t)columns * (size_t)rows, 1);
    if (!mosaic || !cells) {
        return NULL;
    }
    *mosaic = (lw_mosaic){columns, rows, .colour_count = 1, .colours = {LW_CLEAR}, .cells = cells};
    add(picture, (lw_shape){.type = LW_SHAPE_MOSAIC, .box = box, .mosaic = mosaic});
    return mosaic;
}

void lw_mosaic_set(lw_mosaic *mosaic, lw_cell cell, lw_colour colour) {
    int index = 0;
    while (index < mosaic->colour_count && mosaic->colours[index] != colour) {
        index++;
    }
    if (index < (int)LW_COUNT_OF(mosaic->colours)) {
        mosaic->colours[index] = colour;
        mosaic->colour_count = LW_MAX(mosaic->colour_count, index + 1);
        mosaic->cells[cell.y * mosaic->columns + cell.x] = (uint8_t)index;
    }
}
