/* Many levels at once. Each has random numbers of its own, so neither threads nor shards change it.
 */
#include "design/generate/candidate.h"

#include "base/buffer.h"
#include "base/memory.h"
#include "base/parallel.h"
#include "design/judge.h"

#include <stdlib.h>
#include <string.h>

enum {
    MOST_ATTEMPTS = 500, /* for one level; fewer for long loops, whose solves cost more */
    ATTEMPTS_BEFORE_BUDGET = 30,
    ATTEMPTS_BEFORE_PRIZE = 60,
    LOOP_THAT_NEEDS_BUDGET = 7,
    LONGEST_CHEAP_LOOP = 11,
    ATTEMPTS_FOR_A_RUN = 100, /* if none of these has even a winning run, no more are made */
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
    uint64_t *fingerprints; /* of the levels handed over */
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
        [LW_LACKS_RUN] = "no map had a winning run of that length; try a larger map",
        [LW_LACKS_PART] = "played no part in any run; try a longer solution or a larger map",
        [LW_LACKS_ONE_ROUTE] = "every map had a shorter win or a second route; try a larger map, "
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

/* An exit is one cell to reach, which some kinds cannot matter to. Several things to collect ask
 * more of a run, and bring in no actor. */
static const lw_kind *prize_for(const lw_recipe *recipe) {
    for (int i = 0; i < lw_registry_count(recipe->registry); i++) {
        const lw_kind *kind = lw_registry_kind(recipe->registry, i);
        const lw_kind *goal = kind->category == LW_ITEM ? lw_goal_of(recipe->registry, kind) : NULL;
        if (goal && !lw_recipe_rules_out(recipe, kind) && !lw_recipe_rules_out(recipe, goal)) {
            return kind;
        }
    }
    return NULL;
}

/* Makes attempts until enough have succeeded, and keeps the best. */
static lw_status search(generator *g, size_t index, lw_attempt *attempt, lw_candidate *best) {
    int effort = g->recipe.options.effort;
    int allowed = attempts_allowed(&g->recipe);
    lw_failure furthest = {LW_LACKS_RUN, NULL};
    for (int i = 0, found = 0; found < effort && i < allowed; i++) {
        if (atomic_load(&g->first_failure) < index) {
            return LW_NO;
        }
        if (!found && i == ATTEMPTS_FOR_A_RUN && furthest.lack == LW_LACKS_RUN) {
            break;
        }
        attempt->budgeted |= !found && resorts_to_budget(&g->recipe, i);
        if (!found && i == LW_MIN(ATTEMPTS_BEFORE_PRIZE, allowed / 2) && g->recipe.materials.exit) {
            attempt->prize = prize_for(&g->recipe);
        }
        lw_candidate candidate;
        lw_failure failure;
        lw_status status = lw_find_candidate(attempt, &candidate, &failure);
        if (status == LW_OK) {
            status = lw_finish_candidate(attempt, &candidate, &failure);
        }
        if (status == LW_OK && !found++) {
            allowed = i + 1 + (effort - 1) * LW_MAX(ATTEMPTS_FOR_EFFORT, i);
        }
        if (status == LW_OK && (!best->draft || candidate.score > best->score)) {
            lw_candidate_release(best);
            *best = candidate;
            continue;
        }
        lw_candidate_release(&candidate);
        if (status > LW_NO) {
            return status;
        }
        furthest = failure.lack >= furthest.lack ? failure : furthest;
    }
    return best->draft ? LW_OK : give_up(&g->recipe, furthest, attempt->error);
}

static lw_status publish(lw_attempt *attempt, const lw_candidate *best, lw_generated_level *made) {
    lw_draft *draft = NULL;
    lw_status status = lw_publish_candidate(attempt, best, &draft);
    if (status == LW_OK) {
        made->difficulty = best->difficulty;
        made->text = lw_draft_write_plain(draft);
        status = made->text ? lw_level_create(draft, &made->level, attempt->error)
                            : lw_fail_memory(attempt->error);
    }
    lw_draft_destroy(draft);
    return status;
}

/* After LW_STOPPED the slot still has the best that was finished, if any was. */
static lw_status make_new_level(generator *g, size_t index, int remake, lw_job *job) {
    slot *s = &g->slots[index];
    uint64_t stream = (uint64_t)remake * LW_MAX_GENERATED + (uint64_t)s->made.number;
    lw_attempt attempt = {.recipe = &g->recipe,
                          .random = lw_random_stream(g->recipe.options.seed, stream),
                          .job = job,
                          .budgeted = g->recipe.options.tight_budget,
                          .error = &s->error,
                          .events = {.without_looks = true}};
    attempt.weights = lw_choose_weights(&attempt.random);
    lw_candidate best = {0};
    lw_status status = search(g, index, &attempt, &best);
    if (best.draft && status != LW_INVALID) {
        lw_status published = publish(&attempt, &best, &s->made);
        status = published == LW_OK ? status : published;
    }
    s->tried += attempt.tried;
    lw_candidate_release(&best);
    lw_events_release(&attempt.events);
    return status;
}

static lw_status take_made_level(const lw_recipe *recipe, slot *s, lw_job *job) {
    const char *text = recipe->options.made[s->made.number];
    s->made.text = lw_duplicate(text, strlen(text) + 1);
    LW_TRY(s->made.text ? LW_OK : lw_fail_memory(&s->error));
    LW_TRY(lw_level_read(recipe->registry, text, strlen(text), &s->made.level, &s->error));
    lw_ways ways = {0};
    lw_status status = lw_ways_list(s->made.level, LW_MAX_WAYS, job, &ways, &s->error);
    if (status == LW_OK) {
        status =
            lw_measure_difficulty(s->made.level, &ways, job, &s->made.difficulty, NULL, &s->error);
    }
    lw_ways_release(&ways);
    return status == LW_NO
               ? lw_fail(&s->error, LW_E_BAD_VALUE, "level %d cannot be won", s->made.number + 1)
               : status;
}

static lw_status make_level(generator *g, size_t index, int remake) {
    slot *s = &g->slots[index];
    lw_job job;
    lw_job_begin_part(&job, g->job, 1, 0);
    release_level(&s->made);
    if (!g->recipe.options.made || remake) {
        return make_new_level(g, index, remake, &job);
    }
    lw_status status = take_made_level(&g->recipe, s, &job);
    if (status != LW_OK) {
        release_level(&s->made);
    }
    return status;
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

static bool is_novel(const generator *g, const lw_generated *kept, const lw_level *level) {
    uint64_t fingerprint = g->fingerprints[kept->count] =
        lw_draft_fingerprint(lw_level_draft(level));
    size_t first = 0;
    while (g->fingerprints[first] != fingerprint) {
        first++;
    }
    /* A shard cannot see the levels of the others, so it leaves repeats for whoever joins them. */
    return first == kept->count || g->recipe.options.shards > 1;
}

/* Hands over the levels up to the first that failed, remaking any that repeats an earlier one. If
 * it was the job that stopped, those that other threads had finished follow. */
static lw_status collect(generator *g, lw_generated *generated, lw_error *error) {
    lw_status status = LW_OK;
    for (size_t i = 0; i < g->count && (status == LW_OK || lw_job_stop_code(g->job)); i++) {
        slot *s = &g->slots[i];
        for (int remake = 1; s->made.level && !is_novel(g, generated, s->made.level); remake++) {
            release_level(&s->made);
            s->status = remake <= MOST_REMAKES
                            ? make_level(g, i, remake)
                            : give_up(&g->recipe, (lw_failure){LW_LACKS_NOVELTY, NULL}, &s->error);
        }
        generated->tried += s->tried;
        if (s->made.level) {
            generated->items[generated->count++] = s->made;
            s->made = (lw_generated_level){0};
        }
        if (status == LW_OK && s->status != LW_OK) {
            status = s->status == LW_NO ? lw_job_fail(g->job, &s->error) : s->status;
            if (error) {
                *error = s->error;
            }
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
    int threads = g->recipe.thread_safe ? g->job->options.threads : 1;
    lw_parallel_for(g->job, threads, g->count, make_in_parallel, g);
    return collect(g, generated, error);
}

lw_status lw_generate(const lw_registry *registry, const lw_generate_options *options, lw_job *job,
                      lw_generated *generated, lw_error *error) {
    *generated = (lw_generated){0};
    generator g = {.job = job};
    lw_status status = lw_recipe_prepare(registry, options, job, &g.recipe, error);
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
