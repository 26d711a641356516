#ifndef GD_CLASSES_GAME_H
#define GD_CLASSES_GAME_H

#include "classes/level.h"
#include "classes/sprites.h"
#include "loopwright/play.h"

/* A LoopwrightGame. All is NULL until it is started. */
typedef struct gd_game {
    gd_instance base;
    gd_loaded *loaded;
    gd_lease lease;
    lw_job *job;
    lw_game *game;
    gd_scene scene;
    bool is_busy; /* a script is being called, and may not change the game */
} gd_game;

extern const gd_class gd_game_class;

#endif
