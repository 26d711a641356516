#include "design/difficulty/walk_player.h"

#include "base/memory.h"
#include "base/random.h"
#include "design/difficulty/bits.h"
#include "model/runner.h"
#include "walk/heap.h"

#include <string.h>

enum {
    FORESIGHT = 160, /* the strain of a false lead that can be seen through without playing it */
    MOST_PLAYERS = 12,
    MOST_POSITIONS = 40000,
    MOST_NODES = 40000,          /* for one player */
    MOST_NODES_TO_GO_ON = 20000, /* by all, after which no more begin */
    MOST_SURVEYED_POSITIONS = 2 * MOST_POSITIONS,
};

/* The last move of a run. The first node is the empty run. */
typedef struct node {
    uint32_t parent, position;
    lw_tally tally;
    uint32_t deeds;  /* moves that mattered; known once it is explored */
    uint32_t strain; /* of its move if it was explored; in the end, with all that follow it */
    uint8_t command;
    bool leads_on; /* to the win */
} node;

typedef struct player {
    lw_positions *positions;
    const lw_model *model;
    lw_job *job;
    lw_random random;
    node *nodes;
    size_t node_count, node_capacity;
    uint32_t *latest; /* for each position, one more than the last node there; or 0 */
    size_t latest_count, latest_capacity;
    lw_heap leads;
} player;

static bool cover_positions(player *self) {
    size_t count = self->positions->states.count;
    if (!LW_JOB_RESERVE(self->job, self->latest, self->latest_capacity, count)) {
        return false;
    }
    memset(self->latest + self->latest_count, 0,
           (count - self->latest_count) * sizeof *self->latest);
    self->latest_count = count;
    return true;
}

/* A position is worth coming back to only with more left of a limit. */
static bool is_news(const player *self, const node *next) {
    uint32_t latest = self->latest[next->position];
    if (!latest) {
        return true;
    }
    lw_tally before = self->nodes[latest - 1].tally;
    return (self->model->has_tick_limit && next->tally.ticks < before.ticks) ||
           (self->model->has_budget && next->tally.spent < before.spent);
}

/* Walking about is free, but each deed makes a lead less tempting. */
static void add_lead(player *self, node next) {
    if (!cover_positions(self)) {
        self->positions->failed = true;
    } else if (is_news(self, &next)) {
        uint64_t rank = (uint64_t)self->positions->gaps[next.position] + next.deeds;
        if (!LW_JOB_RESERVE(self->job, self->nodes, self->node_capacity, self->node_count + 1) ||
            !lw_heap_push(&self->leads, self->job, rank, (uint32_t)self->node_count)) {
            self->positions->failed = true;
            return;
        }
        self->nodes[self->node_count++] = next;
        self->latest[next.position] = (uint32_t)self->node_count;
    }
}

/* Makes the node's move and looks at every next one. True if one wins. */
static bool explore(player *self, uint32_t index) {
    node *here = &self->nodes[index];
    if (index) {
        lw_position_move made =
            lw_watched_move(self->positions, self->nodes[here->parent].position, here->command);
        here->strain = made.strain;
        here->deeds += made.matters;
    }
    node from = *here;
    int palette = self->model->palette_size;
    int first = lw_random_below(&self->random, palette);
    int stride = lw_random_chance(&self->random, 50) ? 1 : palette - 1;
    for (int i = 0; i < palette; i++) {
        int command = (first + i * stride) % palette;
        node next = {
            .parent = index,
            .position = lw_position_after(self->positions, from.position, command),
            .tally = {from.tally.ticks + 1, from.tally.spent + self->model->commands[command].cost},
            .deeds = from.deeds,
            .command = (uint8_t)command};
        if (next.position == LW_POSITION_WON) {
            return true;
        }
        if (lw_gap_at(self->positions, next.position) != LW_NEVER &&
            lw_limit_outcome(self->model, next.tally) == LW_UNFINISHED) {
            add_lead(self, next);
        }
    }
    return false;
}

/* Whatever branches off the run that ends at `last` is a false lead. */
static void add_false_leads(player *self, uint32_t last, lw_walk_effort *total) {
    node *nodes = self->nodes;
    for (uint32_t at = last; !nodes[at].leads_on; at = nodes[at].parent) {
        nodes[at].leads_on = true;
    }
    uint64_t foreseen = 0;
    uint64_t played = 0;
    for (size_t i = self->node_count; i-- > 1;) {
        node *parent = &nodes[nodes[i].parent];
        if (!parent->leads_on) {
            parent->strain += nodes[i].strain;
        } else if (!nodes[i].leads_on) {
            uint32_t in_the_head = LW_MIN(nodes[i].strain, (uint32_t)FORESIGHT);
            foreseen += in_the_head;
            played += nodes[i].strain - in_the_head;
        }
    }
    total->lead_bits += lw_bits(1 + (double)foreseen);
    total->try_bits += lw_bits(1 + (double)played / FORESIGHT);
}

static bool is_spent(const player *self) {
    return self->positions->failed || self->node_count >= MOST_NODES ||
           lw_positions_reach(self->positions, MOST_POSITIONS);
}

static bool play(player *self, lw_walk_effort *total) {
    self->node_count = self->latest_count = self->leads.count = 0;
    add_lead(self, (node){0});
    bool won = false;
    uint32_t last = 0;
    while (!won && self->leads.count && !is_spent(self)) {
        last = lw_heap_pop(&self->leads).item;
        won = explore(self, last);
    }
    if (self->node_count) {
        add_false_leads(self, last, total);
    }
    return won;
}

lw_walk_effort lw_play_walks(lw_positions *positions) {
    player self = {.positions = positions, .model = positions->model, .job = positions->job};
    lw_walk_effort total = {.gave_up = true};
    int players = 0;
    size_t nodes = 0;
    do {
        self.random = lw_random_stream(0, (uint64_t)players++);
        total.gave_up &= !play(&self, &total);
        nodes += self.node_count;
    } while (players < MOST_PLAYERS && nodes < MOST_NODES_TO_GO_ON && !is_spent(&self));
    lw_job_free(self.job, self.nodes);
    lw_job_free(self.job, self.latest);
    lw_job_free(self.job, self.leads.entries);
    return (lw_walk_effort){total.try_bits / players, total.lead_bits / players, total.gave_up};
}

static void note_happenings(lw_positions *positions, lw_table *sorts) {
    for (size_t i = 0; i < positions->events.count; i++) {
        const lw_event *event = &positions->events.items[i];
        bool is_rule = event->type == LW_EVENT_RULE;
        uint64_t sort[] = {event->type, is_rule ? (uint64_t)event->value : (uintptr_t)event->kind};
        if ((is_rule || event->matters) && lw_table_intern(sorts, sort) == LW_NO_ID) {
            positions->failed = true;
        }
    }
}

/* The other places that a move which matters can lead to, short of going back. */
static int count_temptations(lw_positions *positions, uint32_t before, uint32_t at, uint32_t next) {
    uint32_t met[LW_MAX_PALETTE + 3] = {before, at, next};
    int count = 3;
    for (int command = 0; command < positions->model->palette_size; command++) {
        uint32_t other = lw_position_after(positions, at, command);
        bool is_new = other < LW_POSITION_LOST;
        for (int i = 0; i < count; i++) {
            is_new &= met[i] != other;
        }
        if (is_new && lw_watched_move(positions, at, command).matters) {
            met[count++] = other;
        }
    }
    return count - 3;
}

lw_walk_survey lw_survey_walk(lw_positions *positions, lw_commands walk) {
    lw_walk_survey survey = {0};
    lw_table sorts = lw_table_of(positions->job, 2 * sizeof(uint64_t));
    uint32_t before = 0;
    uint32_t at = 0;
    for (size_t i = 0; i < walk.count && at < LW_POSITION_LOST && !survey.is_partial; i++) {
        uint32_t next = lw_position_after(positions, at, walk.items[i]);
        survey.choice_bits += lw_bits(1 + count_temptations(positions, before, at, next));
        lw_positions_watch(positions, at, walk.items[i]);
        note_happenings(positions, &sorts);
        survey.strain += lw_move_from(positions, at, walk.items[i])->strain;
        survey.is_partial = lw_positions_reach(positions, MOST_SURVEYED_POSITIONS);
        before = at;
        at = next;
    }
    survey.happenings = (int)sorts.count;
    lw_table_release(&sorts);
    return survey;
}
