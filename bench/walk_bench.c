/* Times the shortest walk and any walk, beside the same search with nothing declared. */
#include "base/clock.h"
#include "support/support.h"

enum { SECONDS = 5 };

static void time_search(const lw_model *model, bool any) {
    lw_job *job = lw_job_create(&(lw_job_options){.timeout_seconds = SECONDS});
    lw_best_path best;
    double began = lw_now();
    lw_status status =
        lw_path_search(model, NULL, &(lw_path_options){.any = any}, job, &best, NULL);
    double milliseconds = (lw_now() - began) * 1e3;
    if (status == LW_OK) {
        printf(" | %4zu %9.1f %5zu", best.path.steps, milliseconds, lw_job_peak_memory(job) >> 20);
    } else {
        printf(" | %20s", status == LW_NO ? "no win" : "stopped");
    }
    lw_path_release(&best.path);
    lw_job_destroy(job);
}

int main(void) {
    static const char *const names[] = {"depot", "cold-store", "orchard", "rout", "sluice"};
    printf("Walks: steps, ms and MiB, within %d s\n%-10s | %20s | %20s | %20s\n", SECONDS, "",
           "shortest", "any", "nothing declared");
    for (size_t i = 0; i < LW_COUNT_OF(names); i++) {
        char path[80];
        snprintf(path, sizeof path, "bench/walks/%s.level", names[i]);
        char *text = test_read_file(path);
        lw_level *level = test_level(text);
        lw_model model = *lw_level_model(level);
        printf("%-10s", names[i]);
        time_search(&model, false);
        time_search(&model, true);
        model.estimate = model.bound = NULL;
        model.abridge = NULL;
        time_search(&model, false);
        putchar('\n');
        lw_level_destroy(level);
        free(text);
    }
    return 0;
}
