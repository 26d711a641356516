/* Finds the cells that an object stands on. */
#include "map.h"

#include <string.h>

typedef struct geometry {
    double x, y, width, height, rotation, id;
} geometry;

void lw_tileset_anchor(const lw_tiles *tileset, double *across, double *down) {
    const char *name = lw_element_get(tileset->element, "objectalignment");
    name = name && strcmp(name, "unspecified") != 0 ? name : "bottomleft";
    *across = strstr(name, "left") ? 0 : strstr(name, "right") ? 1 : 0.5;
    *down = strstr(name, "top") ? 0 : strstr(name, "bottom") ? 1 : 0.5;
}

static lw_status read_geometry(lw_tiled *map, const lw_element *element, geometry *shape) {
    LW_TRY(lw_tiled_number(map, element, "x", &shape->x));
    LW_TRY(lw_tiled_number(map, element, "y", &shape->y));
    LW_TRY(lw_tiled_number(map, element, "width", &shape->width));
    LW_TRY(lw_tiled_number(map, element, "height", &shape->height));
    LW_TRY(lw_tiled_number(map, element, "rotation", &shape->rotation));
    return lw_tiled_number(map, element, "gid", &shape->id);
}

/* A template numbers its tile by a tileset list of its own. */
static lw_status read_lineage(lw_tiled *map, lw_lineage *lineage, geometry *shape) {
    const char *path = lw_element_get(lineage->object, "template");
    lw_tiles *tilesets = map->tilesets;
    if (path) {
        lw_neighbour_file *file;
        LW_TRY(lw_tiled_file(map, NULL, path, "template", &file));
        lineage->template = lw_element_child(file->element, "object");
        LW_TRY(lw_blame_file(read_geometry(map, lineage->template, shape), map->files.error, path));
        if (!file->tilesets) {
            LW_TRY(lw_tilesets_read(map, file->element, file->path, &file->tilesets));
        }
        tilesets = lw_element_get(lineage->object, "gid") ? tilesets : file->tilesets;
    }
    LW_TRY(read_geometry(map, lineage->object, shape));
    lineage->id = shape->id > 0 ? (uint32_t)shape->id : 0;
    lineage->quarters = (int)(lw_tiled_floor(shape->rotation / 90 + 0.5) & 3);
    if (!lineage->id) {
        return LW_OK;
    }
    LW_TRY(lw_lineage_find_tile(map, tilesets, lineage));
    if (shape->width == 0 && shape->height == 0) {
        LW_TRY(lw_tiled_number(map, lineage->tileset->element, "tilewidth", &shape->width));
        LW_TRY(lw_tiled_number(map, lineage->tileset->element, "tileheight", &shape->height));
    }
    return LW_OK;
}

static void find_cells(const lw_tiled *map, const lw_lineage *lineage, geometry shape,
                       lw_placed *placed) {
    double across = 0;
    double down = 0;
    if (lineage->id) {
        lw_tileset_anchor(lineage->tileset, &across, &down);
    }
    /* From its position to its centre, which turns about that position. */
    double x = (0.5 - across) * shape.width;
    double y = (0.5 - down) * shape.height;
    for (int i = 0; i < lineage->quarters; i++) {
        shape = (geometry){shape.x, shape.y, .width = shape.height, .height = shape.width};
        double turned = -y;
        y = x;
        x = turned;
    }
    /* A shape of a tile kind covers its area; a picture or an actor takes one cell. */
    bool covers = !lineage->id && !placed->stamp.actor;
    placed->width = covers ? LW_MAX(1, lw_tiled_floor(shape.width / map->tile_width + 0.5)) : 1;
    placed->height = covers ? LW_MAX(1, lw_tiled_floor(shape.height / map->tile_height + 0.5)) : 1;
    placed->x = lw_tiled_floor((placed->offset_x + shape.x + x) / map->tile_width -
                               (double)(placed->width - 1) / 2);
    placed->y = lw_tiled_floor((placed->offset_y + shape.y + y) / map->tile_height -
                               (double)(placed->height - 1) / 2);
}

lw_status lw_object_read(lw_tiled *map, lw_element *object, double offset_x, double offset_y) {
    lw_lineage lineage = {.object = object, .layer = object->parent};
    geometry shape = {0};
    lw_placed placed = {object, .offset_x = offset_x, .offset_y = offset_y};
    LW_TRY(read_lineage(map, &lineage, &shape));
    LW_TRY(lw_lineage_stamp(map, &lineage, &placed.stamp));
    if (!placed.stamp.tile && !placed.stamp.actor) {
        return LW_OK;
    }
    find_cells(map, &lineage, shape, &placed);
    LW_TRY(lw_tiled_count_cells(map, placed.width, placed.height));
    if (!LW_RESERVE(map->objects, map->object_capacity, map->object_count + 1)) {
        return lw_fail_memory(map->files.error);
    }
    map->objects[map->object_count++] = placed;
    return LW_OK;
}
