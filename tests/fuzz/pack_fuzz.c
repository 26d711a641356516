/* Whatever reads as a pack is written as text that reads as the same pack. */
#include "loopwright/pack.h"

#include <stdlib.h>
#include <string.h>

static void expect_same(char *first, char *second) {
    if (!first || !second || strcmp(first, second) != 0) {
        abort();
    }
    lw_free(first);
    lw_free(second);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    lw_pack *pack;
    if (lw_pack_read((const char *)data, size, &pack, NULL) != LW_OK) {
        return 0;
    }
    char *text = lw_pack_write(pack, true);
    lw_pack *again;
    if (!text || lw_pack_read(text, strlen(text), &again, NULL) != LW_OK) {
        abort();
    }
    expect_same(text, lw_pack_write(again, true));
    expect_same(lw_pack_json(pack), lw_pack_json(again));
    lw_pack_destroy(again);
    lw_pack_destroy(pack);
    return 0;
}
