#include "draw/theme/sprites.h"

#include "base/base64.h"
#include "draw/theme/colours.h"
#include "draw/theme/options.h"
#include "draw/theme/svg_file.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_BLOCKS = 128, MOST_SPRITES = 2000 };
enum { X = LW_HINT_COUNT, Y, SIZE, SMOOTH, OPTION_COUNT };

#define HINT_NAMES                                                                                 \
    "under", "stacked", "facing", "paper", "becomes", "alternates", "turn", "mark", "tint"

const char *const lw_hint_names[LW_HINT_COUNT] = {HINT_NAMES};
static const char *const option_names[OPTION_COUNT] = {HINT_NAMES, "x", "y", "size", "smooth"};

void lw_own_sprites_release(lw_own_sprites *sprites) {
    free(sprites->items);
    free(sprites->decoded.rgba);
    lw_buffer_release(&sprites->shared);
    lw_arena_release(&sprites->arena);
}

const lw_own_sprite *lw_own_sprite_named(const lw_own_sprites *sprites, lw_span id) {
    for (size_t i = 0; i < sprites->count; i++) {
        if (lw_span_equals(id, sprites->items[i].id)) {
            return &sprites->items[i];
        }
    }
    return NULL;
}

/* In the place of any that has its id. `markup` is from after "<symbol". */
static lw_status put(lw_own_sprites *sprites, lw_span id, const char *markup, const lw_span *hints,
                     int rank, lw_error *error) {
    size_t size = strlen(markup);
    if (sprites->bytes + sprites->shared.size + size > LW_MAX_THEME_SHEET ||
        sprites->count == MOST_SPRITES) {
        return lw_fail(error, LW_E_TOO_LARGE, "a theme has at most %d sprites, and %u MiB of them",
                       MOST_SPRITES, LW_MAX_THEME_SHEET >> 20);
    }
    sprites->bytes += size;
    lw_own_sprite made = {.id = lw_arena_text(&sprites->arena, id.at, id.size),
                          .markup = lw_arena_text(&sprites->arena, markup, size),
                          .rank = rank};
    bool kept = made.id && made.markup;
    for (int i = 0; i < LW_HINT_COUNT; i++) {
        made.hints[i] =
            hints[i].size ? lw_arena_text(&sprites->arena, hints[i].at, hints[i].size) : NULL;
        kept &= made.hints[i] || !hints[i].size;
    }
    const lw_own_sprite *old = lw_own_sprite_named(sprites, id);
    size_t place = old ? (size_t)(old - sprites->items) : sprites->count;
    if (!kept || !LW_RESERVE(sprites->items, sprites->capacity, place + 1)) {
        return lw_fail_memory(error);
    }
    sprites->items[place] = made;
    sprites->count += !old;
    return LW_OK;
}

/* ---- SVG ---- */

/* A style may come after the symbols that it is for, so a sheet is read twice. */
typedef struct svg_reading {
    lw_own_sprites *sprites;
    lw_buffer as_written, shared, isolated;
    lw_svg_styles styles;
} svg_reading;

static lw_status gather_symbol(void *user, const lw_tag *tag, const char *markup, lw_error *error) {
    lw_buffer_text(&((svg_reading *)user)->as_written, markup);
    return LW_OK;
}

static lw_status take_symbol(void *user, const lw_tag *tag, const char *markup, lw_error *error) {
    svg_reading *in = user;
    size_t start = in->isolated.size + strlen("<symbol");
    LW_TRY(lw_svg_isolate(markup, &in->styles, "", &in->isolated, error));
    lw_span hints[LW_HINT_COUNT];
    for (int i = 0; i < LW_HINT_COUNT; i++) {
        char name[24];
        snprintf(name, sizeof name, "data-%s", lw_hint_names[i]);
        hints[i] = lw_tag_value(tag, name);
    }
    return put(in->sprites, lw_tag_value(tag, "id"), in->isolated.text + start, hints,
               LW_FROM_SHEET, error);
}

static lw_status read_sheet(svg_reading *in, lw_span file, lw_error *error) {
    lw_markup_handler handler = {.user = in, .symbol = gather_symbol, .shared = &in->as_written};
    lw_buffer_text(&in->as_written, "");
    LW_TRY(lw_svg_file_read(file, &handler, error));
    LW_TRY(lw_svg_styles_read(in->as_written.text, &in->styles, error));
    handler = (lw_markup_handler){.user = in, .symbol = take_symbol, .shared = &in->shared};
    lw_buffer_text(&in->shared, "");
    LW_TRY(lw_svg_file_read(file, &handler, error));
    if (!in->sprites->count) {
        return lw_fail(error, LW_E_MISSING,
                       "it has no <symbol id=\"...\">; a single picture goes after 'sprite: ID ='");
    }
    size_t start = in->isolated.size;
    LW_TRY(lw_svg_isolate(in->shared.text, &in->styles, "", &in->isolated, error));
    LW_TRY(lw_svg_check_references(in->isolated.text, error));
    lw_buffer_text(&in->sprites->shared, in->isolated.text + start);
    return LW_OK;
}

lw_status lw_own_sprites_add_sheet(lw_own_sprites *sprites, lw_span file, lw_error *error) {
    if (lw_is_png(file)) {
        return lw_fail(error, LW_E_BAD_VALUE,
                       "a sheet is an SVG; cut sprites from a PNG with lines such as "
                       "'sprite: wall = FILE x=16 y=0 size=16'");
    }
    svg_reading in = {.sprites = sprites};
    lw_status status = read_sheet(&in, file, error);
    if (status != LW_OK) {
        sprites->count = sprites->bytes = 0;
    }
    lw_buffer_release(&in.as_written);
    lw_buffer_release(&in.shared);
    lw_buffer_release(&in.isolated);
    free(in.styles.rules);
    return status;
}

/* ---- PNG ---- */

static lw_status read_region(const lw_span *options, const lw_pixels *pixels, lw_region *region,
                             lw_error *error) {
    *region = (lw_region){0, 0, pixels->width, pixels->height};
    if (!options[X].size && !options[Y].size && !options[SIZE].size) {
        return LW_OK;
    }
    int64_t numbers[3] = {0};
    for (int i = X; i <= SIZE; i++) {
        if ((options[i].size || i == SIZE) &&
            !lw_span_number(options[i], i == SIZE, LW_MAX_PICTURE_SIDE, &numbers[i - X])) {
            return lw_fail(error, LW_E_BAD_VALUE,
                           "a part of a PNG is given in pixels, as in 'x=16 y=0 size=16'");
        }
    }
    *region = (lw_region){(int)numbers[0], (int)numbers[1], (int)numbers[2], (int)numbers[2]};
    if (region->x + region->width > pixels->width || region->y + region->height > pixels->height) {
        return lw_fail(error, LW_E_BAD_VALUE, "that part lies outside its %d by %d pixels",
                       pixels->width, pixels->height);
    }
    return LW_OK;
}

static void write_image(const lw_pixels *pixels, lw_span file, int number, lw_buffer *out) {
    lw_buffer_format(out, "<image id=\"t%d_\" width=\"%d\" height=\"%d\"", number, pixels->width,
                     pixels->height);
    lw_buffer_text(out, " xlink:href=\"data:image/png;base64,");
    lw_base64_encode(file.at, file.size, out);
    lw_buffer_text(out, "\"/>");
}

/* Its `fill` paints nothing, but is where a sheet looks for a tint. */
static void write_smooth(lw_own_sprites *sprites, lw_span file, lw_region region, lw_buffer *out) {
    const lw_pixels *pixels = &sprites->decoded;
    lw_buffer_format(out,
                     " viewBox=\"0 0 %d %d\" shape-rendering=\"auto\" image-rendering=\"auto\""
                     " fill=\"#%06x\">",
                     region.width, region.height, (unsigned)lw_mean_colour(pixels, region));
    if (region.width == pixels->width && region.height == pixels->height) {
        write_image(pixels, file, ++sprites->file_count, out);
    } else {
        if (!sprites->shared_image) {
            sprites->shared_image = ++sprites->file_count;
            write_image(pixels, file, sprites->shared_image, &sprites->shared);
        }
        lw_buffer_format(out, "<use xlink:href=\"#t%d_\" x=\"%d\" y=\"%d\"/>",
                         sprites->shared_image, -region.x, -region.y);
    }
    lw_buffer_text(out, "</symbol>\n");
}

static lw_status write_png(lw_own_sprites *sprites, const char *name, lw_span file,
                           const lw_span *options, lw_buffer *out, lw_error *error) {
    if (!sprites->decoded_file || strcmp(sprites->decoded_file, name) != 0) {
        free(sprites->decoded.rgba);
        sprites->decoded_file = NULL;
        sprites->shared_image = 0;
        LW_TRY(lw_png_read(file, &sprites->decoded, error));
        sprites->decoded_file = name;
    }
    lw_region region;
    LW_TRY(read_region(options, &sprites->decoded, &region, error));
    bool is_pixel_art = lw_is_pixel_art(&sprites->decoded, region, MOST_BLOCKS),
         is_wanted = is_pixel_art;
    LW_TRY(lw_read_smooth(options[SMOOTH], &is_wanted, error));
    if (is_wanted && !is_pixel_art) {
        return lw_fail(error, LW_E_TOO_LARGE,
                       "pixel art has at most %d pixels a side, and 256 colours", MOST_BLOCKS);
    }
    lw_buffer_text(out, "<symbol");
    if (is_wanted) {
        lw_write_pixel_art(&sprites->decoded, region, out);
    } else {
        write_smooth(sprites, file, region, out);
    }
    return LW_OK;
}

/* ---- Lines ---- */

/* Whether a hint of some line names it, as one may a sprite that is no piece's own. */
static bool is_hinted_at(const lw_pack *pack, lw_span id) {
    for (int i = 0; lw_pack_theme_line(pack, i).key; i++) {
        for (lw_span rest = lw_span_of(lw_pack_theme_line(pack, i).options); rest.size;) {
            lw_skip_spaces(&rest, "=,");
            if (lw_same_span(lw_take_token(&rest, "=,"), id)) {
                return true;
            }
        }
    }
    return false;
}

static bool has_line(const lw_pack *pack, lw_span id) {
    for (int i = 0; lw_pack_theme_line(pack, i).key; i++) {
        lw_theme_line line = lw_pack_theme_line(pack, i);
        if (strcmp(line.key, "sprite") == 0 && lw_span_equals(id, line.subject)) {
            return true;
        }
    }
    return false;
}

static bool exists(const lw_own_sprites *sprites, lw_span id) {
    return lw_sheet_number(sprites->base, id) != LW_NO_SPRITE || lw_own_sprite_named(sprites, id);
}

static lw_status refuse_unknown(const lw_sheet *base, lw_span id, lw_error *error) {
    lw_guess guess = lw_guess_for(id);
    for (int i = 0; i < lw_sheet_count(base); i++) {
        lw_guess_offer(&guess, lw_sheet_id(base, i));
    }
    return lw_fail(error, LW_E_UNKNOWN_NAME, "there is no sprite '%.*s'%s", LW_SHOWN(id),
                   guess.advice);
}

/* One picture for spikes, both up and down, would hide what the puzzle is about. */
static lw_status check_has_one_state(const lw_sheet *base, lw_span id, lw_error *error) {
    char states[160] = "";
    for (int i = 0; i < lw_sheet_count(base); i++) {
        const char *other = lw_sheet_id(base, i);
        if (strncmp(other, id.at, id.size) == 0 && other[id.size] == '-') {
            size_t used = strlen(states);
            snprintf(states + used, sizeof states - used, "%s%s", used ? ", " : "", other);
        }
    }
    return *states ? lw_fail(error, LW_E_UNKNOWN_NAME, "'%.*s' has a sprite for each state: %s",
                             LW_SHOWN(id), states)
                   : LW_OK;
}

static lw_status check_id(const lw_own_sprites *sprites, lw_span id, lw_error *error) {
    int number = lw_sheet_number(sprites->base, id);
    if (number != LW_NO_SPRITE && sprites->base->symbols[number].is_badge) {
        return check_has_one_state(sprites->base, id, error);
    }
    return exists(sprites, id) || is_hinted_at(sprites->pack, id)
               ? LW_OK
               : refuse_unknown(sprites->base, id, error);
}

static lw_status check_hints(const lw_own_sprites *sprites, const lw_span *hints, lw_error *error) {
    for (int i = 0; i <= LW_ALTERNATES; i++) {
        for (lw_span rest = hints[i], id; lw_next_word(&rest, &id);) {
            if (!lw_span_is(id, "none") && !exists(sprites, id) && !has_line(sprites->pack, id)) {
                return refuse_unknown(sprites->base, id, error);
            }
        }
    }
    lw_span turn = hints[LW_TURN], rest = hints[LW_MARK], word;
    if (turn.size && !lw_span_is(turn, "rotate") && !lw_span_is(turn, "none")) {
        return lw_fail(error, LW_E_BAD_VALUE, "'turn' is rotate or none");
    }
    int count = 0;
    while (lw_next_word(&rest, &word)) {
        count += lw_span_number(word, 0, LW_SPRITE_SIDE, &(int64_t){0}) ? 1 : 4;
    }
    if (count != 0 && count != 3) {
        return lw_fail(error, LW_E_BAD_VALUE, "'mark' is x, y and size out of 64, such as 42,2,20");
    }
    return !hints[LW_TINT].size || lw_read_hex_colour(hints[LW_TINT], &(uint32_t){0})
               ? LW_OK
               : lw_fail(error, LW_E_BAD_VALUE, "'tint' is a colour such as #4a8f3c");
}

static lw_status write_file(lw_own_sprites *sprites, const char *name, lw_span file,
                            const lw_span *options, lw_buffer *out, lw_error *error) {
    if (lw_is_png(file)) {
        return write_png(sprites, name, file, options, out, error);
    }
    LW_TRY(lw_svg_file_as_symbol(file, ++sprites->file_count, out, error));
    for (int i = X; i < OPTION_COUNT; i++) {
        if (options[i].size) {
            return lw_fail(error, LW_E_BAD_VALUE, "'%s' is only for a PNG", option_names[i]);
        }
    }
    return LW_OK;
}

lw_status lw_own_sprites_add(lw_own_sprites *sprites, lw_theme_line line, lw_span file,
                             lw_error *error) {
    lw_span id = lw_span_of(line.subject), options[OPTION_COUNT];
    id = lw_span_equals(id, "hero") && !exists(sprites, id) ? lw_span_of("player") : id;
    for (int i = 0; i < OPTION_COUNT; i++) {
        options[i] = lw_span_of("");
    }
    LW_TRY(check_id(sprites, id, error));
    LW_TRY(lw_read_asset_options(line.options, option_names, OPTION_COUNT, options, error));
    LW_TRY(check_hints(sprites, options, error));
    lw_buffer symbol = {0};
    lw_status status = write_file(sprites, line.value, file, options, &symbol, error);
    if (status == LW_OK) {
        status = symbol.failed ? lw_fail_memory(error)
                               : put(sprites, id, symbol.text + strlen("<symbol"), options,
                                     LW_FROM_LINE, error);
    }
    lw_buffer_release(&symbol);
    return status;
}
