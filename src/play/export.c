#include "play/export.h"

#include "base/base64.h"

#include <string.h>

/* web/index.html has this title, and web/src/editions/game.ts looks for the script. */
#define TITLE "<title>Loopwright</title>"

char *lw_export_page(const char *page, const char *title, lw_span deflated_pack) {
    const char *place = strstr(page, TITLE);
    if (!place) {
        return NULL;
    }
    lw_buffer out = {0};
    lw_buffer_add(&out, page, (size_t)(place - page));
    lw_buffer_text(&out, "<title>");
    lw_buffer_xml(&out, title);
    lw_buffer_text(&out, "</title>\n<script type=\"application/zlib\" id=\"exported-pack\">");
    lw_base64_encode(deflated_pack.at, deflated_pack.size, &out);
    lw_buffer_text(&out, "</script>");
    lw_buffer_text(&out, place + strlen(TITLE));
    return lw_buffer_take(&out);
}
