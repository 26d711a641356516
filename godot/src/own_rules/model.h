/* A script's rules as a model, whose state is a number in their machine. */
#ifndef GD_OWN_RULES_MODEL_H
#define GD_OWN_RULES_MODEL_H

#include "own_rules/looks.h"

typedef struct gd_model_rules {
    gd_machine *machine;
    gd_looks *looks; /* or NULL */
    uint64_t beat;
} gd_model_rules;

/* With the limits that the script has now. `rules` must outlive it. */
lw_model gd_model_of(gd_model_rules *rules);

#endif
