#include "service/options.h"

#include <inttypes.h>

/* Splits "name=value". A flag's value is at the text's NUL. */
static lw_span name_of(const char *setting, lw_span *value) {
    lw_span name = lw_span_of(setting);
    *value = (lw_span){name.at + name.size, 0};
    lw_span_split(name, '=', &name, value);
    return name;
}

static const char *text_of(const lw_request *request, lw_span option) {
    const char *text = NULL;
    for (const char *const *setting = request->options; setting && *setting; setting++) {
        lw_span value;
        text = lw_same_span(name_of(*setting, &value), option) ? value.at : text;
    }
    return text;
}

const char *lw_request_text(const lw_request *request, const char *option) {
    return text_of(request, lw_span_of(option));
}

int64_t lw_request_number(const lw_request *request, const char *option, int64_t fallback) {
    const char *text = lw_request_text(request, option);
    if (text) {
        lw_span_number(lw_span_trim(lw_span_of(text)), -INT64_MAX, INT64_MAX, &fallback);
    }
    return fallback;
}

bool lw_request_walks(const lw_request *request) {
    return lw_request_has(request, "walk") ||
           (request->level && lw_level_about(request->level)->mode == LW_MODE_WALK);
}

static lw_status check_value(const lw_request_option *option, lw_span value, lw_error *error) {
    int64_t number;
    if (!option->value && value.size) {
        return lw_fail(error, LW_E_ARGUMENT, "--%s takes no value", option->name);
    }
    if (!option->most ||
        lw_span_number(lw_span_trim(value), option->least, option->most, &number)) {
        return LW_OK;
    }
    return option->most >= INT32_MAX && !lw_span_number(value, option->most, INT64_MAX, &number)
               ? lw_fail(error, LW_E_ARGUMENT, "--%s takes a whole number, %" PRId64 " or more",
                         option->name, option->least)
               : lw_fail(error, LW_E_ARGUMENT,
                         "--%s takes a whole number from %" PRId64 " to %" PRId64, option->name,
                         option->least, option->most);
}

static lw_status check_applies(const lw_request *request, const lw_request_option *option,
                               lw_error *error) {
    const char *mode = lw_request_walks(request) ? "walk" : "loop";
    bool knows_mode = request->level || request->model;
    if (option->mode && knows_mode && !lw_span_equals(lw_span_of(mode), option->mode)) {
        return lw_fail(error, LW_E_ARGUMENT,
                       "--%s is for levels in %s mode, and this one is in %s mode", option->name,
                       option->mode, mode);
    }
    if (option->needs && !lw_request_has(request, option->needs)) {
        return lw_fail(error, LW_E_ARGUMENT, "--%s applies only with --%s; add --%s", option->name,
                       option->needs, option->needs);
    }
    lw_span rest = lw_span_of(option->excludes ? option->excludes : "");
    for (lw_span other; lw_next_word(&rest, &other);) {
        if (text_of(request, other)) {
            return lw_fail(error, LW_E_ARGUMENT, "--%s does not go with --%.*s; choose one",
                           option->name, LW_SHOWN(other));
        }
    }
    return LW_OK;
}

static lw_status check_setting(const lw_request *request, const lw_request_option *table,
                               const char *setting, lw_error *error) {
    lw_span value;
    lw_span name = name_of(setting, &value);
    lw_guess guess = lw_guess_for(name);
    for (; table->name; table++) {
        if (lw_span_equals(name, table->name)) {
            LW_TRY(check_value(table, value, error));
            return check_applies(request, table, error);
        }
        lw_guess_offer(&guess, table->name);
    }
    return lw_fail(error, LW_E_ARGUMENT, "%s has no option '%.*s'%s", request->name, LW_SHOWN(name),
                   guess.advice);
}

lw_status lw_options_validate(const lw_request *request, const lw_request_option *table,
                              lw_error *error) {
    for (const char *const *setting = request->options; setting && *setting; setting++) {
        LW_TRY(**setting ? check_setting(request, table, *setting, error) : LW_OK);
    }
    return LW_OK;
}

bool lw_read_pair(lw_span text, char between, int64_t least, int64_t most, int64_t pair[2]) {
    lw_span first;
    lw_span second;
    return lw_span_split(text, between, &first, &second) &&
           lw_span_number(lw_span_trim(first), least, most, &pair[0]) &&
           lw_span_number(lw_span_trim(second), least, most, &pair[1]);
}

lw_status lw_request_shard(const lw_request *request, int *shard, int *shards, lw_error *error) {
    const char *text = lw_request_text(request, "shard");
    int64_t pair[2] = {0};
    if (text &&
        (!lw_read_pair(lw_span_of(text), '/', 1, LW_MAX_SHARDS, pair) || pair[0] > pair[1])) {
        return lw_fail(error, LW_E_ARGUMENT,
                       "--shard takes I/N, such as 3/8: I from 1 to N, and N at most %d",
                       LW_MAX_SHARDS);
    }
    *shard = (int)pair[0];
    *shards = (int)pair[1];
    return LW_OK;
}
