#include "formats/godot/syntax/tres.h"

#include <stdlib.h>
#include <string.h>

enum { OLDEST_FORMAT = 2, NEWEST_FORMAT = 4 };

typedef struct parser {
    lw_scanner in;
    const char **referred;
    size_t count, capacity;
} parser;

static lw_status note_reference(void *user, const char *id) {
    parser *self = user;
    if (!LW_RESERVE(self->referred, self->capacity, self->count + 1)) {
        return lw_fail_memory(self->in.error);
    }
    self->referred[self->count++] = id;
    return LW_OK;
}

static lw_status scan_name(lw_scanner *in, lw_span *name) {
    if (lw_scan_peek(in) == '"') {
        const char *text;
        LW_TRY(lw_scan_string(in, &text));
        *name = lw_span_of(text);
        return LW_OK;
    }
    const char *start = in->at;
    while (in->at < in->end && (uint8_t)*in->at > ' ' && *in->at != '=') {
        in->at++;
    }
    *name = (lw_span){start, (size_t)(in->at - start)};
    return name->size ? LW_OK : lw_fail(in->error, LW_E_SYNTAX, "expected a name");
}

/* Reads "name = value" until `stop` or the end. `end` follows the last value. */
static lw_status scan_assignments(lw_scanner *in, char stop, lw_assignment **next,
                                  const char **end) {
    for (char c; (c = lw_scan_peek(in)) != stop && in->at < in->end; next = &(*next)->next) {
        *next = lw_arena_alloc(in->arena, 1, sizeof **next);
        if (!*next) {
            return lw_fail_memory(in->error);
        }
        LW_TRY(scan_name(in, &(*next)->name));
        const char *after_name = in->at;
        if (!lw_scan_take(in, '=')) {
            in->at = after_name;
            return lw_fail(in->error, LW_E_SYNTAX, "expected '=' after '%.*s'%s",
                           LW_SHOWN((*next)->name), c == '#' ? "; comments start with ';'" : "");
        }
        LW_TRY(lw_scan_variant(in, &(*next)->value));
        *end = in->at;
    }
    return LW_OK;
}

static lw_status scan_section(lw_scanner *in, lw_section *section) {
    const char *start = in->at;
    const char *end;
    LW_TRY(lw_scan_expect(in, '['));
    section->tag = lw_scan_word(in);
    LW_TRY(scan_assignments(in, ']', &section->attributes, &end));
    LW_TRY(lw_scan_expect(in, ']'));
    end = in->at;
    LW_TRY(scan_assignments(in, '[', &section->properties, &end));
    section->source = (lw_span){start, (size_t)(end - start)};
    const lw_variant *id = lw_assigned(section->attributes, lw_span_of("id"));
    section->id = !id ? ""
                  : id->type == LW_VARIANT_STRING
                      ? id->text
                      : lw_arena_text(in->arena, id->source.at, id->source.size);
    return section->id ? LW_OK : lw_fail_memory(in->error);
}

bool lw_section_is_external(const lw_section *section) {
    return lw_span_equals(section->tag, "ext_resource");
}

static int by_id(const void *left, const void *right) {
    const lw_section *a = *(lw_section *const *)left;
    const lw_section *b = *(lw_section *const *)right;
    int order = strcmp(a->id, b->id);
    return order ? order : lw_section_is_external(a) - lw_section_is_external(b);
}

lw_section *lw_tres_find(const lw_tres *tres, bool is_external, const char *id) {
    const lw_section *key =
        &(lw_section){.tag = lw_span_of(is_external ? "ext_resource" : ""), .id = id};
    lw_section **found = bsearch(&key, tres->sorted, tres->section_count, sizeof key, by_id);
    return found && *id ? *found : NULL;
}

static lw_status index_sections(parser *self, lw_tres *tres) {
    tres->sorted = lw_arena_alloc(self->in.arena, tres->section_count, sizeof *tres->sorted);
    if (!tres->sorted) {
        return lw_fail_memory(self->in.error);
    }
    size_t count = 0;
    for (lw_section *section = tres->header; section; section = section->next) {
        tres->sorted[count++] = section;
    }
    qsort(tres->sorted, count, sizeof *tres->sorted, by_id);
    for (size_t i = 1; i < count; i++) {
        if (*tres->sorted[i]->id && by_id(&tres->sorted[i - 1], &tres->sorted[i]) == 0) {
            self->in.at = tres->sorted[i]->source.at;
            return lw_fail(self->in.error, LW_E_DUPLICATE, "two resources have the id '%s'",
                           tres->sorted[i]->id);
        }
    }
    for (size_t i = 0; i < self->count; i++) {
        lw_section *section = lw_tres_find(tres, false, self->referred[i]);
        if (section) {
            section->references++;
        }
    }
    return LW_OK;
}

static lw_status check_format(lw_scanner *in, const lw_section *header) {
    const lw_variant *format = lw_assigned(header->attributes, lw_span_of("format"));
    int64_t number;
    if (format && !lw_span_number(format->source, OLDEST_FORMAT, NEWEST_FORMAT, &number)) {
        in->at = format->source.at;
        return lw_fail(in->error, LW_E_UNSUPPORTED,
                       "this resource has format %.*s; formats %d to %d are read",
                       LW_SHOWN(format->source), OLDEST_FORMAT, NEWEST_FORMAT);
    }
    return LW_OK;
}

static lw_status scan_file(parser *self, lw_tres *tres) {
    lw_scanner *in = &self->in;
    lw_scanner ahead = *in;
    lw_span tag = lw_scan_take(&ahead, '[') ? lw_scan_word(&ahead) : lw_span_of("");
    tres->is_scene = lw_span_equals(tag, "gd_scene");
    if (!tres->is_scene && !lw_span_equals(tag, "gd_resource")) {
        return lw_fail(
            in->error, LW_E_SYNTAX,
            "a Godot text resource starts with [gd_resource, and a scene with [gd_scene");
    }
    for (lw_section **next = &tres->header; lw_scan_peek(in); next = &(*next)->next) {
        *next = lw_arena_alloc(in->arena, 1, sizeof **next);
        if (!*next) {
            return lw_fail_memory(in->error);
        }
        LW_TRY(scan_section(in, *next));
        tres->section_count++;
        if (tres->is_scene) {
            tres->main = !tres->main && lw_span_equals((*next)->tag, "node") ? *next : tres->main;
        } else if (lw_span_equals((*next)->tag, "resource")) {
            if (tres->main) {
                in->at = (*next)->source.at;
                return lw_fail(in->error, LW_E_DUPLICATE, "there is a second [resource] section");
            }
            tres->main = *next;
        }
    }
    if (!tres->main) {
        return lw_fail(in->error, LW_E_MISSING, "the file ends before its [%s] section",
                       tres->is_scene ? "node" : "resource");
    }
    LW_TRY(check_format(in, tres->header));
    return index_sections(self, tres);
}

lw_status lw_tres_parse(lw_span text, lw_arena *arena, lw_tres *tres, lw_error *error) {
    parser self = {.in = {.at = text.at,
                          .end = text.at + text.size,
                          .arena = arena,
                          .error = error,
                          .refers = note_reference,
                          .user = &self}};
    *tres = (lw_tres){.text = text};
    lw_status status = scan_file(&self, tres);
    free(self.referred);
    return lw_locate_in(status, error, text, self.in.at);
}

const lw_variant *lw_assigned(const lw_assignment *first, lw_span name) {
    const lw_variant *last = NULL;
    for (; first; first = first->next) {
        if (lw_same_span(first->name, name)) {
            last = &first->value;
        }
    }
    return last;
}

const char *lw_section_attribute(const lw_section *section, const char *name) {
    const lw_variant *value = lw_assigned(section->attributes, lw_span_of(name));
    return value && value->type == LW_VARIANT_STRING ? value->text : NULL;
}

bool lw_source_is_scene(const lw_source *source) {
    return lw_source_starts(source, "[gd_scene");
}

bool lw_tres_is_godot3(const lw_tres *tres) {
    const lw_variant *format = lw_assigned(tres->header->attributes, lw_span_of("format"));
    return format && lw_span_equals(format->source, "2");
}
