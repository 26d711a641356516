#include "bind/failure.h"

#include "base/buffer.h"

const char *gd_describe_failure(const char *file, const lw_error *error) {
    lw_buffer text = {0};
    if (file && *file) {
        lw_buffer_format(&text, "%s:", file);
    }
    if (error->line) {
        lw_buffer_format(&text, "%d:%d:", error->line, error->column);
    }
    lw_buffer_format(&text, "%s%s", text.size ? " " : "", error->message);
    return gd_pooled_chars(lw_buffer_take(&text));
}

static void print(const char *message) {
    godot.print_error(message, "Loopwright", "addons/loopwright", 0, false);
}

void gd_print_failure(const char *file, const lw_error *error) {
    print(gd_describe_failure(file, error));
}

static int code_for(lw_code code) {
    switch (code) {
    case LW_E_MEMORY:
        return GD_ERR_OUT_OF_MEMORY;
    case LW_E_TIMEOUT:
        return GD_ERR_TIMEOUT;
    case LW_E_CANCELLED:
    case LW_E_GAVE_UP:
        return GD_FAILED;
    case LW_E_ARGUMENT:
        return GD_ERR_INVALID_PARAMETER;
    case LW_E_UNSUPPORTED:
        return GD_ERR_UNAVAILABLE;
    case LW_E_FILE:
        return GD_ERR_FILE_CANT_OPEN;
    case LW_E_RULES:
        return GD_ERR_SCRIPT_FAILED;
    default:
        return GD_ERR_PARSE_ERROR;
    }
}

gd_value gd_error_code(lw_status status, const char *file, const lw_error *error) {
    if (status == LW_OK) {
        return gd_int(GD_OK);
    }
    gd_print_failure(file, error);
    return gd_int(code_for(error->code));
}

gd_value gd_refuse(int code, const char *message) {
    print(message);
    return gd_int(code);
}
