/* From what is written to rules that say only what each cell's layers hold, before and after. */
#ifndef LW_PUZZLESCRIPT_COMPILE_COMPILE_H
#define LW_PUZZLESCRIPT_COMPILE_COMPILE_H

#include "base/error.h"
#include "puzzlescript/game.h"

enum { LW_PS_MOST_CELLS = 256, LW_PS_MOST_TERMS = 1024, LW_PS_MOST_BRACKETS = 32 };

/* What may stand before a name, beyond an lw_ps_movement. */
enum {
    LW_PS_NO = LW_PS_RANDOM_DIRECTION + 1,
    LW_PS_RANDOM,
    /* Clockwise from the rule's direction: > v < ^ */
    LW_PS_FORWARD,
    LW_PS_TO_THE_RIGHT,
    LW_PS_BACK,
    LW_PS_TO_THE_LEFT,
    /* Each of these makes a rule for every movement that it covers. */
    LW_PS_PARALLEL,
    LW_PS_PERPENDICULAR,
    LW_PS_HORIZONTAL,
    LW_PS_VERTICAL,
    LW_PS_ORTHOGONAL,
    LW_PS_MOVING,
};

typedef struct lw_ps_term {
    const lw_ps_name *name; /* an object by its first name, or a property */
    uint8_t prefix;
    bool is_after; /* on the right of the arrow */
    uint8_t cell;
} lw_ps_term;

/* Both sides have the same shape. Cells are numbered on through the brackets. */
typedef struct lw_ps_pattern {
    lw_ps_term terms[LW_PS_MOST_TERMS];
    int term_count, cell_count;
    bool is_gap[LW_PS_MOST_CELLS], begins_bracket[LW_PS_MOST_CELLS];
    bool has_replacement;
} lw_ps_pattern;

/* The movements that a prefix from LW_PS_PARALLEL on covers, in order, ending with -1. */
const int8_t *lw_ps_movements_of(int prefix, int direction);

/* Appends every rule that the game's last source means, in these directions, which end with -1.
 * `total` counts rules against the limit. A failure has no place yet. */
lw_status lw_ps_expand(lw_ps_game *game, const lw_ps_pattern *pattern, const int8_t *directions,
                       lw_ps_rules *rules, size_t *total, lw_error *error);

/* Makes a rule's segments from terms with nothing left to choose, sorted by cell. LW_NO if it can
 * never match: `clash` then has two names that one layer cannot hold, if that is why. */
lw_status lw_ps_lower(lw_ps_game *game, const lw_ps_pattern *pattern, bool is_late,
                      lw_ps_rule *rule, const lw_ps_name *clash[2], lw_error *error);

/* The layer of all the name's objects, or -1 if they have several. */
int lw_ps_layer_of(const lw_ps_game *game, const lw_ps_name *name);

lw_status lw_ps_add_rule(lw_ps_rules *rules, lw_ps_rule rule, lw_error *error);

lw_status lw_ps_compile_inputs(lw_ps_game *game, const lw_ps_name *player, lw_error *error);

typedef enum lw_ps_amount { LW_PS_ALL, LW_PS_SOME, LW_PS_NONE } lw_ps_amount;

/* `place` may be NULL, for anywhere. */
lw_status lw_ps_compile_condition(lw_ps_game *game, lw_ps_amount amount, const lw_ps_name *subject,
                                  const lw_ps_name *place, lw_error *error);

/* Works out which objects move or change, and which objects and rules matter. */
lw_status lw_ps_find_roles(lw_ps_game *game, lw_error *error);

#endif
