#include "design/analyze/rule_needs.h"

#include <stdlib.h>

lw_status lw_list_rules(const lw_ruleset *ruleset, lw_rule_need **needs, size_t *count,
                        lw_error *error) {
    size_t capacity = 0;
    for (const lw_named_rule *rule = ruleset->rules; rule && rule->name; rule++) {
        bool is_news = rule->matters;
        for (size_t i = 0; is_news && i < *count; i++) {
            is_news = !lw_span_is(lw_span_of(rule->name), (*needs)[i].rule->name);
        }
        if (!is_news) {
            continue;
        }
        if (!LW_RESERVE(*needs, capacity, *count + 1)) {
            return lw_fail_memory(error);
        }
        (*needs)[(*count)++] = (lw_rule_need){.rule = rule};
    }
    return LW_OK;
}

lw_status lw_judge_rule(const lw_questions *questions, lw_commands win, lw_rule_need *need,
                        lw_job *job, lw_error *error) {
    lw_requirement fires = {
        .count = 1, .happenings = {{.verb = LW_VERB_HAPPEN, .name = need->rule->name, .times = 1}}};
    lw_status status = lw_win_keeps(questions->level, win, &fires, job, error);
    if (status == LW_NO) {
        need->use = LW_RULE_UNUSED;
        return LW_OK;
    }
    LW_TRY(status);
    lw_answer answer = {0};
    LW_TRY(lw_ask(questions, &fires, job, &answer, error));
    need->use = !answer.judged    ? LW_RULE_UNSETTLED
                : answer.bypassed ? LW_RULE_BYPASSED
                                  : LW_RULE_NEEDED;
    need->example = answer.example;
    return LW_OK;
}

void lw_rule_needs_release(lw_rule_need *needs, size_t count) {
    for (size_t i = 0; i < count; i++) {
        lw_way_release(&needs[i].example);
    }
    free(needs);
}

const char *lw_rule_use_name(lw_rule_use use) {
    static const char *const names[] = {"unsettled", "unused", "bypassed", "needed"};
    return names[use];
}
