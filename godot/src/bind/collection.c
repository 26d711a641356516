#include "bind/collection.h"

#include "bind/failure.h"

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

static gd_value variant_of(const lw_value *value) {
    switch (value->type) {
    case LW_VALUE_BOOL:
        return gd_bool(value->integer);
    case LW_VALUE_INTEGER:
        return gd_int(value->integer);
    case LW_VALUE_REAL:
        return gd_float(value->real);
    case LW_VALUE_STRING:
        return gd_text(value->string);
    case LW_VALUE_CELL:
        return gd_cell(value->cell);
    case LW_VALUE_OBJECT:
        return gd_construct(GD_TYPE(DICTIONARY), NULL, 0);
    case LW_VALUE_ARRAY:
        return gd_construct(GD_TYPE(ARRAY), NULL, 0);
    default:
        return GD_NIL;
    }
}

static void take_value(void *user, const lw_value *value) {
    gd_report *report = user;
    if (value->type == LW_VALUE_END) {
        report->depth--;
        return;
    }
    int depth = report->depth;
    bool opens = value->type == LW_VALUE_OBJECT || value->type == LW_VALUE_ARRAY;
    report->depth += opens;
    if (depth >= GD_DEEPEST_REPORT) {
        report->json.out.failed = true;
        return;
    }
    gd_value variant = variant_of(value);
    if (depth && value->key) {
        gd_keep(gd_entry(report->open[depth - 1], gd_text(value->key)), variant);
    } else if (depth) {
        gd_try_call(report->open[depth - 1], report->append, &variant, 1, &(gd_value){0});
    }
    report->open[depth] = variant;
}

lw_json *gd_report_begin(gd_report *report) {
    *report =
        (gd_report){.json = {.visit = take_value, .user = report}, .append = gd_name("append")};
    return &report->json;
}

gd_value gd_report_end(gd_report *report) {
    bool has_failed = report->json.out.failed;
    lw_buffer_release(&report->json.out);
    return has_failed ? GD_NIL : report->open[0];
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
