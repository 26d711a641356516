#include "support/support.h"

#include "sheepdog/sheepdog.h"

#include "base/buffer.h"

static void require(bool holds, const char *what, const char *detail) {
    if (!holds) {
        fprintf(stderr, "%s: %s\n", what, detail);
        abort();
    }
}

/* Runs only the tests whose names match a pattern. cmocka 1.1.5 does not read the variable itself.
 */
__attribute__((constructor)) static void choose_tests(void) {
    cmocka_set_test_filter(getenv("CMOCKA_TEST_FILTER"));
}

const lw_registry *test_registry(void) {
    static lw_registry *registry;
    if (!registry) {
        registry = lw_registry_create();
    }
    return registry;
}

const lw_registry *test_sheepdog_registry(void) {
    static lw_registry *registry;
    if (!registry && lw_registry_create_for(&sheepdog_ruleset, &registry, NULL) != LW_OK) {
        abort();
    }
    return registry;
}

lw_job *test_job(void) {
    static lw_job *job;
    if (!job) {
        job = lw_job_create(&(lw_job_options){.threads = 1});
    }
    return job;
}

lw_level *test_level(const char *text) {
    lw_level *level;
    lw_error error = {0};
    lw_status status = lw_level_read(test_registry(), text, strlen(text), &level, &error);
    require(status == LW_OK, error.message, text);
    return level;
}

char *test_read_file(const char *path) {
    char whole[4096];
    snprintf(whole, sizeof whole, "%s/%s", *path == '/' ? "" : PROJECT_FOLDER, path);
    FILE *file = fopen(whole, "rb");
    if (!file) {
        return NULL;
    }
    lw_buffer text = {0};
    for (size_t size; (size = fread(whole, 1, sizeof whole, file)) > 0;) {
        lw_buffer_add(&text, whole, size);
    }
    fclose(file);
    return lw_buffer_take(&text);
}

lw_run test_run(const lw_level *level, const char *commands, lw_events *events) {
    lw_commands list;
    lw_error error = {0};
    lw_run run;
    require(lw_commands_read(level, commands, &list, &error) == LW_OK, error.message, commands);
    lw_context *context = lw_context_create(level, test_job());
    lw_status status = lw_run_commands(context, list.items, list.count, events, &run, &error);
    require(status <= LW_NO, error.message, commands);
    lw_run_release(&run);
    lw_context_destroy(context);
    lw_commands_release(&list);
    return run;
}

lw_outcome test_simulate(lw_context *context, const lw_level *level, const uint8_t *loop,
                         int length, lw_tally *tally) {
    size_t size = lw_level_about(level)->state_size;
    void *state = lw_duplicate(lw_level_start(level), size);
    void *mark = lw_duplicate(state, size);
    lw_outcome outcome = LW_UNFINISHED;
    *tally = (lw_tally){0};
    /* Brent's method: compare with the state at the last lap that was a power of two. */
    for (uint64_t lap = 1; outcome == LW_UNFINISHED; lap++) {
        for (int i = 0; i < length && outcome == LW_UNFINISHED; i++) {
            outcome = lw_tick(context, state, tally, loop[i], NULL);
        }
        if (outcome == LW_UNFINISHED && memcmp(state, mark, size) == 0) {
            outcome = LW_STUCK;
        }
        if (!(lap & (lap - 1))) {
            memcpy(mark, state, size);
        }
    }
    free(state);
    free(mark);
    require(outcome != LW_CUT_SHORT, "a simulation", "was cut short");
    return outcome;
}

bool test_next_loop(uint8_t *loop, int length, int palette_size) {
    for (int i = length - 1; i >= 0; i--) {
        if (++loop[i] < palette_size) {
            return true;
        }
        loop[i] = 0;
    }
    return false;
}

uint64_t test_count_wins(const lw_level *level, int length) {
    lw_context *context = lw_context_create(level, test_job());
    uint8_t loop[LW_MAX_LOOP] = {0};
    uint64_t wins = 0;
    do {
        lw_tally tally;
        wins += lw_shape_allows(lw_level_model(level), loop, (size_t)length) &&
                test_simulate(context, level, loop, length, &tally) == LW_WON;
    } while (test_next_loop(loop, length, lw_level_about(level)->palette_size));
    lw_context_destroy(context);
    return wins;
}

void test_settles(char *(*rewritten)(const char *text, size_t size), const uint8_t *data,
                  size_t size) {
    char *first = rewritten((const char *)data, size);
    char *second = first ? rewritten(first, strlen(first)) : NULL;
    if (first && (!second || strcmp(first, second) != 0)) {
        abort();
    }
    lw_free(first);
    lw_free(second);
}
