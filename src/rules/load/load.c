#include "rules/load/load.h"

#include "loopwright/tick.h"

#include <stdlib.h>

lw_status lw_blame_entry(const lw_setup *setup, const lw_entry *entry, const char *at,
                         lw_status status) {
    if (status == LW_OK || !entry) {
        return status;
    }
    int offset = lw_count_characters((lw_span){entry->value, (size_t)(at - entry->value)});
    return lw_locate(status, setup->error, entry->line, entry->column + offset);
}

lw_status lw_blame_cell(const lw_setup *setup, lw_cell cell, lw_status status) {
    return lw_locate(status, setup->error, lw_draft_row_line(setup->level->draft, cell.y),
                     cell.x + 1);
}

static lw_status require_open_goal(lw_setup *setup) {
    const lw_level *level = setup->level;
    for (int goal = 0; goal < level->info.goal_count; goal++) {
        if (!lw_state_goal_met(level, level->start, goal)) {
            return LW_OK;
        }
    }
    const lw_entry *entry = lw_draft_entry(level->draft, "goal", 0);
    return lw_fail_at(setup->error, LW_E_MISSING, entry ? entry->line : level->draft->map_line,
                      entry ? entry->column : level->draft->map_line > 0, "%s",
                      level->info.goal_count
                          ? "the level is won before it starts; give it a goal that is not yet met"
                          : "there is nothing to do; add an enemy 'e' or an exit 'X'");
}

static lw_status run_steps(lw_setup *setup) {
    static const struct {
        lw_status (*run)(lw_setup *setup);
        bool for_drawing;
    } steps[] = {
        {lw_load_header, false}, {lw_load_moulds, true}, {lw_load_map, true},
        {lw_load_goals, false},  {lw_load_state, true},  {require_open_goal, false},
        {lw_load_intent, false}, {lw_load_model, false},
    };
    for (size_t i = 0; i < LW_COUNT_OF(steps); i++) {
        if (steps[i].for_drawing || !setup->for_preview) {
            LW_TRY(steps[i].run(setup));
        }
    }
    return LW_OK;
}

static lw_status load(lw_draft *draft, bool for_preview, lw_level **level, lw_error *error) {
    *level = draft ? malloc(sizeof **level) : NULL;
    if (!*level) {
        lw_draft_destroy(draft);
        return lw_fail_memory(error);
    }
    **level = (lw_level){
        .draft = draft,
        .promises = LW_PLAIN,
        .info = {.name = "",
                 .author = "",
                 .hint = "",
                 .point = "",
                 .width = draft->width,
                 .height = draft->height,
                 .budget = LW_UNLIMITED,
                 .ticks = LW_UNLIMITED,
                 .max_routes = LW_UNLIMITED},
    };
    lw_setup setup = {.level = *level, .error = error, .for_preview = for_preview};
    lw_status status = run_steps(&setup);
    if (status != LW_OK) {
        lw_level_destroy(*level);
        *level = NULL;
    }
    return status;
}

lw_status lw_level_adopt(lw_draft *draft, lw_level **level, lw_error *error) {
    return load(draft, false, level, error);
}

lw_status lw_level_create(const lw_draft *draft, lw_level **level, lw_error *error) {
    return load(lw_draft_copy(draft), false, level, error);
}

lw_status lw_level_preview(const lw_draft *draft, lw_level **level, lw_error *error) {
    return load(lw_draft_copy(draft), true, level, error);
}

void lw_level_destroy(lw_level *level) {
    if (level) {
        lw_draft_destroy(level->draft);
        lw_arena_release(&level->arena);
        free(level);
    }
}
