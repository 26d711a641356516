#include "base/memory.h"
#include "base/text.h"
#include "support/foreign.h"

static const char MAP[] = "<map class='Room' width='2' height='1' tilewidth='8' tileheight='8'>"
                          "<objectgroup><object type='Foe'/></objectgroup></map>";

static lw_status read_project(void *user, const char *path, char **bytes, size_t *size,
                              lw_error *error) {
    const lw_span *text = user;
    *size = text->size;
    *bytes = lw_duplicate(text->at, text->size);
    return *bytes ? LW_OK : lw_fail_memory(error);
}

static const char *list_project(void *user, size_t index) {
    return index ? NULL : "game.tiled-project";
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    lw_source source = test_source(MAP, NULL);
    source.files = (lw_files){read_project, .user = &(lw_span){(const char *)data, size},
                              .tiled_project = list_project};
    test_fuzz_source(LW_FORMAT_TMX, &source);
    return 0;
}
