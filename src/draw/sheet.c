#include "draw/sheet.h"

#include "loopwright/draw.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Written by the build from art/sprites.svg. */
extern const unsigned char lw_sprites_svg[];

const char *lw_sprite_sheet(void) {
    return (const char *)lw_sprites_svg;
}

/* The sheet is our own file in a fixed form, so a scan serves where there is no XML library. */
static lw_span attribute(lw_span tag, const char *wanted) {
    lw_span name;
    lw_span value;
    while (lw_span_split(tag, '"', &name, &tag) && lw_span_split(tag, '"', &value, &tag)) {
        name.size--; /* the equals sign */
        if (lw_span_equals(lw_span_trim(name), wanted)) {
            return value;
        }
    }
    return lw_span_of("");
}

static int find_exactly(const lw_sheet *sheet, lw_span id) {
    for (int i = 0; i < sheet->count; i++) {
        lw_span candidate = sheet->sprites[i].id;
        if (lw_same_span(candidate, id)) {
            return i;
        }
    }
    return LW_NO_SPRITE;
}

static void read_hints(const lw_sheet *sheet, lw_sprite *sprite) {
    sprite->under = find_exactly(sheet, attribute(sprite->tag, "data-under"));
    sprite->stacked = find_exactly(sheet, attribute(sprite->tag, "data-stacked"));
    sprite->facing = find_exactly(sheet, attribute(sprite->tag, "data-facing"));
    sprite->paper = find_exactly(sheet, attribute(sprite->tag, "data-paper"));
    sprite->becomes = find_exactly(sheet, attribute(sprite->tag, "data-becomes"));
    sprite->rotates = lw_span_equals(attribute(sprite->tag, "data-turn"), "rotate");

    lw_span tint = attribute(sprite->tag, "data-tint");
    sprite->tint = tint.size ? (uint32_t)strtoul(tint.at + 1, NULL, 16) : 0;

    lw_span word;
    lw_span list = attribute(sprite->tag, "data-alternates");
    while (sprite->alternate_count < LW_MAX_ALTERNATES && lw_next_word(&list, &word)) {
        sprite->alternates[sprite->alternate_count++] = find_exactly(sheet, word);
    }
    list = attribute(sprite->tag, "data-mark");
    for (int i = 0; i < 3 && lw_next_word(&list, &word); i++) {
        sprite->mark[i] = (int)strtol(word.at, NULL, 10);
    }
}

void lw_sheet_load(lw_sheet *sheet) {
    static const char opening[] = "<symbol ";
    sheet->count = 0;
    const char *at = lw_sprite_sheet();
    while (sheet->count < LW_MAX_SPRITES && (at = strstr(at, opening)) != NULL) {
        at += strlen(opening);
        const char *shapes = strchr(at, '>') + 1;
        const char *end = strstr(shapes, "</symbol>");
        lw_span tag = {at, (size_t)(shapes - at)};
        sheet->sprites[sheet->count++] = (lw_sprite){
            .id = attribute(tag, "id"),
            .tag = tag,
            .shapes = {shapes, (size_t)(end - shapes)},
            .mark = {42, 2, 20},
        };
        at = end;
    }
    for (int i = 0; i < sheet->count; i++) {
        read_hints(sheet, &sheet->sprites[i]);
    }
}

int lw_sheet_find(const lw_sheet *sheet, const char *name, const char *variant) {
    int sprite = LW_NO_SPRITE;
    if (variant) {
        char id[64];
        snprintf(id, sizeof id, "%s-%s", name, variant);
        sprite = find_exactly(sheet, lw_span_of(id));
    }
    if (sprite == LW_NO_SPRITE) {
        sprite = find_exactly(sheet, lw_span_of(name));
    }
    return sprite == LW_NO_SPRITE ? find_exactly(sheet, lw_span_of("unknown")) : sprite;
}
