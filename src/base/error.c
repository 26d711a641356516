#include "base/error.h"

#include "base/utf8.h"

#include <stdarg.h>
#include <stdio.h>

static lw_status fail(lw_error *error, lw_code code, int line, int column, const char *format,
                      va_list arguments) {
    if (error) {
        char message[sizeof error->message];
        vsnprintf(message, sizeof message, format, arguments);
        lw_make_printable(message);
        *error = (lw_error){.code = code, .line = line, .column = column};
        snprintf(error->message, sizeof error->message, "%s", message);
    }
    return code <= LW_E_GAVE_UP ? LW_STOPPED : LW_INVALID;
}

lw_status lw_fail(lw_error *error, lw_code code, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    lw_status status = fail(error, code, 0, 0, format, arguments);
    va_end(arguments);
    return status;
}

lw_status lw_fail_at(lw_error *error, lw_code code, int line, int column, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    lw_status status = fail(error, code, line, column, format, arguments);
    va_end(arguments);
    return status;
}

lw_status lw_fail_memory(lw_error *error) {
    return lw_fail(error, LW_E_MEMORY, "out of memory");
}

lw_status lw_locate(lw_status status, lw_error *error, int line, int column) {
    if (status == LW_INVALID && error) {
        error->line = line;
        error->column = line ? column : 0;
    }
    return status;
}

lw_status lw_explain(lw_status status, lw_error *error, const char *format, ...) {
    if (status != LW_INVALID || !error) {
        return status;
    }
    char context[120];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(context, sizeof context, format, arguments);
    va_end(arguments);
    return lw_fail_at(error, error->code, error->line, error->column, "%s: %s", context,
                      error->message);
}

lw_status lw_blame_file(lw_status status, lw_error *error, const char *path) {
    if (status == LW_INVALID && error && error->line) {
        return lw_locate(lw_explain(status, error, "%s:%d", path, error->line), error, 0, 0);
    }
    return lw_explain(status, error, "%s", path);
}
