#include "design/difficulty/loop_player.h"

#include "base/memory.h"
#include "base/random.h"
#include "design/difficulty/bits.h"
#include "design/difficulty/strain.h"
#include "loopwright/shape.h"
#include "model/runner.h"

#include <string.h>

/* The player's habits. */
enum {
    THOUGHTS = 240, /* before each try */
    THOUGHTS_IN_A_TRAIN = 15,
    BLAMING_PERCENT = 33,   /* of edits */
    REWRITING_PERCENT = 40, /* likewise */
    PATIENCE = 100,         /* tries */
    SPARE_TICKS = 40,       /* that a run is watched for, beyond twice the known win's */
};

/* Merit, and the noise that is added to it for each unit of boldness. */
enum {
    FOR_A_TICK_OF_GAP = 8,
    WINNING = INT32_MAX / 2,
    NOISE_IN_WRITING = 8,
    NOISE_IN_EDITING = 32,
    NOISE_IN_PICKING = 16,
    SQUARED_TRIES_TO_GROW_BOLDER = 16,
};

/* The limits of the work. */
enum {
    MOST_WINS = 48,
    MOST_TRIES = 400, /* after which no more players begin */
    MOST_POSITIONS = 30000,
    MOST_TICKS = 4000000,
    MOST_WEIGHED_TICKS = 500,
    MOST_GAIN = 1 << 20,
};

/* What is known of a loop: as much as can be foreseen, or all once it has been run. */
typedef struct outlook {
    int32_t merit;  /* how much of the gap it closes, and how soon */
    uint8_t blamed; /* the slot whose command lost, or came after the best moment */
    bool fails;
} outlook;

typedef struct idea {
    lw_loop loop;
    outlook seen;
    uint32_t id;
} idea;

typedef struct player {
    lw_positions *positions;
    const lw_model *model;
    int max_loop;
    int64_t watched_ticks, all_ticks;
    lw_random random;
    uint32_t ideas; /* that it took to come to its latest try */
    int tries;      /* by all players so far */
    int boldness;   /* grows with every failure, until looks count for little */
    lw_table loops; /* that this player has thought of */
    outlook *outlooks;
    size_t outlook_capacity;
} player;

static bool is_spent(const player *self) {
    return self->positions->failed || self->all_ticks > MOST_TICKS ||
           lw_positions_reach(self->positions, MOST_POSITIONS);
}

static int32_t merit_of(uint32_t gain, int64_t ticks) {
    return (int32_t)(LW_MIN(gain, (uint32_t)MOST_GAIN) * FOR_A_TICK_OF_GAP) - (int32_t)(ticks / 2);
}

/* Watches a loop run. Or, in the head, follows it through its first lap, which the game shows, and
 * on until the strain is too much. */
static outlook follow(player *self, const lw_loop *loop, bool is_run) {
    lw_positions *positions = self->positions;
    uint32_t at = 0;
    uint32_t least = positions->gaps[0];
    uint32_t marked = 0; /* where the last lap began whose number is a power of two */
    lw_tally tally = {0};
    outlook seen = {.fails = true};
    int strain = 0;
    for (int slot = 0, laps = 0; tally.ticks < self->watched_ticks && !is_spent(self);) {
        int command = loop->commands[slot];
        if (!is_run) {
            strain += lw_watched_move(positions, at, command).strain;
            if (laps && strain > LW_LOOP_FORESIGHT) {
                seen.fails = false;
                break;
            }
        }
        at = lw_position_after(positions, at, command);
        self->all_ticks++;
        tally.ticks++;
        tally.spent += self->model->commands[command].cost;
        if (at == LW_POSITION_WON) {
            return (outlook){.merit = WINNING};
        }
        if (lw_gap_at(positions, at) == LW_NEVER) {
            seen.blamed = (uint8_t)slot;
            break;
        }
        slot = slot + 1 == loop->length ? 0 : slot + 1;
        if (positions->gaps[at] < least) {
            least = positions->gaps[at];
            seen.merit = merit_of(positions->gaps[0] - least, tally.ticks);
            seen.blamed = (uint8_t)slot;
        }
        if (lw_limit_outcome(self->model, tally) != LW_UNFINISHED || (!slot && at == marked)) {
            break;
        }
        if (!slot) {
            laps++;
            marked = laps & (laps - 1) ? marked : at;
        }
    }
    return seen;
}

/* False when memory has run out. */
static bool think_through(player *self, idea *thought) {
    uint32_t count = self->loops.count;
    thought->id = lw_table_intern(&self->loops, &thought->loop);
    if (thought->id == LW_NO_ID || !LW_JOB_RESERVE(self->positions->job, self->outlooks,
                                                   self->outlook_capacity, self->loops.count)) {
        self->positions->failed = true;
        return false;
    }
    if (thought->id == count) {
        self->outlooks[count] = follow(self, &thought->loop, false);
    }
    thought->seen = self->outlooks[thought->id];
    return true;
}

static int below(player *self, int count) {
    return lw_random_below(&self->random, count);
}

static int noise(player *self, int each) {
    return below(self, each * self->boldness);
}

/* Goes on from the start of a loop, slot after slot, leaning to the commands that bring the ghost
 * closer. */
static lw_loop write_on(player *self, lw_loop loop) {
    const lw_loop_shape *shape = &self->model->shape;
    lw_positions *positions = self->positions;
    int least_length = LW_MAX(loop.length, 1);
    int length = shape->slot_count ? shape->slot_count
                                   : least_length + below(self, self->max_loop - least_length + 1);
    uint32_t at = 0;
    for (int slot = 0; slot < length; slot++) {
        int chosen = slot < loop.length ? loop.commands[slot] : lw_fixed_at(shape, slot);
        bool is_free = chosen == LW_FREE_SLOT;
        uint64_t least = UINT64_MAX;
        for (int command = 0; is_free && command < self->model->palette_size; command++) {
            if (shape->has_stock &&
                lw_stock_left(shape, loop.commands, loop.length, command) <= 0) {
                continue;
            }
            uint64_t gap = lw_gap_at(positions, lw_position_after(positions, at, command));
            gap = gap * FOR_A_TICK_OF_GAP + (uint64_t)noise(self, NOISE_IN_WRITING);
            chosen = gap < least ? command : chosen;
            least = LW_MIN(least, gap);
        }
        if (chosen == LW_FREE_SLOT) {
            break; /* the stock is used up */
        }
        loop.commands[slot] = (uint8_t)chosen;
        loop.length = LW_MAX(loop.length, slot + 1);
        uint32_t next = lw_position_after(positions, at, chosen);
        at = next < LW_POSITION_LOST ? next : at;
    }
    return loop;
}

/* Any free slot, or the last one up to the slot that is blamed. */
static int pick_slot(player *self, const idea *from, bool by_blame) {
    int length = from->loop.length;
    int slot = by_blame ? from->seen.blamed : below(self, length);
    for (int i = 0; i < length && lw_fixed_at(&self->model->shape, slot) != LW_FREE_SLOT; i++) {
        slot = by_blame ? (slot + length - 1) % length : below(self, length);
    }
    return slot;
}

/* Changes a command and perhaps rewrites what follows it; or swaps, adds or drops one. The result
 * may lack the level's shape. */
static lw_loop edit(player *self, const idea *from) {
    lw_loop loop = from->loop;
    int slot = pick_slot(self, from, lw_random_chance(&self->random, BLAMING_PERCENT));
    uint8_t *place = &loop.commands[slot];
    uint8_t command = (uint8_t)below(self, self->model->palette_size);
    if (lw_random_chance(&self->random, REWRITING_PERCENT)) {
        *place = command;
        loop.length = slot + 1;
        memset(place + 1, 0, (size_t)(LW_MAX_LOOP - loop.length));
        return write_on(self, loop);
    }
    int sort = below(self, self->model->shape.slot_count ? 2 : 4);
    if (sort == 1) {
        uint8_t *other = &loop.commands[pick_slot(self, from, false)];
        command = *other;
        *other = *place;
    } else if (sort == 2 && loop.length < self->max_loop) {
        slot += below(self, 2);
        place = &loop.commands[slot];
        memmove(place + 1, place, (size_t)(loop.length++ - slot));
    } else if (sort == 3 && loop.length > 1) {
        memmove(place, place + 1, (size_t)(--loop.length - slot));
        place = &loop.commands[loop.length];
        command = 0;
    }
    *place = command;
    return loop;
}

/* How much a player feels like running a loop. One that is known to fail comes last. */
static int64_t appeal(player *self, const idea *thought) {
    return (int64_t)thought->seen.merit + noise(self, NOISE_IN_PICKING) -
           (thought->seen.fails ? WINNING : 0);
}

/* Wanders by edits, keeping those that look no worse, and picks what to run. It sets out from an
 * earlier try or, with none, from one new loop after another. */
static idea think(player *self, const idea *earlier) {
    idea held = {0};
    idea best = {0};
    int64_t most = INT64_MIN;
    for (int i = 0; i < THOUGHTS && best.seen.merit != WINNING && !is_spent(self); i++) {
        bool sets_out = i % THOUGHTS_IN_A_TRAIN == 0;
        idea next = {.loop = !sets_out ? edit(self, &held)
                             : earlier ? earlier->loop
                                       : write_on(self, (lw_loop){0})};
        if ((!sets_out && lw_is_shaped(&self->model->shape) &&
             !lw_shape_allows(self->model, next.loop.commands, (size_t)next.loop.length)) ||
            !think_through(self, &next)) {
            continue;
        }
        int64_t own = appeal(self, &next);
        if (own > most) {
            most = own;
            best = next;
        }
        if (sets_out || next.seen.merit + noise(self, NOISE_IN_EDITING) >= held.seen.merit) {
            held = next;
        }
    }
    return best;
}

/* One player, until it wins or its patience ends. Returns its win, or a loop of no length. */
static lw_loop play(player *self) {
    lw_table_clear(&self->loops);
    idea kept = {0};
    bool mends = false;
    for (int tries = 0; tries < PATIENCE; tries++) {
        self->boldness = 1 + tries * tries / SQUARED_TRIES_TO_GROW_BOLDER;
        uint32_t earlier_ideas = self->loops.count;
        idea tried = think(self, mends ? &kept : NULL);
        if (is_spent(self)) {
            break;
        }
        bool was_unsure = !tried.seen.fails;
        tried.seen = self->outlooks[tried.id] = follow(self, &tried.loop, true);
        self->tries++;
        self->ideas = LW_MAX(earlier_ideas, tried.id + 1);
        if (tried.seen.merit == WINNING) {
            return tried.loop;
        }
        /* Mending goes on for as long as it helps. A run that was foreseen has nothing to teach. */
        mends = was_unsure && (!mends || tried.seen.merit > kept.seen.merit);
        kept = tried;
    }
    return (lw_loop){0};
}

/* Adds how much of a win's run can be foreseen. */
static void add_foresight(player *self, const uint8_t *commands, int length,
                          lw_loop_effort *total) {
    lw_foresight run = {0};
    uint32_t at = 0;
    for (int tick = 0; at < LW_POSITION_LOST && tick < MOST_WEIGHED_TICKS; tick++) {
        int command = commands[tick % length];
        lw_foresee(&run, lw_watched_move(self->positions, at, command).strain);
        at = lw_position_after(self->positions, at, command);
    }
    total->foreseen += run.foreseen;
    total->unforeseen += lw_unforeseen_share(&run);
}

lw_loop_effort lw_play_loops(lw_positions *positions, int max_loop, const lw_way *win) {
    player self = {.positions = positions,
                   .model = positions->model,
                   .max_loop = max_loop,
                   .watched_ticks = 2 * win->run.tally.ticks + SPARE_TICKS,
                   .loops = lw_table_of(positions->job, sizeof(lw_loop))};
    lw_loop_effort total = {0};
    int wins = 0;
    int tries_before = 0;
    uint32_t ideas = 0; /* what those who lost patience did counts towards the next win */
    for (uint64_t number = 0; wins < MOST_WINS && self.tries < MOST_TRIES && !is_spent(&self);
         number++) {
        self.random = lw_random_stream(0, number);
        lw_loop found = play(&self);
        ideas += found.length ? self.ideas : self.loops.count;
        if (found.length) {
            wins++;
            total.try_bits += lw_bits(self.tries - tries_before);
            total.idea_bits += lw_bits(ideas);
            add_foresight(&self, found.commands, found.length, &total);
            tries_before = self.tries;
            ideas = 0;
        }
    }
    lw_table_release(&self.loops);
    lw_job_free(positions->job, self.outlooks);
    if (!wins) {
        total = (lw_loop_effort){.try_bits = lw_bits(LW_MAX(self.tries, 1)),
                                 .idea_bits = lw_bits(ideas + 1),
                                 .gave_up = true};
        add_foresight(&self, win->commands.items, (int)win->commands.count, &total);
        return total;
    }
    return (lw_loop_effort){total.try_bits / wins, total.idea_bits / wins, total.foreseen / wins,
                            total.unforeseen / wins, false};
}
