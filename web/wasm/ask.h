/* The library's questions to the page. The page may keep a call waiting for the answer. */
#ifndef WEB_ASK_H
#define WEB_ASK_H

#include "base/buffer.h"
#include "base/json.h"
#include "base/text.h"

/* Returns 0, or an errno. `answer` may be NULL; otherwise it starts as {0}, and may stay so. */
int web_ask(const char *question, const char *name, lw_span given, lw_buffer *answer);

/* Sends JSON, and releases it. False if the page has cancelled the call. */
bool web_tell(const char *question, lw_json *json);

/* A list of words has each as a 32-bit size, the bytes and a NUL. False after the last. */
bool web_next_word(lw_span *rest, lw_span *word);

#endif
