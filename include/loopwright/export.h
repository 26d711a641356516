/* A pack as a game for the browser. See docs/sharing.md. */
#ifndef LOOPWRIGHT_EXPORT_H
#define LOOPWRIGHT_EXPORT_H

#include "theme.h"

#define LW_EXPORT_SECONDS_A_LEVEL 10

/* Whether players can get past a level of a bundled pack: LW_OK if it can be won, LW_NO if it is
 * proved that it cannot, and LW_INVALID if it does not load. After LW_EXPORT_SECONDS_A_LEVEL it
 * answers LW_STOPPED, and leaves the job free to go on. */
LW_API lw_status lw_export_check(const lw_pack *pack, int index, const lw_registry *registry,
                                 lw_job *job, lw_error *error);

/* Puts a pack into `page`, the game's HTML, making `html` for lw_free. The library has no
 * compressor, so `deflated` is the bundled pack's text in zlib format. A pack with no title or no
 * levels is LW_INVALID. */
LW_API lw_status lw_export_page(const char *page, const lw_pack *pack, const lw_registry *registry,
                                const void *deflated, size_t size, char **html, lw_error *error);

/* The same in a theme. The page takes it from here alone, so lw_pack_clear_theme before writing the
 * text to deflate. */
LW_API lw_status lw_export_themed_page(const char *page, const lw_pack *pack, const lw_theme *theme,
                                       const lw_registry *registry, const void *deflated,
                                       size_t size, char **html, lw_error *error);

#endif
