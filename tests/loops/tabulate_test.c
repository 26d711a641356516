#include "support/support.h"

#include "loops/automaton/tabulate.h"

/* Wide enough for its layers to be stepped in batches. */
static void threads_make_the_same_table(void **state) {
    (void)state;
    lw_level *level = test_level("loop: 8\nmap:\n.....e\n.o..o.\n..@...\n.o....\ne.....\n");
    lw_job *jobs[] = {lw_job_create(&(lw_job_options){.threads = 1}),
                      lw_job_create(&(lw_job_options){.threads = 3})};
    lw_automaton lazy[2], tables[2] = {0};
    for (int i = 0; i < 2; i++) {
        assert_true(lw_automaton_open(&lazy[i], lw_level_model(level), true, jobs[i]));
        assert_true(lw_tabulate(&lazy[i], 20, SIZE_MAX, true, &tables[i]));
    }
    assert_true(lazy[0].count > 20 * 1000);
    assert_int_equal(lazy[0].count, lazy[1].count);
    assert_int_equal(tables[0].count, tables[1].count);
    size_t bytes = sizeof(uint32_t) * tables[0].count * (size_t)tables[0].width;
    assert_memory_equal(tables[0].next, tables[1].next, bytes);
    assert_memory_equal(tables[0].arrivals, tables[1].arrivals, bytes);
    for (int i = 0; i < 2; i++) {
        lw_automaton_release(&tables[i]);
        lw_automaton_release(&lazy[i]);
        lw_job_destroy(jobs[i]);
    }
    lw_level_destroy(level);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(threads_make_the_same_table)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
