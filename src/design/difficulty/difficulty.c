/* Turns what the modelled players did into figures from 0 to 10. */
#include "design/difficulty/difficulty.h"

#include "base/memory.h"
#include "design/census.h"
#include "design/difficulty/bits.h"
#include "design/difficulty/loop_player.h"
#include "design/difficulty/walk_player.h"
#include "design/ways/ways.h"
#include "loopwright/shape.h"
#include "model/model.h"

/* An ingredient earns nothing up to `easy`, and all of its points from `hard` on. Between them,
 * each doubling of one more than its value earns the same. */
typedef struct scale {
    lw_aspect aspect;
    const char *name, *meaning;
    double easy, hard, points;
} scale;

static double to_hundredths(double number) {
    return round(100 * number) / 100;
}

/* A sample does not bear more. */
static double to_shown_digits(double count) {
    return count < 10 ? round(10 * count) / 10 : round(count);
}

static void add(lw_difficulty *difficulty, scale by, double value) {
    double easy = lw_bits(1 + by.easy);
    double share = (lw_bits(1 + value) - easy) / (lw_bits(1 + by.hard) - easy);
    difficulty->ingredients[difficulty->ingredient_count++] =
        (lw_ingredient){.name = by.name,
                        .meaning = by.meaning,
                        .value = to_shown_digits(value),
                        .points = to_hundredths(by.points * LW_MAX(0, LW_MIN(share, 1))),
                        .most_points = by.points,
                        .aspect = by.aspect};
}

static double less_one(double bits) {
    return lw_from_bits(LW_MAX(bits, 0)) - 1;
}

/* log2 of the odds against a blind guess, at the length where they are best. */
static double blind_bits(const lw_level *level, const lw_ways *ways) {
    double least = INFINITY;
    for (int length = 1; length <= lw_level_about(level)->max_loop; length++) {
        uint64_t wins = ways->by_length[length - 1];
        if (wins || (size_t)length == ways->items[0].commands.count) {
            double loops = (double)LW_MAX(lw_shape_loops(lw_level_model(level), length), 1);
            least = LW_MIN(least, lw_bits(loops / (double)LW_MAX(wins, 1)));
        }
    }
    return least;
}

/* The odds against a blind guess are split three ways: what the tries cover, what was gained on a
 * part of the run that cannot be foreseen, and the rest, which is worked out. */
static void rate_loop(const lw_level *level, const lw_ways *ways, lw_positions *positions,
                      lw_difficulty *difficulty) {
    lw_loop_effort effort =
        lw_play_loops(positions, lw_level_about(level)->max_loop, &ways->items[0]);
    double blind = blind_bits(level, ways);
    /* Where looks mislead so badly, a player does better to ignore them. */
    double tried = LW_MIN(effort.try_bits, blind);
    double stumbled = (blind - tried) * effort.unforeseen;
    difficulty->tries = lw_from_bits(tried);
    difficulty->gave_up = effort.gave_up && tried < blind;

    add(difficulty, (scale){LW_READING, "mechanics", "kinds of piece on the map", 1, 6, 0.5},
        lw_take_census(level).count);
    add(difficulty,
        (scale){LW_REASONING, "deduction", "blind guesses that each try saves", 1, 4000, 2.25},
        less_one(blind - tried - stumbled));
    add(difficulty,
        (scale){LW_REASONING, "false leads", "loops thought through and dropped, for each try", 2,
                100, 1.5},
        less_one(effort.idea_bits - effort.try_bits));
    add(difficulty,
        (scale){LW_REASONING, "foresight", "the strain of following the win in the head", 8, 32,
                0.75},
        effort.foreseen);
    add(difficulty,
        (scale){LW_GUESSWORK, "guesses", "tries that fail, and the luck in the one that wins", 0,
                255, 5},
        less_one(tried + stumbled));
}

static int count_pieces(const lw_draft *draft) {
    lw_materials materials = lw_materials_of(draft);
    int count = 0;
    for (int y = 0; y < lw_draft_height(draft); y++) {
        for (int x = 0; x < lw_draft_width(draft); x++) {
            lw_cell cell = lw_cell_at(x, y);
            if (!lw_has_wall(&materials, draft, cell)) {
                count += lw_pieces_at(&materials, draft, cell).count;
            }
        }
    }
    return count;
}

static void rate_walk(const lw_level *level, lw_commands win, lw_positions *positions,
                      lw_difficulty *difficulty) {
    lw_walk_effort effort = lw_play_walks(positions);
    /* Watching the level play itself out asks nothing of the player. */
    win.count = lw_active_steps(level, win);
    lw_walk_survey survey = lw_survey_walk(positions, win);
    difficulty->tries = lw_from_bits(effort.try_bits);
    difficulty->gave_up = effort.gave_up || survey.is_partial;

    add(difficulty, (scale){LW_READING, "mechanics", "kinds of piece on the map", 1, 12, 2.25},
        lw_take_census(level).count);
    add(difficulty, (scale){LW_READING, "pieces", "pieces on the map, less walls", 2, 200, 1.75},
        count_pieces(lw_level_draft(level)));
    add(difficulty,
        (scale){LW_REASONING, "choices", "bits of choice between moves that change things", 0, 127,
                2},
        survey.choice_bits);
    add(difficulty,
        (scale){LW_REASONING, "happenings", "sorts of thing that happen in the win", 0, 31, 1},
        survey.happenings);
    add(difficulty,
        (scale){LW_REASONING, "foresight", "the strain of following the win in the head", 3, 1000,
                0.75},
        survey.strain);
    add(difficulty,
        (scale){LW_REASONING, "false leads", "the strain of seeing through false leads", 0, 4000,
                0.75},
        less_one(effort.lead_bits));
    add(difficulty, (scale){LW_GUESSWORK, "guesses", "tries that have to be undone", 0, 511, 1.5},
        less_one(effort.try_bits));
}

/* The points of one aspect, out of 10. */
static double figure_of(const lw_difficulty *difficulty, lw_aspect aspect) {
    double points = 0;
    double most = 0;
    for (int i = 0; i < difficulty->ingredient_count; i++) {
        if (difficulty->ingredients[i].aspect == aspect) {
            points += difficulty->ingredients[i].points;
            most += difficulty->ingredients[i].most_points;
        }
    }
    return to_hundredths(10 * points / most);
}

static void add_up(lw_difficulty *difficulty) {
    for (int i = 0; i < difficulty->ingredient_count; i++) {
        difficulty->score = to_hundredths(difficulty->score + difficulty->ingredients[i].points);
    }
    difficulty->reasoning = figure_of(difficulty, LW_REASONING);
    difficulty->guesswork = figure_of(difficulty, LW_GUESSWORK);
    difficulty->tries = to_shown_digits(difficulty->tries);
}

lw_status lw_rate_difficulty(const lw_level *level, const lw_ways *ways, lw_job *job,
                             lw_difficulty *difficulty, lw_error *error) {
    lw_difficulty rated = {0};
    lw_positions positions;
    lw_status status = lw_positions_open(&positions, level, ways->items[0].run.player, job, error);
    if (status == LW_OK) {
        if (lw_level_about(level)->mode == LW_MODE_LOOP) {
            rate_loop(level, ways, &positions, &rated);
        } else {
            rate_walk(level, ways->items[0].commands, &positions, &rated);
        }
        bool failed = positions.failed || lw_job_stop_code(job) != LW_E_NONE;
        status = failed ? lw_model_fail(job, error) : LW_OK;
    }
    lw_positions_close(&positions);
    LW_TRY(status);
    add_up(&rated);
    *difficulty = rated;
    return LW_OK;
}

/* A try or two is part of working a level out. Of a player that gave up, it is not known that it
 * worked anything out. */
double lw_puzzle_worth(const lw_difficulty *difficulty) {
    return (difficulty->gave_up ? 0 : difficulty->reasoning) -
           2 * LW_MAX(difficulty->guesswork - 1, 0);
}

const char *lw_aspect_name(lw_aspect aspect) {
    static const char *const names[] = {"reading", "reasoning", "guesswork"};
    return LW_NAME_OF(names, aspect);
}
