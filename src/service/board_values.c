/* What stands where, for reports and for front ends with art of their own. */
#include "base/json.h"
#include "loopwright/json.h"

#include "base/memory.h"

#include <stdlib.h>

void lw_json_look(lw_json *json, const char *key, lw_look look) {
    if (!look.kind) {
        lw_json_null(json, key);
        return;
    }
    lw_json_object(json, key);
    lw_json_string(json, "kind", look.kind->name);
    lw_json_string(json, "variant", look.variant);
    lw_json_string(json, "direction", lw_direction_name(look.direction));
    lw_json_int_or_null(json, "mark", look.mark);
    if (look.kind->category == LW_ACTOR) {
        lw_json_string(json, "role", lw_role_name(look.kind->role));
    }
    lw_json_cell(json, "cell", look.cell);
    lw_json_end_object(json);
}

typedef struct look_list {
    lw_look *items;
    size_t count, capacity;
    bool failed;
} look_list;

static int64_t index_of_look(look_list *looks, lw_look look) {
    for (size_t i = 0; i < looks->count; i++) {
        const lw_look *known = &looks->items[i];
        if (known->kind == look.kind && known->variant == look.variant &&
            known->direction == look.direction && known->mark == look.mark) {
            return (int64_t)i;
        }
    }
    if (!LW_RESERVE(looks->items, looks->capacity, looks->count + 1)) {
        looks->failed = true;
        return -1;
    }
    looks->items[looks->count] = look;
    return (int64_t)looks->count++;
}

static void write_grid(lw_json *json, const lw_level *level, const void *state) {
    const lw_level_info *info = lw_level_about(level);
    look_list looks = {0};
    lw_json_int(json, "width", info->width);
    lw_json_int(json, "height", info->height);
    lw_json_array(json, "tiles");
    for (int i = 0; i < info->width * info->height; i++) {
        lw_cell cell = lw_cell_at(i % info->width, i / info->width);
        lw_look look = lw_state_tile(level, state, cell);
        lw_json_int(json, NULL, look.kind ? index_of_look(&looks, look) : -1);
    }
    lw_json_end_array(json);
    lw_json_array(json, "looks");
    for (size_t i = 0; i < looks.count; i++) {
        lw_json_look(json, NULL, looks.items[i]);
    }
    lw_json_end_array(json);
    json->out.failed |= looks.failed;
    free(looks.items);
}

static void write_actors(lw_json *json, const lw_level *level, const void *state) {
    lw_json_array(json, "actors");
    for (int actor = 0; actor < lw_level_about(level)->actor_count; actor++) {
        lw_json_look(json, NULL, lw_state_actor(level, state, actor));
    }
    lw_json_end_array(json);
}

void lw_json_board(lw_json *json, const char *key, const lw_level *level, const void *state) {
    lw_json_object(json, key);
    write_grid(json, level, state);
    write_actors(json, level, state);
    lw_json_end_object(json);
}
