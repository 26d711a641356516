#include "foreign.h"

#include "base/buffer.h"
#include "base/text.h"

static void need(lw_status status, const lw_error *error) {
    if (status != LW_OK) {
        fprintf(stderr, "%d:%d: %s\n", error->line, error->column, error->message);
        abort();
    }
}

static lw_status read_neighbour(void *user, const char *path, char **bytes, size_t *size,
                                lw_error *error) {
    bool is_godot = strncmp(path, "res://", 6) == 0;
    char name[1200];
    snprintf(name, sizeof name, "%s/tests/formats/%s/%s", PROJECT_FOLDER,
             is_godot ? "game" : "maps", path + (is_godot ? 6 : 0));
    FILE *file = strstr(path, "..") ? NULL : fopen(name, "rb");
    if (!file) {
        return LW_NO;
    }
    char text[1 << 13];
    *size = fread(text, 1, sizeof text, file);
    fclose(file);
    *bytes = lw_duplicate(text, *size);
    return *bytes ? LW_OK : lw_fail_memory(error);
}

static const char *list_script(void *user, size_t index) {
    static const char *const scripts[] = {"res://scripts/kinds.gd",
                                          "res://scripts/patrol_spawn.gd"};
    return index < LW_COUNT_OF(scripts) ? scripts[index] : NULL;
}

lw_source test_source(const char *text, const lw_mapping *mapping) {
    return (lw_source){test_registry(), text, text ? strlen(text) : 0, mapping,
                       .files = {.read = read_neighbour, .script = list_script}};
}

lw_mapping *test_mapping(const char *text) {
    lw_mapping *mapping;
    lw_error error;
    need(lw_mapping_read(test_registry(), text, strlen(text), &mapping, &error), &error);
    return mapping;
}

lw_draft *test_draft(const char *text) {
    return test_import(LW_FORMAT_LEVEL, text, NULL);
}

lw_draft *test_import(lw_format format, const char *text, const lw_mapping *mapping) {
    lw_source source = test_source(text, mapping);
    lw_draft *draft;
    lw_error error;
    need(lw_format_read(format, &source, &draft, &error), &error);
    return draft;
}

char *test_export(lw_format format, const char *previous, const lw_draft *draft,
                  const lw_mapping *mapping) {
    lw_source source = test_source(previous, mapping);
    char *text;
    lw_error error;
    need(lw_format_write(format, &source, draft, &text, &error), &error);
    return text;
}

void test_forget(char *text) {
    char *name = strstr(text, "remembered_text =");
    *(name ? name : strstr(text, "loopwright_text")) = 'x';
}

char *test_replaced(const char *text, const char *old, const char *with) {
    const char *at = strstr(text, old);
    assert_non_null(at);
    lw_buffer changed = {0};
    lw_buffer_format(&changed, "%.*s%s%s", (int)(at - text), text, with, at + strlen(old));
    return lw_buffer_take(&changed);
}

void test_assert_draft(lw_draft *draft, const char *text) {
    char *written = lw_draft_write(draft);
    assert_string_equal(written, text);
    lw_free(written);
    lw_draft_destroy(draft);
}

void test_assert_refused(lw_format format, const char *text, const lw_mapping *mapping,
                         lw_code code, const char *words) {
    lw_source source = test_source(text, mapping);
    lw_draft *draft;
    lw_error error;
    assert_int_equal(lw_format_read(format, &source, &draft, &error), LW_INVALID);
    if (error.code != code || !strstr(error.message, words)) {
        fail_msg("wanted '%s', but got code %d: %s", words, error.code, error.message);
    }
}

lw_mapping *test_drafted_mapping(const lw_source *source) {
    char *text;
    lw_mapping *mapping = NULL;
    if (lw_mapping_draft(source, &text, NULL) != LW_OK) {
        return NULL;
    }
    for (char *open; (open = strstr(text, "= ?\n")) || (open = strstr(text, "size: ?\n"));) {
        char *decided =
            *open == 's' ? test_replaced(text, "size: ?\n", "")
                         : test_replaced(text, "= ?\n", open[-2] & 1 ? "= wall\n" : "= nothing\n");
        free(text);
        text = decided;
    }
    lw_mapping_read(test_registry(), text, strlen(text), &mapping, NULL);
    lw_free(text);
    return mapping;
}

void test_fuzz_source(lw_format format, const lw_source *source) {
    enum { LARGEST_SAVED = 64 * 64 };
    lw_draft *draft;
    lw_error error;
    char *mapping;
    lw_format_draft_mapping(&(lw_sample){format, source}, 1, &mapping, &error);
    lw_free(mapping);
    if (lw_format_read(format, source, &draft, &error) != LW_OK) {
        return;
    }
    int width = lw_draft_width(draft);
    int height = lw_draft_height(draft);
    for (int round = 0; round < 3 && width * height <= LARGEST_SAVED; round++) {
        char *text;
        lw_status status = lw_format_write(format, source, draft, &text, &error);
        /* A map that is saved with no edit keeps every byte. */
        if (!round && status == LW_OK && source->size && !memchr(source->bytes, 0, source->size) &&
            (format >= LW_FORMAT_TSCN ||
             (format == LW_FORMAT_TMX &&
              lw_span_trim((lw_span){source->bytes, source->size}).at[0] == '<')) &&
            (strlen(text) != source->size || memcmp(text, source->bytes, source->size) != 0)) {
            abort();
        }
        lw_free(text);
        if (round) {
            lw_draft_resize(draft, width + 1, height + 1, 1, 0, &error);
        }
        lw_draft_put(draft, lw_cell_at(1, round), "wall", round ? "enemy" : NULL, &error);
        lw_draft_put_piece(draft, lw_cell_at(round, 1), round ? "guard facing=down loop=cw" : "gem",
                           &error);
        lw_draft_set(draft, "solution", "up down", &error);
    }
    lw_draft_destroy(draft);
}
