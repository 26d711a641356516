#ifndef LW_LEVEL_REGISTRY_H
#define LW_LEVEL_REGISTRY_H

#include "base/text.h"
#include "loopwright/ruleset.h"

enum {
    LW_COMMAND_KINDS = 1 << LW_COMMAND,
    LW_PIECE_KINDS = 1 << LW_TILE | 1 << LW_ITEM | 1 << LW_ACTOR,
    LW_GOAL_KINDS = 1 << LW_GOAL,
};

/* Each draft does these, so that a registry that is to outlast its maker can. */
void lw_registry_hold(const lw_registry *registry);
void lw_registry_let_go(const lw_registry *registry);

/* Finds a kind among some categories, or says what was probably meant. `noun` is for the message.
 */
lw_status lw_registry_lookup(const lw_registry *registry, lw_span name, unsigned categories,
                             const char *noun, const lw_kind **kind, lw_error *error);

/* The kind that a glyph stands for with no legend line, and its options; or NULL. */
const lw_kind *lw_registry_glyph(const lw_registry *registry, uint32_t glyph, const char **options);

/* LW_UP to LW_LEFT for their names, or else LW_NO_DIRECTION. */
int lw_direction_of_word(const char *name);

/* The index of the kind's first option of this type, or -1. */
int lw_kind_option_of_type(const lw_kind *kind, lw_option_type type);

#endif
