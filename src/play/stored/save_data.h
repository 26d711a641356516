/* The inside of a save, shared by its text and the judging of its wins. */
#ifndef LW_PLAY_STORED_SAVE_DATA_H
#define LW_PLAY_STORED_SAVE_DATA_H

#include "base/memory.h"
#include "base/text.h"
#include "loopwright/save.h"

typedef struct lw_save_entry {
    const char *file;
    lw_record record;
} lw_save_entry;

struct lw_save {
    lw_arena texts;
    const char *game;
    lw_save_entry *entries; /* sorted by file */
    size_t count, capacity;
    lw_record *reading;
};

static inline bool lw_was_ever_solved(const lw_record *record) {
    return record->shortest.commands || record->outdated[0];
}

/* Finds a level's record, or adds an empty one. It lasts until the next is added. */
lw_status lw_save_open_record(lw_save *save, lw_span name, lw_record **record, lw_error *error);

#endif
