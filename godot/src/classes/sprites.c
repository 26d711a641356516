#include "classes/sprites.h"

#include "base/buffer.h"
#include "base/memory.h"
#include "bind/collection.h"
#include "own_rules/ruleset.h"

#include <string.h>

enum { COLUMNS = 5, MOST_CELLS = 128 * 128 };

static lw_status create_sheet(const lw_registry *registry, gd_value theme, lw_sheet **sheet) {
    gd_value sprites = gd_get(theme, gd_text("sprites"));
    lw_theme own = {.sprites =
                        gd_type_of(sprites) == GD_TYPE(STRING) ? gd_to_chars(sprites) : NULL};
    return lw_sheet_create_themed(registry, &own, sheet, NULL);
}

gd_value gd_reword(gd_value theme, const lw_level *level, const char *text) {
    lw_piece_name names[LW_MAX_THEME_LINES];
    lw_theme own = {.names = names};
    gd_value rows = gd_get(theme, gd_text("names"));
    for (int64_t i = 0; i < LW_MIN(gd_size(rows), LW_MAX_THEME_LINES); i++) {
        gd_value row = gd_at(rows, i);
        lw_piece_name name = {gd_to_chars(gd_at(row, 0)), gd_to_chars(gd_at(row, 1)),
                              gd_to_chars(gd_at(row, 2))};
        names[own.name_count] = name;
        own.name_count += *name.kind && *name.one && *name.many;
    }
    return gd_text(gd_pooled_chars(lw_theme_reword(&own, level, text)));
}

bool gd_scene_open(gd_scene *scene, const lw_level *level, gd_value theme) {
    const lw_registry *registry = lw_draft_registry(lw_level_draft(level));
    *scene = (gd_scene){.level = level};
    if (create_sheet(registry, theme, &scene->sheet) != LW_OK) {
        return false;
    }
    /* A script's own kinds may borrow a sprite. */
    for (int i = 0; gd_is_script_registry(registry) && i < lw_registry_count(registry); i++) {
        const lw_kind *kind = lw_registry_kind(registry, i);
        if (kind->user) {
            lw_sheet_borrow(scene->sheet, kind, ((const lw_kind *)kind->user)->name);
        }
    }
    scene->scene = lw_scene_create(level, scene->sheet);
    return scene->scene;
}

void gd_scene_close(gd_scene *scene) {
    lw_scene_destroy(scene->scene);
    lw_sheet_destroy(scene->sheet);
}

/* A row has no opacity, so a sprite that fades shrinks. */
static void add_row(lw_buffer *rows, int sprite, lw_pose pose) {
    float row[COLUMNS] = {(float)sprite, (float)pose.x, (float)pose.y,
                          (float)(pose.size * pose.opacity), (float)pose.degrees};
    lw_buffer_add(rows, row, sizeof row);
}

static void move_to_rows(lw_sprites *sprites, lw_cell offset, lw_buffer *rows) {
    for (size_t i = 0; i < sprites->count; i++) {
        lw_pose pose = sprites->items[i].pose;
        pose.x += offset.x;
        pose.y += offset.y;
        add_row(rows, sprites->items[i].number, pose);
    }
    sprites->count = 0;
}

static void add_rows(const gd_scene *scene, double beat, lw_buffer *rows) {
    const lw_level_info *info = lw_level_about(scene->level);
    lw_sprites sprites = {0};
    for (int i = 0; i < info->width * info->height; i++) {
        lw_cell cell = lw_cell_at(i % info->width, i / info->width);
        lw_sprites_add_ground(&sprites, scene->scene, cell, beat);
        move_to_rows(&sprites, cell, rows);
    }
    size_t count = 0;
    const lw_figure *figures = lw_scene_figures(scene->scene, beat, &count);
    for (size_t i = 0; i < count; i++) {
        lw_sprites_add_look(&sprites, scene->sheet, figures[i].look, figures[i].pose);
    }
    move_to_rows(&sprites, lw_cell_at(0, 0), rows);
    lw_effect effect;
    for (size_t cursor = 0; lw_scene_next_effect(scene->scene, beat, &cursor, &effect);) {
        if (effect.sprite == LW_NO_SPRITE) {
            effect.pose.size = effect.end_x;
            effect.pose.degrees = effect.end_y;
        }
        add_row(rows, effect.sprite, effect.pose);
    }
    rows->failed |= sprites.failed || !figures;
    lw_free(sprites.items);
}

gd_value gd_sprites_of(const gd_scene *scene, double beat) {
    const lw_level_info *info = lw_level_about(scene->level);
    lw_buffer rows = {0};
    if (info->width * info->height <= MOST_CELLS) {
        add_rows(scene, beat, &rows);
    }
    gd_value array = gd_construct(GD_TYPE(PACKED_FLOAT32_ARRAY), NULL, 0);
    gd_value resized = GD_CALL(array, "resize", gd_int((int64_t)(rows.size / sizeof(float))));
    bool has_rows = gd_to_int(resized) == GD_OK && rows.size && !rows.failed;
    if (has_rows) {
        memcpy(godot.packed_float32_array_operator_index(gd_inside(&array), 0), rows.text,
               rows.size);
    }
    lw_buffer_release(&rows);
    return has_rows ? array : GD_NIL;
}

gd_value gd_sheet_of(const lw_registry *registry, gd_value theme) {
    lw_sheet *sheet = NULL;
    char *svg = create_sheet(registry, theme, &sheet) == LW_OK ? lw_sheet_svg(sheet) : NULL;
    gd_value text = gd_text(svg ? svg : "");
    lw_free(svg);
    lw_sheet_destroy(sheet);
    return text;
}

gd_value gd_background_of(const lw_registry *registry) {
    lw_sheet *sheet = NULL;
    float colour[4] = {0};
    if (registry && lw_registry_ruleset(registry)->sprites &&
        lw_sheet_create(registry, &sheet, NULL) == LW_OK) {
        uint32_t rgb = lw_sheet_background(sheet);
        for (int i = 0; i < 3; i++) {
            colour[i] = (float)(rgb >> (16 - 8 * i) & UINT8_MAX) / UINT8_MAX;
        }
        colour[3] = 1;
    }
    lw_sheet_destroy(sheet);
    return gd_wrap(GD_TYPE(COLOR), colour);
}

static gd_value get_sheet(void *instance, const gd_value *arguments) {
    return gd_text(lw_sprite_sheet());
}

static gd_value find(void *instance, const gd_value *arguments) {
    lw_sheet *sheet = NULL;
    bool made = lw_sheet_create(NULL, &sheet, NULL) == LW_OK;
    int number = made ? lw_sheet_find(sheet, gd_to_chars(arguments[0]), NULL) : 0;
    lw_sheet_destroy(sheet);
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
        "numbers for each sprite, back to front: its number in [method LoopwrightLevel.get_sheet], "
        "the x and y of its centre and its "
        "side, in cells, and its rotation in degrees. The number -1 is a bolt, followed by the "
        "x and y of both ends. A map of more than 16,384 cells gives none. The control "
        "LoopwrightBoard draws them.",
    .size = sizeof(gd_instance),
    .members = members,
};
