#include "formats/godot/data_levels.h"

#include "formats/mapping/guess.h"

#include <string.h>

static lw_status find_levels(const lw_object *root, const char *path, const lw_variant **levels) {
    lw_property property;
    LW_TRY(lw_object_get(root, path, &property));
    *levels = property.value;
    return (*levels)->type == LW_VARIANT_LIST || (*levels)->type == LW_VARIANT_DICTIONARY
               ? LW_OK
               : lw_fail(root->project->files.error, LW_E_BAD_VALUE,
                         "'%s' should hold a list or a dictionary of levels", path);
}

lw_status lw_data_choose_level(lw_object *root, const char *path, const char *name) {
    const lw_variant *levels;
    LW_TRY(find_levels(root, path, &levels));
    bool is_keyed = levels->type == LW_VARIANT_DICTIONARY;
    uint32_t count = levels->count >> is_keyed;
    const lw_variant *level = name && is_keyed ? lw_variant_member(levels, lw_span_of(name)) : NULL;
    int64_t number = 1;
    if (!level && (name ? lw_span_number(lw_span_of(name), 1, count, &number) : count == 1)) {
        level = levels->first;
        for (int64_t skipped = ((number - 1) << is_keyed) + is_keyed; skipped > 0; skipped--) {
            level = level->next;
        }
    }
    if (!level) {
        return lw_fail(
            root->project->files.error, LW_E_MISSING,
            "this file holds %u levels%s%s; choose one by its %snumber, as in 'FILE.json#1'", count,
            name ? ", and none is " : "", name ? name : "", is_keyed ? "key or " : "");
    }
    root->dictionary = level;
    return LW_OK;
}

/* How deep lists and dictionaries go in it. */
static int depth_of(const lw_variant *value) {
    bool has_items = value->type == LW_VARIANT_LIST || value->type == LW_VARIANT_DICTIONARY;
    int deepest = 0;
    for (const lw_variant *item = has_items ? value->first : NULL; item; item = item->next) {
        int depth = depth_of(item);
        deepest = LW_MAX(deepest, depth);
    }
    return deepest + has_items;
}

static bool holds_a_map(const lw_variant *level) {
    for (const lw_variant *key = level->type == LW_VARIANT_DICTIONARY ? level->first : NULL; key;
         key = key->next->next) {
        if (key->type == LW_VARIANT_STRING && lw_name_has(lw_span_of(key->text), LW_MAP_WORDS)) {
            return true;
        }
    }
    return false;
}

/* Whether it is rows of letters, which a row of a grid's names is not. */
static bool is_drawn(const lw_variant *level) {
    const lw_variant *row = level->type == LW_VARIANT_LIST ? level->first : NULL;
    return row && row->type == LW_VARIANT_STRING && strstr(row->text, "##");
}

const char *lw_data_guess_levels(const lw_object *root, const lw_variant **found) {
    static const char *const paths[] = {"levels",  "Levels", "stages", "maps",
                                        "puzzles", "rooms",  "."};
    for (size_t i = 0; i < LW_COUNT_OF(paths); i++) {
        bool is_whole = *paths[i] == '.';
        const lw_variant *levels =
            is_whole ? root->dictionary : lw_variant_member(root->dictionary, lw_span_of(paths[i]));
        bool is_keyed = levels && levels->type == LW_VARIANT_DICTIONARY;
        const lw_variant *first = levels && depth_of(levels) ? levels->first : NULL;
        bool are_levels = first != NULL;
        for (const lw_variant *item = first; item && is_whole; item = item->next) {
            /* The whole file holds levels only if it holds nothing else, and each is numbered or is
             * one of several with a map. */
            are_levels &= !is_keyed ||
                          (item->type == LW_VARIANT_STRING && strpbrk(item->text, "0123456789")) ||
                          (levels->count > 2 && holds_a_map(item->next));
            item = is_keyed ? item->next : item;
            are_levels &= (depth_of(item) > 1 || is_drawn(item)) &&
                          !lw_variant_position(item, &(lw_position){0}) &&
                          !lw_variant_member(item, lw_span_of("type"));
        }
        if (are_levels) {
            *found = levels;
            return paths[i];
        }
    }
    return NULL;
}

static lw_status list_levels(lw_project *project, const lw_source *source, lw_buffer *names,
                             lw_error *error) {
    lw_object root;
    const lw_variant *levels;
    LW_TRY(lw_project_open(project, source, &root, error));
    LW_TRY(find_levels(&root, source->mapping->levels, &levels));
    bool is_keyed = levels->type == LW_VARIANT_DICTIONARY;
    int number = 1;
    for (const lw_variant *level = levels->first; level;
         level = is_keyed ? level->next->next : level->next) {
        lw_span key =
            is_keyed && level->type == LW_VARIANT_STRING ? lw_span_of(level->text) : (lw_span){0};
        bool is_plain = key.size > 0;
        for (size_t i = 0; i < key.size; i++) {
            is_plain &= (uint8_t)key.at[i] >= ' ' && key.at[i] != '/';
        }
        if (is_plain) {
            lw_buffer_format(names, "%s\n", key.at);
        } else {
            lw_buffer_format(names, "%d\n", number);
        }
        number++;
    }
    return LW_OK;
}

lw_status lw_json_level_names(const lw_source *source, char **names, lw_error *error) {
    *names = NULL;
    if (!source->mapping || !source->mapping->levels ||
        lw_source_dialect(source) != LW_DIALECT_JSON) {
        return LW_NO;
    }
    lw_project project;
    lw_buffer text = {0};
    lw_status status = list_levels(&project, source, &text, error);
    status = lw_linked_files_verdict(&project.files, status);
    lw_project_release(&project);
    *names = status == LW_OK ? lw_buffer_take(&text) : NULL;
    lw_buffer_release(&text);
    return status == LW_OK && !*names ? lw_fail_memory(error) : status;
}
