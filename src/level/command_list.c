#include "level/command_list.h"

#include "base/buffer.h"
#include "level/level_data.h"
#include "level/lurd.h"
#include "level/registry.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static lw_status find_in_palette(const lw_level *level, lw_span word, uint8_t *index,
                                 lw_error *error) {
    const lw_level_info *info = &level->info;
    for (*index = 0; *index < info->palette_size; ++*index) {
        if (lw_span_is(word, info->palette[*index].kind->name)) {
            return LW_OK;
        }
    }
    const lw_kind *kind;
    LW_TRY(lw_registry_lookup(lw_draft_registry(level->draft), word, LW_COMMAND_KINDS, "command",
                              &kind, error));
    char palette[200] = "";
    for (int i = 0; i < info->palette_size; i++) {
        size_t used = strlen(palette);
        snprintf(palette + used, sizeof palette - used, " %s", info->palette[i].kind->name);
    }
    return lw_fail(error, LW_E_BAD_VALUE, "'%s' is not among this level's commands:%s", kind->name,
                   palette);
}

static lw_status parse_names(const lw_level *level, const char *text, lw_commands *commands,
                             const char **fault, lw_error *error) {
    commands->items = malloc(strlen(text) / 2 + 1);
    if (!commands->items) {
        return lw_fail_memory(error);
    }
    for (lw_span rest = lw_span_of(text), word; lw_next_word(&rest, &word);) {
        *fault = word.at;
        LW_TRY(find_in_palette(level, word, &commands->items[commands->count++], error));
    }
    *fault = text;
    return lw_check_commands(level, commands->items, commands->count, error);
}

lw_status lw_parse_commands(const lw_level *level, const char *text, lw_commands *commands,
                            const char **fault, lw_error *error) {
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
    if (status != LW_OK) {
        lw_commands_release(commands);
    }
    return status;
}

lw_status lw_check_commands(const lw_level *level, const uint8_t *commands, size_t count,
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
        lw_buffer_text(&out, level->info.palette[commands[i]].kind->name);
    }
    return lw_buffer_take(&out);
}
