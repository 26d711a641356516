#include "generating.h"
#include "files/pack_files.h"

#include "base/json.h"
#include "base/memory.h"
#include "base/text.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

const char *const cli_wish_names[CLI_WISHES] = {
    "seed",     "count",  "with",       "mode",   "loop", "steps", "size",
    "commands", "budget", "difficulty", "effort", "lock", "sketch"};

enum { MOST_LOCKED = LW_MAX_GENERATED_SIDE * LW_MAX_GENERATED_SIDE };

typedef struct order {
    lw_generate_options options;
    lw_draft *sketch;
    lw_cell locked[MOST_LOCKED];
} order;

/* ---- Reading the request ---- */

static lw_status read_number(cli_app *app, const cli_request *request, cli_wish wish, int least,
                             int most, int *number) {
    int64_t value = 0;
    const char *text = request->wishes[wish];
    if (text && !lw_span_number(lw_span_of(text), least, most, &value)) {
        return cli_misuse(app, "--%s takes a whole number from %d to %d", cli_wish_names[wish],
                          least, most);
    }
    *number = (int)value;
    return LW_OK;
}

static bool read_two(lw_span text, char between, int64_t least, int64_t most, int64_t two[2]) {
    lw_span first;
    lw_span second;
    return lw_span_split(text, between, &first, &second) &&
           lw_span_number(lw_span_trim(first), least, most, &two[0]) &&
           lw_span_number(lw_span_trim(second), least, most, &two[1]);
}

static lw_status read_size(cli_app *app, const char *text, lw_generate_options *options) {
    int64_t size[2] = {0};
    if (text && !read_two(lw_span_of(text), strchr(text, 'X') ? 'X' : 'x', LW_MIN_GENERATED_SIDE,
                          LW_MAX_GENERATED_SIDE, size)) {
        return cli_misuse(app, "--size takes WIDTHxHEIGHT, each from %d to %d, such as 8x8",
                          LW_MIN_GENERATED_SIDE, LW_MAX_GENERATED_SIDE);
    }
    options->width = (int)size[0];
    options->height = (int)size[1];
    return LW_OK;
}

/* "X,Y" or "X,Y-X,Y", between spaces. */
static lw_status read_locks(cli_app *app, const char *text, order *o) {
    bool locked[LW_MAX_GENERATED_SIDE][LW_MAX_GENERATED_SIDE] = {0};
    o->options.locked = o->locked;
    for (lw_span rest = lw_span_trim(lw_span_of(text)); rest.size; rest = lw_span_trim(rest)) {
        lw_span near = rest;
        if (!lw_span_split(rest, ' ', &near, &rest)) {
            rest.size = 0;
        }
        lw_span far = near;
        lw_span_split(near, '-', &near, &far);
        int64_t a[2];
        int64_t b[2];
        if (!read_two(near, ',', 0, LW_MAX_GENERATED_SIDE - 1, a) ||
            !read_two(far, ',', 0, LW_MAX_GENERATED_SIDE - 1, b) ||
            LW_MAX(a[0], b[0]) >= lw_draft_width(o->sketch) ||
            LW_MAX(a[1], b[1]) >= lw_draft_height(o->sketch)) {
            return cli_misuse(app, "--lock takes cells or blocks of the sketch, such as "
                                   "'1,1 3,2-5,4'");
        }
        for (int y = (int)LW_MIN(a[1], b[1]); y <= LW_MAX(a[1], b[1]); y++) {
            for (int x = (int)LW_MIN(a[0], b[0]); x <= LW_MAX(a[0], b[0]); x++) {
                if (!locked[y][x]) {
                    locked[y][x] = true;
                    o->locked[o->options.locked_count++] = lw_cell_at(x, y);
                }
            }
        }
    }
    return LW_OK;
}

static lw_status read_sketch(cli_app *app, const cli_request *request, order *o) {
    const char *text = request->wishes[CLI_SKETCH];
    const char *locks = request->wishes[CLI_LOCK];
    if (!text) {
        return locks ? cli_misuse(app, "--lock needs a --sketch") : LW_OK;
    }
    if (request->wishes[CLI_SIZE]) {
        return cli_misuse(app, "a sketch has a size of its own; leave out --size");
    }
    lw_error error;
    lw_status status = lw_draft_read(app->registry, text, strlen(text), &o->sketch, &error);
    LW_TRY(cli_report(app, request->sketch_path, status, &error));
    o->options.sketch = o->sketch;
    return locks ? read_locks(app, locks, o) : LW_OK;
}

static lw_status read_words(cli_app *app, const char *const *wishes, lw_generate_options *options) {
    const char *mode = wishes[CLI_MODE] ? wishes[CLI_MODE] : wishes[CLI_STEPS] ? "walk" : "loop";
    options->mode = lw_span_is(lw_span_of(mode), "walk") ? LW_MODE_WALK : LW_MODE_LOOP;
    if (options->mode == LW_MODE_LOOP && !lw_span_is(lw_span_of(mode), "loop")) {
        return cli_misuse(app, "--mode takes 'loop' or 'walk'");
    }
    if (options->mode == LW_MODE_LOOP && wishes[CLI_STEPS]) {
        return cli_misuse(app, "--steps is for walk mode; a loop's length is --loop");
    }
    lw_span budget = lw_span_of(wishes[CLI_BUDGET] ? wishes[CLI_BUDGET] : "auto");
    options->tight_budget = lw_span_is(budget, "tight");
    if (!options->tight_budget && !lw_span_is(budget, "auto")) {
        return cli_misuse(app, "--budget takes 'tight' or 'auto'; a sketch can state a number");
    }
    char *end = NULL;
    options->difficulty = wishes[CLI_DIFFICULTY] ? strtod(wishes[CLI_DIFFICULTY], &end) : 0;
    if (end && (*end || !(options->difficulty > 0 && options->difficulty <= 10))) {
        return cli_misuse(app, "--difficulty takes a number above 0 and up to 10");
    }
    options->with = wishes[CLI_WITH];
    options->commands = wishes[CLI_PALETTE];
    return LW_OK;
}

static lw_status read_request(cli_app *app, const cli_request *request, order *o) {
    lw_generate_options *options = &o->options;
    int64_t seed = 1;
    const char *seed_text = request->wishes[CLI_SEED];
    if (seed_text && !lw_span_number(lw_span_of(seed_text), 0, INT64_MAX, &seed)) {
        return cli_misuse(app, "--seed takes a whole number, 0 or more");
    }
    *options = (lw_generate_options){.seed = (uint64_t)seed,
                                     .shard = request->shard,
                                     .shards = request->shards,
                                     .made = request->made};
    LW_TRY(read_number(app, request, CLI_COUNT, 1, LW_MAX_GENERATED, &options->count));
    LW_TRY(read_number(app, request, CLI_LOOP, 1, LW_MAX_LOOP, &options->loop));
    LW_TRY(read_number(app, request, CLI_STEPS, 2, LW_MAX_GENERATED_STEPS, &options->steps));
    LW_TRY(read_number(app, request, CLI_EFFORT, 1, LW_MAX_EFFORT, &options->effort));
    LW_TRY(read_size(app, request->wishes[CLI_SIZE], options));
    LW_TRY(read_words(app, request->wishes, options));
    options->count = LW_MAX(options->count, 1);
    return read_sketch(app, request, o);
}

/* ---- Files and reports ---- */

typedef struct file_name {
    char text[48];
} file_name;

static file_name name_file(const lw_generate_options *options, int number) {
    file_name name;
    snprintf(name.text, sizeof name.text, "seed%" PRIu64 "-%03d.level", options->seed, number + 1);
    return name;
}

/* Says so before the work is done, and not after, if a file is in the way. */
static lw_status check_folder(cli_app *app, const cli_request *request,
                              const lw_generate_options *options) {
    int first = request->shards ? request->shard - 1 : 0;
    for (int i = first; i < options->count; i += LW_MAX(request->shards, 1)) {
        LW_TRY(cli_expect_no_file(app, request->folder, name_file(options, i).text));
    }
    return LW_OK;
}

static lw_status save(cli_app *app, const cli_request *request, const lw_generate_options *options,
                      const lw_generated *generated) {
    for (size_t i = 0; i < generated->count; i++) {
        const lw_generated_level *made = &generated->items[i];
        LW_TRY(cli_save_file(app, request->folder, name_file(options, made->number).text,
                             made->text, request->overwrite));
    }
    return LW_OK;
}

static char *shard_json(const cli_request *request, const lw_generated *generated) {
    lw_json json = {0};
    lw_json_object(&json, NULL);
    cli_begin_shard(&json, "generate", request->shard, request->shards);
    for (int i = 0; i < CLI_WISHES; i++) {
        lw_json_string(&json, cli_wish_names[i], request->wishes[i]);
    }
    lw_json_end_object(&json);
    char *levels = lw_generated_json(generated);
    lw_json_raw(&json, "generated", levels);
    lw_free(levels);
    lw_json_end_object(&json);
    return lw_buffer_take(&json.out);
}

static void print_levels(cli_app *app, const cli_request *request,
                         const lw_generate_options *options, const lw_generated *generated) {
    for (size_t i = 0; i < generated->count; i++) {
        const lw_generated_level *made = &generated->items[i];
        if (!request->folder) {
            cli_print(app, CLI_PLAIN, "%s%s", i ? "\n" : "", made->text);
            continue;
        }
        cli_print(app, CLI_BOLD, "%s", name_file(options, made->number).text);
        cli_print(app, CLI_DIM, "  difficulty %.1f  ", made->difficulty);
        cli_print(app, CLI_PLAIN, "%s\n", lw_draft_get(lw_level_draft(made->level), "solution", 0));
    }
    if (request->folder && generated->count) {
        cli_print(app, CLI_GOOD, "Wrote %zu level%s to %s.\n", generated->count,
                  generated->count == 1 ? "" : "s", request->folder);
    }
}

static lw_status fill_order(cli_app *app, const cli_request *request,
                            const lw_generate_options *options) {
    lw_error error = {0};
    lw_generated generated;
    lw_status status = lw_generate(app->registry, options, app->job, &generated, &error);
    cli_clear_progress(app);
    lw_status told = request->folder ? save(app, request, options, &generated) : LW_OK;
    if (told == LW_OK && request->shards && status == LW_OK) {
        told = cli_print_json(app, shard_json(request, &generated), LW_OK);
    } else if (told == LW_OK && !request->shards && generated.count) {
        if (app->json) {
            told = cli_print_json(app, lw_generated_json(&generated), LW_OK);
        } else {
            print_levels(app, request, options, &generated);
        }
    }
    lw_generated_release(&generated);
    LW_TRY(told);
    return cli_report(app, error.line ? request->sketch_path : NULL, status, &error);
}

lw_status cli_generate(cli_app *app, const cli_request *request) {
    order o = {0};
    lw_status status = read_request(app, request, &o);
    if (status == LW_OK && request->folder && !request->overwrite) {
        status = check_folder(app, request, &o.options);
    }
    if (status == LW_OK) {
        status = fill_order(app, request, &o.options);
    }
    lw_draft_destroy(o.sketch);
    return status;
}

/* Puts each of a shard's levels in its place. Returns false unless it has just its own. */
static bool gather(const cli_shards *shards, size_t part, const char **made, size_t count) {
    const json_t *levels =
        json_object_get(json_object_get(shards->parts[part], "generated"), "levels");
    size_t taken = 0;
    for (size_t number = part; number < count; number += shards->count) {
        const json_t *level = json_array_get(levels, taken++);
        made[number] = json_string_value(json_object_get(level, "level"));
        if (!made[number] ||
            json_integer_value(json_object_get(level, "number")) != (json_int_t)number) {
            return false;
        }
    }
    return taken == json_array_size(levels);
}

lw_status cli_merge_levels(cli_app *app, const cli_shards *shards, const char *folder,
                           bool overwrite) {
    cli_request request = {.folder = folder, .overwrite = overwrite};
    const json_t *header = json_object_get(shards->parts[0], "shard");
    for (int i = 0; i < CLI_WISHES; i++) {
        request.wishes[i] = json_string_value(json_object_get(header, cli_wish_names[i]));
    }
    int count = 0;
    LW_TRY(read_number(app, &request, CLI_COUNT, 1, LW_MAX_GENERATED, &count));
    count = LW_MAX(count, 1);
    const char **made = calloc((size_t)count, sizeof *made);
    lw_status status = made ? LW_OK : cli_out_of_memory(app);
    for (size_t i = 0; i < shards->count && status == LW_OK; i++) {
        if (!gather(shards, i, made, (size_t)count)) {
            lw_error error;
            status = lw_fail(&error, LW_E_MISSING,
                             "shard %zu does not hold its levels; run it again", i + 1);
            cli_report(app, shards->paths[i], status, &error);
        }
    }
    request.made = made;
    if (status == LW_OK) {
        status = cli_generate(app, &request);
    }
    free(made);
    return status;
}
