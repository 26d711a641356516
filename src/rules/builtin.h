/* The table of built-in kinds, in the order that palettes show them. NAME is defined in a file of
 * its own as `const lw_kind lw_NAME_kind`. */
#ifndef LW_RULES_BUILTIN_H
#define LW_RULES_BUILTIN_H

#include "loopwright/level.h"
#include "loopwright/world.h"

/* clang-format off */
#define LW_BUILTIN_KINDS(X) \
    X(up) X(right) X(down) X(left) \
    X(cw) X(ccw) X(flip) \
    X(wait) \
    X(dash) \
    X(jump) \
    X(strike) \
    X(floor) \
    X(wall) \
    X(exit) \
    X(portal) \
    X(rune) \
    X(plate) \
    X(platform) \
    X(spikes) \
    X(crumble) \
    X(conveyor) \
    X(turntable) \
    X(ice) \
    X(gate) \
    X(door) \
    X(target) \
    X(paint) \
    X(key) \
    X(gem) \
    X(player) \
    X(enemy) \
    X(patrol) \
    X(echo) \
    X(guard) \
    X(chaser) \
    X(sentry) \
    X(armoured) \
    X(crate) \
    X(villager) \
    X(defeat) \
    X(rescue) \
    X(escape) \
    X(collect) \
    X(stow) \
    X(fill)
/* clang-format on */

#define LW_DECLARE_KIND(name) extern const lw_kind lw_##name##_kind;
LW_BUILTIN_KINDS(LW_DECLARE_KIND)

/* The ruleset has the usual layers. */
enum { LW_TILE_LAYER, LW_ITEM_LAYER, LW_ACTOR_LAYER, LW_LAYERS };

/* The counters through which kinds meet. */
#define LW_KEYS_HELD "keys"
#define LW_GEMS_LEFT "gems"

#endif
