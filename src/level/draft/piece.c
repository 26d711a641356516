/* Reads "kind option=value ..." into a piece with one spelling. */
#include "base/buffer.h"
#include "base/hash.h"
#include "level/draft/draft_data.h"
#include "level/draft/piece_options.h"
#include "level/registry.h"

#include <string.h>

bool lw_next_setting(lw_span *rest, lw_span *name, lw_span *value) {
    lw_skip_spaces(rest, ",");
    if (!rest->size) {
        return false;
    }
    *name = lw_take_token(rest, ",=");
    *value = (lw_span){0};
    lw_skip_spaces(rest, "");
    if (rest->size && *rest->at == '=') {
        *rest = (lw_span){rest->at + 1, rest->size - 1};
        lw_skip_spaces(rest, "");
        *value = lw_take_token(rest, ",=");
    }
    return true;
}

static const lw_piece *find_piece(const lw_draft *draft, lw_span text, uint64_t hash) {
    for (size_t i = 0; i < draft->piece_count; i++) {
        if (draft->pieces[i]->hash == hash && lw_span_equals(text, draft->pieces[i]->piece.text)) {
            return &draft->pieces[i]->piece;
        }
    }
    return NULL;
}

const lw_piece *lw_draft_keep_piece(lw_draft *draft, const lw_piece *piece) {
    lw_span text = lw_span_of(piece->text);
    uint64_t hash = lw_hash(text.at, text.size);
    const lw_piece *known = find_piece(draft, text, hash);
    if (known) {
        return known;
    }
    lw_stored_piece *stored = lw_arena_alloc(&draft->arena, 1, sizeof *stored);
    if (!stored || !LW_RESERVE(draft->pieces, draft->piece_capacity, draft->piece_count + 1)) {
        return NULL;
    }
    *stored = (lw_stored_piece){
        .piece = {.kind = piece->kind, .layer = piece->layer, .number = (int)draft->piece_count},
        .hash = hash};
    stored->piece.text = lw_arena_text(&draft->arena, text.at, text.size);
    bool kept = stored->piece.text != NULL;
    for (int i = 0; kept && i < LW_MAX_OPTIONS && piece->option[i]; i++) {
        const char *value = piece->option[i];
        stored->piece.option[i] = lw_arena_text(&draft->arena, value, strlen(value));
        kept = stored->piece.option[i] != NULL;
    }
    if (!kept) {
        return NULL;
    }
    draft->pieces[draft->piece_count++] = stored;
    return &stored->piece;
}

static lw_status find_option(const lw_kind *kind, lw_span name, int *index, lw_error *error) {
    int count = lw_kind_option_count(kind);
    for (*index = 0; *index < count; ++*index) {
        if (lw_span_is(name, kind->options[*index].name)) {
            return LW_OK;
        }
    }
    if (!count) {
        return lw_fail(error, LW_E_UNKNOWN_NAME, "'%s' has no options; remove '%.*s'", kind->name,
                       LW_SHOWN(name));
    }
    lw_guess guess = lw_guess_for(name);
    guess.distance = INT32_MAX;
    for (int i = 0; i < count; i++) {
        lw_guess_offer(&guess, kind->options[i].name);
    }
    return lw_fail(error, LW_E_UNKNOWN_NAME, "'%s' has no option '%.*s'%s", kind->name,
                   LW_SHOWN(name), guess.advice);
}

/* Finds each option's text. A loop runs on over the bare words that follow it. */
static lw_status split_options(const lw_kind *kind, lw_span rest, lw_span values[LW_MAX_OPTIONS],
                               const char **fault, lw_error *error) {
    int index = -1;
    for (lw_span name, value; lw_next_setting(&rest, &name, &value);) {
        *fault = name.at;
        if (!value.at && index >= 0 && kind->options[index].type == LW_OPTION_LOOP) {
            values[index].size = (size_t)(name.at + name.size - values[index].at);
            continue;
        }
        if (!value.at) {
            return lw_fail(error, LW_E_SYNTAX,
                           "'%.*s' stands alone; write option=value, or '+' between two pieces",
                           LW_SHOWN(name));
        }
        LW_TRY(find_option(kind, name, &index, error));
        if (values[index].at) {
            return lw_fail(error, LW_E_DUPLICATE, "the option '%s' is given twice; keep one",
                           kind->options[index].name);
        }
        values[index] = value;
    }
    return LW_OK;
}

/* Spells the piece in `text`, and each option's value in `values`. */
static lw_status spell_options(const lw_draft *draft, const lw_kind *kind, const lw_span *given,
                               lw_buffer *text, lw_buffer *values, const char **fault,
                               lw_error *error) {
    lw_buffer_text(text, kind->name);
    for (int i = 0; i < lw_kind_option_count(kind); i++) {
        const lw_option *option = &kind->options[i];
        if (!given[i].at && !option->fallback) {
            return lw_fail(error, LW_E_MISSING, "'%s' needs the option %s=...", kind->name,
                           option->name);
        }
        const char *word = NULL;
        lw_status status = lw_option_spell(draft->registry, option,
                                           given[i].at ? given[i] : lw_span_of(option->fallback),
                                           &values[i], &word, error);
        if (status != LW_OK) {
            *fault = given[i].at ? word : *fault;
            return status;
        }
        if (!option->fallback || strcmp(option->fallback, values[i].text) != 0) {
            lw_buffer_format(text, " %s=%s", option->name, values[i].text);
        }
    }
    return text->failed ? lw_fail_memory(error) : LW_OK;
}

lw_status lw_draft_parse_piece(lw_draft *draft, lw_span text, const lw_piece **piece,
                               const char **fault, lw_error *error) {
    *fault = text.at;
    *piece = find_piece(draft, text, lw_hash(text.at, text.size));
    if (*piece) {
        return LW_OK;
    }
    lw_span name;
    if (!lw_next_word(&text, &name)) {
        return lw_fail(error, LW_E_MISSING, "a kind is missing here, such as 'wall' or 'patrol'");
    }
    *fault = name.at;
    lw_piece read = {0};
    lw_span given[LW_MAX_OPTIONS] = {{0}};
    LW_TRY(lw_registry_lookup(draft->registry, name, LW_PIECE_KINDS, "kind of piece", &read.kind,
                              error));
    LW_TRY(split_options(read.kind, text, given, fault, error));
    *fault = name.at;

    lw_buffer spelling = {0};
    lw_buffer values[LW_MAX_OPTIONS] = {{0}};
    lw_status status = spell_options(draft, read.kind, given, &spelling, values, fault, error);
    if (status == LW_OK) {
        read.text = spelling.text;
        read.layer = lw_registry_layer_of(draft->registry, read.kind);
        for (int i = 0; i < LW_MAX_OPTIONS; i++) {
            read.option[i] = values[i].text;
        }
        *piece = lw_draft_keep_piece(draft, &read);
        status = *piece ? LW_OK : lw_fail_memory(error);
    }
    lw_buffer_release(&spelling);
    for (int i = 0; i < LW_MAX_OPTIONS; i++) {
        lw_buffer_release(&values[i]);
    }
    return status;
}

int lw_draft_piece_count(const lw_draft *draft) {
    return (int)draft->piece_count;
}

lw_status lw_draft_piece(lw_draft *draft, const char *text, const lw_piece **piece,
                         lw_error *error) {
    const char *fault;
    return lw_draft_parse_piece(draft, lw_span_of(text), piece, &fault, error);
}
