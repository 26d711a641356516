/* Calls into a studio's script, and notices when it fails. */
#ifndef GD_OWN_RULES_SCRIPT_SCRIPT_H
#define GD_OWN_RULES_SCRIPT_SCRIPT_H

#include "bind/class.h"

/* Failures that playing across real frames may mend. Each message says what was seen. */
#define GD_E_NEEDS_FRAMES LW_E_UNSUPPORTED
#define GD_E_DIFFERS LW_E_DUPLICATE

enum { GD_FRAMES_AUTO, GD_FRAMES_ALWAYS, GD_FRAMES_NEVER };
enum { GD_MOST_SCRIPT_ARGUMENTS = 8 };

/* A LoopwrightRules. */
typedef struct gd_rules {
    gd_instance base;
    gd_value budget, tick_limit, remembers_steps, frames;
    /* What the script has said of the tick that it is running. */
    bool has_won, has_lost;
    uint64_t notes;
    bool in_use; /* a search is moving its one live state */

    bool is_awaiting;
    gd_value awaited;    /* what the latest function that awaited has returned */
    gd_value owed_undos; /* commands to take back when the await ends, or nil */

    struct gd_machine *remembered; /* between searches, or NULL */
    uint32_t times_forgotten;
} gd_rules;

extern const gd_class gd_rules_class, gd_watch_class;

/* `method` is a StringName. Any error that Godot prints meanwhile, however deep, is LW_INVALID. A
 * worker waits for a function that awaits; any other thread gets GD_E_NEEDS_FRAMES. */
lw_status gd_script_call(gd_value object, gd_value method, const gd_value *arguments, int count,
                         gd_value *result, lw_error *error);

/* The same for the calls that a search makes by the million: not for a worker, with nothing copied,
 * and with a result that the caller must destroy, even after a failure. */
lw_status gd_script_call_here(gd_value *object, gd_value *method, const gd_value *const *arguments,
                              int count, gd_value *result, lw_error *error);

/* How many objects the engine has. Nothing else shows a scene tree's timer, or a function that
 * awaits and is not itself awaited. */
int64_t gd_count_objects(void);

typedef struct gd_objects {
    int64_t before, after;
} gd_objects;

/* For a worker: the counts around its latest call, or zeros if it waited for that to end. */
gd_objects gd_script_latest_objects(void);

/* For a worker. */
lw_status gd_script_finish_await(const gd_rules *rules, lw_error *error);

/* Passes on the answer of a call to a function that may not await. */
lw_status gd_without_frames(lw_status status, lw_error *error);

bool gd_script_has(gd_value rules, const char *method);

/* A method with no arguments. Gives nil if the script does not define it. */
lw_status gd_script_ask(gd_value rules, const char *method, gd_value *result, lw_error *error);

/* A new instance of a script, which must extend LoopwrightRules. */
lw_status gd_script_instantiate(gd_value script, gd_value *rules, lw_error *error);

/* Before the classes are unregistered. */
void gd_script_stop_watching(void);

#endif
