#include "classes/level.h"

#include "classes/sprites.h"
#include "loopwright/json.h"

#include <string.h>

static gd_value text_changed(void *instance, const gd_value *arguments) {
    gd_level *self = instance;
    gd_level_set_text(self, gd_to_chars(self->text));
    return GD_NIL;
}

static void release(void *instance) {
    gd_level *self = instance;
    gd_level_unload(self);
    lw_registry_destroy(self->registry);
    self->registry = NULL;
}

static gd_value rules_changed(void *instance, const gd_value *arguments) {
    release(instance);
    return text_changed(instance, arguments);
}

static gd_value load_text(void *instance, const gd_value *arguments) {
    gd_level *self = instance;
    return gd_error_code(gd_level_set_text(self, gd_to_chars(arguments[0])), NULL, &self->error);
}

static gd_value is_valid(void *instance, const gd_value *arguments) {
    return gd_bool(gd_to_bool(((gd_level *)instance)->info));
}

static gd_value get_error(void *instance, const gd_value *arguments) {
    const gd_level *self = instance;
    return gd_text(gd_to_bool(self->info) ? "" : gd_describe_failure(NULL, gd_level_fault(self)));
}

static gd_value get_info(void *instance, const gd_value *arguments) {
    return gd_deep_copy(((gd_level *)instance)->info);
}

static gd_value forget_steps(void *instance, const gd_value *arguments) {
    const gd_level *self = instance;
    if (self->loaded) {
        gd_loaded_forget(self->loaded);
    }
    return GD_NIL;
}

static gd_value get_kinds(void *instance, const gd_value *arguments) {
    gd_level *self = instance;
    gd_report built;
    lw_json *json = gd_report_begin(&built);
    if (gd_level_prepare(self) == LW_OK) {
        lw_json_kinds(json, NULL, self->draft ? lw_draft_registry(self->draft) : self->registry);
    }
    return gd_typed_array(GD_TYPE(DICTIONARY), gd_report_end(&built));
}

static gd_value get_size(void *instance, const gd_value *arguments) {
    const lw_draft *draft = ((gd_level *)instance)->draft;
    return draft ? gd_vector(lw_draft_width(draft), lw_draft_height(draft)) : GD_NIL;
}

static gd_value get_level_count(void *instance, const gd_value *arguments) {
    return gd_int(((gd_level *)instance)->level_count);
}

static gd_value get_notes(void *instance, const gd_value *arguments) {
    const gd_level *self = instance;
    return gd_to_bool(self->notes) ? gd_construct(GD_TYPE(PACKED_STRING_ARRAY), &self->notes, 1)
                                   : GD_NIL;
}

static gd_value get_origin(void *instance, const gd_value *arguments) {
    gd_point origin = ((gd_level *)instance)->origin;
    return gd_vector(origin.x, origin.y);
}

static gd_value get_key(void *instance, const gd_value *arguments) {
    const lw_draft *draft = ((gd_level *)instance)->draft;
    int64_t index = gd_to_int(arguments[1]);
    const char *value = draft && index == (int)index
                            ? lw_draft_get(draft, gd_to_chars(arguments[0]), (int)index)
                            : NULL;
    return value ? gd_text(value) : GD_NIL;
}

static gd_value name_of(const lw_piece *piece) {
    return piece ? gd_name(piece->kind->name) : GD_NIL;
}

static gd_value get_tile(void *instance, const gd_value *arguments) {
    const lw_draft *draft = ((gd_level *)instance)->draft;
    return name_of(draft ? lw_draft_tile(draft, gd_to_cell(arguments[0])) : NULL);
}

static gd_value get_actor(void *instance, const gd_value *arguments) {
    const lw_draft *draft = ((gd_level *)instance)->draft;
    return name_of(draft ? lw_draft_actor(draft, gd_to_cell(arguments[0])) : NULL);
}

static void add_options(gd_value options, const lw_piece *piece) {
    for (int i = 0; piece && i < LW_MAX_OPTIONS && piece->kind->options[i].name; i++) {
        const lw_option *option = &piece->kind->options[i];
        const char *value = piece->option[i];
        gd_put(options, option->name,
               option->type == LW_OPTION_NUMBER ? gd_parse(value) : gd_text(value));
    }
}

static gd_value get_options(void *instance, const gd_value *arguments) {
    const lw_draft *draft = ((gd_level *)instance)->draft;
    gd_value options = gd_construct(GD_TYPE(DICTIONARY), NULL, 0);
    if (draft) {
        add_options(options, lw_draft_tile(draft, gd_to_cell(arguments[0])));
        add_options(options, lw_draft_actor(draft, gd_to_cell(arguments[0])));
    }
    return options;
}

/* The ground counts only where it is bare. */
static bool holds(const lw_draft *draft, lw_cell cell, const lw_kind *kind) {
    const lw_registry *registry = lw_draft_registry(draft);
    const char *ground = lw_registry_ruleset(registry)->ground;
    const lw_piece *piece =
        ground && strcmp(kind->name, ground) == 0
            ? lw_draft_tile(draft, cell)
            : lw_draft_piece_on(draft, cell, lw_registry_layer_of(registry, kind));
    return piece && piece->kind == kind;
}

static gd_value find_cells(void *instance, const gd_value *arguments) {
    const lw_draft *draft = ((gd_level *)instance)->draft;
    const char *name = gd_to_chars(arguments[0]);
    const lw_kind *kind = draft ? lw_registry_find(lw_draft_registry(draft), name) : NULL;
    if (draft && !kind) {
        lw_error error;
        lw_fail(&error, LW_E_UNKNOWN_NAME, "there is no kind named '%.60s'", name);
        gd_print_failure(NULL, &error);
    }
    gd_value cells = gd_typed_array(GD_TYPE(VECTOR2I), GD_NIL), append = gd_name("append"), ignored;
    int width = kind ? lw_draft_width(draft) : 0;
    for (int i = 0; width && i < width * lw_draft_height(draft); i++) {
        lw_cell cell = lw_cell_at(i % width, i / width);
        if (holds(draft, cell, kind)) {
            gd_try_call(cells, append, GD_LIST(gd_cell(cell)), &ignored);
        }
    }
    return cells;
}

static gd_value get_sprites(void *instance, const gd_value *arguments) {
    const lw_draft *draft = ((gd_level *)instance)->draft;
    lw_level *preview;
    if (!draft || lw_level_preview(draft, &preview, NULL) != LW_OK) {
        return GD_NIL;
    }
    gd_scene scene;
    gd_value sprites = gd_scene_open(&scene, preview, ((gd_level *)instance)->theme)
                           ? gd_sprites_of(&scene, LW_AT_REST)
                           : GD_NIL;
    gd_scene_close(&scene);
    lw_level_destroy(preview);
    return sprites;
}

static gd_value get_sheet(void *instance, const gd_value *arguments) {
    const lw_draft *draft = ((gd_level *)instance)->draft;
    return gd_sheet_of(draft ? lw_draft_registry(draft) : NULL, ((gd_level *)instance)->theme);
}

static gd_value reword(void *instance, const gd_value *arguments) {
    const gd_level *self = instance;
    lw_level *preview = NULL;
    if (self->draft) {
        lw_level_preview(self->draft, &preview, NULL);
    }
    gd_value text = gd_reword(self->theme, preview, gd_to_chars(arguments[0]));
    lw_level_destroy(preview);
    return text;
}

static gd_value get_background(void *instance, const gd_value *arguments) {
    const lw_draft *draft = ((gd_level *)instance)->draft;
    return gd_background_of(draft ? lw_draft_registry(draft) : NULL);
}

static const gd_member members[] = {
    {"var rules: Script = null",
     "A script that extends [LoopwrightRules], to judge the level by in place of the built-in "
     "rules. Set it before loading a level that has the script's own kinds.",
     .method = rules_changed, .field = offsetof(gd_level, rules)},
    {"var theme: Dictionary = {}",
     "From [method LoopwrightPack.get_theme]. A pack's levels come with it.",
     .field = offsetof(gd_level, theme)},
    {"var text: String = \"\"",
     "The level in the [code].level[/code] format. Setting it loads the level and prints nothing; "
     "see [method get_error].",
     .method = text_changed, .field = offsetof(gd_level, text)},
    {"func load_text(text: String) -> Error", "Sets [member text], and prints any mistake in it.",
     .method = load_text},
    {"func load_file(path: String, number: int = 1) -> Error",
     "Reads a [code].level[/code] file; a [code].tres[/code] that holds a LoopwrightMapData; a "
     "[code].tres[/code], [code].tscn[/code], [code].json[/code] or [code].csv[/code] that has a "
     "mapping; or the level with this [param number], from 1, of a PuzzleScript game or a Sokoban "
     "collection. An exported game has only imported levels: use [method @GDScript.load] there.",
     .method = gd_level_load_file},
    {"func load_scene(root: Node) -> Error",
     "As [method load_file], from a scene as it is in memory, through the mapping for its file.",
     .method = gd_level_load_scene},
    {"func edit_scene(root: Node) -> PackedScene",
     "A copy of that scene with this level saved into it; or null, after printing why not.",
     .method = gd_level_edit_scene},
    {"func get_level_count() -> int",
     "After [method load_file]: how many levels the game or collection holds. Otherwise 0.",
     .method = get_level_count},
    {"func get_notes() -> PackedStringArray",
     "After reading through a mapping: what may not have been meant as it was read, or why the "
     "file is no level.",
     .method = get_notes},
    {"func load_resource(resource: Resource) -> Error",
     "As [method load_file], from a resource as it is in memory, unsaved changes included.",
     .method = gd_level_load_resource},
    {"func load_tile_map(layer: TileMapLayer, keys: Dictionary = {}) -> Error",
     "Reads a layer, and then its child layers on top. Each tile's custom data [code]loopwright"
     "[/code] names a piece as a legend does, such as [code]conveyor to=up[/code]; turned and "
     "flipped tiles turn it too. [param keys] are the level's other lines, such as [code]{loop = "
     "5}[/code], over those in the layer's metadata [code]loopwright[/code].",
     .method = gd_level_load_tile_map},
    {"func save_file(path: String, overwrite: bool = false) -> Error",
     "Writes a [code].level[/code] or a [code].tres[/code], or into any mapped file, all or "
     "nothing. "
     "Only what the mapping covers is changed.",
     .method = gd_level_save_file},
    {"func is_valid() -> bool", "Whether the level loaded and can be played.", .method = is_valid},
    {"func get_error() -> String", "Why it is not valid, with the line and column; or empty.",
     .method = get_error},
    {"func get_info() -> Dictionary",
     "Its name, author, hint, point, mode, loop, budget, ticks, width, height, commands (each with "
     "a name, summary, cost, kind, colour, mark and stock), slots (the number of the command fixed "
     "in each, or -1) and goals. Empty if it is not valid.",
     .method = get_info},
    {"func get_key(key: String, index: int = 0) -> String",
     "The text of a line above the map, such as a [code]solution[/code]; or empty.",
     .method = get_key},
    {"func get_kinds() -> Array[Dictionary]",
     "Every command, piece and goal that the level may name, with glyphs and options.",
     .method = get_kinds},
    {"func forget_steps()",
     "Drops what its rules remember, as [method LoopwrightRules.forget_steps] does.",
     .method = forget_steps},
    {"func get_size() -> Vector2i", "The map's width and height.", .method = get_size},
    {"func get_origin() -> Vector2i",
     "After [method load_tile_map]: the layer's cell that became (0, 0).", .method = get_origin},
    {"func get_tile(cell: Vector2i) -> StringName",
     "The kind of the tile or item there. Empty for void and beyond the map.", .method = get_tile},
    {"func get_actor(cell: Vector2i) -> StringName",
     "The kind of the actor that starts there, or empty.", .method = get_actor},
    {"func get_options(cell: Vector2i) -> Dictionary",
     "The options of the pieces there, such as [code]{\"pair\": \"1\"}[/code].",
     .method = get_options},
    {"func find_cells(kind: StringName) -> Array[Vector2i]",
     "The cells that start with a piece of this kind, in reading order.", .method = find_cells},
    {"func get_sprites() -> PackedFloat32Array",
     "How to draw the level's start, even if it is not valid. See [LoopwrightSprites].",
     .method = get_sprites},
    {"func get_background() -> Color",
     "What a game with sprites of its own has behind them; otherwise clear.",
     .method = get_background},
    {"func get_sheet() -> String",
     "As [method LoopwrightSprites.get_sheet], with sprites for the level's own kinds, and those "
     "of its [member theme].",
     .method = get_sheet},
    {"func reword(sentence: String) -> String",
     "A goal's summary, an outcome or any other sentence of Loopwright's, with the names that its "
     "[member theme] gives to pieces.",
     .method = reword},
    {0},
};

const gd_class gd_level_class = {
    .name = "LoopwrightLevel",
    .parent = "Resource",
    .brief = "A puzzle: a map, its limits and its designer's intent.",
    .help = "With the plugin enabled, [code].level[/code] files import as this resource. Play one "
            "with [LoopwrightGame], and solve it with [LoopwrightSolver]. Changing a level does "
            "not disturb a game or a search that has begun.",
    .size = sizeof(gd_level),
    .release = release,
    .members = members,
};
