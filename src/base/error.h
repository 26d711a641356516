#ifndef LW_BASE_ERROR_H
#define LW_BASE_ERROR_H

#include "loopwright/base.h"

#if defined(__GNUC__) && !defined(_WIN32)
#define LW_PRINTF(at, first) __attribute__((format(printf, at, first)))
#else
#define LW_PRINTF(at, first)
#endif

/* Returns from the caller with any status but LW_OK. */
#define LW_TRY(call)                                                                               \
    do {                                                                                           \
        lw_status tried_ = (call);                                                                 \
        if (tried_ != LW_OK) {                                                                     \
            return tried_;                                                                         \
        }                                                                                          \
    } while (0)

/* Each fills in `error` and returns the status that goes with the code. Users' text is safe in the
 * message: control characters and broken UTF-8 are replaced. */
lw_status lw_fail(lw_error *error, lw_code code, const char *format, ...) LW_PRINTF(3, 4);
lw_status lw_fail_at(lw_error *error, lw_code code, int line, int column, const char *format, ...)
    LW_PRINTF(5, 6);
lw_status lw_fail_memory(lw_error *error);

/* Gives a failure its place, and passes `status` on. */
lw_status lw_locate(lw_status status, lw_error *error, int line, int column);

/* Puts "CONTEXT: " before a failure's message. */
lw_status lw_explain(lw_status status, lw_error *error, const char *format, ...) LW_PRINTF(3, 4);

/* Moves a failure's line into its message, after the name of the file that it is in. */
lw_status lw_blame_file(lw_status status, lw_error *error, const char *path);

#endif
