#include "formats/mapping/survey.h"

#include "formats/mapping/linked_files.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void lw_keep_name(char kept[LW_NAME_SIZE], lw_span name) {
    snprintf(kept, LW_NAME_SIZE, "%.*s", (int)LW_MIN(name.size, LW_NAME_SIZE), name.at);
    lw_make_printable(kept);
}

lw_status lw_survey_add(lw_survey *survey, lw_span name, lw_need need, const char *place,
                        lw_cell cell, lw_unknown **entry, lw_error *error) {
    lw_unknown seen = {.cell = cell, .need = need};
    lw_keep_name(seen.name, name);
    snprintf(seen.place, sizeof seen.place, "%s", place ? place : "");
    lw_make_printable(seen.place);
    for (size_t i = 0; i < survey->count; i++) {
        *entry = &survey->items[i];
        if (strcmp((*entry)->name, seen.name) == 0) {
            memcpy(seen.fields, (*entry)->fields, sizeof seen.fields);
            **entry = need < (*entry)->need ? seen : **entry;
            return LW_OK;
        }
    }
    *entry = NULL;
    if (survey->count == LW_MAX_SURVEYED) {
        return LW_OK;
    }
    if (!LW_RESERVE(survey->items, survey->capacity, survey->count + 1)) {
        return lw_fail_memory(error);
    }
    *entry = &survey->items[survey->count++];
    **entry = seen;
    return LW_OK;
}

void lw_fields_add(char *fields, size_t size, lw_span name) {
    for (lw_span rest = lw_span_of(fields), word; lw_next_word(&rest, &word);) {
        if (lw_same_span(word, name)) {
            return;
        }
    }
    size_t used = strlen(fields);
    if (used + name.size + 2 <= size) {
        snprintf(fields + used, size - used, " %.*s", (int)name.size, name.at);
        lw_make_printable(fields);
    }
}

/* Writes "'a', 'b' and 3 more" for the names that need rules at least so much, from the `first`th
 * on. */
static void list_names(const lw_survey *survey, lw_need least, size_t first, char *text,
                       size_t size) {
    size_t used = 0;
    size_t left_out = 0;
    *text = 0;
    for (size_t i = 0; i < survey->count; i++) {
        const char *name = survey->items[i].name;
        if (survey->items[i].need > least || (first && first--)) {
            continue;
        }
        if (left_out || used + strlen(name) + sizeof ", '' and 2000 more" > size) {
            left_out++;
        } else {
            used += (size_t)snprintf(text + used, size - used, "%s'%s'", used ? ", " : "", name);
        }
    }
    if (left_out) {
        snprintf(text + used, size - used, "%s%zu more", used ? " and " : "", left_out);
    }
}

void lw_survey_tell_skipped(const lw_survey *survey, const lw_source *source, const char *name) {
    char unknown[120];
    list_names(survey, LW_IS_REMARK, 0, unknown, sizeof unknown);
    bool lists = *unknown && !survey->not_a_level;
    lw_source_note(source, "skipped%s%s, since %s%s%s", name ? " the level " : "", name ? name : "",
                   survey->not_a_level ? survey->not_a_level : "it has no hero",
                   lists ? "; no rule or kind is named " : "", lists ? unknown : "");
}

lw_status lw_read_naming_unknowns(lw_reader *read, const lw_source *source, lw_draft **draft,
                                  lw_error *error) {
    lw_status status = read(source, NULL, draft, error);
    char *advice = status == LW_INVALID && error && error->code == LW_E_UNKNOWN_NAME
                       ? strstr(error->message, "; a mapping can say")
                       : NULL;
    if (!advice) {
        return status;
    }
    lw_survey survey = {0};
    lw_status surveyed = read(source, &survey, NULL, NULL);
    char others[150];
    list_names(&survey, LW_NEEDS_RULE, 1, others, sizeof others);
    free(survey.items);
    if (surveyed == LW_STOPPED) {
        return lw_fail_memory(error);
    }
    return !*others ? status
                    : lw_fail_at(error, error->code, error->line, error->column,
                                 "%.*s, and also %s; a mapping can say what they are, and "
                                 "'loopwright convert FILE loopwright.mapping' drafts one",
                                 (int)(advice - error->message), error->message, others);
}
