/* Writes and reads a large map and a small one in each format. */
#include "base/buffer.h"
#include "support/foreign.h"

#include <time.h>

static double milliseconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

/* A quarter walls and a twentieth conveyors, at random. */
static lw_draft *random_map(int side) {
    lw_random random = {1};
    lw_buffer text = {0};
    lw_buffer_text(&text, "name: Benchmark\nmap:\n@X");
    for (int i = 2; i < side * side; i++) {
        lw_buffer_text(&text, i % side ? "" : "\n");
        lw_buffer_add(&text, &"#####>.............."[lw_random_below(&random, 20)], 1);
    }
    lw_draft *draft = test_draft(text.text);
    lw_buffer_release(&text);
    return draft;
}

static char *as_ldtk(const lw_draft *draft) {
    int side = lw_draft_width(draft);
    lw_buffer text = {0};
    lw_buffer_format(&text,
                     "{\"defs\":{\"layers\":[{\"intGridValues\":[{\"value\":1,\"identifier\":"
                     "\"wall\"},{\"value\":2,\"identifier\":\"conveyor_right\"}]}]},\"levels\":[{"
                     "\"pxWid\":%d,\"pxHei\":%d,\"layerInstances\":[{\"__type\":\"IntGrid\","
                     "\"__gridSize\":1,\"__cWid\":%d,\"__cHei\":%d,\"intGridCsv\":[",
                     side, side, side, side);
    for (int i = 0; i < side * side; i++) {
        char glyph = *lw_draft_glyph(draft, lw_cell_at(i % side, i / side));
        lw_buffer_format(&text, "%s%d", i ? "," : "", (glyph == '#') + 2 * (glyph == '>'));
    }
    lw_buffer_text(&text, "]}]}]}");
    return lw_buffer_take(&text);
}

static void measure(const char *extension, const lw_draft *draft, int rounds) {
    lw_format format = lw_format_of(extension);
    double writing = 1e9;
    double reading = 1e9;
    size_t size = 0;
    for (int round = 0; round < rounds; round++) {
        double start = milliseconds();
        char *text =
            format == LW_FORMAT_LDTK ? as_ldtk(draft) : test_export(format, NULL, draft, NULL);
        double written = milliseconds();
        /* As for someone else's file, every cell must come from the format's own data. */
        if (format != LW_FORMAT_LEVEL && format != LW_FORMAT_LDTK) {
            test_forget(text);
        }
        double forgotten = milliseconds();
        lw_draft_destroy(test_import(format, text, NULL));
        double read = milliseconds();
        reading = LW_MIN(reading, read - forgotten);
        writing = LW_MIN(writing, written - start);
        size = strlen(text);
        free(text);
    }
    printf("%-6s %4d cells a side %9zu bytes   read %8.2f ms", extension, lw_draft_width(draft),
           size, reading);
    printf(format == LW_FORMAT_LDTK ? "\n" : "   write %8.2f ms\n", writing);
}

int main(void) {
    static const char *const extensions[] = {".level", ".tres", ".tmx", ".tmj", ".ldtk"};
    static const int sides[] = {16, 1024};
    for (size_t side = 0; side < LW_COUNT_OF(sides); side++) {
        lw_draft *draft = random_map(sides[side]);
        for (size_t i = 0; i < LW_COUNT_OF(extensions); i++) {
            measure(extensions[i], draft, side ? 3 : 50);
        }
        lw_draft_destroy(draft);
    }
    return 0;
}
