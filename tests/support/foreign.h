/* Other tools' files for tests, fuzzers and benchmarks. */
#ifndef TESTS_FOREIGN_H
#define TESTS_FOREIGN_H

#include "loopwright/formats.h"
#include "support.h"

/* Its neighbours are those of tests/formats/game for "res://", and else of tests/formats/maps. */
lw_source test_source(const char *text, const lw_mapping *mapping);

lw_mapping *test_mapping(const char *text);
lw_draft *test_draft(const char *text);

/* These end the program with the error's message if they fail. */
lw_draft *test_import(lw_format format, const char *text, const lw_mapping *mapping);
char *test_export(lw_format format, const char *previous, const lw_draft *draft,
                  const lw_mapping *mapping);

/* Makes a file that we wrote forget the text that it was made from. */
void test_forget(char *text);

/* A copy of `text` with the first `old` replaced, for free(). */
char *test_replaced(const char *text, const char *old, const char *with);

/* Asserts that the draft is written as this text, and destroys it. */
void test_assert_draft(lw_draft *draft, const char *text);

/* Asserts that reading fails with this code, and a message that has these words. */
void test_assert_refused(lw_format format, const char *text, const lw_mapping *mapping,
                         lw_code code, const char *words);

/* For fuzzers: the mapping drafted from the source, with its questions answered; or NULL. */
lw_mapping *test_drafted_mapping(const lw_source *source);
/* For fuzzers: if the source reads, saves it again as it is and with an edit. */
void test_fuzz_source(lw_format format, const lw_source *source);

#endif
