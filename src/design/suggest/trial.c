/* Judges one revision, asking the cheapest questions first. */
#include "design/change.h"
#include "design/judge.h"
#include "design/suggest/search.h"

#include <string.h>

typedef struct trial {
    const lw_revision_search *search;
    const lw_hurdles *hurdles;
    lw_aim aim;
    lw_revision *revision;
    lw_level *revised;
    const lw_level_info *info; /* its */
    lw_loop *new_win;
    lw_ways ways;
    lw_job *job;
    lw_error *error;
} trial;

static lw_status holds(bool condition) {
    return condition ? LW_OK : LW_NO;
}

static lw_status clears_hurdles(const trial *self) {
    lw_revision *revision = self->revision;
    const lw_revision *incumbent = self->hurdles->incumbent;
    const lw_score *parent = &self->hurdles->parent->score;
    int progress = lw_compare_scores(self->aim, &revision->score, parent);
    /* Fewer wins on as many routes is no result, but the next change may build on it. */
    bool is_step =
        self->aim == LW_TIGHTER && progress == 0 &&
        (revision->score.wins < parent->wins || (parent->figures.shortcut && !parent->wins));
    revision->worthwhile = progress < 0;
    return holds((revision->worthwhile || is_step) &&
                 (!incumbent || lw_revision_precedes(self->aim, revision, incumbent)));
}

/* ---- What the designer meant ---- */

static lw_status keeps_goals(const trial *self) {
    const lw_level_info *before = lw_level_about(self->search->original);
    int kept = 0;
    for (int i = 0; i < before->goal_count * self->info->goal_count; i++) {
        kept += before->goals[i % before->goal_count] == self->info->goals[i / before->goal_count];
    }
    return holds(kept == before->goal_count);
}

/* A story tells actors by their numbers, which a change to any actor may shift. */
static bool has_same_story(const trial *self, const lw_way *before, const lw_way *after) {
    return before->key == after->key ||
           (self->revision->renumbers && before->beats == after->beats);
}

/* The same commands may bump their way to a win by another route, which is another solution. */
static bool is_kept(const trial *self, const lw_way *before, const lw_way *after) {
    if (!before->commands.count) {
        return true; /* it did not win */
    }
    bool by_story =
        !before->run.route_length || (self->aim == LW_TIGHTER && self->info->mode == LW_MODE_WALK);
    return before->run.route_length == after->run.route_length &&
           (!before->run.route_length ||
            memcmp(before->run.route, after->run.route,
                   before->run.route_length * sizeof *before->run.route) == 0) &&
           (!by_story || has_same_story(self, before, after));
}

static lw_status keeps_stated_runs(const trial *self) {
    const lw_revision_search *search = self->search;
    LW_TRY(holds(!self->info->unfit_solution));
    /* If some line did not fit the original, the runs are not those of the same lines. */
    bool compares = !lw_level_about(search->original)->unfit_solution;
    for (int i = 0; i < self->info->solution_count; i++) {
        lw_way run;
        lw_status status =
            lw_way_play(self->revised, self->info->solutions[i], self->job, &run, self->error);
        if (status == LW_OK && compares) {
            status = holds(is_kept(self, &search->stated[i].run, &run));
        }
        lw_way_release(&run);
        LW_TRY(status);
    }
    return LW_OK;
}

static lw_status keeps_requirements(const trial *self) {
    const lw_score *before = &self->search->before;
    lw_score *score = &self->revision->score;
    LW_TRY(lw_score_audit(score, self->revised, &self->ways, self->job, self->error));
    LW_TRY(holds(!(score->bypassed & ~before->bypassed) && !(score->absent & ~before->absent)));
    /* Of a requirement that some win still breaks, a stated solution must not become that win. */
    for (int i = 0; i < lw_level_about(self->search->original)->solution_count; i++) {
        uint64_t at_risk = self->search->stated[i].kept & score->bypassed;
        for (int entry = 0; entry < self->info->required_count; entry++) {
            LW_TRY(at_risk >> entry & 1
                       ? lw_win_keeps(self->revised, self->info->solutions[i],
                                      &self->info->required[entry], self->job, self->error)
                       : LW_OK);
        }
    }
    return LW_OK;
}

/* ---- Tightening ---- */

/* Whether it would clear the hurdles if all that is not yet known went its way. */
static lw_status might_clear(trial *self) {
    lw_figures best = {.routes = (int64_t)LW_MAX(self->ways.count, 1), .wins = self->ways.wins};
    int64_t intended = LW_MAX(lw_level_about(self->search->original)->solution_count, 1);
    self->revision->score = (lw_score){.figures = best,
                                       .wins = best.wins,
                                       .unintended = (size_t)LW_MAX(best.routes - intended, 0)};
    self->revision->familiar = true;
    return clears_hurdles(self);
}

/* Only a change to the map can let a new loop win. */
static lw_status has_no_likely_new_win(const trial *self) {
    return lw_changes_limits(self->revision)
               ? LW_OK
               : lw_likely_wins_are_shared(self->revised, self->hurdles->known->level,
                                           self->hurdles->suspects, self->revision->latest,
                                           self->job, self->new_win, self->error);
}

/* If the known wins are complete, this leaves the ways that the revision has unless a new loop
 * wins it. If not, they are one a route, and can only show that it has too many. */
static lw_status screen_loops(trial *self) {
    const lw_known_wins *known = self->hurdles->known;
    size_t most = self->hurdles->most_ways;
    LW_TRY(has_no_likely_new_win(self));
    if (!known->complete && known->count <= most) {
        return LW_OK;
    }
    lw_status status =
        lw_known_wins_list(known, self->revised, most, self->job, &self->ways, self->error);
    LW_TRY(status == LW_NO && !known->complete ? LW_OK : status);
    LW_TRY(holds(!self->ways.capped));
    LW_TRY(might_clear(self));
    if (!known->complete) {
        lw_ways_release(&self->ways);
    }
    return LW_OK;
}

/* Whatever shuts a shortcut has to stop this one. */
static lw_status stops_shortcut(const trial *self) {
    lw_commands walk = self->hurdles->shortcut;
    lw_status status =
        walk.count ? lw_way_play(self->revised, walk, self->job, NULL, self->error) : LW_NO;
    return status <= LW_NO ? holds(status == LW_NO) : status;
}

static lw_status lets_no_new_loop_win(const trial *self) {
    const lw_known_wins *known = self->hurdles->known;
    if (!known || lw_changes_limits(self->revision)) {
        return LW_OK;
    }
    return known->complete ? lw_wins_are_only(self->revised, &self->ways, known->level, self->job,
                                              self->new_win, self->error)
                           : lw_wins_are_shared(self->revised, &self->ways, known->level, self->job,
                                                self->error);
}

static bool only_tightens(const trial *self) {
    const lw_figures *before = &self->search->before.figures;
    return self->aim != LW_TIGHTER ||
           (self->ways.shortest >= before->shortest && self->ways.wins <= before->wins);
}

/* ---- Harder and easier ---- */

/* The computed difficulty can be moved by a change that a player would not notice, or by one that
 * leaves no puzzle. */
static lw_status changes_the_puzzle_fairly(const trial *self) {
    const lw_score *before = &self->search->before;
    const lw_score *after = &self->revision->score;
    bool allows_shortcut = self->aim == LW_EASIER && self->info->max_routes == LW_UNLIMITED;
    LW_TRY(holds(allows_shortcut || after->figures.shortcut <= before->figures.shortcut));
    if (self->aim == LW_EASIER) {
        return holds(after->length * 4 >= before->length * 3);
    }
    return holds(after->wins != before->wins ||
                 after->figures.shortest != before->figures.shortest ||
                 !self->revision->won_before);
}

/* ---- The whole ---- */

/* LW_NO when there are no ways, too many, or the counts rule the revision out. */
static lw_status list_ways(trial *self, size_t cap) {
    bool may_pass_cap = cap > LW_MAX_WAYS;
    if (may_pass_cap && self->info->mode == LW_MODE_LOOP) {
        LW_TRY(lw_ways_count(self->revised, self->job, &self->ways, self->error));
        LW_TRY(holds(only_tightens(self)));
    }
    LW_TRY(
        lw_ways_list(self->revised, LW_MIN(cap, LW_MAX_WAYS), self->job, &self->ways, self->error));
    return holds((may_pass_cap || !self->ways.capped) && only_tightens(self));
}

static lw_status play_on_original(const trial *self) {
    lw_revision *revision = self->revision;
    revision->familiar = revision->won_before = true;
    if (lw_changes_limits(revision)) {
        return LW_OK; /* its palette may be another */
    }
    const lw_way *shortest = &self->ways.items[0];
    lw_way run;
    lw_status status =
        lw_way_play(self->search->original, shortest->commands, self->job, &run, self->error);
    revision->won_before = status == LW_OK;
    revision->familiar = status == LW_OK && run.key == shortest->key;
    lw_way_release(&run);
    return status == LW_NO ? LW_OK : status;
}

static lw_status judge(trial *self) {
    const lw_known_wins *known = self->hurdles->known;
    lw_score *score = &self->revision->score;
    LW_TRY(keeps_goals(self));
    LW_TRY(keeps_stated_runs(self));
    LW_TRY(known ? screen_loops(self) : stops_shortcut(self));
    LW_TRY(known && known->complete ? holds(only_tightens(self))
                                    : list_ways(self, self->hurdles->most_ways));
    LW_TRY(lw_score_make(score, self->revised, &self->ways, self->aim, self->job, self->error));
    LW_TRY(play_on_original(self));
    if (self->aim != LW_TIGHTER) {
        LW_TRY(changes_the_puzzle_fairly(self));
        LW_TRY(lw_score_rate(score, self->revised, &self->ways, self->job, self->error));
        LW_TRY(holds(!(score->trivial & ~self->search->before.trivial)));
    }

    /* What follows takes searches, and can only make the revision look worse. */
    LW_TRY(clears_hurdles(self));
    LW_TRY(lets_no_new_loop_win(self));
    LW_TRY(keeps_requirements(self));
    return clears_hurdles(self);
}

lw_status lw_try_revision(const lw_revision_search *search, const lw_hurdles *hurdles,
                          lw_revision *revision, lw_loop *new_win, lw_job *job, lw_error *error) {
    trial self = {.search = search,
                  .hurdles = hurdles,
                  .aim = search->options.aim,
                  .revision = revision,
                  .new_win = new_win,
                  .job = job,
                  .error = error};
    LW_TRY(self.aim == LW_TIGHTER ? might_clear(&self) : LW_OK);
    LW_TRY(lw_level_vary(search->original, revision->changes, revision->change_count, &self.revised,
                         error));
    self.info = lw_level_about(self.revised);
    lw_status status = judge(&self);
    lw_ways_release(&self.ways);
    lw_level_destroy(self.revised);
    return status;
}
