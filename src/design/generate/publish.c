/* A finished board as a file. */
#include "design/generate/search.h"

#include "base/buffer.h"
#include "base/memory.h"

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

/* The board's draft has a legend line for every piece that was ever tried on it. */
static lw_status copy_map(const lw_draft *from, lw_draft *to, lw_error *error) {
    int width = lw_draft_width(from);
    int height = lw_draft_height(from);
    LW_TRY(lw_draft_resize(to, width, height, 0, 0, error));
    for (int i = 0; i < width * height; i++) {
        lw_cell cell = lw_cell_at(i % width, i / width);
        const lw_piece *tile = lw_draft_tile(from, cell);
        const lw_piece *actor = lw_draft_actor(from, cell);
        LW_TRY(lw_draft_put(to, cell, tile ? tile->text : NULL, actor ? actor->text : NULL, error));
    }
    return LW_OK;
}

static lw_status set_name(const lw_board *board, lw_draft *draft, lw_error *error) {
    if (lw_draft_get(draft, "name", 0)) {
        return LW_OK;
    }
    lw_random random = {lw_draft_fingerprint(board->draft)};
    const char *mood = moods[lw_random_below(&random, LW_COUNT_OF(moods))];
    const char *place = places[lw_random_below(&random, LW_COUNT_OF(places))];
    char name[40];
    snprintf(name, sizeof name, "The %s %s", mood, place);
    return lw_draft_set(draft, "name", name, error);
}

static lw_status set_intent(const lw_recipe *recipe, const lw_board *board, lw_draft *draft,
                            lw_error *error) {
    LW_TRY(lw_draft_set(draft, "routes", "1", error));

    lw_buffer required = {0};
    for (int i = 0; i < recipe->wanted_count; i++) {
        if (board->required >> i & 1) {
            lw_buffer_format(&required, "%s%s", required.size ? " " : "",
                             recipe->wanted[i].kind->name);
        }
    }
    lw_status status = required.failed ? lw_fail_memory(error)
                                       : lw_draft_set(draft, "requires", required.text, error);
    lw_buffer_release(&required);
    return status;
}

static lw_status fill_draft(const lw_attempt *attempt, const lw_board *board, lw_draft *draft) {
    LW_TRY(set_name(board, draft, attempt->error));
    for (int i = 0; i < lw_draft_entry_count(board->draft); i++) {
        LW_TRY(lw_draft_set(draft, lw_draft_entry_key(board->draft, i),
                            lw_draft_entry_value(board->draft, i), attempt->error));
    }
    LW_TRY(set_intent(attempt->recipe, board, draft, attempt->error));
    return copy_map(board->draft, draft, attempt->error);
}

lw_status lw_publish_board(lw_attempt *attempt, lw_board *board, char **text) {
    const lw_recipe *recipe = attempt->recipe;
    lw_draft *draft =
        recipe->options.sketch ? lw_draft_copy(recipe->base) : lw_draft_create(recipe->registry);
    lw_status status = draft ? fill_draft(attempt, board, draft) : lw_fail_memory(attempt->error);
    if (status == LW_OK) {
        *text = lw_draft_write_plain(draft);
        status = *text ? LW_OK : lw_fail_memory(attempt->error);
    }
    lw_draft_destroy(draft);
    return status;
}
