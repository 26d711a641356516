/* A machine's memory, and its boards to and from a state. */
#include "puzzlescript/run/machine.h"

#include <string.h>

static int most_matchers(const lw_ps_program *program) {
    int most = 1;
    for (int late = 0; late < 2; late++) {
        for (int i = 0; i < program->block_count[late]; i++) {
            const lw_ps_block *block = &program->blocks[late][i];
            for (int j = 0; j < block->count; j++) {
                most = LW_MAX(most, block->instructions[j].matcher_count);
            }
        }
    }
    return most;
}

static void *take(uint64_t **next, size_t words) {
    *next += words;
    return *next - words;
}

lw_ps_machine *lw_ps_machine_create(const lw_ps_program *program, lw_job *job) {
    size_t words = program->words;
    size_t all = (size_t)program->board_count * words + LW_PS_SPARE_WORDS;
    size_t objects = (size_t)program->object_boards * words;
    size_t planes = (size_t)program->plane_count * words;
    size_t found = (size_t)most_matchers(program) * words + LW_PS_SPARE_WORDS;
    size_t starts = words * 64 * 2 * sizeof(uint16_t) / sizeof(uint64_t);
    size_t bound = program->has_rigid ? words * 8 * (size_t)program->game->layer_count : 0;
    size_t fired = program->game->source_count / 2 + 1;
    lw_ps_machine *machine = lw_job_alloc(job, 1, sizeof *machine);
    uint64_t *next = lw_job_alloc(
        job, all + 3 * objects + planes + found + words + starts + bound + fired, sizeof *next);
    if (!machine || !next) {
        lw_job_free(job, machine);
        lw_job_free(job, next);
        return NULL;
    }
    machine->program = program;
    machine->job = job;
    machine->boards = memcpy(take(&next, all), program->boards, all * sizeof *next);
    machine->filled = program->object_flags;
    machine->touched = UINT64_MAX;
    machine->found = take(&next, found);
    machine->marked = take(&next, words);
    machine->unpacked_state = take(&next, planes);
    machine->unpacked = take(&next, objects);
    machine->before = take(&next, objects);
    machine->landmark = take(&next, objects);
    machine->starts = take(&next, starts);
    machine->bound = take(&next, bound);
    machine->fired_in = take(&next, fired);
    return machine;
}

void lw_ps_machine_destroy(lw_ps_machine *machine) {
    if (machine) {
        lw_job_free(machine->job, machine->boards);
        lw_job_free(machine->job, machine->matches);
        lw_job_free(machine->job, machine);
    }
}

static inline uint64_t cells_numbered(const lw_ps_layer *layer, const uint64_t *state, size_t words,
                                      int number) {
    uint64_t cells = UINT64_MAX;
    for (int plane = 0; plane < layer->plane_count; plane++) {
        uint64_t unless_set = (uint64_t)(number >> plane & 1) - 1;
        cells &= state[(size_t)(layer->first_plane + plane) * words] ^ unless_set;
    }
    return cells;
}

uint64_t lw_ps_cells_of(const lw_ps_program *program, const uint64_t *state, int object,
                        size_t word) {
    const lw_ps_layer *layer = &program->layers[program->game->objects[object].layer];
    int board = program->board_of[object];
    return board == LW_PS_NO_BOARD ? program->drawn[(size_t)object * program->words + word]
                                   : cells_numbered(layer, state + word, program->words,
                                                    board - layer->first_board + 1);
}

static uint64_t unpack_layer(const lw_ps_program *program, const lw_ps_layer *layer,
                             const uint64_t *state, uint64_t *boards) {
    size_t words = program->words;
    uint64_t filled = 0;
    for (int number = 1; number <= layer->board_count; number++) {
        int board = layer->first_board + number - 1;
        uint64_t any = 0;
        for (size_t word = 0; word < words; word++) {
            any |= boards[(size_t)board * words + word] =
                cells_numbered(layer, state + word, words, number);
        }
        filled |= any ? program->flags[board] : 0;
    }
    return filled;
}

void lw_ps_unpack(lw_ps_machine *machine, const uint64_t *state) {
    const lw_ps_program *program = machine->program;
    size_t size = (size_t)program->plane_count * program->words * sizeof *state;
    if (!machine->has_unpacked || memcmp(machine->unpacked_state, state, size) != 0) {
        memcpy(machine->unpacked_state, state, size);
        machine->has_unpacked = true;
        machine->unpacked_filled = 0;
        for (int i = 0; i < program->changing_count; i++) {
            machine->unpacked_filled |= unpack_layer(
                program, &program->layers[program->changing_layers[i]], state, machine->unpacked);
        }
    }
    memcpy(machine->boards, machine->unpacked, lw_ps_object_bytes(program));
    machine->filled = machine->unpacked_filled;
    machine->touched = 0;
}

void lw_ps_pack(const lw_ps_machine *machine, uint64_t *state) {
    const lw_ps_program *program = machine->program;
    size_t words = program->words;
    for (int i = 0; i < program->changing_count; i++) {
        const lw_ps_layer *layer = &program->layers[program->changing_layers[i]];
        const uint64_t *boards = machine->boards + (size_t)layer->first_board * words;
        for (int plane = 0; machine->touched & layer->flags && plane < layer->plane_count;
             plane++) {
            for (size_t word = 0; word < words; word++) {
                uint64_t cells = 0;
                for (int bit = 1 << plane, number = bit; number <= layer->board_count;
                     number = (number + 1) | bit) {
                    cells |= boards[(size_t)(number - 1) * words + word];
                }
                state[(size_t)(layer->first_plane + plane) * words + word] = cells;
            }
        }
    }
}

int lw_ps_object_at(const lw_ps_program *program, const uint64_t *state, int index, size_t bit) {
    const lw_ps_layer *layer = &program->layers[index];
    if (lw_ps_has(layer->fixed, bit)) {
        const int *object = program->game->layers[index].items;
        while (!lw_ps_has(program->drawn + (size_t)*object * program->words, bit)) {
            object++;
        }
        return *object;
    }
    int number = 0;
    for (int plane = 0; plane < layer->plane_count; plane++) {
        number |= lw_ps_has(state + (size_t)(layer->first_plane + plane) * program->words, bit)
                  << plane;
    }
    return number ? program->object_of[layer->first_board + number - 1] : -1;
}
