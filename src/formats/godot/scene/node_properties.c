/* Sets the properties that make a node the piece that it is to be. */
#include "formats/godot/scene/save.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static const double QUARTER_TURN = 1.5707963267948966;

/* Not "%g", which follows the locale of the program that we are part of. */
static void write_real(double number, lw_buffer *out) {
    enum { PARTS = 100000 };
    long long parts = llround(fmin(fabs(number), 1e12) * PARTS);
    lw_buffer_format(out, "%s%lld", number < 0 && parts ? "-" : "", parts / PARTS);
    int digits = 5;
    for (parts %= PARTS; parts && parts % 10 == 0; parts /= 10) {
        digits--;
    }
    if (parts) {
        lw_buffer_format(out, ".%0*lld", digits, parts);
    }
}

static void set_position(lw_tscn_save *save, const lw_tscn_node *node, lw_vector2 position) {
    lw_property property = lw_object_written(&node->object, lw_span_of("position"));
    const char *pad = lw_tres_is_godot3(node->object.tres) ? " " : "";
    lw_buffer text = {0};
    lw_buffer_format(&text, "Vector2(%s", pad);
    write_real(position.x, &text);
    lw_buffer_text(&text, ", ");
    write_real(position.y, &text);
    lw_buffer_format(&text, "%s)", pad);
    lw_patch_set(&save->patch, &property, &text);
}

/* A node keeps its place within a cell. One with no example takes that of the first piece. */
static void write_position(lw_tscn_save *save, const lw_placement *placement) {
    const lw_tscn_level *level = &save->level;
    const lw_tscn_piece *piece = placement->piece;
    const lw_tscn_node *like = placement->was.node ? placement->was.node : level->pieces->node;
    lw_vector2 at = like->is_new ? (lw_vector2){0.5, 0.5}
                                 : lw_affine_apply(level->to_cells, like->global.origin);
    lw_cell cell = lw_cell_at(0, 0);
    if (piece->layer->cell) {
        cell = placement->was.cell;
    } else if (!like->is_new) {
        lw_tscn_cell(level, like->global.origin, &cell);
    }
    at = (lw_vector2){at.x + piece->cell.x - cell.x, at.y + piece->cell.y - cell.y};
    lw_affine to_cells = lw_affine_join(
        level->to_cells, lw_tscn_node_frame(placement->was.node ? like : piece->node));
    set_position(save, piece->node, lw_affine_apply(lw_affine_inverse(to_cells), at));
}

static lw_status write_cell(lw_tscn_save *save, const lw_placement *placement) {
    const lw_tscn_piece *piece = placement->piece;
    if (!placement->is_new && lw_same_cell(piece->cell, placement->was.cell)) {
        return LW_OK;
    }
    if (piece->layer->cell) {
        lw_property cell;
        lw_buffer text = {0};
        LW_TRY(lw_object_get(&piece->node->object, piece->layer->cell, &cell));
        lw_write_vector(&cell, piece->cell.x, piece->cell.y, 1, &text);
        lw_patch_set(&save->patch, &cell, &text);
    }
    bool has_scale = save->level.mapping->scale > 1 || save->level.tile_layers;
    if (!piece->layer->cell ||
        (has_scale && placement->was.node && lw_tscn_node_value(piece->node, "position"))) {
        write_position(save, placement);
    }
    return LW_OK;
}

static void write_rotation(lw_tscn_save *save, const lw_placement *placement) {
    const lw_tscn_node *node = placement->piece->node;
    int quarters = placement->piece->turn.quarters - placement->was.turn.quarters;
    if (quarters || (!placement->was.node && lw_tscn_node_value(node, "rotation"))) {
        lw_property property = lw_object_written(&node->object, lw_span_of("rotation"));
        double turns =
            (placement->was.node ? lw_tscn_node_number(node, "rotation", 0) / QUARTER_TURN : 0) +
            quarters;
        turns = fabs(turns - round(turns)) < 1e-3 ? round(turns) : turns;
        lw_buffer text = {0};
        write_real(remainder(turns, 4) * QUARTER_TURN, &text);
        lw_buffer_text(&text, text.text && strchr(text.text, '.') ? "" : ".0");
        lw_patch_set(&save->patch, &property, &text);
    }
}

/* Answers LW_NO if the property holds a pair's name rather than its other end. */
static lw_status write_link(lw_tscn_save *save, const lw_tscn_piece *piece,
                            const lw_property *property) {
    const lw_variant *value = property->value;
    if (value->type != LW_VARIANT_VECTOR && !(value->spelling & LW_SPELT_NODE_PATH)) {
        return LW_NO;
    }
    lw_cell cell =
        lw_links_partner(&save->pairs, save->target, lw_tscn_to_target(save, piece->cell));
    const lw_tscn_piece *twin = save->level.pieces;
    while (twin && (twin->is_dropped || !lw_same_cell(lw_tscn_to_target(save, twin->cell), cell) ||
                    !lw_stamp_find(twin->stamp, lw_stamp_top(piece->stamp)->kind))) {
        twin = twin->next;
    }
    lw_buffer text = {0};
    if (twin && value->type == LW_VARIANT_VECTOR &&
        (value->x != twin->cell.x || value->y != twin->cell.y)) {
        lw_write_vector(property, twin->cell.x, twin->cell.y, 1, &text);
    } else if (twin && value->type == LW_VARIANT_STRING &&
               lw_tscn_node_at(piece->node, lw_span_of(value->text)) != twin->node) {
        const char *path = lw_tscn_node_path(piece->node, twin->node);
        LW_TRY(path ? lw_write_word(&save->patch, property, lw_span_of(path), &text)
                    : lw_fail_memory(save->error));
    }
    lw_patch_set(&save->patch, property, &text);
    return LW_OK;
}

static lw_status write_options(lw_tscn_save *save, const lw_placement *placement,
                               const lw_piece_rule *part) {
    const lw_piece *was = lw_stamp_find(placement->was.stamp, part->kind);
    const lw_piece *piece = lw_stamp_find(placement->piece->stamp, part->kind);
    for (int i = 0; i < LW_MAX_OPTIONS; i++) {
        const lw_mapped_value *mapped = &part->options[i];
        if (!mapped->property) {
            continue;
        }
        lw_option_type type = part->kind->options[i].type;
        bool is_same = was && strcmp(was->option[i], piece->option[i]) == 0;
        if (is_same && type != LW_OPTION_PAIR) {
            continue;
        }
        /* Links are left as they are, so the save stands only if they still say the same. */
        if (type == LW_OPTION_CHANNEL && strcmp(mapped->property, "id") == 0) {
            continue;
        }
        lw_property property;
        LW_TRY(lw_object_get(&placement->piece->node->object, mapped->property, &property));
        const lw_variant *item =
            property.value->type == LW_VARIANT_LIST ? property.value->first : property.value;
        lw_status status = type == LW_OPTION_PAIR ? write_link(save, placement->piece, &property)
                           : item && item->spelling & LW_SPELT_NODE_PATH ? LW_OK
                                                                         : LW_NO;
        if (status == LW_NO && type == LW_OPTION_PAIR && property.value->type == LW_VARIANT_NULL) {
            return lw_fail(save->error, LW_E_UNSUPPORTED,
                           "'%s' cannot be linked without a linked node to copy", mapped->property);
        }
        LW_TRY(status != LW_NO ? status
               : is_same       ? LW_OK
                               : lw_patch_words(&save->patch, &property, mapped, piece->option[i],
                                          type == LW_OPTION_PATTERN ? 0 : ','));
    }
    return LW_OK;
}

lw_status lw_placement_write(lw_tscn_save *save, const lw_placement *placement) {
    const lw_mapping_rule *rule = placement->piece->rule;
    LW_TRY(write_cell(save, placement));
    write_rotation(save, placement);
    for (int i = 0; i < rule->count; i++) {
        LW_TRY(write_options(save, placement, &rule->pieces[i]));
    }
    return LW_OK;
}
