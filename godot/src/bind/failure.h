/* The library's errors as Godot's. */
#ifndef GD_BIND_FAILURE_H
#define GD_BIND_FAILURE_H

#include "bind/value.h"

/* Values of Godot's Error. */
enum {
    GD_OK = 0,
    GD_FAILED = 1,
    GD_ERR_UNAVAILABLE = 2,
    GD_ERR_OUT_OF_MEMORY = 6,
    GD_ERR_FILE_CANT_OPEN = 12,
    GD_ERR_FILE_UNRECOGNIZED = 15,
    GD_ERR_TIMEOUT = 24,
    GD_ERR_INVALID_PARAMETER = 31,
    GD_ERR_ALREADY_EXISTS = 32,
    GD_ERR_SCRIPT_FAILED = 39,
    GD_ERR_PARSE_ERROR = 43,
    GD_ERR_BUSY = 44,
};

/* "FILE:LINE:COLUMN: MESSAGE", without what is not known. `file` may be NULL. */
const char *gd_describe_failure(const char *file, const lw_error *error);

/* Shows it in the editor's output and on standard error. */
void gd_print_failure(const char *file, const lw_error *error);

/* The Error for a status, printing why unless it is OK. */
gd_value gd_error_code(lw_status status, const char *file, const lw_error *error);

/* Prints a caller's mistake, and returns `code`. */
gd_value gd_refuse(int code, const char *message);

#endif
