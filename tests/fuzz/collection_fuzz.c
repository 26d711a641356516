/* A PuzzleScript game or a Sokoban collection. Whatever loads must play, and whatever is saved with
 * a level turned round must read again. */
#include "support/support.h"

static void play(const lw_draft *draft, uint64_t seed) {
    lw_level *level;
    if (lw_level_create(draft, &level, NULL) != LW_OK) {
        return;
    }
    lw_job *job = lw_job_create(&(lw_job_options){.threads = 1, .timeout_seconds = 0.2});
    lw_context *context = lw_context_create(level, job);
    void *state = lw_duplicate(lw_level_start(level), lw_level_about(level)->state_size);
    lw_random random = {seed};
    lw_events events = {0};
    lw_tally tally = {0};
    for (lw_outcome outcome = LW_UNFINISHED; outcome == LW_UNFINISHED && tally.ticks < 6;) {
        int command = lw_random_below(&random, lw_level_about(level)->palette_size);
        outcome = lw_tick(context, state, &tally, command, tally.ticks % 2 ? &events : NULL);
    }
    lw_events_release(&events);
    free(state);
    lw_context_destroy(context);
    lw_job_destroy(job);
    lw_level_destroy(level);
}

static void save_and_read_again(lw_collection collection, const lw_draft *draft, int count) {
    char *saved;
    if (lw_collection_save(&collection, 0, draft, &saved, NULL) != LW_OK) {
        return;
    }
    collection.text = saved;
    collection.size = strlen(saved);
    lw_draft *again;
    int now;
    if (lw_collection_read(&collection, 0, &again, &now, NULL) != LW_OK || now != count) {
        abort();
    }
    lw_draft_destroy(again);
    lw_free(saved);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    lw_collection collection =
        lw_collection_of(test_registry(), "set.xsb", (const char *)data, size);
    lw_pack *pack = NULL;
    lw_draft *draft;
    int count;
    lw_collection_pack(&collection, &pack, NULL);
    lw_pack_destroy(pack);
    if (lw_collection_read(&collection, 0, &draft, &count, NULL) == LW_OK) {
        play(draft, size);
        lw_draft_transform(draft, (int)size, size & 4, NULL);
        save_and_read_again(collection, draft, count);
        lw_draft_destroy(draft);
    }
    return 0;
}
