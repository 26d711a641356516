#include "loopwright/intend.h"

#include "base/error.h"
#include "base/text.h"
#include "loopwright/ways.h"

#include <stdio.h>
#include <stdlib.h>

/* What the `solution` lines say of one way. */
typedef struct statement {
    uint64_t key;
    bool is_stated;
    uint64_t *others; /* the keys of the other ways that they take, each once */
    int other_count;
} statement;

/* LW_NO for a line that does not fit the level, or does not win it. */
static lw_status key_of_line(const lw_level *level, const char *line, lw_job *job, uint64_t *key,
                             lw_error *error) {
    lw_commands commands;
    lw_status status = lw_commands_read(level, line, &commands, error);
    if (status != LW_OK) {
        return status == LW_INVALID ? LW_NO : status;
    }
    status = lw_way_key(level, commands, job, key, error);
    lw_commands_release(&commands);
    return status;
}

static void note_other(statement *said, uint64_t key) {
    for (int i = 0; i < said->other_count; i++) {
        if (said->others[i] == key) {
            return;
        }
    }
    said->others[said->other_count++] = key;
}

/* Unless `keeps`, takes the way's own lines out of `draft`. */
static lw_status read_lines(const lw_level *level, bool keeps, lw_job *job, lw_draft *draft,
                            statement *said, lw_error *error) {
    for (int i = 0; lw_draft_get(draft, "solution", i); i++) {
        uint64_t key = 0;
        lw_status status = key_of_line(level, lw_draft_get(draft, "solution", i), job, &key, error);
        if (status == LW_NO) {
            continue;
        }
        LW_TRY(status);
        if (key != said->key) {
            note_other(said, key);
            continue;
        }
        said->is_stated = true;
        if (!keeps) {
            LW_TRY(lw_draft_unset(draft, "solution", i--, error));
        }
    }
    return LW_OK;
}

static lw_status add_line(const lw_level *level, lw_commands commands, lw_draft *draft,
                          lw_error *error) {
    char *line = lw_commands_write(level, commands.items, commands.count);
    lw_status status = line ? lw_draft_add(draft, "solution", line, error) : lw_fail_memory(error);
    free(line);
    return status;
}

static lw_status follow_routes(const lw_draft *old, int before, int after, lw_draft *draft,
                               lw_error *error) {
    const char *routes = lw_draft_get(old, "routes", 0);
    int64_t allowed;
    bool follows = routes ? lw_span_number(lw_span_of(routes), 0, before, &allowed)
                          : !lw_draft_get(old, "solution", 0);
    if (!follows || before == after) {
        return LW_OK;
    }
    char count[16];
    snprintf(count, sizeof count, "%d", after);
    return lw_draft_set(draft, "routes", after ? count : NULL, error);
}

static lw_status restate(const lw_level *level, lw_commands commands, bool intended, lw_job *job,
                         lw_draft *draft, statement *said, lw_error *error) {
    LW_TRY(lw_way_key(level, commands, job, &said->key, error));
    LW_TRY(read_lines(level, intended, job, draft, said, error));
    if (intended) {
        LW_TRY(add_line(level, commands, draft, error));
    }
    return follow_routes(lw_level_draft(level), said->other_count + said->is_stated,
                         said->other_count + intended, draft, error);
}

lw_status lw_intend(const lw_level *level, lw_commands commands, bool intended, lw_job *job,
                    lw_draft **draft, lw_error *error) {
    *draft = lw_draft_copy(lw_level_draft(level));
    size_t most = (size_t)lw_draft_entry_count(lw_level_draft(level)) + 1;
    statement said = {.others = calloc(most, sizeof *said.others)};
    lw_status status = *draft && said.others
                           ? restate(level, commands, intended, job, *draft, &said, error)
                           : lw_fail_memory(error);
    free(said.others);
    if (status != LW_OK) {
        lw_draft_destroy(*draft);
        *draft = NULL;
    }
    return status;
}
