/* What a command may leave for later frames to finish: physics, tweens, timers and deferred calls.
 */
#ifndef GD_OWN_RULES_SCRIPT_FRAMES_H
#define GD_OWN_RULES_SCRIPT_FRAMES_H

#include "bind/value.h"

/* Of the scene tree. It is all zero on any thread but the main one. */
typedef struct gd_motion {
    uint64_t physics; /* a hash of where every body, area, shape and ray is */
    int64_t running;  /* tweens, and the Timers and animations that will come to an end */
} gd_motion;

gd_motion gd_motion_now(void);

/* A hash of which such nodes there are, which is quicker. */
uint64_t gd_physics_roster(void);

/* Before the library is unloaded. */
void gd_physics_forget(void);

/* The rest are for a worker. */
lw_status gd_frames_pass_one(lw_error *error);

/* Waits until physics has caught up, no more is running than `running`, which it updates, and the
 * method `key`, unless that is nil, has stopped changing its answer. */
lw_status gd_frames_settle(gd_value rules, gd_value key, int64_t *running, lw_error *error);

/* Waits until the objects that the latest call made have gone, but for `lasting` of them. Any more
 * that outlast the wait are added to those. */
lw_status gd_frames_outlast_objects(int64_t *lasting, lw_error *error);

/* Waits as long as that ever does. */
lw_status gd_frames_outlast_all(lw_error *error);

#endif
