/* In a level with more in it than a plain puzzle has, one crate can help another: by stopping its
 * slide, filling a portal or holding a plate. This is a looser game that needs no help: a slide may
 * stop anywhere, a teleport may fail, and whatever can open is open. */
#ifndef LW_RULES_CRATES_LOOSE_GAME_H
#define LW_RULES_CRATES_LOOSE_GAME_H

#include "rules/crates/bitboard.h"
#include "rules/scratch.h"

enum { LW_NOT_FLOOR = LW_BOARD_CELLS };

/* One move of the hero, which may be part of a slide. Its cells are floor numbers. */
typedef struct lw_loose_step {
    uint16_t to, from;
    uint16_t entered;  /* the cell beside `from` */
    uint16_t crate_to; /* where the crate on that comes to rest; LW_NOT_FLOOR if it has none */
} lw_loose_step;

typedef struct lw_loose_game {
    const lw_layout *layout;
    lw_job *job;
    int crate_count;
    int floor_count, live_count; /* the first are those from which a crate may reach a target */
    lw_cell cells[LW_BOARD_CELLS];
    bool may_slide_on[LW_BOARD_CELLS]; /* with no new command */
    lw_loose_step *steps;              /* in order of `to` */
    size_t step_count, step_capacity;
    size_t first_steps[LW_BOARD_CELLS + 1];
    uint16_t numbers[]; /* for each cell of the map */
} lw_loose_game;

/* The caller has seen that nothing happens but by the hero's four moves. NULL if the level's goals,
 * promises or size allow no such game, or the job has stopped. */
lw_loose_game *lw_loose_game_create(lw_scratch *scratch);
void lw_loose_game_destroy(lw_loose_game *self);

static inline uint16_t lw_floor_number(const lw_loose_game *self, lw_cell cell) {
    return lw_in_map(self->layout, cell) ? self->numbers[lw_cell_index(self->layout, cell)]
                                         : LW_NOT_FLOOR;
}

#endif
