/* What readers have to say about files that they do read. It changes no answer. Any thread may call
 * these. */
#ifndef CLI_FILES_LEVEL_NOTES_H
#define CLI_FILES_LEVEL_NOTES_H

/* Prints a note on standard error, unless it has been printed. `line` is 0 for the whole file. */
void cli_note(const char *path, int line, const char *text);

/* Takes a JSON object, and gives it back, for free(), with the notes that no earlier one had as its
 * member "notes". NULL when out of memory. */
char *cli_add_notes(char *object);

void cli_notes_end(void);

#endif
