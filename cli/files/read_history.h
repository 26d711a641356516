/* What each file held when this command first read it, so that a long command cannot write over an
 * edit that was saved in the meantime. Any thread may call these. */
#ifndef CLI_FILES_READ_HISTORY_H
#define CLI_FILES_READ_HISTORY_H

#include "loopwright/base.h"

/* Nothing is noted outside these. */
void cli_history_begin(void);
void cli_history_end(void);

/* False when out of memory. */
bool cli_note_read(const char *path, const void *bytes, size_t size);
/* This command has written the file itself, so what it read there no longer counts. */
void cli_note_written(const char *path);

/* Whether the file was read, and now holds something else or is gone. */
bool cli_has_changed(const char *path);

#endif
