/* A search of the words of one length, with one net turn, for those that win. */
#ifndef LW_LOOPS_WORDS_WORD_SEARCH_H
#define LW_LOOPS_WORDS_WORD_SEARCH_H

#include "loops/words/halves.h"

enum { LW_MAX_COLUMNS = 2 * LW_MAX_PIECES + 2, LW_PAIRED_HALVES = 64 };

typedef struct lw_word_search lw_word_search;

/* Every first half here, followed by every second half, wins, and in the same states at the end of
 * each half on the way. */
typedef struct lw_wins {
    const lw_word_search *search;
    const uint32_t *halves[2];
    uint32_t counts[2];
    /* For a listener that `takes_pairs`, if not NULL: only some of the pairs win, in any states.
     * Each first half has a bit for each of its seconds, and there are LW_PAIRED_HALVES at most. */
    const uint64_t *pairs;
    int64_t steps; /* letters played, the winning one included */
    int thread;
    lw_automaton *automaton; /* that thread's */
} lw_wins;

/* Returns false to end the word search. It may step the automaton. */
typedef bool lw_on_wins(void *user, const lw_wins *wins);

typedef bool lw_on_count(void *user, int thread, int64_t steps, uint64_t spellings);

typedef struct lw_listener {
    lw_on_wins *on_wins;
    lw_on_count *on_count; /* if not NULL, it may be told only how many won instead */
    void *user;
    bool takes_pairs;
} lw_listener;

static inline bool lw_only_counts(const lw_listener *listener) {
    return listener->on_count || listener->takes_pairs;
}

struct lw_word_search {
    const lw_alphabet *alphabet;
    const lw_halves *sides[2];
    int length, net;
    int64_t most_steps, budget; /* either may be LW_NO_LIMIT */
    int64_t sure_steps; /* words that win this soon may be told as winning at any step up to it */
    lw_listener listener;
    uint64_t (*spellings_of)(const lw_wins *wins); /* a kernel's, if they are to be counted */
    bool is_rough; /* it may pass words that overspend in their last half */
    atomic_bool ended;

    /* Set by lw_word_search_prepare. */
    const lw_multi_step_table *multi_step; /* NULL to step letter by letter */
    lw_program half_programs[2], lap_program;
    /* A lane has a column for each piece of its word, then one for each half that is not its code.
     */
    int first_piece[2], half_column[2], columns;
    int64_t period;        /* laps in which the frames and rhythms come round */
    int64_t look_interval; /* laps between looks for a repeat */
    int ring, memories;    /* no memories: the limits come before a repeat is worth finding */
    bool checks_whole_ring;
};

/* Call once the rest is filled in, and any halves are encoded. */
void lw_word_search_prepare(lw_word_search *search, const lw_automaton *automaton,
                            const lw_multi_step_table *multi_step);

/* In how many laps both the frames and a rhythm of this many ticks come round. */
int64_t lw_period_of(const lw_word_search *search, uint64_t rhythm);

/* A run that starts a lap in the same state and frame as an earlier one never wins. It remembers a
 * ring of recent laps, which catches short cycles at once, and one anchor, moved ever more rarely
 * as in Brent's method, which catches all the rest. */
enum { LW_ANCHOR, LW_RING, LW_MAX_RING = 4, LW_MEMORIES = LW_RING + LW_MAX_RING };

/* Bits for the memories that the start of a lap is compared with, and those that it replaces. */
typedef struct lw_checkpoint {
    unsigned compare, replace;
} lw_checkpoint;

static inline lw_checkpoint lw_checkpoint_after(const lw_word_search *search, int64_t halves) {
    int64_t lap = halves / 2;
    int64_t look = search->look_interval == 1 ? lap : lap / search->look_interval;
    if (halves % 2 || !search->memories || look * search->look_interval != lap) {
        return (lw_checkpoint){0};
    }
    unsigned slot = 1U << (LW_RING + (look & (search->ring - 1)));
    unsigned ring = ((1U << search->ring) - 1) << LW_RING;
    bool in_step = search->checks_whole_ring || slot == 1U << LW_RING;
    unsigned anchor = in_step ? 1U << LW_ANCHOR : 0;
    return (lw_checkpoint){.compare = (search->checks_whole_ring ? ring : slot) | anchor,
                           .replace = slot | (look & (look - 1) ? 0 : anchor)};
}

static inline int lw_frame_of_lap(const lw_word_search *search, int64_t lap) {
    return (int)(lap * search->net & 3);
}

/* Letters played after this many halves. */
static inline int64_t lw_steps_at(const lw_word_search *search, int64_t depth) {
    return depth / 2 * search->length + (depth % 2 ? search->sides[0]->length : 0);
}

/* Without its pauses a word has no turns: they make all of the net turn. */
static inline int lw_turn_of_words(const lw_word_search *search) {
    return search->alphabet->has_pauses ? 0 : search->net;
}

/* Each has a number of spellings for each frame between the halves. */
static inline uint64_t lw_ways_of_pair(const uint64_t *first, const uint64_t *second) {
    return first[0] * second[0] + first[1] * second[1] + first[2] * second[2] +
           first[3] * second[3];
}

/* How many rows of commands spell these words, pauses aside. */
static inline uint64_t lw_wins_spellings(const lw_wins *wins) {
    return wins->search->spellings_of(wins);
}

/* The letters of one of them. */
void lw_wins_word(const lw_wins *wins, uint32_t first, uint32_t second, uint8_t *word);

/* Where a run stands when it begins the half in which it wins. */
typedef struct lw_last_half {
    int side, charged; /* letters before the winning one */
    int64_t spent;
} lw_last_half;

/* `costs` are those of a whole first and second half. */
lw_last_half lw_last_half_of(const lw_word_search *search, int64_t steps, const int64_t *costs);

/* What the first `count` letters of a half cost. */
int64_t lw_half_cost(const lw_word_search *search, int side, uint32_t half, int count);

#endif
