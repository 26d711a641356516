/* What curating and the coverage table need to know about each level of a pack. */
#ifndef LW_CURATE_PROFILE_H
#define LW_CURATE_PROFILE_H

#include "base/job.h"
#include "loopwright/design.h"
#include "loopwright/generate.h"

/* Kinds, by their numbers in the registry. */
typedef struct lw_kind_set {
    uint64_t words[LW_MAX_KINDS / 64];
} lw_kind_set;

static inline bool lw_kind_set_has(const lw_kind_set *set, int kind) {
    return set->words[kind / 64] >> kind % 64 & 1;
}

static inline void lw_kind_set_add(lw_kind_set *set, int kind) {
    set->words[kind / 64] |= (uint64_t)1 << kind % 64;
}

enum { LW_SHAPE_MEASURES = 6 };

typedef struct lw_profile {
    lw_level *level;
    bool is_known;               /* it has a verdict, and the job did not stop first */
    bool winnable, passes_check; /* what follows is known only if it is winnable */
    uint64_t fingerprint;
    int64_t routes;           /* -1 past LW_MAX_WAYS */
    size_t length;            /* of the shortest solution */
    lw_difficulty difficulty; /* comparable only within a mode */
    /* The kinds on its map, and the commands of its solution other than plain steps. */
    lw_kind_set mechanics;
    /* What a player has to learn: the same, less enemies and exits that only stand there, with all
     * turns as one, and with kinds that come in pairs as one. */
    lw_kind_set ideas;
    int idea_count;
    int shape[LW_SHAPE_MEASURES]; /* of its solution, each on a scale of about 0 to 12 */
} lw_profile;

typedef struct lw_profiles {
    lw_profile *items; /* one for each level of the pack */
    int count;
    /* Keeps alive the registry that numbers their kinds: the first level's, which a game brings. */
    lw_draft *kinds;
} lw_profiles;

/* Takes over the profiles, which are those of the pack's levels. */
lw_status lw_coverage_adopt(const lw_pack *pack, lw_profiles *profiles, lw_coverage **coverage,
                            lw_error *error);

/* Release them whatever the answer. After LW_STOPPED, some may still be known. */
lw_status lw_profile_pack(const lw_pack *pack, const lw_registry *registry, lw_job *job,
                          lw_profiles *profiles, lw_error *error);
void lw_profiles_release(lw_profiles *profiles);

#endif
