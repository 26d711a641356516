/* Many levels at once. Each has random numbers of its own, so neither threads nor shards change it.
 */
#include "design/generate/candidate.h"

#include "base/memory.h"
#include "base/parallel.h"
#include "design/difficulty/difficulty.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_REMAKES = 30 }; /* of a level that repeats an earlier one */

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

static void note_difficulty(lw_generated_level *made, const lw_difficulty *difficulty) {
    made->difficulty = difficulty->score;
    made->reasoning = difficulty->reasoning;
    made->guesswork = difficulty->guesswork;
}

static lw_status publish(lw_attempt *attempt, const lw_candidate *best, lw_generated_level *made) {
    lw_draft *draft = NULL;
    lw_status status = lw_publish_candidate(attempt, best, made->number, &draft);
    if (status == LW_OK) {
        note_difficulty(made, &best->difficulty);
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
                          .error = &s->error,
                          .events = {.without_looks = true}};
    lw_candidate best = {0};
    lw_status status = lw_make_attempts(&attempt, &g->first_failure, index, &best);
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
        lw_difficulty difficulty = {0};
        status = lw_rate_difficulty(s->made.level, &ways, job, &difficulty, &s->error);
        note_difficulty(&s->made, &difficulty);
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
            s->status =
                remake <= MOST_REMAKES
                    ? make_level(g, i, remake)
                    : lw_give_up(&g->recipe, (lw_failure){.lack = LW_LACKS_NOVELTY}, &s->error);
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
