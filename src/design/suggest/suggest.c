/* lw_suggest: sizes the level up, searches, and turns the best revisions into suggestions. */
#include "design/change.h"
#include "design/suggest/search.h"

#include <stdlib.h>
#include <string.h>

enum { DEFAULT_COUNT = 5, DEFAULT_BEAM = 6, DEFAULT_TRIALS = 20000 };

/* A trial may use this much, or so many times what the level itself took. */
#define LEAST_TRIAL_MEMORY ((size_t)128 << 20)
enum { TRIAL_MEMORY_FACTOR = 8 };

static lw_status settle_options(lw_suggest_options *options, lw_error *error) {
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
    int usual_changes = options->aim == LW_TIGHTER ? LW_MAX_CHANGES : 1;
    options->max_changes = options->max_changes ? options->max_changes : usual_changes;
    options->count = options->count ? options->count : DEFAULT_COUNT;
    options->beam = options->beam ? options->beam : DEFAULT_BEAM;
    options->max_trials = options->max_trials ? options->max_trials : DEFAULT_TRIALS;
    return LW_OK;
}

/* LW_NO when the level cannot be won. */
static lw_status size_up(lw_revision_search *search, lw_job *job, lw_error *error) {
    const lw_subject *original = &search->original;
    lw_job part; /* on one thread, as the trials will be, so that its memory is a fair measure */
    lw_job_begin_part(&part, job, 1, 0);
    lw_ways ways;
    lw_status status = lw_ways_find(original, LW_MAX_WAYS, &part, &ways, error);
    if (status == LW_OK) {
        search->before = lw_standing_of(original, &ways);
        status = lw_standing_rate(&search->before, original, &ways, &part, error);
    }
    if (status == LW_OK) {
        status = lw_standing_audit(&search->before, original, &ways, &part, error);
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
    if (a_limits != b_limits && lw_compare_standings(aim, &a->standing, &b->standing) == 0) {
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

/* Whether it does better than anything with fewer changes. */
static bool earns_its_changes(const lw_shortlist *by_depth, lw_aim aim,
                              const lw_revision *revision) {
    bool earns = revision->worthwhile;
    for (int depth = 0; depth + 1 < revision->change_count; depth++) {
        earns &=
            lw_compare_standings(aim, &revision->standing, &by_depth[depth].items[0].standing) < 0;
    }
    return earns;
}

static const lw_revision *next_earner(const lw_shortlist *by_depth, int depth, lw_aim aim,
                                      int *next) {
    const lw_shortlist *list = &by_depth[depth];
    while (*next < list->count && !earns_its_changes(by_depth, aim, &list->items[*next])) {
        ++*next;
    }
    return *next < list->count ? &list->items[*next] : NULL;
}

/* The best of a group, among them the best for each number of changes: a designer may well prefer
 * one change that does most of the work to three that do it all. */
static void choose(const lw_shortlist *by_depth, const lw_suggest_options *options,
                   finalists *chosen) {
    int next[LW_MAX_CHANGES] = {0};
    bool shown[LW_MAX_CHANGES] = {0};
    for (int room = options->count; room > 0; room--) {
        const lw_revision *best = NULL;
        int best_depth = 0;
        for (int depth = 0; depth < LW_MAX_CHANGES; depth++) {
            const lw_revision *head = next_earner(by_depth, depth, options->aim, &next[depth]);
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

/* A palette that is changed twice is shown once, as it ends up. */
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

static lw_status add_details(const lw_subject *revised, lw_suggestion *suggestion, lw_job *job,
                             lw_error *error) {
    lw_ways ways;
    lw_standing standing = {0};
    lw_status status = lw_ways_find(revised, 1, job, &ways, error);
    if (status == LW_OK && suggestion->figures.difficulty < 0) {
        status = lw_standing_rate(&standing, revised, &ways, job, error);
        suggestion->figures.difficulty = status == LW_OK ? standing.figures.difficulty : -1;
    }
    if (status == LW_OK) {
        status = lw_way_copy(&ways.items[0], &suggestion->best, error);
    }
    lw_ways_release(&ways);
    return status;
}

static lw_status make_suggestion(const lw_subject *original, const lw_revision *revision,
                                 lw_suggestion *suggestion, lw_job *job, lw_error *error) {
    *suggestion = (lw_suggestion){.changes_limits = lw_changes_limits(revision),
                                  .figures = revision->standing.figures};
    if (!copy_changes(revision, suggestion)) {
        return lw_fail_memory(error);
    }
    lw_subject revised;
    LW_TRY(lw_subject_vary(original, revision->changes, revision->change_count, &revised, error));
    bool has_time = lw_job_stop_code(job) == LW_E_NONE;
    lw_status status = has_time ? add_details(&revised, suggestion, job, error) : LW_OK;
    suggestion->level = revised.owned;
    revised.owned = NULL;
    lw_subject_close(&revised);
    return status;
}

static lw_status report_best(const lw_revision_search *search, lw_suggestions *suggestions,
                             lw_job *job, lw_error *error) {
    finalists chosen = {0};
    for (int group = 0; group < LW_GROUPS; group++) {
        choose(search->found[group], &search->options, &chosen);
    }
    suggestions->items = calloc(chosen.count + 1, sizeof *suggestions->items);
    if (!suggestions->items) {
        return lw_fail_memory(error);
    }
    for (; suggestions->count < chosen.count; suggestions->count++) {
        lw_suggestion *suggestion = &suggestions->items[suggestions->count];
        lw_status status = make_suggestion(&search->original, chosen.items[suggestions->count],
                                           suggestion, job, error);
        if (status != LW_OK) {
            release_suggestion(suggestion);
            return status == LW_NO ? lw_fail(error, LW_E_RULES, "the rules are not deterministic")
                                   : status;
        }
    }
    return LW_OK;
}

/* ---- Verdicts ---- */

static lw_status conclude(lw_suggestions *suggestions, lw_verdict verdict, lw_status status) {
    suggestions->verdict = verdict;
    return status;
}

static lw_status search_and_report(lw_revision_search *search, lw_suggestions *suggestions,
                                   lw_job *job, lw_error *error) {
    lw_status searched = lw_search_revisions(search, job, error);
    suggestions->tried = search->tried;
    suggestions->every_single = search->every_single;
    suggestions->depth = search->depth;
    if (searched == LW_INVALID) {
        return searched;
    }
    lw_status reported = report_best(search, suggestions, job, searched == LW_OK ? error : NULL);
    LW_TRY(searched);
    LW_TRY(reported);
    if (suggestions->count) {
        return conclude(suggestions, LW_SUGGEST_FOUND, LW_OK);
    }
    if (search->options.max_changes == 1 && search->every_single) {
        return conclude(suggestions, LW_SUGGEST_NO_SINGLE, LW_NO);
    }
    return conclude(suggestions, LW_SUGGEST_NOT_FOUND,
                    lw_fail(error, LW_E_GAVE_UP, "not found: no edit that was tried helps"));
}

static lw_status suggest(lw_revision_search *search, lw_suggestions *suggestions, lw_job *job,
                         lw_error *error) {
    lw_aim aim = search->options.aim;
    LW_TRY(
        lw_vocabulary_gather(&search->vocabulary, &search->original, search->options.with, error));
    lw_status winnable = size_up(search, job, error);
    lw_status solutions =
        winnable == LW_OK ? lw_solutions_win(&search->original, job, error) : winnable;
    if (solutions > LW_NO) {
        return solutions;
    }
    suggestions->before = search->before.figures;
    if (aim != LW_EASIER && solutions == LW_NO) {
        return conclude(suggestions,
                        winnable == LW_NO ? LW_SUGGEST_UNWINNABLE : LW_SUGGEST_SOLUTION_FAILS,
                        LW_NO);
    }
    if (aim == LW_TIGHTER && lw_is_tight(&search->before)) {
        return conclude(suggestions, LW_SUGGEST_ALREADY_TIGHT, LW_OK);
    }
    if (solutions == LW_NO) {
        search->before.figures.shortest = 0; /* so that any repair counts as easier */
    }
    return search_and_report(search, suggestions, job, error);
}

lw_status lw_suggest(const lw_level *level, const lw_rules_source *rules,
                     const lw_suggest_options *options, lw_job *job, lw_suggestions *suggestions,
                     lw_error *error) {
    lw_suggest_options settled = options ? *options : (lw_suggest_options){0};
    *suggestions = (lw_suggestions){.level = level, .verdict = LW_SUGGEST_CUT_SHORT};
    LW_TRY(settle_options(&settled, error));
    suggestions->aim = settled.aim;
    lw_revision_search *search = calloc(1, sizeof *search);
    if (!search) {
        return lw_fail_memory(error);
    }
    search->options = settled;
    lw_status status = lw_subject_open(level, rules, &search->original, error);
    if (status == LW_OK) {
        status = suggest(search, suggestions, job, error);
        lw_vocabulary_release(&search->vocabulary);
        lw_subject_close(&search->original);
    }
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
