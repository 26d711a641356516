#include "draw/theme/options.h"

/* A value runs up to the name of the next option. */
static lw_span take_value(lw_span *rest) {
    lw_span value = *rest, after;
    if (lw_span_split(*rest, '=', &value, &after)) {
        value = lw_span_trim_end(value);
        while (value.size && (uint8_t)value.at[value.size - 1] > ' ' &&
               value.at[value.size - 1] != ',') {
            value.size--;
        }
    }
    *rest = (lw_span){rest->at + value.size, rest->size - value.size};
    for (value = lw_span_trim(value); value.size && value.at[value.size - 1] == ',';) {
        value = lw_span_trim_end((lw_span){value.at, value.size - 1});
    }
    return value;
}

lw_status lw_read_asset_options(const char *options, const char *const *names, int count,
                                lw_span *values, lw_error *error) {
    for (lw_span rest = lw_span_of(options); rest.size;) {
        lw_span name = rest;
        bool has_value = lw_span_split(rest, '=', &name, &rest);
        name = lw_span_trim(name);
        lw_guess guess = lw_guess_for(name);
        int i = 0;
        for (; i < count && !lw_span_is(name, names[i]); i++) {
            lw_guess_offer(&guess, names[i]);
        }
        if (i == count) {
            return lw_fail(error, LW_E_UNKNOWN_NAME, "unknown option '%.*s'%s", LW_SHOWN(name),
                           guess.advice);
        }
        if (values[i].size) {
            return lw_fail(error, LW_E_DUPLICATE, "'%s' is given twice; keep one", names[i]);
        }
        values[i] = take_value(&rest);
        if (!has_value || !values[i].size) {
            return lw_fail(error, LW_E_MISSING, "'%s' needs a value after '='", names[i]);
        }
    }
    return LW_OK;
}

lw_status lw_read_smooth(lw_span value, bool *is_pixel_art, lw_error *error) {
    if (value.size && !lw_span_is(value, "yes") && !lw_span_is(value, "no")) {
        return lw_fail(error, LW_E_BAD_VALUE, "'smooth' is yes or no");
    }
    *is_pixel_art = value.size ? lw_span_is(value, "no") : *is_pixel_art;
    return LW_OK;
}
