/* Turns a lazy automaton into a table, as small as is worth making it. */
#ifndef LW_LOOPS_AUTOMATON_TABULATE_H
#define LW_LOOPS_AUTOMATON_TABULATE_H

#include "loops/automaton/automaton.h"

/* Tabulates the states that can be part of a win within `ticks`. Returns false, leaving the table
 * empty, if more than `most_states` can be reached or the job has stopped. */
bool lw_tabulate(lw_automaton *lazy, int64_t ticks, size_t most_states, bool has_cells,
                 lw_automaton *table);

/* Merges a table's states that no commands can tell apart. False if the job has stopped. */
bool lw_minimise(lw_automaton *table);

/* Makes a table with the same columns and a much shorter rhythm, in which every run that wins in
 * `table` wins as soon or sooner; or leaves `rough` empty. False if the job has stopped. */
bool lw_make_rough_table(const lw_model *model, const lw_automaton *table, int64_t ticks,
                         lw_automaton *rough);

/* For lw_tabulate and lw_minimise alone: makes a table of `count` ids, in which `from`'s state s is
 * `ids[s]`. Set the table's `has_cells` first. */
bool lw_table_of_classes(const lw_automaton *from, const uint32_t *ids, const uint32_t *distance,
                         uint32_t count, lw_automaton *table);

static inline uint64_t lw_common_divisor(uint64_t a, uint64_t b) {
    while (b) {
        uint64_t rest = a % b;
        a = b;
        b = rest;
    }
    return a;
}

#endif
