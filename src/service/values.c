#include "service/values.h"

void lw_json_commands(lw_json *json, const char *key, const lw_model_command *palette,
                      const uint8_t *commands, size_t count) {
    lw_json_array(json, key);
    for (size_t i = 0; i < count; i++) {
        lw_json_string(json, NULL, palette[commands[i]].name);
    }
    lw_json_end_array(json);
}

void lw_json_path(lw_json *json, const char *commands_key, const lw_model_command *palette,
                  const lw_path *path) {
    bool found = path->commands;
    lw_json_int_or_null(json, "steps", found ? (int64_t)path->steps : -1);
    if (found) {
        lw_json_commands(json, commands_key, palette, path->commands, path->steps);
    } else {
        lw_json_null(json, commands_key);
    }
    if (found && path->cells) {
        lw_json_cells(json, "cells", path->cells, path->steps + 1);
    } else {
        lw_json_null(json, "cells");
    }
}

void lw_json_way(lw_json *json, const char *key, const lw_level *level, const lw_way *way) {
    if (!way->commands.count) {
        lw_json_null(json, key);
        return;
    }
    lw_json_object(json, key);
    lw_json_commands(json, "commands", lw_level_model(level)->commands, way->commands.items,
                     way->commands.count);
    lw_json_int(json, "ticks", way->run.tally.ticks);
    lw_json_cells(json, "cells", way->run.route, way->run.route_length);
    lw_json_bool(json, "intended", way->intended);
    lw_json_end_object(json);
}

void lw_json_wins(lw_json *json, const lw_level *level, uint64_t wins) {
    if (lw_level_about(level)->mode == LW_MODE_LOOP) {
        lw_json_uint(json, "wins", wins);
    }
}

void lw_json_shard(lw_json *json, const char *request, int shard, int shards) {
    lw_json_object(json, "shard");
    lw_json_string(json, "command", request);
    lw_json_string(json, "version", lw_version());
    lw_json_int(json, "index", shard);
    lw_json_int(json, "of", shards);
}
