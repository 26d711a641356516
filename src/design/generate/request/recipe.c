#include "design/generate/recipe.h"

#include "level/draft/locks.h"

#include <stdlib.h>

/* Only a level can say what the keys mean, and only the rules know what makes a level. */
static lw_status settle_keys(lw_recipe *recipe, lw_job *job, lw_level **level, lw_error *error) {
    lw_status status = lw_probe(recipe, job, level, error);
    if (status == LW_NO) {
        LW_TRY(lw_widen_wanted(recipe, error));
        status = lw_probe(recipe, job, level, error);
    }
    LW_TRY(status == LW_NO ? LW_INVALID : status);
    status = lw_fit_palette(recipe, lw_level_about(*level), error);
    if (status == LW_OK) {
        status = lw_probe(recipe, job, level, error);
        LW_TRY(status == LW_NO ? LW_INVALID : status);
    }
    return status > LW_NO ? status : lw_adopt_keys(recipe, *level, error);
}

static lw_status find_materials(lw_recipe *recipe, lw_job *job, lw_error *error) {
    const lw_generate_options *options = &recipe->options;
    recipe->materials = lw_materials_of(options->sample ? options->sample : recipe->base);
    if (!options->sample) {
        return LW_OK;
    }
    lw_level *level = NULL;
    lw_status status = lw_level_create(options->sample, &level, error);
    if (status == LW_OK && lw_level_model(level)->no_verdict) {
        status = lw_model_validate(lw_level_model(level), error);
        lw_level_destroy(level);
        return status;
    }
    if (status == LW_OK) {
        status = lw_learn_materials(level, job, &recipe->materials, error);
    }
    lw_level_destroy(level);
    return status == LW_INVALID && options->sample == options->sketch ? LW_OK : status;
}

lw_status lw_recipe_prepare(const lw_registry *registry, const lw_generate_options *options,
                            lw_job *job, lw_recipe *recipe, lw_error *error) {
    *recipe = (lw_recipe){.registry = registry, .options = *options};
    recipe->options.sample = options->sample ? options->sample : options->sketch;
    LW_TRY(lw_settle_numbers(recipe, error));
    recipe->base = options->sketch ? lw_draft_copy(options->sketch) : lw_draft_create(registry);
    if (!recipe->base) {
        return lw_fail_memory(error);
    }
    if (options->locked && !options->sketch) {
        return lw_fail(error, LW_E_BAD_VALUE, "only the cells of a sketch can be locked");
    }
    LW_TRY(lw_check_locks(recipe->base, options->locked, error));
    LW_TRY(find_materials(recipe, job, error));
    LW_TRY(lw_set_keys(recipe, error));
    LW_TRY(lw_read_idea(recipe, error));
    LW_TRY(lw_gather_wanted(recipe, error));
    lw_level *level = NULL;
    lw_status status = settle_keys(recipe, job, &level, error);
    lw_level_destroy(level);
    LW_TRY(status);
    LW_TRY(lw_makes_loops(recipe) ? lw_refuse_impossible_loops(recipe, error) : LW_OK);
    return lw_complete_idea(recipe, job, error);
}

void lw_recipe_release(lw_recipe *recipe) {
    lw_draft_destroy(recipe->base);
    free(recipe->required.items);
    lw_arena_release(&recipe->texts);
}
