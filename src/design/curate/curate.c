/* Picking levels from a pool, putting them in order, and dividing them into chapters. */
#include "design/curate/profile.h"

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
    AGAINST_EXTRA_ROUTE = 8,
    MOST_EXTRA_ROUTES = 10,
    IDEAS_IN_A_TITLE = 3,
};

typedef struct entrant {
    const lw_profile *profile;
    int number; /* in the pool */
    int distance;
} entrant;

typedef struct curator {
    const lw_pack *pool;
    const lw_registry *registry;
    lw_job *job;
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
        const lw_profile *profile = &profiles->items[i];
        bool fit = profile->passes_check;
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
    return (int)lround(profile->difficulty * 10);
}

static int distance_between(const lw_profile *a, const lw_profile *b) {
    int distance = abs(tenths(a) - tenths(b));
    for (int i = 0; i < LW_SHAPE_MEASURES; i++) {
        distance += abs(a->shape[i] - b->shape[i]);
    }
    return distance;
}

static int variety(const curator *c, const entrant *e) {
    const lw_profile *profile = e->profile;
    int novelty = 0;
    for (int i = 0; profile->idea_count && i < lw_registry_count(c->registry); i++) {
        novelty += lw_kind_set_has(&profile->ideas, i) ? FOR_NEW_IDEA / (1 + c->uses[i]) : 0;
    }
    int64_t extra_routes = profile->routes < 0 ? MOST_EXTRA_ROUTES : profile->routes - 1;
    return novelty / LW_MAX(profile->idea_count, 1) + e->distance -
           AGAINST_EXTRA_ROUTE * (int)LW_MIN(extra_routes, MOST_EXTRA_ROUTES);
}

static int ease(const curator *c, const entrant *e) {
    (void)c;
    return -(int)lround(e->profile->difficulty * 100);
}

static void settle(curator *c, int place, int chosen) {
    entrant taken = c->entrants[chosen];
    c->entrants[chosen] = c->entrants[place];
    c->entrants[place] = taken;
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

/* Keeps `count` entrants, each time the one with the most merit that need not wait. There always is
 * one: a level that is waited for has fewer ideas than the one that waits. */
static bool arrange(curator *c, int count, int (*merit)(const curator *c, const entrant *e)) {
    c->alone = c->met_alone = (lw_kind_set){0};
    for (int i = 0; i < c->count; i++) {
        add_if_alone(&c->alone, c->entrants[i].profile);
    }
    for (int place = 0; place < count && !lw_job_should_stop(c->job); place++) {
        int best = place;
        int best_merit = INT_MIN;
        for (int i = place; i < c->count; i++) {
            int own = must_wait(c, c->entrants[i].profile) ? INT_MIN : merit(c, &c->entrants[i]);
            if (own > best_merit) {
                best = i;
                best_merit = own;
            }
        }
        settle(c, place, best);
    }
    c->count = count;
    return !lw_job_should_stop(c->job);
}

static bool put_in_order(curator *c) {
    for (int i = 0; i < c->count; i++) {
        c->awaits_plain |= !c->entrants[i].profile->idea_count;
    }
    return arrange(c, c->count, ease);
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

static lw_status fill_pack(const curator *c, int chapter_size, lw_pack *pack, lw_error *error) {
    LW_TRY(lw_pack_set(pack, "title", lw_pack_about(c->pool).title, error));
    int chapters = LW_MIN(LW_MAX((c->count + chapter_size / 2) / chapter_size, 1), LW_MAX_CHAPTERS);
    lw_kind_set met = {0};
    for (int i = 0; i < chapters; i++) {
        LW_TRY(add_chapter(c, c->count * i / chapters, c->count * (i + 1) / chapters, &met, pack,
                           error));
    }
    return LW_OK;
}

static lw_status choose(curator *c, const lw_profiles *profiles, const lw_curate_options *options,
                        lw_pack **pack, lw_error *error) {
    c->entrants = calloc((size_t)profiles->count + 1, sizeof *c->entrants);
    *pack = lw_pack_create();
    if (!c->entrants || !*pack) {
        return lw_fail_memory(error);
    }
    admit(c, profiles);
    int count = options->count ? options->count : c->count;
    if (!count || count > c->count) {
        return LW_NO;
    }
    if (!arrange(c, count, variety) || !put_in_order(c)) {
        return lw_job_fail(c->job, error);
    }
    int chapter_size = options->chapter_size ? options->chapter_size : DEFAULT_CHAPTER_SIZE;
    return fill_pack(c, LW_MIN(chapter_size, count), *pack, error);
}

lw_status lw_curate(const lw_pack *pool, const lw_registry *registry,
                    const lw_curate_options *options, lw_job *job, lw_pack **pack,
                    lw_error *error) {
    *pack = NULL;
    if (options->count < 0 || options->chapter_size < 0) {
        return lw_fail(error, LW_E_BAD_VALUE, "the count and the chapter size cannot be negative");
    }
    lw_profiles profiles;
    curator c = {.pool = pool, .registry = registry, .job = job};
    lw_status status = lw_profile_pack(pool, registry, job, &profiles, error);
    if (status == LW_OK) {
        status = choose(&c, &profiles, options, pack, error);
    }
    free(c.entrants);
    lw_profiles_release(&profiles);
    if (status != LW_OK) {
        lw_pack_destroy(*pack);
        *pack = NULL;
    }
    return status;
}
