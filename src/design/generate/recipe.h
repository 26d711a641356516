/* A request for levels, checked and with its defaults filled in. Threads share one. */
#ifndef LW_GENERATE_RECIPE_H
#define LW_GENERATE_RECIPE_H

#include "base/error.h"
#include "design/materials.h"
#include "level/intent/requirement.h"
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
    bool moves;
    bool is_avoided; /* it kills, or the idea forbids something of it: a win need not touch it */
} lw_wanted;

typedef struct lw_recipe {
    const lw_registry *registry;
    lw_generate_options options; /* a sketch is also the sample, if there is no other */
    lw_materials materials;      /* with no exit if that is ruled out */
    lw_draft *base;              /* the keys that every level has, and any sketch's map */
    int length;                  /* `loop` or `steps` */
    bool keeps_size;             /* it was asked for, so maps are not cropped to their runs */
    lw_sequence kept;            /* a sketch's solution */
    lw_offer palette[LW_MAX_PALETTE];
    int palette_size;
    lw_loop_shape shape;
    bool thread_safe; /* the rules are */
    lw_wanted wanted[LW_MAX_WANTED];
    int wanted_count;
    uint32_t verbs_seen; /* a bit for each lw_verb that random play has shown */

    /* What every win must keep to: the `idea_count` entries of the base's `requires`, and then the
     * use of each kind that was asked for and is not avoided. */
    lw_requirements required;
    int idea_count;
    lw_arena texts;
} lw_recipe;

/* Release it whatever the answer. */
lw_status lw_recipe_prepare(const lw_registry *registry, const lw_generate_options *options,
                            lw_job *job, lw_recipe *recipe, lw_error *error);
void lw_recipe_release(lw_recipe *recipe);

static inline bool lw_makes_loops(const lw_recipe *recipe) {
    return recipe->options.mode == LW_MODE_LOOP;
}

/* ---- request/numbers.c ---- */

/* The slots that a player has to fill. */
int lw_unknown_slots(const lw_recipe *recipe);

/* There are so many loops that some win by luck, and that the solver's time matters. */
bool lw_has_long_loops(const lw_recipe *recipe);

/* Fills in the mode, the lengths, the size and the other numbers of the options. */
lw_status lw_settle_numbers(lw_recipe *recipe, lw_error *error);

/* Once the palette is known. */
lw_status lw_refuse_impossible_loops(const lw_recipe *recipe, lw_error *error);

/* ---- request/keys.c ---- */

/* Adds a word to the value of a key, unless it is there. */
lw_status lw_add_word(lw_draft *draft, const char *key, const char *word, lw_error *error);

/* Gives the base the keys that the options, the sample and the game call for. */
lw_status lw_set_keys(lw_recipe *recipe, lw_error *error);

/* Adds the wanted commands to the palette of a level with those keys, and takes out any that are
 * ruled out. LW_NO if that changes nothing. */
lw_status lw_fit_palette(lw_recipe *recipe, const lw_level_info *info, lw_error *error);

/* Learns from such a level what the keys mean. */
lw_status lw_adopt_keys(lw_recipe *recipe, const lw_level *level, lw_error *error);

/* ---- request/wanted.c ---- */

/* NULL when the kind is not wanted. */
const lw_wanted *lw_recipe_wanted(const lw_recipe *recipe, const lw_kind *kind);
bool lw_recipe_rules_out(const lw_recipe *recipe, const lw_kind *kind);

/* The kind that turns a loop from one of two rooms to the other; NULL if there is none to be had.
 */
const lw_kind *lw_paint_for_rooms(const lw_recipe *recipe);

/* From `with`, `without`, the idea, the goals and the sample. */
lw_status lw_gather_wanted(lw_recipe *recipe, lw_error *error);

/* With its companions. LW_NO if it is there already, or cannot be had. */
lw_status lw_welcome(lw_recipe *recipe, const lw_kind *kind, lw_error *error);

/* For when those make no level that the rules accept. */
lw_status lw_widen_wanted(lw_recipe *recipe, lw_error *error);

/* ---- request/idea.c ---- */

/* Adds the options' sentences to the base's `requires`, and reads them all. */
lw_status lw_read_idea(lw_recipe *recipe, lw_error *error);

/* After a probe: welcomes kinds for what the idea leaves unsaid, and completes `required`. */
lw_status lw_complete_idea(lw_recipe *recipe, lw_job *job, lw_error *error);

/* ---- request/probe.c ---- */

/* Plays some random maps, to learn what the wanted kinds do. `level` gets one of them, which says
 * what the keys mean. LW_NO, with the rules' reason in `error`, if they accept none. */
lw_status lw_probe(lw_recipe *recipe, lw_job *job, lw_level **level, lw_error *error);

#endif
