#include "ask.h"

#include <stdlib.h>
#include <string.h>

/* The page puts an answer in memory from malloc, with a NUL after it. */
#ifdef __wasm__
__attribute__((import_module("page"), import_name("ask")))
#endif
int page_ask(const char *question, const char *name, const char *given, size_t given_size,
             char **answer, size_t *answer_size);

int web_ask(const char *question, const char *name, lw_span given, lw_buffer *answer) {
    char *bytes = NULL;
    size_t size = 0;
    int failure = page_ask(question, name, given.at, given.size, &bytes, &size);
    if (answer && bytes) {
        *answer = (lw_buffer){.text = bytes, .size = size, .capacity = size + 1};
    } else {
        free(bytes);
    }
    return failure;
}

bool web_tell(const char *question, lw_json *json) {
    lw_span text = {json->out.text, json->out.size};
    bool goes_on = json->out.failed || web_ask(question, "", text, NULL) == 0;
    lw_buffer_release(&json->out);
    return goes_on;
}

bool web_next_word(lw_span *rest, lw_span *word) {
    uint32_t size;
    if (!rest->size) {
        return false;
    }
    memcpy(&size, rest->at, sizeof size);
    *word = (lw_span){rest->at + sizeof size, size};
    *rest = (lw_span){word->at + size + 1, rest->size - sizeof size - size - 1};
    return true;
}
