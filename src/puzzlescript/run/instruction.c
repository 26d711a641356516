/* One rule as tests and writes on a level's boards. */
#include "puzzlescript/compile/compile.h"
#include "puzzlescript/run/builder.h"

#include <string.h>

/* The order of a matcher's tests: those that most often fail come first. */
typedef enum test_order { MOVEMENTS, OBJECTS, PROPERTIES, ABSENCES, ORDERS } test_order;

typedef struct translation {
    lw_ps_builder *builder;
    const lw_ps_program *program;
    const lw_ps_rule *rule;
    lw_ps_instruction *instruction;
    lw_ps_matcher matchers[3 * LW_PS_MOST_BRACKETS];
} translation;

void *lw_ps_allocate(lw_ps_builder *builder, const void *items, size_t count, size_t item_size) {
    void *memory = builder->failed ? NULL : lw_level_alloc(builder->level, count, item_size);
    builder->failed = !memory;
    return memory && items && count ? memcpy(memory, items, count * item_size) : memory;
}

static uint32_t offset_of(const translation *self, int segment, int cell) {
    int from_the_top =
        self->instruction->is_backward ? self->rule->segments[segment].length - 1 - cell : cell;
    return (uint32_t)(from_the_top * self->instruction->stride);
}

static uint32_t bit_of(const translation *self, int board, uint32_t offset) {
    return (uint32_t)((size_t)board * self->program->words * 64) + offset;
}

static void add_test(translation *self, int board, uint32_t offset, bool is_absent, bool or_next) {
    lw_ps_builder *builder = self->builder;
    builder->failed |= !LW_RESERVE(builder->tests, builder->test_capacity, builder->test_count + 1);
    if (!builder->failed) {
        builder->tests[builder->test_count++] =
            (lw_ps_test){bit_of(self, board, offset), is_absent ? -1 : 0, or_next};
    }
}

static void require_board(translation *self, int board, uint32_t offset) {
    add_test(self, board, offset, false, false);
    self->instruction->needs |= self->program->flags[board];
}

/* Puts in `fixed` the cells of those objects that never change. Returns whether there are any. */
static bool gather_fixed(translation *self, lw_ps_objects objects) {
    const lw_ps_reach *reach = &self->builder->reach;
    size_t words = self->program->words;
    bool any = false;
    memset(self->builder->fixed, 0, words * sizeof(uint64_t));
    for (int i = 0; i < objects.count; i++) {
        int object = objects.items[i];
        bool is_fixed = reach->can_exist[object] && !reach->can_change[object];
        for (size_t word = 0; is_fixed && word < words; word++) {
            self->builder->fixed[word] |= self->program->drawn[(size_t)object * words + word];
        }
        any |= is_fixed;
    }
    return any;
}

static void keep_places(translation *self, uint32_t offset, bool is_absent) {
    uint64_t *places = self->builder->places;
    for (size_t word = 0; word < self->program->words; word++) {
        if (places[word]) {
            uint64_t there = lw_ps_bits_at(self->builder->fixed, word * 64 + offset);
            places[word] &= is_absent ? ~there : there;
        }
    }
}

/* The board that holds what is now in `fixed`. */
static int constant_board(translation *self) {
    lw_ps_builder *builder = self->builder;
    lw_ps_program *program = builder->program;
    size_t words = program->words;
    int first = program->object_boards + program->movement_boards;
    size_t used = (size_t)(program->board_count - first) * words;
    for (size_t at = 0; at < used; at += words) {
        if (memcmp(builder->constants + at, builder->fixed, words * sizeof(uint64_t)) == 0) {
            return first + (int)(at / words);
        }
    }
    builder->failed |= !LW_RESERVE(builder->constants, builder->constant_capacity, used + words);
    if (builder->failed) {
        return first;
    }
    memcpy(builder->constants + used, builder->fixed, words * sizeof(uint64_t));
    return program->board_count++;
}

static void test_presence(translation *self, lw_ps_objects objects, uint32_t offset,
                          test_order order) {
    const int *board_of = self->program->board_of;
    int changing = 0;
    int last = 0;
    for (int i = 0; i < objects.count; i++) {
        if (board_of[objects.items[i]] != LW_PS_NO_BOARD) {
            changing++;
            last = board_of[objects.items[i]];
        }
    }
    bool has_fixed = gather_fixed(self, objects);
    if (order == OBJECTS && !changing) {
        keep_places(self, offset, false);
    } else if (order == OBJECTS && changing == 1 && !has_fixed) {
        require_board(self, last, offset);
    } else if (order == PROPERTIES && changing && changing + has_fixed > 1) {
        if (has_fixed) {
            add_test(self, constant_board(self), offset, false, true);
        }
        for (int i = 0; i < objects.count; i++) {
            if (board_of[objects.items[i]] != LW_PS_NO_BOARD) {
                add_test(self, board_of[objects.items[i]], offset, false, --changing > 0);
            }
        }
    }
}

static void test_absence(translation *self, const lw_ps_cell *cell, uint32_t offset) {
    if (gather_fixed(self, cell->absent)) {
        keep_places(self, offset, true);
    }
    for (int i = 0; i < cell->absent.count; i++) {
        int board = self->program->board_of[cell->absent.items[i]];
        if (board != LW_PS_NO_BOARD) {
            add_test(self, board, offset, true, false);
        }
    }
}

static void test_cell(translation *self, const lw_ps_cell *cell, uint32_t offset,
                      test_order order) {
    if (order == ABSENCES) {
        test_absence(self, cell, offset);
    }
    for (const lw_ps_clause *clause = cell->clauses; clause < cell->clauses + cell->clause_count;
         clause++) {
        if ((order == OBJECTS || order == PROPERTIES) && clause->before) {
            test_presence(self, lw_ps_objects_of(clause->before), offset, order);
        }
        if (order == MOVEMENTS && clause->movement_before < LW_PS_STILL) {
            int first = self->program->layers[clause->layer].first_movement;
            require_board(self, first + clause->movement_before, offset);
        }
        bool is_still = order == ABSENCES && clause->movement_before == LW_PS_STILL;
        for (int movement = 0; is_still && movement < LW_PS_INPUTS; movement++) {
            if (self->builder->reach.movements[clause->layer] >> movement & 1) {
                int first = self->program->layers[clause->layer].first_movement;
                add_test(self, first + movement, offset, true, false);
            }
        }
    }
}

static void set_bits(uint64_t *board, size_t first, size_t end) {
    for (size_t bit = first; bit < end; bit = (bit | 63) + 1) {
        uint64_t from_here = UINT64_MAX << bit % 64;
        board[bit / 64] |= end > (bit | 63) ? from_here : from_here & ~(UINT64_MAX << end % 64);
    }
}

static void begin_places(translation *self, int length) {
    const lw_ps_program *program = self->program;
    bool is_horizontal = self->instruction->is_horizontal;
    int columns = program->width - (is_horizontal ? length - 1 : 0);
    int rows = program->height - (is_horizontal ? 0 : length - 1);
    memset(self->builder->places, 0, program->words * sizeof(uint64_t));
    for (int x = 0; rows > 0 && x < columns; x++) {
        size_t top = (size_t)x * (size_t)program->height;
        set_bits(self->builder->places, top, top + (size_t)rows);
    }
}

static bool translate_tests(translation *self, int index) {
    lw_ps_builder *builder = self->builder;
    const lw_ps_segment *segment = &self->rule->segments[index];
    size_t words = self->program->words;
    begin_places(self, segment->length);
    builder->test_count = 0;
    for (test_order order = MOVEMENTS; order < ORDERS; order++) {
        for (int cell = 0; cell < segment->length; cell++) {
            test_cell(self, &segment->cells[cell], offset_of(self, index, cell), order);
        }
    }
    uint64_t anywhere = 0;
    for (size_t word = 0; word < words; word++) {
        anywhere |= builder->places[word];
    }
    if (anywhere) {
        self->matchers[index] =
            (lw_ps_matcher){.places = lw_ps_allocate(builder, builder->places,
                                                     words + LW_PS_SPARE_WORDS, sizeof(uint64_t)),
                            .tests = lw_ps_allocate(builder, builder->tests, builder->test_count,
                                                    sizeof(lw_ps_test)),
                            .test_count = (int)builder->test_count,
                            .segment = segment};
    }
    return anywhere && !builder->failed;
}

static void add_write(void *user, const lw_ps_change *change) {
    translation *self = user;
    lw_ps_builder *builder = self->builder;
    const lw_ps_program *program = self->program;
    int board = change->object >= 0
                    ? program->board_of[change->object]
                    : program->layers[change->layer].first_movement + change->movement;
    builder->failed |=
        !LW_RESERVE(builder->writes, builder->write_capacity, builder->write_count + 1);
    if (!builder->failed) {
        lw_ps_matcher *matcher = &self->matchers[change->segment];
        builder->writes[builder->write_count++] = (lw_ps_write){
            bit_of(self, board, offset_of(self, change->segment, change->cell)), change->sets};
        matcher->write_count++;
        matcher->touches |= program->flags[board];
        matcher->fills |= change->sets ? program->flags[board] : 0;
    }
}

/* Whether a write can spoil a match of `reader` that lies elsewhere, or what that has written. */
static bool can_interfere(const lw_ps_program *program, const lw_ps_matcher *writer,
                          const lw_ps_matcher *reader) {
    size_t board_bits = program->words * 64;
    for (const lw_ps_write *write = writer->writes; write < writer->writes + writer->write_count;
         write++) {
        for (int i = 0; i < reader->test_count + reader->write_count; i++) {
            bool is_test = i < reader->test_count;
            uint32_t bit =
                is_test ? reader->tests[i].bit : reader->writes[i - reader->test_count].bit;
            bool wants_set =
                is_test ? !reader->tests[i].invert : reader->writes[i - reader->test_count].sets;
            if (wants_set != write->sets && bit / board_bits == write->bit / board_bits &&
                (reader != writer || bit != write->bit)) {
                return true;
            }
        }
    }
    return false;
}

static void find_only_writer(translation *self) {
    lw_ps_instruction *instruction = self->instruction;
    const lw_ps_matcher *matchers = self->matchers;
    int writer = 0;
    for (int i = 0; i < instruction->matcher_count; i++) {
        writer = matchers[i].write_count ? i : writer;
    }
    bool is_alone = !instruction->is_random && !instruction->rigid;
    for (int i = 0; is_alone && i < instruction->matcher_count; i++) {
        is_alone = i == writer || (!matchers[i].write_count &&
                                   !can_interfere(self->program, &matchers[writer], &matchers[i]));
    }
    instruction->only_writer = is_alone ? writer : -1;
    instruction->may_overlap =
        is_alone && !can_interfere(self->program, &matchers[writer], &matchers[writer]);
}

static void add_edit(const lw_ps_program *program, lw_ps_edits *edits, uint32_t bit, bool sets) {
    int board = (int)(bit / (program->words * 64));
    bool is_constant = board >= program->object_boards + program->movement_boards;
    *(sets ? &edits->sets : &edits->clears) |= is_constant ? 0 : program->flags[board];
}

/* It can change more only once a test newly passes, or one of its writes is undone. */
static void find_edits(translation *self) {
    lw_ps_instruction *instruction = self->instruction;
    for (int i = 0; i < instruction->matcher_count; i++) {
        const lw_ps_matcher *matcher = &self->matchers[i];
        instruction->has_gap |= matcher->segment->follows_gap;
        for (int j = 0; j < matcher->test_count; j++) {
            const lw_ps_test *test = &matcher->tests[j];
            add_edit(self->program, &instruction->awaits, test->bit, !test->invert);
        }
        for (int j = 0; j < matcher->write_count; j++) {
            const lw_ps_write *write = &matcher->writes[j];
            add_edit(self->program, &instruction->makes, write->bit, write->sets);
            add_edit(self->program, &instruction->awaits, write->bit, !write->sets);
        }
    }
    if (instruction->is_random) {
        instruction->makes = instruction->awaits = (lw_ps_edits){UINT64_MAX, UINT64_MAX};
    }
}

static bool uses_chance(const lw_ps_rule *rule) {
    bool found = false;
    for (int i = 0; i < rule->segment_count; i++) {
        for (int j = 0; j < rule->segments[i].length; j++) {
            const lw_ps_cell *cell = &rule->segments[i].cells[j];
            found |= cell->random.count > 0;
            for (int k = 0; k < cell->clause_count; k++) {
                found |= cell->clauses[k].movement_after == LW_PS_RANDOM_DIRECTION;
            }
        }
    }
    return found;
}

bool lw_ps_translate(lw_ps_builder *builder, const lw_ps_rule *rule,
                     lw_ps_instruction *instruction) {
    if (!lw_ps_can_match(&builder->reach, rule)) {
        return false;
    }
    translation self;
    self.builder = builder;
    self.program = builder->program;
    self.rule = rule;
    self.instruction = instruction;
    instruction->is_horizontal = rule->direction & 1;
    instruction->is_backward = rule->direction == LW_UP || rule->direction == LW_LEFT;
    instruction->stride = instruction->is_horizontal ? builder->program->height : 1;
    instruction->matcher_count = rule->segment_count;
    instruction->is_random = uses_chance(rule);
    for (int i = 0; i < rule->segment_count; i++) {
        if (!translate_tests(&self, i)) {
            return false;
        }
    }
    builder->write_count = 0;
    lw_ps_each_change(&builder->reach, rule, add_write, &self);
    const lw_ps_write *writes =
        lw_ps_allocate(builder, builder->writes, builder->write_count, sizeof *writes);
    if (!writes) {
        return false;
    }
    for (int i = 0; i < rule->segment_count; i++) {
        self.matchers[i].writes = writes;
        writes += self.matchers[i].write_count;
    }
    find_edits(&self);
    find_only_writer(&self);
    instruction->matchers =
        lw_ps_allocate(builder, self.matchers, (size_t)rule->segment_count, sizeof *self.matchers);
    return !builder->failed;
}
