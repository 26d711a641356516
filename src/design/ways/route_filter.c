#include "design/ways/route_filter.h"

typedef struct step {
    uint32_t beginning;
    lw_cell next;
} step;

bool lw_route_filter_make(lw_route_filter *filter, const lw_level *level, const lw_ways *routes,
                          lw_job *job) {
    filter->steps = lw_table_of(job, sizeof(step));
    bool helps = lw_level_about(level)->mode == LW_MODE_LOOP && lw_level_model(level)->cell &&
                 routes && !routes->capped && routes->count <= LW_MOST_FILTERED_ROUTES;
    for (size_t i = 0; helps && i < routes->count; i++) {
        const lw_way *route = &routes->items[i];
        uint32_t beginning = LW_NO_ID;
        for (size_t at = 0; at < route->run.route_length; at++) {
            beginning = lw_table_intern(&filter->steps, &(step){beginning, route->run.route[at]});
            if (beginning == LW_NO_ID) {
                return false;
            }
        }
    }
    return !lw_job_should_stop(job);
}

void lw_route_filter_release(lw_route_filter *filter) {
    lw_table_release(&filter->steps);
}

bool lw_route_filter_allows(const lw_route_filter *filter, uint32_t *along, lw_cell cell) {
    if (!filter->steps.count) {
        return true;
    }
    const step *last = lw_table_key(&filter->steps, *along);
    if (!lw_same_cell(last->next, cell)) {
        *along = lw_table_find(&filter->steps, &(step){*along, cell});
    }
    return *along != LW_NO_ID;
}

static bool allows_tick(const void *filter, void *along, const lw_watched_tick *tick) {
    return tick->wins || lw_route_filter_allows(filter, along, tick->cell);
}

lw_watcher lw_route_watcher(const lw_route_filter *filter) {
    return (lw_watcher){
        .user = filter, .memory_size = sizeof(uint32_t), .allows_tick = allows_tick};
}
