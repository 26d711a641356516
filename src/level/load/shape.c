/* The keys that give loops a shape: `slots` and `stock`. Each replaces what the model has. */
#include "loopwright/shape.h"
#include "level/command_list.h"
#include "level/load/load.h"

#include <string.h>

static lw_status add_slot(const lw_level *level, lw_span word, lw_loop_shape *shape,
                          lw_error *error) {
    if (shape->slot_count == LW_MAX_LOOP) {
        return lw_fail(error, LW_E_TOO_LARGE, "a loop has at most %d slots", LW_MAX_LOOP);
    }
    bool is_free = *word.at == '?';
    if (is_free && word.size > 1) {
        return lw_fail(error, LW_E_BAD_VALUE, "put spaces between slots, as in '? ? right'");
    }
    uint8_t command = 0;
    LW_TRY(is_free ? LW_OK : lw_find_in_palette(level, word, &command, error));
    shape->slots[shape->slot_count++] = (int8_t)(is_free ? LW_FREE_SLOT : command);
    return LW_OK;
}

static lw_status load_slots(lw_level *level, const lw_entry *entry, lw_error *error) {
    lw_loop_shape *shape = &level->model.shape;
    shape->slot_count = 0;
    for (lw_span rest = lw_span_of(entry->value), word; lw_next_word(&rest, &word);) {
        LW_TRY(lw_blame_entry(entry, word.at, add_slot(level, word, shape, error), error));
    }
    if (!shape->slot_count) {
        return lw_fail_at(error, LW_E_MISSING, entry->line, entry->column,
                          "no slots are listed; write them as in 'slots: ? right ? cw'");
    }
    return LW_OK;
}

static lw_status add_stock(lw_level *level, lw_span name, lw_span amount, unsigned *listed,
                           lw_error *error) {
    uint8_t command, *stock = level->model.shape.stock;
    int64_t count;
    LW_TRY(lw_find_in_palette(level, name, &command, error));
    const char *offer = level->info.palette[command].name;
    if (!amount.at || !lw_span_number(amount, 0, LW_MAX_LIMIT, &count)) {
        return lw_fail(error, LW_E_BAD_VALUE, "the stock of %s needs a whole number, as in %s=2",
                       offer, offer);
    }
    count = LW_MIN(count, LW_MAX_LOOP);
    if (*listed >> command & 1 && stock[command] != count) {
        return lw_fail(error, LW_E_DUPLICATE,
                       "'%s' is listed twice, with different stock; keep one", offer);
    }
    *listed |= 1U << command;
    stock[command] = (uint8_t)count;
    return LW_OK;
}

static lw_status load_stock(lw_level *level, const lw_entry *entry, lw_error *error) {
    lw_loop_shape *shape = &level->model.shape;
    shape->has_stock = true;
    memset(shape->stock, LW_MAX_LOOP, sizeof shape->stock);
    unsigned listed = 0;
    lw_span rest = lw_span_of(entry->value);
    for (lw_span name, amount; lw_next_setting(&rest, &name, &amount);) {
        LW_TRY(
            lw_blame_entry(entry, name.at, add_stock(level, name, amount, &listed, error), error));
    }
    if (!listed) {
        return lw_fail_at(error, LW_E_MISSING, entry->line, entry->column,
                          "no stock is listed; write it as in 'stock: up=2 cw=1'");
    }
    return LW_OK;
}

static lw_status fit_length(lw_level *level, lw_error *error) {
    int slots = level->model.shape.slot_count;
    const lw_entry *entry = lw_draft_entry(level->draft, "loop", 0);
    if (slots && entry && level->info.max_loop != slots) {
        return lw_fail_at(error, LW_E_BAD_VALUE, entry->line, entry->column,
                          "loop is %d, but 'slots' lists %d; make them agree, or remove this line",
                          level->info.max_loop, slots);
    }
    level->info.max_loop = slots ? slots : level->info.max_loop;
    return LW_OK;
}

lw_status lw_load_shape(lw_level *level, lw_error *error) {
    const lw_entry *slots = lw_draft_entry(level->draft, "slots", 0);
    const lw_entry *stock = lw_draft_entry(level->draft, "stock", 0);
    const lw_entry *either = slots ? slots : stock;
    if (level->info.mode == LW_MODE_WALK) {
        return either ? lw_fail_at(error, LW_E_BAD_VALUE, either->line, either->column,
                                   "'%s' is for loops; remove it, or use 'mode: loop'", either->key)
                      : LW_OK;
    }
    LW_TRY(slots ? load_slots(level, slots, error) : LW_OK);
    LW_TRY(stock ? load_stock(level, stock, error) : LW_OK);
    return fit_length(level, error);
}
