#ifndef LW_PLAY_EXPORT_H
#define LW_PLAY_EXPORT_H

#include "base/text.h"

/* The browser game's HTML with a bundled pack put into it, for lw_free; NULL when out of memory, or
 * if `page` is not that HTML. The core has no compressor, so the pack comes in zlib format. */
char *lw_export_page(const char *page, const char *title, lw_span deflated_pack);

#endif
