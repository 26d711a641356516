/* Our tileset: one tile for each glyph that needs no legend, and for each way that a kind can face.
 */
#include "base/hash.h"
#include "formats/tiled/save/save.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char *example_of(const lw_option *option) {
    static const char *const examples[] = {
        [LW_OPTION_DIRECTION] = "up", [LW_OPTION_NUMBER] = "1",   [LW_OPTION_CHANNEL] = "a",
        [LW_OPTION_PAIR] = "1",       [LW_OPTION_PATTERN] = "01", [LW_OPTION_LOOP] = "left,right",
        [LW_OPTION_COLOUR] = "red"};
    return option->type == LW_OPTION_CHOICE ? option->choices[0] : examples[option->type];
}

static lw_status add_piece(lw_tileset *tileset, lw_buffer *text, lw_error *error) {
    const lw_piece *piece = NULL;
    lw_status status = text->failed ? lw_fail_memory(error)
                                    : lw_draft_piece(tileset->draft, text->text, &piece, error);
    lw_buffer_release(text);
    LW_TRY(status);
    for (size_t i = 0; i < tileset->count; i++) {
        if (tileset->pieces[i] == piece) {
            return LW_OK;
        }
    }
    if (!LW_RESERVE(tileset->pieces, tileset->capacity, tileset->count + 1)) {
        return lw_fail_memory(error);
    }
    tileset->pieces[tileset->count++] = piece;
    return LW_OK;
}

static lw_status add_kind(lw_tileset *tileset, const lw_kind *kind, lw_error *error) {
    lw_buffer text = {0};
    for (const lw_glyph *glyph = kind->glyphs; glyph && glyph->glyph; glyph++) {
        lw_buffer_format(&text, "%s %s", kind->name, glyph->options ? glyph->options : "");
        LW_TRY(add_piece(tileset, &text, error));
    }
    for (int direction = LW_UP; direction <= LW_LEFT; direction++) {
        lw_buffer_text(&text, kind->name);
        for (int i = 0; i < LW_MAX_OPTIONS && kind->options[i].name; i++) {
            const lw_option *option = &kind->options[i];
            bool faces = option->type == LW_OPTION_DIRECTION;
            if (faces || !option->fallback) {
                lw_buffer_format(&text, " %s=%s", option->name,
                                 faces ? lw_direction_name(direction) : example_of(option));
            }
        }
        LW_TRY(add_piece(tileset, &text, error));
    }
    return LW_OK;
}

lw_status lw_tileset_create(const lw_registry *registry, lw_tileset *tileset, lw_error *error) {
    *tileset = (lw_tileset){.draft = lw_draft_create(registry)};
    lw_status status = tileset->draft ? LW_OK : lw_fail_memory(error);
    for (int i = 0; status == LW_OK && i < lw_registry_count(registry); i++) {
        const lw_kind *kind = lw_registry_kind(registry, i);
        if (lw_piece_kind(registry, lw_span_of(kind->name))) {
            status = add_kind(tileset, kind, error);
        }
    }
    uint64_t hash = 0;
    for (size_t i = 0; i < tileset->count; i++) {
        hash = hash * 31 + lw_hash(tileset->pieces[i]->text, strlen(tileset->pieces[i]->text));
    }
    snprintf(tileset->image, sizeof tileset->image, "loopwright-tiles-%06x.png",
             (unsigned)(hash >> 40));
    if (status != LW_OK) {
        lw_tileset_release(tileset);
    }
    return status;
}

void lw_tileset_release(lw_tileset *tileset) {
    lw_draft_destroy(tileset->draft);
    free(tileset->pieces);
    *tileset = (lw_tileset){0};
}

lw_status lw_tileset_add(lw_tree *tree, lw_element *map, const lw_registry *registry,
                         lw_error *error) {
    lw_tileset tileset;
    LW_TRY(lw_tileset_create(registry, &tileset, error));
    size_t rows = (tileset.count + LW_TILESET_COLUMNS - 1) / LW_TILESET_COLUMNS;
    lw_element *element = lw_element_add(tree, map, "tileset");
    lw_element_set_number(tree, element, "firstgid", 1);
    lw_element_set(tree, element, "name", "loopwright");
    lw_element_set_number(tree, element, "tilewidth", LW_TILESET_CELL);
    lw_element_set_number(tree, element, "tileheight", LW_TILESET_CELL);
    lw_element_set_number(tree, element, "tilecount", (double)rows * LW_TILESET_COLUMNS);
    lw_element_set_number(tree, element, "columns", LW_TILESET_COLUMNS);
    lw_element *image = lw_element_add(tree, element, "image");
    lw_element_set(tree, image, "source", tileset.image);
    lw_element_set_number(tree, image, "width", LW_TILESET_COLUMNS * LW_TILESET_CELL);
    lw_element_set_number(tree, image, "height", (double)rows * LW_TILESET_CELL);
    for (size_t id = 0; id < tileset.count; id++) {
        const lw_piece *piece = tileset.pieces[id];
        lw_element *tile = lw_element_add(tree, element, "tile");
        lw_element_set_number(tree, tile, "id", (double)id);
        lw_element_set(tree, tile, "type", piece->kind->name);
        for (int i = 0; i < LW_MAX_OPTIONS && piece->kind->options[i].name; i++) {
            if (*piece->option[i]) {
                lw_element_set_value(
                    tree, lw_element_own_property(tree, tile, piece->kind->options[i].name, NULL),
                    piece->option[i]);
            }
        }
    }
    lw_tileset_release(&tileset);
    return LW_OK;
}
