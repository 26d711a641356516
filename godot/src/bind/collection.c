#include "bind/collection.h"

#include "base/memory.h"
#include "base/text.h"
#include "bind/failure.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

gd_value gd_typed_array(gd_type element, gd_value items) {
    if (gd_type_of(items) != GD_TYPE(ARRAY)) {
        items = gd_construct(GD_TYPE(ARRAY), NULL, 0);
    }
    return gd_construct(GD_TYPE(ARRAY), GD_LIST(items, gd_int(element), gd_name(""), GD_NIL));
}

gd_value gd_cells(const lw_cell *cells, size_t count) {
    gd_value array = gd_typed_array(GD_TYPE(VECTOR2I), GD_NIL);
    GD_CALL(array, "resize", gd_int((int64_t)count));
    void *items = gd_inside(&array);
    for (size_t i = 0; i < count; i++) {
        void *item = godot.array_operator_index(items, (GDExtensionInt)i);
        if (!item) {
            return GD_NIL;
        }
        godot.wrap[GD_TYPE(VECTOR2I)](item, &(gd_point){cells[i].x, cells[i].y});
    }
    return array;
}

int64_t gd_size(gd_value collection) {
    return gd_to_int(gd_ask(collection, "size"));
}

gd_value gd_get(gd_value collection, gd_value key) {
    gd_value item = GD_NIL;
    GDExtensionBool found;
    godot.variant_get(&collection, &key, &item, &found);
    gd_pooled(item);
    return found ? item : GD_NIL;
}

gd_value gd_at(gd_value array, int64_t index) {
    return gd_get(array, gd_int(index));
}

gd_value *gd_entry(gd_value dictionary, gd_value key) {
    return godot.dictionary_operator_index(gd_inside(&dictionary), &key);
}

void gd_put(gd_value dictionary, const char *key, gd_value value) {
    GD_CALL(dictionary, "set", gd_text(key), value);
}

static bool holds_cells(lw_span key) {
    static const char *const keys[] = {"cell",  "cells",  "from",       "to",   "route",
                                       "cause", "player", "blocked_at", "tried"};
    for (size_t i = 0; i < LW_COUNT_OF(keys); i++) {
        if (lw_span_equals(key, keys[i])) {
            return true;
        }
    }
    return false;
}

static size_t quoted_size(const char *text) {
    size_t size = 1;
    while (text[size] != '"') {
        size += text[size] == '\\' ? 2 : 1;
    }
    return size + 1;
}

/* Godot's JSON reader makes every number a float, which would round large counts. Its reader of
 * resources does not, and takes JSON too; so the pairs that are cells are respelled for that. */
gd_value gd_report(char *json) {
    lw_buffer source = {0};
    bool in_cells = false;
    for (const char *at = json; at && *at;) {
        size_t size = *at == '"' ? quoted_size(at) : 1 + strcspn(at + 1, "\"[");
        if (*at == '"') {
            in_cells = holds_cells((lw_span){at + 1, size - 2});
        }
        if (in_cells && *at == '[' && (isdigit((unsigned char)at[1]) || at[1] == '-')) {
            size = strcspn(at, "]") + 1;
            lw_buffer_format(&source, "Vector2i(%.*s)", (int)size - 2, at + 1);
        } else {
            lw_buffer_add(&source, at, size);
        }
        at += size;
    }
    free(json);
    const char *text = gd_pooled_chars(lw_buffer_take(&source));
    return *text ? gd_parse(text) : GD_NIL;
}

gd_value gd_answer(lw_status status, gd_value answer, const lw_error *error) {
    lw_error shortage;
    if (gd_type_of(answer) != GD_TYPE(DICTIONARY)) {
        answer = gd_construct(GD_TYPE(DICTIONARY), NULL, 0);
        if (status <= LW_NO) {
            status = lw_fail_memory(&shortage);
            error = &shortage;
        }
    }
    if (status == LW_INVALID) {
        gd_print_failure(NULL, error);
    }
    gd_put(answer, "status", gd_int(status));
    gd_put(answer, "message", gd_text(status > LW_NO ? gd_describe_failure(NULL, error) : ""));
    return answer;
}
