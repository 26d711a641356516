/* Keeps what a LoopwrightLevel has read in step with its text and rules. */
#include "classes/level.h"
#include "loopwright/json.h"
#include "own_rules/ruleset.h"

#include <string.h>

lw_status gd_level_borrow(gd_value level, gd_loaded **loaded, lw_error *error) {
    const gd_level *self = gd_instance_of(level, &gd_level_class);
    if (!self) {
        return lw_fail(error, LW_E_ARGUMENT, "a LoopwrightLevel is needed, not %.60s",
                       gd_to_chars(level));
    }
    if (!gd_to_bool(self->info) && !(self->loaded && self->error.code == LW_E_RULES)) {
        *error = *gd_level_fault(self);
        return LW_INVALID;
    }
    *loaded = gd_loaded_share(self->loaded);
    return LW_OK;
}

const lw_error *gd_level_fault(const gd_level *self) {
    static const lw_error empty = {.code = LW_E_MISSING, .message = "the level has no text yet"};
    return self->error.code ? &self->error : &empty;
}

void gd_level_unload(gd_level *self) {
    gd_loaded *loaded = self->loaded;
    self->loaded = NULL;
    self->draft = NULL;
    self->level_count = 0;
    gd_keep(&self->info, GD_NIL);
    gd_keep(&self->notes, GD_NIL);
    gd_loaded_release(loaded);
}

static void hold(gd_level *self, gd_loaded *loaded, const lw_level *level) {
    gd_level_unload(self);
    self->loaded = loaded;
    self->draft = loaded->draft;
    if (level) {
        gd_report built;
        lw_json_level(gd_report_begin(&built), NULL, level);
        gd_keep(&self->info, gd_report_end(&built));
    }
}

static lw_status show_to_script(gd_value script, const lw_level *building, gd_value *level,
                                lw_error *error) {
    *level = gd_new(&gd_level_class);
    gd_level *self = gd_instance_of(*level, &gd_level_class);
    gd_loaded *loaded = self ? gd_loaded_create(lw_draft_copy(lw_level_draft(building))) : NULL;
    if (!loaded) {
        return lw_fail_memory(error);
    }
    gd_keep(&self->rules, script);
    gd_keep(&self->text, gd_text(gd_pooled_chars(lw_draft_write(loaded->draft))));
    hold(self, loaded, building);
    return LW_OK;
}

lw_status gd_level_prepare(gd_level *self) {
    if (self->registry) {
        return LW_OK;
    }
    /* The script runs here, and may itself change this level. */
    lw_registry *made;
    LW_TRY(gd_registry_create(gd_copy(self->rules), show_to_script, &made, &self->error));
    lw_registry_destroy(self->registry);
    self->registry = made;
    return LW_OK;
}

lw_status gd_level_set_text(gd_level *self, const char *text) {
    lw_status status = gd_level_prepare(self);
    gd_keep(&self->text, gd_text(text));
    gd_level_unload(self);
    LW_TRY(status);
    lw_draft *draft;
    LW_TRY(lw_draft_read(self->registry, text, strlen(text), &draft, &self->error));
    gd_loaded *loaded = gd_loaded_create(draft);
    if (!loaded) {
        return lw_fail_memory(&self->error);
    }
    lw_level *level;
    status = lw_level_create(draft, &level, &self->error);
    hold(self, loaded, level);
    if (level && lw_level_about(level)->thread_safe) {
        loaded->shared = level;
    } else {
        lw_level_destroy(level);
    }
    return status;
}

lw_status gd_level_adopt(gd_level *self, lw_status status, lw_draft *draft, const lw_error *error) {
    lw_error cause = *error;
    const char *text = status == LW_OK ? gd_pooled_chars(lw_draft_write(draft)) : "";
    lw_draft_destroy(draft);
    lw_status loaded = gd_level_set_text(self, text);
    if (status != LW_OK) {
        self->error = cause;
        return status;
    }
    /* A place in our own text would mislead. */
    return lw_locate(loaded, &self->error, 0, 0);
}
