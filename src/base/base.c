#include "loopwright/base.h"

#include <stdlib.h>

const char *lw_version(void) {
    return LW_VERSION;
}

void lw_free(void *memory) {
    free(memory);
}

const char *lw_direction_name(int direction) {
    static const char *const names[] = {"up", "right", "down", "left"};
    return direction >= LW_UP && direction <= LW_LEFT ? names[direction] : NULL;
}
