/* Which levels of a game need which of its rules. */
#include "service/request.h"

static const lw_request_option options[] = {{0}};

static bool pass_on(void *user, const lw_rule_table *so_far) {
    const lw_request *request = user;
    lw_report report = {
        .request = *request, .status = LW_STOPPED, .has_findings = true, .rules = *so_far};
    return request->on_report(request->user, &report);
}

static lw_status serve(lw_report *report, lw_job *job, lw_error *error) {
    const lw_request *request = &report->request;
    if (!request->pack || !request->registry) {
        return lw_fail(error, LW_E_ARGUMENT, "rules needs a pack and a registry");
    }
    lw_status status =
        lw_tabulate_rules(request->pack, request->registry, request->on_report ? pass_on : NULL,
                          &report->request, job, &report->rules, error);
    report->has_findings = report->rules.level_count > 0;
    return status;
}

static void write_row(lw_json *json, const lw_rule_row *row, int levels) {
    lw_json_object(json, NULL);
    lw_json_string(json, "name", row->rule->name);
    lw_json_int(json, "line", row->rule->line);
    lw_json_string(json, "text", row->rule->text);
    lw_json_int_or_null(json, "first_needed", row->first_needed < 0 ? -1 : row->first_needed + 1);
    lw_json_bool(json, "settled", row->is_settled);
    lw_json_array(json, "uses");
    for (int level = 0; level < levels; level++) {
        lw_json_string(json, NULL, lw_rule_use_name(row->uses[level]));
    }
    lw_json_end_array(json);
    lw_json_end_object(json);
}

static void write_column(lw_json *json, const lw_rule_column *level) {
    static const char *const results[] = {"won", "unwinnable", "invalid", "stopped"};
    lw_json_object(json, NULL);
    lw_json_string(json, "result", results[level->status]);
    if (level->status > LW_NO) {
        lw_json_error(json, "error", &level->error);
    }
    lw_json_end_object(json);
}

static void write_report(lw_json *json, const lw_report *report) {
    const lw_rule_table *table = &report->rules;
    lw_json_array(json, "rules");
    for (size_t i = 0; i < table->rule_count; i++) {
        write_row(json, &table->rules[i], table->level_count);
    }
    lw_json_end_array(json);
    lw_json_array(json, "levels");
    for (int i = 0; i < table->level_count; i++) {
        write_column(json, &table->levels[i]);
    }
    lw_json_end_array(json);
}

static void release(lw_report *report) {
    lw_rule_table_release(&report->rules);
}

const lw_request_type lw_rules_request = {"rules", options, serve, write_report, release};
