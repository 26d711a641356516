/* Judges one revision, asking the cheapest questions first. */
#include "design/change.h"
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

static lw_status note_familiarity(const lw_revision_search *search, const lw_ways *ways,
                                  lw_revision *revision, lw_job *job, lw_error *error) {
    if (revision->changes[0].type == LW_CHANGE_KEY) {
        revision->familiar = true; /* the map is the same, though the palette may not be */
        return LW_OK;
    }
    lw_status status = lw_way_play(&search->original, ways->items[0].commands, job, NULL, error);
    revision->familiar = status == LW_OK;
    return status == LW_NO ? LW_OK : status;
}

static lw_status judge(const lw_revision_search *search, const lw_revision *parent,
                       const lw_subject *revised, const lw_ways *ways, lw_revision *revision,
                       lw_job *job, lw_error *error) {
    lw_aim aim = search->options.aim;
    const lw_standing *before = &search->before;
    lw_standing *standing = &revision->standing;
    *standing = lw_standing_of(revised, ways);
    if (aim != LW_TIGHTER) {
        LW_TRY(lw_standing_rate(standing, revised, ways, job, error));
        LW_TRY(holds(!(standing->trivial & ~before->trivial) &&
                     lw_compare_standings(aim, standing, &parent->standing) < 0));
    }
    LW_TRY(lw_standing_audit(standing, revised, job, error));
    LW_TRY(holds(!(standing->bypassed & ~before->bypassed)));

    /* Fewer wins on as many routes is no result, but the next change may build on it. */
    int progress = lw_compare_standings(aim, standing, &parent->standing);
    LW_TRY(holds(progress < 0 ||
                 (progress == 0 && standing->figures.wins < parent->standing.figures.wins)));
    revision->worthwhile = progress < 0;
    return note_familiarity(search, ways, revision, job, error);
}

lw_status lw_try_revision(const lw_revision_search *search, const lw_revision *parent, size_t cap,
                          lw_revision *revision, lw_job *job, lw_error *error) {
    lw_subject revised;
    LW_TRY(lw_subject_vary(&search->original, revision->changes, revision->change_count, &revised,
                           error));
    lw_ways ways = {0};
    lw_status status = lw_solutions_win(&revised, job, error);
    if (status == LW_OK) {
        status = list_ways(search, &revised, cap, &ways, job, error);
    }
    if (status == LW_OK) {
        status = judge(search, parent, &revised, &ways, revision, job, error);
    }
    lw_ways_release(&ways);
    lw_subject_close(&revised);
    return status;
}
