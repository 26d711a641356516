#include "server/server.h"

#include "base/dynamic_library.h"
#include "server/requests.h"

#include <microhttpd.h>
#include <netinet/in.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/random.h>

/* clang-format off */
#define MICROHTTPD(X) \
    X(MHD_start_daemon) X(MHD_stop_daemon) X(MHD_get_daemon_info) X(MHD_lookup_connection_value) \
    X(MHD_create_response_from_buffer) X(MHD_add_response_header) X(MHD_queue_response) \
    X(MHD_destroy_response)
/* clang-format on */
LW_DYNAMIC_LIBRARY(http_api, MICROHTTPD)

enum { SECRET_BYTES = 16, SECRET_SIZE = 2 * SECRET_BYTES + 1, IDLE_SECONDS = 60 };

/* A browser sends the cookies of every other local server too, whatever their ports. */
enum { MOST_HEADER_BYTES = 1 << 20 };

struct studio_server {
    http_api http;
    struct MHD_Daemon *daemon;
    studio_session session;
    lw_span page;
    char token[SECRET_SIZE], ticket[SECRET_SIZE];
    bool ticket_used;
    char address[96], invitation[96];
};

typedef struct request {
    studio_server *server;
    struct MHD_Connection *connection;
    const char *path, *method;
    lw_buffer *body;
} request;

static const char *lookup(const request *asked, enum MHD_ValueKind kind, const char *name) {
    const char *value =
        asked->server->http.MHD_lookup_connection_value(asked->connection, kind, name);
    return value ? value : "";
}

static const char *argument(const request *asked, const char *name) {
    return lookup(asked, MHD_GET_ARGUMENT_KIND, name);
}

static enum MHD_Result respond(const request *asked, unsigned code, const char *type,
                               lw_span content) {
    const http_api *http = &asked->server->http;
    struct MHD_Response *response = http->MHD_create_response_from_buffer(
        content.size, (void *)content.at, MHD_RESPMEM_MUST_COPY);
    if (!response) {
        return MHD_NO;
    }
    http->MHD_add_response_header(response, "Content-Type", type);
    http->MHD_add_response_header(response, "Cache-Control", "no-store");
    http->MHD_add_response_header(response, "Referrer-Policy", "no-referrer");
    http->MHD_add_response_header(response, "X-Content-Type-Options", "nosniff");
    http->MHD_add_response_header(response, "Content-Security-Policy", "frame-ancestors 'none'");
    if (code == MHD_HTTP_SEE_OTHER) {
        http->MHD_add_response_header(response, "Location", asked->server->address);
    }
    enum MHD_Result queued = http->MHD_queue_response(asked->connection, code, response);
    http->MHD_destroy_response(response);
    return queued;
}

static enum MHD_Result say(const request *asked, unsigned code, const char *message) {
    return respond(asked, code, "text/plain; charset=utf-8", lw_span_of(message));
}

static enum MHD_Result send_page(const request *asked, unsigned code) {
    return respond(asked, code, "text/html; charset=utf-8", asked->server->page);
}

/* Takes the same time wherever the first difference is. */
static bool is_secret(const char *given, const char secret[SECRET_SIZE]) {
    if (strlen(given) != SECRET_SIZE - 1) {
        return false;
    }
    unsigned difference = 0;
    for (int i = 0; i < SECRET_SIZE; i++) {
        difference |= (unsigned)(given[i] ^ secret[i]);
    }
    return difference == 0;
}

/* A site that points its own name at 127.0.0.1 still sends that name. The port is left free so that
 * the studio works through a forwarded one. */
static bool comes_from_here(const request *asked) {
    const char *host = lookup(asked, MHD_HEADER_KIND, "Host");
    const char *origin = lookup(asked, MHD_HEADER_KIND, "Origin");
    lw_span name = lw_span_of(host);
    lw_span port;
    int64_t number;
    if (lw_span_split(name, ':', &name, &port) && !lw_span_number(port, 1, UINT16_MAX, &number)) {
        return false;
    }
    static const char scheme[] = "http://";
    return (lw_span_is(name, "127.0.0.1") || lw_span_is(name, "localhost")) &&
           (!*origin || (strncmp(origin, scheme, strlen(scheme)) == 0 &&
                         strcmp(origin + strlen(scheme), host) == 0));
}

static bool is_for_page(const request *asked) {
    return strcmp(asked->method, "GET") == 0 && strcmp(asked->path, "/") == 0;
}

static enum MHD_Result answer(const request *asked) {
    if (is_for_page(asked)) {
        return send_page(asked, MHD_HTTP_OK);
    }
    studio_request parts = {asked->method,
                            asked->path,
                            argument(asked, "name"),
                            argument(asked, "version"),
                            argument(asked, "to"),
                            argument(asked, "trashed"),
                            asked->body};
    lw_json reply = {0};
    unsigned code = studio_serve(&asked->server->session, &parts, &reply, NULL);
    char *json = lw_buffer_take(&reply.out);
    enum MHD_Result queued =
        json ? respond(asked, code, "application/json", lw_span_of(json)) : MHD_NO;
    free(json);
    return queued;
}

/* Judges a request by its headers, so that a stranger's body is never read. */
static enum MHD_Result admit(const request *asked, void **state) {
    studio_server *server = asked->server;
    if (!comes_from_here(asked)) {
        return say(asked, MHD_HTTP_FORBIDDEN, "The studio answers only its own page.\n");
    }
    if (!server->ticket_used && is_secret(argument(asked, "ticket"), server->ticket)) {
        server->ticket_used = true;
        return say(asked, MHD_HTTP_SEE_OTHER, "");
    }
    if (!is_secret(argument(asked, "token"), server->token)) {
        /* The page holds nothing of the folder. Sending it along lets a share link that was made
         * here, which has no token, open as it would from a file. */
        return is_for_page(asked)
                   ? send_page(asked, MHD_HTTP_FORBIDDEN)
                   : say(asked, MHD_HTTP_FORBIDDEN, "This needs the token of this run.\n");
    }
    lw_buffer *body = calloc(1, sizeof *body);
    if (!body) {
        return MHD_NO;
    }
    lw_buffer_text(body, "");
    *state = body;
    return MHD_YES;
}

/* Called once for the headers, once for each part of the body, and once more at its end. */
static enum MHD_Result on_request(void *server, struct MHD_Connection *connection, const char *path,
                                  const char *method, const char *version, const char *part,
                                  size_t *part_size, void **state) {
    (void)version;
    request asked = {server, connection, path, method, *state};
    if (!asked.body) {
        return admit(&asked, state);
    }
    if (*part_size == 0) {
        return answer(&asked);
    }
    asked.body->failed |= asked.body->size + *part_size > LW_MAX_TEXT;
    if (!asked.body->failed) {
        lw_buffer_add(asked.body, part, *part_size);
    }
    *part_size = 0;
    return MHD_YES;
}

static void on_finished(void *user, struct MHD_Connection *connection, void **state,
                        enum MHD_RequestTerminationCode code) {
    (void)user, (void)connection, (void)code;
    if (*state) {
        lw_buffer_release(*state);
        free(*state);
    }
}

static bool make_secret(char secret[SECRET_SIZE]) {
    unsigned char bytes[SECRET_BYTES];
    if (getentropy(bytes, sizeof bytes) != 0) {
        return false;
    }
    for (int i = 0; i < SECRET_BYTES; i++) {
        snprintf(secret + 2 * i, 3, "%02x", bytes[i]);
    }
    return true;
}

static lw_status listen_on(studio_server *server, int port, lw_error *error) {
    LW_TRY(http_api_open(&server->http, "libmicrohttpd.so.12", error));
    if (!make_secret(server->token) || !make_secret(server->ticket)) {
        return lw_fail(error, LW_E_UNSUPPORTED, "the system gave no random numbers for a token");
    }
    struct sockaddr_in loopback = {.sin_family = AF_INET,
                                   .sin_port = htons((uint16_t)port),
                                   .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
    /* One thread answers every request in turn, so two saves never interleave. */
    server->daemon = server->http.MHD_start_daemon(
        MHD_USE_AUTO_INTERNAL_THREAD, (uint16_t)port, NULL, NULL, on_request, server,
        MHD_OPTION_SOCK_ADDR, &loopback, MHD_OPTION_NOTIFY_COMPLETED, on_finished, NULL,
        MHD_OPTION_CONNECTION_TIMEOUT, (unsigned)IDLE_SECONDS, MHD_OPTION_CONNECTION_MEMORY_LIMIT,
        (size_t)MOST_HEADER_BYTES, MHD_OPTION_END);
    if (!server->daemon) {
        return lw_fail(error, LW_E_BAD_VALUE, "cannot listen on port %d; try another --port", port);
    }
    return LW_OK;
}

lw_status studio_server_start(const studio_folder *folder, lw_span page, int port,
                              studio_server **server, lw_error *error) {
    studio_server *made = calloc(1, sizeof *made);
    if (!made) {
        return lw_fail_memory(error);
    }
    *made = (studio_server){.session.folder = folder, .page = page};
    lw_status status = listen_on(made, port, error);
    if (status != LW_OK) {
        free(made);
        return status;
    }
    port = made->http.MHD_get_daemon_info(made->daemon, MHD_DAEMON_INFO_BIND_PORT)->port;
    snprintf(made->address, sizeof made->address, "http://127.0.0.1:%d/?token=%s#studio", port,
             made->token);
    snprintf(made->invitation, sizeof made->invitation, "http://127.0.0.1:%d/?ticket=%s", port,
             made->ticket);
    *server = made;
    return LW_OK;
}

void studio_server_stop(studio_server *server) {
    server->http.MHD_stop_daemon(server->daemon);
    studio_listing_release(&server->session.listing);
    free(server);
}

const char *studio_server_address(const studio_server *server) {
    return server->address;
}

const char *studio_server_invitation(const studio_server *server) {
    return server->invitation;
}
