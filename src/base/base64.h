#ifndef LW_BASE_BASE64_H
#define LW_BASE_BASE64_H

#include "base/buffer.h"
#include "base/text.h"

/* Passes over white space. Returns false at anything else that is not base64. */
bool lw_base64_decode(lw_span text, lw_buffer *bytes);
void lw_base64_encode(const void *bytes, size_t size, lw_buffer *text);

#endif
