/* Writes changed JSON over the text that it was read from. That text is known to be valid. */
#include "formats/json_text.h"

#include <string.h>

typedef struct writer {
    lw_buffer *out;
    const char *line_end;
} writer;

/* A member of an object or an item of a list, as it was written. */
typedef struct part {
    lw_span gap; /* the blanks before it, after any comma */
    lw_span key, colon, value;
} part;

static int append(const char *text, size_t size, void *out) {
    lw_buffer_add(out, text, size);
    return 0;
}

static void add(const writer *self, lw_span text) {
    lw_buffer_add(self->out, text.at, text.size);
}

static void print_plain(const writer *self, const json_t *json) {
    char text[LW_SCALAR_SIZE];
    if (json_is_number(json)) {
        lw_buffer_text(self->out, lw_json_scalar(json, text));
    } else {
        self->out->failed |= json_dump_callback(json, append, self->out, JSON_ENCODE_ANY) != 0;
    }
}

static void print_key(const writer *self, const char *key) {
    json_t *name = json_string(key);
    print_plain(self, name);
    json_decref(name);
}

static void print(const writer *self, json_t *json, int depth) {
    const char *key;
    size_t index = 0;
    json_t *item;
    if (json_object_size(json)) {
        json_object_foreach(json, key, item) {
            lw_buffer_format(self->out, "%s%s%*s", index++ ? "," : "{", self->line_end, depth + 1,
                             "");
            print_key(self, key);
            lw_buffer_text(self->out, ": ");
            print(self, item, depth + 1);
        }
        lw_buffer_format(self->out, "%s%*s}", self->line_end, depth, "");
    } else if (json_array_size(json)) {
        json_array_foreach(json, index, item) {
            lw_buffer_text(self->out, index ? ", " : "[");
            print(self, item, depth);
        }
        lw_buffer_text(self->out, "]");
    } else {
        print_plain(self, json);
    }
}

static lw_span take(lw_span *rest, size_t size) {
    *rest = (lw_span){rest->at + size, rest->size - size};
    return (lw_span){rest->at - size, size};
}

static lw_span take_any(lw_span *rest, const char *marks) {
    size_t size = 0;
    while (size < rest->size && strchr(marks, rest->at[size])) {
        size++;
    }
    return take(rest, size);
}

static lw_span take_value(lw_span *rest) {
    size_t size = 0;
    bool in_string = false;
    for (int depth = 0; size < rest->size; size++) {
        char c = rest->at[size];
        if (in_string) {
            size += c == '\\';
            in_string = c != '"';
        } else if (!depth && strchr(",:]} \t\r\n", c)) {
            break;
        } else {
            in_string = c == '"';
            depth += (c == '{' || c == '[') - (c == '}' || c == ']');
        }
    }
    return take(rest, size);
}

/* `rest` is what is left between the brackets. */
static bool next_part(lw_span *rest, bool has_key, part *next) {
    if (!lw_span_trim(*rest).size) {
        return false;
    }
    if (*lw_span_trim(*rest).at == ',') {
        take(rest, (size_t)(lw_span_trim(*rest).at + 1 - rest->at));
    }
    next->gap = take_any(rest, " \t\r\n");
    if (has_key) {
        next->key = take_value(rest);
        next->colon = take_any(rest, ": \t\r\n");
    }
    next->value = take_value(rest);
    return true;
}

static void rewrite(const writer *self, lw_span text, const json_t *was, json_t *now, int depth);

static void rewrite_object(const writer *self, lw_span *rest, const json_t *was, json_t *now,
                           int depth) {
    part member = {0};
    size_t count = 0;
    while (next_part(rest, true, &member)) {
        json_t *name = json_loadb(member.key.at, member.key.size, JSON_DECODE_ANY, NULL);
        const char *key = name ? json_string_value(name) : "";
        self->out->failed |= !name;
        if (json_object_get(now, key)) {
            lw_buffer_text(self->out, count++ ? "," : "");
            add(self, (lw_span){member.gap.at, (size_t)(member.value.at - member.gap.at)});
            rewrite(self, member.value, json_object_get(was, key), json_object_get(now, key),
                    depth + 1);
        }
        json_decref(name);
    }
    const char *key;
    json_t *value;
    json_object_foreach(now, key, value) {
        if (!json_object_get(was, key)) {
            lw_buffer_text(self->out, count++ ? "," : "");
            add(self, member.gap);
            print_key(self, key);
            add(self, member.colon);
            print(self, value, depth + 1);
        }
    }
}

static bool may_be_same(const json_t *was, const json_t *now) {
    const char *key = json_object_get(was, "id") ? "id" : "name";
    return !json_object_get(was, key) ||
           json_equal(json_object_get(was, key), json_object_get(now, key));
}

static void rewrite_list(const writer *self, lw_span *rest, const json_t *was, json_t *now,
                         int depth) {
    part item = {0};
    lw_span first_gap = {0};
    size_t taken = 0;
    /* One more round, with no value, passes over the items that were dropped from the end. */
    for (size_t i = 0; i <= json_array_size(now); i++) {
        json_t *value = json_array_get(now, i);
        bool is_found = false;
        while (!is_found && next_part(rest, false, &item)) {
            first_gap = taken ? first_gap : item.gap;
            is_found = may_be_same(json_array_get(was, taken++), value) && value;
        }
        if (value) {
            lw_buffer_text(self->out, i ? "," : "");
            add(self, i ? item.gap : first_gap);
            rewrite(self, item.value, json_array_get(was, taken - 1), value, depth);
        }
    }
}

static void rewrite(const writer *self, lw_span text, const json_t *was, json_t *now, int depth) {
    bool is_object = *text.at == '{' && json_object_size(was) && json_object_size(now);
    bool is_list = *text.at == '[' && lw_span_trim((lw_span){text.at + 1, text.size - 2}).size &&
                   json_array_size(was) && json_array_size(now);
    if (json_equal(was, now)) {
        add(self, text);
    } else if (is_object || is_list) {
        lw_span rest = {text.at + 1, text.size - 2};
        lw_buffer_add(self->out, text.at, 1);
        (is_object ? rewrite_object : rewrite_list)(self, &rest, was, now, depth);
        lw_buffer_add(self->out, rest.at, rest.size + 1);
    } else {
        print(self, now, depth);
    }
}

void lw_json_rewrite(lw_span was, const json_t *json, lw_buffer *out) {
    writer self = {out, lw_line_end_of(was)};
    lw_span text = lw_span_trim(was);
    if (!text.size) {
        print(&self, (json_t *)json, 0);
        lw_buffer_text(out, self.line_end);
        return;
    }
    json_t *old = json_loadb(text.at, text.size, 0, NULL);
    out->failed |= !old;
    if (old) {
        add(&self, take(&was, (size_t)(text.at - was.at)));
        rewrite(&self, take(&was, text.size), old, (json_t *)json, 0);
        add(&self, was);
    }
    json_decref(old);
}
