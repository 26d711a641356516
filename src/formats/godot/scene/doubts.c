/* Names the nodes whose cell the game may not agree with. */
#include "formats/godot/scene/level.h"

#include <math.h>
#include <stdlib.h>

enum { ENOUGH_TO_TELL = 8 };

/* Where most pieces are on the corners of cells, one just short of a corner may be meant for it. */
static void note_strays(lw_tscn_level *level) {
    const lw_tscn_piece *stray = NULL;
    int balance = 0;
    for (const lw_tscn_piece *piece = level->pieces; piece; piece = piece->next) {
        lw_vector2 at = lw_affine_apply(level->to_cells, piece->node->global.origin);
        double most = fmax(at.x - piece->cell.x, at.y - piece->cell.y);
        balance += most < 0.25 && !piece->layer->cell ? 1 : -1;
        stray = !stray && most > 0.5 && !piece->layer->cell ? piece : stray;
    }
    if (stray && balance > 0 && !level->mapping->has_origin) {
        lw_import_note(&level->import, NULL,
                       "most pieces are at the corners of cells, but '%s' is between them, and is "
                       "read as on the cell that holds it; a mapping's 'origin:' can move the grid",
                       stray->node->name);
    }
}

static int common_divisor(int a, int b) {
    return b ? common_divisor(b, a % b) : a;
}

/* With too small a scale, the pieces stand apart and no wall holds. */
static void note_spacing(lw_tscn_level *level) {
    int step = 0;
    int count = 0;
    for (const lw_tscn_piece *piece = level->pieces; piece; piece = piece->next) {
        step = common_divisor(step, abs(piece->cell.x - level->pieces->cell.x));
        step = common_divisor(step, abs(piece->cell.y - level->pieces->cell.y));
        count += !piece->layer->cell;
    }
    if (step > 1 && count >= ENOUGH_TO_TELL) {
        lw_import_note(&level->import, NULL,
                       "all nodes are a multiple of %d cells apart; see that the mapping's "
                       "'scale:' is the size of a step in the game",
                       step);
    }
}

/* One wall is often drawn out along a whole side of a room. */
static bool is_stretched(const lw_tscn_node *node) {
    double across = fabs(node->global.across.x) + fabs(node->global.across.y);
    double down = fabs(node->global.down.x) + fabs(node->global.down.y);
    return fmax(across, down) >= 1.5 * fmin(across, down);
}

/* In cells. */
typedef struct box {
    lw_vector2 least, most;
} box;

static void include(box *bounds, lw_affine to_cells, double x, double y) {
    lw_vector2 at = lw_affine_apply(to_cells, (lw_vector2){x, y});
    *bounds = (box){{fmin(bounds->least.x, at.x), fmin(bounds->least.y, at.y)},
                    {fmax(bounds->most.x, at.x), fmax(bounds->most.y, at.y)}};
}

/* A shape that is no rectangle or polygon counts as its centre. */
static lw_status include_shape(const lw_tscn_level *level, const lw_tscn_node *node, box *bounds) {
    lw_affine to_cells = lw_affine_join(level->to_cells, node->global);
    const lw_variant *polygon = lw_tscn_node_value(node, "polygon");
    if (polygon && polygon->type == LW_VARIANT_LIST) {
        for (const lw_variant *point = polygon->first; point; point = point->next) {
            if (point->type == LW_VARIANT_VECTOR) {
                include(bounds, to_cells, point->x, point->y);
            }
        }
        return LW_OK;
    }
    lw_property holder = lw_object_written(&node->object, lw_span_of("shape"));
    lw_vector2 half = {0, 0};
    if (holder.value && holder.value->type == LW_VARIANT_INTERNAL) {
        lw_object shape;
        LW_TRY(lw_object_open(&holder, holder.value, &shape));
        /* Godot 3 gives half of each side. */
        const lw_variant *size = lw_object_written(&shape, lw_span_of("size")).value;
        const lw_variant *given =
            size ? size : lw_object_written(&shape, lw_span_of("extents")).value;
        if (given && given->type == LW_VARIANT_VECTOR) {
            half = (lw_vector2){given->x / (size ? 2 : 1), given->y / (size ? 2 : 1)};
        }
    }
    include(bounds, to_cells, -half.x, -half.y);
    include(bounds, to_cells, half.x, half.y);
    return LW_OK;
}

/* Those of the piece itself and of its static bodies. Other areas often only look about. */
static lw_status include_shapes(const lw_tscn_level *level, const lw_tscn_node *body, box *bounds) {
    for (const lw_tscn_node *node = body->first_child; node; node = node->sibling) {
        if (lw_tscn_node_is(node, "CollisionShape2D CollisionPolygon2D")) {
            LW_TRY(include_shape(level, node, bounds));
        } else if (lw_tscn_node_is(node, "StaticBody2D") && !node->piece) {
            LW_TRY(include_shapes(level, node, bounds));
        }
    }
    return LW_OK;
}

static lw_status note_extent(lw_tscn_level *level, const lw_tscn_piece *piece) {
    box shapes = {{INFINITY, INFINITY}, {-INFINITY, -INFINITY}};
    LW_TRY(include_shapes(level, piece->node, &shapes));
    bool has_shape = shapes.least.x <= shapes.most.x;
    lw_vector2 at = lw_affine_apply(level->to_cells, piece->node->global.origin);
    double offset = fmax(fabs((shapes.least.x + shapes.most.x) / 2 - at.x),
                         fabs((shapes.least.y + shapes.most.y) / 2 - at.y));
    double side = fmax(shapes.most.x - shapes.least.x, shapes.most.y - shapes.least.y);
    bool is_tile = lw_piece_is(lw_stamp_top(piece->stamp), LW_TILE);
    const char *doubt = is_tile && side >= 1.5     ? "has a collision shape over several cells"
                        : has_shape && offset >= 1 ? "has its collision shape on another cell"
                        : is_tile && is_stretched(piece->node) ? "is stretched"
                                                               : NULL;
    if (doubt) {
        lw_import_note(&level->import, doubt,
                       "'%s' %s, and is read as on its own cell alone; give each cell a node, or "
                       "say 'stretched: one' in the mapping",
                       piece->node->name, doubt);
    }
    return LW_OK;
}

lw_status lw_tscn_note_doubts(lw_tscn_level *level) {
    for (const lw_tscn_piece *piece = level->pieces;
         piece && level->mapping->stretch != LW_STRETCH_ONE; piece = piece->next) {
        LW_TRY(piece->layer->cell ? LW_OK
                                  : lw_tscn_node_blame(piece->node, note_extent(level, piece)));
    }
    note_strays(level);
    note_spacing(level);
    return LW_OK;
}
