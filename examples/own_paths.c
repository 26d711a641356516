/* Pathfinding over a game's own rules: no level, only a state and a step function.
 *
 * A ferryman's cart crosses a ford that is passable only at low tide, and it must first fetch the
 * cargo that lies behind it. */
#include <loopwright/path.h>

#include <stdio.h>
#include <stdlib.h>

enum { CARGO = 0, START = 2, FORD = 5, MARKET = 7, TIDE = 10, LOW_TIDE = 8 };
enum { BACK, ON, REST };

/* Flat, with no padding, so that equal states have equal bytes. */
typedef struct cart {
    uint8_t place, loaded, hour;
} cart;

static lw_step step(void *rules, void *state, int command) {
    (void)rules;
    cart *now = state;
    now->place += (command == ON && now->place < MARKET) - (command == BACK && now->place > 0);
    now->loaded |= now->place == CARGO;
    now->hour = (now->hour + 1) % TIDE;
    if (now->place == FORD && now->hour < LOW_TIDE) {
        return LW_STEP_LOST;
    }
    return now->place == MARKET && now->loaded ? LW_STEP_WON : LW_STEP_GOES_ON;
}

/* Optional: the path then comes with its cells. */
static lw_cell cell(void *rules, const void *state) {
    (void)rules;
    return lw_cell_at(((const cart *)state)->place, 0);
}

/* Optional, for speed: never more than the ticks that are really needed. */
static uint32_t estimate(void *rules, const void *state) {
    (void)rules;
    const cart *now = state;
    return now->loaded ? MARKET - now->place : now->place + MARKET;
}

int main(void) {
    static const lw_model_command commands[] = {
        [BACK] = {.name = "back"}, [ON] = {.name = "on"}, [REST] = {.name = "rest", .idle = true}};
    const lw_model model = {.state_size = sizeof(cart),
                            .start = &(cart){.place = START},
                            .commands = commands,
                            .palette_size = 3,
                            .command_count = 3,
                            .step = step,
                            .cell = cell,
                            .estimate = estimate};
    lw_job *job = lw_job_create(&(lw_job_options){.timeout_seconds = 10});
    lw_path path;
    lw_error error;
    lw_status status = lw_path_find(&model, NULL, job, &path, &error);
    if (status == LW_OK) {
        for (size_t tick = 0; tick < path.steps; tick++) {
            printf("%-4s -> %d\n", commands[path.commands[tick]].name, path.cells[tick + 1].x);
        }
    } else {
        puts(status == LW_NO ? "proved impossible" : error.message);
    }
    /* Nine moves, and one rest for the tide. */
    bool as_expected = status == LW_OK && path.steps == 10;
    lw_path_release(&path);
    lw_job_destroy(job);
    return as_expected ? EXIT_SUCCESS : EXIT_FAILURE;
}
