#include "draw/words.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

enum { FIRST_WIDE_CHARACTER = 0x1100, MAX_LINE_BYTES = 1000 };

static double advance(int32_t character, lw_font font) {
    double ems = 0.63;
    if (character >= FIRST_WIDE_CHARACTER) {
        ems = 1.05;
    } else if (character > 0 && character < 128) {
        ems = strchr("MWmw@%", character)               ? 0.98
              : strchr(" fijlrtI.,:;'!|()-", character) ? 0.35
              : character >= 'A' && character <= 'Z'    ? 0.74
                                                        : ems;
    }
    return ems * font.size * (font.bold ? 1.13 : 1);
}

/* The bytes of `text` that fit, up to a space if there is one and `at_space` asks for it. */
static size_t fitting(lw_span text, lw_font font, double width, bool at_space) {
    size_t size = 0;
    size_t last_space = 0;
    for (lw_span rest = text; rest.size;) {
        int32_t character = lw_next_character(&rest);
        last_space = character == ' ' ? size : last_space;
        width -= advance(character, font);
        if (width < 0 || size > MAX_LINE_BYTES) {
            return at_space && last_space ? last_space : size;
        }
        size = text.size - rest.size;
    }
    return size;
}

double lw_add_words(lw_picture *picture, lw_point at, lw_font font, double width, int lines,
                    const char *text) {
    double height = 0;
    lw_span rest = lw_span_trim(lw_span_of(text));
    for (; lines > 0 && rest.size; lines--) {
        size_t size = fitting(rest, font, width, true);
        bool cut = lines == 1 && size < rest.size;
        if (cut) {
            size = fitting(rest, font, width - font.size, false);
        }
        lw_add_text(picture, (lw_point){at.x, at.y + height}, font, "%.*s%s", (int)size, rest.at,
                    cut ? "…" : "");
        rest = lw_span_trim((lw_span){rest.at + size, rest.size - size});
        height += font.size * LW_LINE_SPACING;
    }
    return height;
}

static void add_fact(lw_facts *facts, const char *name, int64_t amount) {
    size_t used = strlen(facts->text);
    char number[24] = "";
    if (amount != LW_UNLIMITED) {
        snprintf(number, sizeof number, " %" PRId64, amount);
    }
    snprintf(facts->text + used, sizeof facts->text - used, "%s%s%s", used ? " · " : "", name,
             number);
}

lw_facts lw_level_facts(const lw_level *level) {
    const lw_level_info *info = lw_level_about(level);
    lw_facts facts = {""};
    bool loops = info->mode == LW_MODE_LOOP;
    add_fact(&facts, loops ? "loop" : "walk", loops ? info->max_loop : LW_UNLIMITED);
    if (info->budget != LW_UNLIMITED) {
        add_fact(&facts, "budget", info->budget);
    }
    if (info->ticks != LW_UNLIMITED) {
        add_fact(&facts, "ticks", info->ticks);
    }
    for (int i = 0; i < info->goal_count; i++) {
        add_fact(&facts, info->goals[i]->name, LW_UNLIMITED);
    }
    return facts;
}
