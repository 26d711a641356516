/* The idea: sentences that every win of a level must keep to. */
#include "design/generate/recipe.h"

#include "base/text.h"
#include "level/load/load.h"

static lw_status add_lines(lw_recipe *recipe, const char *text, lw_error *error) {
    for (lw_span rest = lw_span_of(text ? text : ""), line; lw_next_line(&rest, &line);) {
        line = lw_span_trim(line);
        const char *copy = lw_arena_text(&recipe->texts, line.at, line.size);
        LW_TRY(copy ? LW_OK : lw_fail_memory(error));
        LW_TRY(line.size ? lw_draft_add(recipe->base, "requires", copy, error) : LW_OK);
    }
    return LW_OK;
}

lw_status lw_read_idea(lw_recipe *recipe, lw_error *error) {
    LW_TRY(add_lines(recipe, recipe->options.idea, error));
    const lw_entry *entry;
    for (int i = 0; (entry = lw_draft_entry(recipe->base, "requires", i)) != NULL; i++) {
        const char *fault = entry->value;
        lw_status status = lw_requirements_read(recipe->registry, entry->value, &recipe->texts,
                                                &recipe->required, &fault, error);
        LW_TRY(lw_blame_entry(entry, fault, status, error));
    }
    recipe->idea_count = (int)recipe->required.count;
    return LW_OK;
}

static bool is_told(const lw_recipe *recipe, lw_verb verb) {
    return recipe->verbs_seen >> verb & 1;
}

/* "A crate is teleported" does not say by what, so kinds are tried until random play shows it. */
static lw_status welcome_cause(lw_recipe *recipe, lw_verb verb, lw_job *job, lw_error *error) {
    for (int i = 0; i < lw_registry_count(recipe->registry) && !is_told(recipe, verb); i++) {
        lw_recipe wider = *recipe;
        lw_level *level = NULL;
        lw_status status = lw_welcome(&wider, lw_registry_kind(recipe->registry, i), error);
        status = status == LW_OK ? lw_probe(&wider, job, &level, error) : status;
        lw_level_destroy(level);
        if (status > LW_NO) {
            return status;
        }
        if (status == LW_OK && is_told(&wider, verb)) {
            *recipe = wider;
        }
    }
    return LW_OK;
}

static lw_status require_asked_kinds(lw_recipe *recipe, lw_error *error) {
    lw_requirements *required = &recipe->required;
    size_t entries = required->count;
    for (int i = 0; i < recipe->wanted_count; i++) {
        const lw_wanted *wanted = &recipe->wanted[i];
        entries += wanted->demand == LW_ASKED;
        if (wanted->demand == LW_ASKED && !wanted->is_avoided) {
            if (!LW_RESERVE(required->items, required->capacity, required->count + 1)) {
                return lw_fail_memory(error);
            }
            lw_kind_list kinds = lw_list_of(wanted->kind);
            required->items[required->count++] = lw_use_of(&kinds);
        }
    }
    if (entries > LW_MAX_REQUIREMENTS) {
        return lw_fail(error, LW_E_TOO_LARGE, "a level has at most %d requirements",
                       LW_MAX_REQUIREMENTS);
    }
    return LW_OK;
}

lw_status lw_complete_idea(lw_recipe *recipe, lw_job *job, lw_error *error) {
    for (int i = 0; i < recipe->idea_count; i++) {
        const lw_requirement *requirement = &recipe->required.items[i];
        for (int step = 0; !requirement->never && step < requirement->count; step++) {
            const lw_happening *happening = &requirement->happenings[step];
            if (!happening->other.count && !happening->means.count) {
                LW_TRY(welcome_cause(recipe, happening->verb, job, error));
            }
        }
    }
    return require_asked_kinds(recipe, error);
}
