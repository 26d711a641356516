/* Reads `requires` lines. Between commas stands either a list of kinds, each of which must be used,
 * or a sentence:
 *
 *   sentence  = happening { ("then" | "before" | "after") happening }
 *   happening = ["never"] noun ["never"] [verb [noun] ["onto" noun] ["with" noun]] [times]
 *   noun      = [article] kind { "or" kind } ["name"] | rule
 */
#include "level/intent/requirement.h"

#include "level/intent/words.h"

#include <string.h>

#define SEPARATORS ",/;/."

typedef struct reader {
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
} reader;

bool lw_requirement_names(const lw_requirement *requirement, const lw_kind *kind) {
    bool found = false;
    for (int i = 0; i < requirement->count; i++) {
        const lw_happening *happening = &requirement->happenings[i];
        found |= lw_list_has(&happening->actor, kind) || lw_list_has(&happening->other, kind) ||
                 lw_list_has(&happening->means, kind);
    }
    return found;
}

lw_requirement lw_use_of(const lw_kind_list *kinds) {
    return (lw_requirement){.text = kinds->text,
                            .count = 1,
                            .happenings = {{.verb = LW_VERB_USE, .other = *kinds, .times = 1}}};
}

bool lw_is_plain_use(const lw_requirement *requirement) {
    const lw_happening *only = requirement->happenings;
    return requirement->count == 1 && !requirement->never && only->verb == LW_VERB_USE &&
           only->times == 1 && !only->actor.count && !only->means.count && !only->name;
}

static bool take(reader *self, const char *phrases) {
    return lw_take_phrase(&self->rest, phrases);
}

static bool is_next(const reader *self, const char *phrases) {
    lw_span ahead = self->rest;
    return lw_take_phrase(&ahead, phrases);
}

/* The next word, which takes the blame for any failure until another does. */
static lw_span blame_next(reader *self) {
    lw_span word = lw_peek_word(self->rest);
    *self->fault = word.at;
    return word;
}

static bool is_at_end(const reader *self) {
    return !lw_peek_word(self->rest).size || is_next(self, SEPARATORS);
}

static lw_status refuse(reader *self, const char *reason) {
    return lw_fail(self->error, LW_E_BAD_VALUE, "%s", reason);
}

static lw_status keep_text(reader *self, const char *first, const char **text) {
    *text = lw_arena_text(self->arena, first, (size_t)(self->rest.at - first));
    return *text ? LW_OK : lw_fail_memory(self->error);
}

static lw_status add_requirement(reader *self, const lw_requirement *requirement) {
    lw_requirements *read = self->read;
    if (read->count == LW_MAX_REQUIREMENTS) {
        return lw_fail(self->error, LW_E_TOO_LARGE, "a level requires at most %d things",
                       LW_MAX_REQUIREMENTS);
    }
    if (!LW_RESERVE(read->items, read->capacity, read->count + 1)) {
        return lw_fail_memory(self->error);
    }
    read->items[read->count++] = *requirement;
    return LW_OK;
}

/* ---- Nouns ---- */

static bool all_are(const lw_kind_list *list, lw_category category, bool wanted) {
    for (int i = 0; i < list->count; i++) {
        if ((list->any_of[i]->category == category) != wanted) {
            return false;
        }
    }
    return true;
}

static lw_status add_kind(reader *self, lw_kind_list *list, const lw_kind *kind) {
    if (list->count == LW_MAX_PALETTE) {
        return lw_fail(self->error, LW_E_TOO_LARGE, "at most %d kinds can be joined by '|'",
                       LW_MAX_PALETTE);
    }
    list->any_of[list->count++] = kind;
    return LW_OK;
}

static lw_status add_heroes(reader *self, lw_kind_list *list) {
    int before = list->count;
    for (int i = 0; i < lw_registry_count(self->registry); i++) {
        const lw_kind *kind = lw_registry_kind(self->registry, i);
        LW_TRY(lw_is_hero(kind) ? add_kind(self, list, kind) : LW_OK);
    }
    return list->count > before ? LW_OK : refuse(self, "these rules have no hero; name a kind");
}

static lw_status refuse_noun(reader *self, lw_span word) {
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

static lw_status read_kind(reader *self, lw_kind_list *list) {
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

static lw_status read_kinds(reader *self, lw_kind_list *list, const char *joiners) {
    const char *first = lw_peek_word(self->rest).at;
    *list = (lw_kind_list){0};
    do {
        LW_TRY(read_kind(self, list));
    } while (take(self, joiners));
    return keep_text(self, first, &list->text);
}

/* A kind comes before a rule of the same name, unless that is in quotes. */
static const lw_named_rule *take_rule(const reader *self, lw_span *rest) {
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
static lw_status read_name(reader *self) {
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

static lw_status read_noun(reader *self, lw_kind_list *list) {
    *list = (lw_kind_list){0};
    if (take(self, "nobody/no one/nothing")) {
        self->negations++;
        return LW_OK;
    }
    if (take(self, "anybody/anyone/anything/somebody/someone/something")) {
        return LW_OK;
    }
    self->negations += take(self, "no");
    const lw_named_rule *rule = take_rule(self, &self->rest);
    if (rule) {
        self->name = rule->name;
        return LW_OK;
    }
    lw_status named = read_name(self);
    if (named == LW_NO) {
        LW_TRY(read_kinds(self, list, "|/or"));
        named = read_name(self);
    }
    return named == LW_NO ? LW_OK : named;
}

/* ---- Happenings ---- */

static bool take_times(reader *self, int64_t *times) {
    lw_span ahead = self->rest;
    lw_take_phrase(&ahead, ",");
    bool fewer = lw_take_phrase(&ahead, "fewer than/less than");
    bool more = lw_take_phrase(&ahead, "more than");
    bool most = fewer || lw_take_phrase(&ahead, "at most/no more than");
    bool exactly = lw_take_phrase(&ahead, "exactly/only/just");
    bool is_bounded = lw_take_phrase(&ahead, "at least") || more || most || exactly;
    if (!lw_take_times(&ahead, times) &&
        !(is_bounded && lw_is_number(lw_take_word(&ahead), times))) {
        return false;
    }
    lw_take_phrase(&ahead, "or more");
    *times += more - fewer;
    self->bound = most || !*times ? AT_MOST : exactly ? EXACTLY : AT_LEAST;
    self->rest = ahead;
    return true;
}

static bool has_object(const reader *self) {
    reader ahead = *self;
    int64_t times;
    return !is_at_end(self) && !take_times(&ahead, &times) &&
           !is_next(self, "then/before/after/until/and/with/using/at/exactly");
}

/* Skips the words that lead up to a verb, and returns whether they make it passive. */
static bool take_auxiliaries(reader *self) {
    bool passive = false;
    for (;;) {
        if (take(self, "isn't/aren't/isn’t/aren’t")) {
            self->negations++;
            passive = true;
        } else if (take(self, "never/not/cannot/can't/doesn't/don't/can’t/doesn’t/don’t")) {
            self->negations++;
        } else if (take(self, "is/are/be/been/being/get/gets")) {
            passive = true;
        } else if (!take(self, "must/should/has to/have to/has/have/does/do/always/ever")) {
            return passive;
        }
    }
}

static lw_status refuse_verb(reader *self) {
    lw_span word = blame_next(self);
    if (is_at_end(self)) {
        return refuse(self, "what happens is missing, as in 'a crate is pushed'");
    }
    if (lw_kind_called(self->registry, word, false) || is_next(self, "a/an/the")) {
        return lw_fail(self->error, LW_E_BAD_VALUE,
                       "a verb is missing before '%.*s', or a comma between two requirements",
                       LW_SHOWN(word));
    }
    lw_guess guess = lw_guess_for(word);
    lw_offer_kinds(&guess, self->registry);
    lw_offer_verbs(&guess);
    return lw_fail(self->error, LW_E_UNKNOWN_NAME, "unknown kind or verb '%.*s'%s", LW_SHOWN(word),
                   *guess.advice ? guess.advice
                                 : "; try enters, kills, pushes, teleports, moves, stops, picks "
                                   "up, opens, switches or uses");
}

/* These verbs are said of any piece, and the others of actors alone. */
static bool is_of_any_piece(lw_verb verb) {
    return verb == LW_VERB_APPEAR || verb == LW_VERB_VANISH || verb == LW_VERB_CHANGE;
}

/* To go through a rune is to be teleported by it, and to go through a door is to enter it. Written
 * rules do not say which of the two a kind is. */
static lw_status settle_going_through(reader *self, lw_happening *happening) {
    int teleporting = 0;
    for (int i = 0; i < happening->other.count; i++) {
        teleporting += happening->other.any_of[i]->leads_to != NULL;
    }
    if (lw_registry_ruleset(self->registry)->rules || !happening->other.count ||
        teleporting % happening->other.count) {
        return refuse(self,
                      "going through could mean two things; write 'enters' or 'is teleported by'");
    }
    happening->verb = teleporting ? LW_VERB_TELEPORT : LW_VERB_ENTER;
    return LW_OK;
}

static lw_status read_predicate(reader *self, const lw_verb_form *form, bool passive,
                                lw_happening *happening) {
    bool moves = form->verb == LW_VERB_MOVE || form->verb == LW_VERB_PUSH;
    const char *onto = "onto/on to/into/on/to/over/across";
    bool linked = take(self, "by") || (form->verb == LW_VERB_TELEPORT && take(self, "through")) ||
                  (!moves && take(self, "on"));
    bool takes_object = !passive || is_of_any_piece(form->verb);
    bool stands_alone =
        !linked && (!takes_object || !has_object(self) || (moves && is_next(self, onto)));
    lw_kind_list object = {0};
    LW_TRY(stands_alone ? LW_OK : read_noun(self, &object));

    /* "A door opens" and "a crate moves" say what is done to their subject. */
    bool is_actor = all_are(&self->subject, LW_ACTOR, true) && (self->subject.count || !self->name);
    bool actor_first = (form->order == LW_ACTOR_FIRST) != passive;
    if (!passive && (stands_alone || linked) && form->order != LW_ACTOR_SECOND) {
        actor_first = is_actor || form->verb == LW_VERB_MOVE;
    }
    /* As in "the hero moves left". */
    bool is_steered = (form->verb == LW_VERB_MOVE || form->verb == LW_VERB_TURN) && !passive &&
                      object.count && all_are(&object, LW_COMMAND, true);
    actor_first |= is_steered || is_of_any_piece(form->verb);
    happening->verb = is_steered ? LW_VERB_USE : form->verb;
    happening->actor = actor_first ? self->subject : object;
    happening->other = actor_first ? object : self->subject;
    bool is_sent_through = moves && take(self, "through");
    if (is_sent_through || (moves && take(self, onto))) {
        happening->verb = LW_VERB_ENTER;
        LW_TRY(read_noun(self, &happening->other));
    }
    if (is_sent_through || (form->particle && strcmp(form->particle, "through") == 0)) {
        LW_TRY(settle_going_through(self, happening));
    }
    return take(self, "with/using") ? read_noun(self, &happening->means) : LW_OK;
}

/* Written rules tell only where pieces go, and which rule fired. */
static bool is_told_by_written_rules(lw_verb verb) {
    return verb == LW_VERB_MOVE || verb == LW_VERB_TELEPORT || verb == LW_VERB_APPEAR ||
           verb == LW_VERB_VANISH || verb >= LW_VERB_ENTER;
}

/* Refuses what no run could do, since a `never` of it would hold in silence. */
static lw_status make_sense_of(reader *self, lw_happening *happening) {
    const lw_kind_list *actor = &happening->actor;
    const lw_kind_list *other = &happening->other;
    bool is_command = other->count && all_are(other, LW_COMMAND, true);
    if (lw_registry_ruleset(self->registry)->rules && !is_told_by_written_rules(happening->verb)) {
        return refuse(self, "in this game pieces only move, enter, appear and vanish; say one of "
                            "those, or name the rule, as in 'rule 3'");
    }
    if (!is_of_any_piece(happening->verb) && !all_are(actor, LW_ACTOR, true)) {
        return lw_fail(self->error, LW_E_BAD_VALUE,
                       "that takes an actor, and '%.60s' is none; is it the wrong way round?",
                       actor->text);
    }
    if (happening->verb == LW_VERB_ENTER &&
        !(all_are(other, LW_ACTOR, false) && all_are(other, LW_COMMAND, false))) {
        return lw_fail(self->error, LW_E_BAD_VALUE,
                       "only tiles and items are entered, and '%.60s' is neither", other->text);
    }
    if (happening->verb == LW_VERB_USE && !other->count) {
        happening->verb = self->name ? LW_VERB_HAPPEN : LW_VERB_USE;
        return self->name ? LW_OK : refuse(self, "what is used is missing");
    }
    if (happening->verb == LW_VERB_USE && is_command) {
        if (actor->count && !lw_is_hero(actor->any_of[0])) {
            return refuse(self, "only the hero's commands can be required");
        }
        happening->actor = (lw_kind_list){0};
    }
    bool is_named = self->name || other->count;
    return happening->verb == LW_VERB_HAPPEN && !is_named
               ? refuse(self, "only something with a name in quotes 'happens' or 'fires'")
               : LW_OK;
}

static lw_status read_action(reader *self, lw_happening *happening) {
    const char *after_subject = self->rest.at;
    bool passive = take_auxiliaries(self);
    bool is_bare = self->rest.at == after_subject;
    bool past;
    const lw_verb_form *form = lw_take_verb(&self->rest, &past);
    if (form) {
        past &= passive || is_next(self, "by") || !has_object(self);
        return read_predicate(self, form, past && strcmp(form->word, "die") != 0, happening);
    }
    const lw_kind *command = lw_take_command_verb(self->registry, &self->rest);
    if (command) {
        happening->actor = self->subject;
        happening->other = lw_list_of(command);
        return LW_OK;
    }
    happening->other = self->subject;
    return is_bare && !has_object(self) ? LW_OK : refuse_verb(self);
}

/* Whether the subject is left out, as it may be after the first happening. */
static bool starts_with_verb(const reader *self) {
    reader ahead = *self;
    bool past;
    take_auxiliaries(&ahead);
    lw_span rest = self->rest;
    return !lw_kind_called(self->registry, lw_peek_word(rest), true) && !take_rule(self, &rest) &&
           (lw_take_verb(&ahead.rest, &past) || lw_take_command_verb(self->registry, &ahead.rest));
}

static lw_status read_happening(reader *self, bool is_first, lw_happening *happening) {
    *happening = (lw_happening){.verb = LW_VERB_USE};
    self->name = NULL;
    self->bound = AT_LEAST;
    const char *first = blame_next(self).at;
    take(self, "in every win/every win/each win/every solution");
    self->negations = take(self, "never/not/no win/no solution");
    if (!starts_with_verb(self)) {
        LW_TRY(read_noun(self, &self->subject));
    } else if (is_first) {
        self->subject = (lw_kind_list){0};
    }
    LW_TRY(read_action(self, happening));
    *self->fault = first;
    LW_TRY(make_sense_of(self, happening));
    happening->name = self->name;

    int64_t times = 1;
    blame_next(self);
    if (!take_times(self, &times)) {
        times = 1;
    }
    if (times < 0 || times > LW_MAX_TIMES) {
        return lw_fail(self->error, LW_E_TOO_LARGE, "times are counted from 0 to %d", LW_MAX_TIMES);
    }
    happening->times = (int)times;
    *self->fault = first;
    bool is_negated = self->negations > 0;
    if (self->negations > is_first || (is_negated && self->bound != AT_LEAST)) {
        return refuse(self, "'never' goes once, in the first part, and not with an upper limit");
    }
    return LW_OK;
}

/* ---- Sentences ---- */

typedef enum link { THEN, BEFORE, AFTER, NO_LINK } link;

static link take_link(reader *self) {
    static const char *const words[] = {"then/and then/and later", "before/until", "after"};
    lw_span ahead = self->rest;
    lw_take_phrase(&ahead, ",");
    for (link found = THEN; found < NO_LINK; found++) {
        if (lw_take_phrase(&ahead, words[found])) {
            self->rest = ahead;
            return found;
        }
    }
    return NO_LINK;
}

/* "B after A" is "A before B". "Never B after A" is "never A then B", and "never B before A" is
 * "A before B" with nothing that has to happen. */
static lw_status put_in_order(reader *self, link by, lw_requirement *requirement) {
    if (by != THEN && requirement->never && requirement->count > 2) {
        return refuse(self, "with 'never', only two things are put 'before' or 'after'");
    }
    if (by == BEFORE || (by == AFTER && !requirement->never)) {
        requirement->ordering = LW_NOT_SOONER;
    }
    lw_happening *low = requirement->happenings;
    lw_happening *high = low + requirement->count - 1;
    for (; low < high && (by == AFTER || (by == BEFORE && requirement->never)); low++, high--) {
        lw_happening swapped = *low;
        *low = *high;
        *high = swapped;
    }
    return LW_OK;
}

static lw_status read_later_happenings(reader *self, link by, lw_requirement *requirement) {
    for (link next = by; next != NO_LINK; next = take_link(self)) {
        if (next != by) {
            return refuse(self, "use only one of 'then', 'before' and 'after' in a requirement");
        }
        if (requirement->count == LW_MAX_HAPPENINGS) {
            return lw_fail(self->error, LW_E_TOO_LARGE, "at most %d things can be put in order",
                           LW_MAX_HAPPENINGS);
        }
        if (self->bound == AT_LEAST) {
            LW_TRY(read_happening(self, false, &requirement->happenings[requirement->count++]));
        }
        if (self->bound != AT_LEAST) {
            return refuse(self, "'at most' and 'exactly' need a requirement of their own");
        }
    }
    return put_in_order(self, by, requirement);
}

static lw_status read_sentence(reader *self) {
    const char *first = lw_peek_word(self->rest).at;
    lw_requirement requirement = {.count = 1};
    LW_TRY(read_happening(self, true, requirement.happenings));
    requirement.never = self->negations;
    link by = take_link(self);
    LW_TRY(by == NO_LINK ? LW_OK : read_later_happenings(self, by, &requirement));
    LW_TRY(keep_text(self, first, &requirement.text));
    lw_span word = blame_next(self);
    if (!is_at_end(self) && !is_next(self, "and")) {
        return lw_fail(self->error, LW_E_BAD_VALUE,
                       "'%.*s' is not understood here; a requirement may go on with 'at least 2 "
                       "times', 'then', 'before' or 'after'",
                       LW_SHOWN(word));
    }
    if (requirement.never && is_next(self, "and")) {
        return refuse(self, "'never' with 'and' could mean two things; use 'or', or a comma");
    }
    LW_TRY(self->bound == AT_MOST ? LW_OK : add_requirement(self, &requirement));
    /* "At most twice" is "never three times". */
    requirement.never = true;
    requirement.happenings[0].times++;
    return self->bound == AT_LEAST ? LW_OK : add_requirement(self, &requirement);
}

static bool is_list_of_kinds(const reader *self) {
    reader ahead = *self;
    while (!is_at_end(&ahead)) {
        if (take_rule(self, &ahead.rest)) {
            return false;
        }
        if (!take(&ahead, "|") &&
            !lw_kind_called(self->registry, lw_take_word(&ahead.rest), true)) {
            return false;
        }
    }
    int64_t times;
    return !take_times(&ahead, &times) && take_link(&ahead) == NO_LINK;
}

static lw_status read_list_of_kinds(reader *self) {
    while (!is_at_end(self)) {
        lw_kind_list kinds;
        LW_TRY(read_kinds(self, &kinds, "|"));
        lw_requirement use = lw_use_of(&kinds);
        LW_TRY(add_requirement(self, &use));
    }
    return LW_OK;
}

lw_status lw_requirements_read(const lw_registry *registry, const char *line, lw_arena *arena,
                               lw_requirements *read, const char **fault, lw_error *error) {
    reader self = {.registry = registry,
                   .rest = lw_span_of(line),
                   .arena = arena,
                   .read = read,
                   .fault = fault,
                   .error = error};
    for (lw_span word; (word = blame_next(&self)).size;) {
        if (lw_kind_called(registry, word, true) || !take(&self, SEPARATORS "/and")) {
            LW_TRY(is_list_of_kinds(&self) ? read_list_of_kinds(&self) : read_sentence(&self));
        }
    }
    return LW_OK;
}
