#include "draw/scene/scene.h"

#include "draw/scene/timeline.h"
#include "draw/sprites/look.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* A cell whose pieces are not always the same. */
typedef struct live_cell {
    lw_cell cell;
    float switch_at;  /* the beat from which it shows the new state */
    bool has_mover;   /* one leaves from it or arrives in it */
    bool is_changing; /* its ground, during this tick */
    bool is_altered;  /* its ground, since the start */
} live_cell;

struct lw_scene {
    const lw_level *level;
    const lw_level_info *info;
    const lw_sheet *sheet;
    int actor_layer; /* the lowest that has actors */
    void *before, *after;
    lw_timeline timeline;

    /* Each is in reading order. Live cells are not looked for until there is a second state. */
    live_cell *live;
    size_t live_count, live_capacity;
    bool knows_live;
    lw_cell *figure_cells; /* those that may have figures with no number */
    size_t figure_cell_count, figure_cell_capacity;

    lw_figure *figures, *sorted;
    size_t figure_capacity, sorted_capacity;
};

static const lw_registry *registry_of(const lw_scene *scene) {
    return lw_draft_registry(lw_level_draft(scene->level));
}

static bool is_figure(const lw_scene *scene, lw_look look, int layer) {
    return layer > scene->actor_layer || look.kind->category == LW_ACTOR;
}

static bool may_have_figure(const lw_scene *scene, lw_cell cell) {
    for (int layer = scene->actor_layer; layer < scene->info->layer_count; layer++) {
        lw_look look = lw_state_piece(scene->level, scene->after, cell, layer);
        if ((look.kind && is_figure(scene, look, layer)) ||
            !lw_level_is_fixed(scene->level, cell, layer)) {
            return true;
        }
    }
    return false;
}

static bool find_figure_cells(lw_scene *scene) {
    for (int y = 0; y < scene->info->height; y++) {
        for (int x = 0; x < scene->info->width; x++) {
            if (!may_have_figure(scene, lw_cell_at(x, y))) {
                continue;
            }
            if (!LW_RESERVE(scene->figure_cells, scene->figure_cell_capacity,
                            scene->figure_cell_count + 1)) {
                return false;
            }
            scene->figure_cells[scene->figure_cell_count++] = lw_cell_at(x, y);
        }
    }
    return true;
}

lw_scene *lw_scene_create(const lw_level *level, const lw_sheet *sheet) {
    lw_scene *scene = calloc(1, sizeof *scene);
    if (!scene) {
        return NULL;
    }
    const lw_level_info *info = lw_level_about(level);
    *scene = (lw_scene){.level = level,
                        .info = info,
                        .sheet = sheet,
                        .actor_layer = info->layer_count,
                        .before = lw_duplicate(lw_level_start(level), info->state_size),
                        .after = lw_duplicate(lw_level_start(level), info->state_size)};
    for (int i = 0; i < lw_registry_count(registry_of(scene)); i++) {
        const lw_kind *kind = lw_registry_kind(registry_of(scene), i);
        if (kind->category == LW_ACTOR) {
            scene->actor_layer =
                LW_MIN(scene->actor_layer, lw_registry_layer_of(registry_of(scene), kind));
        }
    }
    if (!scene->before || !scene->after || !find_figure_cells(scene) ||
        !lw_timeline_build(&scene->timeline, level, scene->before, NULL, 0)) {
        lw_scene_destroy(scene);
        return NULL;
    }
    return scene;
}

void lw_scene_destroy(lw_scene *scene) {
    if (scene) {
        free(scene->before);
        free(scene->after);
        free(scene->timeline.events);
        free(scene->timeline.movers);
        free(scene->live);
        free(scene->figure_cells);
        free(scene->figures);
        free(scene->sorted);
        free(scene);
    }
}

/* ---- From one state to the next ---- */

static bool find_live_cells(lw_scene *scene) {
    scene->live_count = 0;
    for (int y = 0; y < scene->info->height; y++) {
        for (int x = 0; x < scene->info->width; x++) {
            int layer = 0;
            while (layer < scene->info->layer_count &&
                   lw_level_is_fixed(scene->level, lw_cell_at(x, y), layer)) {
                layer++;
            }
            if (layer == scene->info->layer_count) {
                continue;
            }
            if (!LW_RESERVE(scene->live, scene->live_capacity, scene->live_count + 1)) {
                return false;
            }
            scene->live[scene->live_count++] = (live_cell){.cell = lw_cell_at(x, y)};
        }
    }
    scene->knows_live = true;
    return true;
}

static int compare_cells(const void *first, const void *second) {
    const lw_cell *a = first, *b = second;
    return a->y != b->y ? a->y - b->y : a->x - b->x;
}

static live_cell *live_cell_at(const lw_scene *scene, lw_cell cell) {
    return scene->live_count
               ? bsearch(&cell, scene->live, scene->live_count, sizeof *scene->live, compare_cells)
               : NULL;
}

static bool ground_differs(const lw_scene *scene, lw_cell cell, const void *earlier) {
    for (int layer = 0; layer <= scene->actor_layer && layer < scene->info->layer_count; layer++) {
        lw_look old = lw_state_piece(scene->level, earlier, cell, layer);
        lw_look now = lw_state_piece(scene->level, scene->after, cell, layer);
        bool is_ground = (old.kind && !is_figure(scene, old, layer)) ||
                         (now.kind && !is_figure(scene, now, layer));
        if (is_ground && (old.kind != now.kind || old.variant != now.variant ||
                          old.direction != now.direction || old.mark != now.mark)) {
            return true;
        }
    }
    return false;
}

static void note_mover(lw_scene *scene, lw_cell cell) {
    live_cell *live = live_cell_at(scene, cell);
    if (live) {
        live->has_mover = live->is_changing = true;
    }
}

bool lw_scene_advance(lw_scene *scene, const void *state, const lw_event *events, size_t count) {
    void *spare = scene->before;
    scene->before = scene->after;
    scene->after = memcpy(spare, state, scene->info->state_size);
    lw_timeline *timeline = &scene->timeline;
    if ((!scene->knows_live && !find_live_cells(scene)) ||
        !lw_timeline_build(timeline, scene->level, scene->before, events, count)) {
        return false;
    }
    for (size_t i = 0; i < scene->live_count; i++) {
        live_cell *live = &scene->live[i];
        live->switch_at = INFINITY;
        live->has_mover = false;
        live->is_changing = ground_differs(scene, live->cell, scene->before);
        if (live->is_changing) {
            live->is_altered = ground_differs(scene, live->cell, lw_level_start(scene->level));
        }
    }
    for (size_t i = 0; i < count; i++) {
        lw_event_type type = events[i].type;
        bool shows = type == LW_EVENT_TILE_LOOK || type == LW_EVENT_APPEAR ||
                     type == LW_EVENT_VANISH || type == LW_EVENT_DEATH;
        live_cell *live = shows && timeline->events[i].mover == LW_NOBODY
                              ? live_cell_at(scene, events[i].from)
                              : NULL;
        if (live) {
            live->switch_at = (float)timeline->events[i].start;
        }
    }
    for (size_t i = (size_t)scene->info->actor_count; i < timeline->mover_count; i++) {
        note_mover(scene, timeline->movers[i].look.cell);
        note_mover(scene, timeline->movers[i].cell);
    }
    return true;
}

double lw_scene_beats(const lw_scene *scene) {
    return scene->timeline.beats;
}

double lw_scene_event_beat(const lw_scene *scene, size_t event) {
    return scene->timeline.events[event].start;
}

bool lw_scene_next_change(const lw_scene *scene, lw_since since, size_t *cursor, lw_cell *cell) {
    while (*cursor < scene->live_count) {
        const live_cell *live = &scene->live[(*cursor)++];
        if (since == LW_SINCE_START ? live->is_altered : live->is_changing) {
            *cell = live->cell;
            return true;
        }
    }
    return false;
}

bool lw_scene_next_effect(const lw_scene *scene, double beat, size_t *cursor, lw_effect *effect) {
    return lw_timeline_next_effect(&scene->timeline, scene->sheet, beat, cursor, effect);
}

/* ---- At a beat ---- */

/* The state that a cell shows, and whether movers have to be taken out of it. */
typedef struct moment {
    lw_cell cell;
    const void *state;
    bool has_mover;
} moment;

static moment moment_of(const lw_scene *scene, lw_cell cell, double beat) {
    const live_cell *live = beat < scene->timeline.beats ? live_cell_at(scene, cell) : NULL;
    return (moment){cell, live && beat < live->switch_at ? scene->before : scene->after,
                    live && live->has_mover};
}

static lw_look still_piece(const lw_scene *scene, moment now, int layer) {
    const lw_timeline *timeline = &scene->timeline;
    lw_look look = lw_state_piece(scene->level, now.state, now.cell, layer);
    for (size_t i = (size_t)scene->info->actor_count;
         now.has_mover && look.kind && i < timeline->mover_count; i++) {
        const lw_mover *mover = &timeline->movers[i];
        if (mover->look.kind == look.kind &&
            lw_same_cell(now.state == scene->before ? mover->look.cell : mover->cell, now.cell)) {
            look.kind = NULL;
        }
    }
    return look;
}

int lw_scene_ground(const lw_scene *scene, lw_cell cell, double beat, lw_look *looks) {
    moment now = moment_of(scene, cell, beat);
    int count = 0;
    for (int layer = 0; layer <= scene->actor_layer && layer < scene->info->layer_count; layer++) {
        lw_look look = still_piece(scene, now, layer);
        if (look.kind && !is_figure(scene, look, layer)) {
            looks[count++] = look;
        }
    }
    return count;
}

/* By the start, so that a change in one cell never changes another. */
static bool is_stacked_on_its_like(const lw_scene *scene, lw_look look) {
    int layer = lw_registry_layer_of(registry_of(scene), look.kind);
    lw_cell below = lw_neighbour(look.cell, LW_DOWN);
    return lw_level_contains(scene->level, below) &&
           lw_state_piece(scene->level, lw_level_start(scene->level), below, layer).kind ==
               look.kind;
}

void lw_sprites_add_stack(lw_sprites *sprites, const lw_scene *scene, lw_cell cell, double beat,
                          bool on_paper, lw_pose pose) {
    const lw_sheet *sheet = scene->sheet;
    lw_look looks[LW_MAX_LAYERS];
    int count = lw_scene_ground(scene, cell, beat, looks);
    for (int i = 0; i < count; i++) {
        int sprite = lw_look_sprite(sheet, looks[i]);
        if (i == 0) {
            lw_sprites_add_underlay(sprites, sheet, sprite, cell, on_paper, pose);
        }
        int stacked = sheet->symbols[sprite].links[LW_STACKED];
        if (stacked != LW_NO_SPRITE && !on_paper && is_stacked_on_its_like(scene, looks[i])) {
            sprite = stacked;
        }
        lw_sprites_add_as(sprites, sheet, lw_sprite_in_place(sheet, sprite, cell, on_paper),
                          looks[i], pose);
    }
}

void lw_sprites_add_ground(lw_sprites *sprites, const lw_scene *scene, lw_cell cell, double beat) {
    lw_sprites_add_stack(sprites, scene, cell, beat, false, lw_pose_at(lw_cell_at(0, 0)));
}

/* Keeps the order within each layer, so that the last numbered actor stays in front. */
static size_t sort_by_layer(lw_scene *scene, size_t count) {
    size_t next[LW_MAX_LAYERS + 1] = {0};
    for (size_t i = 0; i < count; i++) {
        lw_figure *figure = &scene->figures[i];
        figure->actor = i < (size_t)scene->info->actor_count ? (int)i : LW_NOBODY;
        if (figure->look.kind) {
            figure->layer = LW_MAX(lw_registry_layer_of(registry_of(scene), figure->look.kind), 0);
            next[figure->layer + 1]++;
        }
    }
    for (int layer = 0; layer < LW_MAX_LAYERS; layer++) {
        next[layer + 1] += next[layer];
    }
    for (size_t i = 0; i < count; i++) {
        if (scene->figures[i].look.kind) {
            scene->sorted[next[scene->figures[i].layer]++] = scene->figures[i];
        }
    }
    return next[LW_MAX_LAYERS];
}

static lw_figure resting(lw_look look) {
    return (lw_figure){.look = look, .pose = lw_pose_at(look.cell)};
}

const lw_figure *lw_scene_figures(lw_scene *scene, double beat, size_t *count) {
    const lw_timeline *timeline = &scene->timeline;
    if (!LW_RESERVE(scene->figures, scene->figure_capacity, timeline->mover_count + 1)) {
        return NULL;
    }
    size_t used = 0;
    if (beat < timeline->beats) {
        lw_timeline_pose(timeline, beat, scene->figures);
        used = timeline->mover_count;
    }
    for (; used < (size_t)scene->info->actor_count; used++) {
        scene->figures[used] = resting(lw_state_actor(scene->level, scene->after, (int)used));
    }
    for (size_t i = 0; i < scene->figure_cell_count; i++) {
        moment now = moment_of(scene, scene->figure_cells[i], beat);
        for (int layer = scene->actor_layer; layer < scene->info->layer_count; layer++) {
            lw_look look = still_piece(scene, now, layer);
            if (!look.kind || !is_figure(scene, look, layer)) {
                continue;
            }
            if (!LW_RESERVE(scene->figures, scene->figure_capacity, used + 1)) {
                return NULL;
            }
            scene->figures[used++] = resting(look);
        }
    }
    if (!LW_RESERVE(scene->sorted, scene->sorted_capacity, used + 1)) {
        return NULL;
    }
    *count = sort_by_layer(scene, used);
    return scene->sorted;
}
