/* Moving. Cells are tried column by column, again and again, until nothing more can move. */
#include "puzzlescript/run/machine.h"

#include <string.h>

/* The cell next to this one, or -1 at the edge. */
static int neighbour(const lw_ps_program *program, size_t bit, int direction) {
    lw_cell cell = lw_neighbour(program->cells[bit], direction);
    bool is_inside =
        (unsigned)cell.x < (unsigned)program->width && (unsigned)cell.y < (unsigned)program->height;
    return is_inside ? cell.x * program->height + cell.y : -1;
}

static bool move_one(lw_ps_machine *machine, const lw_ps_layer *layer, size_t from, size_t to) {
    size_t words = machine->program->words;
    uint64_t *first = machine->boards + (size_t)layer->first_board * words;
    uint64_t *end = first + (size_t)layer->board_count * words;
    uint64_t taken = layer->fixed[to / 64];
    for (const uint64_t *board = first; board < end; board += words) {
        taken |= board[to / 64];
    }
    if (taken >> to % 64 & 1) {
        return false;
    }
    for (uint64_t *board = first; board < end; board += words) {
        if (lw_ps_has(board, from)) {
            board[from / 64] ^= (uint64_t)1 << from % 64;
            board[to / 64] |= (uint64_t)1 << to % 64;
            break;
        }
    }
    machine->touched |= layer->flags;
    return true;
}

/* Returns whether another pass could move more. */
static bool move_pass(lw_ps_machine *machine, const lw_ps_layer *layer) {
    size_t words = machine->program->words;
    bool any_moved = false;
    bool any_blocked = false;
    for (size_t word = 0; word < words; word++) {
        uint64_t *going = machine->boards + (size_t)layer->first_movement * words + word;
        uint64_t sideways = going[LW_RIGHT * words] | going[LW_LEFT * words];
        uint64_t back = going[LW_DOWN * words] | going[LW_LEFT * words];
        for (uint64_t bits = going[LW_UP * words] | sideways | back; bits; bits &= bits - 1) {
            int place = __builtin_ctzll(bits);
            size_t direction = (sideways >> place & 1) | (back >> place & 1) << 1;
            size_t from = word * 64 + (size_t)place;
            int to = neighbour(machine->program, from, (int)direction);
            if (to >= 0 && move_one(machine, layer, from, (size_t)to)) {
                going[direction * words] ^= (uint64_t)1 << place;
                any_moved = true;
            } else {
                any_blocked = true;
            }
        }
    }
    return any_moved && any_blocked;
}

/* In each cell only the lowest layer that is both stuck and bound counts. */
static uint32_t failed_groups(lw_ps_machine *machine, int index) {
    const lw_ps_program *program = machine->program;
    size_t words = program->words;
    uint32_t failed = 0;
    for (size_t word = 0; word < words; word++) {
        const uint64_t *going =
            machine->boards + (size_t)program->layers[index].first_movement * words + word;
        uint64_t stuck = going[0] | going[words] | going[2 * words] | going[3 * words];
        for (stuck &= ~machine->found[word]; stuck; stuck &= stuck - 1) {
            size_t bit = word * 64 + (size_t)__builtin_ctzll(stuck);
            uint8_t group =
                machine->bound[bit * (size_t)program->game->layer_count + (size_t)index];
            if (group) {
                failed |= (uint32_t)1 << group;
                machine->found[word] |= (uint64_t)1 << bit % 64;
            }
        }
    }
    return failed;
}

uint32_t lw_ps_move(lw_ps_machine *machine) {
    const lw_ps_program *program = machine->program;
    size_t words = program->words;
    uint32_t failed = 0;
    if (program->has_rigid) {
        memset(machine->found, 0, words * sizeof *machine->found);
    }
    for (int i = 0; i < program->moving_count; i++) {
        const lw_ps_layer *layer = &program->layers[program->moving_layers[i]];
        if (machine->filled & layer->movement_flags) {
            while (move_pass(machine, layer)) {
            }
            failed |= program->has_rigid ? failed_groups(machine, program->moving_layers[i]) : 0;
            memset(machine->boards + (size_t)layer->first_movement * words, 0,
                   LW_PS_INPUTS * words * sizeof *machine->boards);
        }
    }
    if (program->has_rigid) {
        memset(machine->bound, 0, words * 64 * (size_t)program->game->layer_count);
    }
    machine->filled &= program->object_flags;
    return failed;
}
