/* By default OpenMP's threads spin while they wait for each other, which on a busy machine takes
 * the core from the very thread that they wait for. The runtime reads this setting as it starts, so
 * the build links it into the program, where this runs first. */
#include <stdlib.h>

__attribute__((constructor(101))) static void wait_without_spinning(void) {
    setenv("OMP_WAIT_POLICY", "passive", 0);
}
