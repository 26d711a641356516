#include "rules/builtin.h"

const lw_kind lw_dash_kind = {
    .name = "dash",
    .category = LW_COMMAND,
    .summary = "Runs straight ahead until something is in the way.",
    .flags = LW_IGNORES_ROTATION | LW_MOVES_NO_OTHERS | LW_GOES_STRAIGHT | LW_SPARES_ENEMIES,
    .direction = LW_AHEAD,
    .run = lw_world_rush,
};
