#include "level/load/load.h"

#include <stdlib.h>

lw_status lw_blame_entry(const lw_entry *entry, const char *at, lw_status status, lw_error *error) {
    if (status == LW_OK || !entry) {
        return status;
    }
    int offset = lw_count_characters((lw_span){entry->value, (size_t)(at - entry->value)});
    return lw_locate(status, error, entry->line, entry->column + offset);
}

static lw_status build(lw_level *level, bool for_preview, lw_error *error) {
    const lw_ruleset *ruleset = &level->ruleset;
    lw_error cause = {.code = LW_E_RULES, .message = "the rules could not be built"};
    lw_status status = (for_preview ? ruleset->preview : ruleset->build)(ruleset->user, level,
                                                                         &level->built, &cause);
    level->is_built = status == LW_OK;
    if (status != LW_OK && error) {
        *error = cause;
    }
    level->info.actor_count = level->built.looks.actor_count;
    level->info.counter_count = level->built.looks.counter_count;
    level->info.state_size = level->built.state_size;
    return status == LW_NO ? LW_INVALID : status;
}

static lw_status require_open_goal(const lw_level *level, lw_error *error) {
    bool is_open = !level->info.goal_count;
    for (int goal = 0; goal < level->info.goal_count; goal++) {
        is_open = is_open || !lw_state_goal_met(level, level->built.start, goal);
    }
    if (is_open) {
        return LW_OK;
    }
    const lw_entry *entry = lw_draft_entry(level->draft, "goal", 0);
    lw_status status =
        lw_fail(error, LW_E_MISSING,
                "the level is won before it starts; give it a goal that is not yet met");
    return entry ? lw_blame_entry(entry, entry->value, status, error)
                 : lw_draft_locate(level->draft, LW_NOWHERE, status, error);
}

static lw_status run_steps(lw_level *level, bool for_preview, lw_error *error) {
    if (for_preview) {
        return level->ruleset.preview ? build(level, true, error) : LW_OK;
    }
    if (!level->ruleset.build) {
        return lw_fail(error, LW_E_ARGUMENT, "the rules need a 'build'");
    }
    LW_TRY(lw_load_header(level, error));
    LW_TRY(build(level, false, error));
    LW_TRY(lw_load_model(level, error));
    LW_TRY(lw_load_shape(level, error));
    LW_TRY(require_open_goal(level, error));
    return lw_load_intent(level, error);
}

static lw_status load(lw_draft *draft, bool for_preview, lw_level **level, lw_error *error) {
    lw_level *made = draft ? malloc(sizeof *made) : NULL;
    *level = NULL;
    if (!made) {
        lw_draft_destroy(draft);
        return lw_fail_memory(error);
    }
    *made = (lw_level){
        .draft = draft,
        .ruleset = *lw_registry_ruleset(draft->registry),
        .info = {.name = "",
                 .author = "",
                 .hint = "",
                 .point = "",
                 .width = draft->width,
                 .height = draft->height,
                 .layer_count = lw_registry_layer_count(draft->registry),
                 .budget = LW_UNLIMITED,
                 .ticks = LW_UNLIMITED,
                 .max_routes = LW_UNLIMITED},
    };
    if (draft->has_own_rules && !for_preview) {
        lw_adopt_rules_source(&made->ruleset, &draft->rules);
    }
    made->info.thread_safe = made->ruleset.thread_safe;
    lw_status status = run_steps(made, for_preview, error);
    if (status != LW_OK) {
        lw_level_destroy(made);
        return status;
    }
    *level = made;
    return LW_OK;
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
    if (!level) {
        return;
    }
    if (level->is_built && level->ruleset.release) {
        level->ruleset.release(level->ruleset.user, &level->built);
    }
    lw_draft_destroy(level->draft);
    lw_arena_release(&level->arena);
    free(level);
}
