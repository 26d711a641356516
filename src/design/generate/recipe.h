/* A request for levels, checked and with its defaults filled in. Threads share one. */
#ifndef LW_GENERATE_RECIPE_H
#define LW_GENERATE_RECIPE_H

#include "base/error.h"
#include "loopwright/generate.h"

enum { LW_MAX_WANTED = 16, LW_MAX_PLAN = LW_MAX_GENERATED_STEPS + 20 };

/* A solution: a loop or a walk. */
typedef struct lw_plan {
    uint8_t items[LW_MAX_PLAN];
    int count;
} lw_plan;

/* A piece or a command that every level must need. */
typedef struct lw_wanted {
    const lw_kind *kind;
    char pinned[120]; /* options, as in a legend */
    bool asked;       /* by name, so that the level `requires` it; not so a companion or a wall */
} lw_wanted;

typedef struct lw_recipe {
    const lw_registry *registry;
    lw_generate_options options;
    lw_draft *base; /* the keys that every level has, and any sketch's map */
    int length;     /* `loop` or `steps` */
    lw_plan kept;   /* a sketch's solution */
    lw_offer palette[LW_MAX_PALETTE];
    int palette_size;
    lw_wanted wanted[LW_MAX_WANTED];
    int wanted_count;
    bool goal_is_set;
    /* What any level may be built from, wanted or not. */
    const lw_kind *floor, *wall, *player, *enemy, *way_out;
} lw_recipe;

/* Fills in the defaults, and refuses what is out of range. */
lw_status lw_settle_numbers(lw_generate_options *options, lw_error *error);

/* Release it whatever the answer. */
lw_status lw_recipe_prepare(const lw_registry *registry, const lw_generate_options *options,
                            lw_recipe *recipe, lw_error *error);
void lw_recipe_release(lw_recipe *recipe);

/* Adds a word to the value of a key, unless it is there. */
lw_status lw_add_word(lw_draft *draft, const char *key, const char *word, lw_error *error);

/* An enemy that only stands there. */
bool lw_is_plain_enemy(const lw_kind *kind);

/* NULL when the kind is not wanted. */
const lw_wanted *lw_recipe_wanted(const lw_recipe *recipe, const lw_kind *kind);

/* NULL when it has none. */
const lw_kind *lw_recipe_companion(const lw_recipe *recipe, const lw_kind *kind);

/* The goal whose companion this kind is, or NULL. */
const lw_kind *lw_recipe_goal_of(const lw_recipe *recipe, const lw_kind *kind);

#endif
