/* The input is read as a link; and, since few pass the checksum, shared as a level and read back.
 */
#include "support/support.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    lw_shared shared;
    lw_share_read((const char *)data, size, &shared, NULL);
    lw_shared_release(&shared);

    char *text = strndup((const char *)data, size), *code;
    if (lw_share_write(text, NULL, &code, NULL) == LW_OK &&
        (lw_share_read(code, strlen(code), &shared, NULL) != LW_OK ||
         strcmp(shared.level, text) != 0)) {
        abort();
    }
    lw_shared_release(&shared);
    lw_free(code);
    free(text);
    return 0;
}
