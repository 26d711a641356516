/* Changes to a resource's text that leave every other byte as it is. */
#ifndef LW_FORMATS_GODOT_SYNTAX_PATCH_H
#define LW_FORMATS_GODOT_SYNTAX_PATCH_H

#include "formats/godot/object.h"

typedef struct lw_splices {
    struct lw_splice *items;
    size_t count, capacity;
} lw_splices;

/* A failed allocation is remembered, and reported by lw_patch_finish. */
typedef struct lw_patch {
    lw_project *project;
    const char *newline;
    lw_splices splices;
    const lw_object *copying; /* set while the splices are for a copy of this object */
    lw_buffer externals, internals;
    struct lw_added_path *paths;
    int next_id, added_sections;
    bool failed;
} lw_patch;

lw_patch lw_patch_for(lw_project *project);
void lw_patch_release(lw_patch *patch);
lw_status lw_patch_finish(lw_patch *patch, lw_buffer *text);

/* These take the buffer's text, and leave it empty. */
const char *lw_patch_keep(lw_patch *patch, lw_buffer *text);
void lw_patch_replace(lw_patch *patch, lw_span old, lw_buffer *text);
/* Does nothing to a property of another file, or of an object that a copy would share. */
void lw_patch_set(lw_patch *patch, const lw_property *property, lw_buffer *text);

/* Adds text after a section's last line, and after what was added there before. */
void lw_patch_append(lw_patch *patch, const lw_section *section, lw_buffer *text);
/* Cuts a section out, with the blank lines between it and the one before. */
void lw_patch_remove(lw_patch *patch, const lw_section *before, const lw_section *section);

/* Changes a list or dictionary. `drops` is asked about each item, or key, in turn; with
 * none, all go. `added` holds
 * the new items, each followed by a NUL. */
typedef struct lw_list_change {
    bool (*drops)(void *user, const lw_variant *item);
    void *user;
    lw_span added;
} lw_list_change;
void lw_patch_list(lw_patch *patch, const lw_property *list, lw_list_change change);

/* Takes away one reference to an internal resource, and the resource with the last. */
void lw_patch_unrefer(lw_patch *patch, lw_section *section);

/* Writes a reference to a file, adding it to the resource's list if it is new. */
void lw_patch_external(lw_patch *patch, const char *path, lw_buffer *out);

/* An internal resource that is not in the file, with only a script, for lw_patch_copy. */
lw_status lw_patch_blank(lw_patch *patch, const char *script, lw_object *object);

/* Adds a copy of an object, as `change` leaves it, and writes the value that stands for it. */
lw_status lw_patch_copy(lw_patch *patch, const lw_object *object, lw_status (*change)(void *user),
                        void *user, lw_buffer *out);

/* ---- literal.c: our words and cells as values of a property's type ---- */

/* A string, as the file quotes one. */
void lw_write_text(const lw_patch *patch, lw_span text, lw_buffer *out);
/* One value, or one item if the property is a list or dictionary. */
lw_status lw_write_word(lw_patch *patch, const lw_property *property, lw_span word, lw_buffer *out);
/* In the manner of `like`, a vector or a list of them, in cells of `scale` units. */
void lw_write_vector(const lw_property *like, int64_t x, int64_t y, int scale, lw_buffer *out);
/* How far into its cell a coordinate is, such as at the centre, which a piece keeps when it moves.
 */
int64_t lw_offset_in_cell(double position, int scale);
/* Sets a property to `text`; a list gets the words between `separator`s, or with 0 each letter. */
lw_status lw_patch_words(lw_patch *patch, const lw_property *property, const lw_mapped_value *slot,
                         const char *text, char separator);
/* Writes a value of a script as a resource would hold it. */
void lw_write_variant(lw_patch *patch, const lw_variant *value, lw_buffer *out);

#endif
