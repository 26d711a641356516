/* A Tiled file as a tree in the shape of TMX, whether it was XML or JSON. Changes to the tree reach
 * the file's own text or values, so that all that we do not understand is saved again. */
#ifndef LW_FORMATS_ELEMENT_H
#define LW_FORMATS_ELEMENT_H

#include "formats/mapping/neighbours.h"

#include <jansson.h>

typedef struct lw_attribute {
    const char *name, *value;
    struct lw_attribute *next;
} lw_attribute;

typedef struct lw_element {
    const char *tag; /* NULL for a comment */
    lw_attribute *attributes;
    const char *text; /* what an element with no children holds, or NULL */
    int line;
    json_t *json; /* the object that holds its attributes, for JSON */
    struct lw_element *parent, *first, *last, *previous, *next;
} lw_element;

/* A failed allocation in a change is remembered, and reported by lw_tree_write. */
typedef struct lw_tree {
    lw_arena *arena;
    json_t *owned; /* an array of every JSON file that was parsed */
    bool failed;
} lw_tree;

/* Takes XML or JSON by its first character. */
lw_status lw_tree_parse(lw_tree *tree, lw_span text, lw_element **root, lw_error *error);
lw_status lw_tree_write(lw_tree *tree, const lw_element *root, lw_buffer *text, lw_error *error);
void lw_tree_release(lw_tree *tree);

/* Each takes NULL for an element, and gives NULL for what is not there. */
const char *lw_element_get(const lw_element *element, const char *name);
lw_element *lw_element_child(const lw_element *element, const char *tag);
bool lw_element_is(const lw_element *element, const char *tag);
/* A custom property, whose name may be in any letter case, and its value. */
lw_element *lw_element_find_property(const lw_element *element, const char *name);
const char *lw_element_property(const lw_element *element, const char *name);

/* The changes take NULL for an element too, after a failure. */
lw_element *lw_element_add(lw_tree *tree, lw_element *parent, const char *tag);
void lw_element_remove(lw_element *element);
void lw_element_set(lw_tree *tree, lw_element *element, const char *name, const char *text);
void lw_element_set_number(lw_tree *tree, lw_element *element, const char *name, double number);
/* An empty value removes the property. */
void lw_element_set_property(lw_tree *tree, lw_element *element, const char *name,
                             const char *value);

/* ---- For the two parsers ---- */

lw_element *lw_element_link(lw_tree *tree, lw_element *parent, const char *tag);
void lw_element_note(lw_tree *tree, lw_element *element, const char *name, const char *value);
const char *lw_tree_keep(lw_tree *tree, const char *text, size_t size);

lw_status lw_xml_parse(lw_tree *tree, lw_span text, lw_element **root, lw_error *error);
void lw_xml_write(const lw_element *root, lw_buffer *out);

/* The tree owns the value. */
lw_status lw_tree_load_json(lw_tree *tree, lw_span text, json_t **json, lw_error *error);
lw_status lw_tmj_parse(lw_tree *tree, lw_span text, lw_element **root, lw_error *error);
/* Gives a new element its JSON object, and takes a removed one's away. */
bool lw_tmj_attach(lw_element *element);
void lw_tmj_detach(const lw_element *element);
bool lw_tmj_set(const lw_element *element, const char *name, json_t *value);

#endif
