/* Small PuzzleScript games. All have the same objects, from the lowest layer up:
 *
 *     background .    target t, mark m    player p, wall #, crate c, ball b    light l
 *
 * A capital P, C or B stands on a target when a board is shown, and is typed 1, 2 or 3. `Solid` is
 * a crate or a ball, `Spot` a target or a mark, and `Lamp` a ball and a light. */
#ifndef TESTS_SUPPORT_GAMES_H
#define TESTS_SUPPORT_GAMES_H

#include "support/support.h"

typedef struct test_game {
    const char *prelude, *rules, *conditions, *levels; /* each may be NULL */
} test_game;

/* For free(). */
char *test_game_text(test_game game);

/* A few rules of any form but `random`, and one level. It may have errors. For free(). */
char *test_random_game(uint64_t seed);

/* The top object of each cell, with a newline between rows. For free(). */
char *test_game_board(const lw_level *level, const void *state);

#endif
