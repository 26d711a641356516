/* A program being put together. A failed allocation is remembered, and checked at the end. */
#ifndef LW_PUZZLESCRIPT_RUN_BUILDER_H
#define LW_PUZZLESCRIPT_RUN_BUILDER_H

#include "puzzlescript/run/program.h"
#include "puzzlescript/run/reach.h"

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
