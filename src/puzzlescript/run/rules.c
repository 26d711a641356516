/* Matching and replacing. A rule's matches are all found first. They are then replaced in a fixed
 * order, each only if it still holds; where order cannot matter, all are replaced at once. */
#include "puzzlescript/compile/compile.h"
#include "puzzlescript/run/match.h"

#include <string.h>

enum { MOST_PASSES = 200, WORK_BETWEEN_POLLS = 1 << 16 };
/* Brackets multiply, so a short rule can have more matches than could ever be tried. */
#define MOST_WORK ((uint64_t)1 << 28)

/* A bracket's segments, and its matches among the machine's. */
typedef struct bracket {
    const lw_ps_matcher *matchers;
    int matcher_count;
    size_t first, end, now;
} bracket;

static bool may_go_on(lw_ps_machine *machine) {
    if (++machine->work % WORK_BETWEEN_POLLS == 0) {
        if (machine->work >= MOST_WORK) {
            lw_job_stop(machine->job, LW_E_GAVE_UP);
        }
        machine->failed |= lw_job_should_stop(machine->job);
    }
    return !machine->failed;
}

/* `cancel` and `restart` each wipe out the commands before them, and shut out those after. */
static void queue_commands(lw_ps_machine *machine, unsigned commands) {
    unsigned queued = machine->commands;
    if (queued & LW_PS_CANCEL || (queued & LW_PS_RESTART && !(commands & LW_PS_CANCEL))) {
        return;
    }
    machine->commands = commands | (commands & (LW_PS_CANCEL | LW_PS_RESTART) ? 0 : queued);
}

/* Replaces the matches at `places`, in one word of a board. */
static inline bool write_word(lw_ps_machine *machine, const lw_ps_matcher *matcher, size_t word,
                              uint64_t places) {
    uint64_t changed = 0;
    const lw_ps_write *write = matcher->writes;
    for (const lw_ps_write *end = write + matcher->write_count; write < end; write++) {
        uint64_t *words = machine->boards + word + write->bit / 64;
        uint64_t wanted = write->sets ? UINT64_MAX : 0;
        uint64_t low = (words[0] ^ wanted) & places << write->bit % 64;
        uint64_t high = (words[1] ^ wanted) & places >> 1 >> (63 - write->bit % 64);
        words[0] ^= low;
        words[1] ^= high;
        changed |= low | high;
    }
    machine->filled |= matcher->fills;
    machine->touched |= changed ? matcher->touches : 0;
    return changed;
}

static bool set_bit(lw_ps_machine *machine, int board, size_t bit, bool sets) {
    uint64_t *words = machine->boards + (size_t)board * machine->program->words;
    bool changes = lw_ps_has(words, bit) != sets;
    words[bit / 64] ^= (uint64_t)changes << bit % 64;
    machine->filled |= machine->program->flags[board];
    machine->touched |= machine->program->flags[board];
    return changes;
}

static bool set_movement(lw_ps_machine *machine, const lw_ps_layer *layer, size_t bit, int wanted) {
    bool changed = false;
    for (int i = 0; layer->first_movement != LW_PS_NO_BOARD && i < LW_PS_INPUTS; i++) {
        changed |= set_bit(machine, layer->first_movement + i, bit, i == wanted);
    }
    return changed;
}

static bool roll_dice(lw_ps_machine *machine, const lw_ps_instruction *instruction,
                      const lw_ps_cell *cell, size_t bit) {
    const lw_ps_program *program = machine->program;
    bool changed = false;
    if (cell->random.count) {
        int object = cell->random.items[lw_random_below(&machine->random, cell->random.count)];
        const lw_ps_layer *layer = &program->layers[program->game->objects[object].layer];
        for (int board = layer->first_board; board < layer->first_board + layer->board_count;
             board++) {
            changed |= set_bit(machine, board, bit, board == program->board_of[object]);
        }
        changed |= set_movement(machine, layer, bit, LW_PS_STILL);
    }
    for (int i = 0; i < cell->clause_count; i++) {
        if (cell->clauses[i].movement_after == LW_PS_RANDOM_DIRECTION &&
            !program->game->sources[instruction->source].is_late) {
            changed |= set_movement(machine, &program->layers[cell->clauses[i].layer], bit,
                                    lw_random_below(&machine->random, 4));
        }
    }
    return changed;
}

/* Ties the cell's movements to a rigid group, unless all are tied already. */
static bool bind(lw_ps_machine *machine, uint8_t group, const lw_ps_cell *cell, size_t bit) {
    uint8_t *bound = machine->bound + bit * (size_t)machine->program->game->layer_count;
    bool any_free = false;
    for (int i = 0; i < cell->clause_count; i++) {
        any_free |= cell->clauses[i].is_bound && !bound[cell->clauses[i].layer];
    }
    for (int i = 0; any_free && i < cell->clause_count; i++) {
        bound[cell->clauses[i].layer] |= cell->clauses[i].is_bound ? group : 0;
    }
    return any_free;
}

static bool replace_at(lw_ps_machine *machine, const lw_ps_instruction *instruction,
                       const lw_ps_matcher *matcher, size_t bit) {
    bool changed = write_word(machine, matcher, bit / 64, (uint64_t)1 << bit % 64);
    int length = instruction->is_random || instruction->rigid ? matcher->segment->length : 0;
    for (int i = 0; i < length; i++) {
        const lw_ps_cell *cell = &matcher->segment->cells[i];
        size_t at =
            bit + (size_t)((instruction->is_backward ? length - 1 - i : i) * instruction->stride);
        changed |= instruction->is_random && roll_dice(machine, instruction, cell, at);
        changed |= instruction->rigid && bind(machine, instruction->rigid, cell, at);
    }
    return changed;
}

/* ---- Listing matches in order ---- */

/* Puts a board's cells in `starts`: by rows for a horizontal rule, and otherwise by columns. */
static size_t list_starts(lw_ps_machine *machine, const uint64_t *board, bool by_rows) {
    const lw_ps_program *program = machine->program;
    uint16_t *listed = machine->starts + (by_rows ? program->words * 64 : 0);
    size_t count = 0;
    int top = program->height;
    int bottom = 0;
    for (size_t word = 0; word < program->words; word++) {
        for (uint64_t bits = board[word]; bits; bits &= bits - 1) {
            size_t bit = word * 64 + (size_t)__builtin_ctzll(bits);
            listed[count++] = (uint16_t)bit;
            top = LW_MIN(top, program->cells[bit].y);
            bottom = LW_MAX(bottom, program->cells[bit].y);
        }
    }
    for (size_t sorted = 0; by_rows && top <= bottom; top++) {
        for (size_t i = 0; i < count && sorted < count; i++) {
            machine->starts[sorted] = listed[i];
            sorted += program->cells[listed[i]].y == top;
        }
    }
    return count;
}

/* Adds each way to lay the bracket's segments from `index` on, nearest first. */
static void add_matches(lw_ps_machine *machine, const lw_ps_instruction *instruction,
                        const bracket *row, int index, lw_ps_match match) {
    if (index == row->matcher_count || index == LW_COUNT_OF(match.at)) {
        if (machine->match_count == machine->match_capacity) {
            machine->failed |= !LW_JOB_RESERVE(machine->job, machine->matches,
                                               machine->match_capacity, machine->match_count + 1);
        }
        if (may_go_on(machine)) {
            machine->matches[machine->match_count++] = match;
        }
        return;
    }
    const lw_ps_program *program = machine->program;
    const lw_ps_matcher *matcher = &row->matchers[index];
    const uint64_t *found =
        machine->found + (size_t)(matcher - instruction->matchers) * program->words;
    int last = match.at[index - 1];
    int place = instruction->is_horizontal ? program->cells[last].x : program->cells[last].y;
    int size = instruction->is_horizontal ? program->width : program->height;
    int step = instruction->is_backward ? -1 : 1;
    int away = instruction->is_backward ? -matcher->segment->length : matcher[-1].segment->length;
    for (; place + away >= 0 && place + away < size && !machine->failed; away += step) {
        match.at[index] = (uint16_t)(last + away * instruction->stride);
        if (lw_ps_has(found, match.at[index])) {
            add_matches(machine, instruction, row, index + 1, match);
        }
    }
}

/* From what has been found. Returns how many brackets there are, or 0 if one has no match. */
static int list_brackets(lw_ps_machine *machine, const lw_ps_instruction *instruction,
                         bracket *brackets) {
    int count = 0;
    machine->match_count = 0;
    for (int i = 0; i < instruction->matcher_count; count++) {
        bracket *row = &brackets[count];
        *row =
            (bracket){&instruction->matchers[i], 1, machine->match_count, 0, machine->match_count};
        size_t starts = list_starts(machine, machine->found + (size_t)i * machine->program->words,
                                    instruction->is_horizontal);
        while (++i < instruction->matcher_count && instruction->matchers[i].segment->follows_gap) {
            row->matcher_count++;
        }
        for (size_t start = 0; start < starts; start++) {
            add_matches(machine, instruction, row, 1, (lw_ps_match){{machine->starts[start]}});
        }
        row->end = machine->match_count;
        if (row->end == row->first || machine->failed) {
            return 0;
        }
    }
    return count;
}

/* ---- Replacing ---- */

static bool still_matches(const lw_ps_machine *machine, const bracket *row) {
    const uint16_t *at = machine->matches[row->now].at;
    bool holds = true;
    for (int i = 0; holds && i < row->matcher_count; i++) {
        holds = lw_ps_match_word(&row->matchers[i], machine->boards + at[i] / 64,
                                 (uint64_t)1 << at[i] % 64);
    }
    return holds;
}

static bool replace_all_brackets(lw_ps_machine *machine, const lw_ps_instruction *instruction,
                                 const bracket *brackets, int count) {
    size_t where = SIZE_MAX;
    for (const bracket *row = brackets; row < brackets + count; row++) {
        const uint16_t *at = machine->matches[row->now].at;
        for (int i = 0; i < row->matcher_count; i++) {
            bool changed = replace_at(machine, instruction, &row->matchers[i], at[i]);
            where = changed && where == SIZE_MAX ? at[i] : where;
        }
    }
    if (machine->events && where != SIZE_MAX) {
        lw_ps_note_rule(machine, instruction, where);
    }
    return where != SIZE_MAX;
}

/* Tries every combination of the brackets' matches, the first bracket's changing fastest. */
static bool replace_in_turn(lw_ps_machine *machine, const lw_ps_instruction *instruction,
                            bracket *brackets, int count) {
    bool changed = false;
    for (int next = 0; next < count && may_go_on(machine);) {
        /* While a slower bracket's match fails, nothing changes, and so it goes on failing. */
        next = count - 1;
        while (next >= 0 && still_matches(machine, &brackets[next])) {
            next--;
        }
        changed |= next < 0 && replace_all_brackets(machine, instruction, brackets, count);
        for (int i = 0; i < next; i++) {
            brackets[i].now = brackets[i].first;
        }
        for (next = LW_MAX(next, 0); next < count && ++brackets[next].now == brackets[next].end;
             next++) {
            brackets[next].now = brackets[next].first;
        }
    }
    return changed;
}

static bool would_change(const lw_ps_machine *machine, const lw_ps_instruction *instruction) {
    size_t words = machine->program->words;
    uint64_t differs = instruction->is_random || instruction->rigid;
    for (int i = 0; !differs && i < instruction->matcher_count; i++) {
        const lw_ps_matcher *matcher = &instruction->matchers[i];
        for (size_t word = 0; word < words; word++) {
            uint64_t places = machine->found[(size_t)i * words + word];
            for (int j = 0; places && !differs && j < matcher->write_count; j++) {
                uint64_t now = lw_ps_bits_at(machine->boards + word, matcher->writes[j].bit);
                differs = places & (matcher->writes[j].sets ? ~now : now);
            }
        }
    }
    return differs;
}

static bool any_overlap(const lw_ps_machine *machine, const lw_ps_instruction *instruction,
                        const uint64_t *found, int length) {
    size_t words = machine->program->words;
    uint64_t shared = 0;
    for (size_t word = 0; word < words; word++) {
        for (int i = 1; found[word] && i < length; i++) {
            shared |=
                found[word] & lw_ps_bits_at(found + word, (size_t)i * (size_t)instruction->stride);
        }
    }
    return shared;
}

static bool find_all(lw_ps_machine *machine, const lw_ps_instruction *instruction) {
    size_t words = machine->program->words;
    bool found = true;
    for (int i = 0; found && i < instruction->matcher_count; i++) {
        found = lw_ps_find(machine, &instruction->matchers[i], machine->found + (size_t)i * words);
    }
    return found;
}

/* Of a segment's places, keeps those that are part of some match of its whole bracket. */
static bool keep_linked(lw_ps_machine *machine, const lw_ps_instruction *instruction, int index) {
    bracket brackets[LW_PS_MOST_BRACKETS];
    int count = list_brackets(machine, instruction, brackets);
    uint64_t *found = machine->found + (size_t)index * machine->program->words;
    memset(found, 0, machine->program->words * sizeof *found);
    for (const bracket *row = brackets; row < brackets + count; row++) {
        ptrdiff_t segment = &instruction->matchers[index] - row->matchers;
        for (size_t i = row->first; segment >= 0 && segment < row->matcher_count && i < row->end;
             i++) {
            found[machine->matches[i].at[segment] / 64] |= (uint64_t)1
                                                           << machine->matches[i].at[segment] % 64;
        }
    }
    return count > 0;
}

static bool apply_found(lw_ps_machine *machine, const lw_ps_instruction *instruction) {
    size_t words = machine->program->words;
    if (instruction->only_writer >= 0 && !machine->events) {
        const lw_ps_matcher *writer = &instruction->matchers[instruction->only_writer];
        const uint64_t *found = machine->found + (size_t)instruction->only_writer * words;
        if (instruction->may_overlap ||
            !any_overlap(machine, instruction, found, writer->segment->length)) {
            if (instruction->has_gap &&
                !keep_linked(machine, instruction, instruction->only_writer)) {
                return false;
            }
            bool changed = false;
            for (size_t word = 0; word < words; word++) {
                changed |= found[word] && write_word(machine, writer, word, found[word]);
            }
            queue_commands(machine, instruction->commands);
            return changed;
        }
    }
    bool changes = would_change(machine, instruction);
    bracket brackets[LW_PS_MOST_BRACKETS];
    int count =
        changes || instruction->commands ? list_brackets(machine, instruction, brackets) : 0;
    if (!count) {
        return false;
    }
    queue_commands(machine, instruction->commands);
    changes = changes && replace_in_turn(machine, instruction, brackets, count);
    if (machine->events && !changes && instruction->commands) {
        lw_ps_note_rule(machine, instruction, machine->matches[0].at[0]);
    }
    return changes;
}

static inline bool apply(lw_ps_machine *machine, const lw_ps_instruction *instruction) {
    return !(instruction->needs & ~machine->filled) && find_all(machine, instruction) &&
           apply_found(machine, instruction);
}

/* A random group replaces one match of one of its rules, each as likely as another. */
static bool apply_one_by_chance(lw_ps_machine *machine, const lw_ps_block *block) {
    bracket brackets[LW_PS_MOST_BRACKETS];
    const lw_ps_instruction *chosen = NULL;
    double total = 0;
    for (const lw_ps_instruction *each = block->instructions;
         each < block->instructions + block->count; each++) {
        int count = find_all(machine, each) ? list_brackets(machine, each, brackets) : 0;
        double ways = count > 0;
        for (int i = 0; i < count; i++) {
            ways *= (double)(brackets[i].end - brackets[i].first);
        }
        total += ways;
        double roll = (double)(lw_random_next(&machine->random) >> 11) * 0x1p-53;
        chosen = roll * total < ways ? each : chosen;
    }
    int count = chosen && find_all(machine, chosen) ? list_brackets(machine, chosen, brackets) : 0;
    for (int i = 0; i < count; i++) {
        brackets[i].now +=
            (size_t)lw_random_below(&machine->random, (int)(brackets[i].end - brackets[i].first));
    }
    if (count) {
        queue_commands(machine, chosen->commands);
    }
    return count && replace_all_brackets(machine, chosen, brackets, count);
}

bool lw_ps_run_block(lw_ps_machine *machine, const lw_ps_block *block) {
    if (block->is_random) {
        return may_go_on(machine) && apply_one_by_chance(machine, block);
    }
    /* After the first pass, only rules that await what has been written since their last try. */
    bool changed = false;
    lw_ps_edits recent = {0};
    const lw_ps_instruction *end = block->instructions + block->count;
    for (int pass = 0; pass < MOST_PASSES; pass++) {
        lw_ps_edits made = {0};
        for (const lw_ps_instruction *each = block->instructions; each < end; each++) {
            bool is_due = !pass || (each->awaits.sets & (recent.sets | made.sets)) ||
                          (each->awaits.clears & (recent.clears | made.clears));
            if (is_due && apply(machine, each)) {
                changed = true;
                made.sets |= each->makes.sets;
                made.clears |= each->makes.clears;
            }
        }
        if (!(made.sets | made.clears) || !may_go_on(machine)) {
            break;
        }
        recent = made;
    }
    return changed;
}

void lw_ps_run_once(lw_ps_machine *machine, const lw_ps_block *block) {
    for (int i = 0; i < block->count; i++) {
        apply(machine, &block->instructions[i]);
    }
}
