/* Removes and adds the sections of a scene's file: nodes, overrides, connections and the marks of
 * editable children. */
#include "formats/godot/scene/save.h"

#include <string.h>

static const lw_tres *file_of(const lw_tscn_save *save) {
    return &save->level.scene.project.tres;
}

static lw_tscn_node *node_named(const lw_tscn_save *save, const lw_section *section,
                                const char *attribute) {
    const char *path = lw_section_attribute(section, attribute);
    return path ? lw_tscn_node_at(save->level.scene.root, lw_span_of(path)) : NULL;
}

/* The node that a section gives, or NULL. */
static lw_tscn_node *node_of(const lw_tscn_save *save, const lw_section *section) {
    const lw_tscn_node *parent =
        lw_span_equals(section->tag, "node") ? node_named(save, section, "parent") : NULL;
    const char *name = lw_section_attribute(section, "name");
    lw_tscn_node *node = parent && name ? lw_tscn_node_at(parent, lw_span_of(name)) : NULL;
    return section == file_of(save)->main ? save->level.scene.root : node;
}

static bool is_gone(const lw_tscn_node *node) {
    return node && node->is_removed;
}

/* The NodePath in a value that leads to a removed node, or NULL. */
static const lw_variant *broken_link(const lw_tscn_node *from, const lw_variant *value) {
    if (value->type == LW_VARIANT_STRING && value->spelling & LW_SPELT_NODE_PATH) {
        return is_gone(lw_tscn_node_at(from, lw_span_of(value->text))) ? value : NULL;
    }
    bool has_items = value->type == LW_VARIANT_LIST || value->type == LW_VARIANT_DICTIONARY;
    const lw_variant *found = NULL;
    for (const lw_variant *item = has_items ? value->first : NULL; item && !found;
         item = item->next) {
        found = broken_link(from, item);
    }
    return found;
}

static bool is_mapped(const lw_tscn_node *node, lw_span name) {
    const lw_mapping_rule *rule = node->piece ? node->piece->rule : NULL;
    for (int i = 0; rule && i < rule->count * LW_MAX_OPTIONS; i++) {
        const char *property =
            rule->pieces[i / LW_MAX_OPTIONS].options[i % LW_MAX_OPTIONS].property;
        if (property && lw_span_equals(name, property)) {
            return true;
        }
    }
    return false;
}

static lw_status check_links(const lw_tscn_save *save, const lw_tscn_node *node) {
    for (const lw_assignment *set = node->object.section->properties; set; set = set->next) {
        const lw_variant *link = is_mapped(node, set->name) ? NULL : broken_link(node, &set->value);
        if (link) {
            return lw_fail(
                save->error, LW_E_UNSUPPORTED,
                "its '%.*s' refers to '%s', which the edit removes; change that in Godot "
                "first. The scene was left as it is",
                LW_SHOWN(set->name), link->text);
        }
    }
    return LW_OK;
}

static lw_status mark_removed(lw_tscn_save *save) {
    for (lw_tscn_node *node = save->level.scene.root->next; node; node = node->next) {
        bool is_dropped = node->piece && node->piece->is_dropped;
        node->is_removed = is_dropped || node->parent->is_removed;
        if (is_dropped && !node->is_own && !node->parent->is_removed) {
            return lw_tscn_node_blame(node,
                                      lw_fail(save->error, LW_E_UNSUPPORTED,
                                              "it comes from another scene, so it can be moved but "
                                              "not removed; the scene was left as it is"));
        }
    }
    for (const lw_tscn_node *node = save->level.scene.root; node; node = node->next) {
        LW_TRY(node->object.section && !node->is_removed && save->spare_count
                   ? lw_tscn_node_blame(node, check_links(save, node))
                   : LW_OK);
    }
    return LW_OK;
}

static void remove_sections(lw_tscn_save *save) {
    for (const lw_section *before = file_of(save)->main; before->next; before = before->next) {
        const lw_section *section = before->next;
        if (is_gone(node_of(save, section)) || is_gone(node_named(save, section, "from")) ||
            is_gone(node_named(save, section, "to")) ||
            is_gone(node_named(save, section, "path"))) {
            lw_patch_remove(&save->patch, before, section);
        }
    }
}

/* What is written for `copy` wherever its example, or a node under that, is named. */
typedef struct writer {
    lw_tscn_save *save;
    const lw_tscn_node *example, *copy;
    lw_buffer *out;
} writer;

static void write_path(const writer *self, const char *attribute, const lw_tscn_node *node) {
    const lw_tscn_node *root = self->save->level.scene.root;
    bool is_copied = self->example && lw_tscn_node_is_under(node, self->example);
    const char *start = lw_tscn_node_path(root, is_copied ? self->copy : node);
    const char *rest =
        is_copied && node != self->example ? lw_tscn_node_path(self->example, node) : "";
    lw_buffer path = {.failed = !start || !rest};
    if (start && rest) {
        lw_buffer_format(&path, "%s%s%s", start, *rest ? "/" : "", rest);
    }
    lw_buffer_format(self->out, " %s=", attribute);
    lw_write_string(self->out, lw_span_of(lw_patch_keep(&self->save->patch, &path)));
}

static void start_section(const writer *self, lw_span tag) {
    const char *newline = self->save->patch.newline;
    lw_buffer_format(self->out, "%s%s[%.*s", newline, newline, LW_SHOWN(tag));
}

static void write_property(const writer *self, lw_span name, lw_span value) {
    bool is_plain = !memchr(name.at, ' ', name.size) && !memchr(name.at, '=', name.size);
    lw_buffer_text(self->out, self->save->patch.newline);
    if (is_plain) {
        lw_buffer_add(self->out, name.at, name.size);
    } else {
        lw_write_string(self->out, name);
    }
    lw_buffer_text(self->out, " = ");
    lw_buffer_add(self->out, value.at, value.size);
}

static void write_overrides(const writer *self, const lw_override *first,
                            const lw_assignment *written) {
    for (const lw_override *set = first; set; set = set->next) {
        if (!lw_assigned(written, set->name)) {
            write_property(self, set->name, lw_span_of(set->text));
        }
    }
}

static bool is_among(lw_span name, const char *names) {
    for (lw_span rest = lw_span_of(names), word; lw_next_word(&rest, &word);) {
        if (lw_same_span(name, word)) {
            return true;
        }
    }
    return false;
}

static void copy_heading(const writer *self, const lw_section *section) {
    start_section(self, section->tag);
    bool is_top = section == self->example->object.section;
    for (const lw_assignment *set = section->attributes; set; set = set->next) {
        char name[64] = "";
        memcpy(name, set->name.at, LW_MIN(set->name.size, sizeof name - 1));
        const lw_tscn_node *node = is_among(set->name, "parent from to path")
                                       ? node_named(self->save, section, name)
                                       : NULL;
        if (node) {
            write_path(self, name, node);
        } else if (is_top && strcmp(name, "name") == 0) {
            lw_buffer_text(self->out, " name=");
            lw_write_string(self->out, lw_span_of(self->copy->name));
        } else if (!is_among(set->name, "unique_id parent_id_path from_uid_path to_uid_path") &&
                   !(is_top && strcmp(name, "index") == 0)) {
            lw_buffer_format(self->out, " %s=", name);
            lw_buffer_add(self->out, set->value.source.at, set->value.source.size);
        }
    }
    lw_buffer_text(self->out, "]");
}

/* A piece under the example is not part of it. */
static void copy_node(const writer *self, const lw_tscn_node *node, const lw_tscn_node *twin) {
    const lw_section *section = node->object.section;
    const lw_override *overrides = twin ? twin->overrides : NULL;
    if (section) {
        copy_heading(self, section);
        for (const lw_assignment *set = section->properties; set; set = set->next) {
            const lw_override *change = overrides;
            while (change && !lw_same_span(change->name, set->name)) {
                change = change->next;
            }
            if (!lw_span_equals(set->name, "unique_name_in_owner")) {
                write_property(self, set->name,
                               change ? lw_span_of(change->text) : set->value.source);
            }
        }
        write_overrides(self, overrides, section->properties);
    }
    for (const lw_tscn_node *child = node->first_child; child; child = child->sibling) {
        if (!child->piece) {
            copy_node(self, child, twin ? lw_tscn_node_at(twin, lw_span_of(child->name)) : NULL);
        }
    }
}

/* A new instance, or an override of a node that another scene adds. */
static void write_plain_node(const writer *self, const lw_tscn_node *node) {
    start_section(self, lw_span_of("node"));
    lw_buffer_text(self->out, " name=");
    lw_write_string(self->out, lw_span_of(node->name));
    write_path(self, "parent", node->parent);
    if (node->is_new) {
        lw_buffer_text(self->out, " instance=");
        lw_patch_external(&self->save->patch, node->scene, self->out);
    }
    lw_buffer_text(self->out, "]");
    write_overrides(self, node->overrides, NULL);
}

/* The editor drops changes inside an instance unless its children are editable. */
static void make_editable(const writer *self, const lw_tscn_node *node) {
    for (lw_tscn_node *owner = node->owner; owner && owner->parent; owner = owner->owner) {
        if (!owner->is_editable) {
            owner->is_editable = true;
            start_section(self, lw_span_of("editable"));
            write_path(self, "path", owner);
            lw_buffer_text(self->out, "]");
        }
    }
}

/* The file's last section for a node or one under it, or NULL. */
static const lw_section *last_under(const lw_tscn_node *node) {
    const lw_section *last = node->object.section;
    for (const lw_tscn_node *child = node->first_child; child; child = child->sibling) {
        const lw_section *other = last_under(child);
        last = other && (!last || other->source.at > last->source.at) ? other : last;
    }
    return last;
}

/* Remembers the answer for one parent, since most new nodes share theirs. */
typedef struct spot {
    const lw_tscn_node *parent;
    const lw_section *after;
} spot;

static const lw_section *find_spot(spot *known, const lw_tscn_node *parent) {
    if (known->parent != parent) {
        *known = (spot){parent, NULL};
        for (; !known->after; parent = parent->parent) {
            known->after = last_under(parent);
        }
    }
    return known->after;
}

static void add_node(lw_tscn_save *save, const lw_placement *placement, const lw_section *others,
                     spot *known, lw_buffer *ending) {
    const lw_tscn_node *node = placement->piece->node;
    lw_buffer text = {0};
    writer self = {save, placement->was.node, node, &text};
    if (self.example) {
        copy_node(&self, self.example, node);
    } else {
        write_plain_node(&self, node);
    }
    lw_patch_append(&save->patch, find_spot(known, node->parent), &text);
    self.out = ending;
    for (const lw_section *section = self.example ? others : NULL; section;
         section = section->next) {
        const lw_tscn_node *from = node_named(save, section, "from");
        if (lw_tscn_node_is_under(from ? from : node_named(save, section, "path"), self.example) &&
            !is_gone(self.example == node_named(save, section, "to")
                         ? NULL
                         : node_named(save, section, "to"))) {
            copy_heading(&self, section);
        }
    }
    make_editable(&(writer){save, .out = ending}, node->parent);
}

lw_status lw_sections_write(lw_tscn_save *save) {
    LW_TRY(mark_removed(save));
    remove_sections(save);
    const lw_section *last = file_of(save)->main;
    const lw_section *others = NULL; /* the first after the nodes */
    for (; last->next; last = last->next) {
        lw_tscn_node *editable = node_named(save, last->next, "path");
        others = lw_span_equals(last->next->tag, "node") ? NULL : others ? others : last->next;
        if (editable) {
            editable->is_editable = true;
        }
    }
    lw_buffer ending = {0};
    spot known = {0};
    for (size_t i = 0; i < save->placement_count; i++) {
        if (save->placements[i].is_new) {
            add_node(save, &save->placements[i], others, &known, &ending);
        }
    }
    for (const lw_tscn_node *node = save->level.scene.root->next; node; node = node->next) {
        if (node->overrides && !node->is_new && !node->is_removed) {
            lw_buffer text = {0};
            write_plain_node(&(writer){save, .out = &text}, node);
            lw_patch_append(&save->patch, find_spot(&known, node->parent), &text);
            make_editable(&(writer){save, .out = &ending}, node);
        }
    }
    lw_patch_append(&save->patch, last, &ending);
    return LW_OK;
}
