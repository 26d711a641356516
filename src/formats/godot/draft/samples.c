/* Finds the levels in sample resources, JSON or CSV, and drafts a mapping from them. */
#include "formats/godot/data_levels.h"
#include "formats/godot/draft/drafter.h"
#include "formats/godot/resource.h"
#include "formats/mapping/guess.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void find_size(lw_resource_drafter *self) {
    const lw_listing *level = &self->level;
    self->width = lw_listing_find(level, LW_VARIANT_NUMBER, "width w columns cols");
    bool has_columns = self->width && !lw_name_has(self->width->name, "width w");
    self->height = lw_listing_find(level, LW_VARIANT_NUMBER, has_columns ? "rows" : "height h");
    if (self->width && self->height) {
        return;
    }
    self->width = self->height = NULL;
    for (int i = 0; i < level->count && !self->width; i++) {
        const lw_property *size = &level->items[i];
        if ((lw_apparent_type(size->value) == LW_VARIANT_VECTOR ||
             size->value->type == LW_VARIANT_NUMBER) &&
            lw_name_has(size->name, "size dimensions") &&
            !lw_name_has(size->name, "cell tile loop")) {
            self->width = size;
        }
    }
}

static lw_status list_level(lw_resource_drafter *self, const lw_object *root) {
    LW_TRY(lw_object_list(root, &self->level));
    if (root->dictionary && root->dictionary->type != LW_VARIANT_DICTIONARY) {
        return lw_object_get(root, ".", &self->level.items[self->level.count++]);
    }
    return root->dictionary ? lw_listing_flatten(&self->level) : LW_OK;
}

/* The first level settles what the mapping is for, and where it finds the size. */
static void write_settings(lw_resource_drafter *self, const lw_script *script, const char *levels) {
    lw_buffer *out = &self->drafting.out;
    if (levels) {
        lw_buffer_format(out, "levels: %s\n", levels);
    }
    if (script) {
        snprintf(self->script, sizeof self->script, "%s", script->path);
        lw_make_printable(self->script);
        lw_buffer_format(out, "resource: %s\n", self->script);
    }
    if (script && script->is_missing) {
        lw_buffer_text(out, "; That script could not be read, so properties that the sample leaves "
                            "out are not listed.\n");
    }
    self->has_size = self->width != NULL;
    if (self->height) {
        lw_buffer_format(out, "size: {%.*s} {%.*s}\n", LW_SHOWN(self->width->name),
                         LW_SHOWN(self->height->name));
    } else if (self->width) {
        lw_buffer_format(out, "size: {%.*s}\n", LW_SHOWN(self->width->name));
    }
}

/* With `is_choosy`, leaves out what has no map, or is of another class than the first level. */
static lw_status add_level(lw_resource_drafter *self, const lw_object *root, const char *levels,
                           bool is_choosy) {
    LW_TRY(list_level(self, root));
    find_size(self);
    bool has_map = false;
    for (int i = 0; i < self->level.count; i++) {
        has_map |= lw_guess_layout(self, &self->level.items[i], &(lw_layout){0});
    }
    bool is_alike =
        !self->level_count || strcmp(self->script, root->script ? root->script->path : "") == 0;
    if (is_choosy && !(has_map && is_alike)) {
        return LW_OK;
    }
    if (!self->level_count++) {
        write_settings(self, root->script, levels);
    }
    for (int i = 0; i < self->level.count; i++) {
        const lw_property *property = &self->level.items[i];
        LW_TRY(property == self->width || property == self->height
                   ? LW_OK
                   : lw_resource_drafter_add(self, property));
    }
    return LW_OK;
}

static lw_status add_sample(lw_resource_drafter *self, const lw_source *sample, bool is_choosy) {
    lw_object root;
    const lw_variant *all;
    self->level = self->spawn = (lw_listing){0};
    LW_TRY(lw_project_open(&self->project, sample, &root, self->error));
    const char *levels = root.dictionary ? lw_data_guess_levels(&root, &all) : NULL;
    if (!levels) {
        return add_level(self, &root, NULL, is_choosy);
    }
    for (const lw_variant *level = all->first; level; level = level->next) {
        root.dictionary = level = all->type == LW_VARIANT_DICTIONARY ? level->next : level;
        LW_TRY(add_level(self, &root, levels, is_choosy));
    }
    return LW_OK;
}

lw_status lw_resource_draft_mapping(const lw_sample *samples, size_t count, char **text,
                                    lw_error *error) {
    lw_resource_drafter *self = calloc(1, sizeof *self);
    *text = NULL;
    if (!self) {
        return lw_fail_memory(error);
    }
    self->error = error;
    lw_drafting_start(&self->drafting, samples->source->registry);
    lw_status status = LW_OK;
    /* If some samples have a map, the others are settings and the like. */
    for (int is_choosy = 1; is_choosy >= 0 && !self->level_count; is_choosy--) {
        for (size_t i = 0; status == LW_OK && i < (is_choosy ? count : 1); i++) {
            status = add_sample(self, samples[i].source, is_choosy);
            status = lw_linked_files_verdict(&self->project.files, status);
            status = lw_blame_sample(status, error, &samples[i], count);
            lw_project_release(&self->project);
        }
    }
    if (status == LW_OK) {
        lw_resource_drafter_write(self);
    }
    status = lw_drafting_finish(&self->drafting, status, text, error);
    for (int i = 0; i < self->member_count; i++) {
        free(self->members[i].rules.items);
    }
    free(self);
    return status;
}
