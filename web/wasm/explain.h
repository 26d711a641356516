/* Pieces, explained for players. */
#ifndef WEB_EXPLAIN_H
#define WEB_EXPLAIN_H

#include "call.h"

/* "legend": each different piece that the level starts with, and its commands. */
void web_json_legend(lw_json *json, const lw_level *level);

/* The tiles whose beats are drawn on the board. A field of hundreds has none: it would be noise. */
void web_json_rhythms(lw_json *json, const lw_level *level);

/* An array of what is in a cell, topmost first, each with the cells that it works with. */
lw_status web_json_cell(lw_json *json, const lw_level *level, const void *state, lw_cell cell,
                        lw_error *error);

#endif
