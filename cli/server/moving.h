/* Moving files within the studio's folder. None is ever replaced or destroyed: a deleted one goes
 * to a hidden trash folder. A name that is taken answers STUDIO_CHANGED. */
#ifndef CLI_SERVER_MOVING_H
#define CLI_SERVER_MOVING_H

#include "server/folder.h"

/* Refuses to leave a level where it would read otherwise, away from its mapping or tileset. */
studio_answer studio_move(const studio_folder *folder, const char *name, const char *to,
                          lw_error *error);

/* Adds "trashed": the file's name in the trash, by which it is restored. */
studio_answer studio_trash(const studio_folder *folder, const char *name, lw_json *reply,
                           lw_error *error);
studio_answer studio_restore(const studio_folder *folder, const char *name, const char *trashed,
                             lw_error *error);

#endif
