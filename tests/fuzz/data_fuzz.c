/* JSON and CSV, through the mapping that is drafted from the same bytes. */
#include "support/foreign.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    bool is_json = size && (*data == '{' || *data == '[');
    lw_source source = test_source(NULL, NULL);
    source.bytes = (const char *)data;
    source.size = size;
    source.path = is_json ? "level.json" : "level.csv";
    lw_mapping *mapping = test_drafted_mapping(&source);
    source.mapping = mapping;
    char *names;
    source.level = lw_json_level_names(&source, &names, NULL) == LW_OK ? "1" : NULL;
    lw_free(names);
    lw_tres_is_level(&source);
    test_fuzz_source(is_json ? LW_FORMAT_JSON : LW_FORMAT_CSV, &source);
    lw_mapping_destroy(mapping);
    return 0;
}
