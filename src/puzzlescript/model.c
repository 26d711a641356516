/* A level of a game as a model. */
#include "model/story.h"
#include "puzzlescript/ruleset.h"
#include "puzzlescript/run/builder.h"
#include "puzzlescript/run/guess.h"
#include "puzzlescript/run/machine.h"

#include <stdlib.h>
#include <string.h>

/* A state is the program's planes and, if the level needs it, one more word: two bits for how the
 * directions are turned, and above them the dice. */
typedef struct level_rules {
    const lw_ps_ruleset *ruleset;
    const lw_ps_program *program;
    size_t extra_word;
    bool has_turns, wins_itself;
    lw_model_command commands[LW_MAX_PALETTE + LW_PS_INPUTS + 1];
    uint8_t inputs[LW_MAX_PALETTE + LW_PS_INPUTS + 1];
    const lw_kind *kinds[LW_MAX_PALETTE];
    lw_error no_verdict;
} level_rules;

typedef struct context {
    const level_rules *rules;
    lw_ps_machine *machine;
    lw_events story;
    uint64_t *beats;
    size_t beat_capacity;
} context;

static void close_context(void *opened) {
    context *self = opened;
    lw_job_free(self->machine->job, self->beats);
    lw_ps_machine_destroy(self->machine);
    lw_events_release(&self->story);
    free(self);
}

static void *open_context(void *user, lw_job *job) {
    const level_rules *rules = user;
    context *self = malloc(sizeof *self);
    lw_ps_machine *machine = self ? lw_ps_machine_create(rules->program, job) : NULL;
    if (!machine) {
        free(self);
        return NULL;
    }
    machine->kinds = rules->ruleset->kinds;
    machine->rules = rules->ruleset->rules;
    *self = (context){.rules = rules, .machine = machine, .story.without_looks = true};
    return self;
}

static int turned(const level_rules *rules, const uint64_t *state, int input) {
    return rules->has_turns && input <= LW_LEFT ? (input + (int)(state[rules->extra_word] & 3)) & 3
                                                : input;
}

static lw_step step(void *opened, void *state, int command) {
    const context *self = opened;
    const level_rules *rules = self->rules;
    lw_ps_machine *machine = self->machine;
    uint64_t *words = state;
    if (rules->wins_itself) {
        return LW_STEP_WON;
    }
    /* Dice that only decorate fall the same way in every tick, so that states repeat. */
    bool keeps_dice = rules->program->chance_line > 0;
    machine->random.state = keeps_dice ? words[rules->extra_word] >> 2 : 0;
    lw_ps_unpack(machine, words);
    lw_step result = lw_ps_tick(machine, turned(rules, words, rules->inputs[command]));
    lw_ps_pack(machine, words);
    if (keeps_dice || rules->has_turns) {
        uint64_t frame = (words[rules->extra_word] + (uint64_t)rules->commands[command].turn) & 3;
        words[rules->extra_word] = frame | (keeps_dice ? lw_random_next(&machine->random) << 2 : 0);
    }
    return result;
}

static lw_cell hero_cell(void *opened, const void *state) {
    const lw_ps_program *program = ((const context *)opened)->rules->program;
    const lw_ps_name *player = program->game->any_hero.segments->cells->clauses->before;
    for (size_t word = 0; word < program->words; word++) {
        uint64_t cells = 0;
        for (int i = 0; i < player->count; i++) {
            cells |= lw_ps_cells_of(program, state, player->objects[i], word);
        }
        if (cells) {
            return program->cells[word * 64 + (size_t)__builtin_ctzll(cells)];
        }
    }
    return LW_NOWHERE;
}

static uint32_t guess(void *opened, const void *state) {
    return lw_ps_guess(((const context *)opened)->rules->program, state);
}

static uint32_t never(void *opened, const void *state) {
    return LW_NEVER;
}

static void explain_never(void *opened, const void *state, lw_dead_end *dead_end) {
    strcpy(dead_end->reason, "the game has no win condition, and no rule says 'win'");
}

static int aim(const void *rules, const void *state, const lw_kind *command) {
    int input = turned(rules, state, lw_ps_input_of(command));
    return input <= LW_LEFT ? input : LW_NO_DIRECTION;
}

static lw_step play(void *opened, void *state, int command, lw_events *events) {
    context *self = opened;
    if (events) {
        int input = turned(self->rules, state, self->rules->inputs[command]);
        lw_event given = lw_event_of(LW_EVENT_COMMAND);
        given.phase = LW_PHASE_PLAYER;
        given.name = self->rules->commands[command].name;
        given.cause = command < LW_MAX_PALETTE ? self->rules->kinds[command] : NULL;
        given.from = hero_cell(opened, state);
        given.direction = input <= LW_LEFT ? input : LW_NO_DIRECTION;
        if (!lw_events_add(events, &given)) {
            return LW_STEP_STOPPED;
        }
    }
    self->machine->events = events;
    lw_step result = step(opened, state, command);
    self->machine->events = NULL;
    return result;
}

static lw_step narrate(void *opened, void *state, int command, const uint64_t **beats,
                       size_t *beat_count) {
    context *self = opened;
    lw_job *job = self->machine->job;
    self->story.count = *beat_count = 0;
    lw_step result = play(opened, state, command, &self->story);
    if (self->story.out_of_memory) {
        lw_job_stop(job, LW_E_MEMORY);
    }
    if (result == LW_STEP_STOPPED ||
        !LW_JOB_RESERVE(job, self->beats, self->beat_capacity, self->story.count)) {
        return LW_STEP_STOPPED;
    }
    *beat_count = lw_story_beats(self->story.items, self->story.count, self->beats);
    *beats = self->beats;
    return result;
}

static size_t bit_at(const lw_ps_program *program, lw_cell cell) {
    return (size_t)cell.x * (size_t)program->height + (size_t)cell.y;
}

static lw_look look(const void *user, const void *state, lw_cell cell, int layer) {
    const level_rules *rules = user;
    int object = lw_ps_object_at(rules->program, state, layer, bit_at(rules->program, cell));
    return lw_look_of(object < 0 ? NULL : &rules->ruleset->kinds[object], cell);
}

static bool is_fixed(const void *user, lw_cell cell, int index) {
    const lw_ps_program *program = ((const level_rules *)user)->program;
    const lw_ps_layer *layer = &program->layers[index];
    return !layer->board_count || lw_ps_has(layer->fixed, bit_at(program, cell));
}

/* ---- Building ---- */

static uint64_t *new_boards(const lw_ps_game *game, lw_level *level) {
    const lw_level_info *info = lw_level_about(level);
    return lw_level_alloc(level,
                          game->object_count * lw_ps_words_for(info->width, info->height) + 1,
                          sizeof(uint64_t));
}

/* PuzzleScript has no void, so there it is background. */
static void read_draft(const lw_ps_ruleset *ruleset, const lw_draft *draft, uint64_t *drawn) {
    int width = lw_draft_width(draft);
    int height = lw_draft_height(draft);
    size_t words = lw_ps_words_for(width, height);
    size_t bit = 0;
    for (int x = 0; x < width; x++) {
        for (int y = 0; y < height; y++, bit++) {
            lw_stack stack = lw_draft_stack(draft, lw_cell_at(x, y));
            for (int i = 0; i < LW_MAX(stack.count, 1); i++) {
                ptrdiff_t object = stack.count ? stack.pieces[i]->kind - ruleset->kinds
                                               : ruleset->game->background;
                drawn[(size_t)object * words + bit / 64] |= (uint64_t)1 << bit % 64;
            }
        }
    }
}

/* Plays the level's start, and builds anew from what that leaves: rules that only set the scene
 * then mostly have nothing left to match. */
static lw_status run_rules_on_start(level_rules *rules, lw_level *level, lw_ps_machine *machine,
                                    lw_error *error) {
    const lw_ps_program *program = machine->program;
    size_t words = program->words;
    lw_step result = lw_ps_begin(machine);
    uint64_t *drawn = new_boards(program->game, level);
    if (result == LW_STEP_STOPPED || !drawn) {
        return lw_job_fail(machine->job, error);
    }
    rules->wins_itself = result == LW_STEP_WON;
    for (size_t object = 0; object < program->game->object_count; object++) {
        int board = program->board_of[object];
        memcpy(drawn + object * words,
               board == LW_PS_NO_BOARD ? program->drawn + object * words
                                       : machine->boards + (size_t)board * words,
               words * sizeof *drawn);
    }
    lw_ps_program *rebuilt;
    LW_TRY(lw_ps_program_build(program->game, drawn, level, &rebuilt, error));
    rebuilt->chance_line = program->chance_line;
    rules->program = rebuilt;
    return LW_OK;
}

static lw_status load_program(level_rules *rules, lw_level *level, lw_error *error) {
    const lw_ps_game *game = rules->ruleset->game;
    const lw_level_info *info = lw_level_about(level);
    if (!info->width || !info->height || info->width * info->height > LW_MAX_PUZZLESCRIPT_CELLS) {
        return lw_fail(error, LW_E_TOO_LARGE, "a level has from 1 to %d cells",
                       LW_MAX_PUZZLESCRIPT_CELLS);
    }
    uint64_t *drawn = new_boards(game, level);
    if (!drawn) {
        return lw_fail_memory(error);
    }
    read_draft(rules->ruleset, lw_level_draft(level), drawn);
    lw_ps_program *program;
    LW_TRY(lw_ps_program_build(game, drawn, level, &program, error));
    rules->program = program;
    if (!game->runs_rules_on_start) {
        return LW_OK;
    }
    lw_job *job = lw_job_create(&(lw_job_options){.threads = 1});
    lw_ps_machine *machine = job ? lw_ps_machine_create(program, job) : NULL;
    lw_status status =
        machine ? run_rules_on_start(rules, level, machine, error) : lw_fail_memory(error);
    lw_ps_machine_destroy(machine);
    lw_job_destroy(job);
    return status;
}

/* After the palette comes each input with no turn, for the frames. */
static void list_commands(level_rules *rules, const lw_level_info *info, lw_model *model) {
    for (int i = 0; i < info->palette_size; i++) {
        const lw_kind *kind = rules->kinds[i] = info->palette[i].kind;
        int input = rules->inputs[i] = (uint8_t)lw_ps_input_of(kind);
        lw_model_command *command = &rules->commands[i];
        *command = (lw_model_command){.name = kind->name,
                                      .cost = info->palette[i].cost,
                                      .idle = input == LW_PS_NO_INPUT && !kind->turn,
                                      .turn = kind->turn};
        for (int frame = 0; frame < 4; frame++) {
            command->in_frame[frame] =
                info->palette_size + (input <= LW_LEFT ? (input + frame) & 3 : input);
        }
        rules->has_turns |= kind->turn > 0;
    }
    static const char *const names[] = {"up", "right", "down", "left", "action", "wait"};
    model->commands = rules->commands;
    model->palette_size = model->command_count = info->palette_size;
    model->has_frames = rules->has_turns;
    for (int input = 0; rules->has_turns && input <= LW_PS_NO_INPUT; input++) {
        int index = model->command_count++;
        rules->inputs[index] = (uint8_t)input;
        rules->commands[index] = (lw_model_command){.name = names[input],
                                                    .idle = input == LW_PS_NO_INPUT,
                                                    .in_frame = {index, index, index, index}};
    }
}

static lw_status make_start(const level_rules *rules, lw_level *level, lw_model *model,
                            lw_error *error) {
    const lw_ps_program *program = rules->program;
    bool has_extra = rules->has_turns || program->chance_line || !rules->extra_word;
    model->state_size = (rules->extra_word + has_extra) * sizeof(uint64_t);
    uint64_t *start = lw_level_alloc(level, 1, model->state_size);
    if (!start) {
        return lw_fail_memory(error);
    }
    lw_ps_pack(
        &(lw_ps_machine){.program = program, .boards = program->boards, .touched = UINT64_MAX},
        start);
    model->start = start;
    return LW_OK;
}

static const lw_error *why_no_verdict(level_rules *rules) {
    int chance = rules->program->chance_line;
    int line = chance ? chance : rules->program->game->realtime_line;
    lw_fail_at(&rules->no_verdict, LW_E_UNSUPPORTED, line, 1,
               "%s on line %d affects play, so this level can be played but not judged",
               chance ? "chance" : "real time", line);
    return line ? &rules->no_verdict : NULL;
}

static bool has_a_way_to_win(const lw_ps_game *game) {
    bool found = game->wanted.count || game->forbidden.count;
    for (size_t i = 0; i < game->source_count; i++) {
        found |= (game->sources[i].commands & LW_PS_WIN) != 0;
    }
    return found;
}

lw_status lw_ps_build(void *user, lw_level *level, lw_model *model, lw_error *error) {
    level_rules *rules = lw_level_alloc(level, 1, sizeof *rules);
    if (!rules) {
        return lw_fail_memory(error);
    }
    rules->ruleset = user;
    LW_TRY(load_program(rules, level, error));
    rules->extra_word = (size_t)rules->program->plane_count * rules->program->words;
    *model = (lw_model){.rules = rules,
                        .step = step,
                        .open = open_context,
                        .close = close_context,
                        .thread_safe = true,
                        .cell = hero_cell,
                        .guess = guess,
                        .narrate = narrate,
                        .commute = lw_beats_commute,
                        .play = play,
                        .looks = {.piece = look, .is_fixed = is_fixed, .aim = aim},
                        .starts_won = rules->wins_itself,
                        .no_verdict = why_no_verdict(rules)};
    if (!has_a_way_to_win(rules->ruleset->game)) {
        model->bound = never;
        model->explain = explain_never;
    }
    list_commands(rules, lw_level_about(level), model);
    return make_start(rules, level, model, error);
}
