/* Godot's Variants, made easy to use from C.
 *
 * Every value and string that a function here returns is borrowed from the thread's pool, and
 * lasts until the enclosing gd_pool_drain: for a bound method, until it returns. To hold one
 * longer, gd_keep it. */
#ifndef GD_BIND_VALUE_H
#define GD_BIND_VALUE_H

#include "base/error.h"
#include "bind/engine.h"

/* Large enough for a build with double precision. All zeros is nil. */
typedef struct gd_value {
    uint64_t opaque[5];
} gd_value;

#define GD_NIL ((gd_value){{0}})

size_t gd_pool_mark(void);
void gd_pool_drain(size_t mark);

/* Hands a newly constructed Variant, or malloc'ed text, to the pool. NULL text gives "". */
gd_value gd_pooled(gd_value value);
const char *gd_pooled_chars(char *text);

/* The engine's Variant may be smaller than a gd_value, so it is never copied bytewise. */
gd_value gd_take(GDExtensionConstVariantPtr variant);
gd_value gd_copy(gd_value value);
/* Shares no array or dictionary with the original. */
gd_value gd_deep_copy(gd_value value);

/* Replaces a value that the caller owns. Keeping nil releases it. */
void gd_keep(gd_value *slot, gd_value value);

gd_type gd_type_of(gd_value value);
const char *gd_type_name(gd_type type);

/* From and to the engine's own layout of a type. The pointer is into `value`. */
gd_value gd_wrap(gd_type type, const void *native);
void *gd_inside(gd_value *value);

/* As GDScript's constructors; nil if none fits. */
gd_value gd_construct(gd_type type, const gd_value *arguments, int count);

gd_value gd_bool(bool truth);
gd_value gd_int(int64_t number);
gd_value gd_float(double number);
gd_value gd_text(const char *text);
gd_value gd_name(const char *text);
gd_value gd_vector(int32_t x, int32_t y);
gd_value gd_cell(lw_cell cell);
gd_value gd_object(GDExtensionObjectPtr object);
gd_value gd_singleton(const char *name);
/* A Callable that is not called once `owner` has been freed. */
gd_value gd_callable(GDExtensionCallableCustomCall call, void *user, GDExtensionObjectPtr owner);

/* A value as Godot writes it in a resource, such as `Vector2i(1, 2)`. JSON is a part of that. */
gd_value gd_parse(const char *text);

/* A value of another type gives 0 or NULL; so does an object that was freed. */
bool gd_to_bool(gd_value value);
int64_t gd_to_int(gd_value value);
double gd_to_float(gd_value value);
GDExtensionObjectPtr gd_to_object(gd_value value);
/* Any value, as str() prints it. */
const char *gd_to_chars(gd_value value);

typedef struct gd_point {
    int32_t x, y;
} gd_point;

gd_point gd_to_point(gd_value value);
/* Coordinates too large for a cell are clamped, so they stay off every map. */
lw_cell gd_to_cell(gd_value value);

/* Whether it is a live object of this class, or of one that extends it. */
bool gd_is_a(gd_value value, const char *class_name);

/* Calls a method that is named by a StringName. False if there is none for these arguments. */
bool gd_try_call(gd_value self, gd_value method, const gd_value *arguments, int count,
                 gd_value *result);
gd_value gd_call_with(gd_value self, const char *method, const gd_value *arguments, int count);

#define GD_LIST(...)                                                                               \
    (const gd_value[]){__VA_ARGS__}, (int)(sizeof((gd_value[]){__VA_ARGS__}) / sizeof(gd_value))
#define GD_CALL(self, method, ...) gd_call_with((self), (method), GD_LIST(__VA_ARGS__))
#define GD_CALL_STATIC(class_name, method, ...)                                                    \
    GD_CALL(gd_singleton("ClassDB"), "class_call_static", gd_name(class_name), gd_name(method),    \
            __VA_ARGS__)

static inline gd_value gd_ask(gd_value self, const char *method) {
    return gd_call_with(self, method, NULL, 0);
}

#endif
