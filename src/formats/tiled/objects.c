/* Finds the cells that an object stands on. */
#include "formats/tiled/map.h"

#include "formats/mapping/guess.h"

#include <string.h>

typedef struct point {
    double x, y;
} point;

/* As the file gives it, in pixels. */
typedef struct geometry {
    double x, y, width, height, rotation, id;
} geometry;

/* In cells of the map, once turned. */
typedef struct outline {
    const char *shape; /* the tag of its shape, or "" for a rectangle or a picture */
    point pivot, least, most;
    point *corners; /* of a polygon or a line */
    size_t count;
    bool is_slanted;
} outline;

lw_status lw_tiled_blame(const lw_tiled *map, lw_status status, const lw_element *element) {
    bool is_object = lw_element_is(element, "object");
    const char *name = lw_element_get(element, is_object ? "id" : "name");
    if (name) {
        status = lw_explain(status, map->files.error, is_object ? "object %s" : "layer '%s'", name);
    }
    return lw_locate(status, map->files.error, element->line, 1);
}

void lw_tileset_anchor(const lw_map_tileset *tileset, double *across, double *down) {
    const char *name = lw_element_get(tileset->element, "objectalignment");
    name = name && strcmp(name, "unspecified") != 0 ? name : "bottomleft";
    *across = strstr(name, "left") ? 0 : strstr(name, "right") ? 1 : 0.5;
    *down = strstr(name, "top") ? 0 : strstr(name, "bottom") ? 1 : 0.5;
}

bool lw_placed_covers(const lw_placed *placed, int64_t index) {
    return !placed->covers || placed->covers[index];
}

static lw_status read_geometry(lw_tiled *map, const lw_element *element, geometry *given) {
    LW_TRY(lw_tiled_number(map, element, "x", &given->x));
    LW_TRY(lw_tiled_number(map, element, "y", &given->y));
    LW_TRY(lw_tiled_number(map, element, "width", &given->width));
    LW_TRY(lw_tiled_number(map, element, "height", &given->height));
    LW_TRY(lw_tiled_number(map, element, "rotation", &given->rotation));
    return lw_tiled_number(map, element, "gid", &given->id);
}

/* A template numbers its tile by a tileset list of its own. */
static lw_status read_origin(lw_tiled *map, const lw_element *object, lw_tiled_origin *origin,
                             geometry *given) {
    *origin = (lw_tiled_origin){.object = object, .layer = object->parent, .cell = LW_NOWHERE};
    const char *path = lw_element_get(object, "template");
    lw_map_tileset *tilesets = map->tilesets;
    if (path) {
        lw_linked_file *file;
        LW_TRY(lw_tiled_file(map, NULL, path, "template", &file));
        origin->template = lw_element_child(file->element, "object");
        LW_TRY(lw_blame_file(read_geometry(map, origin->template, given), map->files.error, path));
        if (!file->tilesets) {
            LW_TRY(lw_tilesets_read(map, file->element, file->path, &file->tilesets));
        }
        tilesets = lw_element_get(object, "gid") ? tilesets : file->tilesets;
    }
    LW_TRY(read_geometry(map, object, given));
    origin->id = given->id > 0 ? (uint32_t)given->id : 0;
    origin->quarters = (int)(lw_tiled_floor(given->rotation / 90 + 0.5) & 3);
    if (!origin->id) {
        return LW_OK;
    }
    LW_TRY(lw_origin_find_tile(map, tilesets, origin));
    if (given->width == 0 && given->height == 0) {
        LW_TRY(lw_tiled_number(map, origin->tileset->element, "tilewidth", &given->width));
        LW_TRY(lw_tiled_number(map, origin->tileset->element, "tileheight", &given->height));
    }
    return LW_OK;
}

lw_status lw_object_origin(lw_tiled *map, const lw_element *object, lw_tiled_origin *origin) {
    return read_origin(map, object, origin, &(geometry){0});
}

static const lw_element *find_shape(const lw_tiled_origin *origin) {
    static const char *const tags[] = {"polygon", "polyline", "ellipse",
                                       "capsule", "text",     "point"};
    for (size_t i = 0; !origin->id && i < 2 * LW_COUNT_OF(tags); i++) {
        const lw_element *shape = lw_element_child(
            i < LW_COUNT_OF(tags) ? origin->object : origin->template, tags[i % LW_COUNT_OF(tags)]);
        if (shape) {
            return shape;
        }
    }
    return NULL;
}

static lw_status read_corners(lw_tiled *map, const lw_element *shape, outline *form) {
    const char *text = lw_element_get(shape, "points");
    lw_span rest = lw_span_of(text ? text : "");
    form->corners = lw_arena_alloc(&map->files.arena, rest.size / 4 + 2, sizeof *form->corners);
    if (!form->corners) {
        return lw_fail_memory(map->files.error);
    }
    for (lw_span x, y; lw_next_word(&rest, &x) && lw_next_word(&rest, &y); form->count++) {
        LW_TRY(lw_tiled_parse_number(map, x, shape, "points", &form->corners[form->count].x));
        LW_TRY(lw_tiled_parse_number(map, y, shape, "points", &form->corners[form->count].y));
    }
    return LW_OK;
}

static lw_status read_outline(lw_tiled *map, const lw_tiled_origin *origin, geometry given,
                              const lw_placed *placed, outline *form) {
    const lw_element *shape = find_shape(origin);
    *form = (outline){shape ? shape->tag : "",
                      {(placed->offset_x + given.x) / map->tile_width,
                       (placed->offset_y + given.y) / map->tile_height},
                      .is_slanted = lw_tiled_off_grid(given.rotation / 90) > 0.05};
    LW_TRY(strncmp(form->shape, "poly", 4) == 0 ? read_corners(map, shape, form) : LW_OK);
    double across = 0;
    double down = 0;
    if (origin->id) {
        lw_tileset_anchor(origin->tileset, &across, &down);
    }
    point box[] = {{-across * given.width, -down * given.height},
                   {(1 - across) * given.width, (1 - down) * given.height}};
    for (size_t i = 0; i < (form->count ? form->count : 2); i++) {
        point *at = form->count ? &form->corners[i] : &box[i];
        for (int turn = 0; turn < origin->quarters; turn++) {
            *at = (point){-at->y, at->x};
        }
        *at = (point){form->pivot.x + at->x / map->tile_width,
                      form->pivot.y + at->y / map->tile_height};
        form->least = i ? (point){LW_MIN(form->least.x, at->x), LW_MIN(form->least.y, at->y)} : *at;
        form->most = i ? (point){LW_MAX(form->most.x, at->x), LW_MAX(form->most.y, at->y)} : *at;
    }
    return LW_OK;
}

static point size_of(const outline *form) {
    return (point){form->most.x - form->least.x, form->most.y - form->least.y};
}

static point centre_of(const outline *form) {
    return (point){(form->least.x + form->most.x) / 2, (form->least.y + form->most.y) / 2};
}

static double clamp_inside(double position, double least, double most) {
    double margin = LW_MIN(0.5, (most - least) / 2);
    return LW_MAX(least + margin, LW_MIN(position, most - margin));
}

static const char *id_of(const lw_placed *placed) {
    const char *id = lw_element_get(placed->element, "id");
    return id ? id : "0";
}

static void stand(lw_tiled *map, const outline *form, lw_placed *placed) {
    lw_import *import = &map->import;
    lw_anchor anchor = import->mapping->anchor;
    point size = size_of(form);
    point centre = centre_of(form);
    point feet = {centre.x, clamp_inside(form->most.y, form->least.y, form->most.y)};
    point pivot = {clamp_inside(form->pivot.x, form->least.x, form->most.x),
                   clamp_inside(form->pivot.y, form->least.y, form->most.y)};
    point at = anchor == LW_ANCHOR_FEET ? feet : anchor == LW_ANCHOR_PIVOT ? pivot : centre;
    placed->x = lw_tiled_floor(at.x);
    placed->y = lw_tiled_floor(at.y);
    placed->width = placed->height = 1;
    const lw_piece *top = lw_stamp_top(placed->stamp);
    bool is_between = (size.x > 0.5 && lw_tiled_off_grid(feet.x) < 0.1) ||
                      (size.y > 0.5 && lw_tiled_off_grid(feet.y) < 0.1);
    if (lw_piece_is(top, LW_TILE) && LW_MAX(size.x, size.y) >= 1.5 && !*form->shape) {
        if (!import->mapping->stretch) {
            lw_import_note(import, NULL,
                           "object %s, '%s', is drawn %.3g by %.3g cells, and read as one; a "
                           "mapping can say 'stretched: fill' or 'stretched: one'",
                           id_of(placed), top->text, size.x, size.y);
        }
    } else if (!anchor && (lw_tiled_floor(feet.y) != placed->y || is_between || size.x >= 2)) {
        lw_import_note(import, NULL,
                       "object %s, '%s', is over several cells, and read as on (%lld, %lld), under "
                       "its centre; a mapping can say 'anchor: feet', 'anchor: pivot' or 'anchor: "
                       "centre'",
                       id_of(placed), top->text, (long long)placed->x, (long long)placed->y);
    }
}

static bool is_in_polygon(const outline *form, point at) {
    bool is_inside = false;
    for (size_t i = 0; i < form->count; i++) {
        point a = form->corners[i];
        point b = form->corners[(i + 1) % form->count];
        is_inside ^=
            (a.y > at.y) != (b.y > at.y) && at.x < a.x + (at.y - a.y) / (b.y - a.y) * (b.x - a.x);
    }
    return is_inside;
}

/* A capsule is a circle drawn out along its longer side. */
static bool is_in_oval(const outline *form, point at) {
    point size = size_of(form);
    point centre = centre_of(form);
    double girth = LW_MIN(size.x, size.y);
    point radius =
        *form->shape == 'c' ? (point){girth / 2, girth / 2} : (point){size.x / 2, size.y / 2};
    double x =
        LW_MAX(0, LW_MAX(at.x - centre.x, centre.x - at.x) - size.x / 2 + radius.x) / radius.x;
    double y =
        LW_MAX(0, LW_MAX(at.y - centre.y, centre.y - at.y) - size.y / 2 + radius.y) / radius.y;
    return girth > 0 && x * x + y * y <= 1;
}

/* A shape is on the cells whose centres are in it. */
static lw_status fill_shape(lw_tiled *map, const outline *form, lw_placed *placed) {
    placed->x = lw_tiled_floor(form->least.x + 0.5);
    placed->y = lw_tiled_floor(form->least.y + 0.5);
    placed->width = lw_tiled_floor(form->most.x + 0.5) - placed->x;
    placed->height = lw_tiled_floor(form->most.y + 0.5) - placed->y;
    /* Each few corners cost as much as a layer of its size. */
    for (size_t i = 0; i <= form->count; i += 8) {
        LW_TRY(lw_tiled_count_cells(map, placed->width, placed->height));
    }
    bool *covers = lw_arena_alloc(&map->files.arena, (size_t)(placed->width * placed->height) + 1,
                                  sizeof *covers);
    if (!covers) {
        return lw_fail_memory(map->files.error);
    }
    for (int64_t i = 0; i < placed->width * placed->height; i++) {
        int64_t row = i / placed->width;
        point at = {(double)(placed->x + i % placed->width) + 0.5, (double)(placed->y + row) + 0.5};
        covers[i] = form->corners ? is_in_polygon(form, at) : is_in_oval(form, at);
        placed->covers = covers[i] ? covers : placed->covers;
    }
    if (!placed->covers) {
        stand(map, form, placed);
    }
    return LW_OK;
}

static void fill_rectangle(lw_tiled *map, const outline *form, lw_placed *placed) {
    point size = size_of(form);
    point centre = centre_of(form);
    placed->width = LW_MAX(1, lw_tiled_floor(size.x + 0.5));
    placed->height = LW_MAX(1, lw_tiled_floor(size.y + 0.5));
    placed->x = lw_tiled_floor(centre.x - (double)(placed->width - 1) / 2);
    placed->y = lw_tiled_floor(centre.y - (double)(placed->height - 1) / 2);
    double across = LW_MAX(lw_tiled_off_grid(form->least.x), lw_tiled_off_grid(form->most.x));
    double down = LW_MAX(lw_tiled_off_grid(form->least.y), lw_tiled_off_grid(form->most.y));
    /* A thin wall along the edge of cells is on none of them. */
    bool is_on_edge =
        LW_MAX(size.x, size.y) >= 0.75 && ((size.x < 1 && lw_tiled_off_grid(centre.x) < 0.15) ||
                                           (size.y < 1 && lw_tiled_off_grid(centre.y) < 0.15));
    if (is_on_edge || (size.x >= 1 && across > 0.35) || (size.y >= 1 && down > 0.35)) {
        lw_import_note(&map->import, NULL,
                       "object %s, '%s', is off the grid, and read as %lld by %lld cells from "
                       "(%lld, %lld); snap it to the grid",
                       id_of(placed), lw_stamp_top(placed->stamp)->text, (long long)placed->width,
                       (long long)placed->height, (long long)placed->x, (long long)placed->y);
    }
}

/* A shape covers its area, unless it is an actor; a picture, a label or a point takes one cell. */
static lw_status find_cells(lw_tiled *map, const lw_tiled_origin *origin, const outline *form,
                            lw_placed *placed) {
    const lw_piece *top = lw_stamp_top(placed->stamp);
    point size = size_of(form);
    bool is_large = LW_MAX(size.x, size.y) >= 1.5;
    bool covers = origin->id ? map->import.mapping->stretch == LW_STRETCH_FILL &&
                                   lw_piece_is(top, LW_TILE) && is_large
                             : !lw_piece_is(top, LW_ACTOR) && strcmp(form->shape, "text") != 0;
    bool is_line = strcmp(form->shape, "polyline") == 0;
    if (!map->import.survey &&
        (is_line ? LW_MAX(size.x, size.y) >= 1 : form->is_slanted && covers && is_large)) {
        return lw_fail(map->files.error, LW_E_UNSUPPORTED,
                       "'%s' is drawn as %s, which does not say what cells it is on; draw it as %s",
                       top->text, is_line ? "a line" : "a slanted shape",
                       covers ? "an upright rectangle or polygon" : "a point or a tile");
    }
    if (form->is_slanted) {
        lw_import_note(&map->import, NULL,
                       "object %s, '%s', is slanted, and read as turned by %d degrees",
                       id_of(placed), top->text, 90 * origin->quarters);
    }
    if (covers && !*form->shape) {
        fill_rectangle(map, form, placed);
        placed->is_rectangle = !origin->id && !origin->quarters && !form->is_slanted;
    } else if (covers && !is_line && LW_MAX(size.x, size.y) > 1) {
        return fill_shape(map, form, placed);
    } else {
        stand(map, form, placed);
    }
    return lw_tiled_count_cells(map, placed->width, placed->height);
}

static lw_status read_object(lw_tiled *map, lw_placed placed, lw_meaning *meaning) {
    lw_tiled_origin origin;
    geometry given = {0};
    outline form;
    LW_TRY(read_origin(map, placed.element, &origin, &given));
    LW_TRY(lw_origin_meaning(map, &origin, meaning));
    placed.stamp = meaning->stamp;
    if (!placed.stamp.count) {
        return LW_OK;
    }
    for (const lw_element *property = meaning->rule ? NULL
                                                    : lw_element_first_property(placed.element);
         property; property = property->next) {
        const char *name = lw_element_get(property, "name");
        if (name && lw_element_says(property, "type", "object") &&
            !lw_element_says(property, "value", "0")) {
            lw_note_reference(&map->import, lw_stamp_top(placed.stamp), name);
        }
    }
    LW_TRY(read_outline(map, &origin, given, &placed, &form));
    LW_TRY(find_cells(map, &origin, &form, &placed));
    if (!LW_RESERVE(map->objects, map->object_capacity, map->object_count + 1)) {
        return lw_fail_memory(map->files.error);
    }
    map->objects[map->object_count++] = placed;
    return LW_OK;
}

static bool sounds_like_a_piece(const lw_import *import, const char *name) {
    return name && lw_guess_kind(import->source->registry, lw_span_of(name));
}

/* What a remark's game may know it by: its name, if that is one word; or with none its layer's, if
 * that is such as "Walls". Else NULL. */
static const char *telling_name(const lw_meaning *meaning) {
    const lw_owners *owners = &meaning->owners;
    if (!meaning->is_remark || lw_element_child(owners->object, "text") ||
        lw_element_child(owners->template, "text")) {
        return NULL;
    }
    const char *name = lw_element_get(owners->object, "name");
    name = name && *name ? name : lw_element_get(owners->template, "name");
    if (name && *name) {
        return strchr(name, ' ') ? NULL : name;
    }
    name = lw_element_get(owners->object->parent, "name");
    return sounds_like_a_piece(&owners->map->import, name) ? name : NULL;
}

lw_status lw_objects_read(lw_tiled *map, const lw_element *group, double offset_x,
                          double offset_y) {
    lw_import *import = &map->import;
    bool is_doubtful = false;
    char ignored[120] = "";
    for (lw_element *object = group->first; object; object = object->next) {
        if (!lw_element_is(object, "object")) {
            continue;
        }
        lw_meaning meaning = {0};
        lw_placed placed = {object, .offset_x = offset_x, .offset_y = offset_y};
        LW_TRY(lw_tiled_blame(map, read_object(map, placed, &meaning), object));
        /* Other objects of the layer are pieces by their names. */
        is_doubtful |= meaning.stamp.count && meaning.namer != group && meaning.attribute &&
                       strcmp(meaning.attribute, "name") == 0;
        const char *name = telling_name(&meaning);
        if (name) {
            lw_thing thing = lw_owners_thing(&meaning.owners, LW_NOWHERE);
            import->place = lw_element_get(group, "name");
            is_doubtful |= sounds_like_a_piece(import, name);
            lw_fields_add(ignored, sizeof ignored, lw_span_of(name));
            LW_TRY(import->survey ? lw_thing_survey(import, lw_span_of(name), LW_IS_REMARK, &thing)
                                  : LW_OK);
        }
    }
    if (is_doubtful && *ignored) {
        lw_import_note(import, ignored,
                       "objects with no class are read as remarks:%s; if the game knows them by "
                       "these names, a mapping can give each a kind, or else 'nothing'",
                       ignored);
    }
    return LW_OK;
}
