/* Turning and mirroring a draft, with everything in it that points somewhere. */
#include "base/buffer.h"
#include "level/colour.h"
#include "level/draft/draft_data.h"
#include "level/draft/locks.h"
#include "level/draft/piece_options.h"
#include "level/intent/words.h"
#include "level/registry.h"

#include <stdlib.h>
#include <string.h>

typedef struct transform {
    const lw_registry *registry;
    int quarters;
    bool mirror;
    /* A turn of the map is shared between the player's facing and the commands that it turns. */
    int facing_quarters, command_quarters;
} transform;

static int move_direction(const transform *how, int direction, int quarters) {
    return ((how->mirror ? 4 - direction : direction) + quarters) & 3;
}

/* The command that does the same after the transform; itself if the registry has none. */
static const lw_kind *move_command(const transform *how, const lw_kind *command, int quarters) {
    int named = command->run ? LW_NO_DIRECTION : lw_direction_of_word(command->name);
    if (named != LW_NO_DIRECTION) {
        const lw_kind *twin = lw_registry_find(
            how->registry, lw_direction_name(move_direction(how, named, quarters)));
        return twin && twin->category == LW_COMMAND ? twin : command;
    }
    int direction = command->direction;
    if (command->run && direction >= LW_UP && direction <= LW_LEFT) {
        direction = move_direction(how, direction, quarters);
    }
    int turn = move_direction(how, command->turn, 0);
    bool changes = direction != command->direction || turn != command->turn;
    for (int i = 0; changes && i < lw_registry_count(how->registry); i++) {
        const lw_kind *kind = lw_registry_kind(how->registry, i);
        if (kind->category == LW_COMMAND && kind->run == command->run &&
            kind->direction == direction && kind->turn == turn) {
            return kind;
        }
    }
    return command;
}

/* Copies text, replacing each word that names a command. */
static void move_commands(const transform *how, const char *text, int quarters, lw_buffer *out) {
    for (lw_span rest = lw_span_of(text), last = rest; rest.size;) {
        const char *gap = rest.at;
        lw_skip_spaces(&rest, ",;.=|");
        lw_buffer_add(out, gap, (size_t)(rest.at - gap));
        lw_span word = lw_take_token(&rest, ",;.=|"), colour = {0};
        lw_span_split(word, '@', &word, &colour);
        /* The "up" of a requirement's "picks up" is no command. */
        bool past;
        lw_span from_last = {last.at, (size_t)(rest.at - last.at)};
        bool ends_verb = last.at != word.at && lw_take_verb(&from_last, &past) && !from_last.size;
        last = word;
        const lw_kind *command;
        if (!ends_verb && lw_registry_lookup(how->registry, word, LW_COMMAND_KINDS, "", &command,
                                             NULL) == LW_OK) {
            word = lw_span_of(move_command(how, command, quarters)->name);
        }
        lw_buffer_add(out, word.at, word.size);
        if (colour.at) {
            lw_buffer_format(out, "@%.*s", (int)colour.size, colour.at);
        }
    }
}

static void move_option(const transform *how, const lw_kind *kind, const lw_option *option,
                        const char *value, lw_buffer *out) {
    if (option->type == LW_OPTION_LOOP) {
        bool on_the_map = kind->flags & LW_IGNORES_ROTATION;
        move_commands(how, value, on_the_map ? how->quarters : how->command_quarters, out);
        return;
    }
    if (option->type == LW_OPTION_DIRECTION) {
        bool is_player = kind->category == LW_ACTOR && kind->role == LW_PLAYER;
        int direction = lw_option_choice(option, lw_span_of(value));
        value = lw_direction_name(
            move_direction(how, direction, is_player ? how->facing_quarters : how->quarters));
    }
    const lw_kind *turn = lw_registry_find(how->registry, value);
    if (option->type == LW_OPTION_CHOICE && turn && turn->category == LW_COMMAND) {
        const char *moved = move_command(how, turn, how->quarters)->name;
        value = lw_option_choice(option, lw_span_of(moved)) >= 0 ? moved : value;
    }
    lw_buffer_text(out, value);
}

static char *move_piece(const transform *how, const lw_piece *piece) {
    lw_buffer out = {0};
    lw_buffer_text(&out, piece->kind->name);
    for (int i = 0; i < lw_kind_option_count(piece->kind); i++) {
        if (*piece->option[i]) {
            lw_buffer_format(&out, " %s=", piece->kind->options[i].name);
            move_option(how, piece->kind, &piece->kind->options[i], piece->option[i], &out);
        }
    }
    return lw_buffer_take(&out);
}

char *lw_piece_transform(const lw_registry *registry, const lw_piece *piece, int quarters,
                         bool mirror) {
    quarters &= 3;
    return move_piece(&(transform){registry, quarters, mirror, quarters, quarters}, piece);
}

static lw_status move_stack(const transform *how, lw_draft *draft, lw_stack stack,
                            lw_stack_builder *moved, lw_error *error) {
    for (moved->count = 0; moved->count < stack.count; moved->count++) {
        char *text = move_piece(how, stack.pieces[moved->count]);
        lw_status status = text ? lw_draft_piece(draft, text, &moved->pieces[moved->count], error)
                                : lw_fail_memory(error);
        free(text);
        LW_TRY(status);
    }
    return LW_OK;
}

/* A glyph with a legend line is redefined; a built-in one gives way to another, in `successor`. */
static lw_status move_symbols(const transform *how, lw_draft *draft, uint16_t *successor,
                              lw_error *error) {
    size_t count = draft->symbol_count;
    for (int built_in = 0; built_in < 2; built_in++) {
        for (size_t i = 1; i < count; i++) {
            lw_symbol *symbol = &draft->symbols[i];
            if ((symbol->origin == LW_GLYPH_BUILT_IN) != built_in) {
                continue;
            }
            lw_stack_builder pieces;
            LW_TRY(move_stack(how, draft, symbol->stack, &pieces, error));
            lw_stack moved = lw_stack_built(&pieces);
            int index = (int)i;
            bool changes = !lw_same_stack(moved, symbol->stack);
            if (changes && !built_in) {
                symbol->spelling = NULL;
                if (!lw_stack_keep(draft, moved, &symbol->stack)) {
                    return lw_fail_memory(error);
                }
            } else if (changes && symbol->uses) {
                LW_TRY(lw_draft_symbol_for(draft, moved, &index, error));
                draft->symbols[index].uses++;
            }
            successor[i] = (uint16_t)index;
        }
    }
    return LW_OK;
}

static lw_status move_entries(const transform *how, lw_draft *draft, lw_error *error) {
    for (size_t i = 0; i < draft->entry_count; i++) {
        lw_entry *entry = &draft->entries[i];
        if (!entry->key || !strstr("commands slots stock solution requires", entry->key)) {
            continue;
        }
        lw_buffer out = {0};
        move_commands(how, entry->value, how->command_quarters, &out);
        entry->value = out.failed ? NULL : lw_arena_text(&draft->arena, out.text, out.size);
        lw_buffer_release(&out);
        if (!entry->value) {
            return lw_fail_memory(error);
        }
    }
    return LW_OK;
}

static lw_cell_mapping mapping_of(const transform *how, const lw_draft *draft) {
    lw_cell_mapping map = {
        how->mirror ? -1 : 1, 0, how->mirror ? draft->width - 1 : 0, 0, 1, 0, draft->width,
        draft->height};
    for (int i = 0; i < how->quarters; i++) {
        map =
            (lw_cell_mapping){-map.yx,    -map.yy,  map.height - 1 - map.y0, map.xx, map.xy, map.x0,
                              map.height, map.width};
    }
    return map;
}

static lw_status move_cells(const transform *how, lw_draft *moved, const lw_draft *draft,
                            lw_error *error) {
    uint16_t successor[LW_MAX_SYMBOLS + 1];
    successor[0] = 0;
    LW_TRY(move_symbols(how, moved, successor, error));
    lw_cell_mapping map = mapping_of(how, draft);
    moved->height = 0; /* so that resizing keeps neither the cells nor their places in the locks */
    LW_TRY(lw_draft_resize(moved, map.width, map.height, 0, 0, error));
    LW_TRY(lw_move_locks(moved, map, error));
    for (int y = 0; y < draft->height; y++) {
        for (int x = 0; x < draft->width; x++) {
            int new_x = map.xx * x + map.xy * y + map.x0;
            int new_y = map.yx * x + map.yy * y + map.y0;
            moved->cells[new_y * moved->width + new_x] =
                successor[draft->cells[y * draft->width + x]];
        }
    }
    lw_draft_recount(moved);
    return LW_OK;
}

/* Such a command has no twin for another direction, so the player's facing must take the turn. */
static bool offers_command_ahead(const lw_draft *draft) {
    const char *palette = lw_draft_get(draft, "commands", 0);
    lw_span rest = lw_span_of(palette ? palette : "");
    for (lw_span name, cost; lw_next_setting(&rest, &name, &cost);) {
        const lw_kind *command;
        char colour[LW_MAX_COLOUR + 1];
        if (lw_command_read(draft->registry, name, &command, colour, NULL) == LW_OK &&
            command->direction == LW_AHEAD) {
            return true;
        }
    }
    return false;
}

lw_status lw_draft_transform(lw_draft *draft, int quarters, bool mirror, lw_error *error) {
    transform how = {.registry = draft->registry, .quarters = quarters & 3, .mirror = mirror};
    *(offers_command_ahead(draft) ? &how.facing_quarters : &how.command_quarters) = how.quarters;
    lw_draft *moved = lw_draft_copy(draft);
    lw_status status = moved ? move_cells(&how, moved, draft, error) : lw_fail_memory(error);
    if (status == LW_OK) {
        status = move_entries(&how, moved, error);
    }
    if (status == LW_OK) {
        lw_draft old = *draft;
        *draft = *moved;
        *moved = old;
        /* Pieces that the caller holds last as long as the draft. */
        lw_arena_absorb(&draft->arena, &moved->arena);
    }
    lw_draft_destroy(moved);
    return status;
}
