/* What can be asked of a loaded level. */
#include "base/error.h"
#include "level/draft/draft_data.h"
#include "level/level_data.h"

#include <string.h>

const lw_level_info *lw_level_about(const lw_level *level) {
    return &level->info;
}

const lw_draft *lw_level_draft(const lw_level *level) {
    return level->draft;
}

const lw_model *lw_level_model(const lw_level *level) {
    return &level->model;
}

const void *lw_level_start(const lw_level *level) {
    return level->built.start;
}

const lw_ruleset *lw_level_ruleset(const lw_level *level) {
    return &level->ruleset;
}

void *lw_level_rules(const lw_level *level) {
    return level->built.rules;
}

void *lw_level_alloc(lw_level *level, size_t count, size_t item_size) {
    return lw_arena_alloc(&level->arena, count, item_size);
}

lw_status lw_level_add_goal(lw_level *level, const lw_kind *goal, lw_error *error) {
    lw_level_info *info = &level->info;
    for (int i = 0; i < info->goal_count; i++) {
        if (info->goals[i] == goal) {
            return LW_OK;
        }
    }
    if (info->goal_count == LW_MAX_GOALS) {
        return lw_fail(error, LW_E_TOO_LARGE, "a level has at most %d goals", LW_MAX_GOALS);
    }
    info->goals[info->goal_count++] = goal;
    return LW_OK;
}

bool lw_level_contains(const lw_level *level, lw_cell cell) {
    return cell.x >= 0 && cell.y >= 0 && cell.x < level->info.width && cell.y < level->info.height;
}

const char *lw_level_counter_name(const lw_level *level, int counter) {
    const lw_looks *looks = &level->built.looks;
    return counter >= 0 && counter < looks->counter_count ? looks->counter_names[counter] : NULL;
}

bool lw_level_has_counter(const lw_level *level, const char *name) {
    const char *known;
    for (int i = 0; (known = lw_level_counter_name(level, i)) != NULL; i++) {
        if (strcmp(known, name) == 0) {
            return true;
        }
    }
    return false;
}

/* How many pieces on the map have all of these flags and, unless it is negative, this role. */
static size_t count_pieces(const lw_level *level, unsigned flags, int role) {
    size_t count = 0;
    for (int symbol = 1; symbol < lw_draft_symbol_count(level->draft); symbol++) {
        size_t uses;
        lw_stack stack = lw_draft_symbol(level->draft, symbol, &uses);
        for (int i = 0; i < stack.count; i++) {
            const lw_kind *kind = stack.pieces[i]->kind;
            bool has_role = role < 0 || (kind->category == LW_ACTOR && (int)kind->role == role);
            count += has_role && (kind->flags & flags) == flags ? uses : 0;
        }
    }
    return count;
}

int lw_level_count_role(const lw_level *level, lw_role role) {
    return (int)count_pieces(level, 0, (int)role);
}

size_t lw_level_count_flags(const lw_level *level, unsigned flags) {
    return count_pieces(level, flags, -1);
}

bool lw_level_has_flags(const lw_level *level, unsigned flags) {
    return count_pieces(level, flags, -1) > 0;
}

size_t lw_level_memory(const lw_level *level) {
    size_t area = (size_t)level->info.width * (size_t)level->info.height;
    return sizeof *level + level->arena.size + level->draft->arena.size +
           area * sizeof *level->draft->cells;
}
