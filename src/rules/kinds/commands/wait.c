#include "rules/builtin.h"

const lw_kind lw_wait_kind = {
    .name = "wait",
    .category = LW_COMMAND,
    .summary = "Lets a tick pass.",
    .companion = "spikes",
    .flags = LW_PLAIN | LW_SPARES_ENEMIES,
    .direction = LW_NO_DIRECTION,
};
