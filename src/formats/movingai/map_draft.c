/* A Moving AI map as a level, so that it can be drawn, edited and played. */
#include "loopwright/path.h"

#include "base/error.h"
#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

lw_status lw_map_draft_between(const lw_registry *registry, const lw_map *map, lw_grid_query ends,
                               lw_draft **draft, lw_error *error) {
    static const char header[] = "mode: walk\n\nmap:\n";
    size_t width = (size_t)map->width;
    size_t size = strlen(header) + (width + 1) * (size_t)map->height;
    *draft = NULL;
    char *text = malloc(size);
    if (!text) {
        return lw_fail_memory(error);
    }
    memcpy(text, header, sizeof header - 1);
    char *rows = text + strlen(header);
    for (size_t y = 0; y < (size_t)map->height; y++) {
        for (size_t x = 0; x < width; x++) {
            rows[y * (width + 1) + x] = map->open[y * width + x] ? '.' : '#';
        }
        rows[y * (width + 1) + width] = '\n';
    }
    rows[ends.to.y * (width + 1) + ends.to.x] = 'X';
    rows[ends.from.y * (width + 1) + ends.from.x] = '@';
    lw_status status = lw_draft_read(registry, text, size, draft, error);
    free(text);
    return status;
}

/* Closes every cell that is connected to `first`, and returns the last of them. */
static int close_region(uint8_t *open, int width, int cells, int first, int *queue) {
    int count = 0;
    int last = first;
    queue[count++] = first;
    open[first] = 0;
    for (int head = 0; head < count; head++) {
        int cell = queue[head];
        int beside[] = {cell - width, cell + width, cell % width ? cell - 1 : -1,
                        (cell + 1) % width ? cell + 1 : -1};
        last = LW_MAX(last, cell);
        for (size_t i = 0; i < LW_COUNT_OF(beside); i++) {
            if (beside[i] >= 0 && beside[i] < cells && open[beside[i]]) {
                open[beside[i]] = 0;
                queue[count++] = beside[i];
            }
        }
    }
    return last;
}

lw_status lw_map_draft(const lw_registry *registry, const lw_map *map, lw_draft **draft,
                       lw_error *error) {
    int width = map->width;
    int cells = width * map->height;
    uint8_t *open = lw_duplicate(map->open, (size_t)cells);
    int *queue = malloc((size_t)cells * sizeof *queue);
    bool allocated = open && queue;
    int first = -1;
    int last = -1;
    while (allocated && last == first && ++first < cells) {
        last = open[first] ? close_region(open, width, cells, first, queue) : first;
    }
    free(open);
    free(queue);
    *draft = NULL;
    if (!allocated) {
        return lw_fail_memory(error);
    }
    if (first == cells) {
        return lw_fail(error, LW_E_BAD_VALUE, "the map has no two open cells side by side");
    }
    lw_grid_query ends = {lw_cell_at(first % width, first / width),
                          lw_cell_at(last % width, last / width)};
    return lw_map_draft_between(registry, map, ends, draft, error);
}
