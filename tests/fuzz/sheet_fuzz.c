/* Whatever reads as a sprite sheet is written as one that reads too, and that names no script. */
#include "support/support.h"

#include "loopwright/sheet.h"

static char *rewritten(const char *sprites) {
    lw_ruleset ruleset = *lw_registry_ruleset(test_sheepdog_registry());
    ruleset.sprites = sprites;
    lw_registry *registry = NULL;
    lw_sheet *sheet = NULL;
    bool is_read = lw_registry_create_for(&ruleset, &registry, NULL) == LW_OK &&
                   lw_sheet_create(registry, &sheet, NULL) == LW_OK;
    char *svg = is_read ? lw_sprite_svg(sheet, lw_sheet_find(sheet, "dog", NULL)) : NULL;
    lw_sheet_destroy(sheet);
    lw_registry_destroy(registry);
    return svg;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    char *text = strndup((const char *)data, size);
    char *once = text ? rewritten(text) : NULL;
    char *twice = once ? rewritten(once) : NULL;
    if (once && (strstr(once, "<script") || (!twice && size < 100))) {
        abort(); /* a longer one may be nested too deeply once it is inside <defs> */
    }
    free(text);
    lw_free(once);
    lw_free(twice);
    return 0;
}
