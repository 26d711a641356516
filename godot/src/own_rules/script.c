/* A GDScript function that fails does not tell its caller: it returns 0 or null, which may well be
 * a state. So a Logger listens for errors while one runs. */
#include "own_rules/script.h"

#include <stdatomic.h>
#include <string.h>

enum { ERROR_TYPE_WARNING = 1 };
enum { FUNCTION, FILE_NAME, LINE, CODE, RATIONALE, NOTIFY, ERROR_TYPE };

static _Thread_local lw_error *listener;
static atomic_bool is_watching;
static gd_value watch;

static const char *chars_at(GDExtensionConstTypePtr string) {
    return gd_to_chars(gd_wrap(GD_TYPE(STRING), string));
}

static void log_error(GDExtensionClassInstancePtr self, const GDExtensionConstTypePtr *arguments,
                      GDExtensionTypePtr result) {
    if (!listener || listener->code ||
        *(const int64_t *)arguments[ERROR_TYPE] == ERROR_TYPE_WARNING) {
        return;
    }
    size_t mark = gd_pool_mark();
    const char *rationale = chars_at(arguments[RATIONALE]), *file = chars_at(arguments[FILE_NAME]);
    const char *what = *rationale ? rationale : chars_at(arguments[CODE]);
    if (strstr(file, "://")) {
        lw_fail(listener, LW_E_RULES, "the rules failed at %s:%d: %s", file,
                (int)*(const int64_t *)arguments[LINE], what);
    } else {
        lw_fail(listener, LW_E_RULES, "the rules failed: %s", what);
    }
    gd_pool_drain(mark);
}

static GDExtensionClassCallVirtual find_override(void *user, GDExtensionConstStringNamePtr name,
                                                 uint32_t hash) {
    size_t mark = gd_pool_mark();
    bool found = strcmp(gd_to_chars(gd_wrap(GD_TYPE(STRING_NAME), name)), "_log_error") == 0;
    gd_pool_drain(mark);
    return found ? log_error : NULL;
}

const gd_class gd_watch_class = {
    .name = "LoopwrightWatch",
    .parent = "Logger",
    .size = sizeof(gd_instance),
    .find_override = find_override,
    .members = (const gd_member[]){{0}},
};

void gd_script_stop_watching(void) {
    if (atomic_exchange(&is_watching, false)) {
        GD_CALL(gd_singleton("OS"), "remove_logger", watch);
        gd_keep(&watch, GD_NIL);
    }
}

lw_status gd_script_call(gd_value object, gd_value method, const gd_value *arguments, int count,
                         gd_value *result, lw_error *error) {
    if (!atomic_load(&is_watching) && !atomic_exchange(&is_watching, true)) {
        gd_keep(&watch, gd_new(&gd_watch_class));
        GD_CALL(gd_singleton("OS"), "add_logger", watch);
    }
    lw_error heard, *outer = listener;
    heard.code = LW_E_NONE;
    listener = &heard;
    bool called = gd_try_call(object, method, arguments, count, result);
    listener = outer;
    if (heard.code) {
        *error = heard;
        return LW_INVALID;
    }
    return called ? LW_OK
                  : lw_fail(error, LW_E_RULES,
                            "the rules' %s() could not be called with %d argument%s%s%s; check its "
                            "parameters and their types",
                            gd_to_chars(method), count, count == 1 ? "" : "s",
                            count ? ", beginning with a value of type " : "",
                            count ? gd_type_name(gd_type_of(arguments[0])) : "");
}

bool gd_script_has(gd_value rules, const char *method) {
    gd_value name = gd_name(method);
    return godot.object_has_script_method(gd_to_object(rules), gd_inside(&name));
}

lw_status gd_script_ask(gd_value rules, const char *method, gd_value *result, lw_error *error) {
    *result = GD_NIL;
    return gd_script_has(rules, method)
               ? gd_script_call(rules, gd_name(method), NULL, 0, result, error)
               : LW_OK;
}

lw_status gd_script_instantiate(gd_value script, gd_value *rules, lw_error *error) {
    *rules = GD_NIL;
    bool fits =
        gd_is_a(script, "Script") &&
        strcmp(gd_to_chars(gd_ask(script, "get_instance_base_type")), gd_rules_class.name) == 0;
    if (fits) {
        LW_TRY(gd_script_call(script, gd_name("new"), NULL, 0, rules, error));
    }
    return gd_instance_of(*rules, &gd_rules_class)
               ? LW_OK
               : lw_fail(error, LW_E_RULES,
                         "the rules must be a script that compiles and extends LoopwrightRules");
}
