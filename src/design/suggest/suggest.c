/* lw_suggest: sizes the level up, searches, and turns the best revisions into suggestions. */
#include "design/census.h"
#include "design/change.h"
#include "design/judge.h"
#include "design/suggest/search.h"
#include "level/level_data.h"
#include "walk/first_answer.h"

#include <stdlib.h>
#include <string.h>

enum { DEFAULT_COUNT = 5, DEFAULT_BEAM = 6, DEFAULT_TRIALS = 20000 };

/* A trial may use this much, or so many times what the level itself took. */
#define LEAST_TRIAL_MEMORY ((size_t)128 << 20)
enum { TRIAL_MEMORY_FACTOR = 8 };

static lw_status settle_options(lw_revision_search *search, lw_error *error) {
    lw_suggest_options *options = &search->options;
    if (options->aim < LW_TIGHTER || options->aim > LW_EASIER || options->max_trials < 0) {
        return lw_fail(error, LW_E_ARGUMENT, "the aim or the number of trials is out of range");
    }
    if (options->max_changes < 0 || options->max_changes > LW_MAX_CHANGES) {
        return lw_fail(error, LW_E_ARGUMENT, "a suggestion has 1 to %d changes", LW_MAX_CHANGES);
    }
    if (LW_MIN(options->count, options->beam) < 0 ||
        LW_MAX(options->count, options->beam) > LW_LONGEST_SHORTLIST) {
        return lw_fail(error, LW_E_ARGUMENT, "the count and the beam must each be from 1 to %d",
                       LW_LONGEST_SHORTLIST);
    }
    /* Left to itself, one round may make a change and its mirror image. */
    search->rounds = options->max_changes         ? options->max_changes
                     : options->aim == LW_TIGHTER ? LW_MAX_CHANGES
                                                  : 1;
    options->max_changes = options->max_changes ? options->max_changes : LW_MAX_CHANGES;
    options->count = options->count ? options->count : DEFAULT_COUNT;
    options->beam = options->beam ? options->beam : DEFAULT_BEAM;
    options->max_trials = options->max_trials ? options->max_trials : DEFAULT_TRIALS;
    return LW_OK;
}

/* Where the rules declare no exit, a lone piece that the hero wins on is taken for one. */
static void learn_exit(lw_materials *materials, const lw_draft *draft, const lw_way *win) {
    lw_cell last = win->run.route_length ? win->run.route[win->run.route_length - 1] : LW_NOWHERE;
    lw_stack stack = lw_pieces_at(materials, draft, last);
    if (!materials->exit && stack.count && stack.pieces[0]->kind->category != LW_ACTOR &&
        lw_count_pieces(draft, stack.pieces[0]->kind, NULL) == 1) {
        materials->exit = stack.pieces[0]->kind;
    }
}

/* LW_NO if some `solution` line does not win. */
static lw_status play_stated(lw_revision_search *search, lw_job *job, lw_error *error) {
    const lw_level_info *info = lw_level_about(search->original);
    search->stated = calloc((size_t)info->solution_count + 1, sizeof *search->stated);
    lw_status all = !search->stated ? lw_fail_memory(error) : info->unfit_solution ? LW_NO : LW_OK;
    for (int i = 0; all <= LW_NO && i < info->solution_count; i++) {
        lw_stated_run *stated = &search->stated[i];
        lw_status status =
            lw_way_play(search->original, info->solutions[i], job, &stated->run, error);
        all = LW_MAX(all, status);
        if (status != LW_OK) {
            lw_way_release(&stated->run);
        }
        for (int entry = 0; status == LW_OK && all <= LW_NO && entry < info->required_count;
             entry++) {
            lw_status kept = lw_win_keeps(search->original, info->solutions[i],
                                          &info->required[entry], job, error);
            stated->kept |= (uint64_t)(kept == LW_OK) << entry;
            all = kept > LW_NO ? kept : all;
        }
    }
    return all;
}

/* LW_NO when the level cannot be won. */
static lw_status size_up(lw_revision_search *search, lw_job *job, lw_error *error) {
    const lw_level *original = search->original;
    lw_job part; /* on one thread, as the trials will be, so that its memory is a fair measure */
    lw_job_begin_part(&part, job, 1, 0);
    lw_ways ways;
    lw_status status = lw_ways_find(original, LW_MAX_WAYS, &part, &ways, error);
    if (status == LW_OK) {
        learn_exit(&search->alternatives.materials, lw_level_draft(original), &ways.items[0]);
        status = lw_score_make(&search->before, original, &ways, search->options.aim, &part, error);
    }
    if (status == LW_OK) {
        status = lw_score_rate(&search->before, original, &ways, &part, error);
    }
    if (status == LW_OK) {
        status = lw_score_audit(&search->before, original, &ways, &part, error);
    }
    if (status == LW_OK && search->options.aim == LW_TIGHTER && !lw_is_tight(&search->before) &&
        lw_level_about(original)->mode == LW_MODE_LOOP) {
        status = lw_known_wins_make(&search->known, original, &ways, &part, error);
    }
    lw_ways_release(&ways);
    size_t peak = LW_MIN(lw_job_peak_memory(&part), SIZE_MAX / TRIAL_MEMORY_FACTOR);
    search->trial_memory = LW_MAX(LEAST_TRIAL_MEMORY, peak * TRIAL_MEMORY_FACTOR);
    return status;
}

/* ---- From revisions to suggestions ---- */

typedef struct finalists {
    size_t count;
    const lw_revision *items[LW_GROUPS * LW_LONGEST_SHORTLIST];
} finalists;

/* Between equals the map comes first: a limit is the duller way to get there. */
static bool comes_first(lw_aim aim, const lw_revision *a, const lw_revision *b) {
    bool a_limits = lw_changes_limits(a);
    bool b_limits = lw_changes_limits(b);
    if (a_limits != b_limits && lw_compare_scores(aim, &a->score, &b->score) == 0) {
        return b_limits;
    }
    return lw_revision_precedes(aim, a, b);
}

static void admit(finalists *chosen, lw_aim aim, const lw_revision *revision) {
    size_t place = chosen->count++;
    for (; place > 0 && comes_first(aim, revision, chosen->items[place - 1]); place--) {
        chosen->items[place] = chosen->items[place - 1];
    }
    chosen->items[place] = revision;
}

/* Whether it does better than anything with fewer changes, and than `rival` unless that is NULL. */
static bool earns_its_changes(const lw_shortlist *by_depth, const lw_revision *rival, lw_aim aim,
                              const lw_revision *revision) {
    bool earns = revision->worthwhile &&
                 (!rival || lw_compare_scores(aim, &revision->score, &rival->score) < 0);
    for (int depth = 0; depth + 1 < revision->rounds; depth++) {
        earns &= !by_depth[depth].count ||
                 lw_compare_scores(aim, &revision->score, &by_depth[depth].items[0].score) < 0;
    }
    return earns;
}

static const lw_revision *next_earner(const lw_shortlist *by_depth, int depth,
                                      const lw_revision *rival, lw_aim aim, int *next) {
    const lw_shortlist *list = &by_depth[depth];
    while (*next < list->count && !earns_its_changes(by_depth, rival, aim, &list->items[*next])) {
        ++*next;
    }
    return *next < list->count ? &list->items[*next] : NULL;
}

/* The best of a group, among them the best for each number of changes: a designer may well prefer
 * one change that does most of the work to three that do it all. */
static void choose(const lw_shortlist *by_depth, const lw_revision *rival,
                   const lw_suggest_options *options, int room, finalists *chosen) {
    int next[LW_MAX_CHANGES] = {0};
    bool shown[LW_MAX_CHANGES] = {0};
    for (; room > 0; room--) {
        const lw_revision *best = NULL;
        int best_depth = 0;
        for (int depth = 0; depth < LW_MAX_CHANGES; depth++) {
            const lw_revision *head =
                next_earner(by_depth, depth, rival, options->aim, &next[depth]);
            bool alike = best && shown[depth] == shown[best_depth];
            if (head && (!best || (alike ? lw_revision_precedes(options->aim, head, best)
                                         : !shown[depth]))) {
                best = head;
                best_depth = depth;
            }
        }
        if (!best) {
            return;
        }
        admit(chosen, options->aim, best);
        next[best_depth]++;
        shown[best_depth] = true;
    }
}

/* A key that is changed twice is shown once, as it ends up. */
static bool is_superseded(const lw_revision *revision, int index) {
    for (int later = index + 1; lw_changes_limits(revision) && later < revision->change_count;
         later++) {
        if (strcmp(revision->changes[later].key, revision->changes[index].key) == 0) {
            return true;
        }
    }
    return false;
}

static bool copy_changes(const lw_revision *revision, lw_suggestion *suggestion) {
    bool copied = true;
    for (int i = 0; i < revision->change_count; i++) {
        if (is_superseded(revision, i)) {
            continue;
        }
        lw_change *change = &suggestion->changes[suggestion->change_count++];
        *change = revision->changes[i];
        change->summary = lw_change_summary(change);
        change->text = lw_duplicate(change->text, strlen(change->text) + 1);
        copied &= change->summary && change->text;
    }
    return copied;
}

static void release_suggestion(lw_suggestion *suggestion) {
    for (int i = 0; i < suggestion->change_count; i++) {
        free((char *)suggestion->changes[i].summary);
        free((char *)suggestion->changes[i].text);
    }
    lw_level_destroy(suggestion->level);
    lw_way_release(&suggestion->best);
}

/* A stated solution is the one that the designer knows, so it is quoted rather than the shortest.
 */
static lw_status add_details(const lw_known_wins *known, lw_suggestion *suggestion, lw_job *job,
                             lw_error *error) {
    const lw_level *revised = suggestion->level;
    const lw_level_info *info = lw_level_about(revised);
    if (info->solution_count) {
        lw_job *replay = lw_job_create(NULL); /* it is known to win, even if `job` has stopped */
        lw_status played =
            replay ? lw_way_play(revised, info->solutions[0], replay, &suggestion->best, error)
                   : lw_fail_memory(error);
        lw_job_destroy(replay);
        LW_TRY(played);
        suggestion->best.intended = true;
    }
    lw_ways ways;
    lw_status status = known->complete
                           ? lw_known_wins_list(known, revised, LW_MAX_WAYS, job, &ways, error)
                           : lw_ways_find(revised, 1, job, &ways, error);
    if (status == LW_OK && !info->solution_count) {
        status = lw_way_copy(&ways.items[0], &suggestion->best, error);
    }
    if (status == LW_OK && suggestion->figures.difficulty < 0) {
        status = lw_figures_rate(&suggestion->figures, revised, &ways, job, error);
    }
    lw_ways_release(&ways);
    return status;
}

static finalists choose_finalists(const lw_revision_search *search) {
    const lw_suggest_options *options = &search->options;
    finalists chosen = {0};
    /* Last resorts must do what nothing else does, and leave room for what can be done without. */
    const lw_revision *rival = lw_best_unintrusive(search);
    choose(search->found[LW_GROUP_LAST_RESORT], rival, options,
           rival ? (options->count + 1) / 2 : options->count, &chosen);
    choose(search->found[LW_GROUP_MAP], NULL, options, options->count - (int)chosen.count, &chosen);
    choose(search->found[LW_GROUP_LIMITS], NULL, options, options->count, &chosen);
    return chosen;
}

/* Once the job has stopped, the rest are still listed, with fewer details. */
static lw_status report_best(const lw_revision_search *search, bool with_details,
                             lw_suggestions *suggestions, lw_job *job, lw_error *error) {
    suggestions->tried = search->tried;
    suggestions->every_single = search->every_single;
    suggestions->depth = search->depth;
    finalists chosen = choose_finalists(search);
    /* Each is a level, and as much again once it is written out. */
    size_t fit = LW_MIN(chosen.count, 1 + lw_job_memory_left(job) / (2 * search->level_memory));
    suggestions->items = calloc(fit + 1, sizeof *suggestions->items);
    if (!suggestions->items) {
        return lw_fail_memory(error);
    }
    lw_status worst = LW_OK;
    for (; suggestions->count < fit; suggestions->count++) {
        const lw_revision *revision = chosen.items[suggestions->count];
        lw_suggestion *made = &suggestions->items[suggestions->count];
        *made = (lw_suggestion){.changes_limits = lw_changes_limits(revision),
                                .figures = revision->score.figures};
        lw_status status = copy_changes(revision, made)
                               ? lw_level_vary(search->original, revision->changes,
                                               revision->change_count, &made->level, error)
                               : lw_fail_memory(error);
        if (status == LW_OK && with_details) {
            status = add_details(&search->known, made, job, error);
        }
        if (status != LW_OK && (status != LW_STOPPED || !made->level)) {
            release_suggestion(made);
            return status == LW_NO ? lw_fail(error, LW_E_RULES, "the rules are not deterministic")
                                   : status;
        }
        worst = LW_MAX(worst, status);
    }
    return worst;
}

typedef struct messenger {
    const lw_revision_search *search;
    const lw_suggestions *outline; /* with all but the items */
} messenger;

static lw_status show_best_so_far(void *user, lw_job *job, lw_error *error) {
    const messenger *self = user;
    const lw_suggest_options *options = &self->search->options;
    lw_suggestions so_far = *self->outline;
    lw_status status = report_best(self->search, false, &so_far, job, error);
    so_far.every_single = false;
    if (status == LW_OK && so_far.count && !options->on_found(options->user, &so_far)) {
        lw_job_cancel(job);
    }
    lw_suggestions_release(&so_far);
    return status;
}

/* ---- Verdicts ---- */

static lw_status conclude(lw_suggestions *suggestions, lw_verdict verdict, lw_status status) {
    suggestions->verdict = verdict;
    return status;
}

static lw_status search_and_report(lw_revision_search *search, lw_suggestions *suggestions,
                                   lw_job *job, lw_error *error) {
    messenger news = {search, suggestions};
    search->on_news = search->options.on_found ? show_best_so_far : NULL;
    search->user = &news;
    lw_status searched = lw_search_revisions(search, job, error);
    if (searched == LW_INVALID) {
        return searched;
    }
    lw_status reported =
        report_best(search, true, suggestions, job, searched == LW_OK ? error : NULL);
    LW_TRY(searched);
    LW_TRY(reported);
    if (suggestions->count) {
        return conclude(suggestions, LW_SUGGEST_FOUND, LW_OK);
    }
    if (search->rounds == 1 && search->every_single) {
        return conclude(suggestions, LW_SUGGEST_NO_SINGLE, LW_NO);
    }
    return conclude(suggestions, LW_SUGGEST_NOT_FOUND,
                    lw_fail(error, LW_E_GAVE_UP, "not found: no edit that was tried helps"));
}

static lw_status suggest(lw_revision_search *search, lw_suggestions *suggestions, lw_job *job,
                         lw_error *error) {
    lw_aim aim = search->options.aim;
    LW_TRY(lw_alternatives_gather(&search->alternatives, search->original, &search->options, job,
                                  error));
    lw_status winnable = size_up(search, job, error);
    suggestions->before = search->before.figures;
    if (winnable == LW_NO) {
        suggestions->dead_end = lw_dead_end_at_start(lw_level_model(search->original), job);
    }
    lw_status solutions = winnable > LW_NO ? winnable : play_stated(search, job, error);
    solutions = LW_MAX(solutions, winnable);
    if (solutions > LW_NO) {
        return solutions;
    }
    if (aim != LW_EASIER && solutions == LW_NO) {
        return conclude(suggestions,
                        winnable == LW_NO ? LW_SUGGEST_UNWINNABLE : LW_SUGGEST_SOLUTION_FAILS,
                        LW_NO);
    }
    if (aim == LW_TIGHTER && lw_is_tight(&search->before)) {
        return conclude(suggestions, LW_SUGGEST_ALREADY_TIGHT, LW_OK);
    }
    if (solutions == LW_NO) {
        /* So that any repair counts as easier. */
        search->before.figures.shortest = search->before.length = 0;
    }
    return search_and_report(search, suggestions, job, error);
}

lw_status lw_suggest(const lw_level *level, const lw_rules_source *rules,
                     const lw_suggest_options *options, lw_job *job, lw_suggestions *suggestions,
                     lw_error *error) {
    *suggestions = (lw_suggestions){
        .level = level, .verdict = LW_SUGGEST_CUT_SHORT, .dead_end.at = LW_NOWHERE};
    lw_revision_search *search = calloc(1, sizeof *search);
    if (!search) {
        return lw_fail_memory(error);
    }
    search->options = options ? *options : search->options;
    /* Levels are not the job's memory, so as much is set aside, untouched, for those that are alive
     * at once: this one, the one that a round builds on, and a trial's. */
    search->level_memory = lw_level_memory(level);
    void *set_aside = lw_job_alloc(job, 3, search->level_memory);
    lw_level *owned = NULL;
    lw_status status = set_aside ? settle_options(search, error) : lw_job_fail(job, error);
    if (status == LW_OK) {
        suggestions->aim = search->options.aim;
        status = lw_level_under(level, rules, &search->original, &owned, error);
    }
    if (status == LW_OK) {
        status = suggest(search, suggestions, job, error);
    }
    for (int i = 0; search->stated && i < lw_level_about(search->original)->solution_count; i++) {
        lw_way_release(&search->stated[i].run);
    }
    free(search->stated);
    free(search->known.loops);
    lw_alternatives_release(&search->alternatives);
    lw_level_destroy(owned);
    lw_job_free(job, set_aside);
    free(search);
    return status;
}

void lw_suggestions_release(lw_suggestions *suggestions) {
    for (size_t i = 0; i < suggestions->count; i++) {
        release_suggestion(&suggestions->items[i]);
    }
    free(suggestions->items);
    *suggestions = (lw_suggestions){0};
}
