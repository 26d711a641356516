/* Looks over one property of a sample level: how it is laid out, and what needs a rule. */
#include "formats/godot/draft/drafter.h"
#include "formats/godot/resource.h"
#include "formats/mapping/guess.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

enum { MOST_RULES = 200, MOST_SPAWNS_LOOKED_AT = 20000 };

static void add_fields(char fields[LW_FIELDS_SIZE], const lw_listing *listing) {
    for (int i = 0; listing && i < listing->count; i++) {
        lw_fields_add(fields, LW_FIELDS_SIZE, listing->items[i].name);
    }
}

static lw_status add_name(lw_resource_drafter *self, lw_drafted_member *layer, lw_span name,
                          const lw_listing *fields) {
    lw_unknown *rule = NULL;
    LW_TRY(layer->rules.count < MOST_RULES ? lw_survey_add(&layer->rules, name, LW_NEEDS_RULE, NULL,
                                                           LW_NOWHERE, &rule, self->error)
                                           : LW_OK);
    if (rule) {
        add_fields(rule->fields, fields);
    }
    return LW_OK;
}

static lw_status add_rule(lw_resource_drafter *self, lw_drafted_member *layer,
                          const lw_property *holder, const lw_variant *value,
                          const lw_listing *fields) {
    lw_names names;
    LW_TRY(lw_value_names(holder, value, &names));
    return names.count ? add_name(self, layer, names.items[0], fields) : LW_OK;
}

/* The samples may not use all of an enum. */
static lw_status add_choices(lw_resource_drafter *self, lw_drafted_member *layer,
                             const lw_property *holder, const lw_listing *fields) {
    for (const lw_variant *name = holder->choices ? holder->choices->first : NULL; name;
         name = name->next->next) {
        LW_TRY(add_rule(self, layer, holder, name, fields));
    }
    return LW_OK;
}

static lw_status add_rows(lw_resource_drafter *self, lw_drafted_member *layer,
                          const lw_variant *rows) {
    bool is_list = rows->type == LW_VARIANT_LIST;
    for (const lw_variant *row = is_list ? rows->first : rows; row;
         row = is_list ? row->next : NULL) {
        for (lw_span rest = lw_span_of(row->type == LW_VARIANT_STRING ? row->text : "");
             rest.size;) {
            const char *glyph = rest.at;
            if (!lw_is_control(lw_next_character(&rest))) {
                LW_TRY(add_name(self, layer, (lw_span){glyph, (size_t)(rest.at - glyph)}, NULL));
            }
        }
    }
    return LW_OK;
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

static void add_distance(lw_resource_drafter *self, double coordinate) {
    int64_t distance = 0;
    /* -1 often stands for no cell. */
    lw_whole_number(coordinate == -1 ? 0 : LW_MIN(fabs(coordinate), INT32_MAX), &distance);
    self->farthest = LW_MAX(self->farthest, distance);
    while (distance) {
        int64_t rest = self->common_step % distance;
        self->common_step = distance;
        distance = rest;
    }
}

/* `value` is a position, or a list of them. */
static void add_positions(lw_resource_drafter *self, const lw_variant *value) {
    bool is_list = lw_holds_many_cells(value);
    lw_position position;
    for (value = is_list ? value->first : value; value; value = is_list ? value->next : NULL) {
        if (lw_variant_position(value, &position)) {
            self->has_bare_pairs |= value->type == LW_VARIANT_LIST;
            add_distance(self, position.x);
            add_distance(self, position.y);
        }
    }
}

static void add_cell(lw_resource_drafter *self, lw_drafted_member *layer) {
    const lw_listing *fields = &self->spawn;
    const lw_property *cell =
        lw_listing_find(fields, LW_VARIANT_VECTOR, "position pos cell coord coordinate at");
    cell = cell ? cell : lw_listing_find(fields, LW_VARIANT_LIST, "position pos cell coord");
    cell = cell ? cell : lw_listing_find(fields, LW_VARIANT_VECTOR, NULL);
    const lw_property *x = lw_listing_find(fields, LW_VARIANT_NUMBER, "x col column");
    const lw_property *y = lw_listing_find(fields, LW_VARIANT_NUMBER, "y row");
    if (cell) {
        add_positions(self, cell->value);
    } else if (x && y) {
        add_distance(self, x->value->number);
        add_distance(self, y->value->number);
    }
    if (cell && !*layer->cell) {
        lw_keep_name(layer->cell, cell->name);
    } else if (x && y && !*layer->cell) {
        snprintf(layer->cell, sizeof layer->cell, "%.*s, %.*s", LW_SHOWN(x->name),
                 LW_SHOWN(y->name));
        lw_make_printable(layer->cell);
    }
}

static bool is_object(const lw_variant *value) {
    return lw_holds_properties(value) ||
           (value->type == LW_VARIANT_LIST && value->spelling & LW_SPELT_VECTOR3);
}

/* The first spawn says how all are laid out. `item` is NULL for one that is only a script. */
static lw_status add_spawn(lw_resource_drafter *self, lw_drafted_member *layer,
                           const lw_property *list, const lw_variant *item,
                           const lw_object *spawn) {
    LW_TRY(lw_object_list(spawn, &self->spawn));
    if (!*layer->own.fields) {
        const lw_property *kind = find_kind(&self->spawn);
        lw_keep_name(layer->kind, kind ? kind->name : lw_span_of(""));
        layer->is_one_piece = !kind && spawn->dictionary;
    }
    add_cell(self, layer);
    add_fields(layer->own.fields, &self->spawn);
    if (layer->is_one_piece) {
        return LW_OK;
    }
    lw_property kind = *list;
    kind.value = item;
    LW_TRY(*layer->kind ? lw_object_peek(spawn, lw_span_of(layer->kind), &kind) : LW_OK);
    if (kind.value && kind.value->type != LW_VARIANT_NULL) {
        LW_TRY(add_rule(self, layer, &kind, kind.value, &self->spawn));
    }
    return add_choices(self, layer, &kind, &self->spawn);
}

static lw_status add_grid(lw_resource_drafter *self, lw_drafted_member *layer,
                          const lw_property *grid, const lw_variant *list) {
    for (const lw_variant *item = list->first; item; item = item->next) {
        lw_object object = {0};
        if (lw_holds_properties(item)) {
            LW_TRY(lw_object_open(grid, item, &object));
            LW_TRY(lw_object_list(&object, &self->spawn));
        }
        LW_TRY(item->type == LW_VARIANT_LIST ? add_grid(self, layer, grid, item)
               : object.tres && find_kind(&self->spawn)
                   ? add_spawn(self, layer, grid, item, &object)
                   : add_rule(self, layer, grid, item, NULL));
    }
    return LW_OK;
}

/* Where a spawn's kind is its script, the samples may not use all that the game has. */
static lw_status add_subclasses(lw_resource_drafter *self, lw_drafted_member *layer,
                                const lw_script *declared) {
    LW_TRY(lw_project_read_all(&self->project));
    for (lw_script *script = self->project.scripts; script; script = script->next) {
        lw_status status = lw_script_extends(&self->project, script, declared);
        LW_TRY(status == LW_NO ? LW_OK : status);
        if (status == LW_OK) {
            lw_object blank = {&self->project, &self->project.tres, .script = script};
            LW_TRY(lw_object_list(&blank, &self->spawn));
            LW_TRY(add_name(self, layer, lw_span_of(script->path), &self->spawn));
        }
    }
    return LW_OK;
}

static lw_status add_spawns(lw_resource_drafter *self, lw_drafted_member *layer,
                            const lw_property *list) {
    bool is_keyed = list->value->type == LW_VARIANT_DICTIONARY;
    int count = 0;
    for (const lw_variant *item = list->value->first; item && count < MOST_SPAWNS_LOOKED_AT;
         item = item->next) {
        item = is_keyed ? item->next : item;
        lw_object spawn;
        if (is_keyed && !is_object(item)) {
            LW_TRY(add_rule(self, layer, list, item, NULL));
        } else if (item->type != LW_VARIANT_NULL) {
            LW_TRY(lw_object_open(list, item, &spawn));
            LW_TRY(add_spawn(self, layer, list, item, &spawn));
            count++;
        }
    }
    lw_script *declared;
    LW_TRY(lw_member_item_script(&self->project, list->variable, &declared));
    if (!count && !is_keyed) {
        LW_TRY(add_spawn(self, layer, list, NULL,
                         &(lw_object){&self->project, &self->project.tres, .script = declared}));
    }
    LW_TRY(declared && !*layer->kind && layer->uses == 1 ? add_subclasses(self, layer, declared)
                                                         : LW_OK);
    return add_choices(self, layer, list, NULL);
}

/* Both are -1 if the level does not say. */
static lw_position sides_of(const lw_resource_drafter *self) {
    lw_position sides = {.x = -1, .y = -1};
    const lw_variant *height =
        !self->width ? NULL : (self->height ? self->height : self->width)->value;
    return !height || lw_variant_position(height, &sides)
               ? sides
               : (lw_position){.x = self->width->value->number, .y = height->number};
}

static bool fills_the_map(const lw_resource_drafter *self, const lw_variant *list) {
    return self->width && list->count == sides_of(self).x * sides_of(self).y;
}

static bool holds_columns(const lw_resource_drafter *self, const lw_variant *grid) {
    lw_position sides = sides_of(self);
    return grid->first->type == LW_VARIANT_LIST && grid->count == sides.x &&
           grid->first->count == sides.y && sides.x != sides.y;
}

bool lw_guess_layout(const lw_resource_drafter *self, const lw_property *property,
                     lw_layout *layout) {
    const lw_variant *value = property->value;
    bool is_list = value->type == LW_VARIANT_LIST;
    const lw_variant *first = is_list || value->type == LW_VARIANT_DICTIONARY ? value->first : NULL;
    lw_variant_type items = first ? lw_apparent_type(first) : LW_VARIANT_OTHER;
    bool sounds_like_map =
        lw_name_has(property->name, LW_MAP_WORDS) || lw_span_equals(property->name, ".");
    bool is_data = self->project.dialect != LW_DIALECT_GODOT;
    bool is_cell = lw_apparent_type(value) == LW_VARIANT_VECTOR;
    const lw_kind *kind = lw_guess_kind(self->drafting.registry, property->name);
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
        *layout = LW_LAYOUT_CELLS;
    } else if (is_list ? (first && is_object(first)) ||
                             (sounds_like_spawns && (!first || items == LW_VARIANT_EXTERNAL))
                       : items == LW_VARIANT_VECTOR) {
        *layout = is_list ? LW_LAYOUT_SPAWNS : LW_LAYOUT_DICTIONARY;
    } else if (is_list && first && !is_cell && items != LW_VARIANT_VECTOR &&
               (items == LW_VARIANT_LIST || fills_the_map(self, value) ||
                (sounds_like_map && items == LW_VARIANT_NUMBER))) {
        *layout = LW_LAYOUT_GRID;
    } else {
        *layout = LW_LAYOUT_ROWS;
        return sounds_like_map &&
               (is_list ? items == LW_VARIANT_STRING
                        : value->type == LW_VARIANT_STRING && strpbrk(value->text, "\r\n"));
    }
    return true;
}

/* NULL once there are too many. */
static lw_drafted_member *member_named(lw_resource_drafter *self, lw_span name) {
    char kept[LW_NAME_SIZE];
    lw_keep_name(kept, name);
    lw_drafted_member *found = self->members;
    while (found < self->members + self->member_count && strcmp(found->own.name, kept) != 0) {
        found++;
    }
    if (found == self->members + LW_MAX_LISTED) {
        return NULL;
    }
    self->member_count += found == self->members + self->member_count;
    memcpy(found->own.name, kept, sizeof kept);
    return found;
}

lw_status lw_resource_drafter_add(lw_resource_drafter *self, const lw_property *property) {
    const lw_variant *value = property->value;
    lw_drafted_member *found = member_named(self, property->name);
    lw_layout layout;
    if (!found) {
        return LW_OK;
    }
    found->uses++;
    if ((value->type == LW_VARIANT_STRING || value->type == LW_VARIANT_NUMBER) &&
        !lw_name_has(property->name, "layer")) {
        found->key = lw_guess_key(property->name, value->type == LW_VARIANT_STRING);
    }
    if (!lw_guess_layout(self, property, &layout) ||
        (found->has_items && layout != found->layout)) {
        return LW_OK;
    }
    found->is_layer = true;
    found->layout = layout;
    found->has_items |= value->type != LW_VARIANT_LIST || value->first;
    switch (layout) {
    case LW_LAYOUT_CELLS:
        add_positions(self, value);
        return LW_OK;
    case LW_LAYOUT_GRID:
        self->has_size |= value->first->type == LW_VARIANT_LIST;
        found->is_by_columns |= holds_columns(self, value);
        LW_TRY(add_grid(self, found, property, value));
        return add_choices(self, found, property, NULL);
    case LW_LAYOUT_ROWS:
        self->has_size = true;
        return add_rows(self, found, value);
    default:
        return add_spawns(self, found, property);
    }
}
