#include "files/built_in_pages.h"

#ifdef LOOPWRIGHT_HAS_PAGE
extern const unsigned char cli_page_html[], cli_game_html[];
extern const size_t cli_page_html_size, cli_game_html_size;
#define EMBEDDED(name) ((lw_span){(const char *)(name), name##_size})
#else
#define EMBEDDED(name) lw_span_of("")
#endif

static lw_status offer(lw_span page, lw_span *html, lw_error *error) {
    *html = page;
    return page.size ? LW_OK
                     : lw_fail(error, LW_E_UNSUPPORTED,
                               "this program was built without the browser page; build it with "
                               "plain `make`");
}

lw_status cli_page(lw_span *html, lw_error *error) {
    return offer(EMBEDDED(cli_page_html), html, error);
}

lw_status cli_game_page(lw_span *html, lw_error *error) {
    return offer(EMBEDDED(cli_game_html), html, error);
}
