/* A state is the crates' bitboard and the hero's cell just after a push, turned or mirrored to the
 * least of its images. For any win, the hero stands on the first cell that it can walk to instead.
 */
#include "rules/crates/pushes.h"

#include "rules/crates/corral.h"
#include "rules/crates/plain_tables.h"
#include "rules/crates/subsets.h"

#include <string.h>

enum { MOST_ENDS = 4096, AREAS_TOLD_APART = 8 };

typedef struct puzzle {
    lw_crate_board board;
    lw_crate_tables tables;
    bool for_any_win;
    uint32_t start[2 * LW_BOARD_WORDS + 1];
} puzzle;

/* The crates, under each of the board's symmetries. */
typedef struct position {
    lw_bitboard images[LW_MOST_SYMMETRIES];
} position;

/* Returns the hero's cell. */
LW_UNROLLED uint32_t unpack(const void *state, lw_bitboard *crates, int words) {
    memcpy(crates->words, state, (size_t)words * sizeof(uint64_t));
    return ((const uint32_t *)state)[(size_t)words * 2];
}

LW_UNROLLED void make_images(const lw_crate_board *board, position *at, int words) {
    for (int symmetry = 1; symmetry < board->symmetry_count; symmetry++) {
        memset(&at->images[symmetry], 0, (size_t)words * sizeof(uint64_t));
        LW_EACH_CELL(cell, &at->images[0], words) {
            lw_toggle_cell(&at->images[symmetry], board->images[symmetry][cell], words);
        }
    }
}

/* Doing it again undoes it. */
LW_UNROLLED void move_crate(const lw_crate_board *board, position *at, uint64_t from, uint64_t to,
                            int words) {
    lw_toggle_cell(&at->images[0], from, words);
    lw_toggle_cell(&at->images[0], to, words);
    for (int symmetry = 1; symmetry < board->symmetry_count; symmetry++) {
        lw_toggle_cell(&at->images[symmetry], board->images[symmetry][from], words);
        lw_toggle_cell(&at->images[symmetry], board->images[symmetry][to], words);
    }
}

LW_UNROLLED void find_open(const lw_crate_board *board, const lw_bitboard *crates,
                           lw_bitboard *open, int words) {
    for (int i = 0; i < words; i++) {
        open->words[i] = board->floor.words[i] & ~crates->words[i];
    }
}

/* A live cell if there is one, since the tables have no other. */
LW_UNROLLED uint32_t first_in_reach(const lw_crate_board *board, const lw_bitboard *crates,
                                    uint32_t hero, int words) {
    lw_bitboard reach;
    find_open(board, crates, &reach, words);
    lw_flood(&reach, hero, NULL, NULL, board->stride, words);
    lw_bitboard live;
    for (int i = 0; i < words; i++) {
        reach.words[i] ^= board->floor.words[i] & ~crates->words[i];
        live.words[i] = reach.words[i] & board->live.words[i];
    }
    LW_EACH_CELL(cell, &live, words) {
        return (uint32_t)cell;
    }
    LW_EACH_CELL(cell, &reach, words) {
        return (uint32_t)cell;
    }
    return hero;
}

LW_UNROLLED void pack(const puzzle *self, const position *at, uint32_t hero, void *state,
                      int words) {
    const lw_crate_board *board = &self->board;
    const lw_bitboard *least = &at->images[0];
    uint32_t least_hero = self->for_any_win ? first_in_reach(board, least, hero, words) : hero;
    for (int symmetry = 1; symmetry < board->symmetry_count; symmetry++) {
        const lw_bitboard *image = &at->images[symmetry];
        bool is_less = board->images[symmetry][hero] < least_hero;
        for (int i = 0; i < words; i++) {
            is_less = (image->words[i] < least->words[i]) |
                      ((image->words[i] == least->words[i]) & is_less);
        }
        least = is_less ? image : least;
        least_hero = is_less ? board->images[symmetry][hero] : least_hero;
    }
    memcpy(state, least->words, (size_t)words * sizeof(uint64_t));
    ((uint32_t *)state)[(size_t)words * 2] = least_hero;
}

LW_UNROLLED void add_move(const puzzle *self, const position *at, uint64_t hero, uint32_t ticks,
                          lw_moves *moves, int words) {
    void *state = lw_moves_add(moves, self->for_any_win ? 1 : ticks);
    if (state) {
        pack(self, at, (uint32_t)hero, state, words);
    }
}

/* Whether a crate off its target is in a square of four crates and walls, where none can move. */
LW_UNROLLED bool has_frozen_crate(const lw_crate_board *board, const lw_bitboard *crates,
                                  int words) {
    lw_bitboard solid;
    lw_bitboard astray;
    for (int i = 0; i < words; i++) {
        solid.words[i] = crates->words[i] | ~board->floor.words[i];
        astray.words[i] = crates->words[i] & ~board->targets.words[i];
    }
    for (int i = 0; i < words; i++) {
        solid.words[i] &= lw_word_before(&solid, i, 1, words);
        astray.words[i] |= lw_word_before(&astray, i, 1, words);
    }
    uint64_t frozen = 0;
    for (int i = 0; i < words; i++) {
        frozen |= solid.words[i] & lw_word_before(&solid, i, board->stride, words) &
                  (astray.words[i] | lw_word_before(&astray, i, board->stride, words));
    }
    return frozen;
}

/* For each direction, the cells that the hero can walk to and push from; and the steps to them. */
LW_UNROLLED void find_pushes(const lw_crate_board *board, const lw_bitboard *crates, uint32_t hero,
                             lw_bitboard from[4], uint16_t *steps, int words) {
    const int strides[4] = {-board->stride, 1, board->stride, -1};
    lw_bitboard open;
    lw_bitboard room;
    lw_bitboard wanted;
    find_open(board, crates, &open, words);
    for (int i = 0; i < words; i++) {
        room.words[i] = open.words[i] & board->live.words[i];
        wanted.words[i] = 0;
    }
    for (int direction = LW_UP; direction <= LW_LEFT; direction++) {
        lw_bitboard movable;
        for (int i = 0; i < words; i++) {
            movable.words[i] =
                crates->words[i] & lw_word_before(&room, i, strides[direction], words);
        }
        for (int i = 0; i < words; i++) {
            from[direction].words[i] =
                open.words[i] & lw_word_before(&movable, i, strides[direction], words);
            wanted.words[i] |= from[direction].words[i];
        }
    }
    lw_flood(&open, hero, &wanted, steps, board->stride, words);
    for (int direction = LW_UP; direction <= LW_LEFT; direction++) {
        for (int i = 0; i < words; i++) {
            from[direction].words[i] &= ~open.words[i];
        }
    }
}

LW_UNROLLED void list_pushes(const puzzle *self, const void *state, lw_moves *moves, int words) {
    const lw_crate_board *board = &self->board;
    position at;
    lw_bitboard from[4];
    uint16_t steps[LW_BOARD_CELLS];
    uint32_t hero = unpack(state, &at.images[0], words);
    make_images(board, &at, words);
    find_pushes(board, &at.images[0], hero, from, steps, words);
    if (self->for_any_win) {
        lw_keep_to_corral(board, &at.images[0], hero, from);
    }
    for (int direction = LW_UP; direction <= LW_LEFT; direction++) {
        uint64_t step = (uint64_t)board->steps[direction];
        LW_EACH_CELL(cell, &from[direction], words) {
            move_crate(board, &at, cell + step, cell + 2 * step, words);
            if (!has_frozen_crate(board, &at.images[0], words)) {
                add_move(self, &at, cell + step, steps[cell] + 1U, moves, words);
            }
            move_crate(board, &at, cell + step, cell + 2 * step, words);
        }
    }
}

/* The cells on which a push can have left the hero. */
LW_UNROLLED void find_pulls(const lw_crate_board *board, const lw_bitboard *crates,
                            const lw_bitboard *open, lw_bitboard *after, int words) {
    const int strides[4] = {-board->stride, 1, board->stride, -1};
    for (int i = 0; i < words; i++) {
        uint64_t cells = 0;
        for (int direction = LW_UP; direction <= LW_LEFT; direction++) {
            cells |= lw_word_before(crates, i, strides[direction], words) &
                     lw_word_before(open, i, -strides[direction], words);
        }
        after->words[i] = cells & open->words[i] & board->live.words[i];
    }
}

/* Those of them that the hero can walk to, and the steps. */
LW_UNROLLED void walk_to_pulls(const lw_crate_board *board, const lw_bitboard *crates,
                               uint64_t hero, lw_bitboard *after, uint16_t *steps, int words) {
    lw_bitboard open;
    find_open(board, crates, &open, words);
    find_pulls(board, crates, &open, after, words);
    lw_flood(&open, hero, after, steps, board->stride, words);
    for (int i = 0; i < words; i++) {
        after->words[i] &= ~open.words[i];
    }
}

/* Undoes each push that can have left the hero on this cell. */
LW_UNROLLED void pull_from(const puzzle *self, position *at, uint64_t hero, lw_moves *moves,
                           int words) {
    const lw_crate_board *board = &self->board;
    const lw_bitboard *crates = &at->images[0];
    for (int direction = LW_UP; direction <= LW_LEFT; direction++) {
        uint64_t crate = hero + (uint64_t)board->steps[direction];
        uint64_t behind = hero - (uint64_t)board->steps[direction];
        if (LW_MAX(crate, behind) >= 64 * (uint64_t)words || !lw_has_cell(crates, crate) ||
            !lw_has_cell(&board->floor, behind) || lw_has_cell(crates, behind)) {
            continue;
        }
        move_crate(board, at, crate, hero, words);
        if (self->for_any_win) {
            add_move(self, at, behind, 1, moves, words);
        } else {
            lw_bitboard after;
            uint16_t steps[LW_BOARD_CELLS];
            walk_to_pulls(board, crates, behind, &after, steps, words);
            LW_EACH_CELL(cell, &after, words) {
                add_move(self, at, cell, steps[cell] + 1U, moves, words);
            }
        }
        move_crate(board, at, crate, hero, words);
    }
}

LW_UNROLLED void list_pulls(const puzzle *self, const void *state, lw_moves *moves, int words) {
    position at;
    lw_bitboard from;
    uint32_t hero = unpack(state, &at.images[0], words);
    make_images(&self->board, &at, words);
    memset(&from, 0, (size_t)words * sizeof(uint64_t));
    lw_toggle_cell(&from, hero, words);
    if (self->for_any_win) {
        uint16_t steps[LW_BOARD_CELLS];
        walk_to_pulls(&self->board, &at.images[0], hero, &from, steps, words);
    }
    LW_EACH_CELL(cell, &from, words) {
        pull_from(self, &at, cell, moves, words);
    }
}

static void list_ends(const puzzle *self, lw_moves *moves) {
    const lw_crate_board *board = &self->board;
    int words = board->words;
    uint16_t targets[LW_BOARD_CELLS];
    uint16_t picks[LW_MOST_CRATES];
    int count = 0;
    LW_EACH_CELL(cell, &board->targets, words) {
        targets[count] = (uint16_t)cell;
        count += lw_has_cell(&board->live, cell);
    }
    lw_first_subset(picks, board->crate_count);
    for (bool goes_on = count >= board->crate_count; goes_on;
         goes_on = lw_next_subset(picks, board->crate_count, count)) {
        position at = {0};
        lw_bitboard open = {0};
        lw_bitboard after;
        for (int i = 0; i < board->crate_count; i++) {
            lw_toggle_cell(&at.images[0], targets[picks[i]], words);
        }
        make_images(board, &at, words);
        find_open(board, &at.images[0], &open, words);
        find_pulls(board, &at.images[0], &open, &after, words);
        LW_EACH_CELL(cell, &after, words) {
            add_move(self, &at, cell, 1, moves, words);
        }
    }
}

static void moves_forward(void *rules, int thread, const void *state, lw_moves *moves) {
    const puzzle *self = rules;
    LW_WITH_WORDS(self->board, list_pushes, self, state, moves);
}

static void moves_back(void *rules, int thread, const void *state, lw_moves *moves) {
    const puzzle *self = rules;
    if (state) {
        LW_WITH_WORDS(self->board, list_pulls, self, state, moves);
    } else {
        list_ends(self, moves);
    }
}

LW_UNROLLED lw_bounds bound_state(const puzzle *self, const void *state, int words) {
    const lw_crate_board *board = &self->board;
    lw_bitboard crates;
    uint16_t numbers[LW_MOST_CRATES];
    uint32_t hero = unpack(state, &crates, words);
    lw_bounds pushes = {0, 0};
    int count = 0;
    LW_EACH_CELL(cell, &crates, words) {
        pushes.ahead += board->pushes[LW_TO_TARGETS][cell];
        pushes.behind += board->pushes[LW_FROM_START][cell];
        numbers[count++] = board->numbers[cell];
    }
    lw_bounds moves = lw_crate_tables_look_up(&self->tables, numbers, board->numbers[hero], pushes);
    /* The worst few crates are a poor guide to a quick win. */
    return self->for_any_win && moves.ahead != LW_NEVER && moves.behind != LW_NEVER ? pushes
                                                                                    : moves;
}

static lw_bounds bounds(void *rules, int thread, const void *state) {
    const puzzle *self = rules;
    return LW_WITH_WORDS(self->board, bound_state, self, state);
}

static bool sharpen(void *rules, uint64_t expanded) {
    return lw_crate_tables_grow(&((puzzle *)rules)->tables, expanded);
}

/* How many crates are at the end that the search is making for, and how many areas they close off.
 */
LW_UNROLLED uint32_t find_stage(const lw_crate_board *board, const void *state, bool backward,
                                int words) {
    lw_bitboard crates;
    lw_bitboard open;
    unpack(state, &crates, words);
    find_open(board, &crates, &open, words);
    uint32_t placed = 0;
    uint32_t areas = 0;
    for (int i = 0; i < words; i++) {
        placed += (uint32_t)__builtin_popcountll(
            crates.words[i] & (backward ? &board->start : &board->targets)->words[i]);
        for (; open.words[i]; areas++) {
            lw_flood(&open, 64 * (uint64_t)i + (uint64_t)__builtin_ctzll(open.words[i]), NULL, NULL,
                     board->stride, words);
        }
    }
    return placed * AREAS_TOLD_APART + LW_MIN(areas, AREAS_TOLD_APART) - 1;
}

static uint32_t stage(void *rules, const void *state, bool backward) {
    const puzzle *self = rules;
    return LW_WITH_WORDS(self->board, find_stage, &self->board, state, backward);
}

typedef struct push {
    uint64_t from;
    int direction;
    uint16_t steps;
} push;

/* The nearest push that leads to this state. */
static push find_push_to(const puzzle *self, position *at, uint32_t hero, const void *state) {
    const lw_crate_board *board = &self->board;
    int words = board->words;
    lw_bitboard from[4];
    uint16_t steps[LW_BOARD_CELLS];
    push best = {.steps = UINT16_MAX};
    find_pushes(board, &at->images[0], hero, from, steps, words);
    for (int direction = LW_UP; direction <= LW_LEFT; direction++) {
        uint64_t step = (uint64_t)board->steps[direction];
        LW_EACH_CELL(cell, &from[direction], words) {
            uint32_t next[LW_COUNT_OF(self->start)];
            move_crate(board, at, cell + step, cell + 2 * step, words);
            pack(self, at, (uint32_t)(cell + step), next, words);
            move_crate(board, at, cell + step, cell + 2 * step, words);
            if (steps[cell] < best.steps && !memcmp(next, state, 8 * (size_t)words + 4)) {
                best = (push){cell, direction, steps[cell]};
            }
        }
    }
    return best;
}

static void spell_walk(const lw_crate_board *board, const lw_bitboard *crates, int from,
                       uint64_t to, uint8_t *spelt) {
    lw_bitboard open = {0};
    uint16_t steps[LW_BOARD_CELLS];
    memset(steps, 0xff, sizeof steps);
    find_open(board, crates, &open, board->words);
    lw_flood(&open, to, &board->floor, steps, board->stride, board->words);
    for (int direction = LW_UP; steps[from];) {
        int next = from + board->steps[direction];
        if (lw_is_floor(board, next) && steps[next] < steps[from]) {
            *spelt++ = (uint8_t)direction;
            from = next;
        } else {
            direction = (direction + 1) & 3;
        }
    }
}

static size_t spell(void *rules, const void *states, size_t count, uint8_t *spelt) {
    const puzzle *self = rules;
    const lw_crate_board *board = &self->board;
    position at = {{board->start}};
    uint32_t hero = board->hero;
    size_t ticks = 0;
    make_images(board, &at, board->words);
    for (size_t i = 1; i < count; i++) {
        push next = find_push_to(self, &at, hero,
                                 (const uint32_t *)states + i * (2 * (size_t)board->words + 1));
        if (spelt) {
            spell_walk(board, &at.images[0], (int)hero, next.from, spelt + ticks);
            spelt[ticks + next.steps] = (uint8_t)next.direction;
        }
        ticks += next.steps + 1U;
        uint64_t step = (uint64_t)board->steps[next.direction];
        hero = (uint32_t)(next.from + step);
        move_crate(board, &at, hero, hero + step, board->words);
    }
    return ticks;
}

static void translate(void *rules, const void *model_state, void *state) {
    const puzzle *self = rules;
    const lw_crate_board *board = &self->board;
    position at = {0};
    uint32_t hero = lw_crate_board_locate(board, model_state, &at.images[0]);
    make_images(board, &at, board->words);
    pack(self, &at, hero, state, board->words);
}

static void release(void *rules) {
    puzzle *self = rules;
    lw_crate_tables_release(&self->tables);
    lw_job_free(self->tables.job, self);
}

bool lw_abridge_to_pushes(lw_scratch *scratch, const uint32_t *state, bool for_any_win,
                          lw_abridgement *abridgement) {
    puzzle *self = lw_job_alloc(scratch->job, 1, sizeof *self);
    if (!self || !lw_crate_board_read(&self->board, scratch->layout, state, !for_any_win) ||
        lw_count_subsets(self->board.target_count, self->board.crate_count) > MOST_ENDS) {
        lw_job_free(scratch->job, self);
        return false;
    }
    const lw_crate_board *board = &self->board;
    self->for_any_win = for_any_win;
    lw_begin_plain_tables(&self->tables, board, scratch->job);
    translate(self, state, self->start);
    *abridgement = (lw_abridgement){.rules = self,
                                    .state_size = 8 * (size_t)board->words + 4,
                                    .start = self->start,
                                    .moves = moves_forward,
                                    .spell = spell,
                                    .bounds = bounds,
                                    .moves_back = moves_back,
                                    .sharpen = sharpen,
                                    .stage = stage,
                                    .translate = translate,
                                    .release = release};
    return true;
}
