/* Shared by tests and benchmarks. A helper that cannot do its job ends the program. */
#ifndef TESTS_SUPPORT_H
#define TESTS_SUPPORT_H

#include "base/memory.h"
#include "base/random.h"
#include "loopwright/loopwright.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

/* The built-in kinds, made once. */
const lw_registry *test_registry(void);

/* The ruleset in examples/sheepdog, made once. */
const lw_registry *test_sheepdog_registry(void);

/* A job with the default limits on one thread, made once. */
lw_job *test_job(void);

lw_level *test_level(const char *text);

/* A file's contents, for free(); NULL if it cannot be read. The path is from the project's root. */
char *test_read_file(const char *path);

/* Plays named commands. The result's route is already released. */
lw_run test_run(const lw_level *level, const char *commands, lw_events *events);

/* The oracle for every search: plays a loop with lw_tick alone until it ends or repeats. */
lw_outcome test_simulate(lw_context *context, const lw_level *level, const uint8_t *loop,
                         int length, lw_tally *tally);

/* Steps through all loops of one length, starting from all zeros. Returns false after the last. */
bool test_next_loop(uint8_t *loop, int length, int palette_size);

/* Counts the winning loops of one length with test_simulate. */
uint64_t test_count_wins(const lw_level *level, int length);

enum {
    RANDOM_WALK = 1 << 0,         /* walk mode instead of loop mode */
    RANDOM_NO_VILLAGERS = 1 << 1, /* they make plain simulation slow */
    RANDOM_ROOMY = 1 << 2,        /* a walled board of about 9x8 instead of a crowded tiny one */
    RANDOM_STACKS = 1 << 3,       /* items lie on some of the tiles that are not floor */
};

/* A valid level's text, for free(): a few kinds from the whole registry, and often a palette of its
 * own, unequal costs, a budget or a tick limit. Its `loop` is 4. */
char *test_random_text(uint64_t seed, unsigned flags);
lw_level *test_random_level(uint64_t seed, unsigned flags);

/* For fuzzing a format: `rewritten` reads text and writes it again, or gives NULL if it does not
 * read. Aborts unless what it writes then reads, and writes the same. */
void test_settles(char *(*rewritten)(const char *text, size_t size), const uint8_t *data,
                  size_t size);

/* Calls `attempt` with its first allocation failing, then its second, and so on until none is left
 * to fail. It must answer LW_STOPPED or what it answers undisturbed, and the sanitizers see that it
 * leaks nothing. Only for cmocka tests, on one thread. */
void test_each_allocation_failing(lw_status (*attempt)(void *user), void *user);

/* The same for every `stride`th allocation, where there are too many to fail them all. */
void test_some_allocations_failing(lw_status (*attempt)(void *user), void *user, long stride);

#endif
