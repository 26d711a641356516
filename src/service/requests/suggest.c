#include "service/request.h"

static const lw_request_option options[] = {
    {"harder", .help = "raise the computed difficulty", .excludes = "easier"},
    {"easier", .help = "lower it, or repair a level"},
    {"with", "KIND,KIND", .help = "new kinds to add, or 'all'"},
    {"lock", "'X,Y X,Y-X,Y KIND'", .help = "cells, kinds or limits to leave as they are"},
    {"depth", "N", "most changes together, 1 to 3", .least = 1, .most = LW_MAX_CHANGES},
    {"top", "N", "suggestions of each group (5)", .least = 1, .most = INT32_MAX},
    {"beam", "N", "levels to try a further change on (6)", .least = 1, .most = INT32_MAX},
    {"trials", "N", "most changes a level (20000)", .least = 1, .most = INT32_MAX},
    {0},
};

static bool pass_on(void *user, const lw_suggestions *so_far) {
    const lw_request *request = user;
    lw_report report = {
        .request = *request, .status = LW_STOPPED, .has_findings = true, .suggest = *so_far};
    return request->on_report(request->user, &report);
}

static lw_status serve(lw_report *report, lw_job *job, lw_error *error) {
    const lw_request *request = &report->request;
    LW_TRY(lw_request_need_level(request, error));
    lw_suggest_options asked = {.aim = lw_request_has(request, "harder")   ? LW_HARDER
                                       : lw_request_has(request, "easier") ? LW_EASIER
                                                                           : LW_TIGHTER,
                                .max_changes = (int)lw_request_number(request, "depth", 0),
                                .count = (int)lw_request_number(request, "top", 0),
                                .beam = (int)lw_request_number(request, "beam", 0),
                                .max_trials = (int)lw_request_number(request, "trials", 0),
                                .with = lw_request_text(request, "with"),
                                .locked = lw_request_text(request, "lock"),
                                .on_found = request->on_report ? pass_on : NULL,
                                .user = &report->request};
    if (asked.beam && (asked.max_changes ? asked.max_changes == 1 : asked.aim != LW_TIGHTER)) {
        return lw_fail(error, LW_E_ARGUMENT,
                       "--beam applies only to several changes together; add --depth 2 or 3");
    }
    lw_suggestions *found = &report->suggest;
    lw_status status = lw_suggest(request->level, NULL, &asked, job, found, error);
    report->has_findings =
        found->before.shortest || found->tried || found->verdict == LW_SUGGEST_NOT_FOUND;
    return status;
}

static void write_figures(lw_json *json, const lw_level *level, const lw_figures *figures) {
    lw_json_int_or_null(json, "routes", figures->routes);
    lw_json_wins(json, level, figures->wins);
    if (figures->shortest) {
        lw_json_uint(json, "shortest", figures->shortest);
    }
    if (figures->shortcut) {
        lw_json_uint(json, "shortcut", figures->shortcut);
    }
    if (figures->shortest && figures->difficulty >= 0) {
        lw_json_real(json, "difficulty", figures->difficulty);
        lw_json_real(json, "reasoning", figures->reasoning);
        lw_json_real(json, "guesswork", figures->guesswork);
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

static void write_report(lw_json *json, const lw_report *report) {
    static const char *const aims[] = {"tighter", "harder", "easier"};
    static const char *const verdicts[] = {"found",          "already_tight", "unwinnable",
                                           "solution_fails", "no_single",     "not_found",
                                           "cut_short"};
    const lw_suggestions *suggestions = &report->suggest;
    lw_json_string(json, "aim", aims[suggestions->aim]);
    lw_json_string(json, "verdict", verdicts[suggestions->verdict]);
    if (suggestions->before.shortest || suggestions->verdict != LW_SUGGEST_CUT_SHORT) {
        write_figures(json, suggestions->level, &suggestions->before);
    }
    if (*suggestions->dead_end.reason) {
        lw_json_string(json, "reason", suggestions->dead_end.reason);
    }
    lw_json_uint(json, "tried", suggestions->tried);
    lw_json_bool(json, "every_single", suggestions->every_single);
    lw_json_int(json, "depth", suggestions->depth);
    lw_json_array(json, "suggestions");
    for (size_t i = 0; i < suggestions->count; i++) {
        write_suggestion(json, &suggestions->items[i]);
    }
    lw_json_end_array(json);
}

static void release(lw_report *report) {
    lw_suggestions_release(&report->suggest);
}

const lw_request_type lw_suggest_request = {"suggest", options, serve, write_report, release};
