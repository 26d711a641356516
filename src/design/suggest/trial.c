/* Judges one revision, asking the cheapest questions first. */
#include "design/change.h"
#include "design/suggest/overlap.h"
#include "design/suggest/search.h"

static lw_status holds(bool condition) {
    return condition ? LW_OK : LW_NO;
}

static bool only_tightens(const lw_standing *before, const lw_ways *ways) {
    return ways->shortest >= before->figures.shortest && ways->wins <= before->figures.wins;
}

/* LW_NO when there are no ways, too many, or the counts rule the revision out. */
static lw_status list_ways(const lw_revision_search *search, const lw_subject *revised, size_t cap,
                           lw_ways *ways, lw_job *job, lw_error *error) {
    bool tightening = search->options.aim == LW_TIGHTER;
    bool may_pass_cap = cap > LW_MAX_WAYS;
    if (may_pass_cap && revised->info->mode == LW_MODE_LOOP) {
        LW_TRY(lw_ways_count(revised, job, ways, error));
        LW_TRY(holds(!tightening || only_tightens(&search->before, ways)));
    }
    LW_TRY(lw_ways_list(revised, LW_MIN(cap, LW_MAX_WAYS), job, ways, error));
    return holds((may_pass_cap || !ways->capped) &&
                 (!tightening || only_tightens(&search->before, ways)));
}

/* Plays the revision's shortest solution on the original, to see whether it is familiar. */
static lw_status play_on_original(const lw_revision_search *search, const lw_ways *ways,
                                  lw_revision *revision, lw_job *job, lw_error *error) {
    lw_way run;
    lw_status status = lw_way_play(&search->original, ways->items[0].commands, job, &run, error);
    revision->familiar = status == LW_OK && run.key == ways->items[0].key;
    lw_way_release(&run);
    return status == LW_NO ? LW_OK : status;
}

static lw_status clears(lw_aim aim, const lw_hurdles *hurdles, lw_revision *revision) {
    const lw_standing *parent = &hurdles->parent->standing;
    int progress = lw_compare_standings(aim, &revision->standing, parent);
    /* Fewer wins on as many routes is no result, but the next change may build on it. */
    bool is_step = aim == LW_TIGHTER && progress == 0 &&
                   revision->standing.figures.wins < parent->figures.wins;
    revision->worthwhile = progress < 0;
    return holds((revision->worthwhile || is_step) &&
                 (!hurdles->rival || lw_revision_precedes(aim, revision, hurdles->rival)));
}

typedef struct trial {
    const lw_revision_search *search;
    const lw_hurdles *hurdles;
    lw_revision *revision;
    lw_subject revised;
    lw_figures least; /* what the parent's loops alone show of it */
    lw_ways ways;
    lw_job *job;
    lw_error *error;
} trial;

/* Whether a tightening would clear the hurdles if all that is not yet known went its way. */
static lw_status might_clear(trial *self) {
    lw_figures best = self->least;
    best.routes = LW_MAX(best.routes, 1);
    int64_t intended = LW_MAX(self->search->original.info->solution_count, 1);
    self->revision->standing =
        (lw_standing){.figures = best, .unintended = (size_t)LW_MAX(best.routes - intended, 0)};
    self->revision->familiar = true;
    return clears(LW_TIGHTER, self->hurdles, self->revision);
}

static lw_status screen(trial *self) {
    const lw_yardstick *yardstick = self->hurdles->yardstick;
    LW_TRY(lw_yardstick_measure(yardstick, &self->revised, self->hurdles->most_ways, self->job,
                                &self->least, self->error));
    LW_TRY(holds(self->least.wins || !yardstick->complete));
    LW_TRY(might_clear(self));
    return yardstick->complete ? LW_OK
                               : lw_wins_are_shared(&self->revised, NULL, yardstick->subject,
                                                    self->job, self->error);
}

static lw_status lets_no_new_loop_win(trial *self) {
    const lw_yardstick *yardstick = self->hurdles->yardstick;
    return yardstick->complete ? holds(self->ways.wins == self->least.wins)
                               : lw_wins_are_shared(&self->revised, &self->ways, yardstick->subject,
                                                    self->job, self->error);
}

static lw_status judge(trial *self) {
    const lw_revision_search *search = self->search;
    const lw_hurdles *hurdles = self->hurdles;
    const lw_subject *revised = &self->revised;
    lw_aim aim = search->options.aim;
    lw_standing *standing = &self->revision->standing;
    LW_TRY(lw_solutions_win(revised, self->job, self->error));
    LW_TRY(hurdles->yardstick ? screen(self) : LW_OK);
    bool is_foreseen = hurdles->yardstick && hurdles->yardstick->complete;
    size_t cap = is_foreseen ? (size_t)self->least.routes : hurdles->most_ways;
    LW_TRY(list_ways(search, revised, cap, &self->ways, self->job, self->error));
    *standing = lw_standing_of(revised, &self->ways);
    if (aim != LW_TIGHTER) {
        LW_TRY(lw_standing_rate(standing, revised, &self->ways, self->job, self->error));
        LW_TRY(holds(!(standing->trivial & ~search->before.trivial)));
    }
    if (!lw_changes_limits(self->revision)) {
        LW_TRY(play_on_original(search, &self->ways, self->revision, self->job, self->error));
    }

    /* What follows takes searches, and can only make the revision look worse. */
    LW_TRY(clears(aim, hurdles, self->revision));
    LW_TRY(hurdles->yardstick ? lets_no_new_loop_win(self) : LW_OK);
    LW_TRY(lw_standing_audit(standing, revised, &self->ways, self->job, self->error));
    LW_TRY(holds(!(standing->bypassed & ~search->before.bypassed)));
    LW_TRY(holds(!(standing->absent & ~search->before.absent)));
    return clears(aim, hurdles, self->revision);
}

lw_status lw_try_revision(const lw_revision_search *search, const lw_hurdles *hurdles,
                          lw_revision *revision, lw_job *job, lw_error *error) {
    trial self = {
        .search = search, .hurdles = hurdles, .revision = revision, .job = job, .error = error};
    LW_TRY(search->options.aim == LW_TIGHTER ? might_clear(&self) : LW_OK);
    LW_TRY(lw_subject_vary(&search->original, revision->changes, revision->change_count,
                           &self.revised, error));
    lw_status status = judge(&self);
    lw_ways_release(&self.ways);
    lw_subject_close(&self.revised);
    return status;
}
