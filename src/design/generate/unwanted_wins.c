/* The second stage of an attempt: shutting out every win but the solution. The solver only supplies
 * unwanted wins. Changes are judged by replaying those, and it is asked again when all lose. */
#include "design/generate/candidate.h"

#include "base/memory.h"
#include "loopwright/solve.h"
#include "model/runner.h"

#include <limits.h>
#include <string.h>

enum {
    WINS_ASKED_FOR = 8,
    MOST_WINS = 96,
    STEPS_PER_COMMAND = 50,
    CHANGES_COMPARED = 10, /* before the best is taken, so that one piece may stop several wins */
    AGAINST_UNWANTED_WIN = 60,
};

typedef struct known_wins {
    lw_annealer *annealer;
    lw_attempt *attempt;
    lw_sequence items[MOST_WINS];
    int count;
    int steps;
} known_wins;

static void note_cells(lw_candidate *candidate, const lw_run *run, bool noted[LW_MAX_CELLS]) {
    for (size_t i = 1; i < run->route_length; i++) {
        lw_cell cell = run->route[i];
        if (lw_level_contains(candidate->level, cell) && !noted[lw_cell_number(cell)]) {
            noted[lw_cell_number(cell)] = true;
            candidate->unwanted_cells.items[candidate->unwanted_cells.count++] = cell;
        }
    }
}

static lw_status open_runner(lw_attempt *attempt, const lw_level *level, lw_runner *runner) {
    bool loops = attempt->recipe->options.mode == LW_MODE_LOOP;
    lw_status status =
        lw_runner_open(runner, lw_level_model(level), loops, attempt->job, attempt->error);
    runner->narrates = !loops;
    return status;
}

static lw_status replay(known_wins *wins, lw_candidate *candidate, lw_runner *runner,
                        int score_to_beat, int *winning) {
    lw_error *error = wins->attempt->error;
    bool noted[LW_MAX_CELLS] = {0};
    LW_TRY(lw_runner_play(runner, lw_sequence_commands(&candidate->solution), NULL, error));
    uint64_t own_key = lw_runner_key(runner);
    candidate->unwanted_cells.count = 0;
    note_cells(candidate, &runner->run, noted);
    candidate->unwanted_cells.count = 0;
    /* The newest are the likeliest to win still, and so to settle the matter. */
    for (int i = wins->count - 1; i >= 0 && candidate->score >= score_to_beat; i--) {
        lw_status status =
            lw_runner_play(runner, lw_sequence_commands(&wins->items[i]), NULL, error);
        if (status == LW_NO) {
            continue;
        }
        LW_TRY(status);
        int length = runner->repeats ? wins->items[i].count : (int)runner->run.tally.ticks;
        bool shorter = length < candidate->solution.count;
        bool counts = runner->repeats || length == candidate->solution.count;
        bool differs = lw_runner_key(runner) != own_key;
        if (shorter && runner->repeats && !differs) {
            return LW_NO; /* it takes the solution's own route, so no wall can stop it */
        }
        if (shorter || (counts && differs)) {
            ++*winning;
            candidate->score -= AGAINST_UNWANTED_WIN;
            note_cells(candidate, &runner->run, noted);
        }
    }
    return candidate->score >= score_to_beat ? LW_OK : LW_NO;
}

/* Charges a candidate for the known unwanted wins that it still has, and says how many those are.
 * LW_NO as soon as it is seen to be no good. */
static lw_status charge_for_wins(known_wins *wins, lw_candidate *candidate, int score_to_beat,
                                 int *winning) {
    lw_runner runner;
    *winning = 0;
    lw_status status = open_runner(wins->attempt, candidate->level, &runner);
    if (status == LW_OK) {
        status = replay(wins, candidate, &runner, score_to_beat, winning);
    }
    lw_runner_close(&runner);
    return status;
}

static void add_win(known_wins *wins, lw_commands commands) {
    lw_sequence *win = &wins->items[wins->count++];
    win->count = (int)commands.count;
    memcpy(win->items, commands.items, commands.count);
}

typedef struct route_collector {
    known_wins *wins;
    lw_runner runner;
    lw_status status;
    uint64_t routes[WINS_ASKED_FOR];
    int route_count;
} route_collector;

static bool keep_if_new_route(void *user, const lw_win *win) {
    route_collector *self = user;
    lw_loop loop = win->loop;
    lw_commands commands = {loop.commands, (size_t)loop.length};
    self->status = lw_runner_play(&self->runner, commands, NULL, self->wins->attempt->error);
    uint64_t route = lw_runner_key(&self->runner);
    bool known = self->status != LW_OK;
    for (int i = 0; i < self->route_count; i++) {
        known |= self->routes[i] == route;
    }
    if (!known) {
        self->routes[self->route_count++] = route;
        add_win(self->wins, commands);
    }
    return self->status == LW_OK && self->route_count < WINS_ASKED_FOR;
}

/* Takes the simplest loops of the first few routes. A capped list of routes would do as well, but
 * which it holds is up to the solver, and a seed must always give the same level. */
static lw_status find_loops(known_wins *wins, const lw_level *level) {
    lw_attempt *attempt = wins->attempt;
    route_collector self = {.wins = wins};
    lw_status status = open_runner(attempt, level, &self.runner);
    if (status == LW_OK) {
        lw_win_filter filter = {.max_loop = lw_level_about(level)->max_loop};
        status = lw_each_win(lw_level_model(level), &filter, attempt->job, keep_if_new_route, &self,
                             attempt->error);
    }
    lw_runner_close(&self.runner);
    return status == LW_OK ? self.status : status;
}

/* LW_NO when there are too many to be worth going on. */
static lw_status find_wins(known_wins *wins, const lw_level *level) {
    lw_attempt *attempt = wins->attempt;
    if (wins->count + WINS_ASKED_FOR > MOST_WINS) {
        return LW_NO;
    }
    if (attempt->recipe->options.mode == LW_MODE_LOOP) {
        return find_loops(wins, level);
    }
    lw_ways ways = {0};
    lw_status status = lw_ways_list(level, WINS_ASKED_FOR, attempt->job, &ways, attempt->error);
    for (size_t i = 0; status == LW_OK && i < ways.count; i++) {
        add_win(wins, ways.items[i].commands);
    }
    lw_ways_release(&ways);
    return status;
}

/* Takes the best of a few changes, if it is any better. */
static lw_status improve(known_wins *wins, lw_candidate *best, int *winning) {
    lw_annealer *annealer = wins->annealer;
    int best_winning = *winning;
    best->score = annealer->current->score;
    for (int i = 0; i < CHANGES_COMPARED && best_winning; i++, wins->steps++) {
        int left = 0;
        lw_status status = lw_try_change(annealer);
        if (status == LW_OK) {
            bool worth_it = lw_is_ready(annealer->attempt, annealer->trial) &&
                            annealer->trial->score >= best->score;
            status = worth_it ? charge_for_wins(wins, annealer->trial, best->score, &left) : LW_NO;
        }
        if (status > LW_NO) {
            return status;
        }
        if (status == LW_OK) {
            lw_candidate_swap(best, annealer->trial);
            best_winning = left;
        }
    }
    if (best->draft) {
        lw_candidate_swap(best, annealer->current);
        *winning = best_winning;
    }
    return LW_OK;
}

lw_status lw_shut_out_unwanted_wins(lw_annealer *annealer) {
    lw_candidate *current = annealer->current;
    known_wins wins = {.annealer = annealer, .attempt = annealer->attempt};
    int most_steps = STEPS_PER_COMMAND * LW_MIN(current->solution.count, LW_MAX_LOOP);
    if (wins.attempt->budgeted) {
        LW_TRY(lw_tighten_budget(wins.attempt, current));
    }
    for (;;) {
        int winning = 0;
        LW_TRY(find_wins(&wins, current->level));
        current->score = lw_quality(wins.attempt, current);
        LW_TRY(charge_for_wins(&wins, current, INT_MIN, &winning));
        if (!winning) {
            return LW_OK;
        }
        while (winning) {
            lw_candidate best = {0};
            lw_status status = wins.steps < most_steps ? improve(&wins, &best, &winning) : LW_NO;
            lw_candidate_release(&best);
            LW_TRY(status);
        }
    }
}
