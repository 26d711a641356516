/* The keys that say what the designer wants. */
#include "level/command_list.h"
#include "level/draft/locks.h"
#include "level/intent/requirement.h"
#include "level/load/load.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_ROUTES = 1000000 };

/* A solution left behind by a change of palette or loop length must not stop the solver from
 * finding a new one. */
static lw_status load_solution(lw_level *level, const lw_entry *entry, lw_commands *solutions,
                               lw_error *error) {
    lw_commands solution = {0};
    const char *fault;
    lw_error why;
    lw_status status = lw_parse_commands(level, entry->value, &solution, &fault, &why);
    if (status == LW_OK) {
        lw_commands *kept = &solutions[level->info.solution_count++];
        *kept = (lw_commands){lw_level_alloc(level, solution.count, 1), solution.count};
        if (kept->items) {
            memcpy(kept->items, solution.items, solution.count);
        }
        lw_commands_release(&solution);
        return kept->items ? LW_OK : lw_fail_memory(error);
    }
    if (status == LW_STOPPED) {
        return lw_fail_memory(error);
    }
    if (why.code == LW_E_UNKNOWN_NAME) {
        return lw_blame_entry(entry, fault, lw_fail(error, why.code, "%s", why.message), error);
    }
    level->info.unfit_solution = lw_arena_text(&level->arena, why.message, strlen(why.message));
    return level->info.unfit_solution ? LW_OK : lw_fail_memory(error);
}

static lw_status load_requirements(lw_level *level, lw_requirements *read, lw_error *error) {
    const lw_entry *entry;
    for (int i = 0; (entry = lw_draft_entry(level->draft, "requires", i)) != NULL; i++) {
        const char *fault = entry->value;
        lw_status status = lw_requirements_read(level->draft->registry, entry->value, &level->arena,
                                                read, &fault, error);
        LW_TRY(lw_blame_entry(entry, fault, status, error));
    }
    lw_requirement *kept = lw_level_alloc(level, read->count, sizeof *kept);
    if (!kept) {
        return lw_fail_memory(error);
    }
    for (size_t i = 0; i < read->count; i++) {
        kept[i] = read->items[i];
    }
    level->info.required = kept;
    level->info.required_count = (int)read->count;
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
    const lw_entry *locks = lw_draft_entry(draft, "locked", 0);
    const char *fault = NULL;
    lw_status locked = lw_read_locks(draft, locks ? locks->value : NULL, &fault, error);
    LW_TRY(lw_blame_entry(locks, fault, locked, error));
    lw_requirements read = {0};
    lw_status status = load_requirements(level, &read, error);
    free(read.items);
    return status;
}
