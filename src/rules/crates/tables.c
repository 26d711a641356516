#include "rules/crates/tables.h"

#include "base/large_memory.h"
#include "base/parallel.h"
#include "rules/crates/subsets.h"

#include <string.h>

enum {
    HERO_BITS = 10,
    MOST_ENTRIES = 1 << 26,
    MOST_GROUPS = 1 << (32 - HERO_BITS),
    ENTRIES_WORTH_THREADS = 1 << 16,
    ENTRIES_AN_EXPANSION = 200, /* that take as long to work out as it is worth spending */
    MOST_LOOK_UPS = 600,        /* for one state */
    NO_CRATE = UINT16_MAX,
};

/* A breadth-first search of one table. An entry is a group's number and the hero's. */
typedef struct sweep {
    const lw_crate_tables *tables;
    uint8_t *moves;
    uint32_t *layers[2];
    size_t counts[2], capacities[2];
} sweep;

void lw_crate_tables_begin(lw_crate_tables *tables, const lw_crate_board *board, lw_job *job) {
    tables->board = board;
    tables->job = job;
    LW_EACH_CELL(cell, &board->live, board->words) {
        tables->numbers[cell] = (uint16_t)tables->live_count++;
    }
    tables->floor_count = tables->live_count;
    LW_EACH_CELL(cell, &board->floor, board->words) {
        if (!lw_has_cell(&board->live, cell)) {
            tables->numbers[cell] = (uint16_t)tables->floor_count++;
        }
    }
    LW_EACH_CELL(cell, &board->floor, board->words) {
        for (int direction = LW_UP; direction <= LW_LEFT; direction++) {
            int next = (int)cell + board->steps[direction];
            tables->neighbours[tables->numbers[cell]][direction] =
                tables->numbers[lw_is_floor(board, next) ? next : (int)cell];
        }
    }
    for (int place = 0; place < LW_LARGEST_GROUP; place++) {
        for (int crate = 0; crate < tables->live_count; crate++) {
            tables->terms[place][crate] = (uint32_t)lw_count_subsets(crate, place + 1);
        }
    }
}

void lw_crate_tables_release(lw_crate_tables *tables) {
    lw_job_free(tables->job, tables->memory);
    tables->memory = NULL;
    tables->group = 0;
}

static inline bool holds(const uint16_t crates[LW_LARGEST_GROUP], uint16_t cell) {
    return (crates[0] == cell) | (crates[1] == cell) | (crates[2] == cell) | (crates[3] == cell);
}

/* The number of a group in any order, with any crate on `from` moved to `to`. */
static inline uint32_t number_group(const lw_crate_tables *tables, const uint16_t *crates,
                                    uint16_t from, uint16_t to) {
    uint16_t moved[LW_LARGEST_GROUP];
    for (int i = 0; i < LW_LARGEST_GROUP; i++) {
        moved[i] = crates[i] == from ? to : crates[i];
    }
    uint32_t number = 0;
    for (int i = 0; i < tables->group; i++) {
        uint16_t crate = moved[i];
        number += tables->terms[(moved[0] < crate) + (moved[1] < crate) + (moved[2] < crate) +
                                (moved[3] < crate)][crate];
    }
    return number;
}

/* Without a branch, since none here could be predicted. */
static inline uint32_t *reach(uint32_t *tail, uint8_t *row, uint32_t group, uint16_t hero,
                              bool is_possible, uint8_t value) {
    bool is_new = is_possible & !row[hero];
    row[hero] |= (uint8_t)(-(int)is_new & value);
    *tail = group << HERO_BITS | hero;
    return tail + is_new;
}

LW_UNROLLED uint32_t *spread_entry(const lw_crate_tables *tables, uint8_t *moves, uint32_t entry,
                                   uint32_t *tail, uint8_t value, bool pulls) {
    size_t floors = (size_t)tables->floor_count;
    uint32_t group = entry >> HERO_BITS;
    uint16_t hero = entry & ((1U << HERO_BITS) - 1);
    uint16_t crates[LW_LARGEST_GROUP];
    uint16_t around[4];
    memcpy(crates, tables->groups[group], sizeof crates);
    memcpy(around, tables->neighbours[hero], sizeof around);
    unsigned touching = 0;
    for (int direction = LW_UP; direction <= LW_LEFT; direction++) {
        bool is_crate = holds(crates, around[direction]);
        touching |= (unsigned)is_crate << direction;
        tail = reach(tail, moves + group * floors, group, around[direction], !is_crate, value);
    }
    for (; touching; touching &= touching - 1) {
        int direction = __builtin_ctz(touching);
        uint16_t crate = around[direction];
        uint16_t entered = pulls ? around[direction ^ 2] : tables->neighbours[crate][direction];
        uint16_t to = pulls ? hero : entered;
        if (to < tables->live_count && entered != hero && !holds(crates, entered)) {
            uint32_t next = number_group(tables, crates, crate, to);
            tail = reach(tail, moves + next * floors, next, pulls ? entered : crate, true, value);
        }
    }
    return tail;
}

static bool make_room(sweep *self, int layer, size_t more) {
    return self->counts[layer] + more <= self->capacities[layer] ||
           LW_JOB_RESERVE(self->tables->job, self->layers[layer], self->capacities[layer],
                          self->counts[layer] + more);
}

/* Begins at every group of these cells, with the hero on one cell or, for -1, anywhere. */
static bool seed(sweep *self, const lw_bitboard *cells, const uint16_t *image, int hero) {
    const lw_crate_tables *tables = self->tables;
    uint16_t numbers[LW_BOARD_CELLS];
    uint16_t picks[LW_LARGEST_GROUP];
    int count = 0;
    LW_EACH_CELL(cell, cells, tables->board->words) {
        numbers[count] = tables->numbers[image[cell]];
        count += numbers[count] < tables->live_count;
    }
    lw_first_subset(picks, tables->group);
    for (bool goes_on = count >= tables->group; goes_on;
         goes_on = lw_next_subset(picks, tables->group, count)) {
        uint16_t crates[LW_LARGEST_GROUP] = {NO_CRATE, NO_CRATE, NO_CRATE, NO_CRATE};
        for (int i = 0; i < tables->group; i++) {
            crates[i] = numbers[picks[i]];
        }
        if (!make_room(self, 0, (size_t)tables->floor_count + 1)) {
            return false;
        }
        uint32_t group = number_group(tables, crates, NO_CRATE, NO_CRATE);
        uint32_t *tail = self->layers[0] + self->counts[0];
        for (int at = 0; at < tables->floor_count; at++) {
            tail = reach(tail, self->moves + (size_t)group * (size_t)tables->floor_count, group,
                         (uint16_t)at, hero < 0 ? !holds(crates, (uint16_t)at) : at == hero, 1);
        }
        self->counts[0] = (size_t)(tail - self->layers[0]);
    }
    return true;
}

static bool spread_layer(sweep *self, int from, uint8_t value, bool pulls) {
    enum { BATCH = 256, MOST_FROM_ONE = 9 };
    const lw_crate_tables *tables = self->tables;
    self->counts[!from] = 0;
    for (size_t first = 0; first < self->counts[from]; first += BATCH) {
        if (!make_room(self, !from, (size_t)BATCH * MOST_FROM_ONE) ||
            (first % ((size_t)BATCH * BATCH) == 0 && lw_job_should_stop(tables->job))) {
            return false;
        }
        const uint32_t *entry = self->layers[from] + first;
        const uint32_t *end = self->layers[from] + LW_MIN(first + BATCH, self->counts[from]);
        uint32_t *tail = self->layers[!from] + self->counts[!from];
        for (uint8_t *moves = self->moves; entry < end; entry++) {
            tail = pulls ? spread_entry(tables, moves, *entry, tail, value, true)
                         : spread_entry(tables, moves, *entry, tail, value, false);
        }
        self->counts[!from] = (size_t)(tail - self->layers[!from]);
    }
    return true;
}

static void fill_table(void *user, size_t end, int thread) {
    const lw_crate_tables *tables = user;
    const lw_crate_board *board = tables->board;
    sweep self = {.tables = tables, .moves = tables->moves[end]};
    bool fine = end != LW_TO_TARGETS || seed(&self, &board->targets, board->images[0], -1);
    for (int i = 0; fine && end == LW_FROM_START && i < board->symmetry_count; i++) {
        fine = seed(&self, &board->start, board->images[i],
                    tables->numbers[board->images[i][board->hero]]);
    }
    for (int moves = 0; fine && self.counts[moves & 1]; moves++) {
        fine = spread_layer(&self, moves & 1, (uint8_t)LW_MIN(moves + 2, UINT8_MAX),
                            end == LW_TO_TARGETS);
    }
    lw_job_free(tables->job, self.layers[0]);
    lw_job_free(tables->job, self.layers[1]);
}

static bool build(lw_crate_tables *tables, int group) {
    lw_job *job = tables->job;
    size_t groups = (size_t)lw_count_subsets(tables->live_count, group);
    size_t entries = groups * (size_t)tables->floor_count;
    lw_crate_tables_release(tables);
    uint8_t *moves = lw_job_alloc_large(job, 2 * entries, &tables->memory);
    tables->groups = lw_job_alloc(job, groups, sizeof *tables->groups);
    bool fine = moves && tables->groups;
    if (fine) {
        uint16_t picks[LW_LARGEST_GROUP] = {NO_CRATE, NO_CRATE, NO_CRATE, NO_CRATE};
        lw_first_subset(picks, group);
        for (size_t i = 0; i < groups; i++, lw_next_subset(picks, group, tables->live_count)) {
            memcpy(tables->groups[i], picks, sizeof picks);
        }
        tables->group = group;
        tables->moves[LW_TO_TARGETS] = moves;
        tables->moves[LW_FROM_START] = moves + entries;
        int threads = entries >= ENTRIES_WORTH_THREADS ? lw_job_threads(job) : 1;
        fine = lw_parallel_for(job, threads, 2, fill_table, tables);
    }
    lw_job_free(job, tables->groups);
    if (!fine) {
        lw_crate_tables_release(tables);
    }
    return fine;
}

bool lw_crate_tables_grow(lw_crate_tables *tables, uint64_t expanded) {
    int group = LW_MAX(tables->group + 1, 2);
    int crates = tables->board->crate_count;
    if (group > LW_LARGEST_GROUP || group >= crates) {
        return false;
    }
    uint64_t groups = lw_count_subsets(tables->live_count, group);
    uint64_t entries = groups * (uint64_t)tables->floor_count;
    return entries <= expanded * ENTRIES_AN_EXPANSION && groups <= MOST_GROUPS &&
           entries <= LW_MIN((size_t)MOST_ENTRIES, tables->job->options.memory_bytes / 16) &&
           lw_count_subsets(crates, group) <= MOST_LOOK_UPS && build(tables, group);
}

/* Over the groups whose higher crates are chosen. An entry with no way comes out as UINT8_MAX. */
LW_UNROLLED void scan_lowest(const uint32_t *lowest, int count, const uint8_t *ahead,
                             const uint8_t *behind, uint8_t most[2]) {
    for (int i = 0; i < count; i++) {
        most[0] = LW_MAX(most[0], (uint8_t)(ahead[lowest[i]] - 1));
        most[1] = LW_MAX(most[1], (uint8_t)(behind[lowest[i]] - 1));
    }
}

lw_bounds lw_crate_tables_look_up(const lw_crate_tables *tables, const uint16_t *crates, int hero,
                                  lw_bounds bounds) {
    int count = tables->board->crate_count;
    int group = tables->group;
    uint32_t offsets[LW_LARGEST_GROUP][LW_MOST_CRATES];
    for (int place = 0; place < group; place++) {
        for (int i = 0; i < count; i++) {
            offsets[place][i] = tables->terms[place][crates[i]] * (uint32_t)tables->floor_count;
        }
    }
    uint8_t most[2] = {0, 0};
    for (int d = group > 3 ? 3 : count; group && d < count + (group <= 3); d++) {
        uint32_t fourth = (uint32_t)hero + (group > 3 ? offsets[3][d] : 0);
        for (int c = group > 2 ? 2 : d; c < d + (group <= 2); c++) {
            uint32_t third = fourth + (group > 2 ? offsets[2][c] : 0);
            for (int b = 1; b < c; b++) {
                uint32_t second = third + offsets[1][b];
                scan_lowest(offsets[0], b, tables->moves[LW_TO_TARGETS] + second,
                            tables->moves[LW_FROM_START] + second, most);
            }
        }
    }
    bounds.ahead = most[0] == UINT8_MAX ? LW_NEVER : LW_MAX(bounds.ahead, most[0]);
    bounds.behind = most[1] == UINT8_MAX ? LW_NEVER : LW_MAX(bounds.behind, most[1]);
    return bounds;
}
