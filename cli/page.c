#include "page.h"

#ifdef LOOPWRIGHT_HAS_PAGE
extern const unsigned char cli_page_html[];
extern const size_t cli_page_html_size;

lw_status cli_page(lw_span *html, lw_error *error) {
    (void)error;
    *html = (lw_span){(const char *)cli_page_html, cli_page_html_size};
    return LW_OK;
}
#else
lw_status cli_page(lw_span *html, lw_error *error) {
    *html = lw_span_of("");
    return lw_fail(error, LW_E_UNSUPPORTED,
                   "this program was built without the browser page; build it with plain `make`");
}
#endif
