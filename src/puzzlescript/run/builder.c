/* Numbers a level's boards, and translates each group of rules that can match on it. */
#include "puzzlescript/run/builder.h"

#include "base/error.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_MOVEMENT_FLAGS = 30 };
/* Each rule keeps a board of places. This is 128 MiB of them. */
#define MOST_RULE_WORDS ((size_t)1 << 24)

#define ALLOCATE(builder, array, count)                                                            \
    ((array) = lw_ps_allocate((builder), NULL, (size_t)(count), sizeof *(array)))

static void find_reach(lw_ps_builder *builder) {
    const lw_ps_program *program = builder->program;
    builder->reach.game = program->game;
    for (size_t object = 0; object < program->game->object_count; object++) {
        for (size_t word = 0; word < program->words; word++) {
            builder->reach.can_exist[object] |= program->drawn[object * program->words + word] != 0;
        }
    }
    lw_ps_find_reach(&builder->reach);
}

static void number_objects(lw_ps_builder *builder, int index, uint64_t *fixed) {
    lw_ps_program *program = builder->program;
    lw_ps_objects objects = program->game->layers[index];
    lw_ps_layer *layer = &program->layers[index];
    *layer = (lw_ps_layer){.first_board = program->object_boards,
                           .first_plane = program->plane_count,
                           .first_movement = LW_PS_NO_BOARD,
                           .fixed = fixed};
    for (int i = 0; i < objects.count; i++) {
        int object = objects.items[i];
        if (builder->reach.can_change[object]) {
            program->object_of[program->object_boards] = object;
            program->board_of[object] = program->object_boards++;
            layer->board_count++;
            continue;
        }
        program->board_of[object] = LW_PS_NO_BOARD;
        for (size_t word = 0; word < program->words; word++) {
            fixed[word] |= program->drawn[(size_t)object * program->words + word];
        }
    }
    while (layer->board_count >> layer->plane_count) {
        layer->plane_count++;
    }
    program->plane_count += layer->plane_count;
    if (layer->board_count) {
        program->changing_layers[program->changing_count++] = index;
    }
}

static void number_boards(lw_ps_builder *builder, uint64_t *fixed) {
    lw_ps_program *program = builder->program;
    int layer_count = program->game->layer_count;
    for (int index = 0; index < layer_count; index++) {
        number_objects(builder, index, fixed + (size_t)index * program->words);
    }
    for (int index = 0; index < layer_count; index++) {
        if (builder->reach.movements[index]) {
            program->layers[index].first_movement =
                program->object_boards + program->movement_boards;
            program->movement_boards += LW_PS_INPUTS;
            program->moving_layers[program->moving_count++] = index;
        }
    }
    program->board_count = program->object_boards + program->movement_boards;
    int for_movements = LW_MIN(program->movement_boards, MOST_MOVEMENT_FLAGS);
    for (int board = 0; board < program->board_count; board++) {
        int movement = board - program->object_boards;
        program->flags[board] = (uint64_t)1 << (movement < 0 ? board % (64 - for_movements)
                                                             : 63 - movement % for_movements);
        program->object_flags |= movement < 0 ? program->flags[board] : 0;
    }
    for (lw_ps_layer *layer = program->layers; layer < program->layers + layer_count; layer++) {
        for (int i = 0; i < layer->board_count; i++) {
            layer->flags |= program->flags[layer->first_board + i];
        }
        for (int i = 0; layer->first_movement != LW_PS_NO_BOARD && i < LW_PS_INPUTS; i++) {
            layer->movement_flags |= program->flags[layer->first_movement + i];
        }
    }
}

static bool has_effect(const lw_ps_instruction *instruction) {
    bool writes = false;
    for (int i = 0; i < instruction->matcher_count; i++) {
        writes |= instruction->matchers[i].write_count > 0;
    }
    return writes || instruction->commands || instruction->is_random || instruction->rigid;
}

static void note_chance(lw_ps_program *program, const lw_ps_source *source) {
    program->has_random = true;
    if (source->is_a_gamble && (!program->chance_line || source->line < program->chance_line)) {
        program->chance_line = source->line;
    }
}

/* `block` comes with what the group as a whole says. */
static void translate_block(lw_ps_builder *builder, const lw_ps_rule *rules, size_t count,
                            lw_ps_block *block) {
    lw_ps_program *program = builder->program;
    lw_ps_instruction *instructions;
    block->instructions = ALLOCATE(builder, instructions, count);
    for (size_t i = 0; i < count && !builder->failed; i++) {
        const lw_ps_source *source =
            rules[i].source < 0 ? NULL : &program->game->sources[rules[i].source];
        lw_ps_instruction made = {.source = rules[i].source,
                                  .commands = (uint8_t)(source ? source->commands : 0),
                                  .rigid = source && source->is_rigid ? block->rigid : 0};
        if (!lw_ps_translate(builder, &rules[i], &made) ||
            (source && !block->is_random && !has_effect(&made))) {
            continue;
        }
        instructions[block->count++] = made;
        /* The highest flag is a movement's if it needs one, and those are mostly down. */
        block->wakers |= made.needs ? (uint64_t)1 << (63 - __builtin_clzll(made.needs)) : 0;
        block->is_awake |= !made.needs;
        program->has_rigid |= made.rigid > 0;
        if (source && (made.is_random || block->is_random)) {
            note_chance(program, source);
        }
    }
}

static lw_status translate_groups(lw_ps_builder *builder, int late, lw_error *error) {
    lw_ps_program *program = builder->program;
    const lw_ps_source *sources = program->game->sources;
    const lw_ps_groups *groups = &program->game->groups[late];
    lw_ps_block *blocks = ALLOCATE(builder, program->blocks[late], groups->count);
    int *block_of; /* each group's, or that of the next one that is kept */
    ALLOCATE(builder, block_of, groups->count);
    for (size_t i = 0, rigid_count = 0; i < groups->count && !builder->failed; i++) {
        const lw_ps_group *group = &groups->items[i];
        const lw_ps_rules *rules = &group->rules;
        bool is_rigid = false;
        for (size_t j = 0; j < rules->count; j++) {
            is_rigid |= sources[rules->items[j].source].is_rigid;
        }
        if (is_rigid && ++rigid_count > LW_PS_MOST_RIGID_GROUPS) {
            return lw_fail_at(error, LW_E_TOO_LARGE, sources[rules->items[0].source].line, 1,
                              "a game has at most %d groups of rigid rules",
                              LW_PS_MOST_RIGID_GROUPS);
        }
        block_of[i] = program->block_count[late];
        lw_ps_block block = {.loops_to = group->loops_to < 0 ? -1 : block_of[group->loops_to],
                             .is_random = sources[rules->items[0].source].is_random,
                             .rigid = (uint8_t)(is_rigid ? rigid_count : 0)};
        translate_block(builder, rules->items, rules->count, &block);
        if (block.count || block.loops_to >= 0) {
            blocks[program->block_count[late]++] = block;
        }
    }
    return LW_OK;
}

static void lay_out_boards(lw_ps_builder *builder) {
    lw_ps_program *program = builder->program;
    size_t words = program->words;
    size_t first_constant = (size_t)(program->object_boards + program->movement_boards) * words;
    size_t all = (size_t)program->board_count * words;
    if (!ALLOCATE(builder, program->boards, all + LW_PS_SPARE_WORDS)) {
        return;
    }
    for (int board = 0; board < program->object_boards; board++) {
        memcpy(program->boards + (size_t)board * words,
               program->drawn + (size_t)program->object_of[board] * words,
               words * sizeof(uint64_t));
    }
    if (all > first_constant) {
        memcpy(program->boards + first_constant, builder->constants,
               (all - first_constant) * sizeof(uint64_t));
    }
}

static size_t count_rules(const lw_ps_game *game) {
    size_t count = 0;
    for (int late = 0; late < 2; late++) {
        for (size_t i = 0; i < game->groups[late].count; i++) {
            count += game->groups[late].items[i].rules.count;
        }
    }
    return count;
}

static lw_status build(lw_ps_builder *builder, lw_error *error) {
    lw_ps_program *program = builder->program;
    const lw_ps_game *game = program->game;
    if (count_rules(game) * program->words > MOST_RULE_WORDS) {
        return lw_fail(error, LW_E_TOO_LARGE,
                       "this level is too large for a game of so many rules");
    }
    lw_cell *cells;
    uint64_t *fixed;
    program->cells = ALLOCATE(builder, cells, program->width * program->height);
    ALLOCATE(builder, fixed, (size_t)game->layer_count * program->words);
    ALLOCATE(builder, program->board_of, game->object_count);
    ALLOCATE(builder, program->object_of, game->object_count);
    ALLOCATE(builder, program->flags,
             game->object_count + (size_t)game->layer_count * LW_PS_INPUTS);
    ALLOCATE(builder, program->layers, game->layer_count);
    ALLOCATE(builder, program->changing_layers, game->layer_count);
    ALLOCATE(builder, program->moving_layers, game->layer_count);
    ALLOCATE(builder, builder->places, program->words + LW_PS_SPARE_WORDS);
    ALLOCATE(builder, builder->fixed, program->words + 1);
    if (builder->failed) {
        return lw_fail_memory(error);
    }
    for (int x = 0; x < program->width; x++) {
        for (int y = 0; y < program->height; y++) {
            *cells++ = lw_cell_at(x, y);
        }
    }
    find_reach(builder);
    number_boards(builder, fixed);
    LW_TRY(translate_groups(builder, 0, error));
    LW_TRY(translate_groups(builder, 1, error));
    for (int input = 0; input < LW_PS_INPUTS - game->has_no_action; input++) {
        translate_block(builder, game->inputs[input].items, game->inputs[input].count,
                        &program->inputs[input]);
    }
    translate_block(builder, &game->any_hero, 1, &program->any_hero);
    translate_block(builder, game->wanted.items, game->wanted.count, &program->wanted);
    translate_block(builder, game->forbidden.items, game->forbidden.count, &program->forbidden);
    program->can_meet_conditions = (game->wanted.count || game->forbidden.count) &&
                                   (size_t)program->wanted.count == game->wanted.count;
    lay_out_boards(builder);
    return builder->failed ? lw_fail_memory(error) : LW_OK;
}

lw_status lw_ps_program_build(const lw_ps_game *game, const uint64_t *drawn, lw_level *level,
                              lw_ps_program **program, lw_error *error) {
    const lw_level_info *info = lw_level_about(level);
    lw_ps_builder *builder = calloc(1, sizeof *builder);
    *program = lw_level_alloc(level, 1, sizeof **program);
    if (!builder || !*program) {
        free(builder);
        return lw_fail_memory(error);
    }
    **program = (lw_ps_program){.game = game,
                                .width = info->width,
                                .height = info->height,
                                .words = lw_ps_words_for(info->width, info->height),
                                .drawn = drawn};
    builder->program = *program;
    builder->level = level;
    lw_status status = build(builder, error);
    free(builder->constants);
    free(builder->tests);
    free(builder->writes);
    free(builder);
    return status;
}
