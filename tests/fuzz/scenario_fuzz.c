/* Whatever reads as a scenario has only open cells for its ends. */
#include "support/support.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    const lw_map map = {3, 2, (uint8_t[]){1, 1, 0, 0, 1, 1}};
    lw_scenario scenario;
    lw_error error;
    lw_scenario_read((const char *)data, size, &map, "yard.map", &scenario, &error);
    for (size_t i = 0; i < scenario.count; i++) {
        lw_grid_query query = scenario.queries[i];
        if (!map.open[query.from.y * map.width + query.from.x] ||
            !map.open[query.to.y * map.width + query.to.x]) {
            abort();
        }
    }
    lw_scenario_release(&scenario);
    return 0;
}
