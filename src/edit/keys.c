/* The keys above the map. */
#include "edit/editor.h"

#include "base/memory.h"
#include "base/text.h"

#include <stdlib.h>
#include <string.h>

static lw_status set_key(lw_draft *draft, const char *key, char *values, lw_error *error) {
    lw_span rest = lw_span_of(values);
    int count = 0;
    for (lw_span line; lw_next_line(&rest, &line);) {
        line = lw_span_trim(line);
        if (line.size > 0) {
            char *value = values + (line.at - values);
            value[line.size] = '\0';
            LW_TRY((count++ == 0 ? lw_draft_set : lw_draft_add)(draft, key, value, error));
        }
    }
    return count > 0 ? LW_OK : lw_draft_set(draft, key, NULL, error);
}

lw_status lw_editor_set_key(lw_editor *editor, const char *key, const char *values,
                            lw_error *error) {
    lw_canvas canvas;
    LW_TRY(lw_edit_begin(editor, &canvas, error));
    char *lines = lw_duplicate(values, strlen(values) + 1);
    lw_status status = lines ? set_key(canvas.draft, key, lines, error) : lw_fail_memory(error);
    free(lines);
    return lw_edit_end(editor, &canvas, "setting", status, error);
}
