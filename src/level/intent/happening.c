#include "level/intent/happening.h"

#include "base/text.h"
#include "model/story.h"

#include <string.h>

static const struct {
    lw_event_type type;
    const char *phrase, *link; /* the link comes before the other kind, if there is one */
} verbs[] = {
    [LW_VERB_KILL] = {LW_EVENT_DEATH, "is killed", " by "},
    [LW_VERB_WOUND] = {LW_EVENT_WOUND, "is wounded", " by "},
    [LW_VERB_TELEPORT] = {LW_EVENT_TELEPORT, "is teleported", " by "},
    [LW_VERB_PUSH] = {LW_EVENT_PUSH, "is pushed", " by "},
    [LW_VERB_MOVE] = {LW_EVENT_MOVE, "is moved", " by "},
    [LW_VERB_TURN] = {LW_EVENT_TURN, "is turned", " by "},
    [LW_VERB_STOP] = {LW_EVENT_BLOCKED, "is stopped", " by "},
    [LW_VERB_ATTACK] = {LW_EVENT_ATTACK, "attacks", " "},
    [LW_VERB_PICK_UP] = {LW_EVENT_PICKUP, "picks up", " "},
    [LW_VERB_OPEN] = {LW_EVENT_SPEND, "opens", " "},
    [LW_VERB_BREAK] = {LW_EVENT_COLLAPSE, "breaks", " "},
    [LW_VERB_SWITCH_ON] = {LW_EVENT_CHANNEL, "switches on", " "},
    [LW_VERB_SWITCH_OFF] = {LW_EVENT_CHANNEL, "switches off", " "},
    [LW_VERB_LEAVE] = {LW_EVENT_LEAVES, "leaves", " by "},
    [LW_VERB_APPEAR] = {LW_EVENT_APPEAR, "appears", " by "},
    [LW_VERB_VANISH] = {LW_EVENT_VANISH, "vanishes", " by "},
    [LW_VERB_CHANGE] = {LW_EVENT_TILE_LOOK, "changes", " by "},
    [LW_VERB_SWITCH] = {LW_EVENT_CHANNEL, "switches", " "},
    [LW_VERB_ENTER] = {LW_EVENT_MOVE, "enters", " "},
};

bool lw_list_has(const lw_kind_list *list, const lw_kind *kind) {
    for (int i = 0; i < list->count; i++) {
        if (list->any_of[i] == kind) {
            return true;
        }
    }
    return false;
}

lw_kind_list lw_list_of(const lw_kind *kind) {
    return kind ? (lw_kind_list){kind->name, 1, {kind}} : (lw_kind_list){0};
}

bool lw_is_hero(const lw_kind *kind) {
    return kind->category == LW_ACTOR && kind->role == LW_PLAYER;
}

static bool fits(const lw_kind_list *list, const lw_kind *kind) {
    return !list->count || lw_list_has(list, kind);
}

bool lw_lies_on(const lw_kind_list *list, const lw_draft *draft, lw_cell cell, unsigned flags) {
    lw_stack stack = lw_draft_stack(draft, cell);
    for (int i = 0; i < stack.count; i++) {
        const lw_kind *kind = stack.pieces[i]->kind;
        if (kind->category != LW_ACTOR && (kind->flags & flags) == flags && fits(list, kind)) {
            return true;
        }
    }
    return false;
}

/* Enemies go about their business whatever the player does, so it counts only when it has
 * consequences: a death, a wound or a change of channel. */
static bool is_routine(const lw_event *event) {
    bool has_consequences = event->type == LW_EVENT_DEATH || event->type == LW_EVENT_WOUND ||
                            event->type == LW_EVENT_CHANNEL;
    return !has_consequences && event->phase < LW_PHASE_PLAYER && event->kind &&
           event->kind->category == LW_ACTOR && event->kind->role == LW_ENEMY;
}

/* "Use" in docs/design-tools.md. */
static bool uses(const lw_kind_list *kinds, const lw_draft *draft, const lw_event *event) {
    bool is_meeting =
        (event->type == LW_EVENT_BLOCKED || event->type == LW_EVENT_MOVE) && event->other_kind;
    if ((event->matters || event->type == LW_EVENT_WOUND || is_meeting) &&
        (lw_list_has(kinds, event->kind) || lw_list_has(kinds, event->other_kind))) {
        return true;
    }
    if (event->type == LW_EVENT_BLOCKED) {
        return lw_lies_on(kinds, draft, event->to, LW_SOLID);
    }
    if (lw_list_has(kinds, event->cause) && event->cause->category != LW_ACTOR) {
        return event->cause->category != LW_COMMAND || event->type == LW_EVENT_COMMAND;
    }
    return event->type == LW_EVENT_MOVE && lw_lies_on(kinds, draft, event->to, 0);
}

bool lw_verb_tells(lw_verb verb, const lw_event *event) {
    if (verb == LW_VERB_SWITCH_ON || verb == LW_VERB_SWITCH_OFF) {
        return event->type == LW_EVENT_CHANNEL && !event->value == (verb == LW_VERB_SWITCH_OFF);
    }
    if (verb == LW_VERB_CHANGE) {
        bool is_look = event->type == LW_EVENT_TILE_LOOK || event->type == LW_EVENT_ACTOR_LOOK;
        return is_look && event->matters;
    }
    return verb > LW_VERB_ENTER || event->type == verbs[verb].type;
}

bool lw_happens_in(const lw_happening *happening, const lw_draft *draft, const lw_event *event) {
    const lw_kind_list *other = &happening->other;
    if (!lw_verb_tells(happening->verb, event) || !fits(&happening->actor, event->kind) ||
        !fits(&happening->means, event->cause)) {
        return false;
    }
    if (happening->name && !(event->name && lw_span_is(lw_span_of(event->name), happening->name))) {
        return false;
    }
    if (happening->verb == LW_VERB_USE) {
        return (happening->actor.count || !is_routine(event)) && uses(other, draft, event);
    }
    if (happening->verb == LW_VERB_ENTER) {
        return lw_lies_on(other, draft, event->to, 0);
    }
    return fits(other, lw_event_agent(event)) ||
           (event->cause != event->kind && lw_list_has(other, event->cause));
}

static const char *article_for(const char *noun) {
    static const char *const uncounted[] = {"crumble", "fire", "floor", "ice",  "lava",
                                            "mud",     "sand", "snow",  "water"};
    bool takes_none = noun[strlen(noun) - 1] == 's';
    for (size_t i = 0; i < LW_COUNT_OF(uncounted); i++) {
        takes_none |= strcmp(noun, uncounted[i]) == 0;
    }
    return takes_none ? "" : strchr("aeiou", *noun) ? "an " : "a ";
}

static void write_noun(const lw_kind *kind, lw_buffer *out) {
    if (lw_is_hero(kind) && strcmp(kind->name, "player") == 0) {
        lw_buffer_text(out, "the hero");
    } else {
        lw_buffer_format(out, "%s%s", article_for(kind->name), kind->name);
    }
}

void lw_happening_write(const lw_happening *happening, lw_buffer *out) {
    if (happening->actor.count > 1) {
        lw_buffer_text(out, happening->actor.text);
    } else {
        write_noun(happening->actor.any_of[0], out);
    }
    lw_buffer_format(out, " %s", verbs[happening->verb].phrase);
    if (happening->other.count) {
        lw_buffer_text(out, verbs[happening->verb].link);
        write_noun(happening->other.any_of[0], out);
    }
    if (happening->times == 2) {
        lw_buffer_text(out, " at least twice");
    } else if (happening->times > 2) {
        lw_buffer_format(out, " at least %d times", happening->times);
    }
}
