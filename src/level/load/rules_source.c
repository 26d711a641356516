/* A draft's own rules, as its level's ruleset. */
#include "level/load/load.h"

/* One level's: its draft's source, and the model that was made. */
typedef struct borrowed {
    const lw_rules_source *source;
    lw_draft *draft; /* without the rules, so that they can load it for themselves */
    const lw_model *model;
} borrowed;

void lw_draft_set_rules(lw_draft *draft, const lw_rules_source *rules) {
    draft->has_own_rules = rules != NULL;
    draft->rules = rules ? *rules : (lw_rules_source){0};
}

static void release(void *user, const lw_model *model) {
    const borrowed *made = user;
    if (made->source->release) {
        made->source->release(made->source->user, made->model);
    }
    lw_draft_destroy(made->draft);
}

static lw_status build(void *user, lw_level *level, lw_model *model, lw_error *error) {
    borrowed *made = lw_level_alloc(level, 1, sizeof *made);
    if (!made || !(made->draft = lw_draft_copy(level->draft))) {
        return lw_fail_memory(error);
    }
    lw_draft_set_rules(made->draft, NULL);
    made->source = user;
    lw_status status = made->source->build(made->source->user, made->draft, &made->model, error);
    if (status != LW_OK) {
        lw_draft_destroy(made->draft);
    }
    if (status == LW_NO) {
        return lw_fail(error, LW_E_BAD_VALUE, "the rules do not allow this map");
    }
    if (status == LW_INVALID) {
        error->code = LW_E_RULES;
    }
    if (status == LW_OK) {
        level->ruleset.user = made;
        *model = made->model ? *made->model : *model;
    }
    return status;
}

void lw_adopt_rules_source(lw_ruleset *ruleset, lw_rules_source *source) {
    ruleset->user = source;
    ruleset->build = source->build ? build : NULL;
    ruleset->release = release;
    ruleset->thread_safe = source->thread_safe;
}
