/* Every call that the page can make. NAME is the function `web_NAME`, and has its types in the
 * `Calls` interface of src/core/calls.ts. */
#ifndef WEB_CALLS_H
#define WEB_CALLS_H

#include "bridge.h"

/* clang-format off */
#define WEB_CALLS(X) \
    X(preview) \

/* clang-format on */

#define WEB_DECLARE(name) lw_status web_##name(web_call *call);
WEB_CALLS(WEB_DECLARE)

#endif
