#include "design/analyze/analyze.h"
#include "service/request.h"

static const lw_request_option options[] = {
    {"quick", .help = "skip clutter, which takes a search a piece"},
    {"routes-only", .excludes = "quick no-routes"},
    {"difficulty-only", .excludes = "quick routes-only"}, /* with the routes */
    {.name = "no-routes"}, /* leaves them and the heat map out of the JSON */
    {0},
};

static unsigned parts_asked(const lw_request *request) {
    if (lw_request_has(request, "routes-only")) {
        return 0;
    }
    if (lw_request_has(request, "difficulty-only")) {
        return LW_ANALYZE_DIFFICULTY;
    }
    return lw_request_has(request, "quick") ? LW_ANALYZE_ALL & ~LW_ANALYZE_PIECES : LW_ANALYZE_ALL;
}

static bool pass_on(void *user) {
    lw_report so_far = *(const lw_report *)user;
    so_far.status = LW_STOPPED;
    so_far.has_findings = true;
    return so_far.request.on_report(so_far.request.user, &so_far);
}

static lw_status serve(lw_report *report, lw_job *job, lw_error *error) {
    const lw_request *request = &report->request;
    LW_TRY(lw_request_need_level(request, error));
    lw_analysis_pause pause = {request->on_report ? pass_on : NULL, report};
    lw_status status = lw_analyze_pausing(request->level, NULL, parts_asked(request), pause, job,
                                          &report->analyze, error);
    report->has_findings = report->analyze.heat || report->analyze.ways.at_least;
    return status;
}

static void write_ways(lw_json *json, const lw_analysis *analysis) {
    const lw_ways *ways = &analysis->ways;
    lw_json_int_or_null(json, "routes", lw_ways_total(ways));
    lw_json_wins(json, analysis->level, ways->wins);
    lw_json_int_or_null(json, "shortest", ways->count ? (int64_t)ways->shortest : -1);
    if (lw_level_about(analysis->level)->mode == LW_MODE_WALK) {
        lw_json_uint(json, "shortcut", lw_ways_shortcut(ways));
        lw_json_bool(json, "counted", !ways->uncounted);
    }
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
        if (!mechanic->answer.judged) {
            continue;
        }
        lw_json_object(json, NULL);
        lw_json_string(json, "name", mechanic->kinds.text);
        lw_json_string(json, "category", lw_category_name(mechanic->kinds.any_of[0]->category));
        lw_json_array(json, "kinds");
        for (int kind = 0; kind < mechanic->kinds.count; kind++) {
            lw_json_string(json, NULL, mechanic->kinds.any_of[kind]->name);
        }
        lw_json_end_array(json);
        lw_json_bool(json, "intended", mechanic->intended);
        lw_json_bool(json, "bypassed", mechanic->answer.bypassed);
        lw_json_way(json, "example", analysis->level, &mechanic->answer.example);
        lw_json_end_object(json);
    }
    lw_json_end_array(json);
}

static void write_happenings(lw_json *json, const lw_analysis *analysis) {
    lw_json_array(json, "happenings");
    for (size_t i = 0; i < analysis->happening_count; i++) {
        const lw_happening_need *need = &analysis->happenings[i];
        if (!need->answer.judged) {
            continue;
        }
        lw_json_object(json, NULL);
        lw_json_string(json, "requires", need->line);
        lw_json_int(json, "times", need->times);
        lw_json_bool(json, "required", need->required);
        lw_json_bool(json, "bypassed", need->answer.bypassed);
        lw_json_way(json, "example", analysis->level, &need->answer.example);
        lw_json_end_object(json);
    }
    lw_json_end_array(json);
}

static void write_rules(lw_json *json, const lw_analysis *analysis) {
    lw_json_array(json, "rules");
    for (size_t i = 0; i < analysis->rule_count; i++) {
        const lw_rule_need *need = &analysis->rules[i];
        lw_json_object(json, NULL);
        lw_json_string(json, "name", need->rule->name);
        lw_json_int(json, "line", need->rule->line);
        lw_json_string(json, "text", need->rule->text);
        lw_json_string(json, "use", lw_rule_use_name(need->use));
        lw_json_way(json, "example", analysis->level, &need->example);
        lw_json_end_object(json);
    }
    lw_json_end_array(json);
}

/* As `requires` lines, for `check` to settle with all of its memory. */
static void write_unsettled(lw_json *json, const lw_analysis *analysis) {
    lw_json_array(json, "unsettled");
    for (size_t i = 0; i < analysis->mechanic_count; i++) {
        if (!analysis->mechanics[i].answer.judged) {
            lw_json_string(json, NULL, analysis->mechanics[i].kinds.text);
        }
    }
    for (size_t i = 0; i < analysis->happening_count; i++) {
        if (!analysis->happenings[i].answer.judged) {
            lw_json_string(json, NULL, analysis->happenings[i].line);
        }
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
    lw_json_real(json, "reasoning", analysis->difficulty.reasoning);
    lw_json_real(json, "guesswork", analysis->difficulty.guesswork);
    lw_json_real(json, "tries", analysis->difficulty.tries);
    lw_json_bool(json, "gave_up", analysis->difficulty.gave_up);
    lw_json_string(json, "basis", "computed");
    lw_json_array(json, "ingredients");
    for (int i = 0; i < analysis->difficulty.ingredient_count; i++) {
        const lw_ingredient *ingredient = &analysis->difficulty.ingredients[i];
        lw_json_object(json, NULL);
        lw_json_string(json, "name", ingredient->name);
        lw_json_string(json, "meaning", ingredient->meaning);
        lw_json_string(json, "aspect", lw_aspect_name(ingredient->aspect));
        lw_json_real(json, "value", ingredient->value);
        lw_json_real(json, "points", ingredient->points);
        lw_json_real(json, "most_points", ingredient->most_points);
        lw_json_end_object(json);
    }
    lw_json_end_array(json);
    lw_json_end_object(json);
}

static void write_report(lw_json *json, const lw_report *report) {
    const lw_analysis *analysis = &report->analyze;
    bool has_routes = !lw_request_has(&report->request, "no-routes");
    lw_json_string(json, "mode", lw_request_walks(&report->request) ? "walk" : "loop");
    lw_json_bool(json, "finished", report->status <= LW_NO);
    if (has_routes && (analysis->ways.count || report->status == LW_NO)) {
        write_ways(json, analysis);
    } else if (!analysis->ways.count && analysis->ways.first.count) {
        lw_json_commands(json, "first", lw_level_model(analysis->level)->commands,
                         analysis->ways.first.items, analysis->ways.first.count);
    }
    if (!analysis->ways.count && analysis->ways.at_least) {
        lw_json_uint(json, "at_least", analysis->ways.at_least);
    }
    if (*analysis->dead_end.reason) {
        lw_json_string(json, "reason", analysis->dead_end.reason);
    }
    if (has_routes && analysis->heat) {
        write_heat(json, analysis);
    }
    if (analysis->parts & LW_ANALYZE_PIECES) {
        write_pieces(json, analysis);
    }
    if (analysis->rule_count) {
        write_rules(json, analysis);
    }
    if (analysis->parts & LW_ANALYZE_MECHANICS) {
        write_mechanics(json, analysis);
    }
    if (analysis->parts & LW_ANALYZE_HAPPENINGS) {
        write_happenings(json, analysis);
    }
    if (analysis->parts & (LW_ANALYZE_MECHANICS | LW_ANALYZE_HAPPENINGS)) {
        write_unsettled(json, analysis);
    }
    if (analysis->parts & LW_ANALYZE_LIMITS) {
        write_limits(json, analysis);
    }
    if (analysis->parts & LW_ANALYZE_DIFFICULTY) {
        write_difficulty(json, analysis);
    }
}

static void release(lw_report *report) {
    lw_analysis_release(&report->analyze);
}

const lw_request_type lw_analyze_request = {"analyze", options, serve, write_report, release};
