/* Suggest, generate and curate on rules that declare nothing about their kinds: every piece is a
 * tile, the walls are ordinary pieces, there are no events, and all movers obey each command. */
#include "design/census.h"
#include "support/support.h"

enum { SIDE = 10, BACK = 0, MARKS, THINGS };

#define PIECE(word, on, character)                                                                 \
    {                                                                                              \
        .name = (word), .category = LW_TILE, .layer = (on), .glyphs = (const lw_glyph[]) {         \
            {character, NULL}, {                                                                   \
                0                                                                                  \
            }                                                                                      \
        }                                                                                          \
    }

enum { SAND, SPOT, ROCK, MOVER, BOX, FIRST_COMMAND };
static const lw_kind kinds[] = {
    PIECE("sand", "back", '.'),
    PIECE("spot", "marks", 'o'),
    PIECE("rock", "things", '#'),
    PIECE("mover", "things", 'm'),
    PIECE("box", "things", 'b'),
    {.name = "up", .category = LW_COMMAND},
    {.name = "right", .category = LW_COMMAND},
    {.name = "down", .category = LW_COMMAND},
    {.name = "left", .category = LW_COMMAND},
};
static const lw_model_command commands[] = {
    {.name = "up"}, {.name = "right"}, {.name = "down"}, {.name = "left"}};

typedef struct yard {
    uint8_t things[SIDE][SIDE]; /* SAND for none */
} yard;

static uint8_t *thing_at(const lw_draft *draft, yard *now, lw_cell cell) {
    return lw_draft_stack(draft, cell).count ? &now->things[cell.y][cell.x] : NULL;
}

static lw_step step(void *draft, void *state, int direction) {
    yard before = *(yard *)state;
    bool won = true;
    for (int i = 0; i < SIDE * SIDE; i++) {
        lw_cell cell = lw_cell_at(i % SIDE, i / SIDE);
        if (before.things[cell.y][cell.x] == MOVER) {
            uint8_t *next = thing_at(draft, state, lw_neighbour(cell, direction));
            uint8_t *far =
                thing_at(draft, state, lw_neighbour(lw_neighbour(cell, direction), direction));
            if (next && *next == BOX && far && *far == SAND) {
                *far = BOX;
                *next = SAND;
            }
            if (next && *next == SAND) {
                *next = MOVER;
                *thing_at(draft, state, cell) = SAND;
            }
        }
    }
    for (int i = 0; won && i < SIDE * SIDE; i++) {
        won = ((yard *)state)->things[i / SIDE][i % SIDE] != BOX ||
              lw_draft_piece_on(draft, lw_cell_at(i % SIDE, i / SIDE), MARKS);
    }
    return won ? LW_STEP_WON : LW_STEP_GOES_ON;
}

static lw_cell first_mover(void *draft, const void *state) {
    const uint8_t *found = memchr(state, MOVER, sizeof(yard));
    ptrdiff_t at = found - (const uint8_t *)state;
    return lw_cell_at((int)(at % SIDE), (int)(at / SIDE));
}

static lw_look look(const void *draft, const void *state, lw_cell cell, int layer) {
    const lw_piece *piece = lw_draft_piece_on(draft, cell, layer);
    int thing = ((const yard *)state)->things[cell.y][cell.x];
    if (layer == THINGS) {
        return lw_look_of(thing ? &kinds[thing] : NULL, cell);
    }
    return lw_look_of(piece ? piece->kind : NULL, cell);
}

static lw_status build(void *has_hero, lw_level *level, lw_model *model, lw_error *error) {
    const lw_draft *draft = lw_level_draft(level);
    int boxes = lw_count_pieces(draft, &kinds[BOX], NULL);
    if (!boxes || boxes != lw_count_pieces(draft, &kinds[SPOT], NULL) ||
        !lw_count_pieces(draft, &kinds[MOVER], NULL)) {
        return lw_fail(error, LW_E_MISSING, "a yard needs a mover, and a spot for each box");
    }
    yard *start = lw_level_alloc(level, 1, sizeof *start);
    for (int i = 0; i < SIDE * SIDE; i++) {
        const lw_piece *piece = lw_draft_piece_on(draft, lw_cell_at(i % SIDE, i / SIDE), THINGS);
        start->things[i / SIDE][i % SIDE] = piece ? (uint8_t)(piece->kind - kinds) : SAND;
    }
    *model = (lw_model){.rules = (void *)draft,
                        .state_size = sizeof *start,
                        .start = start,
                        .commands = commands,
                        .palette_size = 4,
                        .command_count = 4,
                        .step = step,
                        .cell = has_hero ? first_mover : NULL,
                        .looks = {.piece = look}};
    return LW_OK;
}

static lw_registry *registry_of(bool has_hero) {
    static const lw_kind *listed[LW_COUNT_OF(kinds) + 1];
    static const char *const layers[] = {"back", "marks", "things", NULL};
    for (size_t i = 0; i < LW_COUNT_OF(kinds); i++) {
        listed[i] = &kinds[i];
    }
    lw_ruleset ruleset = {.kinds = listed,
                          .layers = layers,
                          .ground = "sand",
                          .mode = LW_MODE_WALK,
                          .user = has_hero ? listed : NULL,
                          .build = build};
    lw_registry *registry;
    assert_int_equal(lw_registry_create_for(&ruleset, &registry, NULL), LW_OK);
    return registry;
}

static lw_level *read_level(const lw_registry *registry, const char *text) {
    lw_level *level;
    assert_int_equal(lw_level_read(registry, text, strlen(text), &level, NULL), LW_OK);
    return level;
}

static lw_status check(const lw_level *level) {
    lw_check_report report;
    lw_status status = lw_check(level, NULL, test_job(), &report, NULL);
    lw_check_release(&report);
    return status;
}

static void a_shortcut_is_shut_with_the_games_own_wall(void **unused) {
    for (int has_hero = 0; has_hero < 2; has_hero++) {
        lw_registry *registry = registry_of(has_hero);
        lw_level *level =
            read_level(registry, "solution: down down right right up up right\nroutes: 1\nmap:\n"
                                 "#######\n#m..bo#\n#.#.###\n#...###\n#######\n");
        assert_int_equal(check(level), LW_NO);
        lw_suggestions found;
        assert_int_equal(lw_suggest(level, NULL, NULL, test_job(), &found, NULL), LW_OK);
        assert_string_equal(found.items[0].changes[0].summary, "add rock at 2,1");
        assert_int_equal(check(found.items[0].level), LW_OK);
        lw_suggestions_release(&found);
        lw_level_destroy(level);
        lw_registry_destroy(registry);
    }
}

static void levels_are_made_like_a_sample_and_curated(void **unused) {
    for (int movers = 0; movers <= 2; movers++) { /* 0: one, that the model does not tell of */
        lw_registry *registry = registry_of(movers);
        lw_level *sample =
            read_level(registry, movers == 2 ? "map:\n######\n#mbo.#\n#m...#\n######\n"
                                             : "map:\n######\n#mbo.#\n#....#\n######\n");
        lw_generate_options options = {.count = 2,
                                       .steps = 6,
                                       .width = 6,
                                       .height = 6,
                                       .effort = 1,
                                       .sample = lw_level_draft(sample)};
        lw_generated made;
        assert_int_equal(lw_generate(registry, &options, test_job(), &made, NULL), LW_OK);
        lw_pack *pool = lw_pack_create();
        for (size_t i = 0; i < made.count; i++) {
            lw_level *level = read_level(registry, made.items[i].text);
            const lw_draft *draft = lw_level_draft(level);
            lw_path path;
            assert_int_equal(lw_path_find(lw_level_model(level), NULL, test_job(), &path, NULL),
                             LW_OK);
            assert_true(path.steps >= 6);
            assert_int_equal(check(level), LW_OK);
            assert_string_equal(lw_draft_glyph(draft, lw_cell_at(0, 0)), "#");
            assert_true(!movers || lw_count_pieces(draft, &kinds[MOVER], NULL) == movers);
            lw_pack_add_level(pool, LW_PACK_END, LW_PACK_END, i ? "b" : "a", made.items[i].text,
                              NULL);
            lw_path_release(&path);
            lw_level_destroy(level);
        }
        lw_pack *pack;
        assert_int_equal(
            lw_curate(pool, registry, &(lw_curate_options){.count = 2}, test_job(), &pack, NULL),
            LW_OK);
        lw_pack_destroy(pack);
        lw_pack_destroy(pool);
        lw_generated_release(&made);
        lw_level_destroy(sample);
        lw_registry_destroy(registry);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_shortcut_is_shut_with_the_games_own_wall),
        cmocka_unit_test(levels_are_made_like_a_sample_and_curated),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
