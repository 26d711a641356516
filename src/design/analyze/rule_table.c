#include "loopwright/rule_table.h"

#include "design/analyze/rule_needs.h"
#include "design/tasks.h"
#include "model/model.h"

#include <stdlib.h>
#include <string.h>

typedef struct tabulator {
    const lw_pack *pack;
    const lw_registry *registry;
    lw_rule_table *table;
} tabulator;

static bool have_same_rules(const lw_level *a, const lw_level *b) {
    const lw_named_rule *first = lw_level_ruleset(a)->rules;
    const lw_named_rule *second = lw_level_ruleset(b)->rules;
    while (second && first->name && second->name && strcmp(first->name, second->name) == 0 &&
           strcmp(first->text, second->text) == 0) {
        first++;
        second++;
    }
    return second && !first->name && !second->name;
}

/* The first stated solution that wins, or else a shortest win. */
static lw_status find_win(const lw_level *level, lw_job *job, lw_way *win, lw_error *error) {
    const lw_level_info *info = lw_level_about(level);
    LW_TRY(lw_model_validate(lw_level_model(level), error));
    for (int i = 0; i < info->solution_count; i++) {
        lw_status status = lw_way_play(level, info->solutions[i], job, win, error);
        if (status != LW_NO) {
            return status;
        }
        lw_way_release(win);
    }
    lw_commands found;
    LW_TRY(lw_find_win(lw_level_model(level), info, LW_SHORT_WIN, job, &found, error));
    lw_status status = lw_way_play(level, found, job, win, error);
    lw_commands_release(&found);
    return status;
}

static lw_status judge_rules(const lw_rule_table *table, size_t index, const lw_level *level,
                             lw_job *job, lw_error *error) {
    lw_rule_column *column = &table->levels[index];
    lw_way win = {0};
    const lw_ways none = {0};
    lw_job part;
    lw_job_begin_part(&part, job, 1, lw_questions_about(level, &none, job).memory_each);
    column->status = find_win(level, &part, &win, &column->error);
    if (column->status == LW_STOPPED && !lw_job_was_outgrown(&part)) {
        *error = column->error;
        return LW_STOPPED;
    }
    lw_questions questions = lw_questions_about(level, &none, job);
    lw_status status = LW_OK;
    for (size_t i = 0; status == LW_OK && column->status <= LW_NO && i < table->rule_count; i++) {
        lw_rule_need need = {.rule = table->rules[i].rule};
        if (column->status == LW_NO) {
            need.use = LW_RULE_UNUSED;
        } else {
            status = lw_judge_rule(&questions, win.commands, &need, job, error);
        }
        table->rules[i].uses[index] = need.use;
        lw_way_release(&need.example);
    }
    lw_way_release(&win);
    return status;
}

static lw_status fill_column(void *user, size_t index, lw_job *job, lw_error *error) {
    const tabulator *self = user;
    lw_level *level;
    LW_TRY(lw_pack_load(self->pack, (int)index, self->registry, &level, error));
    lw_status status = have_same_rules(self->table->first, level)
                           ? judge_rules(self->table, index, level, job, error)
                           : lw_fail(error, LW_E_BAD_VALUE,
                                     "level %d has other rules than the first", (int)index + 1);
    lw_level_destroy(level);
    return status;
}

static lw_status lay_out(lw_rule_table *table, int levels, lw_error *error) {
    lw_rule_need *needs = NULL;
    size_t count = 0;
    bool fine = lw_list_rules(lw_level_ruleset(table->first), &needs, &count, error) == LW_OK;
    table->rules = calloc(count + 1, sizeof *table->rules);
    table->levels = calloc((size_t)levels, sizeof *table->levels);
    fine = fine && table->rules && table->levels;
    for (size_t i = 0; fine && i < count; i++) {
        lw_rule_use *uses = calloc((size_t)levels, sizeof *uses);
        table->rules[table->rule_count++] = (lw_rule_row){.rule = needs[i].rule, .uses = uses};
        fine = uses != NULL;
    }
    lw_rule_needs_release(needs, count);
    for (; fine && table->level_count < levels; table->level_count++) {
        lw_rule_column *column = &table->levels[table->level_count];
        column->status = lw_fail(&column->error, LW_E_CANCELLED, "it was not reached");
    }
    return fine ? LW_OK : lw_fail_memory(error);
}

static void sum_up(lw_rule_row *row, int levels) {
    row->first_needed = -1;
    row->is_settled = true;
    for (int level = 0; level < levels && row->first_needed < 0; level++) {
        row->is_settled &= row->uses[level] != LW_RULE_UNSETTLED;
        row->first_needed = row->uses[level] == LW_RULE_NEEDED ? level : -1;
    }
}

lw_status lw_tabulate_rules(const lw_pack *pack, const lw_registry *registry, lw_job *job,
                            lw_rule_table *table, lw_error *error) {
    *table = (lw_rule_table){0};
    LW_TRY(lw_pack_load(pack, 0, registry, &table->first, error));
    if (!lw_level_ruleset(table->first)->rules) {
        return lw_fail(error, LW_E_UNSUPPORTED,
                       "its rules are not written out one by one, so name a level, as with "
                       "--level 1");
    }
    LW_TRY(lay_out(table, lw_pack_about(pack).level_count, error));
    lw_tasks tasks = {.count = (size_t)table->level_count,
                      .run = fill_column,
                      .user = &(tabulator){pack, registry, table},
                      .threads = lw_task_threads(table->first, job),
                      .stage = "levels",
                      .to = 1};
    lw_status status = lw_run_tasks(&tasks, job, error);
    for (size_t i = 0; i < table->rule_count; i++) {
        sum_up(&table->rules[i], table->level_count);
    }
    return status;
}

void lw_rule_table_release(lw_rule_table *table) {
    for (size_t i = 0; i < table->rule_count; i++) {
        free(table->rules[i].uses);
    }
    free(table->rules);
    free(table->levels);
    lw_level_destroy(table->first);
    *table = (lw_rule_table){0};
}
