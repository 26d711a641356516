/* The words of a `requires` line, in any letter case: marks, kinds, verbs and numbers. Each `take`
 * moves past what it reads, and leaves `rest` alone if that is not next. */
#ifndef LW_LEVEL_INTENT_WORDS_H
#define LW_LEVEL_INTENT_WORDS_H

#include "base/text.h"
#include "level/intent/happening.h"

/* A word, one of ",;.|", or something in quotes. It is empty at the end of the line. */
lw_span lw_peek_word(lw_span rest);
lw_span lw_take_word(lw_span *rest);

/* Any one of the phrases that '/' separates, such as "at most/no more than". */
bool lw_take_phrase(lw_span *rest, const char *phrases);

/* `name` gets what is between the quotes. */
bool lw_take_quoted(lw_span *rest, lw_span *name);

/* "twice", "3 times", "three times". */
bool lw_take_times(lw_span *rest, int64_t *times);
bool lw_is_number(lw_span word, int64_t *number);

/* The command or piece with this name or, unless `exactly`, its plural or singular; or NULL. */
const lw_kind *lw_kind_called(const lw_registry *registry, lw_span word, bool exactly);

/* A written rule's name, or "rule 3" for the third; or NULL. */
const lw_named_rule *lw_take_rule(const lw_registry *registry, lw_span *rest);

typedef struct lw_verb_form {
    const char *word, *particle;
    lw_verb verb;
    /* In "A verbs B": A is the event's actor; or B is; or B is, unless A is an actor and stands
     * alone, as in "a crate moves". */
    enum { LW_ACTOR_FIRST, LW_ACTOR_SECOND, LW_ACTOR_EITHER } order;
} lw_verb_form;

/* `past` is set for a form such as "pushed". */
const lw_verb_form *lw_take_verb(lw_span *rest, bool *past);

/* The command that a word such as "waits" or "striking" is a form of, or NULL. */
const lw_kind *lw_take_command_verb(const lw_registry *registry, lw_span *rest);

void lw_offer_kinds(lw_guess *guess, const lw_registry *registry);
void lw_offer_verbs(lw_guess *guess);

#endif
