/* Presents a script's rules to the searches as models. Its functions are for the searching thread;
 * whatever touches the script goes through the relay. */
#ifndef GD_OWN_RULES_HOST_H
#define GD_OWN_RULES_HOST_H

#include "loopwright/design.h"
#include "own_rules/relay.h"
#include "own_rules/vocabulary.h"

typedef struct gd_host {
    lw_job *job;
    gd_relay *relay; /* NULL when the search runs on the caller's thread */
    /* Either a LoopwrightRules as it stands, or the vocabulary whose script builds one for a map.
     */
    gd_value rules;
    gd_vocabulary *vocabulary;
    size_t most_states;
    int64_t spot_checks; /* for the first model; the others are its variations */

    /* The first failure of the script, which stops the job and outranks what the search says. */
    lw_status status;
    lw_error failure;
} gd_host;

/* For ready-made rules, its `build` takes no draft. */
lw_rules_source gd_host_source(gd_host *host);

#endif
