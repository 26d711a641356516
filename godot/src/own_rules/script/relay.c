#include "own_rules/script/relay.h"

#include "base/clock.h"
#include "bind/value.h"

#include <sched.h>
#include <time.h>

enum { WORKING, ASKING, FINISHED };
enum { NAP_NANOSECONDS = 1000000, SECOND = 1000000000 };

/* Most answers come in microseconds, which is sooner than a sleeping thread wakes. */
#define SPIN_SECONDS 100e-6

static _Thread_local gd_relay *own_relay;

void gd_relay_open(gd_relay *relay) {
    relay->has_waited = false;
    pthread_mutex_init(&relay->lock, NULL);
    pthread_cond_init(&relay->changed, NULL);
    atomic_init(&relay->turn, WORKING);
}

void gd_relay_close(gd_relay *relay) {
    pthread_cond_destroy(&relay->changed);
    pthread_mutex_destroy(&relay->lock);
}

static void pass(gd_relay *relay, int turn) {
    pthread_mutex_lock(&relay->lock);
    atomic_store(&relay->turn, turn);
    pthread_cond_broadcast(&relay->changed);
    pthread_mutex_unlock(&relay->lock);
}

/* Returns when the turn is another, or after a nap. */
static void wait_during(gd_relay *relay, int turn) {
    for (double end = lw_now() + SPIN_SECONDS; lw_now() < end; sched_yield()) {
        if (atomic_load(&relay->turn) != turn) {
            return;
        }
    }
    struct timespec until;
    clock_gettime(CLOCK_REALTIME, &until);
    until.tv_sec += (until.tv_nsec + NAP_NANOSECONDS) / SECOND;
    until.tv_nsec = (until.tv_nsec + NAP_NANOSECONDS) % SECOND;
    pthread_mutex_lock(&relay->lock);
    if (atomic_load(&relay->turn) == turn) {
        pthread_cond_timedwait(&relay->changed, &relay->lock, &until);
    }
    pthread_mutex_unlock(&relay->lock);
}

static bool run(gd_errand *errand, void *user) {
    size_t mark = gd_pool_mark();
    bool is_done = errand(user);
    gd_pool_drain(mark);
    return is_done;
}

void gd_relay_begin(gd_relay *relay) {
    own_relay = relay;
}

void gd_relay_finish(gd_relay *relay) {
    pass(relay, FINISHED);
}

bool gd_on_worker(void) {
    return own_relay != NULL;
}

bool gd_relay_send(gd_errand *errand, void *user) {
    gd_relay *relay = own_relay;
    if (!relay) {
        return run(errand, user);
    }
    relay->errand = errand;
    relay->user = user;
    pass(relay, ASKING);
    while (atomic_load(&relay->turn) == ASKING) {
        wait_during(relay, ASKING);
    }
    return relay->is_done;
}

/* Runs an errand or waits a little for one. False once there is no more to do in this frame. */
static bool serve_one(gd_relay *relay, bool frames_come) {
    int turn = atomic_load(&relay->turn);
    if (turn == ASKING) {
        relay->is_done = run(relay->errand, relay->user);
        if (!relay->is_done && frames_come) {
            relay->has_waited = true;
            return false;
        }
        pass(relay, WORKING);
    } else if (turn == WORKING) {
        wait_during(relay, WORKING);
    }
    return turn != FINISHED;
}

bool gd_relay_serve(gd_relay *relay, double seconds) {
    if (atomic_load(&relay->turn) == ASKING) {
        double end = lw_now() + seconds;
        while (serve_one(relay, true) && lw_now() < end) {
        }
    }
    return atomic_load(&relay->turn) == FINISHED;
}

void gd_relay_serve_all(gd_relay *relay) {
    while (serve_one(relay, false)) {
    }
}
