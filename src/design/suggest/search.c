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
    lw_status status;
} trial;

/* Tries one more change on one revision. */
typedef struct round_of_trials {
    lw_revision_search *search;
    int group;
    const lw_revision *parent;
    lw_yardstick yardstick; /* with no subject if it does not apply */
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

static void shortlist_offer(lw_shortlist *list, int size, lw_aim aim, const lw_revision *revision) {
    int vacant = contested_place(list, size, revision);
    if (vacant == list->count) {
        list->count++;
    } else if (!lw_revision_precedes(aim, revision, &list->items[vacant])) {
        return;
    }
    for (; vacant > 0 && lw_revision_precedes(aim, revision, &list->items[vacant - 1]); vacant--) {
        list->items[vacant] = list->items[vacant - 1];
    }
    list->items[vacant] = *revision;
}

static lw_hurdles set_hurdles(const round_of_trials *self, const lw_revision *revision) {
    const lw_revision_search *search = self->search;
    const lw_shortlist *list = self->shortlist;
    int place = contested_place(list, shortlist_size(search), revision);
    lw_hurdles hurdles = {self->parent, place < list->count ? &list->items[place] : NULL,
                          self->yardstick.subject ? &self->yardstick : NULL, 0};
    /* As unsigned, the -1 of a count past the cap, or of no stated limit, is the largest. */
    uint64_t most = (uint64_t)self->parent->standing.figures.routes;
    if (search->options.aim == LW_EASIER) {
        most = LW_MAX(most, (uint64_t)search->original.info->max_routes);
    } else if (search->options.aim == LW_TIGHTER && hurdles.rival) {
        most = LW_MIN(most, (uint64_t)hurdles.rival->standing.figures.routes);
    }
    hurdles.most_ways = (size_t)LW_MAX(1, LW_MIN(most, LW_MAX_WAYS + 1));
    return hurdles;
}

static lw_status run_trial(void *user, size_t index, lw_job *part, lw_error *error) {
    round_of_trials *self = user;
    trial *mine = &self->trials[index];
    lw_hurdles hurdles = set_hurdles(self, &mine->revision);
    mine->status = lw_try_revision(self->search, &hurdles, &mine->revision, part, error);
    /* A change that makes the level far too large to search is passed over. */
    bool too_large = mine->status > LW_NO && lw_job_stop_code(part->parent) == LW_E_NONE &&
                     (lw_job_stop_code(part) == LW_E_MEMORY || error->code == LW_E_TOO_LARGE);
    return too_large ? LW_NO : mine->status;
}

/* Changing what an earlier change made would only repeat a shorter revision. */
static bool undoes(const lw_revision *parent, const lw_change *change) {
    for (int i = 0; i < parent->change_count; i++) {
        const lw_change *earlier = &parent->changes[i];
        if (change->type == LW_CHANGE_KEY) {
            /* The palette is changed one command at a time. */
            if (strcmp(change->key, earlier->key) == 0 && strcmp(change->key, "commands") != 0) {
                return true;
            }
        } else if (earlier->type != LW_CHANGE_REMOVE && lw_same_cell(change->from, earlier->to)) {
            return true;
        }
    }
    return false;
}

static size_t fill_batch(round_of_trials *self, const lw_proposals *proposals, size_t *next) {
    size_t size = LW_MAX(FIRST_BATCH, LW_MIN(*next / 2, BATCH));
    size_t count = 0;
    for (; *next < proposals->count && count < size; ++*next) {
        const lw_proposal *proposal = &proposals->items[*next];
        if (!undoes(self->parent, &proposal->change)) {
            lw_revision revision = *self->parent;
            revision.changes[revision.change_count++] = proposal->change;
            revision.weight += proposal->weight;
            revision.family += proposal->family; /* a sum, as the order makes no difference */
            revision.serial = self->search->tried + count;
            self->trials[count++] = (trial){revision, LW_STOPPED};
        }
    }
    return count;
}

static bool has_enough(const round_of_trials *self) {
    const lw_suggest_options *options = &self->search->options;
    const lw_shortlist *list = self->shortlist;
    return options->aim == LW_TIGHTER && self->parent->change_count > 0 &&
           list->count >= options->count && lw_is_tight(&list->items[options->count - 1].standing);
}

static lw_status try_proposals(round_of_trials *self, const lw_proposals *proposals, lw_job *job,
                               lw_error *error) {
    static const char *const stages[] = {"single changes", "two changes", "three changes"};
    lw_revision_search *search = self->search;
    size_t room = LW_MAX(1, lw_job_memory_left(job) / search->trial_memory);
    lw_tasks tasks = {
        .run = run_trial,
        .user = self,
        .threads = (int)LW_MIN((size_t)lw_subject_threads(&search->original, job), room),
        .memory_each = search->trial_memory,
        .stage = stages[self->parent->change_count],
        .to = self->from,
    };
    lw_status status = LW_OK;
    for (size_t next = 0; status == LW_OK && next < proposals->count && !has_enough(self);) {
        tasks.count = fill_batch(self, proposals, &next);
        tasks.from = tasks.to;
        tasks.to = self->from + (self->to - self->from) * (double)next / (double)proposals->count;
        status = lw_run_tasks(&tasks, job, error);
        for (size_t i = 0; i < tasks.count; i++) {
            const trial *done = &self->trials[i];
            if (done->status == LW_OK) {
                shortlist_offer(self->shortlist, shortlist_size(search), search->options.aim,
                                &done->revision);
            }
            search->tried += done->status <= LW_NO;
            search->every_single &= done->status <= LW_NO || self->parent->change_count > 0;
        }
    }
    return status;
}

static lw_status prepare(round_of_trials *self, const lw_subject *parent, lw_proposals *proposals,
                         lw_job *job, lw_error *error) {
    lw_vocabulary *vocabulary = &self->search->vocabulary;
    lw_aim aim = self->search->options.aim;
    lw_ways ways = {0};
    lw_status status = lw_ways_list(parent, LW_MAX_WAYS, job, &ways, error);
    if (status <= LW_NO && self->group == LW_GROUP_LIMITS) {
        status = lw_propose_limit_changes(vocabulary, parent, &ways, aim, proposals, error);
    } else if (status <= LW_NO) {
        status = lw_propose_map_changes(vocabulary, parent, &ways, proposals, error);
        /* Lower limits need no yardstick, as they cannot let a new loop win. */
        if (status == LW_OK && aim == LW_TIGHTER && parent->info->mode == LW_MODE_LOOP) {
            status = lw_yardstick_make(&self->yardstick, parent, &ways, job, error);
        }
    }
    lw_ways_release(&ways);
    return status;
}

static lw_status play_round(round_of_trials *self, lw_job *job, lw_error *error) {
    lw_proposals proposals = {.most = (size_t)self->search->options.max_trials};
    self->yardstick = (lw_yardstick){0};
    lw_subject parent;
    lw_status status = lw_subject_vary(&self->search->original, self->parent->changes,
                                       self->parent->change_count, &parent, error);
    if (status == LW_OK) {
        status = prepare(self, &parent, &proposals, job, error);
    }
    if (status == LW_OK) {
        status = try_proposals(self, &proposals, job, error);
    }
    free(self->yardstick.loops);
    lw_subject_close(&parent);
    if (self->parent->change_count == 0 && (proposals.partial || status != LW_OK)) {
        self->search->every_single = false;
    }
    free(proposals.items);
    return status;
}

/* Tries `depth` changes: one more on each of the best revisions with one fewer. */
static lw_status deepen(round_of_trials *self, int depth, lw_job *job, lw_error *error) {
    lw_revision_search *search = self->search;
    const lw_revision unchanged = {.standing = search->before};
    const lw_revision *parents = &unchanged;
    int count = 1;
    if (depth > 1) {
        const lw_shortlist *previous = &search->found[self->group][depth - 2];
        bool is_done = search->options.aim == LW_TIGHTER && previous->count &&
                       lw_is_tight(&previous->items[0].standing);
        parents = previous->items;
        count = is_done ? 0 : LW_MIN(previous->count, search->options.beam);
    }
    self->shortlist = &search->found[self->group][depth - 1];
    for (int i = 0; i < count; i++) {
        self->parent = &parents[i];
        if (has_enough(self)) {
            break;
        }
        /* Changes to the limits are few, and get no share of the progress. */
        double share = self->group == LW_GROUP_MAP ? 1.0 / count : 0;
        self->from = (depth - 1 + i * share) / search->options.max_changes;
        self->to = self->from + share / search->options.max_changes;
        search->depth = depth;
        LW_TRY(play_round(self, job, error));
    }
    return LW_OK;
}

lw_status lw_search_revisions(lw_revision_search *search, lw_job *job, lw_error *error) {
    round_of_trials *self = malloc(sizeof *self); /* too large for wasm's stack */
    if (!self) {
        return lw_fail_memory(error);
    }
    self->search = search;
    search->every_single = true;
    lw_status status = LW_OK;
    for (int depth = 1; status == LW_OK && depth <= search->options.max_changes; depth++) {
        for (self->group = 0; status == LW_OK && self->group < LW_GROUPS; self->group++) {
            status = deepen(self, depth, job, error);
        }
    }
    free(self);
    return status;
}
