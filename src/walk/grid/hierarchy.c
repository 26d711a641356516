#include "walk/grid/hierarchy.h"

#include "base/memory.h"

/* Costs, in edges looked at. */
enum { COST_OF_A_BLOCK = 12, COST_OF_A_CORNER = 200, WORK_BETWEEN_POLLS = 1 << 16 };

/* Building may take this fraction of what the floods would, since it can come to nothing. */
enum { SHARE_FOR_BUILDING = 3 };

/* A corner's edges. Once it is taken out they stay as they are. */
typedef struct list {
    uint32_t first, count, capacity;
    uint32_t round; /* in which a neighbour was last taken out */
} list;

typedef struct builder {
    lw_hierarchy *hierarchy;
    lw_job *job;
    uint32_t corners, taken;
    list *lists;
    lw_edge *pool;
    size_t pool_size, pool_capacity;
    uint32_t *places; /* where each corner of the list being merged into is; stale for the rest */
    uint32_t *order;  /* the corners taken out, and then the rest */
    uint64_t work, polled, most_work, most_climbing;
} builder;

static inline bool make_room(builder *self, list *edges, uint32_t needed) {
    if (needed <= edges->capacity) {
        return true;
    }
    uint32_t capacity = needed + needed / 2 + 3;
    if (self->pool_size + capacity > self->pool_capacity &&
        !LW_JOB_RESERVE(self->job, self->pool, self->pool_capacity, self->pool_size + capacity)) {
        return false;
    }
    for (uint32_t i = 0; i < edges->count; i++) {
        self->pool[self->pool_size + i] = self->pool[edges->first + i];
    }
    edges->first = (uint32_t)self->pool_size;
    edges->capacity = capacity;
    self->pool_size += capacity;
    return true;
}

static inline bool add_edge(builder *self, uint32_t from, lw_edge edge) {
    list *edges = &self->lists[from];
    if (!make_room(self, edges, edges->count + 1)) {
        return false;
    }
    self->pool[edges->first + edges->count++] = edge;
    return true;
}

static bool may_go_on(builder *self) {
    if (self->work - self->polled > WORK_BETWEEN_POLLS) {
        self->polled = self->work;
        return self->work <= self->most_work && !lw_job_should_stop(self->job);
    }
    return true;
}

static bool join_corners(builder *self) {
    const lw_lines *rows = &self->hierarchy->rows;
    lw_edge *found = lw_job_alloc(self->job, LW_MOST_IN_SIGHT, sizeof *found);
    bool fine = found && LW_JOB_RESERVE(self->job, self->pool, self->pool_capacity,
                                        (size_t)self->corners * 10);
    uint32_t corner = 0;
    for (int y = 0; fine && y < rows->count; y++) {
        for (int x = 0; x < rows->words_a_line * 64; x += 64) {
            for (uint64_t bits = lw_word_at(rows, y, x)->marks; fine && bits; bits &= bits - 1) {
                size_t count =
                    lw_corners_after(rows, lw_cell_at(x + __builtin_ctzll(bits), y), found);
                for (size_t i = 0; fine && i < count; i++) {
                    fine = add_edge(self, corner, found[i]) &&
                           add_edge(self, found[i].corner, (lw_edge){corner, found[i].length});
                }
                self->order[corner] = corner;
                corner++;
                self->work += COST_OF_A_CORNER / 2 + count;
                fine = fine && may_go_on(self);
            }
        }
    }
    lw_job_free(self->job, found);
    return fine;
}

/* Replaces a neighbour's edge to `corner` with edges to the corner's other neighbours. */
static bool bypass(builder *self, uint32_t corner, lw_edge neighbour) {
    const list *removed = &self->lists[corner];
    list *kept = &self->lists[neighbour.corner];
    if (!make_room(self, kept, kept->count + removed->count - 1)) {
        return false;
    }
    lw_edge *edges = self->pool + kept->first;
    const lw_edge *onward = self->pool + removed->first;
    uint32_t *places = self->places;
    uint32_t count = kept->count;
    for (uint32_t i = 0; i < count; i++) {
        places[edges[i].corner] = i;
    }
    uint32_t gap = places[corner];
    edges[gap] = edges[--count];
    places[edges[gap].corner] = gap;
    for (uint32_t i = 0; i < removed->count; i++) {
        lw_edge edge = {onward[i].corner, onward[i].length + neighbour.length};
        uint32_t place = places[edge.corner];
        if (place < count && edges[place].corner == edge.corner) {
            edges[place].length = LW_MIN(edges[place].length, edge.length);
        } else if (edge.corner != neighbour.corner) {
            edges[count++] = edge;
        }
    }
    kept->count = count;
    self->work += count + removed->count;
    return true;
}

/* Takes out corners with at most `degree` edges, no two of them neighbours, so that the hierarchy
 * stays shallow. */
static bool take_out_round(builder *self, uint32_t round, uint32_t degree) {
    for (uint32_t i = self->taken; i < self->corners; i++) {
        uint32_t corner = self->order[i];
        const list *edges = &self->lists[corner];
        if (edges->count > degree || edges->round == round) {
            continue;
        }
        for (uint32_t e = 0; e < edges->count; e++) {
            lw_edge neighbour = self->pool[edges->first + e];
            self->lists[neighbour.corner].round = round;
            if (!bypass(self, corner, neighbour)) {
                return false;
            }
        }
        self->order[i] = self->order[self->taken];
        self->order[self->taken++] = corner;
        if (!may_go_on(self)) {
            return false;
        }
    }
    return true;
}

static bool take_out_all(builder *self) {
    uint64_t degree = 3;
    for (uint32_t round = 1; self->taken < self->corners; round++) {
        uint64_t left = self->corners - self->taken;
        uint64_t likely = LW_MIN(degree, left);
        if (self->work + left * likely * likely > self->most_work ||
            likely * likely > self->most_climbing ||
            !take_out_round(self, round, (uint32_t)degree)) {
            return false;
        }
        bool stalled = left - (self->corners - self->taken) <= left / 32;
        degree += stalled && degree < left ? 1 + degree / 8 : 0;
    }
    return true;
}

/* Lays the edges out by rank. Returns whether climbing is cheap enough. */
static bool rank_corners(builder *self) {
    lw_hierarchy *made = self->hierarchy;
    size_t edge_count = 0;
    for (uint32_t rank = 0; rank < self->corners; rank++) {
        made->ranks[self->order[rank]] = rank;
        edge_count += self->lists[rank].count;
    }
    made->rungs = lw_job_alloc(self->job, self->corners, sizeof *made->rungs);
    made->edges = lw_job_alloc(self->job, edge_count, sizeof *made->edges);
    if (!made->rungs || !made->edges) {
        return false;
    }
    uint32_t *climbing = self->places;
    uint64_t total = 0;
    for (uint32_t rank = self->corners; rank--;) {
        const list *edges = &self->lists[self->order[rank]];
        edge_count -= edges->count;
        lw_rung rung = {(uint32_t)edge_count, edges->count, edges->count ? UINT32_MAX : rank};
        for (uint32_t i = 0; i < edges->count; i++) {
            lw_edge edge = self->pool[edges->first + i];
            made->edges[rung.first + i] = (lw_edge){made->ranks[edge.corner], edge.length};
            rung.parent = LW_MIN(rung.parent, made->ranks[edge.corner]);
        }
        made->rungs[rank] = rung;
        climbing[rank] = rung.count ? rung.count + climbing[rung.parent] : 0;
        total += climbing[rank];
    }
    made->typical_work = total / LW_MAX(self->corners, 1U) / COST_OF_A_BLOCK;
    return total <= self->most_climbing * self->corners;
}

bool lw_hierarchy_build(lw_hierarchy *hierarchy, const lw_grid *grid, uint64_t flood_work,
                        uint64_t queries, lw_job *job) {
    *hierarchy = (lw_hierarchy){.job = job};
    builder self = {.hierarchy = hierarchy,
                    .job = job,
                    .most_work = flood_work * COST_OF_A_BLOCK * queries / SHARE_FOR_BUILDING,
                    .most_climbing = flood_work * COST_OF_A_BLOCK};
    if (!lw_corners_find(&hierarchy->rows, grid, job) ||
        (uint64_t)hierarchy->rows.mark_count * COST_OF_A_CORNER > self.most_work) {
        return false;
    }
    self.corners = hierarchy->rows.mark_count;
    self.lists = lw_job_alloc(job, self.corners, sizeof *self.lists);
    self.places = lw_job_alloc(job, self.corners, sizeof *self.places);
    self.order = lw_job_alloc(job, self.corners, sizeof *self.order);
    hierarchy->ranks = lw_job_alloc(job, self.corners, sizeof *hierarchy->ranks);
    bool built = self.lists && self.places && self.order && hierarchy->ranks &&
                 join_corners(&self) && take_out_all(&self) && rank_corners(&self);
    lw_job_free(job, self.lists);
    lw_job_free(job, self.places);
    lw_job_free(job, self.order);
    lw_job_free(job, self.pool);
    return built;
}

void lw_hierarchy_release(lw_hierarchy *hierarchy) {
    lw_job_free(hierarchy->job, hierarchy->rows.words);
    lw_job_free(hierarchy->job, hierarchy->ranks);
    lw_job_free(hierarchy->job, hierarchy->rungs);
    lw_job_free(hierarchy->job, hierarchy->edges);
}
