#include "support/foreign.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    lw_mapping *mapping;
    lw_error error;
    if (lw_mapping_read(test_registry(), (const char *)data, size, &mapping, &error) == LW_OK) {
        char *level = test_read_file("tests/formats/game/levels/yard.tres");
        lw_source source = test_source(level, mapping);
        test_fuzz_source(LW_FORMAT_TRES, &source);
        free(level);
    }
    lw_mapping_destroy(mapping);
    return 0;
}
