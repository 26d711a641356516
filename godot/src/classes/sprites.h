/* What to draw and what to call it, worked out by the code that makes the program's pictures. */
#ifndef GD_CLASSES_SPRITES_H
#define GD_CLASSES_SPRITES_H

#include "bind/class.h"
#include "loopwright/scene.h"

extern const gd_class gd_sprites_class;

/* A level's sprites and scene. Start from {0}. */
typedef struct gd_scene {
    const lw_level *level;
    lw_sheet *sheet;
    lw_scene *scene;
} gd_scene;

/* Here and below, `theme` is a level's Dictionary. Close it whatever this answers. */
bool gd_scene_open(gd_scene *scene, const lw_level *level, gd_value theme);
void gd_scene_close(gd_scene *scene);

/* The rows that LoopwrightSprites describes; nil for a map that is too large. */
gd_value gd_sprites_of(const gd_scene *scene, double beat);

/* The SVG that those rows' numbers refer to. */
gd_value gd_sheet_of(const lw_registry *registry, gd_value theme);

/* A Color, which is clear unless the ruleset has a sheet. */
gd_value gd_background_of(const lw_registry *registry);

/* As lw_theme_reword. */
gd_value gd_reword(gd_value theme, const lw_level *level, const char *text);

#endif
