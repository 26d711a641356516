/* Serves the page and a folder to this computer's own browser, and to nothing else. */
#ifndef CLI_SERVER_SERVER_H
#define CLI_SERVER_SERVER_H

#include "base/text.h"
#include "server/folder.h"

typedef struct studio_server studio_server;

/* Listens on 127.0.0.1, on a thread of its own. Port 0 is any that is free. The folder and the page
 * must outlive the server. */
lw_status studio_server_start(const studio_folder *folder, lw_span page, int port,
                              studio_server **server, lw_error *error);
void studio_server_stop(studio_server *server);

/* The studio's address, with this run's token in it. */
const char *studio_server_address(const studio_server *server);

/* An address that leads there once only. It is the one to put on a command line, which other users
 * of the computer can read. */
const char *studio_server_invitation(const studio_server *server);

#endif
