/* Each villager keeps the graph of the forecast states that it has met, and what it has learnt of
 * their distances from the way out. A* finds how long a plan is; then a depth-first walk, in the
 * order that breaks ties, finds which one it is. Later searches end at the states so settled. */
#include "rules/navigation/forecast.h"

#include "model/state_table.h"
#include "rules/navigation/crowd.h"
#include "rules/navigation/detour.h"
#include "rules/navigation/unreachable_proof.h"
#include "rules/phases.h"
#include "walk/heap.h"

#include <string.h>

enum { CHOICES = 5, STATES_BETWEEN_POLLS = 1 << 8 };
enum { FEW_STATES = 64, CELLS_A_STATE = 16 }; /* what a state costs, in cells flooded */
#define IS_OUT (UINT32_MAX - 1)
#define IS_DEAD (UINT32_MAX - 2)

static const int choices[CHOICES] = {LW_UP, LW_RIGHT, LW_DOWN, LW_LEFT, LW_NO_DIRECTION};

typedef struct node {
    uint32_t next[CHOICES];
    uint32_t distance; /* at most its steps to go, and exactly that once settled; or LW_NEVER */
    uint32_t depth;    /* in the search under way, from 1; otherwise 0 */
    uint8_t choice;
    bool expanded, settled;
} node;

typedef struct graph {
    lw_table states;
    node *nodes;
    size_t node_capacity;
} graph;

typedef struct lw_plans {
    uint32_t *scratch, *queue;
    size_t queue_capacity, bytes;
    lw_heap open;
    bool crowd_only_obstructs;
    graph graphs[]; /* one for each villager */
} lw_plans;

typedef struct search {
    lw_scratch *scratch;
    lw_plans *plans;
    graph *graph;
    int villager;
    bool is_obstructed; /* by a crowd that can only make its plan longer */
    size_t queued;
    uint32_t best;
} search;

static void forget_plans(lw_scratch *scratch) {
    lw_plans *plans = scratch->plans;
    if (!plans) {
        return;
    }
    for (int i = 0; i < lw_count_villagers(scratch->layout); i++) {
        lw_table_release(&plans->graphs[i].states);
        lw_job_free(scratch->job, plans->graphs[i].nodes);
    }
    lw_job_free(scratch->job, plans->scratch);
    lw_job_free(scratch->job, plans->queue);
    lw_job_free(scratch->job, plans->open.entries);
    lw_job_free(scratch->job, plans);
    scratch->plans = NULL;
}

static lw_plans *plans_of(lw_scratch *scratch) {
    /* Remembering is only for speed, so it gives way to the search that is using the tick. */
    if (scratch->plans && scratch->plans->bytes > lw_job_memory_left(scratch->job) / 8) {
        forget_plans(scratch);
    }
    if (!scratch->plans) {
        size_t count = (size_t)lw_count_villagers(scratch->layout);
        size_t state_size = scratch->layout->state_size;
        scratch->forget_plans = forget_plans;
        scratch->plans = lw_job_alloc(scratch->job, 1, sizeof(lw_plans) + count * sizeof(graph));
        if (!scratch->plans) {
            return NULL;
        }
        for (size_t i = 0; i < count; i++) {
            scratch->plans->graphs[i].states = lw_table_of(scratch->job, state_size);
        }
        scratch->plans->crowd_only_obstructs = lw_crowd_only_obstructs(scratch->layout);
        scratch->plans->scratch = lw_job_alloc(scratch->job, 1, state_size);
    }
    return scratch->plans->scratch ? scratch->plans : NULL;
}

void lw_forecast_step(lw_world *world, int villager, int direction) {
    if (direction != LW_NO_DIRECTION) {
        lw_world_move(world, villager, direction);
    }
    if (lw_is_present(world, villager)) {
        lw_advance_clocks(world);
        lw_tiles_act(world);
        lw_enemies_act(world);
    }
}

/* What is known of the scratch state's distance with nobody in the way. Spoils that state. */
static uint32_t unobstructed_distance(const search *in) {
    lw_crowd_clear(in->scratch->layout, in->plans->scratch);
    uint32_t id = lw_table_find(&in->graph->states, in->plans->scratch);
    return id == LW_NO_ID ? 0 : in->graph->nodes[id].distance;
}

/* The node for the scratch state, less what cannot affect a forecast; IS_DEAD if it is cut off. */
static uint32_t intern(const search *in) {
    const lw_layout *layout = in->scratch->layout;
    graph *known = in->graph;
    if (layout->promises & LW_IGNORES_ROTATION) {
        lw_field_set(in->plans->scratch, layout->actors[lw_player_of(layout)].facing, 0);
    }
    uint32_t estimate = lw_estimate_forecast(in->scratch, in->plans->scratch, in->villager);
    if (estimate == LW_NEVER) {
        return IS_DEAD;
    }
    uint32_t fresh = known->states.count;
    if (!LW_JOB_RESERVE(in->scratch->job, known->nodes, known->node_capacity, (size_t)fresh + 1)) {
        return LW_NO_ID;
    }
    uint32_t id = lw_table_intern(&known->states, in->plans->scratch);
    if (id == fresh) {
        known->nodes[id] = (node){.distance = LW_MAX(estimate, 1)};
        uint32_t least = in->is_obstructed ? unobstructed_distance(in) : 0;
        known->nodes[id].distance = LW_MAX(known->nodes[id].distance, least);
        known->nodes[id].settled = least == LW_NEVER;
        in->plans->bytes += sizeof(node) + layout->state_size + 2 * sizeof(lw_table_slot);
    }
    return id;
}

static bool expand(const search *in, uint32_t id) {
    const lw_layout *layout = in->scratch->layout;
    for (int choice = 0; choice < CHOICES; choice++) {
        lw_world world = {.layout = layout, .state = in->plans->scratch, .scratch = in->scratch};
        memcpy(world.state, lw_table_key(&in->graph->states, id), layout->state_size);
        lw_forecast_step(&world, in->villager, choices[choice]);
        uint32_t place = lw_place_of(layout, world.state, in->villager);
        uint32_t next = place == LW_PLACE_LEFT   ? IS_OUT
                        : place == LW_PLACE_DEAD ? IS_DEAD
                                                 : intern(in);
        if (next == LW_NO_ID || world.failed) {
            return false;
        }
        in->graph->nodes[id].next[choice] = next;
    }
    in->graph->nodes[id].expanded = true;
    return true;
}

static bool visit(const search *in, uint32_t id) {
    if (++in->scratch->unpolled_work % STATES_BETWEEN_POLLS == 0 &&
        lw_job_should_stop(in->scratch->job)) {
        return false;
    }
    return in->graph->nodes[id].expanded || expand(in, id);
}

/* At most the steps left after taking an edge. */
static uint32_t distance_after(const graph *known, uint32_t next) {
    return next == IS_OUT ? 0 : next == IS_DEAD ? LW_NEVER : known->nodes[next].distance;
}

static bool is_settled(const graph *known, uint32_t next) {
    return next >= IS_DEAD || known->nodes[next].settled;
}

static bool enqueue(search *in, uint32_t id) {
    if (!LW_JOB_RESERVE(in->scratch->job, in->plans->queue, in->plans->queue_capacity,
                        in->queued + 1)) {
        return false;
    }
    in->plans->queue[in->queued++] = id;
    return true;
}

static uint64_t rank_of(const node *here) {
    return (uint64_t)(here->depth - 1 + here->distance) << 32 | here->distance;
}

static bool reach(search *in, uint32_t id, uint32_t depth) {
    node *here = &in->graph->nodes[id];
    if (here->depth && here->depth <= depth) {
        return true;
    }
    bool queued = here->depth || enqueue(in, id);
    here->depth = depth;
    return queued && lw_heap_push(&in->plans->open, in->scratch->job, rank_of(here), id);
}

/* Finds the length of the best plan. A search that has cost as much as looking for a proof that
 * there is none looks for one, since each toggle within reach would double its work. */
static bool explore(search *in, uint32_t start) {
    const lw_level_info *info = in->scratch->layout->info;
    size_t patience = FEW_STATES + (size_t)info->width * (size_t)info->height / CELLS_A_STATE;
    lw_heap *open = &in->plans->open;
    open->count = 0;
    bool fine = reach(in, start, 1);
    while (fine && open->count && open->entries[0].rank >> 32 < in->best) {
        lw_heap_entry entry = lw_heap_pop(open);
        if (entry.rank != rank_of(&in->graph->nodes[entry.item])) {
            continue;
        }
        if (--patience == 0 &&
            lw_proves_unreachable(in->scratch, lw_table_key(&in->graph->states, start),
                                  in->villager, LW_NOWHERE)) {
            break;
        }
        fine = visit(in, entry.item);
        const node *here = &in->graph->nodes[entry.item];
        for (int choice = 0; fine && choice < CHOICES; choice++) {
            uint32_t next = here->next[choice];
            if (!is_settled(in->graph, next)) {
                fine = reach(in, next, here->depth + 1);
            } else if (distance_after(in->graph, next) != LW_NEVER) {
                in->best = LW_MIN(in->best, here->depth + distance_after(in->graph, next));
            }
        }
    }
    return fine;
}

/* No state that was reached can be nearer the way out than the best plan leaves room for. */
static void learn(search *in) {
    for (; in->queued; in->queued--) {
        node *here = &in->graph->nodes[in->plans->queue[in->queued - 1]];
        if (in->best == LW_NEVER) {
            here->distance = LW_NEVER;
            here->settled = true;
        } else if (here->depth <= in->best) {
            here->distance = LW_MAX(here->distance, in->best - here->depth + 1);
        }
        here->depth = 0;
    }
}

/* Settles the states of the first best plan. The queue is the plan so far. */
static bool choose(search *in, uint32_t start) {
    bool fine = enqueue(in, start);
    while (fine && in->queued) {
        uint32_t id = in->plans->queue[in->queued - 1];
        uint32_t rest = in->best - (uint32_t)in->queued;
        if (!visit(in, id)) {
            return false;
        }
        node *here = &in->graph->nodes[id];
        here->distance = rest + 1;
        here->choice = 0;
        while (here->choice < CHOICES &&
               distance_after(in->graph, here->next[here->choice]) > rest) {
            here->choice++;
        }
        if (here->choice < CHOICES && !is_settled(in->graph, here->next[here->choice])) {
            fine = enqueue(in, here->next[here->choice]);
        } else {
            here->settled = here->choice < CHOICES;
            here->distance += !here->settled;
            in->queued--;
        }
    }
    return fine;
}

/* The settled node for a state, IS_DEAD, or LW_NO_ID on failure. `crowd` may be NULL. */
static uint32_t plan_from(search *in, const uint32_t *state, const lw_crowd *crowd) {
    const lw_layout *layout = in->scratch->layout;
    int first = layout->role_start[LW_VILLAGER];
    in->graph = &in->plans->graphs[in->villager - first];
    memcpy(in->plans->scratch, state, layout->state_size);
    for (int villager = first; villager < lw_player_of(layout); villager++) {
        lw_field_set(in->plans->scratch, layout->actors[villager].mood, 0);
    }
    if (crowd) {
        lw_crowd_arrange(crowd, layout, in->plans->scratch);
        in->is_obstructed = crowd->heeded_count && !crowd->holds_plate;
    }
    in->best = LW_NEVER;
    uint32_t start = intern(in);
    if (is_settled(in->graph, start)) {
        return start;
    }
    if (!explore(in, start)) {
        return LW_NO_ID;
    }
    learn(in);
    return in->best == LW_NEVER || choose(in, start) ? start : LW_NO_ID;
}

/* Heeds the first in the crowd whom a plan runs into. A first step that is refused is as good as a
 * wait, so any that would win a tie counts too. */
static bool runs_into(const search *in, uint32_t id, lw_crowd *crowd) {
    const graph *known = in->graph;
    const node *first = &known->nodes[id];
    bool wait_ties = distance_after(known, first->next[CHOICES - 1]) < first->distance;
    for (int choice = 0; wait_ties && choice < first->choice; choice++) {
        if (lw_crowd_heed(crowd, crowd->planner, choices[choice])) {
            return true;
        }
    }
    uint32_t place_word = in->scratch->layout->actors[in->villager].place_word;
    for (; id != IS_OUT; id = known->nodes[id].next[known->nodes[id].choice]) {
        const uint32_t *state = lw_table_key(&known->states, id);
        if (lw_crowd_heed(crowd, state[place_word], choices[known->nodes[id].choice])) {
            return true;
        }
    }
    return false;
}

static uint32_t plan_through_crowd(search *in, const lw_world *world) {
    lw_crowd crowd;
    lw_crowd_around(world, in->villager, &crowd);
    in->villager = world->layout->role_start[LW_VILLAGER];
    uint32_t start;
    do {
        start = plan_from(in, world->state, &crowd);
    } while (start != LW_NO_ID && distance_after(in->graph, start) != LW_NEVER &&
             runs_into(in, start, &crowd));
    return start;
}

lw_next_step lw_forecast(lw_world *world, int villager) {
    search in = {
        .scratch = world->scratch, .plans = plans_of(world->scratch), .villager = villager};
    uint32_t start = !in.plans                        ? LW_NO_ID
                     : in.plans->crowd_only_obstructs ? plan_through_crowd(&in, world)
                                                      : plan_from(&in, world->state, NULL);
    if (start == LW_NO_ID) {
        world->failed = true;
        forget_plans(world->scratch);
    }
    if (start == LW_NO_ID || distance_after(in.graph, start) == LW_NEVER) {
        return (lw_next_step){LW_NEVER, LW_NO_DIRECTION};
    }
    const node *here = &in.graph->nodes[start];
    return (lw_next_step){here->distance, choices[here->choice]};
}
