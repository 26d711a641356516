/* Stands between a search and the scripts that it calls on: gets each call to the right thread,
 * keeps the first failure, and finds out whether the rules need real frames. */
#ifndef GD_OWN_RULES_HOST_H
#define GD_OWN_RULES_HOST_H

#include "own_rules/machine/audit.h"

#include <stdatomic.h>

typedef struct gd_host {
    lw_job *job;     /* of the present attempt */
    lw_job *jobs[2]; /* one for each, since a job that has been stopped stays so */
    size_t most_states;
    int64_t spot_checks;
    atomic_bool is_paced; /* every command is played across real frames */

    /* The first failure of a script, which stops the job and outranks what the search says. */
    lw_status status;
    lw_error failure;
} gd_host;

/* The host of this thread's search, or NULL while a game is played. Setting gives the former. */
gd_host *gd_host_now(void);
gd_host *gd_host_set(gd_host *host);

typedef lw_status gd_work(void *user, lw_error *error);

/* Runs work that calls a script: on the main thread or, if paced, here. With no host, a failure is
 * printed. */
lw_status gd_host_call(gd_work *work, void *user);

/* The same, never paced, and with the failure left to the caller. */
lw_status gd_call_on_main(gd_work *work, void *user, lw_error *error);

/* Ends a use of a machine, and says whether it is to be kept for the next. */
bool gd_host_end(gd_machine *machine);
void gd_host_destroy(gd_machine *machine);

/* Runs a search, which takes its job from the host and says what there is to audit, and then the
 * audit. If the rules turn out to need frames it does both again paced or, unless this thread is a
 * worker, refuses. `machine` is NULL if no script is searched. */
typedef lw_status gd_search(void *user, gd_audit *found, lw_error *error);
lw_status gd_host_search(gd_machine *machine, gd_search *search, void *user, lw_error *error);

#endif
