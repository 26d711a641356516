/* Many events in few sentences. */
#include "base/memory.h"
#include "loopwright/play.h"
#include "play/describe.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    SENTENCE = 320,
    FARTHEST_AHEAD = 2000 /* events looked at for one that belongs with another */
};

typedef struct line {
    lw_event event;
    const lw_kind *became;
    int repeats, others; /* the same piece doing it again, and more pieces doing the same */
    bool is_dropped;
} line;

typedef struct lines {
    line *items;
    size_t count;
} lines;

static bool is_worth_telling(const lw_level *level, const lw_event *event, bool only_story) {
    const lw_named_rule *rules = lw_level_ruleset(level)->rules;
    char text[1];
    if (only_story ? !event->matters && event->type != LW_EVENT_COLLAPSE
                   : event->type == LW_EVENT_RULE && rules && !rules[event->value].matters) {
        return false;
    }
    return lw_event_describe(level, event, text, sizeof text);
}

/* The next line after `from` that is not dropped and is no later than `tick`; or NULL. */
static line *next_line(lines all, const line *first, line *from, int64_t tick) {
    for (line *next = from + 1;
         next < all.items + all.count && next - first < FARTHEST_AHEAD && next->event.tick <= tick;
         next++) {
        if (!next->is_dropped) {
            return next;
        }
    }
    return NULL;
}

static bool comes_or_goes(const lw_event *event) {
    return event->type == LW_EVENT_APPEAR || event->type == LW_EVENT_VANISH;
}

/* What is undone within the tick was only a flash. */
static void drop_flash(lines all, line *first) {
    const lw_event *event = &first->event;
    for (line *next = first;
         comes_or_goes(event) && (next = next_line(all, first, next, event->tick));) {
        if (next->event.kind == event->kind && lw_same_cell(next->event.from, event->from)) {
            first->is_dropped = next->is_dropped =
                comes_or_goes(&next->event) && next->event.type != event->type;
            return;
        }
    }
}

static void join_change(lines all, line *first) {
    const lw_event *event = &first->event;
    for (line *next = first;
         comes_or_goes(event) && (next = next_line(all, first, next, event->tick));) {
        if (comes_or_goes(&next->event) && next->event.type != event->type &&
            lw_same_cell(next->event.from, event->from)) {
            bool goes_first = event->type == LW_EVENT_VANISH;
            first->became = goes_first ? next->event.kind : event->kind;
            first->event = goes_first ? *event : next->event;
            next->is_dropped = true;
            return;
        }
    }
}

/* A piece that goes on as it was going, in the same tick or the next. */
static void join_journey(lines all, line *first) {
    lw_event *event = &first->event;
    bool is_push = event->type == LW_EVENT_PUSH;
    if (!event->kind || (!is_push && (event->type != LW_EVENT_MOVE || event->actor != LW_NOBODY))) {
        return;
    }
    int64_t tick = event->tick;
    for (line *next = first, *last = first; (next = next_line(all, last, next, tick + 1));) {
        const lw_event *later = &next->event;
        if (later->kind != event->kind ||
            !(is_push ? later->actor == event->actor : lw_same_cell(later->from, event->to))) {
            continue;
        }
        if (later->type != event->type || later->direction != event->direction ||
            later->other != event->other) {
            return;
        }
        event->to = later->to;
        tick = later->tick;
        first->repeats++;
        next->is_dropped = true;
        last = next;
    }
}

static void join_crowd(lines all, line *first) {
    const lw_event *event = &first->event;
    bool is_nameless = event->actor == LW_NOBODY && (event->kind || event->type == LW_EVENT_RULE);
    for (line *next = first; is_nameless && (next = next_line(all, first, next, event->tick));) {
        const lw_event *later = &next->event;
        if (later->type == event->type && later->kind == event->kind &&
            later->name == event->name && later->direction == event->direction &&
            next->became == first->became) {
            first->others++;
            next->is_dropped = true;
        }
    }
}

static void word(const lw_level *level, const line *told, char text[SENTENCE]) {
    const lw_event *event = &told->event;
    lw_event_describe(level, event, text, SENTENCE);
    if (told->became) {
        snprintf(text, SENTENCE, "the %s at %d,%d gives way to the %s", lw_noun_for(event->kind),
                 event->from.x, event->from.y, lw_noun_for(told->became));
    }
    char *end = text + strlen(text);
    size_t room = SENTENCE - (size_t)(end - text);
    if (told->others && event->type == LW_EVENT_RULE) {
        snprintf(end, room, " and %d more time%s", told->others, told->others > 1 ? "s" : "");
    } else if (told->others) {
        snprintf(end, room, ", and so %s %d more", told->others > 1 ? "do" : "does", told->others);
    } else if (told->repeats && event->type == LW_EVENT_PUSH) {
        snprintf(end, room, " %d times", told->repeats + 1);
    } else if (told->repeats) {
        snprintf(text, SENTENCE, "the %s moves %s from %d,%d to %d,%d", lw_noun_for(event->kind),
                 lw_direction_name(event->direction), event->from.x, event->from.y, event->to.x,
                 event->to.y);
    }
}

bool lw_events_retell(const lw_level *level, const lw_event *events, size_t count, bool only_story,
                      void (*say)(void *user, const lw_event *first, const char *sentence),
                      void *user) {
    static void (*const passes[])(lines, line *) = {drop_flash, join_change, join_journey,
                                                    join_crowd};
    lines all = {0};
    size_t capacity = 0;
    for (size_t i = 0; i < count; i++) {
        if (!is_worth_telling(level, &events[i], only_story)) {
            continue;
        }
        if (!LW_RESERVE(all.items, capacity, all.count + 1)) {
            free(all.items);
            return false;
        }
        all.items[all.count++] = (line){.event = events[i]};
    }
    for (size_t pass = 0; pass < LW_COUNT_OF(passes); pass++) {
        for (size_t i = 0; i < all.count; i++) {
            if (!all.items[i].is_dropped) {
                passes[pass](all, &all.items[i]);
            }
        }
    }
    for (size_t i = 0; i < all.count; i++) {
        char text[SENTENCE];
        if (!all.items[i].is_dropped) {
            word(level, &all.items[i], text);
            say(user, &all.items[i].event, text);
        }
    }
    free(all.items);
    return true;
}
