#include "design/census.h"

#include "base/buffer.h"
#include "base/memory.h"

#include <string.h>

bool lw_census_has(const lw_census *census, const lw_kind *kind) {
    for (int i = 0; i < census->count; i++) {
        if (census->kinds[i] == kind) {
            return true;
        }
    }
    return false;
}

bool lw_palette_has(const lw_level_info *info, const lw_kind *command) {
    for (int i = 0; i < info->palette_size; i++) {
        if (info->palette[i].kind == command && !*info->palette[i].colour) {
            return true;
        }
    }
    return false;
}

const char *lw_nth_colour(const lw_offer *offers, int count, int index) {
    for (int i = 0; i < count; i++) {
        bool is_new = *offers[i].colour;
        for (int earlier = 0; earlier < i; earlier++) {
            is_new &= strcmp(offers[earlier].colour, offers[i].colour) != 0;
        }
        if (is_new && index-- == 0) {
            return offers[i].colour;
        }
    }
    return NULL;
}

char *lw_palette_text(const lw_offer *offers, int count) {
    lw_buffer text = {0};
    lw_buffer_text(&text, "");
    for (int i = 0; i < count; i++) {
        if (offers[i].kind) {
            lw_buffer_format(&text, "%s%s", text.size ? " " : "", offers[i].kind->name);
            if (*offers[i].colour) {
                lw_buffer_format(&text, "@%s", offers[i].colour);
            }
            if (offers[i].cost != 1) {
                lw_buffer_format(&text, "=%d", offers[i].cost);
            }
        }
    }
    return lw_buffer_take(&text);
}

lw_census lw_take_census(const lw_level *level) {
    const lw_draft *draft = lw_level_draft(level);
    lw_materials materials = lw_materials_of(draft);
    lw_census census;
    census.count = 0;
    for (int y = 0; y < lw_draft_height(draft); y++) {
        for (int x = 0; x < lw_draft_width(draft); x++) {
            lw_stack stack = lw_pieces_at(&materials, draft, lw_cell_at(x, y));
            for (int i = 0; i < stack.count; i++) {
                const lw_kind *kind = stack.pieces[i]->kind;
                if (!lw_is_decoration(kind) && !lw_is_wall(&materials, kind) &&
                    !lw_counts_as_hero(&materials, kind) && !lw_census_has(&census, kind)) {
                    census.kinds[census.count++] = kind;
                }
            }
        }
    }
    return census;
}
