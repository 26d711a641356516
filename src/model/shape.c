#include "loopwright/shape.h"

#include "base/memory.h"

#define MOST_LOOPS ((uint64_t)1 << 63)

int lw_free_slots(const lw_loop_shape *shape, int first, int end) {
    int count = 0;
    for (int place = first; place < end; place++) {
        count += lw_fixed_at(shape, place) == LW_FREE_SLOT;
    }
    return count;
}

int lw_stock_left(const lw_loop_shape *shape, const uint8_t *commands, int count, int command) {
    int left = lw_stock_of(shape, command);
    for (int place = 0; place < LW_MAX(count, shape->slot_count); place++) {
        left -= (place < count ? commands[place] : shape->slots[place]) == command;
    }
    return left;
}

bool lw_shape_allows(const lw_model *model, const uint8_t *commands, size_t count) {
    const lw_loop_shape *shape = &model->shape;
    bool fits = count <= LW_MAX_LOOP && (!shape->slot_count || count == (size_t)shape->slot_count);
    for (int place = 0; fits && place < (int)count; place++) {
        fits = commands[place] < model->palette_size &&
               lw_slot_takes(shape, place, commands[place]) &&
               lw_stock_left(shape, commands, (int)count, commands[place]) >= 0;
    }
    return fits;
}

/* sum + a * b, or UINT64_MAX past MOST_LOOPS. */
static uint64_t add_product(uint64_t sum, uint64_t a, uint64_t b) {
    return sum > MOST_LOOPS || a > (MOST_LOOPS - sum) / b ? UINT64_MAX : sum + a * b;
}

uint64_t lw_shape_loops(const lw_model *model, int length) {
    const lw_loop_shape *shape = &model->shape;
    if (length < 1 || length > LW_MAX_LOOP || (shape->slot_count && length != shape->slot_count)) {
        return 0;
    }
    int free_slots = lw_free_slots(shape, 0, length);
    if (!shape->has_stock) {
        uint64_t loops = 1;
        while (free_slots-- > 0) {
            loops = add_product(0, loops, (uint64_t)model->palette_size);
        }
        return loops;
    }
    uint64_t rows[LW_MAX_LOOP + 1] = {1}; /* [n]: rows of n, of the commands so far */
    for (int command = 0; command < model->palette_size; command++) {
        int left = lw_stock_left(shape, NULL, 0, command);
        if (left < 0) {
            return 0;
        }
        for (int size = free_slots; size > 0; size--) {
            uint64_t placings = 1;
            for (int copies = 1; copies <= LW_MIN(left, size); copies++) {
                placings = placings * (uint64_t)(size - copies + 1) / (uint64_t)copies;
                rows[size] = add_product(rows[size], rows[size - copies], placings);
            }
        }
    }
    return rows[free_slots];
}
