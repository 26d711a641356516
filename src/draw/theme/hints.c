/* Fits a theme's sprites in among those that it leaves alone. */
#include "draw/theme/colours.h"
#include "draw/theme/sprites.h"

#include <string.h>

/* Sprites of ours that show another. Where a theme redraws only that other, they follow it, with a
 * sign in the corner for the state that they stand for. What has been taken leaves no trace. */
static const struct follower {
    const char *id, *leader, *sign;
    bool is_blank;
} followers[] = {
    {.id = "logo", .leader = "player"},
    {.id = "goal-rescue", .leader = "villager"},
    {.id = "goal-escape", .leader = "exit"},
    {.id = "goal-collect", .leader = "gem"},
    {.id = "goal-stow", .leader = "crate"},
    {.id = "goal-fill", .leader = "target"},
    {.id = "villager-stuck", .leader = "villager", .sign = "unknown"},
    {.id = "sentry-aiming", .leader = "sentry", .sign = "effect-burst"},
    {.id = "armoured-cracked", .leader = "armoured", .sign = "effect-burst"},
    {.id = "crate-stowed", .leader = "crate", .sign = "effect-sparkle"},
    {.id = "gem-taken", .leader = "gem", .is_blank = true},
    {.id = "key-taken", .leader = "key", .is_blank = true},
};

static int rank_of(const lw_own_sprites *sprites, lw_span id) {
    const lw_own_sprite *own = lw_own_sprite_named(sprites, id);
    return own ? own->rank : 0;
}

/* As a sheet reads it: in lower case, and with spaces between words. */
static void write_hint(lw_buffer *out, int hint, const char *value) {
    if (value) {
        uint32_t tint;
        lw_buffer_format(out, " data-%s=\"", lw_hint_names[hint]);
        if (hint == LW_TINT && lw_read_hex_colour(lw_span_of(value), &tint)) {
            lw_buffer_format(out, "#%06x", (unsigned)tint);
        } else {
            lw_buffer_xml(out, lw_span_is(lw_span_of(value), "rotate") ? "rotate" : value);
        }
        lw_buffer_text(out, "\"");
    }
}

/* A wall of the theme's must not give way to our wall with a lantern. */
static void write_alternates(const lw_own_sprites *sprites, const lw_own_sprite *own,
                             const char *ids, lw_buffer *out) {
    lw_buffer_text(out, " data-alternates=\"");
    for (lw_span rest = lw_span_of(ids), id; lw_next_word(&rest, &id);) {
        const lw_own_sprite *other = lw_own_sprite_named(sprites, id);
        lw_buffer_xml(out, other && other->rank >= own->rank ? other->id : own->id);
        lw_buffer_text(out, " ");
    }
    lw_buffer_text(out, "\"");
}

static void write_inherited(const lw_own_sprites *sprites, const lw_own_sprite *own, int hint,
                            const lw_sprite_symbol *replaced, lw_buffer *out) {
    const char *fill = strstr(own->markup, "fill=\"#");
    if (hint == LW_ALTERNATES && replaced->alternate_ids) {
        write_alternates(sprites, own, replaced->alternate_ids, out);
    } else if (hint == LW_TURN && replaced->rotates) {
        write_hint(out, hint, "rotate");
    } else if (hint == LW_MARK) {
        lw_buffer_format(out, " data-mark=\"%d %d %d\"", replaced->mark[0], replaced->mark[1],
                         replaced->mark[2]);
    } else if (hint == LW_TINT && replaced->is_plain) {
        uint32_t tint;
        fill = fill ? strchr(fill, '#') : "";
        bool has_fill = lw_read_hex_colour((lw_span){fill, strcspn(fill, "\"")}, &tint);
        lw_buffer_format(out, " data-tint=\"#%06x\"", (unsigned)(has_fill ? tint : replaced->tint));
    } else if (hint < LW_LINK_COUNT && replaced->link_ids[hint]) {
        const char *id = replaced->link_ids[hint];
        /* Only the floor is worth saving ink on at the price of the theme's look. */
        bool stands_in =
            hint == LW_STACKED || (hint == LW_ON_PAPER && strcmp(own->id, "floor") != 0);
        bool clashes = stands_in && rank_of(sprites, lw_span_of(id)) < own->rank;
        write_hint(out, hint, clashes ? NULL : id);
    }
}

static void write_sprite(const lw_own_sprites *sprites, const lw_own_sprite *own, lw_buffer *out) {
    int number = lw_sheet_number(sprites->base, lw_span_of(own->id));
    lw_buffer_text(out, "<symbol");
    if (own->rank != LW_FROM_SHEET) {
        lw_buffer_text(out, " id=\"");
        lw_buffer_xml(out, own->id);
        lw_buffer_text(out, "\"");
    }
    for (int hint = 0; hint < LW_HINT_COUNT; hint++) {
        if (own->hints[hint]) {
            write_hint(out, hint, own->hints[hint]);
        } else if (number != LW_NO_SPRITE) {
            write_inherited(sprites, own, hint, &sprites->base->symbols[number], out);
        }
    }
    lw_buffer_text(out, own->markup);
}

static void write_follower(const lw_own_sprites *sprites, struct follower follower,
                           lw_buffer *out) {
    lw_buffer markup = {0};
    lw_buffer_text(&markup, " viewBox=\"0 0 64 64\">");
    if (!follower.is_blank) {
        lw_buffer_format(&markup, "<use xlink:href=\"#%s\" width=\"64\" height=\"64\"/>",
                         follower.leader);
    }
    if (follower.sign) {
        lw_buffer_format(&markup, "<use xlink:href=\"#%s\" x=\"34\" width=\"30\" height=\"30\"/>",
                         follower.sign);
    }
    lw_buffer_text(&markup, "</symbol>\n");
    out->failed |= markup.failed;
    if (!markup.failed) {
        write_sprite(sprites, &(lw_own_sprite){.id = follower.id, .markup = markup.text}, out);
    }
    lw_buffer_release(&markup);
}

void lw_own_sprites_write(const lw_own_sprites *sprites, lw_buffer *out) {
    lw_buffer_text(out, "<svg>\n");
    lw_buffer_add(out, sprites->shared.text, sprites->shared.size);
    out->failed |= sprites->shared.failed;
    for (size_t i = 0; i < sprites->count; i++) {
        write_sprite(sprites, &sprites->items[i], out);
    }
    for (size_t i = 0; i < LW_COUNT_OF(followers); i++) {
        if (rank_of(sprites, lw_span_of(followers[i].leader)) >
            rank_of(sprites, lw_span_of(followers[i].id))) {
            write_follower(sprites, followers[i], out);
        }
    }
    lw_buffer_text(out, "</svg>\n");
}
