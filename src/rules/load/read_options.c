/* Reads the options of each piece on the map, once however often it is placed. */
#include "level/colour.h"
#include "level/draft/piece_options.h"
#include "level/registry.h"
#include "loopwright/world.h"
#include "rules/load/setup.h"

#include <stdlib.h>
#include <string.h>

/* The names of channels, or of pairs, in the order first met. */
typedef struct names {
    const char **items;
    int count;
} names;

static int number_for(names *known, const char *name) {
    for (int i = 0; i < known->count; i++) {
        if (strcmp(known->items[i], name) == 0) {
            return i;
        }
    }
    known->items[known->count] = name;
    return known->count++;
}

static lw_clock clock_for(lw_setup *setup, uint32_t period) {
    lw_layout *layout = setup->layout;
    if (period < 2) {
        return (lw_clock){.period = period};
    }
    for (int i = 0; i < layout->clock_count; i++) {
        if (layout->clocks[i].period == period) {
            return layout->clocks[i];
        }
    }
    int bits = 1;
    while (1U << bits < period) {
        bits++;
    }
    return layout->clocks[layout->clock_count++] = (lw_clock){lw_setup_bits(setup, bits), period};
}

static uint32_t shortest_period(const void *steps, size_t count, size_t step_size) {
    for (size_t period = 1; period < count; period++) {
        if (count % period == 0 && memcmp(steps, (const char *)steps + period * step_size,
                                          (count - period) * step_size) == 0) {
            return (uint32_t)period;
        }
    }
    return (uint32_t)count;
}

static lw_status load_loop(lw_setup *setup, const char *text, lw_rhythm *rhythm) {
    lw_layout *layout = setup->layout;
    lw_span rest = lw_span_of(text);
    size_t count = 0;
    LW_LOAD_ARRAY(setup, rhythm->commands, rest.size / 2 + 1);
    for (lw_span word; lw_next_word(&rest, &word); count++) {
        LW_TRY(lw_registry_lookup(lw_draft_registry(layout->draft), word, LW_COMMAND_KINDS,
                                  "command", &rhythm->commands[count], setup->error));
        layout->promises &= rhythm->commands[count]->flags;
    }
    rhythm->clock =
        clock_for(setup, shortest_period(rhythm->commands, count, sizeof *rhythm->commands));
    return LW_OK;
}

static lw_status load_option(lw_setup *setup, const lw_piece *piece, int index, names *channels,
                             names *pairs) {
    lw_layout *layout = setup->layout;
    lw_template *template = &setup->templates[piece->number];
    const lw_option *option = &piece->kind->options[index];
    const char *text = piece->option[index];
    int32_t *value = &template->part.option[index];
    switch (option->type) {
    case LW_OPTION_CHOICE:
    case LW_OPTION_DIRECTION:
        *value = lw_option_choice(option, lw_span_of(text));
        break;
    case LW_OPTION_NUMBER:
        *value = (int32_t)strtol(text, NULL, 10);
        break;
    case LW_OPTION_CHANNEL:
        *value = number_for(channels, text);
        break;
    case LW_OPTION_PAIR:
        *value = number_for(pairs, text);
        template->pair = text;
        break;
    case LW_OPTION_COLOUR:
        *value = lw_colour_number(layout, text);
        template->mark = lw_colour_mark(layout->draft, text);
        break;
    case LW_OPTION_PATTERN:
        *value = layout->rhythm_count++;
        layout->rhythms[*value].digits = text;
        layout->rhythms[*value].clock = clock_for(setup, shortest_period(text, strlen(text), 1));
        break;
    case LW_OPTION_LOOP:
        *value = layout->rhythm_count++;
        return load_loop(setup, text, &layout->rhythms[*value]);
    }
    return LW_OK;
}

/* A frame changes nothing in loops that only turn and wait. The piece's are the last loaded. */
static unsigned promises_of(const lw_layout *layout, const lw_kind *kind, int first_rhythm) {
    bool is_still = kind->flags & LW_TURNS_ONLY_LOOPS;
    for (int index = first_rhythm; index < layout->rhythm_count; index++) {
        const lw_rhythm *rhythm = &layout->rhythms[index];
        for (uint32_t beat = 0; rhythm->commands && beat < rhythm->clock.period; beat++) {
            is_still = is_still && !rhythm->commands[beat]->run;
        }
    }
    return kind->flags | (is_still ? LW_IGNORES_ROTATION : 0);
}

static lw_status load_template(lw_setup *setup, const lw_piece *piece, names *channels,
                               names *pairs) {
    lw_template *template = &setup->templates[piece->number];
    if (template->part.kind) {
        return LW_OK;
    }
    *template = (lw_template){
        .part = {.kind = piece->kind, .cell = LW_NOWHERE, .partner = LW_NOWHERE}, .mark = -1};
    int first_rhythm = setup->layout->rhythm_count;
    for (int i = 0; i < lw_kind_option_count(piece->kind); i++) {
        LW_TRY(load_option(setup, piece, i, channels, pairs));
    }
    setup->layout->promises &= promises_of(setup->layout, piece->kind, first_rhythm);
    return LW_OK;
}

/* One-character names from `first` on keep their own mark whatever else the map holds, so that an
 * edit does not recolour the level. Other names take the marks that are left, in order. */
static lw_status assign_marks(lw_setup *setup, const names *known, lw_option_type type, char first,
                              int first_mark) {
    enum { OWN_MARKS = 9 };
    int *marks;
    bool taken[OWN_MARKS] = {false};
    LW_LOAD_ARRAY(setup, marks, known->count);
    for (int i = 0; i < known->count; i++) {
        int offset = known->items[i][0] - first;
        marks[i] = !known->items[i][1] && offset >= 0 && offset < OWN_MARKS ? offset : -1;
        if (marks[i] >= 0) {
            taken[offset] = true;
        }
    }
    for (int i = 0, next = 0; i < known->count; i++) {
        while (next < OWN_MARKS && taken[next]) {
            next++;
        }
        marks[i] = marks[i] < 0 ? next++ : marks[i];
    }
    for (int i = 0; i < lw_draft_piece_count(setup->layout->draft); i++) {
        lw_template *template = &setup->templates[i];
        int option = template->part.kind ? lw_kind_option_of_type(template->part.kind, type) : -1;
        if (option >= 0) {
            template->mark = first_mark + marks[template->part.option[option]];
        }
    }
    return LW_OK;
}

static lw_status load_channels(lw_setup *setup, const names *channels) {
    lw_layout *layout = setup->layout;
    LW_LOAD_ARRAY(setup, layout->channels, channels->count);
    layout->channel_count = channels->count;
    for (int i = 0; i < channels->count; i++) {
        layout->channels[i] =
            (lw_channel){.name = channels->items[i], .bit = lw_setup_bits(setup, 1)};
    }
    return assign_marks(setup, channels, LW_OPTION_CHANNEL, 'a', 0);
}

lw_status lw_read_options(lw_setup *setup) {
    lw_layout *layout = setup->layout;
    const lw_draft *draft = layout->draft;
    int option_count = lw_draft_piece_count(draft) * LW_MAX_OPTIONS;
    names channels = {0};
    names pairs = {0};
    LW_LOAD_ARRAY(setup, setup->templates, lw_draft_piece_count(draft));
    LW_LOAD_ARRAY(setup, channels.items, option_count);
    LW_LOAD_ARRAY(setup, pairs.items, option_count);
    LW_LOAD_ARRAY(setup, layout->rhythms, option_count);
    LW_LOAD_ARRAY(setup, layout->clocks, option_count);
    for (int symbol = 1; symbol < lw_draft_symbol_count(draft); symbol++) {
        size_t uses;
        lw_stack stack = lw_draft_symbol(draft, symbol, &uses);
        for (int i = 0; uses && i < stack.count; i++) {
            LW_TRY(load_template(setup, stack.pieces[i], &channels, &pairs));
        }
        if (channels.count > LW_MAX_CHANNELS) {
            return lw_blame_cell(setup, LW_NOWHERE,
                                 lw_fail(setup->error, LW_E_TOO_LARGE,
                                         "a level has at most %d channels", LW_MAX_CHANNELS));
        }
    }
    LW_TRY(load_channels(setup, &channels));
    /* Past the marks of channels a to d, so that a plate does not look wired to a portal. */
    return assign_marks(setup, &pairs, LW_OPTION_PAIR, '1', 4);
}
