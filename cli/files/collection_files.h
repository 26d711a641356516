/* Files that hold many levels. "games/fox.txt#3" is the third of one. These print nothing. */
#ifndef CLI_FILES_COLLECTION_FILES_H
#define CLI_FILES_COLLECTION_FILES_H

#include "files/files.h"
#include "loopwright/collection.h"

/* Where "#N" begins in a path that names a level so, or NULL. */
const char *cli_level_number_in(const char *path);

/* Whether a folder's file with this name is to be taken for a collection. */
bool cli_is_collection_file(const char *path);

/* A file's text, whatever it is. Start from {0}, and release `bytes` whatever the answer. */
typedef struct cli_collection {
    lw_buffer bytes;
    lw_collection collection; /* its format may be LW_NO_COLLECTION */
    int level;                /* that the path names, from 0; or -1 */
} cli_collection;

lw_status cli_collection_open(cli_collection *file, const lw_registry *registry, const char *path,
                              lw_error *error);

/* The level that the path names, or else the only one. */
lw_status cli_collection_read(const cli_collection *file, lw_draft **draft, lw_error *error);

/* Whether a file to be written is meant as one, by its extension. */
bool cli_names_collection(const char *path);

/* Whether the draft's text is a PuzzleScript game. */
bool cli_is_of_a_game(const lw_draft *draft);

/* For adding levels after a file's last. If there is no such file, the first of them begins one:
 * the game that it is of, or else a Sokoban collection. Write `bytes` when all are added. */
lw_status cli_collection_begin(cli_collection *file, const lw_registry *registry, const char *path,
                               lw_error *error);
lw_status cli_collection_add(cli_collection *file, const lw_draft *draft, lw_error *error);

/* 0 unless the path is that of a whole collection, which can be read. */
int cli_count_collection_levels(const lw_registry *registry, const char *path);

/* Each of these answers LW_NO for a path that is not a collection's. */

lw_status cli_add_collection_levels(const lw_registry *registry, const char *path, cli_paths *paths,
                                    lw_error *error);
lw_status cli_read_collection_pack(const lw_registry *registry, const char *path, lw_pack **pack,
                                   lw_error *error);
/* With no number, a file of several levels gains the draft as one more. */
lw_status cli_save_into_collection(const lw_registry *registry, const char *path,
                                   const lw_draft *draft, bool overwrite, lw_error *error);

#endif
