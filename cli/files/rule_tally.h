/* Counts the levels that had no use for each rule of a mapping. Any thread may call these. */
#ifndef CLI_FILES_RULE_TALLY_H
#define CLI_FILES_RULE_TALLY_H

#include <stdbool.h>

/* As lw_files.unmatched_rule, for the level in the file `level`. */
void cli_count_unmatched_rule(const char *level, const char *mapping, const char *name, int line);

/* Whether some rule of the mapping has matched nothing so far. */
bool cli_has_unmatched_rule(const char *mapping);

/* Notes the rules that matched nothing, and starts afresh. Before that, `look_further` may read
 * more levels through each mapping; `level` is the first that was. */
void cli_settle_tally(void (*look_further)(const void *user, const char *mapping,
                                           const char *level),
                      const void *user);

#endif
