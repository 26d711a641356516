/* Removes objects, unless that would leave a reference leading nowhere. */
#include "formats/tiled/save/save.h"

#include "formats/tiled/types.h"

#include <stdlib.h>
#include <string.h>

typedef struct removal {
    lw_tiled *map;
    const char **ids; /* sorted */
    size_t count;
} removal;

static int by_text(const void *a, const void *b) {
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

/* `owner` is the nearest object, layer or map, and `name` the nearest property's. In JSON the type
 * of a class's member is only in `class`, which may be NULL. */
static lw_status check_references(const removal *self, const lw_element *element,
                                  const lw_element *owner, const char *name,
                                  const lw_element *class) {
    if (!element->tag || lw_element_is(element, "tileset")) {
        return LW_OK;
    }
    if (lw_element_is(element, "property") || lw_element_is(element, "item")) {
        name = lw_element_get(element, "name") ? lw_element_get(element, "name") : name;
        const lw_element *declared = lw_element_find_property(class, lw_span_of(name));
        const lw_element *typed = declared ? declared : element;
        const char *id = lw_element_value(element);
        if (lw_element_says(typed, "type", "object") &&
            bsearch((const void *)&id, (const void *)self->ids, self->count, sizeof id, by_text)) {
            return lw_tiled_blame(
                self->map,
                lw_fail(
                    self->map->files.error, LW_E_UNSUPPORTED,
                    "its property '%.60s' refers to object %s, which the edit removes, so the file "
                    "was left as it is; clear that property in Tiled first",
                    name, id),
                owner);
        }
        class = lw_types_class(self->map->types, lw_element_get(typed, "propertytype"));
    } else if (!lw_element_is(element, "properties")) {
        owner = element;
    }
    for (const lw_element *child = element->first; child; child = child->next) {
        LW_TRY(check_references(self, child, owner, name, class));
    }
    return LW_OK;
}

lw_status lw_objects_remove_dropped(lw_tiled *map) {
    removal self = {
        map,
        (const char **)lw_arena_alloc(&map->files.arena, map->object_count + 1, sizeof *self.ids),
        0};
    if (!self.ids) {
        return lw_fail_memory(map->files.error);
    }
    for (size_t i = 0; i < map->object_count; i++) {
        const lw_placed *placed = &map->objects[i];
        const char *id = lw_element_get(placed->element, "id");
        if (placed->is_dropped) {
            self.ids[self.count] = id;
            self.count += id && strcmp(id, "0") != 0;
            lw_element_remove(placed->element);
        }
    }
    qsort((void *)self.ids, self.count, sizeof *self.ids, by_text);
    return self.count ? check_references(&self, map->root, map->root, "", NULL) : LW_OK;
}
