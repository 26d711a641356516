/* Whatever reads must replay, and write to text that reads and writes the same. */
#include "support/support.h"

static char *rewritten(const char *text, size_t size) {
    lw_log *log;
    if (lw_log_read(text, size, &log, NULL) != LW_OK) {
        return NULL;
    }
    lw_job *job =
        lw_job_create(&(lw_job_options){1, .timeout_seconds = 0.2, .memory_bytes = 1 << 20});
    lw_playtest *playtest = lw_playtest_create(test_registry(), NULL);
    lw_playtest_add(playtest, log, job, NULL);
    lw_free(lw_playtest_json(playtest));
    lw_playtest_destroy(playtest);
    lw_job_destroy(job);
    char *again = lw_log_write(log);
    lw_log_destroy(log);
    return again;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    test_settles(rewritten, data, size);
    return 0;
}
