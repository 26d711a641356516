/* The keys that say what the designer wants. */
#include "level/command_list.h"
#include "level/load/load.h"
#include "level/registry.h"

#include <string.h>

enum { MOST_REQUIREMENTS = 64, MOST_ROUTES = 1000000 };

/* A solution left behind by a change of palette or loop length must not stop the solver from
 * finding a new one. */
static lw_status load_solution(lw_level *level, const lw_entry *entry, lw_commands *solutions,
                               lw_error *error) {
    lw_commands solution = {0};
    const char *fault;
    lw_error why;
    solution.items = lw_level_alloc(level, strlen(entry->value) / 2 + 1, sizeof *solution.items);
    if (!solution.items) {
        return lw_fail_memory(error);
    }
    if (lw_parse_commands(level, entry->value, &solution, &fault, &why) == LW_OK) {
        solutions[level->info.solution_count++] = solution;
        return LW_OK;
    }
    if (why.code == LW_E_UNKNOWN_NAME) {
        return lw_blame_entry(entry, fault, lw_fail(error, why.code, "%s", why.message), error);
    }
    level->info.unfit_solution = lw_arena_text(&level->arena, why.message, strlen(why.message));
    return level->info.unfit_solution ? LW_OK : lw_fail_memory(error);
}

static lw_status load_requirement(lw_level *level, lw_span rest, lw_requirement *requirement,
                                  lw_error *error) {
    requirement->text = lw_arena_text(&level->arena, rest.at, rest.size);
    if (!requirement->text) {
        return lw_fail_memory(error);
    }
    for (bool more = true; more;) {
        lw_span name = rest;
        more = lw_span_split(rest, '|', &name, &rest);
        if (requirement->count == LW_MAX_PALETTE) {
            return lw_fail(error, LW_E_TOO_LARGE, "at most %d kinds can be joined by '|'",
                           LW_MAX_PALETTE);
        }
        LW_TRY(lw_registry_lookup(level->draft->registry, lw_span_trim(name),
                                  LW_COMMAND_KINDS | LW_PIECE_KINDS, "command or piece",
                                  &requirement->any_of[requirement->count++], error));
    }
    return LW_OK;
}

/* The next word, with any that a '|' joins to it across spaces. */
static bool next_alternatives(lw_span *rest, lw_span *joined) {
    if (!lw_next_word(rest, joined)) {
        return false;
    }
    for (lw_span ahead = *rest, word;
         lw_next_word(&ahead, &word) && (joined->at[joined->size - 1] == '|' || *word.at == '|');) {
        joined->size = (size_t)(word.at + word.size - joined->at);
        *rest = ahead;
    }
    return true;
}

static lw_status load_requirements(lw_level *level, lw_error *error) {
    lw_level_info *info = &level->info;
    lw_requirement read[MOST_REQUIREMENTS];
    const lw_entry *entry;
    for (int i = 0; (entry = lw_draft_entry(level->draft, "requires", i)) != NULL; i++) {
        for (lw_span rest = lw_span_of(entry->value), word; next_alternatives(&rest, &word);) {
            if (info->required_count == MOST_REQUIREMENTS) {
                return lw_fail_at(error, LW_E_TOO_LARGE, entry->line, entry->column,
                                  "a level requires at most %d things", MOST_REQUIREMENTS);
            }
            lw_requirement *requirement = &read[info->required_count++];
            *requirement = (lw_requirement){0};
            LW_TRY(lw_blame_entry(entry, word.at, load_requirement(level, word, requirement, error),
                                  error));
        }
    }
    lw_requirement *kept = lw_level_alloc(level, (size_t)info->required_count, sizeof *kept);
    if (!kept) {
        return lw_fail_memory(error);
    }
    info->required = memcpy(kept, read, (size_t)info->required_count * sizeof *kept);
    return LW_OK;
}

lw_status lw_load_intent(lw_level *level, lw_error *error) {
    lw_level_info *info = &level->info;
    const lw_draft *draft = level->draft;
    lw_commands *solutions = lw_level_alloc(level, draft->entry_count, sizeof *solutions);
    if (!solutions) {
        return lw_fail_memory(error);
    }
    info->solutions = solutions;
    for (size_t i = 0; i < draft->entry_count; i++) {
        const lw_entry *entry = &draft->entries[i];
        if (entry->key && strcmp(entry->key, "solution") == 0) {
            LW_TRY(load_solution(level, entry, solutions, error));
        }
    }
    LW_TRY(lw_load_number(draft, "routes", 1, MOST_ROUTES, &info->max_routes, error));
    return load_requirements(level, error);
}
