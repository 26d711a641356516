/* Fits the model that a ruleset built to its level. */
#include "level/load/load.h"
#include "level/look_events.h"
#include "model/view.h"

static lw_status find_command(const lw_model *model, const char *name, uint8_t *index,
                              lw_error *error) {
    for (int command = 0; command < model->palette_size; command++) {
        const char *offered = model->commands[command].name;
        if (offered == name || lw_span_is(lw_span_of(offered), name)) {
            *index = (uint8_t)command;
            return LW_OK;
        }
    }
    return lw_fail(error, LW_E_RULES,
                   "the rules have no command '%s'; list theirs in the level's 'commands'", name);
}

/* The model itself serves if it can, since a view costs a call in every step. */
static lw_status take_palette(lw_level *level, lw_error *error) {
    const lw_level_info *info = &level->info;
    const lw_model *built = &level->built;
    uint8_t palette[LW_MAX_PALETTE];
    bool fits = built->play && built->narrate && built->palette_size == info->palette_size;
    for (int i = 0; i < info->palette_size; i++) {
        LW_TRY(find_command(built, info->palette[i].name, &palette[i], error));
        fits = fits && palette[i] == i && built->commands[i].cost == info->palette[i].cost;
    }
    if (fits) {
        level->model = *built;
        return LW_OK;
    }
    lw_view *view = lw_level_alloc(level, 1, sizeof *view);
    if (!view) {
        return lw_fail_memory(error);
    }
    lw_view_begin(view, built, palette, info->palette_size);
    for (int i = 0; i < info->palette_size; i++) {
        view->commands[i].cost = info->palette[i].cost;
    }
    if (!built->play) {
        lw_view_add_play(view, lw_play_by_looks, level);
    }
    if (!built->narrate && (built->play || built->looks.piece)) {
        lw_view_add_narrate(view);
    }
    level->model = view->model;
    return LW_OK;
}

/* A limit that the level states replaces the model's. */
static void agree_on_limit(int64_t *stated, bool *has_limit, int64_t *limit) {
    if (*stated != LW_UNLIMITED) {
        *has_limit = true;
        *limit = *stated;
    } else if (*has_limit) {
        *stated = *limit;
    }
}

static void find_hero(lw_level *level) {
    for (int y = 0; y < level->info.height; y++) {
        for (int x = 0; x < level->info.width && !level->hero; x++) {
            const lw_piece *actor = lw_draft_actor(level->draft, lw_cell_at(x, y));
            if (actor && actor->kind->role == LW_PLAYER) {
                level->hero = actor;
                level->hero_start = lw_cell_at(x, y);
            }
        }
    }
}

lw_status lw_load_model(lw_level *level, lw_error *error) {
    lw_model *model = &level->model;
    lw_model playable = level->built;
    playable.no_verdict = NULL;
    lw_status status = lw_model_validate(&playable, error);
    if (status != LW_OK && error) {
        error->code = LW_E_RULES;
    }
    LW_TRY(status);
    LW_TRY(take_palette(level, error));
    agree_on_limit(&level->info.budget, &model->has_budget, &model->budget);
    agree_on_limit(&level->info.ticks, &model->has_tick_limit, &model->ticks);
    model->thread_safe &= level->ruleset.thread_safe;
    if (!level->built.looks.piece && model->cell) {
        find_hero(level);
    }
    return LW_OK;
}
