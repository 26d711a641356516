/* A finished candidate as a file. */
#include "design/generate/candidate.h"

#include "base/buffer.h"

#include <stdio.h>

static const char *const moods[] = {
    "Amber", "Ashen",  "Brass",  "Broken", "Cold",   "Crooked", "Dim",    "Drowned",
    "Dusty", "Far",    "Gilded", "Hidden", "Hollow", "Last",    "Lonely", "Low",
    "Mossy", "Narrow", "Old",    "Pale",   "Quiet",  "Rusted",  "Secret", "Silent",
    "Sooty", "Sunken", "Tall",   "Tin",    "Upper",  "Warm",    "Windy",  "Worn"};
static const char *const places[] = {
    "Alcove",   "Arcade", "Archive",  "Attic",   "Belfry",  "Cellar",  "Chapel",   "Cistern",
    "Cloister", "Court",  "Crossing", "Crypt",   "Forge",   "Gallery", "Garden",   "Gatehouse",
    "Granary",  "Hall",   "Kiln",     "Landing", "Larder",  "Loft",    "Market",   "Mill",
    "Orchard",  "Porch",  "Quarry",   "Stair",   "Terrace", "Vault",   "Workshop", "Yard"};

enum { PLACE_STRIDE = 13 }; /* shares no factor with their count */

/* The candidate's draft has a legend line for every piece that was ever tried on it. */
static lw_status copy_map(const lw_draft *from, lw_draft *to, lw_error *error) {
    LW_TRY(lw_draft_resize(to, lw_draft_width(from), lw_draft_height(from), 0, 0, error));
    for (int i = 0; i < lw_map_area(from); i++) {
        lw_cell cell = lw_nth_cell(from, i);
        LW_TRY(lw_draft_set_stack(to, cell, lw_draft_stack(from, cell), error));
    }
    return LW_OK;
}

/* The places are taken in turn, so that neighbours in a run never share a name. */
static lw_status set_name(const lw_recipe *recipe, int number, const lw_candidate *candidate,
                          lw_draft *draft, lw_error *error) {
    if (*lw_draft_get(draft, "name", 0)) {
        return LW_OK;
    }
    lw_random random = {lw_draft_fingerprint(candidate->draft)};
    const char *mood = moods[lw_random_below(&random, LW_COUNT_OF(moods))];
    random = lw_random_stream(recipe->options.seed, (uint64_t)recipe->length);
    size_t first = (size_t)lw_random_below(&random, LW_COUNT_OF(places));
    const char *place = places[(first + PLACE_STRIDE * (size_t)number) % LW_COUNT_OF(places)];
    char name[40];
    snprintf(name, sizeof name, "The %s %s", mood, place);
    return lw_draft_set(draft, "name", name, error);
}

/* The base has the idea's sentences already. */
static lw_status set_intent(const lw_recipe *recipe, const lw_candidate *candidate, lw_draft *draft,
                            lw_error *error) {
    LW_TRY(lw_draft_set(draft, "routes", "1", error));
    lw_buffer kinds = {0};
    for (int i = 0; i < recipe->wanted_count; i++) {
        if (candidate->required >> i & 1) {
            lw_buffer_format(&kinds, "%s%s", kinds.size ? " " : "", recipe->wanted[i].kind->name);
        }
    }
    lw_status status = kinds.failed ? lw_fail_memory(error)
                       : kinds.size ? lw_draft_add(draft, "requires", kinds.text, error)
                                    : LW_OK;
    lw_buffer_release(&kinds);
    return status;
}

lw_status lw_publish_candidate(lw_attempt *attempt, const lw_candidate *candidate, int number,
                               lw_draft **draft) {
    static const char *const found_keys[] = {"slots", "commands", "stock",
                                             "goal",  "budget",   "solution"};
    lw_error *error = attempt->error;
    *draft = lw_draft_copy(attempt->recipe->base);
    LW_TRY(*draft ? set_name(attempt->recipe, number, candidate, *draft, error)
                  : lw_fail_memory(error));
    for (size_t i = 0; i < LW_COUNT_OF(found_keys); i++) {
        LW_TRY(lw_draft_set(*draft, found_keys[i], lw_draft_get(candidate->draft, found_keys[i], 0),
                            error));
    }
    LW_TRY(set_intent(attempt->recipe, candidate, *draft, error));
    return copy_map(candidate->draft, *draft, error);
}
