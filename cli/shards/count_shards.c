#include "shards/count_shards.h"

#include "reports/loop_report.h"

#include "base/hash.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

lw_status cli_print_count_shard(cli_app *app, const lw_level *level, const lw_solution *part) {
    char *text = lw_draft_write(lw_level_draft(level)), fingerprint[17];
    if (!text) {
        return cli_out_of_memory(app);
    }
    snprintf(fingerprint, sizeof fingerprint, "%016" PRIx64, lw_hash(text, strlen(text)));
    lw_free(text);
    lw_json json = {0};
    lw_json_object(&json, NULL);
    cli_begin_shard(&json, "solve", part->asked.shard, part->asked.shards);
    lw_json_string(&json, "level", fingerprint);
    lw_json_int(&json, "commands", lw_level_about(level)->palette_size);
    lw_json_int(&json, "max_loop", part->asked.max_loop);
    lw_json_end_object(&json);
    lw_json_array(&json, "counted");
    for (int length = 0; length < part->lengths; length++) {
        lw_json_uint(&json, NULL, part->by_length[length]);
    }
    lw_json_end_array(&json);
    lw_json_end_object(&json);
    return cli_print_json(app, lw_buffer_take(&json.out), LW_OK);
}

static bool add_counts(const json_t *part, int palette_size, lw_solution *sum) {
    const json_t *counts = json_object_get(part, "counted");
    if (json_array_size(counts) != (size_t)sum->lengths) {
        return false;
    }
    for (int length = 0; length < sum->lengths; length++) {
        const json_t *count = json_array_get(counts, (size_t)length);
        uint64_t wins = (uint64_t)json_integer_value(count);
        if (!json_is_integer(count) ||
            wins > lw_loops_of_length(palette_size, length + 1) - sum->by_length[length]) {
            return false;
        }
        sum->by_length[length] += wins;
        sum->wins += wins;
    }
    return true;
}

lw_status cli_merge_counts(cli_app *app, const cli_shards *shards) {
    json_int_t commands, max_loop;
    bool sound = json_unpack(shards->parts[0], "{s:{s:I, s:I}}", "shard", "commands", &commands,
                             "max_loop", &max_loop) == 0 &&
                 commands >= 1 && commands <= LW_MAX_PALETTE && max_loop >= 1 &&
                 max_loop <= LW_MAX_LOOP;
    int lengths = sound ? (int)max_loop : 0;
    lw_solution sum = {
        .asked = {.max_loop = lengths, .count = true}, .lengths = lengths, .finished = true};
    for (size_t index = 0; index < shards->count; index++) {
        if (!sound || !add_counts(shards->parts[index], (int)commands, &sum)) {
            lw_error error;
            lw_status status = lw_fail(&error, LW_E_BAD_VALUE,
                                       "the counts of shard %zu/%zu are damaged; run it again",
                                       index + 1, shards->count);
            return cli_report(app, shards->paths[index], status, &error);
        }
    }
    lw_status status = sum.wins ? LW_OK : LW_NO;
    if (app->json) {
        return cli_print_json(app, lw_solution_json(NULL, &sum), status);
    }
    cli_print_counts(app, (int)commands, &sum);
    return status;
}
