#include "walk/path_json.h"

#include "model/model.h"

void lw_json_path(lw_json *json, const char *commands_key, const lw_model *model,
                  const lw_path *path) {
    bool found = path && path->commands;
    lw_json_int_or_null(json, "steps", found ? (int64_t)path->steps : -1);
    if (found) {
        lw_json_commands(json, commands_key, model, path->commands, path->steps);
    } else {
        lw_json_null(json, commands_key);
    }
    if (found && path->cells) {
        lw_json_cells(json, "cells", path->cells, path->steps + 1);
    } else {
        lw_json_null(json, "cells");
    }
}

static void write_paths(lw_json *json, const char *key, const char *commands_key,
                        const lw_model *model, const lw_path *paths, size_t count) {
    lw_json_array(json, key);
    for (size_t i = 0; i < count; i++) {
        lw_json_object(json, NULL);
        lw_json_path(json, commands_key, model, &paths[i]);
        lw_json_end_object(json);
    }
    lw_json_end_array(json);
}

char *lw_walk_json(const lw_model *model, const lw_path *path, const lw_stories *stories,
                   const lw_dooms *dooms) {
    lw_json json = {0};
    lw_json_object(&json, NULL);
    lw_json_path(&json, "solution", model, path);
    lw_json_int_or_null(&json, "routes",
                        stories && !stories->capped ? (int64_t)stories->count : -1);
    if (stories) {
        write_paths(&json, "stories", "solution", model, stories->items, stories->count);
    }
    if (dooms) {
        lw_json_uint(&json, "states", dooms->states);
        lw_json_uint(&json, "doomed", dooms->doomed);
        lw_json_real(&json, "doomed_share",
                     dooms->states ? (double)dooms->doomed / (double)dooms->states : 1);
        write_paths(&json, "dooming_moves", "commands", model, dooms->items, dooms->count);
    }
    lw_json_end_object(&json);
    return lw_buffer_take(&json.out);
}

char *lw_lengths_json(const int32_t *steps, size_t count) {
    lw_json json = {0};
    lw_json_object(&json, NULL);
    lw_json_array(&json, "steps");
    for (size_t i = 0; i < count; i++) {
        lw_json_int_or_null(&json, NULL, steps[i]);
    }
    lw_json_end_array(&json);
    lw_json_end_object(&json);
    return lw_buffer_take(&json.out);
}
