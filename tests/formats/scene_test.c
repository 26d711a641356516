#include "support/foreign.h"

typedef struct attempt {
    lw_format format;
    lw_source source;
    lw_draft *draft;
} attempt;

static lw_status draft_and_save(void *user) {
    const attempt *job = user;
    char *text;
    lw_error error;
    lw_status status = lw_mapping_draft(&job->source, &text, &error);
    lw_free(text);
    text = NULL;
    status = status == LW_OK ? lw_format_write(job->format, &job->source, job->draft, &text, &error)
                             : status;
    lw_free(text);
    return status;
}

static void survive_failures(lw_format format, const char *path, const char *rules) {
    char *text = test_read_file(path);
    lw_mapping *mapping = test_mapping(rules);
    attempt job = {format, test_source(text, mapping), NULL};
    job.source.path = path;
    assert_int_equal(lw_format_read(format, &job.source, &job.draft, NULL), LW_OK);
    assert_int_equal(lw_draft_put(job.draft, lw_cell_at(1, 1), "wall", NULL, NULL), LW_OK);
    assert_int_equal(lw_draft_put(job.draft, lw_cell_at(2, 0), "floor", "enemy", NULL), LW_OK);
    assert_int_equal(draft_and_save(&job), LW_OK);
    test_each_allocation_failing(draft_and_save, &job);
    lw_draft_destroy(job.draft);
    lw_mapping_destroy(mapping);
    free(text);
}

static void allocations_may_fail(void **state) {
    char *rules = test_read_file("tests/formats/game/scenes/loopwright.mapping");
    survive_failures(LW_FORMAT_TSCN, "tests/formats/game/scenes/cellar.tscn", rules);
    survive_failures(LW_FORMAT_JSON, "tests/fuzz/data/lists.json",
                     "size: {size}\ncells: walls = wall\nspawns: things\ncell: x, y\nkind: type\n"
                     "enemy = enemy\n");
    survive_failures(LW_FORMAT_CSV, "tests/fuzz/data/grid.csv",
                     "grid: .\n\"\" = floor\nwall = wall\nenemy = enemy\n");
    free(rules);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(allocations_may_fail)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
