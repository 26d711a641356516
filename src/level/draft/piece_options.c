#include "level/draft/piece_options.h"

#include "level/colour.h"
#include "level/registry.h"

#include <stdio.h>
#include <string.h>

const char *const *lw_option_choices(const lw_option *option) {
    static const char *const directions[] = {"up", "right", "down", "left", NULL};
    if (option->type == LW_OPTION_DIRECTION) {
        return directions;
    }
    return option->type == LW_OPTION_CHOICE ? option->choices : NULL;
}

int lw_option_choice(const lw_option *option, lw_span word) {
    const char *const *choices = lw_option_choices(option);
    for (int i = 0; choices && choices[i]; i++) {
        if (lw_span_is(word, choices[i])) {
            return i;
        }
    }
    return -1;
}

static lw_status spell_choice(const lw_option *option, lw_span value, lw_buffer *out,
                              lw_error *error) {
    const char *const *choices = lw_option_choices(option);
    int chosen = lw_option_choice(option, value);
    if (chosen >= 0) {
        lw_buffer_text(out, choices[chosen]);
        return LW_OK;
    }
    char list[160] = "";
    for (int i = 0; choices[i]; i++) {
        size_t used = strlen(list);
        const char *joint = choices[i + 1] ? ", " : " or ";
        snprintf(list + used, sizeof list - used, "%s%s", i ? joint : "", choices[i]);
    }
    return lw_fail(error, LW_E_BAD_VALUE, "%s cannot be '%.*s'; use %s", option->name,
                   LW_SHOWN(value), list);
}

static lw_status spell_word(const lw_option *option, lw_span value, lw_buffer *out,
                            lw_error *error) {
    bool fits = value.size > 0 && value.size <= LW_MAX_WORD;
    for (lw_span rest = value; fits && rest.size;) {
        int32_t character = lw_next_character(&rest);
        fits = !lw_is_control(character) && character != '+';
    }
    if (!fits) {
        return lw_fail(error, LW_E_BAD_VALUE, "%s must be one word of at most %d bytes, as in %s=a",
                       option->name, LW_MAX_WORD, option->name);
    }
    lw_buffer_add(out, value.at, value.size);
    return LW_OK;
}

static lw_status spell_pattern(const lw_option *option, lw_span value, lw_buffer *out,
                               lw_error *error) {
    if (value.size > LW_MAX_RHYTHM) {
        return lw_fail(error, LW_E_TOO_LARGE, "a pattern has at most %d digits", LW_MAX_RHYTHM);
    }
    bool binary = value.size > 0;
    for (size_t i = 0; i < value.size; i++) {
        binary &= value.at[i] == '0' || value.at[i] == '1';
    }
    if (!binary) {
        return lw_fail(error, LW_E_BAD_VALUE, "%s cannot be '%.*s'; use 0s and 1s, as in 0011",
                       option->name, LW_SHOWN(value));
    }
    lw_buffer_add(out, value.at, value.size);
    return LW_OK;
}

static lw_status spell_loop(const lw_registry *registry, const lw_option *option, lw_span value,
                            lw_buffer *out, const char **fault, lw_error *error) {
    int count = 0;
    for (lw_span word; lw_next_word(&value, &word); count++) {
        const lw_kind *command;
        *fault = word.at;
        LW_TRY(lw_registry_lookup(registry, word, LW_COMMAND_KINDS, "command", &command, error));
        if (count == LW_MAX_RHYTHM) {
            return lw_fail(error, LW_E_TOO_LARGE, "an actor's loop has at most %d commands",
                           LW_MAX_RHYTHM);
        }
        lw_buffer_format(out, "%s%s", count ? "," : "", command->name);
    }
    if (!count && (!option->fallback || *option->fallback)) {
        return lw_fail(error, LW_E_MISSING, "%s needs commands, as in %s=left,right", option->name,
                       option->name);
    }
    return LW_OK;
}

lw_status lw_option_spell(const lw_registry *registry, const lw_option *option, lw_span value,
                          lw_buffer *out, const char **fault, lw_error *error) {
    int64_t number;
    char colour[LW_MAX_COLOUR + 1];
    *fault = value.at;
    lw_buffer_text(out, "");
    switch (option->type) {
    case LW_OPTION_CHOICE:
    case LW_OPTION_DIRECTION:
        LW_TRY(spell_choice(option, value, out, error));
        break;
    case LW_OPTION_NUMBER:
        if (!lw_span_number(value, 0, LW_MAX_OPTION_NUMBER, &number)) {
            return lw_fail(error, LW_E_BAD_VALUE, "%s must be a whole number from 0 to %d",
                           option->name, LW_MAX_OPTION_NUMBER);
        }
        lw_buffer_format(out, "%d", (int)number);
        break;
    case LW_OPTION_CHANNEL:
    case LW_OPTION_PAIR:
        LW_TRY(spell_word(option, value, out, error));
        break;
    case LW_OPTION_COLOUR:
        LW_TRY(lw_colour_read(value, colour, error));
        lw_buffer_text(out, colour);
        break;
    case LW_OPTION_PATTERN:
        LW_TRY(spell_pattern(option, value, out, error));
        break;
    case LW_OPTION_LOOP:
        LW_TRY(spell_loop(registry, option, value, out, fault, error));
        break;
    }
    return out->failed ? lw_fail_memory(error) : LW_OK;
}
