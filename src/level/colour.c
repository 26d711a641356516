#include "level/colour.h"

#include "base/memory.h"
#include "level/registry.h"

#include <string.h>

/* In the order of the sprite sheet's marks. */
static const char *const drawn_colours[] = {"red",  "blue",   "yellow", "green",
                                            "pink", "orange", "white",  "purple",
                                            "cyan", "lime",   "indigo", "brown"};
enum { DRAWN_COLOURS = LW_COUNT_OF(drawn_colours) };

lw_status lw_colour_read(lw_span word, char colour[LW_MAX_COLOUR + 1], lw_error *error) {
    bool fits = word.size > 0 && word.size <= LW_MAX_COLOUR;
    for (lw_span rest = word; fits && rest.size;) {
        int32_t character = lw_next_character(&rest);
        fits = !lw_is_control(character) && (character > 127 || !strchr(" +,=@", character));
    }
    if (!fits) {
        return lw_fail(error, LW_E_BAD_VALUE,
                       "a colour cannot be '%.*s'; use one word of at most %d bytes, such as red",
                       LW_SHOWN(word), LW_MAX_COLOUR);
    }
    for (size_t i = 0; i < word.size; i++) {
        char letter = word.at[i];
        colour[i] = (char)(letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter);
    }
    colour[word.size] = 0;
    return LW_OK;
}

lw_status lw_command_read(const lw_registry *registry, lw_span word, const lw_kind **kind,
                          char colour[LW_MAX_COLOUR + 1], lw_error *error) {
    lw_span name = word, condition = {0};
    *colour = 0;
    if (lw_span_split(word, '@', &name, &condition) && (!name.size || !condition.size)) {
        return lw_fail(error, LW_E_BAD_VALUE,
                       "'@' joins a command and a colour with no spaces, as in cw@red");
    }
    LW_TRY(lw_registry_lookup(registry, name, LW_COMMAND_KINDS, "command", kind, error));
    return condition.size ? lw_colour_read(condition, colour, error) : LW_OK;
}

const char *lw_piece_colour(const lw_piece *piece) {
    int option = lw_kind_option_of_type(piece->kind, LW_OPTION_COLOUR);
    return option < 0 ? NULL : piece->option[option];
}

static int drawn_mark(const char *colour) {
    for (int mark = 0; mark < DRAWN_COLOURS; mark++) {
        if (strcmp(colour, drawn_colours[mark]) == 0) {
            return mark;
        }
    }
    return -1;
}

int lw_colour_mark(const lw_draft *draft, const char *colour) {
    if (drawn_mark(colour) >= 0) {
        return drawn_mark(colour);
    }
    int count = 0;
    for (int symbol = 1; symbol < lw_draft_symbol_count(draft); symbol++) {
        size_t uses;
        lw_stack stack = lw_draft_symbol(draft, symbol, &uses);
        const char *other = stack.count ? lw_piece_colour(stack.pieces[0]) : NULL;
        if (other && strcmp(other, colour) == 0) {
            break;
        }
        if (other && drawn_mark(other) < 0) {
            count++;
        }
    }
    return DRAWN_COLOURS + count;
}

const char *lw_mark_colour(int mark) {
    return drawn_colours[mark % DRAWN_COLOURS];
}
