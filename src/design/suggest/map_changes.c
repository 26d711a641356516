#include "design/change.h"
#include "design/suggest/proposals.h"
#include "design/suggest/symmetry.h"
#include "level/draft/locks.h"
#include "model/state_table.h"

#include <stdlib.h>

typedef struct placed_piece {
    lw_cell cell;
    const lw_piece *piece; /* the alternatives' */
} placed_piece;

typedef struct proposer {
    lw_alternatives *alternatives;
    const lw_materials *materials;
    const lw_draft *draft;
    lw_symmetry symmetry;
    /* The cells in play, nearest to the routes first: those joined to a route or a piece, and the
     * walls beside them. Floor that is walled off from all of these is scenery. */
    lw_table cells;
    uint32_t spread;
    lw_proposals *proposals;
    placed_piece *movers;
    size_t mover_count, mover_capacity;
    lw_error *error;
} proposer;

/* ---- The cells in play ---- */

static lw_cell cell_in_play(const proposer *self, uint32_t index) {
    return *(const lw_cell *)lw_table_key(&self->cells, index);
}

static void reach(proposer *self, lw_cell cell) {
    if (self->cells.count > self->proposals->most * 2) {
        self->proposals->partial = true;
    } else if (!lw_is_off_map(self->materials, self->draft, cell)) {
        self->proposals->failed |= lw_table_intern(&self->cells, &cell) == LW_NO_ID;
    }
}

static void spread(proposer *self) {
    for (; self->spread < self->cells.count; self->spread++) {
        lw_cell cell = cell_in_play(self, self->spread);
        bool is_open = !lw_has_wall(self->materials, self->draft, cell);
        for (int direction = LW_UP; is_open && direction <= LW_LEFT; direction++) {
            reach(self, lw_neighbour(cell, direction));
        }
    }
}

static bool is_empty(const proposer *self, lw_cell cell) {
    return !lw_is_off_map(self->materials, self->draft, cell) &&
           !lw_pieces_at(self->materials, self->draft, cell).count;
}

/* Routes that the designer did not state come first, since that is where a change will tell. */
static void survey(proposer *self, const lw_ways *ways) {
    for (int intended = 0; intended < 2; intended++) {
        for (const lw_way *way = ways->items; way && way < ways->items + ways->count; way++) {
            for (size_t i = 0; way->intended == intended && i < way->run.route_length; i++) {
                reach(self, way->run.route[i]);
            }
        }
    }
    spread(self);
    for (int y = 0; !self->proposals->partial && y < lw_draft_height(self->draft); y++) {
        for (int x = 0; x < lw_draft_width(self->draft); x++) {
            lw_cell cell = lw_cell_at(x, y);
            if (!is_empty(self, cell) && !lw_has_wall(self->materials, self->draft, cell)) {
                reach(self, cell);
            }
        }
    }
    spread(self);
}

/* ---- What may be proposed ---- */

static bool is_locked(const proposer *self, const lw_change *change, const lw_kind *kind) {
    const char *more = self->alternatives->locked;
    return lw_is_locked(self->draft, more, change->from, kind->name) ||
           lw_is_locked(self->draft, more, change->to, NULL);
}

/* An empty cell, or one with a single piece that this one may lie on or under. */
static bool has_room(const proposer *self, lw_cell cell, const lw_piece *piece) {
    lw_stack stack = lw_pieces_at(self->materials, self->draft, cell);
    const lw_piece *there = stack.count == 1 ? stack.pieces[0] : NULL;
    if (lw_displaces_decoration(self->materials, self->draft, cell, piece->layer)) {
        return false;
    }
    return is_empty(self, cell) ||
           (there && there->layer != piece->layer && !lw_is_wall(self->materials, piece->kind) &&
            !lw_is_wall(self->materials, there->kind) &&
            !lw_counts_as_hero(self->materials, there->kind) &&
            !lw_is_exit(self->materials, there->kind));
}

/* The same change on the other side, if it can be made there as well. */
static bool find_image(proposer *self, const lw_change *change, const lw_piece *piece, int flip,
                       lw_change *image) {
    *image = *change;
    image->from = lw_flip_cell(&self->symmetry, flip, change->from);
    image->to = lw_flip_cell(&self->symmetry, flip, change->to);
    if (change->type == LW_CHANGE_ADD) {
        image->text = lw_flipped_text(self->alternatives, piece, flip);
    } else {
        const lw_piece *there = lw_draft_piece_on(self->draft, image->from, piece->layer);
        if (!there || there->kind != piece->kind || lw_same_cell(image->from, change->from)) {
            return false;
        }
        *image =
            change->type == LW_CHANGE_REMOVE ? lw_removal(self->draft, image->from, there) : *image;
        image->text = lw_kept_text(self->alternatives, there->text);
    }
    self->proposals->failed |= !image->text;
    bool places = change->type != LW_CHANGE_REMOVE;
    return image->text && !is_locked(self, image, piece->kind) &&
           (!places || (has_room(self, image->to, piece) && !lw_same_cell(image->to, change->to)));
}

static bool is_own_image(const proposer *self, const lw_change *change, int flip) {
    lw_cell from = lw_flip_cell(&self->symmetry, flip, change->from);
    lw_cell to = lw_flip_cell(&self->symmetry, flip, change->to);
    return (lw_same_cell(from, change->from) && lw_same_cell(to, change->to)) ||
           (change->type == LW_CHANGE_REMOVE && lw_same_cell(from, change->to));
}

static void propose(proposer *self, lw_change change, const lw_piece *piece, int weight) {
    const lw_kind *kind = piece->kind;
    if (is_locked(self, &change, kind)) {
        return;
    }
    change.text = piece->text;
    lw_cell where = change.from.x < 0 ? change.to : change.from;
    unsigned flips =
        lw_is_wall(self->materials, kind) ? self->symmetry.of_walls : self->symmetry.of_pieces;
    for (int flip = 1; flip <= LW_FLIPS; flip++) {
        bool keeps = change.type == LW_CHANGE_OPTION || is_own_image(self, &change, flip);
        flips = flips >> flip & 1 && keeps ? 0 : flips;
    }
    bool is_anchor = lw_counts_as_hero(self->materials, kind) || lw_is_exit(self->materials, kind);
    lw_scope scope = self->proposals->scope;
    lw_proposal proposal = {{change}, 1, weight, .changes_actor = kind->category == LW_ACTOR};
    if (scope != (is_anchor || flips ? LW_UNINTRUSIVE : LW_ONLY_INTRUSIVE)) {
        lw_propose(self->proposals, proposal, kind->name, where);
    }
    for (int flip = 1; scope == LW_UNINTRUSIVE && !is_anchor && flip <= LW_FLIPS; flip++) {
        lw_cell other = lw_flip_cell(&self->symmetry, flip, where);
        bool comes_first = where.y < other.y || (where.y == other.y && where.x < other.x);
        if (flips >> flip & 1 && comes_first &&
            find_image(self, &change, piece, flip, &proposal.changes[1])) {
            proposal.change_count = 2;
            lw_propose(self->proposals, proposal, kind->name, where);
        }
    }
}

/* ---- The changes ---- */

static void propose_adding(proposer *self, const lw_piece *piece, lw_cell cell, int weight) {
    if (piece && has_room(self, cell, piece)) {
        propose(self, (lw_change){.type = LW_CHANGE_ADD, .from = LW_NOWHERE, .to = cell}, piece,
                weight);
    }
}

/* Something solid that is there for a purpose, such as a mirror, and is not just a wall in other
 * colours. */
static bool is_fixture(const proposer *self, const lw_kind *kind) {
    enum { MOST_OF_A_FIXTURE = 8 };
    return lw_is_wall(self->materials, kind) && kind != self->materials->wall &&
           lw_count_pieces(self->draft, kind, NULL) <= MOST_OF_A_FIXTURE;
}

/* Where pieces have no options, a mirror that faces the other way is another kind. */
static void propose_swaps(proposer *self, lw_cell cell, const lw_piece *piece) {
    const lw_pieces *addable = &self->alternatives->addable;
    for (size_t i = 0; i < addable->count; i++) {
        const lw_piece *other = addable->items[i];
        if (other->kind != piece->kind && other->layer == piece->layer &&
            is_fixture(self, other->kind)) {
            propose(self, (lw_change){.type = LW_CHANGE_OPTION, .from = LW_NOWHERE, .to = cell},
                    other, LW_WEIGHT_TWEAK);
        }
    }
}

/* Removing the piece, or changing an option. Also notes whether it can move. */
static lw_status propose_tweaks(proposer *self, lw_cell cell, const lw_piece *piece) {
    bool is_removable = lw_is_removable(self->materials, self->draft, cell, piece);
    if (is_removable) {
        lw_change change = lw_removal(self->draft, cell, piece);
        bool twin_came_first =
            change.to.y >= 0 &&
            (change.to.y < cell.y || (change.to.y == cell.y && change.to.x < cell.x));
        if (!twin_came_first) {
            propose(self, change, piece, LW_WEIGHT_TWEAK);
        }
    }
    bool is_loose_fixture = is_removable && is_fixture(self, piece->kind);
    if (is_loose_fixture &&
        !lw_is_locked(self->draft, self->alternatives->locked, LW_NOWHERE, piece->kind->name)) {
        propose_swaps(self, cell, piece);
    }
    if (is_loose_fixture ||
        (!lw_is_wall(self->materials, piece->kind) && !lw_is_decoration(piece->kind))) {
        if (!LW_RESERVE(self->movers, self->mover_capacity, self->mover_count + 1)) {
            return lw_fail_memory(self->error);
        }
        self->movers[self->mover_count++] = (placed_piece){cell, piece};
    }
    lw_pieces variants = {0};
    lw_status status = lw_alternatives_variants(self->alternatives, piece, &variants, self->error);
    for (size_t i = 0; i < variants.count; i++) {
        propose(self, (lw_change){.type = LW_CHANGE_OPTION, .from = LW_NOWHERE, .to = cell},
                variants.items[i], LW_WEIGHT_TWEAK);
    }
    free(variants.items);
    return status;
}

static void propose_filling(proposer *self, lw_cell cell) {
    for (size_t i = 0; i < self->mover_count; i++) {
        placed_piece mover = self->movers[i];
        if (has_room(self, cell, mover.piece)) {
            propose(self, (lw_change){.type = LW_CHANGE_MOVE, .from = mover.cell, .to = cell},
                    mover.piece, is_empty(self, cell) ? LW_WEIGHT_MOVE : LW_WEIGHT_NEW);
        }
    }
    const lw_pieces *addable = &self->alternatives->addable;
    for (size_t i = 0; i < addable->count; i++) {
        propose_adding(self, addable->items[i], cell, LW_WEIGHT_NEW + !is_empty(self, cell));
    }
}

/* Lightest first, since on a large map only the first so many are tried. */
static lw_status propose_all(proposer *self) {
    lw_proposals *proposals = self->proposals;
    for (uint32_t i = 0; i < self->cells.count; i++) {
        propose_adding(self, self->alternatives->wall, cell_in_play(self, i), LW_WEIGHT_WALL);
    }
    for (uint32_t i = 0; i < self->cells.count && proposals->count < proposals->most; i++) {
        lw_stack stack = lw_pieces_at(self->materials, self->draft, cell_in_play(self, i));
        for (int layer = stack.count - 1; layer >= 0; layer--) {
            const lw_piece *kept;
            LW_TRY(lw_draft_piece(self->alternatives->scratch, stack.pieces[layer]->text, &kept,
                                  self->error));
            LW_TRY(propose_tweaks(self, cell_in_play(self, i), kept));
        }
    }
    for (uint32_t i = 0; i < self->cells.count && proposals->count < proposals->most; i++) {
        propose_filling(self, cell_in_play(self, i));
    }
    proposals->partial |= proposals->count == proposals->most;
    return proposals->failed ? lw_job_fail(proposals->job, self->error) : LW_OK;
}

lw_status lw_propose_map_changes(lw_alternatives *alternatives, const lw_level *level,
                                 const lw_ways *ways, lw_proposals *proposals, lw_error *error) {
    const lw_draft *draft = lw_level_draft(level);
    proposer self = {.alternatives = alternatives,
                     .materials = &alternatives->materials,
                     .draft = draft,
                     .symmetry = lw_find_symmetry(&alternatives->materials, draft),
                     .cells = lw_table_of(proposals->job, sizeof(lw_cell)),
                     .proposals = proposals,
                     .error = error};
    survey(&self, ways);
    lw_status status = propose_all(&self);
    lw_table_release(&self.cells);
    free(self.movers);
    return status;
}
