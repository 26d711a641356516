/* A folder that the page has opened itself. It is served by the code of `loopwright studio`. */
#include "calls.h"
#include "files/level_notes.h"
#include "files/read_history.h"
#include "files/unmatched_rules.h"
#include "loopwright/formats.h"
#include "loopwright/image.h"
#include "server/requests.h"

#include <stdlib.h>

typedef struct open_folder {
    cli_app app;
    studio_folder folder;
    studio_session session;
} open_folder;

/* It lasts as long as the module's instance, which is the folder's own. */
lw_status web_folder_open(web_call *call) {
    open_folder *self = calloc(1, sizeof *self);
    lw_registry *registry = self ? lw_registry_create() : NULL;
    lw_status status =
        registry ? studio_folder_open(&self->folder, &self->app, web_text(call, 0), call->error)
                 : lw_fail_memory(call->error);
    if (!registry || status != LW_OK) {
        lw_registry_destroy(registry);
        free(self);
        return status;
    }
    self->app = (cli_app){.registry = registry, .fence = self->folder.root};
    self->session.folder = &self->folder;
    web_json_handle(call->json, NULL, self);
    return LW_OK;
}

lw_status web_folder_ask(web_call *call) {
    open_folder *self = web_handle(call, 0);
    lw_span given = web_span(call, 7);
    lw_buffer body = {0};
    lw_buffer_add(&body, given.at, given.size);
    studio_request request = {web_text(call, 1),
                              web_text(call, 2),
                              web_text(call, 3),
                              web_text(call, 4),
                              web_text(call, 5),
                              web_text(call, 6),
                              &body};
    lw_json_object(call->json, NULL);
    unsigned status = studio_serve(&self->session, &request, call->json, "answer");
    lw_json_uint(call->json, "status", status);
    lw_json_end_object(call->json);
    lw_buffer_release(&body);
    return LW_OK;
}

lw_status web_mapping_check(web_call *call) {
    lw_span text = web_span(call, 0);
    lw_mapping *mapping = NULL;
    lw_status status = lw_mapping_read(call->registry, text.at, text.size, &mapping, call->error);
    lw_mapping_destroy(mapping);
    return status;
}

/* What the program does for a terminal or a long command, and the page has no use for. */

void cli_note(const char *path, int line, const char *text) {}

void cli_count_unmatched_rule(const char *level, const char *mapping, const char *name, int line) {}

bool cli_note_read(const char *path, const void *bytes, size_t size) {
    return true;
}

lw_status lw_picture_png(const lw_picture *picture, lw_job *job, lw_bytes *file, lw_error *error) {
    return lw_fail(error, LW_E_UNSUPPORTED, "the page draws no tileset");
}
