#include "process/openmp.h"

#include "loopwright/base.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

static volatile bool guarded;

static void report_exit(void) {
    if (guarded) {
        fflush(stdout);
        fputs("loopwright: stopped: the system has no room for more threads; lower --threads, or "
              "raise ulimit\n",
              stderr);
        _exit(LW_STOPPED);
    }
}

void cli_guard_exit(bool is_guarded) {
    guarded = is_guarded;
}

/* By default OpenMP's threads spin for milliseconds while they wait for each other, which on a busy
 * machine takes the core from the very thread that they wait for. A short spin still spans the gap
 * between two rounds of a search. The runtime reads these settings as it starts, so the build links
 * it into the program, where this runs first. */
__attribute__((constructor(101))) static void prepare(void) {
    if (!getenv("OMP_WAIT_POLICY")) {
        setenv("OMP_WAIT_POLICY", "passive", 0);
        setenv("GOMP_SPINCOUNT", "4000", 0);
    }
    atexit(report_exit);
}
