#include "design/curate/profile.h"

#include "base/memory.h"
#include "design/census.h"
#include "design/difficulty/difficulty.h"
#include "design/judge.h"
#include "design/tasks.h"

#include <stdlib.h>
#include <string.h>

typedef struct survey {
    const lw_pack *pack;
    const lw_registry *registry;
    const lw_registry *kinds;
    lw_profile *profiles;
} survey;

static bool is_same_idea(const lw_registry *registry, const lw_kind *a, const lw_kind *b) {
    return a == b || (a->turn && b->turn) ||
           (lw_companion_of(registry, a) == b && lw_companion_of(registry, b) == a);
}

static void note_kind(const lw_registry *registry, const lw_kind *own, lw_profile *profile) {
    const lw_kind *kind = lw_registry_find(registry, own->name);
    if (!kind) {
        return;
    }
    bool is_plain_enemy =
        kind->category == LW_ACTOR && !kind->companion && lw_goal_of(registry, kind);
    bool is_idea = !is_plain_enemy && !(kind->flags & LW_WAY_OUT);
    for (int i = 0; i < lw_registry_count(registry); i++) {
        const lw_kind *other = lw_registry_kind(registry, i);
        if (other == kind) {
            lw_kind_set_add(&profile->mechanics, i);
        }
        if (is_idea && is_same_idea(registry, kind, other)) {
            profile->idea_count += !lw_kind_set_has(&profile->ideas, i);
            lw_kind_set_add(&profile->ideas, i);
            is_idea = false;
        }
    }
}

static void note_kinds(const lw_registry *registry, const lw_materials *materials,
                       lw_commands solution, lw_profile *profile) {
    const lw_level_info *info = lw_level_about(profile->level);
    lw_census census = lw_take_census(profile->level);
    for (int i = 0; i < census.count; i++) {
        if (census.kinds[i] != materials->hero) {
            note_kind(registry, census.kinds[i], profile);
        }
    }
    for (size_t i = 0; i < solution.count; i++) {
        const lw_kind *command = info->palette[solution.items[i]].kind;
        bool is_plain = command->turn == 0 &&
                        lw_is_default_command(lw_draft_registry(lw_level_draft(profile->level)),
                                              info->mode, command);
        if (!is_plain) {
            note_kind(registry, command, profile);
        }
    }
}

/* Nothing here changes when the level is turned or mirrored. */
static void measure_shape(const lw_way *way, lw_mode mode, int shape[LW_SHAPE_MEASURES]) {
    if (!way->run.route_length) {
        shape[1] = (int)LW_MIN(way->run.tally.ticks / 2,
                               24); /* with no hero, a solution has only a length */
        return;
    }
    int bends = 0;
    int reversals = 0;
    for (size_t i = 2; i < way->run.route_length; i++) {
        lw_cell from = way->run.route[i - 2];
        bends += from.x != way->run.route[i].x && from.y != way->run.route[i].y;
        reversals += lw_same_cell(from, way->run.route[i]);
    }
    lw_cell first = way->run.route[0];
    lw_cell last = way->run.route[way->run.route_length - 1];
    int64_t measures[LW_SHAPE_MEASURES] = {
        mode == LW_MODE_LOOP ? (int64_t)way->commands.count * 2 : 0,
        (int64_t)way->run.route_length / 2,
        (int64_t)bends * 12 / (int64_t)way->run.route_length,
        (int64_t)reversals * 2,
        abs(last.x - first.x) + abs(last.y - first.y),
        way->run.tally.ticks + 1 - (int64_t)way->run.route_length,
    };
    for (int i = 0; i < LW_SHAPE_MEASURES; i++) {
        shape[i] = (int)LW_MIN(measures[i], 24);
    }
}

static lw_status describe(const survey *s, const lw_level *level, const lw_ways *ways,
                          lw_profile *profile, lw_job *job, lw_error *error) {
    const lw_level_info *info = lw_level_about(level);
    profile->winnable = true;
    profile->fingerprint = lw_draft_fingerprint(lw_level_draft(profile->level));
    profile->routes = lw_ways_total(ways);
    profile->length = ways->shortest;
    lw_materials materials;
    LW_TRY(lw_learn_materials(level, job, &materials, error));
    note_kinds(s->kinds, &materials,
               info->solution_count ? info->solutions[0] : ways->items[0].commands, profile);
    measure_shape(&ways->items[0], info->mode, profile->shape);

    LW_TRY(lw_rate_difficulty(level, ways, job, &profile->difficulty, error));

    lw_check_report report;
    lw_status status = lw_check(profile->level, NULL, job, &report, error);
    lw_check_release(&report);
    profile->passes_check = status == LW_OK;
    return status;
}

static lw_status profile_level(void *user, size_t index, lw_job *job, lw_error *error) {
    const survey *s = user;
    lw_profile *profile = &s->profiles[index];
    lw_error cause;
    if (lw_pack_load(s->pack, (int)index, s->registry, &profile->level, &cause) != LW_OK) {
        return lw_fail(error, cause.code, "%.100s: %.200s", lw_pack_level(s->pack, (int)index).file,
                       cause.message);
    }
    if (lw_level_model(profile->level)->no_verdict) {
        return LW_OK;
    }
    lw_ways ways = {0};
    lw_status status = lw_ways_find(profile->level, LW_MAX_WAYS, job, &ways, error);
    if (status == LW_OK) {
        status = describe(s, profile->level, &ways, profile, job, error);
    }
    lw_ways_release(&ways);
    profile->is_known = status <= LW_NO;
    return status == LW_NO ? LW_OK : status;
}

/* A first level that cannot be read is reported when its turn comes. */
static lw_draft *hold_kinds(const lw_pack *pack, const lw_registry *registry) {
    const char *text = lw_pack_level(pack, 0).text;
    lw_draft *first = NULL;
    lw_status status =
        text ? lw_draft_read(registry, text, strlen(text), &first, NULL) : LW_INVALID;
    return status == LW_INVALID ? lw_draft_create(registry) : first;
}

lw_status lw_profile_pack(const lw_pack *pack, const lw_registry *registry, lw_job *job,
                          lw_profiles *profiles, lw_error *error) {
    int count = lw_pack_about(pack).level_count;
    *profiles = (lw_profiles){.items = calloc((size_t)count + 1, sizeof(lw_profile)),
                              .kinds = hold_kinds(pack, registry)};
    if (!profiles->items || !profiles->kinds) {
        return lw_fail_memory(error);
    }
    profiles->count = count;
    survey s = {pack, registry, lw_draft_registry(profiles->kinds), profiles->items};
    lw_tasks tasks = {.count = (size_t)count,
                      .run = profile_level,
                      .user = &s,
                      .threads =
                          lw_registry_ruleset(registry)->thread_safe ? job->options.threads : 1,
                      .stage = "solving",
                      .to = 1};
    return lw_run_tasks(&tasks, job, error);
}

void lw_profiles_release(lw_profiles *profiles) {
    for (int i = 0; i < profiles->count; i++) {
        lw_level_destroy(profiles->items[i].level);
    }
    free(profiles->items);
    lw_draft_destroy(profiles->kinds);
    *profiles = (lw_profiles){0};
}
