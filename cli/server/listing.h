/* The list of a folder's levels, its packs and the assets that lie with those, which the page asks
 * for every second. */
#ifndef CLI_SERVER_LISTING_H
#define CLI_SERVER_LISTING_H

#include "server/folder.h"

/* Only parsing a .tres or a map tells whether it is a level, so what was learnt of each file is
 * kept until it changes. Start from {0}. */
typedef struct studio_listing {
    struct studio_listed *files;
    size_t count;
    uint64_t mappings; /* changes when any mapping does */
} studio_listing;

void studio_listing_release(studio_listing *listing);

/* Adds "folder", and "files": each with "name" and a "stamp" that changes when the file does.
 * "mappings" and "unread" are names; the second, of other tools' files that gave no level. */
studio_answer studio_list(const studio_folder *folder, studio_listing *listing, lw_json *reply,
                          lw_error *error);

#endif
