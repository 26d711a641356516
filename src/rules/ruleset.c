/* The built-in ruleset, which has no way in to a level that another lacks. */
#include "puzzlescript/ruleset.h"
#include "rules/builtin.h"
#include "rules/load/setup.h"
#include "rules/look.h"

static lw_status choose_goals(const lw_setup *setup) {
    lw_layout *layout = setup->layout;
    const lw_registry *registry = lw_draft_registry(layout->draft);
    const lw_kind *goal;
    bool are_named = layout->info->goal_count > 0;
    for (int i = 0; !are_named && (goal = lw_registry_kind(registry, i)) != NULL; i++) {
        if (goal->category == LW_GOAL && goal->applies && goal->applies(setup->level)) {
            LW_TRY(lw_level_add_goal(setup->level, goal, setup->error));
        }
    }
    if (!layout->info->goal_count) {
        return lw_blame_cell(setup, LW_NOWHERE,
                             lw_fail(setup->error, LW_E_MISSING,
                                     "there is nothing to do; add an enemy 'e' or an exit 'X'"));
    }
    for (int i = 0; i < layout->info->goal_count; i++) {
        layout->promises &= layout->info->goals[i]->flags | LW_SPARES_ENEMIES; /* goals only read */
    }
    return LW_OK;
}

static lw_status lay_out(lw_setup *setup, lw_model *model) {
    const lw_level_info *info = lw_level_about(setup->level);
    LW_LOAD_ARRAY(setup, setup->layout, 1);
    lw_layout *layout = model->rules = setup->layout;
    *layout = (lw_layout){.level = setup->level,
                          .info = info,
                          .draft = lw_level_draft(setup->level),
                          .width = info->width,
                          .height = info->height,
                          .promises = LW_PLAIN | LW_SPARES_ENEMIES,
                          .model = model};
    for (int i = 0; i < info->palette_size; i++) {
        layout->promises &= info->palette[i].kind->flags;
        layout->has_conditions |= *info->palette[i].colour != 0;
    }
    LW_TRY(lw_read_options(setup));
    LW_TRY(lw_place_pieces(setup));
    model->looks = lw_layout_looks(layout);
    if (!setup->for_preview) {
        LW_TRY(choose_goals(setup));
    }
    LW_TRY(lw_lay_out_state(setup));
    model->start = layout->start;
    model->state_size = layout->state_size;
    return setup->for_preview ? LW_OK : lw_make_model(setup);
}

static lw_status build(void *user, lw_level *level, lw_model *model, lw_error *error) {
    return lay_out(&(lw_setup){.level = level, .error = error}, model);
}

static lw_status preview(void *user, lw_level *level, lw_model *model, lw_error *error) {
    return lay_out(&(lw_setup){.level = level, .error = error, .for_preview = true}, model);
}

lw_registry *lw_registry_create(void) {
#define ADDRESS(name) &lw_##name##_kind,
    static const lw_kind *const kinds[] = {LW_BUILTIN_KINDS(ADDRESS) NULL};
    static const lw_ruleset ruleset = {
        .kinds = kinds,
        .ground = "floor",
        .commands = {[LW_MODE_LOOP] = "up down left right cw ccw flip",
                     [LW_MODE_WALK] = "up down left right wait"},
        .tick_summary =
            "Each tick: spikes and conveyors act, then enemies, then villagers, then the "
            "hero, who pays for the command.",
        .build = build,
        .preview = preview,
        .read = lw_ps_read, /* so that any text that carries its own rules can be opened */
        .thread_safe = true,
    };
    lw_registry *registry;
    lw_registry_create_for(&ruleset, &registry, NULL);
    return registry;
}

const lw_layout *lw_layout_of(const lw_level *level) {
    return lw_level_ruleset(level)->build == build ? lw_level_rules(level) : NULL;
}

const lw_part *lw_level_tile(const lw_level *level, lw_cell cell) {
    const lw_layout *layout = lw_layout_of(level);
    return layout ? lw_tile_part(layout, cell) : NULL;
}

const lw_part *lw_level_actor(const lw_level *level, int actor) {
    const lw_layout *layout = lw_layout_of(level);
    return layout ? lw_actor_part(layout, actor) : NULL;
}

const char *lw_level_channel_name(const lw_level *level, int channel) {
    const lw_layout *layout = lw_layout_of(level);
    return layout && channel >= 0 && channel < layout->channel_count
               ? layout->channels[channel].name
               : NULL;
}
