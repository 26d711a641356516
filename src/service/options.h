/* Reads the values of a request's options. */
#ifndef LW_SERVICE_OPTIONS_H
#define LW_SERVICE_OPTIONS_H

#include "base/text.h"
#include "loopwright/service.h"

/* Refuses options that are not in the table, or not as it says. */
lw_status lw_options_validate(const lw_request *request, const lw_request_option *table,
                              lw_error *error);

static inline bool lw_request_has(const lw_request *request, const char *option) {
    return lw_request_text(request, option);
}

/* Whether it is about walks and not loops. */
bool lw_request_walks(const lw_request *request);

/* Two whole numbers with a mark between them. */
bool lw_read_pair(lw_span text, char between, int64_t least, int64_t most, int64_t pair[2]);

#endif
