#include "design/suggest/search.h"

#include "design/change.h"
#include "design/suggest/proposals.h"
#include "design/tasks.h"

#include <stdlib.h>
#include <string.h>

/* What is learnt from one batch prunes the next, so the first are small. Their sizes are fixed so
 * that the number of threads cannot change the result. */
enum { FIRST_BATCH = 8, BATCH = 64 };

typedef struct trial {
    lw_revision revision;
    lw_loop new_win;
    lw_status status;
} trial;

/* Tries one more change on one revision. */
typedef struct round_of_trials {
    lw_revision_search *search;
    int group;
    const lw_revision *parent;
    lw_known_wins known; /* with no level if it does not apply */
    lw_ways ways;        /* the parent's */
    lw_suspects suspects;
    lw_shortlist *shortlist;
    double from, to; /* its share of the progress */
    trial trials[BATCH];
} round_of_trials;

static int shortlist_size(const lw_revision_search *search) {
    return LW_MAX(search->options.count, search->options.beam);
}

/* The place that a revision competes for: its family's, else a free one, else the last. */
static int contested_place(const lw_shortlist *list, int size, const lw_revision *revision) {
    int place = 0;
    while (place < list->count && list->items[place].family != revision->family) {
        place++;
    }
    return LW_MIN(place, size - 1);
}

/* Whether it was taken. */
static bool shortlist_offer(lw_shortlist *list, int size, lw_aim aim, const lw_revision *revision) {
    int vacant = contested_place(list, size, revision);
    if (vacant == list->count) {
        list->count++;
    } else if (!lw_revision_precedes(aim, revision, &list->items[vacant])) {
        return false;
    }
    for (; vacant > 0 && lw_revision_precedes(aim, revision, &list->items[vacant - 1]); vacant--) {
        list->items[vacant] = list->items[vacant - 1];
    }
    list->items[vacant] = *revision;
    return true;
}

static lw_hurdles set_hurdles(const round_of_trials *self, const lw_revision *revision) {
    const lw_revision_search *search = self->search;
    const lw_shortlist *list = self->shortlist;
    int place = contested_place(list, shortlist_size(search), revision);
    lw_hurdles hurdles = {.parent = self->parent,
                          .incumbent = place < list->count ? &list->items[place] : NULL,
                          .known = self->known.level ? &self->known : NULL,
                          .suspects = &self->suspects};
    /* As unsigned, the -1 of a count past the cap, or of no stated limit, is the largest. */
    uint64_t most = (uint64_t)self->parent->score.figures.routes;
    if (search->options.aim == LW_EASIER) {
        most = LW_MAX(most, (uint64_t)lw_level_about(search->original)->max_routes);
    } else if (search->options.aim == LW_TIGHTER && self->parent->score.figures.shortcut) {
        hurdles.shortcut = self->ways.items[0].commands;
        most = UINT64_MAX; /* what is left once it is shut may have any number of stories */
    } else if (search->options.aim == LW_TIGHTER && hurdles.incumbent &&
               !hurdles.incumbent->score.figures.shortcut) {
        most = LW_MIN(most, (uint64_t)hurdles.incumbent->score.figures.routes);
    }
    hurdles.most_ways = (size_t)LW_MAX(1, LW_MIN(most, LW_MAX_WAYS + 1));
    return hurdles;
}

static lw_status run_trial(void *user, size_t index, lw_job *part, lw_error *error) {
    round_of_trials *self = user;
    trial *mine = &self->trials[index];
    lw_hurdles hurdles = set_hurdles(self, &mine->revision);
    mine->status =
        lw_try_revision(self->search, &hurdles, &mine->revision, &mine->new_win, part, error);
    /* A change that makes the level far too large to search is passed over. */
    bool too_large = mine->status > LW_NO && lw_job_stop_code(part->parent) == LW_E_NONE &&
                     (lw_job_stop_code(part) == LW_E_MEMORY || error->code == LW_E_TOO_LARGE);
    return too_large ? LW_NO : mine->status;
}

/* What a trial finds out, as it passes between peers. */
typedef struct trial_outcome {
    lw_status status;
    lw_score score;
    bool won_before, familiar, worthwhile;
    lw_loop new_win;
} trial_outcome;

static void save_outcome(void *user, size_t index, void *outcome) {
    const trial *done = &((const round_of_trials *)user)->trials[index];
    const lw_revision *revision = &done->revision;
    *(trial_outcome *)outcome =
        (trial_outcome){done->status,       revision->score,      revision->won_before,
                        revision->familiar, revision->worthwhile, done->new_win};
}

static void load_outcome(void *user, size_t index, const void *outcome) {
    trial *done = &((round_of_trials *)user)->trials[index];
    const trial_outcome *found = outcome;
    done->status = found->status;
    done->revision.score = found->score;
    done->revision.won_before = found->won_before;
    done->revision.familiar = found->familiar;
    done->revision.worthwhile = found->worthwhile;
    done->new_win = found->new_win;
}

/* Such a key is changed one entry at a time. */
static bool is_list(const char *key) {
    return !strcmp(key, "commands") || !strcmp(key, "slots") || !strcmp(key, "stock");
}

/* Changing what an earlier change made would only repeat a shorter revision. */
static bool undoes(const lw_revision *parent, const lw_change *change) {
    for (int i = 0; i < parent->change_count; i++) {
        const lw_change *earlier = &parent->changes[i];
        if (change->type == LW_CHANGE_KEY) {
            if (strcmp(change->key, earlier->key) == 0 && !is_list(change->key)) {
                return true;
            }
        } else if (earlier->type != LW_CHANGE_REMOVE && lw_same_cell(change->from, earlier->to)) {
            return true;
        }
    }
    return false;
}

/* False if the proposal cannot follow the revision's changes. */
static bool extend(const lw_revision_search *search, lw_revision *revision,
                   const lw_proposal *proposal) {
    if (revision->change_count + proposal->change_count > search->options.max_changes) {
        return false;
    }
    for (int i = 0; i < proposal->change_count; i++) {
        const lw_change *change = &proposal->changes[i];
        if (undoes(revision, change)) {
            return false;
        }
        revision->changes[revision->change_count++] = *change;
    }
    revision->rounds++;
    revision->latest = proposal->identity;
    revision->renumbers |= proposal->changes_actor;
    revision->weight += proposal->weight;
    revision->family += proposal->family; /* a sum, as the order makes no difference */
    return true;
}

static size_t fill_batch(round_of_trials *self, const lw_proposals *proposals, size_t *next) {
    size_t size = LW_MAX(FIRST_BATCH, LW_MIN(*next / 2, BATCH));
    size_t count = 0;
    for (; *next < proposals->count && count < size; ++*next) {
        lw_revision revision = *self->parent;
        revision.serial = self->search->tried + count;
        if (extend(self->search, &revision, &proposals->items[*next])) {
            self->trials[count++] = (trial){.revision = revision, .status = LW_STOPPED};
        }
    }
    return count;
}

static bool has_enough(const round_of_trials *self) {
    const lw_suggest_options *options = &self->search->options;
    const lw_shortlist *list = self->shortlist;
    return options->aim == LW_TIGHTER && self->parent->change_count > 0 &&
           list->count >= options->count && lw_is_tight(&list->items[options->count - 1].score);
}

/* Whether there is anything new to suggest. */
static bool learn_from_batch(round_of_trials *self, size_t count) {
    lw_revision_search *search = self->search;
    bool has_news = false;
    for (const trial *done = self->trials; done < self->trials + count; done++) {
        has_news |= done->status == LW_OK &&
                    shortlist_offer(self->shortlist, shortlist_size(search), search->options.aim,
                                    &done->revision) &&
                    done->revision.worthwhile;
        lw_suspect(&self->suspects, done->revision.latest, &done->new_win);
        search->tried += done->status <= LW_NO;
        search->every_single &= done->status <= LW_NO || self->parent->change_count > 0;
    }
    return has_news;
}

static lw_status try_proposals(round_of_trials *self, const lw_proposals *proposals, lw_job *job,
                               lw_error *error) {
    static const char *const stages[] = {"single changes", "two changes", "three changes"};
    lw_revision_search *search = self->search;
    size_t room =
        LW_MAX(1, lw_job_memory_left(job) / (search->trial_memory + search->level_memory));
    lw_tasks tasks = {
        .run = run_trial,
        .user = self,
        .threads = (int)LW_MIN((size_t)lw_task_threads(search->original, job), room),
        .memory_each = search->trial_memory,
        .stage = stages[self->parent->change_count],
        .to = self->from,
        .outcome_size = sizeof(trial_outcome),
        .save_outcome = save_outcome,
        .load_outcome = load_outcome,
    };
    lw_status status = LW_OK;
    for (size_t next = 0; status == LW_OK && next < proposals->count && !has_enough(self);) {
        tasks.count = fill_batch(self, proposals, &next);
        tasks.from = tasks.to;
        tasks.to = self->from + (self->to - self->from) * (double)next / (double)proposals->count;
        status = lw_run_tasks(&tasks, job, error);
        if (learn_from_batch(self, tasks.count) && status == LW_OK && search->on_news) {
            status = search->on_news(search->user, job, error);
        }
    }
    return status;
}

/* Lists the parent's ways and, if it is a loop to be tightened, its wins. */
static lw_status study_parent(round_of_trials *self, const lw_level *parent, lw_job *job,
                              lw_error *error) {
    const lw_known_wins *original = &self->search->known;
    if (original->complete) {
        LW_TRY(lw_known_wins_narrow(&self->known, parent, original, job, error));
        return lw_known_wins_list(&self->known, parent, LW_MAX_WAYS, job, &self->ways, error);
    }
    LW_TRY(lw_ways_list(parent, LW_MAX_WAYS, job, &self->ways, error));
    return original->level ? lw_known_wins_make(&self->known, parent, &self->ways, job, error)
                           : LW_OK;
}

static lw_status prepare(round_of_trials *self, const lw_level *parent, lw_proposals *proposals,
                         lw_job *job, lw_error *error) {
    lw_alternatives *alternatives = &self->search->alternatives;
    lw_status status = study_parent(self, parent, job, error);
    if (status > LW_NO) {
        return status;
    }
    return self->group == LW_GROUP_LIMITS
               ? lw_propose_limit_changes(alternatives, parent, &self->ways,
                                          self->search->options.aim, proposals, error)
               : lw_propose_map_changes(alternatives, parent, &self->ways, proposals, error);
}

static lw_status play_round(round_of_trials *self, lw_job *job, lw_error *error) {
    lw_proposals proposals = {job, (size_t)self->search->options.max_trials,
                              .scope = self->group != LW_GROUP_LAST_RESORT ? LW_UNINTRUSIVE
                                       : self->parent->rounds              ? LW_ANY_CHANGE
                                                                           : LW_ONLY_INTRUSIVE};
    self->known = (lw_known_wins){0};
    lw_level *parent = NULL;
    lw_status status = lw_level_vary(self->search->original, self->parent->changes,
                                     self->parent->change_count, &parent, error);
    if (status == LW_OK) {
        status = prepare(self, parent, &proposals, job, error);
    }
    if (status == LW_OK) {
        status = try_proposals(self, &proposals, job, error);
    }
    free(self->known.loops);
    lw_ways_release(&self->ways);
    lw_level_destroy(parent);
    if (self->parent->change_count == 0 && (proposals.partial || status != LW_OK)) {
        self->search->every_single = false;
    }
    lw_job_free(job, proposals.items);
    return status;
}

/* Plays round `depth`: one more proposal on each of the best revisions of the round before. */
static lw_status deepen(round_of_trials *self, int depth, lw_job *job, lw_error *error) {
    lw_revision_search *search = self->search;
    const lw_revision unchanged = {.score = search->before};
    const lw_revision *parents = &unchanged;
    int count = 1;
    if (depth > 1) {
        const lw_shortlist *previous = &search->found[self->group][depth - 2];
        bool is_done = search->options.aim == LW_TIGHTER && previous->count &&
                       lw_is_tight(&previous->items[0].score);
        parents = previous->items;
        count = is_done ? 0 : LW_MIN(previous->count, search->options.beam);
    }
    self->shortlist = &search->found[self->group][depth - 1];
    for (int i = 0; i < count; i++) {
        self->parent = &parents[i];
        if (has_enough(self)) {
            break;
        }
        if (self->parent->change_count == search->options.max_changes) {
            continue;
        }
        /* Changes to the limits are few and the last resort is rare, so neither shows progress. */
        double share = self->group == LW_GROUP_MAP ? 1.0 / count : 0;
        self->from =
            self->group == LW_GROUP_LAST_RESORT ? 1 : (depth - 1 + i * share) / search->rounds;
        self->to = self->from + share / search->rounds;
        search->depth = LW_MAX(search->depth, self->parent->change_count + 1);
        LW_TRY(play_round(self, job, error));
    }
    return LW_OK;
}

const lw_revision *lw_best_unintrusive(const lw_revision_search *search) {
    const lw_revision *best = NULL;
    for (int i = 0; i < LW_GROUP_LAST_RESORT * LW_MAX_CHANGES; i++) {
        const lw_shortlist *list = &search->found[i / LW_MAX_CHANGES][i % LW_MAX_CHANGES];
        if (list->count && list->items[0].worthwhile &&
            (!best || lw_revision_precedes(search->options.aim, &list->items[0], best))) {
            best = &list->items[0];
        }
    }
    return best;
}

lw_status lw_search_revisions(lw_revision_search *search, lw_job *job, lw_error *error) {
    round_of_trials *self = calloc(1, sizeof *self); /* too large for wasm's stack */
    if (!self) {
        return lw_fail_memory(error);
    }
    self->search = search;
    search->every_single = true;
    lw_status status = LW_OK;
    for (int depth = 1; status == LW_OK && depth <= search->rounds; depth++) {
        for (self->group = 0; status == LW_OK && self->group < LW_GROUP_LAST_RESORT;
             self->group++) {
            status = deepen(self, depth, job, error);
        }
    }
    const lw_revision *best = lw_best_unintrusive(search);
    bool is_done = best && (search->options.aim != LW_TIGHTER || lw_is_tight(&best->score));
    self->group = LW_GROUP_LAST_RESORT;
    for (int depth = 1; status == LW_OK && !is_done && depth <= search->rounds; depth++) {
        status = deepen(self, depth, job, error);
    }
    free(self);
    return status;
}
