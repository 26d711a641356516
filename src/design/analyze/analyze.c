#include "design/analyze/analyze.h"

#include "base/memory.h"
#include "design/analyze/happenings.h"
#include "design/analyze/heat.h"
#include "design/analyze/rule_needs.h"
#include "design/census.h"
#include "design/change.h"
#include "design/difficulty/difficulty.h"
#include "design/intent/replay.h"
#include "design/judge.h"
#include "design/tasks.h"
#include "walk/first_answer.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct analyst {
    const lw_level *level;
    lw_job *job;
    lw_analysis *analysis;
    lw_ways intended; /* the stated solutions that win or, with none, the shortest win */
    lw_questions questions;
    lw_analysis_pause pause;
    lw_error *error;
} analyst;

static lw_status run_each(analyst *self, lw_tasks tasks) {
    tasks.user = self;
    tasks.threads = lw_task_threads(self->level, self->job);
    return lw_run_tasks(&tasks, self->job, self->error);
}

/* ---- Pieces ---- */

static lw_status judge_piece(void *user, size_t index, lw_job *part, lw_error *error) {
    analyst *self = user;
    lw_piece_need *entry = &self->analysis->pieces[index];
    return lw_judge_need(self->level, &self->analysis->ways, entry->cell, entry->piece, part,
                         &entry->need, error);
}

/* In a large maze most walls are spare, and nobody wants to wait for the list of them. */
static void drop_walls_if_many(const lw_materials *materials, lw_analysis *analysis) {
    size_t walls = 0;
    for (size_t i = 0; i < analysis->piece_count; i++) {
        walls += lw_is_wall(materials, analysis->pieces[i].piece->kind);
    }
    if (walls <= LW_MAX_JUDGED_WALLS) {
        return;
    }
    size_t kept = 0;
    for (size_t i = 0; i < analysis->piece_count; i++) {
        if (!lw_is_wall(materials, analysis->pieces[i].piece->kind)) {
            analysis->pieces[kept++] = analysis->pieces[i];
        }
    }
    analysis->piece_count = kept;
    analysis->walls_left_out = walls;
}

static lw_status judge_pieces(analyst *self) {
    if (self->pause.before_pieces && !self->pause.before_pieces(self->pause.user)) {
        lw_job_cancel(self->job);
        return lw_job_fail(self->job, self->error);
    }
    lw_analysis *analysis = self->analysis;
    const lw_draft *draft = lw_level_draft(analysis->level);
    int width = lw_draft_width(draft);
    size_t capacity = 0;
    lw_materials materials = lw_materials_of(draft);
    for (int at = 0; at < width * lw_draft_height(draft); at++) {
        lw_cell cell = lw_cell_at(at % width, at / width);
        lw_stack stack = lw_draft_stack(draft, cell);
        for (int i = 0; i < stack.count; i++) {
            if (!lw_is_removable(&materials, draft, cell, stack.pieces[i])) {
                continue;
            }
            if (!LW_RESERVE(analysis->pieces, capacity, analysis->piece_count + 1)) {
                return lw_fail_memory(self->error);
            }
            analysis->pieces[analysis->piece_count++] =
                (lw_piece_need){cell, stack.pieces[i], LW_NEED_UNKNOWN};
        }
    }
    drop_walls_if_many(&materials, analysis);
    return run_each(self, (lw_tasks){.count = analysis->piece_count,
                                     .run = judge_piece,
                                     .memory_each = self->questions.memory_each,
                                     .may_give_up = self->questions.memory_each > 0,
                                     .stage = "pieces",
                                     .from = 0.4,
                                     .to = 1});
}

/* ---- Mechanics ---- */

static lw_status judge_mechanic(void *user, size_t index, lw_job *part, lw_error *error) {
    analyst *self = user;
    lw_mechanic *mechanic = &self->analysis->mechanics[index];
    lw_requirement use = lw_use_of(&mechanic->kinds);
    for (size_t i = 0; !mechanic->intended && i < self->intended.count; i++) {
        lw_status uses =
            lw_win_keeps(self->level, self->intended.items[i].commands, &use, part, error);
        LW_TRY(uses == LW_NO ? LW_OK : uses);
        mechanic->intended = uses == LW_OK;
    }
    return lw_ask(&self->questions, &use, part, &mechanic->answer, error);
}

static void add_mechanic(lw_analysis *analysis, const lw_kind *kind) {
    analysis->mechanics[analysis->mechanic_count++].kinds = lw_list_of(kind);
}

static bool is_intended_command(const analyst *self, int command) {
    for (size_t i = 0; i < self->intended.count; i++) {
        lw_commands win = self->intended.items[i].commands;
        if (memchr(win.items, command, win.count)) {
            return true;
        }
    }
    return false;
}

/* A win that stands still by bumping into a wall has waited all the same. */
static void drop_waits_by_another_name(analyst *self) {
    lw_analysis *analysis = self->analysis;
    size_t kept = 0;
    for (size_t i = 0; i < analysis->mechanic_count; i++) {
        lw_mechanic *mechanic = &analysis->mechanics[i];
        bool is_idle = false;
        for (int command = 0; command < lw_level_about(self->level)->palette_size; command++) {
            is_idle |=
                lw_level_model(self->level)->commands[command].idle &&
                lw_level_about(self->level)->palette[command].kind == mechanic->kinds.any_of[0];
        }
        size_t cells = mechanic->answer.example.run.route_length;
        if (is_idle && cells && (int64_t)cells <= mechanic->answer.example.run.tally.ticks) {
            lw_way_release(&mechanic->answer.example);
        } else {
            analysis->mechanics[kept++] = *mechanic;
        }
    }
    analysis->mechanic_count = kept;
}

typedef struct cast {
    lw_census census;
    const lw_kind *wall;
} cast;

/* What appears, such as a shot; and what looks like a wall until a rule names it, as a mirror does.
 */
static void count_newcomers(void *user, const lw_events *events) {
    cast *seen = user;
    for (size_t i = 0; i < events->count; i++) {
        const lw_event *event = &events->items[i];
        const lw_kind *kind = event->type == LW_EVENT_RULE                       ? event->cause
                              : event->type == LW_EVENT_APPEAR && event->matters ? event->kind
                                                                                 : NULL;
        if (kind && kind != seen->wall && !lw_is_hero(kind) &&
            !lw_census_has(&seen->census, kind)) {
            seen->census.kinds[seen->census.count++] = kind;
        }
    }
}

static lw_status judge_mechanics(analyst *self) {
    lw_analysis *analysis = self->analysis;
    const lw_level_info *info = lw_level_about(self->level);
    cast seen = {lw_take_census(analysis->level),
                 lw_materials_of(lw_level_draft(self->level)).wall};
    LW_TRY(lw_replay_events(self->level, self->intended.items[0].commands, count_newcomers, &seen,
                            self->job, self->error));
    analysis->mechanics =
        calloc((size_t)seen.census.count + (size_t)info->palette_size + 1, sizeof(lw_mechanic));
    if (!analysis->mechanics) {
        return lw_fail_memory(self->error);
    }
    for (int i = 0; i < seen.census.count; i++) {
        add_mechanic(analysis, seen.census.kinds[i]);
    }
    /* A command that the designer does without is not bypassed: nobody meant it to be needed. */
    lw_kind_list turning = {.text = "turning"};
    bool turns = false;
    for (int i = 0; i < info->palette_size; i++) {
        const lw_kind *command = info->palette[i].kind;
        if (is_intended_command(self, i)) {
            add_mechanic(analysis, command);
            turns |= command->turn != 0;
        }
        if (command->turn) {
            turning.any_of[turning.count++] = command;
        }
    }
    if (turns && turning.count > 1) {
        analysis->mechanics[analysis->mechanic_count++].kinds = turning;
    }
    lw_status status = run_each(self, (lw_tasks){.count = analysis->mechanic_count,
                                                 .run = judge_mechanic,
                                                 .stage = "mechanics",
                                                 .from = 0.25,
                                                 .to = 0.3});
    drop_waits_by_another_name(self);
    return status;
}

static lw_status judge_happenings(analyst *self) {
    return lw_judge_happenings(&self->questions, self->intended.items[0].commands, self->job,
                               self->analysis, self->error);
}

static lw_status judge_rule(void *user, size_t index, lw_job *part, lw_error *error) {
    analyst *self = user;
    return lw_judge_rule(&self->questions, self->intended.items[0].commands,
                         &self->analysis->rules[index], part, error);
}

static lw_status judge_rules(analyst *self) {
    lw_analysis *analysis = self->analysis;
    LW_TRY(lw_list_rules(lw_level_ruleset(self->level), &analysis->rules, &analysis->rule_count,
                         self->error));
    return run_each(self, (lw_tasks){.count = analysis->rule_count,
                                     .run = judge_rule,
                                     .stage = "rules",
                                     .from = 0.2,
                                     .to = 0.25});
}

/* ---- Limits ---- */

enum { UNCOUNTED = -2 };

static lw_status count_routes_at_limit(void *user, size_t index, lw_job *part, lw_error *error) {
    analyst *self = user;
    lw_tight_limit *limit = &self->analysis->limits[index];
    if (limit->routes != UNCOUNTED) {
        return LW_OK;
    }
    char value[24];
    snprintf(value, sizeof value, "%lld", (long long)limit->tightest);
    lw_change changes[] = {lw_key_change(limit->key, value), lw_key_change("solution", NULL)};
    lw_level *tight = NULL;
    lw_ways ways = {0};
    lw_status status = lw_level_vary(self->level, changes, 2, &tight, error);
    if (status == LW_OK) {
        status = lw_ways_list(tight, LW_MAX_WAYS, part, &ways, error);
    }
    limit->routes = status == LW_OK ? lw_ways_total(&ways) : -1;
    lw_ways_release(&ways);
    lw_level_destroy(tight);
    return status;
}

typedef struct demand {
    int64_t loop, budget, ticks;
} demand;

static void make_room_for(demand *most, const lw_way *way) {
    most->loop = LW_MAX(most->loop, (int64_t)way->commands.count);
    /* A run is lost once its budget reaches zero, so one that pays must keep 1 in hand. */
    most->budget = LW_MAX(most->budget, way->run.tally.ticks > 1 ? way->run.tally.spent + 1 : 0);
    most->ticks = LW_MAX(most->ticks, way->run.tally.ticks);
}

/* No search is needed for a limit that every way keeps to, as it does for `roomy`. */
static void add_limit(lw_analysis *analysis, const char *key, int64_t current, int64_t tightest,
                      int64_t roomy) {
    bool cuts_nothing = tightest == current || (tightest >= roomy && !analysis->ways.capped);
    int64_t routes = cuts_nothing ? lw_ways_total(&analysis->ways) : UNCOUNTED;
    analysis->limits[analysis->limit_count++] = (lw_tight_limit){key, current, tightest, routes};
}

static lw_status judge_limits(analyst *self) {
    lw_analysis *analysis = self->analysis;
    const lw_level_info *info = lw_level_about(self->level);
    demand most = {0};
    for (size_t i = 0; i < self->intended.count; i++) {
        make_room_for(&most, &self->intended.items[i]);
    }
    demand all = {0};
    for (size_t i = 0; i < analysis->ways.count; i++) {
        make_room_for(&all, &analysis->ways.items[i]);
    }
    if (info->mode == LW_MODE_LOOP) {
        add_limit(analysis, "loop", info->max_loop, most.loop, all.loop);
    }
    add_limit(analysis, "budget", info->budget, most.budget, all.budget);
    add_limit(analysis, "ticks", info->ticks, most.ticks, all.ticks);
    return run_each(self, (lw_tasks){.count = (size_t)analysis->limit_count,
                                     .run = count_routes_at_limit,
                                     .stage = "limits",
                                     .from = 0.1,
                                     .to = 0.2});
}

static lw_status judge_difficulty(analyst *self) {
    lw_analysis *analysis = self->analysis;
    const lw_level *level = self->level;
    const lw_ways *ways = &analysis->ways;
    LW_TRY(lw_judge_trivial(level, ways, self->job, &analysis->trivial, self->error));
    LW_TRY(lw_find_near_misses(level, ways, self->job, &analysis->near_misses, self->error));
    return lw_rate_difficulty(level, ways, self->job, &analysis->difficulty, self->error);
}

/* Keeps the order within each of the two groups. */
static void put_unintended_first(lw_ways *ways) {
    size_t end = ways->count;
    for (size_t i = ways->count; i-- > 0;) {
        if (ways->items[i].intended) {
            lw_way way = ways->items[i];
            memmove(&ways->items[i], &ways->items[i + 1], (--end - i) * sizeof way);
            ways->items[end] = way;
        }
    }
}

static lw_status find_intended(analyst *self) {
    const lw_level_info *info = lw_level_about(self->level);
    lw_ways *wins = &self->intended;
    wins->items = calloc((size_t)info->solution_count + 1, sizeof *wins->items);
    if (!wins->items) {
        return lw_fail_memory(self->error);
    }
    for (int i = 0; i < info->solution_count; i++) {
        lw_way *run = &wins->items[wins->count];
        lw_status status =
            lw_way_play(self->level, info->solutions[i], self->job, run, self->error);
        if (status == LW_NO) {
            lw_way_release(run);
            continue;
        }
        LW_TRY(status);
        wins->count++;
    }
    return wins->count
               ? LW_OK
               : lw_way_copy(self->analysis->ways.items, &wins->items[wins->count++], self->error);
}

static lw_status find_stories(analyst *self) {
    lw_ways *ways = &self->analysis->ways;
    lw_status status = lw_ways_find_first(self->level, self->job, ways, self->error);
    if (status == LW_NO) {
        self->analysis->dead_end = lw_dead_end_at_start(lw_level_model(self->level), self->job);
    }
    LW_TRY(status);
    char stage[sizeof self->job->stage];
    snprintf(stage, sizeof stage, "shortest win takes %u steps, counting stories",
             (unsigned)ways->first.count);
    lw_job_report(self->job, stage, -1);
    status = lw_ways_list_what_fits(self->level, LW_MAX_WAYS, self->job, ways, self->error);
    return ways->uncounted ? LW_OK : status;
}

static lw_status find_ways(analyst *self, unsigned wanted) {
    if (lw_level_about(self->level)->mode == LW_MODE_WALK) {
        return find_stories(self);
    }
    /* One loop takes far less than all of them, and is something to show if the job is stopped. */
    lw_ways early = {0};
    LW_TRY(wanted ? lw_ways_find_first(self->level, self->job, &early, self->error) : LW_OK);
    lw_ways *ways = &self->analysis->ways;
    lw_status status = lw_ways_find(self->level, LW_MAX_WAYS, self->job, ways, self->error);
    ways->first = early.first;
    ways->at_least = early.at_least;
    return status;
}

static lw_status analyze_level(analyst *self, unsigned wanted) {
    /* Cheapest first, so that a job that is cut short has the most to show. */
    static const struct {
        unsigned part;
        lw_status (*run)(analyst *self);
    } stages[] = {
        {LW_ANALYZE_DIFFICULTY, judge_difficulty}, {LW_ANALYZE_LIMITS, judge_limits},
        {LW_ANALYZE_RULES, judge_rules},           {LW_ANALYZE_MECHANICS, judge_mechanics},
        {LW_ANALYZE_HAPPENINGS, judge_happenings}, {LW_ANALYZE_PIECES, judge_pieces},
    };
    LW_TRY(find_ways(self, wanted));
    if (self->analysis->ways.uncounted) {
        wanted &= ~(unsigned)LW_ANALYZE_LIMITS;
    }
    LW_TRY(lw_map_heat(self->level, &self->analysis->ways, self->job, &self->analysis->heat,
                       self->error));
    LW_TRY(find_intended(self));
    self->questions = lw_questions_about(self->level, &self->analysis->ways, self->job);
    for (size_t i = 0; i < LW_COUNT_OF(stages); i++) {
        if (wanted & stages[i].part) {
            LW_TRY(stages[i].run(self));
            self->analysis->parts |= stages[i].part;
        }
    }
    if (self->analysis->ways.uncounted) {
        lw_job_stop(self->job, LW_E_MEMORY);
        return lw_job_fail(self->job, self->error);
    }
    return LW_OK;
}

lw_status lw_analyze(const lw_level *level, const lw_rules_source *rules, unsigned parts,
                     lw_job *job, lw_analysis *analysis, lw_error *error) {
    return lw_analyze_pausing(level, rules, parts, (lw_analysis_pause){0}, job, analysis, error);
}

lw_status lw_analyze_pausing(const lw_level *level, const lw_rules_source *rules, unsigned parts,
                             lw_analysis_pause pause, lw_job *job, lw_analysis *analysis,
                             lw_error *error) {
    *analysis = (lw_analysis){.level = level, .dead_end.at = LW_NOWHERE};
    analyst self = {.job = job, .analysis = analysis, .pause = pause, .error = error};
    lw_level *owned;
    analysis->status = lw_level_under(level, rules, &self.level, &owned, error);
    if (analysis->status == LW_OK) {
        analysis->status = analyze_level(&self, parts);
        put_unintended_first(&analysis->ways);
        lw_ways_release(&self.intended);
        lw_level_destroy(owned);
    }
    return analysis->status;
}

void lw_analysis_release(lw_analysis *analysis) {
    for (size_t i = 0; i < analysis->mechanic_count; i++) {
        lw_way_release(&analysis->mechanics[i].answer.example);
    }
    for (size_t i = 0; i < analysis->happening_count; i++) {
        free(analysis->happenings[i].line);
        lw_way_release(&analysis->happenings[i].answer.example);
    }
    free(analysis->happenings);
    lw_rule_needs_release(analysis->rules, analysis->rule_count);
    lw_ways_release(&analysis->ways);
    lw_way_release(&analysis->near_misses.closest);
    free(analysis->heat);
    free(analysis->pieces);
    free(analysis->mechanics);
    *analysis = (lw_analysis){0};
}
