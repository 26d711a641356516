#include "classes/loaded.h"

#include "own_rules/host.h"
#include "own_rules/ruleset.h"

#include <stdlib.h>

gd_loaded *gd_loaded_create(lw_draft *draft) {
    gd_loaded *loaded = draft ? malloc(sizeof *loaded) : NULL;
    if (loaded) {
        *loaded = (gd_loaded){1, .draft = draft};
    } else {
        lw_draft_destroy(draft);
    }
    return loaded;
}

gd_loaded *gd_loaded_share(gd_loaded *loaded) {
    atomic_fetch_add(&loaded->references, 1);
    return loaded;
}

void gd_loaded_forget(gd_loaded *loaded) {
    atomic_fetch_add(&loaded->times_forgotten, 1);
    lw_level_destroy(atomic_exchange(&loaded->spare, NULL));
}

void gd_loaded_release(gd_loaded *loaded) {
    if (loaded && atomic_fetch_sub(&loaded->references, 1) == 1) {
        gd_loaded_forget(loaded);
        lw_level_destroy(loaded->shared);
        lw_draft_destroy(loaded->draft);
        free(loaded);
    }
}

static lw_status begin_again(void *user, lw_error *error) {
    const gd_model_rules *rules = user;
    if (rules->looks) {
        gd_looks_forget(rules->looks);
    }
    return gd_machine_begin(rules->machine, error);
}

lw_status gd_lease_open(gd_lease *lease, gd_loaded *loaded, lw_error *error) {
    *lease = (gd_lease){loaded, loaded->shared, atomic_load(&loaded->times_forgotten)};
    if (lease->level) {
        return LW_OK;
    }
    lease->level = atomic_exchange(&loaded->spare, NULL);
    return lease->level ? gd_call_on_main(begin_again, gd_model_rules_of(lease->level), error)
                        : lw_level_create(loaded->draft, &lease->level, error);
}

void gd_lease_close(gd_lease *lease) {
    lw_level *level = lease->level;
    const gd_model_rules *rules = level ? gd_model_rules_of(level) : NULL;
    if (rules && gd_host_end(rules->machine) &&
        lease->times_forgotten == atomic_load(&lease->loaded->times_forgotten)) {
        level = atomic_exchange(&lease->loaded->spare, level);
    }
    if (level && level != lease->loaded->shared) {
        lw_level_destroy(level);
    }
    *lease = (gd_lease){0};
}
