/* Paints tiles. One is decoration, unless we know its number or a tag of it, or its layer has a
 * rule. */
#include "formats/ldtk/ldtk.h"

#include "formats/mapping/guess.h"

#include <string.h>

typedef struct lw_known_value known_tile;

/* An auto-layer is often named for the value that it pictures, whose rule is not meant for it. */
static bool names_a_value(const lw_ldtk *in, const char *name) {
    size_t index;
    json_t *layer;
    json_array_foreach(lw_ldtk_definitions(in, "layers"), index, layer) {
        const json_t *values = json_object_get(layer, "intGridValues");
        for (size_t i = 0; i < json_array_size(values); i++) {
            if (lw_span_is(lw_span_of(name),
                           lw_json_text(json_array_get(values, i), "identifier"))) {
                return true;
            }
        }
    }
    return false;
}

static const json_t *tileset_of(const lw_ldtk_layer *self) {
    return lw_ldtk_definition(self->in, "tilesets", lw_ldtk_number(self->layer, "__tilesetDefUid"));
}

/* Its enum tags, and its custom data if that is one word. */
static lw_names tags_of(const json_t *tileset, int64_t id) {
    lw_names tags = {0};
    size_t index;
    json_t *item;
    json_array_foreach(json_object_get(tileset, "enumTags"), index, item) {
        const json_t *ids = json_object_get(item, "tileIds");
        for (size_t i = 0; i < json_array_size(ids); i++) {
            if (lw_ldtk_whole(json_array_get(ids, i)) == id) {
                lw_names_add(&tags, lw_json_text(item, "enumValueId"));
            }
        }
    }
    json_array_foreach(json_object_get(tileset, "customData"), index, item) {
        const char *data = lw_json_text(item, "data");
        lw_names_add(&tags,
                     lw_ldtk_number(item, "tileId") == id && !strpbrk(data, " \n") ? data : NULL);
    }
    return tags;
}

static lw_status join(lw_import *import, const char *number, lw_stamp more, lw_stamp *stamp) {
    for (int i = 0; i < more.count; i++) {
        const lw_piece *piece = more.pieces[i];
        const lw_piece *other = lw_stamp_on(*stamp, piece->layer);
        if (other == import->ground) {
            stamp->pieces[0] = piece;
        } else if (!other && stamp->count < LW_STAMP_PIECES) {
            lw_stamp_add(stamp, piece);
        } else if (piece != other && piece != import->ground && !import->survey) {
            return lw_fail(import->error, LW_E_DUPLICATE,
                           "a tile's tags give both '%s' and '%s', which cannot share a cell; a "
                           "mapping can say which it is, as in '%s = %s'",
                           (other ? other : lw_stamp_top(*stamp))->text, piece->text, number,
                           piece->text);
        }
    }
    return LW_OK;
}

/* Each tag adds its pieces. LW_NO if none means anything. */
static lw_status stamp_tags(lw_ldtk_layer *self, const lw_names *tags, const char *number,
                            known_tile *tile) {
    lw_import *import = &self->in->import;
    lw_status result = LW_NO;
    for (int i = 0; i < tags->count; i++) {
        lw_stamp more;
        lw_status status = lw_ldtk_stamp_value(self->in, &(lw_names){{tags->items[i]}, .count = 1},
                                               LW_NOWHERE, &more);
        if (status != LW_NO) {
            LW_TRY(status);
            LW_TRY(join(import, number, more, &tile->stamp));
            result = LW_OK;
        } else if (!tile->likely) {
            tile->unread = tags->items[i].at;
            tile->likely = lw_guess_kind(import->source->registry, tags->items[i]);
        }
    }
    return result;
}

static lw_status stamp_tile(lw_ldtk_layer *self, known_tile *tile) {
    lw_import *import = &self->in->import;
    const json_t *tileset = tileset_of(self);
    lw_names tags = tags_of(tileset, tile->value);
    lw_names names = {0};
    lw_names_add_numbered(&names, lw_json_text(tileset, "identifier"), tile->value);
    lw_status status = lw_ldtk_stamp_value(self->in, &names, LW_NOWHERE, &tile->stamp);
    status = status == LW_NO ? stamp_tags(self, &tags, names.digits, tile) : status;
    bool is_placed = lw_ldtk_has_type(self->layer, "Tiles");
    /* An IntGrid layer's own tiles only picture its values. */
    if (status != LW_NO || lw_ldtk_has_type(self->layer, "IntGrid") ||
        (!is_placed && names_a_value(self->in, self->name))) {
        tile->unread = tile->likely ? tile->unread : NULL;
        return status == LW_NO ? LW_OK : status;
    }
    names = (lw_names){0};
    lw_names_add(&names, self->name);
    if (lw_rule_find(import->mapping, NULL, &names)) {
        tile->unread = tile->likely ? tile->unread : NULL;
        return lw_ldtk_stamp_value(self->in, &names, LW_NOWHERE, &tile->stamp);
    }
    const char *name = tile->unread ? tile->unread : self->name;
    if (!tile->unread && is_placed) {
        tile->likely = lw_guess_kind(import->source->registry, lw_span_of(name));
    }
    tile->unread = tile->likely || (is_placed && tile->unread) ? name : NULL;
    lw_thing thing = {.cell = LW_NOWHERE};
    import->place = NULL;
    return import->survey ? lw_thing_survey(import, lw_span_of(name), LW_IS_DECORATION, &thing)
                          : LW_OK;
}

/* `there` is what the cell has on the layer of the piece that the tile sounds like. */
static void note_unread(const lw_ldtk_layer *self, const known_tile *tile, const lw_piece *there) {
    lw_import *import = &self->in->import;
    const lw_kind *likely = tile->likely;
    if (!likely || (likely != import->ground->kind && !lw_stamp_find(tile->stamp, likely) &&
                    !(there && there->kind == likely))) {
        lw_import_note(
            import, tile->unread,
            "tiles %s '%s' are read as %s; a mapping can say '%s = %s' or '%s = nothing'",
            tile->unread == self->name ? "of the layer" : "tagged", tile->unread,
            tile->stamp.count ? lw_stamp_top(tile->stamp)->text : "decoration", tile->unread,
            likely ? likely->name : "wall", tile->unread);
    }
}

static void note_size(const lw_ldtk_layer *self, const lw_piece *top) {
    lw_import *import = &self->in->import;
    int64_t size = lw_ldtk_number(tileset_of(self), "tileGridSize");
    if (top && top != import->ground && lw_piece_is(top, LW_TILE) && size >= 2 * self->grid &&
        import->mapping->stretch != LW_STRETCH_ONE) {
        lw_import_note(import, self->name,
                       "'%s' is drawn with %d-pixel tiles, each read as one %d-pixel cell of the "
                       "layer '%s'; if that is right, a mapping can say 'stretched: one'",
                       top->text, (int)size, (int)self->grid, self->name);
    }
}

static const lw_piece *painted_like(const lw_import *import, int64_t x, int64_t y,
                                    const lw_kind *kind) {
    return kind ? lw_import_painted(import, x, y,
                                    lw_registry_layer_of(import->source->registry, kind))
                : NULL;
}

lw_status lw_ldtk_tile(lw_ldtk_layer *self, const json_t *tile, bool is_automatic) {
    lw_ldtk *in = self->in;
    int64_t id = lw_ldtk_number(tile, "t");
    known_tile *known = &self->known[(size_t)id % LW_CACHED_VALUES];
    if (!known->is_set || known->value != id) {
        *known = (known_tile){true, .value = id};
        LW_TRY(stamp_tile(self, known));
        note_size(self, lw_stamp_top(known->stamp));
    }
    lw_stamp stamp = known->stamp;
    int64_t flips = lw_ldtk_number(tile, "f");
    lw_turn turn = lw_turn_of((flips & 1 ? LW_FLIP_ACROSS : 0) | (flips & 2 ? LW_FLIP_DOWN : 0), 0);
    LW_TRY(lw_stamp_turn(in->import.draft, turn, &stamp, in->import.error));
    const json_t *pixel = json_object_get(tile, "px");
    int64_t x = lw_ldtk_whole(json_array_get(pixel, 0));
    int64_t y = lw_ldtk_whole(json_array_get(pixel, 1));
    int64_t column = lw_ldtk_cell(in, self->layer, 0, x + in->grid / 2);
    int64_t row = lw_ldtk_cell(in, self->layer, 1, y + in->grid / 2);
    /* Rules draw past the level's edge, and picture what an IntGrid layer has already said. */
    if (is_automatic &&
        (column < 0 || row < 0 || column >= in->import.width || row >= in->import.height)) {
        return LW_OK;
    }
    if (known->unread) {
        note_unread(self, known, painted_like(&in->import, column, row, known->likely));
    }
    const lw_piece *top = lw_stamp_top(stamp);
    const lw_piece *there = top ? lw_import_painted(&in->import, column, row, top->layer) : NULL;
    return is_automatic && there && there->kind == top->kind
               ? LW_OK
               : lw_ldtk_paint_square(self, x, y, stamp);
}
