/* Libraries that are slow to load are opened only by the command that needs them: linking librsvg
 * would cost every run more than a whole solve of most levels. List the functions once:
 *
 *     #define CAIRO(X) X(cairo_create) X(cairo_destroy)
 *     CLI_LATE_LIBRARY(cairo_api, CAIRO)
 *
 * Then cairo_api_open(&api, "libcairo.so.2", error) fills in api.cairo_create and the rest, typed
 * as in the library's own header. */
#ifndef CLI_DYNAMIC_LIBRARY_H
#define CLI_DYNAMIC_LIBRARY_H

#include "base/error.h"

typedef struct cli_import {
    const char *name;
    void *pointer; /* to the function pointer */
} cli_import;

/* `imports` ends with a NULL name. The library stays open. */
lw_status cli_open_library(const char *file, const cli_import *imports, lw_error *error);

/* NOLINTBEGIN(bugprone-macro-parentheses): the arguments are names */
#define CLI_LATE_FIELD(name) __typeof__(name) *name;
#define CLI_LATE_IMPORT(name) {#name, &api->name},
#define CLI_LATE_LIBRARY(type, functions)                                                          \
    typedef struct type {                                                                          \
        functions(CLI_LATE_FIELD)                                                                  \
    } type;                                                                                        \
    static inline lw_status type##_open(type *api, const char *file, lw_error *error) {            \
        const cli_import imports[] = {functions(CLI_LATE_IMPORT){0}};                              \
        return cli_open_library(file, imports, error);                                             \
    }
/* NOLINTEND(bugprone-macro-parentheses) */

#endif
