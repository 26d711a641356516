#include "design/analyze/heat.h"

#include "loopwright/play.h"

#include <stdlib.h>

typedef struct heat_map {
    const lw_level_info *info;
    uint32_t *heat;
    uint32_t *counted_for; /* the last way that warmed each cell */
    uint32_t way;          /* the one in hand, from 1 */
    lw_context *context;
    lw_events events;
} heat_map;

static void warm(heat_map *map, lw_cell cell) {
    if (cell.x >= 0 && cell.y >= 0 && cell.x < map->info->width && cell.y < map->info->height) {
        size_t at = (size_t)cell.y * (size_t)map->info->width + (size_t)cell.x;
        map->heat[at] += map->counted_for[at] != map->way;
        map->counted_for[at] = map->way;
    }
}

/* A route holds only where ticks end, which leaves out a portal's mouth and the ice slid over. */
static lw_status warm_within_ticks(heat_map *map, lw_commands commands, lw_error *error) {
    lw_run run = {0};
    map->events.count = 0;
    lw_status status =
        lw_run_commands(map->context, commands.items, commands.count, &map->events, &run, error);
    lw_run_release(&run);
    for (size_t i = 0; i < map->events.count; i++) {
        const lw_event *event = &map->events.items[i];
        bool arrives = event->type == LW_EVENT_MOVE || event->type == LW_EVENT_TELEPORT;
        if (arrives && event->kind && event->kind->role == LW_PLAYER) {
            warm(map, event->to);
        }
    }
    return status == LW_NO ? LW_OK : status;
}

static lw_status warm_all(heat_map *map, const lw_ways *ways, lw_error *error) {
    for (map->way = 1; map->way <= ways->count; map->way++) {
        const lw_way *way = &ways->items[map->way - 1];
        for (size_t i = 0; i < way->cell_count; i++) {
            warm(map, way->cells[i]);
        }
        LW_TRY(warm_within_ticks(map, way->commands, error));
    }
    return LW_OK;
}

lw_status lw_map_heat(const lw_subject *subject, const lw_ways *ways, lw_job *job, uint32_t **heat,
                      lw_error *error) {
    size_t area = (size_t)subject->info->width * (size_t)subject->info->height;
    heat_map map = {.info = subject->info,
                    .heat = calloc(area, sizeof *map.heat),
                    .counted_for = calloc(area, sizeof *map.counted_for),
                    .context = lw_context_create(subject->level, job),
                    .events.without_looks = true};
    bool ready = map.heat && map.counted_for && map.context;
    lw_status status = ready ? warm_all(&map, ways, error) : lw_fail_memory(error);
    lw_events_release(&map.events);
    lw_context_destroy(map.context);
    free(map.counted_for);
    if (status != LW_OK) {
        free(map.heat);
    }
    *heat = status == LW_OK ? map.heat : NULL;
    return status;
}
