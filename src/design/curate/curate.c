/* Picking levels from a pool, putting them in order, and dividing them into chapters. */
#include "design/curate/profile.h"
#include "design/difficulty/difficulty.h"

#include "base/buffer.h"
#include "base/memory.h"

#include <limits.h>
#include <math.h>
#include <stdlib.h>

enum {
    DEFAULT_CHAPTER_SIZE = 8,
    /* What a level adds to those already picked. */
    FOR_NEW_IDEA = 120, /* divided by one more than the levels that have the idea */
    MOST_DISTANCE = 40, /* from the nearest of them, in shape and difficulty */
    FOR_PUZZLE_WORTH = 3,
    AGAINST_EXTRA_ROUTE = 8,
    MOST_EXTRA_ROUTES = 10,
    IDEAS_IN_A_TITLE = 3,
};

typedef struct entrant {
    lw_profile *profile;
    int number; /* in the pool */
    int distance;
} entrant;

typedef struct curator {
    const lw_pack *pool;
    const lw_registry *registry;
    lw_job *job;       /* while it may still cut the picking short */
    entrant *entrants; /* those that are settled come first */
    int count;
    lw_kind_set alone;      /* ideas that some entrant has by itself */
    lw_kind_set met_alone;  /* the same, among those settled */
    int uses[LW_MAX_KINDS]; /* of each idea, among those settled */
    bool awaits_plain;      /* the first place is kept for a level with no idea */
} curator;

static void add_if_alone(lw_kind_set *set, const lw_profile *profile) {
    for (size_t i = 0; profile->idea_count == 1 && i < LW_COUNT_OF(set->words); i++) {
        set->words[i] |= profile->ideas.words[i];
    }
}

static void admit(curator *c, const lw_profiles *profiles) {
    for (int i = 0; i < profiles->count; i++) {
        lw_profile *profile = &profiles->items[i];
        bool fit = profile->is_known && profile->passes_check;
        for (int j = 0; fit && j < c->count; j++) {
            fit = c->entrants[j].profile->fingerprint != profile->fingerprint;
        }
        if (fit) {
            c->entrants[c->count++] = (entrant){profile, i, MOST_DISTANCE};
        }
    }
}

/* Every idea waits for a level with none, and a combination until each of its ideas that can be met
 * alone has been. */
static bool must_wait(const curator *c, const lw_profile *profile) {
    uint64_t unmet = 0;
    for (size_t i = 0; i < LW_COUNT_OF(c->alone.words); i++) {
        unmet |= profile->ideas.words[i] & c->alone.words[i] & ~c->met_alone.words[i];
    }
    return (profile->idea_count > 0 && c->awaits_plain) || (profile->idea_count > 1 && unmet);
}

static int tenths(const lw_profile *profile) {
    return (int)lround(profile->difficulty.score * 10);
}

static lw_mode mode_of(const lw_profile *profile) {
    return lw_level_about(profile->level)->mode;
}

static int distance_between(const lw_profile *a, const lw_profile *b) {
    if (mode_of(a) != mode_of(b)) {
        return MOST_DISTANCE;
    }
    int distance = abs(tenths(a) - tenths(b));
    for (int i = 0; i < LW_SHAPE_MEASURES; i++) {
        distance += abs(a->shape[i] - b->shape[i]);
    }
    return distance;
}

static int worth(const lw_profile *profile) {
    int64_t extra_routes = profile->routes < 0 ? MOST_EXTRA_ROUTES : profile->routes - 1;
    return (int)lround(FOR_PUZZLE_WORTH * lw_puzzle_worth(&profile->difficulty)) -
           AGAINST_EXTRA_ROUTE * (int)LW_MIN(extra_routes, MOST_EXTRA_ROUTES);
}

static int variety(const curator *c, const entrant *e) {
    const lw_profile *profile = e->profile;
    int novelty = 0;
    for (int i = 0; profile->idea_count && i < lw_registry_count(c->registry); i++) {
        novelty += lw_kind_set_has(&profile->ideas, i) ? FOR_NEW_IDEA / (1 + c->uses[i]) : 0;
    }
    return novelty / LW_MAX(profile->idea_count, 1) + e->distance + worth(profile);
}

static int ease(const curator *c, const entrant *e) {
    (void)c;
    return -(int)lround(e->profile->difficulty.score * 100);
}

static void swap(curator *c, int a, int b) {
    entrant kept = c->entrants[a];
    c->entrants[a] = c->entrants[b];
    c->entrants[b] = kept;
}

static void settle(curator *c, int place, int chosen) {
    swap(c, place, chosen);
    entrant taken = c->entrants[place];
    add_if_alone(&c->met_alone, taken.profile);
    c->awaits_plain &= taken.profile->idea_count > 0;
    for (int i = 0; i < LW_MAX_KINDS; i++) {
        c->uses[i] += lw_kind_set_has(&taken.profile->ideas, i);
    }
    for (int i = place + 1; i < c->count; i++) {
        entrant *e = &c->entrants[i];
        e->distance = LW_MIN(e->distance, distance_between(e->profile, taken.profile));
    }
}

/* Fills the places from `from` up to `to` out of the entrants up to `end`, each time with the one
 * of most merit that need not wait. There always is one: a level that is waited for has fewer ideas
 * than the one that waits. Returns where it got to. */
static int arrange(curator *c, int from, int to, int end,
                   int (*merit)(const curator *c, const entrant *e)) {
    c->alone = (lw_kind_set){0};
    for (int i = from; i < end; i++) {
        add_if_alone(&c->alone, c->entrants[i].profile);
    }
    for (int place = from; place < to; place++) {
        int best = place;
        int best_merit = INT_MIN;
        for (int i = place; i < end; i++) {
            int own = must_wait(c, c->entrants[i].profile) ? INT_MIN : merit(c, &c->entrants[i]);
            if (own > best_merit) {
                best = i;
                best_merit = own;
            }
        }
        settle(c, place, best);
        if (c->job && lw_job_should_stop(c->job)) {
            return place + 1;
        }
    }
    return to;
}

static bool has_plain_level(const curator *c, lw_mode mode) {
    bool found = false;
    for (int i = 0; i < c->count; i++) {
        found |= !c->entrants[i].profile->idea_count && mode_of(c->entrants[i].profile) == mode;
    }
    return found;
}

/* Difficulty cannot be compared between the modes, so each has a part of the pack to itself. Walks
 * come first, unless only a loop can open the pack with no idea. Returns where the second begins.
 */
static int put_in_order(curator *c) {
    bool loops_first = has_plain_level(c, LW_MODE_LOOP) && !has_plain_level(c, LW_MODE_WALK);
    lw_mode first = loops_first ? LW_MODE_LOOP : LW_MODE_WALK;
    int second = 0;
    for (int i = 0; i < c->count; i++) {
        if (mode_of(c->entrants[i].profile) == first) {
            swap(c, second++, i);
        }
    }
    c->met_alone = (lw_kind_set){0};
    c->awaits_plain = has_plain_level(c, first);
    arrange(c, 0, second, second, ease);
    c->awaits_plain = has_plain_level(c, loops_first ? LW_MODE_WALK : LW_MODE_LOOP);
    arrange(c, second, c->count, c->count, ease);
    return second;
}

/* A chapter is called after the ideas that it brings in. */
static lw_status add_chapter(const curator *c, int from, int to, lw_kind_set *met, lw_pack *pack,
                             lw_error *error) {
    int chapter = lw_pack_about(pack).chapter_count;
    lw_buffer title = {0};
    lw_buffer_format(&title, "Chapter %d", chapter + 1);
    for (int i = from, named = 0; i < to; i++) {
        for (int kind = 0; kind < lw_registry_count(c->registry); kind++) {
            const lw_kind *idea = lw_registry_kind(c->registry, kind);
            if (lw_kind_set_has(&c->entrants[i].profile->ideas, kind) &&
                !lw_kind_set_has(met, kind) && named++ < IDEAS_IN_A_TITLE) {
                lw_buffer_format(&title, "%s%s", named > 1 ? ", " : ": ",
                                 idea->turn ? "turning" : idea->name);
            }
            if (lw_kind_set_has(&c->entrants[i].profile->ideas, kind)) {
                lw_kind_set_add(met, kind);
            }
        }
    }
    lw_status status = title.failed ? lw_fail_memory(error)
                                    : lw_pack_add_chapter(pack, chapter, title.text, error);
    lw_buffer_release(&title);
    for (int i = from; i < to && status == LW_OK; i++) {
        lw_pack_entry entry = lw_pack_level(c->pool, c->entrants[i].number);
        status = lw_pack_add_level(pack, chapter, LW_PACK_END, entry.file, entry.text, error);
    }
    return status;
}

static lw_status add_chapters(const curator *c, int from, int to, int size, lw_kind_set *met,
                              lw_pack *pack, lw_error *error) {
    int count = to - from;
    int most = LW_MAX_CHAPTERS * count / c->count - (count < c->count);
    int chapters = count ? LW_MAX(LW_MIN((count + size / 2) / size, most), 1) : 0;
    for (int i = 0; i < chapters; i++) {
        LW_TRY(add_chapter(c, from + count * i / chapters, from + count * (i + 1) / chapters, met,
                           pack, error));
    }
    return LW_OK;
}

static lw_status hand_over_coverage(const curator *c, const lw_pack *pack, lw_coverage **coverage,
                                    lw_error *error) {
    lw_profiles picked = {.items = calloc((size_t)c->count, sizeof *picked.items),
                          .kinds = lw_draft_create(c->registry)};
    for (; picked.items && picked.count < c->count; picked.count++) {
        picked.items[picked.count] = *c->entrants[picked.count].profile;
        c->entrants[picked.count].profile->level = NULL;
    }
    lw_status status = picked.items && picked.kinds
                           ? lw_coverage_adopt(pack, &picked, coverage, error)
                           : lw_fail_memory(error);
    lw_profiles_release(&picked);
    return status;
}

/* A pool that was not all solved in time gives as many as it can. */
static lw_status choose(curator *c, const lw_profiles *profiles, bool is_whole,
                        const lw_curate_options *options, lw_pack **pack, lw_error *error) {
    c->entrants = calloc((size_t)profiles->count + 1, sizeof *c->entrants);
    *pack = lw_pack_create();
    if (!c->entrants || !*pack) {
        return lw_fail_memory(error);
    }
    c->registry = profiles->kinds ? lw_draft_registry(profiles->kinds) : c->registry;
    admit(c, profiles);
    for (int i = 0; !c->count && i < profiles->count && profiles->items[i].level; i++) {
        LW_TRY(lw_model_validate(lw_level_model(profiles->items[i].level), error));
    }
    if (!c->count || (is_whole && options->count > c->count)) {
        return LW_NO;
    }
    int count = options->count ? LW_MIN(options->count, c->count) : c->count;
    c->count = count = arrange(c, 0, count, c->count, variety);
    c->job = NULL;
    int second = put_in_order(c);
    int size = LW_MIN(options->chapter_size ? options->chapter_size : DEFAULT_CHAPTER_SIZE, count);
    lw_kind_set met = {0};
    LW_TRY(lw_pack_set(*pack, "title", lw_pack_about(c->pool).title, error));
    LW_TRY(add_chapters(c, 0, second, size, &met, *pack, error));
    LW_TRY(add_chapters(c, second, count, size, &met, *pack, error));
    return options->coverage ? hand_over_coverage(c, *pack, options->coverage, error) : LW_OK;
}

lw_status lw_curate(const lw_pack *pool, const lw_registry *registry,
                    const lw_curate_options *options, lw_job *job, lw_pack **pack,
                    lw_error *error) {
    *pack = NULL;
    if (options->count < 0 || options->chapter_size < 0) {
        return lw_fail(error, LW_E_BAD_VALUE, "the count and the chapter size cannot be negative");
    }
    lw_profiles profiles;
    curator c = {.pool = pool, .registry = registry};
    lw_status solved = lw_profile_pack(pool, registry, job, &profiles, error);
    c.job = solved == LW_OK ? job : NULL;
    lw_status status = solved == LW_INVALID
                           ? solved
                           : choose(&c, &profiles, solved == LW_OK, options, pack, error);
    free(c.entrants);
    lw_profiles_release(&profiles);
    if (status != LW_OK) {
        lw_pack_destroy(*pack);
        *pack = NULL;
    }
    if (solved == LW_OK && status == LW_OK && lw_job_stop_code(job) != LW_E_NONE) {
        return lw_job_fail(job, error);
    }
    return solved == LW_OK ? status : solved;
}
