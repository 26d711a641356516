/* The .level writer. */
#include "base/buffer.h"
#include "level/draft/draft_data.h"
#include "level/draft/locks.h"

#include <stdlib.h>
#include <string.h>

static int row_length(const lw_draft *draft, int y) {
    int length = draft->width;
    while (length && !draft->cells[y * draft->width + length - 1]) {
        length--;
    }
    return length;
}

/* Void rows and columns at the edges are not written, and locks must keep to the cells that are. */
static void write_locks(const lw_draft *draft, const char *value, lw_buffer *out) {
    lw_cell_mapping written = {.xx = 1, .yy = 1};
    for (int y = 0; y < draft->height; y++) {
        int length = row_length(draft, y);
        written.y0 -= !length && !written.width;
        written.width = LW_MAX(written.width, length);
        written.height = length ? y + 1 + written.y0 : written.height;
    }
    if (written.width == draft->width && written.height == draft->height) {
        lw_buffer_text(out, value);
    } else {
        lw_write_moved_locks(value, written, out);
    }
}

static void write_header(const lw_draft *draft, lw_buffer *out) {
    for (size_t i = 0; i < draft->entry_count; i++) {
        const lw_entry *entry = &draft->entries[i];
        if (entry->key) {
            lw_buffer_format(out, "%s:%s", entry->key, *entry->value ? " " : "");
        }
        if (entry->key && strcmp(entry->key, "locked") == 0) {
            write_locks(draft, entry->value, out);
        } else {
            lw_buffer_text(out, entry->value);
        }
        lw_buffer_text(out, "\n");
    }
    if (draft->entry_count && draft->entries[draft->entry_count - 1].key) {
        lw_buffer_text(out, "\n");
    }
}

/* Writes the section's comments, from `*next` on, that stand above row or symbol `position`. */
static void write_remarks(const lw_draft *draft, bool in_legend, int position, size_t *next,
                          lw_buffer *out) {
    for (; *next < draft->remark_count; ++*next) {
        const lw_remark *remark = &draft->remarks[*next];
        if (remark->in_legend == in_legend) {
            if (remark->before > position) {
                return;
            }
            lw_buffer_format(out, "%s\n", remark->text);
        }
    }
}

static void write_map(const lw_draft *draft, lw_buffer *out) {
    int top = 0;
    int bottom = draft->height;
    while (bottom && !row_length(draft, bottom - 1)) {
        bottom--;
    }
    while (top < bottom && !row_length(draft, top)) {
        top++;
    }
    size_t next = 0;
    lw_buffer_text(out, "map:\n");
    for (int y = top; y < bottom; y++) {
        write_remarks(draft, false, y, &next, out);
        for (int x = 0, length = row_length(draft, y); x < length; x++) {
            lw_buffer_text(out, draft->symbols[draft->cells[y * draft->width + x]].glyph);
        }
        lw_buffer_text(out, "\n");
    }
    write_remarks(draft, false, INT32_MAX, &next, out);
}

static void write_definition(const lw_draft *draft, const lw_symbol *symbol, lw_buffer *out) {
    lw_buffer_format(out, "%s = ", symbol->glyph);
    if (symbol->spelling) {
        lw_buffer_text(out, symbol->spelling);
    } else {
        lw_stack_spell(draft, symbol->stack, out);
    }
    lw_buffer_text(out, "\n");
}

static void write_legend(const lw_draft *draft, lw_buffer *out) {
    lw_buffer lines = {0};
    size_t next = 0;
    for (size_t i = 1; i < draft->symbol_count; i++) {
        const lw_symbol *symbol = &draft->symbols[i];
        write_remarks(draft, true, (int)i, &next, &lines);
        if (symbol->origin == LW_GLYPH_WRITTEN ||
            (symbol->origin == LW_GLYPH_INVENTED && symbol->uses)) {
            write_definition(draft, symbol, &lines);
        }
    }
    write_remarks(draft, true, INT32_MAX, &next, &lines);
    if (lines.size) {
        lw_buffer_format(out, "\nlegend:\n%s", lines.text);
    }
    out->failed |= lines.failed;
    lw_buffer_release(&lines);
}

char *lw_draft_write_plain(const lw_draft *draft) {
    const lw_ruleset *ruleset = lw_registry_ruleset(draft->registry);
    if (ruleset->write) {
        return ruleset->write(ruleset->user, draft);
    }
    lw_buffer out = {0};
    write_header(draft, &out);
    write_map(draft, &out);
    write_legend(draft, &out);
    return lw_buffer_take(&out);
}

char *lw_draft_write(const lw_draft *draft) {
    char *plain = lw_draft_write_plain(draft);
    if (!plain || !(draft->has_crlf || draft->has_byte_order_mark)) {
        return plain;
    }
    lw_buffer out = {0};
    lw_buffer_text(&out, draft->has_byte_order_mark ? "\xef\xbb\xbf" : "");
    for (lw_span rest = lw_span_of(plain), line; lw_next_line(&rest, &line);) {
        lw_buffer_add(&out, line.at, line.size);
        lw_buffer_text(&out, draft->has_crlf ? "\r\n" : "\n");
    }
    free(plain);
    return lw_buffer_take(&out);
}
