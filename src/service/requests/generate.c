#include "service/request.h"

#include <stdlib.h>
#include <string.h>

static const lw_request_option options[] = {
    {"seed", "N", "the same seed gives the same levels; default: 1", .most = INT64_MAX},
    {"count", "N", "how many levels; default: 1", .least = 1, .most = LW_MAX_GENERATED},
    {"with", "KIND,KIND", .help = "kinds that each level must need"},
    {"without", "KIND,KIND", .help = "kinds that no level may have"},
    {"requires", "SENTENCES", .help = "what must happen in every win, as in a level"},
    {"mode", "MODE", .help = "loop (the default) or walk"},
    {"loop", "N", "commands in the shortest winning loop; default: 4", 1, LW_MAX_LOOP,
     .excludes = "steps"},
    {"steps", "N", "walk mode: the least steps in a solution; default: 12", .least = 2,
     .most = LW_MAX_GENERATED_STEPS},
    {"size", "WxH", "of the map with its outer walls; default: whatever fits the run",
     .excludes = "sketch"},
    {"commands", "LIST", .help = "the palette, as in a level"},
    {"slots", "'? up ?'", .help = "fixed slots, as in a level", .excludes = "steps"},
    {"stock", "'up=2 cw=1'", .help = "limits on commands, as in a level", .excludes = "steps"},
    {"gaps", "N", "give the loop, but for this many slots", 1, LW_MAX_LOOP, .excludes = "steps"},
    {"order", .help = "give the loop's commands, to be put in order", .excludes = "steps stock"},
    {"two-rooms", .help = "make one loop serve two rooms", .excludes = "steps"},
    {"budget", "tight", .help = "'tight': only as much as the solution needs"},
    {"difficulty", "D", .help = "the computed difficulty, up to 10, give or take 1"},
    {"effort", "N", "levels compared for each one kept; default: 4", .least = 1,
     .most = LW_MAX_EFFORT},
    {"lock", "'X,Y X,Y-X,Y'", "floor of the sketch to leave empty", .needs = "sketch"},
    /* These two are a level's text, which the command line reads from a file. */
    {"sketch", "LEVEL", .help = "complete this level, building only on its empty floor"},
    {"like", "LEVEL", .help = "use the kinds, commands and goal of this level",
     .excludes = "sketch"},
    {"shard", "I/N", .help = "make part I of N, and print it for merge"},
    {0},
};

static lw_status read_size(const char *text, lw_generate_options *asked, lw_error *error) {
    int64_t size[2] = {0};
    if (text && !lw_read_pair(lw_span_of(text), strchr(text, 'X') ? 'X' : 'x',
                              LW_MIN_GENERATED_SIDE, LW_MAX_GENERATED_SIDE, size)) {
        return lw_fail(error, LW_E_ARGUMENT,
                       "--size takes WIDTHxHEIGHT, each from %d to %d, such as 8x8",
                       LW_MIN_GENERATED_SIDE, LW_MAX_GENERATED_SIDE);
    }
    asked->width = (int)size[0];
    asked->height = (int)size[1];
    return LW_OK;
}

static lw_status read_mode(const lw_request *request, lw_generate_options *asked, lw_error *error) {
    const char *text = lw_request_text(request, "mode");
    lw_span mode = lw_span_of(text ? text : asked->steps ? "walk" : "loop");
    asked->mode = lw_span_is(mode, "walk") ? LW_MODE_WALK : LW_MODE_LOOP;
    if (asked->mode == LW_MODE_WALK) {
        return asked->loop
                   ? lw_fail(error, LW_E_ARGUMENT, "a walk has no loop; its length is --steps")
                   : LW_OK;
    }
    if (!lw_span_is(mode, "loop")) {
        return lw_fail(error, LW_E_ARGUMENT, "--mode takes 'loop' or 'walk'");
    }
    return asked->steps ? lw_fail(error, LW_E_ARGUMENT,
                                  "--steps is for walk mode; a loop's length is --loop")
                        : LW_OK;
}

static lw_status read_options(const lw_request *request, lw_generate_options *asked,
                              lw_error *error) {
    const char *budget = lw_request_text(request, "budget");
    const char *difficulty = lw_request_text(request, "difficulty");
    char *end = NULL;
    *asked = (lw_generate_options){
        .seed = (uint64_t)lw_request_number(request, "seed", 1),
        .count = (int)lw_request_number(request, "count", 1),
        .with = lw_request_text(request, "with"),
        .without = lw_request_text(request, "without"),
        .idea = lw_request_text(request, "requires"),
        .slots = lw_request_text(request, "slots"),
        .stock = lw_request_text(request, "stock"),
        .gaps = (int)lw_request_number(request, "gaps", 0),
        .ordered = lw_request_has(request, "order"),
        .two_rooms = lw_request_has(request, "two-rooms"),
        .locked = lw_request_text(request, "lock"),
        .loop = (int)lw_request_number(request, "loop", 0),
        .steps = (int)lw_request_number(request, "steps", 0),
        .commands = lw_request_text(request, "commands"),
        .tight_budget = budget && lw_span_is(lw_span_of(budget), "tight"),
        .difficulty = difficulty ? strtod(difficulty, &end) : 0,
        .effort = (int)lw_request_number(request, "effort", 0),
        .made = request->made,
    };
    if (budget && !asked->tight_budget && !lw_span_is(lw_span_of(budget), "auto")) {
        return lw_fail(error, LW_E_ARGUMENT,
                       "--budget takes 'tight' or 'auto'; a sketch can state a number");
    }
    if (end && (*end || !(asked->difficulty > 0 && asked->difficulty <= 10))) {
        return lw_fail(error, LW_E_ARGUMENT, "--difficulty takes a number above 0 and up to 10");
    }
    LW_TRY(read_mode(request, asked, error));
    LW_TRY(read_size(lw_request_text(request, "size"), asked, error));
    return lw_request_shard(request, &asked->shard, &asked->shards, error);
}

static lw_status read_draft(const lw_request *request, const char *option, lw_draft **draft,
                            lw_error *error) {
    const char *text = lw_request_text(request, option);
    return text ? lw_draft_read(request->registry, text, strlen(text), draft, error) : LW_OK;
}

static lw_status serve(lw_report *report, lw_job *job, lw_error *error) {
    const lw_request *request = &report->request;
    if (!request->registry) {
        return lw_fail(error, LW_E_ARGUMENT, "generate needs a registry");
    }
    lw_generate_options asked;
    LW_TRY(read_options(request, &asked, error));
    lw_draft *sketch = NULL;
    lw_draft *sample = NULL;
    LW_TRY(read_draft(request, "sketch", &sketch, error));
    lw_status status = read_draft(request, "like", &sample, error);
    asked.sketch = sketch;
    asked.sample = sample;
    if (status == LW_OK) {
        /* A PuzzleScript level brings a registry of its own. */
        const lw_draft *given = sketch ? sketch : sample;
        status = lw_generate(given ? lw_draft_registry(given) : request->registry, &asked, job,
                             &report->generate, error);
    }
    lw_draft_destroy(sketch);
    lw_draft_destroy(sample);
    /* Part of a shard is of no use to `merge`. */
    report->has_findings = report->generate.count && !asked.shards;
    return status;
}

static void write_levels(lw_json *json, const lw_report *report) {
    const lw_generated *generated = &report->generate;
    lw_json_uint(json, "tried", generated->tried);
    lw_json_array(json, "levels");
    for (size_t i = 0; i < generated->count; i++) {
        const lw_generated_level *made = &generated->items[i];
        lw_json_object(json, NULL);
        lw_json_int(json, "number", made->number);
        lw_json_string(json, "name", lw_level_about(made->level)->name);
        lw_json_string(json, "solution", lw_draft_get(lw_level_draft(made->level), "solution", 0));
        lw_json_real(json, "difficulty", made->difficulty);
        lw_json_real(json, "reasoning", made->reasoning);
        lw_json_real(json, "guesswork", made->guesswork);
        lw_json_string(json, "level", made->text);
        lw_json_end_object(json);
    }
    lw_json_end_array(json);
}

/* A shard repeats the options, which `merge` compares and then asks with. */
static void write_report(lw_json *json, const lw_report *report) {
    int shard = 0;
    int shards = 0;
    lw_request_shard(&report->request, &shard, &shards, NULL);
    if (!shards) {
        write_levels(json, report);
        return;
    }
    lw_json_shard(json, "generate", shard, shards);
    for (const lw_request_option *option = options; option->name; option++) {
        if (strcmp(option->name, "shard") != 0) {
            lw_json_string(json, option->name, lw_request_text(&report->request, option->name));
        }
    }
    lw_json_end_object(json);
    lw_json_object(json, "generated");
    write_levels(json, report);
    lw_json_end_object(json);
}

static void release(lw_report *report) {
    lw_generated_release(&report->generate);
}

const lw_request_type lw_generate_request = {"generate", options, serve, write_report, release};
