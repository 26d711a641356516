/* The keys that set a level's rules. */
#include "rules/load/load.h"
#include "rules/registry.h"

#include <inttypes.h>

enum { DEFAULT_LOOP = 4 };

lw_status lw_load_number(const lw_setup *setup, const char *key, int64_t least, int64_t most,
                         int64_t *number) {
    const lw_entry *entry = lw_draft_entry(setup->level->draft, key, 0);
    if (!entry) {
        return LW_OK;
    }
    lw_span value = lw_span_of(entry->value);
    bool may_be_none = *number == LW_UNLIMITED;
    if ((may_be_none && lw_span_is(value, "none")) || lw_span_number(value, least, most, number)) {
        return LW_OK;
    }
    return lw_fail_at(setup->error, LW_E_BAD_VALUE, entry->line, entry->column,
                      "%s cannot be '%.*s'; use a whole number from %" PRId64 " to %" PRId64 "%s",
                      key, LW_SHOWN(value), least, most, may_be_none ? ", or 'none'" : "");
}

static lw_status load_mode(const lw_setup *setup) {
    const lw_entry *entry = lw_draft_entry(setup->level->draft, "mode", 0);
    lw_span value = lw_span_of(entry ? entry->value : "loop");
    if (lw_span_is(value, "walk")) {
        setup->level->info.mode = LW_MODE_WALK;
    } else if (entry && !lw_span_is(value, "loop")) {
        return lw_fail_at(setup->error, LW_E_BAD_VALUE, entry->line, entry->column,
                          "mode cannot be '%.*s'; use loop or walk", LW_SHOWN(value));
    }
    return LW_OK;
}

static lw_status add_offer(lw_level *level, lw_span name, lw_span price, lw_error *error) {
    lw_level_info *info = &level->info;
    const lw_kind *kind;
    int64_t cost = 1;
    LW_TRY(lw_registry_lookup(level->draft->registry, name, LW_COMMAND_KINDS, "command", &kind,
                              error));
    if (price.at && !lw_span_number(price, 0, LW_MAX_COST, &cost)) {
        return lw_fail(error, LW_E_BAD_VALUE,
                       "the cost of %s cannot be '%.*s'; use a whole number from 0 to %d",
                       kind->name, LW_SHOWN(price), LW_MAX_COST);
    }
    for (int i = 0; i < info->palette_size; i++) {
        if (info->palette[i].kind == kind) {
            return info->palette[i].cost == cost
                       ? LW_OK
                       : lw_fail(error, LW_E_DUPLICATE,
                                 "'%s' is listed twice, at different costs; keep one", kind->name);
        }
    }
    if (info->palette_size == LW_MAX_PALETTE) {
        return lw_fail(error, LW_E_TOO_LARGE, "a palette has at most %d commands", LW_MAX_PALETTE);
    }
    info->palette[info->palette_size++] = (lw_offer){kind, (int)cost};
    level->promises &= kind->flags;
    return LW_OK;
}

static lw_status load_palette(const lw_setup *setup) {
    static const char *const usual[] = {[LW_MODE_LOOP] = "up down left right cw ccw flip",
                                        [LW_MODE_WALK] = "up down left right wait"};
    lw_level *level = setup->level;
    const lw_entry *entry = lw_draft_entry(level->draft, "commands", 0);
    lw_span rest = lw_span_of(entry ? entry->value : usual[level->info.mode]);
    for (lw_span name, price; lw_next_setting(&rest, &name, &price);) {
        LW_TRY(lw_blame_entry(setup, entry, name.at, add_offer(level, name, price, setup->error)));
    }
    if (entry && !level->info.palette_size) {
        return lw_fail_at(setup->error, LW_E_MISSING, entry->line, entry->column,
                          "the palette is empty; list commands, as in 'commands: up right cw=2'");
    }
    return LW_OK;
}

static const char *text_of(const lw_draft *draft, const char *key) {
    const char *value = lw_draft_get(draft, key, 0);
    return value ? value : "";
}

lw_status lw_load_header(lw_setup *setup) {
    lw_level_info *info = &setup->level->info;
    const lw_draft *draft = setup->level->draft;
    info->name = text_of(draft, "name");
    info->author = text_of(draft, "author");
    info->hint = text_of(draft, "hint");
    info->point = text_of(draft, "point");
    int64_t max_loop = DEFAULT_LOOP;
    LW_TRY(load_mode(setup));
    LW_TRY(lw_load_number(setup, "loop", 1, LW_MAX_LOOP, &max_loop));
    LW_TRY(lw_load_number(setup, "budget", 0, LW_MAX_LIMIT, &info->budget));
    LW_TRY(lw_load_number(setup, "ticks", 1, LW_MAX_LIMIT, &info->ticks));
    info->max_loop = (int)max_loop;
    return load_palette(setup);
}

static lw_status add_goal(lw_level *level, const lw_kind *goal, lw_error *error) {
    lw_level_info *info = &level->info;
    for (int i = 0; i < info->goal_count; i++) {
        if (info->goals[i] == goal) {
            return LW_OK;
        }
    }
    if (info->goal_count == LW_MAX_GOALS) {
        return lw_fail(error, LW_E_TOO_LARGE, "a level has at most %d goals", LW_MAX_GOALS);
    }
    info->goals[info->goal_count++] = goal;
    level->promises &= goal->flags;
    return LW_OK;
}

lw_status lw_load_goals(lw_setup *setup) {
    lw_level *level = setup->level;
    const lw_registry *registry = level->draft->registry;
    const lw_entry *entry = lw_draft_entry(level->draft, "goal", 0);
    const lw_kind *goal;
    if (!entry) {
        for (int i = 0; (goal = lw_registry_kind(registry, i)) != NULL; i++) {
            if (goal->category == LW_GOAL && goal->applies && goal->applies(level)) {
                LW_TRY(add_goal(level, goal, setup->error));
            }
        }
        return LW_OK;
    }
    for (lw_span rest = lw_span_of(entry->value), word; lw_next_word(&rest, &word);) {
        lw_status status =
            lw_registry_lookup(registry, word, LW_GOAL_KINDS, "goal", &goal, setup->error);
        if (status == LW_OK) {
            status = add_goal(level, goal, setup->error);
        }
        LW_TRY(lw_blame_entry(setup, entry, word.at, status));
    }
    if (!level->info.goal_count) {
        return lw_fail_at(setup->error, LW_E_MISSING, entry->line, entry->column,
                          "no goal is named; add one such as 'defeat', or remove the line");
    }
    return LW_OK;
}
