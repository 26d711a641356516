/* Lets a search on a worker thread have functions run on the main thread, one at a time. The worker
 * waits for each, so the two never touch the same data at once. */
#ifndef GD_OWN_RULES_SCRIPT_RELAY_H
#define GD_OWN_RULES_SCRIPT_RELAY_H

#include <pthread.h>
#include <stdatomic.h>
#include <stdbool.h>

/* Returns false to be run again in the next frame. */
typedef bool gd_errand(void *user);

typedef struct gd_relay {
    pthread_mutex_t lock;
    pthread_cond_t changed;
    atomic_int turn;
    gd_errand *errand;
    void *user;
    bool is_done;    /* the errand said so */
    bool has_waited; /* some errand has needed another frame */
} gd_relay;

void gd_relay_open(gd_relay *relay);
void gd_relay_close(gd_relay *relay);

/* The worker's side, from its first call to its last. */
void gd_relay_begin(gd_relay *relay);
void gd_relay_finish(gd_relay *relay);

/* Whether this thread is such a worker, and so can wait for frames. */
bool gd_on_worker(void);

/* Any other thread runs the errand itself, once. False if it was not done, since no frames come. */
bool gd_relay_send(gd_errand *errand, void *user);

/* The main thread's side: if an errand is waiting, runs errands for about `seconds`. Returns
 * whether the worker has finished. */
bool gd_relay_serve(gd_relay *relay, double seconds);
/* Runs errands, once each, until it has. */
void gd_relay_serve_all(gd_relay *relay);

#endif
