#include "commands.h"
#include "commands/generate.h"
#include "files/shard_files.h"
#include "reports/loop_report.h"

#include <stdlib.h>
#include <string.h>

static bool add_counts(const json_t *part, lw_solution *sum) {
    const json_t *counts = json_object_get(part, "counted");
    if (json_array_size(counts) != (size_t)sum->lengths) {
        return false;
    }
    for (int length = 0; length < sum->lengths; length++) {
        const json_t *count = json_array_get(counts, (size_t)length);
        uint64_t wins = (uint64_t)json_integer_value(count);
        if (!json_is_integer(count) || wins > sum->loops[length] - sum->by_length[length]) {
            return false;
        }
        sum->by_length[length] += wins;
        sum->wins += wins;
    }
    return true;
}

static lw_status merge_counts(cli_app *app, const cli_shards *shards) {
    json_int_t commands, max_loop;
    bool sound = json_unpack(shards->parts[0], "{s:{s:I, s:I}}", "shard", "commands", &commands,
                             "max_loop", &max_loop) == 0 &&
                 commands >= 1 && commands <= LW_MAX_PALETTE && max_loop >= 1 &&
                 max_loop <= LW_MAX_LOOP;
    int lengths = sound ? (int)max_loop : 0;
    lw_solution sum = {
        .asked = {.max_loop = lengths, .count = true}, .lengths = lengths, .finished = true};
    const json_t *allowed = json_object_get(shards->parts[0], "allowed");
    for (int length = 0; length < lengths; length++) {
        sum.loops[length] =
            allowed ? (uint64_t)json_integer_value(json_array_get(allowed, (size_t)length))
                    : lw_loops_of_length((int)commands, length + 1);
    }
    for (size_t index = 0; index < shards->count; index++) {
        if (!sound || !add_counts(shards->parts[index], &sum)) {
            lw_error error;
            lw_status status = lw_fail(&error, LW_E_BAD_VALUE,
                                       "the counts of shard %zu/%zu are damaged; run it again",
                                       index + 1, shards->count);
            return cli_report(app, shards->paths[index], status, &error);
        }
    }
    lw_status status = sum.wins ? LW_OK : LW_NO;
    if (app->json) {
        lw_report report = {.request.name = "solve", .solve.loops = sum};
        return cli_print_json(app, lw_report_json(&report), status);
    }
    cli_print_counts(app, &sum);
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

/* Does what one run with no shards would have done. */
static lw_status merge_levels(cli_app *app, const cli_shards *shards,
                              cli_destination *destination) {
    const json_t *header = json_object_get(shards->parts[0], "shard");
    app->request.name = "generate";
    for (const lw_request_option *option = lw_request_options("generate"); option->name; option++) {
        const char *value = json_string_value(json_object_get(header, option->name));
        LW_TRY(value ? cli_set_option(app, option->name, value) : LW_OK);
    }
    lw_error error;
    LW_TRY(cli_report(app, shards->paths[0], lw_request_validate(&app->request, &error), &error));
    size_t count = (size_t)lw_request_number(&app->request, "count", 1);
    const char **made = calloc(count, sizeof *made);
    if (!made) {
        return cli_out_of_memory(app);
    }
    lw_status status = LW_OK;
    for (size_t i = 0; i < shards->count && status == LW_OK; i++) {
        if (!gather(shards, i, made, count)) {
            status = lw_fail(&error, LW_E_MISSING,
                             "shard %zu does not hold its levels; run it again", i + 1);
            cli_report(app, shards->paths[i], status, &error);
        }
    }
    app->request.made = made;
    status = status == LW_OK ? cli_generate(app, destination, NULL) : status;
    free(made);
    return status;
}

static lw_status join(cli_app *app, const cli_shards *shards, cli_destination *destination) {
    if (strcmp(shards->command, "generate") == 0) {
        return merge_levels(app, shards, destination);
    }
    if (destination->folder) {
        return cli_misuse(app, "--out is for the shards of 'generate'");
    }
    if (strcmp(shards->command, "solve") == 0) {
        return merge_counts(app, shards);
    }
    lw_error error;
    lw_status status =
        lw_fail(&error, LW_E_UNSUPPORTED, "shards of '%.40s' cannot be merged", shards->command);
    return cli_report(app, shards->paths[0], status, &error);
}

static lw_status merge(cli_app *app) {
    cli_destination destination = {0};
    struct poptOption options[] = {
        {"out", 'o', POPT_ARG_STRING, &destination.folder, 0, "where to write generated levels",
         "FOLDER"},
        {"force", 'f', POPT_ARG_NONE, &destination.force, 0, "replace files that are there", NULL},
        POPT_TABLEEND};
    LW_TRY(cli_start(app, options, 1, CLI_ANY_NUMBER));
    LW_TRY(cli_refuse(app, destination.force && !destination.folder, "--force", "without --out"));
    cli_shards shards;
    lw_status status = cli_load_shards(app, &shards);
    if (status == LW_OK) {
        status = join(app, &shards, &destination);
    }
    cli_shards_release(&shards);
    return status;
}

const cli_command cli_merge_command = {
    .name = "merge",
    .arguments = "FILE...",
    .summary = "Join the shards of work that was shared among machines",
    .details = "Each file holds the output of one or more runs with --shard I/N, in any order.\n"
               "Shards that are missing, repeated or of different work are refused.\n\n"
               "Examples:\n"
               "  loopwright merge part-*.json\n"
               "  loopwright merge levels-*.json --out pool\n"
               "  parallel loopwright solve big.level --count --shard {}/8 ::: {1..8} |\n"
               "    loopwright merge - --json\n",
    .run = merge,
};
