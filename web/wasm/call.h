/* One call from the page to the library: texts in, one JSON value out. */
#ifndef WEB_CALL_H
#define WEB_CALL_H

#include "base/json.h"
#include "base/text.h"
#include "loopwright/loopwright.h"

typedef struct web_call {
    const lw_registry *registry; /* lasts as long as the module */
    lw_job *job;                 /* this call's limits; it ends with the call */
    const lw_span *args;         /* each is followed by a NUL */
    int arg_count;
    lw_json *json;   /* takes at most one value, with a NULL key; read on LW_OK and LW_NO */
    lw_error *error; /* thrown as a CoreError on LW_INVALID and LW_STOPPED */
} web_call;

/* The limits of every job in the page. */
lw_job_options web_job_options(void);

/* An argument that was left out is "", or 0. Booleans arrive as 0 and 1. */
lw_span web_span(const web_call *call, int index);
const char *web_text(const web_call *call, int index);
int64_t web_int(const web_call *call, int index);
lw_status web_level(const web_call *call, int index, lw_level **level);
lw_status web_pack(const web_call *call, int index, lw_pack **pack);
/* As lw_commands_read, but there may be none. */
lw_status web_commands(const web_call *call, int index, const lw_level *level,
                       lw_commands *commands);

/* For the answer of a search on a level that loaded. It can be played, so a refusal is the solver's
 * limit and no fault of the level's. */
lw_status web_search_status(const web_call *call, lw_status status);

/* What outlives a call is handed to the page as a number, and comes back as an argument. */
void web_json_handle(lw_json *json, const char *key, const void *object);
void *web_handle(const web_call *call, int index);

/* Answers with JSON text from the library, and frees it. NULL is out of memory. */
lw_status web_answer(web_call *call, char *json);
/* The same for any other text, as a string. */
lw_status web_answer_text(web_call *call, char *text);

#endif
