/* Moving AI scenarios: "version 1", then rows of bucket, map, width, height, start x and y, target
 * x and y, and a length. The length is for eight directions, so it only serves to tell a
 * renamed map from another. */
#include "base/memory.h"
#include "base/text.h"
#include "walk/paths.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { WIDTH, HEIGHT, FROM_X, FROM_Y, TO_X, TO_Y, NUMBERS, LONGEST_NUMBER = 9 };

typedef struct reader {
    const lw_map *map;
    const char *map_name;
    lw_span accepted; /* the last name that was looked at */
    lw_scenario *scenario;
    lw_error *error;
} reader;

static bool is_separator(char c) {
    return c == '\t' || c == ' ' || c == ',';
}

static void drop_separators(lw_span *rest) {
    while (rest->size && is_separator(rest->at[rest->size - 1])) {
        rest->size--;
    }
}

/* Rows are read from the right, because a map's name may hold spaces. */
static lw_span take_last_field(lw_span *rest) {
    size_t end = rest->size;
    while (rest->size && !is_separator(rest->at[rest->size - 1])) {
        rest->size--;
    }
    lw_span field = {rest->at + rest->size, end - rest->size};
    drop_separators(rest);
    return field;
}

/* The digits that a length begins with; 0 if there are none. */
static int32_t whole_part(lw_span length) {
    size_t digits = 0;
    while (digits < length.size && length.at[digits] >= '0' && length.at[digits] <= '9') {
        digits++;
    }
    int64_t whole = 0;
    return lw_span_number((lw_span){length.at, digits}, 0, INT32_MAX, &whole) ? (int32_t)whole : 0;
}

static bool take_last_number(lw_span *rest, int *number) {
    size_t end = rest->size;
    *number = 0;
    for (int scale = 1; rest->size && end - rest->size < LONGEST_NUMBER; scale *= 10) {
        int digit = rest->at[rest->size - 1] - '0';
        if (digit < 0 || digit > 9) {
            break;
        }
        *number += digit * scale;
        rest->size--;
    }
    bool is_whole = rest->size < end && rest->size && is_separator(rest->at[rest->size - 1]);
    drop_separators(rest);
    return is_whole;
}

static lw_span without_folder(lw_span path) {
    size_t size = 0;
    while (size < path.size && !strchr("/\\", path.at[path.size - size - 1])) {
        size++;
    }
    return (lw_span){path.at + path.size - size, size};
}

static void note_name(reader *in, lw_span name) {
    bool is_known = lw_same_span(name, in->accepted);
    in->accepted = name;
    if (!is_known && in->map_name &&
        !lw_span_is(without_folder(name), without_folder(lw_span_of(in->map_name)).at)) {
        char *other = in->scenario->other_name;
        snprintf(other, sizeof in->scenario->other_name, "%.*s", LW_SHOWN(without_folder(name)));
        lw_make_printable(other);
    }
}

static lw_status read_end(const reader *in, const int *place, const char *role, lw_cell *end) {
    const lw_map *map = in->map;
    *end = lw_cell_at(LW_MIN(place[0], INT16_MAX), LW_MIN(place[1], INT16_MAX));
    if (end->x < map->width && end->y < map->height && map->open[end->y * map->width + end->x]) {
        return LW_OK;
    }
    if (in->scenario->other_name[0]) {
        return lw_fail(in->error, LW_E_BAD_VALUE,
                       "this scenario is for the map '%s'; on this one, its %s %d,%d is not open",
                       in->scenario->other_name, role, place[0], place[1]);
    }
    return lw_fail_at_cell(in->error, role, *end, map->width, map->height, "wall");
}

static lw_status read_row(reader *in, lw_span row, lw_grid_query *query, int32_t *stated) {
    int numbers[NUMBERS];
    bool fits = true;
    drop_separators(&row);
    *stated = whole_part(take_last_field(&row));
    for (int field = NUMBERS; field--;) {
        fits &= take_last_number(&row, &numbers[field]);
    }
    lw_span bucket;
    if (!fits || !lw_next_word(&row, &bucket) || !row.size) {
        return lw_fail(in->error, LW_E_SYNTAX,
                       "a scenario's row is a bucket, a map's name, its width and height, the "
                       "start's x and y and the target's, each 0 or more, and a length");
    }
    while (is_separator(*row.at)) {
        row = (lw_span){row.at + 1, row.size - 1};
    }
    if (numbers[WIDTH] != in->map->width || numbers[HEIGHT] != in->map->height) {
        return lw_fail(in->error, LW_E_BAD_VALUE,
                       "this scenario is for '%.*s', a map of %dx%d, and this map is %dx%d",
                       LW_SHOWN(row), numbers[WIDTH], numbers[HEIGHT], in->map->width,
                       in->map->height);
    }
    note_name(in, row);
    LW_TRY(read_end(in, &numbers[FROM_X], "start", &query->from));
    return read_end(in, &numbers[TO_X], "target", &query->to);
}

static bool is_version(lw_span line) {
    lw_span word;
    return lw_next_word(&line, &word) && lw_span_is(word, "version");
}

static lw_status read_rows(reader *in, lw_span rest, lw_scenario *scenario) {
    LW_TRY(lw_span_as_text(&rest, in->error));
    size_t capacities[2] = {0};
    bool begun = false;
    lw_span line;
    for (int number = 1; lw_next_line(&rest, &line); number++) {
        line = lw_span_trim(line);
        bool is_row = line.size && (begun || !is_version(line));
        begun |= line.size > 0;
        if (!is_row) {
            continue;
        }
        if (!LW_RESERVE(scenario->queries, capacities[0], scenario->count + 1) ||
            !LW_RESERVE(scenario->stated, capacities[1], scenario->count + 1)) {
            return lw_fail_memory(in->error);
        }
        size_t row = scenario->count++;
        lw_status status = read_row(in, line, &scenario->queries[row], &scenario->stated[row]);
        if (status != LW_OK) {
            return lw_locate(status, in->error, number, 1);
        }
    }
    return begun ? LW_OK : lw_fail(in->error, LW_E_MISSING, "the scenario is empty");
}

lw_status lw_scenario_read(const char *text, size_t size, const lw_map *map, const char *map_name,
                           lw_scenario *scenario, lw_error *error) {
    *scenario = (lw_scenario){0};
    reader in = {.map = map, .map_name = map_name, .scenario = scenario, .error = error};
    lw_status status = read_rows(&in, (lw_span){text, size}, scenario);
    if (status != LW_OK) {
        lw_scenario_release(scenario);
    }
    return status;
}

/* Diagonal steps cost the root of 2 and cut no corner, so two straight ones can stand for each. */
static bool agrees(int32_t stated, int32_t steps) {
    int64_t above = (int64_t)stated + 1;
    return !stated || (steps >= stated && (int64_t)steps * steps / 2 <= above * above);
}

lw_status lw_scenario_confirm(const lw_scenario *scenario, const int32_t *steps, lw_error *error) {
    for (size_t i = 0; scenario->other_name[0] && i < scenario->count; i++) {
        if (!agrees(scenario->stated[i], steps[i])) {
            lw_grid_query query = scenario->queries[i];
            return lw_fail(error, LW_E_BAD_VALUE,
                           "this scenario is for the map '%s'; its length from %d,%d to %d,%d does "
                           "not fit this one",
                           scenario->other_name, query.from.x, query.from.y, query.to.x,
                           query.to.y);
        }
    }
    return LW_OK;
}

void lw_scenario_release(lw_scenario *scenario) {
    free(scenario->queries);
    free(scenario->stated);
    *scenario = (lw_scenario){0};
}
