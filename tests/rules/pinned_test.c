/* One result that no compiler, thread count or vector width may change. web/tests holds wasm to the
 * same file. */
#include "support/support.h"

#include <inttypes.h>

static void assert_pinned(const char *text, const lw_level *level, lw_job_options limits) {
    lw_job *job = lw_job_create(&limits);
    lw_solve_options ask = {
        .max_loop = lw_level_about(level)->max_loop, .count = true, .best = true};
    lw_solution solution;
    assert_int_equal(lw_solve(lw_level_model(level), &ask, job, &solution, NULL), LW_OK);
    const lw_loop *loop = &solution.fastest.loop;
    lw_game *game = lw_game_create(level, job);
    lw_game_restart(game, loop->commands, (size_t)loop->length, NULL);
    lw_game_seek(game, INT64_MAX, NULL);

    char *commands = lw_commands_write(level, loop->commands, (size_t)loop->length);
    char found[200];
    snprintf(found, sizeof found, "; wins: %" PRIu64 "\n; hash: %016" PRIx64 "\nsolution: %s\n",
             solution.wins, lw_state_hash(level, lw_game_now(game).state), commands);
    if (!strstr(text, found)) {
        fail_msg("the level does not say\n%s", found);
    }
    lw_free(commands);
    lw_game_destroy(game);
    lw_solution_release(&solution);
    lw_job_destroy(job);
}

static void every_build_ends_in_the_pinned_state(void **unused) {
    char *text = test_read_file("tests/rules/pinned.level");
    lw_level *level = test_level(text);
    for (lw_vector vector = LW_VECTOR_PORTABLE; vector <= LW_VECTOR_AVX512; vector++) {
        assert_pinned(text, level, (lw_job_options){.threads = 1, .vector = vector});
        assert_pinned(text, level, (lw_job_options){.threads = 3, .vector = vector});
    }
    lw_level_destroy(level);
    free(text);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(every_build_ends_in_the_pinned_state)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
