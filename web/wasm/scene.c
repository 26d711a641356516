#include "scene.h"

#include "base/hash.h"
#include "base/memory.h"
#include "calls.h"
#include "loopwright/json.h"

#include <stdlib.h>
#include <string.h>

/* ---- Sheets, which the page goes on drawing from after their levels have gone ---- */

static struct {
    struct kept_sheet {
        uint64_t key;
        lw_sheet *sheet;
    } * items;
    size_t count, capacity;
} sheets;

static char *theme_sprites;
static uint64_t theme_key;

lw_status web_wear(web_call *call) {
    lw_span sprites = web_span(call, 0);
    free(theme_sprites);
    theme_sprites = sprites.size ? lw_duplicate(sprites.at, sprites.size + 1) : NULL;
    theme_key = theme_sprites ? lw_hash(sprites.at, sprites.size) : 0;
    return sprites.size && !theme_sprites ? lw_fail_memory(call->error) : LW_OK;
}

static uint64_t hash_after(uint64_t hash, const char *text) {
    return 31 * hash + lw_hash(text, strlen(text));
}

static lw_status find_sheet(const lw_registry *registry, int *number, lw_error *error) {
    const char *sprites = lw_registry_ruleset(registry)->sprites;
    uint64_t key = hash_after(theme_key, sprites ? sprites : "");
    for (int i = 0; i < lw_registry_count(registry); i++) {
        key = hash_after(key, lw_registry_kind(registry, i)->name);
    }
    for (*number = 0; (size_t)*number < sheets.count; ++*number) {
        if (sheets.items[*number].key == key) {
            return LW_OK;
        }
    }
    if (!LW_RESERVE(sheets.items, sheets.capacity, sheets.count + 1)) {
        return lw_fail_memory(error);
    }
    lw_theme theme = {.sprites = theme_sprites};
    LW_TRY(lw_sheet_create_themed(registry, &theme, &sheets.items[sheets.count].sheet, error));
    sheets.items[sheets.count++].key = key;
    return LW_OK;
}

/* A negative number is for the built-in ruleset's. */
static lw_status sheet_asked_for(const web_call *call, int *number) {
    *number = (int)web_int(call, 0);
    return *number >= 0 && (size_t)*number < sheets.count
               ? LW_OK
               : find_sheet(call->registry, number, call->error);
}

lw_status web_sheet(web_call *call) {
    int number;
    LW_TRY(sheet_asked_for(call, &number));
    const lw_sheet *sheet = sheets.items[number].sheet;
    lw_json *json = call->json;
    char *svg = lw_sheet_svg(sheet);
    lw_json_object(json, NULL);
    lw_json_int(json, "number", number);
    lw_json_string(json, "svg", svg);
    json->out.failed |= !svg;
    lw_free(svg);
    lw_json_int_or_null(json, "background", (int32_t)lw_sheet_background(sheet));
    lw_json_array(json, "ids");
    for (int i = 0; i < lw_sheet_count(sheet); i++) {
        lw_json_string(json, NULL, lw_sheet_id(sheet, i));
    }
    lw_json_end_array(json);
    lw_json_end_object(json);
    return LW_OK;
}

lw_status web_sprite_svg(web_call *call) {
    int number;
    LW_TRY(sheet_asked_for(call, &number));
    return web_answer_text(call, lw_sprite_svg(sheets.items[number].sheet, (int)web_int(call, 1)));
}

/* ---- Sprites ---- */

/* Writes them, and empties the list. */
static void write_sprites(lw_json *json, const char *key, lw_sprites *sprites) {
    lw_json_array(json, key);
    for (size_t i = 0; i < sprites->count; i++) {
        lw_pose pose = sprites->items[i].pose;
        double numbers[] = {pose.x, pose.y, pose.size, pose.degrees, pose.stretch, pose.opacity};
        lw_json_array(json, NULL);
        lw_json_int(json, NULL, sprites->items[i].number);
        for (size_t j = 0; j < LW_COUNT_OF(numbers); j++) {
            lw_json_real(json, NULL, numbers[j]);
        }
        lw_json_end_array(json);
    }
    lw_json_end_array(json);
    json->out.failed |= sprites->failed;
    sprites->count = 0;
}

lw_status web_look_sprites(web_call *call) {
    int number;
    LW_TRY(sheet_asked_for(call, &number));
    const char *variant = web_text(call, 2);
    lw_look look = {&(lw_kind){.name = web_text(call, 1)}, *variant ? variant : NULL,
                    (int)web_int(call, 3), (int)web_int(call, 4), LW_NOWHERE};
    lw_sprites sprites = {0};
    (web_int(call, 5) ? lw_sprites_add_tile : lw_sprites_add_look)(
        &sprites, sheets.items[number].sheet, look, lw_pose_at(lw_cell_at(0, 0)));
    write_sprites(call->json, NULL, &sprites);
    lw_free(sprites.items);
    return LW_OK;
}

/* ---- Scenes ---- */

lw_status web_scene_open(web_scene *scene, const lw_level *level, lw_error *error) {
    *scene = (web_scene){.level = level};
    LW_TRY(find_sheet(lw_draft_registry(lw_level_draft(level)), &scene->sheet, error));
    scene->scene = lw_scene_create(level, sheets.items[scene->sheet].sheet);
    return scene->scene ? LW_OK : lw_fail_memory(error);
}

static void write_stack(lw_json *json, const web_scene *scene, lw_cell cell, double beat,
                        lw_sprites *sprites) {
    const lw_sheet *sheet = sheets.items[scene->sheet].sheet;
    lw_look looks[LW_MAX_LAYERS];
    int count = lw_scene_ground(scene->scene, cell, beat, looks);
    lw_json_object(json, NULL);
    lw_json_cell(json, "cell", cell);
    lw_json_array(json, "looks");
    for (int i = 0; i < count; i++) {
        lw_json_look(json, NULL, looks[i]);
    }
    lw_json_end_array(json);
    if (count) {
        lw_look top = looks[count - 1];
        lw_json_int(json, "tint",
                    lw_sheet_tint(sheet, lw_sheet_find(sheet, top.kind->name, top.variant)));
    }
    lw_sprites_add_ground(sprites, scene->scene, cell, beat);
    write_sprites(json, "sprites", sprites);
    lw_json_end_object(json);
}

void web_json_ground(lw_json *json, const char *key, const web_scene *scene) {
    const lw_level_info *info = lw_level_about(scene->level);
    struct {
        uint64_t key;
        lw_cell cell;
    } *stacks = NULL;
    size_t count = 0, capacity = 0;
    lw_sprites sprites = {0};
    lw_json_object(json, key);
    lw_json_int(json, "sheet", scene->sheet);
    lw_json_int(json, "width", info->width);
    lw_json_int(json, "height", info->height);
    lw_json_array(json, "tiles");
    for (int i = 0; i < info->width * info->height && !json->out.failed; i++) {
        lw_cell cell = lw_cell_at(i % info->width, i / info->width);
        lw_sprites_add_ground(&sprites, scene->scene, cell, LW_AT_REST);
        uint64_t drawn = 0;
        for (; sprites.count; sprites.count--) {
            const lw_sprite *sprite = &sprites.items[sprites.count - 1];
            drawn = drawn * 0x9e3779b97f4a7c15 + ((uint64_t)sprite->number + 1) * 360 +
                    (uint64_t)sprite->pose.degrees;
        }
        size_t index = 0;
        while (index < count && stacks[index].key != drawn) {
            index++;
        }
        if (index == count && LW_RESERVE(stacks, capacity, count + 1)) {
            stacks[count].key = drawn;
            stacks[count++].cell = cell;
        }
        json->out.failed |= index == count;
        lw_json_int(json, NULL, (int64_t)index);
    }
    lw_json_end_array(json);
    lw_json_array(json, "stacks");
    for (size_t i = 0; i < count; i++) {
        write_stack(json, scene, stacks[i].cell, LW_AT_REST, &sprites);
    }
    lw_json_end_array(json);
    lw_json_end_object(json);
    lw_free(stacks);
    lw_free(sprites.items);
}

static void write_figure(lw_json *json, const web_scene *scene, const lw_figure *figure,
                         bool at_rest, lw_sprites *sprites) {
    lw_json_object(json, NULL);
    if (at_rest) {
        lw_json_look(json, "look", figure->look);
    }
    lw_sprites_add_look(sprites, sheets.items[scene->sheet].sheet, figure->look, figure->pose);
    if (figure->look.kind->role == LW_PLAYER) {
        lw_json_object(json, "hero");
        lw_json_real(json, "x", figure->pose.x - 0.5);
        lw_json_real(json, "y", figure->pose.y + figure->lift - 0.5);
        lw_json_real(json, "scale", figure->pose.size);
        lw_json_real(json, "quarters",
                     LW_MAX(figure->look.direction, 0) + figure->pose.degrees / 90);
        lw_json_int(json, "pointer", sprites->count > 1 && sprites->items[1].is_pointer ? 1 : -1);
        lw_json_end_object(json);
    }
    write_sprites(json, "sprites", sprites);
    lw_json_end_object(json);
}

void web_json_frame(lw_json *json, const char *key, const web_scene *scene, double beat) {
    bool at_rest = beat == LW_AT_REST;
    lw_since since = at_rest ? LW_SINCE_START : LW_SINCE_LAST_STATE;
    lw_sprites sprites = {0};
    lw_json_object(json, key);
    lw_json_array(json, "patches");
    lw_cell cell;
    for (size_t cursor = 0; lw_scene_next_change(scene->scene, since, &cursor, &cell);) {
        write_stack(json, scene, cell, beat, &sprites);
    }
    lw_json_end_array(json);
    size_t count = 0;
    const lw_figure *figures = lw_scene_figures(scene->scene, beat, &count);
    lw_json_array(json, "figures");
    for (size_t i = 0; i < count; i++) {
        write_figure(json, scene, &figures[i], at_rest, &sprites);
    }
    lw_json_end_array(json);
    lw_json_end_object(json);
    json->out.failed |= !figures;
    lw_free(sprites.items);
}

static void write_rest(lw_json *json, const web_scene *scene, const void *state) {
    lw_json_array(json, "actors");
    for (int actor = 0; actor < lw_level_about(scene->level)->actor_count; actor++) {
        lw_json_look(json, NULL, lw_state_actor(scene->level, state, actor));
    }
    lw_json_end_array(json);
    web_json_frame(json, "frame", scene, LW_AT_REST);
}

void web_json_follow(lw_json *json, web_scene *scene, const lw_game_view *view) {
    size_t count = view->tally.ticks == scene->tick + 1 ? view->event_count : 0;
    scene->tick = view->tally.ticks;
    if (!lw_scene_advance(scene->scene, view->state, view->events, count)) {
        json->out.failed = true;
        return;
    }
    write_rest(json, scene, view->state);
    lw_json_object(json, "timing");
    lw_json_real(json, "beats", lw_scene_beats(scene->scene));
    lw_json_array(json, "starts");
    for (size_t i = 0; i < count; i++) {
        lw_json_real(json, NULL, lw_scene_event_beat(scene->scene, i));
    }
    lw_json_end_array(json);
    lw_json_end_object(json);
}

lw_status web_json_preview(lw_json *json, const char *key, const lw_draft *draft, lw_error *error) {
    lw_level *level;
    LW_TRY(lw_level_preview(draft, &level, error));
    web_scene scene;
    lw_status status = web_scene_open(&scene, level, error);
    if (status == LW_OK) {
        lw_json_object(json, key);
        web_json_ground(json, "ground", &scene);
        write_rest(json, &scene, lw_level_start(level));
        lw_json_end_object(json);
    }
    lw_scene_destroy(scene.scene);
    lw_level_destroy(level);
    return status;
}

lw_status web_preview(web_call *call) {
    lw_span text = web_span(call, 0);
    lw_draft *draft;
    LW_TRY(lw_draft_read(call->registry, text.at, text.size, &draft, call->error));
    lw_status status = web_json_preview(call->json, NULL, draft, call->error);
    lw_draft_destroy(draft);
    return status;
}
