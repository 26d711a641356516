#ifndef LW_PLAY_EXPORT_H
#define LW_PLAY_EXPORT_H

#include "loopwright/pack.h"

/* The browser game's HTML with a pack put into it, for lw_free; NULL when out of memory, or if
 * `page` is not that HTML. */
char *lw_export_page(const char *page, const lw_pack *pack);

#endif
