/* Reads one happening: who does what to whom, and how often. */
#include "level/intent/read/reader.h"

#include <string.h>

static bool all_are(const lw_kind_list *list, lw_category category, bool wanted) {
    for (int i = 0; i < list->count; i++) {
        if ((list->any_of[i]->category == category) != wanted) {
            return false;
        }
    }
    return true;
}

bool lw_take_bound(lw_intent_reader *self, int64_t *times) {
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

static bool has_object(const lw_intent_reader *self) {
    lw_intent_reader ahead = *self;
    int64_t times;
    return !is_at_end(self) && !lw_take_bound(&ahead, &times) &&
           !is_next(self, "then/before/after/until/and/with/using/at/exactly");
}

/* Skips the words that lead up to a verb, and returns whether they make it passive. */
static bool take_auxiliaries(lw_intent_reader *self) {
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

static lw_status refuse_verb(lw_intent_reader *self) {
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
static lw_status settle_going_through(lw_intent_reader *self, lw_happening *happening) {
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

static lw_status read_predicate(lw_intent_reader *self, const lw_verb_form *form, bool passive,
                                lw_happening *happening) {
    bool moves = form->verb == LW_VERB_MOVE || form->verb == LW_VERB_PUSH;
    const char *onto = "onto/on to/into/on/to/over/across";
    bool linked = take(self, "by") || (form->verb == LW_VERB_TELEPORT && take(self, "through")) ||
                  (!moves && take(self, "on"));
    bool takes_object = !passive || is_of_any_piece(form->verb);
    bool stands_alone =
        !linked && (!takes_object || !has_object(self) || (moves && is_next(self, onto)));
    lw_kind_list object = {0};
    LW_TRY(stands_alone ? LW_OK : lw_read_noun(self, &object));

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
        LW_TRY(lw_read_noun(self, &happening->other));
    }
    if (is_sent_through || (form->particle && strcmp(form->particle, "through") == 0)) {
        LW_TRY(settle_going_through(self, happening));
    }
    return take(self, "with/using") ? lw_read_noun(self, &happening->means) : LW_OK;
}

/* Written rules tell only where pieces go, and which rule fired. */
static bool is_told_by_written_rules(lw_verb verb) {
    return verb == LW_VERB_MOVE || verb == LW_VERB_TELEPORT || verb == LW_VERB_APPEAR ||
           verb == LW_VERB_VANISH || verb >= LW_VERB_ENTER;
}

/* Refuses what no run could do, since a `never` of it would hold in silence. */
static lw_status make_sense_of(lw_intent_reader *self, lw_happening *happening) {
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

static lw_status read_action(lw_intent_reader *self, lw_happening *happening) {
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
static bool starts_with_verb(const lw_intent_reader *self) {
    lw_intent_reader ahead = *self;
    bool past;
    take_auxiliaries(&ahead);
    lw_span rest = self->rest;
    return !lw_kind_called(self->registry, lw_peek_word(rest), true) &&
           !lw_take_rule_not_kind(self, &rest) &&
           (lw_take_verb(&ahead.rest, &past) || lw_take_command_verb(self->registry, &ahead.rest));
}

lw_status lw_read_happening(lw_intent_reader *self, bool is_first, lw_happening *happening) {
    *happening = (lw_happening){.verb = LW_VERB_USE};
    self->name = NULL;
    self->bound = AT_LEAST;
    const char *first = blame_next(self).at;
    take(self, "in every win/every win/each win/every solution");
    self->negations = take(self, "never/not/no win/no solution");
    if (!starts_with_verb(self)) {
        LW_TRY(lw_read_noun(self, &self->subject));
    } else if (is_first) {
        self->subject = (lw_kind_list){0};
    }
    LW_TRY(read_action(self, happening));
    *self->fault = first;
    LW_TRY(make_sense_of(self, happening));
    happening->name = self->name;

    int64_t times = 1;
    blame_next(self);
    if (!lw_take_bound(self, &times)) {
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
