/* Finds the nodes that are pieces. */
#include "formats/godot/scene/level.h"

#include "formats/mapping/guess.h"

#include <string.h>

/* What it is made from: its scene and those that that inherits, its scripts, and its groups. */
static lw_status name_by_make(const lw_tscn_node *node, lw_names *names) {
    *names = (lw_names){0};
    const lw_object *first = node->object.section ? &node->object : node->object.base;
    for (const lw_object *part = first; part && names->count < LW_MAX_NAMES / 3;
         part = part->base) {
        const lw_variant *scene = lw_assigned(part->section->attributes, lw_span_of("instance"));
        const char *path = scene ? lw_value_path(&(lw_property){.owner = *part}, scene)
                                 : lw_section_attribute(part->section, "instance_placeholder");
        if (path) {
            lw_names_add_path(names, path);
        }
    }
    LW_TRY(lw_object_names(&node->object, names));
    for (const lw_object *part = first; part; part = part->base) {
        const lw_variant *groups = lw_assigned(part->section->attributes, lw_span_of("groups"));
        for (const lw_variant *group = groups && groups->type == LW_VARIANT_LIST ? groups->first
                                                                                 : NULL;
             group; group = group->next) {
            lw_names_add(names, group->type == LW_VARIANT_STRING ? group->text : NULL);
        }
    }
    return LW_OK;
}

lw_status lw_tscn_kind_names(const lw_mapping_layer *layer, const lw_tscn_node *node,
                             lw_names *names) {
    lw_property kind = {0};
    names->count = 0;
    LW_TRY(layer->kind ? lw_object_peek(&node->object, lw_span_of(layer->kind), &kind) : LW_OK);
    /* This says why a default cannot be known. */
    LW_TRY(kind.variable && !kind.value ? lw_object_get(&node->object, layer->kind, &kind) : LW_OK);
    return kind.value ? lw_value_names(&kind, kind.value, names) : LW_OK;
}

static lw_names name_by_label(const lw_tscn_node *node) {
    return (lw_names){.items = {lw_span_of(node->name), lw_tscn_node_stem(node)}, .count = 2};
}

static const lw_mapping_rule *find_rule(lw_tscn_level *level, const lw_mapping_layer *layer,
                                        const lw_names *names) {
    const lw_mapping_rule *rule = lw_rule_find(level->mapping, layer, names);
    return rule && (!layer || rule != layer->fallback) ? rule : NULL;
}

/* Whether the game may play by it, rather than only show it. */
static bool may_play(const lw_tscn_node *node) {
    bool is_3d = strstr(node->type, "3D") || lw_tscn_node_is(node, "Spatial GridMap");
    if ((!lw_tscn_node_is_2d(node) && !is_3d) || lw_tile_map_layer_count(node) ||
        strstr(node->type, "Camera") || strstr(node->type, "Light") ||
        strstr(node->type, "Audio") || strstr(node->type, "Particles")) {
        return false;
    }
    bool is_marker = lw_tscn_node_is(node, "Node2D") && !node->first_child &&
                     lw_tscn_node_value(node, "position");
    return node->scene || node->object.script || is_marker || strstr(node->type, "Body") ||
           lw_tscn_node_is(node, "Area2D Marker2D Position2D GridMap");
}

/* A node that is named as a kind of ours is read as if it had a rule. */
static lw_status own_rule(lw_tscn_level *level, lw_tscn_node *node, const lw_names *names) {
    const lw_kind *kind = NULL;
    for (int i = 0; !kind && i < names->count; i++) {
        kind = lw_piece_kind(level->mapping->registry, names->items[i]);
    }
    if (!kind || node->rule) {
        return LW_OK;
    }
    lw_mapping_rule made = {.name = node->scene ? node->scene : kind->name,
                            .index = level->mapping->rule_count,
                            .pieces = {{.kind = kind}},
                            .count = 1,
                            .next = level->own_rules};
    for (int i = 0; i < LW_MAX_OPTIONS && kind->options[i].name; i++) {
        lw_property option;
        LW_TRY(lw_object_peek(&node->object, lw_span_of(kind->options[i].name), &option));
        made.pieces->options[i].property =
            option.value || option.variable ? kind->options[i].name : NULL;
    }
    for (const lw_mapping_rule *rule = level->own_rules; rule; rule = rule->next) {
        bool is_same = strcmp(rule->name, made.name) == 0 && rule->pieces->kind == kind;
        for (int i = 0; i < LW_MAX_OPTIONS; i++) {
            is_same &= rule->pieces->options[i].property == made.pieces->options[i].property;
        }
        if (is_same) {
            node->rule = rule;
            return LW_OK;
        }
    }
    lw_mapping_rule *kept = lw_arena_alloc(&level->scene.project.files.arena, 1, sizeof *kept);
    if (!kept) {
        return lw_fail_memory(level->import.error);
    }
    *kept = made;
    node->rule = level->own_rules = kept;
    return LW_OK;
}

/* What a node is made from counts for more than its name, which may be that of a mere folder of
 * pieces. The parts of a piece's own scene are not pieces. */
static lw_status classify(lw_tscn_level *level, const lw_mapping_layer *layer, lw_tscn_node *node,
                          const lw_tscn_node *top, const lw_tscn_node *piece) {
    lw_names make;
    lw_names label = name_by_label(node);
    LW_TRY(name_by_make(node, &make));
    const lw_mapping_rule *named = find_rule(level, layer, &label);
    bool is_part = piece && node->owner != piece->owner;
    lw_names kind = {0};
    LW_TRY(is_part ? LW_OK : lw_tscn_node_blame(node, lw_tscn_kind_names(layer, node, &kind)));
    node->rule = lw_rule_is_nothing(named) ? named : find_rule(level, layer, &kind);
    node->rule = node->rule || is_part ? node->rule : find_rule(level, layer, &make);
    if (!node->rule && !piece && node->parent == top && layer->fallback) {
        node->rule = named ? named : layer->fallback;
    }
    bool may_be_own = !piece || (!is_part && node->scene);
    LW_TRY(may_play(node) && !named && may_be_own
               ? own_rule(level, node, kind.count ? &kind : &make)
               : LW_OK);
    for (lw_tscn_node *child = node->first_child; child && !lw_rule_is_nothing(node->rule);
         child = child->sibling) {
        LW_TRY(classify(level, layer, child, top, node->rule ? node : piece));
        node->holds_pieces |= child->holds_pieces;
    }
    if (!node->rule && !node->holds_pieces && !piece &&
        (lw_tscn_node_is_2d(node) || may_play(node)) && !lw_tile_map_layer_count(node) &&
        (may_play(node) || node->first_child || !lw_tscn_node_is(node, "Node2D YSort"))) {
        node->rule = named;
        LW_TRY(may_play(node) && !kind.count ? own_rule(level, node, &label) : LW_OK);
    }
    node->holds_pieces |= node->rule && !lw_rule_is_nothing(node->rule);
    return LW_OK;
}

lw_status lw_tscn_add_piece(lw_tscn_level *level, lw_tscn_piece piece) {
    lw_tscn_piece *added = lw_arena_alloc(&level->scene.project.files.arena, 1, sizeof *added);
    if (!added) {
        return lw_fail_memory(level->import.error);
    }
    *added = piece;
    *(level->last_piece ? &level->last_piece->next : &level->pieces) = added;
    piece.node->piece = level->last_piece = added;
    return LW_OK;
}

/* A game may go by a bare picture's name or group, as prototypes do. */
static lw_status note_picture(lw_import *import, const lw_tscn_node *node) {
    lw_names names;
    LW_TRY(name_by_make(node, &names));
    names.count = LW_MIN(names.count, LW_MAX_NAMES - 1);
    names.items[names.count++] = lw_tscn_node_stem(node);
    for (int i = 0; i < names.count; i++) {
        lw_span name = names.items[i];
        lw_piece_guess guess = lw_guess_piece(import->mapping->registry, name, "");
        if (guess.is_sure && guess.kind != import->ground->kind) {
            lw_import_note(import, guess.kind->name,
                           "'%s' is a plain picture, and is read as decoration; a mapping can say "
                           "'%.*s = %s' or '%.*s = nothing'",
                           node->name, LW_SHOWN(name), guess.kind->name, LW_SHOWN(name));
            return import->survey ? lw_thing_survey(import, name, LW_IS_REMARK,
                                                    &(lw_thing){.cell = LW_NOWHERE})
                                  : LW_OK;
        }
    }
    return LW_OK;
}

/* One that has no rule is added too, so that it is refused by name. */
static lw_status collect(lw_tscn_level *level, const lw_mapping_layer *layer, lw_tscn_node *node,
                         bool is_in_piece) {
    if (node->is_read) {
        return LW_OK;
    }
    node->is_read = true;
    if (node->rule) {
        level->import.matched[node->rule->index] = true;
    }
    if (lw_rule_is_nothing(node->rule)) {
        return LW_OK;
    }
    bool is_piece = node->rule || (!is_in_piece && !node->holds_pieces && may_play(node));
    LW_TRY(is_piece ? lw_tscn_add_piece(level, (lw_tscn_piece){node, layer, .rule = node->rule})
                    : LW_OK);
    bool is_picture =
        lw_tscn_node_is(node, "Sprite Sprite2D AnimatedSprite AnimatedSprite2D Polygon2D");
    LW_TRY(is_picture && !is_piece && !is_in_piece && !node->holds_pieces
               ? note_picture(&level->import, node)
               : LW_OK);
    /* Menus have no cells. */
    bool is_overlay = lw_tscn_node_is(node, "CanvasLayer") ||
                      lw_tscn_node_value(node, "layout_mode") ||
                      lw_tscn_node_value(node, "anchor_right");
    for (lw_tscn_node *child = node->first_child; child; child = child->sibling) {
        LW_TRY(collect(level, layer, child,
                       is_in_piece || is_piece || (is_overlay && !node->holds_pieces)));
    }
    return LW_OK;
}

lw_status lw_tscn_find_pieces(lw_tscn_level *level, const lw_mapping_layer *layer) {
    lw_tscn_node *top = lw_tscn_node_at(level->scene.root, lw_span_of(layer->property));
    for (lw_tscn_node *node = top ? top->first_child : NULL; node; node = node->sibling) {
        LW_TRY(classify(level, layer, node, top, NULL));
        LW_TRY(collect(level, layer, node, false));
    }
    return LW_OK;
}

static lw_status note_unread(lw_tscn_level *level, const lw_tscn_node *node) {
    lw_names make;
    lw_names label = name_by_label(node);
    LW_TRY(name_by_make(node, &make));
    const lw_mapping_rule *rule =
        node->rule ? node->rule : lw_import_rule(&level->import, NULL, &label);
    for (const lw_mapping_layer *layer = level->mapping->layers; layer && !rule;
         layer = layer->next) {
        rule = find_rule(level, layer->layout == LW_LAYOUT_NODES ? layer : NULL, &make);
    }
    if (rule && node->parent) {
        level->import.matched[rule->index] = true;
        if (!node->is_read && !lw_rule_is_nothing(rule) && !node->holds_pieces) {
            lw_import_note(
                &level->import, NULL,
                "'%s' has a rule, but is under no node that 'nodes:' names, so it is not read",
                node->name);
        }
        return LW_OK;
    }
    if (!node->is_read && node->scene && node->parent && may_play(node) &&
        lw_guess_piece(level->mapping->registry, lw_file_stem(node->scene), "").is_sure) {
        lw_import_note(&level->import, node->scene,
                       "'%s' is under no node that 'nodes:' names, so it is not read; if it is no "
                       "piece, put '%.*s = nothing' above the mapping's layers",
                       node->name, LW_SHOWN(lw_tscn_node_stem(node)));
        return LW_OK;
    }
    for (int index = lw_tile_map_layer_count(node); index-- > 0;) {
        const lw_tscn_tiles *tiles = level->tile_layers;
        while (tiles && (tiles->map.node != node || tiles->map.index != index)) {
            tiles = tiles->next;
        }
        if (!tiles && lw_tile_map_has_tiles(node, index)) {
            lw_import_note(
                &level->import, node->name,
                "tiles of '%s' are not read; give them a 'tiles:' line in the mapping, or "
                "put '%s = nothing' above its layers",
                node->name, node->name);
        }
    }
    for (const lw_tscn_node *child = node->first_child; child; child = child->sibling) {
        LW_TRY(note_unread(level, child));
    }
    return LW_OK;
}

lw_status lw_tscn_note_unread(lw_tscn_level *level) {
    return note_unread(level, level->scene.root);
}
