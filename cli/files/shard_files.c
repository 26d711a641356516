#include "files/shard_files.h"

#include "files/files.h"

#include "base/text.h"

#include <stdlib.h>
#include <string.h>

enum { LARGEST_FILE = 256 << 20, MOST_NAMED = 8 };

/* The first member of `a`, other than the index, that is not the same in `b`. */
static const char *difference(json_t *a, const json_t *b) {
    const char *key;
    json_t *value;
    json_object_foreach(a, key, value) {
        if (strcmp(key, "index") != 0 && !json_equal(value, json_object_get(b, key))) {
            return key;
        }
    }
    return NULL;
}

typedef struct loader {
    cli_shards *shards;
    json_t *first_header;
    const char *path, *first_path;
} loader;

static lw_status begin(loader *load, json_t *header, size_t count, lw_error *error) {
    cli_shards *shards = load->shards;
    shards->parts = calloc(count, sizeof *shards->parts);
    shards->paths = calloc(count, sizeof *shards->paths);
    if (!shards->parts || !shards->paths) {
        return lw_fail_memory(error);
    }
    shards->count = count;
    load->first_header = header;
    load->first_path = load->path;
    return LW_OK;
}

static lw_status add_part(loader *load, json_t *part, lw_error *error) {
    cli_shards *shards = load->shards;
    json_t *header = json_object_get(part, "shard");
    const char *command;
    json_int_t index, count;
    if (json_unpack(header, "{s:s, s:I, s:I}", "command", &command, "index", &index, "of",
                    &count) != 0 ||
        index < 1 || index > count || count > LW_MAX_SHARDS) {
        return lw_fail(error, LW_E_SYNTAX, "%s",
                       json_object_get(part, "error")
                           ? "this holds an error, not a finished shard; run that shard again"
                           : "this is not a shard; give merge the output of --shard I/N");
    }
    if (!shards->count) {
        LW_TRY(begin(load, header, (size_t)count, error));
        shards->command = command;
    }
    const char *key = difference(header, load->first_header);
    key = key ? key : difference(load->first_header, header);
    if (key) {
        return lw_fail(error, LW_E_BAD_VALUE,
                       "this is a shard of other work: its '%.40s' differs from that in %s", key,
                       load->first_path);
    }
    if (shards->parts[index - 1]) {
        return lw_fail(error, LW_E_DUPLICATE, "shard %d/%d is repeated; it is also in %s",
                       (int)index, (int)count, shards->paths[index - 1]);
    }
    shards->parts[index - 1] = json_incref(part);
    shards->paths[index - 1] = load->path;
    return LW_OK;
}

static int line_ends_in(const char *text, size_t size) {
    int count = 0;
    for (size_t i = 0; i < size; i++) {
        count += text[i] == '\n';
    }
    return count;
}

static lw_status add_parts(loader *load, lw_span text, lw_error *error) {
    LW_TRY(lw_span_as_text(&text, error));
    size_t at = strspn(text.at, " \t\r\n");
    if (at == text.size) {
        return lw_fail(error, LW_E_MISSING, "this is empty; run that shard again");
    }
    for (; at < text.size; at += strspn(text.at + at, " \t\r\n")) {
        json_error_t fault;
        json_t *part = json_loadb(text.at + at, text.size - at,
                                  JSON_DISABLE_EOF_CHECK | JSON_REJECT_DUPLICATES, &fault);
        if (!part) {
            return lw_fail_at(error, LW_E_SYNTAX, line_ends_in(text.at, at) + fault.line,
                              fault.column, "this is not a whole shard: %s", fault.text);
        }
        lw_status status = add_part(load, part, error);
        json_decref(part);
        if (status != LW_OK) {
            return lw_locate(status, error, line_ends_in(text.at, at) + 1, 1);
        }
        at += (size_t)fault.position;
    }
    return LW_OK;
}

static lw_status check_all_there(const cli_shards *shards, lw_error *error) {
    lw_buffer names = {0};
    size_t missing = 0;
    for (size_t index = 0; index < shards->count; index++) {
        if (!shards->parts[index] && missing++ < MOST_NAMED) {
            lw_buffer_format(&names, "%s%zu", missing > 1 ? ", " : "", index + 1);
        }
    }
    lw_status status = LW_OK;
    if (missing) {
        status = lw_fail(error, LW_E_MISSING, "%zu of %zu shards %s missing: %s%s", missing,
                         shards->count, missing == 1 ? "is" : "are", names.text ? names.text : "",
                         missing > MOST_NAMED ? ", ..." : "");
    }
    lw_buffer_release(&names);
    return status;
}

lw_status cli_load_shards(cli_app *app, cli_shards *shards) {
    *shards = (cli_shards){0};
    loader load = {.shards = shards};
    lw_error error;
    for (int i = 0; i < app->arg_count; i++) {
        lw_buffer text = {0};
        load.path = app->args[i];
        lw_status status = cli_read_file(load.path, LARGEST_FILE, &text, &error);
        if (status == LW_OK) {
            status = add_parts(&load, (lw_span){text.text ? text.text : "", text.size}, &error);
        }
        lw_buffer_release(&text);
        LW_TRY(cli_report(app, load.path, status, &error));
    }
    return cli_report(app, NULL, check_all_there(shards, &error), &error);
}

void cli_shards_release(cli_shards *shards) {
    for (size_t index = 0; index < shards->count; index++) {
        json_decref(shards->parts[index]);
    }
    free(shards->parts);
    free(shards->paths);
    *shards = (cli_shards){0};
}
