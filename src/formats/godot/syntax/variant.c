#include "formats/godot/syntax/variant.h"

#include "base/base64.h"

#include <stdio.h>
#include <string.h>

static bool is_digit(char c) {
    return c >= '0' && c <= '9';
}

static bool is_letter(char c) {
    return ((c | 0x20) >= 'a' && (c | 0x20) <= 'z') || c == '_' || (uint8_t)c >= 0x80;
}

static char here(const lw_scanner *in) {
    return in->at < in->end ? *in->at : 0;
}

lw_span lw_scan_line(lw_scanner *in) {
    lw_span rest = {in->at, (size_t)(in->end - in->at)};
    lw_span line = rest;
    lw_next_line(&rest, &line);
    in->at = rest.at;
    return line;
}

char lw_scan_peek(lw_scanner *in) {
    char comment = in->constant ? '#' : ';';
    for (char c; (c = here(in));) {
        if (c == comment) {
            lw_scan_line(in);
        } else if ((uint8_t)c > ' ' && !(c == '\\' && in->constant)) {
            return c;
        } else {
            in->at++;
        }
    }
    return 0;
}

bool lw_scan_take(lw_scanner *in, char mark) {
    bool found = lw_scan_peek(in) == mark;
    in->at += found;
    return found;
}

lw_status lw_scan_expect(lw_scanner *in, char mark) {
    return lw_scan_take(in, mark) ? LW_OK : lw_fail(in->error, LW_E_SYNTAX, "expected '%c'", mark);
}

lw_span lw_scan_word(lw_scanner *in) {
    bool starts = is_letter(lw_scan_peek(in));
    const char *start = in->at;
    while (starts &&
           (is_letter(here(in)) || is_digit(here(in)) || (in->constant && here(in) == '.'))) {
        in->at++;
    }
    return (lw_span){start, (size_t)(in->at - start)};
}

/* Looks ahead without passing anything, so that a value's source ends where it does. */
static bool take_next(lw_scanner *in, char mark) {
    const char *start = in->at;
    bool found = lw_scan_take(in, mark);
    in->at = found ? in->at : start;
    return found;
}

static int scan_digits(lw_scanner *in, double *number) {
    int count = 0;
    for (char c; is_digit(c = here(in)) || (c == '_' && in->constant); in->at++) {
        if (c != '_') {
            *number = *number * 10 + (c - '0');
            count++;
        }
    }
    return count;
}

/* Not strtod, which follows the locale of the program that we are part of. */
static void scan_number(lw_scanner *in, lw_variant *value) {
    enum { LARGEST_EXPONENT = 400 };
    value->type = LW_VARIANT_NUMBER;
    scan_digits(in, &value->number);
    double exponent = 0;
    if (here(in) == '.') {
        in->at++;
        value->spelling = LW_SPELT_REAL;
        exponent = -scan_digits(in, &value->number);
    }
    if ((here(in) | 0x20) == 'e') {
        in->at++;
        value->spelling = LW_SPELT_REAL;
        bool negative = here(in) == '-';
        in->at += negative || here(in) == '+';
        double written = 0;
        scan_digits(in, &written);
        exponent += negative ? -written : written;
    }
    double power = 1;
    for (int i = 0; i < LARGEST_EXPONENT && (i < exponent || i < -exponent); i++) {
        power *= 10;
    }
    value->number = exponent < 0 ? value->number / power : value->number * power;
}

static lw_status append(lw_scanner *in, lw_variant *list, lw_variant ***next, lw_variant **item) {
    *item = **next = lw_arena_alloc(in->arena, 1, sizeof **item);
    if (!*item) {
        return lw_fail_memory(in->error);
    }
    *next = &(*item)->next;
    list->count++;
    return LW_OK;
}

/* Reads up to and including `close`. Object(...) has "key": value pairs among its arguments. */
static lw_status scan_items(lw_scanner *in, char close, lw_variant *list) {
    lw_variant **next = &list->first;
    while (lw_scan_peek(in) != close) {
        lw_variant *item;
        LW_TRY(append(in, list, &next, &item));
        LW_TRY(lw_scan_variant(in, item));
        if (close == '}' && list->count % 2) {
            LW_TRY(lw_scan_expect(in, ':'));
        } else if (!lw_scan_take(in, ',') && !(close == ')' && lw_scan_take(in, ':')) &&
                   lw_scan_peek(in) != close) {
            return lw_fail(in->error, LW_E_SYNTAX, "expected ',' or '%c'", close);
        }
    }
    if (close == '}' && list->count % 2) {
        return lw_fail(in->error, LW_E_SYNTAX, "expected a value");
    }
    list->type = close == '}' ? LW_VARIANT_DICTIONARY : LW_VARIANT_LIST;
    list->close = in->at++;
    return LW_OK;
}

static lw_status unpack_bytes(lw_scanner *in, lw_variant *list) {
    lw_buffer bytes = {0};
    lw_status status = LW_OK;
    if (!lw_base64_decode(lw_span_of(list->first->text), &bytes)) {
        status = lw_fail(in->error, LW_E_SYNTAX, "these bytes are not base64");
    } else if (bytes.failed) {
        status = lw_fail_memory(in->error);
    }
    /* Each byte's text is its number, so that the list can be written again without base64. */
    char(*numbers)[4] = lw_arena_alloc(in->arena, UINT8_MAX + 1, sizeof *numbers);
    for (int i = 0; numbers && i <= UINT8_MAX; i++) {
        snprintf(numbers[i], sizeof *numbers, "%d", i);
    }
    status = numbers ? status : lw_fail_memory(in->error);
    *list =
        (lw_variant){.type = LW_VARIANT_LIST, .spelling = LW_SPELT_BASE64, .close = list->close};
    list->first = NULL;
    lw_variant **next = &list->first;
    for (size_t i = 0; status == LW_OK && i < bytes.size; i++) {
        lw_variant *item;
        status = append(in, list, &next, &item);
        if (status == LW_OK) {
            uint8_t byte = (uint8_t)bytes.text[i];
            *item = (lw_variant){LW_VARIANT_NUMBER, .source = lw_span_of(numbers[byte]),
                                 .number = byte};
        }
    }
    lw_buffer_release(&bytes);
    return status;
}

static bool is_pair_of_numbers(const lw_variant *first) {
    return first->type == LW_VARIANT_NUMBER && first->next &&
           first->next->type == LW_VARIANT_NUMBER;
}

static void pair_up(lw_variant *list) {
    list->spelling = LW_SPELT_FLAT | LW_SPELT_REAL;
    for (lw_variant *x = list->first; x && is_pair_of_numbers(x); x = x->next) {
        const lw_variant *y = x->next;
        lw_span both = {x->source.at, (size_t)(y->source.at - x->source.at) + y->source.size};
        *x = (lw_variant){LW_VARIANT_VECTOR, list->spelling, 0, both, y->next,
                          .x = x->number,    .y = y->number};
        list->count--;
    }
}

static lw_status make_reference(lw_scanner *in, lw_variant_type type, lw_variant *value) {
    const lw_variant *id = value->first;
    if (value->count != 1 || (id->type != LW_VARIANT_STRING && id->type != LW_VARIANT_NUMBER)) {
        return lw_fail(in->error, LW_E_SYNTAX, "a reference takes one id");
    }
    *value = (lw_variant){.type = type};
    value->text = id->type == LW_VARIANT_STRING
                      ? id->text
                      : lw_arena_text(in->arena, id->source.at, id->source.size);
    if (!value->text) {
        return lw_fail_memory(in->error);
    }
    return type == LW_VARIANT_INTERNAL && in->refers ? in->refers(in->user, value->text) : LW_OK;
}

static bool starts_with(lw_span text, const char *start) {
    text.size = LW_MIN(text.size, strlen(start));
    return lw_span_equals(text, start);
}

/* Big maps are mostly vectors, so their numbers get no nodes of their own. */
static lw_status scan_vector(lw_scanner *in, bool is_real, lw_variant *value) {
    lw_variant parts[2] = {{.type = LW_VARIANT_NUMBER}, {.type = LW_VARIANT_NUMBER}};
    if (lw_scan_peek(in) != ')') {
        LW_TRY(lw_scan_variant(in, &parts[0]));
        LW_TRY(lw_scan_expect(in, ','));
        LW_TRY(lw_scan_variant(in, &parts[1]));
        lw_scan_take(in, ',');
    }
    if (parts[0].type == LW_VARIANT_NUMBER && parts[1].type == LW_VARIANT_NUMBER) {
        *value = (lw_variant){.type = LW_VARIANT_VECTOR,
                              .spelling = is_real ? LW_SPELT_REAL : 0,
                              .x = parts[0].number,
                              .y = parts[1].number};
    }
    return lw_scan_expect(in, ')');
}

static lw_status scan_constructor(lw_scanner *in, lw_span name, lw_variant *value) {
    if (lw_span_equals(name, "Vector2i") || lw_span_equals(name, "Vector2")) {
        return scan_vector(in, lw_span_equals(name, "Vector2"), value);
    }
    LW_TRY(scan_items(in, ')', value));
    bool is_packed = starts_with(name, "Packed") || starts_with(name, "Pool");
    bool is_collection = lw_span_equals(name, "Array") || lw_span_equals(name, "Dictionary");
    lw_variant_type inner = value->count == 1 ? value->first->type : LW_VARIANT_OTHER;
    if (lw_span_equals(name, "ExtResource") || lw_span_equals(name, "SubResource")) {
        return make_reference(in, *name.at == 'E' ? LW_VARIANT_EXTERNAL : LW_VARIANT_INTERNAL,
                              value);
    }
    if (lw_span_equals(name, "preload")) {
        return make_reference(in, LW_VARIANT_PRELOAD, value);
    }
    if ((is_packed || is_collection) &&
        (inner == LW_VARIANT_LIST || inner == LW_VARIANT_DICTIONARY)) {
        *value = *value->first;
    } else if (lw_span_equals(name, "NodePath") && inner == LW_VARIANT_STRING) {
        *value = *value->first;
        value->spelling = LW_SPELT_NODE_PATH;
    } else if (lw_span_equals(name, "PackedByteArray") && inner == LW_VARIANT_STRING) {
        return unpack_bytes(in, value);
    } else if (lw_span_equals(name, "PackedVector2Array") ||
               lw_span_equals(name, "PoolVector2Array")) {
        pair_up(value);
    } else if ((lw_span_equals(name, "Vector3") || lw_span_equals(name, "Vector3i")) &&
               value->count == 3) {
        value->spelling = LW_SPELT_VECTOR3;
    } else if (!is_packed) {
        *value = (lw_variant){0};
    }
    return LW_OK;
}

static lw_status scan_named(lw_scanner *in, lw_variant *value) {
    lw_span name = lw_scan_word(in);
    bool is_typed =
        here(in) == '[' && (lw_span_equals(name, "Array") || lw_span_equals(name, "Dictionary"));
    if (is_typed) {
        in->at++;
        LW_TRY(scan_items(in, ']', &(lw_variant){0}));
    }
    if (take_next(in, '(')) {
        return scan_constructor(in, name, value);
    }
    if (lw_span_equals(name, "true") || lw_span_equals(name, "false")) {
        *value = (lw_variant){.type = LW_VARIANT_BOOL, .number = *name.at == 't'};
    } else if (lw_span_equals(name, "null") || lw_span_equals(name, "nil")) {
        value->type = LW_VARIANT_NULL;
    } else if (in->constant) {
        return in->constant(in->user, name, value);
    }
    return LW_OK;
}

static lw_status scan_any(lw_scanner *in, char c, lw_variant *value) {
    if (is_digit(c)) {
        scan_number(in, value);
        return LW_OK;
    }
    if (is_letter(c)) {
        return scan_named(in, value);
    }
    if (c == '"' || (c == '\'' && in->constant)) {
        value->type = LW_VARIANT_STRING;
        return lw_scan_string(in, &value->text);
    }
    if (!c || !strchr("[{-&@^#", c)) {
        return lw_fail(in->error, LW_E_SYNTAX, "expected a value");
    }
    in->at++;
    if (c == '[' || c == '{') {
        return scan_items(in, c == '[' ? ']' : '}', value);
    }
    if (c == '#') {
        while (is_digit(here(in)) || is_letter(here(in))) {
            in->at++;
        }
        return LW_OK;
    }
    LW_TRY(lw_scan_variant(in, value));
    if (c == '-' && value->type == LW_VARIANT_NUMBER) {
        value->number = -value->number;
    } else if (c != '-' && value->type == LW_VARIANT_STRING) {
        value->spelling = LW_SPELT_NAME;
    } else {
        *value = (lw_variant){0};
    }
    return LW_OK;
}

lw_status lw_scan_variant(lw_scanner *in, lw_variant *value) {
    char c = lw_scan_peek(in);
    const char *start = in->at;
    if (in->depth >= LW_MAX_NESTING) {
        return lw_fail(in->error, LW_E_TOO_LARGE, "values are nested more than %d deep",
                       LW_MAX_NESTING);
    }
    *value = (lw_variant){0};
    in->depth++;
    lw_status status = scan_any(in, c, value);
    in->depth--;
    value->type = status == LW_OK ? value->type : LW_VARIANT_OTHER;
    value->source = (lw_span){start, (size_t)(in->at - start)};
    value->next = NULL;
    return status;
}

bool lw_whole_number(double number, int64_t *whole) {
    *whole = number > -1e15 && number < 1e15 ? (int64_t)number : 0;
    return (double)*whole == number;
}

static const lw_variant *list_member(const lw_variant *list, lw_span key) {
    int64_t index = key.size == 1 && *key.at >= 'x' && *key.at <= 'z' ? *key.at - 'x' : -1;
    const lw_variant *item =
        index >= 0 || lw_span_number(key, 0, INT32_MAX, &index) ? list->first : NULL;
    while (item && index-- > 0) {
        item = item->next;
    }
    return item;
}

const lw_variant *lw_variant_member(const lw_variant *holder, lw_span key) {
    if (holder->type != LW_VARIANT_DICTIONARY) {
        return holder->type == LW_VARIANT_LIST ? list_member(holder, key) : NULL;
    }
    const lw_variant *last = NULL;
    for (const lw_variant *item = holder->first; item; item = item->next->next) {
        last =
            item->type == LW_VARIANT_STRING &&
                    (holder->spelling & LW_SPELT_ROW ? lw_span_is : lw_span_equals)(key, item->text)
                ? item->next
                : last;
    }
    return last;
}
