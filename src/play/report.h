/* The engine's values as JSON, for every front end. */
#ifndef LW_PLAY_REPORT_H
#define LW_PLAY_REPORT_H

#include "base/json.h"
#include "loopwright/play.h"

/* Each has its type, tick and phase, and of the other fields only those that are set. */
void lw_json_events(lw_json *json, const char *key, const lw_level *level, const lw_event *events,
                    size_t count);

/* Texts, limits, palette, goals and size. */
void lw_json_level(lw_json *json, const char *key, const lw_level *level);

/* {"goals": whether each is met, "aims": where each command points, "counters": by name} */
void lw_json_standing(lw_json *json, const char *key, const lw_level *level, const void *state);

/* Every kind, with its glyphs and options. */
void lw_json_kinds(lw_json *json, const char *key, const lw_registry *registry);

/* The report of `run`. */
void lw_json_run(lw_json *json, const char *key, const lw_level *level, const lw_run *run,
                 const lw_events *events);

#endif
