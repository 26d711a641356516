/* Each villager keeps the graph of the forecast states that it has met, with the exact distance of
 * those that a search has settled. A later search follows known edges, and ends at settled states.
 */
#include "rules/forecast.h"

#include "rules/context.h"
#include "rules/phases.h"
#include "search/table.h"

#include <string.h>

enum { CHOICES = 5, STATES_BETWEEN_POLLS = 1 << 8 };
enum { UNSETTLED = 0 };
#define IS_OUT (UINT32_MAX - 1)
#define IS_DEAD (UINT32_MAX - 2)

static const int choices[CHOICES] = {LW_UP, LW_RIGHT, LW_DOWN, LW_LEFT, LW_NO_DIRECTION};

typedef struct node {
    uint32_t next[CHOICES];
    uint32_t distance; /* UNSETTLED, steps, or LW_NEVER */
    uint32_t depth;    /* in the search under way, from 1; otherwise 0 */
    uint8_t choice;
    bool expanded;
} node;

typedef struct graph {
    lw_table states;
    node *nodes;
    size_t node_capacity;
} graph;

typedef struct lw_plans {
    uint32_t *scratch, *queue;
    size_t queue_capacity, bytes;
    graph graphs[]; /* one for each villager */
} lw_plans;

typedef struct search {
    lw_context *context;
    lw_plans *plans;
    graph *graph;
    int villager;
    size_t queued;
    uint32_t best;
} search;

void lw_forget_plans(lw_context *context) {
    lw_plans *plans = context->plans;
    if (!plans) {
        return;
    }
    for (int i = 0; i < lw_level_count_role(context->level, LW_VILLAGER); i++) {
        lw_table_release(&plans->graphs[i].states);
        lw_job_free(context->job, plans->graphs[i].nodes);
    }
    lw_job_free(context->job, plans->scratch);
    lw_job_free(context->job, plans->queue);
    lw_job_free(context->job, plans);
    context->plans = NULL;
}

static lw_plans *plans_of(lw_context *context) {
    /* Remembering is only for speed, so it gives way to the search that is using the tick. */
    if (context->plans && context->plans->bytes > lw_job_memory_left(context->job) / 8) {
        lw_forget_plans(context);
    }
    if (!context->plans) {
        size_t count = (size_t)lw_level_count_role(context->level, LW_VILLAGER);
        size_t state_size = context->level->info.state_size;
        context->plans = lw_job_alloc(context->job, 1, sizeof(lw_plans) + count * sizeof(graph));
        if (!context->plans) {
            return NULL;
        }
        for (size_t i = 0; i < count; i++) {
            context->plans->graphs[i].states = lw_table_of(context->job, state_size);
        }
        context->plans->scratch = lw_job_alloc(context->job, 1, state_size);
    }
    return context->plans->scratch ? context->plans : NULL;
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

/* The node for the scratch state, less what cannot affect a forecast. */
static uint32_t intern(const search *in) {
    const lw_level *level = in->context->level;
    graph *known = in->graph;
    if (level->promises & LW_IGNORES_ROTATION) {
        lw_field_set(in->plans->scratch, level->actors[lw_player_of(level)].facing, 0);
    }
    uint32_t fresh = known->states.count;
    if (!LW_JOB_RESERVE(in->context->job, known->nodes, known->node_capacity, (size_t)fresh + 1)) {
        return LW_NO_ID;
    }
    uint32_t id = lw_table_intern(&known->states, in->plans->scratch);
    if (id == fresh) {
        known->nodes[id] = (node){.distance = UNSETTLED};
        in->plans->bytes += sizeof(node) + level->info.state_size + 2 * sizeof(lw_table_slot);
    }
    return id;
}

static bool expand(const search *in, uint32_t id) {
    const lw_level *level = in->context->level;
    for (int choice = 0; choice < CHOICES; choice++) {
        lw_world world = {.level = level, .state = in->plans->scratch, .context = in->context};
        memcpy(world.state, lw_table_key(&in->graph->states, id), level->info.state_size);
        lw_forecast_step(&world, in->villager, choices[choice]);
        uint32_t place = lw_place_of(level, world.state, in->villager);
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

/* Steps left after taking an edge, or LW_NEVER if there are none or they are not settled. */
static uint32_t settled_distance(const graph *known, uint32_t next) {
    if (next >= IS_DEAD) {
        return next == IS_OUT ? 0 : LW_NEVER;
    }
    return known->nodes[next].distance == UNSETTLED ? LW_NEVER : known->nodes[next].distance;
}

static bool enqueue(search *in, uint32_t id, uint32_t depth) {
    if (!LW_JOB_RESERVE(in->context->job, in->plans->queue, in->plans->queue_capacity,
                        in->queued + 1)) {
        return false;
    }
    in->graph->nodes[id].depth = depth;
    in->plans->queue[in->queued++] = id;
    return true;
}

/* Breadth first, through every state from which a way out as short as the best could start. */
static bool explore(search *in) {
    for (size_t head = 0; head < in->queued; head++) {
        uint32_t id = in->plans->queue[head];
        uint32_t depth = in->graph->nodes[id].depth;
        if (depth > in->best) {
            break;
        }
        if ((++in->context->unpolled_work % STATES_BETWEEN_POLLS == 0 &&
             lw_job_should_stop(in->context->job)) ||
            (!in->graph->nodes[id].expanded && !expand(in, id))) {
            return false;
        }
        for (int choice = 0; choice < CHOICES; choice++) {
            const node *nodes = in->graph->nodes;
            uint32_t next = nodes[id].next[choice];
            uint32_t rest = settled_distance(in->graph, next);
            if (rest != LW_NEVER) {
                in->best = LW_MIN(in->best, depth + rest);
            } else if (next < IS_DEAD && nodes[next].distance == UNSETTLED && !nodes[next].depth &&
                       !enqueue(in, next, depth + 1)) {
                return false;
            }
        }
    }
    return true;
}

/* Settles every state on a shortest way out, deepest first; or, with no way, every state seen. */
static void settle(const search *in) {
    for (size_t i = in->queued; i-- > 0;) {
        node *here = &in->graph->nodes[in->plans->queue[i]];
        if (in->best == LW_NEVER) {
            here->distance = LW_NEVER;
        } else if (here->depth <= in->best) {
            uint32_t rest = in->best - here->depth;
            for (int choice = 0; choice < CHOICES && here->distance == UNSETTLED; choice++) {
                if (settled_distance(in->graph, here->next[choice]) == rest) {
                    here->distance = rest + 1;
                    here->choice = (uint8_t)choice;
                }
            }
        }
        here->depth = 0;
    }
}

static const node *plan_from(search *in, const uint32_t *state) {
    const lw_level *level = in->context->level;
    int first = level->role_start[LW_VILLAGER];
    in->graph = &in->plans->graphs[in->villager - first];
    memcpy(in->plans->scratch, state, level->info.state_size);
    for (int villager = first; villager < lw_player_of(level); villager++) {
        lw_field_set(in->plans->scratch, level->actors[villager].mood, 0);
    }
    uint32_t start = intern(in);
    if (start == LW_NO_ID) {
        return NULL;
    }
    if (in->graph->nodes[start].distance == UNSETTLED) {
        if (!enqueue(in, start, 1) || !explore(in)) {
            return NULL;
        }
        settle(in);
    }
    return &in->graph->nodes[start];
}

lw_plan lw_forecast(lw_world *world, int villager) {
    search in = {.context = world->context,
                 .plans = plans_of(world->context),
                 .villager = villager,
                 .best = LW_NEVER};
    const node *start = in.plans ? plan_from(&in, world->state) : NULL;
    if (!start) {
        world->failed = true;
        lw_forget_plans(world->context);
    }
    if (!start || start->distance == LW_NEVER) {
        return (lw_plan){LW_NEVER, LW_NO_DIRECTION};
    }
    return (lw_plan){start->distance, choices[start->choice]};
}
