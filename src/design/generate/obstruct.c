/* Shutting out every win but the solution. Changes are judged by replaying the unwanted wins that
 * are known, and the solver is asked again only when all of those lose. */
#include "design/generate/unwanted_wins.h"

enum {
    WINS_REPLAYED = 32,
    PLACES_COMPARED = 5, /* before the best is taken, so that one piece may stop many wins */
    MOST_IDLE_ROUNDS = 14,
    ROUNDS_PER_COMMAND = 12,
    AGAINST_UNWANTED_WIN = 60,
};

typedef struct obstructor {
    lw_attempt *attempt;
    lw_candidate *current;
    lw_candidate trial, best;
    lw_unwanted_wins winning;
} obstructor;

static int worth(const lw_candidate *candidate) {
    return candidate->score - AGAINST_UNWANTED_WIN * candidate->unwanted_count;
}

/* LW_OK if the trial is still ready, and has fewer of the wins. */
static lw_status judge_trial(obstructor *self) {
    lw_attempt *attempt = self->attempt;
    lw_candidate *trial = &self->trial;
    LW_TRY(lw_evaluate(attempt, trial));
    if (!lw_is_ready(attempt, trial)) {
        return LW_NO;
    }
    lw_win_query query = {.enough = self->current->unwanted_count};
    LW_TRY(lw_replay_unwanted_wins(attempt, trial, &self->winning, query));
    return trial->unwanted_count < query.enough ? LW_OK : LW_NO;
}

static lw_status try_obstacle(obstructor *self, const lw_kind *kind) {
    LW_TRY(lw_candidate_copy(self->attempt, self->current, &self->trial));
    LW_TRY(kind ? lw_add_obstacle(self->attempt, self->current, kind, &self->trial)
                : lw_mutate(self->attempt, self->current, &self->trial));
    return judge_trial(self);
}

/* A walk that may be of any length steps round single walls. Those that it has no need of go again
 * as clutter. */
static lw_status wall_in(obstructor *self) {
    LW_TRY(lw_candidate_copy(self->attempt, self->current, &self->trial));
    LW_TRY(lw_wall_in_run(self->attempt, self->current, &self->trial));
    LW_TRY(judge_trial(self));
    lw_candidate_swap(&self->trial, self->current);
    return LW_OK;
}

/* Takes the best of a few places for one kind, or answers LW_NO. */
static lw_status play_round(obstructor *self) {
    const lw_kind *kind = lw_choose_obstacle(self->attempt);
    bool has_best = false;
    for (int i = 0; i < PLACES_COMPARED && !(has_best && !self->best.unwanted_count); i++) {
        lw_status status = try_obstacle(self, kind);
        if (status > LW_NO) {
            return status;
        }
        if (status == LW_OK && (!has_best || worth(&self->trial) > worth(&self->best))) {
            lw_candidate_swap(&self->best, &self->trial);
            has_best = true;
        }
    }
    if (has_best) {
        lw_candidate_swap(&self->best, self->current);
    }
    return has_best ? LW_OK : LW_NO;
}

static lw_status obstruct(obstructor *self, lw_unwanted_wins *known) {
    lw_attempt *attempt = self->attempt;
    int rounds = ROUNDS_PER_COMMAND * LW_MIN(self->current->solution.count, LW_MAX_LOOP);
    uint64_t most_work = attempt->work + lw_stage_allowance(attempt->recipe);
    lw_win_query query = {.enough = WINS_REPLAYED, .found = &self->winning};
    for (;;) {
        self->winning.added = 0;
        LW_TRY(lw_find_unwanted_wins(attempt, self->current, known, query));
        if (!self->winning.added) {
            return LW_OK;
        }
        const lw_requirement *broken = self->winning.items[0].broken;
        attempt->failure = broken ? (lw_failure){.lack = LW_LACKS_PROOF, .subject = broken->text}
                                  : (lw_failure){.lack = LW_LACKS_ONE_ROUTE};
        lw_status status =
            broken && !lw_makes_loops(attempt->recipe) && rounds-- > 0 ? wall_in(self) : LW_NO;
        for (int idle = 0; status == LW_NO && idle < MOST_IDLE_ROUNDS; idle++) {
            status = rounds-- > 0 && attempt->work < most_work ? play_round(self) : LW_NO;
        }
        LW_TRY(status);
    }
}

lw_status lw_shut_out_unwanted_wins(lw_attempt *attempt, lw_candidate *candidate,
                                    lw_unwanted_wins *known) {
    obstructor self = {.attempt = attempt, .current = candidate};
    attempt->failure = (lw_failure){.lack = LW_LACKS_ONE_ROUTE};
    lw_status status = obstruct(&self, known);
    lw_candidate_release(&self.trial);
    lw_candidate_release(&self.best);
    return status;
}
