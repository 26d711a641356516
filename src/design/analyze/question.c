#include "design/analyze/question.h"

#include "base/job.h"

#define LEAST_MEMORY ((size_t)32 << 20)

enum { SHARE_OF_JOB = 48, TIMES_THE_FIRST_SEARCH = 8, MOST_REPLAYED = 8 };

/* A search of loops trades memory for time, so a limit would only make it slower. */
lw_questions lw_questions_about(const lw_level *level, const lw_ways *ways, const lw_job *job) {
    size_t peak =
        ways->uncounted ? 0 : LW_MIN(lw_job_peak_memory(job), SIZE_MAX / TIMES_THE_FIRST_SEARCH);
    size_t memory = LW_MAX(LW_MAX(LEAST_MEMORY, job->options.memory_bytes / SHARE_OF_JOB),
                           peak * TIMES_THE_FIRST_SEARCH);
    return (lw_questions){.level = level,
                          .ways = ways,
                          .memory_each = lw_level_about(level)->mode == LW_MODE_WALK ? memory : 0};
}

static lw_status find_known_bypass(const lw_questions *questions, const lw_requirement *requirement,
                                   lw_job *job, lw_way *example, lw_error *error) {
    const lw_ways *ways = questions->ways;
    for (size_t i = 0; i < LW_MIN(ways->count, (size_t)MOST_REPLAYED); i++) {
        lw_commands win = ways->items[i].commands;
        lw_status keeps = win.count == ways->shortest
                              ? lw_win_keeps(questions->level, win, requirement, job, error)
                              : LW_OK;
        if (keeps != LW_OK) {
            return keeps == LW_NO ? lw_way_play(questions->level, win, job, example, error) : keeps;
        }
    }
    return LW_NO;
}

lw_status lw_ask(const lw_questions *questions, const lw_requirement *requirement, lw_job *job,
                 lw_answer *answer, lw_error *error) {
    lw_job part;
    lw_job_begin_part(&part, job, 1, questions->memory_each);
    lw_way *example = questions->without_examples ? NULL : &answer->example;
    lw_status status = find_known_bypass(questions, requirement, job, example, error);
    if (status == LW_NO) {
        status =
            lw_find_bypass(questions->level, questions->ways, requirement, &part, example, error);
    }
    answer->judged = status <= LW_NO;
    answer->bypassed = status == LW_OK;
    bool is_too_large = questions->memory_each && lw_job_was_outgrown(&part);
    return answer->judged || is_too_large ? LW_OK : status;
}
