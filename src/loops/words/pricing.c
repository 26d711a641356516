#include "loops/words/pricing.h"

enum { WORK_BETWEEN_POLLS = 1 << 16 };

typedef struct walk {
    lw_pricer *pricer;
    const lw_word_search *search;
    int side, length, entry_frame;
    const uint8_t *letters;
    int64_t laps, rest; /* each letter is charged `laps` times, and those before `rest` once more */
    int64_t budget;
} walk;

static bool may_go_on(lw_pricer *pricer, size_t work) {
    pricer->work += work;
    if (pricer->work < WORK_BETWEEN_POLLS) {
        return true;
    }
    pricer->work = 0;
    return !lw_job_should_stop(pricer->job);
}

static bool note_price(const walk *half, int64_t cost, int frame) {
    lw_pricer *pricer = half->pricer;
    int side = half->side;
    size_t index = 0;
    while (index < pricer->counts[side] && pricer->prices[side][index].cost != cost) {
        index++;
    }
    if (index == pricer->counts[side]) {
        if (!LW_JOB_RESERVE(pricer->job, pricer->prices[side], pricer->capacities[side],
                            index + 1)) {
            return false;
        }
        pricer->prices[side][pricer->counts[side]++] = (lw_price){.cost = cost};
    }
    pricer->prices[side][index].ways[frame]++;
    return may_go_on(pricer, index);
}

static bool spell(const walk *half, int place, int frame, int64_t cost) {
    if (cost >= half->budget) {
        return true;
    }
    if (place == half->length) {
        return half->side == 0
                   ? note_price(half, cost, frame)
                   : frame != half->search->net || note_price(half, cost, half->entry_frame);
    }
    const lw_alphabet *alphabet = half->search->alphabet;
    int64_t charges = half->laps + (place < half->rest);
    for (unsigned left = alphabet->letters[half->letters[place]].commands[frame]; left;
         left &= left - 1) {
        int command = __builtin_ctz(left);
        if (!spell(half, place + 1, (frame + alphabet->turn_of[command]) % 4,
                   cost + charges * half->pricer->model->commands[command].cost)) {
            return false;
        }
    }
    return may_go_on(half->pricer, 1);
}

/* Lists what a side's spellings cost, when it begins in any of these frames. */
static bool price_side(lw_pricer *pricer, const lw_wins *wins, int side, unsigned frames,
                       int64_t budget) {
    const lw_word_search *search = wins->search;
    walk half = {.pricer = pricer,
                 .search = search,
                 .side = side,
                 .length = search->sides[side]->length,
                 .laps = (wins->steps - 1) / search->length,
                 .rest = (wins->steps - 1) % search->length - side * search->sides[0]->length,
                 .budget = budget};
    pricer->counts[side] = 0;
    for (uint32_t i = 0; i < wins->counts[side]; i++) {
        half.letters = lw_half_letters(search->sides[side], wins->halves[side][i]);
        for (half.entry_frame = 0; half.entry_frame < 4; half.entry_frame++) {
            if (frames >> half.entry_frame & 1 && !spell(&half, 0, half.entry_frame, 0)) {
                return false;
            }
        }
    }
    return true;
}

bool lw_surely_affordable(const lw_model *model, int64_t steps, int64_t budget) {
    for (int command = 0; command < model->palette_size; command++) {
        int cost = model->commands[command].cost;
        if (cost && steps - 1 > (budget - 1) / cost) {
            return false;
        }
    }
    return true;
}

uint64_t lw_affordable_spellings(lw_pricer *pricer, const lw_wins *wins, int64_t budget) {
    if (lw_surely_affordable(pricer->model, wins->steps, budget)) {
        return lw_wins_spellings(wins);
    }
    if (!price_side(pricer, wins, 0, 1, budget)) {
        return 0;
    }
    const lw_price *firsts = pricer->prices[0];
    unsigned frames = 0;
    int64_t cheapest = budget;
    for (size_t i = 0; i < pricer->counts[0]; i++) {
        cheapest = firsts[i].cost < cheapest ? firsts[i].cost : cheapest;
        for (int frame = 0; frame < 4; frame++) {
            frames |= (firsts[i].ways[frame] != 0) << frame;
        }
    }
    uint64_t spellings = 0;
    bool going = price_side(pricer, wins, 1, frames, budget - cheapest);
    for (size_t i = 0; going && i < pricer->counts[0]; i++) {
        for (size_t j = 0; j < pricer->counts[1]; j++) {
            const lw_price *second = &pricer->prices[1][j];
            if (firsts[i].cost + second->cost < budget) {
                spellings += lw_ways_of_pair(firsts[i].ways, second->ways);
            }
        }
        going = may_go_on(pricer, pricer->counts[1]);
    }
    return spellings;
}

void lw_pricer_release(lw_pricer *pricer) {
    lw_job_free(pricer->job, pricer->prices[0]);
    lw_job_free(pricer->job, pricer->prices[1]);
}
