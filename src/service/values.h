/* The parts that several reports share. */
#ifndef LW_SERVICE_VALUES_H
#define LW_SERVICE_VALUES_H

#include "base/json.h"
#include "loopwright/path.h"

/* An array of command names. */
void lw_json_commands(lw_json *json, const char *key, const lw_model_command *palette,
                      const uint8_t *commands, size_t count);

/* The members "steps", `commands_key` and "cells"; all null for a path that was not found. */
void lw_json_path(lw_json *json, const char *commands_key, const lw_model_command *palette,
                  const lw_path *path);

/* The member "wins", which only loop mode has. */
void lw_json_wins(lw_json *json, const lw_level *level, uint64_t wins);

/* Opens the "shard" object. Add whatever the shards must agree on, and then end it. */
void lw_json_shard(lw_json *json, const char *request, int shard, int shards);

#endif
