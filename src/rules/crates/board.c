#include "rules/crates/board.h"

#include "rules/world_data.h"

#include <string.h>

#define UNREACHED UINT16_MAX

/* The part of the map that the hero's room lies in. */
typedef struct room {
    lw_cell cells[LW_BOARD_CELLS];
    int count, left, top, width, height;
} room;

static bool is_plain_puzzle(const lw_layout *layout) {
    const unsigned crate_flags = LW_PUSHED_BY_HERO | LW_INTERCHANGEABLE;
    bool is_plain = true;
    for (int i = 0; i < layout->info->goal_count; i++) {
        is_plain &= (layout->info->goals[i]->flags & LW_TARGET) != 0;
    }
    for (int i = 0; i < lw_player_of(layout); i++) {
        const lw_kind *kind = layout->actors[i].part.kind;
        is_plain &=
            kind->role == LW_OBJECT && kind->push && (kind->flags & crate_flags) == crate_flags;
    }
    for (size_t i = 1; is_plain && i < layout->tile_count; i++) {
        const lw_kind *kind = layout->tiles[i].part.kind;
        is_plain = !kind->blocks && !kind->enter && !kind->leave;
    }
    return is_plain;
}

static bool is_open(const lw_layout *layout, lw_cell cell) {
    const lw_part *tile = lw_tile_part(layout, cell);
    return tile && !(tile->kind->flags & LW_SOLID);
}

static bool is_target(const lw_layout *layout, lw_cell cell) {
    const lw_part *tile = lw_tile_part(layout, cell);
    return tile && tile->kind->flags & LW_TARGET;
}

static bool find_room(room *found, const lw_layout *layout, lw_cell hero) {
    enum { REACH = 62, SIDE = 2 * REACH + 1 };
    bool seen[SIDE][SIDE] = {{false}};
    int right = found->left = hero.x;
    int bottom = found->top = hero.y;
    found->cells[0] = hero;
    found->count = 1;
    seen[REACH][REACH] = true;
    for (int i = 0; i < found->count; i++) {
        lw_cell cell = found->cells[i];
        found->left = LW_MIN(found->left, cell.x);
        found->top = LW_MIN(found->top, cell.y);
        right = LW_MAX(right, cell.x);
        bottom = LW_MAX(bottom, cell.y);
        found->width = right - found->left + 1;
        found->height = bottom - found->top + 1;
        if (LW_MAX(found->width, found->height) > REACH || found->count + 4 > LW_BOARD_CELLS) {
            return false;
        }
        for (int direction = LW_UP; direction <= LW_LEFT; direction++) {
            lw_cell next = lw_neighbour(cell, direction);
            bool *is_seen = &seen[next.y - hero.y + REACH][next.x - hero.x + REACH];
            if (!*is_seen && is_open(layout, next)) {
                *is_seen = true;
                found->cells[found->count++] = next;
            }
        }
    }
    return is_open(layout, hero) && (found->width + 1) * found->height <= LW_BOARD_CELLS;
}

/* -1 outside the room's bounds. */
static int cell_in(const room *in, int x, int y) {
    return x >= 0 && x < in->width && y >= 0 && y < in->height ? y * (in->width + 1) + x : -1;
}

static void add_if_symmetry(lw_crate_board *board, const room *in, unsigned turn) {
    uint16_t *image = board->images[board->symmetry_count];
    LW_EACH_CELL(cell, &board->floor, board->words) {
        int x = (int)cell % board->stride;
        int y = (int)cell / board->stride;
        x = turn & 1 ? in->width - 1 - x : x;
        y = turn & 2 ? in->height - 1 - y : y;
        int to = turn & 4 ? cell_in(in, y, x) : cell_in(in, x, y);
        if (!lw_is_floor(board, to) ||
            lw_has_cell(&board->targets, cell) != lw_has_cell(&board->targets, (uint64_t)to)) {
            return;
        }
        image[cell] = (uint16_t)to;
    }
    board->symmetry_count++;
}

static void count_pushes(lw_crate_board *board, int end) {
    uint16_t *pushes = memset(board->pushes[end], 0xff, sizeof board->pushes[end]);
    uint16_t queue[LW_BOARD_CELLS];
    int count = 0;
    for (int symmetry = 0; symmetry < board->symmetry_count; symmetry++) {
        LW_EACH_CELL(cell, end == LW_TO_TARGETS ? &board->targets : &board->start, board->words) {
            uint16_t image = board->images[symmetry][cell];
            if (pushes[image]) {
                pushes[image] = 0;
                queue[count++] = image;
            }
        }
    }
    for (int i = 0; i < count; i++) {
        for (int direction = LW_UP; direction <= LW_LEFT; direction++) {
            int step = board->steps[direction];
            int to = queue[i] + step;
            int hero = end == LW_TO_TARGETS ? to + step : queue[i] - step;
            if (lw_is_floor(board, to) && lw_is_floor(board, hero) && pushes[to] == UNREACHED) {
                pushes[to] = (uint16_t)(pushes[queue[i]] + 1);
                queue[count++] = (uint16_t)to;
            }
        }
    }
}

/* A crate that is shut away on a target is left out. */
static bool place_crates(lw_crate_board *board, const room *in, const lw_layout *layout,
                         const uint32_t *state) {
    for (int actor = 0; actor < lw_player_of(layout); actor++) {
        lw_cell at = lw_unpack_cell(lw_place_of(layout, state, actor));
        int cell = cell_in(in, at.x - in->left, at.y - in->top);
        if (lw_is_floor(board, cell)) {
            lw_toggle_cell(&board->start, (uint64_t)cell, board->words);
            board->crate_count++;
        } else if (!is_target(layout, at)) {
            return false;
        }
    }
    return board->crate_count <= LW_MIN(board->target_count, LW_MOST_CRATES);
}

bool lw_crate_board_read(lw_crate_board *board, const lw_layout *layout, const uint32_t *state,
                         bool seeks_symmetry) {
    room in;
    lw_cell hero = lw_unpack_cell(lw_place_of(layout, state, lw_player_of(layout)));
    if (!is_plain_puzzle(layout) || !find_room(&in, layout, hero)) {
        return false;
    }
    int stride = board->stride = in.width + 1;
    board->words = (stride * in.height - 1 + 63) / 64;
    memcpy(board->steps, (int[]){-stride, 1, stride, -1}, sizeof board->steps);
    board->hero = (uint16_t)cell_in(&in, hero.x - in.left, hero.y - in.top);
    for (int i = 0; i < in.count; i++) {
        uint64_t cell = (uint64_t)cell_in(&in, in.cells[i].x - in.left, in.cells[i].y - in.top);
        lw_toggle_cell(&board->floor, cell, board->words);
        if (is_target(layout, in.cells[i])) {
            lw_toggle_cell(&board->targets, cell, board->words);
            board->target_count++;
        }
    }
    if (!place_crates(board, &in, layout, state)) {
        return false;
    }
    for (unsigned turn = 0; turn < (seeks_symmetry ? LW_MOST_SYMMETRIES : 1); turn++) {
        add_if_symmetry(board, &in, turn);
    }
    count_pushes(board, LW_TO_TARGETS);
    count_pushes(board, LW_FROM_START);
    LW_EACH_CELL(cell, &board->floor, board->words) {
        if (board->pushes[LW_TO_TARGETS][cell] != UNREACHED &&
            board->pushes[LW_FROM_START][cell] != UNREACHED) {
            lw_toggle_cell(&board->live, cell, board->words);
        }
    }
    uint64_t stranded = 0;
    for (int i = 0; i < board->words; i++) {
        stranded |= board->start.words[i] & ~board->live.words[i];
    }
    return !stranded;
}
