/* A pack's life, and looking into it. */
#include "level/pack/pack.h"

#include "base/hash.h"

#include <stdlib.h>
#include <string.h>

const char *const lw_pack_key_names[LW_PACK_KEYS] = {"title", "id", "author", "intro", "ending"};

static const char *or_empty(const char *text) {
    return text ? text : "";
}

lw_pack_key lw_pack_key_named(lw_span name) {
    lw_pack_key key = LW_TITLE;
    while (key < LW_PACK_KEYS && !lw_span_is(name, lw_pack_key_names[key])) {
        key++;
    }
    return key;
}

lw_pack *lw_pack_create(void) {
    return calloc(1, sizeof(lw_pack));
}

void lw_pack_destroy(lw_pack *pack) {
    if (!pack) {
        return;
    }
    while (pack->count) {
        lw_pack_remove_chapter(pack, (int)pack->count - 1, NULL);
    }
    for (int key = 0; key < LW_PACK_KEYS; key++) {
        free(pack->values[key]);
    }
    lw_pack_clear_theme(pack);
    free(pack->theme);
    free(pack->assets);
    free(pack->notes);
    free(pack->last_notes);
    free(pack->chapters);
    free(pack);
}

lw_pack_info lw_pack_about(const lw_pack *pack) {
    return (lw_pack_info){.title = or_empty(pack->values[LW_TITLE]),
                          .author = or_empty(pack->values[LW_AUTHOR]),
                          .intro = or_empty(pack->values[LW_INTRO]),
                          .ending = or_empty(pack->values[LW_ENDING]),
                          .chapter_count = (int)pack->count,
                          .level_count = pack->level_count,
                          .id = or_empty(pack->values[LW_ID])};
}

const char *lw_pack_identity(const lw_pack *pack) {
    return or_empty(pack->values[pack->values[LW_ID] ? LW_ID : LW_TITLE]);
}

lw_chapter lw_pack_chapter(const lw_pack *pack, int chapter) {
    if (chapter < 0 || (size_t)chapter >= pack->count) {
        return (lw_chapter){0};
    }
    const lw_stored_chapter *stored = &pack->chapters[chapter];
    lw_chapter result = {or_empty(stored->title), or_empty(stored->text), 0, (int)stored->count};
    for (int i = 0; i < chapter; i++) {
        result.first += (int)pack->chapters[i].count;
    }
    return result;
}

lw_stored_level *lw_pack_stored_level(const lw_pack *pack, int level, int *chapter) {
    for (size_t i = 0; i < pack->count && level >= 0; i++) {
        if ((size_t)level < pack->chapters[i].count) {
            if (chapter) {
                *chapter = (int)i;
            }
            return &pack->chapters[i].levels[level];
        }
        level -= (int)pack->chapters[i].count;
    }
    return NULL;
}

lw_pack_entry lw_pack_level(const lw_pack *pack, int level) {
    int chapter = 0;
    const lw_stored_level *stored = lw_pack_stored_level(pack, level, &chapter);
    if (!stored) {
        return (lw_pack_entry){0};
    }
    return (lw_pack_entry){.file = stored->file,
                           .text = stored->text,
                           .chapter = chapter,
                           .line = stored->line,
                           .optional = stored->optional,
                           .needs = {stored->needs, stored->need_count, stored->enough},
                           .foreword = or_empty(stored->foreword),
                           .afterword = or_empty(stored->afterword)};
}

int lw_pack_find(const lw_pack *pack, const char *file) {
    uint64_t hash = lw_hash(file, strlen(file));
    int number = 0;
    for (size_t i = 0; i < pack->count; i++) {
        const lw_stored_chapter *chapter = &pack->chapters[i];
        for (size_t j = 0; j < chapter->count; j++, number++) {
            if (chapter->levels[j].file_hash == hash &&
                strcmp(chapter->levels[j].file, file) == 0) {
                return number;
            }
        }
    }
    return -1;
}

static bool was_called(const lw_stored_level *level, const char *file) {
    lw_span rest = lw_span_of(or_empty(level->former_files));
    for (lw_span line; lw_next_line(&rest, &line);) {
        if (lw_span_equals(line, file)) {
            return true;
        }
    }
    return false;
}

int lw_pack_trace(const lw_pack *pack, const char *file) {
    int found = lw_pack_find(pack, file), number = 0;
    for (size_t i = 0; i < pack->count && found < 0; i++) {
        for (size_t j = 0; j < pack->chapters[i].count; j++, number++) {
            if (was_called(&pack->chapters[i].levels[j], file)) {
                return number;
            }
        }
    }
    return found;
}

lw_status lw_pack_load(const lw_pack *pack, int index, const lw_registry *registry,
                       lw_level **level, lw_error *error) {
    lw_pack_entry entry = lw_pack_level(pack, index);
    if (!entry.file) {
        return lw_fail(error, LW_E_ARGUMENT, "the pack has no level %d", index);
    }
    if (!entry.text) {
        return lw_fail(error, LW_E_MISSING, "the pack names '%s' but does not hold it; bundle it",
                       entry.file);
    }
    return lw_level_read(registry, entry.text, strlen(entry.text), level, error);
}
