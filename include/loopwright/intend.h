/* Stating which ways a level is meant to be won. */
#ifndef LOOPWRIGHT_INTEND_H
#define LOOPWRIGHT_INTEND_H

#include "level.h"

/* Makes a copy of the level's draft in which the way that these commands take is intended, by one
 * more `solution` line, or is not, by the loss of the lines that take it. No other `solution` line
 * changes. LW_NO, with no draft, if the commands do not win.
 *
 * A `routes` key follows the number of intended ways if it allowed no more than those. A level with
 * neither key gains `routes: 1`. */
LW_API lw_status lw_intend(const lw_level *level, lw_commands commands, bool intended, lw_job *job,
                           lw_draft **draft, lw_error *error);

#endif
