#include "dynamic_library.h"

#include <dlfcn.h>
#include <string.h>

lw_status cli_open_library(const char *file, const cli_import *imports, lw_error *error) {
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
