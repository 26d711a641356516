#include "puzzlescript/ruleset.h"

#include "base/error.h"
#include "level/registry.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define COMMAND(word, quarters, text)                                                              \
    { .name = (word), .category = LW_COMMAND, .summary = (text), .turn = (quarters) }

/* The inputs, and then what only we add, for loops. */
static const lw_kind commands[] = {
    COMMAND("up", 0, "Press up."),
    COMMAND("right", 0, "Press right."),
    COMMAND("down", 0, "Press down."),
    COMMAND("left", 0, "Press left."),
    COMMAND("action", 0, "Press the action key."),
    COMMAND("wait", 0, "Let a turn pass with no key pressed."),
    COMMAND("cw", 1, "Let a turn pass, and turn the directions a quarter clockwise."),
    COMMAND("ccw", 3, "Let a turn pass, and turn the directions a quarter back."),
    COMMAND("flip", 2, "Let a turn pass, and turn the directions half way round."),
};

int lw_ps_input_of(const lw_kind *command) {
    return LW_MIN((int)(command - commands), LW_PS_INPUTS);
}

static void destroy(void *user) {
    lw_ps_ruleset *self = user;
    free(self->sprites);
    lw_ps_game_destroy(self->game);
}

static bool shares_layer_with_hero(const lw_ps_game *game, int layer) {
    bool found = false;
    for (int i = 0; i < game->layers[layer].count; i++) {
        found |= game->objects[game->layers[layer].items[i]].is_hero;
    }
    return found;
}

static lw_kind kind_of(const lw_ps_game *game, const lw_ps_object *object, const char *layer) {
    bool is_scenery = !object->changes || object->layer == game->objects[game->background].layer;
    lw_kind kind = {.name = object->name->text,
                    .category = object->moves ? LW_ACTOR
                                : is_scenery  ? LW_TILE
                                              : LW_ITEM,
                    .summary = object->matters ? "" : "Only for show: no win depends on it.",
                    .layer = layer,
                    .role = object->is_hero ? LW_PLAYER : LW_OBJECT};
    if (!object->changes && shares_layer_with_hero(game, object->layer)) {
        kind.flags |= LW_SOLID;
    }
    kind.flags |= object->matters ? 0 : LW_DECORATION;
    return kind;
}

static const char *numbered(lw_ps_game *game, const char *word, size_t number) {
    char text[32];
    int size = snprintf(text, sizeof text, "%s %lu", word, (unsigned long)number);
    return lw_arena_text(&game->arena, text, (size_t)size);
}

static bool describe(lw_ps_ruleset *self, lw_ruleset *ruleset) {
    lw_ps_game *game = self->game;
    lw_arena *arena = &game->arena;
    const lw_kind **kinds =
        lw_arena_alloc(arena, LW_COUNT_OF(commands) + game->object_count + 1, sizeof *kinds);
    const char **layers = lw_arena_alloc(arena, (size_t)game->layer_count + 1, sizeof *layers);
    self->kinds = lw_arena_alloc(arena, game->object_count, sizeof *self->kinds);
    self->rules = lw_arena_alloc(arena, game->source_count + 1, sizeof *self->rules);
    self->sprites = lw_ps_sprites(game);
    bool ready = kinds && layers && self->kinds && self->rules && self->sprites;
    ruleset->kinds = kinds;
    ruleset->layers = layers;
    ruleset->rules = self->rules;
    ruleset->sprites = self->sprites;
    for (int i = 0; ready && i < game->layer_count; i++) {
        ready = (layers[i] = numbered(game, "object of layer", (size_t)i + 1)) != NULL;
    }
    for (size_t i = 0; ready && i < game->source_count; i++) {
        const lw_ps_source *source = &game->sources[i];
        self->rules[i] =
            (lw_named_rule){.name = source->label ? source->label : numbered(game, "rule", i + 1),
                            .text = source->text,
                            .line = source->line,
                            .matters = source->matters,
                            .message = source->message};
        ready = self->rules[i].name != NULL;
    }
    for (size_t i = 0; ready && i < LW_COUNT_OF(commands); i++) {
        if (i != LW_PS_ACTION || !game->has_no_action) {
            *kinds++ = &commands[i];
        }
    }
    for (size_t i = 0; ready && i < game->object_count; i++) {
        self->kinds[i] = kind_of(game, &game->objects[i], layers[game->objects[i].layer]);
        *kinds++ = &self->kinds[i];
    }
    return ready;
}

lw_status lw_ps_registry_create(lw_ps_game *game, lw_registry **registry, lw_error *error) {
    static const char *const palettes[2][2] = {
        {"up left down right action", "up left down right action wait"},
        {"up left down right", "up left down right wait"}};
    const char *palette = palettes[game->has_no_action][game->realtime_line > 0];
    lw_ps_ruleset *self = lw_arena_alloc(&game->arena, 1, sizeof *self);
    if (!self) {
        lw_ps_game_destroy(game);
        return lw_fail_memory(error);
    }
    self->game = game;
    lw_ruleset ruleset = {.ground = game->objects[game->background].name->text,
                          .has_free_maps = true,
                          .mode = LW_MODE_WALK,
                          .commands = {palette, palette},
                          .clock_milliseconds = game->realtime_milliseconds,
                          .user = self,
                          .build = lw_ps_build,
                          .read = lw_ps_read,
                          .write = lw_ps_write_alone,
                          .destroy = destroy,
                          .thread_safe = true};
    lw_status status = describe(self, &ruleset) ? lw_registry_create_for(&ruleset, registry, error)
                                                : lw_fail_memory(error);
    if (status != LW_OK) {
        destroy(self);
    }
    return status;
}
