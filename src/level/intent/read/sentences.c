/* Reads a line's entries, and the order in which a sentence puts its happenings. */
#include "level/intent/read/reader.h"

static lw_status add_requirement(lw_intent_reader *self, const lw_requirement *requirement) {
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

typedef enum link { THEN, BEFORE, AFTER, NO_LINK } link;

static link take_link(lw_intent_reader *self) {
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
static lw_status put_in_order(lw_intent_reader *self, link by, lw_requirement *requirement) {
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

static lw_status read_later_happenings(lw_intent_reader *self, link by,
                                       lw_requirement *requirement) {
    for (link next = by; next != NO_LINK; next = take_link(self)) {
        if (next != by) {
            return refuse(self, "use only one of 'then', 'before' and 'after' in a requirement");
        }
        if (requirement->count == LW_MAX_HAPPENINGS) {
            return lw_fail(self->error, LW_E_TOO_LARGE, "at most %d things can be put in order",
                           LW_MAX_HAPPENINGS);
        }
        if (self->bound == AT_LEAST) {
            LW_TRY(lw_read_happening(self, false, &requirement->happenings[requirement->count++]));
        }
        if (self->bound != AT_LEAST) {
            return refuse(self, "'at most' and 'exactly' need a requirement of their own");
        }
    }
    return put_in_order(self, by, requirement);
}

static lw_status read_sentence(lw_intent_reader *self) {
    const char *first = lw_peek_word(self->rest).at;
    lw_requirement requirement = {.count = 1};
    LW_TRY(lw_read_happening(self, true, requirement.happenings));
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

static bool is_list_of_kinds(const lw_intent_reader *self) {
    lw_intent_reader ahead = *self;
    while (!is_at_end(&ahead)) {
        if (lw_take_rule_not_kind(self, &ahead.rest)) {
            return false;
        }
        if (!take(&ahead, "|") &&
            !lw_kind_called(self->registry, lw_take_word(&ahead.rest), true)) {
            return false;
        }
    }
    int64_t times;
    return !lw_take_bound(&ahead, &times) && take_link(&ahead) == NO_LINK;
}

static lw_status read_list_of_kinds(lw_intent_reader *self) {
    while (!is_at_end(self)) {
        lw_kind_list kinds;
        LW_TRY(lw_read_kinds(self, &kinds, "|"));
        lw_requirement use = lw_use_of(&kinds);
        LW_TRY(add_requirement(self, &use));
    }
    return LW_OK;
}

lw_status lw_requirements_read(const lw_registry *registry, const char *line, lw_arena *arena,
                               lw_requirements *read, const char **fault, lw_error *error) {
    lw_intent_reader self = {.registry = registry,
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
