/* The input is every asset of a theme at once, or else the pack itself. Whatever is accepted makes
 * a sheet that reads, and that names no script. */
#include "support/support.h"

#include "loopwright/sheet.h"

static const char every_use[] =
    "pack: 1\nsheet: a\nsprite: player = a\nsprite: wall = a x=1 size=2\n"
    "sprite: gem = a smooth=yes\npicture: a\nsound: win = a\n";

static void expect_usable(const lw_theme *theme, const char *words) {
    lw_sheet *sheet = NULL;
    if (lw_sheet_create_themed(test_registry(), theme, &sheet, NULL) != LW_OK) {
        abort();
    }
    char *svg = lw_sprite_svg(sheet, lw_sheet_find(sheet, "player", NULL));
    if (!svg || strstr(svg, "<script") || strstr(svg, "<foreignObject")) {
        abort();
    }
    lw_free(svg);
    lw_sheet_destroy(sheet);
    lw_free(lw_theme_reword(theme, NULL, words));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    lw_pack *pack = NULL;
    if (lw_pack_read((const char *)data, size, &pack, NULL) != LW_OK) {
        lw_pack_read(every_use, strlen(every_use), &pack, NULL);
        lw_pack_add_asset(pack, "a", data, size, NULL);
    }
    lw_theme *theme = NULL;
    char *words = strndup((const char *)data, size);
    lw_theme_load(pack, test_registry(), &theme, NULL);
    if (theme && words && (theme->sprites || theme->name_count)) {
        expect_usable(theme, words);
    }
    free(words);
    lw_theme_destroy(theme);
    lw_pack_destroy(pack);
    return 0;
}
