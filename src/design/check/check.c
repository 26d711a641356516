#include "base/memory.h"
#include "base/text.h"
#include "design/change.h"
#include "design/judge.h"
#include "design/ways/route_filter.h"
#include "walk/first_answer.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

typedef struct checker {
    const lw_level *level;
    lw_job *job;
    lw_check_report *report;
    size_t capacity;
    lw_ways ways; /* if they were needed */
    lw_error *error;
} checker;

/* Takes over the example, even if it fails. */
static LW_PRINTF(4, 5) lw_status
    add_fault(checker *self, lw_fault_type type, lw_way example, const char *format, ...) {
    lw_check_report *report = self->report;
    if (!LW_RESERVE(report->faults, self->capacity, report->fault_count + 1)) {
        lw_way_release(&example);
        return lw_fail_memory(self->error);
    }
    lw_fault *fault = &report->faults[report->fault_count++];
    *fault = (lw_fault){.type = type, .example = example};
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(fault->message, sizeof fault->message, format, arguments);
    va_end(arguments);
    lw_make_printable(fault->message);
    return LW_OK;
}

/* LW_OK if some stated solution wins, which proves that the level can be won; else LW_NO. */
static lw_status check_solutions(checker *self) {
    const lw_level_info *info = lw_level_about(self->level);
    lw_status any = LW_NO;
    if (info->unfit_solution) {
        LW_TRY(add_fault(self, LW_FAULT_SOLUTION_FAILS, (lw_way){0},
                         "a stated solution cannot be played: %s", info->unfit_solution));
    }
    for (int i = 0; i < info->solution_count; i++) {
        lw_way run;
        lw_status status =
            lw_way_play(self->level, info->solutions[i], self->job, &run, self->error);
        if (status == LW_NO) {
            LW_TRY(add_fault(self, LW_FAULT_SOLUTION_FAILS, run, "a stated solution does not win"));
            continue;
        }
        lw_way_release(&run);
        LW_TRY(status);
        any = LW_OK;
    }
    return any;
}

static lw_status search_for_win(checker *self) {
    const lw_level *level = self->level;
    lw_commands win;
    lw_status status = lw_find_win(lw_level_model(level), lw_level_about(level), LW_ANY_WIN,
                                   self->job, &win, self->error);
    lw_commands_release(&win);
    return status;
}

static lw_status report_unwinnable(checker *self) {
    const lw_level_info *info = lw_level_about(self->level);
    if (info->mode == LW_MODE_WALK) {
        lw_dead_end dead_end = lw_dead_end_at_start(lw_level_model(self->level), self->job);
        return add_fault(self, LW_FAULT_UNWINNABLE, (lw_way){0}, "no walk wins%s%s",
                         *dead_end.reason ? ": " : "", dead_end.reason);
    }
    if (lw_level_model(self->level)->shape.slot_count) {
        return add_fault(self, LW_FAULT_UNWINNABLE, (lw_way){0},
                         "no loop that fits the slots wins");
    }
    return add_fault(self, LW_FAULT_UNWINNABLE, (lw_way){0}, "no loop of up to %d command%s wins",
                     info->max_loop, info->max_loop == 1 ? "" : "s");
}

/* The first way that the designer did not state or, failing that, the first past the limit. */
static const lw_way *surplus_way(const lw_level_info *info, const lw_ways *ways) {
    for (size_t i = 0; info->solution_count && i < ways->count; i++) {
        if (!ways->items[i].intended) {
            return &ways->items[i];
        }
    }
    return &ways->items[LW_MIN((size_t)info->max_routes, ways->count - 1)];
}

static lw_status report_surplus(checker *self, const lw_ways *ways) {
    const lw_level_info *info = lw_level_about(self->level);
    lw_way example;
    LW_TRY(lw_way_copy(surplus_way(info, ways), &example, self->error));
    return add_fault(self, LW_FAULT_TOO_MANY_ROUTES, example,
                     "%s%d %s win, and 'routes' allows %lld", ways->capped ? "more than " : "",
                     (int)ways->count, info->mode == LW_MODE_LOOP ? "routes" : "stories",
                     (long long)info->max_routes);
}

static lw_status report_shortcut(checker *self) {
    const lw_ways *ways = &self->ways;
    lw_way example;
    LW_TRY(lw_way_copy(&ways->items[0], &example, self->error));
    return add_fault(self, LW_FAULT_SHORTCUT, example,
                     "a shortcut wins in %d step%s, and the stated solution takes %d",
                     (int)ways->shortest, ways->shortest == 1 ? "" : "s", (int)ways->stated);
}

/* Also answers whether the level can be won. */
static lw_status check_routes(checker *self) {
    size_t limit = (size_t)lw_level_about(self->level)->max_routes;
    lw_status status =
        lw_ways_list_what_fits(self->level, limit, self->job, &self->ways, self->error);
    if ((status == LW_OK || self->ways.uncounted) && lw_ways_shortcut(&self->ways)) {
        return report_shortcut(self);
    }
    if (status != LW_OK || !self->ways.capped) {
        return status;
    }
    /* It fails already. Counting on tells by how much, and lists a route that is one too many. */
    lw_ways more = {0};
    status =
        lw_ways_list(self->level, LW_MAX(limit + 1, LW_MAX_WAYS), self->job, &more, self->error);
    if (status == LW_OK) {
        lw_ways_release(&self->ways);
        self->ways = more;
    }
    LW_TRY(report_surplus(self, &self->ways));
    return status;
}

static lw_status report_broken(checker *self, const lw_requirement *entry, lw_way example) {
    const lw_kind_list *missing = lw_missing_kinds(self->level, entry);
    if (lw_is_plain_use(entry)) {
        return add_fault(self, LW_FAULT_BYPASSED, example, "it can be won without %.200s",
                         entry->happenings[0].other.text);
    }
    return add_fault(self, LW_FAULT_BYPASSED, example, "%s breaks '%.200s'%s%.60s%s",
                     example.intended ? "a stated solution" : "a win", entry->text,
                     missing ? " (the level has no " : "", missing ? missing->any_of[0]->name : "",
                     missing ? ")" : "");
}

/* LW_OK, with the run, if a stated solution that wins breaks the entry. */
static lw_status find_stated_bypass(checker *self, const lw_requirement *entry, lw_way *run) {
    const lw_level *level = self->level;
    for (int i = 0; i < lw_level_about(level)->solution_count; i++) {
        lw_status status =
            lw_way_play(level, lw_level_about(level)->solutions[i], self->job, run, self->error);
        if (status == LW_OK) {
            status = lw_win_keeps(level, run->commands, entry, self->job, self->error);
            run->intended = true;
            if (status == LW_NO) {
                return LW_OK;
            }
        }
        lw_way_release(run);
        if (status > LW_NO) {
            return status;
        }
    }
    return LW_NO;
}

static lw_status check_requirement(checker *self, const lw_requirement *entry) {
    lw_way example;
    lw_status status = lw_is_plain_use(entry) ? LW_NO : find_stated_bypass(self, entry, &example);
    if (status == LW_NO) {
        status = lw_find_bypass(self->level, &self->ways, entry, self->job, &example, self->error);
    }
    return status == LW_OK ? report_broken(self, entry, example) : status == LW_NO ? LW_OK : status;
}

static LW_PRINTF(2, 3) void begin(checker *self, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(self->report->unfinished, sizeof self->report->unfinished, format, arguments);
    va_end(arguments);
    lw_make_printable(self->report->unfinished);
}

static lw_status check_level(checker *self) {
    const lw_level_info *info = lw_level_about(self->level);
    begin(self, "the stated solutions");
    lw_status winnable = check_solutions(self);
    if (winnable <= LW_NO && info->max_routes != LW_UNLIMITED) {
        begin(self, "the count of %s", info->mode == LW_MODE_LOOP ? "routes" : "stories");
        winnable = check_routes(self);
    } else if (winnable <= LW_NO && info->mode == LW_MODE_LOOP && info->required_count > 1) {
        /* One search for the routes shortens the search for each entry of `requires`. */
        begin(self, "'requires'");
        winnable =
            lw_ways_list(self->level, LW_MOST_FILTERED_ROUTES, self->job, &self->ways, self->error);
    } else if (winnable == LW_NO) {
        begin(self, "whether it can be won");
        winnable = search_for_win(self);
    }
    LW_TRY(winnable == LW_NO ? report_unwinnable(self) : winnable);
    for (int i = 0; winnable == LW_OK && i < info->required_count; i++) {
        begin(self, "'requires: %.120s'", info->required[i].text);
        LW_TRY(check_requirement(self, &info->required[i]));
    }
    return self->report->fault_count ? LW_NO : LW_OK;
}

lw_status lw_check(const lw_level *level, const lw_rules_source *rules, lw_job *job,
                   lw_check_report *report, lw_error *error) {
    *report = (lw_check_report){.level = level};
    checker self = {.job = job, .report = report, .error = error};
    lw_level *owned = NULL;
    report->status = lw_job_should_stop(job)
                         ? lw_job_fail(job, error)
                         : lw_level_under(level, rules, &self.level, &owned, error);
    if (report->status == LW_OK) {
        report->status = check_level(&self);
        if (report->status != LW_STOPPED) {
            *report->unfinished = '\0';
        }
        lw_ways_release(&self.ways);
        lw_level_destroy(owned);
    }
    return report->status;
}

void lw_check_release(lw_check_report *report) {
    for (size_t i = 0; i < report->fault_count; i++) {
        lw_way_release(&report->faults[i].example);
    }
    free(report->faults);
    *report = (lw_check_report){0};
}
