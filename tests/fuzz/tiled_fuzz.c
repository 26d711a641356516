#include "support/foreign.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    lw_mapping *mapping = size % 2 ? test_mapping("kind: type solid\nsolid = wall") : NULL;
    lw_source source = test_source(NULL, mapping);
    source.bytes = (const char *)data;
    source.size = size;
    lw_format_is_level(LW_FORMAT_TMX, &source);
    test_fuzz_source(LW_FORMAT_TMX, &source);
    lw_mapping_destroy(mapping);
    return 0;
}
