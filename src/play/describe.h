#ifndef LW_PLAY_DESCRIBE_H
#define LW_PLAY_DESCRIBE_H

#include "loopwright/play.h"

/* What a sentence calls a piece of this kind, which may be NULL. */
const char *lw_noun_for(const lw_kind *kind);

#endif
