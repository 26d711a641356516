/* The JSON of suggest, as docs/suggest.md describes it. */
#include "base/memory.h"
#include "design/ways/ways.h"
#include "loopwright/suggest.h"

static void write_figures(lw_json *json, const lw_level *level, const lw_figures *figures) {
    lw_json_int_or_null(json, "routes", figures->routes);
    if (lw_level_about(level)->mode == LW_MODE_LOOP) {
        lw_json_uint(json, "wins", figures->wins);
    }
    if (figures->shortest) {
        lw_json_uint(json, "shortest", figures->shortest);
    }
    if (figures->shortest && figures->difficulty >= 0) {
        lw_json_real(json, "difficulty", figures->difficulty);
    }
}

static void write_change(lw_json *json, const lw_change *change) {
    static const char *const types[] = {"add", "remove", "move", "option", "key"};
    lw_json_object(json, NULL);
    lw_json_string(json, "type", types[change->type]);
    lw_json_string(json, "summary", change->summary);
    lw_json_cell(json, "from", change->from);
    lw_json_cell(json, "to", change->to);
    lw_json_string(json, "key", change->key);
    lw_json_string(json, "text", change->text);
    lw_json_end_object(json);
}

static void write_suggestion(lw_json *json, const lw_suggestion *suggestion) {
    lw_json_object(json, NULL);
    lw_json_string(json, "group", suggestion->changes_limits ? "limits" : "map");
    lw_json_array(json, "changes");
    for (int i = 0; i < suggestion->change_count; i++) {
        write_change(json, &suggestion->changes[i]);
    }
    lw_json_end_array(json);
    write_figures(json, suggestion->level, &suggestion->figures);
    lw_json_way(json, "best", suggestion->level, &suggestion->best);
    char *text = lw_draft_write(lw_level_draft(suggestion->level));
    json->out.failed |= !text;
    lw_json_string(json, "level", text);
    lw_free(text);
    lw_json_end_object(json);
}

char *lw_suggestions_json(const lw_suggestions *suggestions) {
    static const char *const aims[] = {"tighter", "harder", "easier"};
    static const char *const verdicts[] = {"found",          "already_tight", "unwinnable",
                                           "solution_fails", "no_single",     "not_found",
                                           "cut_short"};
    lw_json json = {0};
    lw_json_object(&json, NULL);
    lw_json_string(&json, "aim", aims[suggestions->aim]);
    lw_json_string(&json, "verdict", verdicts[suggestions->verdict]);
    if (suggestions->before.shortest || suggestions->verdict != LW_SUGGEST_CUT_SHORT) {
        write_figures(&json, suggestions->level, &suggestions->before);
    }
    lw_json_uint(&json, "tried", suggestions->tried);
    lw_json_bool(&json, "every_single", suggestions->every_single);
    lw_json_int(&json, "depth", suggestions->depth);
    lw_json_array(&json, "suggestions");
    for (size_t i = 0; i < suggestions->count; i++) {
        write_suggestion(&json, &suggestions->items[i]);
    }
    lw_json_end_array(&json);
    lw_json_end_object(&json);
    return lw_buffer_take(&json.out);
}
