/* A GDScript function that fails does not tell its caller: it returns 0 or null, which may well be
 * a state. So a Logger listens for errors while one runs. */
#include "own_rules/script/script.h"

#include "base/clock.h"
#include "own_rules/script/relay.h"

#include <stdatomic.h>
#include <string.h>

enum { ERROR_TYPE_WARNING = 1, LONGEST_AWAIT_SECONDS = 30 };
enum { FUNCTION, FILE_NAME, LINE, CODE, RATIONALE, NOTIFY, ERROR_TYPE };

static _Thread_local lw_error *listener;
static _Thread_local gd_objects latest_objects;
static atomic_bool is_watching;
static gd_value watch;

/* The main thread's errors outside any call, where an awaiting function goes on. */
static struct {
    uint64_t count;
    lw_error latest;
} strays;

static const char *chars_at(GDExtensionConstTypePtr string) {
    return gd_to_chars(gd_wrap(GD_TYPE(STRING), string));
}

static void log_error(GDExtensionClassInstancePtr self, const GDExtensionConstTypePtr *arguments,
                      GDExtensionTypePtr result) {
    if ((listener ? listener->code : !gd_on_main_thread()) ||
        *(const int64_t *)arguments[ERROR_TYPE] == ERROR_TYPE_WARNING) {
        return;
    }
    lw_error *error = listener ? listener : &strays.latest;
    if (!listener) {
        strays.count++;
    }
    size_t mark = gd_pool_mark();
    const char *rationale = chars_at(arguments[RATIONALE]), *file = chars_at(arguments[FILE_NAME]);
    const char *what = *rationale ? rationale : chars_at(arguments[CODE]);
    if (strstr(file, "://")) {
        lw_fail(error, LW_E_RULES, "the rules failed at %s:%d: %s", file,
                (int)*(const int64_t *)arguments[LINE], what);
    } else {
        lw_fail(error, LW_E_RULES, "the rules failed: %s", what);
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

/* ---- Functions that await ---- */

static void end_await(void *user, const GDExtensionConstVariantPtr *arguments, GDExtensionInt count,
                      GDExtensionVariantPtr result, GDExtensionCallError *error) {
    gd_rules *rules = user;
    size_t mark = gd_pool_mark();
    error->error = GDEXTENSION_CALL_OK;
    rules->is_awaiting = false;
    gd_keep(&rules->awaited, count ? gd_deep_copy(gd_take(arguments[0])) : GD_NIL);
    gd_value owed = gd_copy(rules->owed_undos), object = gd_object(rules->base.object);
    gd_keep(&rules->owed_undos, GD_NIL);
    for (int64_t i = 0; i < gd_size(owed); i++) {
        GD_CALL(object, "_undo", gd_at(owed, i));
    }
    gd_pool_drain(mark);
}

static lw_status begin_await(gd_value object, gd_value method, gd_value suspended,
                             lw_error *error) {
    gd_rules *rules = gd_instance_of(object, &gd_rules_class);
    if (rules) {
        rules->is_awaiting = true;
        GD_CALL(suspended, "connect", gd_name("completed"),
                gd_callable(end_await, rules, rules->base.object));
    }
    return lw_fail(error, GD_E_NEEDS_FRAMES, "the rules' %s() awaits", gd_to_chars(method));
}

typedef struct vigil {
    const gd_rules *rules;
    double began;
    uint64_t stray_count;
    lw_status status;
    lw_error *error;
} vigil;

static bool has_await_ended(void *user) {
    vigil *self = user;
    if (!self->began) {
        self->began = lw_now();
        self->stray_count = strays.count;
    }
    if (strays.count != self->stray_count) {
        *self->error = strays.latest;
        self->status = LW_INVALID;
    } else if (self->rules->is_awaiting && lw_now() - self->began > LONGEST_AWAIT_SECONDS) {
        self->status = lw_fail(self->error, LW_E_RULES, "the rules have awaited for over %d s",
                               LONGEST_AWAIT_SECONDS);
    }
    return self->status != LW_OK || !self->rules->is_awaiting;
}

lw_status gd_script_finish_await(const gd_rules *rules, lw_error *error) {
    vigil self = {.rules = rules, .error = error};
    return gd_relay_send(has_await_ended, &self) ? self.status
                                                 : lw_fail(error, LW_E_CANCELLED, "cancelled");
}

/* ---- Calls ---- */

static lw_status refuse_arguments(gd_value method, const gd_value *const *arguments, int count,
                                  lw_error *error) {
    return lw_fail(error, LW_E_RULES,
                   "the rules' %s() could not be called with %d argument%s%s%s; check its "
                   "parameters and their types",
                   gd_to_chars(method), count, count == 1 ? "" : "s",
                   count ? ", beginning with a value of type " : "",
                   count ? gd_type_name(gd_type_of(*arguments[0])) : "");
}

lw_status gd_script_call_here(gd_value *object, gd_value *method, const gd_value *const *arguments,
                              int count, gd_value *result, lw_error *error) {
    if (!atomic_load(&is_watching) && !atomic_exchange(&is_watching, true)) {
        gd_keep(&watch, gd_new(&gd_watch_class));
        GD_CALL(gd_singleton("OS"), "add_logger", watch);
    }
    lw_error heard, *outer = listener;
    GDExtensionCallError call;
    heard.code = LW_E_NONE;
    listener = &heard;
    godot.variant_call(object, godot.inside[GD_TYPE(STRING_NAME)](method),
                       (const GDExtensionConstVariantPtr *)arguments, count, result, &call);
    listener = outer;
    if (heard.code) {
        *error = heard;
        return LW_INVALID;
    }
    if (godot.variant_get_type(result) == GD_TYPE(OBJECT) &&
        gd_is_a(*result, "GDScriptFunctionState")) {
        return begin_await(*object, *method, *result, error);
    }
    return call.error == GDEXTENSION_CALL_OK ? LW_OK
                                             : refuse_arguments(*method, arguments, count, error);
}

static lw_status call_here(gd_value object, gd_value method, const gd_value *arguments, int count,
                           gd_value *result, lw_error *error) {
    const gd_value *pointers[GD_MOST_SCRIPT_ARGUMENTS];
    for (int i = 0; i < count; i++) {
        pointers[i] = &arguments[i];
    }
    *result = GD_NIL;
    lw_status status = gd_script_call_here(&object, &method, pointers, count, result, error);
    gd_pooled(*result);
    return status;
}

typedef struct call {
    gd_value object, method, result;
    const gd_value *arguments;
    int count;
    gd_objects objects;
    lw_status status;
    lw_error *error;
} call;

int64_t gd_count_objects(void) {
    enum { OBJECT_COUNT = 7 };
    gd_value count = GD_CALL(gd_singleton("Performance"), "get_monitor", gd_int(OBJECT_COUNT));
    return (int64_t)gd_to_float(count);
}

gd_objects gd_script_latest_objects(void) {
    return latest_objects;
}

static bool call_for_worker(void *user) {
    call *self = user;
    gd_value result;
    self->objects.before = gd_count_objects();
    self->status =
        call_here(self->object, self->method, self->arguments, self->count, &result, self->error);
    self->objects.after = gd_count_objects();
    /* The script may change its own value while the worker reads. */
    gd_keep(&self->result, self->status == LW_OK ? gd_deep_copy(result) : GD_NIL);
    return true;
}

lw_status gd_script_call(gd_value object, gd_value method, const gd_value *arguments, int count,
                         gd_value *result, lw_error *error) {
    if (!gd_on_worker()) {
        return call_here(object, method, arguments, count, result, error);
    }
    call self = {object, method, .arguments = arguments, .count = count, .error = error};
    gd_relay_send(call_for_worker, &self);
    *result = gd_pooled(self.result);
    latest_objects = self.status == LW_OK ? self.objects : (gd_objects){0};
    if (self.status == LW_OK || error->code != GD_E_NEEDS_FRAMES) {
        return self.status;
    }
    const gd_rules *rules = gd_instance_of(object, &gd_rules_class);
    LW_TRY(gd_script_finish_await(rules, error));
    *result = gd_copy(rules->awaited);
    return LW_OK;
}

bool gd_script_has(gd_value rules, const char *method) {
    gd_value name = gd_name(method);
    return godot.object_has_script_method(gd_to_object(rules), gd_inside(&name));
}

lw_status gd_without_frames(lw_status status, lw_error *error) {
    if (status == LW_INVALID && error->code == GD_E_NEEDS_FRAMES) {
        lw_error cause = *error;
        return lw_fail(error, LW_E_RULES, "%s, which only _step, _execute and _undo may",
                       cause.message);
    }
    return status;
}

lw_status gd_script_ask(gd_value rules, const char *method, gd_value *result, lw_error *error) {
    *result = GD_NIL;
    return gd_script_has(rules, method)
               ? gd_without_frames(gd_script_call(rules, gd_name(method), NULL, 0, result, error),
                                   error)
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
