/* Properties of the computed difficulty. Its exact figures are pinned only by the campaign's table.
 */
#include "design/difficulty/bits.h"
#include "design/difficulty/difficulty.h"
#include "design/ways/ways.h"
#include "support/design_oracle.h"
#include "support/games.h"

static lw_status try_rating(const lw_level *level, lw_job *job, lw_difficulty *rated) {
    lw_ways ways = {0};
    lw_status status = lw_ways_find(level, 1, test_job(), &ways, NULL);
    if (status == LW_OK) {
        status = lw_rate_difficulty(level, &ways, job, rated, NULL);
    }
    lw_ways_release(&ways);
    return status;
}

static lw_difficulty rate(const char *text) {
    lw_level *level = test_level(text);
    lw_difficulty rated = {0};
    assert_int_equal(try_rating(level, test_job(), &rated), LW_OK);
    lw_level_destroy(level);
    return rated;
}

/* For a level that is slow to solve: takes its `solution` line for its only win. */
static lw_status rate_stated(const char *text, lw_job *job, lw_difficulty *rated) {
    lw_level *level = test_level(text);
    lw_way win;
    assert_int_equal(
        lw_way_play(level, lw_level_about(level)->solutions[0], test_job(), &win, NULL), LW_OK);
    lw_status status =
        lw_rate_difficulty(level, &(lw_ways){.items = &win, .count = 1}, job, rated, NULL);
    lw_way_release(&win);
    lw_level_destroy(level);
    return status;
}

static void bits_agree_with_the_c_library(void **unused) {
    for (int i = 1; i < 4000; i += 7) {
        double number = 1 + i * i / 9.0;
        assert_true(fabs(lw_bits(number) - log2(number)) < 0.001);
        assert_true(fabs(lw_from_bits(log2(number)) / number - 1) < 0.001);
    }
    assert_true(lw_bits(1) == 0 && lw_from_bits(0) == 1);
}

static void confirm_figures(const lw_level *level, const lw_difficulty *rated) {
    double points = 0;
    double most = 0;
    for (int i = 0; i < rated->ingredient_count; i++) {
        const lw_ingredient *part = &rated->ingredients[i];
        assert_true(part->value >= 0 && part->points >= 0 && part->points <= part->most_points);
        points += part->points;
        most += part->most_points;
    }
    assert_true(fabs(points - rated->score) < 1e-9 && fabs(most - 10) < 1e-9);
    assert_true(rated->reasoning >= 0 && rated->reasoning <= 10);
    assert_true(rated->guesswork >= 0 && rated->guesswork <= 10);
    assert_true(rated->tries >= 1 && !rated->gave_up);
    const lw_level_info *info = lw_level_about(level);
    for (int length = 1; info->mode == LW_MODE_LOOP && length <= info->max_loop; length++) {
        double loops = (double)lw_loops_of_length(info->palette_size, length);
        assert_true((rated->tries - 0.1) * (double)test_count_wins(level, length) <= loops);
    }
}

static void figures_add_up_repeat_and_beat_blind_guessing(void **unused) {
    lw_job *wide = lw_job_create(&(lw_job_options){.threads = 3});
    int rated_count = 0;
    for (uint64_t seed = 0; seed < 150; seed++) {
        lw_level *level = test_small_level(seed);
        lw_difficulty rated = {0};
        lw_difficulty again = {0};
        if (try_rating(level, test_job(), &rated) == LW_OK) {
            confirm_figures(level, &rated);
            assert_int_equal(try_rating(level, wide, &again), LW_OK);
            assert_true(rated.score == again.score && rated.tries == again.tries);
            rated_count++;
        }
        lw_level_destroy(level);
    }
    assert_true(rated_count > 30);
    lw_job_destroy(wide);
}

static void a_mirror_changes_little(void **unused) {
    double change = 0;
    int count = 0;
    for (uint64_t seed = 0; count < 30; seed++) {
        lw_level *level = test_random_level(
            seed, RANDOM_NO_VILLAGERS | (seed % 4 ? RANDOM_ROOMY : (unsigned)RANDOM_WALK));
        lw_draft *draft = lw_draft_copy(lw_level_draft(level));
        lw_level *mirrored = NULL;
        assert_int_equal(lw_draft_transform(draft, 0, true, NULL), LW_OK);
        assert_int_equal(lw_level_adopt(draft, &mirrored, NULL), LW_OK);
        lw_difficulty a = {0};
        lw_difficulty b = {0};
        if (try_rating(level, test_job(), &a) == LW_OK &&
            try_rating(mirrored, test_job(), &b) == LW_OK) {
            change += fabs(a.score - b.score);
            count++;
        }
        lw_level_destroy(level);
        lw_level_destroy(mirrored);
    }
    assert_true(change / count < 0.15);
}

#define MOVES "commands: up down left right\n"
#define GEM_TRAIL "loop: 5\nticks: 5\n" MOVES "map:\n@$$.\n..$.\n..$$\n"
/* The plate lies away from the exit, so the win begins by looking worse than other loops. */
#define DETOUR "loop: 6\nticks: 6\n" MOVES "map:\nXA@..\n  .a.\n"

static void a_loop_that_can_be_read_off_the_board_is_no_guess(void **unused) {
    lw_difficulty rated = rate(GEM_TRAIL);
    assert_true(rated.tries < 1.5 && rated.guesswork < 1 && rated.reasoning > 3);
}

static void a_long_loop_that_the_walls_spell_out_is_no_guess(void **unused) {
    lw_difficulty rated = rate("loop: 8\nbudget: 17\nmap:\n@...\n   .\n   ..\n    .\n    ....\n    "
                               "   .\n       ..\n        .\n        X\n");
    assert_true(!rated.gave_up && rated.guesswork < 2);
}

static void filler_has_nothing_to_work_out_or_to_guess(void **unused) {
    lw_difficulty loop = rate("loop: 6\nmap:\n@.......X\n");
    lw_difficulty walk = rate("mode: walk\nmap:\n@.......X\n");
    lw_difficulty far =
        rate("loop: 2\nmap:\n@..................................................X\n");
    assert_true(loop.reasoning < 3 && loop.guesswork < 0.5);
    assert_true(far.reasoning < 3 && far.guesswork < 0.5);
    assert_true(walk.reasoning < 1 && walk.guesswork == 0);
}

static void a_win_that_nothing_points_to_is_a_guess(void **unused) {
    lw_difficulty rated = rate(DETOUR);
    assert_true(rated.guesswork > rate(GEM_TRAIL).guesswork + 2);
}

static void fixed_slots_and_stock_leave_less_to_find(void **unused) {
    const char *const shapes[] = {"slots: ? down up ? left left\n" DETOUR,
                                  "stock: up=1 down=1 left=3 right=1\n" DETOUR};
    for (size_t i = 0; i < LW_COUNT_OF(shapes); i++) {
        assert_true(rate(shapes[i]).score < rate(DETOUR).score - 0.5);
    }
}

/* The same loop takes both along much the same route. */
static void a_win_past_foresight_is_partly_luck(void **unused) {
    lw_difficulty walked = rate("loop: 3\n" MOVES "map:\n"
                                "@.$\n  ..$\n    ..$\n      ..$\n        ..$\n");
    lw_difficulty carried = rate("loop: 3\n" MOVES "map:\n"
                                 "@>.$\n   .>.$\n      .>.$\n         .>.$\n            .>.$\n");
    assert_true(walked.tries < 1.5 && carried.tries < 1.5);
    assert_true(carried.guesswork > walked.guesswork + 1);
}

static void a_walk_with_false_leads_is_harder_than_a_longer_plain_one(void **unused) {
    lw_difficulty plain =
        rate("mode: walk\nmap:\n@o..............................t\nlegend:\nt = target\n");
    lw_difficulty tricky =
        rate("mode: walk\nmap:\n......\n.t#o..\n.@o.t.\n......\nlegend:\nt = target\n");
    assert_true(tricky.reasoning > plain.reasoning + 1 && tricky.score > plain.score);
}

static void a_written_game_is_rated_from_its_own_rules(void **unused) {
    const char *const maps[] = {"pc.t", "......\n.t#c..\n.pc.t.\n......"};
    lw_difficulty rated[2];
    for (int i = 0; i < 2; i++) {
        char *text =
            test_game_text((test_game){NULL, "[ > Player | Crate ] -> [ > Player | > Crate ]",
                                       "all Crate on Target", maps[i]});
        rated[i] = rate(text);
        free(text);
    }
    assert_true(rated[1].reasoning > rated[0].reasoning + 1);
}

static const char needle[] =
    "loop: 20\nticks: 20\n" MOVES "solution: right right right right right right down down down "
    "up up up left left left left left left left left\n"
    "map:\nXA@......\n  .......\n  .......\n  ......a\n";

static const char haystack[] =
    "mode: walk\nsolution: rrrrrrrrrrrrrrrrrrrrrrrrllllllllllllllllllllllllll\n"
    "map:\nXA@.......................a\n  ......\n  .o.o..\n  ..o.o.\n  .o.o..\n  ......\n";

static void giving_up_is_said_and_is_no_failure(void **unused) {
    const char *const texts[] = {needle, haystack};
    for (size_t i = 0; i < LW_COUNT_OF(texts); i++) {
        lw_difficulty rated = {0};
        assert_int_equal(rate_stated(texts[i], test_job(), &rated), LW_OK);
        assert_true(rated.gave_up && rated.guesswork > 7 && rated.tries > 100);
    }
}

static void a_stopped_job_gives_no_figures(void **unused) {
    lw_job *job = lw_job_create(&(lw_job_options){.threads = 1, .memory_bytes = 1 << 18});
    lw_difficulty rated = {0};
    assert_int_equal(rate_stated(haystack, job, &rated), LW_STOPPED);
    assert_int_equal(rated.ingredient_count, 0);
    lw_job_destroy(job);
}

typedef struct solved {
    lw_level *level;
    lw_ways ways;
} solved;

static lw_status rate_in_a_new_job(void *user) {
    const solved *known = user;
    lw_job *job = lw_job_create(&(lw_job_options){.threads = 1});
    lw_difficulty rated;
    lw_status status =
        job ? lw_rate_difficulty(known->level, &known->ways, job, &rated, NULL) : LW_STOPPED;
    lw_job_destroy(job);
    return status;
}

static void failed_allocations_are_survived(void **unused) {
    const char *const texts[] = {"loop: 2\nmap:\n@$\n.$\n", "mode: walk\nmap:\n@o.\na.AX\n"};
    for (size_t i = 0; i < LW_COUNT_OF(texts); i++) {
        solved known = {.level = test_level(texts[i])};
        assert_int_equal(lw_ways_find(known.level, 1, test_job(), &known.ways, NULL), LW_OK);
        test_each_allocation_failing(rate_in_a_new_job, &known);
        lw_ways_release(&known.ways);
        lw_level_destroy(known.level);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bits_agree_with_the_c_library),
        cmocka_unit_test(figures_add_up_repeat_and_beat_blind_guessing),
        cmocka_unit_test(a_mirror_changes_little),
        cmocka_unit_test(a_loop_that_can_be_read_off_the_board_is_no_guess),
        cmocka_unit_test(a_long_loop_that_the_walls_spell_out_is_no_guess),
        cmocka_unit_test(filler_has_nothing_to_work_out_or_to_guess),
        cmocka_unit_test(a_win_that_nothing_points_to_is_a_guess),
        cmocka_unit_test(fixed_slots_and_stock_leave_less_to_find),
        cmocka_unit_test(a_win_past_foresight_is_partly_luck),
        cmocka_unit_test(a_walk_with_false_leads_is_harder_than_a_longer_plain_one),
        cmocka_unit_test(a_written_game_is_rated_from_its_own_rules),
        cmocka_unit_test(giving_up_is_said_and_is_no_failure),
        cmocka_unit_test(a_stopped_job_gives_no_figures),
        cmocka_unit_test(failed_allocations_are_survived),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
