/* The keys that say what the designer wants. */
#include "rules/load/load.h"
#include "rules/registry.h"

#include <string.h>

enum { MOST_REQUIREMENTS = 64, MOST_ROUTES = 1000000 };

/* A solution left behind by a change of palette or loop length must not stop the solver from
 * finding a new one. */
static lw_status load_solution(lw_setup *setup, const lw_entry *entry, lw_commands *solutions) {
    lw_level *level = setup->level;
    lw_commands solution = {0};
    const char *fault;
    lw_error why;
    LW_LOAD_ARRAY(setup, solution.items, strlen(entry->value) / 2 + 1);
    if (lw_parse_commands(level, entry->value, &solution, &fault, &why) == LW_OK) {
        solutions[level->info.solution_count++] = solution;
        return LW_OK;
    }
    if (why.code == LW_E_UNKNOWN_NAME) {
        return lw_blame_entry(setup, entry, fault,
                              lw_fail(setup->error, why.code, "%s", why.message));
    }
    level->info.unfit_solution = lw_arena_text(&level->arena, why.message, strlen(why.message));
    return level->info.unfit_solution ? LW_OK : lw_fail_memory(setup->error);
}

static lw_status load_requirement(lw_setup *setup, lw_span rest, lw_requirement *requirement) {
    lw_level *level = setup->level;
    requirement->text = lw_arena_text(&level->arena, rest.at, rest.size);
    if (!requirement->text) {
        return lw_fail_memory(setup->error);
    }
    for (bool more = true; more;) {
        lw_span name = rest;
        more = lw_span_split(rest, '|', &name, &rest);
        if (requirement->count == LW_MAX_PALETTE) {
            return lw_fail(setup->error, LW_E_TOO_LARGE, "at most %d kinds can be joined by '|'",
                           LW_MAX_PALETTE);
        }
        LW_TRY(lw_registry_lookup(level->draft->registry, lw_span_trim(name),
                                  LW_COMMAND_KINDS | LW_PIECE_KINDS, "command or piece",
                                  &requirement->any_of[requirement->count++], setup->error));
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

static lw_status load_requirements(lw_setup *setup) {
    lw_level_info *info = &setup->level->info;
    lw_requirement read[MOST_REQUIREMENTS];
    const lw_entry *entry;
    for (int i = 0; (entry = lw_draft_entry(setup->level->draft, "requires", i)) != NULL; i++) {
        for (lw_span rest = lw_span_of(entry->value), word; next_alternatives(&rest, &word);) {
            if (info->required_count == MOST_REQUIREMENTS) {
                return lw_fail_at(setup->error, LW_E_TOO_LARGE, entry->line, entry->column,
                                  "a level requires at most %d things", MOST_REQUIREMENTS);
            }
            lw_requirement *requirement = &read[info->required_count++];
            *requirement = (lw_requirement){0};
            LW_TRY(
                lw_blame_entry(setup, entry, word.at, load_requirement(setup, word, requirement)));
        }
    }
    lw_requirement *kept;
    LW_LOAD_ARRAY(setup, kept, info->required_count);
    info->required = memcpy(kept, read, (size_t)info->required_count * sizeof *kept);
    return LW_OK;
}

lw_status lw_load_intent(lw_setup *setup) {
    lw_level_info *info = &setup->level->info;
    const lw_draft *draft = setup->level->draft;
    lw_commands *solutions;
    LW_LOAD_ARRAY(setup, solutions, draft->entry_count);
    info->solutions = solutions;
    for (size_t i = 0; i < draft->entry_count; i++) {
        const lw_entry *entry = &draft->entries[i];
        if (entry->key && strcmp(entry->key, "solution") == 0) {
            LW_TRY(load_solution(setup, entry, solutions));
        }
    }
    LW_TRY(lw_load_number(setup, "routes", 1, MOST_ROUTES, &info->max_routes));
    return load_requirements(setup);
}
