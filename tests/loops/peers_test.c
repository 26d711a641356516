/* A solve that peers divide gives what one search does. */
#include "oracle.h"

#include "base/buffer.h"

enum { PEERS = 3 };

/* The peers run one after another. Each hears those before it, and finds the rest ended. */
typedef struct relay {
    lw_peers peers;
    lw_buffer given[PEERS];
    int exchanges;
} relay;

static void wake(void *user) {}

static void exchange(void *user, lw_bytes_view mine, lw_bytes_view *all) {
    relay *self = user;
    self->exchanges++;
    lw_buffer_add(&self->given[self->peers.place], mine.at, mine.size);
    for (int place = 0; place < self->peers.place; place++) {
        all[place] = (lw_bytes_view){self->given[place].text, self->given[place].size};
    }
}

static lw_solution solve_with(const lw_level *level, size_t max_routes, const lw_peers *peers) {
    lw_solve_options options = {.max_loop = 8, .count = true, .max_routes = max_routes};
    lw_job *job = lw_job_create(&(lw_job_options){.threads = 1, .peers = peers});
    lw_solution solution;
    lw_status status = lw_solve(lw_level_model(level), &options, job, &solution, NULL);
    assert_int_equal(status, solution.wins ? LW_OK : LW_NO);
    lw_job_destroy(job);
    return solution;
}

/* Returns the number of routes. */
static size_t assert_peers_agree(const lw_level *level, size_t max_routes) {
    lw_solution alone = solve_with(level, max_routes, NULL);
    relay team = {.peers = {PEERS, 0, wake, exchange, &team}};
    for (; team.peers.place < PEERS; team.peers.place++) {
        lw_solution shared = solve_with(level, max_routes, &team.peers);
        assert_true(shared.finished);
        assert_same_counts(&shared, &alone);
        assert_same_routes(&shared, &alone);
        lw_solution_release(&shared);
    }
    assert_int_equal(team.exchanges, PEERS);
    for (int place = 0; place < PEERS; place++) {
        lw_buffer_release(&team.given[place]);
    }
    size_t routes = alone.route_count;
    lw_solution_release(&alone);
    return routes;
}

static void counts_and_routes_are_the_same_on_either_side_of_the_cap(void **state) {
    (void)state;
    static const char *const levels[] = {
        "ticks: 9\nmap:\n@.$\n.#.\n..X\n",
        "budget: 8\nmap:\n@.e\n.>.\ne.P\nlegend:\nP = spikes pattern=01\n",
        "ticks: 7\ncommands: up down left right cw ccw wait flip\nstock: up=1\nmap:\n@..\n..e\n",
    };
    for (size_t i = 0; i < LW_COUNT_OF(levels); i++) {
        lw_buffer text = {0};
        lw_buffer_format(&text, "loop: 8\n%s", levels[i]);
        lw_level *level = test_level(text.text);
        assert_peers_agree(level, 0);
        size_t routes = assert_peers_agree(level, 100000);
        assert_true(routes > 2);
        assert_peers_agree(level, routes);
        assert_peers_agree(level, routes - 1);
        lw_level_destroy(level);
        lw_buffer_release(&text);
    }
}

static void a_level_with_no_win_is_proved_so(void **state) {
    (void)state;
    lw_level *level = test_level("ticks: 3\nmap:\n@...e\n");
    assert_int_equal(assert_peers_agree(level, 10), 0);
    lw_level_destroy(level);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(counts_and_routes_are_the_same_on_either_side_of_the_cap),
        cmocka_unit_test(a_level_with_no_win_is_proved_so),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
