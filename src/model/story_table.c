/* A beat's depth is one more than that of the deepest earlier beat that it does not commute with.
 * Swapping neighbours that commute changes no depth, and the beats with their depths give the story
 * back (Foata's normal form). So a story's key is a sum over them, in which order plays no part. */
#include "model/story_table.h"

#include "base/hash.h"
#include "base/memory.h"

/* The end of a story, in the order in which it was first told. */
typedef struct lw_last_beat {
    uint64_t beat;
    uint32_t before; /* the story without it */
    uint32_t depth;
    uint32_t deepest; /* in the whole story */
} lw_last_beat;

static uint32_t deepest_in(const lw_story_table *table, uint32_t story) {
    return story == LW_EMPTY_STORY ? 0 : table->lasts[story - 1].deepest;
}

static uint32_t depth_after(const lw_story_table *table, uint32_t story, uint64_t beat) {
    uint32_t depth = 0;
    while (deepest_in(table, story) > depth) {
        const lw_last_beat *last = &table->lasts[story - 1];
        if (last->depth > depth && !(table->commute && table->commute(last->beat, beat))) {
            depth = last->depth;
        }
        story = last->before;
    }
    return depth + 1;
}

uint64_t lw_story_key(const lw_story_table *table, uint32_t story) {
    return story == LW_EMPTY_STORY ? 0 : *(const uint64_t *)lw_table_key(&table->keys, story - 1);
}

bool lw_story_extend(lw_story_table *table, uint32_t *story, const uint64_t *beats, size_t count) {
    for (size_t i = 0; i < count; i++) {
        uint32_t depth = depth_after(table, *story, beats[i]);
        uint64_t placed[2] = {beats[i], depth};
        uint64_t key = lw_story_key(table, *story) + lw_hash(placed, sizeof placed);
        uint32_t fresh = table->keys.count;
        if (!LW_JOB_RESERVE(table->keys.job, table->lasts, table->capacity, (size_t)fresh + 1)) {
            return false;
        }
        uint32_t id = lw_table_intern(&table->keys, &key);
        if (id == LW_NO_ID) {
            return false;
        }
        if (id == fresh) {
            uint32_t deepest = LW_MAX(depth, deepest_in(table, *story));
            table->lasts[id] = (lw_last_beat){beats[i], *story, depth, deepest};
        }
        *story = id + 1;
    }
    return true;
}

void lw_story_table_release(lw_story_table *table) {
    lw_job_free(table->keys.job, table->lasts);
    lw_table_release(&table->keys);
    table->lasts = NULL;
    table->capacity = 0;
}
