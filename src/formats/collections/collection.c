#include "base/error.h"
#include "formats/collections/exported_page.h"
#include "formats/collections/sokoban.h"
#include "puzzlescript/text/levels.h"

#include <stdlib.h>
#include <string.h>

static bool has_extension(const char *name, const char *extension) {
    const char *dot = name ? strrchr(name, '.') : NULL;
    return dot && lw_span_is(lw_span_of(dot), extension);
}

lw_collection lw_collection_of(const lw_registry *registry, const char *name, const char *text,
                               size_t size) {
    lw_collection collection = {LW_NO_COLLECTION, text ? text : "", size, registry};
    if (lw_page_game_string((lw_span){collection.text, size}).at) {
        collection.format = LW_PUZZLESCRIPT_PAGE;
    } else if (lw_is_puzzlescript(collection.text, size)) {
        collection.format = LW_PUZZLESCRIPT;
    } else if (has_extension(name, ".xsb") || has_extension(name, ".sok") ||
               (has_extension(name, ".txt") && lw_has_sokoban_board(&collection))) {
        collection.format = LW_SOKOBAN;
    }
    return collection;
}

char *lw_collection_source(const lw_collection *collection) {
    lw_span text = {collection->text, collection->size};
    lw_buffer source = {0};
    lw_buffer_text(&source, "");
    if (collection->format == LW_PUZZLESCRIPT_PAGE) {
        lw_unescape_string(lw_page_game_string(text), &source);
    } else {
        lw_buffer_add(&source, text.at, text.size);
    }
    return lw_buffer_take(&source);
}

static lw_status read_from_page(const lw_collection *page, int level, lw_draft **draft, int *count,
                                lw_error *error) {
    char *game = lw_collection_source(page);
    lw_status status = game ? lw_puzzlescript_read(game, strlen(game), level, draft, count, error)
                            : lw_fail_memory(error);
    free(game);
    return status;
}

static lw_status pack_from_page(const lw_collection *page, lw_pack *pack, lw_error *error) {
    char *game = lw_collection_source(page);
    lw_status status =
        game ? lw_puzzlescript_pack(game, strlen(game), pack, error) : lw_fail_memory(error);
    free(game);
    return status;
}

static lw_status need_format(const lw_collection *collection, lw_error *error) {
    return collection->format == LW_NO_COLLECTION
               ? lw_fail(error, LW_E_UNSUPPORTED,
                         "this is neither a PuzzleScript game nor a Sokoban collection")
               : LW_OK;
}

lw_status lw_collection_read(const lw_collection *collection, int level, lw_draft **draft,
                             int *count, lw_error *error) {
    *draft = NULL;
    LW_TRY(need_format(collection, error));
    if (collection->format == LW_PUZZLESCRIPT_PAGE) {
        return read_from_page(collection, level, draft, count, error);
    }
    return collection->format == LW_SOKOBAN
               ? lw_sokoban_read(collection, level, draft, count, error)
               : lw_puzzlescript_read(collection->text, collection->size, level, draft, count,
                                      error);
}

lw_status lw_collection_pack(const lw_collection *collection, lw_pack **pack, lw_error *error) {
    *pack = NULL;
    LW_TRY(need_format(collection, error));
    lw_pack *made = lw_pack_create();
    if (!made) {
        return lw_fail_memory(error);
    }
    lw_status status = collection->format == LW_SOKOBAN ? lw_sokoban_pack(collection, made, error)
                       : collection->format == LW_PUZZLESCRIPT_PAGE
                           ? pack_from_page(collection, made, error)
                           : lw_puzzlescript_pack(collection->text, collection->size, made, error);
    if (status == LW_OK) {
        *pack = made;
    } else {
        lw_pack_destroy(made);
    }
    return status;
}

lw_status lw_collection_save(const lw_collection *collection, int level, const lw_draft *draft,
                             char **saved, lw_error *error) {
    *saved = NULL;
    LW_TRY(need_format(collection, error));
    if (collection->format == LW_PUZZLESCRIPT_PAGE) {
        return lw_fail(error, LW_E_UNSUPPORTED,
                       "an exported page is only read; open it in the studio, which keeps its "
                       "game as a .txt file");
    }
    return collection->format == LW_SOKOBAN
               ? lw_sokoban_save(collection, level, draft, saved, error)
               : lw_puzzlescript_save(collection->text, collection->size, level, draft, saved,
                                      error);
}
