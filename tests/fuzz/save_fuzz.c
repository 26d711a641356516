/* Whatever reads must write to text that reads and writes the same. */
#include "support/support.h"

static char *rewritten(const char *text, size_t size) {
    lw_save *save;
    char *again =
        lw_save_read("Trial", text, size, &save, NULL) == LW_OK ? lw_save_write(save) : NULL;
    lw_save_destroy(save);
    return again;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    test_settles(rewritten, data, size);
    return 0;
}
