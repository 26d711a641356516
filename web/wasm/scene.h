/* What the Board draws: the types are in src/core/types.ts. */
#ifndef WEB_SCENE_H
#define WEB_SCENE_H

#include "call.h"

/* A whole Scene of a draft, which need not be playable. */
lw_status web_json_preview(lw_json *json, const char *key, const lw_draft *draft, lw_error *error);

#endif
