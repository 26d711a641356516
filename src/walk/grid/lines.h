/* A grid's rows or columns as bits, with the first cell of each segment numbered in order. */
#ifndef LW_WALK_GRID_LINES_H
#define LW_WALK_GRID_LINES_H

#include "walk/grid/grid.h"

typedef struct lw_chunk {
    uint64_t open, starts;
    uint32_t starts_before;
} lw_chunk;

/* Each line ends in a closed cell, and lines -1 and `count` are there, all closed. */
typedef struct lw_lines {
    int count, chunks_a_line;
    lw_chunk *chunks; /* for lw_job_free */
    uint32_t start_count;
} lw_lines;

/* Fills in `open`. False when the job has stopped. */
bool lw_lines_read(lw_lines *lines, const lw_grid *grid, bool along_columns, lw_job *job);

/* Call it once the starts are set. */
void lw_lines_number(lw_lines *lines);

static inline lw_chunk *lw_chunk_at(const lw_lines *lines, int line, int at) {
    return &lines->chunks[(line + 1) * lines->chunks_a_line + (at >> 6)];
}

static inline bool lw_line_is_open(const lw_lines *lines, int line, int at) {
    return lw_chunk_at(lines, line, at)->open >> (at & 63) & 1;
}

/* Spelled out, because without a flag for it compilers call a library. */
static inline uint32_t lw_count_bits(uint64_t bits) {
    const uint64_t bytes = UINT64_MAX / 0xff;
    bits -= bits >> 1 & bytes * 0x55;
    bits = (bits & bytes * 0x33) + (bits >> 2 & bytes * 0x33);
    return (uint32_t)(((bits + (bits >> 4)) & bytes * 0x0f) * bytes >> 56);
}

/* How many starts there are up to this cell, itself included. */
static inline uint32_t lw_starts_through(const lw_lines *lines, int line, int at) {
    const lw_chunk *here = lw_chunk_at(lines, line, at);
    return here->starts_before + lw_count_bits(here->starts << (63 - (at & 63)));
}

#endif
