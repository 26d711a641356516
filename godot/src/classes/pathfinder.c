#include "classes/classes.h"
#include "classes/game.h"
#include "loopwright/path.h"
#include "work/worker.h"

#include <stdlib.h>

typedef struct gd_pathfinder {
    gd_worker worker;
    gd_value timeout_seconds, max_states;
    lw_job *job; /* the grid's */
    lw_grid *grid;
} gd_pathfinder;

/* ---- Through a level's rules ---- */

static lw_status open_task(void *instance, const gd_value *arguments, gd_task *task,
                           lw_job_options options) {
    const gd_pathfinder *self = instance;
    gd_value from = arguments[2], nowhere = gd_cell(LW_NOWHERE);
    lw_cell to = gd_to_cell(arguments[1]);
    *task = (gd_task){.name = "path", .host.most_states = (size_t)gd_to_int(self->max_states)};
    gd_task_add_option(task, "to=%d,%d", to.x, to.y);
    if (!godot.variant_hash_compare(&from, &nowhere)) {
        gd_keep(&task->from, gd_deep_copy(from));
    }
    options.timeout_seconds = gd_to_float(self->timeout_seconds);
    return gd_task_open(task, arguments[0], options);
}

/* With a task of its own, so that it may be asked while another runs. */
static gd_value find_path(void *instance, const gd_value *arguments) {
    gd_task task;
    if (open_task(instance, arguments, &task, (lw_job_options){0}) == LW_OK) {
        gd_task_run(&task);
    }
    return gd_task_close(&task);
}

static gd_value start(void *instance, const gd_value *arguments) {
    return gd_worker_start(instance, open_task, arguments);
}

/* ---- On a plain grid ---- */

static void drop_grid(gd_pathfinder *self) {
    lw_grid_destroy(self->grid);
    lw_job_destroy(self->job);
    self->grid = NULL;
    self->job = NULL;
}

static void release(void *instance) {
    gd_worker_abandon(instance);
    drop_grid(instance);
}

static lw_status make_grid(gd_pathfinder *self, gd_point size, gd_value solid, lw_error *error) {
    if (size.x < 1 || size.y < 1 || size.x > LW_MAX_SIDE || size.y > LW_MAX_SIDE) {
        return lw_fail(error, LW_E_ARGUMENT, "a grid's sides are from 1 to %d", LW_MAX_SIDE);
    }
    size_t count = (size_t)size.x * (size_t)size.y, given = (size_t)gd_size(solid);
    if (given && given != count) {
        return lw_fail(error, LW_E_ARGUMENT, "the grid has %zu cells, but %zu were given", count,
                       given);
    }
    const uint8_t *bytes =
        given ? godot.packed_byte_array_operator_index_const(gd_inside(&solid), 0) : NULL;
    drop_grid(self);
    self->job = lw_job_create(NULL);
    uint8_t *open = self->job ? malloc(count) : NULL;
    if (!open) {
        return lw_fail_memory(error);
    }
    for (size_t i = 0; i < count; i++) {
        open[i] = !bytes || !bytes[i];
    }
    lw_status status = lw_grid_create(size.x, size.y, open, self->job, &self->grid, error);
    free(open);
    return status;
}

static gd_value set_grid(void *instance, const gd_value *arguments) {
    lw_error error;
    lw_status status = make_grid(instance, gd_to_point(arguments[0]), arguments[1], &error);
    return gd_error_code(status, NULL, &error);
}

static lw_status need_grid(const gd_pathfinder *self, lw_error *error) {
    return self->grid ? LW_OK : lw_fail(error, LW_E_ARGUMENT, "call set_grid() first");
}

static gd_value set_solid(void *instance, const gd_value *arguments) {
    gd_pathfinder *self = instance;
    lw_error error;
    lw_status status = need_grid(self, &error);
    if (status == LW_OK) {
        status =
            lw_grid_set(self->grid, gd_to_cell(arguments[0]), !gd_to_bool(arguments[1]), &error);
    }
    return gd_error_code(status, NULL, &error);
}

static gd_value is_solid(void *instance, const gd_value *arguments) {
    const gd_pathfinder *self = instance;
    return gd_bool(!self->grid || !lw_grid_is_open(self->grid, gd_to_cell(arguments[0])));
}

static gd_value find_grid_path(void *instance, const gd_value *arguments) {
    gd_pathfinder *self = instance;
    lw_path path = {0};
    lw_error error;
    lw_status status = need_grid(self, &error);
    if (status == LW_OK) {
        status = lw_grid_find(self->grid, gd_to_cell(arguments[0]), gd_to_cell(arguments[1]), &path,
                              &error);
    }
    if (status > LW_NO) {
        gd_print_failure(NULL, &error);
    }
    gd_value cells = status == LW_OK ? gd_cells(path.cells, path.steps + 1) : GD_NIL;
    lw_path_release(&path);
    return cells;
}

static const gd_member members[] = {
    {"var timeout_seconds: float = 0.0", "Stops [method find_path] after so long. 0 is no limit.",
     .field = offsetof(gd_pathfinder, timeout_seconds), .most = 1e9},
    {"var slice_seconds: float = 0.008", "As [member LoopwrightSolver.slice_seconds].",
     .field = offsetof(gd_worker, slice_seconds), .most = 60},
    {"var max_states: int = 2000000", "As [member LoopwrightSolver.max_states].",
     .field = offsetof(gd_pathfinder, max_states), .least = 1, .most = 1e9},
    {"signal progress(stage: String, fraction: float)",
     .help = "At most once a frame after [method start]."},
    {"signal finished(result: Dictionary)",
     .help = "Once for each successful [method start], in a later frame."},
    {"func find_path(subject: RefCounted, to: Vector2i, from: Variant = null) -> Dictionary",
     "The fewest ticks that bring the player to a cell, with everything that its steps set off "
     "played out. On a [LoopwrightLevel] or a [LoopwrightRules] it begins at the start and ignores "
     "the limits. On a [LoopwrightGame] it begins now and keeps to the palette and the limits. "
     "The result has a [code]status[/code] (see [enum "
     "LoopwrightSolver.Status]), message, steps, commands and cells; with no way, the built-in "
     "rules also give a reason. A script's rules move by the palette, and ours by up, right, down, "
     "left and wait. [param from] begins elsewhere: on a cell under the built-in rules, and in a "
     "state under a script's.",
     .method = find_path},
    {"func start(subject: RefCounted, to: Vector2i, from: Variant = null) -> Error",
     "Does the same in the background, and emits [signal finished].", .method = start},
    {"func cancel()", "Ends that search soon.", .method = gd_worker_cancel},
    {"func is_running() -> bool", "Whether it has begun and not yet finished.",
     .method = gd_worker_is_running},
    {"func set_grid(size: Vector2i, solid: PackedByteArray = PackedByteArray()) -> Error",
     "Makes a plain grid of up to 2048 by 2048. [param solid] has a byte for each cell, row by "
     "row, "
     "nonzero for a wall; without it all is open.",
     .method = set_grid},
    {"func set_solid(cell: Vector2i, solid: bool = true) -> Error", "Closes or opens a cell.",
     .method = set_solid},
    {"func is_solid(cell: Vector2i) -> bool", "True for a wall, and beyond the grid.",
     .method = is_solid},
    {"func find_grid_path(from: Vector2i, to: Vector2i) -> Array[Vector2i]",
     "A shortest path on the grid with no diagonals, both ends included; empty if there is none. "
     "An end that is solid is an error. It gets quicker while the grid stays the same.",
     .method = find_grid_path},
    {0},
};

const gd_class gd_pathfinder_class = {
    .name = "LoopwrightPathfinder",
    .parent = "RefCounted",
    .brief = "Shortest paths, through a level's mechanics or on a plain grid.",
    .help = "[method find_path] foresees plates, portals and patrols, or whatever a script's rules "
            "do. [method find_grid_path] takes the place of an [AStarGrid2D] with no diagonals or "
            "weights. Use a pathfinder from one thread at a time.",
    .size = sizeof(gd_pathfinder),
    .release = release,
    .members = members,
};
