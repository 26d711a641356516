/* Drafts a mapping from sample scenes. */
#include "formats/godot/scene/level.h"
#include "formats/mapping/drafting.h"
#include "formats/mapping/guess.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_LAYERS = 64, MOST_WALLS_LISTED = 4 };

typedef struct drafted_layer {
    char path[256];
    lw_survey tiles;
    double tile_width;
    char kind[LW_NAME_SIZE];         /* the custom data that seems to say what a tile is, or "" */
    char other_data[LW_FIELDS_SIZE]; /* the names of the rest */
} drafted_layer;

typedef struct drafter {
    lw_drafting drafting;
    lw_mapping *blank; /* knows nothing, so that every node is listed */
    lw_error *error;
    lw_survey nodes;
    char kind[LW_NAME_SIZE]; /* the property that says what nodes are, or "" */
    drafted_layer layers[MOST_LAYERS];
    size_t layer_count, sample_count;
    char left_out[LW_FIELDS_SIZE]; /* the scenes that have tiles, and no hero */
} drafter;

/* Gives the one that names the tiles of this map, or NULL. */
static const char *list_custom_data(const lw_tile_map *map, drafted_layer *layer) {
    const char *kind = NULL;
    for (int i = 0; lw_tile_set_data_name(map, i); i++) {
        const char *name = lw_tile_set_data_name(map, i);
        if (!*layer->kind && lw_name_has(lw_span_of(name), "type kind surface terrain")) {
            lw_keep_name(layer->kind, lw_span_of(name));
        }
        if (strcmp(name, layer->kind) == 0) {
            kind = name;
        } else {
            lw_fields_add(layer->other_data, sizeof layer->other_data, lw_span_of(name));
        }
    }
    return kind;
}

static lw_status list_tiles(drafter *self, const lw_tile_map *map, drafted_layer *layer) {
    const char *kind = list_custom_data(map, layer);
    const char *name = lw_tile_map_layer_name(map->node, map->index);
    layer->tile_width = map->tile_size.x * fabs(map->node->global.across.x);
    lw_tile_id *seen = calloc(LW_MAX_DIFFERENT_TILES, sizeof *seen);
    lw_status status = seen ? LW_OK : lw_fail_memory(self->error);
    for (size_t i = 0, count = 0;
         seen && status == LW_OK && i < map->count && count < LW_MAX_SURVEYED; i++) {
        const lw_tile_cell *cell = &map->cells[i];
        size_t at = 0;
        while (at < count && memcmp(&seen[at], &cell->id, sizeof *seen) != 0) {
            at++;
        }
        lw_tile_info tile;
        if (at == count && !cell->is_erased &&
            (status = lw_tile_describe(map, cell->id, kind, &tile)) == LW_OK) {
            seen[count++] = cell->id;
            lw_unknown *entry;
            status = lw_survey_add(&layer->tiles, tile.label, LW_NEEDS_RULE,
                                   *name ? name : map->node->name, lw_cell_at(cell->x, cell->y),
                                   &entry, self->error);
            if (status == LW_OK && entry) {
                entry->has_collision |= tile.has_collision;
            }
        }
    }
    free(seen);
    return status;
}

static lw_status add_tile_layer(drafter *self, const lw_tscn_node *root, lw_tscn_node *node,
                                int index) {
    const char *path = lw_tscn_node_path(root, node);
    if (!path) {
        return lw_fail_memory(self->error);
    }
    char name[sizeof self->layers->path];
    snprintf(name, sizeof name, lw_tile_map_layer_count(node) > 1 ? "%s/%d" : "%s", path, index);
    lw_make_printable(name);
    size_t at = 0;
    while (at < self->layer_count && strcmp(self->layers[at].path, name) != 0) {
        at++;
    }
    if (at == MOST_LAYERS) {
        return LW_OK;
    }
    self->layer_count += at == self->layer_count;
    memcpy(self->layers[at].path, name, sizeof name);
    lw_tile_map map;
    lw_status status = lw_tile_map_read(node, index, &map);
    status = status == LW_OK ? list_tiles(self, &map, &self->layers[at]) : status;
    free(map.cells);
    return lw_tscn_node_blame(node, status);
}

static void add_key(drafter *self, const lw_tscn_node *node, const lw_member *variable,
                    const lw_variant *value) {
    bool is_text = value && value->type == LW_VARIANT_STRING;
    const char *key = is_text || (value && value->type == LW_VARIANT_NUMBER)
                          ? lw_guess_key(variable->name, is_text)
                          : NULL;
    char path[LW_NAME_SIZE];
    snprintf(path, sizeof path, "%s%s%.*s", node->parent ? node->name : "", node->parent ? "." : "",
             LW_SHOWN(variable->name));
    lw_make_printable(path);
    lw_drafting_key(&self->drafting, key, path);
}

static lw_status add_keys(drafter *self, const lw_tscn_node *node) {
    for (const lw_script *script = node->object.script; script; script = script->base) {
        for (const lw_member *member = script->members; member; member = member->next) {
            lw_property property;
            if (member->is_exported && member->role == LW_MEMBER_VARIABLE) {
                LW_TRY(lw_object_peek(&node->object, member->name, &property));
                add_key(self, node, member, property.value);
            }
        }
    }
    return LW_OK;
}

static lw_status look_over(drafter *self, lw_tscn_level *level) {
    lw_tscn_node *root = level->scene.root;
    for (lw_tscn_node *node = root; node; node = node->next) {
        for (int index = 0, count = lw_tile_map_layer_count(node); index < count; index++) {
            LW_TRY(lw_tile_map_has_tiles(node, index) ? add_tile_layer(self, root, node, index)
                                                      : LW_OK);
        }
        LW_TRY(node->depth < 2 && !node->piece ? add_keys(self, node) : LW_OK);
    }
    return LW_OK;
}

static bool seems_to_have_hero(const drafter *self, const lw_survey *found) {
    bool is_level = found->has_hero;
    for (size_t i = 0; i < found->count; i++) {
        const lw_kind *kind =
            lw_guess_kind(self->drafting.registry, lw_file_stem(found->items[i].name));
        is_level |= lw_kind_is_hero(kind);
    }
    return is_level;
}

static void note_left_out(drafter *self, const lw_tscn_node *node, const char *path) {
    while (node && !lw_tile_map_layer_count(node)) {
        node = node->next;
    }
    if (node && path) {
        lw_fields_add(self->left_out, sizeof self->left_out, lw_span_of(lw_file_name(path)));
    }
}

static lw_status add_sample(drafter *self, const lw_source *sample, bool needs_hero) {
    lw_source source = *sample;
    source.mapping = self->blank;
    lw_tscn_level level;
    lw_survey found = {0};
    lw_status status = lw_tscn_level_read(&level, &source, &found, self->error);
    if (status == LW_OK && (!needs_hero || seems_to_have_hero(self, &found))) {
        self->sample_count++;
        status = look_over(self, &level);
        lw_span kinds = lw_span_of(found.kind_properties[0]);
        lw_span first;
        if (!*self->kind && lw_next_word(&kinds, &first)) {
            lw_keep_name(self->kind, first);
        }
        for (size_t i = 0; status == LW_OK && i < found.count; i++) {
            lw_unknown *entry;
            status = lw_survey_add(&self->nodes, lw_span_of(found.items[i].name), LW_NEEDS_RULE,
                                   NULL, LW_NOWHERE, &entry, self->error);
            if (status == LW_OK && entry) {
                *entry = found.items[i];
            }
        }
    } else if (status == LW_OK) {
        note_left_out(self, level.scene.root, sample->path);
    }
    status = lw_linked_files_verdict(&level.scene.project.files, status);
    lw_tscn_level_release(&level);
    free(found.items);
    return status;
}

static lw_status add_samples(drafter *self, const lw_sample *samples, size_t count) {
    char blank[2 * LW_NAME_SIZE];
    snprintf(blank, sizeof blank, *self->kind ? "nodes: .\nkind: %s" : "nodes: .%s", self->kind);
    lw_mapping_destroy(self->blank);
    LW_TRY(
        lw_mapping_read(self->drafting.registry, blank, strlen(blank), &self->blank, self->error));
    /* If some scenes have a hero, the others are pieces and menus. */
    for (int needs_hero = 1; needs_hero >= 0 && !self->sample_count; needs_hero--) {
        *self->left_out = 0;
        for (size_t i = 0; i < count; i++) {
            LW_TRY(lw_blame_sample(add_sample(self, samples[i].source, needs_hero), self->error,
                                   &samples[i], count));
        }
    }
    return LW_OK;
}

static void write_rules(drafter *self, lw_survey *survey) {
    for (size_t i = 0; i < survey->count; i++) {
        lw_drafting_rule(&self->drafting, &survey->items[i]);
    }
}

static bool is_unnamed_wall(const lw_unknown *tile) {
    return tile->has_collision && strchr(tile->name, '(');
}

/* A terrain has dozens of tiles, which one rule can name. */
static void join_walls(lw_survey *tiles) {
    size_t walls = 0;
    for (size_t i = 0; i < tiles->count; i++) {
        walls += is_unnamed_wall(&tiles->items[i]);
    }
    if (walls <= MOST_WALLS_LISTED) {
        return;
    }
    size_t kept = 0;
    for (size_t i = 0; i < tiles->count; i++) {
        if (!is_unnamed_wall(&tiles->items[i])) {
            tiles->items[kept++] = tiles->items[i];
        }
    }
    tiles->items[kept] = (lw_unknown){"collision", .cell = LW_NOWHERE};
    tiles->count = kept + 1;
}

static void write_draft(drafter *self) {
    lw_buffer *out = &self->drafting.out;
    lw_drafting_end_keys(&self->drafting);
    if (*self->left_out) {
        lw_buffer_format(out,
                         "; These have tiles but seem to have no hero. If they are levels, draft "
                         "from one of them:\n;%s\n",
                         self->left_out);
    }
    lw_drafting_ask_size(&self->drafting);
    double width = self->layer_count ? self->layers->tile_width : 0;
    if (width >= 1 && width <= INT16_MAX) {
        lw_buffer_format(out, "scale: %d\n", (int)width);
    } else {
        lw_buffer_text(out, "; How many pixels is a cell?\nscale: ?\n");
    }
    lw_drafting_ask_fill(&self->drafting);
    for (size_t i = 0; i < self->layer_count; i++) {
        lw_buffer_format(
            out,
            "\n; If its tiles are all one thing, end the next line with '= wall', say, "
            "or '= nothing',\n; and delete their rules.\ntiles: %s\n",
            self->layers[i].path);
        if (*self->layers[i].kind) {
            lw_buffer_format(out, "kind: %s\n", self->layers[i].kind);
        }
        join_walls(&self->layers[i].tiles);
        write_rules(self, &self->layers[i].tiles);
        lw_drafting_unmapped(&self->drafting, self->layers[i].other_data);
    }
    lw_buffer_text(
        out,
        "\n; For a scene that only holds other pieces, give rules for those instead.\nnodes: .\n");
    if (*self->kind) {
        lw_buffer_format(out, "kind: %s\n", self->kind);
    }
    write_rules(self, &self->nodes);
}

lw_status lw_tscn_draft_mapping(const lw_sample *samples, size_t count, char **text,
                                lw_error *error) {
    drafter *self = calloc(1, sizeof *self);
    *text = NULL;
    if (!self) {
        return lw_fail_memory(error);
    }
    lw_drafting_start(&self->drafting, samples->source->registry);
    self->error = error;
    lw_status status = add_samples(self, samples, count);
    /* A second look lists the names that the property gives. */
    if (status == LW_OK && *self->kind) {
        self->sample_count = self->nodes.count = 0;
        status = add_samples(self, samples, count);
    }
    if (status == LW_OK) {
        write_draft(self);
    }
    status = lw_drafting_finish(&self->drafting, status, text, error);
    for (size_t i = 0; i < self->layer_count; i++) {
        free(self->layers[i].tiles.items);
    }
    free(self->nodes.items);
    lw_mapping_destroy(self->blank);
    free(self);
    return status;
}
