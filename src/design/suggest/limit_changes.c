#include "base/buffer.h"
#include "design/census.h"
#include "design/change.h"
#include "design/suggest/proposals.h"
#include "level/draft/locks.h"
#include "loopwright/shape.h"

#include <stdio.h>

/* Budgets and tick limits are tried one by one up to here, and then only where a way needs one. */
enum { EVERY_VALUE_UP_TO = 64, MOST_WAYS_FITTED = 32 };

typedef struct proposer {
    lw_alternatives *alternatives;
    const lw_level_info *info;
    lw_proposals *proposals;
} proposer;

static void propose_text(proposer *self, const char *key, const char *value, const char *idea) {
    lw_alternatives *alternatives = self->alternatives;
    if (!lw_is_locked(lw_level_draft(alternatives->level), alternatives->locked, LW_NOWHERE, key)) {
        lw_change change = lw_key_change(key, lw_kept_text(alternatives, value));
        lw_propose(self->proposals, (lw_proposal){{change}, 1, .weight = LW_WEIGHT_TWEAK}, idea,
                   LW_NOWHERE);
    }
}

static void propose_number(proposer *self, const char *key, int64_t number) {
    char value[24];
    snprintf(value, sizeof value, "%lld", (long long)number);
    propose_text(self, key, value, key);
}

static int64_t budget_for(const lw_way *way) {
    return way->run.tally.spent + 1;
}

static int64_t ticks_for(const lw_way *way) {
    return way->run.tally.ticks;
}

static void propose_lower(proposer *self, const char *key, int64_t current, const lw_ways *ways,
                          int64_t (*needed_for)(const lw_way *way)) {
    int64_t roomy = current == LW_UNLIMITED ? 0 : current - 1;
    for (size_t i = 0; current == LW_UNLIMITED && i < ways->count; i++) {
        roomy = LW_MAX(roomy, needed_for(&ways->items[i]));
    }
    int64_t tried = LW_MIN(roomy, EVERY_VALUE_UP_TO);
    for (int64_t value = 1; value <= tried; value++) {
        propose_number(self, key, value);
    }
    for (int fitted = 0; fitted < MOST_WAYS_FITTED; fitted++) {
        int64_t next = roomy + 1;
        for (size_t i = 0; i < ways->count; i++) {
            int64_t needed = needed_for(&ways->items[i]);
            next = needed > tried ? LW_MIN(next, needed) : next;
        }
        if (next > roomy) {
            break;
        }
        propose_number(self, key, tried = next);
    }
}

static void propose_higher(proposer *self, const char *key, int64_t current) {
    if (current == LW_UNLIMITED) {
        return;
    }
    for (int64_t extra = 1; extra <= 2 * current + 1; extra *= 2) {
        propose_number(self, key, current + extra);
    }
    propose_text(self, key, "none", key);
}

/* An offer with no kind is left out. */
static void propose_palette(proposer *self, const lw_offer *offers, int count, const char *idea) {
    char *value = lw_palette_text(offers, count);
    if (!value || *value) {
        propose_text(self, "commands", value, idea);
    }
    lw_free(value);
}

/* The palette with the offer at `place`, which may be one past its end, replaced. */
static void propose_offer(proposer *self, int place, lw_offer offer, const char *idea) {
    lw_offer offers[LW_MAX_PALETTE + 1];
    for (int i = 0; i < self->info->palette_size; i++) {
        offers[i] = self->info->palette[i];
    }
    offers[place] = offer;
    propose_palette(self, offers, LW_MAX(self->info->palette_size, place + 1), idea);
}

static void propose_no_turning(proposer *self) {
    lw_offer offers[LW_MAX_PALETTE];
    int kept = 0;
    for (int i = 0; i < self->info->palette_size; i++) {
        if (!self->info->palette[i].kind->turn) {
            offers[kept++] = self->info->palette[i];
        }
    }
    if (kept + 1 < self->info->palette_size) {
        propose_palette(self, offers, kept, "turning");
    }
}

static void propose_palettes(proposer *self, lw_aim aim) {
    const lw_level_info *info = self->info;
    for (int i = 0; i < info->palette_size; i++) {
        lw_offer offer = info->palette[i];
        propose_offer(self, i, (lw_offer){0}, offer.name);
        offer.cost += aim == LW_EASIER ? -1 : 1;
        if (info->budget != LW_UNLIMITED && offer.cost >= 0) {
            propose_offer(self, i, offer, offer.name);
        }
    }
    propose_no_turning(self);
    /* A new command keeps every old win, so it cannot tighten. */
    for (int i = 0; aim != LW_TIGHTER && i < self->alternatives->command_count; i++) {
        const lw_kind *command = self->alternatives->commands[i];
        if (!lw_palette_has(info, command)) {
            propose_offer(self, info->palette_size, (lw_offer){.kind = command, .cost = 1},
                          command->name);
        }
    }
}

/* ---- The shape of a loop ---- */

/* With fewer left to choose, a loop is given away. */
enum { FEWEST_FREE_SLOTS = 2 };

static void propose_slot(proposer *self, lw_loop_shape shape, int place, int command) {
    shape.slots[place] = (int8_t)command;
    lw_buffer value = {0};
    for (int i = 0; i < shape.slot_count; i++) {
        bool is_free = shape.slots[i] == LW_FREE_SLOT;
        lw_buffer_format(&value, "%s%s", i ? " " : "",
                         is_free ? "?" : self->info->palette[shape.slots[i]].name);
    }
    char idea[16];
    snprintf(idea, sizeof idea, "slot %d", place);
    propose_text(self, "slots", value.failed ? NULL : value.text, idea);
    lw_buffer_release(&value);
}

/* Fixing a slot only takes wins away, and freeing one only adds some. */
static void propose_slots(proposer *self, const lw_loop_shape *shape, lw_aim aim) {
    bool may_fix = lw_free_slots(shape, 0, shape->slot_count) > FEWEST_FREE_SLOTS;
    for (int place = 0; place < shape->slot_count; place++) {
        bool is_free = shape->slots[place] == LW_FREE_SLOT;
        for (int command = 0; is_free && may_fix && command < self->info->palette_size; command++) {
            propose_slot(self, *shape, place, command);
        }
        if (!is_free && aim != LW_TIGHTER) {
            propose_slot(self, *shape, place, LW_FREE_SLOT);
        }
    }
}

static void propose_stock(proposer *self, const lw_loop_shape *shape, int command, int stock) {
    lw_buffer value = {0};
    for (int i = 0; i < self->info->palette_size; i++) {
        if (i == command || lw_stock_of(shape, i) < LW_MAX_LOOP) {
            lw_buffer_format(&value, "%s%s=%d", value.size ? " " : "", self->info->palette[i].name,
                             i == command ? stock : lw_stock_of(shape, i));
        }
    }
    char idea[32];
    snprintf(idea, sizeof idea, "stock %d", command);
    propose_text(self, "stock", value.failed ? NULL : value.text, idea);
    lw_buffer_release(&value);
}

/* From the highest down, so that of two that do as well the less strict is suggested. */
static void propose_stocks(proposer *self, const lw_loop_shape *shape, lw_aim aim) {
    for (int command = 0; command < self->info->palette_size; command++) {
        int stock = LW_MIN(lw_stock_of(shape, command), self->info->max_loop);
        if (aim == LW_EASIER && stock < self->info->max_loop) {
            propose_stock(self, shape, command, stock + 1);
        }
        while (aim != LW_EASIER && --stock > 0) {
            propose_stock(self, shape, command, stock);
        }
    }
}

lw_status lw_propose_limit_changes(lw_alternatives *alternatives, const lw_level *level,
                                   const lw_ways *ways, lw_aim aim, lw_proposals *proposals,
                                   lw_error *error) {
    const lw_level_info *info = lw_level_about(level);
    proposer self = {alternatives, info, proposals};
    const lw_loop_shape *shape = &lw_level_model(level)->shape;
    bool loops = info->mode == LW_MODE_LOOP && !shape->slot_count;
    if (aim == LW_EASIER) {
        if (loops && info->max_loop < LW_MAX_LOOP) {
            propose_number(&self, "loop", info->max_loop + 1);
        }
        propose_higher(&self, "budget", info->budget);
        propose_higher(&self, "ticks", info->ticks);
    } else {
        for (int length = info->max_loop - 1; loops && length >= (int)ways->shortest; length--) {
            propose_number(&self, "loop", length);
        }
        propose_lower(&self, "budget", info->budget, ways, budget_for);
        /* Where there is no tick limit, a budget does its work and is what players expect. */
        if (info->ticks != LW_UNLIMITED) {
            propose_lower(&self, "ticks", info->ticks, ways, ticks_for);
        }
    }
    propose_palettes(&self, aim);
    if (lw_is_shaped(shape)) {
        propose_slots(&self, shape, aim);
        propose_stocks(&self, shape, aim);
    }
    return proposals->failed ? lw_job_fail(proposals->job, error) : LW_OK;
}
