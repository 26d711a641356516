#include "loopwright/json.h"
#include "service/request.h"

#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

enum { SENTENCE = 320, MOST_BOARD_CELLS = 1 << 16 };

static const lw_request_option options[] = {
    {"commands", .value = "LIST"},
    {.name = "no-events"}, /* a long run has millions */
    {0},
};

static lw_status serve(lw_report *report, lw_job *job, lw_error *error) {
    const lw_request *request = &report->request;
    lw_run_report *played = &report->run;
    LW_TRY(lw_request_need_level(request, error));
    LW_TRY(lw_report_find_model(report, error));
    const char *text = lw_request_text(request, "commands");
    LW_TRY(lw_commands_read(request->level, text ? text : "", &played->commands, error));
    lw_events *events = lw_request_has(request, "no-events") ? NULL : &played->events;
    lw_context *context = lw_context_create(request->level, job);
    lw_status status = context
                           ? lw_run_commands(context, played->commands.items,
                                             played->commands.count, events, &played->run, error)
                           : lw_fail_memory(error);
    if (status <= LW_NO) {
        played->state =
            lw_duplicate(lw_context_state(context), lw_level_about(request->level)->state_size);
        status = played->state ? status : lw_fail_memory(error);
    }
    lw_context_destroy(context);
    return status;
}

static int compare_names(const void *a, const void *b) {
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

static void write_cell(lw_json *json, const lw_level *level, const void *state, lw_cell cell) {
    const lw_level_info *info = lw_level_about(level);
    const char *names[LW_MAX_LAYERS + 1];
    size_t count = 0;
    for (int i = 0; i < info->layer_count + info->actor_count && count < LW_COUNT_OF(names); i++) {
        lw_look look = i < info->layer_count ? lw_state_piece(level, state, cell, i)
                                             : lw_state_actor(level, state, i - info->layer_count);
        if (look.kind && lw_same_cell(look.cell, cell)) {
            names[count++] = look.kind->name;
        }
    }
    qsort(names, count, sizeof *names, compare_names);
    lw_json_array(json, NULL);
    for (size_t i = 0; i < count; i++) {
        lw_json_string(json, NULL, names[i]);
    }
    lw_json_end_array(json);
}

static void write_board(lw_json *json, const lw_level *level, const void *state) {
    const lw_level_info *info = lw_level_about(level);
    if (!state || info->width * info->height > MOST_BOARD_CELLS) {
        lw_json_null(json, "board");
        return;
    }
    lw_json_array(json, "board");
    for (int y = 0; y < info->height; y++) {
        lw_json_array(json, NULL);
        for (int x = 0; x < info->width; x++) {
            write_cell(json, level, state, lw_cell_at(x, y));
        }
        lw_json_end_array(json);
    }
    lw_json_end_array(json);
}

static void write_report(lw_json *json, const lw_report *report) {
    if (!report->has_findings) {
        return;
    }
    const lw_level *level = report->request.level;
    const lw_run *run = &report->run.run;
    const lw_events *events = &report->run.events;
    char why[SENTENCE];
    lw_outcome_describe(level, run->outcome, events->items, events->count, why, sizeof why);
    lw_json_string(json, "outcome", lw_outcome_name(run->outcome));
    lw_json_string(json, "reason", lw_outcome_reason(run->outcome));
    lw_json_string(json, "why", why);
    lw_json_int(json, "ticks", run->tally.ticks);
    lw_json_int(json, "cost", run->tally.spent);
    lw_json_bool(json, "circles", run->circles);
    lw_json_int(json, "skipped_ticks", run->skipped_ticks);
    lw_json_cell(json, "player", run->player);
    lw_json_cells(json, "route", run->route, run->route_length);
    lw_json_array(json, "actors");
    for (int actor = 0; actor < lw_level_about(level)->actor_count; actor++) {
        lw_json_look(json, NULL, lw_state_actor(level, lw_level_start(level), actor));
    }
    lw_json_end_array(json);
    write_board(json, level, report->run.state);
    lw_json_events(json, "events", level, events->items, events->count);
}

static void release(lw_report *report) {
    lw_commands_release(&report->run.commands);
    lw_run_release(&report->run.run);
    lw_events_release(&report->run.events);
    free(report->run.state);
}

const lw_request_type lw_run_request = {"run", options, serve, write_report, release};
