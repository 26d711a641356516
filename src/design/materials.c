#include "design/materials.h"

#include "base/text.h"
#include "model/runner.h"

#include <string.h>

const lw_kind *lw_companion_of(const lw_registry *registry, const lw_kind *kind) {
    return kind->companion ? lw_registry_find(registry, kind->companion) : NULL;
}

const lw_kind *lw_goal_of(const lw_registry *registry, const lw_kind *kind) {
    for (int i = 0; kind && i < lw_registry_count(registry); i++) {
        const lw_kind *goal = lw_registry_kind(registry, i);
        if (goal->category == LW_GOAL && lw_companion_of(registry, goal) == kind) {
            return goal;
        }
    }
    return NULL;
}

bool lw_is_default_command(const lw_registry *registry, lw_mode mode, const lw_kind *command) {
    const char *palette = lw_registry_ruleset(registry)->commands[mode];
    for (lw_span rest = lw_span_of(palette ? palette : ""), word, cost;
         lw_next_word(&rest, &word);) {
        lw_span_split(word, '=', &word, &cost);
        if (lw_span_is(word, command->name)) {
            return true;
        }
    }
    return !palette;
}

const char *lw_link_of(const lw_piece *piece) {
    int pair = lw_kind_option_of_type(piece->kind, LW_OPTION_PAIR);
    int option = pair < 0 ? lw_kind_option_of_type(piece->kind, LW_OPTION_CHANNEL) : pair;
    return option < 0 ? "" : piece->option[option];
}

int lw_count_pieces(const lw_draft *draft, const lw_kind *kind, const char *link) {
    size_t count = 0;
    for (int symbol = 1; symbol < lw_draft_symbol_count(draft); symbol++) {
        size_t uses;
        lw_stack stack = lw_draft_symbol(draft, symbol, &uses);
        for (int i = 0; uses && i < stack.count; i++) {
            const lw_piece *piece = stack.pieces[i];
            count +=
                piece->kind == kind && (!link || strcmp(lw_link_of(piece), link) == 0) ? uses : 0;
        }
    }
    return (int)count;
}

/* ---- Cells ---- */

lw_stack lw_pieces_at(const lw_materials *materials, const lw_draft *draft, lw_cell cell) {
    lw_stack stack = lw_draft_stack(draft, cell);
    while (stack.count && (stack.pieces[0]->kind == materials->ground ||
                           lw_is_decoration(stack.pieces[0]->kind))) {
        stack = (lw_stack){stack.pieces + 1, stack.count - 1};
    }
    while (stack.count && lw_is_decoration(stack.pieces[stack.count - 1]->kind)) {
        stack.count--;
    }
    return stack;
}

bool lw_displaces_decoration(const lw_materials *materials, const lw_draft *draft, lw_cell cell,
                             int layer) {
    const lw_piece *there = lw_draft_piece_on(draft, cell, layer);
    return there && there->kind != materials->ground && lw_is_decoration(there->kind);
}

bool lw_has_wall(const lw_materials *materials, const lw_draft *draft, lw_cell cell) {
    lw_stack stack = lw_draft_stack(draft, cell);
    bool found = false;
    for (int i = 0; i < stack.count; i++) {
        found |= lw_is_wall(materials, stack.pieces[i]->kind);
    }
    return found;
}

bool lw_is_off_map(const lw_materials *materials, const lw_draft *draft, lw_cell cell) {
    if (materials->ground) {
        return !lw_draft_stack(draft, cell).count;
    }
    return cell.x < 0 || cell.y < 0 || cell.x >= lw_draft_width(draft) ||
           cell.y >= lw_draft_height(draft);
}

/* The top piece of the first cell that has any, from this one to the map's edge; or NULL. */
static const lw_kind *first_kind_along(const lw_materials *materials, const lw_draft *draft,
                                       lw_cell cell, int direction) {
    for (; !lw_is_off_map(materials, draft, cell); cell = lw_neighbour(cell, direction)) {
        lw_stack stack = lw_pieces_at(materials, draft, cell);
        if (stack.count) {
            return stack.pieces[stack.count - 1]->kind;
        }
    }
    return NULL;
}

static bool is_outside(const lw_materials *materials, const lw_draft *draft, lw_cell cell) {
    bool found = lw_is_off_map(materials, draft, cell);
    for (int direction = LW_UP; materials->is_walled_in && !found && direction <= LW_LEFT;
         direction++) {
        found = !first_kind_along(materials, draft, cell, direction);
    }
    return found;
}

/* Part of the map's outline rather than an obstacle within it. */
static bool is_outer_wall(const lw_materials *materials, const lw_draft *draft, lw_cell cell) {
    bool borders_open = false;
    for (int direction = LW_UP; direction <= LW_LEFT; direction++) {
        lw_cell next = lw_neighbour(cell, direction);
        /* The inside corner of an outline touches void only diagonally. */
        if (is_outside(materials, draft, next) ||
            is_outside(materials, draft, lw_neighbour(next, (direction + 1) % 4))) {
            return true;
        }
        borders_open |= !lw_has_wall(materials, draft, next);
    }
    return !borders_open;
}

bool lw_is_removable(const lw_materials *materials, const lw_draft *draft, lw_cell cell,
                     const lw_piece *piece) {
    return piece->kind != materials->ground && !lw_is_decoration(piece->kind) &&
           !lw_counts_as_hero(materials, piece->kind) &&
           !(lw_is_wall(materials, piece->kind) && is_outer_wall(materials, draft, cell));
}

/* ---- Finding them ---- */

/* Each cell of the edge in turn, for `index` up to twice the width and height. */
static lw_cell cell_of_edge(const lw_draft *draft, int index, int *inwards) {
    int width = lw_draft_width(draft);
    int along = index / 2;
    bool is_far = index % 2;
    *inwards = (along < width ? LW_DOWN : LW_RIGHT) ^ 2 * is_far;
    return along < width ? lw_cell_at(along, is_far * (lw_draft_height(draft) - 1))
                         : lw_cell_at(is_far * (width - 1), along - width);
}

/* Most of an edge is one kind only if that kind wins a majority vote (Boyer and Moore). */
static const lw_kind *kind_of_edge(const lw_materials *materials, const lw_draft *draft) {
    const lw_kind *leader = NULL;
    int lead = 0;
    for (int counts = 0; counts < 2; counts++) {
        lead = 0;
        for (int i = 0, inwards; i < 2 * (lw_draft_width(draft) + lw_draft_height(draft)); i++) {
            lw_cell cell = cell_of_edge(draft, i, &inwards);
            lw_stack stack = lw_pieces_at(materials, draft, cell);
            const lw_kind *kind = stack.count ? stack.pieces[stack.count - 1]->kind : NULL;
            if (!lw_is_off_map(materials, draft, cell)) {
                leader = counts || lead ? leader : kind;
                lead += kind == leader ? 1 : -1;
            }
        }
    }
    return lead > 0 ? leader : NULL;
}

/* The tile that is all that can be seen from outside, or one of several solid ones; or NULL. */
static const lw_kind *kind_of_outline(const lw_materials *materials, const lw_draft *draft) {
    const lw_kind *found = NULL;
    for (int i = 0, inwards; i < 2 * (lw_draft_width(draft) + lw_draft_height(draft)); i++) {
        lw_cell cell = cell_of_edge(draft, i, &inwards);
        const lw_kind *seen = first_kind_along(materials, draft, cell, inwards);
        found = found ? found : seen;
        if (seen && (seen->category != LW_TILE ||
                     (seen != found && !(seen->flags & found->flags & LW_SOLID)))) {
            return NULL;
        }
    }
    return found;
}

/* Of two kinds, the one that the map has more of; or else the first, which may be NULL. */
static const lw_kind *commoner(const lw_draft *draft, const lw_kind *first, const lw_kind *second) {
    return !first || lw_count_pieces(draft, second, NULL) > lw_count_pieces(draft, first, NULL)
               ? second
               : first;
}

/* Rules may keep the hero out of a wall that is not solid, or let walls be broken. */
static bool edge_is_wall(const lw_materials *found, const lw_draft *draft, const lw_kind *edge) {
    const lw_registry *registry = lw_draft_registry(draft);
    if (!edge || !found->wall) {
        return edge;
    }
    return !found->exit &&
           (!lw_count_pieces(draft, found->wall, NULL) ||
            lw_registry_layer_of(registry, edge) == lw_registry_layer_of(registry, found->wall));
}

lw_materials lw_materials_of(const lw_draft *draft) {
    const lw_registry *registry = lw_draft_registry(draft);
    const char *ground = lw_registry_ruleset(registry)->ground;
    lw_materials found = {.ground = ground ? lw_registry_find(registry, ground) : NULL};
    for (int i = 0; i < lw_registry_count(registry); i++) {
        const lw_kind *kind = lw_registry_kind(registry, i);
        if (lw_is_piece_kind(kind)) {
            found.wall = kind->flags & LW_SOLID ? commoner(draft, found.wall, kind) : found.wall;
            found.hero = lw_is_hero(kind) ? commoner(draft, found.hero, kind) : found.hero;
            found.exit = !found.exit && kind->flags & LW_WAY_OUT ? kind : found.exit;
        }
    }
    if (!found.wall || !found.exit) {
        const lw_kind *outline = kind_of_outline(&found, draft);
        const lw_kind *edge = kind_of_edge(&found, draft);
        edge = edge ? edge : outline;
        found.wall = edge_is_wall(&found, draft, edge) ? edge : found.wall;
        found.is_walled_in = lw_is_wall(&found, outline);
    }
    return found;
}

static lw_status find_hero(lw_runner *runner, const lw_draft *draft, lw_materials *materials,
                           lw_events *events, lw_error *error) {
    lw_cell start = runner->model->cell(runner->context, runner->model->start);
    lw_stack stack = lw_pieces_at(materials, draft, start);
    materials->hero = stack.count ? stack.pieces[stack.count - 1]->kind : NULL;
    for (uint8_t command = 0; command < runner->model->palette_size; command++) {
        lw_status status = lw_runner_play(runner, (lw_commands){&command, 1}, events, error);
        if (status > LW_NO) {
            return status;
        }
    }
    for (size_t i = 0; i < events->count; i++) {
        const lw_event *event = &events->items[i];
        bool leaves = event->type == LW_EVENT_MOVE || event->type == LW_EVENT_VANISH;
        if (leaves && event->kind && lw_same_cell(event->from, start)) {
            materials->hero = event->kind;
        }
    }
    return LW_OK;
}

lw_status lw_learn_materials(const lw_level *level, lw_job *job, lw_materials *materials,
                             lw_error *error) {
    *materials = lw_materials_of(lw_level_draft(level));
    if (materials->hero || !lw_level_model(level)->cell) {
        return LW_OK;
    }
    lw_runner runner;
    lw_events events = {.without_looks = true};
    lw_status status = lw_runner_open(&runner, lw_level_model(level), false, job, error);
    runner.shows = true;
    if (status == LW_OK) {
        status = find_hero(&runner, lw_level_draft(level), materials, &events, error);
    }
    lw_events_release(&events);
    lw_runner_close(&runner);
    return status;
}
