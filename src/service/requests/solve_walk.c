#include "service/requests/solve_modes.h"

#include "walk/first_answer.h"

enum { MISTAKES_LISTED = 5 };

/* Unasked, stories are counted only where that adds little to the wait: not after a long search,
 * and only as far as a little memory goes. */
enum { EASY_STATES = 100000, MEMORY_FOR_UNASKED_STORIES = 32 << 20 };

static void count_stories_if_cheap(const lw_model *model, lw_job *job, lw_solve_report *found) {
    if (found->walk.path.expanded <= EASY_STATES) {
        lw_job part;
        lw_job_begin_part(&part, job, 1, MEMORY_FOR_UNASKED_STORIES);
        found->has_stories = lw_path_stories(model, NULL, LW_DEFAULT_STORY_CAP, &part,
                                             &found->stories, NULL) == LW_OK;
    }
}

static lw_status spell_in_lurd(lw_report *report, lw_error *error) {
    const lw_path *path = &report->solve.walk.path;
    lw_status status = lw_commands_write_lurd(
        report->model, (lw_commands){path->commands, path->steps}, &report->solve.lurd, error);
    return status == LW_NO ? lw_fail(error, LW_E_UNSUPPORTED,
                                     "LURD has only the four moves, and this win needs more")
                           : status;
}

lw_status lw_serve_walk(lw_report *report, lw_job *job, lw_error *error) {
    const lw_request *request = &report->request;
    const lw_model *model = report->model;
    lw_solve_report *found = &report->solve;
    bool is_brief = lw_request_has(request, "any") || lw_request_has(request, "count");
    lw_path_options options = is_brief || !model->thread_safe
                                  ? (lw_path_options){.any = lw_request_has(request, "any")}
                                  : lw_reporting_wins_to(job);
    lw_job_report(job, options.any ? "a solution" : "shortest solution", -1);
    lw_status status = lw_path_search(model, NULL, &options, job, &found->walk, error);
    report->has_findings = status != LW_STOPPED || found->walk.at_least > 0;
    if (status == LW_STOPPED) {
        lw_job_fail(job, &found->stop);
    }
    if (found->walk.path.commands && lw_request_has(request, "lurd")) {
        LW_TRY(spell_in_lurd(report, error));
    }
    if (status > LW_NO || is_brief) {
        return status;
    }
    found->has_stories = status == LW_NO;
    bool explores = lw_request_has(request, "explore");
    if (status == LW_OK && (explores || lw_request_has(request, "max-stories"))) {
        lw_job_report(job, "stories", -1);
        size_t cap = (size_t)lw_request_number(request, "max-stories", LW_DEFAULT_STORY_CAP);
        LW_TRY(lw_path_stories(model, NULL, cap, job, &found->stories, error));
        found->has_stories = true;
    } else if (status == LW_OK) {
        count_stories_if_cheap(model, job, found);
    }
    if (explores) {
        lw_job_report(job, "doomed states", -1);
        status = lw_path_dooms(model, NULL, MISTAKES_LISTED, job, &found->dead_ends, error);
        found->has_dead_ends = status <= LW_NO;
    }
    return status;
}

static void write_paths(lw_json *json, const char *key, const char *commands_key,
                        const lw_model_command *palette, const lw_path *paths, size_t count) {
    lw_json_array(json, key);
    for (size_t i = 0; i < count; i++) {
        lw_json_object(json, NULL);
        lw_json_path(json, commands_key, palette, &paths[i]);
        lw_json_end_object(json);
    }
    lw_json_end_array(json);
}

void lw_write_walk(lw_json *json, const lw_report *report) {
    const lw_solve_report *found = &report->solve;
    const lw_model_command *palette = report->model ? report->model->commands : NULL;
    const lw_stories *stories = &found->stories;
    const lw_dooms *dooms = &found->dead_ends;
    lw_json_path(json, "solution", palette, &found->walk.path);
    if (found->lurd) {
        lw_json_string(json, "lurd", found->lurd);
    }
    lw_json_bool(json, "shortest", found->walk.is_shortest);
    lw_json_int_or_null(json, "at_least",
                        report->status == LW_NO ? -1 : (int64_t)found->walk.at_least);
    if (found->stop.code != LW_E_NONE) {
        lw_json_error(json, "error", &found->stop);
    }
    if (*found->walk.dead_end.reason) {
        lw_json_string(json, "reason", found->walk.dead_end.reason);
    }
    lw_json_int_or_null(json, "routes",
                        found->has_stories && !stories->capped ? (int64_t)stories->count : -1);
    if (found->has_stories) {
        write_paths(json, "stories", "solution", palette, stories->items, stories->count);
    }
    if (found->has_dead_ends) {
        lw_json_uint(json, "states", dooms->states);
        lw_json_uint(json, "doomed", dooms->doomed);
        lw_json_real(json, "doomed_share",
                     dooms->states ? (double)dooms->doomed / (double)dooms->states : 1);
        write_paths(json, "dooming_moves", "commands", palette, dooms->items, dooms->count);
    }
}
