/* Drafting a mapping from another tool's files on disk. */
#ifndef CLI_FILES_MAPPING_DRAFT_H
#define CLI_FILES_MAPPING_DRAFT_H

#include "app.h"
#include "files/files.h"

/* From a file, or a folder of them. `samples` gets the files that were read, and must be released
 * whatever the answer. `text` is for lw_free. */
lw_status cli_draft_mapping(const cli_app *app, const char *from, cli_paths *samples, char **text,
                            lw_error *error);

#endif
