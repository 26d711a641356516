/* The browser pages, as built into the program. Each is followed by a NUL, and is LW_E_UNSUPPORTED
 * in a program built without them. */
#ifndef CLI_FILES_BUILT_IN_PAGES_H
#define CLI_FILES_BUILT_IN_PAGES_H

#include "base/text.h"

/* The game with the built-in campaign, and the studio. */
lw_status cli_page(lw_span *html, lw_error *error);

/* The game alone, with no levels: what `export` starts from. */
lw_status cli_game_page(lw_span *html, lw_error *error);

#endif
