/* A request for levels, checked and with its defaults filled in. Threads share one. */
#ifndef LW_GENERATE_RECIPE_H
#define LW_GENERATE_RECIPE_H

#include "base/error.h"
#include "design/materials.h"
#include "loopwright/generate.h"

enum { LW_MAX_WANTED = 32, LW_MAX_SEQUENCE = LW_MAX_GENERATED_STEPS + 20 };

/* A loop or a walk, held by value. */
typedef struct lw_sequence {
    uint8_t items[LW_MAX_SEQUENCE];
    int count;
} lw_sequence;

typedef enum lw_demand {
    LW_WELCOME, /* a level may do without it */
    LW_NEEDED,  /* as a companion is, or a wall */
    LW_ASKED,   /* by name, so that the level also `requires` it */
} lw_demand;

/* A piece or a command that levels are built from. */
typedef struct lw_wanted {
    const lw_kind *kind;
    char pinned[120]; /* options, as in a legend */
    lw_demand demand;
    bool moves, kills; /* as seen in trial runs */
} lw_wanted;

typedef struct lw_recipe {
    const lw_registry *registry;
    lw_generate_options options; /* a sketch is also the sample, if there is no other */
    lw_materials materials;      /* with no exit if that is ruled out */
    lw_draft *base;              /* the keys that every level has, and any sketch's map */
    int length;                  /* `loop` or `steps` */
    lw_sequence kept;            /* a sketch's solution */
    lw_offer palette[LW_MAX_PALETTE];
    int palette_size;
    lw_loop_shape shape;
    bool thread_safe; /* the rules are */
    lw_wanted wanted[LW_MAX_WANTED];
    int wanted_count;
} lw_recipe;

/* Release it whatever the answer. */
lw_status lw_recipe_prepare(const lw_registry *registry, const lw_generate_options *options,
                            lw_job *job, lw_recipe *recipe, lw_error *error);
void lw_recipe_release(lw_recipe *recipe);

/* Adds a word to the value of a key, unless it is there. */
lw_status lw_add_word(lw_draft *draft, const char *key, const char *word, lw_error *error);

/* ---- wanted.c ---- */

/* NULL when the kind is not wanted. */
const lw_wanted *lw_recipe_wanted(const lw_recipe *recipe, const lw_kind *kind);
bool lw_recipe_rules_out(const lw_recipe *recipe, const lw_kind *kind);

/* Whether a target is wanted, so that levels are about pushing things onto it. */
bool lw_recipe_stows(const lw_recipe *recipe);

/* From `with`, `without`, the goals and the sample. */
lw_status lw_gather_wanted(lw_recipe *recipe, lw_error *error);

/* For when those make no level that the rules accept. */
lw_status lw_widen_wanted(lw_recipe *recipe, lw_error *error);

/* ---- probe.c ---- */

/* Plays some random maps, to learn what the wanted kinds do. `level` gets one of them, which says
 * what the keys mean. LW_NO, with the rules' reason in `error`, if they accept none. */
lw_status lw_probe(lw_recipe *recipe, lw_job *job, lw_level **level, lw_error *error);

#endif
