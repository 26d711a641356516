#include "scene.h"

#include "base/memory.h"
#include "calls.h"
#include "play/report.h"

#include <stdlib.h>

static bool can_change(const lw_level *level, lw_cell cell) {
    const lw_part *tile = lw_level_tile(level, cell);
    return tile && tile->kind->variant;
}

typedef struct look_list {
    lw_look *items;
    size_t count, capacity;
} look_list;

/* The place of a look in the list, which it joins if it is new; -1 when out of memory. */
static int64_t place_of(look_list *looks, lw_look look) {
    for (size_t i = 0; i < looks->count; i++) {
        const lw_look *known = &looks->items[i];
        if (known->kind == look.kind && known->direction == look.direction &&
            known->mark == look.mark) {
            return (int64_t)i;
        }
    }
    if (!LW_RESERVE(looks->items, looks->capacity, looks->count + 1)) {
        return -1;
    }
    looks->items[looks->count] = look;
    return (int64_t)looks->count++;
}

void web_json_ground(lw_json *json, const char *key, const lw_level *level) {
    const lw_level_info *about = lw_level_about(level);
    const lw_look nothing = {0};
    look_list looks = {0};
    lw_json_object(json, key);
    lw_json_int(json, "width", about->width);
    lw_json_int(json, "height", about->height);
    lw_json_array(json, "cells");
    for (int i = 0; i < about->width * about->height; i++) {
        lw_cell cell = lw_cell_at(i % about->width, i / about->width);
        bool changes = can_change(level, cell);
        int64_t place =
            place_of(&looks, changes ? nothing : lw_state_tile(level, lw_level_start(level), cell));
        json->out.failed |= place < 0;
        lw_json_int(json, NULL, place);
    }
    lw_json_end_array(json);
    lw_json_array(json, "looks");
    for (size_t i = 0; i < looks.count; i++) {
        lw_json_look(json, NULL, looks.items[i]);
    }
    lw_json_end_array(json);
    lw_json_end_object(json);
    free(looks.items);
}

void web_json_pieces(lw_json *json, const lw_level *level, const void *state) {
    const lw_level_info *about = lw_level_about(level);
    lw_json_array(json, "tiles");
    for (int i = 0; i < about->width * about->height; i++) {
        lw_cell cell = lw_cell_at(i % about->width, i / about->width);
        if (can_change(level, cell)) {
            lw_json_look(json, NULL, lw_state_tile(level, state, cell));
        }
    }
    lw_json_end_array(json);
    lw_json_array(json, "actors");
    for (int actor = 0; actor < about->actor_count; actor++) {
        lw_json_look(json, NULL, lw_state_actor(level, state, actor));
    }
    lw_json_end_array(json);
}

static void explain(lw_json *json, lw_look look, const lw_kind **seen, int *count) {
    for (int i = 0; i < *count; i++) {
        if (seen[i] == look.kind) {
            return;
        }
    }
    if (look.kind) {
        seen[(*count)++] = look.kind;
        lw_json_object(json, NULL);
        lw_json_look(json, "look", look);
        lw_json_string(json, "category", lw_category_name(look.kind->category));
        lw_json_string(json, "summary", look.kind->summary);
        lw_json_end_object(json);
    }
}

void web_json_legend(lw_json *json, const lw_level *level) {
    const lw_level_info *about = lw_level_about(level);
    const void *start = lw_level_start(level);
    const lw_kind *seen[LW_MAX_KINDS];
    int count = 0;
    lw_json_array(json, "legend");
    for (int actor = about->actor_count - 1; actor >= 0; actor--) {
        explain(json, lw_state_actor(level, start, actor), seen, &count);
    }
    for (int i = 0; i < about->width * about->height; i++) {
        lw_cell cell = lw_cell_at(i % about->width, i / about->width);
        explain(json, lw_state_tile(level, start, cell), seen, &count);
    }
    for (int i = 0; i < about->palette_size; i++) {
        lw_look look = {about->palette[i].kind, NULL, LW_NO_DIRECTION, -1, LW_NOWHERE};
        explain(json, look, seen, &count);
    }
    lw_json_end_array(json);
}

lw_status web_json_preview(lw_json *json, const char *key, const lw_draft *draft, lw_error *error) {
    lw_level *level;
    LW_TRY(lw_level_preview(draft, &level, error));
    lw_json_object(json, key);
    web_json_ground(json, "ground", level);
    web_json_pieces(json, level, lw_level_start(level));
    lw_json_end_object(json);
    lw_level_destroy(level);
    return LW_OK;
}

lw_status web_preview(web_call *call) {
    lw_span text = web_span(call, 0);
    lw_draft *draft;
    LW_TRY(lw_draft_read(call->registry, text.at, text.size, &draft, call->error));
    lw_status status = web_json_preview(call->json, NULL, draft, call->error);
    lw_draft_destroy(draft);
    return status;
}
