/* Prints what the native library makes of random levels, for parity.test.ts to hold wasm to. */
#include "base/json.h"
#include "support/support.h"

#include <inttypes.h>

enum { LEVELS = 150, LENGTH = 4, TICKS = 24 };

static void write_hashes(lw_json *json, const lw_level *level, uint64_t seed) {
    const lw_level_info *info = lw_level_about(level);
    lw_random random = {seed};
    uint8_t commands[TICKS];
    size_t count = info->mode == LW_MODE_LOOP ? LENGTH : TICKS;
    for (size_t i = 0; i < count; i++) {
        commands[i] = (uint8_t)lw_random_below(&random, info->palette_size);
    }
    char *names = lw_commands_write(level, commands, count);
    lw_json_string(json, "commands", names);
    lw_free(names);

    lw_game *game = lw_game_create(level, test_job());
    lw_game_restart(game, commands, count, NULL);
    lw_json_array(json, "hashes");
    for (int tick = 0; tick < TICKS && lw_game_now(game).outcome == LW_UNFINISHED; tick++) {
        if (info->mode == LW_MODE_LOOP) {
            lw_game_step(game, NULL);
        } else {
            lw_game_play(game, commands[tick], NULL);
        }
        char hash[20];
        snprintf(hash, sizeof hash, "%016" PRIx64, lw_state_hash(level, lw_game_now(game).state));
        lw_json_string(json, NULL, hash);
    }
    lw_json_end_array(json);
    lw_game_destroy(game);
}

static void write_counts(lw_json *json, const lw_level *level) {
    lw_solution solution;
    lw_solve_options options = {.max_loop = LENGTH + 2, .count = true};
    lw_solve(lw_level_model(level), &options, test_job(), &solution, NULL);
    lw_json_array(json, "counts");
    for (int i = 0; i < solution.lengths; i++) {
        lw_json_uint(json, NULL, solution.by_length[i]);
    }
    lw_json_end_array(json);
    lw_solution_release(&solution);
}

int main(void) {
    lw_json json = {0};
    lw_json_array(&json, NULL);
    for (uint64_t seed = 1; seed <= LEVELS; seed++) {
        unsigned flags = seed % 5 ? 0 : RANDOM_WALK;
        char *text = test_random_text(seed, flags);
        lw_level *level = test_level(text);
        lw_json_object(&json, NULL);
        lw_json_string(&json, "text", text);
        write_hashes(&json, level, seed);
        if (!flags) {
            write_counts(&json, level);
        }
        lw_json_end_object(&json);
        lw_level_destroy(level);
        free(text);
    }
    lw_json_end_array(&json);
    puts(json.out.text);
    lw_buffer_release(&json.out);
    return 0;
}
