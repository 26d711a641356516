/* What the page asks of a folder. The server carries these over HTTP, and the page has them
 * compiled in for a folder that it opens itself. */
#ifndef CLI_SERVER_REQUESTS_H
#define CLI_SERVER_REQUESTS_H

#include "server/listing.h"

/* What is remembered between requests. Start with only the folder, and release the listing. */
typedef struct studio_session {
    const studio_folder *folder;
    studio_listing listing;
    studio_last_save last_save;
} studio_session;

/* As in docs/studio.md. What was not given is "". */
typedef struct studio_request {
    const char *method, *path;
    const char *name, *version, *to, *trashed;
    const lw_buffer *body; /* `failed` if it was too large */
} studio_request;

/* Writes the reply as a JSON object, and returns its HTTP status. */
unsigned studio_serve(studio_session *session, const studio_request *request, lw_json *reply,
                      const char *key);

#endif
