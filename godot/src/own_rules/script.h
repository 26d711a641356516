/* Calls into a studio's script, and notices when it fails. */
#ifndef GD_OWN_RULES_SCRIPT_H
#define GD_OWN_RULES_SCRIPT_H

#include "bind/class.h"

/* A LoopwrightRules. */
typedef struct gd_rules {
    gd_instance base;
    gd_value budget, tick_limit;
    /* What the script has said of the tick that it is running. */
    bool has_won, has_lost;
    uint64_t notes;
    bool in_use; /* a search is moving its one live state */
} gd_rules;

extern const gd_class gd_rules_class, gd_watch_class;

/* `method` is a StringName. Any error that Godot prints meanwhile, however deep, is LW_INVALID. */
lw_status gd_script_call(gd_value object, gd_value method, const gd_value *arguments, int count,
                         gd_value *result, lw_error *error);

bool gd_script_has(gd_value rules, const char *method);

/* A method with no arguments. Gives nil if the script does not define it. */
lw_status gd_script_ask(gd_value rules, const char *method, gd_value *result, lw_error *error);

/* A new instance of a script, which must extend LoopwrightRules. */
lw_status gd_script_instantiate(gd_value script, gd_value *rules, lw_error *error);

/* Before the classes are unregistered. */
void gd_script_stop_watching(void);

#endif
