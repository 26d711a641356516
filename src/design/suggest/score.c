#include "design/suggest/score.h"

#include "base/memory.h"
#include "design/judge.h"

#include <stdlib.h>

lw_standing lw_standing_of(const lw_subject *subject, const lw_ways *ways) {
    const lw_level_info *info = subject->info;
    lw_standing standing = {.figures = {lw_ways_total(ways), ways->wins, ways->shortest, -1}};
    size_t intended = info->solution_count ? 0 : LW_MIN(ways->count, 1);
    for (size_t i = 0; i < ways->count; i++) {
        intended += ways->items[i].intended;
    }
    standing.unintended = ways->capped ? SIZE_MAX : ways->count - intended;
    if (info->mode == LW_MODE_WALK && !intended && info->solution_count) {
        standing.shortcut = SIZE_MAX;
        for (int i = 0; i < info->solution_count; i++) {
            size_t steps = LW_MAX(info->solutions[i].count, ways->shortest);
            standing.shortcut = LW_MIN(standing.shortcut, steps - ways->shortest);
        }
    }
    return standing;
}

lw_status lw_standing_rate(lw_standing *standing, const lw_subject *subject, const lw_ways *ways,
                           lw_job *job, lw_error *error) {
    lw_near_misses misses;
    lw_status status = lw_find_near_misses(subject, ways, job, &misses, error);
    lw_way_release(&misses.closest);
    LW_TRY(status);
    standing->figures.difficulty = lw_rate_difficulty(subject, ways, misses.count).score;
    return lw_judge_trivial(subject, ways, job, &standing->trivial, error);
}

lw_status lw_standing_audit(lw_standing *standing, const lw_subject *subject, const lw_ways *ways,
                            lw_job *job, lw_error *error) {
    for (int i = 0; i < subject->info->required_count; i++) {
        const lw_requirement *entry = &subject->info->required[i];
        standing->absent |= (uint64_t)(lw_missing_kinds(subject->level, entry) != NULL) << i % 64;
        lw_status status = lw_find_bypass(subject, ways, entry, job, NULL, error);
        if (status > LW_NO) {
            return status;
        }
        standing->bypassed |= (uint64_t)(status == LW_OK) << i % 64;
    }
    return LW_OK;
}

bool lw_is_tight(const lw_standing *standing) {
    return !standing->unintended && !standing->bypassed;
}

/* Returns from the caller unless the two are equal. */
#define PREFER_LOWER(a, b)                                                                         \
    do {                                                                                           \
        if ((a) != (b)) {                                                                          \
            return (a) < (b) ? -1 : 1;                                                             \
        }                                                                                          \
    } while (0)

static int count_bits(uint64_t bits) {
    int count = 0;
    for (; bits; bits &= bits - 1) {
        count++;
    }
    return count;
}

static int compare_tightness(const lw_standing *a, const lw_standing *b) {
    /* As unsigned, the -1 of a count past the cap comes last. */
    PREFER_LOWER((uint64_t)a->figures.routes, (uint64_t)b->figures.routes);
    PREFER_LOWER(count_bits(a->bypassed), count_bits(b->bypassed));
    PREFER_LOWER(a->shortcut, b->shortcut);
    PREFER_LOWER(a->unintended, b->unintended);
    if (a->figures.routes < 0) {
        PREFER_LOWER(a->figures.wins, b->figures.wins);
    }
    return 0;
}

int lw_compare_standings(lw_aim aim, const lw_standing *a, const lw_standing *b) {
    if (aim == LW_TIGHTER) {
        return compare_tightness(a, b);
    }
    PREFER_LOWER(!a->figures.shortest, !b->figures.shortest);
    double sign = aim == LW_EASIER ? 1 : -1;
    PREFER_LOWER(sign * a->figures.difficulty, sign * b->figures.difficulty);
    return 0;
}

static int distance_moved(const lw_revision *revision) {
    int distance = 0;
    for (int i = 0; i < revision->change_count; i++) {
        const lw_change *change = &revision->changes[i];
        if (change->type == LW_CHANGE_MOVE) {
            distance += abs(change->to.x - change->from.x) + abs(change->to.y - change->from.y);
        }
    }
    return distance;
}

static int compare_revisions(lw_aim aim, const lw_revision *a, const lw_revision *b) {
    PREFER_LOWER(lw_compare_standings(aim, &a->standing, &b->standing), 0);
    PREFER_LOWER(compare_tightness(&a->standing, &b->standing), 0);
    PREFER_LOWER(a->change_count, b->change_count);
    PREFER_LOWER(a->weight, b->weight);
    PREFER_LOWER(!a->familiar, !b->familiar);
    PREFER_LOWER(a->standing.figures.wins, b->standing.figures.wins);
    PREFER_LOWER(distance_moved(a), distance_moved(b));
    PREFER_LOWER(a->serial, b->serial);
    return 0;
}

bool lw_revision_precedes(lw_aim aim, const lw_revision *a, const lw_revision *b) {
    return compare_revisions(aim, a, b) < 0;
}
