/* Numbers stories as they grow beat by beat. Two that differ only in the order of beats that
 * commute get one number. */
#ifndef LW_MODEL_STORY_TABLE_H
#define LW_MODEL_STORY_TABLE_H

#include "loopwright/model.h"
#include "model/state_table.h"

enum { LW_EMPTY_STORY = 0 };

typedef struct lw_story_table {
    bool (*commute)(uint64_t a, uint64_t b); /* the model's, or NULL */
    lw_table keys;
    struct lw_last_beat *lasts; /* one for each key */
    size_t capacity;
} lw_story_table;

static inline lw_story_table lw_story_table_of(const lw_model *model, lw_job *job) {
    return (lw_story_table){.commute = model->commute, .keys = lw_table_of(job, sizeof(uint64_t))};
}

/* Makes `story` the number of that story followed by these beats. False when the job has stopped.
 */
bool lw_story_extend(lw_story_table *table, uint32_t *story, const uint64_t *beats, size_t count);

/* The same for one story in any table. */
uint64_t lw_story_key(const lw_story_table *table, uint32_t story);

void lw_story_table_release(lw_story_table *table);

#endif
