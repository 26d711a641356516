#include "work/worker.h"

#include "classes/classes.h"
#include "work/hurry.h"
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

static const lw_error busy = {.code = LW_E_ARGUMENT,
                              .message = "this is busy with a task; wait for it, or use another"};

static bool hear(void *user, const lw_progress *progress) {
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
    gd_relay_begin(&self->relay);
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

static bool start_thread(gd_worker *worker) {
    gd_relay_open(&worker->relay);
    worker->has_news = false;
    worker->has_thread = enlist(godot.object_get_instance_id(worker->base.object)) &&
                         gd_thread_start(&worker->thread, work, worker);
    if (!worker->has_thread) {
        gd_relay_close(&worker->relay);
    }
    return worker->has_thread;
}

gd_value gd_worker_start(gd_worker *worker, gd_task_opener *open, const gd_value *arguments) {
    if (!gd_on_main_thread()) {
        return gd_refuse(GD_ERR_UNAVAILABLE, "start() is for the main thread; elsewhere use run()");
    }
    if (worker->is_busy) {
        return gd_refuse(GD_ERR_BUSY, busy.message);
    }
    lw_job_options options = {.on_progress = hear, .user = worker};
    bool is_open = open(worker, arguments, &worker->task, options) == LW_OK;
    worker->is_busy = is_open && start_thread(worker);
    if (worker->is_busy) {
        return gd_int(GD_OK);
    }
    gd_task_close(&worker->task);
    return is_open ? gd_refuse(GD_ERR_OUT_OF_MEMORY, "no thread could be started")
                   : gd_int(GD_ERR_INVALID_PARAMETER);
}

gd_value gd_worker_run(gd_worker *worker, gd_task_opener *open, const gd_value *arguments) {
    if (worker->is_busy) {
        return gd_answer(LW_INVALID, GD_NIL, &busy);
    }
    /* Held, in case the rules drop the last reference to it. */
    gd_object(worker->base.object);
    worker->is_busy = true;
    if (open(worker, arguments, &worker->task, (lw_job_options){0}) == LW_OK) {
        gd_task_run(&worker->task);
    }
    worker->is_busy = false;
    return gd_task_close(&worker->task);
}

gd_value gd_worker_cancel(void *instance, const gd_value *arguments) {
    gd_task_cancel(&((gd_worker *)instance)->task);
    return GD_NIL;
}

gd_value gd_worker_is_running(void *instance, const gd_value *arguments) {
    return gd_bool(((gd_worker *)instance)->is_busy);
}

static gd_value collect(gd_worker *worker) {
    pthread_join(worker->thread, NULL);
    gd_relay_close(&worker->relay);
    worker->has_thread = worker->is_busy = false;
    return gd_task_close(&worker->task);
}

void gd_worker_abandon(void *instance) {
    gd_worker *worker = instance;
    if (worker->has_thread) {
        gd_task_cancel(&worker->task);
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
    worker = worker ? worker : gd_instance_of(*object, &gd_pathfinder_class);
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
    gd_hurry hurry = GD_NO_HURRY;
    for (size_t i = running; i-- > 0;) {
        size_t mark = gd_pool_mark();
        gd_value object;
        gd_worker *worker = find_running(i, &object);
        if (!worker) {
            started.ids[i] = started.ids[--started.count];
        } else if (gd_relay_serve(&worker->relay,
                                  gd_to_float(worker->slice_seconds) / (double)running)) {
            /* Whoever awaits the signal goes on at the usual speed. */
            gd_hurry_set(GD_NO_HURRY);
            GD_CALL(object, "emit_signal", gd_name("finished"), collect(worker));
        } else {
            gd_hurry wanted = worker->task.host.is_paced ? GD_HURRY_TIME
                              : worker->relay.has_waited ? GD_HURRY_FRAMES
                                                         : GD_NO_HURRY;
            hurry = LW_MAX(hurry, wanted);
            tell_progress(worker, object);
        }
        gd_pool_drain(mark);
    }
    size_t mark = gd_pool_mark();
    gd_hurry_set(hurry);
    gd_pool_drain(mark);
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
