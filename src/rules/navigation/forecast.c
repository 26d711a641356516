/* A* finds how long a plan is; then a depth-first walk, in the order that breaks ties, finds which
 * one it is. Later searches end at the states so settled. */
#include "rules/navigation/forecast.h"

#include "rules/navigation/crowd.h"
#include "rules/navigation/unreachable_proof.h"

#include <string.h>

enum { FEW_STATES = 64, CELLS_A_STATE = 16 }; /* what a state costs, in cells flooded */
enum { DEPTH };                               /* a node's mark, from 1 */

static bool is_settled(const lw_forecast_graph *known, uint32_t next) {
    return next >= LW_IS_DEAD || known->nodes[next].settled;
}

static uint64_t rank_of(const lw_forecast_node *here) {
    return (uint64_t)(here->marks[DEPTH] - 1 + here->distance) << 32 | here->distance;
}

static bool reach(const lw_planner *in, uint32_t id, uint32_t depth) {
    lw_forecast_node *here = &in->graph->nodes[id];
    if (here->marks[DEPTH] && here->marks[DEPTH] <= depth) {
        return true;
    }
    bool queued = here->marks[DEPTH] || lw_forecast_list(in, id);
    here->marks[DEPTH] = depth;
    return queued && lw_heap_push(&in->plans->open, in->scratch->job, rank_of(here), id);
}

/* Finds the length of the best plan. A search that has cost as much as looking for a proof that
 * there is none looks for one, since each toggle within reach would double its work. */
static bool explore(const lw_planner *in, uint32_t start, uint32_t *best) {
    const lw_level_info *info = in->scratch->layout->info;
    size_t patience = FEW_STATES + (size_t)info->width * (size_t)info->height / CELLS_A_STATE;
    lw_heap *open = &in->plans->open;
    open->count = 0;
    bool fine = reach(in, start, 1);
    while (fine && open->count && open->entries[0].rank >> 32 < *best) {
        lw_heap_entry entry = lw_heap_pop(open);
        if (entry.rank != rank_of(&in->graph->nodes[entry.item])) {
            continue;
        }
        if (--patience == 0 &&
            lw_proves_unreachable(in->scratch, lw_table_key(&in->graph->states, start),
                                  in->villager, LW_NOWHERE)) {
            break;
        }
        fine = lw_forecast_visit(in, entry.item);
        const lw_forecast_node *here = &in->graph->nodes[entry.item];
        for (int choice = 0; fine && choice < LW_CHOICES; choice++) {
            uint32_t next = here->next[choice];
            if (!is_settled(in->graph, next)) {
                fine = reach(in, next, here->marks[DEPTH] + 1);
            } else if (lw_distance_after(in->graph, next) != LW_NEVER) {
                *best = LW_MIN(*best, here->marks[DEPTH] + lw_distance_after(in->graph, next));
            }
        }
    }
    return fine;
}

/* No state that was reached can be nearer the way out than the best plan leaves room for. */
static void learn(const lw_planner *in, uint32_t best) {
    for (; in->plans->listed_count; in->plans->listed_count--) {
        lw_forecast_node *here = &in->graph->nodes[in->plans->listed[in->plans->listed_count - 1]];
        if (best == LW_NEVER) {
            here->distance = LW_NEVER;
            here->settled = true;
        } else if (here->marks[DEPTH] <= best) {
            here->distance = LW_MAX(here->distance, best - here->marks[DEPTH] + 1);
        }
        here->marks[DEPTH] = 0;
    }
}

/* Settles the states of the first best plan. The list is the plan so far. */
static bool choose(const lw_planner *in, uint32_t start, uint32_t best) {
    bool fine = lw_forecast_list(in, start);
    while (fine && in->plans->listed_count) {
        uint32_t id = in->plans->listed[in->plans->listed_count - 1];
        uint32_t rest = best - (uint32_t)in->plans->listed_count;
        if (!lw_forecast_visit(in, id)) {
            return false;
        }
        lw_forecast_node *here = &in->graph->nodes[id];
        here->distance = rest + 1;
        here->choice = 0;
        while (here->choice < LW_CHOICES &&
               lw_distance_after(in->graph, here->next[here->choice]) > rest) {
            here->choice++;
        }
        if (here->choice < LW_CHOICES && !is_settled(in->graph, here->next[here->choice])) {
            fine = lw_forecast_list(in, here->next[here->choice]);
        } else {
            here->settled = here->choice < LW_CHOICES;
            here->distance += !here->settled;
            in->plans->listed_count--;
        }
    }
    return fine;
}

/* The settled node for the plans' state, or LW_NO_ID on failure. */
static uint32_t settle(const lw_planner *in) {
    uint32_t start = lw_forecast_intern(in);
    uint32_t best = LW_NEVER;
    if (is_settled(in->graph, start)) {
        return start;
    }
    if (!explore(in, start, &best)) {
        return LW_NO_ID;
    }
    learn(in, best);
    return best == LW_NEVER || choose(in, start, best) ? start : LW_NO_ID;
}

static bool plan(lw_plans *plans, const lw_world *world, int villager, lw_next_step *step) {
    const lw_layout *layout = world->layout;
    int first = layout->role_start[LW_VILLAGER];
    lw_planner in = {.scratch = world->scratch,
                     .plans = plans,
                     .graph = &plans->graphs[layout->crowd_only_obstructs ? 0 : villager - first],
                     .villager = layout->crowd_only_obstructs ? first : villager};
    memcpy(plans->state, world->state, layout->state_size);
    for (int other = first; other < lw_player_of(layout); other++) {
        lw_field_set(plans->state, layout->actors[other].mood, 0);
    }
    if (layout->crowd_only_obstructs) {
        lw_leave_crowd_out(world, villager, plans->state);
    }
    uint32_t start = settle(&in);
    if (start == LW_NO_ID || in.graph->nodes[start].distance == LW_NEVER) {
        return start != LW_NO_ID;
    }
    const lw_forecast_node *here = &in.graph->nodes[start];
    *step = (lw_next_step){here->distance, lw_direction_chosen(here->choice)};
    return !layout->crowd_only_obstructs ||
           lw_plan_through_crowd(&in, world, villager, start, step);
}

lw_next_step lw_forecast(lw_world *world, int villager) {
    const lw_next_step none = {LW_NEVER, LW_NO_DIRECTION};
    lw_next_step step = none;
    lw_plans *plans = lw_plans_of(world->scratch);
    if (plans && plan(plans, world, villager, &step)) {
        return step;
    }
    world->failed = true;
    lw_forget_plans(world->scratch);
    return none;
}
