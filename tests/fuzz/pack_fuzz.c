/* Whatever reads as a pack is written as text that reads as the same pack. */
#include "loopwright/json.h"

#include <stdlib.h>
#include <string.h>

static void expect_same(char *first, char *second) {
    if (!first || !second || strcmp(first, second) != 0) {
        abort();
    }
    lw_free(first);
    lw_free(second);
}

static char *json_of(const lw_pack *pack) {
    lw_json *json = lw_json_create(NULL, NULL);
    lw_json_pack(json, NULL, pack);
    return lw_json_finish(json);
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
    expect_same(json_of(pack), json_of(again));
    lw_pack_destroy(again);
    lw_pack_destroy(pack);
    return 0;
}
