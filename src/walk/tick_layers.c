#include "walk/tick_layers.h"

static bool visit(lw_layers *layers, lw_visit way, bool hopeful) {
    lw_space *space = layers->space;
    uint32_t *latest = &layers->latest.items[way.state];
    lw_visit *rival = *latest == LW_NO_ID ? NULL : &layers->visits[*latest];
    if ((rival && rival->spent <= way.spent) ||
        !lw_space_allows(space, way.ticks, way.spent,
                         hopeful ? lw_space_estimate(space, way.state) : 1)) {
        return true;
    }
    if (rival && rival->ticks == way.ticks) {
        rival->trail = way.trail;
        rival->spent = way.spent;
        return true;
    }
    if (!LW_JOB_RESERVE(space->job, layers->visits, layers->capacity, layers->count + 1)) {
        return false;
    }
    way.earlier = *latest;
    *latest = (uint32_t)layers->count;
    layers->visits[layers->count++] = way;
    return true;
}

bool lw_layers_build(lw_layers *layers, lw_space *space, bool hopeful) {
    *layers = (lw_layers){.space = space};
    if (!lw_space_cover(space, &layers->latest) ||
        !visit(layers, (lw_visit){.state = LW_ORIGIN_STATE}, hopeful)) {
        return false;
    }
    for (uint32_t index = 0; index < layers->count; index++) {
        lw_visit from = layers->visits[index];
        const uint32_t *next = lw_space_next(space, from.state);
        if (!next || !lw_space_cover(space, &layers->latest)) {
            return false;
        }
        for (int command = 0; command < space->model->palette_size; command++) {
            lw_visit way = {.trail = {index, (uint8_t)command},
                            .state = next[command],
                            .ticks = from.ticks + 1,
                            .spent = from.spent + space->price[command]};
            if (lw_is_state(way.state) && !visit(layers, way, hopeful)) {
                return false;
            }
        }
    }
    return true;
}

void lw_layers_release(lw_layers *layers) {
    lw_job_free(layers->space->job, layers->visits);
    lw_job_free(layers->space->job, layers->latest.items);
}

uint32_t lw_layers_find(const lw_layers *layers, uint32_t state, uint32_t ticks) {
    uint32_t index = lw_is_state(state) ? layers->latest.items[state] : LW_NO_ID;
    while (index != LW_NO_ID && layers->visits[index].ticks > ticks) {
        index = layers->visits[index].earlier;
    }
    return index != LW_NO_ID && layers->visits[index].ticks == ticks ? index : LW_NO_ID;
}
