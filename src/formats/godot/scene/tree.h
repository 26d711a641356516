/* A scene's nodes as Godot would make them: with those of the scenes that it inherits and
 * instances, and with each override in place. */
#ifndef LW_FORMATS_GODOT_SCENE_TREE_H
#define LW_FORMATS_GODOT_SCENE_TREE_H

#include "formats/godot/object.h"
#include "formats/godot/scene/transform.h"

typedef struct lw_tscn_node {
    lw_object object; /* its section is the one in the level's own file, or NULL */
    lw_override *overrides;
    const char *name;
    const char *type;  /* "" if it is given in a scene that cannot be read */
    const char *scene; /* the path of the scene that it is an instance of, or NULL */
    bool is_own;       /* the level's own file adds it, and so can remove it */
    bool is_opaque;    /* it is, or is in, a scene that cannot be read */
    int depth;
    lw_affine global;
    struct lw_tscn_node *owner; /* the root of the scene that adds it */
    struct lw_tscn_node *parent, *first_child, *last_child, *sibling;
    struct lw_tscn_node *next; /* in the whole tree; a parent comes before its children */
    struct lw_tscn_node *same_hash;

    /* What the level makes of it. */
    const lw_mapping_rule *rule; /* if it is a piece, or a rule says that it is nothing */
    bool holds_pieces, is_read, is_new, is_removed, is_editable;
    struct lw_tscn_piece *piece;
} lw_tscn_node;

typedef struct lw_tscn {
    lw_project project; /* first, so that an object leads back to its scene */
    lw_tscn_node *root, *last;
    lw_tscn_node **by_name;
    size_t section_count;
} lw_tscn;

/* Release its project whatever the answer. */
lw_status lw_tscn_open(lw_tscn *scene, const lw_source *source, lw_error *error);

/* Adds a child that no file has yet: an instance of the scene at `path`, or with NULL a blank. */
lw_status lw_tscn_add(lw_tscn *scene, lw_tscn_node *parent, const char *name, const char *path,
                      lw_tscn_node **node);

/* Follows a NodePath. Gives NULL if it leads nowhere. */
lw_tscn_node *lw_tscn_node_at(const lw_tscn_node *from, lw_span path);
bool lw_tscn_node_is_under(const lw_tscn_node *node, const lw_tscn_node *ancestor);
/* The path to `to` from `from`, which lasts as long as the scene. NULL when out of memory. */
const char *lw_tscn_node_path(const lw_tscn_node *from, const lw_tscn_node *to);

/* Its name, without the number that Godot gives a copy. */
lw_span lw_tscn_node_stem(const lw_tscn_node *node);

/* A built-in property, which no script gives a default. */
const lw_variant *lw_tscn_node_value(const lw_tscn_node *node, const char *name);
double lw_tscn_node_number(const lw_tscn_node *node, const char *name, double fallback);
lw_vector2 lw_tscn_node_point(const lw_tscn_node *node, const char *name, lw_vector2 fallback);

/* Whether its type is one of these, which spaces separate. */
bool lw_tscn_node_is(const lw_tscn_node *node, const char *types);
/* Whether it is a Node2D, or may be. */
bool lw_tscn_node_is_2d(const lw_tscn_node *node);
/* The transform that a node's position is in. */
lw_affine lw_tscn_node_frame(const lw_tscn_node *node);

/* Puts the node's name before a failure's message, and gives it the node's line. */
lw_status lw_tscn_node_blame(const lw_tscn_node *node, lw_status status);

#endif
