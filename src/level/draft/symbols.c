/* Which glyph stands for which pieces. */
#include "level/draft/draft_data.h"
#include "level/registry.h"

#include <stdio.h>
#include <string.h>

lw_status lw_draft_define(lw_draft *draft, lw_symbol symbol, int *index, lw_error *error) {
    if (draft->symbol_count > LW_MAX_SYMBOLS) {
        return lw_fail(error, LW_E_TOO_LARGE, "a level has at most %d different glyphs",
                       LW_MAX_SYMBOLS);
    }
    if (!lw_stack_keep(draft, symbol.stack, &symbol.stack) ||
        !LW_RESERVE(draft->symbols, draft->symbol_capacity, draft->symbol_count + 1)) {
        return lw_fail_memory(error);
    }
    lw_encode_character(symbol.character, symbol.glyph);
    *index = (int)draft->symbol_count;
    draft->symbols[draft->symbol_count++] = symbol;
    return LW_OK;
}

int lw_draft_symbol_count(const lw_draft *draft) {
    return (int)draft->symbol_count;
}

lw_stack lw_draft_symbol(const lw_draft *draft, int index, size_t *uses) {
    *uses = draft->symbols[index].uses;
    return draft->symbols[index].stack;
}

int lw_draft_find_glyph(const lw_draft *draft, uint32_t character) {
    for (size_t i = 0; i < draft->symbol_count; i++) {
        if (draft->symbols[i].character == character) {
            return (int)i;
        }
    }
    return -1;
}

/* Leaves the stack empty if the registry has no such glyph. */
static lw_status read_built_in(lw_draft *draft, uint32_t character, lw_stack_builder *stack,
                               lw_error *error) {
    const char *options = NULL;
    const lw_kind *kind = lw_registry_glyph(draft->registry, character, &options);
    stack->count = 0;
    if (!kind) {
        return LW_OK;
    }
    char text[400];
    if (*options) {
        snprintf(text, sizeof text, "%s %s", kind->name, options);
    }
    LW_TRY(lw_draft_piece(draft, *options ? text : kind->name, stack->pieces, error));
    stack->count = 1;
    return lw_stack_add_ground(draft, stack, error);
}

lw_status lw_draft_define_built_in(lw_draft *draft, uint32_t character, int *index,
                                   lw_error *error) {
    lw_stack_builder stack;
    *index = -1;
    LW_TRY(read_built_in(draft, character, &stack, error));
    lw_symbol symbol = {.character = character, .stack = lw_stack_built(&stack)};
    return stack.count ? lw_draft_define(draft, symbol, index, error) : LW_OK;
}

/* Leaves `*index` at -1 unless a glyph of the registry, not redefined, means exactly this. */
static lw_status use_built_in(lw_draft *draft, lw_stack wanted, int *index, lw_error *error) {
    *index = -1;
    const lw_kind *kind = wanted.pieces[wanted.count - 1]->kind;
    for (const lw_glyph *glyph = kind->glyphs; glyph && glyph->glyph; glyph++) {
        uint32_t character = (uint32_t)glyph->glyph;
        lw_stack_builder stack;
        LW_TRY(read_built_in(draft, character, &stack, error));
        if (lw_same_stack(lw_stack_built(&stack), wanted) &&
            lw_draft_find_glyph(draft, character) < 0) {
            return lw_draft_define_built_in(draft, character, index, error);
        }
    }
    return LW_OK;
}

static bool is_spare(const lw_symbol *symbol) {
    return symbol->origin == LW_GLYPH_INVENTED && !symbol->uses;
}

static bool is_free(const lw_draft *draft, uint32_t character) {
    const char *options;
    int index = lw_draft_find_glyph(draft, character);
    return index < 0 ? !lw_registry_glyph(draft->registry, character, &options)
                     : is_spare(&draft->symbols[index]);
}

/* The kind's initial if it is free, then plain letters and marks, then letters beyond ASCII. */
static uint32_t free_glyph(const lw_draft *draft, const char *name) {
    static const char plain[] = "pqrstuwyzfghijmnxPQRSTUWYZFGIJLMNOV0%/?[]{}|l";
    uint32_t initial = (uint32_t)*name;
    if (initial >= 'a' && initial <= 'z') {
        uint32_t capital = initial - 'a' + 'A';
        if (is_free(draft, initial) || is_free(draft, capital)) {
            return is_free(draft, initial) ? initial : capital;
        }
    }
    for (const char *glyph = plain; *glyph; glyph++) {
        if (is_free(draft, (uint32_t)*glyph)) {
            return (uint32_t)*glyph;
        }
    }
    for (size_t i = 0; i < draft->symbol_count; i++) {
        if (is_spare(&draft->symbols[i])) {
            return draft->symbols[i].character;
        }
    }
    enum { LATIN_LETTERS = 0x100, LATIN_COUNT = 0x1b0, IDEOGRAPHS = 0x4e00 };
    for (uint32_t n = (uint32_t)draft->symbol_count;; n++) {
        uint32_t character = n + (n < LATIN_COUNT ? LATIN_LETTERS : IDEOGRAPHS);
        if (is_free(draft, character)) {
            return character;
        }
    }
}

lw_status lw_draft_symbol_for(lw_draft *draft, lw_stack stack, int *index, lw_error *error) {
    for (size_t i = 0; i < draft->symbol_count; i++) {
        if (lw_same_stack(draft->symbols[i].stack, stack)) {
            *index = (int)i;
            return LW_OK;
        }
    }
    LW_TRY(use_built_in(draft, stack, index, error));
    if (*index >= 0) {
        return LW_OK;
    }
    uint32_t character = free_glyph(draft, stack.pieces[stack.count - 1]->kind->name);
    *index = lw_draft_find_glyph(draft, character);
    if (*index >= 0) {
        return lw_stack_keep(draft, stack, &draft->symbols[*index].stack) ? LW_OK
                                                                          : lw_fail_memory(error);
    }
    lw_symbol symbol = {.character = character, .origin = LW_GLYPH_INVENTED, .stack = stack};
    return lw_draft_define(draft, symbol, index, error);
}

void lw_draft_recount(lw_draft *draft) {
    for (size_t i = 0; i < draft->symbol_count; i++) {
        draft->symbols[i].uses = 0;
    }
    for (int i = 0; i < draft->width * draft->height; i++) {
        draft->symbols[draft->cells[i]].uses++;
    }
}
