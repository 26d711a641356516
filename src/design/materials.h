/* The kinds that give a map its frame, as opposed to its mechanics. A ruleset may declare them, by
 * flags and roles; what it does not declare is learnt from a level. */
#ifndef LW_DESIGN_MATERIALS_H
#define LW_DESIGN_MATERIALS_H

#include "level/intent/happening.h"
#include "level/registry.h"
#include "loopwright/level.h"

typedef struct lw_materials {
    const lw_kind *ground, *wall, *hero, *exit; /* each NULL if the game has none */
    bool is_walled_in; /* so that any bare ground outside the walls is only a margin */
} lw_materials;

/* What is declared. Where that leaves a choice of walls or heroes, the map decides. */
lw_materials lw_materials_of(const lw_draft *draft);

/* The same, and an undeclared hero is the piece that leaves the model's `cell` when it is played.
 */
lw_status lw_learn_materials(const lw_level *level, lw_job *job, lw_materials *materials,
                             lw_error *error);

static inline bool lw_is_wall(const lw_materials *materials, const lw_kind *kind) {
    return kind && (kind == materials->wall || kind->flags & LW_SOLID);
}

static inline bool lw_counts_as_hero(const lw_materials *materials, const lw_kind *kind) {
    return kind && (kind == materials->hero || lw_is_hero(kind));
}

static inline bool lw_is_exit(const lw_materials *materials, const lw_kind *kind) {
    return kind && (kind == materials->exit || kind->flags & LW_WAY_OUT);
}

static inline bool lw_is_decoration(const lw_kind *kind) {
    return kind->flags & LW_DECORATION;
}

static inline bool lw_is_piece_kind(const lw_kind *kind) {
    return kind->category != LW_COMMAND && kind->category != LW_GOAL;
}

/* A cell's pieces, less the ground and any decoration under or over them. */
lw_stack lw_pieces_at(const lw_materials *materials, const lw_draft *draft, lw_cell cell);
bool lw_has_wall(const lw_materials *materials, const lw_draft *draft, lw_cell cell);

/* Whether a piece put on this layer of the cell would take the place of some decoration. */
bool lw_displaces_decoration(const lw_materials *materials, const lw_draft *draft, lw_cell cell,
                             int layer);

/* In a game with no ground, every cell of the map can be stood on. */
bool lw_is_off_map(const lw_materials *materials, const lw_draft *draft, lw_cell cell);

/* Whether a designer might take the piece away: it is not the ground, decoration, a hero or an
 * outer wall. */
bool lw_is_removable(const lw_materials *materials, const lw_draft *draft, lw_cell cell,
                     const lw_piece *piece);

/* The piece's channel or pair, or "". */
const char *lw_link_of(const lw_piece *piece);

/* How many of a kind there are on one channel or pair or, with a NULL `link`, in all. */
int lw_count_pieces(const lw_draft *draft, const lw_kind *kind, const char *link);

/* NULL when it has none. */
const lw_kind *lw_companion_of(const lw_registry *registry, const lw_kind *kind);

/* The first goal whose companion this kind is, or NULL. */
const lw_kind *lw_goal_of(const lw_registry *registry, const lw_kind *kind);

/* Whether a level of this mode that names no palette has the command. */
bool lw_is_default_command(const lw_registry *registry, lw_mode mode, const lw_kind *command);

#endif
