/* The files that the studio may read and write: levels, packs, mappings and assets below a folder.
 */
#ifndef CLI_SERVER_FOLDER_H
#define CLI_SERVER_FOLDER_H

#include "app.h"
#include "base/json.h"

typedef struct studio_folder {
    const cli_app *app;
    char *root; /* with every link resolved, and ending in '/' */
} studio_folder;

enum { STUDIO_VERSION_SIZE = 17 };

/* The latest save. A page that never heard the answer sends it again, and is answered again. */
typedef struct studio_last_save {
    uint64_t request; /* a hash */
    char version[STUDIO_VERSION_SIZE];
} studio_last_save;

typedef enum studio_answer {
    STUDIO_DONE,
    STUDIO_FORBIDDEN, /* outside the folder, or not a file that the studio edits */
    STUDIO_ABSENT,
    STUDIO_CHANGED, /* not the version that the page last saw */
    STUDIO_FAILED,  /* the file or its contents are at fault */
} studio_answer;

lw_status studio_folder_open(studio_folder *folder, const cli_app *app, const char *path,
                             lw_error *error);
void studio_folder_close(studio_folder *folder);

/* By extension. */
bool studio_is_editable(const char *path);
/* Likewise. A game or a Sokoban collection is served whole, and the page finds its levels. */
bool studio_is_collection(const char *path);

bool studio_is_mapping(const char *path);
/* Likewise. A pack's picture or sound, whose text is its bytes in base64. */
bool studio_is_asset(const char *path);

/* The real path of a name's file, for free(); NULL unless the studio may touch it. */
char *studio_locate(const studio_folder *folder, const char *name, lw_error *error);

bool studio_is_absent(const char *path);

/* Makes the folders that a file at this path needs. */
lw_status studio_make_room(char *path, lw_error *error);

/* Appends a file's text, which for a level in any format is .level text. `level` is "", or the
 * "#Cave" of an LDtk level. `notes` is as for cli_read_noted_draft. */
lw_status studio_read_text(const studio_folder *folder, const char *path, const char *level,
                           lw_buffer *text, lw_buffer *notes, lw_error *error);

/* Each adds members to an open JSON object on STUDIO_DONE, and otherwise fills in `error`. A `name`
 * is a path from the folder, and a version stands for a file's exact bytes, and its mapping's. */

/* "version" and "text". */
studio_answer studio_read(const studio_folder *folder, const char *name, lw_json *reply,
                          lw_error *error);

/* "text": a mapping drafted from a file, or from a folder, whose name is "" or ends in '/'. */
studio_answer studio_draft_mapping(const studio_folder *folder, const char *name, lw_json *reply,
                                   lw_error *error);

/* Saves over `version`, or with "" makes a new file. Adds what studio_read now would. */
studio_answer studio_write(const studio_folder *folder, studio_last_save *last, const char *name,
                           const char *version, const lw_buffer *text, lw_json *reply,
                           lw_error *error);

#endif
