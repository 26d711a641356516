#include "formats/mapping/survey.h"

#include "formats/mapping/guess.h"
#include "formats/mapping/keys.h"
#include "formats/mapping/linked_files.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

lw_status lw_survey_add(lw_survey *survey, lw_span name, lw_need need, const char *place,
                        lw_cell cell, lw_unknown **entry, lw_error *error) {
    lw_unknown seen = {.cell = cell, .need = need};
    snprintf(seen.name, sizeof seen.name, "%.*s", (int)LW_MIN(name.size, sizeof seen.name),
             name.at);
    snprintf(seen.place, sizeof seen.place, "%s", place ? place : "");
    lw_make_printable(seen.name);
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

void lw_fields_add(char *fields, size_t size, const char *name) {
    for (lw_span rest = lw_span_of(fields), word; lw_next_word(&rest, &word);) {
        if (lw_span_equals(word, name)) {
            return;
        }
    }
    size_t used = strlen(fields);
    if (used + strlen(name) + 2 <= size) {
        snprintf(fields + used, size - used, " %s", name);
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

void lw_draft_rule_name(lw_buffer *out, const char *name) {
    bool is_plain = *name && !strpbrk(name, " =;\"") && (!strchr(name, ':') || strstr(name, ":/"));
    lw_buffer_format(out, is_plain ? "%s = " : "\"%s\" = ", name);
}

/* Writes the options, and blanks out the fields that they take. */
static void draft_options(const lw_kind *kind, char *fields, lw_buffer *out) {
    bool is_open = false;
    for (int i = 0; i < LW_MAX_OPTIONS && kind->options[i].name; i++) {
        const lw_option *option = &kind->options[i];
        lw_span rest = lw_span_of(fields);
        lw_span field;
        bool found = false;
        while (!found && lw_next_word(&rest, &field)) {
            found = lw_guess_option(option, field);
        }
        if (found) {
            lw_buffer_format(out, " %s={%.*s}", option->name, (int)field.size, field.at);
            memset(fields + (field.at - fields), ' ', field.size);
        } else if (!option->fallback) {
            lw_buffer_format(out, " %s=", option->name);
            is_open = true;
        }
    }
    lw_buffer_text(out, is_open ? "?" : "");
}

static void list_unmapped(const char *fields, lw_buffer *out) {
    const char *heading = "; Not mapped:";
    for (lw_span rest = lw_span_of(fields), word; lw_next_word(&rest, &word); heading = "") {
        lw_buffer_format(out, "%s %.*s", heading, (int)word.size, word.at);
    }
    lw_buffer_text(out, *heading ? "" : "\n");
}

void lw_draft_rule(lw_unknown *unknown, const lw_registry *registry, lw_buffer *out) {
    /* A tileset's name says little about one of its tiles. */
    bool is_numbered = strpbrk(unknown->name, "#(") != NULL;
    const lw_kind *kind =
        is_numbered ? NULL : lw_guess_kind(registry, lw_span_of(lw_file_name(unknown->name)));
    if (is_numbered && unknown->cell.x >= 0) {
        lw_buffer_format(out, "; As at (%d, %d).\n", unknown->cell.x, unknown->cell.y);
    }
    lw_buffer_text(out, unknown->need == LW_IS_DECORATION ? "; " : "");
    lw_draft_rule_name(out, unknown->name);
    lw_buffer_text(out, kind ? kind->name : "?");
    if (kind) {
        draft_options(kind, unknown->fields, out);
    }
    lw_buffer_text(out, "\n");
    list_unmapped(unknown->fields, out);
}

static void draft_keys(char *fields, lw_buffer *out) {
    char given[sizeof((lw_survey){0}.level_fields)];
    memcpy(given, fields, sizeof given);
    for (lw_span rest = lw_span_of(fields), field; lw_next_word(&rest, &field);) {
        const char *key = lw_key_named(field);
        const char *guess = key ? NULL : lw_guess_key(field, true);
        if (guess && (!lw_name_has(lw_span_of(given), guess) || lw_name_has(field, guess)) &&
            !(out->text && strstr(out->text, guess))) {
            key = guess;
        }
        if (key) {
            lw_buffer_format(out, "%s: {%.*s}\n", key, (int)field.size, field.at);
            memset(fields + (field.at - fields), ' ', field.size);
        }
    }
}

/* By layer, and with a set's numbers in order. */
static int in_drafting_order(const void *first, const void *second) {
    const lw_unknown *a = first;
    const lw_unknown *b = second;
    int order = a->need != b->need ? (int)a->need - (int)b->need : strcmp(a->place, b->place);
    size_t stem = strcspn(a->name, "#");
    order = order ? order : strncmp(a->name, b->name, stem + 1);
    order = order ? order : (int)strlen(a->name) - (int)strlen(b->name);
    return order ? order : strcmp(a->name, b->name);
}

lw_status lw_survey_mapping(lw_survey *survey, const lw_registry *registry, char **text,
                            lw_error *error) {
    lw_buffer keys = {0};
    lw_buffer out = {0};
    draft_keys(survey->level_fields, &keys);
    lw_buffer_format(&out, LW_DRAFT_HEADING "%s", keys.text ? keys.text : "");
    out.failed |= keys.failed;
    lw_buffer_release(&keys);
    list_unmapped(survey->level_fields, &out);
    lw_buffer_text(&out,
                   survey->asks_fill ? "; Is an empty cell void, floor or wall?\nfill: ?\n" : "");
    if (survey->grids[1]) {
        lw_buffer_format(
            &out,
            "; How many pixels is a cell? Layers have cells of %d and of %d. Leave out a finer\n; "
            "one that is not the level with 'LAYER = nothing'.\nscale: ?\n",
            survey->grids[0], survey->grids[1]);
    }
    if (survey->count) {
        qsort(survey->items, survey->count, sizeof *survey->items, in_drafting_order);
    }
    for (size_t i = 0; i < survey->count; i++) {
        lw_unknown *unknown = &survey->items[i];
        if (!i || unknown->need != unknown[-1].need ||
            strcmp(unknown->place, unknown[-1].place) != 0) {
            static const char *const headings[] = {
                [LW_NEEDS_RULE] = "Used",
                [LW_IS_REMARK] =
                    "Objects with only a name, which are remarks unless they have a rule",
                [LW_HAS_OUR_NAME] = "Named as a kind of ours is, which they may not be",
                [LW_MAY_NEED_RULE] = "Defined, but not used in the sample",
                [LW_IS_DECORATION] = "Decoration, unless you give it a rule"};
            lw_buffer_format(&out, *unknown->place ? "\n; %s, in the layer '%s'.\n" : "\n; %s.\n",
                             headings[unknown->need], unknown->place);
        }
        lw_draft_rule(unknown, registry, &out);
    }
    *text = lw_buffer_take(&out);
    return *text ? LW_OK : lw_fail_memory(error);
}
