/* The browser page, as built into the program. */
#ifndef CLI_PAGE_H
#define CLI_PAGE_H

#include "base/text.h"

/* The page with the built-in campaign. LW_E_UNSUPPORTED in a program built without it. */
lw_status cli_page(lw_span *html, lw_error *error);

#endif
