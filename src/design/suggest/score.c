#include "design/suggest/score.h"

#include "base/memory.h"
#include "design/difficulty/difficulty.h"
#include "design/judge.h"
#include "design/suggest/shortest_walks.h"

#include <stdlib.h>

lw_status lw_score_make(lw_score *score, const lw_level *level, const lw_ways *ways, lw_aim aim,
                        lw_job *job, lw_error *error) {
    const lw_level_info *info = lw_level_about(level);
    bool walks = info->mode == LW_MODE_WALK;
    size_t intended = info->solution_count ? 0 : 1;
    for (size_t i = 0; i < ways->count; i++) {
        intended += ways->items[i].intended;
    }
    *score = (lw_score){.figures = {.routes = lw_ways_total(ways),
                                    .wins = ways->wins,
                                    .shortest = ways->shortest,
                                    .difficulty = -1,
                                    .shortcut = lw_ways_shortcut(ways)},
                        .unintended = ways->capped ? SIZE_MAX : ways->count - intended,
                        .wins = ways->wins,
                        .length = walks ? lw_active_steps(level, ways->items[0].commands)
                                        : ways->items[0].run.route_length};
    bool counts = walks && (aim == LW_HARDER || (aim == LW_TIGHTER && score->figures.shortcut));
    return counts ? lw_count_shortest_walks(lw_level_model(level), ways->shortest, job,
                                            &score->wins, error)
                  : LW_OK;
}

lw_status lw_figures_rate(lw_figures *figures, const lw_level *level, const lw_ways *ways,
                          lw_job *job, lw_error *error) {
    lw_difficulty difficulty;
    LW_TRY(lw_rate_difficulty(level, ways, job, &difficulty, error));
    figures->difficulty = difficulty.score;
    figures->reasoning = difficulty.reasoning;
    figures->guesswork = difficulty.guesswork;
    return LW_OK;
}

lw_status lw_score_rate(lw_score *score, const lw_level *level, const lw_ways *ways, lw_job *job,
                        lw_error *error) {
    LW_TRY(lw_figures_rate(&score->figures, level, ways, job, error));
    return lw_judge_trivial(level, ways, job, &score->trivial, error);
}

lw_status lw_score_audit(lw_score *score, const lw_level *level, const lw_ways *ways, lw_job *job,
                         lw_error *error) {
    for (int i = 0; i < lw_level_about(level)->required_count; i++) {
        const lw_requirement *entry = &lw_level_about(level)->required[i];
        score->absent |= (uint64_t)(lw_missing_kinds(level, entry) != NULL) << i % 64;
        lw_status status = lw_find_bypass(level, ways, entry, job, NULL, error);
        if (status > LW_NO) {
            return status;
        }
        score->bypassed |= (uint64_t)(status == LW_OK) << i % 64;
    }
    return LW_OK;
}

bool lw_is_tight(const lw_score *score) {
    return !score->unintended && !score->bypassed;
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

static int compare_tightness(const lw_score *a, const lw_score *b) {
    /* The stories of a shortcut are not the level's, so their number is no measure of it. */
    PREFER_LOWER(a->figures.shortcut, b->figures.shortcut);
    if (a->figures.shortcut) {
        return count_bits(a->bypassed) - count_bits(b->bypassed);
    }
    /* As unsigned, the -1 of a count past the cap comes last. */
    PREFER_LOWER((uint64_t)a->figures.routes, (uint64_t)b->figures.routes);
    PREFER_LOWER(count_bits(a->bypassed), count_bits(b->bypassed));
    PREFER_LOWER(a->unintended, b->unintended);
    if (a->figures.routes < 0) {
        PREFER_LOWER(a->figures.wins, b->figures.wins);
    }
    return 0;
}

int lw_compare_scores(lw_aim aim, const lw_score *a, const lw_score *b) {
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
    PREFER_LOWER(lw_compare_scores(aim, &a->score, &b->score), 0);
    PREFER_LOWER(compare_tightness(&a->score, &b->score), 0);
    if (a->score.figures.shortcut) {
        PREFER_LOWER(a->score.wins, b->score.wins);
    }
    PREFER_LOWER(a->change_count, b->change_count);
    PREFER_LOWER(a->weight, b->weight);
    PREFER_LOWER(!a->familiar, !b->familiar);
    PREFER_LOWER(a->score.figures.wins, b->score.figures.wins);
    PREFER_LOWER(distance_moved(a), distance_moved(b));
    PREFER_LOWER(a->serial, b->serial);
    return 0;
}

bool lw_revision_precedes(lw_aim aim, const lw_revision *a, const lw_revision *b) {
    return compare_revisions(aim, a, b) < 0;
}
