/* Finished levels a second, on all cores. */
#include "base/job.h"
#include "support/support.h"

#include <time.h>

static void measure(const char *title, lw_generate_options options) {
    lw_job *job = lw_job_create(&(lw_job_options){.vector = LW_VECTOR_AVX2});
    lw_generated generated;
    lw_error error;
    clock_t began_busy = clock();
    double began = lw_now();
    if (lw_generate(test_registry(), &options, job, &generated, &error) != LW_OK) {
        fprintf(stderr, "%s: %s\n", title, error.message);
        exit(1);
    }
    double seconds = lw_now() - began;
    double busy = (double)(clock() - began_busy) / CLOCKS_PER_SEC;
    printf("%-32s %6.1f levels/s, %6.1f ms of processor time and %5.0f boards each\n", title,
           options.count / seconds, 1e3 * busy / options.count,
           (double)generated.tried / options.count);
    lw_generated_release(&generated);
    lw_job_destroy(job);
}

int main(void) {
    measure("loop 5, 8x8", (lw_generate_options){.count = 30, .loop = 5, .width = 8, .height = 8});
    measure("loop 5, 8x8, portal and guard",
            (lw_generate_options){
                .count = 10, .loop = 5, .width = 8, .height = 8, .with = "portal,guard"});
    measure("loop 10", (lw_generate_options){.count = 12, .loop = 10});
    measure("loop 12", (lw_generate_options){.count = 6, .loop = 12});
    measure("loop 10, 4 gaps", (lw_generate_options){.count = 12, .loop = 10, .gaps = 4});
    measure("loop 4, a crate through a rune",
            (lw_generate_options){.count = 6, .idea = "a crate goes through a rune"});
    measure("walk of 12, plate",
            (lw_generate_options){.count = 10, .mode = LW_MODE_WALK, .with = "plate"});
    return 0;
}
