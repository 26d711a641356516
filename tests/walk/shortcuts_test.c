/* Holds every bound, dead state and long move against plain simulation, on levels that mix what
 * they are meant for with what might upset them. */
#include "base/buffer.h"
#include "base/job.h"
#include "model/model.h"
#include "support/walks.h"
#include "walk/search/quick_search.h"

enum { MOST_STATES = 20000, MOST_SIDE = 12 };

static const char legend[] = "legend:\nt = target\nT = crate + target\ng = gate to=right\n"
                             "G = gate to=up\np = plate channel=a action=hold\n"
                             "q = plate channel=b action=hold\ni = crate + ice\nj = gem + ice\n"
                             "u = guard facing=left\nw = patrol loop=left,right\n"
                             "y = gem + portal pair=2\nz = crate + portal pair=2\n";

typedef struct board {
    int width, height;
    char cells[MOST_SIDE][MOST_SIDE];
    lw_random random;
} board;

static board empty_board(uint64_t seed, int least_side, int extra) {
    board made = {.random = lw_random_stream(seed, 0)};
    made.width = least_side + lw_random_below(&made.random, extra + 1);
    made.height = least_side + lw_random_below(&made.random, extra + 1);
    memset(made.cells, '.', sizeof made.cells);
    return made;
}

/* Crates keep off the edge, where most would be lost. */
static void scatter(board *on, const char *pieces) {
    for (int tries = 0; *pieces && tries < 1000; tries++) {
        int margin = *pieces == 'o' || *pieces == 'i';
        char *cell = &on->cells[margin + lw_random_below(&on->random, on->height - 2 * margin)]
                               [margin + lw_random_below(&on->random, on->width - 2 * margin)];
        *cell = *cell == '.' ? *pieces++ : *cell;
    }
}

static char *text_of(const board *made, const char *header) {
    lw_buffer text = {0};
    lw_buffer_format(&text, "mode: walk\n%smap:\n", header);
    for (int y = 0; y < made->height; y++) {
        lw_buffer_format(&text, "%.*s\n", made->width, made->cells[y]);
    }
    lw_buffer_text(&text, legend);
    return lw_buffer_take(&text);
}

#define PICK(made, list) (list)[lw_random_below(&(made).random, LW_COUNT_OF(list))]

static char *mixed_level(uint64_t seed) {
    static const char *const tasks[] = {"ott",  "oott", "oTtt", "$$$$", "eee",
                                        "$$eX", "ot$",  "oteX", "&&X"};
    static const char *const extras[] = {"",   "##",  "____", "i_t", "11", "***", "gG",
                                         "pA", "aA",  "kK",   "~~",  ">v", ")",   "j_",
                                         "y2", "z2t", "u",    "E",   "w",  "!"};
    static const char *const headers[] = {"",
                                          "",
                                          "",
                                          "",
                                          "ticks: 12\n",
                                          "commands: up down left right=3 wait=0\nbudget: 20\n",
                                          "commands: up down left right cw\n",
                                          "commands: up down left right dash jump strike\n"};
    board made = empty_board(seed, 4, 1);
    scatter(&made, "@");
    scatter(&made, PICK(made, tasks));
    int first = lw_random_below(&made.random, LW_COUNT_OF(extras));
    scatter(&made, extras[first]);
    const char *second = PICK(made, extras);
    bool clashes = strpbrk(second, "12") && strpbrk(extras[first], "12");
    scatter(&made, clashes ? "" : second);
    return text_of(&made, PICK(made, headers));
}

/* Half of them are the same mirrored, but for the crates and the hero. */
static char *crate_level(uint64_t seed) {
    static const char *const tasks[] = {"oott", "ooottt", "oTtt#", "ooottt##"};
    board made = empty_board(seed, 4, 1);
    if (seed % 2) {
        made.width = 6;
        scatter(&made, "tt#");
        for (int y = 0; y < made.height; y++) {
            for (int x = 0; x < made.width; x++) {
                char mirrored = made.cells[y][made.width - 1 - x];
                made.cells[y][x] = mirrored == '.' ? made.cells[y][x] : mirrored;
            }
        }
        scatter(&made, seed % 4 == 1 ? "oo" : "ooo");
    } else {
        scatter(&made, PICK(made, tasks));
    }
    scatter(&made, "@");
    return text_of(&made, "goal: stow\n");
}

/* Crates that may need each other: to end a slide, to fill a portal or to hold a plate. */
static char *slippery_level(uint64_t seed) {
    static const char *const tasks[] = {"oottt", "oTttt", "oitt", "ooTtttt", "oz2ttt"};
    static const char *const extras[] = {"____", "__11", "11",  "***_", "pA_", "aA11",
                                         "~~_",  "gG_",  "$e_", "11_~", "pAA", "________"};
    board made = empty_board(seed, 4, 1);
    made.width = 5;
    scatter(&made, PICK(made, tasks));
    scatter(&made, PICK(made, extras));
    scatter(&made, "@");
    return text_of(&made, "");
}

/* The exit has one doorstep, or for every fourth seed two. */
static char *crowded_level(uint64_t seed) {
    static const char *const crowds[] = {"&&&", "&&&&#", "&&&!!", "&&aA", "&&&~~", "&&pAo"};
    board made = empty_board(seed, 3, 1);
    made.cells[0][0] = 'X';
    made.cells[0][1] = seed % 4 ? '#' : '.';
    scatter(&made, PICK(made, crowds));
    scatter(&made, "@");
    return text_of(&made, "");
}

static char *locked_level(uint64_t seed) {
    static const char *const ways_out[] = {"#ABX", "#AX#", "#.AX", "AB.X", "#BAX"};
    static const char *const contents[] = {"oopq@",  "oopq#@",  "oppq@",
                                           "oopqa@", "oopq$g@", "oopqA@"};
    board made = empty_board(seed, 4, 1);
    scatter(&made, PICK(made, contents));
    memset(made.cells[made.height], '#', MOST_SIDE);
    memset(made.cells[made.height + 1], '#', MOST_SIDE);
    const char *way_out = PICK(made, ways_out);
    made.cells[made.height][*way_out == '#'] = '.';
    memcpy(made.cells[made.height + 1], way_out, 4);
    made.height += 2;
    return text_of(&made, "");
}

/* No state on a shortest win may be bounded above what is left of it, by the model or by the
 * largest tables of its long moves. */
static bool is_bounded_along(const lw_model *model, const lw_path *path) {
    void *context;
    void *state = lw_duplicate(model->start, model->state_size);
    assert_true(lw_model_open(model, test_job(), &context));
    lw_abridgement moves = {0};
    bool has_tables =
        model->abridge(context, state, false, &moves) && moves.sharpen && !moves.moves_back;
    while (has_tables && moves.sharpen(moves.rules, UINT32_MAX)) {
    }
    bool fine = true;
    for (size_t tick = 0; fine && tick < path->steps; tick++) {
        size_t left = path->steps - tick;
        fine = lw_model_bound(model, context, state) <= left &&
               (!has_tables || moves.bounds(moves.rules, 0, state).ahead <= left);
        model->step(context, state, path->commands[tick]);
    }
    if (moves.release) {
        moves.release(moves.rules);
    }
    lw_model_close(model, context);
    free(state);
    return fine;
}

static bool is_answered(const lw_model *model, bool any, int fewest, int *by_method) {
    lw_best_path best;
    lw_status status =
        lw_path_search(model, NULL, &(lw_path_options){.any = any}, test_job(), &best, NULL);
    int steps = (int)best.path.steps;
    bool fine = fewest == TEST_NO_WIN
                    ? status == LW_NO
                    : status == LW_OK && test_path_wins(model, NULL, &best.path) &&
                          (int)best.at_least <= fewest && (any || best.is_shortest) &&
                          (!best.is_shortest || steps == fewest);
    by_method[best.path.method] += status == LW_OK;
    lw_path_release(&best.path);
    return fine;
}

/* Most of these levels are proved before the quick search has its turn. */
static bool is_answered_quickly(const lw_model *model, bool can_be_won) {
    lw_state_graph states;
    lw_quick_search search;
    lw_path path = {0};
    assert_int_equal(lw_state_graph_open(&states, model, NULL, test_job(), NULL), LW_OK);
    assert_true(lw_quick_search_begin(&search, &states));
    lw_status status = lw_quick_search_run(&search, UINT64_MAX, &path);
    bool fine =
        can_be_won ? status == LW_OK && test_path_wins(model, NULL, &path) : status == LW_NO;
    lw_path_release(&path);
    lw_quick_search_release(&search);
    lw_state_graph_close(&states);
    return fine;
}

/* -1 past the cap. */
static int count_stories(const lw_model *model, size_t *steps) {
    lw_stories stories;
    assert_int_equal(lw_path_stories(model, NULL, 200, test_job(), &stories, NULL), LW_OK);
    int count = stories.capped ? -1 : (int)stories.count;
    *steps = stories.steps;
    lw_stories_release(&stories);
    return count;
}

/* Rules that are not thread-safe have all their ticks laid out. */
static bool tells_the_same_stories(const lw_model *model, lw_model plain, size_t fewest) {
    size_t steps[2];
    plain.thread_safe = false;
    return count_stories(model, &steps[0]) == count_stories(&plain, &steps[1]) &&
           steps[0] == fewest && steps[1] == fewest;
}

static void check_levels(char *(*make)(uint64_t), uint64_t count, lw_path_method usual) {
    int by_method[LW_PATH_QUICK + 1] = {0};
    int refuted = 0;
    for (uint64_t seed = 0; seed < count; seed++) {
        char *text = make(seed);
        lw_level *level = test_level(text);
        const lw_model *model = lw_level_model(level);
        int fewest = test_fewest_ticks(model, NULL, MOST_STATES);
        lw_model plain = *model;
        plain.bound = plain.estimate = NULL;
        plain.abridge = NULL;
        lw_path path = {0};
        bool has_limits = model->has_budget || model->has_tick_limit;
        if (fewest != TEST_TOO_MANY_STATES &&
            (!is_answered(model, false, fewest, by_method) ||
             !is_answered(model, true, fewest, by_method) ||
             (!has_limits && fewest && !is_answered_quickly(model, fewest > 0)) ||
             (fewest > 0 && !tells_the_same_stories(model, plain, (size_t)fewest)) ||
             (fewest > 0 && (lw_path_find(&plain, NULL, test_job(), &path, NULL) != LW_OK ||
                             (int)path.steps != fewest || !is_bounded_along(model, &path))))) {
            fail_msg("seed %d takes %d steps:\n%s", (int)seed, fewest, text);
        }
        refuted += fewest == TEST_NO_WIN;
        lw_path_release(&path);
        lw_level_destroy(level);
        free(text);
    }
    assert_true(by_method[usual] > (int)count / 8 && refuted > (int)count / 50);
}

static void mixed_levels_agree_with_simulation(void **unused) {
    check_levels(mixed_level, 700, LW_PATH_LONG_MOVES);
}

static void crates_that_help_each_other_agree_with_simulation(void **unused) {
    check_levels(slippery_level, 200, LW_PATH_LONG_MOVES);
}

static void crate_puzzles_agree_with_simulation(void **unused) {
    check_levels(crate_level, 150, LW_PATH_BOTH_ENDS);
}

/* Rooms of over 64 and 128 cells, with a tight corner for three crates, so that the tables' sets
 * take several words. */
static void large_crate_puzzles_agree_with_long_moves(void **unused) {
    int won = 0;
    for (uint64_t seed = 0; seed < 6; seed++) {
        board made = empty_board(seed, seed % 2 ? 9 : 12, 0);
        int side = made.width;
        made.width = made.height = 6;
        scatter(&made, "ooottt##@");
        made.width = made.height = side;
        for (int i = 0; i < 6; i++) {
            made.cells[6][i] = made.cells[i][6] = i ? '#' : '.';
        }
        lw_path paths[2];
        for (int is_mixed = 0; is_mixed < 2; is_mixed++) {
            made.cells[side - 1][side - 1] = is_mixed ? 'a' : '.';
            char *text = text_of(&made, "goal: stow\n");
            lw_level *level = test_level(text);
            lw_path_find(lw_level_model(level), NULL, test_job(), &paths[is_mixed], NULL);
            lw_level_destroy(level);
            free(text);
        }
        assert_int_equal(paths[0].steps, paths[1].steps);
        won += paths[0].steps && paths[0].method == LW_PATH_BOTH_ENDS &&
               paths[1].method == LW_PATH_LONG_MOVES;
        lw_path_release(&paths[0]);
        lw_path_release(&paths[1]);
    }
    assert_true(won >= 3);
}

static void held_platforms_agree_with_simulation(void **unused) {
    check_levels(locked_level, 200, LW_PATH_LONG_MOVES);
}

static void crowds_agree_with_simulation(void **unused) {
    check_levels(crowded_level, 120, LW_PATH_ASTAR);
}

static void villagers_queue_for_an_exit(void **unused) {
    lw_level *level = test_level("mode: walk\nmap:\n#&#\n&.&\n#X#\n###\n@##\n");
    lw_best_path best;
    lw_job *job = lw_job_create(NULL);
    const lw_model *model = lw_level_model(level);
    void *context = model->open(model->rules, job);
    assert_int_equal(model->bound(context, model->start), 4);
    assert_int_equal(lw_path_search(model, NULL, NULL, job, &best, NULL), LW_OK);
    assert_int_equal(best.path.steps, test_fewest_ticks(model, NULL, MOST_STATES));
    model->close(context);
    lw_path_release(&best.path);
    lw_job_destroy(job);
    lw_level_destroy(level);
}

static lw_level *level_of(const char *map) {
    char text[1000];
    snprintf(text, sizeof text, "mode: walk\nmap:\n%s\n%s", map, legend);
    return test_level(text);
}

static void more_gems_than_a_tour_holds_are_soon_collected(void **unused) {
    lw_buffer map = {0};
    lw_random random = {1};
    for (int cell = 0; cell < 24 * 24; cell++) {
        lw_buffer_text(&map, !cell ? "@" : lw_random_below(&random, 6) ? "." : "$");
        lw_buffer_text(&map, cell % 24 == 23 ? "\n" : "");
    }
    lw_level *level = level_of(map.text);
    lw_best_path best;
    assert_int_equal(lw_path_search(lw_level_model(level), NULL, &(lw_path_options){.any = true},
                                    test_job(), &best, NULL),
                     LW_OK);
    assert_true(test_path_wins(lw_level_model(level), NULL, &best.path));
    assert_in_range(best.path.expanded, 65, 500);
    lw_path_release(&best.path);
    lw_level_destroy(level);
    lw_buffer_release(&map);
}

static void says_why_a_level_is_plainly_dead(void **unused) {
    static const char *const cases[][2] = {
        {"o..\n.@t", "the crate at 0,0 can never be pushed onto a target"},
        {"@oo.tt\n......", "the crate at 1,0 is jammed against another, and is not on a target"},
        {"@o.o.t",
         "there are more crates (2) than targets (1); with 'goal: fill', some may be left over"},
        {"t.go.@", "the crate at 3,0 can never be pushed onto a target"},
        {"@.#$", "the hero can never reach the gem at 3,0"},
        {"@.#X", "the hero at 0,0 can never reach an exit"},
        {"op@..AX",
         "the way out needs a crate on the plate at 1,0, and the crates cannot get there"},
    };
    for (size_t i = 0; i < LW_COUNT_OF(cases); i++) {
        lw_level *level = level_of(cases[i][0]);
        lw_best_path best;
        assert_int_equal(lw_path_search(lw_level_model(level), NULL, NULL, test_job(), &best, NULL),
                         LW_NO);
        assert_string_equal(best.dead_end.reason, cases[i][1]);
        assert_int_equal(best.path.expanded, 0);
        lw_level_destroy(level);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(mixed_levels_agree_with_simulation),
        cmocka_unit_test(crates_that_help_each_other_agree_with_simulation),
        cmocka_unit_test(crate_puzzles_agree_with_simulation),
        cmocka_unit_test(large_crate_puzzles_agree_with_long_moves),
        cmocka_unit_test(held_platforms_agree_with_simulation),
        cmocka_unit_test(crowds_agree_with_simulation),
        cmocka_unit_test(villagers_queue_for_an_exit),
        cmocka_unit_test(more_gems_than_a_tour_holds_are_soon_collected),
        cmocka_unit_test(says_why_a_level_is_plainly_dead),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
