#ifndef CLI_PROCESS_OPENMP_H
#define CLI_PROCESS_OPENMP_H

#include <stdbool.h>

/* OpenMP ends the process with status 1 when it cannot start a thread, and here that would mean a
 * proof of no. While guarded, any exit() is reported as a stop instead. */
void cli_guard_exit(bool is_guarded);

#endif
