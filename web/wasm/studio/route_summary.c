/* The answer that follows every edit. Reading and passing on a thousand routes would take the page
 * longer than finding them, so it gets the first few and a summary of the rest. */
#include "calls.h"

#include <stdlib.h>

static void write_ways(lw_json *json, const lw_analysis *analysis, size_t most) {
    const lw_ways *ways = &analysis->ways;
    size_t written = 0;
    size_t strays = 0;
    lw_json_array(json, "ways");
    for (int intended = 1; intended >= 0; intended--) {
        for (size_t i = 0; i < ways->count; i++) {
            if (ways->items[i].intended != intended) {
                continue;
            }
            strays += !intended;
            if (intended || written < most) {
                lw_json_way(json, NULL, analysis->level, &ways->items[i]);
                written++;
            }
        }
    }
    lw_json_end_array(json);
    lw_json_uint(json, "found", ways->count);
    lw_json_uint(json, "strays", strays);
}

/* For each cell, a bit for each direction in which some way steps from it to the next cell. */
static uint8_t *find_steps(const lw_ways *ways, int width, int height) {
    uint8_t *steps = calloc((size_t)width * (size_t)height, 1);
    for (size_t i = 0; steps && i < ways->count; i++) {
        const lw_cell *cells = ways->items[i].run.route;
        for (size_t at = 0; at + 1 < ways->items[i].run.route_length; at++) {
            for (int direction = LW_UP; direction <= LW_LEFT; direction++) {
                bool taken = lw_same_cell(lw_neighbour(cells[at], direction), cells[at + 1]);
                steps[cells[at].y * width + cells[at].x] |= taken << direction;
            }
        }
    }
    return steps;
}

/* [x, y, ways that cross it, its steps] for each cell that any does. */
static void write_trail(lw_json *json, const lw_analysis *analysis) {
    const lw_level_info *about = lw_level_about(analysis->level);
    uint8_t *steps = find_steps(&analysis->ways, about->width, about->height);
    json->out.failed |= !steps;
    lw_json_array(json, "trail");
    for (int i = 0; steps && analysis->heat && i < about->width * about->height; i++) {
        if (analysis->heat[i] > 0) {
            lw_json_array(json, NULL);
            lw_json_int(json, NULL, i % about->width);
            lw_json_int(json, NULL, i / about->width);
            lw_json_uint(json, NULL, analysis->heat[i]);
            lw_json_uint(json, NULL, steps[i]);
            lw_json_end_array(json);
        }
    }
    lw_json_end_array(json);
    free(steps);
}

/* The search's last stage has told of its best win. */
static void add_bound(const lw_ways *ways, lw_error *error) {
    lw_error cause = *error;
    if (ways->at_least && ways->at_least != ways->first.count) {
        lw_fail(error, cause.code, "no win takes under %zu steps; %s", ways->at_least,
                cause.message);
    }
}

lw_status web_glance(web_call *call) {
    lw_level *level;
    LW_TRY(web_level(call, 0, &level));
    lw_analysis analysis;
    lw_status status = lw_analyze(level, NULL, 0, call->job, &analysis, call->error);
    if (status == LW_OK || status == LW_NO) {
        lw_json *json = call->json;
        lw_json_object(json, NULL);
        lw_json_int_or_null(json, "routes", lw_ways_total(&analysis.ways));
        lw_json_bool(json, "by_story",
                     lw_level_about(level)->mode == LW_MODE_WALK || !lw_level_model(level)->cell);
        lw_json_uint(json, "wins", analysis.ways.wins);
        lw_json_uint(json, "shortest", analysis.ways.shortest);
        lw_json_string(json, "reason", analysis.dead_end.reason);
        write_ways(json, &analysis, (size_t)web_int(call, 1));
        write_trail(json, &analysis);
        lw_json_end_object(json);
    }
    if (status == LW_STOPPED && lw_level_about(level)->mode == LW_MODE_WALK) {
        add_bound(&analysis.ways, call->error);
    }
    lw_analysis_release(&analysis);
    lw_level_destroy(level);
    return web_search_status(call, status);
}

lw_status web_level_name(web_call *call) {
    lw_span text = web_span(call, 0);
    lw_draft *draft;
    bool read = lw_draft_read(call->registry, text.at, text.size, &draft, NULL) == LW_OK;
    lw_json_string(call->json, NULL, read ? lw_draft_get(draft, "name", 0) : NULL);
    lw_draft_destroy(read ? draft : NULL);
    return LW_OK;
}
