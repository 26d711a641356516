/* Shows Tiled's JSON in the shape of its XML. */
#include "formats/tiled/syntax/element.h"

#include "formats/json_text.h"

#include <string.h>

enum { MOST_ATTRIBUTES = 256 };

/* Each kind of element, the array that holds it, and its "type" if that array holds several. */
static const struct shape {
    const char *tag, *array, *type;
} shapes[] = {
    {"tileset", "tilesets", NULL},
    {"tile", "tiles", NULL},
    {"layer", "layers", "tilelayer"},
    {"group", "layers", "group"},
    {"objectgroup", "layers", "objectgroup"},
    {"object", "objects", NULL},
    {"chunk", "chunks", NULL},
    {"imagelayer", "layers", "imagelayer"},
};

static const struct shape *shape_of(const char *tag) {
    for (size_t i = 0; i < LW_COUNT_OF(shapes); i++) {
        if (strcmp(shapes[i].tag, tag) == 0) {
            return &shapes[i];
        }
    }
    return NULL;
}

static void note_scalars(lw_tree *tree, lw_element *element) {
    const char *key;
    json_t *value;
    int count = 0;
    json_object_foreach(element->json, key, value) {
        char text[LW_SCALAR_SIZE];
        const char *scalar = strcmp(key, "data") == 0 ? NULL : lw_json_scalar(value, text);
        if (scalar && count++ < MOST_ATTRIBUTES) {
            lw_element_note(tree, element, key, scalar);
        }
    }
}

/* <properties>, <data> and <image> have no object of their own, and share their parent's. */
static lw_element *show(lw_tree *tree, lw_element *parent, const char *tag, json_t *json) {
    lw_element *element = lw_element_link(tree, parent, tag);
    if (element) {
        element->json = json;
    }
    return element;
}

static const char *type_of(const json_t *value) {
    return json_is_object(value)    ? "class"
           : json_is_array(value)   ? "list"
           : json_is_boolean(value) ? "bool"
           : json_is_number(value)  ? "float"
                                    : "string";
}

/* A property or an item, whose value is the member `key` of `json`. */
static void show_value(lw_tree *tree, lw_element *parent, const char *tag, json_t *json,
                       const char *key, bool is_member) {
    lw_element *element = show(tree, parent, tag, json);
    if (!element) {
        return;
    }
    json_t *value = json_object_get(json, key);
    element->key = lw_tree_keep(tree, key, strlen(key));
    element->is_member = is_member;
    lw_element_note(tree, element, "type", type_of(value));
    char text[LW_SCALAR_SIZE];
    if (is_member) {
        const char *scalar = lw_json_scalar(value, text);
        lw_element_note(tree, element, "name", key);
        lw_element_note(tree, element, "value", scalar ? scalar : "");
    } else {
        note_scalars(tree, element);
    }
    /* A project spells it so. */
    if (!is_member && json_object_get(json, "propertyType")) {
        lw_element_note(tree, element, "propertytype", lw_json_text(json, "propertyType"));
    }
    if (json_is_object(value)) {
        lw_tmj_show_properties(tree, element, json, element->key);
    }
    for (size_t i = 0; i < json_array_size(value); i++) {
        json_t *item = json_array_get(value, i);
        /* A bare item is shown as a typed one would be. */
        if (!json_object_get(item, "value")) {
            item = json_pack("{s:O}", "value", item);
            if (json_array_append_new(tree->owned, item) != 0) {
                tree->failed = true;
                return;
            }
        }
        show_value(tree, element, "item", item, "value", false);
    }
}

void lw_tmj_show_properties(lw_tree *tree, lw_element *owner, json_t *json, const char *key) {
    json_t *held = json_object_get(json, key);
    lw_element *all = held ? show(tree, owner, "properties", json) : NULL;
    if (!all) {
        return;
    }
    all->key = key;
    size_t index;
    const char *name;
    json_t *item;
    json_array_foreach(held, index, item) {
        if (json_is_object(item)) {
            show_value(tree, all, "property", item, "value", false);
        }
    }
    json_object_foreach(held, name, item) {
        show_value(tree, all, "property", held, name, true);
        const char *type = lw_json_text(json_object_get(json, "propertytypes"), name);
        if (*type && all->last) {
            lw_element_note(tree, all->last, "type", type);
        }
    }
}

static void show_shape(lw_tree *tree, lw_element *object) {
    static const char *const names[] = {"polygon", "polyline", "ellipse",
                                        "capsule", "text",     "point"};
    for (size_t i = 0; i < LW_COUNT_OF(names); i++) {
        const json_t *value = json_object_get(object->json, names[i]);
        lw_element *shape = value && !json_is_false(value) && !json_is_null(value)
                                ? show(tree, object, names[i], object->json)
                                : NULL;
        lw_buffer points = {0};
        for (size_t at = 0; at < 2 * json_array_size(value); at++) {
            char text[LW_SCALAR_SIZE];
            const char *number = lw_json_scalar(
                json_object_get(json_array_get(value, at / 2), at % 2 ? "y" : "x"), text);
            lw_buffer_format(&points, "%s ", number ? number : "?");
        }
        if (shape && points.text && !points.failed) {
            lw_element_note(tree, shape, "points", points.text);
        }
        tree->failed |= points.failed;
        lw_buffer_release(&points);
    }
}

static lw_element *show_all(lw_tree *tree, lw_element *parent, const char *tag, json_t *json);

/* Before Tiled 1.2, tiles and their properties were two objects, each by the tiles' ids. */
static void show_old_tiles(lw_tree *tree, lw_element *tileset) {
    json_t *lists[] = {json_object_get(tileset->json, "tiles"),
                       json_object_get(tileset->json, "tileproperties")};
    for (size_t i = 0; i < LW_COUNT_OF(lists); i++) {
        const char *id;
        json_t *item;
        json_object_foreach(lists[i], id, item) {
            lw_element *tile = !i ? show_all(tree, tileset, "tile", item)
                               : json_object_get(lists[0], id)
                                   ? NULL
                                   : lw_element_link(tree, tileset, "tile");
            if (tile) {
                lw_element_note(tree, tile, "id", id);
                lw_tmj_show_properties(tree, tile, lists[1], id);
            }
        }
    }
}

static void show_items(lw_tree *tree, lw_element *parent, const char *array) {
    size_t index;
    json_t *item;
    json_array_foreach(json_object_get(parent->json, array), index, item) {
        const char *type = json_string_value(json_object_get(item, "type"));
        for (size_t i = 0; i < LW_COUNT_OF(shapes) && json_is_object(item); i++) {
            if (strcmp(shapes[i].array, array) == 0 &&
                (!shapes[i].type || (type && strcmp(type, shapes[i].type) == 0))) {
                show_all(tree, parent, shapes[i].tag, item);
            }
        }
    }
}

static lw_element *show_all(lw_tree *tree, lw_element *parent, const char *tag, json_t *json) {
    lw_element *element = show(tree, parent, tag, json);
    if (!element) {
        return NULL;
    }
    note_scalars(tree, element);
    lw_tmj_show_properties(tree, element, json, "properties");
    if (strcmp(tag, "object") == 0) {
        show_shape(tree, element);
    } else if (strcmp(tag, "tileset") == 0) {
        show_old_tiles(tree, element);
    }
    lw_element *inner;
    if (strcmp(tag, "layer") == 0 && (inner = show(tree, element, "data", json))) {
        note_scalars(tree, inner);
        show_items(tree, inner, "chunks");
    }
    static const char *const arrays[] = {"tilesets", "tiles", "layers", "objects"};
    for (size_t i = 0; i < LW_COUNT_OF(arrays); i++) {
        show_items(tree, element, arrays[i]);
    }
    /* A template has one each of the first two, and a tile's collision shapes are in the last. */
    static const char *const members[] = {"tileset", "object", "objectgroup"};
    for (size_t i = 0; (!parent || strcmp(tag, "tile") == 0) && i < LW_COUNT_OF(members); i++) {
        if (json_is_object(json_object_get(json, members[i]))) {
            show_all(tree, element, members[i], json_object_get(json, members[i]));
        }
    }
    return element;
}

lw_status lw_tree_load_json(lw_tree *tree, lw_span text, json_t **json, lw_error *error) {
    LW_TRY(lw_json_load(text, tree->arena, json, error));
    tree->owned = tree->owned ? tree->owned : json_array();
    return json_array_append_new(tree->owned, *json) == 0 ? LW_OK : lw_fail_memory(error);
}

lw_status lw_tmj_parse(lw_tree *tree, lw_span text, lw_element **root, lw_error *error) {
    json_t *json;
    LW_TRY(lw_tree_load_json(tree, text, &json, error));
    const char *type = json_string_value(json_object_get(json, "type"));
    *root = show_all(tree, NULL,
                     type                              ? type
                     : json_object_get(json, "layers") ? "map"
                                                       : "tileset",
                     json);
    return LW_OK;
}

/* The member `key` of `holder`, which is made if it is neither a list nor an object. */
static json_t *collection(json_t *holder, const char *key, bool as_object) {
    json_t *held = json_object_get(holder, key);
    if (json_is_array(held) || json_is_object(held)) {
        return held;
    }
    held = as_object ? json_object() : json_array();
    return json_object_set_new(holder, key, held) == 0 ? held : NULL;
}

/* Before Tiled 1.2 a map's version was the number 1, and properties were objects by name. */
static bool is_old(const lw_element *element) {
    while (element->parent) {
        element = element->parent;
    }
    const json_t *version = json_object_get(element->json, "version");
    return json_is_number(version) && json_number_value(version) < 1.2;
}

static bool attach_value(lw_element *element, const char *name) {
    const lw_element *parent = element->parent;
    json_t *held =
        collection(parent->json, parent->key, name && (parent->parent->key || is_old(parent)));
    element->is_member = name && json_is_object(held);
    element->key = element->is_member ? name : "value";
    element->json = element->is_member ? held : json_object();
    return element->is_member || json_array_append_new(held, element->json) == 0;
}

bool lw_tmj_attach(lw_element *element, const char *name) {
    const struct shape *shape = shape_of(element->tag);
    json_t *holder = element->json = element->parent->json;
    if (name || lw_element_is(element, "item")) {
        return attach_value(element, name);
    }
    if (!shape) {
        element->key = element->parent->key ? element->parent->key : "properties";
        return true;
    }
    /* What XML leaves out at its default, JSON must give. */
    element->json = shape->type ? json_pack("{s:s, s:i, s:i, s:i, s:b}", "type", shape->type, "x",
                                            0, "y", 0, "opacity", 1, "visible", 1)
                    : strcmp(shape->tag, "object") == 0
                        ? json_pack("{s:s, s:i, s:b}", "name", "", "rotation", 0, "visible", 1)
                        : json_object();
    if (json_array_append_new(collection(holder, shape->array, false), element->json) != 0) {
        element->json = NULL;
        return false;
    }
    return strcmp(shape->tag, "objectgroup") != 0 ||
           (json_object_set_new(element->json, "draworder", json_string("topdown")) == 0 &&
            json_object_set_new(element->json, "objects", json_array()) == 0);
}

lw_element *lw_tmj_copy(lw_tree *tree, const lw_element *element) {
    json_t *copy = json_deep_copy(element->json);
    tree->failed |=
        json_array_append_new(json_object_get(element->parent->json, shape_of(element->tag)->array),
                              copy) != 0;
    return tree->failed ? NULL : show_all(tree, element->parent, element->tag, copy);
}

void lw_tmj_detach(const lw_element *element) {
    const lw_element *parent = element->parent;
    if (element->is_member) {
        json_object_del(element->json, element->key);
        json_object_del(json_object_get(parent->json, "propertytypes"), element->key);
        return;
    }
    json_t *array =
        json_object_get(parent->json, element->key ? parent->key : shape_of(element->tag)->array);
    for (size_t i = json_array_size(array); i-- > 0;) {
        if (json_array_get(array, i) == element->json) {
            json_array_remove(array, i);
            return;
        }
    }
}

bool lw_tmj_set(const lw_element *element, const char *name, json_t *value) {
    if (element->is_member && strcmp(name, "value") != 0) {
        json_t *types = strcmp(name, "type") == 0
                            ? json_object_get(element->parent->json, "propertytypes")
                            : NULL;
        bool is_set = !types || json_object_set(types, element->key, value) == 0;
        json_decref(value);
        return is_set;
    }
    if (element->is_member) {
        name = element->key;
    } else if (lw_element_is(element, "image")) {
        name = strcmp(name, "source") == 0  ? "image"
               : strcmp(name, "width") == 0 ? "imagewidth"
                                            : "imageheight";
    }
    return json_object_set_new(element->json, name, value) == 0;
}
