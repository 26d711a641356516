#include "rules/builtin.h"

const lw_kind lw_target_kind = {
    .name = "target",
    .category = LW_TILE,
    .summary = "Marks where a crate belongs.",
    .companion = "crate",
    .flags = LW_PLAIN | LW_SPARES_ENEMIES | LW_TARGET,
};
