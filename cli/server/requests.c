#include "server/requests.h"

#include "server/moving.h"

#include <string.h>

static bool is(const studio_request *request, const char *method, const char *path) {
    return strcmp(request->method, method) == 0 && strcmp(request->path, path) == 0;
}

static studio_answer route(studio_session *session, const studio_request *request, lw_json *reply,
                           lw_error *error) {
    const studio_folder *folder = session->folder;
    const char *name = request->name;
    if (is(request, "GET", "/api/files")) {
        return studio_list(folder, &session->listing, reply, error);
    }
    if (is(request, "GET", "/api/file")) {
        return studio_read(folder, name, reply, error);
    }
    if (is(request, "GET", "/api/draft")) {
        return studio_draft_mapping(folder, name, reply, error);
    }
    if (is(request, "POST", "/api/move")) {
        return studio_move(folder, name, request->to, error);
    }
    if (is(request, "DELETE", "/api/file")) {
        return studio_trash(folder, name, reply, error);
    }
    if (is(request, "POST", "/api/restore")) {
        return studio_restore(folder, name, request->trashed, error);
    }
    if (!is(request, "PUT", "/api/file")) {
        lw_fail(error, LW_E_UNSUPPORTED, "the studio has nothing at this address");
        return STUDIO_ABSENT;
    }
    if (request->body->failed || request->body->size > LW_MAX_TEXT) {
        lw_fail(error, LW_E_TOO_LARGE, "a file may be at most %u MB", LW_MAX_TEXT >> 20);
        return STUDIO_FAILED;
    }
    return studio_write(folder, &session->last_save, name, request->version, request->body, reply,
                        error);
}

unsigned studio_serve(studio_session *session, const studio_request *request, lw_json *reply,
                      const char *key) {
    static const unsigned statuses[] = {[STUDIO_DONE] = 200,
                                        [STUDIO_FORBIDDEN] = 403,
                                        [STUDIO_ABSENT] = 404,
                                        [STUDIO_CHANGED] = 409,
                                        [STUDIO_FAILED] = 400};
    lw_error error;
    lw_json_object(reply, key);
    studio_answer outcome = route(session, request, reply, &error);
    if (outcome != STUDIO_DONE) {
        lw_json_error(reply, "error", &error);
    }
    lw_json_end_object(reply);
    return statuses[outcome];
}
