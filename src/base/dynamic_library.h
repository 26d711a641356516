/* Libraries that are slow to load are opened only by the command that needs them: linking librsvg
 * would cost every run more than a whole solve of most levels. List the functions once:
 *
 *     #define CAIRO(X) X(cairo_create) X(cairo_destroy)
 *     LW_DYNAMIC_LIBRARY(cairo_api, CAIRO)
 *
 * Then cairo_api_open(&api, "libcairo.so.2", error) fills in api.cairo_create and the rest, typed
 * as in the library's own header. */
#ifndef LW_BASE_DYNAMIC_LIBRARY_H
#define LW_BASE_DYNAMIC_LIBRARY_H

#include "base/error.h"

#include <dlfcn.h>
#include <string.h>

typedef struct lw_library_function {
    const char *name;
    void *pointer; /* to the function pointer */
} lw_library_function;

/* `imports` ends with a NULL name. The library stays open. It is inline, so that only what uses it
 * needs a dynamic linker. */
static inline lw_status lw_open_library(const char *file, const lw_library_function *imports,
                                        lw_error *error) {
    void *library = dlopen(file, RTLD_LAZY | RTLD_LOCAL);
    for (; library && imports->name; imports++) {
        void *function = dlsym(library, imports->name);
        if (!function) {
            break;
        }
        memcpy(imports->pointer, &function, sizeof function);
    }
    if (!library || imports->name) {
        return lw_fail(error, LW_E_UNSUPPORTED, "this needs %s; install it (%s)", file, dlerror());
    }
    return LW_OK;
}

/* NOLINTBEGIN(bugprone-macro-parentheses): the arguments are names */
#define LW_DYNAMIC_FIELD(name) __typeof__(name) *name;
#define LW_DYNAMIC_IMPORT(name) {#name, &api->name},
#define LW_DYNAMIC_LIBRARY(type, functions)                                                        \
    typedef struct type {                                                                          \
        functions(LW_DYNAMIC_FIELD)                                                                \
    } type;                                                                                        \
    static inline lw_status type##_open(type *api, const char *file, lw_error *error) {            \
        const lw_library_function imports[] = {functions(LW_DYNAMIC_IMPORT){0}};                   \
        return lw_open_library(file, imports, error);                                              \
    }
/* NOLINTEND(bugprone-macro-parentheses) */

#endif
