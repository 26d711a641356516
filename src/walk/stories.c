/* The stories of the shortest solutions. Each visit on such a solution gets the distinct beginnings
 * that reach it. Distinct beginnings stay distinct under one ending, so a visit never needs more
 * than the cap and one. */
#include "base/memory.h"
#include "model/story_table.h"
#include "walk/shortest.h"
#include "walk/tick_layers.h"

#include <stdlib.h>

#define HOPELESS INT64_MAX

enum { MANY_PREFIXES = 1 << 16 };

/* The best run that reaches a visit with one story so far. */
typedef struct story_prefix {
    lw_backlink backlink;
    uint32_t story, beat_count, effort;
    uint32_t next; /* at the same visit, or 0 */
    int64_t spent;
} story_prefix;

typedef struct node {
    int64_t to_pay; /* the least that a win in time still costs, or HOPELESS */
    uint32_t first, last;
    size_t count;
} node;

typedef struct story_search {
    lw_state_graph *states;
    lw_tick_layers layers;
    size_t cap;
    node *nodes; /* one for each visit, and the last for the win */
    lw_story_table stories;
    lw_table seen;          /* a node and a story; its number is the prefix's */
    story_prefix *prefixes; /* the first is the empty run */
    size_t capacity;
} story_search;

/* The node that a command leads to on a shortest solution, or LW_NO_ID; and its price. */
static uint32_t node_after(const story_search *self, const lw_timed_state *from, uint32_t next,
                           int command, int *price) {
    *price = next == LW_TO_WIN ? 0 : self->states->price[command];
    uint32_t to = next == LW_TO_WIN ? (uint32_t)self->layers.count
                                    : lw_tick_layers_find(&self->layers, next, from->ticks + 1);
    return to != LW_NO_ID && self->nodes[to].to_pay != HOPELESS ? to : LW_NO_ID;
}

static bool price_endings(story_search *self) {
    for (size_t index = self->layers.count; index--;) {
        const lw_timed_state *from = &self->layers.visits[index];
        const uint32_t *next = lw_state_graph_next(self->states, from->state);
        if (!next) {
            return false;
        }
        int64_t least = HOPELESS;
        for (int command = 0; command < self->states->model->palette_size; command++) {
            int price;
            uint32_t to = node_after(self, from, next[command], command, &price);
            if (to != LW_NO_ID) {
                least = LW_MIN(least, price + self->nodes[to].to_pay);
            }
        }
        self->nodes[index].to_pay = least <= self->states->budget - from->spent ? least : HOPELESS;
    }
    return true;
}

static bool record(story_search *self, uint32_t at, story_prefix run) {
    node *place = &self->nodes[at];
    uint32_t key[2] = {at, run.story};
    uint32_t fresh = self->seen.count;
    bool full = place->count > self->cap;
    uint32_t index = full ? lw_table_find(&self->seen, key) : lw_table_intern(&self->seen, key);
    if (index == LW_NO_ID) {
        return full;
    }
    if (index != fresh) {
        story_prefix *earlier = &self->prefixes[index];
        if (run.spent < earlier->spent ||
            (run.spent == earlier->spent && run.effort < earlier->effort)) {
            run.next = earlier->next;
            *earlier = run;
        }
        return true;
    }
    if (!LW_JOB_RESERVE(self->states->job, self->prefixes, self->capacity, (size_t)index + 1)) {
        return false;
    }
    self->prefixes[index] = run;
    *(place->count++ ? &self->prefixes[place->last].next : &place->first) = index;
    place->last = index;
    return true;
}

/* Carries every prefix of a visit through one command. */
static bool extend_prefixes(story_search *self, uint32_t from, int command, int price,
                            uint32_t to) {
    lw_state_graph *states = self->states;
    const uint64_t *beats;
    size_t beat_count;
    void *state = lw_state_graph_copy(states, self->layers.visits[from].state);
    if (lw_state_graph_narrate(states, state, command, &beats, &beat_count) == LW_STEP_STOPPED) {
        return false;
    }
    uint32_t index = self->nodes[from].first;
    for (size_t left = self->nodes[from].count; left--; index = self->prefixes[index].next) {
        story_prefix run = self->prefixes[index];
        run.backlink = (lw_backlink){index, (uint8_t)command};
        run.effort += command != states->idle;
        run.spent += price;
        run.beat_count += (uint32_t)beat_count;
        run.next = 0;
        if (self->nodes[to].to_pay <= states->budget - run.spent &&
            (!lw_story_extend(&self->stories, &run.story, beats, beat_count) ||
             !record(self, to, run) || lw_state_graph_should_stop(states))) {
            return false;
        }
    }
    return true;
}

/* Carries a visit's prefixes through every command of a shortest solution. With `cheapest_only`,
 * that is one command, and `*last` gets where it leads. */
static bool extend_visit(story_search *self, uint32_t index, bool cheapest_only, uint32_t *last) {
    const lw_timed_state *from = &self->layers.visits[index];
    const uint32_t *next = lw_state_graph_next(self->states, from->state);
    for (int command = 0; next && command < self->states->model->palette_size; command++) {
        int price;
        uint32_t to = node_after(self, from, next[command], command, &price);
        if (to == LW_NO_ID ||
            (cheapest_only && price + self->nodes[to].to_pay > self->nodes[index].to_pay)) {
            continue;
        }
        if (!extend_prefixes(self, index, command, price, to)) {
            return false;
        }
        if (cheapest_only) {
            *last = to;
            break;
        }
    }
    return next != NULL;
}

/* One visit that is past the cap settles the count, so once prefixes grow many, it alone goes on.
 */
static bool extend_all(story_search *self) {
    if (!record(self, 0, (story_prefix){.story = LW_EMPTY_STORY})) {
        return false;
    }
    bool is_settled = false;
    for (uint32_t index = 0, after; index < self->layers.count; index = after) {
        is_settled |= self->nodes[index].count > self->cap && self->seen.count > MANY_PREFIXES;
        after = index + 1;
        if (self->nodes[index].count && !extend_visit(self, index, is_settled, &after)) {
            return false;
        }
    }
    return true;
}

static int compare_ranks(const void *a, const void *b) {
    uint64_t first = *(const uint64_t *)a;
    uint64_t second = *(const uint64_t *)b;
    return (first > second) - (first < second);
}

static bool collect(story_search *self, lw_stories *stories) {
    const node *win = &self->nodes[self->layers.count];
    uint64_t *ranks = lw_job_alloc(self->states->job, win->count, sizeof *ranks);
    stories->items = calloc(win->count + 1, sizeof *stories->items);
    bool fine = ranks && stories->items;
    if (fine) {
        uint32_t index = win->first;
        for (size_t i = 0; i < win->count; i++, index = self->prefixes[index].next) {
            ranks[i] = (uint64_t)self->prefixes[index].beat_count << 32 | index;
        }
        qsort(ranks, win->count, sizeof *ranks, compare_ranks);
    }
    stories->capped = win->count > self->cap;
    while (fine && stories->count < LW_MIN(win->count, self->cap)) {
        stories->items[stories->count].method = self->states->method;
        lw_backlink last = self->prefixes[(uint32_t)ranks[stories->count]].backlink;
        fine = lw_state_graph_trace(self->states, &self->prefixes->backlink, sizeof *self->prefixes,
                                    last, true, &stories->items[stories->count++]);
    }
    lw_job_free(self->states->job, ranks);
    return fine;
}

static lw_status find_stories(lw_state_graph *states, size_t cap, lw_stories *stories) {
    states->wants_all_shortest = true;
    lw_status status = lw_shortest_walk(states, &stories->shortest);
    if (status != LW_OK) {
        lw_path_release(&stories->shortest);
        return status;
    }
    stories->steps = stories->shortest.steps;
    states->max_ticks = (uint32_t)stories->steps;
    story_search self = {.states = states,
                         .cap = cap,
                         .stories = lw_story_table_of(states->model, states->job),
                         .seen = lw_table_of(states->job, 2 * sizeof(uint32_t))};
    if (lw_tick_layers_build(&self.layers, states, true)) {
        self.nodes = lw_job_alloc(states->job, self.layers.count + 1, sizeof *self.nodes);
    }
    bool fine = self.nodes && price_endings(&self) && extend_all(&self) && collect(&self, stories);
    lw_tick_layers_release(&self.layers);
    lw_story_table_release(&self.stories);
    lw_table_release(&self.seen);
    lw_job_free(states->job, self.nodes);
    lw_job_free(states->job, self.prefixes);
    return fine ? LW_OK : LW_STOPPED;
}

lw_status lw_path_stories(const lw_model *model, const lw_origin *origin, size_t cap, lw_job *job,
                          lw_stories *stories, lw_error *error) {
    *stories = (lw_stories){0};
    if (!cap) {
        return lw_fail(error, LW_E_ARGUMENT, "the cap on stories must be 1 or more");
    }
    lw_state_graph states;
    lw_status status = lw_state_graph_open(&states, model, origin, job, error);
    if (status == LW_OK) {
        status = lw_state_graph_answer(&states, find_stories(&states, cap, stories), error);
    }
    if (status != LW_OK) {
        lw_paths_release(stories->items, stories->count);
        *stories = (lw_stories){.shortest = stories->shortest};
    }
    lw_state_graph_close(&states);
    return status;
}

void lw_stories_release(lw_stories *stories) {
    lw_paths_release(stories->items, stories->count);
    lw_path_release(&stories->shortest);
    *stories = (lw_stories){0};
}
