#include "formats/godot/syntax/patch.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct lw_splice {
    lw_span old;
    const char *text;
    size_t order;
} lw_splice;

typedef struct lw_added_path {
    const char *path, *id;
    struct lw_added_path *next;
} lw_added_path;

static const char *end_of(lw_span span) {
    return span.at + span.size;
}

static lw_span between(const char *start, const char *end) {
    return (lw_span){start, (size_t)(end - start)};
}

lw_patch lw_patch_for(lw_project *project) {
    return (lw_patch){
        .project = project, .newline = lw_line_end_of(project->tres.text), .next_id = 1};
}

void lw_patch_release(lw_patch *patch) {
    free(patch->splices.items);
    lw_buffer_release(&patch->externals);
    lw_buffer_release(&patch->internals);
}

const char *lw_patch_keep(lw_patch *patch, lw_buffer *text) {
    const char *kept = lw_arena_text(&patch->project->files.arena, text->text, text->size);
    patch->failed |= text->failed || !kept;
    lw_buffer_release(text);
    return kept ? kept : "";
}

void lw_patch_replace(lw_patch *patch, lw_span old, lw_buffer *text) {
    lw_splices *all = &patch->splices;
    const char *kept = lw_patch_keep(patch, text);
    if (!LW_RESERVE(all->items, all->capacity, all->count + 1)) {
        patch->failed = true;
    } else if (!lw_span_equals(old, kept)) {
        all->items[all->count] = (lw_splice){old, kept, all->count};
        all->count++;
    }
}

static void cut(lw_patch *patch, const char *start, const char *end) {
    lw_patch_replace(patch, between(start, end), &(lw_buffer){0});
}

static bool can_change(const lw_patch *patch, const lw_object *owner) {
    const lw_object *copy = patch->copying;
    return copy ? owner->section == copy->section && owner->dictionary == copy->dictionary
                : owner->tres == &patch->project->tres;
}

/* Past a comment that ends the line, which belongs with what is before it. */
static const char *line_end(const lw_patch *patch, const char *at) {
    lw_span rest = between(at, end_of(patch->project->tres.text));
    lw_span line;
    if (patch->copying || !lw_next_line(&rest, &line)) {
        return at;
    }
    lw_span words = lw_span_trim(line);
    return !words.size || *words.at == ';' ? end_of(line) : at;
}

static void add_override(lw_patch *patch, const lw_property *property, lw_buffer *text) {
    lw_override **last = property->owner.overrides;
    while (*last) {
        last = &(*last)->next;
    }
    *last = lw_arena_alloc(&patch->project->files.arena, 1, sizeof **last);
    patch->failed |= !*last;
    if (*last) {
        **last = (lw_override){property->name, .text = lw_patch_keep(patch, text)};
    }
}

void lw_patch_append(lw_patch *patch, const lw_section *section, lw_buffer *text) {
    lw_patch_replace(patch, (lw_span){line_end(patch, end_of(section->source)), 0}, text);
}

void lw_patch_remove(lw_patch *patch, const lw_section *before, const lw_section *section) {
    const char *start = line_end(patch, end_of(before->source));
    lw_span comments = lw_span_trim_end(between(start, section->source.at));
    cut(patch, end_of(comments), line_end(patch, end_of(section->source)));
}

void lw_patch_set(lw_patch *patch, const lw_property *property, lw_buffer *text) {
    const lw_object *owner = &property->owner;
    lw_buffer line = {.failed = text->failed};
    if (!can_change(patch, owner) || !text->text) {
        patch->failed |= text->failed;
    } else if (!property->is_default) {
        lw_patch_replace(patch, property->value->source, text);
    } else if (owner->dictionary && (owner->dictionary->type != LW_VARIANT_DICTIONARY ||
                                     patch->project->dialect == LW_DIALECT_CSV)) {
        /* It has no place for another value, which the check of what is saved will find. */
    } else if (owner->dictionary) {
        const lw_variant *first = owner->dictionary->first;
        lw_write_string(&line, property->name);
        lw_buffer_format(&line, ": %s%s", text->text, first ? ", " : "");
        lw_patch_replace(patch, (lw_span){first ? first->source.at : owner->dictionary->close, 0},
                         &line);
    } else if (!owner->section && owner->overrides) {
        add_override(patch, property, text);
    } else {
        lw_buffer_format(&line, "%s%.*s = %s", patch->newline, (int)property->name.size,
                         property->name.at, text->text);
        lw_patch_append(patch, owner->section, &line);
    }
    lw_buffer_release(text);
}

static void add_items(lw_buffer *out, lw_span items, lw_span separator, bool follows) {
    for (const char *item = items.at; item && item < end_of(items); item += strlen(item) + 1) {
        lw_buffer_add(out, separator.at, follows ? separator.size : 0);
        lw_buffer_text(out, item);
        follows = true;
    }
}

/* For a list whose items have no text in this file: a script's default, or base64. */
static void rewrite_list(lw_patch *patch, const lw_property *list, lw_list_change change) {
    bool is_keyed = list->value->type == LW_VARIANT_DICTIONARY;
    bool is_packed = list->value->spelling & LW_SPELT_BASE64;
    bool follows = false;
    bool changes = change.added.size > 0;
    lw_buffer text = {0};
    lw_buffer_text(&text, is_packed ? "PackedByteArray(" : is_keyed ? "{" : "[");
    for (const lw_variant *item = list->value->first; item; item = item->next) {
        const lw_variant *key = item;
        item = is_keyed ? item->next : item;
        if (!change.drops || change.drops(change.user, key)) {
            changes = true;
            continue;
        }
        lw_buffer_text(&text, follows ? ", " : "");
        if (is_keyed) {
            lw_write_variant(patch, key, &text);
            lw_buffer_text(&text, ": ");
        }
        lw_write_variant(patch, item, &text);
        follows = true;
    }
    add_items(&text, change.added, lw_span_of(", "), follows);
    lw_buffer_text(&text, is_packed ? ")" : is_keyed ? "}" : "]");
    if (changes) {
        lw_patch_set(patch, list, &text);
    }
    lw_buffer_release(&text);
}

void lw_patch_list(lw_patch *patch, const lw_property *list, lw_list_change change) {
    if (list->is_default || list->value->spelling & LW_SPELT_BASE64) {
        rewrite_list(patch, list, change);
        return;
    }
    if (!can_change(patch, &list->owner)) {
        return;
    }
    bool is_keyed = list->value->type == LW_VARIANT_DICTIONARY;
    const char comma[] = {',', patch->newline[0], patch->newline[1], 0};
    lw_span separator = lw_span_of(patch->project->dialect == LW_DIALECT_CSV ? patch->newline
                                   : is_keyed                                ? comma
                                                                             : ", ");
    const char *last_end = NULL;
    const char *dropped_from = NULL;
    const char *kept_end = NULL;
    for (const lw_variant *item = list->value->first; item; item = item->next) {
        const char *start = item->source.at;
        bool drops = !change.drops || change.drops(change.user, item);
        item = is_keyed ? item->next : item;
        if (last_end && patch->project->dialect != LW_DIALECT_CSV &&
            !memchr(last_end, ';', (size_t)(start - last_end))) {
            separator = between(last_end, start);
        }
        if (!drops && dropped_from) {
            cut(patch, dropped_from, start);
        }
        dropped_from = !drops ? NULL : dropped_from ? dropped_from : start;
        last_end = end_of(item->source);
        kept_end = drops ? kept_end : last_end;
    }
    lw_buffer text = {0};
    add_items(&text, change.added, separator, kept_end != NULL);
    const char *start = kept_end ? kept_end : dropped_from ? dropped_from : list->value->close;
    /* With nothing left, a trailing comma must go too. */
    const char *end = last_end && (kept_end || text.size) ? last_end : list->value->close;
    lw_patch_replace(patch, between(start, end), &text);
}

void lw_patch_unrefer(lw_patch *patch, lw_section *section) {
    if (--section->references == 0 && section->next) {
        lw_span gap = between(end_of(section->source), section->next->source.at);
        lw_span comment = lw_span_trim(gap);
        cut(patch, section->source.at, comment.size ? comment.at : end_of(gap));
        patch->added_sections--;
    }
}

/* Godot 3 numbers its ids, and Godot 4 quotes them. */
static const char *fresh_id(lw_patch *patch, bool is_external) {
    const lw_tres *tres = &patch->project->tres;
    bool is_numbered = lw_tres_is_godot3(tres);
    char id[32];
    do {
        snprintf(id, sizeof id,
                 is_numbered   ? "%d"
                 : is_external ? "%d_lw"
                               : "Resource_lw%d",
                 patch->next_id++);
    } while (lw_tres_find(tres, is_external, id));
    lw_buffer text = {0};
    lw_buffer_format(&text, is_numbered ? "%s" : "\"%s\"", id);
    patch->added_sections++;
    return lw_patch_keep(patch, &text);
}

static const char *external_type(const char *path) {
    const char *extension = end_of(lw_file_stem(path));
    return strcmp(extension, ".gd") == 0 || strcmp(extension, ".cs") == 0 ? "Script"
           : strcmp(extension, ".tscn") == 0                              ? "PackedScene"
                                                                          : "Resource";
}

void lw_patch_external(lw_patch *patch, const char *path, lw_buffer *out) {
    for (const lw_section *section = patch->project->tres.header->next;
         section && lw_section_is_external(section); section = section->next) {
        const char *known = lw_section_attribute(section, "path");
        const lw_variant *id = lw_assigned(section->attributes, lw_span_of("id"));
        if (id && known && strcmp(known, path) == 0) {
            lw_buffer_format(out, "ExtResource(%.*s)", (int)id->source.size, id->source.at);
            return;
        }
    }
    lw_added_path *added = patch->paths;
    while (added && strcmp(added->path, path) != 0) {
        added = added->next;
    }
    if (!added && (added = lw_arena_alloc(&patch->project->files.arena, 1, sizeof *added))) {
        lw_buffer copy = {0};
        lw_buffer_text(&copy, path);
        *added = (lw_added_path){lw_patch_keep(patch, &copy), fresh_id(patch, true), patch->paths};
        patch->paths = added;
        lw_buffer_format(&patch->externals, "%s[ext_resource type=\"%s\" path=", patch->newline,
                         external_type(path));
        lw_write_string(&patch->externals, lw_span_of(path));
        lw_buffer_format(&patch->externals, " id=%s]", added->id);
    }
    patch->failed |= !added;
    lw_buffer_format(out, "ExtResource(%s)", added ? added->id : "");
}

lw_status lw_patch_blank(lw_patch *patch, const char *script, lw_object *object) {
    lw_project *project = patch->project;
    lw_buffer text = {0};
    lw_buffer_format(&text, "%sscript = ", patch->newline);
    lw_patch_external(patch, script, &text);
    *object = (lw_object){.project = project, .tres = &project->tres};
    object->section = lw_arena_alloc(&project->files.arena, 1, sizeof *object->section);
    const char *body = lw_patch_keep(patch, &text);
    if (!object->section) {
        return lw_fail_memory(project->files.error);
    }
    object->section->source = lw_span_of(body);
    return lw_project_script(project, NULL, script, &object->script);
}

static int by_place(const void *left, const void *right) {
    const lw_splice *a = left;
    const lw_splice *b = right;
    if (a->old.at != b->old.at) {
        return a->old.at < b->old.at ? -1 : 1;
    }
    /* What is inserted at a place comes before what is replaced there. */
    return !a->old.size != !b->old.size ? (a->old.size ? 1 : -1) : a->order < b->order ? -1 : 1;
}

/* A splice inside one that came before it has nothing left to change. */
static void apply(lw_splices *splices, lw_span text, lw_buffer *out) {
    if (splices->count) {
        qsort(splices->items, splices->count, sizeof *splices->items, by_place);
    }
    const char *at = text.at;
    for (size_t i = 0; i < splices->count; i++) {
        const lw_splice *splice = &splices->items[i];
        if (splice->old.at >= at && end_of(splice->old) <= end_of(text)) {
            lw_buffer_add(out, at, (size_t)(splice->old.at - at));
            lw_buffer_text(out, splice->text);
            at = end_of(splice->old);
        }
    }
    lw_buffer_add(out, at, (size_t)(end_of(text) - at));
}

lw_status lw_patch_copy(lw_patch *patch, const lw_object *object, lw_status (*change)(void *user),
                        void *user, lw_buffer *out) {
    lw_splices outer = patch->splices;
    patch->splices = (lw_splices){0};
    patch->copying = object;
    lw_status status = change(user);
    if (object->dictionary) {
        apply(&patch->splices, object->dictionary->source, out);
    } else {
        const char *id = fresh_id(patch, false);
        const lw_variant *old_id = lw_assigned(object->section->attributes, lw_span_of("id"));
        lw_buffer text = {0};
        if (old_id) {
            lw_buffer_text(&text, id);
            lw_patch_replace(patch, old_id->source, &text);
        } else {
            lw_buffer_format(&patch->internals, "[sub_resource type=\"Resource\" id=%s]", id);
        }
        apply(&patch->splices, object->section->source, &patch->internals);
        lw_buffer_format(&patch->internals, "%s%s", patch->newline, patch->newline);
        lw_buffer_format(out, "SubResource(%s)", id);
    }
    free(patch->splices.items);
    patch->splices = outer;
    patch->copying = NULL;
    return status;
}

lw_status lw_patch_finish(lw_patch *patch, lw_buffer *text) {
    const lw_tres *tres = &patch->project->tres;
    const lw_section *last = tres->header;
    while (last->next && lw_section_is_external(last->next)) {
        last = last->next;
    }
    lw_patch_append(patch, last, &patch->externals);
    lw_patch_replace(patch, (lw_span){tres->main->source.at, 0}, &patch->internals);
    const lw_variant *steps = lw_assigned(tres->header->attributes, lw_span_of("load_steps"));
    int64_t count;
    if (steps && lw_span_number(steps->source, 0, INT32_MAX, &count)) {
        lw_buffer number = {0};
        lw_buffer_format(&number, "%lld", (long long)count + patch->added_sections);
        lw_patch_replace(patch, steps->source, &number);
    }
    /* The text starts after any byte-order mark. */
    const char *start = patch->project->files.source->bytes;
    apply(&patch->splices, between(start, end_of(tres->text)), text);
    return patch->failed || text->failed ? lw_fail_memory(patch->project->files.error) : LW_OK;
}
