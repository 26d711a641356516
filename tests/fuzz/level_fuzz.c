/* Whatever reads must write to text that reads and writes the same; whatever loads must play. */
#include "support/support.h"

static void check_round_trip(const lw_draft *draft) {
    char *first = lw_draft_write(draft);
    lw_draft *again;
    if (lw_draft_read(test_registry(), first, strlen(first), &again, NULL) != LW_OK) {
        abort();
    }
    char *second = lw_draft_write(again);
    if (strcmp(first, second) != 0) {
        abort();
    }
    lw_free(first);
    lw_free(second);
    lw_draft_destroy(again);
}

static void play(const lw_level *level, uint64_t seed) {
    lw_job *job = lw_job_create(&(lw_job_options){.threads = 1, .memory_bytes = 1 << 20});
    lw_context *context = lw_context_create(level, job);
    void *state = lw_duplicate(lw_level_start(level), lw_level_about(level)->state_size);
    lw_random random = {seed};
    lw_events events = {0};
    lw_tally tally = {0};
    for (lw_outcome outcome = LW_UNFINISHED; outcome == LW_UNFINISHED && tally.ticks < 8;) {
        int command = lw_random_below(&random, lw_level_about(level)->palette_size);
        outcome = lw_tick(context, state, &tally, command, &events);
    }
    lw_events_release(&events);
    free(state);
    lw_context_destroy(context);
    lw_job_destroy(job);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    lw_draft *draft;
    lw_level *level;
    lw_error error;
    if (lw_draft_read(test_registry(), (const char *)data, size, &draft, &error) != LW_OK) {
        return 0;
    }
    check_round_trip(draft);
    lw_level_preview(draft, &level, &error);
    lw_level_destroy(level);
    lw_draft_transform(draft, (int)size, size & 4, &error);
    if (lw_level_create(draft, &level, &error) == LW_OK) {
        play(level, size);
    }
    lw_level_destroy(level);
    lw_draft_destroy(draft);
    return 0;
}
