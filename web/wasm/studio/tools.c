/* The design tools, which the studio runs in workers. */
#include "calls.h"
#include "loopwright/design.h"
#include "loopwright/generate.h"

/* A tool that is stopped still has a report, so that is an answer too: {"report", "stopped"}. */
static lw_status answer(web_call *call, lw_status status, char *report) {
    lw_json_object(call->json, NULL);
    lw_json_raw(call->json, "report", report);
    lw_json_string(call->json, "stopped", status == LW_STOPPED ? call->error->message : NULL);
    lw_json_end_object(call->json);
    lw_free(report);
    return status == LW_INVALID ? status : LW_OK;
}

lw_status web_analyze(web_call *call) {
    lw_level *level;
    LW_TRY(web_level(call, 0, &level));
    lw_analysis analysis;

    lw_status status = lw_analyze(level, NULL, LW_ANALYZE_ALL, call->job, &analysis, call->error);
    /* The page has the ways and the heat map already, from web_glance. */
    lw_analysis findings = analysis;
    findings.ways.count = 0;
    findings.heat = NULL;
    status = answer(call, status, lw_analysis_json(&findings));
    lw_analysis_release(&analysis);
    lw_level_destroy(level);
    return status;
}

lw_status web_check(web_call *call) {
    lw_level *level;
    LW_TRY(web_level(call, 0, &level));
    lw_check_report report;
    lw_status status = lw_check(level, NULL, call->job, &report, call->error);
    status = answer(call, status, lw_check_json(&report));
    lw_check_release(&report);
    lw_level_destroy(level);
    return status;
}

lw_status web_suggest(web_call *call) {
    lw_level *level;
    LW_TRY(web_level(call, 0, &level));
    lw_suggest_options options = {.aim = (lw_aim)web_int(call, 1),
                                  .with = web_int(call, 2) ? "all" : NULL};
    lw_suggestions found;
    lw_status status = lw_suggest(level, NULL, &options, call->job, &found, call->error);
    status = answer(call, status, lw_suggestions_json(&found));
    lw_suggestions_release(&found);
    lw_level_destroy(level);
    return status;
}

/* Makes one level of a batch, so that each can be shown as it is ready. */
lw_status web_generate(web_call *call) {
    enum { SEED, COUNT, NUMBER, WITH, WALK, LENGTH, WIDTH, HEIGHT, DIFFICULTY, BUDGET, SKETCH };
    lw_span text = web_span(call, SKETCH);
    lw_draft *sketch = NULL;
    if (text.size > 0) {
        LW_TRY(lw_draft_read(call->registry, text.at, text.size, &sketch, call->error));
    }
    bool walk = web_int(call, WALK);
    int length = (int)web_int(call, LENGTH);
    lw_generate_options options = {
        .seed = (uint64_t)web_int(call, SEED),
        .count = (int)web_int(call, COUNT),
        .shard = (int)web_int(call, NUMBER) + 1,
        .shards = (int)web_int(call, COUNT),
        .with = *web_text(call, WITH) ? web_text(call, WITH) : NULL,
        .mode = walk ? LW_MODE_WALK : LW_MODE_LOOP,
        .loop = walk ? 0 : length,
        .steps = walk ? length : 0,
        .width = (int)web_int(call, WIDTH),
        .height = (int)web_int(call, HEIGHT),
        .difficulty = (double)web_int(call, DIFFICULTY),
        .tight_budget = web_int(call, BUDGET),
        .sketch = sketch,
    };
    lw_generated made;
    lw_status status = lw_generate(call->registry, &options, call->job, &made, call->error);
    if (status == LW_OK) {
        status = web_answer(call, lw_generated_json(&made));
    }
    lw_generated_release(&made);
    lw_draft_destroy(sketch);
    return status;
}
