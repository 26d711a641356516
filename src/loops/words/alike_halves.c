#include "loops/words/alike_halves.h"

#include "loopwright/solve.h"

enum { HALVES_BETWEEN_POLLS = 1 << 18 };

static uint32_t after_pair(const lw_automaton *table, const lw_alphabet *alphabet, int pair,
                           int frame, uint32_t id) {
    size_t width = (size_t)table->width;
    id = table->next[id * width + alphabet->letters[pair / alphabet->count].column[frame]];
    id = table->next[id * width + alphabet->letters[pair % alphabet->count].column[frame]];
    return id > LW_ID_WON && id < LW_ID_FIRST ? LW_ID_WON : id;
}

static bool are_alike(const lw_automaton *table, const lw_alphabet *alphabet, int a, int b) {
    for (uint32_t id = LW_ID_FIRST; id < table->count; id++) {
        for (int frame = 0; frame < (alphabet->turns ? 4 : 1); frame++) {
            if (after_pair(table, alphabet, a, frame, id) !=
                after_pair(table, alphabet, b, frame, id)) {
                return false;
            }
        }
    }
    return true;
}

bool lw_find_alike_pairs(const lw_automaton *table, const lw_alphabet *alphabet,
                         lw_alike_pairs *pairs) {
    pairs->letters = alphabet->count <= LW_MAX_DIGITS ? (uint32_t)alphabet->count : 0;
    for (int pair = 0; pair < (int)(pairs->letters * pairs->letters); pair++) {
        int first = 0;
        while (first < pair &&
               (pairs->first_like[first] != first || !are_alike(table, alphabet, first, pair))) {
            first++;
        }
        pairs->first_like[pair] = (uint8_t)first;
        if (lw_job_should_stop(table->job)) {
            return false;
        }
    }
    return true;
}

/* A half is in the class of any earlier one that differs from it by a pair that is alike. Where
 * every word is a half, its letters are the digits of its index. */
static bool find_classes(const lw_alike_pairs *pairs, const lw_halves *halves, int cut, lw_job *job,
                         uint32_t *classes) {
    uint32_t base = pairs->letters;
    int length =
        base && halves->count == lw_loops_of_length((int)base, halves->length) ? halves->length : 0;
    for (uint32_t index = 0; index < halves->count; index++) {
        const uint8_t *letters = halves->letters + (size_t)index * (size_t)length;
        uint32_t earlier = 0, weight = 1;
        for (int place = length - 1; place > 0; place--, weight *= base) {
            uint32_t pair = letters[place - 1] * base + letters[place];
            uint32_t back = place == cut ? 0 : (pair - pairs->first_like[pair]) * weight;
            earlier = back ? back : earlier;
        }
        classes[index] = index;
        classes[index] = classes[index - earlier];
        if ((index + 1) % HALVES_BETWEEN_POLLS == 0 && lw_job_should_stop(job)) {
            return false;
        }
    }
    return true;
}

/* `tally` is by class, and all zero before and after. */
static void lead_batch(const lw_halves *halves, const uint32_t *classes, uint32_t *tally,
                       uint32_t *list, lw_batch *batch, uint32_t *listed, lw_alike_halves *alike) {
    uint32_t *spare = tally + halves->count, leaders = 0;
    for (uint32_t i = 0; i < batch->count; i++) {
        spare[leaders] = list[i];
        leaders += !tally[classes[lw_half_index(halves, list[i])]]++;
    }
    for (uint32_t i = 0; i < leaders; i++) {
        uint32_t index = lw_half_index(halves, spare[i]), count = tally[classes[index]];
        alike->following[index] = (lw_following){*listed, count};
        tally[classes[index]] = *listed;
        *listed += count;
    }
    for (uint32_t i = 0; i < batch->count; i++) {
        alike->halves[tally[classes[lw_half_index(halves, list[i])]]++] = list[i];
    }
    for (uint32_t i = 0; i < leaders; i++) {
        list[i] = spare[i];
        tally[classes[lw_half_index(halves, list[i])]] = 0;
    }
    batch->count = leaders;
}

bool lw_keep_leaders(const lw_alike_pairs *pairs, const lw_halves *halves, int cut,
                     lw_batches *batches, lw_job *job, lw_alike_halves *alike) {
    size_t count = halves->count;
    *alike = (lw_alike_halves){.halves = lw_job_alloc(job, count + LW_SLACK, sizeof(uint32_t)),
                               .following = lw_job_alloc(job, count, sizeof(lw_following))};
    uint32_t *classes = lw_job_alloc(job, count, 3 * sizeof *classes), listed = 0;
    bool going = alike->halves && alike->following && classes &&
                 find_classes(pairs, halves, cut, job, classes);
    for (size_t index = 0; going && index < batches->count; index++) {
        lw_batch *batch = &batches->items[index];
        lead_batch(halves, classes, classes + count, lw_batch_list(batches, batch), batch, &listed,
                   alike);
        going = !lw_job_should_stop(job);
    }
    lw_job_free(job, classes);
    return going;
}

void lw_alike_halves_release(lw_alike_halves *alike, lw_job *job) {
    lw_job_free(job, alike->halves);
    lw_job_free(job, alike->following);
    *alike = (lw_alike_halves){0};
}
