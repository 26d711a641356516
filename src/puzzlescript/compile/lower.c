/* What the words in a cell mean for each layer. The player's inputs and the win conditions become
 * rules too, so that one matcher serves all. */
#include "puzzlescript/compile/compile.h"

typedef struct object_list {
    int items[LW_MAX_PUZZLESCRIPT_OBJECTS];
    int count;
} object_list;

/* A cell being put together. */
typedef struct cell_builder {
    lw_ps_game *game;
    lw_ps_clause clauses[2 * LW_MAX_LAYERS];
    const lw_ps_name *put[2 * LW_MAX_LAYERS]; /* what the right side names on each clause's layer */
    int clause_count;
    object_list absent, removed, random;
} cell_builder;

int lw_ps_layer_of(const lw_ps_game *game, const lw_ps_name *name) {
    int layer = game->objects[name->objects[0]].layer;
    for (int i = 1; i < name->count; i++) {
        layer = game->objects[name->objects[i]].layer == layer ? layer : -1;
    }
    return layer;
}

lw_status lw_ps_add_rule(lw_ps_rules *rules, lw_ps_rule rule, lw_error *error) {
    if (!LW_RESERVE(rules->items, rules->capacity, rules->count + 1)) {
        return lw_fail_memory(error);
    }
    rules->items[rules->count++] = rule;
    return LW_OK;
}

static lw_ps_objects listed(const object_list *list) {
    return (lw_ps_objects){list->items, list->count};
}

static void add_objects(object_list *list, const lw_ps_name *name) {
    lw_ps_objects earlier = listed(list);
    for (int i = 0; i < name->count; i++) {
        if (!lw_ps_includes(earlier, name->objects[i])) {
            list->items[list->count++] = name->objects[i];
        }
    }
}

static void begin_cell(cell_builder *self, lw_ps_game *game) {
    self->game = game;
    self->clause_count = self->absent.count = self->removed.count = self->random.count = 0;
}

static lw_ps_clause *add_clause(cell_builder *self, int layer, const lw_ps_name *before) {
    self->put[self->clause_count] = NULL;
    self->clauses[self->clause_count] = (lw_ps_clause){.layer = layer,
                                                       .before = before,
                                                       .after = LW_PS_KEEP,
                                                       .movement_before = LW_PS_UNSAID,
                                                       .movement_after = LW_PS_UNSAID};
    return &self->clauses[self->clause_count++];
}

static lw_ps_clause *clause_on(cell_builder *self, int layer) {
    for (int i = 0; i < self->clause_count; i++) {
        if (self->clauses[i].layer == layer) {
            return &self->clauses[i];
        }
    }
    return NULL;
}

static bool keep_objects(lw_ps_game *game, const object_list *list, lw_ps_objects *kept) {
    *kept = (lw_ps_objects){
        list->count ? lw_ps_keep(game, list->items, list->count, sizeof *list->items) : NULL,
        list->count};
    return kept->items || !kept->count;
}

static lw_status end_cell(const cell_builder *self, lw_ps_cell *cell, lw_error *error) {
    cell->clause_count = self->clause_count;
    cell->clauses =
        lw_ps_keep(self->game, self->clauses, self->clause_count, sizeof *self->clauses);
    return cell->clauses && keep_objects(self->game, &self->absent, &cell->absent) &&
                   keep_objects(self->game, &self->removed, &cell->removed) &&
                   keep_objects(self->game, &self->random, &cell->random)
               ? LW_OK
               : lw_fail_memory(error);
}

static bool match_term(cell_builder *self, const lw_ps_term *term, const lw_ps_name *clash[2]) {
    if (term->prefix == LW_PS_NO) {
        add_objects(&self->absent, term->name);
        return true;
    }
    int layer = lw_ps_layer_of(self->game, term->name);
    const lw_ps_clause *taken = clause_on(self, layer);
    if (taken) {
        clash[0] = taken->before;
        clash[1] = term->name;
        return false;
    }
    add_clause(self, layer, term->name)->movement_before = term->prefix;
    return term->prefix != LW_PS_RANDOM_DIRECTION;
}

static bool has_absent_on(const cell_builder *self, int layer) {
    bool found = false;
    for (int i = 0; i < self->absent.count; i++) {
        found |= self->game->objects[self->absent.items[i]].layer == layer;
    }
    return found;
}

static lw_status put_term(cell_builder *self, const lw_ps_term *term, bool is_late,
                          lw_error *error) {
    if (term->prefix == LW_PS_NO || term->prefix == LW_PS_RANDOM) {
        add_objects(term->prefix == LW_PS_NO ? &self->removed : &self->random, term->name);
        return LW_OK;
    }
    int layer = lw_ps_layer_of(self->game, term->name);
    lw_ps_clause *clause = clause_on(self, layer);
    /* An object on a layer that the left side is silent about starts at rest. */
    bool is_new = !clause && !has_absent_on(self, layer) && !is_late;
    clause = clause ? clause : add_clause(self, layer, NULL);
    const lw_ps_name **put = &self->put[clause - self->clauses];
    if (*put) {
        return lw_fail(error, LW_E_BAD_VALUE,
                       "'%s' and '%s' are on one layer, so this rule cannot put both in a cell",
                       (*put)->text, term->name->text);
    }
    *put = term->name;
    clause->after = term->name->sort == LW_PS_OBJECT ? term->name->objects[0] : LW_PS_KEEP;
    clause->is_bound = term->prefix != LW_PS_UNSAID || is_new;
    bool stops = is_new || clause->movement_before < LW_PS_STILL;
    clause->movement_after = term->prefix == LW_PS_UNSAID && stops ? LW_PS_STILL : term->prefix;
    return LW_OK;
}

/* What was matched and is not named again goes. A `no` on both sides removes nothing. */
static void settle_replacement(cell_builder *self) {
    for (int i = 0; i < self->clause_count; i++) {
        if (!self->put[i]) {
            self->clauses[i].after = LW_PS_EMPTY;
            self->clauses[i].movement_after = LW_PS_STILL;
            self->clauses[i].is_bound = true;
        }
    }
    int kept = 0;
    for (int i = 0; i < self->removed.count; i++) {
        int object = self->removed.items[kept] = self->removed.items[i];
        const lw_ps_clause *clause = clause_on(self, self->game->objects[object].layer);
        kept += !lw_ps_includes(listed(&self->absent), object) &&
                (!clause || clause->after == LW_PS_KEEP);
    }
    self->removed.count = kept;
}

static bool contradicts_itself(const cell_builder *self) {
    bool found = false;
    for (int i = 0; i < self->clause_count; i++) {
        const lw_ps_name *before = self->clauses[i].before;
        found |= before->sort == LW_PS_OBJECT &&
                 lw_ps_includes(listed(&self->absent), before->objects[0]);
    }
    return found;
}

static lw_status check_match(cell_builder *self, const lw_ps_pattern *pattern,
                             const lw_ps_name *clash[2]) {
    const lw_ps_term *term = pattern->terms;
    for (int cell = 0; cell < pattern->cell_count; cell++) {
        begin_cell(self, self->game);
        for (; term < pattern->terms + pattern->term_count && term->cell == cell; term++) {
            if (!term->is_after && !match_term(self, term, clash)) {
                return LW_NO;
            }
        }
        if (contradicts_itself(self)) {
            return LW_NO;
        }
    }
    return LW_OK;
}

lw_status lw_ps_lower(lw_ps_game *game, const lw_ps_pattern *pattern, bool is_late,
                      lw_ps_rule *rule, const lw_ps_name *clash[2], lw_error *error) {
    cell_builder self;
    self.game = game;
    LW_TRY(check_match(&self, pattern, clash));
    for (int cell = 0; cell < pattern->cell_count; cell++) {
        rule->segment_count += pattern->begins_bracket[cell] || pattern->is_gap[cell];
    }
    lw_ps_cell *cells = lw_arena_alloc(&game->arena, (size_t)pattern->cell_count, sizeof *cells);
    lw_ps_segment *segments =
        lw_arena_alloc(&game->arena, (size_t)rule->segment_count, sizeof *segments);
    if (!cells || !segments) {
        return lw_fail_memory(error);
    }
    rule->segments = segments;
    const lw_ps_term *term = pattern->terms;
    for (int cell = 0, count = 0; cell < pattern->cell_count; cell++) {
        bool is_gap = pattern->is_gap[cell];
        if (is_gap || pattern->begins_bracket[cell]) {
            segments[count++] = (lw_ps_segment){&cells[cell + is_gap], 0, is_gap};
        }
        segments[count - 1].length += !is_gap;
        begin_cell(&self, game);
        for (; term < pattern->terms + pattern->term_count && term->cell == cell; term++) {
            if (term->is_after) {
                LW_TRY(put_term(&self, term, is_late, error));
            } else {
                match_term(&self, term, clash);
            }
        }
        if (pattern->has_replacement) {
            settle_replacement(&self);
        }
        LW_TRY(end_cell(&self, &cells[cell], error));
    }
    return LW_OK;
}

static lw_status make_one_cell_rule(const cell_builder *self, lw_ps_rule *rule, lw_error *error) {
    lw_ps_cell *cell = lw_arena_alloc(&self->game->arena, 1, sizeof *cell);
    lw_ps_segment segment = {cell, 1, false};
    *rule = (lw_ps_rule){-1, LW_DOWN, lw_ps_keep(self->game, &segment, 1, sizeof segment), 1};
    return cell && rule->segments ? end_cell(self, cell, error) : lw_fail_memory(error);
}

static lw_status add_one_cell_rule(const cell_builder *self, lw_ps_rules *rules, lw_error *error) {
    lw_ps_rule rule;
    LW_TRY(make_one_cell_rule(self, &rule, error));
    return lw_ps_add_rule(rules, rule, error);
}

/* All of an aggregate, or any of a property. */
static void require(cell_builder *self, const lw_ps_name *name) {
    if (name->sort != LW_PS_AGGREGATE) {
        add_clause(self, lw_ps_layer_of(self->game, name), name);
    }
    for (int i = 0; name->sort == LW_PS_AGGREGATE && i < name->count; i++) {
        const lw_ps_object *part = &self->game->objects[name->objects[i]];
        add_clause(self, part->layer, part->name);
    }
}

static lw_status add_inputs(cell_builder *self, lw_error *error) {
    for (int input = 0; input < LW_PS_INPUTS; input++) {
        for (int i = 0; i < self->clause_count; i++) {
            self->clauses[i].movement_after = (uint8_t)input;
        }
        LW_TRY(add_one_cell_rule(self, &self->game->inputs[input], error));
    }
    return LW_OK;
}

/* The name's objects that are on one layer, as a property; it may have none. */
static const lw_ps_name *part_on(lw_ps_game *game, const lw_ps_name *name, int layer) {
    object_list part;
    part.count = 0;
    for (int i = 0; i < name->count; i++) {
        part.items[part.count] = name->objects[i];
        part.count += layer < 0 || game->objects[name->objects[i]].layer == layer;
    }
    lw_ps_name property = {.text = name->text,
                           .sort = LW_PS_PROPERTY,
                           .count = part.count,
                           .objects = lw_ps_keep(game, part.items, part.count, sizeof *part.items)};
    return property.objects ? lw_ps_keep(game, &property, 1, sizeof property) : NULL;
}

lw_status lw_ps_compile_inputs(lw_ps_game *game, const lw_ps_name *player, lw_error *error) {
    cell_builder self;
    for (int i = 0; i < player->count; i++) {
        game->objects[player->objects[i]].is_hero = true;
    }
    for (int layer = -1; layer < game->layer_count; layer++) {
        const lw_ps_name *part = part_on(game, player, layer);
        if (!part) {
            return lw_fail_memory(error);
        }
        begin_cell(&self, game);
        if (layer < 0) {
            require(&self, part);
            LW_TRY(make_one_cell_rule(&self, &game->any_hero, error));
        } else if (player->sort == LW_PS_AGGREGATE) {
            require(&self, player);
            return add_inputs(&self, error);
        } else if (part->count) {
            require(&self, part);
            LW_TRY(add_inputs(&self, error));
        }
    }
    return LW_OK;
}

lw_status lw_ps_compile_condition(lw_ps_game *game, lw_ps_amount amount, const lw_ps_name *subject,
                                  const lw_ps_name *place, lw_error *error) {
    cell_builder self;
    begin_cell(&self, game);
    require(&self, subject);
    if (amount != LW_PS_ALL) {
        if (place) {
            require(&self, place);
        }
        return add_one_cell_rule(&self, amount == LW_PS_SOME ? &game->wanted : &game->forbidden,
                                 error);
    }
    /* No subject may lack the place: any part of it, if it has several. Anywhere, it lacks nothing.
     */
    place = place ? place : subject;
    for (int i = 0; i < (place->sort == LW_PS_AGGREGATE ? place->count : 1); i++) {
        self.absent.count = 0;
        add_objects(&self.absent,
                    place->sort == LW_PS_AGGREGATE ? game->objects[place->objects[i]].name : place);
        LW_TRY(add_one_cell_rule(&self, &game->forbidden, error));
    }
    return LW_OK;
}
