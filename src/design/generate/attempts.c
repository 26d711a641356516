/* The attempts at one level: how they vary, when they end, and what is said if all fail. */
#include "design/generate/candidate.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

enum {
    MOST_ATTEMPTS = 500,
    ATTEMPTS_FOR_A_RUN = 100, /* if none of these has even a winning run, no more are made */
    ATTEMPTS_FOR_EFFORT = 12,
    ATTEMPTS_BEFORE_BUDGET = 12,
    ATTEMPTS_BEFORE_PRIZE = 30, /* where a sketch or a sample has shown what the goal is */
    ATTEMPTS_BEFORE_SLACK = 35,
    LOOP_THAT_NEEDS_PRIZE = 7,
    MOST_FAIR_GUESSWORK = 3,
    EFFORT_AGAINST_GUESSES = 4,
    MOST_PATIENCE = 16,
    SMALLEST_SIDE = 6,
};

static void describe(lw_failure failure, char *text, size_t size) {
    static const char *const reasons[] = {
        [LW_LACKS_RUN] = "no map had a winning run of that length; try a larger map, or a sketch",
        [LW_LACKS_PATIENCE] = "its maps took too long to solve; try a smaller map, a shorter "
                              "solution or a simpler level to be like",
        [LW_LACKS_PART] = "played no part in any run; try a longer solution or a larger map",
        [LW_LACKS_IDEA] = "held in no run; it may need another kind, a longer solution or a sketch",
        [LW_LACKS_ONE_ROUTE] = "every map had a shorter win or a second route; try a larger map, "
                               "a shorter solution or fewer commands",
        [LW_LACKS_PROOF] = "held in some wins, but never in all; it may need another kind or goal",
        [LW_LACKS_NEED] = "was never needed; it may not matter at this length or in this mode, or "
                          "without some other kind",
        [LW_LACKS_SUBSTANCE] = "every level was trivial; try a longer solution",
        [LW_LACKS_NOVELTY] =
            "every level repeated an earlier one; try a larger map or fewer levels",
    };
    if (failure.lack == LW_LACKS_LENGTH) {
        snprintf(text, size, "the longest walk found had %g; try fewer steps or a larger map",
                 failure.reached);
    } else if (failure.lack == LW_LACKS_DIFFICULTY) {
        snprintf(text, size,
                 "the nearest difficulty found was %.1f; a longer solution and more kinds raise it",
                 failure.reached);
    } else if (failure.subject) {
        snprintf(text, size, "'%.*s' %s", LW_SHOWN(lw_span_of(failure.subject)),
                 reasons[failure.lack]);
    } else {
        snprintf(text, size, "%s", reasons[failure.lack]);
    }
}

lw_status lw_give_up(const lw_recipe *recipe, lw_failure failure, lw_error *error) {
    char reason[sizeof error->message];
    describe(failure, reason, sizeof reason);
    return lw_fail(error, LW_E_GAVE_UP, "gave up on a level of %d %s: %s", recipe->length,
                   lw_makes_loops(recipe) ? "commands" : "steps", reason);
}

/* Someone who has waited in vain should also learn what was in the way. */
static void explain_timeout(lw_failure failure, lw_error *error) {
    char reason[sizeof error->message];
    lw_error stop = *error;
    describe(failure, reason, sizeof reason);
    lw_fail(error, stop.code, "%s. Until then, %s", stop.message, reason);
}

/* Given time, some loop wanders into a win on almost any small map. A budget takes the time away,
 * but a level that needs none is the better one, so it is the last resort. */
static bool resorts_to_budget(const lw_recipe *recipe, int failed_attempts) {
    return lw_makes_loops(recipe) && !lw_draft_get(recipe->base, "budget", 0) &&
           (lw_has_long_loops(recipe) || failed_attempts >= ATTEMPTS_BEFORE_BUDGET);
}

/* An exit is one cell to reach, which some kinds cannot matter to and a long loop finds by luck.
 * Things to collect ask more of a run, and show the player where it goes. */
static bool offers_prize(lw_attempt *attempt, int failed_attempts) {
    const lw_recipe *recipe = attempt->recipe;
    bool is_long = lw_makes_loops(recipe) && recipe->length >= LOOP_THAT_NEEDS_PRIZE;
    return recipe->materials.exit &&
           (!recipe->options.sample || failed_attempts >= ATTEMPTS_BEFORE_PRIZE) &&
           lw_random_chance(&attempt->random, is_long ? 90 : 55);
}

/* Walls that hug the run are a clue, which the longer a loop is the more it needs. A walk is left
 * with fewer ways round its pieces, of which a large room has the most. */
static int choose_margin(lw_attempt *attempt) {
    const lw_recipe *recipe = attempt->recipe;
    int percent = lw_makes_loops(recipe) ? 20 * (recipe->length - 3)
                                         : recipe->options.width * recipe->options.height;
    return recipe->options.two_rooms || lw_random_chance(&attempt->random, percent) ? 0 : 1;
}

/* Alcoves are a blemish, but no reason to fail: the slack is the whole map well before the attempts
 * or the work run out. */
static int choose_slack(const lw_attempt *attempt, int failed_attempts) {
    const lw_recipe *recipe = attempt->recipe;
    int side = LW_MAX(recipe->options.width, recipe->options.height);
    int by_attempts = side * (failed_attempts - ATTEMPTS_BEFORE_SLACK) / ATTEMPTS_BEFORE_SLACK;
    int by_work = (int)(2 * (uint64_t)side * attempt->work / lw_level_allowance(recipe));
    return 1 + LW_MAX(by_attempts, by_work);
}

/* A smaller room has far fewer states, and fewer walks that tie. Only when it can shrink no more
 * are the searches given longer. */
static void fit_to_search(lw_attempt *attempt) {
    const lw_recipe *recipe = attempt->recipe;
    const lw_generate_options *options = &recipe->options;
    bool may_shrink = !lw_makes_loops(recipe) && !recipe->keeps_size && !options->sketch &&
                      LW_MIN(options->width, options->height) - attempt->shrinkage > SMALLEST_SIDE;
    lw_lack lack = attempt->failure.lack;
    if (may_shrink && (lack == LW_LACKS_PATIENCE || lack == LW_LACKS_ONE_ROUTE)) {
        attempt->shrinkage++;
    } else if (lack == LW_LACKS_PATIENCE) {
        attempt->patience = LW_MIN(2 * attempt->patience, MOST_PATIENCE);
    } else if (lack == LW_LACKS_LENGTH && attempt->shrinkage) {
        attempt->shrinkage--;
    }
}

/* While no level has been found, each attempt goes about it in another way. */
static void vary(lw_attempt *attempt, int failed_attempts, const lw_candidate *best) {
    const lw_recipe *recipe = attempt->recipe;
    bool keeps_prize = best->draft && lw_random_chance(&attempt->random, 50);
    attempt->prize = keeps_prize                              ? best->prize
                     : offers_prize(attempt, failed_attempts) ? lw_choose_prize(attempt)
                                                              : NULL;
    attempt->margin = choose_margin(attempt);
    if (best->draft) {
        return;
    }
    attempt->budgeted = recipe->options.tight_budget || resorts_to_budget(recipe, failed_attempts);
    attempt->slack = choose_slack(attempt, failed_attempts);
    /* A random room may have no win under rules that need more structure than it has. */
    attempt->from_sample = failed_attempts % 3 && lw_may_begin_as_sample(recipe);
    fit_to_search(attempt);
}

static bool is_further(const lw_recipe *recipe, lw_failure a, lw_failure b) {
    double aim = a.lack == LW_LACKS_DIFFICULTY ? recipe->options.difficulty : recipe->length;
    return a.lack > b.lack || (a.lack == b.lack && fabs(a.reached - aim) <= fabs(b.reached - aim));
}

static lw_status attempt_level(lw_attempt *attempt, lw_candidate *best) {
    lw_candidate candidate = {0};
    lw_status status = lw_find_run(attempt, &candidate);
    status = status == LW_OK ? lw_finish_candidate(attempt, &candidate) : status;
    if (status == LW_OK && (!best->draft || candidate.score > best->score)) {
        candidate.prize = attempt->prize;
        lw_candidate_swap(best, &candidate);
    }
    lw_candidate_release(&candidate);
    return status;
}

/* While the best level has to be guessed, more are compared. */
static bool has_enough(const lw_recipe *recipe, const lw_candidate *best, int found) {
    bool is_guess = best->difficulty.guesswork > MOST_FAIR_GUESSWORK && !recipe->options.difficulty;
    return found > (recipe->options.effort - 1) * (is_guess ? EFFORT_AGAINST_GUESSES : 1);
}

lw_status lw_make_attempts(lw_attempt *attempt, atomic_size_t *first_failure, size_t index,
                           lw_candidate *best) {
    const lw_recipe *recipe = attempt->recipe;
    int spare = recipe->options.effort - 1;
    int most_attempts = MOST_ATTEMPTS;
    uint64_t most_work = lw_level_allowance(recipe);
    lw_failure furthest = {.lack = LW_LACKS_RUN};
    attempt->tastes = lw_choose_tastes(&attempt->random);
    attempt->patience = 1;
    for (int i = 0, found = 0;
         !has_enough(recipe, best, found) && i < most_attempts && attempt->work < most_work; i++) {
        if (atomic_load(first_failure) < index) {
            return LW_NO;
        }
        if (!found && i == ATTEMPTS_FOR_A_RUN && furthest.lack <= LW_LACKS_LENGTH) {
            break;
        }
        vary(attempt, i - found, best);
        lw_status status = attempt_level(attempt, best);
        if (status > LW_NO) {
            if (i && !found && attempt->error->code == LW_E_TIMEOUT) {
                explain_timeout(furthest, attempt->error);
            }
            return status;
        }
        if (status == LW_OK && !found++) {
            most_attempts = i + 1 + spare * LW_MAX(ATTEMPTS_FOR_EFFORT, i);
            most_work = attempt->work + (uint64_t)spare * lw_effort_allowance(recipe);
        }
        furthest = is_further(recipe, attempt->failure, furthest) ? attempt->failure : furthest;
    }
    return best->draft ? LW_OK : lw_give_up(recipe, furthest, attempt->error);
}
