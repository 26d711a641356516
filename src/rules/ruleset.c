/* The built-in ruleset. */
#include "rules/builtin.h"

lw_registry *lw_registry_create(void) {
#define ADDRESS(name) &lw_##name##_kind,
    static const lw_kind *const kinds[] = {LW_BUILTIN_KINDS(ADDRESS) NULL};
    static const lw_ruleset ruleset = {.kinds = kinds, .ground = "floor"};
    lw_registry *registry;
    lw_registry_create_for(&ruleset, &registry, NULL);
    return registry;
}
