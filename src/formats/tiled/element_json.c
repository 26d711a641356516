/* Shows Tiled's JSON in the shape of its XML. */
#include "element.h"

#include "formats/json_text.h"

#include <string.h>

enum { MOST_ATTRIBUTES = 256 };

/* Each kind of element, the array that holds it, and its "type" if that array holds several. */
static const struct shape {
    const char *tag, *array, *type;
} shapes[] = {
    {"property", "properties", NULL}, {"tileset", "tilesets", NULL},
    {"tile", "tiles", NULL},          {"layer", "layers", "tilelayer"},
    {"group", "layers", "group"},     {"objectgroup", "layers", "objectgroup"},
    {"object", "objects", NULL},      {"chunk", "chunks", NULL},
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

static lw_element *show_all(lw_tree *tree, lw_element *parent, const char *tag, json_t *json);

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
    lw_element *inner;
    if (json_object_get(json, "properties") && (inner = show(tree, element, "properties", json))) {
        show_items(tree, inner, "properties");
    }
    if (strcmp(tag, "layer") == 0 && (inner = show(tree, element, "data", json))) {
        note_scalars(tree, inner);
        show_items(tree, inner, "chunks");
    }
    static const char *const arrays[] = {"tilesets", "tiles", "layers", "objects"};
    for (size_t i = 0; i < LW_COUNT_OF(arrays); i++) {
        show_items(tree, element, arrays[i]);
    }
    /* A template has one of each. */
    static const char *const members[] = {"tileset", "object"};
    for (size_t i = 0; !parent && i < LW_COUNT_OF(members); i++) {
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

bool lw_tmj_attach(lw_element *element) {
    const struct shape *shape = shape_of(element->tag);
    json_t *holder = element->json = element->parent->json;
    if (!shape) {
        return true;
    }
    if (!json_is_array(json_object_get(holder, shape->array)) &&
        json_object_set_new(holder, shape->array, json_array()) != 0) {
        return false;
    }
    /* What XML leaves out at its default, JSON must give. */
    element->json = shape->type ? json_pack("{s:s, s:i, s:i, s:i, s:b}", "type", shape->type, "x",
                                            0, "y", 0, "opacity", 1, "visible", 1)
                    : strcmp(shape->tag, "object") == 0
                        ? json_pack("{s:s, s:i, s:b}", "name", "", "rotation", 0, "visible", 1)
                        : json_object();
    if (json_array_append_new(json_object_get(holder, shape->array), element->json) != 0) {
        element->json = NULL;
        return false;
    }
    return strcmp(shape->tag, "objectgroup") != 0 ||
           (json_object_set_new(element->json, "draworder", json_string("topdown")) == 0 &&
            json_object_set_new(element->json, "objects", json_array()) == 0);
}

void lw_tmj_detach(const lw_element *element) {
    json_t *array = json_object_get(element->parent->json, shape_of(element->tag)->array);
    for (size_t i = json_array_size(array); i-- > 0;) {
        if (json_array_get(array, i) == element->json) {
            json_array_remove(array, i);
            return;
        }
    }
}

bool lw_tmj_set(const lw_element *element, const char *name, json_t *value) {
    if (lw_element_is(element, "image")) {
        name = strcmp(name, "source") == 0  ? "image"
               : strcmp(name, "width") == 0 ? "imagewidth"
                                            : "imageheight";
    }
    return json_object_set_new(element->json, name, value) == 0;
}
