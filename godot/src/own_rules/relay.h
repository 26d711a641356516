/* Lets a search on a worker thread have functions run on the main thread, one at a time. The worker
 * waits for each, so the two never touch the same data at once. */
#ifndef GD_OWN_RULES_RELAY_H
#define GD_OWN_RULES_RELAY_H

#include <pthread.h>
#include <stdatomic.h>
#include <stdbool.h>

typedef struct gd_relay {
    pthread_mutex_t lock;
    pthread_cond_t changed;
    atomic_int turn;
    void (*errand)(void *user);
    void *user;
} gd_relay;

void gd_relay_open(gd_relay *relay);
void gd_relay_close(gd_relay *relay);

/* The worker's side. With a NULL relay, the errand is simply run. */
void gd_relay_send(gd_relay *relay, void (*errand)(void *user), void *user);
void gd_relay_finish(gd_relay *relay);

/* The main thread's side: if an errand is waiting, runs errands for about `seconds`. Returns
 * whether the worker has finished. */
bool gd_relay_serve(gd_relay *relay, double seconds);
/* Runs errands until it has. */
void gd_relay_serve_all(gd_relay *relay);

#endif
