/* The JSON of check and analyze, as docs/design-tools.md describes it. */
#include "base/memory.h"
#include "design/ways/ways.h"
#include "model/model.h"

void lw_json_way(lw_json *json, const char *key, const lw_level *level, const lw_way *way) {
    if (!way->commands.count) {
        lw_json_null(json, key);
        return;
    }
    lw_json_object(json, key);
    lw_json_commands(json, "commands", lw_level_model(level), way->commands.items,
                     way->commands.count);
    lw_json_int(json, "ticks", way->ticks);
    lw_json_cells(json, "cells", way->cells, way->cell_count);
    lw_json_bool(json, "intended", way->intended);
    lw_json_end_object(json);
}

static bool has_loops(const lw_level *level) {
    return lw_level_about(level)->mode == LW_MODE_LOOP;
}

static void write_wins(lw_json *json, const lw_level *level, uint64_t wins) {
    if (has_loops(level)) {
        lw_json_uint(json, "wins", wins);
    }
}

/* ---- check ---- */

char *lw_check_json(const lw_check_report *report) {
    static const char *const results[] = {"passed", "failed", "invalid", "stopped"};
    static const char *const types[] = {"unwinnable", "solution_fails", "too_many_routes",
                                        "bypassed", "shortcut"};
    lw_json json = {0};
    lw_json_object(&json, NULL);
    lw_json_string(&json, "result", results[report->status]);
    lw_json_array(&json, "faults");
    for (size_t i = 0; i < report->fault_count; i++) {
        const lw_fault *fault = &report->faults[i];
        lw_json_object(&json, NULL);
        lw_json_string(&json, "type", types[fault->type]);
        lw_json_string(&json, "message", fault->message);
        lw_json_way(&json, "example", report->level, &fault->example);
        lw_json_end_object(&json);
    }
    lw_json_end_array(&json);
    lw_json_end_object(&json);
    return lw_buffer_take(&json.out);
}

/* ---- analyze ---- */

static void write_ways(lw_json *json, const lw_analysis *analysis) {
    const lw_ways *ways = &analysis->ways;
    lw_json_int_or_null(json, "routes", lw_ways_total(ways));
    write_wins(json, analysis->level, ways->wins);
    lw_json_int_or_null(json, "shortest", ways->count ? (int64_t)ways->shortest : -1);
    lw_json_array(json, "ways");
    for (size_t i = 0; i < ways->count; i++) {
        lw_json_way(json, NULL, analysis->level, &ways->items[i]);
    }
    lw_json_end_array(json);
}

static void write_heat(lw_json *json, const lw_analysis *analysis) {
    const lw_level_info *info = lw_level_about(analysis->level);
    const uint32_t *heat = analysis->heat;
    lw_json_array(json, "heat");
    for (int y = 0; y < info->height; y++) {
        lw_json_array(json, NULL);
        for (int x = 0; x < info->width; x++) {
            lw_json_uint(json, NULL, *heat++);
        }
        lw_json_end_array(json);
    }
    lw_json_end_array(json);
}

static void write_pieces(lw_json *json, const lw_analysis *analysis) {
    static const char *const needs[] = {"unknown", "none",   "solution",
                                        "length",  "routes", "requires"};
    lw_json_uint(json, "walls_left_out", analysis->walls_left_out);
    lw_json_array(json, "pieces");
    for (size_t i = 0; i < analysis->piece_count; i++) {
        const lw_piece_need *entry = &analysis->pieces[i];
        lw_json_object(json, NULL);
        lw_json_cell(json, "cell", entry->cell);
        lw_json_string(json, "piece", entry->piece->text);
        lw_json_string(json, "need", needs[entry->need]);
        lw_json_end_object(json);
    }
    lw_json_end_array(json);
}

static void write_mechanics(lw_json *json, const lw_analysis *analysis) {
    lw_json_array(json, "mechanics");
    for (size_t i = 0; i < analysis->mechanic_count; i++) {
        const lw_mechanic *mechanic = &analysis->mechanics[i];
        lw_json_object(json, NULL);
        lw_json_string(json, "name", mechanic->kinds.text);
        lw_json_string(json, "category", lw_category_name(mechanic->kinds.any_of[0]->category));
        lw_json_array(json, "kinds");
        for (int kind = 0; kind < mechanic->kinds.count; kind++) {
            lw_json_string(json, NULL, mechanic->kinds.any_of[kind]->name);
        }
        lw_json_end_array(json);
        lw_json_bool(json, "bypassed", mechanic->bypassed);
        lw_json_way(json, "example", analysis->level, &mechanic->example);
        lw_json_end_object(json);
    }
    lw_json_end_array(json);
}

static void write_limits(lw_json *json, const lw_analysis *analysis) {
    lw_json_object(json, "limits");
    for (int i = 0; i < analysis->limit_count; i++) {
        const lw_tight_limit *limit = &analysis->limits[i];
        lw_json_object(json, limit->key);
        lw_json_int_or_null(json, "current", limit->current);
        lw_json_int(json, "tightest", limit->tightest);
        lw_json_int_or_null(json, "routes", limit->routes);
        lw_json_end_object(json);
    }
    lw_json_end_object(json);
}

static void write_difficulty(lw_json *json, const lw_analysis *analysis) {
    static const char *const reasons[] = {"one_command", "idle", "common"};
    lw_json_array(json, "trivial");
    for (size_t i = 0; i < LW_COUNT_OF(reasons); i++) {
        if (analysis->trivial & 1U << i) {
            lw_json_string(json, NULL, reasons[i]);
        }
    }
    lw_json_end_array(json);
    lw_json_int(json, "near_misses", analysis->near_misses.count);
    lw_json_way(json, "closest_miss", analysis->level, &analysis->near_misses.closest);

    lw_json_object(json, "difficulty");
    lw_json_real(json, "score", analysis->difficulty.score);
    lw_json_string(json, "basis", "computed");
    lw_json_array(json, "ingredients");
    for (int i = 0; i < analysis->difficulty.ingredient_count; i++) {
        const lw_ingredient *ingredient = &analysis->difficulty.ingredients[i];
        lw_json_object(json, NULL);
        lw_json_string(json, "name", ingredient->name);
        lw_json_string(json, "meaning", ingredient->meaning);
        lw_json_real(json, "value", ingredient->value);
        lw_json_real(json, "points", ingredient->points);
        lw_json_real(json, "most_points", ingredient->most_points);
        lw_json_end_object(json);
    }
    lw_json_end_array(json);
    lw_json_end_object(json);
}

char *lw_analysis_json(const lw_analysis *analysis) {
    lw_json json = {0};
    lw_json_object(&json, NULL);
    lw_json_string(&json, "mode", has_loops(analysis->level) ? "loop" : "walk");
    lw_json_bool(&json, "finished", analysis->status <= LW_NO);
    if (analysis->ways.count || analysis->status == LW_NO) {
        write_ways(&json, analysis);
    }
    if (analysis->heat) {
        write_heat(&json, analysis);
    }
    if (analysis->parts & LW_ANALYZE_PIECES) {
        write_pieces(&json, analysis);
    }
    if (analysis->parts & LW_ANALYZE_MECHANICS) {
        write_mechanics(&json, analysis);
    }
    if (analysis->parts & LW_ANALYZE_LIMITS) {
        write_limits(&json, analysis);
    }
    if (analysis->parts & LW_ANALYZE_DIFFICULTY) {
        write_difficulty(&json, analysis);
    }
    lw_json_end_object(&json);
    return lw_buffer_take(&json.out);
}
