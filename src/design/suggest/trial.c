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

/* Plays the revision's shortest solution on the original: LW_OK if it wins there too. */
static lw_status play_on_original(const lw_revision_search *search, const lw_ways *ways,
                                  lw_revision *revision, lw_job *job, lw_error *error) {
    lw_way run;
    lw_status status = lw_way_play(&search->original, ways->items[0].commands, job, &run, error);
    revision->familiar = status == LW_OK && run.key == ways->items[0].key;
    lw_way_release(&run);
    return status;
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

static lw_status judge(const lw_revision_search *search, const lw_hurdles *hurdles,
                       const lw_subject *revised, const lw_ways *ways, lw_revision *revision,
                       lw_job *job, lw_error *error) {
    lw_aim aim = search->options.aim;
    const lw_standing *before = &search->before;
    lw_standing *standing = &revision->standing;
    *standing = lw_standing_of(revised, ways);
    if (aim != LW_TIGHTER) {
        LW_TRY(lw_standing_rate(standing, revised, ways, job, error));
        LW_TRY(holds(!(standing->trivial & ~before->trivial)));
    }
    /* Lower limits cannot let a new loop win, and their palette may not be the original's. */
    bool changes_map = !lw_changes_limits(revision);
    lw_status shared = changes_map ? play_on_original(search, ways, revision, job, error) : LW_OK;
    if (shared > LW_NO) {
        return shared;
    }

    /* What follows takes searches, and can only make the revision look worse. */
    LW_TRY(clears(aim, hurdles, revision));
    if (aim == LW_TIGHTER && changes_map && revised->info->mode == LW_MODE_LOOP) {
        LW_TRY(shared);
        LW_TRY(lw_wins_are_shared(revised, ways->wins, &search->original, job, error));
    }
    LW_TRY(lw_standing_audit(standing, revised, job, error));
    LW_TRY(holds(!(standing->bypassed & ~before->bypassed)));
    return clears(aim, hurdles, revision);
}

lw_status lw_try_revision(const lw_revision_search *search, const lw_hurdles *hurdles,
                          lw_revision *revision, lw_job *job, lw_error *error) {
    lw_subject revised;
    LW_TRY(lw_subject_vary(&search->original, revision->changes, revision->change_count, &revised,
                           error));
    lw_ways ways = {0};
    lw_status status = lw_solutions_win(&revised, job, error);
    if (status == LW_OK) {
        status = list_ways(search, &revised, hurdles->most_ways, &ways, job, error);
    }
    if (status == LW_OK) {
        status = judge(search, hurdles, &revised, &ways, revision, job, error);
    }
    lw_ways_release(&ways);
    lw_subject_close(&revised);
    return status;
}
