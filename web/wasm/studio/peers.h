/* The other workers that make the same call, as the job's peers. */
#ifndef WEB_STUDIO_PEERS_H
#define WEB_STUDIO_PEERS_H

#include "base/buffer.h"

typedef struct web_peers {
    lw_peers peers;
    lw_buffer heard; /* in the last exchange; to be released */
} web_peers;

const lw_peers *web_peers_open(web_peers *self, int count, int place);

#endif
