/* The inside of a draft, for the loader and the text format. Its strings live in its arena. */
#ifndef LW_RULES_DRAFT_DATA_H
#define LW_RULES_DRAFT_DATA_H

#include "base/memory.h"
#include "base/text.h"
#include "loopwright/draft.h"

/* A line above the map. With no key it is a comment or, with an empty value, a blank line. */
typedef struct lw_entry {
    const char *key, *value;
    int line, column; /* of the value; 0 if it was not read from text */
} lw_entry;

/* A comment in the map, above row `before`, or in the legend, above symbol `before`. */
typedef struct lw_remark {
    const char *text;
    int before;
    bool in_legend;
} lw_remark;

typedef struct lw_stored_piece {
    lw_piece piece; /* first, so that a pointer to it leads here */
    int index;
    uint64_t hash;
} lw_stored_piece;

typedef enum lw_glyph_origin {
    LW_GLYPH_BUILT_IN,
    LW_GLYPH_WRITTEN,  /* a legend line that was read, and is kept even when unused */
    LW_GLYPH_INVENTED, /* for an edit; its legend line comes and goes with its use */
} lw_glyph_origin;

/* What one glyph stands for. Symbol 0 is void. */
typedef struct lw_symbol {
    uint32_t character;
    char glyph[5];
    lw_glyph_origin origin;
    const lw_piece *tile, *actor;
    const char *spelling; /* the definition as written, or NULL to spell it from the pieces */
    size_t uses;
    int line;
} lw_symbol;

struct lw_draft {
    const lw_registry *registry;
    lw_arena arena;
    lw_entry *entries;
    size_t entry_count, entry_capacity;
    lw_remark *remarks;
    size_t remark_count, remark_capacity;
    lw_stored_piece **pieces;
    size_t piece_count, piece_capacity;
    lw_symbol *symbols;
    size_t symbol_count, symbol_capacity;
    int width, height;
    uint16_t *cells; /* symbols, row by row */
    int *row_lines;  /* each row's line in the text that was read, or NULL */
    int map_line;
};

static inline int lw_piece_index(const lw_piece *piece) {
    return ((const lw_stored_piece *)piece)->index;
}

/* The line of the text that a row was read from, or 0. */
static inline int lw_draft_row_line(const lw_draft *draft, int y) {
    return draft->row_lines ? draft->row_lines[y] : 0;
}

/* The `index`th entry with this key (any, for a NULL key), or NULL. */
const lw_entry *lw_draft_entry(const lw_draft *draft, const char *key, int index);

/* Every key in turn; NULL after the last. */
const char *lw_key_at(int index);

/* The key's own spelling, or a failure that names the likely one. */
lw_status lw_key_lookup(lw_span name, const char **key, bool *repeats, lw_error *error);

lw_status lw_draft_insert_entry(lw_draft *draft, size_t at, const char *key, lw_span value,
                                lw_error *error);

/* Reads "kind option=value ...". On failure `*fault` points at the word to blame. */
lw_status lw_draft_parse_piece(lw_draft *draft, lw_span text, const lw_piece **piece,
                               const char **fault, lw_error *error);

/* Keeps a piece whose strings are the caller's, or finds its like. NULL when out of memory. */
const lw_piece *lw_draft_keep_piece(lw_draft *draft, const lw_piece *piece);

/* Takes `name` or `name = value` off the front of `rest`. With no '=', `value->at` is NULL. */
bool lw_next_setting(lw_span *rest, lw_span *name, lw_span *value);

/* Adds a symbol, standing an actor with no tile on floor. */
lw_status lw_draft_define(lw_draft *draft, lw_symbol symbol, int *index, lw_error *error);

/* The symbol that has this glyph now, or -1. */
int lw_draft_find_glyph(const lw_draft *draft, uint32_t character);

/* Adds the symbol for a glyph of the registry. Leaves `*index` at -1 if it is not one. */
lw_status lw_draft_define_built_in(lw_draft *draft, uint32_t character, int *index,
                                   lw_error *error);

/* The symbol for these pieces, found or invented. `tile` is not NULL. */
lw_status lw_draft_symbol_for(lw_draft *draft, const lw_piece *tile, const lw_piece *actor,
                              int *index, lw_error *error);

/* lw_draft_put for the draft's own pieces, on a cell inside the map. An actor needs a tile. */
lw_status lw_draft_place(lw_draft *draft, lw_cell cell, const lw_piece *ground,
                         const lw_piece *stander, lw_error *error);

/* Counts each symbol's uses anew. */
void lw_draft_recount(lw_draft *draft);

#endif
