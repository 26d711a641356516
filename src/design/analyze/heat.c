#include "design/analyze/heat.h"

#include "design/intent/replay.h"
#include "level/intent/happening.h"

#include <stdlib.h>

typedef struct heat_map {
    const lw_level_info *info;
    uint32_t *heat;
    uint32_t *counted_for; /* the last way that warmed each cell */
    uint32_t way;          /* the one in hand, from 1 */
} heat_map;

static void warm(heat_map *map, lw_cell cell) {
    if (cell.x >= 0 && cell.y >= 0 && cell.x < map->info->width && cell.y < map->info->height) {
        size_t at = (size_t)cell.y * (size_t)map->info->width + (size_t)cell.x;
        map->heat[at] += map->counted_for[at] != map->way;
        map->counted_for[at] = map->way;
    }
}

/* A route holds only where ticks end, which leaves out a portal's mouth and the ice slid over. */
static void warm_within_tick(void *map, const lw_events *events) {
    for (size_t i = 0; i < events->count; i++) {
        const lw_event *event = &events->items[i];
        bool arrives = event->type == LW_EVENT_MOVE || event->type == LW_EVENT_TELEPORT;
        if (arrives && event->kind && lw_is_hero(event->kind)) {
            warm(map, event->to);
        }
    }
}

lw_status lw_map_heat(const lw_level *level, const lw_ways *ways, lw_job *job, uint32_t **heat,
                      lw_error *error) {
    size_t area = (size_t)lw_level_about(level)->width * (size_t)lw_level_about(level)->height;
    heat_map map = {.info = lw_level_about(level),
                    .heat = calloc(area, sizeof *map.heat),
                    .counted_for = calloc(area, sizeof *map.counted_for)};
    lw_status status = map.heat && map.counted_for ? LW_OK : lw_fail_memory(error);
    for (map.way = 1; status == LW_OK && map.way <= ways->count; map.way++) {
        const lw_way *way = &ways->items[map.way - 1];
        for (size_t i = 0; i < way->run.route_length; i++) {
            warm(&map, way->run.route[i]);
        }
        status = lw_replay_events(level, way->commands, warm_within_tick, &map, job, error);
    }
    free(map.counted_for);
    if (status != LW_OK) {
        free(map.heat);
    }
    *heat = status == LW_OK ? map.heat : NULL;
    return status;
}
