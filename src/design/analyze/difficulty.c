/* An estimate of how hard a level's shortest solution is to find. The weights are a judgement, and
 * have not been fitted to players. */
#include "base/memory.h"
#include "design/census.h"
#include "design/judge.h"
#include "loopwright/shape.h"

#include <math.h>

/* An ingredient earns nothing up to `easy`, and all of its points from `hard` on. */
typedef struct scale {
    const char *name, *meaning;
    double easy, hard, points;
} scale;

static void add(lw_difficulty *difficulty, scale by, double value) {
    double share = (value - by.easy) / (by.hard - by.easy);
    double points = round(100 * by.points * LW_MAX(0, LW_MIN(share, 1))) / 100;
    difficulty->ingredients[difficulty->ingredient_count++] =
        (lw_ingredient){by.name, by.meaning, round(100 * value) / 100, points, by.points};
    difficulty->score = round(100 * (difficulty->score + points)) / 100;
}

/* log2 by repeated squaring, because C libraries round theirs differently. */
static double bits(double number) {
    int exponent;
    double mantissa = 2 * frexp(number, &exponent);
    double result = exponent - 1;
    for (int place = 1; place <= 12; place++) {
        mantissa *= mantissa;
        if (mantissa >= 2) {
            mantissa /= 2;
            result += ldexp(1, -place);
        }
    }
    return result;
}

/* The odds against a guess, at the length where they are best. */
static double rarity(const lw_level *level, const lw_ways *ways) {
    double best = 0;
    for (int length = 1; length <= lw_level_about(level)->max_loop; length++) {
        double loops = (double)LW_MAX(lw_shape_loops(lw_level_model(level), length), 1);
        best = LW_MAX(best, (double)ways->by_length[length - 1] / loops);
    }
    return best > 0 ? bits(1 / best) : 0;
}

static int count_turns(const lw_level_info *info, lw_commands commands) {
    int turns = 0;
    for (size_t i = 0; i < commands.count; i++) {
        turns += info->palette[commands.items[i]].kind->turn != 0;
    }
    return turns;
}

static int count_reversals(const lw_way *way) {
    int reversals = 0;
    for (size_t i = 2; i < way->run.route_length; i++) {
        reversals += lw_same_cell(way->run.route[i], way->run.route[i - 2]);
    }
    return reversals;
}

static void rate_loop(lw_difficulty *difficulty, const lw_level *level, const lw_ways *ways) {
    const lw_level_info *info = lw_level_about(level);
    const lw_way *way = &ways->items[0];
    double length = (double)way->commands.count;
    add(difficulty, (scale){"length", "commands in the shortest loop", 1, 8, 2},
        lw_free_slots(&lw_level_model(level)->shape, 0, (int)way->commands.count));
    add(difficulty, (scale){"rarity", "bits of luck that a guess needs", 3, 18, 3},
        rarity(level, ways));
    add(difficulty, (scale){"laps", "times that the loop runs", 1, 10, 1.5},
        (double)way->run.tally.ticks / length);
    add(difficulty, (scale){"turns", "turning commands in the loop", 0, 2, 1},
        count_turns(info, way->commands));
}

/* Watching the level play itself out asks nothing of the player, so it is not counted. */
static void rate_walk(lw_difficulty *difficulty, const lw_level *level, const lw_way *way) {
    double steps = (double)lw_active_steps(level, way->commands);
    add(difficulty,
        (scale){"length", "steps in the shortest walk, less any final wait", 4, 50, 2.5}, steps);
    add(difficulty, (scale){"reversals", "times that it doubles back", 0, 5, 2.5},
        count_reversals(way));
    add(difficulty, (scale){"pauses", "steps spent without moving", 0, 8, 0.5},
        way->run.route_length ? LW_MAX(0, steps + 1 - (double)way->run.route_length) : 0);
}

lw_difficulty lw_rate_difficulty(const lw_level *level, const lw_ways *ways, int near_misses) {
    lw_difficulty difficulty = {0};
    bool loops = lw_level_about(level)->mode == LW_MODE_LOOP;
    if (loops) {
        rate_loop(&difficulty, level, ways);
    } else {
        rate_walk(&difficulty, level, &ways->items[0]);
    }
    add(&difficulty, (scale){"events", "things that happen on the way", 1, 10, loops ? 0.75 : 2},
        ways->items[0].beats);
    add(&difficulty, (scale){"mechanics", "kinds of piece on the map", 1, 5, loops ? 0.75 : 1.25},
        lw_take_census(level).count);
    add(&difficulty,
        (scale){"near misses", "tempting runs that fail", 0, loops ? 12 : 3, loops ? 1 : 1.25},
        near_misses);
    return difficulty;
}

lw_status lw_measure_difficulty(const lw_level *level, const lw_ways *ways, lw_job *job,
                                double *difficulty, int *near_misses, lw_error *error) {
    lw_near_misses misses = {0};
    lw_status status = lw_find_near_misses(level, ways, job, &misses, error);
    lw_way_release(&misses.closest);
    LW_TRY(status);
    if (near_misses) {
        *near_misses = misses.count;
    }
    *difficulty = lw_rate_difficulty(level, ways, misses.count).score;
    return LW_OK;
}
