#include "design/suggest/suspects.h"

#include <string.h>

static bool is_same(const lw_loop *a, const lw_loop *b) {
    return a->length == b->length && memcmp(a->commands, b->commands, (size_t)a->length) == 0;
}

void lw_suspect(lw_suspects *suspects, uint64_t change, const lw_loop *loop) {
    if (!loop->length) {
        return;
    }
    suspects->by_change[change % LW_SUSPECT_PLACES] = *loop;
    size_t place = 0;
    while (place + 1 < LW_LATEST_SUSPECTS && !is_same(&suspects->latest[place], loop)) {
        place++;
    }
    memmove(suspects->latest + 1, suspects->latest, place * sizeof *loop);
    suspects->latest[0] = *loop;
}

const lw_loop *lw_nth_suspect(const lw_suspects *suspects, uint64_t change, int index) {
    const lw_loop *own = &suspects->by_change[change % LW_SUSPECT_PLACES];
    index -= own->length > 0;
    if (index < 0) {
        return own;
    }
    return index < LW_LATEST_SUSPECTS && suspects->latest[index].length ? &suspects->latest[index]
                                                                        : NULL;
}
