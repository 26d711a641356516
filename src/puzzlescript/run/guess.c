#include "puzzlescript/run/guess.h"

#include "puzzlescript/run/machine.h"

#include <stdlib.h>

/* Past this many cells, the rest are counted and not measured. */
enum { MOST_CELLS = 24, TICKS_FOR_A_CELL = 3 };

typedef struct cell_list {
    lw_cell items[MOST_CELLS];
    int count;
} cell_list;

typedef struct position {
    const lw_ps_program *program;
    const uint64_t *state;
    cell_list heroes;
} position;

static uint64_t cells_of_any(const position *self, lw_ps_objects objects, size_t word) {
    uint64_t cells = 0;
    for (int i = 0; i < objects.count; i++) {
        cells |= lw_ps_cells_of(self->program, self->state, objects.items[i], word);
    }
    return cells;
}

static void list_cells(const position *self, cell_list *list, size_t word, uint64_t cells) {
    for (; cells && list->count < MOST_CELLS; cells &= cells - 1) {
        list->items[list->count++] =
            self->program->cells[word * 64 + (size_t)__builtin_ctzll(cells)];
    }
    list->count += __builtin_popcountll(cells);
}

/* The least from any of `from` to any of `to`; 0 if there are none. */
static int distance(const lw_cell *from, int from_count, const cell_list *to) {
    int least = from_count && to->count ? INT32_MAX : 0;
    for (int i = 0; i < LW_MIN(from_count, MOST_CELLS); i++) {
        for (int j = 0; j < LW_MIN(to->count, MOST_CELLS); j++) {
            least =
                LW_MIN(least, abs(from[i].x - to->items[j].x) + abs(from[i].y - to->items[j].y));
        }
    }
    return least;
}

/* "some X on Y": from an X to a Y. */
static int guess_wanted(const position *self, const lw_ps_cell *cell) {
    cell_list ends[2];
    ends[0].count = ends[1].count = 0;
    for (size_t word = 0; word < self->program->words; word++) {
        for (int i = 0; i < LW_MIN(cell->clause_count, 2); i++) {
            list_cells(self, &ends[i], word,
                       cells_of_any(self, lw_ps_objects_of(cell->clauses[i].before), word));
        }
    }
    bool is_missing = !ends[0].count || (cell->clause_count > 1 && !ends[1].count);
    return is_missing ? self->program->width + self->program->height
                      : distance(ends[0].items, ends[0].count, &ends[1]);
}

/* "no X" and "all X on Y": for each X at fault, from a Y that is free; and the hero's way to one.
 */
static int guess_forbidden(const position *self, const lw_ps_cell *cell) {
    cell_list faults;
    cell_list cures;
    faults.count = cures.count = 0;
    for (size_t word = 0; word < self->program->words; word++) {
        uint64_t subjects = UINT64_MAX;
        for (int i = 0; i < cell->clause_count; i++) {
            subjects &= cells_of_any(self, lw_ps_objects_of(cell->clauses[i].before), word);
        }
        uint64_t places = cells_of_any(self, cell->absent, word);
        list_cells(self, &faults, word, subjects & ~places);
        list_cells(self, &cures, word, places & ~subjects);
    }
    int ticks = TICKS_FOR_A_CELL * faults.count;
    for (int i = 0; i < LW_MIN(faults.count, MOST_CELLS); i++) {
        ticks += distance(&faults.items[i], 1, &cures);
    }
    return ticks + distance(self->heroes.items, self->heroes.count, &faults) / 2;
}

uint32_t lw_ps_guess(const lw_ps_program *program, const uint64_t *state) {
    const lw_ps_game *game = program->game;
    position self = {.program = program, .state = state};
    lw_ps_objects heroes = lw_ps_objects_of(game->any_hero.segments->cells->clauses->before);
    for (size_t word = 0; word < program->words; word++) {
        list_cells(&self, &self.heroes, word, cells_of_any(&self, heroes, word));
    }
    int ticks = 0;
    for (size_t i = 0; i < game->wanted.count; i++) {
        ticks += guess_wanted(&self, game->wanted.items[i].segments->cells);
    }
    for (size_t i = 0; i < game->forbidden.count; i++) {
        ticks += guess_forbidden(&self, game->forbidden.items[i].segments->cells);
    }
    return (uint32_t)ticks;
}
