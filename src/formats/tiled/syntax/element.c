#include "formats/tiled/syntax/element.h"

#include "formats/json_text.h"

#include <string.h>

lw_status lw_tree_parse(lw_tree *tree, lw_span text, lw_element **root, lw_error *error) {
    lw_span words = lw_span_trim(text);
    if (!words.size || (*words.at != '{' && *words.at != '<')) {
        return lw_fail_at(error, LW_E_SYNTAX, 1, 1, "a file of Tiled's starts with '<' or '{'");
    }
    lw_status status = *words.at == '{' ? lw_tmj_parse(tree, text, root, error)
                                        : lw_xml_parse(tree, text, root, error);
    return tree->failed ? lw_fail_memory(error) : status;
}

lw_status lw_tree_write(lw_tree *tree, const lw_element *root, lw_span was, lw_buffer *text,
                        lw_error *error) {
    if (!tree->failed && root->json) {
        lw_json_rewrite(was, root->json, text);
    } else if (!tree->failed) {
        lw_xml_write(root, lw_line_end_of(was), text);
    }
    return tree->failed || text->failed ? lw_fail_memory(error) : LW_OK;
}

void lw_tree_release(lw_tree *tree) {
    json_decref(tree->owned);
}

const char *lw_tree_keep(lw_tree *tree, const char *text, size_t size) {
    const char *copy = lw_arena_text(tree->arena, text, size);
    tree->failed |= !copy;
    return copy ? copy : "";
}

const char *lw_element_get(const lw_element *element, const char *name) {
    const lw_attribute *attribute = element ? element->attributes : NULL;
    while (attribute && strcmp(attribute->name, name) != 0) {
        attribute = attribute->next;
    }
    return attribute ? attribute->value : NULL;
}

bool lw_element_says(const lw_element *element, const char *name, const char *value) {
    const char *own = lw_element_get(element, name);
    return own && strcmp(own, value) == 0;
}

bool lw_element_is(const lw_element *element, const char *tag) {
    return element && element->tag && strcmp(element->tag, tag) == 0;
}

lw_element *lw_element_child(const lw_element *element, const char *tag) {
    lw_element *child = element ? element->first : NULL;
    while (child && !lw_element_is(child, tag)) {
        child = child->next;
    }
    return child;
}

lw_element *lw_element_first_property(const lw_element *element) {
    const lw_element *all = lw_element_child(element, "properties");
    return all ? all->first : NULL;
}

lw_element *lw_element_find_property(const lw_element *element, lw_span name) {
    char word[128] = {0};
    memcpy(word, name.at, LW_MIN(name.size, sizeof word - 1));
    for (lw_element *property = lw_element_first_property(element); property;
         property = property->next) {
        const char *own = lw_element_get(property, "name");
        if (own && lw_span_is(lw_span_trim(lw_span_of(own)), word)) {
            return property;
        }
    }
    return NULL;
}

const char *lw_element_value(const lw_element *property) {
    const char *value = lw_element_get(property, "value");
    return value || !property ? value : property->text ? property->text : "";
}

lw_element *lw_element_link(lw_tree *tree, lw_element *parent, const char *tag) {
    lw_element *element = lw_arena_alloc(tree->arena, 1, sizeof *element);
    if (!element) {
        tree->failed = true;
        return NULL;
    }
    *element = (lw_element){.tag = tag, .parent = parent};
    if (parent) {

        *(parent->last ? &parent->last->next : &parent->first) = element;
        parent->last = element;
    }
    return element;
}

void lw_element_note(lw_tree *tree, lw_element *element, const char *name, const char *value) {
    lw_attribute **place = &element->attributes;
    while (*place && strcmp((*place)->name, name) != 0) {
        place = &(*place)->next;
    }
    if (!*place && (*place = lw_arena_alloc(tree->arena, 1, sizeof **place))) {
        (*place)->name = lw_tree_keep(tree, name, strlen(name));
    }
    if (*place) {
        (*place)->value = lw_tree_keep(tree, value, strlen(value));
    }
    tree->failed |= !*place;
}

static lw_element *add(lw_tree *tree, lw_element *parent, const char *tag, const char *name) {
    lw_element *element = parent && !tree->failed ? lw_element_link(tree, parent, tag) : NULL;
    if (element && parent->json && !lw_tmj_attach(element, name)) {
        tree->failed = true;
        return NULL;
    }
    return element;
}

lw_element *lw_element_add(lw_tree *tree, lw_element *parent, const char *tag) {
    return add(tree, parent, tag, NULL);
}

static lw_element *copy_into(lw_tree *tree, lw_element *parent, const lw_element *element) {
    lw_element *copy = lw_element_link(tree, parent, element->tag);
    if (!copy) {
        return NULL;
    }
    *copy = *element;
    copy->parent = parent;
    copy->first = copy->last = copy->next = NULL;
    copy->attributes = NULL;
    for (const lw_attribute *attribute = element->attributes; attribute;
         attribute = attribute->next) {
        lw_element_note(tree, copy, attribute->name, attribute->value);
    }
    for (const lw_element *child = element->first; child; child = child->next) {
        copy_into(tree, copy, child);
    }
    return copy;
}

lw_element *lw_element_copy(lw_tree *tree, const lw_element *element) {
    lw_element *copy =
        element->json ? lw_tmj_copy(tree, element) : copy_into(tree, element->parent, element);
    if (copy) {
        copy->before = (lw_span){0};
    }
    return tree->failed ? NULL : copy;
}

/* It stays in its list, for the sake of any comment before it. */
void lw_element_remove(lw_element *element) {
    if (element->json) {
        lw_tmj_detach(element);
    }
    element->tag = NULL;
    element->attributes = NULL;
}

static void set(lw_tree *tree, lw_element *element, const char *name, const char *text,
                json_t *value) {
    element->has_new_attributes |= !lw_element_says(element, name, text);
    lw_element_note(tree, element, name, text);
    tree->failed |= element->json && !lw_tmj_set(element, name, value);
}

void lw_element_set(lw_tree *tree, lw_element *element, const char *name, const char *text) {
    if (element) {
        set(tree, element, name, text, element->json ? json_string(text) : NULL);
    }
}

void lw_element_set_number(lw_tree *tree, lw_element *element, const char *name, double number) {
    json_t *value = element ? lw_json_number(number) : NULL;
    char text[LW_SCALAR_SIZE];
    if (element) {
        set(tree, element, name, value ? lw_json_scalar(value, text) : "",
            element->json ? json_incref(value) : NULL);
        tree->failed |= !value;
    }
    json_decref(value);
}

/* Tiled writes an element's properties before its other children. */
static lw_element *add_properties(lw_tree *tree, lw_element *element) {
    lw_element *last = element ? element->last : NULL;
    lw_element *all = lw_element_add(tree, element, "properties");
    if (all && last) {
        last->next = NULL;
        element->last = last;
        all->next = element->first;
        element->first = all;
    }
    return all;
}

static lw_element *typed_like(lw_tree *tree, lw_element *element, const lw_element *like) {
    const char *own_type = lw_element_get(like, "propertytype");
    const char *type = lw_element_get(like, "type");
    type = type ? type : "string";
    if (element && (element->json || strcmp(type, "string") != 0)) {
        lw_element_set(tree, element, "type", type);
    }
    if (own_type && *own_type) {
        lw_element_set(tree, element, "propertytype", own_type);
    }
    return element;
}

lw_element *lw_element_own_property(lw_tree *tree, lw_element *element, const char *name,
                                    const lw_element *like) {
    lw_element *property = lw_element_find_property(element, lw_span_of(name));
    if (property) {
        return property;
    }
    lw_element *all = lw_element_child(element, "properties");
    property = add(tree, all ? all : add_properties(tree, element), "property",
                   lw_tree_keep(tree, name, strlen(name)));
    lw_element_set(tree, property, "name", name);
    return typed_like(tree, property, like);
}

lw_element *lw_element_add_item(lw_tree *tree, lw_element *list, const lw_element *like) {
    return typed_like(tree, lw_element_add(tree, list, "item"), like);
}

void lw_element_set_value(lw_tree *tree, lw_element *property, const char *value) {
    if (!property) {
        return;
    }
    int64_t number;
    bool is_true = strcmp(value, "true") == 0 || strcmp(value, "1") == 0;
    if ((lw_element_says(property, "type", "int") || lw_element_says(property, "type", "float") ||
         lw_element_says(property, "type", "object")) &&
        lw_span_number(lw_span_of(value), INT32_MIN, INT32_MAX, &number) &&
        (*value != '0' || !value[1])) {
        lw_element_set_number(tree, property, "value", (double)number);
    } else if (lw_element_says(property, "type", "bool") &&
               (is_true || strcmp(value, "false") == 0 || strcmp(value, "0") == 0)) {
        set(tree, property, "value", is_true ? "true" : "false", json_boolean(is_true));
    } else {
        if (lw_element_get(property, "type")) {
            lw_element_set(tree, property, "type", "string");
        }
        if (property->json) {
            lw_element_set(tree, property, "value", value);
        } else {
            lw_xml_set_value(tree, property, value);
        }
    }
}
