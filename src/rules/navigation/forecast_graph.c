#include "rules/navigation/forecast_graph.h"

#include "rules/navigation/detour.h"
#include "rules/phases.h"

#include <string.h>

void lw_forget_plans(lw_scratch *scratch) {
    lw_plans *plans = scratch->plans;
    if (!plans) {
        return;
    }
    for (int i = 0; i < lw_count_villagers(scratch->layout); i++) {
        lw_table_release(&plans->graphs[i].states);
        lw_job_free(scratch->job, plans->graphs[i].nodes);
    }
    lw_job_free(scratch->job, plans->state);
    lw_job_free(scratch->job, plans->listed);
    lw_job_free(scratch->job, plans->open.entries);
    lw_job_free(scratch->job, plans->crowd_map);
    lw_rank_queue_release(&plans->ways_round, scratch->job);
    lw_job_free(scratch->job, plans);
    scratch->plans = NULL;
}

static bool begin_plans(lw_scratch *scratch) {
    const lw_layout *layout = scratch->layout;
    size_t count = (size_t)lw_count_villagers(layout);
    lw_plans *plans = scratch->plans =
        lw_job_alloc(scratch->job, 1, sizeof *plans + count * sizeof *plans->graphs);
    scratch->forget_plans = lw_forget_plans;
    if (!plans) {
        return false;
    }
    for (size_t i = 0; i < count; i++) {
        plans->graphs[i].states = lw_table_of(scratch->job, layout->state_size);
    }
    plans->state = lw_job_alloc(scratch->job, 1, layout->state_size);
    return plans->state != NULL;
}

lw_plans *lw_plans_of(lw_scratch *scratch) {
    /* Remembering is only for speed, so it gives way to the search that is using the tick. */
    if (scratch->plans && scratch->plans->bytes > lw_job_memory_left(scratch->job) / 8) {
        lw_forget_plans(scratch);
    }
    if (!scratch->plans && !begin_plans(scratch)) {
        lw_forget_plans(scratch);
    }
    return scratch->plans;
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

uint32_t lw_forecast_intern(const lw_planner *in) {
    const lw_layout *layout = in->scratch->layout;
    lw_forecast_graph *known = in->graph;
    uint32_t *state = in->plans->state;
    if (layout->promises & LW_IGNORES_ROTATION) {
        lw_field_set(state, layout->actors[lw_player_of(layout)].facing, 0);
    }
    uint32_t fresh = known->states.count;
    uint32_t id = lw_table_intern(&known->states, state);
    if (id == fresh) {
        if (!LW_JOB_RESERVE(in->scratch->job, known->nodes, known->node_capacity, (size_t)id + 1)) {
            return LW_NO_ID;
        }
        uint32_t estimate = lw_estimate_forecast(in->scratch, state, in->villager);
        known->nodes[id] =
            (lw_forecast_node){.distance = LW_MAX(estimate, 1),
                               .spot = lw_spot_of(layout, lw_place_of(layout, state, in->villager)),
                               .settled = estimate == LW_NEVER};
        in->plans->bytes += sizeof *known->nodes + layout->state_size + 2 * sizeof(lw_table_slot);
    }
    return id;
}

bool lw_forecast_expand(const lw_planner *in, uint32_t id) {
    const lw_layout *layout = in->scratch->layout;
    for (int choice = 0; choice < LW_CHOICES; choice++) {
        lw_world world = {.layout = layout, .state = in->plans->state, .scratch = in->scratch};
        memcpy(world.state, lw_table_key(&in->graph->states, id), layout->state_size);
        lw_forecast_step(&world, in->villager, lw_direction_chosen(choice));
        uint32_t place = lw_place_of(layout, world.state, in->villager);
        uint32_t next = place == LW_PLACE_LEFT   ? LW_IS_OUT
                        : place == LW_PLACE_DEAD ? LW_IS_DEAD
                                                 : lw_forecast_intern(in);
        if (next == LW_NO_ID || world.failed) {
            return false;
        }
        in->graph->nodes[id].next[choice] = next;
    }
    in->graph->nodes[id].expanded = true;
    return true;
}
