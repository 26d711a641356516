#include "loops/words/halves.h"

enum { HALVES_BETWEEN_POLLS = 1 << 18 };

static unsigned frames_of(const lw_spellings *spellings, int net) {
    unsigned frames = 0;
    for (int frame = 0; frame < 4; frame++) {
        frames |= (lw_ways_through(spellings, net)[frame] != 0) << frame;
    }
    return frames;
}

/* Where most halves fit several frames, keeping them apart by frame would split sets that act alike
 * for the sake of very few pairs that nothing spells. */
static bool frames_are_few(const lw_halves *halves, int net) {
    int classes = 0, frames = 0;
    for (uint32_t class_id = 0; class_id < halves->spellings.count; class_id++) {
        unsigned bits = frames_of(lw_table_key(&halves->spellings, class_id), net);
        classes += bits != 0;
        frames += (int)((bits & 1) + (bits >> 1 & 1) + (bits >> 2 & 1) + (bits >> 3));
    }
    return frames <= 2 * classes;
}

/* Gives each spelling class its batch, or LW_NO_ID. */
static void choose_batches(const lw_halves *halves, int net, bool by_class, lw_batches *batches,
                           uint32_t *batch_of) {
    bool by_frames = frames_are_few(halves, net);
    for (uint32_t class_id = 0; class_id < halves->spellings.count; class_id++) {
        const lw_spellings *spellings = lw_table_key(&halves->spellings, class_id);
        unsigned frames = frames_of(spellings, net);
        batch_of[class_id] = LW_NO_ID;
        if (!frames) {
            continue;
        }
        size_t index = by_class ? batches->count : 0;
        for (; index < batches->count; index++) {
            const lw_batch *batch = &batches->items[index];
            if (batch->cost == spellings->cost && (!by_frames || batch->frames == frames)) {
                break;
            }
        }
        batches->count += index == batches->count;
        batches->items[index].cost = spellings->cost;
        batches->items[index].frames |= frames;
        batch_of[class_id] = (uint32_t)index;
        if (class_id % 256 == 255 && lw_job_should_stop(halves->spellings.job)) {
            return;
        }
    }
}

static bool deal(const lw_halves *halves, const uint32_t *batch_of, lw_batches *batches,
                 bool placing, lw_job *job) {
    uint32_t half = halves->first_code;
    for (uint32_t index = 0; index < halves->count; index++, half = lw_next_half(halves, half)) {
        if (batch_of[halves->classes[index]] != LW_NO_ID) {
            lw_batch *batch = &batches->items[batch_of[halves->classes[index]]];
            if (placing) {
                lw_batch_list(batches, batch)[batch->count] = half;
            }
            batch->count++;
        }
        if ((index + 1) % HALVES_BETWEEN_POLLS == 0 && lw_job_should_stop(job)) {
            break;
        }
    }
    return lw_job_stop_code(job) == LW_E_NONE;
}

bool lw_batches_of(const lw_halves *halves, int net, bool by_class, lw_job *job,
                   lw_batches *batches) {
    size_t classes = halves->spellings.count;
    *batches = (lw_batches){
        .halves = lw_job_alloc(job, halves->count + classes + LW_SLACK, sizeof(uint32_t)),
        .items = lw_job_alloc(job, classes, sizeof(lw_batch))};
    if (!batches->halves || !batches->items) {
        return false;
    }
    uint32_t *batch_of = batches->halves + halves->count;
    choose_batches(halves, net, by_class, batches, batch_of);
    if (!deal(halves, batch_of, batches, false, job)) {
        return false;
    }
    const uint32_t *start = batches->halves;
    for (size_t index = 0; index < batches->count; index++) {
        lw_batch *batch = &batches->items[index];
        batch->halves = start;
        start += batch->count;
        batch->count = 0;
    }
    return deal(halves, batch_of, batches, true, job);
}

void lw_batches_release(lw_batches *batches, lw_job *job) {
    lw_job_free(job, batches->halves);
    lw_job_free(job, batches->items);
    *batches = (lw_batches){0};
}
