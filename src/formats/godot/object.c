#include "formats/godot/object.h"

#include "formats/godot/data_file.h"

#include <stdio.h>
#include <string.h>

lw_status lw_project_locate(const lw_project *project, lw_status status, const lw_variant *value) {
    return lw_locate_in(status, project->files.error, project->tres.text, value->source.at);
}

static lw_status built_in_script(lw_project *project, lw_section *section, lw_script **script) {
    const lw_variant *source = lw_assigned(section->properties, lw_span_of("script/source"));
    if (!source || source->type != LW_VARIANT_STRING) {
        return LW_OK;
    }
    *script = section->script;
    if (*script) {
        return LW_OK;
    }
    *script = section->script = lw_arena_alloc(&project->files.arena, 1, sizeof **script);
    if (!*script) {
        return lw_fail_memory(project->files.error);
    }
    (*script)->path = section->id;
    return lw_script_parse(lw_span_of(source->text), &project->files.arena, *script,
                           project->files.error);
}

lw_status lw_section_open(lw_project *project, const lw_tres *tres, lw_section *section,
                          lw_object *object) {
    *object = (lw_object){.project = project, .tres = tres, .section = section};
    const lw_variant *script = lw_assigned(section->properties, lw_span_of("script"));
    if (script && script->type == LW_VARIANT_INTERNAL) {
        lw_section *inside = lw_tres_find(tres, false, script->text);
        return inside ? built_in_script(project, inside, &object->script) : LW_OK;
    }
    const char *path = script ? lw_value_path(&(lw_property){.owner = *object}, script) : NULL;
    return path ? lw_project_script(project, tres->path, path, &object->script) : LW_OK;
}

lw_status lw_project_open(lw_project *project, const lw_source *source, lw_object *root,
                          lw_error *error) {
    *project = (lw_project){.files = lw_linked_files_of(source, error), .mapping = source->mapping};
    lw_span text;
    LW_TRY(lw_source_text(source, &text, error));
    project->dialect = lw_source_dialect(source);
    if (project->dialect != LW_DIALECT_GODOT) {
        *root = (lw_object){.project = project, .tres = &project->tres};
        return lw_data_open(project, text, &root->dictionary);
    }
    LW_TRY(lw_tres_parse(text, &project->files.arena, &project->tres, error));
    return lw_section_open(project, &project->tres, project->tres.main, root);
}

void lw_project_release(lw_project *project) {
    lw_arena_release(&project->files.arena);
}

static const lw_tres *file_of(const lw_property *property) {
    return property->inherited_from ? property->inherited_from : property->owner.tres;
}

const char *lw_value_path(const lw_property *holder, const lw_variant *value) {
    if (value->type != LW_VARIANT_EXTERNAL) {
        return value->type == LW_VARIANT_PRELOAD ? value->text : NULL;
    }
    const lw_section *section = lw_tres_find(file_of(holder), true, value->text);
    return section ? lw_section_attribute(section, "path") : NULL;
}

lw_status lw_project_resource(lw_project *project, const char *from, const char *path,
                              const lw_tres **tres) {
    lw_linked_files *files = &project->files;
    lw_linked_file *file;
    LW_TRY(lw_linked_file_open(files, from, path, &file));
    if (file->text.at && !file->resource) {
        lw_tres *parsed = lw_arena_alloc(&files->arena, 1, sizeof *parsed);
        if (!parsed) {
            return lw_fail_memory(files->error);
        }
        lw_status status = lw_tres_parse(file->text, &files->arena, parsed, files->error);
        LW_TRY(lw_blame_file(status, files->error, path));
        parsed->path = file->path;
        file->resource = parsed;
    }
    *tres = file->resource;
    return LW_OK;
}

static lw_status open_file(const lw_property *holder, const char *path, lw_object *object) {
    lw_project *project = holder->owner.project;
    const lw_tres *tres;
    LW_TRY(lw_project_resource(project, holder->from, path, &tres));
    return tres ? lw_section_open(project, tres, tres->main, object)
                : lw_fail(project->files.error, LW_E_MISSING,
                          "'%.*s' refers to %s, which was not found", LW_SHOWN(holder->name), path);
}

lw_status lw_object_open(const lw_property *holder, const lw_variant *value, lw_object *object) {
    const lw_tres *tres = file_of(holder);
    lw_project *project = holder->owner.project;
    if (value->type == LW_VARIANT_DICTIONARY || value->type == LW_VARIANT_LIST) {
        *object = (lw_object){.project = project, .tres = tres, .dictionary = value};
        return LW_OK;
    }
    lw_section *section =
        value->type == LW_VARIANT_INTERNAL ? lw_tres_find(tres, false, value->text) : NULL;
    if (section) {
        return lw_section_open(project, tres, section, object);
    }
    const char *path = lw_value_path(holder, value);
    lw_status status =
        path ? open_file(holder, path, object)
             : lw_fail(project->files.error, LW_E_BAD_VALUE,
                       "'%.*s' should hold a dictionary or a resource that exists, not '%.*s'",
                       LW_SHOWN(holder->name),
                       LW_SHOWN(value->source.size ? value->source : lw_span_of("null")));
    return lw_project_locate(project, status, value);
}

static lw_status mapped_default(const lw_object *object, lw_property *property) {
    lw_linked_files *files = &object->project->files;
    const lw_mapping *mapping = object->project->mapping;
    for (const lw_setting *given = mapping ? mapping->defaults : NULL; given; given = given->next) {
        if (lw_span_equals(property->name, given->name)) {
            lw_scanner in = lw_script_scanner(lw_span_of(given->value.constant), &files->arena);
            lw_variant *value = lw_arena_alloc(&files->arena, 1, sizeof *value);
            property->value = value;
            in.error = files->error;
            return value ? lw_explain(lw_scan_variant(&in, value), files->error,
                                      "the mapping's default for '%s'", given->name)
                         : lw_fail_memory(files->error);
        }
    }
    return LW_OK;
}

static lw_status find_default(const lw_object *object, lw_property *property) {
    lw_member *member;
    LW_TRY(lw_script_member(object->project, object->script, LW_MEMBER_ASSIGNMENT, property->name,
                            &member));
    member = member ? member : property->variable;
    if (member) {
        property->from = member->script->path;
        LW_TRY(lw_member_value(object->project, member, &property->value));
    }
    if (!property->value || property->value->type == LW_VARIANT_OTHER) {
        property->value = NULL;
        return mapped_default(object, property);
    }
    return LW_OK;
}

lw_property lw_object_written(const lw_object *object, lw_span name) {
    lw_property property = {.owner = *object, .name = name, .from = object->tres->path};
    if (object->dictionary) {
        property.value = lw_variant_member(object->dictionary, name);
    } else if (object->section) {
        property.value = lw_assigned(object->section->properties, name);
    }
    property.is_default = !property.value;
    for (const lw_object *base = object->base; base && !property.value; base = base->base) {
        if ((property.value = lw_assigned(base->section->properties, name))) {
            property.inherited_from = base->tres;
            property.from = base->tres->path;
        }
    }
    return property;
}

lw_status lw_object_peek(const lw_object *object, lw_span name, lw_property *property) {
    *property = lw_object_written(object, name);
    LW_TRY(lw_script_member(object->project, object->script, LW_MEMBER_VARIABLE, name,
                            &property->variable));
    if (!property->value) {
        LW_TRY(find_default(object, property));
    }
    const lw_variant *value = property->value;
    if (value && (value->type == LW_VARIANT_EXTERNAL || value->type == LW_VARIANT_INTERNAL)) {
        return LW_OK;
    }
    return property->variable
               ? lw_member_enum(object->project, property->variable, &property->choices)
               : LW_OK;
}

static lw_status refuse_unknown(const lw_property *property) {
    const lw_object *owner = &property->owner;
    const lw_script *script = owner->script;
    while (!property->variable && script && script->base) {
        script = script->base;
    }
    char why[160] = "there is no script to give its default";
    if (owner->project->dialect != LW_DIALECT_GODOT) {
        snprintf(why, sizeof why,
                 owner->project->dialect == LW_DIALECT_CSV ? "its row has no such field"
                                                           : "names must match in letter case");
    } else if (property->variable) {
        snprintf(why, sizeof why, "its default in %.80s takes running the script", script->path);
    } else if (script && script->is_missing) {
        snprintf(why, sizeof why, "its script %.80s could not be read as GDScript", script->path);
    } else if (script) {
        snprintf(why, sizeof why, "%.80s declares no such variable", owner->script->path);
    }
    lw_error *error = owner->project->files.error;
    lw_status status =
        lw_fail(error, LW_E_MISSING,
                "the value of '%.*s' is not known: the file leaves it out, and %s; the mapping can "
                "give it with 'default: %.*s = ...'",
                LW_SHOWN(property->name), why, LW_SHOWN(property->name));
    const char *at = owner->section      ? owner->section->source.at
                     : owner->dictionary ? owner->dictionary->source.at
                                         : NULL;
    return lw_locate_in(status, error, owner->project->tres.text, at);
}

lw_status lw_object_get(const lw_object *object, const char *path, lw_property *property) {
    if (object->dictionary && strcmp(path, ".") == 0) {
        *property = (lw_property){*object, lw_span_of(path), .value = object->dictionary};
        return LW_OK;
    }
    lw_object owner = *object;
    for (lw_span rest = lw_span_of(path);;) {
        lw_span name = rest;
        bool goes_on = lw_span_split(rest, '.', &name, &rest);
        const lw_object *other =
            goes_on && owner.node ? owner.project->find_node(&owner, name) : NULL;
        if (other) {
            owner = *other;
            continue;
        }
        LW_TRY(lw_object_peek(&owner, name, property));
        if (!property->value && goes_on && owner.node && !property->variable) {
            return lw_fail(owner.project->files.error, LW_E_MISSING,
                           "the mapping reads '%s', but there is no node or property '%.*s'", path,
                           LW_SHOWN(name));
        }
        if (!property->value) {
            return refuse_unknown(property);
        }
        if (!goes_on) {
            return LW_OK;
        }
        LW_TRY(lw_object_open(property, property->value, &owner));
    }
}

lw_status lw_object_names(const lw_object *object, lw_names *names) {
    for (lw_script *script = object->script; script && names->count + 4 <= LW_MAX_NAMES;) {
        lw_names_add_path(names, script->path);
        if (script->class_name.size) {
            names->items[names->count++] = script->class_name;
        }
        LW_TRY(lw_script_base(object->project, script, &script));
    }
    return LW_OK;
}

static const char *choice_name(const lw_variant *choices, double number) {
    for (const lw_variant *name = choices ? choices->first : NULL; name; name = name->next->next) {
        if (name->type == LW_VARIANT_STRING && name->next->type == LW_VARIANT_NUMBER &&
            name->next->number == number) {
            return name->text;
        }
    }
    return NULL;
}

lw_status lw_value_names(const lw_property *holder, const lw_variant *value, lw_names *names) {
    const char *path = lw_value_path(holder, value);
    int64_t x;
    int64_t y;
    *names = (lw_names){0};
    if (path) {
        lw_names_add_path(names, path);
    } else if (value->type == LW_VARIANT_INTERNAL) {
        lw_object object;
        LW_TRY(lw_object_open(holder, value, &object));
        return lw_object_names(&object, names);
    } else if (value->type == LW_VARIANT_STRING) {
        names->items[names->count++] = lw_span_of(value->text);
    } else if (value->type == LW_VARIANT_NUMBER && lw_whole_number(value->number, &x)) {
        lw_names_add(names, choice_name(holder->choices, value->number));
        snprintf(names->digits, sizeof names->digits, "%lld", (long long)x);
    } else if (value->type == LW_VARIANT_VECTOR && lw_whole_number(value->x, &x) &&
               lw_whole_number(value->y, &y)) {
        snprintf(names->digits, sizeof names->digits, "(%lld,%lld)", (long long)x, (long long)y);
    } else if (value->type == LW_VARIANT_BOOL || value->type == LW_VARIANT_NULL) {
        lw_names_add(names, value->type == LW_VARIANT_NULL ? "null"
                            : value->number != 0           ? "true"
                                                           : "false");
    } else {
        snprintf(names->digits, sizeof names->digits, "%.*s", LW_SHOWN(value->source));
    }
    lw_names_add(names, names->digits);
    return LW_OK;
}

bool lw_project_position(const lw_project *project, const lw_variant *value,
                         lw_position *position) {
    bool is_position = lw_variant_position(value, position);
    if (is_position && project->mapping && project->mapping->is_y_first &&
        (value->type == LW_VARIANT_LIST || value->type == LW_VARIANT_STRING)) {
        *position =
            (lw_position){position->y, position->x, {position->parts[1], position->parts[0]}};
    }
    return is_position;
}

static bool gathers_position(const lw_project *project, const lw_variant *value,
                             const lw_gather *gather, lw_position *position) {
    return (value->type == LW_VARIANT_VECTOR || lw_gather_wants(gather, LW_OPTION_PAIR) ||
            lw_gather_wants(gather, LW_OPTION_DIRECTION)) &&
           lw_project_position(project, value, position);
}

static lw_status gather_value(const lw_property *holder, const lw_variant *value,
                              lw_gather *gather) {
    lw_project *project = holder->owner.project;
    int64_t scale =
        lw_gather_wants(gather, LW_OPTION_PAIR) && project->mapping ? project->mapping->scale : 1;
    int64_t x;
    int64_t y;
    lw_position position;
    if (gathers_position(project, value, gather, &position) && lw_whole_number(position.x, &x) &&
        lw_whole_number(position.y, &y)) {
        lw_gather_vector(gather, (int)(x / scale), (int)(y / scale));
    } else if (value->type == LW_VARIANT_STRING) {
        lw_gather_text(gather, value->text, NULL);
    } else if (value->type != LW_VARIANT_NULL) {
        lw_names names;
        LW_TRY(lw_value_names(holder, value, &names));
        char name[128];
        bool is_path = lw_value_path(holder, value) != NULL;
        snprintf(
            name, sizeof name, "%.*s",
            LW_SHOWN(names.count ? names.items[is_path ? names.count - 1 : 0] : lw_span_of("")));
        lw_gather_text(gather, name, names.count == 2 && *names.digits ? names.digits : NULL);
    }
    return LW_OK;
}

static lw_status get_property(const void *self, const char *path, lw_gather *gather) {
    lw_property property;
    if (gather->is_optional) {
        LW_TRY(lw_object_peek(self, lw_span_of(path), &property));
        if (!property.value && !property.variable) {
            return LW_NO;
        }
    }
    LW_TRY(lw_object_get(self, path, &property));
    if (property.value->type != LW_VARIANT_LIST ||
        gathers_position(property.owner.project, property.value, gather, &(lw_position){0})) {
        return gather_value(&property, property.value, gather);
    }
    for (const lw_variant *item = property.value->first; item; item = item->next) {
        LW_TRY(gather_value(&property, item, gather));
    }
    return LW_OK;
}

lw_thing lw_object_thing(const lw_object *object, lw_cell cell) {
    return (lw_thing){.get = get_property, .self = object, .cell = cell};
}
