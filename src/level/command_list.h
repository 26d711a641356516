/* Lists of the palette's commands. */
#ifndef LW_LEVEL_COMMAND_LIST_H
#define LW_LEVEL_COMMAND_LIST_H

#include "base/text.h"
#include "loopwright/level.h"

/* lw_commands_read. On failure `*fault` points at the word to blame. */
lw_status lw_parse_commands(const lw_level *level, const char *text, lw_commands *commands,
                            const char **fault, lw_error *error);

lw_status lw_find_in_palette(const lw_level *level, lw_span word, uint8_t *index, lw_error *error);

/* As lw_check_commands, but for the beginning of a loop. */
lw_status lw_check_beginning(const lw_level *level, const uint8_t *commands, size_t count,
                             lw_error *error);

/* Whether the level's player may give these commands. */
lw_status lw_check_commands(const lw_level *level, const uint8_t *commands, size_t count,
                            lw_error *error);

#endif
