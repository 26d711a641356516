#include "support/support.h"

#include "base/error.h"

#define MAP "\nmap:\n@.\n.e\n"

/* Checks the keys that the level has afterwards; NULL if the commands do not win. */
static lw_status restate(const char *keys, const char *solution, bool intended, const char *after) {
    char text[256];
    snprintf(text, sizeof text, "loop: 2\n%s" MAP, keys);
    lw_level *level;
    lw_commands commands = {0};
    lw_draft *draft = NULL;
    LW_TRY(lw_level_read(test_registry(), text, strlen(text), &level, NULL));
    lw_job *job = lw_job_create(NULL);
    lw_status status = job ? lw_commands_read(level, solution, &commands, NULL) : LW_STOPPED;
    if (status == LW_OK) {
        status = lw_intend(level, commands, intended, job, &draft, NULL);
    }
    char *written = draft ? lw_draft_write(draft) : NULL;
    if (written) {
        snprintf(text, sizeof text, "loop: 2\n%s" MAP, after);
        assert_string_equal(written, text);
    }
    free(written);
    lw_job_destroy(job);
    lw_draft_destroy(draft);
    lw_commands_release(&commands);
    lw_level_destroy(level);
    return status;
}

static void changes_only_the_lines_of_one_way(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"", "solution: down right\nroutes: 1\n"},
        {"solution: RIGHT,down\n; too long\nsolution: up up up\nsolution: left\n",
         "solution: RIGHT,down\n; too long\nsolution: up up up\nsolution: left\n"
         "solution: down right\n"},
        {"solution: right down\nsolution: right, down\nroutes: 1\n",
         "solution: right down\nsolution: right, down\nsolution: down right\nroutes: 2\n"},
        {"routes: 5\n", "routes: 5\nsolution: down right\n"},
    };
    for (size_t i = 0; i < LW_COUNT_OF(cases); i++) {
        assert_int_equal(restate(cases[i][0], "down right", true, cases[i][1]), LW_OK);
        assert_int_equal(restate(cases[i][1], "down right", false, cases[i][0]), LW_OK);
    }
    assert_int_equal(restate(cases[2][0], "right down", false, ""), LW_OK);
    assert_int_equal(restate("", "left", true, NULL), LW_NO);
}

static lw_status restate_one(void *user) {
    (void)user;
    return restate("solution: right down\n", "down right", true,
                   "solution: right down\nsolution: down right\n");
}

static void survives_failed_allocations(void **state) {
    (void)state;
    test_each_allocation_failing(restate_one, NULL);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(changes_only_the_lines_of_one_way),
        cmocka_unit_test(survives_failed_allocations),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
