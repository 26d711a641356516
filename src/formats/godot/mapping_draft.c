/* Drafts a mapping from a sample resource. */
#include "formats/godot/data_levels.h"
#include "formats/godot/listing.h"
#include "formats/godot/resource.h"
#include "formats/mapping/guess.h"
#include "formats/mapping/keys.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_RULES = 200, MOST_SPAWNS_LOOKED_AT = 20000, LONGEST_FIELD_LIST = 1000 };

#define NAME(property) (int)(property)->name.size, (property)->name.at

typedef struct drafter {
    lw_project project;
    const lw_registry *registry;
    lw_listing level, spawn;
    lw_buffer header, layers, unused;
    lw_buffer fields; /* the names of the current layer's spawns' properties */
    const lw_property *width, *height;
    const char *keys[16];
    int key_count;
    bool has_grid;              /* which gives the size */
    char seen[MOST_RULES][128]; /* the names that the current layer has rules for */
    int seen_count, spawn_count;
    lw_span kind_name; /* of the current layer's spawns */
} drafter;

static void note_unused(lw_buffer *names, lw_buffer *out) {
    if (names->size) {
        lw_make_printable(names->text);
        lw_buffer_format(out, "; Not mapped:%s\n", names->text);
    }
    out->failed |= names->failed;
}

static void write_piece(drafter *self, const lw_kind *kind, const lw_listing *fields) {
    lw_buffer_text(&self->layers, kind ? kind->name : "?");
    bool is_open = false;
    for (int i = 0; kind && i < LW_MAX_OPTIONS && kind->options[i].name; i++) {
        const lw_option *option = &kind->options[i];
        int field = 0;
        while (fields && field < fields->count &&
               !lw_guess_option(option, fields->items[field].name)) {
            field++;
        }
        if (fields && field < fields->count) {
            lw_buffer_format(&self->layers, " %s={%.*s}", option->name,
                             NAME(&fields->items[field]));
        } else if (!option->fallback) {
            lw_buffer_format(&self->layers, " %s=", option->name);
            is_open = true;
        }
    }
    lw_buffer_text(&self->layers, is_open ? "?\n" : "\n");
}

/* Starts a rule, unless the layer has one of this name. */
static bool start_rule(drafter *self, lw_span name) {
    if (self->seen_count == MOST_RULES) {
        return false;
    }
    char *text = self->seen[self->seen_count];
    snprintf(text, sizeof *self->seen, "%.*s", (int)LW_MIN(name.size, sizeof *self->seen), name.at);
    lw_make_printable(text);
    for (int i = 0; i < self->seen_count; i++) {
        if (strcmp(self->seen[i], text) == 0) {
            return false;
        }
    }
    self->seen_count++;
    lw_draft_rule_name(&self->layers, text);
    return true;
}

static lw_status draft_rule(drafter *self, const lw_property *holder, const lw_variant *value,
                            const lw_listing *fields) {
    lw_names names;
    LW_TRY(lw_value_names(holder, value, &names));
    if (names.count && start_rule(self, names.items[0])) {
        bool is_path = names.count > 2;
        write_piece(self, lw_guess_kind(self->registry, names.items[is_path ? 2 : 0]), fields);
    }
    return LW_OK;
}

/* The sample may not use all of an enum. */
static lw_status draft_choices(drafter *self, const lw_property *holder, const lw_listing *fields) {
    for (const lw_variant *name = holder->choices ? holder->choices->first : NULL; name;
         name = name->next->next) {
        LW_TRY(draft_rule(self, holder, name, fields));
    }
    return LW_OK;
}

static void start_layer(drafter *self, const char *layout, const lw_property *property) {
    lw_buffer_format(&self->layers, "\n%s: %.*s\n", layout, NAME(property));
    self->seen_count = self->spawn_count = 0;
    self->kind_name = (lw_span){0};
}

static void draft_glyphs(drafter *self, lw_span rest) {
    while (rest.size) {
        lw_span glyph = {rest.at, 0};
        int32_t character = lw_next_character(&rest);
        glyph.size = (size_t)(rest.at - glyph.at);
        if (lw_is_control(character) || !start_rule(self, glyph)) {
            continue;
        }
        /* Only marks are the same from game to game; letters and digits are not. */
        const lw_kind *known = NULL;
        for (int i = 0; i < lw_registry_count(self->registry) && strchr("#.@", *glyph.at); i++) {
            const lw_kind *kind = lw_registry_kind(self->registry, i);
            known = kind->glyphs && kind->glyphs->glyph == character ? kind : known;
        }
        write_piece(self, known, NULL);
    }
}

static const lw_property *find_kind(const lw_listing *fields) {
    static const char *const likely[] = {"kind type", "tile entity data scene z"};
    for (size_t words = 0; words < LW_COUNT_OF(likely); words++) {
        for (int i = 0; i < fields->count; i++) {
            const lw_property *field = &fields->items[i];
            if (field->value->type != LW_VARIANT_VECTOR && field->value->type != LW_VARIANT_LIST &&
                lw_name_has(field->name, likely[words])) {
                return field;
            }
        }
    }
    return NULL;
}

static void draft_cell(drafter *self) {
    const lw_listing *fields = &self->spawn;
    const lw_property *cell =
        lw_listing_find(fields, LW_VARIANT_VECTOR, "position pos cell coord coordinate at");
    cell = cell ? cell : lw_listing_find(fields, LW_VARIANT_LIST, "position pos cell coord");
    cell = cell ? cell : lw_listing_find(fields, LW_VARIANT_VECTOR, NULL);
    const lw_property *x = lw_listing_find(fields, LW_VARIANT_NUMBER, "x col column");
    const lw_property *y = lw_listing_find(fields, LW_VARIANT_NUMBER, "y row");
    if (cell) {
        lw_buffer_format(&self->layers, "cell: %.*s\n", NAME(cell));
    } else if (x && y) {
        lw_buffer_format(&self->layers, "cell: %.*s, %.*s\n", NAME(x), NAME(y));
    } else {
        lw_buffer_text(&self->layers, "cell: ?\n");
    }
}

static bool is_object(const lw_variant *value) {
    return value->type == LW_VARIANT_INTERNAL || value->type == LW_VARIANT_DICTIONARY ||
           (value->type == LW_VARIANT_LIST && value->spelling & LW_SPELT_VECTOR3);
}

static bool mentions(const lw_buffer *text, size_t from, lw_span name) {
    for (lw_span rest = lw_span_of(text->text ? text->text + from : ""); rest.size;) {
        lw_skip_spaces(&rest, ",{}");
        lw_span word = lw_take_token(&rest, ",{}");
        if (lw_same_span(word, name)) {
            return true;
        }
    }
    return false;
}

static void note_fields(drafter *self) {
    for (int i = 0; i < self->spawn.count && self->fields.size < LONGEST_FIELD_LIST; i++) {
        if (!mentions(&self->fields, 0, self->spawn.items[i].name)) {
            lw_buffer_format(&self->fields, " %.*s", NAME(&self->spawn.items[i]));
        }
    }
}

/* A property that no rule reads may be one that the game plays by. */
static void list_unused_fields(drafter *self, size_t layer_start) {
    lw_buffer unused = {0};
    for (lw_span rest = {self->fields.text, self->fields.size}, name; lw_next_word(&rest, &name);) {
        if (!mentions(&self->layers, layer_start, name)) {
            lw_buffer_format(&unused, " %.*s", (int)name.size, name.at);
        }
    }
    note_unused(&unused, &self->layers);
    self->layers.failed |= self->fields.failed;
    lw_buffer_release(&unused);
    lw_buffer_release(&self->fields);
}

/* The first spawn says how all are laid out. `item` is NULL for one that is only a script. */
static lw_status draft_spawn(drafter *self, const lw_property *list, const lw_variant *item,
                             const lw_object *spawn) {
    LW_TRY(lw_object_list(spawn, &self->spawn));
    note_fields(self);
    const lw_property *found = self->spawn_count++ ? NULL : find_kind(&self->spawn);
    if (self->spawn_count == 1 && list->value->type == LW_VARIANT_LIST) {
        draft_cell(self);
    }
    if (found) {
        self->kind_name = found->name;
        lw_buffer_format(&self->layers, "kind: %.*s\n", NAME(found));
    }
    lw_property kind = *list;
    kind.value = item;
    LW_TRY(self->kind_name.size ? lw_object_peek(spawn, self->kind_name, &kind) : LW_OK);
    if (!self->kind_name.size && spawn->dictionary) {
        /* Nothing tells them apart, so they are all what the list is named for. */
        return LW_OK;
    }
    if (kind.value && kind.value->type != LW_VARIANT_NULL) {
        LW_TRY(draft_rule(self, &kind, kind.value, &self->spawn));
    }
    return draft_choices(self, &kind, &self->spawn);
}

/* Where a spawn's kind is its script, the sample may not use all that the game has. */
static lw_status draft_subclasses(drafter *self, const lw_property *list,
                                  const lw_script *declared) {
    LW_TRY(lw_project_read_all(&self->project));
    for (lw_script *script = self->project.scripts; script; script = script->next) {
        lw_status status = lw_script_extends(&self->project, script, declared);
        LW_TRY(status == LW_NO ? LW_OK : status);
        if (status == LW_OK) {
            lw_object blank = {&self->project, &self->project.tres, .script = script};
            LW_TRY(lw_object_list(&blank, &self->spawn));
            LW_TRY(draft_rule(self, list, &(lw_variant){LW_VARIANT_PRELOAD, .text = script->path},
                              &self->spawn));
        }
    }
    return LW_OK;
}

static lw_status draft_spawns(drafter *self, const lw_property *list) {
    bool is_keyed = list->value->type == LW_VARIANT_DICTIONARY;
    size_t start = self->layers.size;
    start_layer(self, is_keyed ? "dictionary" : "spawns", list);
    const lw_variant *first = list->value->first;
    if (!is_keyed && first && first->type == LW_VARIANT_DICTIONARY && !self->layers.failed) {
        lw_object sample;
        LW_TRY(lw_object_open(list, first, &sample));
        LW_TRY(lw_object_list(&sample, &self->spawn));
        if (!find_kind(&self->spawn)) {
            self->layers.size--;
            lw_buffer_text(&self->layers, " = ");
            write_piece(self, lw_guess_kind(self->registry, list->name), &self->spawn);
        }
    }
    for (const lw_variant *item = list->value->first;
         item && self->spawn_count < MOST_SPAWNS_LOOKED_AT; item = item->next) {
        item = is_keyed ? item->next : item;
        lw_object spawn;
        if (is_keyed && !is_object(item)) {
            LW_TRY(draft_rule(self, list, item, NULL));
        } else if (item->type != LW_VARIANT_NULL) {
            LW_TRY(lw_object_open(list, item, &spawn));
            LW_TRY(draft_spawn(self, list, item, &spawn));
        }
    }
    lw_script *declared;
    LW_TRY(lw_member_item_script(&self->project, list->variable, &declared));
    if (!self->spawn_count && !is_keyed) {
        LW_TRY(draft_spawn(self, list, NULL,
                           &(lw_object){&self->project, &self->project.tres, .script = declared}));
    }
    LW_TRY(declared && !self->kind_name.size ? draft_subclasses(self, list, declared) : LW_OK);
    LW_TRY(draft_choices(self, list, NULL));
    list_unused_fields(self, start);
    return LW_OK;
}

static lw_status draft_grid(drafter *self, const lw_property *grid, const lw_variant *list) {
    for (const lw_variant *item = list->first; item; item = item->next) {
        LW_TRY(item->type == LW_VARIANT_LIST ? draft_grid(self, grid, item)
                                             : draft_rule(self, grid, item, NULL));
    }
    return LW_OK;
}

static bool fills_the_map(const drafter *self, const lw_variant *list) {
    if (!self->width) {
        return false;
    }
    const lw_variant *height = (self->height ? self->height : self->width)->value;
    lw_position sides;
    return list->count == (lw_variant_position(height, &sides)
                               ? sides.x * sides.y
                               : self->width->value->number * height->number);
}

/* Answers LW_NO for a property that does not look like part of a map. */
static lw_status draft_layer(drafter *self, const lw_property *property) {
    const lw_variant *value = property->value;
    bool is_list = value->type == LW_VARIANT_LIST;
    const lw_variant *first = is_list || value->type == LW_VARIANT_DICTIONARY ? value->first : NULL;
    lw_variant_type items = first ? lw_apparent_type(first) : LW_VARIANT_OTHER;
    bool sounds_like_map =
        lw_name_has(property->name, "map layout rows grid tiles cells board level data") ||
        lw_span_equals(property->name, ".");
    bool is_data = self->project.dialect != LW_DIALECT_GODOT;
    bool is_cell = lw_apparent_type(value) == LW_VARIANT_VECTOR;
    const lw_kind *kind = lw_guess_kind(self->registry, property->name);
    bool sounds_like_spawns = is_list && lw_name_has(property->name, "spawn entities");
    /* A list that is empty here may be filled in other levels. */
    if (is_list && !first && property->variable) {
        items = lw_type_zero(lw_member_item_type(property->variable)).type;
    }
    /* The rows of a grid two cells wide look like cells. */
    items = items == LW_VARIANT_VECTOR && first && first->type == LW_VARIANT_LIST && !kind &&
                    sounds_like_map
                ? LW_VARIANT_LIST
                : items;
    bool holds_cells = is_list && (items == LW_VARIANT_VECTOR || (!first && !sounds_like_spawns));
    if ((kind && (is_cell || holds_cells)) ||
        (is_list && items == LW_VARIANT_VECTOR &&
         (is_data || lw_name_has(property->name, "cell position")))) {
        lw_buffer_format(&self->layers, "\ncells: %.*s = ", NAME(property));
        write_piece(self, kind, &self->level);
    } else if (is_list ? (first && is_object(first)) ||
                             (sounds_like_spawns && (!first || items == LW_VARIANT_EXTERNAL))
                       : items == LW_VARIANT_VECTOR) {
        return draft_spawns(self, property);
    } else if (is_list && first && !is_cell &&
               (items == LW_VARIANT_LIST || fills_the_map(self, value) ||
                (sounds_like_map && items == LW_VARIANT_NUMBER)) &&
               items != LW_VARIANT_VECTOR) {
        self->has_grid |= items == LW_VARIANT_LIST;
        start_layer(self, "grid", property);
        LW_TRY(draft_grid(self, property, value));
        return draft_choices(self, property, NULL);
    } else if (sounds_like_map &&
               (is_list ? items == LW_VARIANT_STRING
                        : value->type == LW_VARIANT_STRING && strpbrk(value->text, "\r\n"))) {
        self->has_grid = true;
        start_layer(self, "rows", property);
        for (const lw_variant *row = is_list ? first : value; row;
             row = is_list ? row->next : NULL) {
            draft_glyphs(self, lw_span_of(row->type == LW_VARIANT_STRING ? row->text : ""));
        }
    } else {
        return LW_NO;
    }
    return LW_OK;
}

static bool draft_key(drafter *self, const lw_property *property) {
    bool is_text = property->value->type == LW_VARIANT_STRING;
    const char *key = is_text || property->value->type == LW_VARIANT_NUMBER
                          ? lw_guess_key(property->name, is_text)
                          : NULL;
    for (int i = 0; key && i < self->key_count; i++) {
        key = self->keys[i] == key ? NULL : key;
    }
    if (key) {
        self->keys[self->key_count++] = key;
        lw_buffer_format(&self->header, "%s: {%.*s%s}\n", key, NAME(property),
                         strcmp(lw_key_default(key), "none") == 0 ? " -1=none" : "");
    }
    return key != NULL;
}

static void draft_size(drafter *self) {
    const lw_listing *level = &self->level;
    self->width = lw_listing_find(level, LW_VARIANT_NUMBER, "width columns cols");
    bool has_columns = self->width && !lw_name_has(self->width->name, "width");
    self->height = lw_listing_find(level, LW_VARIANT_NUMBER, has_columns ? "rows" : "height");
    if (self->width && self->height) {
        lw_buffer_format(&self->header, "size: {%.*s} {%.*s}\n", NAME(self->width),
                         NAME(self->height));
        return;
    }
    self->width = self->height = NULL;
    for (int i = 0; i < level->count && !self->width; i++) {
        const lw_property *size = &level->items[i];
        if ((lw_apparent_type(size->value) == LW_VARIANT_VECTOR ||
             size->value->type == LW_VARIANT_NUMBER) &&
            lw_name_has(size->name, "size dimensions") &&
            !lw_name_has(size->name, "cell tile loop")) {
            self->width = size;
            lw_buffer_format(&self->header, "size: {%.*s}\n", NAME(size));
        }
    }
}

static lw_status list_data(drafter *self, lw_object root) {
    const char *levels = lw_data_guess_levels(&root);
    if (levels) {
        lw_buffer_format(&self->header, "levels: %s\n", levels);
    }
    LW_TRY(lw_object_list(&root, &self->level));
    if (root.dictionary->type != LW_VARIANT_DICTIONARY) {
        return lw_object_get(&root, ".", &self->level.items[self->level.count++]);
    }
    return lw_listing_flatten(&self->level);
}

static lw_status draft(drafter *self, const lw_source *sample, lw_error *error) {
    lw_object root;
    LW_TRY(lw_project_open(&self->project, sample, &root, error));
    lw_buffer_text(&self->header, LW_DRAFT_HEADING);
    LW_TRY(root.dictionary ? list_data(self, root) : lw_object_list(&root, &self->level));
    if (root.script) {
        lw_buffer_format(&self->header, "resource: %s\n", root.script->path);
    }
    if (root.script && root.script->is_missing) {
        lw_buffer_text(&self->header, "; That script could not be read, so properties that the "
                                      "sample leaves out are not listed.\n");
    }
    draft_size(self);
    lw_buffer_text(&self->header, "fill: floor\n");
    for (int i = 0; i < self->level.count; i++) {
        const lw_property *property = &self->level.items[i];
        bool is_size = property == self->width || property == self->height;
        lw_status status = is_size ? LW_OK : draft_layer(self, property);
        if (status == LW_NO && !draft_key(self, property)) {
            lw_buffer_format(&self->unused, " %.*s", NAME(property));
        }
        LW_TRY(status == LW_NO ? LW_OK : status);
    }
    lw_buffer_text(&self->header, self->width || self->has_grid ? "" : LW_DRAFT_SIZE_QUESTION);
    note_unused(&self->unused, &self->header);
    lw_buffer_add(&self->header, self->layers.text, self->layers.size);
    return self->header.failed || self->layers.failed ? lw_fail_memory(error) : LW_OK;
}

lw_status lw_resource_draft_mapping(const lw_source *sample, char **text, lw_error *error) {
    drafter *self = calloc(1, sizeof *self);
    *text = NULL;
    if (!self) {
        return lw_fail_memory(error);
    }
    self->registry = sample->registry;
    lw_status status = lw_linked_files_verdict(&self->project.files, draft(self, sample, error));
    *text = status == LW_OK ? lw_buffer_take(&self->header) : NULL;
    lw_buffer_release(&self->header);
    lw_buffer_release(&self->layers);
    lw_buffer_release(&self->unused);
    lw_buffer_release(&self->fields);
    lw_project_release(&self->project);
    free(self);
    return status;
}
