/* What readers have to say about files that they do read. It goes to standard error, so it changes
 * no answer. Any thread may call these. */
#ifndef CLI_FILES_LEVEL_NOTES_H
#define CLI_FILES_LEVEL_NOTES_H

/* Prints a note, unless it has been printed for this file. */
void cli_note(const char *path, const char *text);

/* As lw_files.unmatched_rule. A rule that no level used is named when the program ends. */
void cli_note_unmatched_rule(const char *mapping, const char *name, int line);

#endif
