/* A code is "VERSION." and then, in base64url: the level, a NUL and the solution, with runs of one
 * byte shortened; and a checksum of those bytes. */
#include "loopwright/share.h"

#include "base/buffer.h"
#include "base/hash.h"
#include "base/text.h"

#include <stdlib.h>
#include <string.h>

/* RUN, which UTF-8 never uses, and a count stand for that many more of the byte before. */
enum { RUN = 0xFF, SHORTEST_RUN = 3, LONGEST_RUN = 255, CHECK_BYTES = 4 };

static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_";

static void add_byte(lw_buffer *out, unsigned value) {
    lw_buffer_add(out, &(uint8_t){(uint8_t)value}, 1);
}

static void pack_runs(lw_buffer *out, const char *text) {
    while (*text) {
        char byte = *text++;
        add_byte(out, (uint8_t)byte);
        unsigned more = 0;
        while (more < LONGEST_RUN && text[more] == byte) {
            more++;
        }
        if (more >= SHORTEST_RUN) {
            add_byte(out, RUN);
            add_byte(out, more);
            text += more;
        }
    }
}

static void checksum(const char *bytes, size_t size, uint8_t check[CHECK_BYTES]) {
    uint64_t hash = lw_hash(bytes, size);
    for (int i = 0; i < CHECK_BYTES; i++) {
        check[i] = (uint8_t)(hash >> 8 * i);
    }
}

static lw_status too_large(lw_error *error) {
    return lw_fail(error, LW_E_TOO_LARGE, "a link holds at most %u MB; share the level as a file",
                   LW_MAX_SHARED_TEXT >> 20);
}

static lw_status check_texts(const char *level, const char *solution, lw_error *error) {
    lw_span texts[] = {lw_span_of(level), lw_span_of(solution)};
    if (texts[0].size + texts[1].size >= LW_MAX_SHARED_TEXT) {
        return too_large(error);
    }
    LW_TRY(lw_span_as_text(&texts[0], error));
    return lw_span_as_text(&texts[1], error);
}

lw_status lw_share_write(const char *level, const char *solution, char **code, lw_error *error) {
    *code = NULL;
    solution = solution ? solution : "";
    LW_TRY(check_texts(level, solution, error));
    lw_buffer bytes = {0}, out = {0};
    pack_runs(&bytes, level);
    add_byte(&bytes, 0);
    pack_runs(&bytes, solution);
    uint8_t check[CHECK_BYTES];
    checksum(bytes.text, bytes.size, check);
    lw_buffer_add(&bytes, check, sizeof check);

    lw_buffer_format(&out, "%d.", LW_SHARE_VERSION);
    for (size_t bit = 0; bit < 8 * bytes.size; bit += 6) {
        const uint8_t *pair = (const uint8_t *)bytes.text + bit / 8; /* a buffer ends in a NUL */
        add_byte(&out, (uint8_t)digits[(pair[0] << 8 | pair[1]) >> (10 - bit % 8) & 63]);
    }
    out.failed |= bytes.failed;
    lw_buffer_release(&bytes);
    *code = lw_buffer_take(&out);
    return *code ? LW_OK : lw_fail_memory(error);
}

lw_status lw_share_unsolved(const lw_registry *registry, const char *level, char **text,
                            lw_error *error) {
    *text = NULL;
    lw_draft *draft;
    LW_TRY(lw_draft_read(registry, level, strlen(level), &draft, error));
    lw_status status = lw_draft_set(draft, "solution", NULL, error);
    if (status == LW_OK) {
        *text = lw_draft_write_plain(draft);
        status = *text ? LW_OK : lw_fail_memory(error);
    }
    lw_draft_destroy(draft);
    return status;
}

static lw_status damaged(lw_error *error) {
    return lw_fail(error, LW_E_SYNTAX,
                   "this link is incomplete or was altered; copy the whole of it again");
}

/* Takes what comes before the code, and the version, off the front. */
static lw_status find_code(lw_span *link, lw_error *error) {
    lw_span before;
    int64_t version;
    while (lw_span_split(*link, '/', &before, link)) {
    }
    if (!lw_span_split(*link, '.', &before, link) ||
        !lw_span_number(lw_span_trim(before), 1, INT32_MAX, &version)) {
        return lw_fail(error, LW_E_SYNTAX, "this is not a link to a Loopwright level");
    }
    if (version > LW_SHARE_VERSION) {
        return lw_fail(error, LW_E_UNSUPPORTED, "this link is from a newer version of Loopwright");
    }
    return link->size > 2 * (size_t)LW_MAX_SHARED_TEXT ? too_large(error) : LW_OK;
}

/* Skips all but digits: line breaks, and the punctuation of a sentence around the link. */
static void decode(lw_span code, lw_buffer *bytes) {
    unsigned bits = 0, held = 0;
    for (size_t i = 0; i < code.size; i++) {
        const char *digit = memchr(digits, code.at[i], sizeof digits - 1);
        if (digit) {
            bits = (bits << 6 | (unsigned)(digit - digits)) & 0xFFFF;
            held += 6;
        }
        if (held >= 8) {
            held -= 8;
            add_byte(bytes, bits >> held);
        }
    }
}

static lw_status unpack(const lw_buffer *bytes, lw_buffer *out, lw_error *error) {
    if (bytes->failed) {
        return lw_fail_memory(error);
    }
    if (bytes->size <= CHECK_BYTES) {
        return damaged(error);
    }
    size_t size = bytes->size - CHECK_BYTES;
    uint8_t check[CHECK_BYTES];
    checksum(bytes->text, size, check);
    if (memcmp(check, bytes->text + size, sizeof check) != 0) {
        return damaged(error);
    }
    uint8_t last = 0;
    for (size_t i = 0; i < size && out->size <= LW_MAX_SHARED_TEXT; i++) {
        bool run = (uint8_t)bytes->text[i] == RUN;
        last = run ? last : (uint8_t)bytes->text[i];
        for (int count = run ? (uint8_t)bytes->text[++i] : 1; count > 0; count--) {
            add_byte(out, last);
        }
    }
    if (out->failed) {
        return lw_fail_memory(error);
    }
    if (out->size > LW_MAX_SHARED_TEXT) {
        return too_large(error);
    }
    const char *gap = out->size ? memchr(out->text, 0, out->size) : NULL;
    return gap ? check_texts(out->text, gap + 1, error) : damaged(error);
}

lw_status lw_share_read(const char *link, size_t size, lw_shared *shared, lw_error *error) {
    *shared = (lw_shared){0};
    lw_span code = {link, size};
    LW_TRY(find_code(&code, error));
    lw_buffer bytes = {0}, out = {0};
    decode(code, &bytes);
    lw_status status = unpack(&bytes, &out, error);
    if (status == LW_OK) {
        shared->level = lw_buffer_take(&out);
        shared->solution = shared->level + strlen(shared->level) + 1;
    }
    lw_buffer_release(&bytes);
    lw_buffer_release(&out);
    return status;
}

void lw_shared_release(lw_shared *shared) {
    free(shared->level);
    *shared = (lw_shared){0};
}
