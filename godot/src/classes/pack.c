#include "loopwright/pack.h"

#include "classes/classes.h"
#include "classes/files.h"
#include "classes/level.h"
#include "loopwright/collection.h"
#include "loopwright/theme.h"
#include "own_rules/ruleset.h"

#include <string.h>

typedef struct gd_pack {
    gd_instance base;
    gd_value text, rules;
    gd_value theme; /* nil until it is asked for */
    lw_pack *pack;  /* NULL while the text is empty or bad */
} gd_pack;

static void release(void *instance) {
    gd_pack *self = instance;
    lw_pack_destroy(self->pack);
    self->pack = NULL;
    gd_keep(&self->theme, GD_NIL);
}

static gd_value text_changed(void *instance, const gd_value *arguments) {
    gd_pack *self = instance;
    const char *text = gd_to_chars(self->text);
    lw_error error;
    release(self);
    if (*text && lw_pack_read(text, strlen(text), &self->pack, &error) != LW_OK) {
        gd_print_failure(NULL, &error);
    }
    return GD_NIL;
}

/* LW_NO for a file that is none. */
static lw_status read_collection(gd_value path, lw_span bytes, lw_pack **pack, lw_error *error) {
    lw_registry *registry = lw_registry_create();
    if (!registry) {
        return lw_fail_memory(error);
    }
    lw_collection found = lw_collection_of(registry, gd_to_chars(path), bytes.at, bytes.size);
    lw_status status = found.format ? lw_collection_pack(&found, pack, error) : LW_NO;
    lw_registry_destroy(registry);
    return status;
}

/* A pack may come from anyone, and Godot cannot say where a link really leads. */
static bool crosses_a_link(gd_value path, const char *file) {
    gd_value folder = GD_CALL_STATIC("DirAccess", "open", gd_ask(path, "get_base_dir"));
    bool crosses = false;
    for (gd_value part = gd_text(file); *gd_to_chars(part); part = gd_ask(part, "get_base_dir")) {
        crosses |= gd_to_bool(GD_CALL(folder, "is_link", part));
    }
    return crosses;
}

static lw_status read_asset(gd_value path, const char *file, lw_pack *pack, lw_error *error) {
    lw_span bytes = {0};
    if (crosses_a_link(path, file)) {
        return lw_fail(error, LW_E_FILE, "'%s' is a link; put the file itself in the pack's folder",
                       file);
    }
    LW_TRY(gd_file_read(gd_file_beside(path, file), LW_MAX_ASSET_BYTES, &bytes, error));
    return lw_pack_add_asset(pack, file, bytes.at, bytes.size, error);
}

/* Leaves `dictionary` as a theme's JSON, without any line that is at fault. */
static lw_status load_theme(const gd_pack *self, const lw_pack *pack, gd_value *dictionary,
                            lw_error *error) {
    lw_registry *registry = NULL;
    lw_theme *theme = NULL;
    lw_status status = gd_registry_create(gd_copy(self->rules), NULL, &registry, error);
    status = status == LW_OK ? lw_theme_load(pack, registry, &theme, error) : status;
    gd_report built;
    lw_json_theme(gd_report_begin(&built), NULL, theme);
    *dictionary = gd_report_end(&built);
    lw_theme_destroy(theme);
    lw_registry_destroy(registry);
    return status == LW_NO ? LW_INVALID : status;
}

static lw_status read_assets(gd_value path, lw_pack *pack, lw_error *error) {
    lw_theme_line line;
    for (int i = 0; (line = lw_pack_theme_line(pack, i)).key; i++) {
        if (line.names_file && !lw_pack_asset(pack, line.value, &(size_t){0})) {
            LW_TRY(lw_locate(read_asset(path, line.value, pack, error), error, line.line, 1));
        }
    }
    return LW_OK;
}

static lw_status read_bundle(gd_value path, lw_pack **pack, lw_error *error) {
    lw_span bytes = {0};
    const char *text = "";
    LW_TRY(gd_file_read(path, LW_MAX_PACK_TEXT, &bytes, error));
    lw_status collected =
        gd_file_has_extension(path, "pack") ? LW_NO : read_collection(path, bytes, pack, error);
    if (collected != LW_NO) {
        return collected;
    }
    LW_TRY(gd_text_of_bytes(bytes, &text, error));
    LW_TRY(lw_pack_read(text, strlen(text), pack, error));
    for (int i = 0; i < lw_pack_about(*pack).level_count; i++) {
        lw_pack_entry entry = lw_pack_level(*pack, i);
        if (!entry.text) {
            lw_status status =
                gd_file_read_text(gd_file_beside(path, entry.file), LW_MAX_TEXT, &text, error);
            LW_TRY(lw_locate(status, error, entry.line, 1));
            LW_TRY(lw_pack_set_level_text(*pack, i, text, error));
        }
    }
    return read_assets(path, *pack, error);
}

static gd_value load_file(void *instance, const gd_value *arguments) {
    gd_pack *self = instance;
    lw_pack *pack = NULL;
    lw_error error;
    lw_status status = read_bundle(arguments[0], &pack, &error);
    gd_value theme = GD_NIL;
    if (status == LW_OK && lw_pack_theme_line(pack, 0).key) {
        status = load_theme(self, pack, &theme, &error);
    }
    if (status == LW_OK) {
        gd_keep(&self->text, gd_text(gd_pooled_chars(lw_pack_write(pack, true))));
        text_changed(self, NULL);
        gd_keep(&self->theme, theme);
    }
    lw_pack_destroy(pack);
    return gd_error_code(status, gd_to_chars(arguments[0]), &error);
}

static gd_value get_info(void *instance, const gd_value *arguments) {
    const gd_pack *self = instance;
    gd_report built;
    lw_json *json = gd_report_begin(&built);
    if (self->pack) {
        lw_json_pack(json, NULL, self->pack);
    }
    return gd_report_end(&built);
}

static gd_value get_theme(void *instance, const gd_value *arguments) {
    gd_pack *self = instance;
    lw_error error;
    if (self->pack && gd_type_of(self->theme) == GD_TYPE(NIL)) {
        gd_value theme;
        if (load_theme(self, self->pack, &theme, &error) != LW_OK) {
            gd_print_failure(NULL, &error);
        }
        gd_keep(&self->theme, theme);
    }
    return gd_deep_copy(self->theme);
}

static gd_value get_level_count(void *instance, const gd_value *arguments) {
    const gd_pack *self = instance;
    return gd_int(self->pack ? lw_pack_about(self->pack).level_count : 0);
}

static gd_value get_level(void *instance, const gd_value *arguments) {
    const gd_pack *self = instance;
    int64_t index = gd_to_int(arguments[0]);
    const char *text =
        self->pack && index == (int)index ? lw_pack_level(self->pack, (int)index).text : NULL;
    if (!text) {
        gd_refuse(GD_FAILED, "the pack has no level with that number, or not its text");
        return GD_NIL;
    }
    gd_value source = gd_text(text), level = gd_new(&gd_level_class);
    GD_CALL(level, "set_rules", self->rules);
    if (lw_pack_theme_line(self->pack, 0).key) {
        GD_CALL(level, "set_theme", get_theme(instance, NULL));
    }
    GD_CALL(level, "load_text", source);
    return level;
}

static const gd_member members[] = {
    {"var rules: Script = null", "The [member LoopwrightLevel.rules] of its levels.",
     .field = offsetof(gd_pack, rules)},
    {"var text: String = \"\"",
     "The pack in the [code].pack[/code] format, with its levels inside.", .method = text_changed,
     .field = offsetof(gd_pack, text)},
    {"func load_file(path: String) -> Error",
     "Reads a [code].pack[/code] file and the levels and assets that lie beside it, a PuzzleScript "
     "game or a "
     "Sokoban collection.",
     .method = load_file},
    {"func get_info() -> Dictionary",
     "Its title, author, intro, ending and chapters, each with a title, text and levels.",
     .method = get_info},
    {"func get_theme() -> Dictionary",
     "Its own sprites, names, colours, title picture and sounds. [LoopwrightTheme] makes resources "
     "of them.",
     .method = get_theme},
    {"func get_level_count() -> int", "How many levels all of its chapters hold.",
     .method = get_level_count},
    {"func get_level(index: int) -> LoopwrightLevel",
     "A new copy of a level, numbered from 0 through the whole pack.", .method = get_level},
    {0},
};

const gd_class gd_pack_class = {
    .name = "LoopwrightPack",
    .parent = "Resource",
    .brief = "Levels in order, in chapters, with a story around them.",
    .help = "With the plugin enabled, [code].pack[/code] files import as this resource.",
    .size = sizeof(gd_pack),
    .release = release,
    .members = members,
};
