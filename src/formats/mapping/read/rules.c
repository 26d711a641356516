/* Reads 'THEIRS = kind option=value + kind', and values that come from a {property}. */
#include "formats/mapping/read/reader.h"

#include <string.h>

/* Takes the next word off `rest`. Spaces between braces do not end it. */
static bool next_term(lw_span *rest, lw_span *term) {
    *rest = lw_span_trim(*rest);
    size_t size = 0;
    for (bool inside = false; size < rest->size; size++) {
        char c = rest->at[size];
        inside = c == '{' || (inside && c != '}');
        if (!inside && (c == ' ' || c == '\t')) {
            break;
        }
    }
    *term = (lw_span){rest->at, size};
    *rest = (lw_span){rest->at + size, rest->size - size};
    return size > 0;
}

lw_status lw_read_mapped_value(lw_mapping_reader *in, lw_span text, lw_mapped_value *value) {
    *value = (lw_mapped_value){0};
    if (!text.size || *text.at != '{') {
        value->constant = keep(in, text);
        return LW_OK;
    }
    lw_span rest = {text.at + 1, text.size - 1 - (text.size > 1)};
    lw_span word;
    if (text.at[text.size - 1] != '}' || !next_term(&rest, &word)) {
        return lw_fail(in->error, LW_E_SYNTAX, "'%.*s' should look like {property}",
                       LW_SHOWN(text));
    }
    value->property = keep(in, word);
    for (lw_translation **next = &value->translations; next_term(&rest, &word);) {
        lw_span theirs;
        lw_span ours;
        if (!lw_span_split(word, '=', &theirs, &ours)) {
            return lw_fail(in->error, LW_E_SYNTAX, "'%.*s' should look like THEIRS=ours",
                           LW_SHOWN(word));
        }
        *next = allocate(in, sizeof **next);
        if (!*next) {
            return lw_fail_memory(in->error);
        }
        ours.size -= ours.size && ours.at[ours.size - 1] == ',';
        **next = (lw_translation){.theirs = keep(in, theirs), .ours = keep(in, ours)};
        next = &(*next)->next;
    }
    return LW_OK;
}

static lw_status read_option(lw_mapping_reader *in, lw_span term, lw_piece_rule *piece) {
    lw_span name = term;
    lw_span value = {term.at, 0};
    lw_span_split(term, '=', &name, &value);
    lw_guess guess = lw_guess_for(name);
    for (int i = 0; piece->kind && i < LW_MAX_OPTIONS && piece->kind->options[i].name; i++) {
        if (lw_span_is(name, piece->kind->options[i].name)) {
            return lw_read_mapped_value(in, value, &piece->options[i]);
        }
        lw_guess_offer(&guess, piece->kind->options[i].name);
    }
    return lw_fail(in->error, LW_E_UNKNOWN_NAME, "'%s' has no option '%.*s'%s",
                   piece->kind ? piece->kind->name : lw_void_piece.text, LW_SHOWN(name),
                   guess.advice);
}

static lw_status start_piece(lw_mapping_reader *in, lw_span name, lw_mapping_rule *rule,
                             lw_piece_rule **piece) {
    const lw_kind *kind = lw_piece_kind(in->mapping->registry, name);
    if (!kind && !lw_span_is(name, lw_void_piece.text)) {
        /* The draft words the refusal, with its guess at what was meant. */
        const lw_piece *unused;
        LW_TRY(lw_draft_piece(in->scratch, keep(in, name), &unused, in->error));
    }
    int layer = kind ? lw_registry_layer_of(in->mapping->registry, kind) : lw_void_piece.layer;
    for (int i = 0; i < rule->count; i++) {
        const lw_kind *other = rule->pieces[i].kind;
        if (rule->count == LW_STAMP_PIECES ||
            layer == (other ? lw_registry_layer_of(in->mapping->registry, other)
                            : lw_void_piece.layer)) {
            return lw_fail(in->error, LW_E_DUPLICATE,
                           "a rule gives at most %d pieces, each on a layer of its own, such as a "
                           "tile, an item and an actor",
                           LW_STAMP_PIECES);
        }
    }
    *piece = &rule->pieces[rule->count++];
    (*piece)->kind = kind;
    return LW_OK;
}

lw_status lw_read_mapping_rule(lw_mapping_reader *in, lw_span name, lw_span text) {
    lw_mapping_rule *rule = allocate(in, sizeof *rule);
    if (!rule) {
        return lw_fail_memory(in->error);
    }
    rule->name = keep(in, unquoted(name));
    rule->index = in->mapping->rule_count++;
    rule->line = in->line;
    for (lw_mapping_rule *other = in->layer ? in->layer->rules : in->mapping->rules; other;
         other = other->next) {
        if (strcmp(other->name, rule->name) == 0) {
            return lw_fail(in->error, LW_E_DUPLICATE, "'%s' already has a rule", rule->name);
        }
    }
    *in->next_rule = rule;
    in->next_rule = &rule->next;
    text = lw_span_trim(text);
    rule->undecided = !text.size || text.at[text.size - 1] == '?';
    if (rule->undecided || lw_span_is(text, "nothing")) {
        return LW_OK;
    }
    lw_piece_rule *piece = NULL;
    for (lw_span term; next_term(&text, &term);) {
        if (lw_span_equals(term, "+")) {
            piece = NULL;
        } else {
            LW_TRY(piece ? read_option(in, term, piece) : start_piece(in, term, rule, &piece));
        }
    }
    return LW_OK;
}
