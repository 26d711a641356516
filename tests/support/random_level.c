/* Seeded random levels over the whole registry, so that a new kind is tested as it is added. */
#include "base/buffer.h"
#include "level/draft/piece_options.h"
#include "level/registry.h"
#include "support/support.h"

#define PICK(random, array) (array)[lw_random_below((random), (int)LW_COUNT_OF(array))]

static const lw_kind *pick_kind(lw_random *random, unsigned categories, unsigned flags) {
    for (;;) {
        int index = lw_random_below(random, lw_registry_count(test_registry()));
        const lw_kind *kind = lw_registry_kind(test_registry(), index);
        bool barred =
            kind->role == LW_PLAYER || (kind->role == LW_VILLAGER && flags & RANDOM_NO_VILLAGERS);
        if (categories & 1U << kind->category && !barred) {
            return kind;
        }
    }
}

static void spell_value(lw_random *random, const lw_option *option, int pair, lw_buffer *out) {
    static const char *const patterns[] = {"0011", "001", "10", "1000", "1", "01"};
    const char *const *choices = lw_option_choices(option);
    int count = 0;
    while (choices && choices[count]) {
        count++;
    }
    if (choices) {
        lw_buffer_text(out, choices[lw_random_below(random, count)]);
    } else if (option->type == LW_OPTION_PATTERN) {
        lw_buffer_text(out, PICK(random, patterns));
    } else if (option->type == LW_OPTION_CHANNEL) {
        lw_buffer_text(out, lw_random_chance(random, 75) ? "a" : "b");
    } else if (option->type == LW_OPTION_COLOUR) {
        lw_buffer_text(out, lw_random_chance(random, 75) ? "red" : "blue");
    } else if (option->type == LW_OPTION_LOOP) {
        for (int steps = 1 << lw_random_below(random, 3); steps > 0; steps--) {
            lw_buffer_format(out, "%s%s",
                             lw_random_chance(random, 60)
                                 ? lw_direction_name(lw_random_below(random, 4))
                                 : pick_kind(random, LW_COMMAND_KINDS, 0)->name,
                             steps > 1 ? "," : "");
        }
    } else {
        lw_buffer_format(out, "%d", pair);
    }
}

static void scatter(lw_random *random, lw_draft *draft, const lw_kind *kind, int pair, int border) {
    lw_buffer text = {0};
    lw_buffer_text(&text, kind->name);
    for (int i = 0; i < lw_kind_option_count(kind); i++) {
        if (!kind->options[i].fallback || lw_random_chance(random, 60)) {
            lw_buffer_format(&text, " %s=", kind->options[i].name);
            spell_value(random, &kind->options[i], pair, &text);
        }
    }
    for (int copies = lw_kind_option_of_type(kind, LW_OPTION_PAIR) < 0 ? 1 : 2; copies--;) {
        int x = border + lw_random_below(random, lw_draft_width(draft) - 2 * border);
        int y = border + lw_random_below(random, lw_draft_height(draft) - 2 * border);
        const lw_piece *tile = lw_draft_tile(draft, lw_cell_at(x, y));
        bool is_actor = kind->category == LW_ACTOR;
        const char *ground = tile && !(tile->kind->flags & LW_SOLID) ? tile->text : NULL;
        lw_draft_put(draft, lw_cell_at(x, y), is_actor ? ground : text.text,
                     is_actor ? text.text : NULL, NULL);
    }
    lw_buffer_release(&text);
}

static void draw_tiles(lw_random *random, lw_draft *draft, int border) {
    int width = border ? 8 + lw_random_below(random, 3) : 3 + lw_random_below(random, 3);
    int height = border ? 7 + lw_random_below(random, 2) : 2 + lw_random_below(random, 3);
    lw_draft_resize(draft, width, height, 0, 0, NULL);
    for (int y = 0; y < height; y++) {
        for (int x = 0; x < width; x++) {
            bool is_edge = border && (!x || !y || x == width - 1 || y == height - 1);
            bool is_wall = is_edge || lw_random_chance(random, border ? 16 : 6);
            bool is_void = y && !is_wall && lw_random_chance(random, 3);
            lw_draft_put(draft, lw_cell_at(x, y),
                         is_void   ? NULL
                         : is_wall ? "wall"
                                   : "floor",
                         NULL, NULL);
        }
    }
    for (int themes = 1 + lw_random_below(random, 3), pair = 1; themes--;) {
        const lw_kind *kind = pick_kind(random, 1 << LW_TILE | 1 << LW_ITEM, 0);
        for (int copies = 1 + lw_random_below(random, 2); copies--;) {
            scatter(random, draft, kind, pair++, border);
            /* A piece on a channel is dull without the others that share channels. */
            for (int i = 0; i < lw_registry_count(test_registry()); i++) {
                const lw_kind *other = lw_registry_kind(test_registry(), i);
                bool both_wired = lw_kind_option_of_type(kind, LW_OPTION_CHANNEL) >= 0 &&
                                  lw_kind_option_of_type(other, LW_OPTION_CHANNEL) >= 0;
                if (other != kind && both_wired) {
                    scatter(random, draft, other, pair++, border);
                }
            }
        }
    }
}

static void lay_items(lw_random *random, lw_draft *draft) {
    for (int y = 0; y < lw_draft_height(draft); y++) {
        for (int x = 0; x < lw_draft_width(draft); x++) {
            const lw_piece *tile = lw_draft_tile(draft, lw_cell_at(x, y));
            if (tile && (tile->kind->enter || tile->kind->variant || tile->kind->carry) &&
                lw_random_chance(random, 40)) {
                lw_draft_put_piece(draft, lw_cell_at(x, y),
                                   pick_kind(random, 1 << LW_ITEM, 0)->name, NULL);
            }
        }
    }
}

static void draw_map(lw_random *random, lw_draft *draft, unsigned flags) {
    int border = flags & RANDOM_ROOMY ? 1 : 0;
    draw_tiles(random, draft, border);
    bool has_villager = !(flags & RANDOM_NO_VILLAGERS) && lw_random_chance(random, 20);
    if (has_villager || lw_random_chance(random, 50)) {
        scatter(random, draft, lw_registry_find(test_registry(), "exit"), 0, border);
    }
    if (has_villager) {
        scatter(random, draft, lw_registry_find(test_registry(), "villager"), 0, border);
    }
    for (int actors = lw_random_below(random, 3); actors--;) {
        const lw_kind *kind = lw_random_chance(random, 30)
                                  ? lw_registry_find(test_registry(), "enemy")
                                  : pick_kind(random, 1 << LW_ACTOR, flags);
        scatter(random, draft, kind, 0, border);
    }
    scatter(random, draft, lw_registry_find(test_registry(), "player"), 0, border);
    if (flags & RANDOM_STACKS) {
        lay_items(random, draft);
    }
}

static void set_number(lw_draft *draft, const char *key, int number) {
    char text[16];
    snprintf(text, sizeof text, "%d", number);
    lw_draft_set(draft, key, text, NULL);
}

static void draw_header(lw_random *random, lw_draft *draft, unsigned flags) {
    lw_draft_set(draft, "mode", flags & RANDOM_WALK ? "walk" : "loop", NULL);
    if (lw_random_chance(random, 50)) {
        lw_buffer palette = {0};
        bool priced = lw_random_chance(random, 60);
        for (int i = 0, count = 0; i < lw_registry_count(test_registry()) && count < 8; i++) {
            const lw_kind *kind = lw_registry_kind(test_registry(), i);
            if (kind->category == LW_COMMAND && lw_random_chance(random, i < 4 ? 85 : 35)) {
                lw_buffer_format(&palette, "%s=%d ", kind->name,
                                 priced ? lw_random_below(random, 4) : 1);
                count++;
            }
        }
        lw_draft_set(draft, "commands", palette.text, NULL);
        lw_buffer_release(&palette);
    }
    if (lw_random_chance(random, 50)) {
        set_number(draft, "budget", lw_random_below(random, 40));
    }
    if (lw_random_chance(random, 30)) {
        set_number(draft, "ticks", 5 + lw_random_below(random, 56));
    }
}

char *test_random_text(uint64_t seed, unsigned flags) {
    lw_random random = lw_random_stream(seed, flags);
    for (char *text = NULL;;) {
        lw_draft *draft = lw_draft_create(test_registry());
        lw_level *level;
        draw_header(&random, draft, flags);
        draw_map(&random, draft, flags);
        if (lw_level_create(draft, &level, NULL) == LW_OK) {
            text = lw_draft_write(draft);
        }
        lw_level_destroy(level);
        lw_draft_destroy(draft);
        if (text) {
            return text;
        }
    }
}

lw_level *test_random_level(uint64_t seed, unsigned flags) {
    char *text = test_random_text(seed, flags);
    lw_level *level = test_level(text);
    free(text);
    return level;
}
