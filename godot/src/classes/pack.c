#include "loopwright/pack.h"

#include "classes/classes.h"
#include "classes/files.h"
#include "classes/level.h"
#include "loopwright/collection.h"

#include <string.h>

typedef struct gd_pack {
    gd_instance base;
    gd_value text, rules;
    lw_pack *pack; /* NULL while the text is empty or bad */
} gd_pack;

static void release(void *instance) {
    gd_pack *self = instance;
    lw_pack_destroy(self->pack);
    self->pack = NULL;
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
    return LW_OK;
}

static gd_value load_file(void *instance, const gd_value *arguments) {
    gd_pack *self = instance;
    lw_pack *pack = NULL;
    lw_error error;
    lw_status status = read_bundle(arguments[0], &pack, &error);
    if (status == LW_OK) {
        gd_keep(&self->text, gd_text(gd_pooled_chars(lw_pack_write(pack, true))));
        text_changed(self, NULL);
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
     "Reads a [code].pack[/code] file and the levels that lie beside it, a PuzzleScript game or a "
     "Sokoban collection.",
     .method = load_file},
    {"func get_info() -> Dictionary",
     "Its title, author, intro, ending and chapters, each with a title, text and levels.",
     .method = get_info},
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
