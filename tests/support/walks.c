#include "support/walks.h"

#include "base/buffer.h"
#include "base/text.h"
#include "model/model.h"
#include "model/state_table.h"

static void *must(void *memory) {
    if (!memory) {
        abort();
    }
    return memory;
}

/* Charges a tick that neither won nor lost. Returns whether the run goes on. */
static bool charge(const lw_model *model, lw_tally *tally, int command) {
    tally->ticks++;
    tally->spent += model->has_budget ? model->commands[command].cost : 0;
    return (!model->has_budget || tally->spent < model->budget) &&
           (!model->has_tick_limit || tally->ticks < model->ticks);
}

static void *copy_origin(const lw_model *model, const lw_origin *origin, lw_tally *tally) {
    void *state = must(calloc(1, model->state_size + sizeof tally->spent));
    *tally = origin ? origin->tally : (lw_tally){0};
    return memcpy(state, origin && origin->state ? origin->state : model->start, model->state_size);
}

int test_fewest_ticks(const lw_model *model, const lw_origin *origin, uint32_t most_states) {
    lw_tally first;
    char *key = copy_origin(model, origin, &first);
    char *spent = memcpy(key + model->state_size, &first.spent, sizeof first.spent);
    lw_table seen = lw_table_of(test_job(), model->state_size + sizeof first.spent);
    void *context;
    lw_model_open(model, test_job(), &context);
    lw_table_intern(&seen, key);
    int answer = TEST_NO_WIN;
    for (uint32_t id = 0, layer_end = 1, ticks = 0; id < seen.count && answer == TEST_NO_WIN;
         id++) {
        if (id == layer_end) {
            layer_end = seen.count;
            ticks++;
        }
        answer = seen.count > most_states ? TEST_TOO_MANY_STATES : answer;
        for (int command = 0; command < model->palette_size; command++) {
            lw_tally tally = {.ticks = first.ticks + ticks};
            memcpy(key, lw_table_key(&seen, id), seen.key_size);
            memcpy(&tally.spent, spent, sizeof tally.spent);
            lw_step result = model->step(context, key, command);
            answer = result == LW_STEP_WON ? (int)ticks + 1 : answer;
            if (result == LW_STEP_GOES_ON && charge(model, &tally, command)) {
                memcpy(spent, &tally.spent, sizeof tally.spent);
                lw_table_intern(&seen, key);
            }
        }
    }
    lw_model_close(model, context);
    lw_table_release(&seen);
    free(key);
    return answer;
}

bool test_path_wins(const lw_model *model, const lw_origin *origin, const lw_path *path) {
    lw_tally tally;
    void *state = copy_origin(model, origin, &tally);
    void *context;
    lw_model_open(model, test_job(), &context);
    bool fine = path->steps && lw_same_cell(model->cell(context, state), path->cells[0]);
    for (size_t tick = 0; fine && tick < path->steps; tick++) {
        lw_step result = model->step(context, state, path->commands[tick]);
        fine = lw_same_cell(model->cell(context, state), path->cells[tick + 1]) &&
               (tick + 1 == path->steps
                    ? result == LW_STEP_WON
                    : result == LW_STEP_GOES_ON && charge(model, &tally, path->commands[tick]));
    }
    lw_model_close(model, context);
    free(state);
    return fine;
}

/* A switch maze's cells hold characters, or these plus a channel. */
enum { TOGGLE = 0x100, LATCH = 0x140, RAISED = 0x180, LOWERED = 0x1c0 };

static void scatter(int *cells, int count, lw_random *random, int piece) {
    int cell;
    do {
        cell = lw_random_below(random, count);
    } while (cells[cell] != '.');
    cells[cell] = piece;
}

static int doorway(lw_random *random, int channels) {
    int roll = lw_random_below(random, 10);
    return roll < 2 ? '.' : (roll < 7 ? RAISED : LOWERED) + lw_random_below(random, channels);
}

static char *write_maze(const int *cells, int side, int channels) {
    static const char *const pieces[] = {"plate", "plate action=latch", "platform",
                                         "platform start=lowered"};
    lw_buffer text = {0};
    char glyph[5];
    lw_buffer_text(&text, "mode: walk\nmap:\n");
    for (int cell = 0; cell < side * side; cell++) {
        lw_encode_character((uint32_t)cells[cell], glyph);
        lw_buffer_format(&text, "%s%s", glyph, cell % side == side - 1 ? "\n" : "");
    }
    lw_buffer_text(&text, "legend:\ng = gate to=right\n");
    for (int piece = 0; piece < 4 * channels; piece++) {
        lw_encode_character((uint32_t)(TOGGLE + piece % 4 * (LATCH - TOGGLE) + piece / 4), glyph);
        lw_buffer_format(&text, "%s = %s channel=c%d\n", glyph, pieces[piece % 4], piece / 4);
    }
    return must(lw_buffer_take(&text));
}

char *test_switch_maze(uint64_t seed, int rooms_a_side, int room_size, int channels) {
    lw_random random = lw_random_stream(seed, 0);
    int pitch = room_size + 1;
    int side = rooms_a_side * pitch + 1;
    int *cells = must(malloc(sizeof *cells * (size_t)(side * side)));
    for (int cell = 0; cell < side * side; cell++) {
        bool is_wall = cell % side % pitch == 0 || cell / side % pitch == 0;
        cells[cell] = is_wall || lw_random_chance(&random, 5) ? '#' : '.';
    }
    cells[side + 1] = '@';
    cells[side * side - side - 2] = 'X';
    for (int channel = 0; channel < 2 * channels; channel++) {
        scatter(cells, side * side, &random,
                (lw_random_chance(&random, 15) ? LATCH : TOGGLE) + channel / 2);
    }
    for (const char *piece = "11***gg"; *piece; piece++) {
        scatter(cells, side * side, &random, *piece);
    }
    for (int wall = pitch; wall < side - 1; wall += pitch) {
        for (int along = 1; along < side; along += pitch) {
            cells[wall * side + along + lw_random_below(&random, room_size)] =
                doorway(&random, channels);
            cells[(along + lw_random_below(&random, room_size)) * side + wall] =
                doorway(&random, channels);
        }
    }
    char *text = write_maze(cells, side, channels);
    free(cells);
    return text;
}

static void carve(lw_map *map, int x, int y, int width, int height) {
    for (int row = y; row < LW_MIN(y + height, map->height); row++) {
        for (int column = x; column < LW_MIN(x + width, map->width); column++) {
            map->open[row * map->width + column] = 1;
        }
    }
}

/* Joins a room to the next one in a direction, by a gap as wide as `gap`. */
static void join(lw_map *map, int room, int across, int grain, int direction, int gap, int offset) {
    int x = room % across * (grain + 1);
    int y = room / across * (grain + 1);
    if (direction & 1) {
        carve(map, direction == LW_RIGHT ? x + grain : x - 1, y + offset, 1, gap);
    } else {
        carve(map, x + offset, direction == LW_DOWN ? y + grain : y - 1, gap, 1);
    }
}

static void dig_maze(lw_map *map, int grain, int across, int down, lw_random *random) {
    int *stack = must(calloc((size_t)across * (size_t)down, sizeof *stack));
    bool *dug = must(calloc((size_t)across * (size_t)down, sizeof *dug));
    dug[0] = true;
    for (int depth = 1; depth;) {
        int room = stack[depth - 1];
        int first = lw_random_below(random, 4);
        int turn = 0;
        for (; turn < 4; turn++) {
            lw_cell next =
                lw_neighbour(lw_cell_at(room % across, room / across), (first + turn) & 3);
            int index = next.y * across + next.x;
            if (next.x >= 0 && next.x < across && next.y >= 0 && next.y < down && !dug[index]) {
                join(map, room, across, grain, (first + turn) & 3, grain, 0);
                dug[index] = true;
                stack[depth++] = index;
                break;
            }
        }
        depth -= turn == 4;
    }
    free(stack);
    free(dug);
}

lw_map test_map(uint64_t seed, test_terrain terrain, int grain, int width, int height) {
    lw_random random = lw_random_stream(seed, 1);
    lw_map map = {width, height, must(calloc((size_t)width, (size_t)height))};
    if (terrain == TEST_SCATTER) {
        for (int cell = 0; cell < width * height; cell++) {
            map.open[cell] = !cell || !lw_random_chance(&random, grain);
        }
        return map;
    }
    int across = (width + grain) / (grain + 1);
    int down = (height + grain) / (grain + 1);
    for (int room = 0; room < across * down; room++) {
        carve(&map, room % across * (grain + 1), room / across * (grain + 1), grain, grain);
        for (int direction = LW_RIGHT; direction <= LW_DOWN; direction++) {
            if (terrain == TEST_ROOMS && lw_random_chance(&random, 80)) {
                join(&map, room, across, grain, direction, 1, lw_random_below(&random, grain));
            } else if (terrain == TEST_BRAID && lw_random_chance(&random, 3)) {
                join(&map, room, across, grain, direction, grain, 0);
            }
        }
    }
    if (terrain != TEST_ROOMS) {
        dig_maze(&map, grain, across, down, &random);
    }
    return map;
}

lw_cell test_open_cell(const lw_map *map, lw_random *random) {
    int cell;
    do {
        cell = lw_random_below(random, map->width * map->height);
    } while (!map->open[cell]);
    return lw_cell_at(cell % map->width, cell / map->width);
}

int test_map_distance(const lw_map *map, lw_cell from, lw_cell to) {
    int stride = map->width + 1;
    size_t size = (size_t)stride * ((size_t)map->height + 2);
    uint8_t *unseen = must(calloc(size, 1));
    int *queue = must(malloc(size * sizeof *queue));
    for (int y = 0; y < map->height; y++) {
        memcpy(unseen + (y + 1) * stride, map->open + y * map->width, (size_t)map->width);
    }
    const int offsets[] = {-stride, 1, stride, -1};
    int target = (to.y + 1) * stride + to.x;
    int count = 1;
    int steps = 0;
    queue[0] = (from.y + 1) * stride + from.x;
    unseen[queue[0]] = 0;
    for (int head = 0; unseen[target] && head < count; steps++) {
        for (int end = count; head < end; head++) {
            for (int direction = LW_UP; direction <= LW_LEFT; direction++) {
                int next = queue[head] + offsets[direction];
                if (unseen[next]) {
                    unseen[next] = 0;
                    queue[count++] = next;
                }
            }
        }
    }
    steps = unseen[target] ? -1 : steps;
    free(unseen);
    free(queue);
    return steps;
}
