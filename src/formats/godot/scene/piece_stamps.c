/* Gives each node that is a piece its cell and its stamp. */
#include "formats/godot/scene/level.h"

#include "formats/mapping/kind_property.h"

#include <math.h>
#include <string.h>

static bool is_node_path(const lw_variant *value) {
    return value->type == LW_VARIANT_STRING && value->spelling & LW_SPELT_NODE_PATH;
}

/* The first of the NodePaths that a property holds, or NULL. */
static const lw_variant *first_link(const lw_tscn_node *node, const char *property) {
    const lw_variant *value = lw_tscn_node_value(node, property);
    value = value && value->type == LW_VARIANT_LIST ? value->first : value;
    return value && is_node_path(value) && *value->text ? value : NULL;
}

static lw_status follow_link(const lw_tscn_node *node, const lw_variant *link,
                             const lw_tscn_node **target) {
    *target = is_node_path(link) ? lw_tscn_node_at(node, lw_span_of(link->text)) : NULL;
    return *target && (*target)->piece ? LW_OK
                                       : lw_fail(node->object.project->files.error, LW_E_MISSING,
                                                 "%.*s leads to no piece", LW_SHOWN(link->source));
}

static lw_status get_property(const void *self, const char *path, lw_gather *gather) {
    const lw_tscn_node *node = self;
    const lw_variant *link = first_link(node, path);
    const lw_tscn_node *target;
    if (link && lw_gather_wants(gather, LW_OPTION_PAIR)) {
        LW_TRY(follow_link(node, link, &target));
        lw_gather_vector(gather, target->piece->cell.x, target->piece->cell.y);
        return LW_OK;
    }
    if (lw_gather_wants(gather, LW_OPTION_CHANNEL)) {
        lw_property property;
        LW_TRY(lw_object_peek(&node->object, lw_span_of(path), &property));
        gather->is_linked = link != NULL;
        if (link || (strcmp(path, "id") == 0 && !property.value)) {
            return link ? LW_OK : LW_NO;
        }
    }
    return lw_object_thing(&node->object, gather->cell).get(&node->object, path, gather);
}

static void list_exports(const void *self, char *fields, size_t size) {
    for (const lw_script *script = ((const lw_tscn_node *)self)->object.script; script;
         script = script->base) {
        for (const lw_member *member = script->members; member; member = member->next) {
            if (member->is_exported && member->role == LW_MEMBER_VARIABLE) {
                lw_fields_add(fields, size, member->name);
            }
        }
    }
}

static lw_status add_references(lw_tscn_level *level, const lw_tscn_piece *piece) {
    const char *property = lw_rule_reads(piece->rule, LW_OPTION_CHANNEL);
    for (const lw_variant *link = property ? first_link(piece->node, property) : NULL; link;
         link = link->next) {
        const lw_tscn_node *target;
        LW_TRY(follow_link(piece->node, link, &target));
        const char *from = lw_tscn_node_path(level->scene.root, piece->node);
        const char *to = lw_tscn_node_path(level->scene.root, target);
        LW_TRY(from && to
                   ? lw_references_add(&level->import.references, from, to, level->import.error)
                   : lw_fail_memory(level->import.error));
    }
    return LW_OK;
}

static lw_status locate(lw_tscn_level *level, lw_tscn_piece *piece) {
    const lw_tscn_node *node = piece->node;
    if (piece->layer->cell) {
        lw_property cell;
        int64_t x;
        int64_t y;
        LW_TRY(lw_object_get(&node->object, piece->layer->cell, &cell));
        if (cell.value->type != LW_VARIANT_VECTOR || !lw_whole_number(cell.value->x, &x) ||
            !lw_whole_number(cell.value->y, &y) || x != (int16_t)x || y != (int16_t)y) {
            return lw_fail(level->import.error, LW_E_BAD_VALUE, "'%s' should hold a cell",
                           piece->layer->cell);
        }
        piece->cell = lw_cell_at((int)x, (int)y);
        return LW_OK;
    }
    if (!lw_tscn_node_is_2d(node) || lw_tscn_node_value(node, "transform")) {
        return lw_fail(level->import.error, LW_E_UNSUPPORTED,
                       "it is no Node2D, so its position is not read; if a property holds its "
                       "cell, say so with 'cell: PROPERTY'");
    }
    lw_affine drawn = lw_affine_join(level->to_cells, node->global);
    lw_vector2 up = {-drawn.down.x, -drawn.down.y};
    piece->turn.mirror = drawn.across.x * drawn.down.y < drawn.across.y * drawn.down.x;
    piece->turn.quarters = fabs(up.x) > fabs(up.y) ? (up.x > 0 ? 1 : 3) : (up.y > 0 ? 2 : 0);
    return lw_tscn_cell(level, node->global.origin, &piece->cell);
}

bool lw_rule_turns(const lw_mapping_rule *rule) {
    return !lw_rule_reads(rule, LW_OPTION_DIRECTION) && !lw_rule_reads(rule, LW_OPTION_LOOP);
}

static lw_status identify(lw_tscn_level *level, lw_tscn_piece *piece) {
    lw_import *import = &level->import;
    const lw_tscn_node *node = piece->node;
    lw_thing thing = {get_property, list_exports, node, .cell = piece->cell,
                      .has_collision = lw_tscn_node_is(node, "StaticBody2D")};
    if (lw_rule_reads(piece->rule, LW_OPTION_CHANNEL) &&
        !(thing.id = lw_tscn_node_path(level->scene.root, node))) {
        return lw_fail_memory(import->error);
    }
    const lw_script *script = node->object.script;
    lw_names names = {.count = 1};
    names.items[0] = node->scene                           ? lw_span_of(node->scene)
                     : script && strchr(script->path, '.') ? lw_span_of(script->path)
                                                           : lw_tscn_node_stem(node);
    lw_names kind;
    LW_TRY(lw_tscn_kind_names(piece->layer, node, &kind));
    lw_span made_from = node->scene ? lw_file_stem(node->scene) : lw_tscn_node_stem(node);
    names.items[0] = kind.count ? kind.items[0] : names.items[0];
    LW_TRY(piece->rule ? lw_thing_stamp(import, piece->rule, &names, &thing, &piece->stamp)
                       : lw_thing_refuse(import, names.items[0], &thing));
    LW_TRY(piece->layer->kind
               ? LW_OK
               : lw_note_kind_property(import, &thing, made_from, lw_stamp_top(piece->stamp)));
    if (!piece->rule) {
        return LW_OK;
    }
    if (import->survey && piece->rule->index == level->mapping->rule_count) {
        LW_TRY(lw_thing_survey(import, names.items[0], LW_HAS_OUR_NAME, &thing));
    }
    return lw_rule_turns(piece->rule)
               ? lw_stamp_turn(import->draft, piece->turn, &piece->stamp, import->error)
               : LW_OK;
}

lw_status lw_tscn_read_pieces(lw_tscn_level *level) {
    for (lw_tscn_piece *piece = level->pieces; piece; piece = piece->next) {
        lw_status status = piece->rule ? locate(level, piece) : LW_OK;
        status = status == LW_OK ? add_references(level, piece) : status;
        LW_TRY(status == LW_INVALID && level->import.survey
                   ? LW_OK
                   : lw_tscn_node_blame(piece->node, status));
    }
    for (lw_tscn_piece *piece = level->pieces; piece; piece = piece->next) {
        LW_TRY(lw_tscn_node_blame(piece->node, identify(level, piece)));
    }
    return LW_OK;
}
