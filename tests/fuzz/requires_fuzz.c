/* A `requires` line is refused with a place in it, or each of its entries reads alone as itself. */
#include "level/intent/requirement.h"
#include "support/support.h"

static void check_alone(const lw_requirement *entry, lw_arena *arena) {
    lw_requirements again = {0};
    const char *fault;
    if (lw_requirements_read(test_registry(), entry->text, arena, &again, &fault, NULL) != LW_OK ||
        !again.count || again.items[0].count != entry->count || entry->happenings[0].times < 1) {
        abort();
    }
    free(again.items);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    lw_arena arena = {0};
    const char *line = lw_arena_text(&arena, (const char *)data, size);
    const char *fault = line;
    lw_requirements read = {0};
    lw_error error;
    lw_status status = lw_requirements_read(test_registry(), line, &arena, &read, &fault, &error);
    if (status != LW_OK && (status != LW_INVALID || fault < line || fault > line + size)) {
        abort();
    }
    for (size_t i = 0; i < read.count; i++) {
        check_alone(&read.items[i], &arena);
    }
    free(read.items);
    lw_arena_release(&arena);
    return 0;
}
