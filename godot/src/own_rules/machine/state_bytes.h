/* A script's states as bytes, which take a fraction of the memory of Variants. Equal states give
 * equal bytes. */
#ifndef GD_OWN_RULES_MACHINE_STATE_BYTES_H
#define GD_OWN_RULES_MACHINE_STATE_BYTES_H

#include "base/buffer.h"
#include "bind/value.h"

/* Once, when the library is loaded. */
void gd_state_bytes_prepare(void);

/* Appends a value. False unless it is plain data: objects are compared by identity, so a state that
 * held one would hide its changes. */
bool gd_state_write(gd_value *value, lw_buffer *bytes);

/* What that wrote, as a new value with the same types. */
gd_value gd_state_read(const void *bytes);

#endif
