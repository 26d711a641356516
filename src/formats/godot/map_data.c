/* Our own resource is read and saved as any studio's is: through a mapping. */
#include "formats/godot/resource.h"

#include <string.h>

extern const unsigned char lw_map_data_gd[], lw_tile_spawn_gd[], lw_entity_spawn_gd[];

#define FOLDER "addons/loopwright/"
#define CLASS "LoopwrightMapData"

#define HERO_LAYER "cells: player_start = player facing={player_facing}\n"

static const char MAPPING[] = HERO_LAYER "size: {grid_size}\n"
                                         "remember: remembered_text\n"
                                         "name: {level_name}\n"
                                         "author: {author}\n"
                                         "hint: {hint}\n"
                                         "point: {point}\n"
                                         "mode: {mode}\n"
                                         "loop: {longest_loop}\n"
                                         "commands: {commands}\n"
                                         "budget: {command_budget -1=none}\n"
                                         "ticks: {tick_limit -1=none}\n"
                                         "goal: {goal}\n"
                                         "solution: {solutions}\n"
                                         "routes: {most_routes -1=}\n"
                                         "requires: {requires}\n"

                                         "spawns: tile_spawns\n"
                                         "script: res://" FOLDER "tile_spawn.gd\n"
                                         "takes: tiles\n"
                                         "cell: cells\n"
                                         "kind: kind\n"
                                         "options: options\n"
                                         "spawns: entity_spawns\n"
                                         "script: res://" FOLDER "entity_spawn.gd\n"
                                         "takes: actors\n"
                                         "cell: cell\n"
                                         "kind: kind\n"
                                         "options: options\n";

/* Another ruleset's hero is among its spawns. */
const char *lw_map_data_mapping(const lw_registry *registry) {
    const lw_kind *hero = lw_registry_find(registry, "player");
    bool faces = hero && hero->options[0].name && strcmp(hero->options[0].name, "facing") == 0;
    return MAPPING + (faces ? 0 : strlen(HERO_LAYER));
}

const char lw_map_data_blank[] =
    "[gd_resource type=\"Resource\" script_class=\"" CLASS "\" format=3]\n\n"
    "[ext_resource type=\"Script\" path=\"res://" FOLDER "map_data.gd\" id=\"1_map\"]\n"
    "[ext_resource type=\"Script\" path=\"res://" FOLDER "tile_spawn.gd\" id=\"2_tile\"]\n"
    "[ext_resource type=\"Script\" path=\"res://" FOLDER "entity_spawn.gd\" id=\"3_entity\"]\n\n"
    "[resource]\n"
    "script = ExtResource(\"1_map\")\n"
    "grid_size = Vector2i(0, 0)\n"
    "tile_spawns = Array[ExtResource(\"2_tile\")]([])\n"
    "entity_spawns = Array[ExtResource(\"3_entity\")]([])\n";

bool lw_is_map_data(const lw_object *root) {
    for (const lw_script *script = root->script; script; script = script->base) {
        if (lw_span_equals(script->class_name, CLASS) || lw_span_equals(script->extends, CLASS)) {
            return true;
        }
    }
    return false;
}

bool lw_tres_script(int index, lw_script_file *script) {
    const lw_script_file scripts[] = {{FOLDER "map_data.gd", (const char *)lw_map_data_gd},
                                      {FOLDER "tile_spawn.gd", (const char *)lw_tile_spawn_gd},
                                      {FOLDER "entity_spawn.gd", (const char *)lw_entity_spawn_gd}};
    if (index < 0 || (size_t)index >= LW_COUNT_OF(scripts)) {
        return false;
    }
    *script = scripts[index];
    return true;
}
