#include "design/change.h"
#include "design/suggest/proposals.h"

#include <stdlib.h>

/* The cells in play, nearest to the routes first: those joined to a route or a piece, and the
 * solid tiles beside them. Floor that is walled off from all of these is scenery. */
typedef struct region {
    const lw_draft *draft;
    lw_cell *cells;
    size_t count, spread;
    bool *seen;
} region;

static void reach(region *self, lw_cell cell) {
    if (lw_draft_tile(self->draft, cell)) {
        bool *seen = &self->seen[cell.y * lw_draft_width(self->draft) + cell.x];
        if (!*seen) {
            *seen = true;
            self->cells[self->count++] = cell;
        }
    }
}

static bool is_solid(const lw_draft *draft, lw_cell cell) {
    return lw_draft_tile(draft, cell)->kind->flags & LW_SOLID;
}

static void spread(region *self) {
    for (; self->spread < self->count; self->spread++) {
        lw_cell cell = self->cells[self->spread];
        for (int direction = LW_UP; !is_solid(self->draft, cell) && direction <= LW_LEFT;
             direction++) {
            reach(self, lw_neighbour(cell, direction));
        }
    }
}

static bool is_empty_floor(const lw_draft *draft, lw_cell cell) {
    return lw_is_floor(lw_draft_tile(draft, cell)) && !lw_draft_actor(draft, cell);
}

static void survey(region *self, const lw_ways *ways) {
    for (size_t way = 0; way < ways->count; way++) {
        for (size_t i = 0; i < ways->items[way].cell_count; i++) {
            reach(self, ways->items[way].cells[i]);
        }
    }
    spread(self);
    for (int y = 0; y < lw_draft_height(self->draft); y++) {
        for (int x = 0; x < lw_draft_width(self->draft); x++) {
            lw_cell cell = lw_cell_at(x, y);
            if (lw_draft_tile(self->draft, cell) && !is_solid(self->draft, cell) &&
                !is_empty_floor(self->draft, cell)) {
                reach(self, cell);
            }
        }
    }
    spread(self);
}

typedef struct mover {
    lw_cell cell;
    const lw_piece *piece; /* the vocabulary's */
} mover;

typedef struct proposer {
    lw_vocabulary *vocabulary;
    const lw_draft *draft;
    lw_proposals *proposals;
    mover *movers;
    size_t mover_count, mover_capacity;
    lw_error *error;
} proposer;

static void propose_adding(proposer *self, const lw_piece *piece, lw_cell cell, int weight) {
    lw_change change = {.type = LW_CHANGE_ADD, .from = LW_NOWHERE, .to = cell, .text = piece->text};
    lw_propose(self->proposals, change, weight, piece->kind->name, cell);
}

static lw_status propose_options(proposer *self, const lw_piece *piece, lw_cell cell) {
    lw_pieces variants = {0};
    lw_status status = lw_vocabulary_variants(self->vocabulary, piece, &variants, self->error);
    for (size_t i = 0; i < variants.count; i++) {
        lw_change change = {.type = LW_CHANGE_OPTION,
                            .from = LW_NOWHERE,
                            .to = cell,
                            .text = variants.items[i]->text};
        lw_propose(self->proposals, change, LW_WEIGHT_TWEAK, piece->kind->name, cell);
    }
    free(variants.items);
    return status;
}

/* Removing the cell's actor or tile, or changing an option. Also notes whether it can move. */
static lw_status propose_tweaks(proposer *self, lw_cell cell, bool actor) {
    const lw_piece *removable = lw_removable_piece(self->draft, cell, actor);
    const lw_piece *piece = actor ? lw_draft_actor(self->draft, cell) : removable;
    if (!piece) {
        return LW_OK;
    }
    LW_TRY(lw_draft_piece(self->vocabulary->scratch, piece->text, &piece, self->error));
    if (removable) {
        lw_change change = lw_removal(self->draft, cell, removable);
        change.text = piece->text;
        bool twin_came_first =
            change.to.y >= 0 &&
            (change.to.y < cell.y || (change.to.y == cell.y && change.to.x < cell.x));
        if (!twin_came_first) {
            lw_propose(self->proposals, change, LW_WEIGHT_TWEAK, piece->kind->name, cell);
        }
    }
    if (!(piece->kind->flags & LW_SOLID)) {
        if (!LW_RESERVE(self->movers, self->mover_capacity, self->mover_count + 1)) {
            return lw_fail_memory(self->error);
        }
        self->movers[self->mover_count++] = (mover){cell, piece};
    }
    return propose_options(self, piece, cell);
}

static void propose_filling(proposer *self, lw_cell cell) {
    for (size_t i = 0; i < self->mover_count; i++) {
        const lw_piece *piece = self->movers[i].piece;
        lw_change change = {
            .type = LW_CHANGE_MOVE, .from = self->movers[i].cell, .to = cell, .text = piece->text};
        lw_propose(self->proposals, change, LW_WEIGHT_MOVE, piece->kind->name, change.from);
    }
    const lw_pieces *addable = &self->vocabulary->addable;
    for (size_t i = 0; i < addable->count; i++) {
        propose_adding(self, addable->items[i], cell, LW_WEIGHT_NEW);
    }
}

/* Lightest first, since on a large map only the first so many are tried. */
static lw_status propose_all(proposer *self, const region *cells) {
    lw_proposals *proposals = self->proposals;
    for (size_t i = 0; i < cells->count; i++) {
        if (is_empty_floor(self->draft, cells->cells[i])) {
            propose_adding(self, self->vocabulary->wall, cells->cells[i], LW_WEIGHT_WALL);
        }
    }
    for (size_t i = 0; i < cells->count && !proposals->partial; i++) {
        LW_TRY(propose_tweaks(self, cells->cells[i], true));
        LW_TRY(propose_tweaks(self, cells->cells[i], false));
    }
    for (size_t i = 0; i < cells->count && !proposals->partial; i++) {
        if (is_empty_floor(self->draft, cells->cells[i])) {
            propose_filling(self, cells->cells[i]);
        }
    }
    return proposals->failed ? lw_fail_memory(self->error) : LW_OK;
}

lw_status lw_propose_map_changes(lw_vocabulary *vocabulary, const lw_subject *subject,
                                 const lw_ways *ways, lw_proposals *proposals, lw_error *error) {
    const lw_draft *draft = lw_level_draft(subject->level);
    size_t area = (size_t)lw_draft_width(draft) * (size_t)lw_draft_height(draft);
    region cells = {
        .draft = draft, .cells = calloc(area, sizeof(lw_cell)), .seen = calloc(area, sizeof(bool))};
    proposer self = {
        .vocabulary = vocabulary, .draft = draft, .proposals = proposals, .error = error};
    lw_status status;
    if (cells.cells && cells.seen) {
        survey(&cells, ways);
        status = propose_all(&self, &cells);
    } else {
        status = lw_fail_memory(error);
    }
    free(cells.cells);
    free(cells.seen);
    free(self.movers);
    return status;
}
