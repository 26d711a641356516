#include "explain.h"

#include "calls.h"
#include "loopwright/json.h"

#include <stdlib.h>

enum { MOST_IN_A_CELL = 4, MOST_RHYTHMS = 200 };

static void write_fields(lw_json *json, lw_look look, const lw_piece *piece) {
    const char *summary = look.kind->summary ? look.kind->summary : "";
    char *text = piece ? lw_piece_describe(piece) : NULL;
    json->out.failed |= piece && !text;
    lw_json_look(json, "look", look);
    lw_json_string(json, "category", lw_category_name(look.kind->category));
    lw_json_string(json, "summary", text ? text : summary);
    lw_json_string(json, "topic", piece ? lw_piece_topic(piece) : summary);
    lw_json_string(json, "beats", piece ? lw_piece_beats(piece) : NULL);
    lw_free(text);
}

static void write_entry(lw_json *json, lw_look look, const lw_piece *piece) {
    lw_json_object(json, NULL);
    write_fields(json, look, piece);
    lw_json_end_object(json);
}

static bool is_worth_explaining(const lw_kind *kind) {
    return kind->summary && *kind->summary && !(kind->flags & LW_DECORATION);
}

static void write_new_pieces(lw_json *json, const lw_level *level, lw_cell cell, bool *written) {
    lw_stack stack = lw_draft_stack(lw_level_draft(level), cell);
    bool any_new = false;
    for (int i = 0; i < stack.count; i++) {
        any_new |= !written[stack.pieces[i]->number];
    }
    lw_seen_piece seen[MOST_IN_A_CELL];
    int count =
        any_new ? lw_state_cell(level, lw_level_start(level), cell, seen, MOST_IN_A_CELL) : 0;
    for (int i = 0; i < count; i++) {
        if (seen[i].piece && !written[seen[i].piece->number]) {
            written[seen[i].piece->number] = true;
            if (is_worth_explaining(seen[i].look.kind)) {
                write_entry(json, seen[i].look, seen[i].piece);
            }
        }
    }
}

void web_json_legend(lw_json *json, const lw_level *level) {
    const lw_level_info *about = lw_level_about(level);
    bool *written = calloc((size_t)lw_draft_piece_count(lw_level_draft(level)) + 1, sizeof(bool));
    json->out.failed |= !written;
    lw_json_array(json, "legend");
    for (int i = 0; written && i < about->width * about->height; i++) {
        write_new_pieces(json, level, lw_cell_at(i % about->width, i / about->width), written);
    }
    for (int i = 0; i < about->palette_size; i++) {
        write_entry(json, lw_look_of(about->palette[i].kind, LW_NOWHERE), NULL);
    }
    lw_json_end_array(json);
    free(written);
}

void web_json_rhythms(lw_json *json, const lw_level *level) {
    const lw_level_info *about = lw_level_about(level);
    lw_cell cells[MOST_RHYTHMS + 1];
    int count = 0;
    for (int i = 0; i < about->width * about->height && count <= MOST_RHYTHMS; i++) {
        cells[count] = lw_cell_at(i % about->width, i / about->width);
        count += lw_tile_beats(lw_level_draft(level), cells[count]) != NULL;
    }
    lw_json_array(json, "rhythms");
    for (int i = 0; count <= MOST_RHYTHMS && i < count; i++) {
        lw_json_object(json, NULL);
        lw_json_cell(json, "cell", cells[i]);
        lw_json_string(json, "beats", lw_tile_beats(lw_level_draft(level), cells[i]));
        lw_json_end_object(json);
    }
    lw_json_end_array(json);
}

lw_status web_json_cell(lw_json *json, const lw_level *level, const void *state, lw_cell cell,
                        lw_error *error) {
    lw_seen_piece seen[MOST_IN_A_CELL];
    int count = lw_state_cell(level, state, cell, seen, MOST_IN_A_CELL);
    lw_json_array(json, NULL);
    for (int i = 0; i < count; i++) {
        lw_cell *links = NULL;
        size_t link_count = 0;
        if (seen[i].piece) {
            LW_TRY(lw_piece_links(lw_level_draft(level), seen[i].piece, seen[i].drafted_at, &links,
                                  &link_count, error));
        }
        lw_json_object(json, NULL);
        write_fields(json, seen[i].look, seen[i].piece);
        lw_json_int_or_null(json, "actor", seen[i].actor);
        lw_json_cells(json, "links", links, link_count);
        lw_json_end_object(json);
        lw_free(links);
    }
    lw_json_end_array(json);
    return LW_OK;
}

lw_status web_reword(web_call *call) {
    lw_piece_name names[LW_MAX_THEME_LINES];
    lw_theme theme = {.names = names};
    for (int i = 2; i + 2 < call->arg_count && theme.name_count < LW_MAX_THEME_LINES; i += 3) {
        names[theme.name_count++] =
            (lw_piece_name){web_text(call, i), web_text(call, i + 1), web_text(call, i + 2)};
    }
    lw_level *level = NULL;
    LW_TRY(web_span(call, 1).size ? web_level(call, 1, &level) : LW_OK);
    char *text = lw_theme_reword(&theme, level, web_text(call, 0));
    lw_level_destroy(level);
    return web_answer_text(call, text);
}
