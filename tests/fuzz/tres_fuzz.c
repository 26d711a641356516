/* Resources: ours, and a studio's through the mapping that is drafted from the same bytes. */
#include "support/foreign.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    lw_source source = test_source(NULL, NULL);
    source.bytes = (const char *)data;
    source.size = size;
    lw_mapping *mapping = test_drafted_mapping(&source);
    source.mapping = mapping;
    test_fuzz_source(LW_FORMAT_TRES, &source);
    lw_mapping_destroy(mapping);
    return 0;
}
