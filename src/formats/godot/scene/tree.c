#include "formats/godot/scene/tree.h"

#include "base/hash.h"

#include <string.h>

enum { BUCKETS = 1 << 14 };

static lw_tscn *scene_of(const lw_tscn_node *node) {
    return (lw_tscn *)node->object.project;
}

static lw_tscn_node **bucket(const lw_tscn_node *parent, lw_span name) {
    uint64_t hash = lw_hash(name.at, name.size) + lw_hash((const void *)&parent, sizeof(void *));
    return &scene_of(parent)->by_name[hash % BUCKETS];
}

static lw_tscn_node *child_named(const lw_tscn_node *parent, lw_span name) {
    lw_tscn_node *node = *bucket(parent, name);
    while (node && (node->parent != parent || !lw_span_equals(name, node->name))) {
        node = node->same_hash;
    }
    return node;
}

static bool next_step(lw_span *path, lw_span *name) {
    *name = *path;
    if (!lw_span_split(*path, '/', name, path)) {
        path->size = 0;
    }
    return name->size > 0;
}

lw_tscn_node *lw_tscn_node_at(const lw_tscn_node *from, lw_span path) {
    lw_tscn_node *node = path.size && *path.at != '/' ? from->object.node : NULL;
    for (lw_span name; node && next_step(&path, &name);) {
        node = lw_span_equals(name, ".")    ? node
               : lw_span_equals(name, "..") ? node->parent
                                            : child_named(node, name);
    }
    return node;
}

static const lw_object *find_object(const lw_object *from, lw_span path) {
    const lw_tscn_node *node = lw_tscn_node_at(from->node, path);
    return node ? &node->object : NULL;
}

bool lw_tscn_node_is_under(const lw_tscn_node *node, const lw_tscn_node *ancestor) {
    while (node && node != ancestor) {
        node = node->parent;
    }
    return node != NULL;
}

static void write_descent(const lw_tscn_node *from, const lw_tscn_node *to, lw_buffer *out) {
    if (to != from) {
        write_descent(from, to->parent, out);
        lw_buffer_format(out, "%s%s", out->size ? "/" : "", to->name);
    }
}

const char *lw_tscn_node_path(const lw_tscn_node *from, const lw_tscn_node *to) {
    lw_buffer path = {0};
    for (; !lw_tscn_node_is_under(to, from); from = from->parent) {
        lw_buffer_text(&path, path.size ? "/.." : "..");
    }
    write_descent(from, to, &path);
    lw_buffer_text(&path, path.size ? "" : ".");
    const char *kept =
        path.failed ? NULL : lw_arena_text(&to->object.project->files.arena, path.text, path.size);
    lw_buffer_release(&path);
    return kept;
}

static lw_status add_node(lw_tscn *scene, lw_tscn_node *parent, lw_span name,
                          lw_tscn_node **added) {
    lw_linked_files *files = &scene->project.files;
    if (parent && parent->depth >= LW_MAX_NESTING) {
        return lw_fail(files->error, LW_E_TOO_LARGE, "nodes are nested more than %d deep",
                       LW_MAX_NESTING);
    }
    lw_tscn_node *node = *added = lw_arena_alloc(&files->arena, 1, sizeof *node);
    const char *kept = lw_arena_text(&files->arena, name.at, name.size);
    if (!node || !kept) {
        return lw_fail_memory(files->error);
    }
    *node = (lw_tscn_node){.object = {&scene->project, &scene->project.tres, .node = node,
                                      .overrides = &node->overrides},
                           .name = kept,
                           .type = "",
                           .parent = parent,
                           .owner = scene->root};
    *(scene->last ? &scene->last->next : &scene->root) = node;
    scene->last = node;
    if (parent) {
        node->depth = parent->depth + 1;
        *(parent->last_child ? &parent->last_child->sibling : &parent->first_child) = node;
        parent->last_child = node;
        node->same_hash = *bucket(parent, name);
        *bucket(parent, name) = node;
    }
    return LW_OK;
}

/* The nodes inside a scene that cannot be read are taken on trust. */
static lw_status find_or_assume(lw_tscn *scene, lw_tscn_node *from, lw_span path,
                                lw_tscn_node **node) {
    *node = from;
    for (lw_span name; *node && next_step(&path, &name);) {
        lw_tscn_node *parent = *node;
        *node = lw_tscn_node_at(parent, name);
        if (!*node && parent->is_opaque) {
            LW_TRY(add_node(scene, parent, name, node));
            (*node)->is_opaque = true;
        }
    }
    return LW_OK;
}

static lw_status apply(lw_tscn *scene, const lw_tres *tres, lw_section *section,
                       lw_tscn_node *node) {
    lw_project *project = &scene->project;
    const char *type = lw_section_attribute(section, "type");
    lw_object written;
    LW_TRY(lw_section_open(project, tres, section, &written));
    node->type = type ? type : node->type;
    if (lw_assigned(section->properties, lw_span_of("script"))) {
        node->object.script = written.script;
    }
    if (tres == &project->tres) {
        bool is_repeat = node->object.section != NULL;
        node->object.section = section;
        return is_repeat ? lw_tscn_node_blame(node, lw_fail(project->files.error, LW_E_DUPLICATE,
                                                            "the file gives it twice"))
                         : LW_OK;
    }
    lw_object *base = lw_arena_alloc(&project->files.arena, 1, sizeof *base);
    if (!base) {
        return lw_fail_memory(project->files.error);
    }
    *base = written;
    base->base = node->object.base;
    node->object.base = base;
    return LW_OK;
}

static lw_status expand(lw_tscn *scene, const lw_tres *tres, lw_tscn_node *root, int depth);

static lw_status instantiate(lw_tscn *scene, const char *from, const char *path, lw_tscn_node *node,
                             int depth) {
    lw_error *error = scene->project.files.error;
    const lw_tres *tres = NULL;
    lw_span stem = lw_file_stem(path);
    if (depth >= LW_MAX_NESTING) {
        return lw_fail(error, LW_E_TOO_LARGE,
                       "scenes are nested more than %d deep; does %s hold itself?", LW_MAX_NESTING,
                       path);
    }
    if (lw_span_is(lw_span_of(stem.at + stem.size), ".tscn")) {
        LW_TRY(lw_project_resource(&scene->project, from, path, &tres));
    }
    if (!tres && node == scene->root) {
        return lw_fail(error, LW_E_MISSING, "it inherits %s, which was not found as a text scene",
                       path);
    }
    node->is_opaque = !tres;
    LW_TRY(tres ? expand(scene, tres, node, depth + 1) : LW_OK);
    node->scene = path;
    return LW_OK;
}

/* Gives NULL for an override of a node that is gone, which Godot passes over too. */
static lw_status place(lw_tscn *scene, const lw_tres *tres, const lw_section *section,
                       lw_tscn_node *root, lw_tscn_node **node) {
    lw_error *error = scene->project.files.error;
    const char *name = lw_section_attribute(section, "name");
    const char *path = lw_section_attribute(section, "parent");
    lw_tscn_node *parent = NULL;
    if (!name || !*name || !path || strpbrk(name, "/.")) {
        return lw_fail(error, LW_E_MISSING, "a node needs a plain name and a parent");
    }
    LW_TRY(find_or_assume(scene, root, lw_span_of(path), &parent));
    if (!lw_section_attribute(section, "type") &&
        !lw_section_attribute(section, "instance_placeholder") &&
        !lw_assigned(section->attributes, lw_span_of("instance"))) {
        return find_or_assume(scene, parent, lw_span_of(name), node);
    }
    if (!parent) {
        return lw_fail(error, LW_E_MISSING, "the parent of '%s', '%s', is not in the scene", name,
                       path);
    }
    LW_TRY(add_node(scene, parent, lw_span_of(name), node));
    (*node)->owner = root;
    (*node)->is_own = tres == &scene->project.tres;
    return LW_OK;
}

static lw_status read_node(lw_tscn *scene, const lw_tres *tres, lw_section *section,
                           lw_tscn_node *root, int depth) {
    lw_error *error = scene->project.files.error;
    if (++scene->section_count > LW_MAX_SCENE_NODES) {
        return lw_fail(error, LW_E_TOO_LARGE,
                       "a scene may have %d nodes, with those of the scenes in it",
                       LW_MAX_SCENE_NODES);
    }
    lw_tscn_node *node = root;
    LW_TRY(section == tres->main ? LW_OK : place(scene, tres, section, root, &node));
    if (!node) {
        return LW_OK;
    }
    const lw_variant *instance = lw_assigned(section->attributes, lw_span_of("instance"));
    const char *path = instance ? lw_value_path(&(lw_property){.owner.tres = tres}, instance)
                                : lw_section_attribute(section, "instance_placeholder");
    if (instance && !path) {
        return lw_fail(error, LW_E_MISSING, "the file lists no scene for %.*s",
                       LW_SHOWN(instance->source));
    }
    LW_TRY(path ? instantiate(scene, tres->path, path, node, depth) : LW_OK);
    return apply(scene, tres, section, node);
}

static lw_status expand(lw_tscn *scene, const lw_tres *tres, lw_tscn_node *root, int depth) {
    for (lw_section *section = tres->main; section; section = section->next) {
        if (lw_span_equals(section->tag, "node")) {
            LW_TRY(lw_locate_in(read_node(scene, tres, section, root, depth),
                                scene->project.files.error, scene->project.tres.text,
                                section->source.at));
        }
    }
    return LW_OK;
}

lw_span lw_tscn_node_stem(const lw_tscn_node *node) {
    lw_span stem = lw_span_of(node->name);
    while (stem.size > 1 && strchr("0123456789", stem.at[stem.size - 1])) {
        stem.size--;
    }
    return stem;
}

const lw_variant *lw_tscn_node_value(const lw_tscn_node *node, const char *name) {
    return lw_object_written(&node->object, lw_span_of(name)).value;
}

double lw_tscn_node_number(const lw_tscn_node *node, const char *name, double fallback) {
    const lw_variant *value = lw_tscn_node_value(node, name);
    return value && (value->type == LW_VARIANT_NUMBER || value->type == LW_VARIANT_BOOL)
               ? value->number
               : fallback;
}

lw_vector2 lw_tscn_node_point(const lw_tscn_node *node, const char *name, lw_vector2 fallback) {
    const lw_variant *value = lw_tscn_node_value(node, name);
    return value && value->type == LW_VARIANT_VECTOR ? (lw_vector2){value->x, value->y} : fallback;
}

bool lw_tscn_node_is(const lw_tscn_node *node, const char *types) {
    for (lw_span rest = lw_span_of(types), type; lw_next_word(&rest, &type);) {
        if (lw_span_equals(type, node->type)) {
            return true;
        }
    }
    return false;
}

bool lw_tscn_node_is_2d(const lw_tscn_node *node) {
    return !*node->type || strstr(node->type, "2D") ||
           lw_tscn_node_is(node, "Sprite AnimatedSprite YSort TileMap TileMapLayer CanvasGroup");
}

lw_affine lw_tscn_node_frame(const lw_tscn_node *node) {
    /* These are not drawn, so they pass no transform on. */
    bool is_free = !node->parent || lw_tscn_node_number(node, "top_level", 0) != 0 ||
                   lw_tscn_node_is(node->parent, "Node CanvasLayer SubViewport Viewport");
    return is_free ? LW_IDENTITY : node->parent->global;
}

static void find_transforms(lw_tscn_node *first) {
    for (lw_tscn_node *node = first; node; node = node->next) {
        /* A Control has offsets for a position; Godot 3 calls them margins. */
        lw_vector2 corner = {
            lw_tscn_node_number(node, "offset_left", lw_tscn_node_number(node, "margin_left", 0)),
            lw_tscn_node_number(node, "offset_top", lw_tscn_node_number(node, "margin_top", 0))};
        node->global =
            lw_affine_join(lw_tscn_node_frame(node),
                           lw_affine_of(lw_tscn_node_point(node, "position", corner),
                                        lw_tscn_node_number(node, "rotation", 0),
                                        lw_tscn_node_point(node, "scale", (lw_vector2){1, 1})));
    }
}

lw_status lw_tscn_open(lw_tscn *scene, const lw_source *source, lw_error *error) {
    lw_project *project = &scene->project;
    *scene = (lw_tscn){0};
    LW_TRY(lw_project_open(project, source, &(lw_object){0}, error));
    if (!project->tres.is_scene) {
        return lw_fail(error, LW_E_SYNTAX, "a Godot text scene starts with [gd_scene");
    }
    project->find_node = find_object;
    scene->by_name = lw_arena_alloc(&project->files.arena, BUCKETS, sizeof(lw_tscn_node *));
    if (!scene->by_name) {
        return lw_fail_memory(error);
    }
    const char *name = lw_section_attribute(project->tres.main, "name");
    lw_tscn_node *root;
    LW_TRY(add_node(scene, NULL, lw_span_of(name ? name : ""), &root));
    LW_TRY(expand(scene, &project->tres, root, 0));
    find_transforms(root);
    return LW_OK;
}

lw_status lw_tscn_add(lw_tscn *scene, lw_tscn_node *parent, const char *name, const char *path,
                      lw_tscn_node **node) {
    LW_TRY(add_node(scene, parent, lw_span_of(name), node));
    LW_TRY(path ? instantiate(scene, NULL, path, *node, 0) : LW_OK);
    find_transforms(*node);
    return LW_OK;
}

lw_status lw_tscn_node_blame(const lw_tscn_node *node, lw_status status) {
    const lw_project *project = node->object.project;
    if (status != LW_INVALID) {
        return status;
    }
    status = lw_explain(status, project->files.error, "the node '%s'", node->name);
    while (node->parent && !node->object.section) {
        node = node->parent;
    }
    return lw_locate_in(status, project->files.error, project->tres.text,
                        node->object.section ? node->object.section->source.at : NULL);
}
