/* Making levels, and choosing among them. Both give the same answers on any number of threads and
 * on every platform. docs/generating.md defines the terms. */
#ifndef LOOPWRIGHT_GENERATE_H
#define LOOPWRIGHT_GENERATE_H

#include "pack.h"

/* ---- generate ---- */

#define LW_MAX_GENERATED 100000
#define LW_MIN_GENERATED_SIDE 5
#define LW_MAX_GENERATED_SIDE 24
#define LW_MAX_GENERATED_STEPS 60
#define LW_MAX_EFFORT 1000

/* Zero, or NULL, is the default in every field. */
typedef struct lw_generate_options {
    uint64_t seed;
    int count; /* 1 */

    /* Kinds that every level must need, between commas: tiles, items, actors, commands or goals.
     * Options may be pinned: "portal, plate action=latch". */
    const char *with;
    const char *without; /* kinds that no level may have */
    /* What must happen in every win, as `requires` lines: "a crate goes through a rune". The kinds
     * that it names are brought in, and a sketch's own lines hold too. */
    const char *idea;

    lw_mode mode;      /* LW_MODE_LOOP with no `loop` is the sample's mode, or else the ruleset's */
    int loop;          /* loop mode: commands in the shortest winning loop; 4 */
    int steps;         /* walk mode: the fewest steps that a solution may have; 12 */
    int width, height; /* of the whole map, outer walls included; whatever fits the run */
    const char *commands; /* the palette, as in a level; the mode's own, and any in `with` */
    bool tight_budget;    /* the least that the solution needs, always and not as a last resort */

    /* The shape of the loop. Each of these asks for loop mode. */
    const char *slots, *stock; /* as in a level */
    int gaps;     /* the solution is given in fixed slots, but for this many; `loop` is twice it */
    bool ordered; /* the stock is just the solution's commands; `loop` is 6 */
    bool two_rooms; /* the loop runs through one room and then another; likewise */

    double difficulty; /* up to 10: each level's computed difficulty is within 1 of it; any */
    int effort;        /* finished levels that are compared for each one kept; 4 */

    /* A level to complete, which need not be playable. Its keys stand in for the options above, and
     * a `solution` is kept. Only its empty floor is built on, less the cells that its `locked` key
     * or this `locked` names. */
    const lw_draft *sketch;
    const char *locked;

    /* A playable level to learn from. New levels get its mode, commands and goal, and may have any
     * of its kinds. It shows what walls and heroes are, where the ruleset does not say. By default
     * a sketch is the sample, if the ruleset has no exits. */
    const lw_draft *sample;

    /* Makes only the levels whose number leaves `shard` - 1 when divided by `shards`. */
    int shard, shards;
    /* For joining shards: the `count` texts that they made, by number. Those are kept, and any that
     * repeats an earlier one is made anew, just as in one run with no shards. */
    const char *const *made;
    LW_ROOM_TO_GROW;
} lw_generate_options;

typedef struct lw_generated_level {
    int number;                              /* from 0 to count - 1 */
    lw_level *level;                         /* with a name, its solution and its intent */
    char *text;                              /* the same, as a .level file */
    double difficulty, reasoning, guesswork; /* as in lw_difficulty */
} lw_generated_level;

typedef struct lw_generated {
    lw_generated_level *items; /* by number */
    size_t count;
    uint64_t tried; /* maps */
} lw_generated;

/* Makes levels that have exactly one route (in walk mode, one story), are not trivial, need every
 * kind asked for and every piece that was added, and differ under rotation and mirroring.
 *
 * A request that cannot be met is LW_INVALID where that is plain, and otherwise ends after a
 * bounded search with LW_E_GAVE_UP and a message that says what was lacking. After LW_STOPPED the
 * result holds the levels that were finished, and the best so far of any that was not. Release it
 * whatever the answer. */
LW_API lw_status lw_generate(const lw_registry *registry, const lw_generate_options *options,
                             lw_job *job, lw_generated *generated, lw_error *error);
LW_API void lw_generated_release(lw_generated *generated);

/* Equal for two drafts that have the same kinds on the same cells under some rotation or mirroring,
 * whatever their options, glyphs and keys. */
LW_API uint64_t lw_draft_fingerprint(const lw_draft *draft);

/* ---- curate ---- */

/* Which level of a pack uses which mechanic. */
typedef struct lw_coverage lw_coverage;

typedef struct lw_curate_options {
    int count;              /* levels to pick; 0 for all that are fit */
    int chapter_size;       /* about how many go in a chapter; 0 for 8 */
    lw_coverage **coverage; /* if set, gets the pack's along with it, for no more solving */
    LW_ROOM_TO_GROW;
} lw_curate_options;

/* Picks levels from a pool that vary in mechanics and in the shape of their solutions, and orders
 * them so that difficulty rises within each mode and each mechanic is met alone before it is
 * combined. Levels that fail lw_check, or repeat another, are left out. Every level of the pool
 * needs its text. LW_NO, with no pack, when fewer than `count` are fit, or none. After LW_STOPPED
 * there may be a pack, of those that were solved in time. */
LW_API lw_status lw_curate(const lw_pack *pool, const lw_registry *registry,
                           const lw_curate_options *options, lw_job *job, lw_pack **pack,
                           lw_error *error);

/* Solves every level. The pack and the registry must outlive the result. After LW_STOPPED there may
 * be one, in which a level that was not solved has only its "file", "name", "chapter" and
 * "stopped". */
LW_API lw_status lw_coverage_create(const lw_pack *pack, const lw_registry *registry, lw_job *job,
                                    lw_coverage **coverage, lw_error *error);
LW_API void lw_coverage_destroy(lw_coverage *coverage);

/* For lw_free; NULL when out of memory. The tables are Markdown. The JSON is {"levels": [{"file",
 * "name", "chapter", "mode", "length", "routes", "difficulty", "reasoning", "guesswork", "tries",
 * "gave_up", "mechanics", "introduces"}]}. */
LW_API char *lw_coverage_tables(const lw_coverage *coverage);
LW_API char *lw_coverage_json(const lw_coverage *coverage);

#endif
