#include "sheepdog.h"

#include <loopwright/level.h>

#include <stdio.h>
#include <stdlib.h>

enum { MOST_SHEEP = 6 };
enum { FIELD, ANIMALS }; /* the layers */
enum { BARK = LW_LEFT + 1, COMMANDS };

static const lw_kind grass = {.name = "grass",
                              .category = LW_TILE,
                              .layer = "field",
                              .glyphs = (const lw_glyph[]){{'.', NULL}, {0}}};
static const lw_kind hedge = {.name = "hedge",
                              .category = LW_TILE,
                              .layer = "field",
                              .glyphs = (const lw_glyph[]){{'#', NULL}, {0}},
                              .flags = LW_SOLID};
static const lw_kind pen = {.name = "pen",
                            .category = LW_TILE,
                            .layer = "field",
                            .summary = "Needs a sheep.",
                            .glyphs = (const lw_glyph[]){{'O', NULL}, {0}},
                            .companion = "sheep"};
static const lw_kind dog = {.name = "dog",
                            .category = LW_ACTOR,
                            .layer = "animals",
                            .glyphs = (const lw_glyph[]){{'d', NULL}, {0}},
                            .role = LW_PLAYER};
static const lw_kind sheep = {.name = "sheep",
                              .category = LW_ACTOR,
                              .layer = "animals",
                              .summary = "Steps away from the dog.",
                              .glyphs = (const lw_glyph[]){{'s', NULL}, {0}},
                              .companion = "pen",
                              .role = LW_OBJECT};
static const lw_kind up = {.name = "up", .category = LW_COMMAND};
static const lw_kind right = {.name = "right", .category = LW_COMMAND};
static const lw_kind down = {.name = "down", .category = LW_COMMAND};
static const lw_kind left = {.name = "left", .category = LW_COMMAND};
static const lw_kind bark = {.name = "bark", .category = LW_COMMAND};

/* What never changes. */
typedef struct meadow {
    const lw_draft *draft;
    int sheep_count, pen_count;
} meadow;

/* What does. The sheep are kept in order, so that equal boards have equal bytes. */
typedef struct animals {
    lw_cell dog, sheep[MOST_SHEEP];
} animals;

static const lw_kind *field_at(const meadow *map, lw_cell cell) {
    const lw_piece *piece = lw_draft_piece_on(map->draft, cell, FIELD);
    return piece ? piece->kind : NULL;
}

static int sheep_at(const meadow *map, const animals *now, lw_cell cell) {
    int index = map->sheep_count - 1;
    while (index >= 0 && !lw_same_cell(now->sheep[index], cell)) {
        index--;
    }
    return index;
}

static bool is_free(const meadow *map, const animals *now, lw_cell cell) {
    const lw_kind *field = field_at(map, cell);
    return field && field != &hedge && sheep_at(map, now, cell) < 0;
}

static void scare(const meadow *map, animals *now, int direction, bool from_afar) {
    lw_cell cell = lw_neighbour(now->dog, direction);
    while (from_afar && is_free(map, now, cell)) {
        cell = lw_neighbour(cell, direction);
    }
    int scared = sheep_at(map, now, cell);
    if (scared >= 0 && is_free(map, now, lw_neighbour(cell, direction))) {
        now->sheep[scared] = lw_neighbour(cell, direction);
    }
}

static int in_reading_order(const void *a, const void *b) {
    const lw_cell *first = a;
    const lw_cell *second = b;
    return first->y != second->y ? first->y - second->y : first->x - second->x;
}

static lw_step step(void *rules, void *state, int command) {
    const meadow *map = rules;
    animals *now = state;
    if (command != BARK && is_free(map, now, lw_neighbour(now->dog, command))) {
        now->dog = lw_neighbour(now->dog, command);
    }
    for (int direction = LW_UP; direction <= LW_LEFT; direction++) {
        scare(map, now, direction, command == BARK);
    }
    qsort(now->sheep, (size_t)map->sheep_count, sizeof *now->sheep, in_reading_order);
    int penned = 0;
    for (int i = 0; i < map->sheep_count; i++) {
        penned += field_at(map, now->sheep[i]) == &pen;
    }
    return penned == map->pen_count ? LW_STEP_WON : LW_STEP_GOES_ON;
}

static lw_cell cell_of_dog(void *rules, const void *state) {
    return ((const animals *)state)->dog;
}

/* The events, and with them stories, intent and animation, all follow from this. */
static lw_look look(const void *rules, const void *state, lw_cell cell, int layer) {
    const animals *now = state;
    if (layer == FIELD) {
        return lw_look_of(field_at(rules, cell), cell);
    }
    if (lw_same_cell(cell, now->dog)) {
        return lw_look_of(&dog, cell);
    }
    return lw_look_of(sheep_at(rules, now, cell) >= 0 ? &sheep : NULL, cell);
}

static bool is_fixed(const void *rules, lw_cell cell, int layer) {
    return layer == FIELD;
}

static lw_status refuse(const meadow *map, lw_cell cell, const char *why, lw_error *error) {
    *error = (lw_error){.code = LW_E_BAD_VALUE};
    snprintf(error->message, sizeof error->message, "%s", why);
    return lw_draft_locate(map->draft, cell, LW_INVALID, error);
}

static lw_status read_map(meadow *map, animals *start, lw_error *error) {
    int dogs = 0;
    int penned = 0;
    for (int y = 0; y < lw_draft_height(map->draft); y++) {
        for (int x = 0; x < lw_draft_width(map->draft); x++) {
            lw_cell cell = lw_cell_at(x, y);
            const lw_piece *animal = lw_draft_piece_on(map->draft, cell, ANIMALS);
            map->pen_count += field_at(map, cell) == &pen;
            if (animal && animal->kind == &dog) {
                start->dog = cell;
                dogs++;
            } else if (animal && map->sheep_count == MOST_SHEEP) {
                return refuse(map, cell, "a flock has at most six sheep", error);
            } else if (animal) {
                start->sheep[map->sheep_count++] = cell;
                penned += field_at(map, cell) == &pen;
            }
        }
    }
    return dogs == 1 && penned < map->pen_count
               ? LW_OK
               : refuse(map, LW_NOWHERE, "a level needs one dog and an empty pen", error);
}

static lw_status build(void *user, lw_level *level, lw_model *model, lw_error *error) {
    static const lw_model_command commands[COMMANDS] = {
        {.name = "up"}, {.name = "right"}, {.name = "down"}, {.name = "left"}, {.name = "bark"}};
    meadow *map = lw_level_alloc(level, 1, sizeof *map);
    animals *start = lw_level_alloc(level, 1, sizeof *start);
    if (!map || !start) {
        *error = (lw_error){.code = LW_E_MEMORY, .message = "out of memory"};
        return LW_STOPPED;
    }
    map->draft = lw_level_draft(level);
    *model = (lw_model){.rules = map,
                        .state_size = sizeof *start,
                        .start = start,
                        .commands = commands,
                        .palette_size = COMMANDS,
                        .command_count = COMMANDS,
                        .step = step,
                        .cell = cell_of_dog,
                        .thread_safe = true,
                        .looks = {.piece = look, .is_fixed = is_fixed}};
    return read_map(map, start, error);
}

const lw_ruleset sheepdog_ruleset = {
    .kinds = (const lw_kind *const[]){&up, &right, &down, &left, &bark, &grass, &hedge, &pen, &dog,
                                      &sheep, NULL},
    .layers = (const char *const[]){"field", "animals", NULL},
    .ground = "grass",
    .mode = LW_MODE_WALK,
    .sprites = sheepdog_sprites,
    .build = build,
    .thread_safe = true,
};
