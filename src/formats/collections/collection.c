#include "base/error.h"
#include "formats/collections/sokoban.h"
#include "puzzlescript/text/levels.h"

#include <string.h>

static bool has_extension(const char *name, const char *extension) {
    const char *dot = name ? strrchr(name, '.') : NULL;
    return dot && lw_span_is(lw_span_of(dot), extension);
}

lw_collection lw_collection_of(const lw_registry *registry, const char *name, const char *text,
                               size_t size) {
    lw_collection collection = {LW_NO_COLLECTION, text ? text : "", size, registry};
    if (lw_is_puzzlescript(collection.text, size)) {
        collection.format = LW_PUZZLESCRIPT;
    } else if (has_extension(name, ".xsb") || has_extension(name, ".sok") ||
               (has_extension(name, ".txt") && lw_has_sokoban_board(&collection))) {
        collection.format = LW_SOKOBAN;
    }
    return collection;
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
    lw_status status = collection->format == LW_SOKOBAN
                           ? lw_sokoban_pack(collection, made, error)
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
    return collection->format == LW_SOKOBAN
               ? lw_sokoban_save(collection, level, draft, saved, error)
               : lw_puzzlescript_save(collection->text, collection->size, level, draft, saved,
                                      error);
}
