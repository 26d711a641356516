#include "play/export.h"

#include "base/json.h"

#include <string.h>

/* web/index.html has this title, and web/src/editions/game.ts looks for the script. */
#define TITLE "<title>Loopwright</title>"

char *lw_export_page(const char *page, const lw_pack *pack) {
    const char *title = strstr(page, TITLE);
    char *text = title ? lw_pack_write(pack, true) : NULL;
    if (!text) {
        return NULL;
    }
    lw_json json = {0};
    lw_buffer_add(&json.out, page, (size_t)(title - page));
    lw_buffer_text(&json.out, "<title>");
    lw_buffer_xml(&json.out, lw_pack_about(pack).title);
    lw_buffer_text(&json.out, "</title>\n<script type=\"application/json\" id=\"exported-pack\">");
    lw_json_string(&json, NULL, text);
    lw_buffer_text(&json.out, "</script>");
    lw_buffer_text(&json.out, title + strlen(TITLE));
    lw_free(text);
    return lw_buffer_take(&json.out);
}
