/* Works out the defaults and enums of a script's members, or says that it cannot. */
#include "formats/godot/script/gdscript.h"

#include <string.h>

typedef struct scope {
    lw_project *project;
    const lw_member *member;
} scope;

static bool contains(lw_span text, const char *part) {
    size_t size = strlen(part);
    for (size_t i = 0; i + size <= text.size; i++) {
        if (memcmp(text.at + i, part, size) == 0) {
            return true;
        }
    }
    return false;
}

lw_variant lw_type_zero(lw_span type) {
    static const struct {
        const char *name;
        lw_variant_type type;
        uint8_t spelling;
    } plain[] = {{"int", LW_VARIANT_NUMBER, 0},
                 {"float", LW_VARIANT_NUMBER, LW_SPELT_REAL},
                 {"bool", LW_VARIANT_BOOL, 0},
                 {"String", LW_VARIANT_STRING, 0},
                 {"StringName", LW_VARIANT_STRING, LW_SPELT_NAME},
                 {"Vector2i", LW_VARIANT_VECTOR, 0},
                 {"Vector2", LW_VARIANT_VECTOR, LW_SPELT_REAL}};
    lw_span rest;
    lw_span_split(type, '[', &type, &rest);
    lw_variant zero = {0};
    for (size_t i = 0; i < LW_COUNT_OF(plain); i++) {
        if (lw_span_equals(type, plain[i].name)) {
            zero =
                (lw_variant){.type = plain[i].type, .spelling = plain[i].spelling, .x = 0, .y = 0};
        }
    }
    if (zero.type == LW_VARIANT_STRING) {
        zero.text = "";
    } else if (lw_span_equals(type, "Dictionary") || contains(type, "Array")) {
        zero = (lw_variant){.type = *type.at == 'D' ? LW_VARIANT_DICTIONARY : LW_VARIANT_LIST,
                            .first = NULL};
    }
    return zero;
}

lw_span lw_member_item_type(const lw_member *variable) {
    static const char *const packed[][2] = {{"PackedString", "String"},
                                            {"PackedVector2", "Vector2"},
                                            {"PackedFloat", "float"},
                                            {"PackedInt", "int"},
                                            {"PackedByte", "int"}};
    lw_span type = variable->type;
    lw_span other;
    for (size_t i = 0; i < LW_COUNT_OF(packed); i++) {
        if (contains(type, packed[i][0])) {
            return lw_span_of(packed[i][1]);
        }
    }
    lw_span_split(type, '[', &other, &type);
    lw_span_split(type, ',', &other, &type);
    lw_span_split(type, ']', &type, &other);
    return type.size ? lw_span_trim(type) : type;
}

static void vector_constant(lw_span type, lw_span name, lw_variant *value) {
    static const struct {
        const char *name;
        int x, y;
    } known[] = {{"ZERO", 0, 0}, {"ONE", 1, 1},   {"UP", 0, -1},
                 {"DOWN", 0, 1}, {"LEFT", -1, 0}, {"RIGHT", 1, 0}};
    for (size_t i = 0; i < LW_COUNT_OF(known); i++) {
        if (lw_span_equals(name, known[i].name)) {
            *value = lw_type_zero(type);
            value->x = known[i].x;
            value->y = known[i].y;
        }
    }
}

/* A constant, an enum, or a name in an enum that has none itself. Gives NULL for none. */
static lw_status find_constant(lw_project *project, lw_script *script, lw_span name,
                               const lw_variant **value) {
    lw_member *member;
    *value = NULL;
    LW_TRY(lw_script_member(project, script, LW_MEMBER_CONSTANT, name, &member));
    if (!member) {
        LW_TRY(lw_script_member(project, script, LW_MEMBER_ENUM, name, &member));
    }
    if (member) {
        return lw_member_value(project, member, value);
    }
    for (member = script->members; member && !*value; member = member->next) {
        if (member->role == LW_MEMBER_ENUM && !member->name.size) {
            LW_TRY(lw_member_value(project, member, value));
            *value =
                (*value)->type == LW_VARIANT_DICTIONARY ? lw_variant_member(*value, name) : NULL;
        }
    }
    return LW_OK;
}

/* Follows a name such as "Tiles.Kind.WALL". `names_enum` is set if it gets as far as an enum. */
static lw_status follow(lw_project *project, lw_script *script, lw_span path,
                        const lw_variant **value, const lw_variant **names_enum) {
    *value = NULL;
    for (bool first = true, more = true; more; first = false) {
        lw_span name = path;
        more = lw_span_split(path, '.', &name, &path);
        if (*value && (*value)->type == LW_VARIANT_DICTIONARY) {
            *names_enum = *value;
            *value = lw_variant_member(*value, name);
        } else if (script) {
            LW_TRY(find_constant(project, script, name, value));
        } else {
            *value = NULL;
        }
        const lw_script *from = script;
        script = NULL;
        if (*value && (*value)->type == LW_VARIANT_PRELOAD && more && from) {
            LW_TRY(lw_project_script(project, from->path, (*value)->text, &script));
        } else if (!*value && first && more) {
            LW_TRY(lw_project_class(project, name, &script));
        }
    }
    return LW_OK;
}

static lw_status look_up(void *user, lw_span name, lw_variant *value) {
    const scope *where = user;
    lw_span type;
    lw_span part;
    if (lw_span_split(name, '.', &type, &part) && lw_type_zero(type).type == LW_VARIANT_VECTOR) {
        vector_constant(type, part, value);
        return LW_OK;
    }
    lw_script *script = where->member->script;
    lw_member *argument = NULL;
    if (where->member->role == LW_MEMBER_ASSIGNMENT) {
        LW_TRY(lw_script_member(where->project, script, LW_MEMBER_ARGUMENT, name, &argument));
    }
    const lw_variant *found;
    const lw_variant *unused;
    LW_TRY(argument ? lw_member_value(where->project, argument, &found)
                    : follow(where->project, script, name, &found, &unused));
    *value = found ? *found : *value;
    return LW_OK;
}

/* Reads "A, B = 5" as in an enum, or '"A", "B:5"' as in @export_enum. */
static lw_status scan_enum(lw_scanner *in, lw_variant *values) {
    lw_variant **next = &values->first;
    for (double number = 0; lw_scan_peek(in) && lw_scan_peek(in) != '}';) {
        lw_variant *pair = lw_arena_alloc(in->arena, 2, sizeof *pair);
        if (!pair) {
            return LW_STOPPED;
        }
        lw_span name = lw_scan_word(in);
        lw_span written;
        int64_t whole;
        if (!name.size) {
            LW_TRY(lw_scan_variant(in, pair));
            name = lw_span_of(pair->type == LW_VARIANT_STRING ? pair->text : "");
            if (lw_span_split(name, ':', &name, &written) &&
                lw_span_number(lw_span_trim(written), INT32_MIN, INT32_MAX, &whole)) {
                number = (double)whole;
            }
        } else if (lw_scan_take(in, '=')) {
            LW_TRY(lw_scan_variant(in, pair));
            if (pair->type != LW_VARIANT_NUMBER) {
                return LW_INVALID;
            }
            number = pair->number;
        }
        pair[0] = (lw_variant){.type = LW_VARIANT_STRING, .next = &pair[1]};
        pair[0].text = lw_arena_text(in->arena, name.at, name.size);
        pair[1] = (lw_variant){.type = LW_VARIANT_NUMBER, .number = number++};
        *next = pair;
        next = &pair[1].next;
        if (!pair->text) {
            return LW_STOPPED;
        }
        if (!lw_scan_take(in, ',') && lw_scan_peek(in) && lw_scan_peek(in) != '}') {
            return LW_INVALID;
        }
    }
    values->type = LW_VARIANT_DICTIONARY;
    return LW_OK;
}

static lw_status evaluate(lw_project *project, const lw_member *member, lw_span text, bool is_enum,
                          lw_variant *result) {
    lw_scanner in = lw_script_scanner(text, &project->files.arena);
    in.constant = look_up;
    in.user = &(scope){project, member};
    lw_variant value = {.first = NULL};
    lw_status status = LW_INVALID;
    if (++project->depth < LW_MAX_NESTING) {
        if (is_enum) {
            lw_scan_take(&in, '{');
        }
        status = is_enum ? scan_enum(&in, &value) : lw_scan_variant(&in, &value);
    }
    project->depth--;
    bool is_whole = is_enum || !lw_scan_peek(&in) || lw_span_equals(lw_scan_word(&in), "setget");
    *result = status == LW_OK && is_whole ? value : (lw_variant){0};
    return status == LW_STOPPED ? lw_fail_memory(project->files.error) : LW_OK;
}

static lw_status find_enum(lw_project *project, lw_member *variable) {
    if (variable->choices.size) {
        lw_variant *values = lw_arena_alloc(&project->files.arena, 1, sizeof *values);
        variable->enum_values = values;
        return values ? evaluate(project, variable, variable->choices, true, values)
                      : lw_fail_memory(project->files.error);
    }
    lw_span type = lw_member_item_type(variable);
    const lw_variant *other;
    if (type.size && lw_type_zero(type).type == LW_VARIANT_OTHER) {
        return follow(project, variable->script, type, &variable->enum_values, &other);
    }
    /* As in "var kind := Kind.WALL". */
    lw_scanner in = lw_script_scanner(variable->expression, NULL);
    lw_span name = lw_scan_word(&in);
    lw_span owner = name;
    lw_span_split(name, '.', &owner, &type);
    return owner.size < name.size && lw_type_zero(owner).type == LW_VARIANT_OTHER
               ? follow(project, variable->script, name, &other, &variable->enum_values)
               : LW_OK;
}

lw_status lw_member_enum(lw_project *project, lw_member *variable, const lw_variant **values) {
    if (!variable->has_enum) {
        variable->has_enum = true;
        LW_TRY(find_enum(project, variable));
    }
    *values = variable->enum_values;
    *values = *values && (*values)->type == LW_VARIANT_DICTIONARY ? *values : NULL;
    return LW_OK;
}

static lw_status zero_of(lw_project *project, lw_member *variable, lw_variant *value) {
    const lw_variant *names;
    LW_TRY(lw_member_enum(project, variable, &names));
    *value = lw_type_zero(variable->type);
    if (value->type == LW_VARIANT_OTHER && names) {
        value->type = LW_VARIANT_NUMBER;
    } else if (value->type == LW_VARIANT_OTHER && variable->type.size &&
               !contains(variable->type, ".")) {
        /* A resource. A dotted type may be an enum that was not found. */
        value->type = LW_VARIANT_NULL;
    }
    return LW_OK;
}

lw_status lw_member_value(lw_project *project, lw_member *member, const lw_variant **value) {
    if (!member->value) {
        /* Set first, so that a constant that is defined by itself is merely unknown. */
        member->value = lw_arena_alloc(&project->files.arena, 1, sizeof *member->value);
        if (!member->value) {
            return lw_fail_memory(project->files.error);
        }
        if (member->expression.size) {
            LW_TRY(evaluate(project, member, member->expression, member->role == LW_MEMBER_ENUM,
                            member->value));
        } else if (member->role == LW_MEMBER_VARIABLE) {
            LW_TRY(zero_of(project, member, member->value));
        }
    }
    *value = member->value;
    return LW_OK;
}
