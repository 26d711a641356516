#include "rules/builtin.h"

static const char *describe(const char *const *option) {
    return "Commands that carry its mark run only on {colour} paint, and otherwise wait.";
}

const lw_kind lw_paint_kind = {
    .name = "paint",
    .category = LW_TILE,
    .summary = "Coloured floor. A command such as cw@red runs only on paint of its colour.",
    .options = {{.name = "colour", .type = LW_OPTION_COLOUR}},
    .flags = LW_PLAIN,
    .describe = describe,
};
