/* A theme is a pack's own sprites, names, colours, title picture and sounds. See docs/themes.md. */
#ifndef LOOPWRIGHT_THEME_H
#define LOOPWRIGHT_THEME_H

#include "json.h"
#include "pack.h"

#define LW_MAX_PICTURE_BYTES (4u << 20) /* of a PNG or an SVG */
#define LW_MAX_PICTURE_SIDE 4096        /* pixels of a PNG */
#define LW_MAX_SVG_SHAPES 100000        /* of one sprite, with all that it refers to */
#define LW_MAX_THEME_SHEET (16u << 20)  /* bytes of all sprites, as SVG */
#define LW_MAX_SOUND_SECONDS 30
#define LW_MAX_MUSIC_SECONDS 300
#define LW_MAX_PIECE_NAME 40 /* characters */

/* Those after LW_COLOUR_MAGIC are shades, which a pack seldom gives. */
typedef enum lw_colour_role {
    LW_COLOUR_BACKGROUND,
    LW_COLOUR_TEXT,
    LW_COLOUR_ACCENT,
    LW_COLOUR_TRAIL,
    LW_COLOUR_DANGER,
    LW_COLOUR_SAFE,
    LW_COLOUR_MAGIC,
    LW_COLOUR_PANEL,
    LW_COLOUR_BUTTON,
    LW_COLOUR_HOVER,
    LW_COLOUR_LINE,
    LW_COLOUR_MUTED,
    LW_COLOUR_GLOW,
    LW_COLOUR_CHIP,
    LW_COLOUR_ACCENT_LIGHT,
    LW_COLOUR_ACCENT_DARK,
    LW_COLOUR_ON_ACCENT,
    LW_COLOUR_ROLES
} lw_colour_role;

typedef struct lw_piece_name {
    const char *kind; /* as sentences have it, so "hero" for the kind "player" */
    const char *one, *many;
} lw_piece_name;

typedef struct lw_asset {
    const char *file;
    const char *type; /* such as "audio/wav" */
    const void *data;
    size_t size;
} lw_asset;

typedef struct lw_sound {
    const char *name; /* one that lw_sound_name gives, "command-NAME", or "music" */
    int asset;        /* its place in the theme's `audio`, or -1 for silence */
} lw_sound;

/* What a pack leaves out is NULL or 0, and stays ours. It does not refer to its pack. */
typedef struct lw_theme {
    const char *sprites;     /* an SVG sheet, to go over the ruleset's */
    const uint32_t *colours; /* 0xRRGGBB for every lw_colour_role */
    const lw_piece_name *names;
    const lw_sound *sounds;
    const lw_asset *audio;
    int name_count, sound_count, audio_count;
    lw_asset picture; /* a PNG, or an SVG that can neither run script nor fetch */
    bool picture_is_pixel_art;
    /* One for each line of the pack that had to be left out, with that line's number. */
    const lw_error *faults;
    int fault_count;
    LW_ROOM_TO_GROW;
} lw_theme;

/* Wherever a theme is taken, NULL stands for ours. */
LW_API uint32_t lw_theme_colour(const lw_theme *theme, lw_colour_role role);

/* Each is NULL past the last. */
LW_API const char *lw_colour_role_name(lw_colour_role role);
LW_API const char *lw_sound_name(int number);

/* Any sentence of the library's, or a kind's name, with the theme's names for pieces: "an enemy"
 * becomes "a wasp". In a `level` with other kinds of enemy, "every enemy" is left to mean them all;
 * it may be NULL. For lw_free; NULL when out of memory. */
LW_API char *lw_theme_reword(const lw_theme *theme, const lw_level *level, const char *text);

/* {"sprites", "colours", "names", "sounds", "audio", "picture", "pixel_art"}, with files in
 * base64. */
LW_API void lw_json_theme(lw_json *json, const char *key, const lw_theme *theme);

/* ---- These need loopwright_draw. ---- */

/* Reads and checks all that the pack's theme lines name, from the assets that it holds. Kinds are
 * those of its first level, or `registry`'s if that does not load. A missing or broken asset is
 * LW_NO: `error` is then the first of the faults, and the theme has all the rest. */
LW_API lw_status lw_theme_load(const lw_pack *pack, const lw_registry *registry, lw_theme **theme,
                               lw_error *error);
LW_API void lw_theme_destroy(lw_theme *theme);

#endif
