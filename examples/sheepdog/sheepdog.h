/* Sheepdog: a game with rules and sprites of its own, and none of the built-in kinds.
 *
 * The dog walks. A sheep that then has the dog beside it steps away, if it can. A bark does the
 * same to every sheep in a straight line from the dog, however far. Each pen is to hold a sheep. */
#ifndef SHEEPDOG_H
#define SHEEPDOG_H

#include <loopwright/ruleset.h>

extern const lw_ruleset sheepdog_ruleset;
extern const char sheepdog_sprites[];

#endif
