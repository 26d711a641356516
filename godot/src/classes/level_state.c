/* Keeps a LoopwrightLevel's draft and loaded level in step with its text and rules. */
#include "classes/level.h"

#include <stdlib.h>
#include <string.h>

static gd_loaded *loaded_share(gd_loaded *loaded) {
    atomic_fetch_add(&loaded->references, 1);
    return loaded;
}

void gd_loaded_release(gd_loaded *loaded) {
    if (loaded && atomic_fetch_sub(&loaded->references, 1) == 1) {
        lw_level_destroy(loaded->level);
        gd_vocabulary_release(loaded->vocabulary);
        free(loaded);
    }
}

lw_status gd_level_borrow(gd_value level, gd_loaded **loaded, lw_error *error) {
    const gd_level *self = gd_instance_of(level, &gd_level_class);
    *loaded = self && self->loaded ? loaded_share(self->loaded) : NULL;
    if (!self) {
        return lw_fail(error, LW_E_ARGUMENT, "a LoopwrightLevel is needed, not %.60s",
                       gd_to_chars(level));
    }
    if (!self->loaded) {
        *error = *gd_level_fault(self);
        return LW_INVALID;
    }
    return LW_OK;
}

const lw_error *gd_level_fault(const gd_level *self) {
    static const lw_error empty = {.code = LW_E_MISSING, .message = "the level has no text yet"};
    return self->error.code ? &self->error : &empty;
}

void gd_level_unload(gd_level *self) {
    gd_loaded_release(self->loaded);
    lw_draft_destroy(self->draft);
    self->loaded = NULL;
    self->draft = NULL;
}

lw_status gd_level_prepare(gd_level *self) {
    if (self->vocabulary) {
        return LW_OK;
    }
    /* The script runs here, and may itself change this level. */
    gd_vocabulary *made;
    LW_TRY(gd_vocabulary_create(gd_copy(self->rules), &made, &self->error));
    gd_level_unload(self);
    gd_vocabulary_release(self->vocabulary);
    self->vocabulary = made;
    return LW_OK;
}

static lw_status create_with_palette(gd_level *self, lw_level **level) {
    lw_draft *draft = lw_draft_copy(self->draft);
    lw_status status =
        draft ? lw_draft_set(draft, "commands", self->vocabulary->palette, &self->error)
              : lw_fail_memory(&self->error);
    if (status == LW_OK) {
        status = lw_level_create(draft, level, &self->error);
    }
    lw_draft_destroy(draft);
    return status;
}

static lw_status load(gd_level *self) {
    lw_level *level = NULL;
    bool lends_palette = self->vocabulary->palette && !lw_draft_get(self->draft, "commands", 0);
    LW_TRY(lends_palette ? create_with_palette(self, &level)
                         : lw_level_create(self->draft, &level, &self->error));
    self->loaded = malloc(sizeof *self->loaded);
    if (!self->loaded) {
        lw_level_destroy(level);
        return lw_fail_memory(&self->error);
    }
    *self->loaded = (gd_loaded){1, gd_vocabulary_share(self->vocabulary), level, lends_palette};
    return LW_OK;
}

lw_status gd_level_set_text(gd_level *self, const char *text) {
    lw_status status = gd_level_prepare(self);
    gd_keep(&self->text, gd_text(text));
    gd_level_unload(self);
    LW_TRY(status);
    LW_TRY(
        lw_draft_read(self->vocabulary->registry, text, strlen(text), &self->draft, &self->error));
    return load(self);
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

lw_status gd_level_of_draft(gd_vocabulary *vocabulary, const lw_draft *draft, gd_value *level,
                            lw_error *error) {
    *level = gd_new(&gd_level_class);
    gd_level *self = gd_instance_of(*level, &gd_level_class);
    if (!self) {
        return lw_fail_memory(error);
    }
    self->vocabulary = gd_vocabulary_share(vocabulary);
    gd_keep(&self->rules, vocabulary->script);
    gd_keep(&self->text, gd_text(gd_pooled_chars(lw_draft_write(draft))));
    self->draft = lw_draft_copy(draft);
    return self->draft && load(self) == LW_OK ? LW_OK : lw_fail_memory(error);
}
