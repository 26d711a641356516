#include "ldtk/ldtk.h"
#include "tiled/map.h"

#include <string.h>

lw_format lw_format_of(const char *path) {
    static const char *const extensions[] = {
        [LW_FORMAT_LEVEL] = ".level", [LW_FORMAT_TRES] = ".tres", [LW_FORMAT_TMX] = ".tmx",
        [LW_FORMAT_TMJ] = ".tmj",     [LW_FORMAT_LDTK] = ".ldtk", [LW_FORMAT_LDTKL] = ".ldtkl"};
    const char *dot = strrchr(path, '.');
    for (size_t i = LW_FORMAT_LEVEL; dot && i < LW_COUNT_OF(extensions); i++) {
        if (lw_span_is(lw_span_of(dot), extensions[i])) {
            return (lw_format)i;
        }
    }
    return LW_FORMAT_UNKNOWN;
}

lw_status lw_format_read(lw_format format, const lw_source *source, lw_draft **draft,
                         lw_error *error) {
    switch (format) {
    case LW_FORMAT_TRES:
        return lw_tres_read(source, draft, error);
    case LW_FORMAT_TMX:
    case LW_FORMAT_TMJ:
        return lw_tiled_read(source, draft, error);
    case LW_FORMAT_LDTK:
        return lw_ldtk_read(source, draft, error);
    case LW_FORMAT_LDTKL:
        return lw_ldtkl_read(source, draft, error);
    default:
        return lw_draft_read(source->registry, source->bytes, source->size, draft, error);
    }
}

lw_status lw_format_write(lw_format format, const lw_source *previous, const lw_draft *draft,
                          char **text, lw_error *error) {
    *text = NULL;
    switch (format) {
    case LW_FORMAT_TRES:
        return lw_tres_write(previous, draft, text, error);
    case LW_FORMAT_TMX:
    case LW_FORMAT_TMJ:
        return lw_tiled_write(previous, format == LW_FORMAT_TMJ, draft, text, error);
    case LW_FORMAT_LDTK:
    case LW_FORMAT_LDTKL:
        return lw_fail(
            error, LW_E_UNSUPPORTED,
            "LDtk projects are read but not written; save as .level, .tres, .tmx or .tmj");
    default:
        *text = lw_draft_write(draft);
        return *text ? LW_OK : lw_fail_memory(error);
    }
}

bool lw_format_is_level(lw_format format, const lw_source *source) {
    if (format == LW_FORMAT_TMX || format == LW_FORMAT_TMJ) {
        return lw_tiled_is_level(source);
    }
    return format == LW_FORMAT_TRES ? lw_tres_is_level(source) : format != LW_FORMAT_UNKNOWN;
}
