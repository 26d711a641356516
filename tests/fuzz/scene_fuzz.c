/* Scenes, through the mapping of the sample game's. */
#include "support/foreign.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    char *rules = test_read_file("tests/formats/game/scenes/loopwright.mapping");
    lw_mapping *mapping = test_mapping(rules);
    lw_source source = test_source(NULL, mapping);
    source.bytes = (const char *)data;
    source.size = size;
    lw_format_is_level(LW_FORMAT_TSCN, &source);
    test_fuzz_source(LW_FORMAT_TSCN, &source);
    lw_mapping_destroy(mapping);
    free(rules);
    return 0;
}
