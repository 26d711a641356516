/* Makes frames pass quickly while a search waits for them, where no one is watching: in a headless
 * Godot that runs a script, and not the editor or a game. */
#ifndef GD_WORK_HURRY_H
#define GD_WORK_HURRY_H

typedef enum gd_hurry {
    GD_NO_HURRY,
    GD_HURRY_FRAMES, /* no sleep between frames */
    GD_HURRY_RATE,   /* of physics; a step on the way to the next */
    GD_HURRY_TIME,   /* and each is a physics frame's worth of the game's time */
} gd_hurry;

/* For the main thread. Going back to GD_NO_HURRY restores the engine's settings. */
void gd_hurry_set(gd_hurry hurry);

#endif
