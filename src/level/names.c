/* The names that the enumerations of kinds have in JSON and in messages. */
#include "base/memory.h"
#include "loopwright/kind.h"

const char *lw_category_name(lw_category category) {
    static const char *const names[] = {"command", "tile", "item", "actor", "goal"};
    return LW_NAME_OF(names, category);
}

const char *lw_role_name(lw_role role) {
    static const char *const names[] = {"enemy", "object", "villager", "player"};
    return LW_NAME_OF(names, role);
}

const char *lw_option_type_name(lw_option_type type) {
    static const char *const names[] = {"choice", "direction", "number", "channel",
                                        "pair",   "pattern",   "loop",   "colour"};
    return LW_NAME_OF(names, type);
}
