/* One written rule stands for many: one for each of its directions, for each movement that a word
 * such as `moving` covers, and for each object of a property that cannot be matched as a whole. The
 * order that they run in is part of the language. */
#include "base/hash.h"
#include "puzzlescript/compile/compile.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_CHOICES = 64, NO_CHOICE = -1 };

/* A word on the left that is tried each way in turn. */
typedef struct choice {
    const lw_ps_term *term;
    const int8_t *movements; /* NULL when it chooses the property's object */
    int count, now;
} choice;

typedef struct expansion {
    lw_ps_game *game;
    lw_ps_rules *rules;
    size_t *total;
    lw_error *error;

    int direction;
    lw_ps_pattern open, chosen; /* facing that way; and with each choice as it is now */
    choice choices[MOST_CHOICES];
    int choice_count;
    int8_t movement_choice[LW_PS_MOST_TERMS], object_choice[LW_PS_MOST_TERMS];

    uint64_t *hashes; /* of each rule made from this source */
    size_t hash_count, hash_capacity;
    const lw_ps_name *clash[2];
} expansion;

const int8_t *lw_ps_movements_of(int prefix, int direction) {
    static const int8_t horizontal[] = {LW_LEFT, LW_RIGHT, -1};
    static const int8_t vertical[] = {LW_UP, LW_DOWN, -1};
    static const int8_t orthogonal[] = {LW_UP, LW_DOWN, LW_LEFT, LW_RIGHT, -1};
    static const int8_t moving[] = {LW_UP, LW_DOWN, LW_LEFT, LW_RIGHT, LW_PS_ACTION, -1};
    if (prefix == LW_PS_PARALLEL || prefix == LW_PS_PERPENDICULAR) {
        return (prefix == LW_PS_PARALLEL) == (direction & 1) ? horizontal : vertical;
    }
    if (prefix == LW_PS_HORIZONTAL || prefix == LW_PS_VERTICAL) {
        return prefix == LW_PS_HORIZONTAL ? horizontal : vertical;
    }
    return prefix == LW_PS_ORTHOGONAL ? orthogonal : moving;
}

static bool has_long_bracket(const lw_ps_pattern *pattern) {
    return memchr(pattern->begins_bracket, false, (size_t)pattern->cell_count) != NULL;
}

static bool is_directional(const lw_ps_pattern *pattern) {
    bool is_relative = false;
    for (int i = 0; i < pattern->term_count; i++) {
        int prefix = pattern->terms[i].prefix;
        is_relative |= prefix >= LW_PS_FORWARD && prefix <= LW_PS_PERPENDICULAR;
    }
    return is_relative || has_long_bracket(pattern);
}

/* Where a cell goes when its bracket is read from the other end. */
static int mirrored(const lw_ps_pattern *pattern, int cell) {
    int first = cell;
    int last = cell;
    while (!pattern->begins_bracket[first]) {
        first--;
    }
    while (last + 1 < pattern->cell_count && !pattern->begins_bracket[last + 1]) {
        last++;
    }
    return first + last - cell;
}

static void copy_shape(lw_ps_pattern *copy, const lw_ps_pattern *pattern) {
    copy->term_count = pattern->term_count;
    copy->cell_count = pattern->cell_count;
    copy->has_replacement = pattern->has_replacement;
    memcpy(copy->is_gap, pattern->is_gap, (size_t)pattern->cell_count);
    memcpy(copy->begins_bracket, pattern->begins_bracket, (size_t)pattern->cell_count);
}

/* A rule with no ellipsis that goes up or left is run as its mirror image, down or right. */
static void face(expansion *self, const lw_ps_pattern *written, int direction) {
    bool is_mirrored = (direction == LW_UP || direction == LW_LEFT) &&
                       !memchr(written->is_gap, true, (size_t)written->cell_count);
    self->direction = is_mirrored ? direction ^ 2 : direction;
    lw_ps_term *terms = self->open.terms;
    for (int i = 0; i < written->term_count; i++) {
        lw_ps_term term = written->terms[i];
        if (term.prefix >= LW_PS_FORWARD && term.prefix <= LW_PS_TO_THE_LEFT) {
            term.prefix = (uint8_t)((direction + term.prefix - LW_PS_FORWARD) & 3);
        }
        term.cell = (uint8_t)(is_mirrored ? mirrored(written, term.cell) : term.cell);
        int at = i;
        for (; at > 0 && terms[at - 1].cell > term.cell; at--) {
            terms[at] = terms[at - 1];
        }
        terms[at] = term;
    }
}

static bool names_property(const lw_ps_term *term) {
    return term->name->sort == LW_PS_PROPERTY && term->prefix != LW_PS_NO &&
           term->prefix != LW_PS_RANDOM;
}

static bool is_matched_in_its_cell(const lw_ps_pattern *pattern, const lw_ps_term *after) {
    for (const lw_ps_term *term = pattern->terms; term < after; term++) {
        if (!term->is_after && term->cell == after->cell && term->name == after->name &&
            names_property(term)) {
            return true;
        }
    }
    return false;
}

/* Whether the property is put in some cell that it was not matched in. */
static bool is_carried(const lw_ps_pattern *pattern, const lw_ps_name *property) {
    for (const lw_ps_term *term = pattern->terms; term < pattern->terms + pattern->term_count;
         term++) {
        if (term->is_after && term->name == property && names_property(term) &&
            !is_matched_in_its_cell(pattern, term)) {
            return true;
        }
    }
    return false;
}

static lw_status add_choice(expansion *self, const lw_ps_term *term, const int8_t *movements) {
    if (self->choice_count == MOST_CHOICES) {
        return lw_fail(self->error, LW_E_TOO_LARGE,
                       "this rule has too many words such as 'moving'");
    }
    int count = movements ? 0 : term->name->count;
    while (movements && movements[count] >= 0) {
        count++;
    }
    self->choices[self->choice_count++] = (choice){term, movements, count, 0};
    return LW_OK;
}

/* The slowest to change comes first: movements from the last cell back, and then objects. */
static lw_status list_choices(expansion *self) {
    const lw_ps_pattern *open = &self->open;
    const lw_ps_term *end = open->terms + open->term_count;
    self->choice_count = 0;
    for (int cell = open->cell_count - 1; cell >= 0; cell--) {
        for (const lw_ps_term *term = open->terms; term < end; term++) {
            if (term->cell == cell && !term->is_after && term->prefix >= LW_PS_PARALLEL) {
                LW_TRY(add_choice(self, term, lw_ps_movements_of(term->prefix, self->direction)));
            }
        }
    }
    for (const lw_ps_term *term = open->terms; term < end; term++) {
        if (!term->is_after && names_property(term) &&
            (lw_ps_layer_of(self->game, term->name) < 0 || is_carried(open, term->name))) {
            LW_TRY(add_choice(self, term, NULL));
        }
    }
    return LW_OK;
}

/* The choice that a word follows: its own cell's, or the only one of its name, or for a movement
 * the only one of its word. */
static int choice_for(const expansion *self, const lw_ps_term *term, bool of_movement) {
    int found[2] = {NO_CHOICE, NO_CHOICE};
    int counts[2] = {0};
    for (int i = 0; i < self->choice_count; i++) {
        const lw_ps_term *chooser = self->choices[i].term;
        bool same_name = chooser->name == term->name;
        if ((self->choices[i].movements != NULL) != of_movement ||
            (of_movement ? chooser->prefix != term->prefix : !same_name)) {
            continue;
        }
        if (same_name && chooser->cell == term->cell) {
            return i;
        }
        for (int any_name = !same_name; any_name < 2; any_name++) {
            found[any_name] = i;
            counts[any_name]++;
        }
    }
    return counts[0] == 1 ? found[0] : counts[1] == 1 ? found[1] : NO_CHOICE;
}

static lw_status bind_terms(expansion *self) {
    for (int i = 0; i < self->open.term_count; i++) {
        const lw_ps_term *term = &self->open.terms[i];
        bool chooses = term->prefix >= LW_PS_PARALLEL;
        self->movement_choice[i] = (int8_t)(chooses ? choice_for(self, term, true) : NO_CHOICE);
        self->object_choice[i] =
            (int8_t)(names_property(term) ? choice_for(self, term, false) : NO_CHOICE);
        if (chooses && self->movement_choice[i] == NO_CHOICE) {
            return lw_fail(self->error, LW_E_BAD_VALUE,
                           "nothing before the arrow says which way '%s' moves after it; use the "
                           "same word once on the left, or name a direction",
                           term->name->text);
        }
        if (term->is_after && names_property(term) && self->object_choice[i] == NO_CHOICE &&
            !is_matched_in_its_cell(&self->open, term)) {
            return lw_fail(self->error, LW_E_BAD_VALUE,
                           "nothing before the arrow says which '%s' to put there; match it once "
                           "on the left, or name an object",
                           term->name->text);
        }
    }
    return LW_OK;
}

static lw_status add_chosen(expansion *self) {
    lw_ps_game *game = self->game;
    uint64_t hash = has_long_bracket(&self->open) ? (uint64_t)self->direction + 1 : 0;
    for (int i = 0; i < self->open.term_count; i++) {
        lw_ps_term term = self->open.terms[i];
        if (self->movement_choice[i] != NO_CHOICE) {
            const choice *made = &self->choices[self->movement_choice[i]];
            term.prefix = (uint8_t)made->movements[made->now];
        }
        if (self->object_choice[i] != NO_CHOICE) {
            term.name =
                game->objects[term.name->objects[self->choices[self->object_choice[i]].now]].name;
        }
        self->chosen.terms[i] = term;
        uint64_t facts[] = {hash, (uintptr_t)term.name,
                            (uint64_t)(term.prefix | term.cell << 8 | term.is_after << 16)};
        hash = lw_hash(facts, sizeof facts);
    }
    if (++*self->total > LW_MAX_PUZZLESCRIPT_EXPANDED) {
        return lw_fail(self->error, LW_E_TOO_LARGE,
                       "by here the rules stand for over %d simple ones; use fewer properties that "
                       "span layers in one rule",
                       LW_MAX_PUZZLESCRIPT_EXPANDED);
    }
    lw_ps_rule rule = {.source = (int)game->source_count - 1, .direction = self->direction};
    lw_status status = lw_ps_lower(game, &self->chosen, game->sources[rule.source].is_late, &rule,
                                   self->clash, self->error);
    if (status != LW_OK) {
        return status == LW_NO ? LW_OK : status;
    }
    if (!LW_RESERVE(self->hashes, self->hash_capacity, self->hash_count + 1)) {
        return lw_fail_memory(self->error);
    }
    self->hashes[self->hash_count++] = hash | 1;
    return lw_ps_add_rule(self->rules, rule, self->error);
}

static bool next_choices(expansion *self) {
    for (int i = self->choice_count - 1; i >= 0; i--) {
        if (++self->choices[i].now < self->choices[i].count) {
            return true;
        }
        self->choices[i].now = 0;
    }
    return false;
}

/* Of two that are the same, the later stays. */
static lw_status drop_repeats(expansion *self) {
    size_t slot_count = 2 * self->hash_count + 1;
    uint64_t *seen = calloc(slot_count, sizeof *seen);
    if (!seen) {
        return lw_fail_memory(self->error);
    }
    lw_ps_rule *made = self->rules->items + self->rules->count - self->hash_count;
    size_t first_kept = self->hash_count;
    for (size_t i = self->hash_count; i-- > 0;) {
        size_t slot = (size_t)(self->hashes[i] % slot_count);
        while (seen[slot] && seen[slot] != self->hashes[i]) {
            slot = (slot + 1) % slot_count;
        }
        if (!seen[slot]) {
            seen[slot] = self->hashes[i];
            made[--first_kept] = made[i];
        }
    }
    memmove(made, made + first_kept, (self->hash_count - first_kept) * sizeof *made);
    self->rules->count -= first_kept;
    free(seen);
    return LW_OK;
}

static lw_status expand(expansion *self, const lw_ps_pattern *pattern, const int8_t *directions) {
    copy_shape(&self->open, pattern);
    copy_shape(&self->chosen, pattern);
    for (int i = 0; directions[i] >= 0 && (i == 0 || is_directional(pattern)); i++) {
        face(self, pattern, directions[i]);
        LW_TRY(list_choices(self));
        LW_TRY(bind_terms(self));
        do {
            LW_TRY(add_chosen(self));
        } while (next_choices(self));
    }
    return self->hash_count ? drop_repeats(self) : LW_OK;
}

lw_status lw_ps_expand(lw_ps_game *game, const lw_ps_pattern *pattern, const int8_t *directions,
                       lw_ps_rules *rules, size_t *total, lw_error *error) {
    expansion *self = malloc(sizeof *self);
    if (!self) {
        return lw_fail_memory(error);
    }
    self->game = game;
    self->rules = rules;
    self->total = total;
    self->error = error;
    self->hashes = NULL;
    self->hash_count = self->hash_capacity = 0;
    self->clash[0] = NULL;
    lw_status status = expand(self, pattern, directions);
    bool is_dead = status == LW_OK && !self->hash_count;
    if (is_dead && self->clash[0] && self->clash[1]) {
        status = lw_fail(error, LW_E_BAD_VALUE,
                         "'%s' and '%s' are on one layer and never share a cell, so this rule can "
                         "never match",
                         self->clash[0]->text, self->clash[1]->text);
    }
    free(self->hashes);
    free(self);
    return status;
}
