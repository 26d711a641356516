#include "reports/rule_report.h"

#include "reports/design_text.h"

#include "base/memory.h"
#include "base/text.h"

#include <stdio.h>
#include <string.h>

enum { MOST_CHARACTERS = 64, LEVELS_IN_A_GROUP = 10, MOST_LEVELS_ACROSS = 60 };

static const struct {
    char mark;
    cli_style style;
    const char *meaning;
} uses[] = {
    [LW_RULE_UNSETTLED] = {'?', CLI_DIM, "not judged"},
    [LW_RULE_UNUSED] = {'.', CLI_DIM, "not in the solution"},
    [LW_RULE_BYPASSED] = {'o', CLI_NOTE, "a win does without it"},
    [LW_RULE_NEEDED] = {'#', CLI_GOOD, "in every win"},
};

static void print_source(cli_app *app, const lw_named_rule *rule) {
    lw_span rest = lw_span_of(rule->text);
    for (int i = 0; i < MOST_CHARACTERS && rest.size; i++) {
        lw_next_character(&rest);
    }
    cli_print(app, CLI_DIM, "  line %d: %.*s%s\n", rule->line, (int)(rest.at - rule->text),
              rule->text, rest.size ? "..." : "");
}

static void print_example(cli_app *app, const lw_analysis *analysis, const lw_rule_need *need) {
    lw_commands win = need->example.commands;
    for (const lw_rule_need *earlier = analysis->rules; earlier < need; earlier++) {
        lw_commands shown = earlier->example.commands;
        if (shown.count && shown.count == win.count && !memcmp(shown.items, win.items, win.count)) {
            cli_print(app, CLI_DIM, "      the same as for %s\n", earlier->rule->name);
            return;
        }
    }
    cli_print(app, CLI_PLAIN, "      ");
    cli_print_spelled(app, CLI_PLAIN, analysis->level, win);
    cli_print(app, CLI_PLAIN, "\n");
}

void cli_print_rule_needs(cli_app *app, const lw_analysis *analysis) {
    const lw_rule_need *end = analysis->rules + analysis->rule_count;
    for (const lw_rule_need *need = analysis->rules; need < end; need++) {
        if (need->use != LW_RULE_UNUSED) {
            cli_print(app, CLI_PLAIN, "  %-10s ", need->rule->name);
            cli_print(app, uses[need->use].style, "%-21s", uses[need->use].meaning);
            print_source(app, need->rule);
        }
        if (need->use == LW_RULE_BYPASSED) {
            print_example(app, analysis, need);
        }
    }
    size_t unused = 0;
    for (const lw_rule_need *need = analysis->rules; need < end; need++) {
        if (need->use == LW_RULE_UNUSED && unused++ < LEVELS_IN_A_GROUP) {
            cli_print(app, CLI_PLAIN, "%s%s", unused > 1 ? ", " : "  The solution does without ",
                      need->rule->name);
        }
    }
    if (unused > LEVELS_IN_A_GROUP) {
        cli_print(app, CLI_PLAIN, " and %zu more", unused - LEVELS_IN_A_GROUP);
    }
    cli_print(app, CLI_PLAIN, "%s", unused ? ".\n" : "");
}

static void print_row(cli_app *app, const lw_rule_row *row, int name_width, int levels) {
    cli_print(app, CLI_PLAIN, "  %-*s ", name_width, row->rule->name);
    for (int level = 0; level < levels; level++) {
        cli_print(app, uses[row->uses[level]].style, "%s%c", level % LEVELS_IN_A_GROUP ? "" : " ",
                  uses[row->uses[level]].mark);
    }
    char first[32];
    if (row->first_needed >= 0) {
        snprintf(first, sizeof first, "%slevel %d", row->is_settled ? "" : "by ",
                 row->first_needed + 1);
    } else {
        snprintf(first, sizeof first, "%s", row->is_settled ? "never" : "none found");
    }
    cli_print(app, row->first_needed < 0 ? CLI_NOTE : CLI_PLAIN, "  %-12s", first);
    print_source(app, row->rule);
}

static void print_ruler(cli_app *app, int name_width, int levels) {
    cli_print(app, CLI_DIM, "  %*s ", name_width, "");
    for (int level = 0; level < levels; level += LEVELS_IN_A_GROUP) {
        int width = LW_MIN(LEVELS_IN_A_GROUP, levels - level);
        char number[16];
        int size = snprintf(number, sizeof number, "%d", level + 1);
        cli_print(app, CLI_DIM, " %-*s", width, size <= width ? number : "");
    }
    cli_print(app, CLI_DIM, "  first needed\n");
}

static const char *trouble_with(const lw_rule_column *level) {
    if (level->status == LW_STOPPED) {
        return level->error.code == LW_E_MEMORY
                   ? "too hard to solve here; state a 'solution', or add --memory"
                   : "not solved in time";
    }
    return level->status == LW_NO ? "cannot be won" : level->status ? level->error.message : "";
}

/* One line for all the levels that have the same trouble. */
static void print_troubles(cli_app *app, const lw_rule_table *table) {
    for (int first = 0; first < table->level_count; first++) {
        const char *trouble = trouble_with(&table->levels[first]);
        bool is_news = *trouble;
        for (int i = 0; is_news && i < first; i++) {
            is_news = strcmp(trouble_with(&table->levels[i]), trouble) != 0;
        }
        for (int i = first; is_news && i < table->level_count; i++) {
            if (strcmp(trouble_with(&table->levels[i]), trouble) == 0) {
                cli_print(app, CLI_NOTE, "%s %d", i == first ? "Level" : ",", i + 1);
            }
        }
        if (is_news) {
            cli_print(app, CLI_NOTE, ": %s.\n", trouble);
        }
    }
}

void cli_print_rule_table(cli_app *app, const char *title, const lw_rule_table *table) {
    char text[2][64];
    cli_print(app, CLI_BOLD, "%s: ", title);
    cli_print(app, CLI_PLAIN, "%s, and %s that can bear on winning.\n\n",
              cli_counted((uint64_t)table->level_count, "level", text[0]),
              cli_counted(table->rule_count, "rule", text[1]));
    int levels = LW_MIN(table->level_count, MOST_LEVELS_ACROSS);
    int name_width = 0;
    for (size_t i = 0; i < table->rule_count; i++) {
        name_width = LW_MAX(name_width, (int)strlen(table->rules[i].rule->name));
    }
    print_ruler(app, name_width, levels);
    for (size_t i = 0; i < table->rule_count; i++) {
        print_row(app, &table->rules[i], name_width, levels);
    }
    cli_print(app, CLI_PLAIN, "\n");
    for (size_t use = LW_COUNT_OF(uses); use-- > 0;) {
        cli_print(app, CLI_DIM, "   %c %s", uses[use].mark, uses[use].meaning);
    }
    cli_print(app, CLI_DIM, "\n%s",
              levels < table->level_count ? "  The later levels' marks are in --json.\n" : "");
    print_troubles(app, table);
    cli_print(app, CLI_DIM, "Add --level N to see the wins that do without a rule.\n");
}
