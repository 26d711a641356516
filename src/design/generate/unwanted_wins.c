#include "design/generate/unwanted_wins.h"

#include "design/judge.h"
#include "loopwright/path.h"
#include "loopwright/solve.h"

#include <string.h>

enum {
    MOST_ROUTES = 160,
    ROUTES_FROM_A_CROWD = 24, /* of a length that has more than that */
    MOST_STORIES = 6,
    FIRST_LENGTH = 5, /* shorter loops are not worth a search of their own */
};

typedef struct win_judge {
    lw_attempt *attempt;
    lw_candidate *candidate;
    lw_win_query query;
    lw_runner runner;
    uint64_t own_key;
    /* While searching. */
    lw_unwanted_wins *known;
    lw_status status;
    uint64_t keys[ROUTES_FROM_A_CROWD];
    int key_count;
} win_judge;

static lw_sequence sequence_of(const uint8_t *commands, size_t count) {
    lw_sequence sequence = {.count = (int)count};
    memcpy(sequence.items, commands, count);
    return sequence;
}

static void add_win(lw_unwanted_wins *wins, const lw_unwanted_win *win) {
    wins->items[wins->added++ % LW_MOST_UNWANTED_WINS] = *win;
}

static bool is_excused(const win_judge *self, const lw_requirement *requirement) {
    return self->query.excused && lw_requirement_names(requirement, self->query.excused);
}

bool lw_breaking_win_counts(const lw_recipe *recipe, const lw_candidate *candidate,
                            const lw_requirement *requirement, int steps) {
    bool is_asked_command = requirement >= recipe->required.items + recipe->idea_count &&
                            requirement->happenings[0].other.any_of[0]->category == LW_COMMAND;
    return steps &&
           (lw_makes_loops(recipe) || !is_asked_command || steps <= candidate->solution.count);
}

/* LW_OK if it wins and is still unwanted. The runner is left with its run. */
static lw_status judge(win_judge *self, lw_unwanted_win win) {
    lw_attempt *attempt = self->attempt;
    const lw_candidate *candidate = self->candidate;
    lw_commands commands = lw_sequence_commands(&win.commands);
    lw_status status = lw_runner_play(&self->runner, commands, NULL, attempt->error);
    lw_charge_for_map(attempt, NULL, self->runner.run.tally.ticks);
    LW_TRY(status);
    int length = self->runner.repeats ? win.commands.count : (int)self->runner.run.tally.ticks;
    bool competes = self->runner.repeats || length == candidate->solution.count;
    if (length < candidate->solution.count ||
        (competes && lw_runner_key(&self->runner) != self->own_key)) {
        return LW_OK;
    }
    if (!win.broken || is_excused(self, win.broken) ||
        !lw_breaking_win_counts(attempt->recipe, candidate, win.broken, length)) {
        return LW_NO;
    }
    status = lw_win_keeps(candidate->level, commands, win.broken, attempt->job, attempt->error);
    return status == LW_OK ? LW_NO : status == LW_NO ? LW_OK : status;
}

static void count_win(win_judge *self, const lw_unwanted_win *win) {
    lw_candidate *candidate = self->candidate;
    if (candidate->unwanted_count == self->query.enough) {
        return;
    }
    candidate->unwanted_count++;
    if (self->query.found) {
        add_win(self->query.found, win);
    }
    const lw_run *run = &self->runner.run;
    bool crossed[LW_MAX_CELLS] = {0};
    for (size_t i = 0; i < run->route_length; i++) {
        if (lw_level_contains(candidate->level, run->route[i])) {
            int at = lw_cell_number(run->route[i]);
            candidate->crossings[at] += !crossed[at];
            crossed[at] = true;
        }
    }
}

static lw_status replay(win_judge *self, const lw_unwanted_wins *known) {
    lw_candidate *candidate = self->candidate;
    LW_TRY(lw_open_runner(self->attempt, candidate->level, &self->runner));
    LW_TRY(lw_runner_play(&self->runner, lw_sequence_commands(&candidate->solution), NULL,
                          self->attempt->error));
    self->own_key = lw_runner_key(&self->runner);
    candidate->unwanted_count = 0;
    memset(candidate->crossings, 0, sizeof candidate->crossings);
    /* The newest are the likeliest to win still. */
    int oldest = LW_MAX(known->added - LW_MOST_UNWANTED_WINS, 0);
    for (int i = known->added; i-- > oldest && candidate->unwanted_count < self->query.enough;) {
        const lw_unwanted_win *win = &known->items[i % LW_MOST_UNWANTED_WINS];
        lw_status status = judge(self, *win);
        if (status != LW_NO) {
            LW_TRY(status);
            count_win(self, win);
        }
    }
    return LW_OK;
}

lw_status lw_replay_unwanted_wins(lw_attempt *attempt, lw_candidate *candidate,
                                  const lw_unwanted_wins *known, lw_win_query query) {
    win_judge self = {.attempt = attempt, .candidate = candidate, .query = query};
    lw_status status = replay(&self, known);
    lw_runner_close(&self.runner);
    return status;
}

/* ---- Searching ---- */

static lw_status keep_if_unwanted(win_judge *self, lw_sequence commands,
                                  const lw_requirement *broken) {
    lw_unwanted_win win = {commands, broken};
    lw_status status = judge(self, win);
    if (status == LW_OK) {
        add_win(self->known, &win);
        count_win(self, &win);
    }
    return status == LW_NO ? LW_OK : status;
}

static bool keep_if_new_route(void *user, const lw_win *win) {
    win_judge *self = user;
    lw_sequence loop = sequence_of(win->loop.commands, (size_t)win->loop.length);
    self->status =
        lw_runner_play(&self->runner, lw_sequence_commands(&loop), NULL, self->attempt->error);
    uint64_t key = lw_runner_key(&self->runner);
    bool is_new = self->status == LW_OK;
    for (int i = 0; i < self->key_count; i++) {
        is_new &= self->keys[i] != key;
    }
    if (is_new) {
        self->keys[self->key_count++] = key;
        self->status = keep_if_unwanted(self, loop, NULL);
    }
    return self->status == LW_OK && self->key_count < ROUTES_FROM_A_CROWD &&
           self->candidate->unwanted_count < self->query.enough;
}

static lw_status find_simplest_loops(win_judge *self, int min_loop, int max_loop) {
    lw_win_filter filter = {.min_loop = min_loop, .max_loop = max_loop};
    self->key_count = 0;
    LW_TRY(lw_each_win(lw_level_model(self->candidate->level), &filter, self->attempt->job,
                       keep_if_new_route, self, self->attempt->error));
    return self->status;
}

static lw_status find_loops_up_to(win_judge *self, int length) {
    lw_attempt *attempt = self->attempt;
    const lw_model *model = lw_level_model(self->candidate->level);
    lw_charge_for_count(attempt, self->candidate->level, length);
    if (!model->cell) {
        return find_simplest_loops(self, 1, length);
    }
    lw_solve_options options = {.max_loop = length, .max_routes = MOST_ROUTES};
    lw_solution solution;
    lw_status status = lw_solve(model, &options, attempt->job, &solution, attempt->error);
    /* Which routes are listed of the length that broke off is up to the solver, and a seed must
     * always give the same level. */
    int broken_off = status == LW_OK && solution.more_routes
                         ? solution.routes[solution.route_count - 1].simplest.loop.length
                         : length + 1;
    for (size_t i = 0; status == LW_OK && i < solution.route_count; i++) {
        const lw_loop *loop = &solution.routes[i].simplest.loop;
        if (loop->length < broken_off) {
            status =
                keep_if_unwanted(self, sequence_of(loop->commands, (size_t)loop->length), NULL);
        }
    }
    lw_solution_release(&solution);
    bool needs_more = status == LW_OK && broken_off <= length && !self->candidate->unwanted_count;
    return needs_more ? find_simplest_loops(self, broken_off, broken_off) : status;
}

/* Each command more costs four or five times as much, so the shorter searches are nearly free. */
static lw_status find_loops(win_judge *self) {
    const lw_level *level = self->candidate->level;
    int longest = lw_level_about(level)->max_loop;
    int spare = lw_level_model(level)->shape.slot_count ? 0 : LW_MAX(longest - FIRST_LENGTH, 0);
    for (int length = longest - spare / 2 * 2;
         length <= longest && !self->candidate->unwanted_count; length += 2) {
        lw_status status = find_loops_up_to(self, length);
        LW_TRY(status == LW_NO ? LW_OK : status);
    }
    return LW_OK;
}

static lw_status find_walks(win_judge *self) {
    lw_attempt *attempt = self->attempt;
    const lw_level *level = self->candidate->level;
    lw_job part;
    lw_stories stories = {0};
    bool is_outgrown;
    lw_begin_search(attempt, level, &part);
    lw_status status = lw_path_stories(lw_level_model(level), NULL,
                                       (size_t)LW_MIN(self->query.enough, MOST_STORIES) + 1, &part,
                                       &stories, attempt->error);
    status = lw_end_search(attempt, &part, status, &is_outgrown);
    for (size_t i = 0; status == LW_OK && i < stories.count; i++) {
        status =
            keep_if_unwanted(self, sequence_of(stories.items[i].commands, stories.steps), NULL);
    }
    lw_stories_release(&stories);
    return status;
}

lw_status lw_find_breaking_win(lw_attempt *attempt, lw_candidate *candidate,
                               const lw_requirement *requirement, lw_sequence *win) {
    const lw_level *level = candidate->level;
    lw_way own = {0};
    lw_way example = {0};
    bool is_outgrown = false;
    lw_status status;
    if (lw_makes_loops(attempt->recipe)) {
        status = lw_way_play(level, lw_sequence_commands(&candidate->solution), attempt->job, &own,
                             attempt->error);
        if (status == LW_OK) {
            status = lw_find_bypass(level, &(lw_ways){.items = &own, .count = 1}, requirement,
                                    attempt->job, &example, attempt->error);
        }
    } else {
        lw_job part;
        lw_begin_search(attempt, level, &part);
        status = lw_find_bypass(level, NULL, requirement, &part, &example, attempt->error);
        status = lw_end_search(attempt, &part, status, &is_outgrown);
    }
    is_outgrown |= example.commands.count > LW_MAX_SEQUENCE;
    win->count = 0;
    if (status == LW_OK && !is_outgrown) {
        *win = sequence_of(example.commands.items, example.commands.count);
    }
    lw_way_release(&own);
    lw_way_release(&example);
    return status > LW_NO ? status : is_outgrown ? LW_NO : LW_OK;
}

static lw_status search(win_judge *self) {
    const lw_recipe *recipe = self->attempt->recipe;
    lw_candidate *candidate = self->candidate;
    LW_TRY(lw_makes_loops(recipe) ? find_loops(self) : find_walks(self));
    for (size_t i = 0; i < recipe->required.count && !candidate->unwanted_count; i++) {
        const lw_requirement *requirement = &recipe->required.items[i];
        lw_sequence win = {0};
        if (!is_excused(self, requirement)) {
            LW_TRY(lw_find_breaking_win(self->attempt, candidate, requirement, &win));
        }
        LW_TRY(win.count ? keep_if_unwanted(self, win, requirement) : LW_OK);
    }
    return LW_OK;
}

lw_status lw_find_unwanted_wins(lw_attempt *attempt, lw_candidate *candidate,
                                lw_unwanted_wins *known, lw_win_query query) {
    win_judge self = {.attempt = attempt, .candidate = candidate, .query = query, .known = known};
    lw_status status = replay(&self, known);
    if (status == LW_OK && !candidate->unwanted_count) {
        status = search(&self);
    }
    lw_runner_close(&self.runner);
    return status;
}
