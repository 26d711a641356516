/* Drafting a mapping asks for the default of every variable that a script exports. */
#include "support/foreign.h"

#include "base/text.h"

static lw_status read_script(void *user, const char *path, char **bytes, size_t *size,
                             lw_error *error) {
    const lw_span *script = user;
    *size = script->size;
    *bytes = lw_duplicate(script->at, script->size);
    return LW_OK;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    lw_source source = test_source("[gd_resource][ext_resource path=\"res://a.gd\" id=1]"
                                   "[resource]script = ExtResource(1)",
                                   NULL);
    source.files = (lw_files){read_script, .user = &(lw_span){(const char *)data, size}};
    char *text;
    lw_mapping_draft(&source, &text, NULL);
    lw_free(text);
    return 0;
}
