/* A pack's theme lines and assets into a theme. */
#include "base/error.h"
#include "draw/theme/audio.h"
#include "draw/theme/colours.h"
#include "draw/theme/options.h"
#include "draw/theme/sprites.h"
#include "draw/theme/svg_file.h"
#include "loopwright/ruleset.h"
#include "play/describe.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_TITLE_BLOCKS = 640 };

typedef struct loaded_theme {
    lw_theme theme;
    uint32_t colours[LW_COLOUR_ROLES];
    lw_piece_name *names; /* each has room for every line of the pack's theme */
    lw_sound *sounds;
    lw_asset *audio;
    lw_error *faults;
    lw_arena arena;
} loaded_theme;

typedef struct loader {
    loaded_theme *made;
    const lw_registry *registry;
    lw_own_sprites sprites;
    lw_theme_line line;
    lw_span file; /* that the line names */
    lw_error *error;
} loader;

static lw_status keep(loader *in, lw_span text, const char **kept) {
    *kept = lw_arena_text(&in->made->arena, text.at, text.size);
    return *kept ? LW_OK : lw_fail_memory(in->error);
}

static lw_status keep_buffer(loader *in, lw_buffer *text, const char **kept) {
    lw_status status = text->failed ? lw_fail_memory(in->error)
                                    : keep(in, (lw_span){text->text, text->size}, kept);
    lw_buffer_release(text);
    return status;
}

static lw_status keep_asset(loader *in, const char *type, lw_span bytes, lw_asset *asset) {
    const char *data, *file;
    LW_TRY(keep(in, bytes, &data));
    LW_TRY(keep(in, lw_span_of(in->line.value), &file));
    *asset = (lw_asset){file, type, data, bytes.size};
    return LW_OK;
}

static lw_status refuse_options(const loader *in) {
    return lw_read_asset_options(in->line.options, NULL, 0, NULL, in->error);
}

/* ---- Pictures ---- */

static lw_status check_picture_size(const loader *in) {
    return in->file.size <= LW_MAX_PICTURE_BYTES
               ? LW_OK
               : lw_fail(in->error, LW_E_TOO_LARGE, "a picture's file has at most %u MiB",
                         LW_MAX_PICTURE_BYTES >> 20);
}

static lw_status load_sheet(loader *in) {
    LW_TRY(check_picture_size(in));
    LW_TRY(refuse_options(in));
    return lw_own_sprites_add_sheet(&in->sprites, in->file, in->error);
}

static lw_status load_sprite(loader *in) {
    LW_TRY(check_picture_size(in));
    return lw_own_sprites_add(&in->sprites, in->line, in->file, in->error);
}

static lw_status load_svg_picture(loader *in) {
    lw_buffer symbol = {0}, svg = {0};
    lw_status status = lw_svg_file_as_symbol(in->file, 0, &symbol, in->error);
    if (status == LW_OK) {
        size_t start = strlen("<symbol"), end = symbol.size - strlen("</symbol>\n");
        lw_buffer_text(&svg, "<svg xmlns=\"http://www.w3.org/2000/svg\""
                             " xmlns:xlink=\"http://www.w3.org/1999/xlink\"");
        lw_buffer_add(&svg, symbol.text + start, end - start);
        lw_buffer_text(&svg, "</svg>\n");
        status = svg.failed ? lw_fail_memory(in->error)
                            : keep_asset(in, "image/svg+xml", (lw_span){svg.text, svg.size},
                                         &in->made->theme.picture);
    }
    lw_buffer_release(&symbol);
    lw_buffer_release(&svg);
    return status;
}

static lw_status load_picture(loader *in) {
    lw_theme *theme = &in->made->theme;
    lw_span smooth = {"", 0};
    LW_TRY(check_picture_size(in));
    LW_TRY(
        lw_read_asset_options(in->line.options, (const char *[]){"smooth"}, 1, &smooth, in->error));
    if (!lw_is_png(in->file)) {
        return load_svg_picture(in);
    }
    lw_pixels pixels;
    LW_TRY(lw_png_read(in->file, &pixels, in->error));
    theme->picture_is_pixel_art =
        lw_is_pixel_art(&pixels, (lw_region){0, 0, pixels.width, pixels.height}, MOST_TITLE_BLOCKS);
    free(pixels.rgba);
    LW_TRY(lw_read_smooth(smooth, &theme->picture_is_pixel_art, in->error));
    return keep_asset(in, "image/png", in->file, &theme->picture);
}

/* ---- Names and colours ---- */

static bool is_piece(const lw_kind *kind) {
    return kind->category != LW_COMMAND && kind->category != LW_GOAL;
}

static lw_status find_noun(loader *in, const char **noun) {
    const char *subject = in->line.subject;
    lw_guess guess = lw_guess_for(lw_span_of(subject));
    for (int i = 0; i < lw_registry_count(in->registry); i++) {
        const lw_kind *kind = lw_registry_kind(in->registry, i);
        if (is_piece(kind) &&
            (!strcmp(kind->name, subject) || !strcmp(lw_noun_for(kind), subject))) {
            return keep(in, lw_span_of(lw_noun_for(kind)), noun);
        }
        if (is_piece(kind)) {
            lw_guess_offer(&guess, kind->name);
        }
    }
    return lw_fail(in->error, LW_E_UNKNOWN_NAME, "there is no piece '%.60s' to name%s", subject,
                   guess.advice);
}

static bool ends_with(lw_span word, const char *ending) {
    size_t size = strlen(ending);
    return word.size > size && memcmp(word.at + word.size - size, ending, size) == 0;
}

static lw_status keep_plural(loader *in, lw_span one, const char **many) {
    bool drops_y = ends_with(one, "y") && !strchr("aeiou", one.at[one.size - 2]);
    bool hisses =
        ends_with(one, "s") || ends_with(one, "x") || ends_with(one, "ch") || ends_with(one, "sh");
    lw_buffer text = {0};
    lw_buffer_add(&text, one.at, one.size - drops_y);
    lw_buffer_text(&text, drops_y ? "ies" : hisses ? "es" : "s");
    return keep_buffer(in, &text, many);
}

static lw_status load_name(loader *in) {
    lw_piece_name name = {0};
    LW_TRY(find_noun(in, &name.kind));
    lw_span one = lw_span_of(in->line.value), many = {"", 0};
    lw_span_split(one, ',', &one, &many);
    one = lw_span_trim(one);
    many = lw_span_trim(many);
    if (!one.size || memchr(many.at, ',', many.size) ||
        LW_MAX(lw_count_characters(one), lw_count_characters(many)) > LW_MAX_PIECE_NAME) {
        return lw_fail(
            in->error, LW_E_BAD_VALUE,
            "a name has 1 to %d characters, and may be followed by a comma and its plural",
            LW_MAX_PIECE_NAME);
    }
    LW_TRY(keep(in, one, &name.one));
    LW_TRY(many.size ? keep(in, many, &name.many) : keep_plural(in, one, &name.many));
    in->made->names[in->made->theme.name_count++] = name;
    return LW_OK;
}

static lw_status load_colour(loader *in) {
    lw_guess guess = lw_guess_for(lw_span_of(in->line.subject));
    int role = 0;
    for (; role < LW_COLOUR_ROLES && strcmp(lw_colour_role_name(role), in->line.subject) != 0;
         role++) {
        lw_guess_offer(&guess, lw_colour_role_name(role));
    }
    if (role == LW_COLOUR_ROLES) {
        return lw_fail(
            in->error, LW_E_UNKNOWN_NAME, "there is no colour for '%.60s'%s", in->line.subject,
            *guess.advice ? guess.advice : "; the main ones are background, text and accent");
    }
    uint32_t colour;
    if (!lw_read_hex_colour(lw_span_of(in->line.value), &colour)) {
        return lw_fail(in->error, LW_E_BAD_VALUE, "'%.60s' is not a colour such as #4a8f3c",
                       in->line.value);
    }
    in->made->colours[role] = colour;
    in->made->theme.colours = in->made->colours;
    return LW_OK;
}

/* ---- Sounds ---- */

static lw_status add_sound(loader *in, const char *name, int most_seconds) {
    loaded_theme *made = in->made;
    lw_sound sound = {.asset = in->line.names_file ? 0 : -1};
    LW_TRY(refuse_options(in));
    LW_TRY(keep(in, lw_span_of(name), &sound.name));
    if (in->line.names_file) {
        lw_audio audio;
        LW_TRY(lw_audio_read(in->file, &audio, in->error));
        if (audio.seconds > most_seconds) {
            return lw_fail(in->error, LW_E_TOO_LARGE, "it lasts %.0f seconds, and the most is %d",
                           audio.seconds + 0.5, most_seconds);
        }
        while (sound.asset < made->theme.audio_count &&
               strcmp(made->audio[sound.asset].file, in->line.value) != 0) {
            sound.asset++;
        }
        if (sound.asset == made->theme.audio_count) {
            LW_TRY(keep_asset(in, audio.type, in->file, &made->audio[sound.asset]));
            made->theme.audio_count++;
        }
    }
    made->sounds[made->theme.sound_count++] = sound;
    return LW_OK;
}

static bool is_for_a_command(const loader *in) {
    static const char prefix[] = "command-";
    const char *subject = in->line.subject;
    bool has_prefix = strncmp(subject, prefix, strlen(prefix)) == 0;
    for (int i = 0; has_prefix && i < lw_registry_count(in->registry); i++) {
        const lw_kind *kind = lw_registry_kind(in->registry, i);
        if (kind->category == LW_COMMAND && strcmp(kind->name, subject + strlen(prefix)) == 0) {
            return true;
        }
    }
    return false;
}

static lw_status load_sound(loader *in) {
    const char *subject = in->line.subject;
    lw_guess guess = lw_guess_for(lw_span_of(subject));
    bool is_known = is_for_a_command(in);
    for (int i = 0; lw_sound_name(i); i++) {
        is_known |= strcmp(lw_sound_name(i), subject) == 0;
        lw_guess_offer(&guess, lw_sound_name(i));
    }
    return is_known ? add_sound(in, subject, LW_MAX_SOUND_SECONDS)
                    : lw_fail(in->error, LW_E_UNKNOWN_NAME, "there is no sound for '%.60s'%s",
                              subject, guess.advice);
}

static lw_status load_music(loader *in) {
    return add_sound(in, "music", LW_MAX_MUSIC_SECONDS);
}

/* ---- The whole ---- */

/* In the order in which they are loaded. */
static const struct step {
    const char *key;
    lw_status (*load)(loader *in);
    bool takes_none; /* otherwise "none" is as if the line were not there */
} steps[] = {{"sheet", load_sheet, false},     {"sprite", load_sprite, false},
             {"picture", load_picture, false}, {"name", load_name, true},
             {"colour", load_colour, true},    {"sound", load_sound, true},
             {"music", load_music, false}};

static lw_status load_line(loader *in, const struct step *step) {
    if (!in->line.names_file) {
        return step->takes_none ? step->load(in) : LW_OK;
    }
    in->file.at = lw_pack_asset(in->sprites.pack, in->line.value, &in->file.size);
    lw_status status = !in->file.at     ? lw_fail(in->error, LW_E_FILE, "there is no such file")
                       : !in->file.size ? lw_fail(in->error, LW_E_MISSING, "the file is empty")
                                        : step->load(in);
    return lw_explain(status, in->error, "%s", in->line.value);
}

static int compare_faults(const void *a, const void *b) {
    return ((const lw_error *)a)->line - ((const lw_error *)b)->line;
}

static lw_status load_lines(loader *in, const lw_pack *pack) {
    loaded_theme *made = in->made;
    for (size_t step = 0; step < LW_COUNT_OF(steps); step++) {
        for (int i = 0; (in->line = lw_pack_theme_line(pack, i)).key; i++) {
            lw_status status =
                strcmp(in->line.key, steps[step].key) ? LW_OK : load_line(in, &steps[step]);
            if (lw_locate(status, in->error, in->line.line, 1) == LW_INVALID) {
                made->faults[made->theme.fault_count++] = *in->error;
            } else if (status != LW_OK) {
                return status;
            }
        }
    }
    qsort(made->faults, (size_t)made->theme.fault_count, sizeof *made->faults, compare_faults);
    lw_complete_colours(made->colours);
    if (!in->sprites.count) {
        return LW_OK;
    }
    lw_buffer sheet = {0};
    lw_own_sprites_write(&in->sprites, &sheet);
    return keep_buffer(in, &sheet, &made->theme.sprites);
}

/* NULL when out of memory. */
static loaded_theme *make_room(size_t lines) {
    loaded_theme *made = calloc(1, sizeof *made);
    if (!made) {
        return NULL;
    }
    lw_theme *theme = &made->theme;
    theme->names = made->names = lw_arena_alloc(&made->arena, lines, sizeof *made->names);
    theme->sounds = made->sounds = lw_arena_alloc(&made->arena, lines, sizeof *made->sounds);
    theme->audio = made->audio = lw_arena_alloc(&made->arena, lines, sizeof *made->audio);
    theme->faults = made->faults = lw_arena_alloc(&made->arena, lines, sizeof *made->faults);
    for (int role = 0; role < LW_COLOUR_ROLES; role++) {
        made->colours[role] = LW_NO_COLOUR;
    }
    if (!made->names || !made->sounds || !made->audio || !made->faults) {
        lw_theme_destroy(theme);
        return NULL;
    }
    return made;
}

static lw_status fill(loaded_theme *made, const lw_pack *pack, const lw_registry *registry,
                      lw_error *error) {
    const char *text = lw_pack_level(pack, 0).text;
    lw_draft *first = NULL;
    if (text && lw_draft_read(registry, text, strlen(text), &first, error) == LW_STOPPED) {
        return LW_STOPPED;
    }
    loader in = {
        .made = made, .registry = first ? lw_draft_registry(first) : registry, .error = error};
    lw_sheet *base = NULL;
    lw_status status = lw_sheet_create(in.registry, &base, error);
    in.sprites = (lw_own_sprites){.pack = pack, .base = base};
    status = status == LW_OK ? load_lines(&in, pack) : status;
    lw_own_sprites_release(&in.sprites);
    lw_sheet_destroy(base);
    lw_draft_destroy(first);
    return status;
}

lw_status lw_theme_load(const lw_pack *pack, const lw_registry *registry, lw_theme **theme,
                        lw_error *error) {
    *theme = NULL;
    lw_error unasked;
    error = error ? error : &unasked;
    size_t lines = 0;
    while (lw_pack_theme_line(pack, (int)lines).key) {
        lines++;
    }
    loaded_theme *made = make_room(lines + 1);
    if (!made) {
        return lw_fail_memory(error);
    }
    lw_status status = lines ? fill(made, pack, registry, error) : LW_OK;
    if (status != LW_OK) {
        lw_theme_destroy(&made->theme);
        return status;
    }
    *theme = &made->theme;
    if (made->theme.fault_count) {
        *error = made->faults[0];
        return LW_NO;
    }
    return LW_OK;
}

void lw_theme_destroy(lw_theme *theme) {
    if (theme) {
        lw_arena_release(&((loaded_theme *)theme)->arena);
        free(theme);
    }
}
