#include "walk/tick_layers.h"

static bool visit(lw_tick_layers *layers, lw_timed_state fresh, bool prunes) {
    lw_state_graph *states = layers->states;
    uint32_t *latest = &layers->latest.items[fresh.state];
    lw_timed_state *earlier = *latest == LW_NO_ID ? NULL : &layers->visits[*latest];
    if ((earlier && earlier->spent <= fresh.spent) ||
        !lw_state_graph_allows(states, fresh.ticks, fresh.spent,
                               prunes ? lw_state_graph_estimate(states, fresh.state) : 1)) {
        return true;
    }
    if (earlier && earlier->ticks == fresh.ticks) {
        earlier->backlink = fresh.backlink;
        earlier->spent = fresh.spent;
        return true;
    }
    if (!LW_JOB_RESERVE(states->job, layers->visits, layers->capacity, layers->count + 1)) {
        return false;
    }
    fresh.earlier = *latest;
    *latest = (uint32_t)layers->count;
    layers->visits[layers->count++] = fresh;
    return true;
}

bool lw_tick_layers_build(lw_tick_layers *layers, lw_state_graph *states, bool prunes) {
    *layers = (lw_tick_layers){.states = states};
    if (!lw_state_graph_cover(states, &layers->latest) ||
        !visit(layers, (lw_timed_state){.state = LW_ORIGIN_STATE}, prunes)) {
        return false;
    }
    for (uint32_t index = 0; index < layers->count; index++) {
        lw_timed_state from = layers->visits[index];
        const uint32_t *next = lw_state_graph_next(states, from.state);
        if (!next || !lw_state_graph_cover(states, &layers->latest)) {
            return false;
        }
        for (int command = 0; command < states->model->palette_size; command++) {
            lw_timed_state fresh = {.backlink = {index, (uint8_t)command},
                                    .state = next[command],
                                    .ticks = from.ticks + 1,
                                    .spent = from.spent + states->price[command]};
            if (lw_is_state(fresh.state) && !visit(layers, fresh, prunes)) {
                return false;
            }
        }
    }
    return true;
}

void lw_tick_layers_release(lw_tick_layers *layers) {
    lw_job_free(layers->states->job, layers->visits);
    lw_job_free(layers->states->job, layers->latest.items);
}

uint32_t lw_tick_layers_find(const lw_tick_layers *layers, uint32_t state, uint32_t ticks) {
    uint32_t index = lw_is_state(state) ? layers->latest.items[state] : LW_NO_ID;
    while (index != LW_NO_ID && layers->visits[index].ticks > ticks) {
        index = layers->visits[index].earlier;
    }
    return index != LW_NO_ID && layers->visits[index].ticks == ticks ? index : LW_NO_ID;
}
