#include "draw/sprites/sheet.h"

#include "draw/sprites/badge.h"
#include "draw/sprites/markup.h"
#include "loopwright/ruleset.h"

#include <stdlib.h>
#include <string.h>

enum { USUAL_TINT = 0xc9adff };

/* Written by the build from art/sprites.svg. */
extern const unsigned char lw_sprites_svg[];

const char *lw_sprite_sheet(void) {
    return (const char *)lw_sprites_svg;
}

static uint32_t mixed(uint32_t hash, lw_span text) {
    for (size_t i = 0; i < text.size; i++) {
        hash = (hash ^ (uint8_t)text.at[i]) * 16777619;
    }
    return hash;
}

/* Where "NAME" or "NAME-VARIANT" is, or would go. A large map asks millions of times, so the two
 * are never joined. */
static size_t slot_of(const lw_sheet *sheet, lw_span name, const char *variant) {
    uint32_t hash = mixed(2166136261, name);
    hash = variant ? mixed(mixed(hash, lw_span_of("-")), lw_span_of(variant)) : hash;
    for (;; hash++) {
        size_t slot = hash % LW_COUNT_OF(sheet->slots);
        if (!sheet->slots[slot]) {
            return slot;
        }
        const char *id = sheet->symbols[sheet->slots[slot] - 1].id;
        if (strncmp(id, name.at, name.size) == 0 &&
            (variant ? id[name.size] == '-' && strcmp(id + name.size + 1, variant) == 0
                     : !id[name.size])) {
            return slot;
        }
    }
}

static int find_exactly(const lw_sheet *sheet, lw_span name, const char *variant) {
    return sheet->slots[slot_of(sheet, name, variant)] - 1;
}

int lw_sheet_number(const lw_sheet *sheet, lw_span id) {
    return find_exactly(sheet, id, NULL);
}

int lw_sheet_find(const lw_sheet *sheet, const char *name, const char *variant) {
    int plain = find_exactly(sheet, lw_span_of(name), NULL);
    int varied = variant ? find_exactly(sheet, lw_span_of(name), variant) : LW_NO_SPRITE;
    /* A ruleset's own door does not turn into ours when it opens. */
    bool has_own = plain != LW_NO_SPRITE && sheet->symbols[plain].is_own;
    if (varied != LW_NO_SPRITE && (sheet->symbols[varied].is_own || !has_own)) {
        return varied;
    }
    return plain == LW_NO_SPRITE ? find_exactly(sheet, lw_span_of("unknown"), NULL)
                                 : sheet->symbols[plain].drawn_as;
}

void lw_sheet_borrow(lw_sheet *sheet, const lw_kind *kind, const char *model) {
    int sprite = find_exactly(sheet, lw_span_of(kind->name), NULL);
    if (sprite != LW_NO_SPRITE && !sheet->symbols[sprite].is_themed) {
        sheet->symbols[sprite].drawn_as = lw_sheet_find(sheet, model, NULL);
    }
}

/* ---- Loading ---- */

/* "#rgb" or "#rrggbb" at the start of the text. */
static uint32_t colour_at(const char *text, uint32_t otherwise) {
    size_t digits = *text == '#' ? strspn(text + 1, "0123456789abcdefABCDEF") : 0;
    uint32_t number = digits ? (uint32_t)strtoul(text + 1, NULL, 16) : 0;
    if (digits == 3) {
        return 17 * ((number & 0xf00) << 8 | (number & 0xf0) << 4 | (number & 0xf));
    }
    return digits == 6 ? number : otherwise;
}

/* In the place of any that has its id. */
static lw_status put_symbol(lw_sheet *sheet, lw_span id, const char *markup,
                            lw_sprite_symbol symbol, lw_error *error) {
    if (sheet->count == LW_MAX_SPRITES) {
        return lw_fail(error, LW_E_TOO_LARGE, "a sheet holds at most %d sprites", LW_MAX_SPRITES);
    }
    symbol.id = lw_arena_text(&sheet->arena, id.at, id.size);
    symbol.markup = lw_arena_text(&sheet->arena, markup, strlen(markup));
    if (!symbol.id || !symbol.markup ||
        !LW_RESERVE(sheet->symbols, sheet->capacity, sheet->count + 1)) {
        return lw_fail_memory(error);
    }
    uint16_t *slot = &sheet->slots[slot_of(sheet, id, NULL)];
    *slot = *slot ? *slot : (uint16_t)++sheet->count;
    symbol.drawn_as = *slot - 1;
    sheet->symbols[*slot - 1] = symbol;
    return LW_OK;
}

typedef enum source { OURS, RULESET, THEME } source;

typedef struct loader {
    lw_sheet *sheet;
    source from;
} loader;

/* A theme's sprite only changes the picture, and not which variants of its kind are used. */
static bool counts_as_own(const loader *load, lw_span id) {
    int replaced = load->from == THEME ? lw_sheet_number(load->sheet, id) : LW_NO_SPRITE;
    return replaced == LW_NO_SPRITE ? load->from != OURS : load->sheet->symbols[replaced].is_own;
}

static bool keep_hint(lw_sheet *sheet, const lw_tag *tag, const char *name, const char **kept) {
    lw_span value = lw_tag_value(tag, name);
    *kept = value.size ? lw_arena_text(&sheet->arena, value.at, value.size) : NULL;
    return *kept || !value.size;
}

static lw_status add_symbol(void *user, const lw_tag *tag, const char *markup, lw_error *error) {
    static const char *const hints[] = {"data-under", "data-stacked", "data-facing", "data-paper",
                                        "data-becomes"};
    const loader *load = user;
    const char *fill = load->from != OURS ? strstr(markup, "fill=\"#") : NULL;
    lw_span tint = lw_tag_value(tag, "data-tint");
    lw_sprite_symbol symbol = {
        .is_own = counts_as_own(load, lw_tag_value(tag, "id")),
        .is_themed = load->from == THEME,
        .rotates = lw_span_equals(lw_tag_value(tag, "data-turn"), "rotate"),
        .mark = {42, 2, 20},
        .tint = colour_at(tint.at, colour_at(fill ? strchr(fill, '#') : "", USUAL_TINT)),
        .is_plain = tint.size,
    };
    lw_span word, list = lw_tag_value(tag, "data-mark");
    for (int i = 0; i < 3 && lw_next_word(&list, &word); i++) {
        symbol.mark[i] = (int)strtol(word.at, NULL, 10);
    }
    bool kept = keep_hint(load->sheet, tag, "data-alternates", &symbol.alternate_ids);
    for (int i = 0; i < LW_LINK_COUNT; i++) {
        kept &= keep_hint(load->sheet, tag, hints[i], &symbol.link_ids[i]);
    }
    return kept ? put_symbol(load->sheet, lw_tag_value(tag, "id"), markup, symbol, error)
                : lw_fail_memory(error);
}

static lw_status add_symbols(lw_sheet *sheet, const char *text, source from, lw_error *error) {
    lw_markup_handler handler = {
        .user = &(loader){sheet, from}, .symbol = add_symbol, .shared = &sheet->shared};
    LW_TRY(text ? lw_markup_read(text, &handler, error) : LW_OK);
    if (handler.background.size) {
        sheet->background = colour_at(handler.background.at, sheet->background);
    }
    return LW_OK;
}

static lw_status add_badge(lw_sheet *sheet, const lw_kind *kind, const char *ground,
                           lw_error *error) {
    bool is_icon = kind->category == LW_COMMAND || kind->category == LW_GOAL;
    lw_buffer id = {0}, markup = {0};
    lw_buffer_format(&id, "%s%s%s", is_icon ? lw_category_name(kind->category) : "",
                     is_icon ? "-" : "", kind->name);
    lw_status status = id.failed ? lw_fail_memory(error) : LW_OK;
    if (status == LW_OK && find_exactly(sheet, lw_span_of(id.text), NULL) == LW_NO_SPRITE) {
        bool is_ground = ground && strcmp(ground, kind->name) == 0;
        lw_sprite_symbol symbol = {
            .is_badge = true,
            .link_ids = {[LW_UNDER] = is_ground ? NULL : ground, [LW_FACING] = "facing"},
            .mark = {42, 2, 20},
            .tint = lw_write_badge(&markup, id.text, kind, (int)sheet->count)};
        status = markup.failed ? lw_fail_memory(error)
                               : put_symbol(sheet, lw_span_of(id.text), markup.text, symbol, error);
    }
    lw_buffer_release(&id);
    lw_buffer_release(&markup);
    return status;
}

/* A hint that names no sprite is ignored. */
static void link_hints(const lw_sheet *sheet, lw_sprite_symbol *symbol) {
    for (int i = 0; i < LW_LINK_COUNT; i++) {
        const char *id = symbol->link_ids[i];
        symbol->links[i] = id ? find_exactly(sheet, lw_span_of(id), NULL) : LW_NO_SPRITE;
    }
    lw_span word, list = lw_span_of(symbol->alternate_ids ? symbol->alternate_ids : "");
    while (symbol->alternate_count < LW_MAX_ALTERNATES && lw_next_word(&list, &word)) {
        symbol->alternates[symbol->alternate_count] = find_exactly(sheet, word, NULL);
        symbol->alternate_count += symbol->alternates[symbol->alternate_count] != LW_NO_SPRITE;
    }
}

static lw_status load_sheet(lw_sheet *sheet, const lw_registry *registry, const lw_theme *theme,
                            lw_error *error) {
    const lw_ruleset *ruleset = registry ? lw_registry_ruleset(registry) : NULL;
    sheet->background = LW_NO_COLOUR;
    LW_TRY(add_symbols(sheet, lw_sprite_sheet(), OURS, error));
    LW_TRY(add_symbols(sheet, ruleset ? ruleset->sprites : NULL, RULESET, error));
    for (int i = 0; ruleset && i < lw_registry_count(registry); i++) {
        const lw_kind *kind = lw_registry_kind(registry, i);
        LW_TRY(add_badge(sheet, kind, ruleset->ground, error));
    }
    LW_TRY(add_symbols(sheet, theme ? theme->sprites : NULL, THEME, error));
    for (size_t i = 0; i < sheet->count; i++) {
        link_hints(sheet, &sheet->symbols[i]);
    }
    return LW_OK;
}

lw_status lw_sheet_create(const lw_registry *registry, lw_sheet **sheet, lw_error *error) {
    return lw_sheet_create_themed(registry, NULL, sheet, error);
}

lw_status lw_sheet_create_themed(const lw_registry *registry, const lw_theme *theme,
                                 lw_sheet **sheet, lw_error *error) {
    lw_sheet *made = calloc(1, sizeof *made);
    lw_status status = made ? load_sheet(made, registry, theme, error) : lw_fail_memory(error);
    if (status == LW_OK) {
        *sheet = made;
    } else {
        lw_sheet_destroy(made);
    }
    return status;
}

void lw_sheet_destroy(lw_sheet *sheet) {
    if (sheet) {
        free(sheet->symbols);
        lw_buffer_release(&sheet->shared);
        lw_arena_release(&sheet->arena);
        free(sheet);
    }
}

int lw_sheet_count(const lw_sheet *sheet) {
    return (int)sheet->count;
}

const char *lw_sheet_id(const lw_sheet *sheet, int sprite) {
    return sheet->symbols[sprite].id;
}

uint32_t lw_sheet_background(const lw_sheet *sheet) {
    return sheet->background;
}

uint32_t lw_sheet_tint(const lw_sheet *sheet, int sprite) {
    return sheet->symbols[sprite].tint;
}

/* ---- As SVG ---- */

static void write_with_references(const lw_sheet *sheet, const char *markup, bool *used,
                                  lw_buffer *out) {
    static const char link[] = "href=\"#";
    lw_buffer_text(out, markup);
    for (const char *at = markup; (at = strstr(at, link)) != NULL;) {
        at += strlen(link);
        int sprite = find_exactly(sheet, (lw_span){at, strcspn(at, "\"")}, NULL);
        if (sprite != LW_NO_SPRITE) {
            used[sprite] = true;
        }
    }
}

void lw_sheet_write_defs(const lw_sheet *sheet, bool *used, lw_buffer *out) {
    bool written[LW_MAX_SPRITES] = {0};
    lw_buffer_text(out, "<defs>\n");
    write_with_references(sheet, sheet->shared.size ? sheet->shared.text : "", used, out);
    for (bool more = true; more;) {
        more = false;
        for (size_t i = 0; i < sheet->count; i++) {
            if (used[i] && !written[i]) {
                more = written[i] = true;
                write_with_references(sheet, sheet->symbols[i].markup, used, out);
            }
        }
    }
    lw_buffer_text(out, "</defs>\n");
}

void lw_sheet_begin_use(const lw_sheet *sheet, int sprite, lw_buffer *out) {
    lw_buffer_text(out, "<use xlink:href=\"#");
    lw_buffer_xml(out, sheet->symbols[sprite].id);
    lw_buffer_text(out, "\"");
}

static char *atlas_svg(const lw_sheet *sheet, int first, int count) {
    bool used[LW_MAX_SPRITES] = {0};
    memset(used + first, true, (size_t)count);
    int width = LW_MIN(count, LW_ATLAS_COLUMNS) * LW_SPRITE_SIDE;
    int height = (count + LW_ATLAS_COLUMNS - 1) / LW_ATLAS_COLUMNS * LW_SPRITE_SIDE;
    lw_buffer out = {0};
    lw_buffer_format(&out, LW_SVG_OPENING ">\n", width, height, width, height);
    lw_sheet_write_defs(sheet, used, &out);
    for (int i = 0; i < count; i++) {
        lw_sheet_begin_use(sheet, first + i, &out);
        lw_buffer_format(&out, " x=\"%d\" y=\"%d\" width=\"%d\" height=\"%d\"/>\n",
                         i % LW_ATLAS_COLUMNS * LW_SPRITE_SIDE,
                         i / LW_ATLAS_COLUMNS * LW_SPRITE_SIDE, LW_SPRITE_SIDE, LW_SPRITE_SIDE);
    }
    lw_buffer_text(&out, "</svg>\n");
    return lw_buffer_take(&out);
}

char *lw_sheet_svg(const lw_sheet *sheet) {
    return atlas_svg(sheet, 0, (int)sheet->count);
}

char *lw_sprite_svg(const lw_sheet *sheet, int sprite) {
    return atlas_svg(sheet, sprite, 1);
}
