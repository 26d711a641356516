/* Chasers and villagers take shortcuts where a level allows. One more tile, walled off where nobody
 * can reach it, forbids each, and must change nothing. */
#include "support/support.h"

#include "base/buffer.h"

#include <string.h>

static lw_level *level_with(uint64_t seed, const char *pieces, char walled_off) {
    enum { WIDEST = 24, TALLEST = 9 };
    lw_random random = lw_random_stream(seed, 1);
    int width = 5 + (int)lw_random_below(&random, seed % 4 ? 4 : WIDEST - 5);
    int height = 5 + (int)lw_random_below(&random, TALLEST - 5);
    char cells[WIDEST * TALLEST];
    memset(cells, '.', sizeof cells);
    while (*pieces) {
        char *cell = &cells[lw_random_below(&random, width * height)];
        if (*cell == '.') {
            *cell = *pieces++;
        }
    }
    lw_buffer text = {0};
    lw_buffer_text(&text, "loop: 4\nmap:\n");
    for (int y = 0; y < height; y++) {
        lw_buffer_format(&text, "%.*s\n", width, cells + y * width);
    }
    lw_buffer_format(&text,
                     "##\n%c#\nlegend:\ng = gate to=up\nh = plate channel=a action=hold\n"
                     "s = spikes pattern=00001\n",
                     walled_off);
    lw_level *level = test_level(text.text);
    lw_buffer_release(&text);
    return level;
}

static void assert_shortcut_changes_nothing(const char *pieces, char forbidding) {
    enum { RUNS = 8, TICKS = 20 };
    int ticks = 0;
    for (uint64_t seed = 0; seed < 60; seed++) {
        lw_level *levels[] = {level_with(seed, pieces, '.'), level_with(seed, pieces, forbidding)};
        const lw_model *models[] = {lw_level_model(levels[0]), lw_level_model(levels[1])};
        void *contexts[] = {models[0]->open(models[0]->rules, test_job()),
                            models[1]->open(models[1]->rules, test_job())};
        lw_random random = lw_random_stream(seed, 2);
        uint32_t states[2][32];
        size_t size = models[0]->state_size;
        assert_true(size <= sizeof *states && size == models[1]->state_size);
        for (int run = 0; run < RUNS; run++) {
            memcpy(states[0], models[0]->start, size);
            memcpy(states[1], models[1]->start, size);
            lw_step result = LW_STEP_GOES_ON;
            for (int tick = 0; tick < TICKS && result == LW_STEP_GOES_ON; tick++, ticks++) {
                int command = (int)lw_random_below(&random, models[0]->palette_size);
                result = models[0]->step(contexts[0], states[0], command);
                assert_int_equal(result, models[1]->step(contexts[1], states[1], command));
                assert_memory_equal(states[0], states[1], size);
            }
        }
        for (int i = 0; i < 2; i++) {
            models[i]->close(contexts[i]);
            lw_level_destroy(levels[i]);
        }
    }
    assert_true(ticks > 1000);
}

static void chasing_by_bits_changes_nothing(void **state) {
    (void)state;
    assert_shortcut_changes_nothing("@HHHo######~~aA", 'g');
}

static void planning_without_the_crowd_changes_nothing(void **state) {
    (void)state;
    assert_shortcut_changes_nothing("@&&&&X#####!!!ahAA~", '>');
    assert_shortcut_changes_nothing("@&&&&&&&XX####!!ssaAe", '>');
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(chasing_by_bits_changes_nothing),
        cmocka_unit_test(planning_without_the_crowd_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
