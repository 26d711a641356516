#include "reports/check_results.h"

#include "reports/board.h"
#include "reports/design_text.h"

#include <stdlib.h>

/* Plays the commands again, for the events that explain how they end. */
static void print_why_it_fails(cli_app *app, const lw_level *level, lw_commands commands) {
    lw_context *context = lw_context_create(level, app->job);
    lw_events events = {.without_looks = true};
    lw_run run = {0};
    if (context &&
        lw_run_commands(context, commands.items, commands.count, &events, &run, NULL) == LW_NO) {
        size_t first = events.count;
        while (first > 0 && events.items[first - 1].tick == run.tally.ticks - 1) {
            first--;
        }
        char why[320];
        lw_outcome_describe(level, run.outcome, events.count ? &events.items[first] : NULL,
                            events.count - first, why, sizeof why);
        cli_print(app, CLI_PLAIN, ": %s", why);
    }
    lw_run_release(&run);
    lw_events_release(&events);
    lw_context_destroy(context);
}

static void print_example(cli_app *app, const lw_level *level, const lw_fault *fault) {
    const lw_way *example = &fault->example;
    char ticks[64];
    cli_print(app, CLI_PLAIN, "  ");
    cli_print_spelled(app, CLI_NOTE, level, example->commands);
    if (fault->type == LW_FAULT_SOLUTION_FAILS) {
        print_why_it_fails(app, level, example->commands);
    } else {
        cli_print(app, CLI_PLAIN, " wins in %s",
                  cli_counted((uint64_t)example->run.tally.ticks, "tick", ticks));
    }
    cli_print(app, CLI_PLAIN, "\n");
    cli_print_board(app, level, lw_level_start(level), example->run.route,
                    example->run.route_length);
}

static void print_faults(cli_app *app, const lw_checked_level *checked) {
    for (size_t i = 0; i < checked->report.check.fault_count; i++) {
        const lw_fault *fault = &checked->report.check.faults[i];
        cli_print(app, CLI_BOLD, "%s: ", checked->file);
        cli_print(app, CLI_BAD, "%s\n", fault->message);
        if (fault->example.commands.count) {
            print_example(app, checked->level, fault);
        }
        cli_print(app, CLI_PLAIN, "\n");
    }
    if (*checked->report.check.unfinished) {
        cli_print(app, CLI_BOLD, "%s: ", checked->file);
        cli_print(app, CLI_NOTE, "stopped while checking %s\n", checked->report.check.unfinished);
    }
}

void cli_print_check_results(cli_app *app, const lw_checked_levels *results) {
    static const cli_style styles[] = {CLI_GOOD, CLI_BAD, CLI_BAD, CLI_NOTE};
    for (size_t i = 0; i < results->count; i++) {
        print_faults(app, &results->items[i]);
    }
    char text[64];
    const char *separator = ":";
    cli_print(app, CLI_PLAIN, "%s", cli_counted(results->count, "level", text));
    for (lw_status status = LW_OK; status <= LW_STOPPED; status++) {
        if (results->by_status[status]) {
            cli_print(app, CLI_PLAIN, "%s ", separator);
            cli_print(app, styles[status], "%s %s", cli_grouped(results->by_status[status], text),
                      lw_check_result(status));
            separator = ",";
        }
    }
    cli_print(app, CLI_PLAIN, ".\n");
}

/* A test case has one <failure> or <error>, so its text lists every fault. */
static void write_faults(lw_buffer *out, const lw_checked_level *checked) {
    const lw_check_report *report = &checked->report.check;
    for (size_t i = 0; i < report->fault_count; i++) {
        lw_buffer_xml(out, report->faults[i].message);
        if (report->faults[i].example.commands.count) {
            lw_buffer_text(out, ": ");
            cli_spell(out, checked->level, report->faults[i].example.commands);
        }
        lw_buffer_text(out, "\n");
    }
}

static void write_case(lw_buffer *out, const lw_checked_level *checked) {
    lw_status status = checked->report.status;
    lw_buffer_text(out, "    <testcase classname=\"levels\" name=\"");
    lw_buffer_xml(out, checked->file);
    lw_buffer_format(out, "\" time=\"%.3f\">", checked->seconds);
    if (status == LW_NO) {
        lw_buffer_text(out, "<failure type=\"intent\" message=\"");
        lw_buffer_xml(out, checked->report.check.faults[0].message);
        lw_buffer_text(out, "\">");
        write_faults(out, checked);
        lw_buffer_text(out, "</failure>");
    } else if (status != LW_OK) {
        lw_buffer_format(out, "<error type=\"%s\" message=\"", lw_check_result(status));
        if (checked->error.line) {
            lw_buffer_format(out, "line %d: ", checked->error.line);
        }
        lw_buffer_xml(out, checked->error.message);
        lw_buffer_text(out, "\">");
        write_faults(out, checked);
        lw_buffer_text(out, "</error>");
    }
    lw_buffer_text(out, "</testcase>\n");
}

char *cli_check_results_junit(const lw_checked_levels *results) {
    lw_buffer out = {0};
    double seconds = 0;
    for (size_t i = 0; i < results->count; i++) {
        seconds += results->items[i].seconds;
    }
    lw_buffer_format(&out,
                     "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n"
                     "  <testsuite name=\"loopwright check\" tests=\"%zu\" failures=\"%zu\" "
                     "errors=\"%zu\" skipped=\"0\" time=\"%.3f\">\n",
                     results->count, results->by_status[LW_NO],
                     results->by_status[LW_INVALID] + results->by_status[LW_STOPPED], seconds);
    for (size_t i = 0; i < results->count; i++) {
        write_case(&out, &results->items[i]);
    }
    lw_buffer_text(&out, "  </testsuite>\n</testsuites>\n");
    return lw_buffer_take(&out);
}
