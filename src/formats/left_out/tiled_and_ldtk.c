/* In place of tiled/ and ldtk/ in the page: expat, jansson, zlib and zstd are not packaged for
 * WebAssembly. */
#include "formats/ldtk/ldtk.h"
#include "formats/tiled/save/save.h"

static lw_status refuse(lw_error *error) {
    return lw_fail(error, LW_E_UNSUPPORTED,
                   "the page alone does not read Tiled or LDtk files; run `loopwright studio` on "
                   "their folder, or `loopwright convert` them first");
}

lw_status lw_tiled_read(const lw_source *source, lw_survey *survey, lw_draft **draft,
                        lw_error *error) {
    return refuse(error);
}

lw_status lw_ldtk_read(const lw_source *source, lw_survey *survey, lw_draft **draft,
                       lw_error *error) {
    return refuse(error);
}

lw_status lw_ldtkl_read(const lw_source *source, lw_survey *survey, lw_draft **draft,
                        lw_error *error) {
    return refuse(error);
}

lw_status lw_ldtk_level_names(const lw_source *source, bool only_levels, char **names,
                              lw_error *error) {
    return refuse(error);
}

lw_status lw_tiled_write(const lw_source *previous, bool as_json, const lw_draft *draft,
                         char **text, lw_error *error) {
    return refuse(error);
}

lw_status lw_tileset_create(const lw_registry *registry, lw_tileset *tileset, lw_error *error) {
    return refuse(error);
}

void lw_tileset_release(lw_tileset *tileset) {}
