/* The inside of a draft, for the loader and the text format. Its strings live in its arena. */
#ifndef LW_LEVEL_DRAFT_DRAFT_DATA_H
#define LW_LEVEL_DRAFT_DRAFT_DATA_H

#include "base/buffer.h"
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
    lw_stack stack;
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
    bool has_crlf, has_byte_order_mark; /* as the text that was read */
    bool has_own_rules;
    lw_rules_source rules;
    const lw_piece *ground; /* the ruleset's, once some cell has needed it */
};

/* A stack being put together. Start with a count of 0. */
typedef struct lw_stack_builder {
    const lw_piece *pieces[LW_MAX_LAYERS];
    int count;
} lw_stack_builder;

static inline lw_stack lw_stack_built(const lw_stack_builder *builder) {
    return (lw_stack){builder->pieces, builder->count};
}

/* Puts the piece on its layer. Returns the one that it replaces, or NULL. */
const lw_piece *lw_stack_put(lw_stack_builder *builder, const lw_piece *piece);

/* Adds pieces joined by '+', refusing two on one layer. `*fault` is as for lw_draft_parse_piece. */
lw_status lw_stack_parse(lw_draft *draft, lw_span text, lw_stack_builder *builder,
                         const char **fault, lw_error *error);

/* Adds the ruleset's ground, if its layer is empty. */
lw_status lw_stack_add_ground(lw_draft *draft, lw_stack_builder *builder, lw_error *error);

/* For stacks of one draft. */
bool lw_same_stack(lw_stack a, lw_stack b);

/* A copy in the draft's arena. False when out of memory. */
bool lw_stack_keep(lw_draft *draft, lw_stack stack, lw_stack *kept);

/* Topmost first, and without the ground unless it is alone. */
void lw_stack_spell(const lw_draft *draft, lw_stack stack, lw_buffer *out);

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

/* Adds a symbol, with a copy of its stack. */
lw_status lw_draft_define(lw_draft *draft, lw_symbol symbol, int *index, lw_error *error);

/* The symbol that has this glyph now, or -1. */
int lw_draft_find_glyph(const lw_draft *draft, uint32_t character);

/* Adds the symbol for a glyph of the registry. Leaves `*index` at -1 if it is not one. */
lw_status lw_draft_define_built_in(lw_draft *draft, uint32_t character, int *index,
                                   lw_error *error);

/* The symbol for a stack of the draft's own pieces, ground included: found or invented. */
lw_status lw_draft_symbol_for(lw_draft *draft, lw_stack stack, int *index, lw_error *error);

/* Counts each symbol's uses anew. */
void lw_draft_recount(lw_draft *draft);

#endif
