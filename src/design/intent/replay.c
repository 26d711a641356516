/* What can be told of a requirement with no search: from one win, or from the map. */
#include "design/intent/replay.h"

#include "design/intent/monitor.h"
#include "design/judge.h"
#include "model/runner.h"
#include "model/story.h"

lw_status lw_replay_events(const lw_level *level, lw_commands win,
                           void (*visit)(void *user, const lw_events *events), void *user,
                           lw_job *job, lw_error *error) {
    lw_runner runner;
    lw_events events = {.without_looks = true};
    lw_status status = lw_runner_open(&runner, lw_level_model(level),
                                      lw_level_about(level)->mode == LW_MODE_LOOP, job, error);
    runner.shows = true;
    if (status == LW_OK) {
        lw_runner_start(&runner, win);
    }
    while (status == LW_OK && (status = lw_runner_tick(&runner, &events, error)) == LW_OK) {
        lw_credit_switches(events.items, events.count);
        visit(user, &events);
        events.count = 0;
    }
    lw_events_release(&events);
    lw_runner_close(&runner);
    return status == LW_NO ? LW_OK : status;
}

typedef struct monitored_run {
    lw_monitor monitor;
    const lw_requirement *requirement;
    const lw_draft *draft;
} monitored_run;

static void follow(void *user, const lw_events *events) {
    monitored_run *run = user;
    lw_monitor_tick(&run->monitor, run->requirement, run->draft, events);
}

lw_status lw_win_keeps(const lw_level *level, lw_commands win, const lw_requirement *requirement,
                       lw_job *job, lw_error *error) {
    monitored_run run = {.requirement = requirement, .draft = lw_level_draft(level)};
    LW_TRY(lw_replay_events(level, win, follow, &run, job, error));
    return lw_monitor_accepts(&run.monitor, requirement) ? LW_OK : LW_NO;
}

static bool is_missing(const lw_level *level, const lw_kind_list *kinds) {
    const lw_level_info *info = lw_level_about(level);
    const lw_draft *draft = lw_level_draft(level);
    bool found = !kinds->count;
    for (int i = 0; i < info->palette_size; i++) {
        found |= lw_list_has(kinds, info->palette[i].kind);
    }
    for (int symbol = 0; !found && symbol < lw_draft_symbol_count(draft); symbol++) {
        size_t uses;
        lw_stack stack = lw_draft_symbol(draft, symbol, &uses);
        for (int i = 0; uses && i < stack.count; i++) {
            found |= lw_list_has(kinds, stack.pieces[i]->kind);
        }
    }
    return !found;
}

const lw_kind_list *lw_missing_kinds(const lw_level *level, const lw_requirement *requirement) {
    for (int i = 0; !requirement->never && i < requirement->count; i++) {
        const lw_happening *happening = &requirement->happenings[i];
        const lw_kind_list *lists[] = {&happening->actor, &happening->other, &happening->means};
        for (size_t list = 0; happening->verb != LW_VERB_APPEAR && list < LW_COUNT_OF(lists);
             list++) {
            if (is_missing(level, lists[list])) {
                return lists[list];
            }
        }
    }
    return NULL;
}
