/* Times pathfinding beside the usual approaches: A* that replays each candidate path on small
 * levels, and breadth-first search on switch mazes and plain maps. */
#include "base/job.h"
#include "support/walks.h"
#include "walk/heap.h"

#include <time.h>

enum { MOST_CROSSINGS = 3, MOST_CANDIDATES = 200000, SIDE = 512, QUERIES = 1000, SAMPLED = 20 };

typedef struct candidate {
    uint32_t before, steps;
    uint8_t command;
} candidate;

typedef struct replayer {
    const lw_level *level;
    lw_context *context;
    void *state;
    candidate *candidates;
    uint8_t commands[1024];
} replayer;

/* Plays a candidate from the start. `crossings` is how often it stood on its last cell. */
static lw_outcome replay(replayer *self, candidate last, lw_cell *end, int *crossings) {
    const lw_level_info *info = lw_level_about(self->level);
    lw_cell cells[LW_COUNT_OF(self->commands)];
    for (candidate at = last; at.steps; at = self->candidates[at.before]) {
        self->commands[at.steps - 1] = at.command;
    }
    memcpy(self->state, lw_level_start(self->level), info->state_size);
    lw_tally tally = {0};
    lw_outcome outcome = LW_UNFINISHED;
    for (uint32_t step = 0; step < last.steps; step++) {
        outcome = lw_tick(self->context, self->state, &tally, self->commands[step], NULL);
        *end = cells[step] = lw_state_actor(self->level, self->state, info->actor_count - 1).cell;
    }
    *crossings = 0;
    for (uint32_t step = 0; step < last.steps; step++) {
        *crossings += lw_same_cell(cells[step], *end);
    }
    return outcome;
}

/* The usual patch for A*: each candidate is replayed to learn its effects, and may cross a cell a
 * few times. Returns the steps, or -1 if it gives up. */
static int search_by_replay(replayer *self, lw_cell exit) {
    lw_heap open = {0};
    uint32_t count = 1;
    int answer = -1;
    self->candidates[0] = (candidate){0};
    lw_heap_push(&open, test_job(), 0, 0);
    while (open.count && answer < 0 && count + LW_TRIP_WAIT < MOST_CANDIDATES) {
        uint32_t before = lw_heap_pop(&open).item;
        for (int command = 0; command <= LW_TRIP_WAIT; command++) {
            candidate next = {before, self->candidates[before].steps + 1, (uint8_t)command};
            lw_cell end = LW_NOWHERE;
            int crossings;
            lw_outcome outcome = replay(self, next, &end, &crossings);
            answer = outcome == LW_WON ? (int)next.steps : answer;
            if (outcome == LW_UNFINISHED && crossings <= MOST_CROSSINGS) {
                self->candidates[count] = next;
                lw_heap_push(&open, test_job(),
                             next.steps + (uint32_t)(abs(end.x - exit.x) + abs(end.y - exit.y)),
                             count++);
            }
        }
    }
    lw_job_free(test_job(), open.entries);
    return answer;
}

/* Processor time, which other work on the machine does not stretch. */
static double seconds_used(void) {
    return (double)clock() / CLOCKS_PER_SEC;
}

/* The best of a few times, in microseconds, from text to answer. */
static double time_fresh_query(const char *text, int repeats, int *steps) {
    double best = 1e9;
    for (int i = 0; i < repeats; i++) {
        double began = lw_now();
        lw_level *level = test_level(text);
        lw_path path;
        lw_status status = lw_path_find(lw_level_model(level), NULL, test_job(), &path, NULL);
        *steps = status == LW_OK ? (int)path.steps : -1;
        lw_path_release(&path);
        lw_level_destroy(level);
        double taken = lw_now() - began;
        best = LW_MIN(best, taken);
    }
    return best * 1e6;
}

static void bench_small_level(const char *name, const char *rows, lw_cell exit) {
    char text[400];
    snprintf(text, sizeof text, "mode: walk\nmap:\n%s", rows);
    int steps;
    int replayed;
    double ours = time_fresh_query(text, 50, &steps);
    double theirs = 1e9;
    for (int i = 0; i < 3; i++) {
        double began = lw_now();
        lw_level *level = test_level(text);
        replayer self = {.level = level,
                         .context = lw_context_create(level, test_job()),
                         .state = malloc(lw_level_about(level)->state_size),
                         .candidates = malloc(MOST_CANDIDATES * sizeof(candidate))};
        replayed = search_by_replay(&self, exit);
        free(self.candidates);
        free(self.state);
        lw_context_destroy(self.context);
        lw_level_destroy(level);
        double taken = (lw_now() - began) * 1e6;
        theirs = LW_MIN(theirs, taken);
    }
    printf("%-22s %3d steps %8.1f us   replaying: %3d steps %10.1f us\n", name, steps, ours,
           replayed, theirs);
}

static void bench_switch_maze(int rooms, int room_size, int channels) {
    double total = 0;
    double worst = 0;
    int solved = 0;
    for (int seed = 0; seed < SAMPLED; seed++) {
        char *text = test_switch_maze((uint64_t)seed, rooms, room_size, channels);
        int steps;
        double taken = time_fresh_query(text, 2, &steps) / 1e3;
        total += taken;
        worst = LW_MAX(worst, taken);
        solved += steps >= 0;
        free(text);
    }
    printf(
        "%2dx%-2d rooms of %2d, %2d channels: mean %7.2f ms, worst %7.2f ms; %d of %d solvable\n",
        rooms, rooms, room_size, channels, total / SAMPLED, worst, solved, SAMPLED);
}

static void bench_map(const char *name, test_terrain terrain, int grain) {
    lw_map map = test_map(1, terrain, grain, SIDE, SIDE);
    lw_random random = {1};
    lw_grid_query queries[QUERIES];
    int32_t steps[QUERIES];
    for (int i = 0; i < QUERIES; i++) {
        queries[i].from = test_open_cell(&map, &random);
        queries[i].to = test_open_cell(&map, &random);
    }
    double single = 0;
    double plain = 0;
    lw_grid *grid;
    for (int i = 0; i < SAMPLED; i++) {
        lw_path path;
        double began = seconds_used();
        lw_grid_create(SIDE, SIDE, map.open, test_job(), &grid, NULL);
        lw_grid_find(grid, queries[i].from, queries[i].to, &path, NULL);
        lw_path_release(&path);
        lw_grid_destroy(grid);
        double between = seconds_used();
        test_map_distance(&map, queries[i].from, queries[i].to);
        single += (between - began) / SAMPLED;
        plain += (seconds_used() - between) / SAMPLED;
    }
    double began = seconds_used();
    lw_grid_create(SIDE, SIDE, map.open, test_job(), &grid, NULL);
    lw_grid_measure(grid, queries, QUERIES, steps, NULL);
    lw_grid_destroy(grid);
    double each = (seconds_used() - began) / QUERIES;
    printf("%-22s %8.0f us %8.0f us %8.1f us %7.1fx\n", name, plain * 1e6, single * 1e6, each * 1e6,
           plain / each);
    lw_map_release(&map);
}

int main(void) {
    puts("Small levels, from text to path (-1 steps: none found)");
    bench_small_level("open room", "@.....\n......\n......\n.....X\n", lw_cell_at(5, 3));
    bench_small_level("around a wall", "@.#..X\n..#...\n..#...\n......\n", lw_cell_at(5, 0));
    bench_small_level("doubling back", "@.a.q.X\nlegend:\nq = platform channel=a start=lowered\n",
                      lw_cell_at(6, 0));
    bench_small_level("portal behind", "1@.......X1\n", lw_cell_at(9, 0));
    bench_small_level("two plates", "a..@..AB.X\n#b..######\n", lw_cell_at(9, 0));
    bench_small_level("closed by a latch",
                      "@.l.q.X\nlegend:\nl = plate channel=a action=latch\n"
                      "q = platform channel=a start=lowered\n",
                      lw_cell_at(6, 0));

    puts("\nSwitch mazes, from text to path");
    bench_switch_maze(8, 9, 16);
    bench_switch_maze(12, 7, 15);
    bench_switch_maze(6, 29, 14);
    bench_switch_maze(12, 9, 24);

    printf(
        "\nPlain %dx%d maps, one thread: breadth-first search, one query on a fresh map, each of "
        "%d\n",
        SIDE, SIDE, QUERIES);
    bench_map("10% walls", TEST_SCATTER, 10);
    bench_map("25% walls", TEST_SCATTER, 25);
    bench_map("35% walls", TEST_SCATTER, 35);
    bench_map("40% walls", TEST_SCATTER, 40);
    bench_map("rooms of 7", TEST_ROOMS, 7);
    bench_map("rooms of 31", TEST_ROOMS, 31);
    bench_map("maze of 2", TEST_MAZE, 2);
    bench_map("maze of 1 with loops", TEST_BRAID, 1);
    bench_map("maze of 8 with loops", TEST_BRAID, 8);
    return 0;
}
