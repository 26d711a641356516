#include "element.h"

#include "formats/json_text.h"

#include <stdio.h>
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

lw_status lw_tree_write(lw_tree *tree, const lw_element *root, lw_buffer *text, lw_error *error) {
    if (!tree->failed && root->json) {
        lw_json_print(root->json, text);
    } else if (!tree->failed) {
        lw_xml_write(root, text);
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

lw_element *lw_element_find_property(const lw_element *element, const char *name) {
    const lw_element *all = lw_element_child(element, "properties");
    for (lw_element *property = all ? all->first : NULL; property; property = property->next) {
        const char *own = lw_element_get(property, "name");
        if (own && lw_span_is(lw_span_trim(lw_span_of(own)), name)) {
            return property;
        }
    }
    return NULL;
}

const char *lw_element_property(const lw_element *element, const char *name) {
    const lw_element *property = lw_element_find_property(element, name);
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
        element->previous = parent->last;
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

lw_element *lw_element_add(lw_tree *tree, lw_element *parent, const char *tag) {
    lw_element *element = parent && !tree->failed ? lw_element_link(tree, parent, tag) : NULL;
    if (element && parent->json && !lw_tmj_attach(element)) {
        tree->failed = true;
        return NULL;
    }
    return element;
}

static void unlink_element(lw_element *element) {
    lw_element *parent = element->parent;
    *(element->previous ? &element->previous->next : &parent->first) = element->next;
    *(element->next ? &element->next->previous : &parent->last) = element->previous;
}

void lw_element_remove(lw_element *element) {
    if (element->json) {
        lw_tmj_detach(element);
    }
    unlink_element(element);
}

static void set(lw_tree *tree, lw_element *element, const char *name, const char *text,
                json_t *value) {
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
    lw_element *all = lw_element_add(tree, element, "properties");
    if (all && all->previous) {
        unlink_element(all);
        all->previous = NULL;
        all->next = element->first;
        element->first = element->first->previous = all;
    }
    return all;
}

void lw_element_set_property(lw_tree *tree, lw_element *element, const char *name,
                             const char *value) {
    lw_element *property = lw_element_find_property(element, name);
    if (property && !*value) {
        lw_element_remove(property);
    }
    if (!element || !*value) {
        return;
    }
    if (!property) {
        lw_element *all = lw_element_child(element, "properties");
        property = lw_element_add(tree, all ? all : add_properties(tree, element), "property");
        lw_element_set(tree, property, "name", name);
    }
    const char *type = lw_element_get(property, "type");
    int64_t number;
    if (type && (strcmp(type, "int") == 0 || strcmp(type, "float") == 0) &&
        lw_span_number(lw_span_of(value), INT32_MIN, INT32_MAX, &number)) {
        lw_element_set_number(tree, property, "value", (double)number);
        return;
    }
    if (property && (type || property->json)) {
        lw_element_set(tree, property, "type", "string");
    }
    if (property && !property->json && !lw_element_get(property, "value") && strchr(value, '\n')) {
        property->text = lw_tree_keep(tree, value, strlen(value));
    } else if (property) {
        property->text = NULL;
        lw_element_set(tree, property, "value", value);
    }
}
