#ifndef LW_WALK_PATH_JSON_H
#define LW_WALK_PATH_JSON_H

#include "base/json.h"
#include "loopwright/path.h"

/* The members "steps", `commands_key` and "cells"; all null for a NULL or unfound path. */
void lw_json_path(lw_json *json, const char *commands_key, const lw_model *model,
                  const lw_path *path);

#endif
