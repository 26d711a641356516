#include "puzzlescript/game.h"

#include "base/error.h"
#include "base/hash.h"

#include <stdlib.h>
#include <string.h>

enum { NAME_SLOTS = 2 * LW_MAX_PUZZLESCRIPT_NAMES };

void lw_ps_game_destroy(lw_ps_game *game) {
    if (!game) {
        return;
    }
    for (int late = 0; late < 2; late++) {
        for (size_t i = 0; i < game->groups[late].count; i++) {
            free(game->groups[late].items[i].rules.items);
        }
        free(game->groups[late].items);
    }
    for (int input = 0; input < LW_PS_INPUTS; input++) {
        free(game->inputs[input].items);
    }
    void *const arrays[] = {game->objects, game->names, game->name_slots,   game->sources,
                            game->entries, game->rows,  game->wanted.items, game->forbidden.items};
    for (size_t i = 0; i < LW_COUNT_OF(arrays); i++) {
        free(arrays[i]);
    }
    lw_arena_release(&game->arena);
    free(game);
}

void *lw_ps_keep(lw_ps_game *game, const void *items, int count, size_t item_size) {
    void *kept = lw_arena_alloc(&game->arena, (size_t)count, item_size);
    return kept && count ? memcpy(kept, items, (size_t)count * item_size) : kept;
}

static uint32_t *slot_for(const lw_ps_game *game, lw_span word) {
    for (uint64_t at = lw_hash(word.at, word.size);; at++) {
        uint32_t *slot = &game->name_slots[at % NAME_SLOTS];
        if (!*slot || lw_span_equals(word, game->names[*slot - 1]->text)) {
            return slot;
        }
    }
}

const lw_ps_name *lw_ps_find_name(const lw_ps_game *game, lw_span word) {
    uint32_t slot = game->name_slots ? *slot_for(game, word) : 0;
    return slot ? game->names[slot - 1] : NULL;
}

lw_status lw_ps_add_name(lw_ps_game *game, lw_span text, lw_ps_name name, const lw_ps_name **added,
                         lw_error *error) {
    if (game->name_count == LW_MAX_PUZZLESCRIPT_NAMES) {
        return lw_fail(error, LW_E_TOO_LARGE, "a game has at most %d names",
                       LW_MAX_PUZZLESCRIPT_NAMES);
    }
    if (!game->name_slots) {
        game->name_slots = calloc(NAME_SLOTS, sizeof *game->name_slots);
    }
    name.text = lw_arena_text(&game->arena, text.at, text.size);
    *added = lw_ps_keep(game, &name, 1, sizeof name);
    if (!game->name_slots || !name.text || !*added ||
        !LW_RESERVE(game->names, game->name_capacity, game->name_count + 1)) {
        return lw_fail_memory(error);
    }
    uint32_t *slot = slot_for(game, text);
    game->names[game->name_count++] = *added;
    *slot = (uint32_t)game->name_count;
    return LW_OK;
}
