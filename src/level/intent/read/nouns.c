/* Reads who or what a requirement speaks of: kinds, names and rules. */
#include "level/intent/read/reader.h"

static lw_status add_kind(lw_intent_reader *self, lw_kind_list *list, const lw_kind *kind) {
    if (list->count == LW_MAX_PALETTE) {
        return lw_fail(self->error, LW_E_TOO_LARGE, "at most %d kinds can be joined by '|'",
                       LW_MAX_PALETTE);
    }
    list->any_of[list->count++] = kind;
    return LW_OK;
}

static lw_status add_heroes(lw_intent_reader *self, lw_kind_list *list) {
    int before = list->count;
    for (int i = 0; i < lw_registry_count(self->registry); i++) {
        const lw_kind *kind = lw_registry_kind(self->registry, i);
        LW_TRY(lw_is_hero(kind) ? add_kind(self, list, kind) : LW_OK);
    }
    return list->count > before ? LW_OK : refuse(self, "these rules have no hero; name a kind");
}

static lw_status refuse_noun(lw_intent_reader *self, lw_span word) {
    int64_t number;
    if (is_at_end(self)) {
        return refuse(self, "a kind is missing here");
    }
    if (lw_is_number(word, &number) || is_next(self, "every/each/all/both")) {
        return refuse(self, "happenings are counted, not pieces: write 'a crate is pushed at "
                            "least twice'");
    }
    if (lw_registry_ruleset(self->registry)->rules && is_next(self, "rule")) {
        return refuse(self, "the game has no such rule; they count from 1, as in 'rule 3'");
    }
    lw_guess guess = lw_guess_for(word);
    lw_offer_kinds(&guess, self->registry);
    return lw_fail(self->error, LW_E_UNKNOWN_NAME, "unknown command or piece '%.*s'%s",
                   LW_SHOWN(word), guess.advice);
}

static lw_status read_kind(lw_intent_reader *self, lw_kind_list *list) {
    /* A ruleset may well have a kind called "a". */
    lw_span ahead = self->rest;
    bool is_kind = lw_kind_called(self->registry, lw_take_word(&ahead), true);
    if (!is_kind || lw_kind_called(self->registry, lw_peek_word(ahead), false)) {
        take(self, "a/an/the/some/any");
    }
    lw_span word = blame_next(self);
    const lw_kind *kind = lw_kind_called(self->registry, word, false);
    if (kind) {
        lw_take_word(&self->rest);
        return add_kind(self, list, kind);
    }
    return take(self, "hero/heroes") ? add_heroes(self, list) : refuse_noun(self, word);
}

lw_status lw_read_kinds(lw_intent_reader *self, lw_kind_list *list, const char *joiners) {
    const char *first = lw_peek_word(self->rest).at;
    *list = (lw_kind_list){0};
    do {
        LW_TRY(read_kind(self, list));
    } while (take(self, joiners));
    return keep_text(self, first, &list->text);
}

const lw_named_rule *lw_take_rule_not_kind(const lw_intent_reader *self, lw_span *rest) {
    lw_span ahead = *rest;
    lw_span past_word = *rest;
    bool is_kind = lw_kind_called(self->registry, lw_take_word(&past_word), true);
    const lw_named_rule *rule = lw_take_rule(self->registry, &ahead);
    if (!rule || (is_kind && ahead.at == past_word.at)) {
        return NULL;
    }
    *rest = ahead;
    return rule;
}

/* LW_NO if there is none. */
static lw_status read_name(lw_intent_reader *self) {
    lw_span name;
    blame_next(self);
    if (!lw_take_quoted(&self->rest, &name)) {
        return LW_NO;
    }
    if (lw_registry_ruleset(self->registry)->rules) {
        lw_span left = name;
        const lw_named_rule *rule = lw_take_rule(self->registry, &left);
        self->name = rule && !left.size ? rule->name : NULL;
        return self->name ? LW_OK
                          : lw_fail(self->error, LW_E_UNKNOWN_NAME, "the game has no rule '%.*s'",
                                    LW_SHOWN(name));
    }
    self->name = lw_arena_text(self->arena, name.at, name.size);
    return self->name ? LW_OK : lw_fail_memory(self->error);
}

lw_status lw_read_noun(lw_intent_reader *self, lw_kind_list *list) {
    *list = (lw_kind_list){0};
    if (take(self, "nobody/no one/nothing")) {
        self->negations++;
        return LW_OK;
    }
    if (take(self, "anybody/anyone/anything/somebody/someone/something")) {
        return LW_OK;
    }
    self->negations += take(self, "no");
    const lw_named_rule *rule = lw_take_rule_not_kind(self, &self->rest);
    if (rule) {
        self->name = rule->name;
        return LW_OK;
    }
    lw_status named = read_name(self);
    if (named == LW_NO) {
        LW_TRY(lw_read_kinds(self, list, "|/or"));
        named = read_name(self);
    }
    return named == LW_NO ? LW_OK : named;
}
