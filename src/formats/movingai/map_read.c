/* Moving AI maps: a header of "type", "height" and "width", then "map" and the rows. */
#include "base/text.h"
#include "loopwright/path.h"

#include <stdlib.h>

enum { UNKNOWN_TERRAIN = 0, CLOSED_TERRAIN = 2, OPEN_TERRAIN = 3 };

static const uint8_t terrains[256] = {
    ['.'] = OPEN_TERRAIN,   ['G'] = OPEN_TERRAIN,   ['S'] = OPEN_TERRAIN,   ['g'] = OPEN_TERRAIN,
    ['s'] = OPEN_TERRAIN,   ['@'] = CLOSED_TERRAIN, ['O'] = CLOSED_TERRAIN, ['T'] = CLOSED_TERRAIN,
    ['W'] = CLOSED_TERRAIN, ['o'] = CLOSED_TERRAIN, ['t'] = CLOSED_TERRAIN, ['w'] = CLOSED_TERRAIN,
};

typedef struct reader {
    lw_span rest, line;
    int number;
    lw_error *error;
} reader;

/* The next line that is not blank, trimmed. */
static bool next_line(reader *in) {
    while (lw_next_line(&in->rest, &in->line)) {
        in->number++;
        in->line = lw_span_trim(in->line);
        if (in->line.size) {
            return true;
        }
    }
    return false;
}

static lw_status read_side(reader *in, lw_span key, lw_span value, int *side) {
    int64_t number;
    if (*side) {
        return lw_fail_at(in->error, LW_E_DUPLICATE, in->number, 1, "the %.*s is given twice",
                          LW_SHOWN(key));
    }
    bool is_number = lw_span_number(lw_span_trim(value), 1, INT64_MAX, &number);
    if (!is_number || number > LW_MAX_SIDE) {
        return lw_fail_at(in->error, is_number ? LW_E_TOO_LARGE : LW_E_BAD_VALUE, in->number, 1,
                          "the %.*s must be a whole number from 1 to %d", LW_SHOWN(key),
                          LW_MAX_SIDE);
    }
    *side = (int)number;
    return LW_OK;
}

static lw_status read_header(reader *in, lw_map *map) {
    while (next_line(in) && !lw_span_is(in->line, "map")) {
        lw_span value = in->line;
        lw_span key;
        lw_next_word(&value, &key);
        if (lw_span_is(key, "width") || lw_span_is(key, "height")) {
            LW_TRY(
                read_side(in, key, value, lw_span_is(key, "width") ? &map->width : &map->height));
        } else if (!lw_span_is(key, "type")) {
            return lw_fail_at(in->error, LW_E_SYNTAX, in->number, 1,
                              "a Moving AI map starts with the lines 'type octile', 'height N', "
                              "'width N' and 'map', not '%.*s'",
                              LW_SHOWN(in->line));
        }
    }
    if (!map->width || !map->height) {
        return lw_fail_at(in->error, LW_E_MISSING, in->number, 0,
                          "a Moving AI map needs 'height N' and 'width N' before its rows");
    }
    return LW_OK;
}

static lw_status read_row(reader *in, int width, uint8_t *open) {
    const uint8_t *glyphs = (const uint8_t *)in->line.at;
    size_t count = in->line.size < (size_t)width ? in->line.size : (size_t)width;
    unsigned known = CLOSED_TERRAIN;
    for (size_t x = 0; x < count; x++) {
        uint8_t terrain = terrains[glyphs[x]];
        known &= terrain;
        open[x] = terrain & 1;
    }
    for (size_t x = 0; !known; x++) {
        if (terrains[glyphs[x]] == UNKNOWN_TERRAIN) {
            lw_span rest = {in->line.at + x, in->line.size - x};
            lw_next_character(&rest);
            return lw_fail_at(in->error, LW_E_UNKNOWN_NAME, in->number, (int)x + 1,
                              "unknown terrain '%.*s'; . G S are open and @ O T W are not",
                              (int)(in->line.size - x - rest.size), in->line.at + x);
        }
    }
    if (in->line.size != (size_t)width) {
        return lw_fail_at(in->error, LW_E_SYNTAX, in->number, (int)count + 1,
                          "this row has %d cells, but the width is %d",
                          lw_count_characters(in->line), width);
    }
    return LW_OK;
}

static lw_status read_map(reader *in, lw_map *map) {
    LW_TRY(lw_span_as_text(&in->rest, in->error));
    LW_TRY(read_header(in, map));
    map->open = malloc((size_t)map->width * (size_t)map->height);
    if (!map->open) {
        return lw_fail_memory(in->error);
    }
    for (int y = 0; y < map->height; y++) {
        if (!next_line(in)) {
            return lw_fail_at(in->error, LW_E_MISSING, in->number, 0,
                              "the map ends after %d rows, but the height is %d", y, map->height);
        }
        LW_TRY(read_row(in, map->width, map->open + (size_t)y * (size_t)map->width));
    }
    if (next_line(in)) {
        return lw_fail_at(in->error, LW_E_SYNTAX, in->number, 1,
                          "the map has more rows than its height of %d", map->height);
    }
    return LW_OK;
}

lw_status lw_map_read(const char *text, size_t size, lw_map *map, lw_error *error) {
    *map = (lw_map){0};
    reader in = {.rest = {text, size}, .error = error};
    lw_status status = read_map(&in, map);
    if (status != LW_OK) {
        lw_map_release(map);
    }
    return status;
}

void lw_map_release(lw_map *map) {
    free(map->open);
    *map = (lw_map){0};
}
