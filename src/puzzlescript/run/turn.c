/* A turn: the input, the rules, movement, the late rules, and then what the commands say. */
#include "puzzlescript/run/match.h"

#include <string.h>

enum { MOST_LOOPS = 200, MOST_AGAINS = 1000, FIRST_LANDMARK = 8 };

static void run_blocks(lw_ps_machine *machine, int late, uint32_t banned) {
    const lw_ps_block *blocks = machine->program->blocks[late];
    bool changed = false;
    for (int i = 0, loops = 0, count = machine->program->block_count[late]; i < count; i++) {
        const lw_ps_block *block = &blocks[i];
        if ((block->wakers & machine->filled || block->is_awake) && !(banned >> block->rigid & 1)) {
            changed |= lw_ps_run_block(machine, block);
        }
        if (changed && block->loops_to >= 0) {
            if (++loops > MOST_LOOPS || machine->failed) {
                return;
            }
            changed = false;
            i = block->loops_to - 1;
        }
    }
}

static void take_back(lw_ps_machine *machine, const uint64_t *before) {
    memcpy(machine->boards, before, lw_ps_object_bytes(machine->program));
    machine->filled = machine->program->object_flags;
}

/* Marks the cells that the input sets going. Returns whether there are any. */
static bool mark_heroes(lw_ps_machine *machine, const lw_ps_block *input) {
    size_t words = machine->program->words;
    bool any = false;
    memset(machine->marked, 0, words * sizeof *machine->marked);
    for (int i = 0; i < input->count; i++) {
        any |= lw_ps_find(machine, input->instructions[i].matchers, machine->found);
        for (size_t word = 0; word < words; word++) {
            machine->marked[word] |= machine->found[word];
        }
    }
    return any;
}

static bool has_any_hero_left(const lw_ps_machine *machine) {
    const lw_ps_matcher *hero = machine->program->any_hero.instructions->matchers;
    uint64_t left = 0;
    for (size_t word = 0; word < machine->program->words; word++) {
        uint64_t marked = machine->marked[word];
        left |=
            marked & ~lw_ps_match_word(hero, machine->boards + word, marked & hero->places[word]);
    }
    return left;
}

static void play_turn(lw_ps_machine *machine, int input, const uint64_t *before) {
    const lw_ps_program *program = machine->program;
    const lw_ps_block *start = input == LW_PS_NO_INPUT ? NULL : &program->inputs[input];
    bool must_move = start && program->game->requires_movement && mark_heroes(machine, start);
    machine->first_event = machine->events ? machine->events->count : 0;
    /* A rigid group that cannot move is banned, and the turn begins again without it. */
    for (uint32_t banned = 0;;) {
        machine->commands = 0;
        if (start) {
            lw_ps_run_once(machine, start);
        }
        run_blocks(machine, 0, banned);
        uint32_t failed = lw_ps_move(machine) & ~banned;
        if (!failed) {
            break;
        }
        banned |= failed;
        take_back(machine, before);
        if (machine->events) {
            machine->events->count = machine->first_event;
        }
    }
    run_blocks(machine, 1, 0);
    if (must_move && !has_any_hero_left(machine)) {
        machine->commands = LW_PS_CANCEL;
    }
    if (machine->commands & LW_PS_CANCEL) {
        take_back(machine, before);
    }
    if (machine->events) {
        lw_ps_note_changes(machine, before);
    }
}

static bool matches_somewhere(const lw_ps_machine *machine, const lw_ps_instruction *condition) {
    return !(condition->needs & ~machine->filled) &&
           lw_ps_find(machine, condition->matchers, machine->found);
}

static bool has_won(const lw_ps_machine *machine) {
    const lw_ps_program *program = machine->program;
    bool met = program->can_meet_conditions;
    for (int i = 0; met && i < program->forbidden.count; i++) {
        met = !matches_somewhere(machine, &program->forbidden.instructions[i]);
    }
    for (int i = 0; met && i < program->wanted.count; i++) {
        met = matches_somewhere(machine, &program->wanted.instructions[i]);
    }
    return met || machine->commands & LW_PS_WIN;
}

static bool differs_from(const lw_ps_machine *machine, const uint64_t *boards) {
    return memcmp(machine->boards, boards, lw_ps_object_bytes(machine->program)) != 0;
}

/* After a turn that changed something and asked for another. */
static lw_step play_again(lw_ps_machine *machine) {
    size_t size = lw_ps_object_bytes(machine->program);
    for (int turns = 1;; turns++) {
        if (turns >= FIRST_LANDMARK && !(turns & (turns - 1))) {
            memcpy(machine->landmark, machine->boards, size);
        }
        memcpy(machine->before, machine->boards, size);
        play_turn(machine, LW_PS_NO_INPUT, machine->before);
        unsigned commands = machine->commands;
        if (machine->failed) {
            return LW_STEP_STOPPED;
        }
        bool changed = differs_from(machine, machine->before);
        if (commands & LW_PS_CANCEL || (!changed && !(commands & (LW_PS_WIN | LW_PS_RESTART)))) {
            return LW_STEP_GOES_ON;
        }
        if (commands & LW_PS_RESTART || turns > MOST_AGAINS) {
            return LW_STEP_LOST;
        }
        if (has_won(machine)) {
            return LW_STEP_WON;
        }
        if (!(commands & LW_PS_AGAIN)) {
            return LW_STEP_GOES_ON;
        }
        /* Back where it once was, it will never settle. */
        if (turns >= FIRST_LANDMARK && !machine->program->has_random &&
            !differs_from(machine, machine->landmark)) {
            return LW_STEP_LOST;
        }
    }
}

static lw_step settle(lw_ps_machine *machine, const uint64_t *before) {
    if (machine->failed) {
        return LW_STEP_STOPPED;
    }
    return machine->commands & LW_PS_AGAIN && differs_from(machine, before) ? play_again(machine)
                                                                            : LW_STEP_GOES_ON;
}

lw_step lw_ps_tick(lw_ps_machine *machine, int input) {
    machine->work = machine->firings = 0;
    machine->tick_number++;
    play_turn(machine, input, machine->unpacked);
    if (!machine->failed && !(machine->commands & LW_PS_CANCEL)) {
        if (machine->commands & LW_PS_RESTART) {
            return LW_STEP_LOST;
        }
        if (has_won(machine)) {
            return LW_STEP_WON;
        }
    }
    return settle(machine, machine->unpacked);
}

lw_step lw_ps_begin(lw_ps_machine *machine) {
    const uint64_t *drawn = machine->program->boards;
    play_turn(machine, LW_PS_NO_INPUT, drawn);
    return settle(machine, drawn);
}
