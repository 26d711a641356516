#include "walk/grid/lines.h"

static uint64_t transpose(uint64_t block) {
    static const uint64_t masks[] = {UINT64_C(0x00aa00aa00aa00aa), UINT64_C(0x0000cccc0000cccc),
                                     UINT64_C(0x00000000f0f0f0f0)};
    for (int i = 0; i < 3; i++) {
        uint64_t swapped = (block ^ block >> (7 << i)) & masks[i];
        block ^= swapped ^ swapped << (7 << i);
    }
    return block;
}

bool lw_lines_read(lw_lines *lines, const lw_grid *grid, bool along_columns, lw_job *job) {
    *lines = (lw_lines){.count = along_columns ? grid->width : grid->height,
                        .chunks_a_line = (along_columns ? grid->height : grid->width) / 64 + 1};
    lines->chunks =
        lw_job_alloc(job, ((size_t)lines->count + 2) * lines->chunks_a_line, sizeof(lw_chunk));
    for (int y = 0; lines->chunks && y < grid->height; y += 8) {
        for (int x = 0; x < grid->width; x += 8) {
            uint64_t block = grid->blocks[lw_block_of(grid, lw_cell_at(x, y))];
            int line = along_columns ? x : y;
            int at = along_columns ? y : x;
            for (block = along_columns ? transpose(block) : block; block; block >>= 8) {
                lw_chunk_at(lines, line++, at)->open |= (block & 0xff) << (at & 63);
            }
        }
    }
    return lines->chunks != NULL;
}

void lw_lines_number(lw_lines *lines) {
    for (lw_chunk *here = lines->chunks; here < lw_chunk_at(lines, lines->count + 1, 0); here++) {
        here->starts_before = lines->start_count;
        lines->start_count += lw_count_bits(here->starts);
    }
}
