#include "own_rules/ruleset.h"

#include "own_rules/host.h"
#include "own_rules/kinds.h"

#include <stdlib.h>

typedef struct script_ruleset {
    gd_value script;
    gd_map_maker *make_map;
    gd_kinds kinds;
} script_ruleset;

static lw_look look(const void *rules, const void *state, lw_cell cell, int layer) {
    return gd_looks_piece(((const gd_model_rules *)rules)->looks, *(const uint32_t *)state, cell,
                          layer);
}

typedef struct order {
    const script_ruleset *ruleset;
    lw_level *level;
    lw_model *model;
    const gd_host *host;
} order;

static lw_status read_map(const order *self, gd_value *rules, lw_error *error) {
    gd_value map, is_allowed;
    LW_TRY(gd_script_instantiate(self->ruleset->script, rules, error));
    if (!gd_script_has(*rules, "_build")) {
        return lw_fail(error, LW_E_RULES, "a level's rules need _build(level) to read its map");
    }
    LW_TRY(self->ruleset->make_map(self->ruleset->script, self->level, &map, error));
    LW_TRY(gd_without_frames(gd_script_call(*rules, gd_name("_build"), &map, 1, &is_allowed, error),
                             error));
    return gd_to_bool(is_allowed)
               ? LW_OK
               : lw_fail(error, LW_E_BAD_VALUE, "the rules do not allow this map");
}

static lw_status fill_model(const order *self, gd_model_rules *made, lw_error *error) {
    gd_machine *machine = made->machine;
    if (self->host) {
        machine->most_states = self->host->most_states;
        machine->is_paced = self->host->is_paced;
    }
    LW_TRY(gd_machine_begin(machine, error));
    *self->model = gd_model_of(made);
    if (gd_script_has(machine->object, "_pieces")) {
        self->model->looks.piece = look;
        made->looks = gd_looks_create(machine, self->level);
        return made->looks ? LW_OK : lw_fail_memory(error);
    }
    return LW_OK;
}

static lw_status build_on_main(void *user, lw_error *error) {
    const order *self = user;
    gd_model_rules *made = lw_level_alloc(self->level, 1, sizeof *made);
    uint64_t roster = gd_physics_roster();
    gd_value rules;
    LW_TRY(made ? read_map(self, &rules, error) : lw_fail_memory(error));
    LW_TRY(gd_machine_create(rules, &made->machine, error));
    /* Physics learns of new nodes only in a later frame. */
    made->machine->is_physical = gd_physics_roster() != roster;
    lw_status status = fill_model(self, made, error);
    if (status != LW_OK) {
        gd_machine_destroy(made->machine);
    }
    return status;
}

static lw_status build(void *user, lw_level *level, lw_model *model, lw_error *error) {
    order self = {user, level, model, gd_host_now()};
    return gd_call_on_main(build_on_main, &self, error);
}

/* A preview is the built-in ruleset's, and has nothing to free. */
static void release(void *user, const lw_model *model) {
    if (model->step) {
        gd_host_destroy(((gd_model_rules *)model->rules)->machine);
    }
}

bool gd_is_script_registry(const lw_registry *registry) {
    return lw_registry_ruleset(registry)->build == build;
}

gd_model_rules *gd_model_rules_of(const lw_level *level) {
    return lw_level_ruleset(level)->build == build ? lw_level_rules(level) : NULL;
}

static void destroy(void *user) {
    script_ruleset *self = user;
    gd_keep(&self->script, GD_NIL);
    lw_arena_release(&self->kinds.arena);
    free(self);
}

static lw_status take_script(lw_ruleset *ruleset, gd_value script, lw_error *error) {
    script_ruleset *self = ruleset->user;
    gd_value rules;
    gd_keep(&self->script, script);
    LW_TRY(gd_script_instantiate(script, &rules, error));
    LW_TRY(gd_kinds_read(&self->kinds, rules, error));
    ruleset->kinds = self->kinds.list;
    ruleset->commands[LW_MODE_LOOP] = ruleset->commands[LW_MODE_WALK] = self->kinds.palette;
    ruleset->build = build;
    ruleset->release = release;
    ruleset->thread_safe = false;
    return LW_OK;
}

lw_status gd_registry_create(gd_value script, gd_map_maker *make_map, lw_registry **registry,
                             lw_error *error) {
    lw_registry *built_in = lw_registry_create();
    script_ruleset *self = built_in ? calloc(1, sizeof *self) : NULL;
    *registry = NULL;
    if (!self) {
        lw_registry_destroy(built_in);
        return lw_fail_memory(error);
    }
    lw_ruleset ruleset = *lw_registry_ruleset(built_in);
    ruleset.user = self;
    ruleset.destroy = destroy;
    self->make_map = make_map;
    self->kinds.built_in = built_in;
    lw_status status = gd_to_object(script) ? take_script(&ruleset, script, error) : LW_OK;
    status = status == LW_OK ? lw_registry_create_for(&ruleset, registry, error) : status;
    if (status != LW_OK) {
        destroy(self);
    }
    lw_registry_destroy(built_in);
    return status;
}
