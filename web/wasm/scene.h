/* What the Board draws: the types are in src/core/types.ts. */
#ifndef WEB_SCENE_H
#define WEB_SCENE_H

#include "call.h"
#include "loopwright/scene.h"

typedef struct web_scene {
    const lw_level *level;
    lw_scene *scene; /* for lw_scene_destroy */
    int sheet;       /* the page asks for it by this number */
    int64_t tick;    /* that it shows */
} web_scene;

lw_status web_scene_open(web_scene *scene, const lw_level *level, lw_error *error);

/* A Ground, before the scene has left its start. */
void web_json_ground(lw_json *json, const char *key, const web_scene *scene);

/* A Frame: at LW_AT_REST with all that differs from the Ground, and otherwise with what is
 * changing. */
void web_json_frame(lw_json *json, const char *key, const web_scene *scene, double beat);

/* Brings the scene up to the game, and writes the members "actors", "frame" and "timing". */
void web_json_follow(lw_json *json, web_scene *scene, const lw_game_view *view);

/* A whole Scene of a draft, which need not be playable. */
lw_status web_json_preview(lw_json *json, const char *key, const lw_draft *draft, lw_error *error);

#endif
