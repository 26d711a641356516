#include "level/command_list.h"

#include "base/buffer.h"
#include "level/colour.h"
#include "level/level_data.h"
#include "level/lurd.h"
#include "level/registry.h"
#include "loopwright/shape.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

lw_status lw_find_in_palette(const lw_level *level, lw_span word, uint8_t *index, lw_error *error) {
    const lw_level_info *info = &level->info;
    for (*index = 0; *index < info->palette_size; ++*index) {
        if (lw_span_is(word, info->palette[*index].name)) {
            return LW_OK;
        }
    }
    const lw_kind *kind;
    char colour[LW_MAX_COLOUR + 1];
    LW_TRY(lw_command_read(lw_draft_registry(level->draft), word, &kind, colour, error));
    char palette[200] = "";
    for (int i = 0; i < info->palette_size; i++) {
        size_t used = strlen(palette);
        snprintf(palette + used, sizeof palette - used, " %s", info->palette[i].name);
    }
    return lw_fail(error, LW_E_BAD_VALUE, "'%s%s%s' is not among this level's commands:%s",
                   kind->name, *colour ? "@" : "", colour, palette);
}

static lw_status parse_names(const lw_level *level, const char *text, lw_commands *commands,
                             const char **fault, lw_error *error) {
    commands->items = malloc(strlen(text) / 2 + 1);
    if (!commands->items) {
        return lw_fail_memory(error);
    }
    for (lw_span rest = lw_span_of(text), word; lw_next_word(&rest, &word);) {
        *fault = word.at;
        LW_TRY(lw_find_in_palette(level, word, &commands->items[commands->count++], error));
    }
    *fault = text;
    return LW_OK;
}

typedef lw_status commands_check(const lw_level *level, const uint8_t *commands, size_t count,
                                 lw_error *error);

static lw_status parse(const lw_level *level, const char *text, commands_check *check,
                       lw_commands *commands, const char **fault, lw_error *error) {
    lw_span first = {text, 0};
    lw_next_word(&(lw_span){text, strlen(text)}, &first);
    const lw_kind *named;
    bool is_lurd = level->info.mode == LW_MODE_WALK && lw_is_lurd(lw_span_of(text)) &&
                   lw_registry_lookup(lw_draft_registry(level->draft), first, LW_COMMAND_KINDS, "",
                                      &named, NULL) != LW_OK;
    char *names = NULL;
    *commands = (lw_commands){0};
    *fault = text;
    LW_TRY(is_lurd ? lw_lurd_read(lw_span_of(text), &names, error) : LW_OK);
    lw_status status = parse_names(level, names ? names : text, commands, fault, error);
    *fault = names ? text : *fault;
    free(names);
    status = status == LW_OK ? check(level, commands->items, commands->count, error) : status;
    if (status != LW_OK) {
        lw_commands_release(commands);
    }
    return status;
}

lw_status lw_parse_commands(const lw_level *level, const char *text, lw_commands *commands,
                            const char **fault, lw_error *error) {
    return parse(level, text, lw_check_commands, commands, fault, error);
}

lw_status lw_commands_read_beginning(const lw_level *level, const char *text, lw_commands *commands,
                                     lw_error *error) {
    const char *fault;
    char *beginning = lw_duplicate(text, strlen(text) + 1);
    *commands = (lw_commands){0};
    if (!beginning) {
        return lw_fail_memory(error);
    }
    beginning[strcspn(beginning, "?")] = 0;
    lw_status status =
        *beginning ? parse(level, beginning, lw_check_beginning, commands, &fault, error) : LW_OK;
    free(beginning);
    return status;
}

lw_status lw_check_beginning(const lw_level *level, const uint8_t *commands, size_t count,
                             lw_error *error) {
    const lw_level_info *info = &level->info;
    if (info->mode == LW_MODE_LOOP && !count) {
        return lw_fail(error, LW_E_MISSING, "a loop needs at least one command");
    }
    if (info->mode == LW_MODE_LOOP && count > (size_t)info->max_loop) {
        return lw_fail(error, LW_E_BAD_VALUE,
                       "this loop has %lu commands, but the level's 'loop' allows %d",
                       (unsigned long)count, info->max_loop);
    }
    for (size_t i = 0; i < count; i++) {
        if (commands[i] >= info->palette_size) {
            return lw_fail(error, LW_E_ARGUMENT, "the palette has no command %d", commands[i]);
        }
    }
    return LW_OK;
}

static lw_status check_shape(const lw_level *level, const uint8_t *commands, int count,
                             lw_error *error) {
    const lw_loop_shape *shape = &level->model.shape;
    const lw_offer *palette = level->info.palette;
    if (shape->slot_count && count != shape->slot_count) {
        return lw_fail(error, LW_E_BAD_VALUE,
                       "this loop has %d command%s, but must fill all %d of the level's 'slots'",
                       count, count == 1 ? "" : "s", shape->slot_count);
    }
    for (int place = 0; place < count; place++) {
        if (!lw_slot_takes(shape, place, commands[place])) {
            return lw_fail(error, LW_E_BAD_VALUE, "slot %d is fixed as '%s', so it cannot be '%s'",
                           place + 1, palette[shape->slots[place]].name,
                           palette[commands[place]].name);
        }
    }
    for (int command = 0; command < level->info.palette_size; command++) {
        int stock = lw_stock_of(shape, command);
        int used = stock - lw_stock_left(shape, commands, count, command);
        if (used > stock) {
            return lw_fail(error, LW_E_BAD_VALUE,
                           "this loop has %d of '%s', but the level's 'stock' allows %d", used,
                           palette[command].name, stock);
        }
    }
    return LW_OK;
}

lw_status lw_check_commands(const lw_level *level, const uint8_t *commands, size_t count,
                            lw_error *error) {
    LW_TRY(lw_check_beginning(level, commands, count, error));
    return level->info.mode == LW_MODE_LOOP ? check_shape(level, commands, (int)count, error)
                                            : LW_OK;
}

lw_status lw_commands_read(const lw_level *level, const char *text, lw_commands *commands,
                           lw_error *error) {
    const char *fault;
    return lw_parse_commands(level, text, commands, &fault, error);
}

void lw_commands_release(lw_commands *commands) {
    free(commands->items);
    *commands = (lw_commands){0};
}

char *lw_commands_write(const lw_level *level, const uint8_t *commands, size_t count) {
    lw_buffer out = {0};
    for (size_t i = 0; i < count; i++) {
        lw_buffer_text(&out, i ? " " : "");
        lw_buffer_text(&out, level->info.palette[commands[i]].name);
    }
    return lw_buffer_take(&out);
}
