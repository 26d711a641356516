/* Adds a tile, an enemy and a command to the rules, and solves a level that needs all three. */
#include <loopwright/loopwright.h>

#include <stdio.h>
#include <string.h>

/* A spring throws whoever steps on it two cells onward. */
static void spring_enter(lw_world *world, const lw_part *self, int actor, int direction) {
    lw_world_leap(world, actor, direction, 2);
}

static const lw_kind spring = {
    .name = "spring",
    .category = LW_TILE,
    .summary = "Throws whoever steps on it two cells onward.",
    .glyphs = (const lw_glyph[]){{'s', NULL}, {0}},
    .flags = LW_IGNORES_ROTATION | LW_MOVES_NO_OTHERS,
    .enter = spring_enter,
};

/* A ghost can be hit only while its pattern says that it is solid. */
static bool ghost_hit(lw_world *world, const lw_part *self, int actor, int attacker,
                      int direction) {
    return lw_world_pattern(world, self->option[0], 0);
}

static const lw_kind ghost = {
    .name = "ghost",
    .category = LW_ACTOR,
    .summary = "Can be hit only on its beat.",
    .options = {{.name = "pattern", .type = LW_OPTION_PATTERN, .fallback = "01"}},
    .flags = LW_PLAIN,
    .role = LW_ENEMY,
    .hit = ghost_hit,
};

/* A spin hits all four neighbours. It makes no promises, which is always safe. */
static void spin_run(lw_world *world, int actor, int direction) {
    for (int side = LW_UP; side <= LW_LEFT; side++) {
        lw_world_attack(world, actor, lw_neighbour(lw_world_place(world, actor), side), side);
    }
}

static const lw_kind spin = {
    .name = "spin",
    .category = LW_COMMAND,
    .summary = "Hits every neighbour.",
    .direction = LW_NO_DIRECTION,
    .run = spin_run,
};

static const char text[] = "loop: 2\n"
                           "commands: right spin\n"
                           "map:\n"
                           "   g\n"
                           "@s .\n"
                           "   g\n"
                           "legend:\n"
                           "g = ghost pattern=01\n";

static lw_status solve(const lw_level *level, lw_job *job, lw_error *error) {
    lw_solution solution;
    lw_solve_options options = {.max_loop = 2, .count = true, .best = true};
    lw_status status = lw_solve(lw_level_model(level), &options, job, &solution, error);
    if (status == LW_OK) {
        const lw_loop *loop = &solution.shortest.loop;
        char *names = lw_commands_write(level, loop->commands, (size_t)loop->length);
        printf("%d winning loop: %s\n", (int)solution.wins, names ? names : "");
        /* `spin right` would spin on even ticks, when the ghosts are not solid. */
        status = solution.wins == 1 && names && strcmp(names, "right spin") == 0 ? LW_OK : LW_NO;
        lw_free(names);
    }
    lw_solution_release(&solution);
    return status;
}

int main(void) {
    const lw_kind *const kinds[] = {&spring, &ghost, &spin};
    lw_registry *registry = lw_registry_create();
    lw_job *job = lw_job_create(NULL);
    lw_level *level = NULL;
    lw_error error = {.message = "out of memory"};
    lw_status status = registry && job ? LW_OK : LW_STOPPED;
    for (size_t i = 0; status == LW_OK && i < sizeof kinds / sizeof *kinds; i++) {
        status = lw_registry_add(registry, kinds[i], &error);
    }
    if (status == LW_OK) {
        status = lw_level_read(registry, text, strlen(text), &level, &error);
    }
    if (status == LW_OK) {
        status = solve(level, job, &error);
    }
    if (status > LW_NO) {
        fprintf(stderr, "%d:%d: %s\n", error.line, error.column, error.message);
    }
    lw_level_destroy(level);
    lw_job_destroy(job);
    lw_registry_destroy(registry);
    return (int)status;
}
