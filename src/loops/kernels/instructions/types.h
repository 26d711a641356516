/* Vectors of VECTOR_BYTES, on which C's operators work lane by lane. Each file beside this one
 * defines VECTOR_BYTES and TARGET (how functions are declared), and then what operators cannot do:
 *
 *   sixteen_bytes(from)       those bytes, again and again
 *   shuffle(table, at)        table[at] within each 16 bytes, where `at` is below 16; 0 from 128
 *   join_pairs(v, scale)      each lane's first byte, plus its second times `scale`
 *   equal, below              a bit for each 32-bit lane; values are below 2^31
 *   pack(to, bits, v)         stores the chosen lanes side by side, and may write a whole vector
 *
 * Those that shuffle only 16 bytes also define, for sweep/narrow.h:
 *
 *   pick(table, at)           as shuffle, but 0 from 16
 *   byte_bits(v)              a bit for each byte of a comparison's result
 *   load_apart(from, apart)   each 16 bytes from so much further on than the last
 *   zip_low, zip_high         interleave the first, or the last, 8 bytes of each 16 */
#include "base/unroll.h"

#include <stdint.h>
#include <string.h>

#define INLINE LW_UNROLLED TARGET
#define UNROLL LW_UNROLL

typedef uint8_t u8s __attribute__((vector_size(VECTOR_BYTES), may_alias));
typedef uint16_t u16s __attribute__((vector_size(VECTOR_BYTES)));
typedef uint32_t u32s __attribute__((vector_size(VECTOR_BYTES)));
typedef int32_t i32s __attribute__((vector_size(VECTOR_BYTES)));

INLINE u8s load_bytes(const void *from) {
    u8s value;
    memcpy(&value, from, sizeof value);
    return value;
}

INLINE void store_bytes(void *to, u8s value) {
    memcpy(to, &value, sizeof value);
}
