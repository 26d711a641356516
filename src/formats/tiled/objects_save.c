/* Saves the pieces that are objects: actors, and tiles with options that no tile has. */
#include "map_save.h"

#include <string.h>

enum { SPARES_LOOKED_AT = 1024 };

static void shift(lw_tiled *map, lw_element *object, const char *name, double distance) {
    double position = 0;
    if (distance != 0 && lw_tiled_number(map, object, name, &position) == LW_OK) {
        lw_element_set_number(&map->tree, object, name, position + distance);
    }
}

bool lw_object_move(lw_tiled_save *save, lw_stamp stamp, lw_cell cell) {
    lw_tiled *map = &save->map;
    while (save->first_spare < map->object_count && !map->objects[save->first_spare].is_dropped) {
        save->first_spare++;
    }
    size_t end = LW_MIN(map->object_count, save->first_spare + SPARES_LOOKED_AT);
    for (size_t i = save->first_spare; i < end; i++) {
        lw_placed *placed = &map->objects[i];
        if (placed->is_dropped && placed->width * placed->height == 1 &&
            lw_same_stamp(placed->stamp, stamp)) {
            shift(map, placed->element, "x",
                  (double)(cell.x + map->left - placed->x) * map->tile_width);
            shift(map, placed->element, "y",
                  (double)(cell.y + map->top - placed->y) * map->tile_height);
            placed->is_dropped = false;
            return true;
        }
    }
    return false;
}

static void give_id(lw_tree *tree, lw_element *map, lw_element *element, const char *counter) {
    const char *text = lw_element_get(map, counter);
    int64_t id;
    /* Tiled numbers what has no id when it loads the map. */
    if (text && lw_span_number(lw_span_of(text), 1, INT32_MAX, &id)) {
        lw_element_set_number(tree, element, "id", (double)id);
        lw_element_set_number(tree, map, counter, (double)id + 1);
    }
}

lw_element *lw_tiled_add_layer(lw_tree *tree, lw_element *map, const char *tag, const char *name) {
    lw_element *layer = lw_element_add(tree, map, tag);
    give_id(tree, map, layer, "nextlayerid");
    lw_element_set(tree, layer, "name", name);
    return layer;
}

static const lw_piece *piece_of(lw_stamp stamp) {
    return stamp.actor ? stamp.actor : stamp.tile;
}

/* The tile of the same kind that has most of the piece's options, or NULL. */
static const lw_brush *nearest_brush(const lw_tiled_save *save, const lw_piece *piece) {
    const lw_brush *best = NULL;
    int best_score = -1;
    for (size_t i = 0; i < save->brush_count; i++) {
        const lw_brush *brush = &save->brushes[i];
        const lw_piece *other = piece_of(brush->stamp);
        if (other->kind != piece->kind || (brush->stamp.tile && brush->stamp.actor) ||
            brush->id > LW_TILE_BITS) {
            continue;
        }
        int score = 0;
        for (int option = 0; option < LW_MAX_OPTIONS && piece->option[option]; option++) {
            score += strcmp(piece->option[option], other->option[option]) == 0;
        }
        if (score > best_score) {
            best = brush;
            best_score = score;
        }
    }
    return best;
}

static void choose_layer(lw_tiled_save *save) {
    lw_tiled *map = &save->map;
    if (map->object_count) {
        const lw_placed *last = &map->objects[map->object_count - 1];
        save->object_layer = last->element->parent;
        save->offset_x = last->offset_x;
        save->offset_y = last->offset_y;
    } else {
        save->object_layer = lw_tiled_add_layer(&map->tree, map->root, "objectgroup", "Pieces");
    }
}

static const lw_rule *rule_for(const lw_mapping *mapping, lw_stamp stamp) {
    for (const lw_rule *rule = mapping ? mapping->rules : NULL; rule; rule = rule->next) {
        if (lw_rule_fits(rule, stamp) && !lw_rule_is_nothing(rule) && !strchr(rule->name, '#')) {
            return rule;
        }
    }
    return NULL;
}

/* `shown` is the piece that the object's tile stands for, or NULL. */
static void describe(lw_tiled *map, lw_element *object, lw_stamp stamp, const lw_piece *shown) {
    const lw_piece *piece = piece_of(stamp);
    const lw_rule *rule = rule_for(map->mapping, stamp);
    if (lw_same_piece(piece, shown)) {
        return;
    }
    lw_element_set(&map->tree, object, "type",
                   rule          ? rule->name
                   : piece->kind ? piece->kind->name
                                 : piece->text);
    for (int i = 0; piece->kind && i < LW_MAX_OPTIONS && piece->option[i]; i++) {
        const lw_option *option = &piece->kind->options[i];
        lw_slot slot = rule ? (stamp.actor ? rule->actor : rule->tile).options[i] : (lw_slot){0};
        const char *implied = shown ? shown->option[i] : rule ? option->fallback : NULL;
        /* A class of the project may imply something else. */
        bool is_implied =
            !slot.property && !map->types && implied && strcmp(implied, piece->option[i]) == 0;
        slot.property = slot.property ? slot.property : option->name;
        if (!slot.constant && !is_implied) {
            lw_element_set_property(&map->tree, object, slot.property,
                                    lw_slot_theirs(&slot, lw_span_of(piece->option[i])).at);
        }
    }
}

lw_status lw_object_add(lw_tiled_save *save, lw_stamp stamp, lw_cell cell) {
    lw_tiled *map = &save->map;
    lw_tree *tree = &map->tree;
    if (!save->object_layer) {
        choose_layer(save);
    }
    const lw_brush *brush = nearest_brush(save, piece_of(stamp));
    lw_element *object = lw_element_add(tree, save->object_layer, "object");
    give_id(tree, map->root, object, "nextobjectid");
    describe(map, object, stamp, brush ? piece_of(brush->stamp) : NULL);
    double across = 0;
    double down = 0;
    if (brush) {
        lw_lineage lineage = {.id = brush->id};
        LW_TRY(lw_lineage_find_tile(map, map->tilesets, &lineage));
        lw_tileset_anchor(lineage.tileset, &across, &down);
        lw_element_set_number(tree, object, "gid", brush->id);
    }
    lw_element_set_number(tree, object, "x",
                          ((double)(cell.x + map->left) + across) * map->tile_width -
                              save->offset_x);
    lw_element_set_number(tree, object, "y",
                          ((double)(cell.y + map->top) + down) * map->tile_height - save->offset_y);
    lw_element_set_number(tree, object, "width", map->tile_width);
    lw_element_set_number(tree, object, "height", map->tile_height);
    return tree->failed ? lw_fail_memory(map->files.error) : LW_OK;
}
