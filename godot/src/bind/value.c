#include "bind/value.h"

#include "base/memory.h"

#include <stdlib.h>

enum { MOST_ARGUMENTS = 8, STR_TO_VAR_HASH = 1891498491 };

typedef struct pool_entry {
    gd_value value;
    char *text;
} pool_entry;

static _Thread_local struct {
    pool_entry *entries;
    size_t count, capacity;
} pool;

size_t gd_pool_mark(void) {
    return pool.count;
}

void gd_pool_drain(size_t mark) {
    while (pool.count > mark) {
        /* Taken out first: freeing an object can come back here. */
        pool_entry entry = pool.entries[--pool.count];
        godot.variant_destroy(&entry.value);
        free(entry.text);
    }
    if (!pool.count) {
        free(pool.entries);
        pool.entries = NULL;
        pool.capacity = 0;
    }
}

/* With no room in the pool the entry leaks, which keeps it valid. */
static void remember(pool_entry entry) {
    if (pool.count < pool.capacity || LW_RESERVE(pool.entries, pool.capacity, pool.count + 1)) {
        pool.entries[pool.count++] = entry;
    }
}

gd_value gd_pooled(gd_value value) {
    gd_type type = gd_type_of(value);
    if (type > GD_TYPE(FLOAT) && type != GD_TYPE(VECTOR2I)) {
        remember((pool_entry){.value = value});
    }
    return value;
}

const char *gd_pooled_chars(char *text) {
    remember((pool_entry){.text = text});
    return text ? text : "";
}

gd_value gd_take(GDExtensionConstVariantPtr variant) {
    gd_value copy = GD_NIL;
    godot.variant_new_copy(&copy, variant);
    return gd_pooled(copy);
}

gd_value gd_copy(gd_value value) {
    return gd_take(&value);
}

gd_value gd_deep_copy(gd_value value) {
    gd_value copy = GD_NIL;
    godot.variant_duplicate(&value, &copy, true);
    return gd_pooled(copy);
}

void gd_keep(gd_value *slot, gd_value value) {
    gd_value former = *slot;
    godot.variant_new_copy(slot, &value);
    godot.variant_destroy(&former);
}

gd_type gd_type_of(gd_value value) {
    return godot.variant_get_type(&value);
}

gd_value gd_wrap(gd_type type, const void *native) {
    gd_value value = GD_NIL;
    godot.wrap[type](&value, (void *)native);
    return gd_pooled(value);
}

void *gd_inside(gd_value *value) {
    return godot.inside[gd_type_of(*value)](value);
}

/* A String or a StringName is one pointer. */
static gd_value adopt_string(gd_type type, void *string) {
    gd_value value = gd_wrap(type, &string);
    godot.variant_get_ptr_destructor(type)(&string);
    return value;
}

const char *gd_type_name(gd_type type) {
    void *name = NULL;
    godot.variant_get_type_name(type, &name);
    return gd_to_chars(adopt_string(GD_TYPE(STRING), name));
}

static void point_at(const gd_value *arguments, int count, GDExtensionConstVariantPtr *pointers) {
    for (int i = 0; i < count; i++) {
        pointers[i] = &arguments[i];
    }
}

gd_value gd_construct(gd_type type, const gd_value *arguments, int count) {
    GDExtensionConstVariantPtr pointers[MOST_ARGUMENTS] = {0};
    point_at(arguments, count, pointers);
    gd_value value = GD_NIL;
    GDExtensionCallError error;
    godot.variant_construct(type, &value, pointers, count, &error);
    return gd_pooled(value);
}

gd_value gd_bool(bool truth) {
    return gd_wrap(GD_TYPE(BOOL), &(GDExtensionBool){truth});
}

gd_value gd_int(int64_t number) {
    return gd_wrap(GD_TYPE(INT), &number);
}

gd_value gd_float(double number) {
    return gd_wrap(GD_TYPE(FLOAT), &number);
}

gd_value gd_text(const char *text) {
    void *string = NULL;
    godot.string_new_with_utf8_chars(&string, text);
    return adopt_string(GD_TYPE(STRING), string);
}

gd_value gd_name(const char *text) {
    void *name = NULL;
    godot.string_name_new_with_utf8_chars(&name, text);
    return adopt_string(GD_TYPE(STRING_NAME), name);
}

gd_value gd_vector(int32_t x, int32_t y) {
    return gd_wrap(GD_TYPE(VECTOR2I), &(gd_point){x, y});
}

gd_value gd_cell(lw_cell cell) {
    return gd_vector(cell.x, cell.y);
}

gd_value gd_object(GDExtensionObjectPtr object) {
    return object ? gd_wrap(GD_TYPE(OBJECT), &object) : GD_NIL;
}

gd_value gd_singleton(const char *name) {
    gd_value key = gd_name(name);
    return gd_object(godot.global_get_singleton(gd_inside(&key)));
}

gd_value gd_callable(GDExtensionCallableCustomCall call, void *user, GDExtensionObjectPtr owner) {
    uint64_t callable[2];
    godot.callable_custom_create2(callable, &(GDExtensionCallableCustomInfo2){
                                                .callable_userdata = user,
                                                .token = godot.library,
                                                .object_id = godot.object_get_instance_id(owner),
                                                .call_func = call});
    gd_value value = gd_wrap(GD_TYPE(CALLABLE), callable);
    godot.variant_get_ptr_destructor(GD_TYPE(CALLABLE))(callable);
    return value;
}

gd_value gd_parse(const char *text) {
    gd_value name = gd_name("str_to_var"), source = gd_text(text), value = GD_NIL;
    godot.variant_get_ptr_utility_function(gd_inside(&name), STR_TO_VAR_HASH)(
        &value, (GDExtensionConstTypePtr[]){gd_inside(&source)}, 1);
    return gd_pooled(value);
}

bool gd_to_bool(gd_value value) {
    return godot.variant_booleanize(&value);
}

int64_t gd_to_int(gd_value value) {
    return gd_type_of(value) == GD_TYPE(INT) ? *(int64_t *)gd_inside(&value) : 0;
}

double gd_to_float(gd_value value) {
    return gd_type_of(value) == GD_TYPE(FLOAT) ? *(double *)gd_inside(&value)
                                               : (double)gd_to_int(value);
}

GDExtensionObjectPtr gd_to_object(gd_value value) {
    return gd_type_of(value) == GD_TYPE(OBJECT)
               ? godot.object_get_instance_from_id(godot.variant_get_object_instance_id(&value))
               : NULL;
}

const char *gd_to_chars(gd_value value) {
    void *string = NULL;
    godot.variant_stringify(&value, &string);
    GDExtensionInt size = godot.string_to_utf8_chars(&string, NULL, 0);
    char *text = calloc((size_t)size + 1, 1);
    godot.string_to_utf8_chars(&string, text, size);
    godot.variant_get_ptr_destructor(GD_TYPE(STRING))(&string);
    return gd_pooled_chars(text);
}

gd_point gd_to_point(gd_value value) {
    return gd_type_of(value) == GD_TYPE(VECTOR2I) ? *(gd_point *)gd_inside(&value) : (gd_point){0};
}

static int clamped(int32_t coordinate) {
    return LW_MAX(INT16_MIN, LW_MIN(coordinate, INT16_MAX));
}

lw_cell gd_to_cell(gd_value value) {
    gd_point point = gd_to_point(value);
    return lw_cell_at(clamped(point.x), clamped(point.y));
}

bool gd_is_a(gd_value value, const char *class_name) {
    return gd_to_object(value) && gd_to_bool(GD_CALL(value, "is_class", gd_text(class_name)));
}

bool gd_try_call(gd_value self, gd_value method, const gd_value *arguments, int count,
                 gd_value *result) {
    GDExtensionConstVariantPtr pointers[MOST_ARGUMENTS] = {0};
    point_at(arguments, count, pointers);
    GDExtensionCallError error;
    *result = GD_NIL;
    godot.variant_call(&self, gd_inside(&method), pointers, count, result, &error);
    gd_pooled(*result);
    return error.error == GDEXTENSION_CALL_OK;
}

gd_value gd_call_with(gd_value self, const char *method, const gd_value *arguments, int count) {
    gd_value result;
    gd_try_call(self, gd_name(method), arguments, count, &result);
    return result;
}
