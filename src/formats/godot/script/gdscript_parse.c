#include "formats/godot/script/gdscript.h"

#include <string.h>

enum { MOST_CALLS = 256 };

typedef struct parser {
    lw_script *script;
    lw_arena *arena;
    lw_error *error;
    bool in_init;
    size_t init_indent;
    bool exports_next; /* annotations may stand on lines of their own */
    lw_span choices;
    /* The functions that _init reaches, and the one whose body is being looked for. */
    lw_span calls[MOST_CALLS], helper;
    int call_count;
} parser;

static lw_status no_constant(void *user, lw_span name, lw_variant *value) {
    (void)user, (void)name, (void)value;
    return LW_OK;
}

lw_scanner lw_script_scanner(lw_span text, lw_arena *arena) {
    text = text.at ? text : lw_span_of("");
    return (lw_scanner){
        .at = text.at, .end = text.at + text.size, .arena = arena, .constant = no_constant};
}

static const char *past_string(const char *at, const char *end) {
    size_t quotes = end - at >= 3 && at[1] == *at && at[2] == *at ? 3 : 1;
    const char *open = at;
    for (at += quotes; at < end; at++) {
        if (*at == '\\' && at + 1 < end) {
            at++;
        } else if ((size_t)(end - at) >= quotes && memcmp(at, open, quotes) == 0) {
            return at + quotes;
        }
    }
    return end;
}

/* Takes the text before the first of `stops` that is outside strings, comments and brackets. */
static lw_span take_until(lw_scanner *in, const char *stops) {
    const char *start = in->at;
    for (int depth = 0; in->at < in->end;) {
        char c = *in->at;
        if (c && depth <= 0 && strchr(stops, c)) {
            break;
        }
        if (c == '"' || c == '\'') {
            in->at = past_string(in->at, in->end);
        } else if (c == '#' || c == '\\') {
            /* A comment stops short of its line end; a backslash joins the next line on. */
            lw_span line = lw_scan_line(in);
            in->at = c == '#' ? line.at + line.size : in->at;
        } else {
            depth += (c == '(' || c == '[' || c == '{') - (c == ')' || c == ']' || c == '}');
            in->at++;
        }
    }
    return lw_span_trim((lw_span){start, (size_t)(in->at - start)});
}

static lw_span take_arguments(lw_scanner *in) {
    lw_span arguments = {in->at, 0};
    if (lw_scan_take(in, '(')) {
        arguments = take_until(in, ")");
        lw_scan_take(in, ')');
    }
    return arguments;
}

static lw_status add(parser *self, lw_member member) {
    member.script = self->script;
    member.next = self->script->members;
    lw_member *added = lw_arena_alloc(self->arena, 1, sizeof *added);
    if (!added) {
        return lw_fail_memory(self->error);
    }
    *added = member;
    self->script->members = added;
    return LW_OK;
}

/* "name: Type = expression" */
static lw_status read_declaration(parser *self, lw_scanner *in, lw_member_role role) {
    lw_member member = {.role = role,
                        .name = lw_scan_word(in),
                        .choices = self->choices,
                        .is_exported = self->exports_next};
    if (lw_scan_take(in, ':')) {
        member.type = take_until(in, "=:,#\r\n");
    }
    if (lw_scan_take(in, '=')) {
        member.expression = take_until(in, ":,");
    }
    return add(self, member);
}

static lw_status read_init(parser *self, lw_scanner *in) {
    lw_scanner arguments = lw_script_scanner(take_arguments(in), NULL);
    self->in_init = true;
    self->init_indent = 0;
    while (lw_scan_peek(&arguments)) {
        LW_TRY(read_declaration(self, &arguments, LW_MEMBER_ARGUMENT));
        if (!lw_scan_take(&arguments, ',')) {
            break;
        }
    }
    return LW_OK;
}

static lw_status note_calls(parser *self, lw_scanner in) {
    while (lw_scan_peek(&in)) {
        lw_span name = lw_scan_word(&in);
        lw_span owner;
        lw_span part;
        if (!name.size) {
            in.at = *in.at == '"' || *in.at == '\'' ? past_string(in.at, in.end) : in.at + 1;
            continue;
        }
        if (lw_span_split(name, '.', &owner, &part)) {
            name = lw_span_equals(owner, "self") ? part : (lw_span){name.at, 0};
        }
        bool is_new = name.size && lw_scan_take(&in, '(');
        for (int i = 0; is_new && i < self->call_count; i++) {
            is_new = !lw_same_span(self->calls[i], name);
        }
        if (is_new && self->call_count == MOST_CALLS) {
            return lw_fail(self->error, LW_E_TOO_LARGE,
                           "a script's _init may reach at most %d functions", MOST_CALLS);
        }
        if (is_new) {
            self->calls[self->call_count++] = name;
        }
    }
    return LW_OK;
}

static lw_status read_init_statement(parser *self, lw_scanner *in, bool is_certain) {
    LW_TRY(note_calls(self, *in));
    is_certain &= !self->helper.size;
    lw_span name = lw_scan_word(in);
    if (lw_span_equals(name, "if") || lw_span_equals(name, "elif") ||
        lw_span_equals(name, "else") || lw_span_equals(name, "for")) {
        take_until(in, ":");
        is_certain = false;
        name = lw_scan_take(in, ':') ? lw_scan_word(in) : (lw_span){in->at, 0};
    }
    lw_span owner;
    lw_span part;
    if (lw_span_split(name, '.', &owner, &part) && lw_span_equals(owner, "self")) {
        name = part;
    }
    /* Such as "size.x = 3", "cells.append(...)" and "size *= 2". */
    is_certain &= !lw_span_split(name, '.', &name, &part) && lw_scan_take(in, '=');
    if (!name.size) {
        return LW_OK;
    }
    return add(self, (lw_member){.role = LW_MEMBER_ASSIGNMENT,
                                 .name = name,
                                 .expression = is_certain ? take_until(in, "") : lw_span_of("?")});
}

static lw_span read_annotations(parser *self, lw_scanner *in) {
    for (;;) {
        bool is_annotation = lw_scan_take(in, '@');
        lw_span word = lw_scan_word(in);
        if (!is_annotation && !lw_span_equals(word, "export")) {
            return word;
        }
        lw_span arguments = take_arguments(in);
        bool is_heading = lw_span_equals(word, "export_group") ||
                          lw_span_equals(word, "export_subgroup") ||
                          lw_span_equals(word, "export_category");
        self->exports_next |= word.size >= 6 && memcmp(word.at, "export", 6) == 0 && !is_heading;
        self->choices = lw_span_equals(word, "export_enum") ? arguments : self->choices;
    }
}

static lw_status read_statement(parser *self, lw_scanner *in) {
    lw_span word = read_annotations(self, in);
    lw_status status = LW_OK;
    self->in_init = false;
    if (lw_span_equals(word, "class_name")) {
        self->script->class_name = lw_scan_word(in);
        word = lw_scan_word(in);
    }
    if (lw_span_equals(word, "extends")) {
        self->script->extends = take_until(in, "#");
    } else if (lw_span_equals(word, "var") || lw_span_equals(word, "const")) {
        status =
            read_declaration(self, in, *word.at == 'v' ? LW_MEMBER_VARIABLE : LW_MEMBER_CONSTANT);
    } else if (lw_span_equals(word, "enum")) {
        lw_span name = lw_scan_word(in);
        status = add(self, (lw_member){LW_MEMBER_ENUM, name, .expression = take_until(in, "")});
    } else if (lw_span_equals(word, "func") && lw_span_equals(lw_scan_word(in), "_init")) {
        status = read_init(self, in);
        take_until(in, ":");
        if (status == LW_OK && lw_scan_take(in, ':')) {
            status = read_init_statement(self, in, true);
        }
    }
    if (word.size) {
        self->exports_next = false;
        self->choices = (lw_span){0};
    }
    return status;
}

static lw_status enter_helper(parser *self, lw_scanner *in) {
    self->in_init =
        lw_span_equals(lw_scan_word(in), "func") && lw_same_span(lw_scan_word(in), self->helper);
    take_until(in, ":");
    return self->in_init && lw_scan_take(in, ':') ? read_init_statement(self, in, false) : LW_OK;
}

static lw_status read_lines(parser *self, lw_span text) {
    self->in_init = false;
    lw_scanner lines = lw_script_scanner(text, NULL);
    size_t indent = 0;
    for (bool starts_line = true; lines.at < lines.end;) {
        const char *start = lines.at;
        lw_span statement = take_until(&lines, "\r\n;");
        indent = starts_line ? (size_t)(statement.at - start) : indent;
        starts_line = lines.at == lines.end || *lines.at++ != ';';
        lw_scanner in = lw_script_scanner(statement, NULL);
        if (!lw_scan_peek(&in)) {
            continue;
        }
        if (!indent) {
            LW_TRY(self->helper.size ? enter_helper(self, &in) : read_statement(self, &in));
        } else if (self->in_init) {
            self->init_indent = self->init_indent ? self->init_indent : indent;
            LW_TRY(read_init_statement(self, &in, indent == self->init_indent));
        }
    }
    return LW_OK;
}

lw_status lw_script_parse(lw_span text, lw_arena *arena, lw_script *script, lw_error *error) {
    parser self = {.script = script, .arena = arena, .error = error};
    LW_TRY(read_lines(&self, text));
    /* Whatever a function sets on _init's behalf cannot be known without running it. */
    for (int i = 0; i < self.call_count; i++) {
        self.helper = self.calls[i];
        LW_TRY(read_lines(&self, text));
    }
    return LW_OK;
}
