/* Holds a script to its promises, after a search has relied on them. */
#ifndef GD_OWN_RULES_MACHINE_AUDIT_H
#define GD_OWN_RULES_MACHINE_AUDIT_H

#include "own_rules/machine/machine.h"

typedef struct gd_audit {
    /* A report, or nil. The commands in it are played again, from `origin`. */
    gd_value answer;
    uint32_t origin;
    bool repeats;        /* they are loops */
    uint64_t most_plays; /* after which it goes on to no further solution or sample */
    /* Of random play, to show that the rules are deterministic, and turn as they declare. */
    int64_t ticks;
} gd_audit;

lw_status gd_machine_audit(gd_machine *machine, const gd_audit *audit, lw_error *error);

#endif
