/* Finds scripts by path and by class name, and members through the scripts that they extend. */
#include "formats/godot/script/gdscript.h"

#include <stdio.h>
#include <string.h>

/* Our own scripts need not be on disk for their resources to be read. */
static lw_span own_text(const char *path) {
    lw_script_file own;
    for (int i = 0; lw_tres_script(i, &own); i++) {
        const char *tail = strchr(own.path, '/');
        size_t size = strlen(path);
        if (size >= strlen(tail) && strcmp(path + size - strlen(tail), tail) == 0) {
            return lw_span_of(own.text);
        }
    }
    return (lw_span){0};
}

lw_status lw_project_script(lw_project *project, const char *from, const char *path,
                            lw_script **script) {
    lw_linked_files *files = &project->files;
    lw_linked_file *file;
    LW_TRY(lw_linked_file_open(files, from, path, &file));
    *script = file->script;
    if (*script) {
        return LW_OK;
    }
    *script = file->script = lw_arena_alloc(&files->arena, 1, sizeof **script);
    if (!*script) {
        return lw_fail_memory(files->error);
    }
    lw_span text = file->text.at ? file->text : own_text(file->path);
    const char *extension = strrchr(file->path, '.');
    **script = (lw_script){.path = file->path,
                           .next = project->scripts,
                           .is_missing = !text.at || !extension || strcmp(extension, ".gd") != 0};
    project->scripts = *script;
    return (*script)->is_missing ? LW_OK
                                 : lw_script_parse(text, &files->arena, *script, files->error);
}

static lw_script *known_class(const lw_project *project, lw_span name) {
    lw_script *known = project->scripts;
    while (known && !lw_same_span(known->class_name, name)) {
        known = known->next;
    }
    return known;
}

/* A script's uid is in a file beside it. */
static lw_status find_by_uid(lw_project *project, const char *uid, lw_script **script) {
    LW_TRY(lw_project_read_all(project));
    for (*script = project->scripts; *script; *script = (*script)->next) {
        char path[1024];
        snprintf(path, sizeof path, "%s.uid", (*script)->path);
        lw_linked_file *file;
        LW_TRY(lw_linked_file_open(&project->files, NULL, path, &file));
        if (file->text.at && lw_span_equals(lw_span_trim(file->text), uid)) {
            break;
        }
    }
    return LW_OK;
}

/* An autoload is named in project.godot, by a line such as Enums="*res://enums.gd" or "*uid://...".
 */
static lw_status find_autoload(lw_project *project, lw_span name, lw_script **script) {
    lw_linked_file *settings;
    LW_TRY(lw_linked_file_open(&project->files, NULL, "res://project.godot", &settings));
    lw_span key;
    lw_span value;
    for (lw_span rest = settings->text, line; lw_next_line(&rest, &line);) {
        if (lw_span_split(line, '=', &key, &value) && lw_same_span(key, name) && value.size > 3 &&
            memcmp(value.at, "\"*", 2) == 0) {
            const char *path = lw_arena_text(&project->files.arena, value.at + 2, value.size - 3);
            return !path ? lw_fail_memory(project->files.error)
                   : strncmp(path, "uid://", 6) == 0
                       ? find_by_uid(project, path, script)
                       : lw_project_script(project, NULL, path, script);
        }
    }
    return LW_OK;
}

/* Gives NULL after the host's last script, leaving room for the level's other files. */
static lw_status read_next(lw_project *project, lw_script **script) {
    const lw_files *host = &project->files.source->files;
    bool has_room = project->files.count < LW_MAX_NEIGHBOURS / 4 * 3;
    const char *path =
        host->script && has_room ? host->script(host->user, project->scripts_listed) : NULL;
    *script = NULL;
    project->scripts_listed += path != NULL;
    return path ? lw_project_script(project, NULL, path, script) : LW_OK;
}

lw_status lw_project_class(lw_project *project, lw_span name, lw_script **script) {
    *script = known_class(project, name);
    lw_script *other;
    for (const lw_section *section = project->tres.header; section && !*script;
         section = section->next) {
        const char *path = lw_section_attribute(section, "path");
        const char *type = lw_section_attribute(section, "type");
        if (path && type && strcmp(type, "Script") == 0) {
            LW_TRY(lw_project_script(project, NULL, path, &other));
            *script = lw_same_span(other->class_name, name) ? other : NULL;
        }
    }
    if (!*script) {
        LW_TRY(find_autoload(project, name, script));
    }
    while (!*script) {
        LW_TRY(read_next(project, &other));
        if (!other) {
            break;
        }
        *script = lw_same_span(other->class_name, name) ? other : NULL;
    }
    return LW_OK;
}

lw_status lw_project_read_all(lw_project *project) {
    lw_script *script;
    do {
        LW_TRY(read_next(project, &script));
    } while (script);
    return LW_OK;
}

lw_status lw_member_item_script(lw_project *project, const lw_member *variable,
                                lw_script **script) {
    lw_span type = variable ? lw_member_item_type(variable) : (lw_span){0};
    *script = NULL;
    return type.size && lw_type_zero(type).type == LW_VARIANT_OTHER &&
                   !lw_span_equals(type, "Resource")
               ? lw_project_class(project, type, script)
               : LW_OK;
}

lw_status lw_script_base(lw_project *project, lw_script *script, lw_script **base) {
    if (!script->has_base && script->extends.size && !lw_span_equals(script->extends, "Resource")) {
        lw_scanner in = lw_script_scanner(script->extends, &project->files.arena);
        lw_variant path;
        if (lw_scan_variant(&in, &path) == LW_STOPPED) {
            return lw_fail_memory(project->files.error);
        }
        LW_TRY(path.type == LW_VARIANT_STRING
                   ? lw_project_script(project, script->path, path.text, &script->base)
                   : lw_project_class(project, script->extends, &script->base));
        /* Godot refuses a script that extends itself. */
        for (const lw_script *above = script->base; above; above = above->base) {
            if (above == script) {
                script->base = NULL;
            }
        }
    }
    script->has_base = true;
    *base = script->base;
    return LW_OK;
}

lw_status lw_script_extends(lw_project *project, lw_script *script, const lw_script *ancestor) {
    do {
        LW_TRY(lw_script_base(project, script, &script));
    } while (script && script != ancestor);
    return script ? LW_OK : LW_NO;
}

lw_status lw_script_member(lw_project *project, lw_script *script, lw_member_role role,
                           lw_span name, lw_member **member) {
    while (script) {
        for (*member = script->members; *member; *member = (*member)->next) {
            if ((*member)->role == role && lw_same_span((*member)->name, name)) {
                return LW_OK;
            }
        }
        LW_TRY(lw_script_base(project, script, &script));
    }
    *member = NULL;
    return LW_OK;
}
