/* Resources: ours, and a studio's through the mapping that is drafted from the same bytes. */
#include "support/foreign.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    lw_source source = test_source(NULL, NULL);
    source.bytes = (const char *)data;
    source.size = size;
    char *text;
    lw_mapping *mapping = NULL;
    if (lw_mapping_draft(&source, &text, NULL) == LW_OK) {
        /* Whatever it leaves open is taken for a wall. */
        for (char *open; (open = strstr(text, "= ?\n"));) {
            char *decided = test_replaced(text, "= ?\n", open[-2] & 1 ? "= wall\n" : "= nothing\n");
            free(text);
            text = decided;
        }
        lw_mapping_read(test_registry(), text, strlen(text), &mapping, NULL);
    }
    source.mapping = mapping;
    test_fuzz_source(LW_FORMAT_TRES, &source);
    lw_mapping_destroy(mapping);
    lw_free(text);
    return 0;
}
