/* Which lines of a collection are boards, and which level each other line belongs to. */
#include "base/error.h"
#include "base/memory.h"
#include "formats/collections/sokoban.h"
#include "level/lurd.h"

#include <string.h>

static bool is_all_of(lw_span line, const char *characters) {
    size_t size = 0;
    while (size < line.size && line.at[size] && strchr(characters, line.at[size])) {
        size++;
    }
    return size == line.size;
}

/* A row that begins and ends with a wall is one even with a stray glyph, so that a typo is refused
 * and does not part the board in two. */
static bool is_row(lw_span line) {
    line = lw_span_trim(line);
    bool has_wall = memchr(line.at, '#', line.size) || memchr(line.at, '*', line.size) ||
                    memchr(line.at, 'B', line.size);
    if (!has_wall) {
        return false;
    }
    bool is_numbering =
        line.size > 1 && line.at[line.size - 1] >= '0' && line.at[line.size - 1] <= '9';
    return (line.size > 2 && *line.at == '#' && line.at[line.size - 1] == '#') ||
           (!is_numbering && is_all_of(line, "#@+$*. -_pPbB0123456789|()\t"));
}

static bool is_empty_row(lw_span line) {
    return lw_span_trim(line).size && is_all_of(line, " -_0123456789") &&
           !is_all_of(line, " 0123456789");
}

static bool has_hero(lw_span board) {
    bool found = false;
    for (const char *glyph = "@+pP"; *glyph; glyph++) {
        found |= memchr(board.at, *glyph, board.size) != NULL;
    }
    return found;
}

static bool opens_comment(lw_span line) {
    line = lw_span_trim(line);
    return lw_span_is(line, "comment:") || lw_span_is(line, "comment");
}

static bool closes_comment(lw_span line) {
    line = lw_span_trim(line);
    line.size = LW_MIN(line.size, strlen("comment-end"));
    return lw_span_is(line, "comment-end") || lw_span_is(line, "comment_end");
}

/* Takes a block "Comment:" to "Comment-End:", which may hold anything, if `line` opens one. */
static int skip_comment(lw_span line, lw_span *rest) {
    lw_span ahead = *rest;
    for (int lines = 1; opens_comment(line) && ahead.size;) {
        lw_span inside;
        lw_next_line(&ahead, &inside);
        if (closes_comment(inside)) {
            *rest = ahead;
            return lines;
        }
        if (opens_comment(inside)) {
            break;
        }
        lines++;
    }
    return 0;
}

/* Takes the next board off the front, counting lines. A line or two of walls with no hero is only
 * an ornament. */
static bool next_board(lw_span *rest, int *number, lw_sokoban_level *level) {
    for (lw_span line; lw_next_line(rest, &line);) {
        *number += 1 + skip_comment(line, rest);
        if (!is_row(line)) {
            continue;
        }
        *level = (lw_sokoban_level){.board = line, .line = *number};
        int lines = 1;
        lw_span ahead = *rest;
        for (int seen = 1; lw_next_line(&ahead, &line) && (is_row(line) || is_empty_row(line));) {
            seen++;
            if (is_row(line)) {
                level->board.size = (size_t)(line.at + line.size - level->board.at);
                *rest = ahead;
                lines = seen;
            }
        }
        *number += lines - 1;
        bool has_crate = memchr(level->board.at, '$', level->board.size);
        if ((has_hero(level->board) && memchr(level->board.at, '#', level->board.size)) ||
            (lines > 2 && has_crate)) {
            return true;
        }
    }
    return false;
}

bool lw_has_sokoban_board(const lw_collection *collection) {
    lw_span rest = lw_without_byte_order_mark((lw_span){collection->text, collection->size});
    for (lw_span line, lines = rest; lw_next_line(&lines, &line);) {
        if (lw_span_is(lw_span_trim(line), "map:")) {
            return false;
        }
    }
    lw_sokoban_level level;
    return next_board(&rest, &(int){0}, &level);
}

static lw_span bare(lw_span line) {
    lw_skip_spaces(&line, ";");
    return lw_span_trim(line);
}

static bool is_lurd_line(lw_span line) {
    return lw_span_trim(line).size && lw_is_lurd(line);
}

/* Adds the lines of moves that follow a solution's heading, perhaps after a blank line. */
static void take_moves(lw_span *notes, lw_sokoban_note *note) {
    note->value.size = is_lurd_line(note->value) ? note->value.size : 0;
    for (lw_span ahead = *notes, line; lw_next_line(&ahead, &line);) {
        if (!note->value.size && !lw_span_trim(line).size) {
            continue;
        }
        if (!is_lurd_line(line)) {
            return;
        }
        note->value.at = note->value.size ? note->value.at : line.at;
        note->value.size = (size_t)(line.at + line.size - note->value.at);
        note->lines.size = (size_t)(line.at + line.size - note->lines.at);
        *notes = ahead;
    }
}

static bool heads_solution(lw_span line) {
    lw_span first = lw_take_token(&line, "/:");
    line = lw_span_trim(line);
    return lw_span_is(lw_span_is(first, "best") ? lw_take_token(&line, "/:") : first, "solution");
}

bool lw_sokoban_next_note(lw_span *notes, lw_sokoban_note *note) {
    for (lw_span line; lw_next_line(notes, &line);) {
        skip_comment(line, notes);
        lw_span key = bare(line);
        lw_span value = {key.at + key.size, 0};
        bool is_solution = heads_solution(key);
        bool has_colon = lw_span_split(key, ':', &key, &value);
        lw_span first = lw_take_token(&key, "/");
        *note = (lw_sokoban_note){line, lw_span_trim(key), lw_span_trim(value)};
        if (is_solution) {
            note->key = lw_span_of("solution");
            take_moves(notes, note);
        } else if (!note->key.size && (lw_span_is(first, "title") || lw_span_is(first, "author"))) {
            note->key = lw_span_of(lw_span_is(first, "title") ? "name" : "author");
        } else if (!lw_span_is(first, "loopwright")) {
            continue;
        }
        if (note->key.size && note->value.size && (has_colon || is_solution)) {
            return true;
        }
    }
    return false;
}

lw_span lw_sokoban_collection_name(lw_span lines) {
    for (lw_span line, key, name; lw_next_line(&lines, &line);) {
        if (lw_span_split(bare(line), ':', &key, &name) && lw_span_is(key, "collection")) {
            return lw_span_trim(name);
        }
    }
    return (lw_span){0};
}

/* Of the paragraph that ends these lines, if it stands apart from what came before and holds no
 * note but a title. Its first line, or else that title, names the board that follows. */
static lw_span title_before(lw_span lines, bool is_first, const char **start) {
    lw_span title = {0};
    bool after_blank = is_first;
    bool is_apart = false;
    for (lw_span line; lw_next_line(&lines, &line); after_blank = !lw_span_trim(line).size) {
        if (after_blank && lw_span_trim(line).size) {
            title = bare(line);
            *start = line.at;
            is_apart = true;
        }
    }
    lw_sokoban_note note;
    if (is_apart && lw_sokoban_next_note(&(lw_span){title.at, title.size}, &note)) {
        return lw_span_equals(note.key, "name") ? note.value : (lw_span){0};
    }
    return is_apart && !heads_solution(title) && !lw_sokoban_collection_name(title).size
               ? title
               : (lw_span){0};
}

static lw_span title_after(lw_span notes) {
    lw_span line = {0};
    while (lw_next_line(&notes, &line) && !lw_span_trim(line).size) {
    }
    line = lw_span_trim(line);
    lw_sokoban_note note;
    return line.size && *line.at == ';' &&
                   !lw_sokoban_next_note(&(lw_span){line.at, line.size}, &note)
               ? bare(line)
               : (lw_span){0};
}

/* Files put titles either before their boards or after them. They are after if the last board has
 * one there. */
static void find_titles(lw_sokoban_file *file) {
    bool are_after = title_after(file->levels[file->count - 1].notes).size > 0;
    for (size_t i = 0; i < file->count; i++) {
        lw_span *before = i ? &file->levels[i - 1].notes : &file->heading;
        const char *start = NULL;
        file->levels[i].title =
            are_after ? title_after(file->levels[i].notes) : title_before(*before, i == 0, &start);
        if (start && file->levels[i].title.size) {
            before->size = (size_t)(start - before->at);
        }
    }
}

lw_status lw_sokoban_split(const lw_collection *collection, lw_sokoban_file *file,
                           lw_error *error) {
    lw_span rest = lw_without_byte_order_mark((lw_span){collection->text, collection->size});
    *file = (lw_sokoban_file){.heading = rest};
    if (collection->size > LW_MAX_PACK_TEXT) {
        return lw_fail(error, LW_E_TOO_LARGE, "a collection is at most %u MiB",
                       LW_MAX_PACK_TEXT >> 20);
    }
    if (memchr(rest.at, 0, rest.size)) {
        return lw_fail(error, LW_E_ENCODING, "this is not plain text; save it as UTF-8");
    }
    int number = 0;
    for (lw_sokoban_level level; next_board(&rest, &number, &level);) {
        if (file->count == LW_MAX_PACK_LEVELS) {
            return lw_fail_at(error, LW_E_TOO_LARGE, level.line, 1,
                              "a collection has at most %d levels", LW_MAX_PACK_LEVELS);
        }
        if (!LW_RESERVE(file->levels, file->capacity, file->count + 1)) {
            return lw_fail_memory(error);
        }
        lw_span *before = file->count ? &file->levels[file->count - 1].notes : &file->heading;
        before->size = (size_t)(level.board.at - before->at);
        level.notes = rest;
        file->levels[file->count++] = level;
    }
    if (file->count) {
        find_titles(file);
    }
    return LW_OK;
}
