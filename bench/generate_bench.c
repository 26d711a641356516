/* Finished levels a second, on all cores. */
#include "base/job.h"
#include "support/support.h"

static void measure(const char *title, lw_generate_options options) {
    lw_job *job = lw_job_create(NULL);
    lw_generated generated;
    lw_error error;
    double began = lw_now();
    if (lw_generate(test_registry(), &options, job, &generated, &error) != LW_OK) {
        fprintf(stderr, "%s: %s\n", title, error.message);
        exit(1);
    }
    double seconds = lw_now() - began;
    printf("%-34s %7.1f levels/s %9.0f boards/s\n", title, (double)generated.count / seconds,
           (double)generated.tried / seconds);
    lw_generated_release(&generated);
    lw_job_destroy(job);
}

int main(void) {
    measure("loop 5, 8x8", (lw_generate_options){.count = 100, .loop = 5, .width = 8, .height = 8});
    measure("loop 5, 8x8, portal and guard",
            (lw_generate_options){
                .count = 40, .loop = 5, .width = 8, .height = 8, .with = "portal,guard"});
    measure("loop 7, 11x9", (lw_generate_options){.count = 8, .loop = 7, .width = 11, .height = 9});
    measure("walk of 12, 9x8, plate",
            (lw_generate_options){.count = 20, .mode = LW_MODE_WALK, .with = "plate"});
    return 0;
}
