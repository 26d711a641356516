/* Putting a program together. */
#ifndef LW_PUZZLESCRIPT_RUN_BUILDER_H
#define LW_PUZZLESCRIPT_RUN_BUILDER_H

#include "puzzlescript/run/program.h"
#include "puzzlescript/run/reach.h"

/* `drawn` has a word to spare, and must last as long as the program, which lives in the level. */
lw_status lw_ps_program_build(const lw_ps_game *game, const uint64_t *drawn, lw_level *level,
                              lw_ps_program **program, lw_error *error);

/* A failed allocation is remembered, and checked at the end. */
typedef struct lw_ps_builder {
    lw_ps_program *program;
    lw_level *level;
    lw_ps_reach reach;
    bool failed;

    uint64_t *places, *fixed; /* a board each, for the matcher in hand */
    uint64_t *constants;      /* the boards that follow the movements' */
    size_t constant_capacity;
    lw_ps_test *tests;
    size_t test_count, test_capacity;
    lw_ps_write *writes;
    size_t write_count, write_capacity;
} lw_ps_builder;

/* Zeroed memory that lasts as long as the level, or a copy of `items` there. */
void *lw_ps_allocate(lw_ps_builder *builder, const void *items, size_t count, size_t item_size);

/* False if the rule can never match on this level. */
bool lw_ps_translate(lw_ps_builder *builder, const lw_ps_rule *rule,
                     lw_ps_instruction *instruction);

#endif
