/* usage: rate_walks COLLECTION
 * Reads lines of a level's number and a shortest walk, and prints each level's difficulty as JSON.
 * Unlike `analyze`, it does not solve the level again. */
#include "design/difficulty/difficulty.h"
#include "design/ways/ways.h"
#include "support/support.h"

#include <time.h>

enum { MOST_BYTES = 1 << 22 };

static lw_status rate(const lw_collection *collection, int number, const char *walk,
                      lw_error *error) {
    lw_draft *draft;
    lw_level *level;
    lw_commands commands;
    lw_way win;
    lw_difficulty rated;
    LW_TRY(lw_collection_read(collection, number - 1, &draft, NULL, error));
    LW_TRY(lw_level_adopt(draft, &level, error));
    LW_TRY(lw_commands_read(level, walk, &commands, error));
    LW_TRY(lw_way_play(level, commands, test_job(), &win, error));
    clock_t began = clock();
    LW_TRY(lw_rate_difficulty(level, &(lw_ways){.items = &win, .count = 1}, test_job(), &rated,
                              error));
    printf("{\"level\": %d, \"length\": %zu, \"score\": %g, \"reasoning\": %g, \"guesswork\": %g, "
           "\"gave_up\": %d, \"seconds\": %g",
           number, commands.count, rated.score, rated.reasoning, rated.guesswork, rated.gave_up,
           (double)(clock() - began) / CLOCKS_PER_SEC);
    for (int i = 0; i < rated.ingredient_count; i++) {
        printf(", \"%s\": %g", rated.ingredients[i].name, rated.ingredients[i].value);
    }
    puts("}");
    lw_way_release(&win);
    lw_commands_release(&commands);
    lw_level_destroy(level);
    return LW_OK;
}

int main(int count, char **arguments) {
    static char text[MOST_BYTES];
    static char line[MOST_BYTES];
    FILE *file = count == 2 ? fopen(arguments[1], "rb") : NULL;
    if (!file) {
        fputs("usage: rate_walks COLLECTION\n", stderr);
        return 2;
    }
    size_t size = fread(text, 1, sizeof text, file);
    fclose(file);
    lw_collection collection = lw_collection_of(test_registry(), arguments[1], text, size);
    while (fgets(line, sizeof line, stdin)) {
        char *walk;
        int number = (int)strtol(line, &walk, 10);
        walk[strcspn(walk, "\n")] = 0;
        lw_error error = {.message = "the walk does not win"};
        if (rate(&collection, number, walk, &error) != LW_OK) {
            fprintf(stderr, "%s, level %d: %s\n", arguments[1], number, error.message);
            return 1;
        }
    }
    return 0;
}
