#include "formats/tiled/syntax/layer_data.h"

#include "base/base64.h"

#include <stdlib.h>
#include <string.h>
#define ZLIB_CONST
#include <zlib.h>
#include <zstd.h>
#include <zstd_errors.h>

enum { ID_BYTES = 4, GZIP_HEADER = 16, EITHER_HEADER = 32, MEMORY_LEVEL = 8 };

#define DIGITS "0123456789"

static const char *setting(const lw_element *holder, const char *name) {
    const char *value =
        lw_element_get(lw_element_is(holder, "chunk") ? holder->parent : holder, name);
    return value ? value : "";
}

static lw_status wrong_count(size_t count, lw_error *error) {
    return lw_fail(error, LW_E_BAD_VALUE,
                   "its data is damaged, or does not hold the %zu tile ids that its size calls for",
                   count);
}

static lw_status read_csv(const char *text, uint32_t *ids, size_t count, lw_error *error) {
    size_t found = 0;
    for (;;) {
        while (*text == ',' || (*text && (uint8_t)*text <= ' ')) {
            text++;
        }
        const char *start = text;
        uint64_t id = 0;
        while (*text >= '0' && *text <= '9' && id <= UINT32_MAX) {
            id = id * 10 + (uint64_t)(*text++ - '0');
        }
        if (text == start || id > UINT32_MAX || found == count) {
            return !*start && found == count ? LW_OK : wrong_count(count, error);
        }
        ids[found++] = (uint32_t)id;
    }
}

static lw_status read_listed(const lw_element *holder, uint32_t *ids, size_t count,
                             lw_error *error) {
    size_t found = 0;
    const json_t *array = json_object_get(holder->json, "data");
    for (; found < json_array_size(array); found++) {
        const json_t *item = json_array_get(array, found);
        double id = json_is_number(item) ? json_number_value(item) : -1;
        if (found == count || id < 0 || id > UINT32_MAX) {
            return wrong_count(count, error);
        }
        ids[found] = (uint32_t)id;
    }
    for (const lw_element *tile = holder->first; tile; tile = tile->next) {
        const char *text = lw_element_get(tile, "gid");
        int64_t id = 0;
        if (!lw_element_is(tile, "tile")) {
            continue;
        }
        if (found == count || (text && !lw_span_number(lw_span_of(text), 0, UINT32_MAX, &id))) {
            return wrong_count(count, error);
        }
        ids[found++] = (uint32_t)id;
    }
    return found == count ? LW_OK : wrong_count(count, error);
}

static lw_status unpack(const char *method, const lw_buffer *packed, void *bytes, size_t count,
                        lw_error *error) {
    size_t size = count * ID_BYTES;
    bool fits = packed->size == size;
    if (strcmp(method, "zlib") == 0 || strcmp(method, "gzip") == 0) {
        z_stream stream = {.next_in = (const Bytef *)packed->text,
                           .avail_in = (uInt)packed->size,
                           .next_out = bytes,
                           .avail_out = (uInt)size};
        int result = inflateInit2(&stream, MAX_WBITS + EITHER_HEADER);
        result = result == Z_OK ? inflate(&stream, Z_FINISH) : result;
        inflateEnd(&stream);
        if (result == Z_MEM_ERROR) {
            return lw_fail_memory(error);
        }
        fits = result == Z_STREAM_END && !stream.avail_out;
    } else if (strcmp(method, "zstd") == 0) {
        size_t result = ZSTD_decompress(bytes, size, packed->text, packed->size);
        if (ZSTD_getErrorCode(result) == ZSTD_error_memory_allocation) {
            return lw_fail_memory(error);
        }
        fits = result == size;
    } else if (*method) {
        return lw_fail(error, LW_E_UNSUPPORTED,
                       "the compression '%s' is not known; use zlib, gzip, zstd or none", method);
    } else if (fits) {
        memcpy(bytes, packed->text, size);
    }
    return fits ? LW_OK : wrong_count(count, error);
}

static lw_status read_base64(const lw_element *holder, const char *text, uint32_t *ids,
                             size_t count, lw_error *error) {
    lw_buffer packed = {0};
    lw_status status = !lw_base64_decode(lw_span_of(text), &packed) ? wrong_count(count, error)
                       : packed.failed
                           ? lw_fail_memory(error)
                           : unpack(setting(holder, "compression"), &packed, ids, count, error);
    lw_buffer_release(&packed);
    for (size_t i = 0; status == LW_OK && i < count; i++) {
        const uint8_t *bytes = (const uint8_t *)&ids[i];
        ids[i] = bytes[0] | bytes[1] << 8 | bytes[2] << 16 | (uint32_t)bytes[3] << 24;
    }
    return status;
}

lw_status lw_layer_decode(const lw_element *holder, uint32_t *ids, size_t count, lw_error *error) {
    const char *encoding = setting(holder, "encoding");
    const char *text =
        holder->json ? json_string_value(json_object_get(holder->json, "data")) : holder->text;
    if (strcmp(encoding, "base64") == 0) {
        return read_base64(holder, text ? text : "", ids, count, error);
    }
    if (*encoding && strcmp(encoding, "csv") != 0) {
        return lw_fail(error, LW_E_UNSUPPORTED, "the encoding '%s' is not known; use CSV or base64",
                       encoding);
    }
    return *encoding && !holder->json ? read_csv(text ? text : "", ids, count, error)
                                      : read_listed(holder, ids, count, error);
}

/* Returns the packed size, or 0 when out of memory. */
static size_t pack(const char *method, const uint8_t *bytes, size_t size, uint8_t *packed,
                   size_t room) {
    if (strcmp(method, "zstd") == 0) {
        size_t result = ZSTD_compress(packed, room, bytes, size, ZSTD_CLEVEL_DEFAULT);
        return ZSTD_isError(result) ? 0 : result;
    }
    z_stream stream = {
        .next_in = bytes, .avail_in = (uInt)size, .next_out = packed, .avail_out = (uInt)room};
    int result = deflateInit2(&stream, Z_DEFAULT_COMPRESSION, Z_DEFLATED,
                              MAX_WBITS + (strcmp(method, "gzip") == 0 ? GZIP_HEADER : 0),
                              MEMORY_LEVEL, Z_DEFAULT_STRATEGY);
    result = result == Z_OK ? deflate(&stream, Z_FINISH) : result;
    deflateEnd(&stream);
    return result == Z_STREAM_END ? stream.total_out : 0;
}

static void write_base64(const char *method, const uint32_t *ids, size_t count, lw_buffer *out) {
    size_t size = count * ID_BYTES;
    size_t room = LW_MAX(ZSTD_compressBound(size), compressBound(size) + GZIP_HEADER * 2);
    uint8_t *bytes = malloc(size + room);
    for (size_t i = 0; bytes && i < size; i++) {
        bytes[i] = (uint8_t)(ids[i / ID_BYTES] >> i % ID_BYTES * 8);
    }
    size_t packed = bytes && *method ? pack(method, bytes, size, bytes + size, room) : size;
    if (bytes && (packed || !*method)) {
        lw_base64_encode(*method ? bytes + size : bytes, packed, out);
    } else {
        out->failed = true;
    }
    free(bytes);
}

static void write_csv(const uint32_t *ids, size_t width, size_t count, lw_buffer *out) {
    lw_buffer_text(out, "\n");
    for (size_t i = 0; i < count; i++) {
        char text[16];
        char *start = text + sizeof text;
        if ((i + 1) % width == 0) {
            *--start = '\n';
        }
        if (i + 1 < count) {
            *--start = ',';
        }
        uint32_t id = ids[i];
        do {
            *--start = (char)('0' + id % 10);
        } while (id /= 10);
        lw_buffer_add(out, start, (size_t)(text + sizeof text - start));
    }
}

/* Puts new numbers in the place of as many old ones. Returns false if they are not as many. */
static bool rewrite_csv(const char *text, const uint32_t *ids, size_t count, lw_buffer *out) {
    for (size_t i = 0; i <= count; i++) {
        size_t gap = strcspn(text, DIGITS);
        size_t digits = strspn(text + gap, DIGITS);
        if ((digits > 0) != (i < count)) {
            out->size = 0;
            return false;
        }
        lw_buffer_add(out, text, gap);
        if (digits) {
            lw_buffer_format(out, "%u", (unsigned)ids[i]);
        }
        text += gap + digits;
    }
    return true;
}

static void write_listed(lw_tree *tree, lw_element *holder, const uint32_t *ids, size_t count) {
    json_t *array = holder->json ? json_array() : NULL;
    holder->first = holder->last = NULL;
    for (size_t i = 0; i < count && !tree->failed; i++) {
        lw_element *tile = holder->json ? NULL : lw_element_add(tree, holder, "tile");
        if (holder->json) {
            tree->failed |= json_array_append_new(array, json_integer(ids[i])) != 0;
        } else if (ids[i]) {
            lw_element_set_number(tree, tile, "gid", ids[i]);
        }
    }
    tree->failed |= holder->json && !lw_tmj_set(holder, "data", array);
}

void lw_layer_encode(lw_tree *tree, lw_element *holder, const uint32_t *ids, int width, int height,
                     bool is_same_shape) {
    size_t count = (size_t)width * (size_t)height;
    const char *encoding = setting(holder, "encoding");
    lw_buffer text = {0};
    if (strcmp(encoding, "base64") == 0) {
        lw_span old = lw_span_of(holder->json ? "" : holder->text ? holder->text : "\n   -\n  ");
        lw_span words = lw_span_trim(old);
        lw_buffer_add(&text, old.at, (size_t)(words.at - old.at));
        write_base64(setting(holder, "compression"), ids, count, &text);
        lw_buffer_text(&text, words.at + words.size);
    } else if (*encoding && !holder->json) {
        if (!is_same_shape || !holder->text || !rewrite_csv(holder->text, ids, count, &text)) {
            write_csv(ids, (size_t)width, count, &text);
        }
    } else {
        write_listed(tree, holder, ids, count);
        return;
    }
    tree->failed |= text.failed;
    if (!text.failed && holder->json) {
        tree->failed |= !lw_tmj_set(holder, "data", json_string(text.text));
    } else if (!text.failed) {
        holder->text = lw_tree_keep(tree, text.text, text.size);
        holder->has_new_text = true;
    }
    lw_buffer_release(&text);
}
