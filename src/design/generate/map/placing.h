/* Putting pieces on a map. Each function answers LW_NO when it finds no place. */
#ifndef LW_GENERATE_MAP_PLACING_H
#define LW_GENERATE_MAP_PLACING_H

#include "design/generate/candidate.h"

/* A draft being changed. `old` is NULL while it is first furnished. */
typedef struct lw_placer {
    lw_attempt *attempt;
    const lw_recipe *recipe;
    const lw_materials *materials;
    lw_random *random;
    const lw_candidate *old;
    lw_draft *draft;
    lw_error *error;
} lw_placer;

static inline lw_placer lw_placer_for(lw_attempt *attempt, const lw_candidate *old,
                                      lw_candidate *candidate) {
    const lw_recipe *recipe = attempt->recipe;
    return (lw_placer){attempt, recipe,           &recipe->materials, &attempt->random,
                       old,     candidate->draft, attempt->error};
}

static inline bool lw_chance(const lw_placer *p, int percent) {
    return lw_random_chance(p->random, percent);
}

static inline lw_cell lw_any_cell(const lw_placer *p, const lw_cell_list *cells) {
    return cells->count ? cells->items[lw_random_below(p->random, cells->count)] : LW_NOWHERE;
}

/* Whether the cell is empty or, if the kind is given, has one piece that it may be stacked with. */
bool lw_has_room(const lw_placer *p, lw_cell cell, const lw_kind *kind);

/* A cell with room where a piece of this kind, which may be NULL, is likely to matter; or
 * LW_NOWHERE. */
lw_cell lw_cell_for(const lw_placer *p, const lw_kind *kind);

/* One of the room's pieces of this kind or, for NULL, of any; more often one that the solution has
 * no use for. NULL if there is none. */
const lw_piece *lw_pick_piece(const lw_placer *p, const lw_kind *kind, lw_cell *cell);

/* How many of the kind a map may have. */
int lw_most_of(const lw_placer *p, const lw_kind *kind);

/* With random options. `link` names its channel or pair. */
lw_status lw_put_new(const lw_placer *p, lw_cell cell, const lw_kind *kind, const char *link);
lw_status lw_move_piece(const lw_placer *p, const lw_piece *piece, lw_cell from, lw_cell to);

/* Adds a piece with its twin, and its companion if that is lacking or by chance. */
lw_status lw_add_set(const lw_placer *p, const lw_kind *kind);
lw_status lw_add_set_at(const lw_placer *p, const lw_kind *kind, lw_cell cell);

#endif
