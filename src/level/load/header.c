/* The keys that set a level's rules. */
#include "level/colour.h"
#include "level/load/load.h"
#include "level/registry.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

enum { DEFAULT_LOOP = 4 };

lw_status lw_load_number(const lw_draft *draft, const char *key, int64_t least, int64_t most,
                         int64_t *number, lw_error *error) {
    const lw_entry *entry = lw_draft_entry(draft, key, 0);
    if (!entry) {
        return LW_OK;
    }
    lw_span value = lw_span_of(entry->value);
    bool may_be_none = *number == LW_UNLIMITED;
    if ((may_be_none && lw_span_is(value, "none")) || lw_span_number(value, least, most, number)) {
        return LW_OK;
    }
    return lw_fail_at(error, LW_E_BAD_VALUE, entry->line, entry->column,
                      "%s cannot be '%.*s'; use a whole number from %" PRId64 " to %" PRId64 "%s",
                      key, LW_SHOWN(value), least, most, may_be_none ? ", or 'none'" : "");
}

static lw_status load_mode(lw_level *level, lw_error *error) {
    const lw_entry *entry = lw_draft_entry(level->draft, "mode", 0);
    if (!entry) {
        level->info.mode = level->ruleset.mode;
        return LW_OK;
    }
    lw_span value = lw_span_of(entry->value);
    if (!lw_span_is(value, "walk") && !lw_span_is(value, "loop")) {
        return lw_fail_at(error, LW_E_BAD_VALUE, entry->line, entry->column,
                          "mode cannot be '%.*s'; use loop or walk", LW_SHOWN(value));
    }
    level->info.mode = lw_span_is(value, "walk") ? LW_MODE_WALK : LW_MODE_LOOP;
    return LW_OK;
}

static lw_status read_offer(lw_level *level, lw_span word, lw_offer *offer, lw_error *error) {
    *offer = (lw_offer){.mark = -1};
    LW_TRY(lw_command_read(level->draft->registry, word, &offer->kind, offer->colour, error));
    offer->name = offer->kind->name;
    if (!*offer->colour) {
        return LW_OK;
    }
    size_t size = strlen(offer->kind->name) + strlen(offer->colour) + 2;
    char *name = lw_level_alloc(level, size, 1);
    if (!name) {
        return lw_fail_memory(error);
    }
    snprintf(name, size, "%s@%s", offer->kind->name, offer->colour);
    offer->name = name;
    offer->mark = lw_colour_mark(level->draft, offer->colour);
    return LW_OK;
}

static lw_status add_offer(lw_level *level, lw_span name, lw_span price, lw_error *error) {
    lw_level_info *info = &level->info;
    lw_offer offer;
    int64_t cost = 1;
    LW_TRY(read_offer(level, name, &offer, error));
    if (price.at && !lw_span_number(price, 0, LW_MAX_COST, &cost)) {
        return lw_fail(error, LW_E_BAD_VALUE,
                       "the cost of %s cannot be '%.*s'; use a whole number from 0 to %d",
                       offer.name, LW_SHOWN(price), LW_MAX_COST);
    }
    for (int i = 0; i < info->palette_size; i++) {
        if (strcmp(info->palette[i].name, offer.name) == 0) {
            return info->palette[i].cost == cost
                       ? LW_OK
                       : lw_fail(error, LW_E_DUPLICATE,
                                 "'%s' is listed twice, at different costs; keep one", offer.name);
        }
    }
    if (info->palette_size == LW_MAX_PALETTE) {
        return lw_fail(error, LW_E_TOO_LARGE, "a palette has at most %d commands", LW_MAX_PALETTE);
    }
    offer.cost = (int)cost;
    info->palette[info->palette_size++] = offer;
    return LW_OK;
}

static lw_status offer_every_command(lw_level *level, lw_error *error) {
    const lw_kind *kind;
    for (int i = 0; (kind = lw_registry_kind(level->draft->registry, i)) != NULL; i++) {
        if (kind->category == LW_COMMAND) {
            LW_TRY(add_offer(level, lw_span_of(kind->name), (lw_span){0}, error));
        }
    }
    return LW_OK;
}

static lw_status load_palette(lw_level *level, lw_error *error) {
    const lw_entry *entry = lw_draft_entry(level->draft, "commands", 0);
    const char *palette = entry ? entry->value : level->ruleset.commands[level->info.mode];
    if (!palette) {
        return offer_every_command(level, error);
    }
    lw_span rest = lw_span_of(palette);
    for (lw_span name, price; lw_next_setting(&rest, &name, &price);) {
        LW_TRY(lw_blame_entry(entry, name.at, add_offer(level, name, price, error), error));
    }
    if (entry && !level->info.palette_size) {
        return lw_fail_at(error, LW_E_MISSING, entry->line, entry->column,
                          "the palette is empty; list commands, as in 'commands: up right cw=2'");
    }
    return LW_OK;
}

static lw_status load_goals(lw_level *level, lw_error *error) {
    const lw_entry *entry = lw_draft_entry(level->draft, "goal", 0);
    if (!entry) {
        return LW_OK;
    }
    for (lw_span rest = lw_span_of(entry->value), word; lw_next_word(&rest, &word);) {
        const lw_kind *goal;
        lw_status status =
            lw_registry_lookup(level->draft->registry, word, LW_GOAL_KINDS, "goal", &goal, error);
        if (status == LW_OK) {
            status = lw_level_add_goal(level, goal, error);
        }
        LW_TRY(lw_blame_entry(entry, word.at, status, error));
    }
    if (!level->info.goal_count) {
        return lw_fail_at(error, LW_E_MISSING, entry->line, entry->column,
                          "no goal is named; add one such as 'defeat', or remove the line");
    }
    return LW_OK;
}

static const char *text_of(const lw_draft *draft, const char *key) {
    const char *value = lw_draft_get(draft, key, 0);
    return value ? value : "";
}

lw_status lw_load_header(lw_level *level, lw_error *error) {
    lw_level_info *info = &level->info;
    const lw_draft *draft = level->draft;
    info->name = text_of(draft, "name");
    info->author = text_of(draft, "author");
    info->hint = text_of(draft, "hint");
    info->point = text_of(draft, "point");
    int64_t max_loop = DEFAULT_LOOP;
    LW_TRY(load_mode(level, error));
    LW_TRY(lw_load_number(draft, "loop", 1, LW_MAX_LOOP, &max_loop, error));
    LW_TRY(lw_load_number(draft, "budget", 0, LW_MAX_LIMIT, &info->budget, error));
    LW_TRY(lw_load_number(draft, "ticks", 1, LW_MAX_LIMIT, &info->ticks, error));
    info->max_loop = (int)max_loop;
    LW_TRY(load_palette(level, error));
    return load_goals(level, error);
}
