/* A value is its type, and then: for integers and their vectors, a varint each; for an array, a
 * count and the items; for anything rarer, Godot's own encoding. */
#include "own_rules/machine/state_bytes.h"

#include "base/memory.h"
#include "bind/collection.h"

#include <string.h>

enum { DEEPEST_STATE = 16, LONGEST_VARINT = 10 };

/* Of signatures, as Godot's extension_api.json lists them. */
#define GETS_INT_HASH 3173160232
#define RESIZE_HASH 848867239
#define VAR_TO_BYTES_HASH 2947269930
#define BYTES_TO_VAR_HASH 4249819452

/* These are called for every step, so they are not looked up by name. Written once. */
static struct {
    GDExtensionPtrBuiltInMethod size[GD_TYPE(VARIANT_MAX)], resize[GD_TYPE(VARIANT_MAX)];
    GDExtensionPtrBuiltInMethod element_type;
    GDExtensionPtrUtilityFunction var_to_bytes, bytes_to_var;
} quick;

static GDExtensionPtrBuiltInMethod method_of(gd_type type, const char *method, int64_t hash) {
    gd_value name = gd_name(method);
    return godot.variant_get_ptr_builtin_method(type, gd_inside(&name), hash);
}

static GDExtensionPtrUtilityFunction function_named(const char *function, int64_t hash) {
    gd_value name = gd_name(function);
    return godot.variant_get_ptr_utility_function(gd_inside(&name), hash);
}

void gd_state_bytes_prepare(void) {
    const gd_type arrays[] = {GD_TYPE(ARRAY), GD_TYPE(PACKED_BYTE_ARRAY),
                              GD_TYPE(PACKED_INT32_ARRAY)};
    for (size_t i = 0; i < LW_COUNT_OF(arrays); i++) {
        quick.size[arrays[i]] = method_of(arrays[i], "size", GETS_INT_HASH);
        quick.resize[arrays[i]] = method_of(arrays[i], "resize", RESIZE_HASH);
    }
    quick.element_type = method_of(GD_TYPE(ARRAY), "get_typed_builtin", GETS_INT_HASH);
    quick.var_to_bytes = function_named("var_to_bytes", VAR_TO_BYTES_HASH);
    quick.bytes_to_var = function_named("bytes_to_var", BYTES_TO_VAR_HASH);
}

static int axes_of(gd_type type) {
    return type == GD_TYPE(VECTOR2I)                              ? 2
           : type == GD_TYPE(VECTOR3I)                            ? 3
           : type == GD_TYPE(VECTOR4I) || type == GD_TYPE(RECT2I) ? 4
                                                                  : 0;
}

/* ---- Writing ---- */

static inline bool make_room(lw_buffer *bytes, size_t size) {
    if (bytes->capacity - bytes->size <= size &&
        !LW_RESERVE(bytes->text, bytes->capacity, bytes->size + size + 1)) {
        bytes->failed = true;
        return false;
    }
    return true;
}

static inline void write_number(lw_buffer *bytes, int64_t number) {
    if (make_room(bytes, LONGEST_VARINT)) {
        char *at = bytes->text + bytes->size;
        uint64_t bits = (uint64_t)number << 1 ^ -(uint64_t)(number < 0);
        for (; bits > 0x7f; bits >>= 7) {
            *at++ = (char)(bits | 0x80);
        }
        *at++ = (char)bits;
        bytes->size = (size_t)(at - bytes->text);
    }
}

static void write_numbers(lw_buffer *bytes, const int32_t *numbers, int64_t count) {
    for (int64_t i = 0; i < count; i++) {
        write_number(bytes, numbers[i]);
    }
}

static inline int64_t write_answer(lw_buffer *bytes, GDExtensionPtrBuiltInMethod method,
                                   void *array) {
    int64_t answer;
    method(array, NULL, &answer, 0);
    write_number(bytes, answer);
    return answer;
}

static bool write_value(void *variant, lw_buffer *bytes, int depth);

static bool write_array(void *array, lw_buffer *bytes, int depth) {
    bool is_plain = write_answer(bytes, quick.element_type, array) != GD_TYPE(OBJECT);
    int64_t count = write_answer(bytes, quick.size[GD_TYPE(ARRAY)], array);
    for (int64_t i = 0; is_plain && i < count; i++) {
        is_plain = write_value(godot.array_operator_index(array, i), bytes, depth + 1);
    }
    return is_plain;
}

static bool write_dictionary(gd_value dictionary, lw_buffer *bytes, int depth) {
    gd_value keys = gd_ask(dictionary, "keys"), values = gd_ask(dictionary, "values");
    write_number(bytes, gd_to_int(gd_ask(dictionary, "get_typed_key_builtin")));
    write_number(bytes, gd_to_int(gd_ask(dictionary, "get_typed_value_builtin")));
    return write_array(gd_inside(&keys), bytes, depth) &&
           write_array(gd_inside(&values), bytes, depth);
}

static bool write_rare(gd_value value, gd_type type, lw_buffer *bytes) {
    /* Adding zero makes -0.0 into 0.0, which it equals. */
    if (type == GD_TYPE(FLOAT) || type == GD_TYPE(VECTOR2) || type == GD_TYPE(VECTOR3)) {
        gd_value given = value, zero = gd_construct(type, NULL, 0);
        godot.variant_evaluate(GDEXTENSION_VARIANT_OP_ADD, &given, &zero, &value,
                               &(GDExtensionBool){0});
    }
    gd_value encoded = gd_construct(GD_TYPE(PACKED_BYTE_ARRAY), NULL, 0);
    quick.var_to_bytes(gd_inside(&encoded), (GDExtensionConstTypePtr[]){&value}, 1);
    return write_value(&encoded, bytes, 0);
}

static bool write_value(void *variant, lw_buffer *bytes, int depth) {
    gd_type type = godot.variant_get_type(variant);
    void *inside = type == GD_TYPE(NIL) ? NULL : godot.inside[type](variant);
    int64_t count;
    write_number(bytes, type);
    switch (type) {
    case GD_TYPE(NIL):
        return depth > 0;
    case GD_TYPE(BOOL):
        write_number(bytes, *(const GDExtensionBool *)inside);
        return true;
    case GD_TYPE(INT):
        write_number(bytes, *(const int64_t *)inside);
        return true;
    case GD_TYPE(PACKED_BYTE_ARRAY):
        count = write_answer(bytes, quick.size[type], inside);
        if (count && make_room(bytes, (size_t)count)) {
            memcpy(bytes->text + bytes->size,
                   godot.packed_byte_array_operator_index_const(inside, 0), (size_t)count);
            bytes->size += (size_t)count;
        }
        return true;
    case GD_TYPE(PACKED_INT32_ARRAY):
        if ((count = write_answer(bytes, quick.size[type], inside)) != 0) {
            write_numbers(bytes, godot.packed_int32_array_operator_index_const(inside, 0), count);
        }
        return true;
    case GD_TYPE(ARRAY):
        return depth < DEEPEST_STATE && write_array(inside, bytes, depth);
    case GD_TYPE(DICTIONARY):
        return depth < DEEPEST_STATE && write_dictionary(gd_take(variant), bytes, depth);
    case GD_TYPE(OBJECT):
    case GD_TYPE(CALLABLE):
    case GD_TYPE(SIGNAL):
        return false;
    default:
        write_numbers(bytes, inside, axes_of(type));
        return axes_of(type) || write_rare(gd_take(variant), type, bytes);
    }
}

bool gd_state_write(gd_value *value, lw_buffer *bytes) {
    return write_value(value, bytes, 0);
}

/* ---- Reading ---- */

static int64_t read_number(const uint8_t **at) {
    uint64_t bits = 0;
    int shift = 0;
    do {
        bits |= (uint64_t)(**at & 0x7f) << shift;
        shift += 7;
    } while (*(*at)++ & 0x80);
    return (int64_t)(bits >> 1 ^ -(bits & 1));
}

static void read_numbers(const uint8_t **at, int32_t *numbers, int64_t count) {
    for (int64_t i = 0; i < count; i++) {
        numbers[i] = (int32_t)read_number(at);
    }
}

/* Godot ends the program when it has no memory for an array. */
static int64_t read_size(const uint8_t **at, gd_value *array) {
    int64_t count = read_number(at), ignored;
    quick.resize[gd_type_of(*array)](gd_inside(array), (GDExtensionConstTypePtr[]){&count},
                                     &ignored, 1);
    return count;
}

static gd_value read_value(const uint8_t **at);

static gd_value read_array(const uint8_t **at) {
    gd_type element = (gd_type)read_number(at);
    gd_value array =
        element ? gd_typed_array(element, GD_NIL) : gd_construct(GD_TYPE(ARRAY), NULL, 0);
    for (int64_t i = 0, count = read_size(at, &array); i < count; i++) {
        gd_value item = read_value(at);
        void *slot = godot.array_operator_index(gd_inside(&array), i);
        godot.variant_destroy(slot);
        godot.variant_new_copy(slot, &item);
    }
    return array;
}

static gd_value read_dictionary(const uint8_t **at) {
    int64_t key_type = read_number(at), value_type = read_number(at);
    gd_value keys = read_array(at), values = read_array(at);
    gd_value dictionary = gd_construct(GD_TYPE(DICTIONARY), NULL, 0), no_class = gd_name("");
    for (int64_t i = 0, count = gd_size(keys); i < count; i++) {
        GD_CALL(dictionary, "set", gd_at(keys, i), gd_at(values, i));
    }
    return !key_type && !value_type
               ? dictionary
               : gd_construct(GD_TYPE(DICTIONARY),
                              GD_LIST(dictionary, gd_int(key_type), no_class, GD_NIL,
                                      gd_int(value_type), no_class, GD_NIL));
}

static gd_value read_packed(const uint8_t **at, gd_type type) {
    gd_value array = gd_construct(type, NULL, 0);
    int64_t count = read_size(at, &array);
    if (count && type == GD_TYPE(PACKED_BYTE_ARRAY)) {
        memcpy(godot.packed_byte_array_operator_index(gd_inside(&array), 0), *at, (size_t)count);
        *at += count;
    } else if (count) {
        read_numbers(at, godot.packed_int32_array_operator_index(gd_inside(&array), 0), count);
    }
    return array;
}

static gd_value read_value(const uint8_t **at) {
    gd_type type = (gd_type)read_number(at);
    switch (type) {
    case GD_TYPE(NIL):
        return GD_NIL;
    case GD_TYPE(BOOL):
        return gd_bool(read_number(at));
    case GD_TYPE(INT):
        return gd_int(read_number(at));
    case GD_TYPE(PACKED_BYTE_ARRAY):
    case GD_TYPE(PACKED_INT32_ARRAY):
        return read_packed(at, type);
    case GD_TYPE(ARRAY):
        return read_array(at);
    case GD_TYPE(DICTIONARY):
        return read_dictionary(at);
    default:
        break;
    }
    if (axes_of(type)) {
        int32_t axes[4];
        read_numbers(at, axes, axes_of(type));
        return gd_wrap(type, axes);
    }
    gd_value encoded = read_value(at), value = GD_NIL;
    quick.bytes_to_var(&value, (GDExtensionConstTypePtr[]){gd_inside(&encoded)}, 1);
    return gd_pooled(value);
}

gd_value gd_state_read(const void *bytes) {
    const uint8_t *at = bytes;
    return read_value(&at);
}
