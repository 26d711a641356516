#ifndef LW_RULES_LOOK_H
#define LW_RULES_LOOK_H

#include "rules/world_data.h"

lw_looks lw_layout_looks(const lw_layout *layout);

/* Records how the board is shown before a tick that sends events. */
void lw_remember_looks(lw_world *world);

/* Sends a LOOK event for each piece whose variant has changed since it was last shown. */
void lw_note_looks(lw_world *world);

#endif
