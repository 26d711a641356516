/* Finds the rules of a mapping that no level has a use for. */
#ifndef CLI_FILES_UNMATCHED_RULES_H
#define CLI_FILES_UNMATCHED_RULES_H

#include "app.h"

/* Notes each rule that matched nothing in the levels read so far, nor in those beside them. */
void cli_note_unmatched_rules(const cli_app *app);

#endif
