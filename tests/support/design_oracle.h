/* What the design tools should find, worked out by playing every sequence of commands. */
#ifndef TESTS_DESIGN_ORACLE_H
#define TESTS_DESIGN_ORACLE_H

#include "support/support.h"

enum { ORACLE_LOOP = 3, ORACLE_TICKS = 4, ORACLE_MOST_WAYS = 2000 };

typedef struct test_truth {
    uint64_t wins;
    size_t shortest;
    size_t way_count;
    uint64_t ways[ORACLE_MOST_WAYS]; /* a hash of each route, or of each story of a shortest walk */
} test_truth;

/* A random level, in walk mode for every third seed, cut down so that all of it can be played. */
lw_level *test_small_level(uint64_t seed);

/* A copy of the level with one key changed. */
lw_level *test_level_with(const lw_level *level, const char *key, const char *value);

typedef void test_win_visitor(void *user, lw_commands commands, const lw_run *run,
                              const lw_events *events);

/* Visits every winning loop, or every walk that wins on its last command, shortest first. */
void test_each_win(const lw_level *level, test_win_visitor *visit, void *user);

test_truth test_find_truth(const lw_level *level);
bool test_truth_has_way(const test_truth *truth, uint64_t way);

bool test_wins(const lw_level *level, lw_commands commands);

#endif
