/* A Tiled file as a tree in the shape of TMX, whether it was XML or JSON. When it is written again,
 * all that was not changed comes out byte for byte. */
#ifndef LW_FORMATS_ELEMENT_H
#define LW_FORMATS_ELEMENT_H

#include "formats/mapping/linked_files.h"

#include <jansson.h>

typedef struct lw_attribute {
    const char *name, *value;
    struct lw_attribute *next;
} lw_attribute;

typedef struct lw_element {
    const char *tag; /* NULL once it is removed */
    lw_attribute *attributes;
    const char *text; /* what an element with no children holds, or NULL */
    int line;
    bool has_new_attributes, has_new_text;
    /* In XML: what is between it and the tag before, its start tag, and what follows its children.
     */
    lw_span before, start_tag, rest;
    /* In JSON: the object that holds its attributes; and for properties, a property or an item,
     * the member of that which holds its contents. */
    json_t *json;
    const char *key;
    bool is_member; /* a property that is a bare member of an object, with no type of its own */
    struct lw_element *parent, *first, *last, *next;
} lw_element;

/* A failed allocation in a change is remembered, and reported by lw_tree_write. */
typedef struct lw_tree {
    lw_arena *arena;
    json_t *owned; /* an array of every JSON file that was parsed */
    bool failed;
} lw_tree;

/* Takes XML or JSON by its first character. The text must outlive the tree. */
lw_status lw_tree_parse(lw_tree *tree, lw_span text, lw_element **root, lw_error *error);
/* `was` is the text that `root` was parsed from. */
lw_status lw_tree_write(lw_tree *tree, const lw_element *root, lw_span was, lw_buffer *text,
                        lw_error *error);
void lw_tree_release(lw_tree *tree);

/* Each takes NULL for an element, and gives NULL for what is not there. */
const char *lw_element_get(const lw_element *element, const char *name);
/* Whether the attribute has this value. */
bool lw_element_says(const lw_element *element, const char *name, const char *value);
lw_element *lw_element_child(const lw_element *element, const char *tag);
bool lw_element_is(const lw_element *element, const char *tag);
lw_element *lw_element_first_property(const lw_element *element);
/* A custom property, or a class property's member. Its name may be in any letter case. */
lw_element *lw_element_find_property(const lw_element *element, lw_span name);
/* Of a property or a list's item. */
const char *lw_element_value(const lw_element *property);

/* The changes take NULL for an element too, after a failure. */
lw_element *lw_element_add(lw_tree *tree, lw_element *parent, const char *tag);
/* Adds a copy after its last sibling. */
lw_element *lw_element_copy(lw_tree *tree, const lw_element *element);
void lw_element_remove(lw_element *element);
void lw_element_set(lw_tree *tree, lw_element *element, const char *name, const char *text);
void lw_element_set_number(lw_tree *tree, lw_element *element, const char *name, double number);
/* Finds a property, or adds one with the type of `like`, which may be NULL. */
lw_element *lw_element_own_property(lw_tree *tree, lw_element *element, const char *name,
                                    const lw_element *like);
/* Adds an item with the type of `like`, which may be NULL, to a list. */
lw_element *lw_element_add_item(lw_tree *tree, lw_element *list, const lw_element *like);
/* The property or item keeps its type if the value is of it, and otherwise becomes a string. */
void lw_element_set_value(lw_tree *tree, lw_element *property, const char *value);

/* ---- For the two parsers ---- */

lw_element *lw_element_link(lw_tree *tree, lw_element *parent, const char *tag);
void lw_element_note(lw_tree *tree, lw_element *element, const char *name, const char *value);
const char *lw_tree_keep(lw_tree *tree, const char *text, size_t size);

lw_status lw_xml_parse(lw_tree *tree, lw_span text, lw_element **root, lw_error *error);
void lw_xml_write(const lw_element *root, const char *line_end, lw_buffer *out);
void lw_xml_set_value(lw_tree *tree, lw_element *property, const char *value);

/* The tree owns the value. */
lw_status lw_tree_load_json(lw_tree *tree, lw_span text, json_t **json, lw_error *error);
lw_status lw_tmj_parse(lw_tree *tree, lw_span text, lw_element **root, lw_error *error);
/* Gives `owner` the properties in a member of `json`: a list of them, or an object by name. */
void lw_tmj_show_properties(lw_tree *tree, lw_element *owner, json_t *json, const char *key);
/* Gives a new element its JSON, and takes a removed one's away. `name` is a property's. */
bool lw_tmj_attach(lw_element *element, const char *name);
void lw_tmj_detach(const lw_element *element);
lw_element *lw_tmj_copy(lw_tree *tree, const lw_element *element);
bool lw_tmj_set(const lw_element *element, const char *name, json_t *value);

#endif
