/* Times check, analyze and suggest on random levels, and on the jam levels when they are there. */
#include "base/buffer.h"
#include "design/tasks.h"
#include "design/ways/ways.h"
#include "support/design_oracle.h"

#include <glob.h>
#include <time.h>

enum { CHECKED = 1000, TIGHTENED = 10, JAM_LEVELS = 16, LARGEST_JAM_LEVEL = 14 };

static void require(bool condition) {
    if (!condition) {
        fputs("a design tool gave the wrong answer\n", stderr);
        exit(1);
    }
}

typedef struct stopwatch {
    double wall, cpu;
} stopwatch;

static stopwatch read_clocks(void) {
    return (stopwatch){lw_now(), (double)clock() / CLOCKS_PER_SEC};
}

static stopwatch since(stopwatch began) {
    stopwatch now = read_clocks();
    return (stopwatch){now.wall - began.wall, now.cpu - began.cpu};
}

static void print_time(stopwatch taken) {
    printf("%8.3f s (%7.3f s of processor)  ", taken.wall, taken.cpu);
}

/* The next random level, at loop length 5, with a number of routes in this range. */
static lw_level *next_level(uint64_t *seed, size_t fewest, size_t most, lw_ways *ways) {
    for (;;) {
        lw_level *drawn = test_random_level(++*seed, RANDOM_ROOMY);
        lw_level *level = test_level_with(drawn, "loop", "5");
        lw_level_destroy(drawn);
        *ways = (lw_ways){0};
        if (lw_ways_list(level, most, test_job(), ways, NULL) == LW_OK && !ways->capped &&
            ways->count >= fewest && ways->shortest > 1) {
            return level;
        }
        lw_ways_release(ways);
        lw_level_destroy(level);
    }
}

/* A level whose intent is true and complete, so that check can stop early nowhere. */
static char *next_text_with_intent(uint64_t *seed) {
    lw_ways ways;
    lw_level *level = next_level(seed, 1, 20, &ways);
    lw_analysis analysis;
    require(lw_analyze(level, NULL, LW_ANALYZE_MECHANICS, test_job(), &analysis, NULL) == LW_OK);
    char *solution = lw_commands_write(level, ways.items[0].commands.items, ways.shortest);
    char *rest = lw_draft_write(lw_level_draft(level));
    lw_buffer text = {0};
    lw_buffer_format(&text, "solution: %s\nroutes: %zu\n", solution, ways.count);
    for (size_t i = 0; i < analysis.mechanic_count; i++) {
        const lw_mechanic *mechanic = &analysis.mechanics[i];
        if (mechanic->answer.judged && !mechanic->answer.bypassed &&
            mechanic->kinds.any_of[0]->category != LW_COMMAND) {
            lw_buffer_format(&text, "requires: %s\n", mechanic->kinds.text);
        }
    }
    lw_buffer_text(&text, rest);
    lw_free(solution);
    lw_free(rest);
    lw_analysis_release(&analysis);
    lw_ways_release(&ways);
    lw_level_destroy(level);
    return lw_buffer_take(&text);
}

static lw_status read_and_check(void *texts, size_t index, lw_job *part, lw_error *error) {
    lw_level *level = test_level(((char **)texts)[index]);
    lw_check_report report;
    require(lw_check(level, NULL, part, &report, error) == LW_OK);
    lw_check_release(&report);
    lw_level_destroy(level);
    return LW_OK;
}

/* Frees the texts. */
static void time_check(const char *what, char **texts, lw_job *job) {
    lw_tasks tasks = {
        .count = CHECKED, .run = read_and_check, .user = texts, .threads = job->options.threads};
    stopwatch began = read_clocks();
    require(lw_run_tasks(&tasks, job, NULL) == LW_OK);
    print_time(since(began));
    printf("check of %d %s\n", CHECKED, what);
    for (int i = 0; i < CHECKED; i++) {
        free(texts[i]);
    }
}

static void time_checks(lw_job *job) {
    char *texts[CHECKED];
    glob_t campaign;
    require(glob(PROJECT_FOLDER "/levels/campaign/*.level", 0, NULL, &campaign) == 0);
    for (size_t i = 0; i < CHECKED; i++) {
        texts[i] = test_read_file(campaign.gl_pathv[i % campaign.gl_pathc] + sizeof PROJECT_FOLDER);
    }
    globfree(&campaign);
    time_check("levels: the campaign's, over and over", texts, job);
    uint64_t seed = 0;
    for (int i = 0; i < CHECKED; i++) {
        texts[i] = next_text_with_intent(&seed);
    }
    time_check("random levels, each with all the intent that is true of it", texts, job);
}

typedef struct tightening {
    int levels;
    int by_changes[LW_MAX_CHANGES + 1]; /* that it took to reach one route, on the map alone */
    stopwatch taken;
} tightening;

static void tighten(const lw_level *level, lw_job *job, tightening *total) {
    lw_suggestions found;
    stopwatch began = read_clocks();
    lw_suggest(level, NULL, NULL, job, &found, NULL);
    stopwatch taken = since(began);
    require(found.verdict != LW_SUGGEST_CUT_SHORT);
    total->levels++;
    total->taken = (stopwatch){total->taken.wall + taken.wall, total->taken.cpu + taken.cpu};
    if (found.verdict == LW_SUGGEST_ALREADY_TIGHT) {
        total->by_changes[0]++;
    } else if (found.count && found.items[0].figures.routes == 1 &&
               !found.items[0].changes_limits) {
        total->by_changes[found.items[0].change_count]++;
    }
    lw_suggestions_release(&found);
}

static void print_tightening(const char *what, const tightening *total) {
    const int *by = total->by_changes;
    print_time(total->taken);
    printf("suggest on %d %s levels; map edits take %d to one route (none: %d, one: %d, two: %d, "
           "three: %d)\n",
           total->levels, what, by[0] + by[1] + by[2] + by[3], by[0], by[1], by[2], by[3]);
}

static void time_random_suggestions(lw_job *job) {
    tightening total = {0};
    for (uint64_t seed = 1000000; total.levels < TIGHTENED;) {
        lw_ways ways;
        lw_level *level = next_level(&seed, 5, LW_MAX_WAYS, &ways);
        tighten(level, job, &total);
        lw_ways_release(&ways);
        lw_level_destroy(level);
    }
    print_tightening("loose random", &total);
}

static void time_one_level(const lw_level *level, lw_job *job) {
    const char *name = lw_level_about(level)->name;
    const char *const added[] = {NULL, "all"};
    for (size_t i = 0; i < LW_COUNT_OF(added); i++) {
        lw_suggestions found;
        lw_suggest_options options = {.max_changes = 1, .with = added[i]};
        stopwatch began = read_clocks();
        require(lw_suggest(level, NULL, &options, job, &found, NULL) == LW_OK &&
                found.every_single);
        print_time(since(began));
        printf("%s: all %d single edits, adding %s\n", name, (int)found.tried,
               added[i] ? "every kind" : "its own kinds");
        lw_suggestions_release(&found);
    }
    lw_analysis analysis;
    stopwatch began = read_clocks();
    require(lw_analyze(level, NULL, LW_ANALYZE_ALL, job, &analysis, NULL) == LW_OK);
    print_time(since(began));
    printf("%s: the whole analysis\n", name);
    lw_analysis_release(&analysis);
}

static void time_jam_levels(lw_job *job) {
    tightening total = {0};
    for (int number = 1; number <= JAM_LEVELS; number++) {
        char path[64];
        snprintf(path, sizeof path, "../shared/levels/jam/%02d.level", number);
        char *text = test_read_file(path);
        if (!text) {
            return;
        }
        lw_level *level = test_level(text);
        if (number == LARGEST_JAM_LEVEL) {
            time_one_level(level, job);
        }
        tighten(level, job, &total);
        lw_level_destroy(level);
        free(text);
    }
    print_tightening("jam", &total);
}

int main(void) {
    lw_job *job = lw_job_create(&(lw_job_options){.vector = LW_VECTOR_AVX2});
    require(job != NULL);
    setvbuf(stdout, NULL, _IOLBF, 0);
    time_jam_levels(job);
    time_checks(job);
    time_random_suggestions(job);
    lw_job_destroy(job);
    return 0;
}
