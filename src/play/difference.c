#include "play/difference.h"

#include "base/buffer.h"
#include "base/memory.h"

#include <string.h>

static bool has_line(const lw_draft *draft, const char *key, const char *value) {
    for (int i = 0; i < lw_draft_entry_count(draft); i++) {
        if (strcmp(lw_draft_entry_key(draft, i), key) == 0 &&
            strcmp(lw_draft_entry_value(draft, i), value) == 0) {
            return true;
        }
    }
    return false;
}

static bool same_stack(lw_stack a, lw_stack b) {
    bool same = a.count == b.count;
    for (int i = 0; i < a.count && same; i++) {
        same = strcmp(a.pieces[i]->text, b.pieces[i]->text) == 0;
    }
    return same;
}

static int count_changed_cells(const lw_draft *old, const lw_draft *draft) {
    int count = 0;
    for (int y = 0; y < LW_MAX(lw_draft_height(old), lw_draft_height(draft)); y++) {
        for (int x = 0; x < LW_MAX(lw_draft_width(old), lw_draft_width(draft)); x++) {
            lw_cell cell = lw_cell_at(x, y);
            count += !same_stack(lw_draft_stack(old, cell), lw_draft_stack(draft, cell));
        }
    }
    return count;
}

static const char *comma(const lw_buffer *out) {
    return out->size ? ", " : "";
}

char *lw_difference_text(const lw_draft *old, const lw_draft *draft) {
    lw_buffer out = {0};
    for (int i = 0; i < lw_draft_entry_count(draft); i++) {
        const char *key = lw_draft_entry_key(draft, i), *value = lw_draft_entry_value(draft, i);
        if (!has_line(old, key, value)) {
            lw_buffer_format(&out, "%s%s: %s", comma(&out), key, value);
        }
    }
    for (int i = 0; i < lw_draft_entry_count(old); i++) {
        const char *key = lw_draft_entry_key(old, i);
        bool first = lw_draft_get(old, key, 0) == lw_draft_entry_value(old, i);
        if (first && !lw_draft_get(draft, key, 0)) {
            lw_buffer_format(&out, "%sno %s", comma(&out), key);
        }
    }
    int cells = count_changed_cells(old, draft);
    if (cells) {
        lw_buffer_format(&out, "%s%d cell%s", comma(&out), cells, cells == 1 ? "" : "s");
    }
    lw_buffer_text(&out, out.size ? "" : "how it is written");
    return lw_buffer_take(&out);
}
