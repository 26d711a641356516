/* What pictures need of a scene beyond the public header. */
#ifndef LW_DRAW_SCENE_SCENE_H
#define LW_DRAW_SCENE_SCENE_H

#include "loopwright/scene.h"

/* As lw_sprites_add_ground, in any pose, and perhaps in the paler sprites for print. */
void lw_sprites_add_stack(lw_sprites *sprites, const lw_scene *scene, lw_cell cell, double beat,
                          bool on_paper, lw_pose pose);

#endif
