/* Reads `requires` lines. Between commas stands either a list of kinds, each of which must be used,
 * or a sentence:
 *
 *   sentence  = happening { ("then" | "before" | "after") happening }
 *   happening = ["never"] noun ["never"] [verb [noun] ["onto" noun] ["with" noun]] [times]
 *   noun      = [article] kind { "or" kind } ["name"] | rule
 */
#ifndef LW_LEVEL_INTENT_READ_READER_H
#define LW_LEVEL_INTENT_READ_READER_H

#include "level/intent/requirement.h"
#include "level/intent/words.h"

#define SEPARATORS ",/;/."

typedef struct lw_intent_reader {
    const lw_registry *registry;
    lw_span rest;
    lw_arena *arena;
    lw_requirements *read;
    const char **fault;
    lw_error *error;

    /* Of the happening in hand. */
    int negations;
    const char *name;
    enum { AT_LEAST, AT_MOST, EXACTLY } bound;
    lw_kind_list subject; /* the next one may leave it out: "... before opening a door" */
} lw_intent_reader;

static inline bool take(lw_intent_reader *self, const char *phrases) {
    return lw_take_phrase(&self->rest, phrases);
}

static inline bool is_next(const lw_intent_reader *self, const char *phrases) {
    lw_span ahead = self->rest;
    return lw_take_phrase(&ahead, phrases);
}

/* The next word, which takes the blame for any failure until another does. */
static inline lw_span blame_next(lw_intent_reader *self) {
    lw_span word = lw_peek_word(self->rest);
    *self->fault = word.at;
    return word;
}

static inline bool is_at_end(const lw_intent_reader *self) {
    return !lw_peek_word(self->rest).size || is_next(self, SEPARATORS);
}

static inline lw_status refuse(lw_intent_reader *self, const char *reason) {
    return lw_fail(self->error, LW_E_BAD_VALUE, "%s", reason);
}

static inline lw_status keep_text(lw_intent_reader *self, const char *first, const char **text) {
    *text = lw_arena_text(self->arena, first, (size_t)(self->rest.at - first));
    return *text ? LW_OK : lw_fail_memory(self->error);
}

lw_status lw_read_kinds(lw_intent_reader *self, lw_kind_list *list, const char *joiners);
/* A kind comes before a rule of the same name, unless that is in quotes. */
const lw_named_rule *lw_take_rule_not_kind(const lw_intent_reader *self, lw_span *rest);
lw_status lw_read_noun(lw_intent_reader *self, lw_kind_list *list);

/* Takes "at most twice" and the like, and sets the reader's bound. */
bool lw_take_bound(lw_intent_reader *self, int64_t *times);
lw_status lw_read_happening(lw_intent_reader *self, bool is_first, lw_happening *happening);

#endif
