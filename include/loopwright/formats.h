/* Levels in other tools' files: Godot resources, Tiled maps and LDtk projects. Nothing here touches
 * the disk. The mapping and lw_tres_ functions are in the library loopwright_tres, which needs only
 * libc; the lw_format_ functions are in loopwright_formats. See docs/importing.md. */
#ifndef LOOPWRIGHT_FORMATS_H
#define LOOPWRIGHT_FORMATS_H

#include "draft.h"

#define LW_MAX_FOREIGN_BYTES (128u << 20) /* one file, and one with all that it refers to */
#define LW_MAX_PARSED_BYTES (1024u << 20) /* the memory for their values, once parsed */
#define LW_MAX_NESTING 64                 /* values, elements or groups inside each other */
#define LW_MAX_LAYER_CELLS (32u << 20)    /* all of a map's layers together, once unpacked */
#define LW_MAX_NEIGHBOURS 4096            /* files that one level refers to */
#define LW_MAX_SCENE_NODES 262144         /* with those of the scenes in it */
#define LW_MAX_DIFFERENT_TILES 8192       /* in one layer of a scene */
#define LW_MAX_MAPPING_LINES 4000

/* Says how a studio's own properties and kinds stand for ours. */
typedef struct lw_mapping lw_mapping;

/* The registry must outlive the mapping. */
LW_API lw_status lw_mapping_read(const lw_registry *registry, const char *text, size_t size,
                                 lw_mapping **mapping, lw_error *error);
LW_API void lw_mapping_destroy(lw_mapping *mapping);

/* The files that a level refers to, and where doubts about it go. Any function may be NULL. */
typedef struct lw_files {
    /* `path` is from the level's folder, absolute, or "res://...". The bytes are malloc'ed, and the
     * library frees them. Returns LW_NO for a file that is not there. */
    lw_status (*read)(void *user, const char *path, char **bytes, size_t *size, lw_error *error);
    /* The path of the Godot project's `index`th script, or NULL after the last. Asked only when a
     * script names a class that the resource does not. The text must last until the next call. */
    const char *(*script)(void *user, size_t index);
    void *user;
    /* Likewise, the .tiled-project files that a map belongs to. They hold its classes. */
    const char *(*tiled_project)(void *user, size_t index);
    /* Names something that was read as documented but may not be meant so, or says why a map is
     * not a level. The text is one line with no control characters. */
    void (*note)(void *user, const char *text);
    /* Once a level is read through the mapping: each rule that matched nothing that the level has
     * or its game defines, and then NULL. Another level may use such a rule. */
    void (*unmatched_rule)(void *user, const char *name, int line);
    LW_ROOM_TO_GROW;
} lw_files;

/* A file, and all that is needed to understand it. */
typedef struct lw_source {
    const lw_registry *registry;
    const char *bytes; /* need not end in a NUL */
    size_t size;
    const lw_mapping *mapping; /* may be NULL */
    lw_files files;
    const char *path;  /* with its folder; needed for JSON, CSV and a lone .ldtkl */
    const char *level; /* which level of an LDtk project or a JSON file; NULL for its only one */
    LW_ROOM_TO_GROW;
} lw_source;

/* ---- Godot resources and scenes, and JSON and CSV, which go by the extension of `path` ---- */

/* Reads our MapData, or a studio's resource or scene through the mapping. */
LW_API lw_status lw_tres_read(const lw_source *source, lw_draft **draft, lw_error *error);

/* The text, for lw_free, of the resource in `previous` with the draft saved into it: every byte
 * outside the mapped properties is kept. If `previous` holds no resource, a new MapData. A draft
 * that would not read back the same is refused. */
LW_API lw_status lw_tres_write(const lw_source *previous, const lw_draft *draft, char **text,
                               lw_error *error);

/* Whether this is our MapData, or a resource that the mapping is for. */
LW_API bool lw_tres_is_level(const lw_source *source);

/* A first mapping for resources like the sample, for lw_free. What it cannot tell is left as "?",
 * which is refused when a level uses it. */
LW_API lw_status lw_mapping_draft(const lw_source *sample, char **text, lw_error *error);

/* The names of a JSON file's levels, one a line, for lw_free. LW_NO unless its mapping has
 * "levels:". */
LW_API lw_status lw_json_level_names(const lw_source *source, char **names, lw_error *error);

typedef struct lw_script_file {
    const char *path; /* from the root of a Godot project */
    const char *text;
} lw_script_file;

/* The scripts that our MapData needs in a Godot project. Returns false after the last. */
LW_API bool lw_tres_script(int index, lw_script_file *script);

/* ---- Any format ---- */

typedef enum lw_format {
    LW_FORMAT_UNKNOWN,
    LW_FORMAT_LEVEL,
    LW_FORMAT_TRES,
    LW_FORMAT_TMX,
    LW_FORMAT_TMJ,
    LW_FORMAT_LDTK,  /* read only */
    LW_FORMAT_LDTKL, /* read only */
    LW_FORMAT_TSCN,
    LW_FORMAT_JSON, /* a studio's own; see lw_format_of_json */
    LW_FORMAT_CSV,
} lw_format;

/* By extension, in any letter case. */
LW_API lw_format lw_format_of(const char *path);

/* Tiled and LDtk also save as ".json". Gives LW_FORMAT_JSON for JSON that is neither's. */
LW_API lw_format lw_format_of_json(const lw_source *source);

LW_API lw_status lw_format_read(lw_format format, const lw_source *source, lw_draft **draft,
                                lw_error *error);

/* As lw_tres_write, for any format that can be written. Saving into a Tiled map keeps its other
 * layers, tilesets, objects and properties. */
LW_API lw_status lw_format_write(lw_format format, const lw_source *previous, const lw_draft *draft,
                                 char **text, lw_error *error);

/* False for a file that is plainly something else, such as a theme or a map with no player. A level
 * with a mistake in it is still a level. For a map, a note says why it is not one. */
LW_API bool lw_format_is_level(lw_format format, const lw_source *source);

typedef struct lw_sample {
    lw_format format;
    const lw_source *source;
} lw_sample;

/* As lw_mapping_draft, for any format. There may be several samples of one game's levels,
 * and it has a rule for each name in any of them. */
LW_API lw_status lw_format_draft_mapping(const lw_sample *samples, size_t count, char **text,
                                         lw_error *error);

/* The names of an LDtk project's levels, one a line, for lw_free. With `only_levels`, leaves out
 * those that have no player. */
LW_API lw_status lw_ldtk_level_names(const lw_source *source, bool only_levels, char **names,
                                     lw_error *error);

/* The tileset in the Tiled maps that we write. Its picture is the caller's to draw: square tiles of
 * LW_TILESET_CELL pixels, in the order of `pieces`, LW_TILESET_COLUMNS to a row. */
#define LW_TILESET_CELL 64
#define LW_TILESET_COLUMNS 10

typedef struct lw_tileset {
    char image[40];  /* the picture's file name, which differs whenever the pieces do */
    lw_draft *draft; /* owns the pieces */
    const lw_piece **pieces;
    size_t count, capacity;
} lw_tileset;

LW_API lw_status lw_tileset_create(const lw_registry *registry, lw_tileset *tileset,
                                   lw_error *error);
LW_API void lw_tileset_release(lw_tileset *tileset);

#endif
