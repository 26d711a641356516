#include "work/worker.h"

#include "classes/classes.h"
#include "work/threads.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* The workers that have been started, by id, since any may be freed. For the main thread alone. */
static struct {
    GDObjectInstanceID *ids;
    size_t count, capacity;
    bool is_tending;
} started;

bool gd_worker_hear(void *user, const lw_progress *progress) {
    gd_worker *self = user;
    pthread_mutex_lock(&self->relay.lock);
    snprintf(self->stage, sizeof self->stage, "%s", progress->stage);
    self->fraction = progress->fraction;
    self->has_news = true;
    pthread_mutex_unlock(&self->relay.lock);
    return true;
}

static void *work(void *user) {
    gd_worker *self = user;
    gd_task_run(&self->task);
    gd_relay_finish(&self->relay);
    return NULL;
}

static bool enlist(GDObjectInstanceID id) {
    for (size_t i = 0; i < started.count; i++) {
        if (started.ids[i] == id) {
            return true;
        }
    }
    if (!LW_RESERVE(started.ids, started.capacity, started.count + 1)) {
        return false;
    }
    started.ids[started.count++] = id;
    return true;
}

bool gd_worker_start(gd_worker *worker) {
    gd_relay_open(&worker->relay);
    worker->task.host.relay = &worker->relay;
    worker->has_news = false;
    worker->has_thread = enlist(godot.object_get_instance_id(worker->base.object)) &&
                         gd_thread_start(&worker->thread, work, worker);
    if (!worker->has_thread) {
        gd_relay_close(&worker->relay);
    }
    return worker->has_thread;
}

static gd_value collect(gd_worker *worker) {
    pthread_join(worker->thread, NULL);
    gd_relay_close(&worker->relay);
    worker->has_thread = worker->is_busy = false;
    return gd_task_close(&worker->task);
}

void gd_worker_abandon(gd_worker *worker) {
    if (worker->has_thread) {
        lw_job_cancel(worker->task.host.job);
        gd_relay_serve_all(&worker->relay);
        collect(worker);
    }
}

static void tell_progress(gd_worker *worker, gd_value object) {
    char stage[sizeof worker->stage];
    pthread_mutex_lock(&worker->relay.lock);
    bool has_news = worker->has_news;
    double fraction = worker->fraction;
    memcpy(stage, worker->stage, sizeof stage);
    worker->has_news = false;
    pthread_mutex_unlock(&worker->relay.lock);
    if (has_news) {
        GD_CALL(object, "emit_signal", gd_name("progress"), gd_text(stage), gd_float(fraction));
    }
}

/* The pooled `object` keeps the worker alive, whatever scripts do with their own references. */
static gd_worker *find_running(size_t index, gd_value *object) {
    *object = gd_object(godot.object_get_instance_from_id(started.ids[index]));
    gd_worker *worker = gd_instance_of(*object, &gd_solver_class);
    return worker && worker->has_thread ? worker : NULL;
}

void gd_workers_tend(void) {
    /* A script can bring about a frame within a frame, as the editor's progress dialog does. */
    if (started.is_tending) {
        return;
    }
    started.is_tending = true;
    /* Backward, so that a solver that a signal starts waits for the next frame. */
    size_t running = started.count;
    for (size_t i = running; i-- > 0;) {
        size_t mark = gd_pool_mark();
        gd_value object;
        gd_worker *worker = find_running(i, &object);
        if (!worker) {
            started.ids[i] = started.ids[--started.count];
        } else if (gd_relay_serve(&worker->relay,
                                  gd_to_float(worker->slice_seconds) / (double)running)) {
            GD_CALL(object, "emit_signal", gd_name("finished"), collect(worker));
        } else {
            tell_progress(worker, object);
        }
        gd_pool_drain(mark);
    }
    started.is_tending = false;
}

void gd_workers_abandon(void) {
    size_t mark = gd_pool_mark();
    for (size_t i = 0; i < started.count; i++) {
        gd_value object;
        gd_worker *worker = find_running(i, &object);
        if (worker) {
            gd_worker_abandon(worker);
        }
    }
    gd_pool_drain(mark);
    free(started.ids);
    started.ids = NULL;
    started.count = started.capacity = 0;
}
