/* A job counts the memory of its searches. This holds all the rest to --memory too: files, drafts,
 * levels, pictures and reports. Past it an allocation fails, which the library survives. */
#ifndef CLI_PROCESS_MEMORY_LIMIT_H
#define CLI_PROCESS_MEMORY_LIMIT_H

#include "loopwright/base.h"

/* Before any thread is started. */
void cli_limit_memory(size_t bytes);

/* Rewrites the message of an LW_E_MEMORY to say which ran out: the limit, or the system. */
void cli_explain_memory(lw_error *error);

#endif
