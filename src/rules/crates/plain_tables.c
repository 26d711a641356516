/* Two breadth-first searches over a group of crates and the hero: by pulls from the targets, and
 * then by pushes from the start, through what the first has reached. Sets of cells go by the
 * tables' floor numbers. No branch on a set could be predicted, so lists are written first and
 * grown after.
 */
#include "rules/crates/plain_tables.h"

#include "base/memory.h"
#include "rules/crates/subsets.h"

#include <string.h>

enum { BATCH = 256, BATCHES_BETWEEN_POLLS = 256, PREFETCHED = 16 };
enum { ENTRIES_AN_EXPANSION = 300 };

typedef lw_table_node node;

/* The crates, all in one word of a set, that the hero of a node could move. */
typedef struct contact {
    uint64_t crates;
    node from;
    uint32_t word;
} contact;

typedef struct sweep {
    const lw_crate_tables *tables;
    const lw_crate_board *board;
    int words, end;
    size_t group_count;
    uint16_t neighbours[LW_BOARD_CELLS][4]; /* itself, where there is a wall */

    /* Each has two sets for each index, word by word. */
    uint64_t (*groups)[2]; /* the cells where the hero has yet to come; the crates */
    uint64_t (*cells)[2];  /* those beside it; those of them from which it could move a crate */

    lw_table_layer layers[2];
} sweep;

enum { UNREACHED, CRATES };
enum { BESIDE, MOVABLE };

static inline uint64_t bit_in(int word, uint32_t cell) {
    return (uint64_t)(cell / 64 == (uint32_t)word) << cell % 64;
}

/* The cell that a move of a crate newly fills: with the crate or, in a pull, with the hero. */
static inline uint32_t cell_entered(const sweep *self, uint32_t hero, int direction) {
    return self->end == LW_TO_TARGETS
               ? self->neighbours[hero][direction ^ 2]
               : self->neighbours[self->neighbours[hero][direction]][direction];
}

static void survey_cells(sweep *self) {
    const lw_crate_tables *tables = self->tables;
    for (uint32_t hero = 0; hero < (uint32_t)tables->floor_count; hero++) {
        uint64_t(*sets)[2] = self->cells + (size_t)hero * (size_t)self->words;
        for (int word = 0; word < self->words; word++) {
            sets[word][MOVABLE] = 0;
        }
        for (int direction = LW_UP; direction <= LW_LEFT; direction++) {
            uint32_t next = self->neighbours[hero][direction];
            uint32_t entered = cell_entered(self, hero, direction);
            uint32_t to = self->end == LW_TO_TARGETS ? hero : entered;
            bool may_move = entered != hero && entered != next && to < (uint32_t)tables->live_count;
            sets[next / 64][BESIDE] |= 1ULL << next % 64;
            sets[next / 64][MOVABLE] |= (uint64_t)may_move << next % 64;
        }
    }
}

static void survey_groups(sweep *self) {
    const lw_crate_tables *tables = self->tables;
    uint16_t picks[LW_LARGEST_GROUP];
    lw_first_subset(picks, tables->group);
    for (size_t group = 0; group < self->group_count; group++) {
        uint64_t(*sets)[2] = self->groups + group * (size_t)self->words;
        for (int i = 0; i < tables->group; i++) {
            sets[picks[i] / 64][CRATES] |= 1ULL << picks[i] % 64;
        }
        lw_next_subset(picks, tables->group, tables->live_count);
    }
}

/* Lists a node if the hero has yet to come there. */
LW_UNROLLED node *reach(const sweep *self, node *tail, node to, int words) {
    uint32_t hero = to & LW_CELL_MASK;
    uint64_t *unreached = &self->groups[(to >> LW_CELL_BITS) * (size_t)words +
                                        (words > 1 ? hero / 64 : 0)][UNREACHED];
    uint64_t is_fresh = *unreached >> hero % 64 & 1;
    *unreached ^= is_fresh << hero % 64;
    *tail = to;
    return tail + is_fresh;
}

/* Records the moves to each node and walks on from it. Lists the crates that the hero touches
 * there, and returns where that list ends. */
LW_UNROLLED contact *walk_on(const sweep *self, const node *at, const node *end, uint8_t value,
                             node **next, contact *touched, int words) {
    uint8_t *moves = &self->tables->entries->moves[self->end];
    size_t columns = self->tables->columns;
    uint64_t(*groups)[2] = self->groups;
    uint64_t(*cells)[2] = self->cells;
    node *tail = *next;
    for (; at < end; at++) {
        node here = *at;
        size_t group = here >> LW_CELL_BITS;
        size_t hero = here & LW_CELL_MASK;
        uint64_t(*sets)[2] = groups + group * (size_t)words;
        __builtin_prefetch(groups[(at[PREFETCHED] >> LW_CELL_BITS) * (size_t)words]);
        LW_UNROLL
        for (int direction = LW_UP; direction <= LW_LEFT; direction++) {
            uint32_t cell = self->neighbours[hero][direction];
            *tail = (here & ~(node)LW_CELL_MASK) | cell;
            tail += sets[words > 1 ? cell / 64 : 0][UNREACHED] >> cell % 64 & 1;
        }
        for (int word = 0; word < words; word++) {
            const uint64_t *of_cell = cells[hero * (size_t)words + (size_t)word];
            uint64_t crates = sets[word][CRATES] & of_cell[MOVABLE];
            sets[word][UNREACHED] &= ~of_cell[BESIDE];
            *touched = (contact){crates, here, (uint32_t)word};
            touched += crates != 0;
        }
        moves[(group * columns + LW_MIN(hero, columns - 1)) * sizeof(lw_table_entry)] = value;
    }
    *next = tail;
    return touched;
}

LW_UNROLLED uint32_t number_group(const lw_crate_tables *tables, const lw_bitboard *crates,
                                  int words) {
    uint32_t number = 0;
    int place = 0;
    LW_EACH_CELL(cell, crates, words) {
        number += tables->terms[place++][cell];
    }
    return number;
}

/* Pushes or pulls each crate that is touched, and lists the nodes that this leads to. */
LW_UNROLLED node *move_crates(const sweep *self, contact *at, const contact *end, node *moved,
                              int words) {
    bool pulls = self->end == LW_TO_TARGETS;
    while (at < end) {
        uint64_t(*sets)[2] = self->groups + (at->from >> LW_CELL_BITS) * (size_t)words;
        uint32_t hero = at->from & LW_CELL_MASK;
        uint32_t crate = (uint32_t)__builtin_ctzll(at->crates) + (words > 1 ? 64 * at->word : 0);
        at->crates &= at->crates - 1;
        at += !at->crates;
        const uint16_t *around = self->neighbours[hero];
        uint32_t entered = cell_entered(
            self, hero, (around[1] == crate) + 2 * (around[2] == crate) + 3 * (around[3] == crate));
        uint64_t is_free = ~sets[words > 1 ? entered / 64 : 0][CRATES] >> entered % 64 & 1;
        lw_bitboard crates;
        for (int word = 0; word < words; word++) {
            crates.words[word] =
                sets[word][CRATES] ^
                ((bit_in(word, crate) | bit_in(word, pulls ? hero : entered)) & -is_free);
        }
        uint32_t group = number_group(self->tables, &crates, words);
        __builtin_prefetch(self->groups[(size_t)group * (size_t)words]);
        *moved = group << LW_CELL_BITS | (pulls ? entered : crate);
        moved += is_free;
    }
    return moved;
}

LW_UNROLLED node *spread(const sweep *self, const node *first, const node *end, uint8_t value,
                         node *tail, int words) {
    contact touched[4 * BATCH + 1];
    node moved[4 * BATCH];
    const contact *touched_end = walk_on(self, first, end, value, &tail, touched, words);
    const node *moved_end = move_crates(self, touched, touched_end, moved, words);
    for (const node *at = moved; at < moved_end; at++) {
        tail = reach(self, tail, *at, words);
    }
    return tail;
}

static bool make_room(const sweep *self, lw_table_layer *in, size_t more) {
    size_t needed = in->count + more + PREFETCHED + 1;
    return needed <= in->capacity ||
           LW_JOB_RESERVE(self->tables->job, in->nodes, in->capacity, needed);
}

static bool spread_layer(const sweep *self, lw_table_layer *from, lw_table_layer *to,
                         uint8_t value) {
    memset(from->nodes + from->count, 0, PREFETCHED * sizeof *from->nodes);
    to->count = 0;
    for (size_t first = 0; first < from->count; first += BATCH) {
        if (!make_room(self, to, (size_t)BATCH * 8) ||
            (first / BATCH % BATCHES_BETWEEN_POLLS == 0 && lw_job_should_stop(self->tables->job))) {
            return false;
        }
        const node *at = from->nodes + first;
        const node *end = from->nodes + LW_MIN(first + BATCH, from->count);
        node *tail = to->nodes + to->count;
        tail = self->words == 1   ? spread(self, at, end, value, tail, 1)
               : self->words == 2 ? spread(self, at, end, value, tail, 2)
                                  : spread(self, at, end, value, tail, self->words);
        to->count = (size_t)(tail - to->nodes);
    }
    return true;
}

/* Begins at every group of these cells, with the hero on each cell from `first` to `last`. */
static bool seed(sweep *self, const lw_bitboard *cells, const uint16_t *image, int first,
                 int last) {
    const lw_crate_tables *tables = self->tables;
    lw_table_layer *start = &self->layers[0];
    uint16_t numbers[LW_BOARD_CELLS];
    uint16_t picks[LW_LARGEST_GROUP];
    int count = 0;
    LW_EACH_CELL(cell, cells, self->board->words) {
        numbers[count] = self->board->numbers[image[cell]];
        count += numbers[count] < tables->live_count;
    }
    lw_first_subset(picks, tables->group);
    for (bool goes_on = count >= tables->group; goes_on;
         goes_on = lw_next_subset(picks, tables->group, count)) {
        lw_bitboard crates = {0};
        for (int i = 0; i < tables->group; i++) {
            lw_toggle_cell(&crates, numbers[picks[i]], self->words);
        }
        if (!make_room(self, start, (size_t)tables->floor_count)) {
            return false;
        }
        uint32_t group = number_group(tables, &crates, self->words);
        node *tail = start->nodes + start->count;
        for (int hero = first; hero <= last; hero++) {
            tail = reach(self, tail, group << LW_CELL_BITS | (uint32_t)hero, self->words);
        }
        start->count = (size_t)(tail - start->nodes);
    }
    return true;
}

static bool sweep_from(sweep *self, int end) {
    const lw_crate_tables *tables = self->tables;
    const lw_crate_board *board = self->board;
    self->end = end;
    self->layers[0].count = 0;
    survey_cells(self);
    /* The first search may go wherever there is no crate, and the second where the first went. */
    for (size_t i = 0; i < self->group_count * (size_t)self->words; i++) {
        self->groups[i][UNREACHED] = ~(self->groups[i][UNREACHED] | self->groups[i][CRATES]);
    }
    bool fine = end != LW_TO_TARGETS ||
                seed(self, &board->targets, board->images[0], 0, tables->floor_count - 1);
    for (int i = 0; fine && end == LW_FROM_START && i < board->symmetry_count; i++) {
        int hero = board->numbers[board->images[i][board->hero]];
        fine = seed(self, &board->start, board->images[i], hero, hero);
    }
    for (int moves = 0; fine && self->layers[moves & 1].count; moves++) {
        fine = spread_layer(self, &self->layers[moves & 1], &self->layers[~moves & 1],
                            (uint8_t)LW_MIN(moves + 1, UINT8_MAX));
    }
    return fine;
}

static bool sweep_both_ways(const lw_crate_tables *tables) {
    const lw_crate_board *board = tables->puzzle;
    lw_job *job = tables->job;
    sweep self = {.tables = tables,
                  .board = board,
                  .words = (tables->floor_count + 63) / 64,
                  .group_count = (size_t)lw_count_subsets(tables->live_count, tables->group)};
    LW_EACH_CELL(cell, &board->floor, board->words) {
        for (int direction = LW_UP; direction <= LW_LEFT; direction++) {
            int next = (int)cell + board->steps[direction];
            self.neighbours[board->numbers[cell]][direction] =
                board->numbers[lw_is_floor(board, next) ? next : (int)cell];
        }
    }
    size_t size = (size_t)self.words * sizeof *self.groups;
    self.groups = lw_job_alloc(job, self.group_count, size);
    self.cells = lw_job_alloc(job, (size_t)tables->floor_count, size);
    bool fine = self.groups && self.cells;
    if (fine) {
        survey_groups(&self);
        fine = sweep_from(&self, LW_TO_TARGETS) && sweep_from(&self, LW_FROM_START);
    }
    lw_job_free(job, self.groups);
    lw_job_free(job, self.cells);
    lw_job_free(job, self.layers[0].nodes);
    lw_job_free(job, self.layers[1].nodes);
    return fine;
}

void lw_begin_plain_tables(lw_crate_tables *tables, const lw_crate_board *board, lw_job *job) {
    tables->job = job;
    tables->puzzle = board;
    tables->sweep = sweep_both_ways;
    tables->crate_count = board->crate_count;
    tables->largest_group = board->crate_count - 1;
    tables->entries_an_expansion = ENTRIES_AN_EXPANSION;
    tables->floor_count = board->floor_count;
    /* A push leaves the hero on a live cell. */
    tables->live_count = tables->hero_count = board->live_count;
    lw_crate_tables_begin(tables);
}
