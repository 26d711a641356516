#include "level/draft/draft_data.h"

#include "level/registry.h"

#include <stdlib.h>
#include <string.h>

lw_draft *lw_draft_create(const lw_registry *registry) {
    lw_draft *draft = calloc(1, sizeof *draft);
    if (!draft || !LW_RESERVE(draft->symbols, draft->symbol_capacity, 1)) {
        free(draft);
        return NULL;
    }
    draft->registry = registry;
    lw_registry_hold(registry);
    draft->symbols[draft->symbol_count++] = (lw_symbol){.character = ' ', .glyph = " "};
    return draft;
}

void lw_draft_destroy(lw_draft *draft) {
    if (draft) {
        lw_arena_release(&draft->arena);
        free(draft->entries);
        free(draft->remarks);
        free(draft->pieces);
        free(draft->symbols);
        free(draft->cells);
        free(draft->row_lines);
        lw_registry_let_go(draft->registry);
        free(draft);
    }
}

const lw_registry *lw_draft_registry(const lw_draft *draft) {
    return draft->registry;
}

/* Moves a string, which may be NULL, into the copy's arena. */
static bool adopt(lw_draft *copy, const char **text) {
    if (!*text) {
        return true;
    }
    *text = lw_arena_text(&copy->arena, *text, strlen(*text));
    return *text != NULL;
}

static void *copy_array(const void *items, size_t count, size_t item_size, bool *copied) {
    void *copy = items && count ? lw_duplicate(items, count * item_size) : NULL;
    *copied &= copy || !items || !count;
    return copy;
}

static bool copy_symbols(lw_draft *copy, const lw_draft *draft) {
    for (size_t i = 0; i < draft->piece_count; i++) {
        if (!lw_draft_keep_piece(copy, &draft->pieces[i]->piece)) {
            return false;
        }
    }
    copy->ground = draft->ground ? &copy->pieces[draft->ground->number]->piece : NULL;
    for (lw_symbol *symbol = copy->symbols + 1; symbol < copy->symbols + copy->symbol_count;
         symbol++) {
        if (!lw_stack_keep(copy, symbol->stack, &symbol->stack) ||
            !adopt(copy, &symbol->spelling)) {
            return false;
        }
    }
    return true;
}

lw_draft *lw_draft_copy(const lw_draft *draft) {
    lw_draft *copy = malloc(sizeof *copy);
    if (!copy) {
        return NULL;
    }
    bool copied = true;
    size_t rows = (size_t)draft->height;
    *copy = (lw_draft){
        .registry = draft->registry,
        .entries = copy_array(draft->entries, draft->entry_count, sizeof(lw_entry), &copied),
        .remarks = copy_array(draft->remarks, draft->remark_count, sizeof(lw_remark), &copied),
        .symbols = copy_array(draft->symbols, draft->symbol_count, sizeof(lw_symbol), &copied),
        .cells = copy_array(draft->cells, rows * (size_t)draft->width, sizeof(uint16_t), &copied),
        .row_lines = copy_array(draft->row_lines, rows, sizeof(int), &copied),
        .width = draft->width,
        .height = draft->height,
        .map_line = draft->map_line,
        .has_crlf = draft->has_crlf,
        .has_byte_order_mark = draft->has_byte_order_mark,
        .has_own_rules = draft->has_own_rules,
        .rules = draft->rules,
    };
    lw_registry_hold(copy->registry);
    copy->entry_count = copy->entry_capacity = draft->entry_count;
    copy->remark_count = copy->remark_capacity = draft->remark_count;
    copy->symbol_count = copy->symbol_capacity = draft->symbol_count;
    for (size_t i = 0; copied && i < copy->entry_count; i++) {
        copied = adopt(copy, &copy->entries[i].value);
    }
    for (size_t i = 0; copied && i < copy->remark_count; i++) {
        copied = adopt(copy, &copy->remarks[i].text);
    }
    if (!copied || !copy_symbols(copy, draft)) {
        lw_draft_destroy(copy);
        return NULL;
    }
    return copy;
}
