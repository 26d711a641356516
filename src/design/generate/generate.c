/* Many levels at once. Each has random numbers of its own, so neither threads nor shards change it.
 */
#include "design/generate/search.h"

#include "base/buffer.h"
#include "base/memory.h"
#include "base/parallel.h"

#include <stdlib.h>
#include <string.h>

enum {
    MOST_ATTEMPTS = 500, /* for one level; fewer for long loops, whose solves cost more */
    ATTEMPTS_BEFORE_BUDGET = 30,
    LOOP_THAT_NEEDS_BUDGET = 7,
    LONGEST_CHEAP_LOOP = 11,
    ATTEMPTS_FOR_EFFORT = 12,
    MOST_REMAKES = 30, /* of a level that repeats an earlier one */
};

typedef struct slot {
    lw_generated_level made;
    lw_status status;
    lw_error error;
    uint64_t tried;
} slot;

typedef struct generator {
    lw_recipe recipe;
    lw_job *job;
    slot *slots;
    uint64_t *fingerprints; /* of the slots */
    size_t count;
    atomic_size_t done, first_failure;
} generator;

static void release_level(lw_generated_level *made) {
    lw_level_destroy(made->level);
    lw_free(made->text);
    *made = (lw_generated_level){.number = made->number};
}

static lw_status give_up(const lw_recipe *recipe, lw_failure failure, lw_error *error) {
    static const char *const reasons[] = {
        [LW_LACKS_RUN] = "no board had a winning run of that length; try a larger map",
        [LW_LACKS_PART] = "played no part in any run; try a longer solution or a larger map",
        [LW_LACKS_ONE_WAY] = "every board had a shorter win or a second route; try a larger map, "
                             "a shorter solution or fewer commands",
        [LW_LACKS_NEED] = "was never needed; it may not matter at this length or in this mode, or "
                          "without some other kind",
        [LW_LACKS_SUBSTANCE] = "every level was trivial; try a longer solution",
        [LW_LACKS_DIFFICULTY] = "no level had that difficulty; try another length of solution",
        [LW_LACKS_NOVELTY] =
            "every level repeated an earlier one; try a larger map or fewer levels",
    };
    const char *quote = failure.kind ? "'" : "";
    return lw_fail(error, LW_E_GAVE_UP, "gave up on a level of %d %s: %s%s%s%s%s", recipe->length,
                   recipe->options.mode == LW_MODE_LOOP ? "commands" : "steps", quote,
                   failure.kind ? failure.kind->name : "", quote, failure.kind ? " " : "",
                   reasons[failure.lack]);
}

static int attempts_allowed(const lw_recipe *recipe) {
    bool loops = recipe->options.mode == LW_MODE_LOOP;
    int excess = loops ? LW_MAX(recipe->length - LONGEST_CHEAP_LOOP, 0) : 0;
    return MOST_ATTEMPTS / LW_MAX(excess * excess, 1);
}

/* Given time, some loop wanders into a win on almost any small map. A budget takes the time away,
 * but a level that needs none is the better one, so it is the last resort. */
static bool resorts_to_budget(const lw_recipe *recipe, int failed_attempts) {
    return recipe->options.mode == LW_MODE_LOOP && !lw_draft_get(recipe->base, "budget", 0) &&
           (recipe->length >= LOOP_THAT_NEEDS_BUDGET || failed_attempts >= ATTEMPTS_BEFORE_BUDGET);
}

/* Makes attempts until enough have succeeded, and keeps the best. */
static lw_status search(generator *g, size_t index, lw_attempt *attempt, lw_board *best) {
    int effort = g->recipe.options.effort;
    int allowed = attempts_allowed(&g->recipe);
    lw_failure furthest = {LW_LACKS_RUN, NULL};
    for (int i = 0, found = 0; found < effort && i < allowed; i++) {
        if (atomic_load(&g->first_failure) < index) {
            return LW_NO;
        }
        attempt->budgeted |= !found && resorts_to_budget(&g->recipe, i);
        lw_board board;
        lw_failure failure;
        lw_status status = lw_find_board(attempt, &board, &failure);
        if (status == LW_OK) {
            status = lw_finish_board(attempt, &board, &failure);
        }
        if (status == LW_OK && !found++) {
            allowed = i + 1 + (effort - 1) * LW_MAX(ATTEMPTS_FOR_EFFORT, i);
        }
        if (status == LW_OK && (!best->draft || board.score > best->score)) {
            lw_board_release(best);
            *best = board;
            continue;
        }
        lw_board_release(&board);
        if (status > LW_NO) {
            return status;
        }
        furthest = failure.lack >= furthest.lack ? failure : furthest;
    }
    return best->draft ? LW_OK : give_up(&g->recipe, furthest, attempt->error);
}

static lw_status write_new_level(generator *g, size_t index, int remake, lw_job *job) {
    slot *s = &g->slots[index];
    uint64_t stream = (uint64_t)remake * LW_MAX_GENERATED + (uint64_t)s->made.number;
    lw_attempt attempt = {.recipe = &g->recipe,
                          .random = lw_random_stream(g->recipe.options.seed, stream),
                          .job = job,
                          .budgeted = g->recipe.options.tight_budget,
                          .error = &s->error,
                          .events = {.without_looks = true}};
    attempt.taste = lw_choose_taste(&attempt.random);
    lw_board best = {0};
    lw_status status = search(g, index, &attempt, &best);
    if (status == LW_OK) {
        status = lw_publish_board(&attempt, &best, &s->made.text);
    }
    s->tried += attempt.tried;
    lw_board_release(&best);
    lw_events_release(&attempt.events);
    return status;
}

static lw_status make_level(generator *g, size_t index, int remake) {
    slot *s = &g->slots[index];
    lw_job job;
    lw_job_begin_part(&job, g->job, 1, 0);
    release_level(&s->made);
    if (g->recipe.options.made && !remake) {
        const char *text = g->recipe.options.made[s->made.number];
        s->made.text = lw_duplicate(text, strlen(text) + 1);
        LW_TRY(s->made.text ? LW_OK : lw_fail_memory(&s->error));
    } else {
        LW_TRY(write_new_level(g, index, remake, &job));
    }
    LW_TRY(lw_level_read(g->recipe.registry, s->made.text, strlen(s->made.text), &s->made.level,
                         &s->error));
    int near_misses = 0;
    lw_status status =
        lw_measure_level(s->made.level, &job, &s->made.difficulty, &near_misses, &s->error);
    return status == LW_NO
               ? lw_fail(&s->error, LW_E_BAD_VALUE, "level %d cannot be won", s->made.number + 1)
               : status;
}

static void make_in_parallel(void *user, size_t index, int thread) {
    (void)thread;
    generator *g = user;
    if (atomic_load(&g->first_failure) < index) {
        return;
    }
    g->slots[index].status = make_level(g, index, 0);
    size_t first = atomic_load(&g->first_failure);
    while (g->slots[index].status != LW_OK && index < first &&
           !atomic_compare_exchange_weak(&g->first_failure, &first, index)) {
    }
    lw_job_report(g->job, "levels", (double)(atomic_fetch_add(&g->done, 1) + 1) / (double)g->count);
}

/* Remakes a level for as long as it repeats an earlier one. */
static lw_status make_novel(generator *g, size_t index) {
    slot *s = &g->slots[index];
    for (int remake = 1; remake <= MOST_REMAKES; remake++) {
        g->fingerprints[index] = lw_draft_fingerprint(lw_level_draft(s->made.level));
        size_t first = 0;
        while (g->fingerprints[first] != g->fingerprints[index]) {
            first++;
        }
        if (first == index) {
            return LW_OK;
        }
        LW_TRY(make_level(g, index, remake));
    }
    return give_up(&g->recipe, (lw_failure){LW_LACKS_NOVELTY, NULL}, &s->error);
}

/* Hands over the levels up to the first that failed. A shard cannot see the levels of the others,
 * so it leaves repeats for whoever joins them. */
static lw_status collect(generator *g, lw_generated *generated, lw_error *error) {
    lw_status status = LW_OK;
    for (size_t i = 0; i < g->count && status == LW_OK; i++) {
        slot *s = &g->slots[i];
        status = s->status;
        if (status == LW_OK && g->recipe.options.shards == 1) {
            status = make_novel(g, i);
        }
        generated->tried += s->tried;
        if (status == LW_OK) {
            generated->items[generated->count++] = s->made;
            s->made = (lw_generated_level){0};
        } else if (status == LW_NO) {
            status = lw_job_fail(g->job, error);
        } else if (error) {
            *error = s->error;
        }
    }
    return status;
}

static lw_status make_all(generator *g, lw_generated *generated, lw_error *error) {
    const lw_generate_options *options = &g->recipe.options;
    g->count = (size_t)((options->count - options->shard + options->shards) / options->shards);
    g->slots = calloc(g->count + 1, sizeof *g->slots);
    g->fingerprints = calloc(g->count + 1, sizeof *g->fingerprints);
    generated->items = calloc(g->count + 1, sizeof *generated->items);
    if (!g->slots || !g->fingerprints || !generated->items) {
        return lw_fail_memory(error);
    }
    for (size_t i = 0; i < g->count; i++) {
        g->slots[i].made.number = (int)i * options->shards + options->shard - 1;
        g->slots[i].status = LW_NO; /* until it is begun */
    }
    atomic_init(&g->first_failure, SIZE_MAX);
    lw_job_report(g->job, "levels", 0);
    lw_parallel_for(g->job, g->job->options.threads, g->count, make_in_parallel, g);
    return collect(g, generated, error);
}

lw_status lw_generate(const lw_registry *registry, const lw_generate_options *options, lw_job *job,
                      lw_generated *generated, lw_error *error) {
    *generated = (lw_generated){0};
    generator g = {.job = job};
    lw_status status = lw_recipe_prepare(registry, options, &g.recipe, error);
    if (status == LW_OK) {
        status = make_all(&g, generated, error);
    }
    for (size_t i = 0; g.slots && i < g.count; i++) {
        release_level(&g.slots[i].made);
    }
    free(g.slots);
    free(g.fingerprints);
    lw_recipe_release(&g.recipe);
    return status;
}

void lw_generated_release(lw_generated *generated) {
    for (size_t i = 0; i < generated->count; i++) {
        release_level(&generated->items[i]);
    }
    free(generated->items);
    *generated = (lw_generated){0};
}
