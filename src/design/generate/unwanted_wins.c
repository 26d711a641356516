/* The second stage of an attempt: shutting out every win but the plan. The solver only supplies
 * rivals. Changes are judged by replaying those, and it is asked again when all of them lose. */
#include "design/generate/search.h"

#include "base/memory.h"
#include "design/ways/ways.h"
#include "loopwright/solve.h"
#include "model/runner.h"

#include <limits.h>
#include <string.h>

enum {
    RIVALS_ASKED_FOR = 8,
    MOST_RIVALS = 96,
    STEPS_PER_COMMAND = 50,
    CHANGES_COMPARED = 10, /* before the best is taken, so that one piece may stop several rivals */
    AGAINST_RIVAL = 60,
};

typedef struct field {
    lw_climb *climb;
    lw_plan rivals[MOST_RIVALS];
    int count;
    int steps;
} field;

static void note_cells(lw_board *board, const lw_run *run, bool noted[LW_MAX_CELLS]) {
    for (size_t i = 1; i < run->route_length; i++) {
        if (!noted[lw_cell_number(run->route[i])]) {
            noted[lw_cell_number(run->route[i])] = true;
            board->rivals.items[board->rivals.count++] = run->route[i];
        }
    }
}

static lw_status replay(field *f, lw_board *board, lw_runner *runner, int score_to_beat,
                        int *winning) {
    lw_error *error = f->climb->attempt->error;
    bool noted[LW_MAX_CELLS] = {0};
    runner->narrates = !runner->repeats;
    LW_TRY(lw_runner_play(runner, lw_plan_commands(&board->plan), NULL, error));
    uint64_t own_key = lw_runner_key(runner);
    note_cells(board, &runner->run, noted);
    board->rivals.count = 0;
    /* The newest are the likeliest to win still, and so to settle the matter. */
    for (int i = f->count - 1; i >= 0 && board->score >= score_to_beat; i--) {
        lw_status status = lw_runner_play(runner, lw_plan_commands(&f->rivals[i]), NULL, error);
        if (status > LW_NO) {
            return status;
        }
        int length = runner->repeats ? f->rivals[i].count : (int)runner->run.tally.ticks;
        bool shorter = length < board->plan.count;
        bool counts = runner->repeats || length == board->plan.count;
        if (status == LW_OK && shorter && runner->repeats && lw_runner_key(runner) == own_key) {
            return LW_NO; /* it takes the plan's own route, so no wall can stop it */
        }
        if (status == LW_OK && (shorter || (counts && lw_runner_key(runner) != own_key))) {
            ++*winning;
            board->score -= AGAINST_RIVAL;
            note_cells(board, &runner->run, noted);
        }
    }
    return board->score >= score_to_beat ? LW_OK : LW_NO;
}

/* Charges a board for the known rivals that win on it, and says how many those are. LW_NO as soon
 * as it is seen to be no good. */
static lw_status face_rivals(field *f, lw_board *board, int score_to_beat, int *winning) {
    lw_attempt *attempt = f->climb->attempt;
    lw_subject subject = lw_subject_of(board->level);
    lw_runner runner;
    *winning = 0;
    lw_status status = lw_runner_open(&runner, subject.model, subject.info->mode == LW_MODE_LOOP,
                                      attempt->job, attempt->error);
    if (status == LW_OK) {
        status = replay(f, board, &runner, score_to_beat, winning);
    }
    lw_runner_close(&runner);
    return status;
}

static void add_rival(field *f, lw_commands commands) {
    lw_plan *rival = &f->rivals[f->count++];
    rival->count = (int)commands.count;
    memcpy(rival->items, commands.items, commands.count);
}

typedef struct scout {
    field *field;
    lw_runner runner;
    lw_status status;
    uint64_t routes[RIVALS_ASKED_FOR];
    int route_count;
} scout;

static bool keep_if_new_route(void *user, const lw_win *win) {
    scout *s = user;
    lw_loop loop = win->loop;
    lw_commands commands = {loop.commands, (size_t)loop.length};
    s->status = lw_runner_play(&s->runner, commands, NULL, s->field->climb->attempt->error);
    bool known = s->status != LW_OK;
    for (int i = 0; i < s->route_count; i++) {
        known |= s->routes[i] == lw_runner_key(&s->runner);
    }
    if (!known) {
        s->routes[s->route_count++] = lw_runner_key(&s->runner);
        add_rival(s->field, commands);
    }
    return s->status == LW_OK && s->route_count < RIVALS_ASKED_FOR;
}

/* Takes the simplest loops of the first few routes. A capped list of routes would do as well, but
 * which it holds is up to the solver, and a seed must always give the same level. */
static lw_status find_rival_loops(field *f, const lw_subject *subject) {
    lw_attempt *attempt = f->climb->attempt;
    scout s = {.field = f};
    lw_status status =
        lw_runner_open(&s.runner, subject->model, subject->info->mode == LW_MODE_LOOP, attempt->job,
                       attempt->error);
    if (status == LW_OK) {
        lw_win_filter filter = {.max_loop = subject->info->max_loop};
        status = lw_each_win(subject->model, &filter, attempt->job, keep_if_new_route, &s,
                             attempt->error);
    }
    lw_runner_close(&s.runner);
    return status == LW_OK ? s.status : status;
}

/* LW_NO when there are too many to be worth going on. */
static lw_status find_rivals(field *f) {
    lw_attempt *attempt = f->climb->attempt;
    lw_subject subject = lw_subject_of(f->climb->current->level);
    if (f->count + RIVALS_ASKED_FOR > MOST_RIVALS) {
        return LW_NO;
    }
    if (subject.info->mode == LW_MODE_LOOP) {
        return find_rival_loops(f, &subject);
    }
    lw_ways ways = {0};
    lw_status status =
        lw_ways_list(&subject, RIVALS_ASKED_FOR, attempt->job, &ways, attempt->error);
    for (size_t i = 0; status == LW_OK && i < ways.count; i++) {
        add_rival(f, ways.items[i].commands);
    }
    lw_ways_release(&ways);
    return status;
}

/* Takes the best of a few changes, if it is any better. */
static lw_status improve(field *f, lw_board *best, int *winning) {
    lw_climb *c = f->climb;
    int best_winning = *winning;
    best->score = c->current->score;
    for (int i = 0; i < CHANGES_COMPARED && best_winning; i++, f->steps++) {
        int left = 0;
        lw_status status = lw_try_change(c);
        if (status == LW_OK) {
            bool worth_it =
                lw_trace_is_ready(c->attempt, &c->trial->trace) && c->trial->score >= best->score;
            status = worth_it ? face_rivals(f, c->trial, best->score, &left) : LW_NO;
        }
        if (status > LW_NO) {
            return status;
        }
        if (status == LW_OK) {
            lw_board_swap(best, c->trial);
            best_winning = left;
        }
    }
    if (best->draft) {
        lw_board_swap(best, c->current);
        *winning = best_winning;
    }
    return LW_OK;
}

lw_status lw_shut_out_rivals(lw_climb *c) {
    field f = {.climb = c};
    int most_steps = STEPS_PER_COMMAND * LW_MIN(c->current->plan.count, LW_MAX_LOOP);
    if (c->attempt->budgeted) {
        LW_TRY(lw_tighten_budget(c->attempt, c->current));
    }
    for (;;) {
        int winning = 0;
        LW_TRY(find_rivals(&f));
        c->current->score = lw_board_appeal(c->attempt, c->current);
        LW_TRY(face_rivals(&f, c->current, INT_MIN, &winning));
        if (!winning) {
            return LW_OK;
        }
        while (winning) {
            lw_board best = {0};
            lw_status status = f.steps < most_steps ? improve(&f, &best, &winning) : LW_NO;
            lw_board_release(&best);
            LW_TRY(status);
        }
    }
}
