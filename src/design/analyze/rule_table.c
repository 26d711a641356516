#include "loopwright/rule_table.h"

#include "design/analyze/rule_needs.h"
#include "design/tasks.h"
#include "model/model.h"

#include <stdlib.h>
#include <string.h>

/* The table is filled in rounds, so that one hard level does not hold up all the easy ones. These
 * are the sizes of their searches; the last has those of `analyze`. */
static const size_t round_memory[] = {(size_t)512 << 10, (size_t)4 << 20, 0};

typedef struct tabulator {
    const lw_pack *pack;
    const lw_registry *registry;
    lw_rule_table *table;
    lw_way *wins; /* for each level, once found */
    size_t memory;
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
static lw_status find_win(const lw_level *level, lw_brevity brevity, lw_job *job, lw_way *win,
                          lw_error *error) {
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
    LW_TRY(lw_find_win(lw_level_model(level), info, brevity, job, &found, error));
    lw_status status = lw_way_play(level, found, job, win, error);
    lw_commands_release(&found);
    return status;
}

static lw_questions questions_of_round(const tabulator *self, const lw_level *level, lw_job *job) {
    static const lw_ways none = {0};
    lw_questions questions = lw_questions_about(level, &none, job);
    questions.memory_each =
        questions.memory_each && self->memory ? self->memory : questions.memory_each;
    questions.without_examples = true;
    return questions;
}

/* Leaves the column as it is if a later round may do better. */
static lw_status solve_level(const tabulator *self, size_t index, const lw_level *level,
                             lw_job *job, lw_error *error) {
    lw_job part;
    lw_job_begin_part(&part, job, 1, questions_of_round(self, level, job).memory_each);
    lw_rule_column found = {0};
    lw_way_release(&self->wins[index]);
    found.status = find_win(level, self->memory ? LW_SHORTEST_WIN : LW_SHORT_WIN, &part,
                            &self->wins[index], &found.error);
    if (found.status == LW_STOPPED && !lw_job_was_outgrown(&part)) {
        *error = found.error;
        return LW_STOPPED;
    }
    if (found.status != LW_STOPPED || !self->memory) {
        self->table->levels[index] = found;
    }
    return LW_OK;
}

static lw_status judge_rules(const tabulator *self, size_t index, const lw_level *level,
                             lw_job *job, lw_error *error) {
    const lw_rule_table *table = self->table;
    const lw_rule_column *column = &table->levels[index];
    LW_TRY(column->status == LW_STOPPED ? solve_level(self, index, level, job, error) : LW_OK);
    lw_questions questions = questions_of_round(self, level, job);
    for (size_t i = 0; column->status <= LW_NO && i < table->rule_count; i++) {
        lw_rule_need need = {.rule = table->rules[i].rule,
                             .use = column->status == LW_NO ? LW_RULE_UNUSED
                                                            : table->rules[i].uses[index]};
        LW_TRY(need.use == LW_RULE_UNSETTLED
                   ? lw_judge_rule(&questions, self->wins[index].commands, &need, job, error)
                   : LW_OK);
        table->rules[i].uses[index] = need.use;
    }
    return LW_OK;
}

static bool is_open(const lw_rule_table *table, size_t level) {
    bool found = table->levels[level].status == LW_STOPPED;
    for (size_t i = 0; table->levels[level].status == LW_OK && i < table->rule_count; i++) {
        found |= table->rules[i].uses[level] == LW_RULE_UNSETTLED;
    }
    return found;
}

static lw_status fill_column(void *user, size_t index, lw_job *job, lw_error *error) {
    const tabulator *self = user;
    if (!is_open(self->table, index)) {
        return LW_OK;
    }
    lw_level *level;
    LW_TRY(lw_pack_load(self->pack, (int)index, self->registry, &level, error));
    lw_status status = have_same_rules(self->table->first, level)
                           ? judge_rules(self, index, level, job, error)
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

static lw_status play_round(tabulator *self, size_t round, lw_job *job, lw_error *error) {
    const lw_rule_table *table = self->table;
    const size_t rounds = LW_COUNT_OF(round_memory);
    self->memory = round_memory[round];
    lw_tasks tasks = {.count = (size_t)table->level_count,
                      .run = fill_column,
                      .user = self,
                      .threads = lw_task_threads(table->first, job),
                      .stage = "levels",
                      .from = (double)round / (double)rounds,
                      .to = (double)(round + 1) / (double)rounds};
    lw_status status = lw_run_tasks(&tasks, job, error);
    for (size_t i = 0; i < table->rule_count; i++) {
        sum_up(&table->rules[i], table->level_count);
    }
    return status;
}

lw_status lw_tabulate_rules(const lw_pack *pack, const lw_registry *registry,
                            bool (*on_found)(void *user, const lw_rule_table *so_far), void *user,
                            lw_job *job, lw_rule_table *table, lw_error *error) {
    *table = (lw_rule_table){0};
    LW_TRY(lw_pack_load(pack, 0, registry, &table->first, error));
    if (!lw_level_ruleset(table->first)->rules) {
        return lw_fail(error, LW_E_UNSUPPORTED,
                       "its rules are not written out one by one, so name a level, as with "
                       "--level 1");
    }
    LW_TRY(lay_out(table, lw_pack_about(pack).level_count, error));
    tabulator self = {.pack = pack,
                      .registry = registry,
                      .table = table,
                      .wins = calloc((size_t)table->level_count, sizeof *self.wins)};
    lw_status status = self.wins ? LW_OK : lw_fail_memory(error);
    for (size_t round = 0; status == LW_OK && round < LW_COUNT_OF(round_memory); round++) {
        if (round && on_found && !on_found(user, table)) {
            lw_job_cancel(job);
        }
        status = play_round(&self, round, job, error);
    }
    for (int level = 0; self.wins && level < table->level_count; level++) {
        lw_way_release(&self.wins[level]);
    }
    free(self.wins);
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
