/* A draft is a level as its designer wrote it: keys, comments, glyphs and a map. It can be edited,
 * and need not be playable. lw_level_create turns it into a level. */
#ifndef LOOPWRIGHT_DRAFT_H
#define LOOPWRIGHT_DRAFT_H

#include "ruleset.h"

#define LW_MAX_SIDE 2048         /* a map's width and height */
#define LW_MAX_SYMBOLS 4000      /* different cells in a map */
#define LW_MAX_TEXT (32u << 20)  /* bytes in a .level file */
#define LW_MAX_HEADER_LINES 4000 /* keys, and comments */

/* A kind with its options. It lasts as long as its draft. */
typedef struct lw_piece {
    const lw_kind *kind;
    /* As in a legend, in one spelling: options in the kind's order, those at their default left
     * out. Two pieces are alike exactly when their texts are equal. */
    const char *text;
    const char *option[LW_MAX_OPTIONS]; /* each option's value, defaults filled in */
    int layer;
    int number; /* among its draft's pieces, from 0 */
} lw_piece;

/* What a cell holds: at most one piece from each layer, bottom first. Void holds none. One that a
 * draft returns lasts as long as the draft. */
typedef struct lw_stack {
    const lw_piece *const *pieces;
    int count;
} lw_stack;

/* An empty draft with a map of no size. Returns NULL when out of memory, as does the copy. */
LW_API lw_draft *lw_draft_create(const lw_registry *registry);
LW_API lw_draft *lw_draft_copy(const lw_draft *draft);
LW_API void lw_draft_destroy(lw_draft *draft);
LW_API const lw_registry *lw_draft_registry(const lw_draft *draft);

/* Reads .level text, which need not end in a NUL. Checks keys, glyphs and pieces; the values of
 * keys and the level as a whole are checked by lw_level_create. */
LW_API lw_status lw_draft_read(const lw_registry *registry, const char *text, size_t size,
                               lw_draft **draft, lw_error *error);

/* .level text with the draft's comments, glyphs, line ends and byte-order mark, for lw_free; NULL
 * when out of memory. The format has no void rows above the map, so those are dropped. */
LW_API char *lw_draft_write(const lw_draft *draft);
/* The same with LF and no mark, for text that is compared or goes inside another file. */
LW_API char *lw_draft_write_plain(const lw_draft *draft);

/* Places an error at a cell of the text that was read, or for LW_NOWHERE at its map. Returns
 * `status`. */
LW_API lw_status lw_draft_locate(const lw_draft *draft, lw_cell cell, lw_status status,
                                 lw_error *error);

/* ---- Keys: "name", "loop", "solution" and the rest of docs/format.md, in lower case ---- */

/* The value of the `index`th line with this key, or NULL. It lasts until a key is changed. */
LW_API const char *lw_draft_get(const lw_draft *draft, const char *key, int index);

/* Makes `value` the key's only value, keeping its place; NULL removes the key. A value is one line
 * of UTF-8 text. A failure leaves the draft as it was, here and in every edit below. */
LW_API lw_status lw_draft_set(lw_draft *draft, const char *key, const char *value, lw_error *error);

/* Adds a line for a key that may be given several times. */
LW_API lw_status lw_draft_add(lw_draft *draft, const char *key, const char *value, lw_error *error);

/* Takes away the `index`th line with this key. */
LW_API lw_status lw_draft_unset(lw_draft *draft, const char *key, int index, lw_error *error);

/* Every key line, in the order written. */
LW_API int lw_draft_entry_count(const lw_draft *draft);
LW_API const char *lw_draft_entry_key(const lw_draft *draft, int index);
LW_API const char *lw_draft_entry_value(const lw_draft *draft, int index);

/* ---- The map ---- */

LW_API int lw_draft_width(const lw_draft *draft);
LW_API int lw_draft_height(const lw_draft *draft);

/* Gives the map a new size, with the old cell (0, 0) at (shift_x, shift_y). New cells are void. */
LW_API lw_status lw_draft_resize(lw_draft *draft, int width, int height, int shift_x, int shift_y,
                                 lw_error *error);

/* Beyond the map, it is void. */
LW_API lw_stack lw_draft_stack(const lw_draft *draft, lw_cell cell);

/* The piece on one layer; the topmost that is not an actor; the topmost actor. Each may be NULL. */
LW_API const lw_piece *lw_draft_piece_on(const lw_draft *draft, lw_cell cell, int layer);
LW_API const lw_piece *lw_draft_tile(const lw_draft *draft, lw_cell cell);
LW_API const lw_piece *lw_draft_actor(const lw_draft *draft, lw_cell cell);

/* The cell's glyph in UTF-8; " " for void. */
LW_API const char *lw_draft_glyph(const lw_draft *draft, lw_cell cell);

/* The cell as in a legend ("gem + ice"), for lw_free: "" for void, and NULL when out of memory. */
LW_API char *lw_draft_cell_text(const lw_draft *draft, lw_cell cell);

/* The different stacks, numbered from 0, which is void. `uses` gets how many cells hold one, which
 * may be none. To see what a map has, this is far quicker than visiting its cells. */
LW_API int lw_draft_symbol_count(const lw_draft *draft);
LW_API lw_stack lw_draft_symbol(const lw_draft *draft, int index, size_t *uses);
LW_API int lw_draft_piece_count(const lw_draft *draft);

/* Each of these changes a cell inside the map. Pieces are written as in a legend ("plate
 * channel=a"), and stand on the ruleset's ground unless something else is on its layer. The cell
 * gets the glyph that already means its stack, or else a free one is defined. */

/* Replaces the whole cell with pieces joined by '+'. NULL or "" makes void. */
LW_API lw_status lw_draft_put_stack(lw_draft *draft, lw_cell cell, const char *pieces,
                                    lw_error *error);
/* The same, with the actor apart from what it stands on. Either may be NULL. */
LW_API lw_status lw_draft_put(lw_draft *draft, lw_cell cell, const char *tile, const char *actor,
                              lw_error *error);
/* The same, with pieces in any order, from this draft or any other that has such kinds. */
LW_API lw_status lw_draft_set_stack(lw_draft *draft, lw_cell cell, lw_stack stack, lw_error *error);

/* Replaces what is on the piece's layer, and keeps the rest. */
LW_API lw_status lw_draft_put_piece(lw_draft *draft, lw_cell cell, const char *piece,
                                    lw_error *error);
/* Empties one layer. A cell that had the ruleset's ground, or anything on its layer, keeps ground.
 */
LW_API lw_status lw_draft_remove(lw_draft *draft, lw_cell cell, int layer, lw_error *error);

/* Reads one piece as lw_draft_put would, without placing it. */
LW_API lw_status lw_draft_piece(lw_draft *draft, const char *text, const lw_piece **piece,
                                lw_error *error);

/* Turns the map by `quarters` clockwise, after mirroring it left to right if asked. Directions,
 * turns and loops in the pieces go with it, and so do the commands of the palette and solutions.
 * Ties that go by direction or reading order may then fall another way. */
LW_API lw_status lw_draft_transform(lw_draft *draft, int quarters, bool mirror, lw_error *error);

/* The text of one piece after that transform, for lw_free; NULL when out of memory. */
LW_API char *lw_piece_transform(const lw_registry *registry, const lw_piece *piece, int quarters,
                                bool mirror);

#endif
