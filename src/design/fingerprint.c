#include "loopwright/generate.h"

#include "base/hash.h"
#include "base/memory.h"
#include "base/random.h"

#include <string.h>

enum { SYMMETRIES = 8 };

typedef struct bounds {
    int left, top, right, bottom;
} bounds;

static bounds bounds_of(const lw_draft *draft) {
    bounds box = {LW_MAX_SIDE, LW_MAX_SIDE, -1, -1};
    for (int y = 0; y < lw_draft_height(draft); y++) {
        for (int x = 0; x < lw_draft_width(draft); x++) {
            if (lw_draft_stack(draft, lw_cell_at(x, y)).count) {
                box = (bounds){LW_MIN(box.left, x), LW_MIN(box.top, y), LW_MAX(box.right, x), y};
            }
        }
    }
    return box;
}

static uint64_t hash_kinds(lw_stack stack) {
    uint64_t sum = 0;
    for (int i = 0; i < stack.count; i++) {
        sum += lw_hash(stack.pieces[i]->kind->name, strlen(stack.pieces[i]->kind->name));
    }
    return sum;
}

uint64_t lw_draft_fingerprint(const lw_draft *draft) {
    bounds box = bounds_of(draft);
    /* Sums, because the cells come in another order under each symmetry. */
    uint64_t sums[SYMMETRIES] = {0};
    for (int y = box.top; y <= box.bottom; y++) {
        for (int x = box.left; x <= box.right; x++) {
            uint64_t contents = hash_kinds(lw_draft_stack(draft, lw_cell_at(x, y)));
            for (int i = 0; contents && i < SYMMETRIES; i++) {
                int across = i & 1 ? box.right - x : x - box.left;
                int down = i & 2 ? box.bottom - y : y - box.top;
                int place = i & 4 ? across * LW_MAX_SIDE + down : down * LW_MAX_SIDE + across;
                sums[i] += lw_random_stream(contents, (uint64_t)place).state;
            }
        }
    }
    uint64_t least = UINT64_MAX;
    for (int i = 0; i < SYMMETRIES; i++) {
        least = LW_MIN(least, sums[i]);
    }
    return least;
}
