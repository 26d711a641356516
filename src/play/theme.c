/* What a loaded theme answers. src/draw/theme loads one. */
#include "loopwright/theme.h"

#include "base/base64.h"
#include "base/json.h"
#include "base/memory.h"

#include <string.h>

static const struct {
    const char *name;
    uint32_t ours;
} roles[LW_COLOUR_ROLES] = {
    [LW_COLOUR_BACKGROUND] = {"background", 0x14111f},
    [LW_COLOUR_TEXT] = {"text", 0xfff3d6},
    [LW_COLOUR_ACCENT] = {"accent", 0xf2b544},
    [LW_COLOUR_TRAIL] = {"trail", 0x6ff0e0},
    [LW_COLOUR_DANGER] = {"danger", 0xef5a5f},
    [LW_COLOUR_SAFE] = {"safe", 0x7bd66f},
    [LW_COLOUR_MAGIC] = {"magic", 0xb08cff},
    [LW_COLOUR_PANEL] = {"panel", 0x1e1b30},
    [LW_COLOUR_BUTTON] = {"button", 0x2b2c47},
    [LW_COLOUR_HOVER] = {"hover", 0x363a58},
    [LW_COLOUR_LINE] = {"line", 0x424769},
    [LW_COLOUR_MUTED] = {"muted", 0xaab2cc},
    [LW_COLOUR_GLOW] = {"glow", 0x342a5e},
    [LW_COLOUR_CHIP] = {"chip", 0x4f4a7d},
    [LW_COLOUR_ACCENT_LIGHT] = {"accent-light", 0xffe08a},
    [LW_COLOUR_ACCENT_DARK] = {"accent-dark", 0xb9772c},
    [LW_COLOUR_ON_ACCENT] = {"on-accent", 0x14111f},
};

uint32_t lw_theme_colour(const lw_theme *theme, lw_colour_role role) {
    return theme && theme->colours ? theme->colours[role] : roles[role].ours;
}

const char *lw_colour_role_name(lw_colour_role role) {
    return (unsigned)role < LW_COLOUR_ROLES ? roles[role].name : NULL;
}

const char *lw_sound_name(int number) {
    static const char *const names[] = {"command",  "remove",   "win",     "loss",   "move",
                                        "blocked",  "teleport", "turn",    "attack", "wound",
                                        "death",    "push",     "channel", "pickup", "spend",
                                        "collapse", "sets_off", "leaves",  "other"};
    return LW_NAME_OF(names, number);
}

static void write_bytes(lw_json *json, const char *key, const char *prefix, lw_asset asset) {
    lw_buffer text = {0};
    lw_buffer_text(&text, prefix);
    lw_base64_encode(asset.data, asset.size, &text);
    json->out.failed |= text.failed;
    lw_json_string(json, key, text.failed ? NULL : text.text);
    lw_buffer_release(&text);
}

static void write_colours(lw_json *json, const lw_theme *theme) {
    lw_json_object(json, "colours");
    for (int role = 0; theme->colours && role < LW_COLOUR_ROLES; role++) {
        lw_json_uint(json, roles[role].name, theme->colours[role]);
    }
    lw_json_end_object(json);
}

static void write_sounds(lw_json *json, const lw_theme *theme) {
    lw_json_object(json, "sounds");
    for (int i = 0; i < theme->sound_count; i++) {
        lw_json_int_or_null(json, theme->sounds[i].name, theme->sounds[i].asset);
    }
    lw_json_end_object(json);
    lw_json_array(json, "audio");
    for (int i = 0; i < theme->audio_count; i++) {
        write_bytes(json, NULL, "", theme->audio[i]);
    }
    lw_json_end_array(json);
}

void lw_json_theme(lw_json *json, const char *key, const lw_theme *theme) {
    const lw_theme ours = {0};
    theme = theme ? theme : &ours;
    lw_json_object(json, key);
    lw_json_string(json, "sprites", theme->sprites);
    write_colours(json, theme);
    lw_json_array(json, "names");
    for (int i = 0; i < theme->name_count; i++) {
        lw_json_array(json, NULL);
        lw_json_string(json, NULL, theme->names[i].kind);
        lw_json_string(json, NULL, theme->names[i].one);
        lw_json_string(json, NULL, theme->names[i].many);
        lw_json_end_array(json);
    }
    lw_json_end_array(json);
    write_sounds(json, theme);
    if (theme->picture.size) {
        bool is_png = strcmp(theme->picture.type, "image/png") == 0;
        write_bytes(json, "picture",
                    is_png ? "data:image/png;base64," : "data:image/svg+xml;base64,",
                    theme->picture);
    } else {
        lw_json_null(json, "picture");
    }
    lw_json_bool(json, "pixel_art", theme->picture_is_pixel_art);
    lw_json_end_object(json);
}
