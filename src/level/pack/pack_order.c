/* What opens what. */
#include "base/memory.h"
#include "level/pack/pack.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static bool has_needs(const lw_stored_level *level) {
    return level->need_count || level->enough == 0;
}

static int how_many_needed(const lw_stored_level *level) {
    return level->enough == LW_EVERY_NEED ? level->need_count : level->enough;
}

static bool needs_are_met(const lw_stored_level *level, const uint8_t *marks) {
    int solved = 0;
    for (int i = 0; i < level->need_count; i++) {
        solved += (marks[level->needs[i]] & LW_MARK_SOLVED) != 0;
    }
    return solved >= how_many_needed(level);
}

/* The main levels from one that has needs up to the next such. */
typedef struct stretch {
    int places;       /* for unsolved levels */
    int reach;        /* every main level of it before this one is open */
    bool just_solved; /* its latest main level */
} stretch;

/* Whatever was once reached stays open, so that an update locks nobody out. */
static bool is_reached(stretch *along, uint8_t mark) {
    bool follows_a_win = along->just_solved;
    along->just_solved = mark & LW_MARK_SOLVED;
    return along->just_solved || along->places-- > 0 || follows_a_win || (mark & LW_MARK_BEGUN);
}

enum { MARK_MAIN = 8 };

void lw_pack_mark_open(const lw_pack *pack, int places, uint8_t *marks) {
    stretch along = {.places = places};
    int number = 0;
    for (size_t i = 0; i < pack->count; i++) {
        for (size_t j = 0; j < pack->chapters[i].count; j++, number++) {
            const lw_stored_level *level = &pack->chapters[i].levels[j];
            if (level->optional) {
                bool opens = has_needs(level) ? needs_are_met(level, marks)
                                              : !number || (marks[number - 1] & LW_MARK_SOLVED);
                marks[number] |= opens || marks[number] ? LW_MARK_OPEN : 0;
                continue;
            }
            if (has_needs(level)) {
                along = (stretch){needs_are_met(level, marks) ? places : 0, number, false};
            }
            bool reached = is_reached(&along, marks[number]);
            marks[number] |= MARK_MAIN;
            for (; reached && along.reach <= number; along.reach++) {
                marks[along.reach] |= marks[along.reach] & MARK_MAIN ? LW_MARK_OPEN : 0;
            }
        }
    }
}

/* Marks all that a player who solves every open level comes to solve. */
static void play_through(const lw_pack *pack, uint8_t *marks) {
    for (bool goes_on = true; goes_on;) {
        lw_pack_mark_open(pack, LW_MAX_PACK_LEVELS, marks);
        goes_on = false;
        for (int i = 0; i < pack->level_count; i++) {
            goes_on |= (marks[i] & (LW_MARK_OPEN | LW_MARK_SOLVED)) == LW_MARK_OPEN;
            marks[i] = marks[i] & LW_MARK_OPEN ? LW_MARK_SOLVED : 0;
        }
    }
}

static lw_status check_needs(const lw_pack *pack, int number, const uint8_t *marks,
                             lw_error *error) {
    const lw_stored_level *level = lw_pack_stored_level(pack, number, NULL);
    for (int i = 0; i < level->need_count; i++) {
        const lw_stored_level *need = lw_pack_stored_level(pack, level->needs[i], NULL);
        if (!marks[number] && !marks[level->needs[i]]) {
            return lw_fail_at(error, LW_E_BAD_VALUE, level->line, 1,
                              "'%.80s' never opens: it needs '%.80s', which cannot be solved "
                              "before it",
                              level->file, need->file);
        }
        if (!level->optional && need->optional && how_many_needed(level) == level->need_count) {
            return lw_fail_at(error, LW_E_BAD_VALUE, level->line, 1,
                              "'%.80s' needs the optional '%.80s'; make both optional, or neither",
                              level->file, need->file);
        }
    }
    return LW_OK;
}

lw_status lw_pack_check_order(const lw_pack *pack, lw_error *error) {
    uint8_t marks[LW_MAX_PACK_LEVELS] = {0};
    play_through(pack, marks);
    bool has_main = false;
    for (int i = 0; i < pack->level_count; i++) {
        LW_TRY(check_needs(pack, i, marks, error));
        has_main |= !lw_pack_level(pack, i).optional;
    }
    if (pack->level_count && !has_main) {
        return lw_fail_at(error, LW_E_BAD_VALUE, lw_pack_level(pack, 0).line, 1,
                          "every level is optional, so the game would begin at its ending");
    }
    return LW_OK;
}

void lw_pack_describe_needs(const lw_pack *pack, int level, char *text, size_t size) {
    enum { MOST_NAMED = 6 };
    lw_pack_entry entry = lw_pack_level(pack, level);
    lw_needs needs = entry.needs;
    if (!entry.file || (!needs.count && needs.enough && !entry.optional)) {
        snprintf(text, size, "%s", "");
    } else if (!needs.enough || (!needs.count && !level)) {
        snprintf(text, size, "Open from the start");
    } else if (needs.count <= 1) {
        snprintf(text, size, "Opens after level %d", needs.count ? needs.levels[0] + 1 : level);
    } else {
        char some[24] = "", list[MOST_NAMED * 16] = "";
        if (needs.enough != LW_EVERY_NEED && needs.enough < needs.count) {
            snprintf(some, sizeof some, "any %d of ", needs.enough);
        }
        int named = LW_MIN(needs.count, MOST_NAMED) - 1;
        for (int i = 0; i < named; i++) {
            snprintf(list + strlen(list), 16, "%s%d", i ? ", " : "", needs.levels[i] + 1);
        }
        bool is_whole = needs.count <= MOST_NAMED;
        snprintf(text, size, "Opens after %slevels %s and %d%s", some, list,
                 is_whole ? needs.levels[named] + 1 : needs.count - named, is_whole ? "" : " more");
    }
}

/* ---- Editing ---- */

static lw_status find_level(lw_pack *pack, int number, lw_stored_level **level, lw_error *error) {
    *level = lw_pack_stored_level(pack, number, NULL);
    return *level ? LW_OK : lw_fail(error, LW_E_ARGUMENT, "the pack has no level %d", number);
}

lw_status lw_pack_set_optional(lw_pack *pack, int level, bool optional, lw_error *error) {
    lw_stored_level *stored;
    LW_TRY(find_level(pack, level, &stored, error));
    stored->optional = optional;
    return LW_OK;
}

static lw_status check_list(lw_pack *pack, int level, lw_needs needs, lw_error *error) {
    if (needs.count < 0 || needs.count > LW_MAX_NEEDS) {
        return lw_fail(error, LW_E_TOO_LARGE, "a level needs at most %d others", LW_MAX_NEEDS);
    }
    if (needs.enough < LW_EVERY_NEED || needs.enough > needs.count) {
        return lw_fail(error, LW_E_BAD_VALUE, "'enough' is %d, but 'needs' names only %d",
                       needs.enough, needs.count);
    }
    for (int i = 0; i < needs.count; i++) {
        lw_stored_level *need;
        LW_TRY(find_level(pack, needs.levels[i], &need, error));
        if (needs.levels[i] == level) {
            return lw_fail(error, LW_E_BAD_VALUE, "'%.200s' cannot need itself", need->file);
        }
        for (int earlier = 0; earlier < i; earlier++) {
            if (needs.levels[earlier] == needs.levels[i]) {
                return lw_fail(error, LW_E_DUPLICATE, "'%.200s' is needed twice; keep one",
                               need->file);
            }
        }
    }
    return LW_OK;
}

lw_status lw_pack_set_needs(lw_pack *pack, int level, lw_needs needs, lw_error *error) {
    lw_stored_level *stored;
    LW_TRY(find_level(pack, level, &stored, error));
    LW_TRY(check_list(pack, level, needs, error));
    int *copy = NULL;
    if (needs.count) {
        copy = malloc((size_t)needs.count * sizeof *copy);
        if (!copy) {
            return lw_fail_memory(error);
        }
        memcpy(copy, needs.levels, (size_t)needs.count * sizeof *copy);
    }
    free(stored->needs);
    stored->needs = copy;
    stored->need_count = needs.count;
    stored->enough = needs.enough;
    return LW_OK;
}

static int renumbered(int number, int first, int count, int to) {
    if (number >= first && number < first + count) {
        return number - first + to;
    }
    number -= number >= first ? count : 0;
    return number + (number >= to ? count : 0);
}

void lw_pack_renumber_needs(lw_pack *pack, int first, int count, int to) {
    for (size_t i = 0; i < pack->count; i++) {
        for (size_t j = 0; j < pack->chapters[i].count; j++) {
            lw_stored_level *level = &pack->chapters[i].levels[j];
            int kept = 0;
            for (int need = 0; need < level->need_count; need++) {
                level->needs[kept] = renumbered(level->needs[need], first, count, to);
                kept += level->needs[kept] < pack->level_count;
            }
            if (kept < level->need_count) {
                level->enough = kept ? LW_MIN(level->enough, kept) : LW_EVERY_NEED;
            }
            level->need_count = kept;
        }
    }
}
